//! Whole searches in this process, with functions in place of outside programs.

mod best_tile;
mod catalogue;
mod clock;
mod described;
mod explanations;
mod freeform;
mod searching;
mod suites;
mod unmodelled;

use gridcheck_check::Files;
use gridcheck_engine::domain::Input as AnyInput;
use gridcheck_engine::jury::{Candidate, Examiner, Jury};
use gridcheck_engine::{Error, InputFile, Mode, Problem, Program, Report, Run, Search, Verdict};
use gridcheck_harness::Harness;
use gridcheck_model::text::output::grid;
use gridcheck_model::{Catalogue, Draw, Generate, Inputs};
use gridcheck_simulations::text::reader::Reader;
use gridcheck_simulations::{BOJ_12100, BOJ_23288, BOJ_23796, Bounds, Simulation, dice};

/// Runs the code once for each problem.
macro_rules! for_each_problem {
    (|$problem:ident| $body:expr) => {
        for &any in gridcheck_simulations::ALL {
            gridcheck_simulations::with_simulation!(any, |$problem| $body);
        }
    };
}
pub(crate) use for_each_problem;

fn total(map: &dice::input::Input) -> u128 {
    dice::engines::oracle(&BOJ_23288, map)
}

fn file(text: impl AsRef<[u8]>) -> InputFile {
    InputFile::read("case.in", text.as_ref()).unwrap()
}

fn harness(problem: &impl Simulation) -> Harness {
    Harness::named(problem.judge().name).unwrap()
}

fn parse<P: Simulation>(problem: &P, text: &str, bounds: Bounds) -> P::Input {
    problem.within(bounds).parse(&mut Reader::new(text)).unwrap()
}

/// Fails on an input that the judge would not give.
fn parse_exactly<P: Simulation>(problem: &P, text: &str) -> Result<P::Input, Error> {
    let input = problem.parse(&mut Reader::new(text)).map_err(|it| Error::new(it.summary()))?;
    if problem.print(&input) == text { Ok(input) } else { Err(Error::new("it is not exact")) }
}

/// An 8×8 input whose first rows start with these values.
fn board(rows: &[&str], key: &str) -> String {
    let row =
        |at: usize| rows.get(at).copied().unwrap_or("").split_whitespace().chain(["0"; 8]).take(8);
    grid((0..8).map(row)) + key + "\n"
}

/// A function standing in for an outside program.
fn pretend<P: Simulation>(
    problem: &P,
    answer: impl Fn(&P::Input) -> String + Sync,
) -> impl Program {
    move |input: &str, _| Ok(Run::finished(answer(&parse_exactly(problem, input)?)))
}

/// With the runs that `check` has by default, but no clock.
fn unhurried(cases: u64, seed: u64) -> Search {
    Search { shrink_runs: Some(3000), ..Search::new(cases, seed) }
}

fn hold(
    problem: &dyn Problem,
    program: &dyn Program,
    jury: Jury,
    search: &Search,
) -> Result<Report, Error> {
    gridcheck_check::search::run(problem, program, jury, &Files::default(), search, None, &|_| {})
        .map(Report::from)
}

fn check<P: Simulation>(problem: &P, answer: impl Fn(&P::Input) -> String + Sync) -> Report {
    check_program(problem, &pretend(problem, answer), 2000)
}

fn check_program(problem: &impl Simulation, program: &dyn Program, cases: u64) -> Report {
    hold(&harness(problem), program, Jury::default(), &unhurried(cases, 1)).unwrap()
}

fn compare(problem: &impl Simulation, search: &Search, plant: Option<&str>) -> Report {
    harness(problem).compare(search, plant, &|_| {}).unwrap()
}

fn generated<P: Generate>(problem: &P, seed: u64, number: u64) -> P::Input {
    problem.generate(&mut Draw::seeded(seed, number))
}

fn size_of_example(problem: &impl Simulation, report: &Report) -> [u128; 3] {
    let example = report.example.as_ref().expect("a failing case");
    problem.rank(&parse(problem, &example.input, Bounds::Judge)).size
}
