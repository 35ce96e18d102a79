//! A Kattis problem package as the problem. Its programs are in C, which starts fast.

mod disputes;
mod format;
mod sum;

use serde_json::Value;

use crate::sandbox::{Sandbox, lacks};

const HEAD: &str = "int n, a[99], best; main() { scanf(\"%d\", &n);\n\
                    for (int i = 0; i < n; i++) scanf(\"%d\", a + i);\n";
const VALIDATOR: &str = "int n, a; main(int count, char **words) {\n\
    if (scanf(\"%d\", &n) < 1 || n < 1 || n > 9) return 43;\n\
    while (n--) if (scanf(\"%d\", &a) < 1 || a < 1 || a > atoi(words[1])) return 43;\n\
    return scanf(\"%d\", &a) < 0 ? 42 : 43; }";
const DESCRIPTION: &str = "input:\n  N\n  A[N]\nconstraints:\n  1 <= N <= 9\n  1 <= A <= 50";
const CHECK: &str = "--cases 150 --seed 1";

/// It prints the greatest of the numbers that meet a condition.
fn greatest(condition: &str) -> String {
    format!(
        "{HEAD}for (int i = 0; i < n; i++) if (a[i] > best && ({condition})) best = a[i];\n\
         printf(\"Max %d\\n\", best); return 0; }}"
    )
}

/// The package `max`, in which no test has its greatest number last, with these submissions.
fn package(submissions: &[(&str, &str)]) -> Option<Sandbox> {
    let sandbox = Sandbox::with("max/problem.yaml", "\u{feff}limits:\r\n  time_limit: 5\r\n");
    sandbox.write("max/input_validators/valid/valid.c", VALIDATOR);
    sandbox.write("max/data/testdata.yaml", "input_validator_flags: 50\n");
    for (name, input, answer) in [
        ("sample/1", "3\n9 4 2\n", "MAX 9\n"),
        ("secret/group/large", "6\n10 20 50 30 20 10\n", "max 50\n"),
        ("secret/group/small", "4\r\n1 7 3 2\r\n", "max 7\r\n"),
    ] {
        sandbox.write(&format!("max/data/{name}.in"), input);
        sandbox.write(&format!("max/data/{name}.ans"), answer);
    }
    for (name, condition) in submissions {
        sandbox.write(&format!("max/submissions/{name}"), greatest(condition));
    }
    (!lacks(&["gcc"])).then_some(sandbox)
}

/// The objects that `check` prints, and its exit code.
fn rows(sandbox: &Sandbox) -> (Vec<Value>, i32) {
    let ran = sandbox.run(&format!("check max {CHECK} --json"));
    (ran.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect(), ran.code)
}

#[test]
fn every_submission_is_held_to_its_folder() {
    let submissions = [
        ("accepted/right.c", "1"),
        ("wrong_answer/first.c", "i == 0"),
        ("run_time_error/aborts.c", "a[i] < 50 ? i == 0 : (abort(), 0)"),
    ];
    let Some(sandbox) = package(&submissions) else { return };
    sandbox.write("max/submissions/accepted/other.hs", "");
    let ran = sandbox.run(&format!("check max {CHECK}"));
    ran.prints(0, "3 of 3 do as their folders say, and 1 could not be run. The time limit is 5 s.");
    ran.prints(
        0,
        "wrong_answer/first.c     wrong-answer   kept     secret/group/small (12 B)  6 B",
    );
    ran.prints(0, "runtime-error  kept     secret/group/large");
    assert!(ran.err.contains("skipped accepted/other.hs"), "{ran:?}");
    sandbox.write("max/submissions/wrong_answer/first.c", greatest("abort(), 0"));
    sandbox.run("check max --cases 0").prints(1, "first.c fails, but not as its folder says");
}

#[test]
fn what_the_tests_let_through_gets_a_small_case_and_a_broken_reference_is_outvoted() {
    let submissions = [
        ("accepted/a.c", "i < n - 1 || n == 1"),
        ("accepted/b.c", "1"),
        ("accepted/c.c", "2"),
        ("wrong_answer/last.c", "i < n - 1 || n == 1"),
    ];
    let Some(sandbox) = package(&submissions) else { return };
    sandbox.write("max/max.problem", DESCRIPTION);
    let (rows, code) = rows(&sandbox);
    let inputs = Vec::from_iter(rows.iter().map(|it| it["input"].as_str()));
    assert_eq!((&inputs[..], code), (&[Some("2\n1 2\n"), None, None, Some("2\n1 2\n")][..], 1));
    assert!(rows[3]["package"]["test"].is_null() && rows[3]["package"]["as_promised"] == false);
    let saved = rows[3]["saved"].as_str().unwrap();
    assert_eq!(sandbox.read(&saved.replace(".in", ".out")), "Max 2\n");
}

