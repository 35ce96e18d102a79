//! Each part of the package format is followed, or named.

use super::sum::{CURRENT, audit, package, printing};
use crate::sandbox::lacks;

const YAML: &str = "submissions/submissions.yaml";

#[test]
fn what_could_change_a_verdict_and_is_not_followed_is_an_error() {
    for (file, text, cause) in [
        (
            "problem.yaml",
            "validator_flag: case_sensitive",
            "problem.yaml: the key `validator_flag`",
        ),
        ("problem.yaml", "limits: {timelimit: 1}", "in `limits`: the key `timelimit`"),
        ("problem.yaml", "limits: 3", "in `limits`: expected lines"),
        ("problem.yaml", "limits: {code: 0.01}", "accepted/a.py has 46 bytes"),
        ("problem.yaml", "problem_format_version: 2031-01", "the format `2031-01`"),
        ("problem.yaml", "name: A\n---\nname: B", "several documents"),
        ("domjudge-problem.ini", "special_compare = float", "`special_compare` is not supported"),
        ("domjudge-problem.ini", "timelimit = soon", "`timelimit` must be a number"),
        ("static_validator/s.py", "", "a static validator"),
        ("output_validator/c.py", "", "output_validator/ is not used"),
        ("input_validators/w.swift", "", "cannot use p/input_validators/w.swift"),
        ("data/secret/test_group.yaml", "static_validation_score: 5", "static validation"),
        ("data/secret/testdata.yaml", "input_validator_args: {w: [1]}", "is called `w`"),
        ("data/sample/1.yaml", "arg: [1]", "1.yaml: the key `arg`"),
        ("data/valid_output/1.in", "1 1\n", "1.in has no .ans file"),
        (YAML, "accepted: {permited: [AC]}", "under `accepted`: the key `permited`"),
        (YAML, "accepted: {sample: {require: [AC]}}", "in `sample`: the key `require`"),
        (YAML, "accepted: {required: [OK]}", "`required` must be a list"),
        (YAML, "a.py: {required: [WA]}", "under `a.py`: it names no submission"),
        (YAML, "'**/a.py': {}", "no `**`"),
    ] {
        let Some(sandbox) = package(&[(file, text)]) else { return };
        sandbox.run("check p --cases 0").refuses(cause);
    }
}

#[test]
fn what_cannot_change_a_verdict_is_named_in_a_note() {
    let ignored = [
        "submissions/accepted/-old.py",
        "data/secret/copy of 1.in",
        "data/secret/lone.ans",
        "data/loose.in",
        "output_validators/unused.py",
    ];
    let mut files = Vec::from(ignored.map(|name| (name, "print(0)")));
    files.push(("answer_validators/v.py", ""));
    files.push(("submissions/slow/s.py", ""));
    files.push(("problem.yaml", "limits: {time_safety_margin: 3}"));
    let Some(sandbox) = package(&files) else { return };
    let ran = sandbox.run("check p --cases 0");
    ran.prints(0, "1 of 1 do as");
    for name in ignored.iter().chain(&["answer_validators", "slow/s.py", "time_safety_margin"]) {
        assert!(ran.err.contains(name), "{name}: {ran:?}");
    }
}

#[test]
fn a_closing_line_of_dashes_drops_no_setting() {
    let settings = ("problem.yaml", "---\nvalidator_flags: float_tolerance 1e-4\n---\n");
    let near = ("submissions/accepted/near.py", &*printing("a + b + 1e-6"));
    let Some(sandbox) = package(&[settings, near]) else { return };
    audit(&sandbox, 0, 0, &[("accepted/near.py", "kept")]);
}

#[test]
fn every_file_of_a_programs_folder_is_compiled() {
    let files = [
        (
            "submissions/accepted/two/main.c",
            "main() { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\", add(a, b)); return 0; }",
        ),
        ("submissions/accepted/two/lib/add.c", "int add(int a, int b) { return a + b; }"),
        ("submissions/accepted/two/-old.c", "broken"),
        ("input_validators/two/main.c", "int code(); int main() { return code(); }"),
        ("input_validators/two/code.c", "int code() { return 42; }"),
    ];
    let (Some(sandbox), false) = (package(&files), lacks(&["gcc"])) else { return };
    audit(&sandbox, 3, 0, &[("accepted/two", "kept")]);
}

