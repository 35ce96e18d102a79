//! `gridcheck test`, in the folders that other tools lay out.

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, lacks};

pub(crate) const SUM: &str = "input()\nprint(sum(map(int, input().split())))\n";
/// Wrong only if a value is negative.
pub(crate) const ABSOLUTE: &str = "input()\nprint(sum(abs(int(x)) for x in input().split()))\n";
pub(crate) const PROBLEM: &str =
    "input:\n  N\n  A[N]\nconstraints:\n  1 <= N <= 5\n  -9 <= A <= 9\n";
const ECHO: &str = "import sys\nsys.stdout.write(sys.stdin.read())\n";

pub(crate) fn folder(files: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::new();
    files.iter().for_each(|(name, text)| sandbox.write(name, text));
    sandbox
}

/// Each row as "name verdict", with any doubts.
pub(crate) fn rows(json: &Value) -> Vec<String> {
    let row = |row: &Value| {
        let words =
            [&row["name"], &row["verdict"]].into_iter().chain(row["doubts"].as_array().unwrap());
        Vec::from_iter(words.map(|it| it.as_str().unwrap())).join(" ")
    };
    json["rows"].as_array().unwrap().iter().map(row).collect()
}

fn tested(sandbox: &Sandbox) -> Vec<String> {
    rows(&sandbox.run("test --json").json())
}

fn cph(url: &str, tests: &[(&str, &str)]) -> Value {
    let tests = Vec::from_iter(
        tests.iter().map(|(input, output)| json!({ "input": input, "output": output, "id": 1 })),
    );
    json!({ "name": "A", "url": url, "interactive": false, "memoryLimit": 256, "timeLimit": 2000, "tests": tests, "srcPath": "/gone/a.py" })
}

#[test]
fn each_sample_gets_a_row_and_a_failure_its_difference() {
    let sandbox = folder(&[
        ("main.py", SUM),
        ("brute.py", "this is never built"),
        ("test/sample-2.in", "2\n1 2\n"),
        ("test/sample-2.out", "3\n"),
        ("test/sample-10.in", "\u{feff}2\r\n1 -2"),
        ("test/sample-10.out", "\u{feff}-1\r\n"),
    ]);
    assert_eq!(tested(&sandbox), ["test/sample-2.in pass", "test/sample-10.in pass"]);
    let ran = sandbox.run("test");
    ran.prints(0, "pass: 2 of 2 samples passed.\nThese were only samples.");
    let row = ran.out.lines().nth(1).unwrap();
    assert!(row.contains(" ms ") && row.ends_with(" MiB"), "{row}");

    sandbox.write("main.py", ABSOLUTE);
    sandbox.run("test").prints(1, "The outputs first differ on line 1: expected `-1`, got `3`.");
    sandbox.write("main.py", "input()\nprint([][0])\n");
    sandbox.run("test").prints(1, "\nmain.py:2\n");
    sandbox.write("main.py", "\nprint(\n");
    sandbox.run("test").refuses("\nmain.py:2");
    assert_eq!(sandbox.run("test --json").json()["verdict"], "compile-error");
    assert_eq!(sandbox.list(""), ["brute.py", "main.py", "test"]);
}

#[test]
fn nothing_to_compare_is_never_a_pass() {
    let sandbox = folder(&[("main.py", SUM)]);
    sandbox.run("test").refuses("there is no sample to run. Save one as test/1.in");
    sandbox.write("tests/1.out", "3\n");
    sandbox.run("test").refuses("tests/1.out is an answer with no input");
    sandbox.write("tests/1.in", "2\n1 2\n");
    sandbox.write("tests/2.in", "1\n-7\n");
    assert_eq!(tested(&sandbox), ["tests/1.in pass", "tests/2.in no-answer few-answers"]);
    sandbox.run("test").prints(3, "Output\n  -7\n");
    sandbox.write("slow.py", ABSOLUTE);
    assert_eq!(tested(&sandbox), ["tests/1.in pass", "tests/2.in wrong-answer"]);
}