#[test]
fn of_two_accepted_submissions_that_disagree_neither_answer_is_saved() {
    let Some(sandbox) = package(&[("accepted/a.c", "i < n - 1 || n == 1"), ("accepted/b.c", "1")])
    else {
        return;
    };
    let before = sandbox.list("max");
    let ran = sandbox.shell(&format!("cd max && \"$GRIDCHECK\" check . {CHECK} --shrink-runs 150"));
    ran.prints(3, "accepted/b.c passes the tests, but this case is in doubt");
    assert_eq!(sandbox.list("max"), before);
    let saved = sandbox.list(".gridcheck/max");
    assert!(matches!(&saved[..], [input, why] if input.ends_with(".in") && why.ends_with(".json")));
}

#[test]
fn a_source_a_description_and_an_output_validator_are_used() {
    let Some(sandbox) = package(&[("accepted/right.c", "1")]) else { return };
    sandbox.write("mine.c", greatest("a[i] != 37"));
    sandbox.write("max/max.problem", DESCRIPTION);
    sandbox.write("max/problem.yaml", "validation: custom\nvalidator_flags: strict");
    let checker = "int a, b; main(int count, char **words) { scanf(\"%*s %d\", &a);\n\
        fscanf(fopen(words[2], \"r\"), \"%*s %d\", &b); return a == b && count == 5 ? 42 : 43; }";
    sandbox.write("max/output_validators/same.c", format!("#include <stdio.h>\n{checker}"));
    let json = sandbox.run("check max mine.c --cases 500 --seed 1 --json").json();
    assert!(
        json["input"] == "1\n37\n" && json["reasons"].to_string().contains("checker"),
        "{json}"
    );
    sandbox.write("large.in", "1\n51\n");
    sandbox.run("validate max large.in").refuses("this breaks");
    sandbox.run("gen max --out t --cases 3").prints(0, "Wrote 3 cases");
}

#[test]
fn what_is_unsupported_or_broken_is_named() {
    for (file, text, cause) in [
        ("problem.yaml", "validation: custom interactive", "an interactive problem"),
        ("problem.yaml", "type: [scoring, multi-pass]", "a multi-pass problem"),
        ("problem.yaml", "limits: [", "problem.yaml is not YAML"),
        ("problem.yaml", "limits: {memory: much}", "`memory` of `limits` must be a number"),
        ("problem.yaml", "validator_flags: float_tolerance", "needs a number after it"),
        ("include/c/driver.c", "", "code to add to every submission"),
        ("input_validators/a.viva", "", "VIVA"),
        ("data/secret/lone.in", "1\n1\n", "lone.in has no .ans file"),
        ("data/secret/testdata.yaml", "output_validator_flags: case_sensitive", "different flags"),
        ("data/sample/1.in", "1\n51\n", "1.in: the validator refuses it"),
        ("data/sample/1.ans", "max 8\n", "right.c gets wrong-answer on sample/1"),
    ] {
        let Some(sandbox) = package(&[("accepted/right.c", "1")]) else { return };
        sandbox.write(&format!("max/{file}"), text);
        sandbox.run("check max --cases 0").refuses(cause);
    }
    Sandbox::new().run("check dice").refuses("a SOURCE is required");
}

#[test]
fn one_vote_of_several_convicts_nobody() {
    let submissions = [
        ("accepted/a.c", "i < n - 1 || n == 1"),
        ("accepted/b.c", "1"),
        ("accepted/c.c", "i < n - 1 || n == 1 || (abort(), 0)"),
    ];
    let Some(sandbox) = package(&submissions) else { return };
    let (rows, _) = rows(&sandbox);
    let right = rows.iter().find(|it| it["package"]["submission"] == "accepted/b.c").unwrap();
    assert!(right["verdict"] == "inconclusive", "{right}");
}

#[test]
fn a_package_with_nothing_to_run_is_no_pass() {
    let Some(sandbox) = package(&[]) else { return };
    sandbox.write("right.c", greatest("1"));
    sandbox.run("check max --reference right.c").refuses("no submission");
}
