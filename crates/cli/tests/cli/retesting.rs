//! `gridcheck test` on the cases that `check` saved, and on answers that cannot be trusted.

use std::fs;

use crate::samples::{ABSOLUTE, PROBLEM, SUM, folder};
use crate::sandbox::Sandbox;

/// The path of the saved case. The folder has a sample that every program here passes.
fn saved_by(source: &str, problem: &str, reference: Option<&str>) -> (Sandbox, String) {
    let sandbox = folder(&[
        ("a.py", source),
        ("a.problem", problem),
        ("test/1.in", "1\n5\n"),
        ("test/1.out", "5\n"),
    ]);
    reference.iter().for_each(|it| sandbox.write("brute.py", it));
    let report = sandbox.run("check a.py --json --seed 1 --cases 40").json();
    let saved = report["saved"].as_str().unwrap().to_owned();
    assert!(!sandbox.path(&saved).with_extension("out").exists(), "{report}");
    (sandbox, saved)
}

#[test]
fn a_case_that_was_saved_in_doubt_passes_only_with_an_answer() {
    let (sandbox, _) = saved_by(ABSOLUTE, &format!("{PROBLEM}# unread: A is nice\n"), Some(SUM));
    sandbox.run("test a.py").prints(3, "A is nice");
    sandbox.write("a.py", SUM);
    sandbox.run("test a.py").prints(0, "1 of 1 saved failure passed");
    fs::remove_file(sandbox.path("brute.py")).unwrap();
    sandbox.run("test a.py").prints(3, "no-answer");
}

#[test]
fn a_crash_that_was_saved_with_no_answer_is_put_to_a_later_reference() {
    let crashing =
        "input()\nline = input()\nassert '-' not in line\nprint(sum(map(int, line.split())))\n";
    let (sandbox, saved) = saved_by(crashing, PROBLEM, None);
    sandbox.write("a.py", ABSOLUTE);
    sandbox.run("test a.py").prints(0, "1 finished with no answer to compare");
    // An earlier release did not record why a case was saved.
    fs::remove_file(sandbox.path(&saved).with_extension("json")).unwrap();
    sandbox.run("test a.py").prints(3, "no-answer");
    sandbox.write("brute.py", SUM);
    sandbox.run("test a.py").prints(1, "wrong-answer");

    sandbox.write("a.py", SUM);
    let ran = sandbox.run("check a.py --cases 20");
    ran.prints(0, "The cases included 1 saved failure.");
    assert_eq!(ran.out.matches("different inputs").count(), 1, "{ran:?}");
}

const SEARCH: &str = "--seed 1 --cases 40 --no-locate";

#[test]
fn a_saved_answer_is_not_another_sources_that_shares_only_the_generator() {
    let sandbox = folder(&[
        ("A.py", "print(int(input()) * 2 + 1)\n"),
        ("A_brute.py", "print(int(input()) * 2)\n"),
        ("B.py", "print(int(input()) * 3 + 1)\n"),
        ("gen.py", "import sys\nprint(sys.argv[1])\n"),
    ]);
    sandbox.run(&format!("check A.py {SEARCH}")).prints(1, "wrong-answer");
    sandbox.run("test B.py").refuses("there is no sample to run");
    sandbox.run(&format!("check B.py {SEARCH}")).prints(3, "inconclusive");
    sandbox.run("test A.py").prints(1, "wrong-answer");

    let named =
        |words: &str| sandbox.run(&format!("check any {words} --generator gen.py {SEARCH}"));
    named("A.py --reference A_brute.py").prints(1, "wrong-answer");
    named("B.py").prints(3, "inconclusive");
    named("A.py").prints(1, "wrong-answer");
    sandbox.write("B_right.py", sandbox.read("B.py"));
    named("B.py --reference B_right.py").prints(0, "pass");
    named("A.py").prints(3, "inconclusive");
}

#[test]
fn a_failure_against_a_saved_answer_leaves_it_standing() {
    let sandbox = folder(&[("a.py", ABSOLUTE), ("a.problem", PROBLEM), ("right.py", SUM)]);
    sandbox.run(&format!("check a.py --reference right.py {SEARCH}")).prints(1, "wrong-answer");
    sandbox.run(&format!("check a.py {SEARCH}")).prints(1, "wrong-answer");
    sandbox.run("test a.py").prints(1, "wrong-answer");
}