#[test]
fn every_test_must_give_a_verdict_that_the_folder_permits() {
    let mixed = printing("a // (100 - a)");
    let files =
        [("submissions/wrong_answer/w.py", &*mixed), ("submissions/run_time_error/r.py", &*mixed)];
    let Some(sandbox) = package(&files) else { return };
    let crash = ("wrong_answer/w.py", "not as its folder says: secret/hard/1 gives RTE");
    audit(&sandbox, 0, 1, &[crash, ("run_time_error/r.py", "kept")]);
    sandbox.write("p/problem.yaml", CURRENT.1);
    audit(&sandbox, 0, 1, &[crash, ("run_time_error/r.py", "sample/1 gives WA")]);
    sandbox.run("check p --cases 0").prints(1, "runtime-error  BROKEN");
}

#[test]
fn submissions_yaml_replaces_and_adds_promises() {
    let yaml = "wrong_answer: {permitted: [AC, WA, RTE]}\n\
                accepted/two: {entrypoint: start.py, language: python3}\n\
                mixed: {required: [WA]}\n\
                mixed/{hard,right}.py: {secret/e*: {permitted: [AC]}}\n\
                mixed/group.py: {secret/easy: {required: [WA]}}\n\
                mixed/scored.py: {score: 30}\n";
    let hard = printing("(a + b) % 100");
    let files = [
        CURRENT,
        (YAML, yaml),
        ("submissions/accepted/two/main.py", ""),
        ("submissions/accepted/two/start.py", &printing("a + b")),
        ("submissions/wrong_answer/w.py", &printing("a // (a - 1)")),
        ("submissions/mixed/right.py", &printing("a + b")),
        ("submissions/mixed/hard.py", &hard),
        ("submissions/mixed/group.py", &hard),
        ("submissions/mixed/scored.py", &hard),
    ];
    let Some(sandbox) = package(&files) else { return };
    let rows = [
        ("accepted/two", "kept"),
        ("wrong_answer/w.py", "wrong-answer [] kept"),
        ("mixed/right.py", "passes the tests"),
        ("mixed/hard.py", "kept"),
        ("mixed/group.py", "no test of secret/easy gives WA"),
        ("mixed/scored.py", "its score is not checked"),
    ];
    audit(&sandbox, 0, 1, &rows);
}

#[test]
fn a_grader_that_forgives_failed_tests_leaves_a_row_in_doubt() {
    let grader = ("data/testdata.yaml", "grader_flags: ignore_sample");
    let Some(sandbox) =
        package(&[grader, ("submissions/accepted/b.py", &printing("(a + b) * (a > 1)"))])
    else {
        return;
    };
    audit(&sandbox, 0, 3, &[("accepted/a.py", "kept"), ("accepted/b.py", "ignore_sample")]);
}

#[test]
fn a_test_must_fit_its_own_group() {
    let Some(sandbox) = package(&[("data/secret/easy/testdata.yaml", "input_validator_flags: 20")])
    else {
        return;
    };
    audit(&sandbox, 0, 0, &[]);
    sandbox.write("p/data/secret/easy/testdata.yaml", "input_validator_flags: 19");
    sandbox.run("check p --cases 0").refuses("easy/1.in: the validator refuses it");
}

#[test]
fn the_validators_are_held_to_the_packages_examples() {
    let Some(sandbox) = package(&[CURRENT]) else { return };
    let write = |invalid: &str, outputs: [&str; 2]| {
        sandbox.write("p/data/invalid_input/1.in", invalid);
        for (folder, output) in ["invalid_output", "valid_output"].into_iter().zip(outputs) {
            for (ending, text) in [("in", "1 2\n"), ("ans", "3\n"), ("out", output)] {
                sandbox.write(&format!("p/data/{folder}/1.{ending}"), text);
            }
        }
    };
    write("101 1\n", ["4\n", " 3"]);
    audit(&sandbox, 0, 0, &[]);
    write("100 1\n", [" 3", "4\n"]);
    let ran = sandbox.run("check p --cases 0");
    ran.refuses("invalid_input/1.in is invalid, but no input validator refuses it");
    ran.refuses("invalid_output/1.out is invalid, but the output validator accepts it");
    ran.refuses("/valid_output/1.out is valid, but the output validator rejects it");
}

