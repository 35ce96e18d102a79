//! Where neither a pass nor a failure can be claimed, the verdict is `inconclusive`.

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, lacks};

const SUM: &str = "a, b = map(int, input().split())\nprint(a + b)\n";

fn with_problem(text: &str) -> Sandbox {
    let sandbox = Sandbox::with("p.problem", text.replace(';', "\n  ").replace('|', "\n"));
    sandbox.write("sum.py", SUM);
    sandbox
}

#[track_caller]
fn assert_doubts(report: &Value, id: &str) {
    assert_eq!(
        (&report["verdict"], &report["doubts"]),
        (&json!("inconclusive"), &json!([id])),
        "{report}"
    );
    assert_eq!((&report["suspects"], &report["fix"]), (&json!([]), &Value::Null));
}

#[test]
fn a_module_that_only_this_machine_lacks_is_no_crash() {
    let sandbox = with_problem("input:;N|constraints:;1 <= N <= 2");
    for (tool, name, text) in
        [("python3", "a.py", "import pypyjit"), ("node", "a.js", "require('pypyjit')")]
    {
        if !lacks(&[tool]) {
            sandbox.write(name, text);
            let report = sandbox.check("p.problem", name, "--cases 2");
            assert_doubts(&report, "missing-module");
            assert!(report["reasons"].to_string().contains("The module `pypyjit`"), "{report}");
        }
    }
}

#[test]
fn next_to_no_known_answers_are_no_pass_and_a_brute_force_s_few_dozen_are() {
    if lacks(&["python3"]) {
        return;
    }
    let sandbox = with_problem("input:;N|constraints:;1 <= N <= 10^12");
    sandbox.write("a.py", "print(input())");
    assert_doubts(&sandbox.check("p.problem", "a.py", "--cases 30"), "few-answers");
    let brute = |most: u32| format!("n = int(input())\nwhile n > {most}: pass\nprint(n)");
    let flags = "--reference brute.py --cases 300 --time-limit 0.3";
    sandbox.write("brute.py", brute(1));
    let report = sandbox.check("p.problem", "a.py", flags);
    assert_doubts(&report, "few-answers");
    assert_eq!(report["compared"], 1);

    sandbox.write("brute.py", brute(40));
    let ran = sandbox.run(&format!("check p.problem a.py --seed 1 {flags}"));
    let first = ran.out.lines().next().unwrap();
    let reach: u32 = first.split_once(" different inputs, up to N = ").unwrap().1.parse().unwrap();
    assert!(ran.code == 0 && (8..=40).contains(&reach), "{ran:?}");
}

#[test]
fn a_problem_with_only_a_few_inputs_can_pass_but_a_generator_with_only_a_few_cannot() {
    if lacks(&["python3"]) {
        return;
    }
    let sandbox = with_problem("input:;a b|constraints:;1 <= a, b <= 2");
    sandbox.write("a.py", SUM);
    assert_eq!(sandbox.check("p.problem", "a.py", "--reference sum.py --cases 40")["compared"], 4);
    sandbox.write("gen.py", "import sys\nprint(1, int(sys.argv[1]) % 2)");
    let flags = "--reference sum.py --generator gen.py --cases 40";
    assert_doubts(&sandbox.check("any", "a.py", flags), "few-answers");
}

#[test]
fn two_programs_that_print_nothing_do_not_agree() {
    if lacks(&["python3"]) {
        return;
    }
    let sandbox = with_problem("input:;a b|constraints:;1 <= a, b <= 99");
    sandbox.write("a.py", "def add(a, b):\n    return a + b\n");
    sandbox.run("check p.problem a.py --reference a.py --cases 20").refuses("needs a `main`");
}

#[test]
fn outputs_that_are_no_text_differ_as_bytes() {
    if lacks(&["python3"]) {
        return;
    }
    let sandbox = with_problem("input:;N|constraints:;1 <= N <= 9");
    sandbox.write("a.py", "import sys\nsys.stdout.buffer.write(b'\\xb3\\n')");
    sandbox.write("b.py", "import sys\nsys.stdout.buffer.write(b'\\xb0\\n')");
    sandbox.run("check p.problem a.py --reference b.py").prints(1, r"expected `\xb0`");
    let answer = sandbox.list(".gridcheck/p").into_iter().find(|it| it.ends_with(".out")).unwrap();
    assert_eq!(std::fs::read(sandbox.path(".gridcheck/p").join(answer)).unwrap(), b"\xb0\n");
}