#[test]
fn a_reference_that_contradicts_a_sample_fails_nobody() {
    let sandbox = folder(&[("a.py", SUM), ("a.problem", PROBLEM), ("brute.py", ABSOLUTE)]);
    sandbox.run(&format!("check a.py {SEARCH}")).prints(1, "wrong-answer");
    sandbox.write("test/1.in", "2\n-3 1\n");
    sandbox.write("test/1.out", "-2\n");
    let refusal = "the reference disagree on test/1.in";
    sandbox.run("test a.py --json").refuses(refusal);
    fs::remove_dir_all(sandbox.path(".gridcheck")).unwrap();
    sandbox.write("test/2.in", "1\n-7\n");
    sandbox.run("test a.py --json").refuses(refusal);
}

#[test]
fn a_reference_answers_anew_since_a_module_of_it_may_be_anywhere() {
    let sandbox = folder(&[("a.py", SUM), ("a.problem", PROBLEM), ("far/away.py", ABSOLUTE)]);
    let path = sandbox.path("far");
    sandbox.write("brute.py", format!("import sys\nsys.path.append({path:?})\nimport away\n"));
    sandbox.run(&format!("check a.py {SEARCH}")).prints(1, "wrong-answer");
    sandbox.write("far/away.py", SUM);
    sandbox.run("test a.py").prints(0, "1 of 1 saved failure passed");
    sandbox.write("a.py", ABSOLUTE);
    sandbox.run("test a.py").prints(1, "wrong-answer");
}

#[test]
fn a_case_that_a_checker_judged_is_in_doubt_without_it() {
    let checker = "import sys\nn, out = (open(it).read().split() for it in sys.argv[1:3])\n\
                   sys.exit(not all(map(str.isdigit, out)) or sum(map(int, out)) != int(n[0]))\n";
    let sandbox = folder(&[
        ("a.problem", "input:\n  N\nconstraints:\n  3 <= N <= 100\n"),
        ("a.py", "print(input(), 1)\n"),
        ("brute.py", "print(1, int(input()) - 1)\n"),
        ("judge.py", checker),
    ]);
    sandbox.run(&format!("check a.py --checker judge.py {SEARCH}")).prints(1, "wrong-answer");
    sandbox.write("a.py", "print(int(input()) - 1, 1)\n");
    assert_eq!(sandbox.run("test a.py --json").json()["doubts"][0], "several-answers");
}

#[test]
fn an_illegal_sample_fails_nobody() {
    let sandbox = folder(&[
        ("a.py", SUM),
        ("a.problem", PROBLEM),
        ("test/1.in", "3\n"),
        ("test/1.out", "6\n"),
    ]);
    sandbox.run("test a.py --json").refuses("test/1.in");
}

#[test]
fn no_sample_file_is_passed_over() {
    let sandbox = folder(&[
        ("a.py", SUM),
        ("test/1.IN", "1\n1\n"),
        ("test/1.OUT", "1\n"),
        ("Samples/2.in", "1\n2\n"),
        ("Samples/2.out", "2\n"),
        ("Samples/2.ans", "2\r\n"),
    ]);
    sandbox.run("test a.py").prints(0, "2 of 2 samples passed");
    sandbox.write("Samples/2.ans", "3\n");
    let refusal = "Samples/2.out and Samples/2.ans are different answers";
    sandbox.run("test a.py").refuses(refusal);
    sandbox.write("sum.problem", PROBLEM);
    sandbox.run("check sum.problem a.py --from Samples --cases 0").refuses(refusal);
}

#[test]
fn a_checker_that_rejects_a_samples_answer_is_named() {
    let sandbox = folder(&[
        ("a.py", SUM),
        ("a.problem", PROBLEM),
        ("brute.py", SUM),
        ("checker.py", "raise SystemExit(1)\n"),
        ("test/1.in", "1\n5\n"),
        ("test/1.out", "5\n"),
    ]);
    sandbox.run("check a.py").refuses("the checker rejects the answer to test/1.in");
}
