//! `describe`, and a statement as the problem of `check`, `gen` and `validate`.

use std::fs;

use crate::sandbox::{Sandbox, edited, lacks, project_file};

const PROMISE: &str = "The first car is the lightest.";

/// With the manual's statement and programs, and `draft.md`, which has one rule that is not read.
fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    for name in ["ferry.md", "ferry.py", "ferry_slow.py"] {
        sandbox.write(name, fs::read(project_file(&format!("docs/examples/{name}"))).unwrap());
    }
    let draft = edited(&sandbox.read("ferry.md"), "All input values are integers.", PROMISE);
    sandbox.write("draft.md", draft);
    sandbox
}

#[test]
fn describe_exits_0_for_a_description_1_for_a_draft_and_2_for_no_statement() {
    let sandbox = sandbox();
    sandbox.run("describe ferry.md").prints(0, "  1 <= A <= W <= 10^9\n");
    sandbox.run("describe draft.md").prints(1, &format!("\n# unread: {PROMISE}\n"));
    sandbox.run("describe ferry.py").refuses("no section headed \"Input\"");
    sandbox.write("talk.md", format!("This is an interactive task.\n{}", sandbox.read("ferry.md")));
    sandbox.run("check talk.md ferry.py").refuses("it is an interactive problem");
    sandbox.write("huge.html", vec![b' '; 3 << 20]);
    sandbox.run("describe huge.html").refuses("larger than 2 MiB");
}

#[test]
fn describe_overwrites_only_with_force_and_never_the_statement() {
    let sandbox = sandbox();
    sandbox.write("mine.problem", "mine");
    sandbox.run("describe ferry.md --out mine.problem").refuses("--force");
    assert_eq!(sandbox.read("mine.problem"), "mine");
    assert_eq!(sandbox.run("describe ferry.md --out mine.problem --force").code, 0);
    assert_eq!(sandbox.read("mine.problem"), sandbox.run("describe ferry.md").out);
    sandbox.run("describe ferry.md --out ./ferry.md --force").refuses("the statement itself");
}

#[test]
fn a_statement_saved_by_notepad_reads_like_a_clean_one() {
    let sandbox = sandbox();
    let text = format!("\u{feff}{}", sandbox.read("ferry.md").replace('\n', "\r\n"));
    sandbox.write("wide.md", Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes)));
    assert_eq!(sandbox.run("describe wide.md").out, sandbox.run("describe ferry.md").out);
}

#[test]
fn gen_and_validate_take_a_statement_but_no_draft() {
    let sandbox = sandbox();
    sandbox.run("gen ferry.md --out tests --cases 2").prints(0, "Wrote 2 cases of ferry");
    sandbox.run("validate ferry.md tests/01.in").prints(0, "is legal");
    sandbox.write("heavy.in", "1 5\n6\n");
    sandbox.run("validate ferry.md heavy.in").refuses("1 <= A <= W");
    sandbox.run("validate draft.md tests/01.in").prints(3, PROMISE);
    sandbox.run("gen draft.md --out more").refuses(PROMISE);
}

#[test]
fn check_runs_the_samples_first_and_says_where_its_rules_came_from() {
    if lacks(&["python3"]) {
        return;
    }
    let sandbox = sandbox();
    sandbox.write("zero.py", "print(0)\n");
    let json = sandbox.run("check ferry.md zero.py --json").json();
    assert!(json["first_failure"] == 1 && json["expected"] == "2\n", "{json}");
    assert!(json["coverage"].to_string().contains("read from ferry.md"), "{json}");
    sandbox.run("check ferry.md zero.py").prints(1, "The rules were read from ferry.md");
    sandbox.run("check ferry.md ferry.py --reference zero.py").refuses("disagree on sample 1");
}

#[test]
fn a_saved_description_keeps_its_samples_and_its_several_answers() {
    if lacks(&["python3"]) {
        return;
    }
    let sandbox = sandbox();
    let open = edited(&sandbox.read("ferry.md"), "Print the number of trips.", "Print any plan.");
    sandbox.write("open.md", open);
    sandbox.write("zero.py", "print(0)\n");
    assert_eq!(sandbox.run("describe open.md --out open.problem").code, 0);
    for problem in ["open.md", "open.problem"] {
        let ran = sandbox.run(&format!("check {problem} zero.py --cases 3"));
        ran.prints(3, "inconclusive: open, sample 1,");
        ran.prints(3, "several answers");
    }
}
