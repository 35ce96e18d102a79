//! The reason that `check` gives for each program in `tests/programs/reasons`, and `--input`.

use serde_json::{Value, json};

use crate::sandbox::{SMALL_MAP, Sandbox, edited, lacks, program, project_file};

fn check(problem: &str, name: &str) -> Value {
    let sandbox = Sandbox::with(name, program(&format!("reasons/{name}")));
    sandbox.check(problem, name, "--cases 60")
}

#[track_caller]
fn says(result: &Value, symptoms: &[&str], reasons: &[&str]) {
    for symptom in symptoms {
        assert!(
            result["symptoms"].as_array().unwrap().contains(&json!(symptom)),
            "{symptom}: {result}"
        );
    }
    for reason in reasons {
        assert!(
            !reason.is_empty() && result["reasons"].to_string().contains(reason),
            "{reason}: {result}"
        );
    }
}

#[test]
fn a_board_breaks_a_rule_that_is_said_for_each_direction() {
    if lacks(&["python3"]) {
        return;
    }
    let result = check("codetree-2048", "direction_missing.py");
    says(
        &result,
        &["unchanged"],
        &["left, up and down: the board is unchanged; right: no failure"],
    );
    says(
        &check("codetree-2048", "zeros_merge.py"),
        &["gap-left"],
        &["is empty, with a tile behind it"],
    );
    says(&check("codetree-2048", "list_printed.py"), &[], &["brackets"]);
}

#[test]
fn a_crash_that_is_met_while_shrinking_is_reported_too() {
    if lacks(&["g++"]) {
        return;
    }
    let result = check("codetree-2048", "crash_blocks_shrink.cpp");
    assert_eq!(result["smallest"], false);
    says(&result, &["tile-invented", "also-crashes"], &["It also crashes, as on"]);

    let sandbox = Sandbox::with("a.cpp", program("reasons/crash_blocks_shrink.cpp"));
    sandbox.write("first/1.in", "0 0 0 0\n".repeat(4) + "L\n");
    let result =
        sandbox.run("check codetree-2048 a.cpp --json --from first --shrink-runs 20").json();
    says(&result, &[], &["It also gives a wrong answer"]);
}

#[test]
fn extra_output_neither_hides_a_bug_nor_is_one_of_the_rules() {
    if lacks(&["python3"]) {
        return;
    }
    let result = check("23288", "debug_and_bug.py");
    assert_eq!(result["mistake"], "start-counted-twice");
    says(&result, &["extra-output"], &["standard error"]);

    let result = check("codetree-2048", "debug_one_direction.py");
    says(&result, &["unchanged"], &["right, up and down: the board is unchanged", "extra output"]);

    let result = check("23288", "prompt3.py");
    assert_eq!(result["mistake"], Value::Null);
    says(&result, &["extra-output"], &["prompt"]);
}

#[test]
fn a_fault_of_the_die_with_no_model_gets_what_its_failures_share() {
    if lacks(&["gcc"]) {
        return;
    }
    let result = check("codetree-cube", "negative_heading.c");
    assert_eq!(result["mistake"], Value::Null);
    says(&result, &[], &["anticlockwise turn after a roll north"]);
}

#[test]
fn line_ends_that_change_the_answer_are_told() {
    if lacks(&["python3", "node"]) {
        return;
    }
    says(&check("codetree-2048", "newline_kept.py"), &["line-feed-kept"], &["Trim the line"]);
    let result = check("codetree-2048", "trailing_space.js");
    assert_eq!(result["verdict"], "pass");
    assert!(result["warnings"][0].as_str().unwrap().contains("a space at the end of each line"));
}

#[test]
fn a_kept_line_feed_is_told_for_a_described_problem_too() {
    if lacks(&["python3"]) {
        return;
    }
    let sandbox = Sandbox::with("one.problem", "input:\n  N\nconstraints:\n  1 <= N <= 99\n");
    sandbox.write("right.py", "print(len(input()))");
    sandbox.write("kept.py", "import sys\nprint(len(sys.stdin.readline()))");
    sandbox.write("other.py", "print(len(input()) + 1)");
    for (source, symptoms) in [("kept.py", json!(["line-feed-kept"])), ("other.py", json!([]))] {
        let ran = sandbox.run(&format!("check one.problem {source} --reference right.py --json"));
        assert_eq!(ran.json()["symptoms"], symptoms, "{ran:?}");
    }
}

