//! Tests of the harness, and of `core` through it.

mod best_tile;
mod broken_core;
mod catalogue;
mod described;
mod differential;
mod explanations;
mod properties;
mod reading;
mod refusals;
mod searching;
mod suites;
mod symptoms;
mod unmodelled;

use gridcheck_model::text::output::grid;
use gridcheck_model::{Catalogue, Draw, Generate, Inputs, Rank, Steps};
use gridcheck_simulations::{BOJ_12100, BOJ_23288, BOJ_23796, Bounds, Simulation, dice, tiles};
use proptest::test_runner::{Config, RngSeed};

use crate::jobs::examiner::Candidate;
use crate::jobs::task::BuiltIn;
use crate::jobs::{self, read};
use crate::{Error, InputFile, Jury, Program, Report, Run, Search};

/// Runs the code once for each problem.
macro_rules! for_each_problem {
    (|$problem:ident| $body:expr) => {
        for &any in gridcheck_simulations::ALL {
            gridcheck_simulations::with_simulation!(any, |$problem| $body);
        }
    };
}
pub(crate) use for_each_problem;

/// Seeded and quick, unless `PROPTEST_RNG_SEED` or `PROPTEST_CASES` says otherwise.
fn config(cases: u32) -> Config {
    let is_set = |name| std::env::var_os(name).is_some();
    let given = Config::default();
    Config {
        cases: if is_set("PROPTEST_CASES") { given.cases } else { cases },
        rng_seed: if is_set("PROPTEST_RNG_SEED") { given.rng_seed } else { RngSeed::Fixed(1) },
        // A stored seed changes meaning with the generator. Regressions are kept as text.
        failure_persistence: None,
        ..given
    }
}

fn in_this_checkout() {
    crate::replay_from_checkout(concat!(env!("CARGO_MANIFEST_DIR"), "/../..").into());
}

fn total(map: &dice::input::Input) -> u128 {
    dice::engines::oracle(&BOJ_23288, map)
}

fn file(text: impl AsRef<[u8]>) -> InputFile {
    InputFile::read("case.in", text.as_ref()).unwrap()
}

fn parse<P: BuiltIn>(problem: &P, text: &str, bounds: Bounds) -> P::Input {
    read::input(&problem.within(bounds), &file(text), &|_| {})
        .unwrap_or_else(|error| panic!("{error}"))
}

/// An 8×8 input whose first rows start with these values.
fn board(rows: &[&str], key: &str) -> String {
    let row =
        |at: usize| rows.get(at).copied().unwrap_or("").split_whitespace().chain(["0"; 8]).take(8);
    grid((0..8).map(row)) + key + "\n"
}

/// A function standing in for an outside program. It refuses inputs that the judge would not give.
struct Pretend<P: BuiltIn, F>(&'static P, F);

impl<P: BuiltIn, F: Fn(&P::Input) -> String + Sync> Program for Pretend<P, F> {
    fn run(&self, input: &str) -> Result<Run, Error> {
        Ok(Run::finished(self.1(&read::exact_input(self.0, &file(input))?)))
    }
}

/// With the runs that `check` has by default, but no clock.
fn unhurried(cases: u64, seed: u64) -> Search {
    Search { shrink_runs: Some(3000), ..Search::new(cases, seed) }
}

fn check<P: BuiltIn>(problem: &'static P, answer: impl Fn(&P::Input) -> String + Sync) -> Report {
    check_program(problem, &Pretend(problem, answer), 2000)
}

fn check_program(problem: &impl BuiltIn, program: &dyn Program, cases: u64) -> Report {
    let (program, search) = (Candidate::Program(program), unhurried(cases, 1));
    jobs::check::run(problem, program, Jury::default(), &search, None, &|_| {}).unwrap().into()
}

fn compare(problem: &impl BuiltIn, search: &Search, plant: Option<&str>) -> Report {
    jobs::compare::run(problem, search, plant, &|_| {}).unwrap().into()
}

fn generated<P: Generate>(problem: &P, seed: u64, number: u64) -> P::Input {
    problem.generate(&mut Draw::seeded(seed, number))
}

fn size_of_example<P: BuiltIn>(problem: &P, report: &Report) -> [u128; 3] {
    let example = report.example.as_ref().expect("a failing case");
    problem.rank(&parse(problem, &example.input, Bounds::Judge)).size
}
