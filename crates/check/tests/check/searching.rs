//! The search, and the limits of the shrinker.

use std::collections::HashSet;
use std::num::NonZero;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use gridcheck_model::Tally;
use gridcheck_simulations::dice::input::Input as Map;

use super::*;
use gridcheck_engine::cases::Cases;
use gridcheck_engine::investigate::try_one;
use gridcheck_engine::search::{self, Aids, Searched};
use gridcheck_engine::shrink::{Minimality, Shrinker};
use gridcheck_engine::trials::Trials;

fn on_threads(threads: usize, cases: u64) -> Search {
    Search { threads: NonZero::new(threads).unwrap(), ..Search::new(cases, 5) }
}

#[test]
fn a_rare_failure_is_the_first_on_any_number_of_threads() {
    let is_rare = |input: &Map| input.moves % 400 == 399 && input.rows == 2;
    let first = (0..).find(|&number| is_rare(&generated(&BOJ_23288, 5, number))).unwrap();
    assert!(first > 512, "the failure should lie beyond the first batch");
    let function = |it: &AnyInput| format!("{}\n", total(it.get()) + u128::from(is_rare(it.get())));
    let dice = harness(&BOJ_23288);
    let examiner = Examiner::new(&dice, Jury::default());
    let subject = examiner.subject(Candidate::Function(&function));
    let cases = Cases::seeded(dice.domain(), 1 << 40, 5);
    for threads in [1, 2, 7] {
        let searched = search::first_failure(
            &cases,
            &subject,
            Aids::default(),
            &on_threads(threads, 0),
            &|_| {},
        )
        .unwrap();
        assert!(matches!(searched, Searched::Failed(it) if it.number == first));
    }
}

#[test]
fn the_counts_of_a_known_board_are_right() {
    let rows = ["2 2 2 2 2 0 0 2", "4 4 8", "1073741824 1073741824 2 4 2 4 2 4"];
    let mut counts = [0; 11];
    BOJ_23796.count(&parse(&BOJ_23796, &board(&rows, "L"), Bounds::Judge), &mut counts);
    assert_eq!(counts, [5, 1, 1, 1, 1, 1, 5, 1, 0, 0, 0]);
}

#[test]
fn a_default_check_goes_through_every_shape_and_nearly_every_number_of_moves() {
    let inputs: Vec<_> = (0..1980).map(|number| generated(&BOJ_23288, 9, number)).collect();
    assert_eq!(inputs.iter().map(|it| (it.rows, it.cols)).collect::<HashSet<_>>().len(), 19 * 19);
    assert!(inputs.iter().map(|it| it.moves).collect::<HashSet<_>>().len() >= 990);
}

#[test]
fn a_panic_is_a_failing_case_that_shrinks_and_keeps_its_kind() {
    let too_short = |input: &AnyInput| {
        assert!(input.get::<Map>().rows < 4, "too tall");
        "0\n".to_owned()
    };
    let input = AnyInput::new(Map::from_fn((9, 9), 50, |row, _| 1 + row as u8));
    let dice = harness(&BOJ_23288);
    let examiner = Examiner::new(&dice, Jury::default());
    let report = Report::from(
        try_one(dice.domain(), &examiner.subject(Candidate::Function(&too_short)), &input, &|_| {})
            .unwrap()
            .unwrap(),
    );
    assert_eq!(report.verdict, Verdict::RuntimeError);
    assert_eq!(report.example.unwrap().input, "4 2 1\n1 1\n1 1\n1 1\n1 1\n");
    assert!(report.errors.contains("too tall") && report.errors.contains("searching.rs"));
}

#[test]
fn the_shrinker_keeps_to_its_budget() {
    let runs = AtomicU64::new(0);
    let program = pretend(&BOJ_23288, |input: &Map| {
        runs.fetch_add(1, Relaxed);
        format!("{}\n", total(input) + u128::from(input.rows > 10))
    });
    let dice = harness(&BOJ_23288);
    let examiner = Examiner::new(&dice, Jury::default());
    let mut subject = examiner.subject(Candidate::Program(&program, Mode::Quick));
    subject.budget.runs = 7;
    let mut trials = Trials::new(dice.domain(), &subject);
    let input = AnyInput::new(Map::from_fn((20, 20), 9, |_, _| 5));
    let failure = trials.judge(&input).unwrap().failure().unwrap().clone();
    let mut shrinker = Shrinker::new(&mut trials, input, failure, &|_| {});
    shrinker.descend(&mut trials).and_then(|()| shrinker.sweep(&mut trials)).unwrap();
    assert_eq!(
        (shrinker.runs, runs.load(Relaxed), shrinker.minimality),
        (7, 8, Minimality::OutOfBudget)
    );
}

#[test]
fn smallest_is_said_only_where_everything_smaller_was_tried() {
    let planted = |id| compare(&BOJ_23288, &Search::new(100, 1), Some(id));
    let (proven, unproven) = (planted("mirrored-die"), planted("turn-swapped"));
    assert!(
        proven.smallest
            && proven.runs > 2 * 9_u64.pow(4)
            && proven.explanation().contains("smallest")
    );
    assert!(!unproven.smallest && !unproven.explanation().contains("smallest"));
}

#[test]
fn the_runs_in_a_report_are_the_runs_made() {
    let runs = AtomicU64::new(0);
    let report = check(&BOJ_23288, |input| {
        runs.fetch_add(1, Relaxed);
        format!("{}\n", total(input) + u128::from(input.rows > input.cols))
    });
    assert_eq!(report.runs, runs.into_inner());
}

#[test]
fn a_failure_that_does_not_repeat_is_flaky() {
    let runs = AtomicU64::new(0);
    let report = check(&BOJ_23288, |it| {
        format!("{}\n", total(it) + u128::from(runs.fetch_add(1, Relaxed) == 3))
    });
    assert_eq!(
        (report.verdict, report.first_failure, report.smallest),
        (Verdict::Flaky, Some(4), false)
    );
}

#[test]
fn a_slow_program_is_not_flaky_for_being_shrunk_to_the_edge_of_its_limit() {
    let slow = |input: &str, mode| {
        // On a rerun, it is a little faster.
        let most_moves = if matches!(mode, Mode::Fresh | Mode::Patient) { 640 } else { 600 };
        let input = parse(&BOJ_23288, input, Bounds::Judge);
        let verdict = if input.moves > most_moves { Verdict::TimeLimit } else { Verdict::Pass };
        Ok(Run { verdict, ..Run::finished(format!("{}\n", total(&input))) })
    };
    let report = check_program(&BOJ_23288, &slow, 20);
    assert_eq!(report.verdict, Verdict::TimeLimit);
    assert!(report.introduction.contains("too near the limit"), "{}", report.introduction);
}

#[test]
fn a_wrong_value_that_the_reason_quotes_is_not_shown_as_the_total() {
    let explanation = |cause: &str| {
        let wrong = |_: &str, _| {
            let run = Run::finished("heading north\n".to_owned());
            Ok(Run { verdict: Verdict::WrongAnswer, cause: cause.to_owned(), ..run })
        };
        check_program(&BOJ_23288, &wrong, 1).explanation()
    };
    assert!(!explanation("`steps` gives heading north, and not south.").contains("Output\n"));
    assert!(explanation("It is wrong.").contains("Output\n  heading north"));
}