#[test]
#[ignore = "a long matrix"]
fn long_each_family_of_the_die_is_named() {
    if lacks(&["python3"]) {
        return;
    }
    let tip =
        "    sides[heading ^ 2], sides[heading], bottom = bottom, 7 - bottom, sides[heading]\n";
    for (family, detail, from, to) in [
        ("wrong-start", "heading", "total = 0, 0, 0", "total = 0, 1, 0"),
        ("one-roll-wrong", "roll north", tip, &*format!("    if heading != 3:\n    {tip}")),
        (
            "diagonal-fill",
            "crosses corners",
            "for way in WAYS:",
            "for way in WAYS + [1 + 1j, 1 - 1j, -1 + 1j, -1 - 1j]:",
        ),
        (
            "score-before-move",
            "the cell that the die leaves",
            "cells[place] * size(place)",
            "cells[old := place - WAYS[heading]] * size(old)",
        ),
        (
            "turn-on-tie",
            "equal to the cell, it turns clockwise",
            "(face > value)",
            "(face >= value)",
        ),
        (
            "roll-twice-on-bounce",
            "tip toward the wall and back",
            "        heading ^= 2\n",
            &*format!("    {tip}        heading ^= 2\n"),
        ),
        ("total-overflow", "16 bits", "print(total)", "print(total % 65536)"),
    ] {
        let sandbox = Sandbox::with("a.py", edited(&program("dice.py"), from, to));
        let result = sandbox.check("dice", "a.py", "--shrink-runs 0");
        assert_eq!(result["mistake"], family, "{result}");
        says(&result, &[], &[detail]);
    }
}

#[test]
fn the_users_own_input_is_run_unshrunk_and_shown_either_way() {
    let sandbox = Sandbox::with("case.in", SMALL_MAP);
    for (answer, code) in [(7, 0), (8, 1)] {
        let ran = sandbox.run(&format!(
            "check dice --input case.in -- sh -c 'echo {answer}; echo to-stderr >&2'"
        ));
        ["  2 2 3\n", "path from the top left", "to-stderr"]
            .iter()
            .for_each(|it| ran.prints(code, it));
    }
    assert_eq!(sandbox.list(""), ["case.in"]);
    sandbox.run("inspect dice case.in").prints(0, "No program of yours was run");
}

#[test]
fn the_first_wrong_move_is_found_before_the_rows_that_are_shown() {
    if lacks(&["python3"]) {
        return;
    }
    let sandbox = Sandbox::with("case.in", "3 2 21\n1 4\n4 4\n6 4\n");
    std::fs::copy(project_file("docs/examples/dice.py"), sandbox.path("a.py")).unwrap();
    let ran = sandbox.run("check 23288 a.py --input case.in");
    ran.prints(1, "The totals first differ at move 4: expected 49, got 54.");
}

#[test]
fn a_program_that_never_prints_is_not_said_to_answer_other_inputs() {
    if lacks(&["python3"]) {
        return;
    }
    let sandbox = Sandbox::with("a.py", "pass");
    sandbox.write("right.py", "if input().split()[0] != '1': print(0)");
    let result = sandbox.check("14499", "a.py", "--reference right.py");
    says(&result, &["no-output"], &[]);
    assert!(!result["reasons"].to_string().contains("other inputs"), "{result}");
}

#[test]
fn cells_that_are_no_tiles_get_no_other_symptom() {
    let sandbox = Sandbox::with("a.sh", "yes -- '-1 -1 -1 -1' | head -n 4");
    let result = sandbox.run("check codetree-2048 --json -- sh a.sh").json();
    assert_eq!(result["symptoms"], json!(["not-a-tile"]));
}

#[test]
fn the_last_24_lines_hold_the_verdict_the_input_and_the_reason() {
    if lacks(&["python3"]) {
        return;
    }
    for (problem, name, from, to, input, reason) in [
        ("dice", "dice.py", "[3, 5, 4, 2]", "[3, 2, 4, 5]", "2 2 3", "mirrored-die"),
        (
            "2048",
            "tiles.py",
            "pack(merge(pack(line)))",
            "merge(pack(line))",
            "2 2 2 0",
            "gap-after-merge",
        ),
    ] {
        let sandbox = Sandbox::with(name, edited(&program(name), from, to));
        let screen = sandbox.shell(&format!(
            "$GRIDCHECK check {problem} {name} --seed 1 --no-locate | fold -w 80 | tail -n 23"
        ));
        ["wrong-answer", "Input", input, reason].iter().for_each(|it| screen.prints(0, it));
    }
}
