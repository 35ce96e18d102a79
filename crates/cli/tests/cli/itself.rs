//! What a program's own outputs show, where no answer is known.

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, edited, lacks};

const TESTS: &str = "input:\n  T\n  tests T:\n    N\n    A[N]\n\
    constraints:\n  1 <= T <= 9\n  1 <= N <= 9\n  0 <= A <= 9\n";
const SUMS: &str = "total = 0
for test in range(1, int(input()) + 1):
    input()
    total += sum(map(int, input().split()))
    print(total)
";
const ARRAY: &str = "input:\n  N\n  A[N]\nconstraints:\n  1 <= N <= 9\n  1 <= A <= 10^9\n";

fn check(problem: &str, name: &str, source: &str, flags: &str) -> (Sandbox, Value) {
    let sandbox = Sandbox::with("a.problem", problem);
    sandbox.write(name, source);
    let report = sandbox.check("a.problem", name, &format!("--cases 64 {flags}"));
    (sandbox, report)
}

/// C++ that has read `n` and `a` by line 6, where the body starts.
fn cpp(body: &str) -> String {
    format!(
        "#include <cstdio>\n#include <cstring>\n#include <numeric>\nint main() {{ int n; scanf(\"%d\", &n);\n\
         int *a = new int[n]; for (int i = 0; i < n; i++) scanf(\"%d\", a + i);\n{body}\n}}\n"
    )
}

/// The section of a description, from lines that `;` separates.
fn sample(input: &str, answer: &str) -> String {
    let quoted =
        |text: &str| String::from_iter(text.split(';').map(|it| format!("    \"{it}\"\n")));
    format!("samples:\n  input:\n{}  answer:\n{}", quoted(input), quoted(answer))
}

#[track_caller]
fn assert_fault(report: &Value, symptom: &str, words: &str) {
    assert_eq!(report["verdict"], "wrong-answer", "{report}");
    assert_eq!(report["symptoms"], json!([symptom]), "{report}");
    assert!(report["reasons"].to_string().contains(words), "{report}");
}

#[track_caller]
fn assert_no_fault(report: &Value) {
    assert_eq!(report["verdict"], "inconclusive", "{report}");
    assert_eq!(report["symptoms"], json!([]), "{report}");
}

#[test]
fn state_that_is_carried_over_fails_until_it_is_mended() {
    if lacks(&["python3"]) {
        return;
    }
    let (sandbox, report) = check(TESTS, "a.py", SUMS, "--locate-time 5");
    assert_fault(&report, "state-carried-over", "State is carried over");
    assert!(report["input"].as_str().unwrap().starts_with("2\n1\n"), "{report}");
    assert_eq!(report["expected"], Value::Null);
    if gridcheck_runner::can_confine() {
        assert_fault(&report, "state-carried-over", "Resetting `total` (line 1)");
        assert_eq!(report["suspects"], json!([1]));
    }
    let saved = report["saved"].as_str().unwrap();
    assert!(!sandbox.path(saved).with_extension("out").exists());
    sandbox.run("check a.py").prints(1, "wrong-answer: a, case 1,");
    sandbox.run(&format!("check a.py --input '{saved}'")).prints(1, "Each run alone");
    sandbox.write("test/1.in", "1\n1\n5\n");
    sandbox.write("test/1.out", "5\n");
    sandbox.run("test a.py").prints(1, "State is carried over");

    sandbox.write("a.py", edited(SUMS, "+=", "="));
    sandbox.run("test a.py").prints(0, "no-answer");
    assert_no_fault(&sandbox.run("check a.py --cases 30 --json").json());
}

#[test]
fn state_that_spoils_every_later_test_is_told_from_a_label() {
    if lacks(&["python3"]) {
        return;
    }
    let report = check(&edited(TESTS, "0 <= A", "5 <= A"), "a.py", SUMS, "").1;
    assert_fault(&report, "state-carried-over", "State is carried over");
}

