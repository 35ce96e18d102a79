//! Anything wrong or ambiguous is refused, with the line, the token and what was expected.

use super::*;

fn refusal(problem: &str, input: impl AsRef<[u8]>, engine: Option<&str>, strict: bool) -> String {
    Harness::named(problem)
        .unwrap()
        .solve(&file(input), engine, strict, &|_| {})
        .unwrap_err()
        .to_string()
}

fn refuses(problem: &str, input: impl AsRef<[u8]>, parts: &[&str]) {
    let message = refusal(problem, input, None, false);
    assert!(parts.iter().all(|part| message.contains(part)), "{message}");
}

#[test]
fn the_message_shows_the_line_and_points_at_the_token() {
    let shown = "\
case.in, line 2: `4095` is not a tile
  |
2 | 2 4095 0 0 0 0 0 0
  |   ^^^^ expected 0 or a power of two from 2 to 2^62";
    assert_eq!(refusal("2048", board(&["", "2 4095"], "L"), None, false), shown);
}

#[test]
fn a_value_that_is_no_tile() {
    let huge = "1234567890".repeat(4);
    for (token, complaint) in [
        ("1", "is not a tile"),
        ("-16", "is negative"),
        ("4,096", "could be one number or several"),
        ("O", "is not a whole number"),
        ("2.0", "is not a whole number"),
        ("４", "is not a whole number"),
        (&huge, "is too large"),
        ("9223372036854775808", "is too large"),
    ] {
        refuses("2048", board(&[token], "L"), &[&format!("line 1: `{token}` {complaint}")]);
    }
}

#[test]
fn a_board_of_the_wrong_shape() {
    let right = board(&["2 4 8 16 32 64 128 256"], "L");
    refuses(
        "2048",
        right.replace(" 256", ""),
        &["line 1: row 1 of 8 has 7 values", "expected 8 values"],
    );
    refuses("2048", right.replace("256", "256 2"), &["line 1: row 1 of 8 has 9 values"]);
    refuses("2048", right.replace("64 128 256", "64 128,256"), &["row 1 of 8 has 7 values"]);
    refuses("2048", right.replace("2 4", "2,,4"), &["line 1: row 1 of 8 has an empty field"]);
    refuses(
        "2048",
        right.replace("L\n", ""),
        &["line 8: the input ends too soon", "expected a direction"],
    );
    refuses("2048", right.replace('L', "X"), &["line 9: `X` is not a direction"]);
    refuses("2048", right.replace('L', "L R"), &["line 9", "expected 1 value"]);
    refuses("2048", right + "\nL", &["line 11: `L` comes after the end"]);
}

#[test]
fn a_map_of_the_wrong_shape() {
    refuses("dice", "", &["the input is empty"]);
    refuses("dice", "3 2 1\n1 1 1\n1 1 1\n", &["line 2", "Are N and M exchanged?"]);
    refuses("dice", "1 2 1\n1 1\n", &["line 1: `1` is too small", "N: a side from 2 to 4096"]);
    refuses("dice", "2 4097 1\n", &["`4097` is too large", "M: a side"]);
    refuses("dice", "4000000000 4000000000 1\n", &["`4000000000` is too large"]);
    refuses("dice", "2 2 0\n1 1\n1 1\n", &["`0` is too small", "K: from 1"]);
    refuses("dice", "2 2 1000000000000000001\n1 1\n1 1\n", &["is too large"]);
    refuses("dice", "2 2 1,000\n1 1\n1 1\n", &["`1,000` could be one number or several"]);
    refuses("dice", "2 2 1\n1 1\n1 10\n", &["line 3: `10` is too large", "a cell from 1 to 9"]);
    refuses("dice", "2 2 1\r1 1\r", &["line 2: the input ends too soon", "row 2 of 2"]);
    refuses("dice", "2 2 1\n1 1\n1 1\n```\n4\n", &["line 5: `4` comes after the end"]);
    refuses("codetree-cube", "2 1\n1 1\n1 7\n", &["a cell from 1 to 6"]);
}