#[test]
fn one_input_is_held_to_the_answer_beside_it_and_with_none_is_no_pass() {
    if lacks(&["python3"]) {
        return;
    }
    let sandbox = with_problem("input:;a b|constraints:;1 <= a, b <= 9");
    sandbox.write("case.in", "1 2\n");
    let check = || sandbox.run("check p.problem sum.py --input case.in --json").json();
    assert_doubts(&check(), "few-answers");
    for (answer, verdict) in [("3", "pass"), ("4", "wrong-answer")] {
        sandbox.write("case.out", answer);
        assert_eq!(check()["verdict"], verdict);
    }
}

#[test]
fn of_several_answers_only_one_that_must_be_wrong_fails() {
    if lacks(&["python3"]) {
        return;
    }
    let sandbox =
        with_problem("answers: several|impossible: -1|input:;N|constraints:;1 <= N <= 30");
    let split =
        |pair: &str, odd: u32| format!("n = int(input())\nprint(-1 if n == {odd} else f'{pair}')");
    sandbox.write("ref.py", split("{n} 0", 7));
    let flags = "--reference ref.py --cases 200";
    sandbox.write("a.py", split("0 {n}", 7));
    let report = sandbox.check("p.problem", "a.py", &format!("{flags} --locate-time 9"));
    assert_doubts(&report, "several-answers");
    assert!(sandbox.list(".gridcheck/p").iter().all(|name| !name.ends_with(".out")));
    // The search meets the doubt first, and goes on.
    sandbox.write("a.py", split("0 {n}", 0));
    let report = sandbox.check("p.problem", "a.py", flags);
    assert_eq!((&report["verdict"], &report["input"]), (&json!("wrong-answer"), &json!("7\n")));
}

#[test]
fn a_checker_that_takes_anything_gives_no_pass() {
    if lacks(&["python3"]) {
        return;
    }
    let sandbox = with_problem("input:;a b|constraints:;1 <= a, b <= 99");
    sandbox.write("yes.py", "");
    sandbox.write("a.py", "print(0)");
    let flags = "--reference sum.py --checker yes.py --cases 20";
    assert_doubts(&sandbox.check("p.problem", "a.py", flags), "lenient-checker");
    assert_eq!(sandbox.check("p.problem", "sum.py", flags)["verdict"], "pass");
}

const SQUARES: &str = "# Root\n\nTime Limit: 2 sec / Memory Limit: 256 MB\n\n## Constraints\n\n\
    - $1 \\le N \\le 1000$\n- $N$ is a perfect square.\n\n## Input\n\nThe input is given from Standard \
    Input in the following format:\n\n> $N$\n\n## Output\n\nPrint its root.\n\n## Sample Input 1\n\n\
    ```\n16\n```\n\n## Sample Output 1\n\n```\n4\n```\n";

#[test]
fn a_draft_shows_its_input_beside_the_unread_rules_and_only_a_sample_can_fail() {
    if lacks(&["python3"]) {
        return;
    }
    let sandbox = Sandbox::with("root.md", SQUARES);
    sandbox.write("floor.py", "print(int(int(input()) ** 0.5))");
    sandbox.write("round.py", "print(round(int(input()) ** 0.5))");
    sandbox.write("half.py", "print(int(input()) // 2)");
    sandbox.write("square.py", "n = int(input())\nassert round(n ** 0.5) ** 2 == n");
    assert_eq!(sandbox.run("describe root.md --out root.problem").code, 1);
    for problem in ["root.md", "root.problem"] {
        let flags = "--reference floor.py --cases 60";
        let report = sandbox.check(problem, "round.py", flags);
        assert_doubts(&report, "unread-rules");
        assert_eq!(
            (&report["input"], &report["unread"]),
            (&json!("3\n"), &json!(["N is a perfect square."]))
        );
        assert_doubts(&sandbox.check(problem, "floor.py", flags), "unread-rules");
        let validated = format!("{flags} --validator square.py");
        assert_eq!(sandbox.check(problem, "round.py", &validated)["verdict"], "pass");

        let ran = sandbox.run(&format!("check {problem} half.py {flags}"));
        ran.prints(1, "wrong-answer: root, sample 1, seed");
        ran.prints(1, "Input\n  16 ");
        sandbox
            .run(&format!("gen {problem} --out tests"))
            .refuses("unread: N is a perfect square.");
        sandbox.write("three.in", "3\n");
        sandbox.run(&format!("validate {problem} three.in")).prints(3, "unread: N is a perfect");
    }
}

