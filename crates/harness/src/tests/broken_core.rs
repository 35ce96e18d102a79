//! Whatever goes wrong in `core` ends as a shrunk case. A simulation that misbehaves stands in for
//! it here, and `scripts/bugs` does the same with patches to the real one.

use super::*;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use gridcheck_core::tiles::Backend;

use crate::Verdict;
use crate::engine::isolate::{self, Isolated};
use gridcheck_model::text::diagnostic::Diagnostic;
use gridcheck_model::{Answers, Ask, Explain, Hypothesis, Picture, fingerprint};
use gridcheck_simulations::dice::model::ExactWalk;
use gridcheck_simulations::text::reader::Reader;
use gridcheck_simulations::{Judge, Mismatch, MistakeModel};

/// The input is one number, and `core` is this function of it and of the setup: is it right?
#[derive(Clone, Copy)]
struct Broken(fn(u64, usize) -> bool);

impl Inputs for Broken {
    type Input = u64;

    fn pass<'a>(&'a self, pass: usize, &number: &'a u64) -> Option<Steps<'a, u64>> {
        (pass == 0).then(|| Steps::of(0..number))
    }
    fn print(&self, number: &u64) -> String {
        format!("{number}\n")
    }
    fn rank(&self, &number: &u64) -> Rank {
        Rank { size: [1, number.into(), 0], clutter: 0 }
    }
    fn describe_size(&self, number: &u64) -> String {
        number.to_string()
    }
    fn guess_below(&self, _: &u64, _: &mut Draw) -> u64 {
        0
    }
    fn all_below(&self, &number: &u64) -> Option<impl Iterator<Item = u64>> {
        Some(0..number)
    }
}

impl Generate for Broken {
    fn generate(&self, draw: &mut Draw) -> u64 {
        draw.number() * 3 % 1000
    }
}

impl Explain for Broken {
    fn picture(&self, _: &u64, _: Answers, _: Ask<Self>) -> Option<Picture> {
        None
    }
}

impl Catalogue<u64> for Broken {
    fn hypotheses(&self) -> Vec<Hypothesis<'_, u64>> {
        Vec::new()
    }
    fn right_answer(&self, _: &u64) -> Option<String> {
        None
    }
    fn separating_inputs(&self) -> Vec<u64> {
        Vec::new()
    }
    fn probes(&self, _: &u64) -> Vec<u64> {
        Vec::new()
    }
}

impl BuiltIn for Broken {}

impl Simulation for Broken {
    const HAS_BACKENDS: bool = false;
    const DEFAULT_CASES: u64 = 1;

    fn judge(&self) -> &'static Judge {
        BOJ_23288.judge
    }
    fn within(&self, _: Bounds) -> Self {
        *self
    }
    fn parse(&self, reader: &mut Reader) -> Result<u64, Diagnostic> {
        reader.first_line(1, "")?.tokens().next().unwrap().number(0..=999, "")
    }
    fn mistakes(&self) -> impl Iterator<Item = &'static MistakeModel<Self>> {
        std::iter::empty()
    }
    fn oracle(&self, _: &u64) -> String {
        "right\n".to_owned()
    }
    fn naive(&self, _: &u64) -> Result<String, &'static str> {
        Err("it has none")
    }
    fn core(&self, number: &u64, _: Backend) -> String {
        self.oracle(number)
    }
    fn setups(&self, _: &u64) -> usize {
        3
    }
    fn setup(&self, _: &u64, hash: u64) -> usize {
        hash as usize % 3
    }
    fn describe_setup(&self, setup: usize) -> String {
        format!("It was setup {setup}.")
    }
    fn comparison(&self, &number: &u64, setup: usize) -> impl FnOnce() -> Option<Mismatch> {
        let mismatch = Mismatch { output: "wrong\n".to_owned(), cause: format!("Setup {setup}.") };
        move || (!self.0(number, setup)).then_some(mismatch)
    }
}

fn compare_with(core: fn(u64, usize) -> bool) -> Report {
    in_this_checkout();
    compare(&Broken(core), &Search::new(300, 1), None)
}

