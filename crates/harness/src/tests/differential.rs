//! proptest: every backend of `core` against the oracle.
//!
//! No test in this crate's `src` runs a kernel outside a child process. So a hang or an abort in
//! `core` is reported as a case, and `cargo test` stops here, before the tests that call it directly.

use std::cell::Cell;

use gridcheck_calls::{Calls, Driven};
use gridcheck_core::tiles::Backend;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestError, TestRunner};

use super::*;
use crate::Harness;
use crate::engine::investigate::unrepeated;
use crate::engine::subject::{Failure, Judgement, Subject};
use crate::fuzz::PLANT;
use crate::jobs::{core, replay};
use crate::strategy::Generated;

/// The number of the first failing case, its input and its failure.
fn first_failure<P: Generate + Copy>(
    problem: &P,
    subject: &Subject<P::Input>,
    config: Config,
) -> Option<(u32, P::Input, Failure)> {
    let (cases, found) = (Cell::new(0), Cell::new(None));
    // The harness shrinks the failure itself, as it does for every other driver.
    let result = TestRunner::new(config).run(&Generated(*problem).no_shrink(), |case| {
        cases.set(cases.get() + 1);
        if let Judgement::Fail(failure) = (subject.trial)(&case.input).unwrap() {
            found.set(Some(failure));
            return Err(TestCaseError::fail("core differs"));
        }
        Ok(())
    });
    match result {
        Ok(()) => None,
        Err(TestError::Fail(reason, case)) => {
            Some((cases.get(), case.input, found.take().unwrap_or_else(|| panic!("{reason}"))))
        }
        Err(TestError::Abort(reason)) => panic!("{reason}"),
    }
}

/// One test, so that one fault is shrunk and shown once.
#[test]
fn core_agrees_with_the_oracle_on_every_problem() {
    let backends: Vec<_> = Backend::available().map(Backend::name).collect();
    println!("backends that this CPU can run: {}", backends.join(", "));
    in_this_checkout();
    replay_the_saved_regressions();
    for_each_problem!(|problem| {
        let plant = PLANT.as_deref().filter(|&id| problem.mistakes().any(|it| it.mistake.id == id));
        let calls = &Calls(replay::widened(problem, None));
        let config = config((problem.default_cases() / 200) as u32);
        let findings = match plant {
            Some(id) => first_failure(problem, &replay::planted(problem, id).unwrap(), config)
                .and_then(|(_, input, _)| {
                    replay::examine(problem, &input, plant, &|_| {}).unwrap()
                }),
            None => {
                first_failure(calls, &core::subject(calls), config).map(|(_, script, failure)| {
                    let findings =
                        replay::examine_scripts(&calls.0, 1, |_| script.clone(), &|_| {});
                    findings.unwrap().unwrap_or_else(|| unrepeated(script.to_string(), failure))
                })
            }
        };
        findings.into_iter().for_each(|it| Report::from(it).assert_pass());
    });
    // proptest forks for each case and meets the largest only by chance. `compare` does neither.
    let seed = match config(0).rng_seed {
        RngSeed::Fixed(seed) => seed,
        RngSeed::Random => 0,
    };
    for (problem, cases) in [("boj-23796", 50_000), ("boj-23288", 33_000), ("boj-12100", 10_000)] {
        let report = Harness::named(problem)
            .unwrap()
            .compare(&Search::new(cases, seed), None, &|_| {})
            .unwrap();
        report.assert_pass();
        assert!(report.exercised.iter().all(|it| it.1 > 0), "{:?}", report.exercised);
    }
}

fn replay_the_saved_regressions() {
    let mut replayed = 0;
    for folder in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/regressions")).unwrap() {
        let folder = folder.unwrap().path();
        if folder.is_dir() {
            println!("replaying {}", folder.display());
            let harness = Harness::named(folder.file_name().unwrap().to_str().unwrap()).unwrap();
            let search = Search { from: Some(folder), ..Search::new(0, 0) };
            let report =
                harness.compare(&search, None, &|_| {}).unwrap_or_else(|error| panic!("{error}"));
            report.assert_pass();
            replayed += report.cases;
        }
    }
    assert!(replayed >= 2);
}

/// `scripts/drivers` reads what this prints.
fn catch_every_mistake(seeds: u64) {
    fn catch_all<P: BuiltIn>(problem: &'static P, seeds: u64) {
        for id in problem.mistakes().map(|model| model.mistake.id) {
            for seed in 1..=seeds {
                let config = Config { rng_seed: RngSeed::Fixed(seed), cases: 1000, ..config(0) };
                let (cases, ..) =
                    first_failure(problem, &replay::planted(problem, id).unwrap(), config)
                        .expect(id);
                println!("caught {} {id} {cases}", problem.judge().name);
            }
        }
    }
    for_each_problem!(|problem| catch_all(problem, seeds));
}

#[test]
fn proptest_catches_every_mistake() {
    catch_every_mistake(1);
}

#[test]
#[ignore = "a long matrix"]
fn long_proptest_catches_every_mistake_with_any_seed() {
    catch_every_mistake(9);
}

#[test]
fn naive_wraps_where_the_java_does() {
    let total = |moves| {
        gridcheck_naive::dice::total(20, 20, moves, &[9; 400], gridcheck_naive::dice::FACES)
    };
    assert_eq!((total(596_523), total(596_524)), (2_147_482_800, -2_147_480_896));
}
