//! `gridcheck test` on the cases that `check` saved with no answer.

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
