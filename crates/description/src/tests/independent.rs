//! The block of `tests`.

use std::ops::Range;

use gridcheck_model::Inputs;

use super::{described, source};
use crate::Described;

fn part(input: &str, constraints: &str, text: &str, kept: Range<usize>) -> Option<String> {
    let problem = described(input, constraints);
    Some(problem.print(&problem.only_tests(&problem.read(text).unwrap(), kept)?))
}

#[test]
fn some_tests_make_an_input_of_their_own_with_what_they_share() {
    let text = "3 7\n1\n4\n2\n5 6\n1\n8\n";
    for header in ["tests T:", "tests i in 1..T:"] {
        let input = format!("T K;{header};  N;  A[N]");
        let kept = part(&input, "1 <= T, K, N, A <= 9", text, 1..3);
        assert_eq!(kept.as_deref(), Some("2 7\n2\n5 6\n1\n8\n"));
    }
    let ended = part("tests 1..5 until \"0\":;  N", "1 <= N <= 9", "4\n5\n0\n", 1..2);
    assert_eq!(ended.as_deref(), Some("5\n0\n"));
}

#[test]
fn a_part_that_breaks_a_rule_is_no_input() {
    let text = "2\n1\n2\n";
    assert_eq!(part("T;tests T:;  N", "2 <= T <= 9;1 <= N <= 9", text, 0..1), None);
    assert_eq!(part("T;tests T:;  N", "1 <= T <= 9;1 <= N <= T", text, 1..2), None);
    assert_eq!(part("T;repeat T:;  N", "1 <= T, N <= 9", text, 0..1), None);
    assert_eq!(part("tests 2:;  N", "1 <= N <= 9", "1\n2\n", 0..1), None);
    assert_eq!(part("T;A[T];tests T:;  N", "1 <= T, A, N <= 9", "2\n1 1\n1\n2\n", 0..1), None);
}

#[test]
fn tests_is_still_a_name_and_a_scaffold_reads_the_block_as_a_repeat() {
    let named = described("tests N;repeat tests:;  x", "1 <= tests, N, x <= 9");
    assert_eq!(named.count_tests(&named.read("1 2\n3\n").unwrap()), 0);
    let [of_tests, of_repeat] = ["tests", "repeat"].map(|word| {
        let problem = described(&format!("T;{word} T:;  N"), "1 <= T, N <= 9");
        problem.python_reader(&[]).unwrap().statements
    });
    assert_eq!(of_tests, of_repeat);
}

#[test]
fn tests_inside_a_block_or_given_twice_are_refused() {
    for input in ["T;repeat T:;  N;  tests N:;    x", "T;tests T:;  N;tests T:;  x"] {
        let refusal = Described::new(&source(input, "1 <= T, N, x <= 9")).unwrap_err();
        assert!(refusal.render("test").contains("one block of `tests`"));
    }
}
