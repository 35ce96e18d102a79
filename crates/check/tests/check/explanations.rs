//! What a person reads.

use gridcheck_engine::findings::Findings;
use insta::assert_snapshot;

use super::*;

fn inspect(problem: &str, input: &str, plant: Option<&str>) -> String {
    Harness::named(problem).unwrap().inspect(&file(input), plant, &|_| {}).unwrap().explanation()
}

/// What `inspect` shows of a case that passes.
fn illustrate(problem: &impl Simulation, input: &str) -> String {
    let input = parse(problem, input, Bounds::Core);
    let expected = problem.oracle(&input);
    let run = Run::finished(expected.clone());
    let findings =
        Findings::of_pass(harness(problem).domain(), &AnyInput::new(input), Some(expected), run);
    Report::from(findings).explanation()
}

#[test]
fn a_wrong_merge() {
    assert_snapshot!(inspect(
        "2048",
        &board(&["", "0 2048 2048 4096 16"], "L"),
        Some("merge-twice")
    ));
}

#[test]
fn a_wrong_axis() {
    assert_snapshot!(inspect(
        "kattis-2048",
        "0 0 0 0\n0 0 8 0\n0 4 0 0\n0 0 0 0\n3\n",
        Some("axes-swapped")
    ));
}

#[test]
fn ten_digit_tiles() {
    assert_snapshot!(inspect(
        "2048",
        &board(&["1073741824 0 1073741824"], "R"),
        Some("int-overflow")
    ));
}

#[test]
fn a_passing_board_of_ten_digit_tiles() {
    assert_snapshot!(illustrate(&BOJ_23796, &board(&["1073741824 ".repeat(8).as_str(); 8], "D")));
}

#[test]
fn a_wrong_bounce() {
    assert_snapshot!(inspect(
        "dice",
        "3 4 50\n2 7 1 8\n2 8 1 8\n4 5 9 9\n",
        Some("bounce-not-kept")
    ));
}

#[test]
fn a_passing_walk_on_the_largest_map() {
    assert_snapshot!(illustrate(&BOJ_23288, &BOJ_23288.print(&BOJ_23288.aimed()[6])));
}

#[test]
fn a_walk_that_goes_wrong_late() {
    let report = check(&BOJ_23288, |input| format!("{}\n", total(input).min(60_000)));
    // Only the last moves were asked, so nothing is claimed of the earlier ones.
    let text = report.explanation();
    assert!(text.contains("The totals go from equal to different at move 834"), "{text}");
    assert!(report.summary.starts_with("fails with a scored region"), "{report:?}");
    let report =
        check(&BOJ_23288, |input| format!("{}\n", total(&input.with_moves(input.moves.min(30)))));
    let text = report.explanation();
    assert_snapshot!(text[text.find("The right path").unwrap()..]);
}

#[test]
fn output_that_is_no_board_is_shown_with_its_controls_escaped() {
    let text = check(&BOJ_23796, |_| "\x1b[2J\x07oops\u{9b}\n".to_owned()).explanation();
    assert!(text.contains("Output\n  \\u{1b}[2J\\u{7}oops\\u{9b}\n"), "{text}");
}

#[test]
fn every_picture_fits_80_columns() {
    for_each_problem!(|problem| {
        for input in
            problem.aimed().into_iter().chain((0..100).map(|number| generated(problem, 1, number)))
        {
            let text = illustrate(problem, &problem.print(&input));
            // The input itself is shown as it is, to be copied.
            let (picture, _) = text.split_once("\nInput").unwrap();
            assert!(picture.lines().all(|line| line.chars().count() <= 80), "{text}");
        }
    });
}

#[test]
fn a_map_beyond_the_judges_limits_is_drawn_in_part() {
    let text =
        illustrate(&BOJ_23288, &format!("30 40 5000\n{}", ("7 ".repeat(40) + "\n").repeat(30)));
    assert!(
        text.contains(
            "At most 1000 moves and 20×20 cells are drawn.\nThe right total is 42000000."
        )
    );
}

#[test]
fn slips_that_are_not_logic_are_told_apart() {
    let right = |input: &_| BOJ_23288.oracle(input);
    let reason = |report: Report| report.reasons.concat();
    assert!(reason(check(&BOJ_23288, |_| String::new())).contains("printed nothing"));
    assert!(
        reason(check(&BOJ_23288, |it| format!("at 1 2\n{}", right(it)))).contains("debug print")
    );
    assert!(reason(check(&BOJ_23288, |it| format!("total={}", right(it)))).contains("debug print"));
    assert!(reason(check(&BOJ_23288, |it| format!(" {}", right(it)))).contains("spacing"));
    assert!(reason(check(&BOJ_23288, |_| "0\n4\n".to_owned())).contains("extra output"));
    let spaced_and_wrong = |it: &_| format!(" {}\n", total(it).min(100));
    assert!(reason(check(&BOJ_23288, spaced_and_wrong)).contains("spacing"));
    let silent = check(&BOJ_23288, |it| if it.moves == 1 { String::new() } else { right(it) });
    assert!(reason(silent).contains("although it answers others"));
    let one_cell_too_many = |it: &_| BOJ_23796.oracle(it).replace('\n', " 0\n");
    assert!(reason(check(&BOJ_23796, one_cell_too_many)).contains("Line 1 has 9 numbers"));
    let padded = check(&BOJ_23288, |it| right(it).replace('\n', "  \r\n\n\n"));
    assert_eq!((padded.verdict, padded.cases), (Verdict::Pass, 2000));
}