#[test]
fn a_failure_must_hold_on_both_readings_of_a_number() {
    if lacks(&["python3"]) {
        return;
    }
    let sandbox = with_problem(
        "input:;a b|constraints:;1 <= a, b <= 10^8|# unread: 108 may be 10^8, the other reading is: a <= 108",
    );
    let flags = "--reference sum.py --cases 100";
    let wrong_from = |least: u32| {
        sandbox.write("a.py", SUM.replace("a + b", &format!("a + b + (a >= {least})")));
        sandbox.check("p.problem", "a.py", flags)
    };
    assert_doubts(&wrong_from(109), "two-readings");
    assert_eq!(wrong_from(5)["verdict"], "wrong-answer");
    assert_eq!(wrong_from(200_000_000)["verdict"], "pass");
}

#[test]
fn a_sanitizer_s_report_on_an_input_with_no_answer_is_no_pass() {
    if lacks(&["g++", "python3"]) {
        return;
    }
    let sandbox = with_problem("input:;N|constraints:;1 <= N <= 10^5");
    sandbox.write(
        "a.cpp",
        "#include <cstdio>\nint main() { int n; scanf(\"%d\", &n);\nint square = n * n; printf(\"%d\\n\", square & 1); }",
    );
    sandbox.write("brute.py", "n = int(input())\nwhile n > 999: pass\nprint(n % 2)");
    let report =
        sandbox.check("p.problem", "a.cpp", "--reference brute.py --cases 64 --time-limit 0.3");
    assert_doubts(&report, "sanitizer");
    assert_eq!(report["input"], "46341\n");
    assert!(
        report["reasons"].to_string().contains("at a.cpp:3: signed integer overflow"),
        "{report}"
    );
}

#[test]
fn with_no_validator_the_case_is_the_generator_s_own_and_runs_again() {
    if lacks(&["python3"]) {
        return;
    }
    let sandbox = with_problem("");
    sandbox.write("gen.py", "import sys\nn = int(sys.argv[1]) * 37 % 100 + 10\nprint(n, n + 1)");
    sandbox.write("a.py", SUM.replace("a + b", "a * 2"));
    let flags = "--reference sum.py --generator gen.py --cases 100";
    let report = sandbox.check("any", "a.py", flags);
    assert_eq!((&report["verdict"], &report["input"]), (&json!("wrong-answer"), &json!("10 11\n")));
    assert!(
        report["warnings"].to_string().contains("smaller input, which may be illegal"),
        "{report}"
    );
    let again =
        sandbox.run("check any a.py --reference sum.py --generator gen.py --cases 1 --json").json();
    assert_eq!((&again["first_failure"], &again["input"]), (&json!(1), &report["input"]));
}

#[test]
fn a_named_file_fails_only_where_the_judge_is_known() {
    if lacks(&["python3"]) {
        return;
    }
    for source in [
        "print(sum(map(int, open('sum.in').read().split())))",
        "open('sum.out', 'w').write(input())",
    ] {
        let sandbox = with_problem("input:;a b|constraints:;1 <= a, b <= 9");
        sandbox.write("a.py", source);
        assert_doubts(
            &sandbox.check("p.problem", "a.py", "--reference sum.py --cases 9"),
            "named-file",
        );
        sandbox.write("p.problem", format!("site: atcoder\n{}", sandbox.read("p.problem")));
        assert_eq!(sandbox.run("check p.problem a.py --reference sum.py --cases 9").code, 1);
    }
}

#[test]
fn an_output_that_rests_on_a_guessed_encoding_is_not_called_wrong() {
    if lacks(&["python3"]) {
        return;
    }
    let sandbox = with_problem("input:;N|constraints:;1 <= N <= 9");
    sandbox.write("ref.py", "print('예')");
    sandbox.write("a.py", encoding_rs::EUC_KR.encode("print('예')").0);
    assert_doubts(
        &sandbox.check("p.problem", "a.py", "--reference ref.py --cases 9"),
        "guessed-encoding",
    );
}