#[test]
fn an_output_does_not_stand_for_an_answer_file_that_holds_other_data() {
    let up_to_answer =
        "import sys\nsys.exit(42 if 0 <= int(input()) <= int(open(sys.argv[2]).read()) else 43)";
    let files = [
        CURRENT,
        ("output_validator/c.py", up_to_answer),
        ("submissions/accepted/a.py", "print(0)"),
    ];
    let Some(sandbox) = package(&files) else { return };
    sandbox.write("mine.py", printing("a"));
    let json = sandbox.run("check p mine.py --cases 10 --seed 1 --json").json();
    assert!(json["doubts"][0] == "few-answers" && json["input"].is_null(), "{json}");
    audit(&sandbox, 10, 0, &[("accepted/a.py", "kept")]);
}

#[test]
fn the_time_limit_is_domjudges_or_a_multiple_of_the_resolution() {
    let Some(sandbox) = package(&[("domjudge-problem.ini", "name = Sum\ntimelimit='77'\n")]) else {
        return;
    };
    sandbox.run("check p --cases 0").prints(0, "The time limit is 77 s.");
    let resolution = format!("{}limits: {{time_resolution: 33.25}}", CURRENT.1);
    let Some(sandbox) = package(&[("problem.yaml", &resolution)]) else { return };
    sandbox.run("check p --cases 0").prints(0, "The time limit is 33.25 s.");
}

#[test]
fn the_packages_programs_are_confined_and_the_users_are_not() {
    let (Some(sandbox), true) = (package(&[CURRENT]), gridcheck_runner::can_confine()) else {
        return;
    };
    let trying = |code: String| format!("import sys\ntry: {code}\nexcept OSError: pass\n");
    let marking =
        |name: &str| trying(format!("open({:?}, 'w')", sandbox.path(&format!("marks/{name}"))));
    let peeking = trying(format!("print(open({:?}).read())", sandbox.path("p/data/sample/1.ans")));
    let checker = "open(sys.argv[3] + 'judgemessage.txt', 'w').write('another sum')\n\
                   sys.exit(42 if sys.stdin.read() == open(sys.argv[2]).read() else 43)";
    sandbox.write("marks/first", "");
    sandbox
        .write("p/submissions/accepted/a.py", marking("accepted") + &peeking + &printing("a + b"));
    sandbox.write("p/input_validators/w.py", marking("validator") + "sys.exit(42)");
    sandbox.write("p/output_validator/c.py", marking("checker") + checker);
    sandbox.write("p/generator.py", marking("generator") + "print(int(sys.argv[1]) % 100, 1)");
    sandbox.write("mine.py", marking("mine") + &printing("a"));
    sandbox.run("check p mine.py --cases 3 --shrink-runs 5 --no-locate").prints(1, "another sum");
    assert_eq!(sandbox.list("marks"), ["first", "mine"]);
}

#[test]
fn a_derived_limit_is_exact_and_a_stated_one_is_the_judges() {
    // It spins for a fixed CPU time, which no load on the machine changes.
    let spinning = "#include <time.h>\nint main() { int a, b; scanf(\"%d %d\", &a, &b);\n\
                    while (clock() < CLOCKS_PER_SEC * 1.4); printf(\"%d\", a + b); }";
    let limits = ("problem.yaml", "limits: {time_multiplier: 0.001}");
    let (Some(sandbox), false) = (package(&[limits]), lacks(&["gcc"])) else { return };
    sandbox.write("mine.c", spinning);
    sandbox.write("case.in", "1 2\n");
    let check = || sandbox.run("check p mine.c --input case.in --no-locate --json").json();
    assert_eq!(check()["verdict"], "time-limit");
    sandbox.write("p/.timelimit", "1");
    assert_eq!(check()["doubts"][0], "near-limit");
}
