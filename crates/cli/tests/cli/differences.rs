//! A report shows where two outputs part, however far in that is and however hard it is to see.

use crate::locating::counting;
use crate::sandbox::{Sandbox, edited, lacks, program};

/// Undoes the wrapping of sentences to the width of a terminal.
fn unwrapped(text: &str) -> String {
    text.replace('\n', " ")
}

#[test]
fn the_terminal_shows_the_end_of_a_long_word() {
    if lacks(&["python3"]) {
        return;
    }
    let sandbox = counting("a.py", "print('1' * 300 + '3')");
    sandbox.write("right.py", "print('1' * 300 + '2')");
    let ran = sandbox.run("check count.problem a.py --reference right.py --shrink-runs 5");
    let ones = "1".repeat(30);
    ran.prints(1, &format!("Output\n  …{ones}3\n{}^\n", " ".repeat(33)));
    let told = "column 301: expected `…111111112`, got `…111111113`.";
    assert!(unwrapped(&ran.out).contains(told), "{ran:?}");
}

#[test]
fn a_reference_with_two_answers_is_shown_where_they_part() {
    if lacks(&["python3"]) {
        return;
    }
    let sandbox = counting("a.py", "print(0)");
    sandbox.write("right.py", "import time\nprint('1' * 300 + str(time.time_ns()))");
    let ran = sandbox.run("check count.problem a.py --reference right.py --shrink-runs 5");
    ran.refuses("two different answers");
    let (first, second) = ran.err.split_once("first:\n").unwrap().1.split_once("then:\n").unwrap();
    assert_ne!(first.lines().next(), second.lines().next());
}

#[test]
fn an_output_that_a_simulation_cannot_draw_has_its_difference_told() {
    let board = "0 0 0 0\n".repeat(4);
    for (problem, input, printed, told) in [
        ("dice", "2 2 1\n1 1\n1 1\n", "4\u{a0}".to_owned(), r"expected `4`, got `4\u{a0}`."),
        ("12100", "1\n4\n", "04".to_owned(), "expected `4`, got `04`."),
        ("codetree-2048", &format!("{board}L\n"), board.replacen(' ', "\u{a0}", 1), r"`0\u{a0}0`"),
    ] {
        let sandbox = Sandbox::with("case.in", input);
        sandbox.write("printed", printed);
        let printed = sandbox.path("printed");
        let ran = sandbox.run(&format!("check {problem} --input case.in -- cat {printed:?}"));
        assert!(ran.code == 1 && unwrapped(&ran.out).contains(told), "{ran:?}");
    }
}

#[test]
fn a_die_that_goes_wrong_late_is_told_the_move() {
    if lacks(&["python3"]) {
        return;
    }
    for last_right in [20, 100, 537] {
        let source = edited(&program("dice.py"), "for _ in", "for move in");
        let source =
            edited(&source, "size(place)", &format!("size(place) + (move >= {last_right})"));
        let sandbox = Sandbox::with("a.py", source);
        let result = sandbox.check("dice", "a.py", "");
        assert_eq!(
            result["reason"],
            format!("fails with more than {last_right} moves"),
            "{result}"
        );

        sandbox.write("case.in", "2 2 1000\n1 3\n1 2\n");
        let ran = sandbox.run("check dice a.py --input case.in");
        ran.prints(1, &format!(" at move {}: expected", last_right + 1));
    }
}