#[test]
fn in_a_class_a_failure_goes_before_a_doubt_and_each_form_of_the_table_has_both() {
    if lacks(&["python3"]) {
        return;
    }
    let sandbox = with_problem("input:;a b|constraints:;1 <= a, b <= 99");
    sandbox.write("other.py", SUM);
    sandbox.write("crash.py", "assert 0");
    let ran = sandbox.run("check p.problem sum.py other.py --cases 9 --csv t.csv --html t.html");
    ran.prints(3, "inconclusive");
    assert!(sandbox.read("t.csv").contains("sum.py,inconclusive,few-answers,"));
    let page = sandbox.read("t.html");
    assert!(page.contains("one row of 2") && page.contains("No input was held to a known answer"));
    sandbox.run("check p.problem sum.py crash.py --cases 9").prints(1, "inconclusive");
}

#[cfg(unix)] // It makes a symbolic link.
#[test]
fn a_program_is_not_its_own_reference() {
    if lacks(&["python3"]) {
        return;
    }
    let sandbox = with_problem("input:;a b|constraints:;1 <= a, b <= 99");
    std::os::unix::fs::symlink("sum.py", sandbox.path("link.py")).unwrap();
    assert_doubts(
        &sandbox.check("p.problem", "sum.py", "--reference link.py --cases 30"),
        "few-answers",
    );
}

#[test]
fn a_crash_of_the_reference_hides_no_fault_of_the_program() {
    if lacks(&["python3"]) {
        return;
    }
    let sandbox = with_problem("input:;N|constraints:;1 <= N <= 99");
    let program = |at_one: &str| format!("n = int(input())\nif n == 1: {at_one}\nprint(n)");
    sandbox.write("brute.py", program("[][0]"));
    let flags = "--reference brute.py --cases 99";
    sandbox.write("a.py", program("print(-5)"));
    assert_doubts(&sandbox.check("p.problem", "a.py", flags), "reference-crash");
    sandbox.write("a.py", program("1 / 0"));
    let report = sandbox.check("p.problem", "a.py", flags);
    assert_doubts(&report, "reference-crash");
    assert_eq!(report["input"], "1\n");

    // A validator settles that the input is legal.
    sandbox.write("legal.py", "input()");
    let report =
        sandbox.check("p.problem", "a.py", &format!("{flags} --validator legal.py --no-locate"));
    assert_eq!(report["verdict"], "runtime-error");

    // A brute force that is only too small for some inputs still gives a pass.
    sandbox.write("brute.py", "n = int(input())\nassert n < 90\nprint(n)");
    sandbox.write("a.py", program("pass"));
    assert_eq!(sandbox.check("p.problem", "a.py", flags)["verdict"], "pass");
}

#[test]
fn a_checker_that_compares_with_the_answer_fails_nobody_where_there_is_none() {
    if lacks(&["python3"]) {
        return;
    }
    let sandbox = with_problem("input:;a b|constraints:;1 <= a, b <= 99");
    let checker = "import sys\nsys.exit(open(sys.argv[2]).read() != open(sys.argv[3]).read())";
    sandbox.write("same.py", checker);
    assert_doubts(
        &sandbox.check("p.problem", "sum.py", "--checker same.py --cases 30"),
        "few-answers",
    );
}

#[test]
fn a_submission_that_cannot_be_run_has_a_row_and_is_no_pass() {
    if lacks(&["python3"]) {
        return;
    }
    let sandbox = with_problem("input:;a b|constraints:;1 <= a, b <= 99");
    for name in ["ann.py", "bob/main.py", "cat.rb", "dan.py.txt", "README.md"] {
        sandbox.write(&format!("class/{name}"), SUM);
    }
    let ran = sandbox.run("check p.problem class --reference sum.py --cases 20 --csv t.csv");
    let table = sandbox.read("t.csv");
    let has_row = |name: &str| table.contains(&format!("class/{name},inconclusive"));
    assert!(
        ran.code != 0 && ["bob", "cat.rb", "dan.py.txt"].into_iter().all(has_row),
        "{ran:?} {table}"
    );
    assert!(!table.contains("README"), "{table}");
}