#[test]
fn a_failure_against_a_reference_that_needs_two_tests_names_the_variable() {
    if lacks(&["gcc", "python3"]) || !gridcheck_runner::can_confine() {
        return;
    }
    let sandbox = Sandbox::with("a.problem", TESTS);
    sandbox.write(
        "brute.py",
        edited(SUMS, "+= sum(map(int, input().split()))", "= len(set(input().split()))"),
    );
    let source = "#include <stdio.h>\nint n, x;\nchar seen[10];\nint main() { int t; scanf(\"%d\", &t);\n\
        while (t--) { int count = 0; scanf(\"%d\", &n);\n\
        while (n--) { scanf(\"%d\", &x); count += !seen[x]; seen[x] = 1; }\nprintf(\"%d\\n\", count); } }\n";
    sandbox.write("a.c", source);
    let report = sandbox.check("a.problem", "a.c", "--reference brute.py --locate-time 0.01");
    assert_fault(&report, "state-carried-over", "Resetting `seen` (line 3)");

    // In the least case the answers are 1 and 2, as the numbers of the tests would be.
    let counting = edited(SUMS, "sum(map(int, input().split()))", "len(set(input().split()))");
    sandbox.write("c.py", counting);
    let report = sandbox.check("a.problem", "c.py", "--reference brute.py");
    assert_fault(&report, "state-carried-over", "passes these tests when they are run apart");

    sandbox.write("b.py", edited(SUMS, "+=", "="));
    let report = sandbox.check("a.problem", "b.py", "--reference brute.py");
    assert_eq!((&report["verdict"], &report["symptoms"]), (&json!("wrong-answer"), &json!([])));
}

#[test]
#[ignore = "it makes many builds or runs"]
fn long_right_programs_with_tests_raise_no_alarm() {
    if lacks(&["python3"]) {
        return;
    }
    let printing = |what: &str| edited(&edited(SUMS, "+=", "="), "print(total)", what);
    for (setting, source) in [
        ("compare: lines\n", printing("print('\\n' * (test > 1) + f'Case #{test}: {total}')")),
        ("compare: float 1e-3\n", printing("print(total + 0.0009 * (-1) ** test)")),
        ("compare: any-case\n", printing("print(['YES', 'yes'][test % 2])")),
        ("answers: several\n", printing("print(total + 7 * test)")),
        (&sample("2;1;3;1;4", "A 3;B 4"), printing("print(chr(64 + test), total)")),
        ("", printing("print(f'{chr(64 + test)}:{total}')")),
    ] {
        assert_no_fault(&check(&format!("{setting}{TESTS}"), "a.py", &source, "").1);
    }
    assert_no_fault(&check(&edited(TESTS, "tests T", "repeat T"), "a.py", SUMS, "").1);
}

#[test]
fn only_legal_parts_are_run_and_a_drafts_failure_is_in_doubt() {
    if lacks(&["python3"]) {
        return;
    }
    let report = check(&edited(TESTS, "1 <= T", "2 <= T"), "a.py", SUMS, "").1;
    assert_fault(&report, "state-carried-over", "Run in groups");
    assert!(report["input"].as_str().unwrap().starts_with("4\n"), "{report}");

    let report = check(&format!("# unread: the tests are sorted\n{TESTS}"), "a.py", SUMS, "").1;
    assert_eq!(report["doubts"], json!(["unread-rules"]), "{report}");
    assert_eq!(report["symptoms"], json!(["state-carried-over"]));
}

