//! Several submissions at once: `check` of a folder, and `gen --against`.

use serde_json::Value;

use crate::sandbox::{Sandbox, edited, lacks, program};

fn class() -> Sandbox {
    let (sandbox, right) = (Sandbox::new(), program("dice.py"));
    let mirrored = edited(&right, "[3, 5, 4, 2]", "[3, 2, 4, 5]");
    sandbox.write("class/=cmd.py", &mirrored);
    sandbox.write("class/broken.c", "int main( {");
    sandbox.write("class/hangs.py", "while True: pass");
    sandbox.write("class/notes.txt", "No source.");
    sandbox.write("class/right.py", &right);
    sandbox.write("class/twin.py", &mirrored);
    sandbox
}

const FLAGS: &str = "--seed 1 --cases 40 --time-limit 0.5";

#[test]
fn a_folder_gives_one_table_with_equal_faults_together() {
    if lacks(&["python3", "gcc"]) {
        return;
    }
    let sandbox = class();
    let ran = sandbox.shell(&format!(
        "cd class && $GRIDCHECK check dice *.py *.c {FLAGS} --no-locate --csv ../table.csv"
    ));
    let rows = ran
        .out
        .lines()
        .take(6)
        .map(|line| Vec::from_iter(line.split_whitespace().take(2)).join(" "));
    let expected = [
        "File Verdict",
        "=cmd.py wrong-answer",
        "twin.py wrong-answer",
        "broken.c compile-error",
        "hangs.py time-limit",
        "right.py pass",
    ];
    assert_eq!(Vec::from_iter(rows), expected, "{ran:?}");
    ran.prints(1, "1 of 5 pass.");
    ran.prints(1, "  It used more than 0.5 s of CPU time. ");
    let csv = sandbox.read("table.csv");
    assert!(
        csv.contains("\n'=cmd.py,wrong-answer,mirrored-die,2×2 (sum 6) with 3 moves,"),
        "{csv}"
    );
}

#[test]
fn the_order_of_the_submissions_changes_no_result() {
    if lacks(&["python3"]) {
        return;
    }
    let results = [
        "class/twin.py class/right.py class/=cmd.py",
        "class/=cmd.py class/twin.py class/right.py",
    ]
    .map(|sources| {
        let out = class().run(&format!("check dice {sources} {FLAGS} --json")).out;
        let objects = out.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
        Vec::from_iter(
            objects.map(|it| ["source", "reason", "cases", "input"].map(|key| it[key].clone())),
        )
    });
    assert_eq!(results[0], results[1]);
    assert_eq!(
        Vec::from_iter(results[0].iter().map(|it| &it[1])),
        ["mirrored-die", "mirrored-die", ""]
    );
}

#[test]
fn a_suite_gains_a_case_for_a_submission_that_it_misses() {
    if lacks(&["python3"]) {
        return;
    }
    let (sandbox, right) = (Sandbox::new(), program("dice.py"));
    sandbox.write("class/a.py", edited(&right, "[3, 5, 4, 2]", "[3, 2, 4, 5]"));
    sandbox.write("class/b.py", edited(&right, "print(total)", "print(total + (rows == 13))"));
    let ran = sandbox.run("gen dice --out tests --cases 2 --against class");
    ran.prints(0, "01                        wrong-answer   class/a.py");
    ran.prints(0, "03, added for it          wrong-answer   class/b.py");
    assert!(sandbox.read("tests/03.in").starts_with("13 "));
    assert_eq!(sandbox.read("tests/03.out"), sandbox.run("solve dice tests/03.in").out);
}

#[test]
fn a_write_that_fails_leaves_no_half_suite() {
    let sandbox = Sandbox::new();
    // As on a full disk, the small files can be written and a large one cannot.
    sandbox
        .shell("trap '' XFSZ; ulimit -f 1; $GRIDCHECK gen dice --out new/tests")
        .refuses("nothing was written");
    assert_eq!(sandbox.list(""), [""; 0]);
}

#[test]
fn a_class_without_answers_says_so_and_saved_answers_still_count() {
    if lacks(&["python3"]) {
        return;
    }
    let sandbox = Sandbox::with("one.problem", "input:\n  N\nconstraints:\n  1 <= N <= 99\n");
    sandbox.write("a.py", "print(input())");
    sandbox.write("b.py", "print(0)");
    let ran = sandbox.run("check one.problem a.py b.py --cases 9");
    ran.prints(3, "none of 9, but none was compared");
    assert!(ran.err.contains("--reference"), "{ran:?}");
    sandbox.run("check one.problem b.py --reference a.py").prints(1, "wrong-answer");
    sandbox.run("check one.problem b.py").prints(1, "wrong-answer");

    let mut saved = sandbox.list(".gridcheck/one").into_iter();
    let answer = saved.find(|name| name.ends_with(".out")).unwrap();
    sandbox.write(&format!(".gridcheck/one/{answer}"), b"\xff\n");
    let ran = sandbox.run("check one.problem b.py --cases 9");
    assert!(ran.code == 3 && ran.err.contains("skipped 1 saved answer"), "{ran:?}");
}