#[test]
fn what_a_judge_may_forgive_is_in_doubt_until_the_judge_is_known() {
    let cases = [
        ("1 2 \n\n", "1 2"),
        (" 1\n2", "1 2"),
        ("YES", "Yes"),
        ("0.33333", "0.333"),
        ("0.5", "0.333"),
    ];
    let doubt = "inconclusive unknown-comparison";
    for (url, verdicts) in [
        ("https://example.com/a", ["pass", doubt, "wrong-answer", doubt, "wrong-answer"]),
        (
            "https://www.acmicpc.net/problem/2",
            ["pass", "wrong-answer", "wrong-answer", doubt, "wrong-answer"],
        ),
        (
            "https://codeforces.com/contest/2/problem/A",
            ["pass", "pass", doubt, doubt, "wrong-answer"],
        ),
    ] {
        let sandbox =
            folder(&[("a.py", ECHO), (".cph/.a.py_0f.prob", &cph(url, &cases).to_string())]);
        let expected =
            (1..).zip(verdicts).map(|(number, verdict)| format!("cph test {number} {verdict}"));
        assert_eq!(tested(&sandbox), Vec::from_iter(expected), "{url}");
    }
    for (output, verdict) in
        [("300.0000000000", doubt), ("301", "wrong-answer"), ("400.0", "wrong-answer")]
    {
        let sandbox = folder(&[("a.py", ECHO), ("test/1.in", output), ("test/1.out", "300")]);
        assert_eq!(tested(&sandbox), [format!("test/1.in {verdict}")]);
    }
}

#[test]
fn cph_gives_each_source_its_own_samples_and_limits() {
    let mut problem =
        cph("https://atcoder.jp/contests/abc100/tasks/abc100_a", &[("1", "1"), ("", "")]);
    problem["timeLimit"] = 100.into();
    let busy = "import time\nwhile time.process_time() < 1: pass\nprint(1)\n";
    let sandbox =
        folder(&[("a.py", busy), ("b.py", ECHO), ("test/1.in", "2"), ("test/1.out", "2")]);
    sandbox.write(".cph/.a.py_0f.prob", problem.to_string());
    sandbox.run("test").refuses("a.py and b.py could each be the solution");
    let of = |source: &str| {
        rows(&sandbox.run(&format!("test {source} --json --compiler python3")).json())
    };
    assert_eq!(of("a.py"), ["cph test 1 time-limit"]);
    assert_eq!(of("b.py"), ["test/1.in pass"]);

    // The limits of a problem that was typed in are cph's placeholders.
    problem["local"] = true.into();
    sandbox.write(".cph/.a.py_0f.prob", problem.to_string());
    assert_eq!(of("a.py"), ["cph test 1 pass"]);
    sandbox.write(".cph/.a.py_1e.prob", problem.to_string());
    sandbox.run("test a.py").refuses(".cph/.a.py_0f.prob and .cph/.a.py_1e.prob");
    problem["srcPath"] = sandbox.path("a.py").to_str().into();
    problem["interactive"] = true.into();
    sandbox.write(".cph/.a.py_1e.prob", problem.to_string());
    sandbox.run("test a.py").refuses(".cph/.a.py_1e.prob is of an interactive problem");
    sandbox.write(".cph/.a.py_1e.prob", "{\n\"tests\": 3}");
    sandbox.run("test a.py").refuses(".cph/.a.py_1e.prob:2:10: invalid type");
}

