//! The jobs that run `core`.

use std::num::NonZero;

use gridcheck_engine::InputFile;
use gridcheck_harness::{Harness, Search, Verdict};

fn solve(problem: &str, input: &str) -> String {
    let file = InputFile::read("case.in", input.as_bytes()).unwrap();
    Harness::named(problem).unwrap().solve(&file, None, false, &|_| {}).unwrap()
}

#[test]
fn a_direction_may_be_a_word() {
    let solve = |key| solve("codetree-2048", &format!("0 2 0 0\n4 0 0 0\n0 0 0 0\n0 0 0 0\n{key}"));
    for (letter, word) in [("L", "left"), ("R", " Right "), ("U", "UP"), ("D", "down")] {
        assert_eq!(solve(letter), solve(word));
    }
}

#[test]
fn the_largest_values_are_exact() {
    let doubled =
        solve("codetree-2048", &("4611686018427387904 4611686018427387904 0 0\n".repeat(4) + "L"));
    assert!(doubled.starts_with("9223372036854775808 0 "));
    assert_eq!(solve("dice", "2 2 1000000000000000000\n9 9\n9 9\n"), "36000000000000000000\n");
}

#[test]
fn a_pass_is_the_same_on_any_number_of_threads_and_exercises_every_rule() {
    for harness in Harness::all() {
        let cases = harness.default_cases().min(3001 * 4) / 4;
        let [one, many] = [1, 5].map(|threads| {
            let mut search = Search::new(cases, 5);
            search.threads = NonZero::new(threads).unwrap();
            harness.compare(&search, None, &|_| {}).unwrap()
        });
        assert_eq!(
            (one.verdict, one.cases, &one.exercised),
            (Verdict::Pass, cases, &many.exercised)
        );
        // The larger cases are too rare for so few, and the differential test counts them.
        let common = one.exercised.iter().filter(|it| it.1 > cases / 150).count();
        assert!(common >= 6 && 2 * common > one.exercised.len(), "{:?}", one.exercised);
    }
}