#[test]
#[ignore = "it makes many builds or runs"]
fn long_an_overflow_that_changes_the_output_is_a_wrong_answer_with_its_line() {
    if lacks(&["g++", "python3"]) {
        return;
    }
    let sum =
        cpp("int sum = 0;\nfor (int i = 0; i < n; i++) sum += a[i];\nprintf(\"%d\\n\", sum);");
    let (sandbox, report) = check(ARRAY, "a.cpp", &sum, "--locate-time 1");
    assert_fault(&report, "signed-overflow", "overflows at a.cpp:7");
    assert_eq!((&report["suspects"], &report["expected"]), (&json!([7]), &Value::Null));

    let brute =
        "input()\ns = sum(map(int, input().split()))\nassert s < 2e9 or [0] * 10**12\nprint(s)";
    sandbox.write("brute.py", brute);
    let report = sandbox.check("a.problem", "a.cpp", "--cases 64 --reference brute.py");
    assert_fault(&report, "signed-overflow", "overflows at a.cpp:7");

    sandbox.write("brute.py", edited(brute, " or [0] * 10**12", ""));
    let report = sandbox.check("a.problem", "a.cpp", "--cases 64 --reference brute.py");
    assert_eq!(report["verdict"], "inconclusive", "{report}");

    let in_header = cpp("printf(\"%d\\n\", std::accumulate(a, a + n, 0));");
    assert_fault(&check(ARRAY, "a.cpp", &in_header, "").1, "signed-overflow", "called at a.cpp:6");
}

#[test]
#[ignore = "it makes many builds or runs"]
fn long_a_wrap_that_is_meant_or_harmless_is_no_failure() {
    if lacks(&["g++"]) {
        return;
    }
    let hash = |kind: &str| {
        cpp(&format!(
            "{kind} h = 0; for (int i = 0; i < n; i++) h = h * 31 + a[i];\nprintf(\"%d\\n\", (int)h);"
        ))
    };
    assert_no_fault(&check(ARRAY, "a.cpp", &hash("unsigned"), "").1);
    // The sample shows that the problem asks for the wrapped value.
    let wrapping = ARRAY.to_owned() + &sample("2;100000000 1", "-1194967295");
    assert_no_fault(&check(&wrapping, "a.cpp", &hash("int"), "").1);
    // This one wraps 64 bits too.
    let values = ["1000000000"; 9].join(" ");
    let hashed = (0..9).fold(0i32, |hash, _| hash.wrapping_mul(31).wrapping_add(1_000_000_000));
    let long_sample = ARRAY.to_owned() + &sample(&format!("9;{values}"), &hashed.to_string());
    assert_no_fault(&check(&long_sample, "a.cpp", &hash("int"), "").1);
    // The sum overflows just where `best` keeps its value, which a wider `memset` would change.
    let infinite =
        cpp("int best[1]; memset(best, 0x7f, sizeof best); if (a[0] < 100000000) best[0] = 1;\n\
         int through = best[0] + a[0]; printf(\"%d\\n\", best[0] == 0x7f7f7f7f ? -1 : through);");
    assert_eq!(
        check(ARRAY, "a.cpp", &infinite, "").1["doubts"],
        json!(["few-answers", "sanitizer"])
    );
}

#[test]
#[ignore = "it makes many builds or runs"]
fn long_memory_that_is_not_the_programs_fails_it_only_if_the_output_depends_on_it() {
    if lacks(&["g++"]) {
        return;
    }
    let past_the_end = cpp("int i = 0; while (i < n && a[i] < 5) i++;\nprintf(\"%d\\n\", a[i]);");
    let report = check(&(ARRAY.to_owned() + &sample("2;1 7", "7")), "a.cpp", &past_the_end, "").1;
    assert_fault(&report, "out-of-bounds", "out of bounds at a.cpp:7");
    assert_eq!(report["input"], "1\n1\n");

    let unset = cpp(
        "int last; for (int i = 0; i < n; i++) if (a[i] > 5) last = a[i];\nprintf(\"%d\\n\", last);",
    );
    assert_fault(&check(ARRAY, "a.cpp", &unset, "").1, "uninitialized", "`last` at a.cpp:7");

    let unused = cpp("int next = a[n], unset; printf(\"%d\\n\", n > 99 ? next + unset : n);");
    assert_no_fault(&check(ARRAY, "a.cpp", &unused, "").1);
}
