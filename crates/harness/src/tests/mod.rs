//! Tests of the harness, and of `core` through it.

mod catalogue;
mod differential;
mod explanations;
mod properties;
mod reading;
mod refusals;
mod searching;
mod strategy;
mod suites;
mod unmodelled;

use crate::problem::{Bounds, Problem};
use crate::text::{self, InputFile};
use crate::{Error, Program, Run};

/// Runs the code once for each problem.
macro_rules! for_each_problem {
    (|$problem:ident| $body:expr) => {
        for &any in $crate::problems::ALL {
            $crate::problems::with_problem!(any, |$problem| $body);
        }
    };
}
pub(crate) use for_each_problem;

fn file(text: impl AsRef<[u8]>) -> InputFile {
    InputFile::read("case.in", text.as_ref()).unwrap()
}

fn parse<P: Problem>(problem: &P, text: &str, bounds: Bounds) -> P::Input {
    text::read_input(problem, &file(text), bounds, &|_| {})
        .unwrap_or_else(|error| panic!("{error}"))
}

/// An 8×8 input whose first rows start with these values.
fn board(rows: &[&str], key: &str) -> String {
    let row =
        |at: usize| rows.get(at).copied().unwrap_or("").split_whitespace().chain(["0"; 8]).take(8);
    text::grid((0..8).map(row)) + key + "\n"
}

/// A function standing in for an outside program. It refuses inputs that the judge would not give.
struct Pretend<P: Problem, F>(&'static P, F);

impl<P: Problem, F: Fn(&P::Input) -> String + Sync> Program for Pretend<P, F> {
    fn run(&self, input: &str) -> Result<Run, Error> {
        Ok(Run::finished(self.1(&text::read_exact_input(self.0, &file(input))?)))
    }
}

fn check<P: Problem>(
    problem: &'static P,
    answer: impl Fn(&P::Input) -> String + Sync,
) -> crate::Report {
    let (search, saved) = (crate::Search::new(2000, 1), std::path::Path::new("no-saved-cases"));
    crate::jobs::check::run(problem, &Pretend(problem, answer), &search, saved, &|_| {}).unwrap()
}

fn size_of_example<P: Problem>(problem: &P, report: &crate::Report) -> [u128; 3] {
    let example = report.example.as_ref().expect("a failing case");
    problem.rank(&parse(problem, &example.input, Bounds::Judge)).size
}
