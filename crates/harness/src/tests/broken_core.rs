//! Whatever goes wrong in `core` ends as a shrunk case. Functions that misbehave stand in for it
//! here, and `scripts/bugs` does the same with patches to the real one.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use gridcheck_calls::{SHORTAGE, Script};
use gridcheck_engine::domain::{Domain, Erased};
use gridcheck_engine::investigate::try_one;
use gridcheck_engine::isolate::{self, Isolated};
use gridcheck_engine::subject::{Budget, Failure, Judgement, Subject};
use gridcheck_model::{Answers, Ask, Explain, Picture};

use super::*;
use crate::core::{self, CoreCases, Timed};
use crate::{Verdict, afresh, compare};

/// A case is some numbers, and `core` is this function of each in turn: is it right?
#[derive(Clone, Copy)]
struct Broken(fn(u64) -> bool);

impl Inputs for Broken {
    type Input = Vec<u64>;

    fn pass<'a>(&'a self, pass: usize, case: &'a Vec<u64>) -> Option<Steps<'a, Vec<u64>>> {
        let spliced = |at: usize, with: &[u64]| [&case[..at], with, &case[at + 1..]].concat();
        let lowered = move |at: usize| (0..case[at]).map(move |it| spliced(at, &[it]));
        match pass {
            0 => Some(Steps::of((0..case.len()).map(move |at| spliced(at, &[])))),
            1 => Some(Steps::of((0..case.len()).flat_map(lowered))),
            _ => None,
        }
    }
    fn print(&self, case: &Vec<u64>) -> String {
        grid([case])
    }
    fn rank(&self, case: &Vec<u64>) -> Rank {
        Rank { size: [case.len() as u128, case.iter().sum::<u64>().into(), 0], clutter: 0 }
    }
    fn describe_size(&self, case: &Vec<u64>) -> String {
        format!("{case:?}")
    }
    fn guess_below(&self, _: &Vec<u64>, _: &mut Draw) -> Vec<u64> {
        Vec::new()
    }
}

impl Generate for Broken {
    fn generate(&self, draw: &mut Draw) -> Vec<u64> {
        vec![draw.number() * 3]
    }
}

impl Explain for Broken {
    fn picture(&self, _: &Vec<u64>, _: Answers, _: Ask<Self>) -> Option<Picture> {
        None
    }
}

impl CoreCases for Erased<Broken> {
    fn inputs(&self) -> &dyn Domain {
        self
    }
    fn expected(&self, _: &Input) -> String {
        "right\n".to_owned()
    }
    fn compare(&self, case: &Input, timed: Timed) -> serde_json::Value {
        let Self(Broken(is_right)) = self;
        let wrong = || ["wrong\n", "It is wrong."].map(str::to_owned);
        timed(Duration::ZERO, &|| {
            (!case.get::<Vec<u64>>().iter().all(|&it| is_right(it))).then(wrong)
        })
    }
}

fn compare_with(core: fn(u64) -> bool) -> Report {
    let broken = &Erased(Broken(core));
    let examine = |number: u64, _: &_| {
        let last = |count| {
            Input::new(Vec::from_iter((number + 1 - count as u64..=number).map(|it| it * 3)))
        };
        let found = core::failing_end(broken, number as usize + 1, &last)?;
        found.map(|(case, failure)| core::shrink(broken, case, failure, &|_| {})).transpose()
    };
    let search = Search::new(300, 1);
    compare::generated(broken, &core::subject(broken), &search, &|_| {}, &examine).unwrap().into()
}

#[track_caller]
fn assert_shrunk(core: fn(u64) -> bool, verdict: Verdict, words: &str) {
    let report = compare_with(core);
    assert_eq!((report.verdict, report.example.as_ref().unwrap().input.as_str()), (verdict, "7\n"));
    assert!(report.explanation().contains(words), "{}", report.explanation());
}

#[test]
fn a_hang_is_a_shrunk_case() {
    let hangs = |it| it < 7 || (0_u64..).any(|it| std::hint::black_box(it) == u64::MAX);
    assert_shrunk(hangs, Verdict::TimeLimit, "It hung");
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
    let cause = if cfg!(windows) { "It overflowed its stack." } else { "It ended the process." };
    assert_eq!(run.cause, cause);
    assert!(run.errors.contains("deeper"));
}

