//! The harness as another crate uses it.

mod engine;
mod jobs;
mod manual;

use std::num::NonZero;

use arbitrary::{Arbitrary, Unstructured};
use gridcheck_engine::InputFile;
use gridcheck_harness::fuzz::{DiceCase, TilesCase};
use gridcheck_harness::{Description, Harness, Move, Search, Verdict, Walk};
use proptest::test_runner::{Config, TestError, TestRunner};

type Engine = fn(&Move) -> [[u64; 8]; 8];

/// Each faulty engine, how its smallest input starts, and what its report says.
const FAULTY: [(Engine, &str, &str); 2] = [
    (
        |it| engine::slide_with(it.tiles(), it.direction(), true),
        "2 2 4 0 0",
        "Mistake: merge-twice",
    ),
    (
        |it| {
            assert!(it.tiles().as_flattened().iter().all(|&tile| tile < 2048), "tile too large");
            it.expected()
        },
        "2048 0 0 0",
        "tile too large",
    ),
];

fn panic_of(work: impl FnOnce() + std::panic::UnwindSafe) -> Option<String> {
    std::panic::catch_unwind(work).err().map(|panic| *panic.downcast().unwrap())
}

#[test]
fn a_test_fails_with_the_shrunk_case_as_plain_text() {
    for (engine, smallest, reason) in FAULTY {
        let report = Move::test(engine, &Search::new(1000, 1)).unwrap();
        let message = panic_of(|| report.assert_pass()).unwrap();
        assert!(message.contains(&format!("Input\n  {smallest}")), "{message}");
        assert!(message.contains(reason) && !message.contains('\x1b'), "{message}");
    }
}

#[test]
fn proptest_shrinks_to_the_same_cases() {
    let runner = || TestRunner::new(Config { failure_persistence: None, ..Config::default() });
    for (engine, smallest, _) in FAULTY {
        let result = runner().run(&Move::strategy(), |case| {
            proptest::prop_assert_eq!(engine(&case), case.expected());
            Ok(())
        });
        let Err(TestError::Fail(_, case)) = result else { panic!("{result:?}") };
        assert!(case.to_string().starts_with(smallest), "{case}");
    }
    let result = runner().run(&Walk::strategy(), |case| {
        proptest::prop_assert!(case.rows() < 3 || case.moves() < 5);
        Ok(())
    });
    assert!(result.unwrap_err().to_string().contains("\n3 2 5\n1 1\n1 1\n1 1\n"));
}

#[test]
fn a_fuzz_case_is_shrunk_before_it_panics() {
    for (engine, smallest, reason) in FAULTY {
        let mut messages = engine::fuzz_inputs().filter_map(|bytes| {
            panic_of(|| Move::arbitrary(&mut Unstructured::new(&bytes)).unwrap().check(engine))
        });
        let message = messages.next().unwrap();
        assert!(message.contains(smallest) && message.contains(reason), "{message}");
    }
}

#[test]
fn a_seed_gives_the_same_report_on_any_number_of_threads() {
    let report = |threads| {
        let mut search = Search::new(5000, 3);
        search.threads = NonZero::new(threads).unwrap();
        let rarely_wrong =
            |it: &Walk| it.expected() + u64::from(it.moves() == 777 && it.rows() > 2);
        format!("{:?}", Walk::test(rarely_wrong, &search).unwrap())
    };
    assert!(report(1).contains("3 2 777"));
    assert_eq!(report(1), report(4));
}

#[test]
fn a_wrong_function_gets_only_its_own_problems_inputs() {
    let harness = Harness::named("kattis-2048").unwrap();
    let wrong = |input: &str| {
        let file = InputFile::read("seen", input.as_bytes()).unwrap();
        harness.solve(&file, None, true, &|_| {}).unwrap();
        "0".to_owned()
    };
    let report = harness.test(wrong, &Search::new(50, 1)).unwrap();
    assert_eq!(report.verdict, Verdict::WrongAnswer);
    assert!(!report.symptoms.contains(&"also-crashes"), "{}", report.explanation());
}

#[test]
fn an_abort_and_a_hang_of_a_function_are_shrunk_cases() {
    let search = Search::new(1000, 1);
    let aborts = |it: &Walk| if it.moves() < 9 { it.expected() } else { std::process::abort() };
    let message = panic_of(|| Walk::test(aborts, &Search::new(1000, 1)).unwrap().assert_pass());
    assert!(message.is_some_and(|it| it.contains("2 2 9\n") && it.contains("It aborted.")));

    let description = Description::parse("input:\n  N\nconstraints:\n  1 <= N <= 999").unwrap();
    let hangs = |input: &str| {
        while std::hint::black_box(input.len() > 2) {}
        input.to_owned()
    };
    let report = description.test(str::to_owned, hangs, &search).unwrap();
    assert_eq!(report.verdict, Verdict::TimeLimit);
    assert_eq!(report.example.unwrap().input, "10\n");
}

#[test]
fn a_description_gives_inputs_to_proptest_and_to_a_fuzzer() {
    let text = "input:\n  N\n  A[N]\nconstraints:\n  1 <= N <= 5000\n  0 <= A <= 99";
    let description = Description::parse(text).unwrap();
    assert_eq!(description.input_from_bytes(&[]), "1\n0\n");
    let config = Config { failure_persistence: None, max_shrink_iters: 5000, ..Config::default() };
    let result = TestRunner::new(config).run(&description.strategy(), |input| {
        let values = input.split_whitespace().skip(1).map(|it| it.parse::<i32>().unwrap());
        proptest::prop_assert!(values.filter(|&it| it > 40).count() < 2);
        Ok(())
    });
    assert!(matches!(&result, Err(TestError::Fail(_, it)) if it == "2\n41 41\n"), "{result:?}");
}

#[test]
fn the_cases_of_the_fuzz_targets_give_their_text() {
    let bytes = || Unstructured::new(&[]);
    assert_eq!(DiceCase::arbitrary(&mut bytes()).unwrap().input(), "2 2 1\n1 1\n1 1\n");
    assert_eq!(TilesCase::arbitrary(&mut bytes()).unwrap().input().lines().count(), 9);
}

#[test]
fn a_failure_that_is_clipped_is_also_given_whole() {
    let text = "input:\n  N\n  A[N]\nconstraints:\n  1 <= N <= 200\n  A = 7";
    let wrong = |input: &str| (input.len() > 300).to_string();
    let report =
        Description::parse(text).unwrap().test(|_| false.to_string(), wrong, &Search::new(64, 1));
    let report = report.unwrap();
    let message = panic_of(|| report.assert_pass()).unwrap();
    assert!(message.ends_with(&report.example.unwrap().input), "{message}");
}