#[test]
fn a_binary_file() {
    refuses("dice", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", &["binary file"]);
    refuses("2048", b"\x7fELF\x02\x01\x01\0", &["line 1: this is a binary file"]);
    refuses("dice", b"2 2 1\n1 1\n1 1\0", &["line 3: this is a binary file"]);
}

#[test]
fn another_problems_input_is_recognized() {
    let small = "2 0 0 0\n".repeat(4);
    refuses("2048", "2 2 1\n1 1\n1 1\n", &["This looks like an input for boj-23288."]);
    refuses("dice", board(&[], "U"), &["This looks like an input for boj-23796."]);
    refuses("dice", "2 1\n1 1\n1 1\n", &["This looks like an input for codetree-cube."]);
    refuses("kattis-2048", small.clone() + "L", &["This looks like an input for codetree-2048."]);
    refuses("codetree-2048", small + "3", &["This looks like an input for kattis-2048."]);
}

/// Without its first line, each of these would be another legal input.
#[test]
fn a_damaged_first_row_is_not_taken_for_a_title() {
    for header in [
        "3 3 l",
        "3 3 1O",
        "three 3 1",
        "3x3 1",
        "N=3 M=3 K=1",
        "Input: 3 3 1",
        "３ ３ １",
        "? ? ?",
        "```3 3 1",
    ] {
        refuses("dice", format!("{header}\n2 3 5\n1 1 1\n1 1 1\n"), &["line 1:"]);
    }
    for row in ["O O O O O O O O", "2 2 four 0 0 0 0 0", "OO 0 0 0", "2048"] {
        refuses("2048", format!("{row}\n{}", board(&[], "L")), &["line 1:"]);
    }
}

#[test]
fn a_long_or_hostile_line_is_shown_short_and_safe() {
    let message = refusal("dice", format!("2 2 1\n{}\u{9b}\n", "1 ".repeat(100_000)), None, false);
    assert!(message.len() < 400 && !message.contains('\u{9b}'), "{message}");
}

#[test]
fn strict_demands_the_exact_format_and_the_judges_limits() {
    let strict = |problem, input: &str| refusal(problem, input, None, true);
    assert!(
        strict("dice", "2 2 1\n1 1 \n1 1\n")
            .contains("line 2: the judge's exact format does not allow a space")
    );
    assert!(strict("dice", "2 2 1\n1 1\n1 1").contains("expected a line feed"));
    assert!(strict("dice", "2 2 1\n1 1\n1 1\n\n").contains("expected the end of the file"));
    assert!(strict("dice", "2 2 01\n1 1\n1 1\n").contains("does not allow `0`"));
    assert!(
        strict("dice", "2 2 1001\n1 1\n1 1\n").contains("from 1 to 1000 moves, the judge's limit")
    );
    assert!(strict("dice", "21 2 1\n").contains("a side from 2 to 20"));
    assert!(strict("2048", &board(&["2147483648"], "L")).contains("to 2^30, the judge's limit"));
    assert!(strict("kattis-2048", &("2048 0 0 0\n".repeat(4) + "0\n")).contains("to 2^10"));
}

#[test]
fn naive_refuses_what_it_cannot_get_right() {
    let naive = |problem, input: &str| refusal(problem, input, Some("naive"), false);
    let nines = |moves: u64| format!("20 20 {moves}\n{}", ("9 ".repeat(20) + "\n").repeat(20));
    assert!(naive("2048", &board(&["8589934592"], "L")).contains("to 2^32, the limit of naive"));
    assert!(naive("dice", &nines(596_524)).contains("naive wraps"));
    assert!(naive("dice", &nines(1 << 31)).contains("the limit of naive"));
    let last =
        Harness::named("dice").unwrap().solve(&file(nines(596_523)), Some("naive"), false, &|_| {});
    assert_eq!(last.unwrap(), "2147482800\n");
}