#[test]
fn an_abort_and_a_stack_overflow_are_shrunk_cases() {
    assert_shrunk(|it| it < 7 || std::process::abort(), Verdict::RuntimeError, "It aborted.");
    let cause = if cfg!(windows) { "It overflowed its stack." } else { "SIGSEGV" };
    assert_shrunk(|it| it < 7 || deeper(0), Verdict::RuntimeError, cause);
}

#[test]
#[cfg(windows)] // A fork holds both threads.
fn a_crash_on_a_scripts_second_thread_is_a_shrunk_case() {
    let crashes = |it| isolate::while_running(&mut || _ = it < 7 || deeper(0), || true).unwrap();
    assert_shrunk(crashes, Verdict::RuntimeError, "It overflowed its stack.");
}

#[test]
fn the_fuzzer_is_told_the_time_limit_before_core_is_called() {
    static SECONDS: AtomicU64 = AtomicU64::new(0);
    let is_told = Erased(Broken(|_| SECONDS.load(Relaxed) >= 1));
    let judged = core::try_here(&is_told, &Input::new(vec![1_u64]), &|it| {
        SECONDS.store(it.as_secs(), Relaxed)
    });
    assert!(judged.unwrap().failure().is_none());
}

#[test]
fn a_lack_of_threads_is_an_error_and_no_verdict() {
    let starved = Erased(Broken(|_| panic!("{SHORTAGE} a second thread")));
    let error = core::failure(&starved, &Input::new(vec![1_u64])).err().unwrap().to_string();
    assert!(error.ends_with("cannot give a script a second thread"), "{error}");
}

#[test]
fn a_panic_that_cannot_unwind_keeps_its_message() {
    extern "C" fn boundary(number: u64) -> bool {
        assert!(number < 7, "too large");
        true
    }
    assert_shrunk(|it| boundary(it), Verdict::RuntimeError, "too large");
}

#[test]
#[cfg_attr(windows, ignore = "there no new process forgets the earlier case")]
fn a_fault_that_needs_an_earlier_case_is_shrunk_with_it() {
    static HAS_SEEN_30: AtomicU64 = AtomicU64::new(0);
    let report =
        compare_with(|it| HAS_SEEN_30.fetch_or((it == 30).into(), Relaxed) == 0 || it != 90);
    assert_eq!((report.verdict, report.first_failure), (Verdict::WrongAnswer, Some(31)));
    assert_eq!(report.example.unwrap().input, "30 90\n");
}

#[test]
fn a_hang_that_needs_an_earlier_case_is_not_a_pass() {
    static HAS_SEEN_3: AtomicU64 = AtomicU64::new(0);
    let broken = &Erased(Broken(|it| {
        while HAS_SEEN_3.fetch_or((it == 3).into(), Relaxed) == 1 && it == 6 {}
        true
    }));
    let (subject, search) = (core::subject(broken), Search::new(4, 1));
    let findings = compare::generated(broken, &subject, &search, &|_| {}, &|_, _| Ok(None));
    assert_eq!(findings.unwrap().case.unwrap().run.verdict, Verdict::TimeLimit);
}

#[test]
fn a_fault_that_never_comes_again_is_not_a_pass() {
    static MARK: std::sync::LazyLock<tempfile::TempDir> =
        std::sync::LazyLock::new(|| tempfile::tempdir().unwrap());
    assert!(MARK.path().is_dir());
    let report = compare_with(|it| it < 60 || std::fs::remove_dir(MARK.path()).is_err());
    assert_eq!((report.verdict, report.first_failure), (Verdict::Flaky, Some(21)));
}

/// Shrinks the first generated script whose text is said to fail.
fn shrunk_script(problem: Harness, fails: fn(&str) -> bool) -> String {
    let calls = &*problem.widened(None).0.calls();
    let trial = |script: &Input| {
        let run = Run { verdict: Verdict::WrongAnswer, ..Run::finished("wrong".to_owned()) };
        let failure = Judgement::Fail(Failure { expected: None, run });
        Ok(if fails(&calls.print(script)) { failure } else { Judgement::Pass })
    };
    let subject = Subject { trial: Box::new(trial), rerun: None, budget: Budget::FUNCTION };
    let found = |number| {
        try_one(calls, &subject, &calls.generate(&mut Draw::seeded(1, number)), &|_| {}).unwrap()
    };
    Report::from((0..4000).find_map(found).unwrap()).example.unwrap().input
}