#[test]
fn atcoder_tools_gives_the_tolerance() {
    let sandbox =
        folder(&[("main.py", "print(1000.5)"), ("in_1.txt", "1\n5\n"), ("out_1.txt", "1000.0")]);
    for (judge, verdict) in [
        (json!({ "judge_type": "normal" }), "wrong-answer"),
        (
            json!({ "judge_type": "decimal", "error_type": "absolute", "diff": 0.001 }),
            "wrong-answer",
        ),
        (json!({ "judge_type": "decimal", "error_type": "relative", "diff": 0.001 }), "pass"),
        (
            json!({ "judge_type": "decimal", "error_type": "absolute_or_relative", "diff": 1e-6 }),
            "wrong-answer",
        ),
    ] {
        let metadata = json!({ "sample_in_pattern": "in_*.txt", "sample_out_pattern": "out_*.txt", "judge": judge, "timeout_ms": null });
        sandbox.write("main.problem", PROBLEM);
        sandbox.write("metadata.json", metadata.to_string());
        assert_eq!(tested(&sandbox), [format!("in_1.txt {verdict}")], "{judge}");
        std::fs::remove_file(sandbox.path("main.problem")).unwrap();
        assert_eq!(tested(&sandbox), [format!("in_1.txt {verdict}")], "{judge}");
    }
}

#[test]
fn acc_names_the_folder_of_samples_and_the_site() {
    if lacks(&["g++"]) {
        return;
    }
    let task = json!({ "url": "https://atcoder.jp/contests/abc100/tasks/abc100_a", "directory": { "path": "a", "testdir": "tests_a" } });
    let sandbox = folder(&[
        ("contest.acc.json", &json!({ "tasks": [task] }).to_string()),
        ("a/main.cpp", "#include <cstdio>\nint main() { printf(\"%d\\n2\\n\", ATCODER); }\n"),
        ("a/tests_a/sample-1.in", "\n"),
        ("a/tests_a/sample-1.out", "1 2\n"),
    ]);
    assert_eq!(rows(&sandbox.run("test a/main.cpp --json").json()), ["a/tests_a/sample-1.in pass"]);
}

#[test]
fn a_draft_gives_its_samples_and_its_settings() {
    let draft =
        "answers: several\ninput:\n  N ???\nsamples:\n  input:\n    \"1\"\n  answer:\n    \"2\"\n";
    let sandbox = folder(&[("main.py", ECHO), ("main.problem", draft)]);
    assert_eq!(tested(&sandbox), ["sample 1 inconclusive several-answers"]);
    sandbox.write(
        "checker.py",
        "import sys\nsys.exit(open(sys.argv[2]).read().strip() not in ['1', '2'])\n",
    );
    assert_eq!(tested(&sandbox), ["sample 1 pass"]);
    sandbox.write("checker.py", "");
    assert_eq!(sandbox.run("test --json").json()["doubts"], json!(["lenient-checker"]));
    sandbox.write("checker.py", "raise SystemExit(1)\n");
    sandbox.run("test --json").refuses("the checker rejects the answer to sample 1");
    sandbox.write("main.problem", "compare: flaot\n");
    sandbox.run("test").refuses("`compare` cannot be `flaot`");
}

#[test]
fn a_saved_failure_is_run_with_an_answer_that_still_holds() {
    let sandbox = folder(&[("a/B.py", ABSOLUTE), ("a/B.problem", PROBLEM), ("a/B_brute.py", SUM)]);
    let saved = sandbox.run("check a/B.py --json").json()["saved"].as_str().unwrap().to_owned();
    assert!(saved.starts_with("a/.gridcheck/B/"), "{saved}");
    let verdict = |expected: &str| {
        assert_eq!(
            rows(&sandbox.run("test a/B.py --json").json()),
            [format!("{saved} {expected}")]
        );
    };
    verdict("wrong-answer");
    sandbox.write("a/B.py", SUM);
    verdict("pass");
    sandbox.write("a/B_brute.py", ABSOLUTE);
    verdict("wrong-answer");

    sandbox.write("a/B_validator.py", "assert '-' not in open(0).read()\n");
    let ran = sandbox.run("test a/B.py");
    assert!(ran.code == 3 && ran.err.contains("the validator refuses it"), "{ran:?}");
    for name in ["a/B_validator.py", "a/B_brute.py"] {
        std::fs::remove_file(sandbox.path(name)).unwrap();
    }
    verdict("no-answer few-answers");
}