#[track_caller]
fn assert_shrunk(core: fn(u64, usize) -> bool, verdict: Verdict, words: &str) {
    let report = compare_with(core);
    assert_eq!((report.verdict, report.example.as_ref().unwrap().input.as_str()), (verdict, "7\n"));
    assert!(report.explanation().contains(words), "{}", report.explanation());
    assert!(report.replay.unwrap().starts_with("echo '\n7\n' | cargo run -q "));
}

#[test]
fn a_hang_is_a_shrunk_case() {
    assert_shrunk(
        |it, _| it < 7 || (0_u64..).any(|it| std::hint::black_box(it) == u64::MAX),
        Verdict::TimeLimit,
        "It hung",
    );
}

fn deeper(depth: u64) -> bool {
    std::hint::black_box(depth == u64::MAX || deeper(depth + 1))
}

/// libFuzzer's handler is given its stack in the same way.
#[test]
fn a_handler_runs_after_a_stack_overflow() {
    let overflow = || {
        isolate::trace_death();
        deeper(0).into()
    };
    let Ok(Isolated::Died(run)) = isolate::run(overflow) else { panic!("it must die") };
    assert_eq!(run.cause, "It ended the process.");
    assert!(run.errors.contains("deeper"));
}

#[test]
fn an_abort_and_a_stack_overflow_are_shrunk_cases() {
    assert_shrunk(
        |it, _| it < 7 || std::process::abort(),
        Verdict::RuntimeError,
        "It aborted. It was setup 0.",
    );
    assert_shrunk(|it, _| it < 7 || deeper(0), Verdict::RuntimeError, "SIGSEGV");
}

#[test]
fn a_panic_that_cannot_unwind_keeps_its_message() {
    extern "C" fn boundary(number: u64) -> bool {
        assert!(number < 7, "too large");
        true
    }
    assert_shrunk(|it, _| boundary(it), Verdict::RuntimeError, "too large");
}

#[test]
fn inspect_tries_every_setup() {
    let core = |number, setup| number < 7 || setup != 2;
    assert_shrunk(core, Verdict::WrongAnswer, "Setup 2.");
    for (input, verdict) in [("6", Verdict::Pass), ("7", Verdict::WrongAnswer)] {
        let report = jobs::inspect::run(&Broken(core), &file(input), None, &|_| {});
        assert_eq!(report.unwrap().verdict(), verdict);
    }
}

#[test]
fn a_fault_that_needs_earlier_cases_is_not_a_pass() {
    static CALLS: AtomicU64 = AtomicU64::new(0);
    let report = compare_with(|_, _| CALLS.fetch_add(1, Relaxed) < 50);
    assert_eq!((report.verdict, report.first_failure), (Verdict::Flaky, Some(51)));
}

#[test]
fn the_command_of_a_large_case_names_its_file_from_the_root() {
    let map = "40 40 1\n".to_owned() + &("1 ".repeat(39) + "1\n").repeat(40);
    in_this_checkout();
    let command = jobs::replay::command(&BOJ_23288, &map, Some("1600\n"), None, false);
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let file = root.join(command.rsplit(' ').next().unwrap());
    assert_eq!(std::fs::read_to_string(&file).unwrap(), map);
    [file.with_extension("out"), file].iter().try_for_each(std::fs::remove_file).unwrap();
}

/// The classes that the library's own test of the summary is too short for.
#[test]
fn the_cases_of_cargo_test_reach_the_largest_maps_and_batches() {
    let boards = BOJ_23796.within(Bounds::Core);
    let mut setups = (0..60_000)
        .map(|it| generated(&boards, 1, it))
        .map(|it| boards.setup(&it, fingerprint(&it)));
    assert!(setups.any(|it| boards.describe_setup(it).contains("65539")));

    let wide = BOJ_23288.within(Bounds::Core);
    let largest = generated(&wide, 1, 4095);
    assert_eq!((largest.cells.len(), largest.moves), (4096 * 4096, 10_u64.pow(18)));
    let maps: Vec<_> = (63..4000).step_by(64).map(|it| generated(&wide, 1, it)).collect();
    assert!(maps.iter().any(|it| it.rows >= 4095) && maps.iter().any(|it| it.cols >= 4095));
    assert!(maps.iter().any(|it| ExactWalk::new(it, wide.die).course().cycle > 1 << 12));
}