#[test]
fn a_script_shrinks_in_its_calls_its_settings_and_its_values() {
    let batch =
        shrunk_script(Harness::of(BOJ_23796), |it| it.contains('*') && it.contains("page-end"));
    assert_eq!(batch, "calls\nfrom_tiles b1\nslide_all b1*2 left backend=portable page-end\n");
    let walk =
        shrunk_script(Harness::of(BOJ_23288), |it| it.contains("mirrored") && it.contains("score"));
    assert_eq!(
        walk,
        "calls\nnew m1 rows=2 cols=2\n  1 1\n  1 1\nwith_die m1 mirrored\nscore m1 moves=0\n"
    );
    let twice = shrunk_script(Harness::of(BOJ_12100), |it| it.matches("best_tile").count() > 1);
    assert_eq!(twice.matches("moves=0 backend=portable").count(), 2, "{twice}");
    assert!(twice.lines().count() <= 5, "{twice}");
}

/// A `core` that is wrong if a board is followed by what it becomes, and that can still move.
struct LeavesResult(core::Scripts);

impl CoreCases for LeavesResult {
    fn inputs(&self) -> &dyn Domain {
        self.0.inputs()
    }
    fn expected(&self, script: &Input) -> String {
        self.0.expected(script)
    }
    fn compare(&self, script: &Input, timed: Timed) -> serde_json::Value {
        let boards = Vec::from_iter(gridcheck_calls::Driven::inputs_in(&BOJ_23796, script.get()));
        let moved = tiles::engines::oracle;
        let is_wrong = boards.windows(2).any(|pair| {
            pair[0].way == pair[1].way
                && moved(&pair[0]) == pair[1].tiles()
                && moved(&pair[1]) != pair[1].tiles()
        });
        timed(Duration::ZERO, &|| is_wrong.then(|| ["wrong\n", "It is wrong."].map(str::to_owned)))
    }
}

#[test]
fn boards_that_depend_on_each_other_shrink_together() {
    let text = "calls\nfrom_tiles b1\n2 8 8 16 0 2 2 2\nfrom_tiles b2\n2 16 16 4 2 0 0 0\n\
                slide_all b1 b2 left\n";
    let script = Input::new(Script::parse(text).unwrap().unwrap());
    let broken = &LeavesResult(Harness::of(BOJ_23796).scripts());
    let failure = core::failure(broken, &script).unwrap().unwrap();
    let findings = afresh::shrink(broken, script, failure, &|_| {}).unwrap();
    // 2 2 4, and 4 4.
    assert_eq!(afresh::script_of(&findings).unwrap().tiles(), 5);
    assert_eq!(findings.shrinking.unwrap().before, "3 calls with 14 values");
}

#[test]
fn a_failing_file_is_named() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("old.in"), board(&["2 2 4"], "L")).unwrap();
    let search = Search { from: Some(folder.path().into()), ..Search::new(0, 0) };
    let report = Harness::of(BOJ_23796).compare(&search, Some("merge-twice"), &|_| {}).unwrap();
    assert_eq!(report.label.as_deref(), folder.path().join("old.in").to_str());
}

#[test]
fn a_plain_case_gives_its_input_back() {
    for Harness(problem) in Harness::all() {
        for input in (0..20).map(|number| problem.generate(&mut Draw::seeded(1, number))) {
            assert!(problem.as_plain(&problem.plain(&input)) == Some(input));
        }
    }
}

#[test]
fn the_command_of_a_case_holds_it_or_names_its_file_from_the_root() {
    in_this_checkout();
    let command = |map: &str| Harness::of(BOJ_23288).command(map, Some("1600\n"), None, false);
    let inline = command("7\n");
    assert!(
        inline.starts_with("echo '\n7\n' | cargo ") && inline.ends_with(" inspect boj-23288 -")
    );
    let map = "40 40 1\n".to_owned() + &("1 ".repeat(39) + "1\n").repeat(40);
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let file = root.join(command(&map).rsplit(' ').next().unwrap());
    assert_eq!(std::fs::read_to_string(&file).unwrap(), map);
    [file.with_extension("out"), file].iter().try_for_each(std::fs::remove_file).unwrap();
}
