//! What a search does when the reference is slow, crashes or is missing, and what it reports.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::*;

fn sums() -> Description {
    Description::parse(&source("N K;A[N]", "1 <= N <= 5000;1 <= K <= 10^9;0 <= A <= 99")).unwrap()
}

fn numbers(input: &str) -> Vec<i64> {
    input.split_whitespace().map(|word| word.parse().unwrap()).collect()
}

fn total(input: &str) -> String {
    numbers(input)[2..].iter().sum::<i64>().to_string()
}

/// Gives the total, unless the numbers call for another verdict.
struct Ending<F>(F);

impl<F: Fn(&[i64]) -> Verdict + Sync> Program for Ending<F> {
    fn run(&self, input: &str, _: Mode) -> Result<Run, Error> {
        Ok(Run { verdict: self.0(&numbers(input)), ..Run::finished(total(input)) })
    }
}

fn ending(verdict: Verdict, when: impl Fn(&[i64]) -> bool + Sync) -> impl Program {
    Ending(move |numbers: &[i64]| if when(numbers) { verdict } else { Verdict::Pass })
}

fn check(program: &dyn Program, reference: Option<&dyn Program>) -> Result<Report, Error> {
    let search = Search { threads: NonZero::<usize>::MIN, ..unhurried(300, 1) };
    hold(&sums(), program, Jury { reference, ..Jury::default() }, &search)
}

#[test]
fn a_pass_says_how_many_cases_were_compared_and_how_large() {
    let report = sums().test(total, total, &Search::new(64, 1)).unwrap();
    let ranges = "N from 1 to 5000, K from 1 to 1000000000";
    let compared = report.compared.unwrap();
    assert!((50..=64).contains(&compared));
    assert!(report.reach.as_ref().unwrap().starts_with(&format!("{compared} different inputs")));
    assert_eq!(report.coverage[0], format!("The compared inputs had {ranges}."));
    assert_eq!((report.verdict, report.unanswered), (Verdict::Pass, 0));
}

#[test]
fn a_slow_reference_times_out_a_few_times_and_larger_inputs_still_run() {
    let limits: [fn(&[i64]) -> bool; 3] =
        [|it| it[0] > 22, |it| it[1] > 100_000, |it| it[0] * it[1] > 10_000_000];
    for is_slow in limits {
        let timeouts = AtomicU64::new(0);
        let slow = ending(Verdict::TimeLimit, |it| {
            is_slow(it) && timeouts.fetch_add(1, Relaxed) < u64::MAX
        });
        let report = check(&ending(Verdict::Pass, |_| true), Some(&slow)).unwrap();
        assert!((1..=5).contains(&timeouts.load(Relaxed)), "{timeouts:?}");
        assert!((1..150).contains(&report.unanswered), "{report:?}");
        assert!(report.coverage[1].starts_with("The reference ran out of time"), "{report:?}");
    }
    let slow = ending(Verdict::TimeLimit, |it| it[0] > 22);
    let example = check(&ending(Verdict::RuntimeError, |it| it[0] > 700), Some(&slow))
        .unwrap()
        .example
        .unwrap();
    assert!(example.input.starts_with("701 1\n") && example.expected.is_none());
}

#[test]
fn a_reference_that_answers_nothing_is_an_error() {
    let error =
        check(&ending(Verdict::Pass, |_| true), Some(&ending(Verdict::TimeLimit, |_| true)));
    assert!(error.unwrap_err().to_string().starts_with("the reference answered no case"));
}

#[test]
fn the_solution_is_not_blamed_where_the_reference_crashes() {
    let crashing = ending(Verdict::RuntimeError, |it| it[0] == 7);
    let report = check(&crashing, Some(&crashing)).unwrap();
    assert_eq!(report.verdict, Verdict::Inconclusive);
    assert!(report.example.unwrap().input.starts_with("7 "));
}

#[test]
fn a_reference_that_often_crashes_is_an_error_with_a_shrunk_input() {
    let crashing = ending(Verdict::RuntimeError, |it| it[0] > 1 && it[1] > 2);
    let error = check(&ending(Verdict::Pass, |_| true), Some(&crashing)).unwrap_err().to_string();
    assert!(error.contains("probably too loose") && error.contains("\n  2 3    N K\n"), "{error}");
}

#[test]
fn with_no_reference_only_crashes_and_limits_are_found() {
    let report = check(&ending(Verdict::Pass, |_| true), None).unwrap();
    assert!(
        report.coverage[0].contains("inputs to test for crashes and limits alone"),
        "{report:?}"
    );
    let report = check(&ending(Verdict::RuntimeError, |it| it[2] == 1), None).unwrap();
    assert_eq!((report.example.unwrap().input.as_str(), report.smallest), ("1 1\n1\n", true));
}

#[test]
fn smallest_is_not_claimed_past_an_input_with_no_answer() {
    let reference =
        |input: &str| if input == "1 1\n1\n" { panic!("no answer") } else { total(input) };
    let report = sums().test(reference, |_| "0".to_owned(), &Search::new(99, 1)).unwrap();
    assert!(!report.smallest && report.introduction.contains("that could be judged"), "{report:?}");
}

#[test]
fn the_report_names_each_line_the_difference_and_the_idle_values() {
    let each = |input: &str, limit| {
        String::from_iter(numbers(input)[2..].iter().take(limit).map(|it| format!("{} ", it / 50)))
    };
    let wrong = |input: &str| each(input, 1) + &"0 ".repeat(numbers(input).len() - 3);
    let report = sums().test(|input| each(input, 5000), wrong, &Search::new(99, 1)).unwrap();
    let expected = "\
Expected
  0 1
    ^

Output
  0 0
    ^

Input
  2 1     N K
    ~
  0 50    A[N]
  ~
A value marked ~ seems not to matter: with each other value that was tried in
its place, the program still failed.

The outputs first differ on line 1, word 2: expected `1`, got `0`.
";
    assert!(report.explanation().ends_with(expected), "{}", report.explanation());
}

#[test]
fn a_large_case_is_clipped_on_the_screen_and_whole_in_the_example() {
    let column = Description::parse(&source("N;repeat N:;  A[50]", "1 <= N <= 90;A = 7")).unwrap();
    let wrong = |input: &str| input.replacen("7", "8", usize::from(input.lines().count() > 80));
    let report = column.test(str::to_owned, wrong, &Search::new(64, 1)).unwrap();
    let shown = report.explanation();
    assert!(
        shown.contains("… 57 more lines …") && shown.lines().all(|it| it.chars().count() <= 80),
        "{shown}"
    );
    assert_eq!(report.example.unwrap().input.split_whitespace().count(), 4001);
}
