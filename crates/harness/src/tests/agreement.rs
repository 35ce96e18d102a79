//! proptest: every backend of `core` against the oracle.
//!
//! No test in this crate's `src` runs a kernel outside a child process. So a hang or an abort in
//! `core` is reported as a case, and `cargo test` stops here, before the tests that call it directly.
//! Tests start in the order of their names, so those of this module are the first.

use std::cell::Cell;
use std::io::Write;
use std::sync::Arc;

use gridcheck_calls::Script;
use gridcheck_engine::domain::Domain;
use gridcheck_engine::investigate::unrepeated;
use gridcheck_engine::jury::{Candidate, Examiner, Jury};
use gridcheck_engine::subject::{Failure, Judgement, Subject};
use proptest::test_runner::{TestCaseError, TestError, TestRunner};

use super::*;
use crate::core;
use crate::fuzz::PLANT;

/// The number of the first failing case, its input and its failure.
fn first_failure(
    domain: Arc<dyn Domain>,
    subject: &Subject,
    config: Config,
) -> Option<(u32, Input, Failure)> {
    let (cases, found) = (Cell::new(0), Cell::new(None));
    // The harness shrinks the failure itself, as it does for every other driver.
    let result = TestRunner::new(config).run(&Generated(domain).no_shrink(), |case| {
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

fn first_planted_failure(
    problem: &Harness,
    id: &str,
    config: Config,
) -> Option<(u32, Input, Failure)> {
    let planted = problem.planted(id).unwrap();
    let examiner = Examiner::new(problem, Jury::default());
    first_failure(problem.0.clone(), &examiner.subject(Candidate::Function(&planted)), config)
}

/// One test, so that one fault is shrunk and shown once.
#[test]
fn core_agrees_with_the_oracle_on_every_problem() {
    println!("backends that this CPU can run: {}", Harness::backends().join(", "));
    in_this_checkout();
    replay_the_saved_regressions();
    for problem in Harness::all() {
        let config = config((problem.default_cases() / 200) as u32);
        let wide = problem.widened(None);
        let findings = match PLANT.as_deref() {
            Some(id) if problem.planted(id).is_ok() => first_planted_failure(&problem, id, config)
                .and_then(|(_, input, _)| problem.examine(&input, Some(id), &|_| {}).unwrap()),
            _ => first_failure(wide.0.calls().into(), &core::subject(&wide.scripts()), config).map(
                |(_, script, failure)| {
                    let script: &Script = script.get();
                    let findings = wide.examine_scripts(1, &|_| script.clone(), &|_| {});
                    findings.unwrap().unwrap_or_else(|| unrepeated(script.to_string(), failure))
                },
            ),
        };
        findings.into_iter().for_each(|it| Report::from(it).assert_pass());
    }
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
            if let (Some(file), Some(complaint)) = (&report.label, report.complaint()) {
                // The panic is shown only when all tests have ended, but this is not held back.
                let _ = writeln!(std::io::stderr(), "\nThis regression fails: {file}");
                panic!("{}", complaint.replacen('\n', &format!(": {file}\n"), 1));
            }
            report.assert_pass();
            replayed += report.cases;
        }
    }
    assert!(replayed >= 2);
}

/// `scripts/drivers` reads what this prints.
fn catch_every_mistake(seeds: u64) {
    for problem in Harness::all() {
        for id in problem.mistakes().iter().map(|mistake| mistake.id) {
            for seed in 1..=seeds {
                let config = Config { rng_seed: RngSeed::Fixed(seed), cases: 1000, ..config(0) };
                let (cases, ..) = first_planted_failure(&problem, id, config).expect(id);
                println!("caught {} {id} {cases}", problem.name());
            }
        }
    }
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
