//! What a newcomer's folder may hold, and what is said of it.

use serde_json::json;

use crate::samples::{PROBLEM, SUM, folder};
use crate::sandbox::lacks;

const STATEMENT: &str = "Constraints\n1≤N≤9\n\nInput\n\
    The input is given from Standard Input in the following format:\n\nN\n\n\
    Output\nPrint the answer.\n\nSample Input 1\n4\n\nSample Output 1\n4\n";

#[test]
fn a_stated_comparison_goes_before_a_tools_tolerance() {
    let judge = json!({ "judge_type": "decimal", "error_type": "relative", "diff": 0.01 });
    let metadata = json!({ "sample_in_pattern": "in_*.txt", "sample_out_pattern": "out_*.txt", "judge": judge });
    let sandbox = folder(&[
        ("a.py", "print(1001.0)"),
        ("a.problem", PROBLEM),
        ("in_1.txt", "1\n1\n"),
        ("out_1.txt", "1000.0\n"),
        ("metadata.json", &metadata.to_string()),
    ]);
    sandbox.run("test").prints(0, "pass");
    sandbox.write("a.problem", format!("compare: tokens\n{PROBLEM}"));
    sandbox.run("test").prints(1, "wrong-answer");
}

#[test]
fn a_misnamed_statement_and_a_lost_answer_are_pointed_out() {
    let sandbox =
        folder(&[("main.py", "print(input())"), ("C.txt", STATEMENT), ("notes.txt", "hi")]);
    for command in ["test", "check main.py"] {
        let ran = sandbox.run(command);
        ran.refuses("C.txt looks like a statement. If it is that of main.py, rename it main.txt");
        assert!(!ran.err.contains("notes.txt"), "{ran:?}");
    }
    sandbox.run("test C.txt").refuses("C.txt is no program");
    sandbox.write("main.txt", format!("{STATEMENT}\nThere are four pairs.\n"));
    sandbox.run("test").prints(0, "1 of 1 sample passed");
    sandbox.run("check main.py --cases 9").prints(3, "main_brute.py.");
    sandbox.write("main.txt", format!("{STATEMENT}There are four pairs.\n"));
    let ran = sandbox.run("test");
    assert!(ran.code == 3 && ran.err.contains("answer to sample 1 is not used"), "{ran:?}");
}

#[test]
fn a_stray_output_stops_nothing() {
    let sandbox = folder(&[
        ("a.py", SUM),
        ("test/1.in", "1\n5\n"),
        ("test/1.out", "5\n"),
        ("test/a.out", "\x7fELF\0"),
        ("out_1.txt", "7\n"),
    ]);
    let ran = sandbox.run("test");
    ran.prints(0, "1 of 1 sample passed");
    assert!(ran.err.contains("out_1.txt is an answer with no input") && !ran.err.contains("a.out"));
}

#[cfg(unix)]
#[test]
fn another_users_configuration_is_not_read() {
    let sandbox = folder(&[("a.py", SUM), ("test/1.in", "1\n5\n"), ("test/1.out", "5\n")]);
    sandbox.write("../gridcheck.toml", "[python]\ncompiler = \"no-such-python\"\n");
    let ran = sandbox.run("test");
    assert!(ran.code == 2 && ran.err.contains("no-such-python"), "{ran:?}");
    // Only root can give a file away.
    if std::os::unix::fs::chown(sandbox.path("../gridcheck.toml"), Some(54321), None).is_err() {
        return crate::sandbox::skipped("a chown that root runs");
    }
    let ran = sandbox.run("test");
    assert!(ran.code == 0 && ran.err.contains("belongs to another user"), "{ran:?}");
}

#[test]
fn a_small_input_is_shown_whole() {
    let input = String::from_iter((1..=12).map(|it| format!("{it}\n")));
    let sandbox = folder(&[("a.py", "print(0)"), ("test/1.in", &input), ("test/1.out", "5\n")]);
    sandbox.run("test").prints(1, "  5\n  6\n  7\n  8\n");
}

#[test]
fn flushing_is_advised_only_to_a_program_that_never_answers() {
    let sandbox = folder(&[("a.problem", PROBLEM), ("brute.py", SUM)]);
    sandbox.write("test/1.in", "1\n5\n");
    let says_flush = |source: &str| {
        sandbox.write("a.py", source);
        let ran = sandbox.run("check a.py --seed 1 --cases 40");
        ran.prints(1, "printed nothing");
        ran.out.contains("flush")
    };
    assert!(!says_flush(&SUM.replace("input()\n", "if input() == '1': ")));
    assert!(says_flush("pass"));
}

#[test]
fn a_sanitizers_finding_comes_first_and_counts_among_the_cases() {
    if lacks(&["g++"]) {
        return;
    }
    let source = "#include <cstdio>\nint main() { int n; scanf(\"%d\", &n);\nint square = n * n; printf(\"%d\\n\", square & 1); }";
    let sandbox = folder(&[
        ("a.cpp", source),
        ("a.problem", "input:\n  N\nconstraints:\n  1 <= N <= 10^5\n"),
    ]);
    let ran = sandbox.run("check a.cpp --seed 1 --cases 64");
    ran.prints(3, "46341");
    assert!(
        ran.out.starts_with("inconclusive: a, 65 cases, seed 1\nA sanitizer reports"),
        "{ran:?}"
    );
    assert!(!ran.out.contains("No failing input"), "{ran:?}");
    // The first generated case is far too small to overflow, so this is the saved one.
    sandbox.run("check a.cpp --seed 1 --cases 1").prints(3, "A sanitizer reports");
}
