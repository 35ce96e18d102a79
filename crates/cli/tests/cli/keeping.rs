//! No file of the user's is lost, and a saved answer counts only where it is known to be right.

use crate::sandbox::{SMALL_MAP, Sandbox, lacks, project_file};

const PROBLEM: &str = "input:\n  a b\nconstraints:\n  1 <= a, b <= 99\n";

fn printing(expression: &str) -> String {
    format!("a, b = map(int, input().split())\nprint({expression})\n")
}

#[cfg(unix)] // It makes a symbolic link.
#[test]
fn no_output_replaces_an_input() {
    let statement =
        std::fs::read(project_file("crates/statement/tests/statements/coins.html")).unwrap();
    let sandbox = Sandbox::with("page.html", &statement);
    sandbox.write("a.py", "print(0)");
    sandbox.write("case.html", SMALL_MAP);
    sandbox.write("cases/case.csv", SMALL_MAP);
    std::os::unix::fs::symlink("page.html", sandbox.path("link.html")).unwrap();
    std::os::unix::fs::symlink("a.py", sandbox.path("source.html")).unwrap();
    for command in [
        "check page.html a.py --html page.html",
        "check page.html a.py --html cases/../link.html",
        "check dice --html source.html -- true",
        "check dice a.py --input case.html --html case.html",
        "check dice a.py --from cases --csv cases/case.csv",
        "inspect dice case.html --html case.html",
        "describe page.html --out link.html --force",
    ] {
        sandbox.run(command).refuses("would overwrite");
    }
    sandbox.run("check dice a.py --csv same --html same").refuses("the same file");
    sandbox.write("tests/01.in", PROBLEM);
    std::os::unix::fs::symlink("tests/01.in", sandbox.path("p.problem")).unwrap();
    sandbox.run("gen p.problem --out tests --force").refuses("is an input of this job");
    assert_eq!(sandbox.read("page.html").as_bytes(), statement);
    assert_eq!(
        ["a.py", "case.html", "tests/01.in"].map(|it| sandbox.read(it)),
        ["print(0)", SMALL_MAP, PROBLEM]
    );
}

#[test]
fn an_interrupted_class_leaves_the_earlier_table_and_page() {
    if lacks(&["python3"]) {
        return;
    }
    let sandbox = Sandbox::with("p.problem", PROBLEM);
    sandbox.write("class/a.py", "assert 0");
    sandbox.write("class/b.py", "import time\ntime.sleep(999)");
    sandbox.write("marks.csv", "old");
    sandbox.write("marks.html", "old");
    // The first member is done once the second one's host has started.
    let ran = sandbox.shell(
        r#"$GRIDCHECK check p.problem class --cases 1 --threads 1 --no-locate --time-limit 99 \
             --csv marks.csv --html marks.html &
           until grep -rqs 'sleep(999)' "$TMPDIR"; do sleep 0.05; done; kill $!; wait $!"#,
    );
    assert!(ran.code == 130 && ran.out.contains("class/a.py"), "{ran:?}");
    assert_eq!(["marks.csv", "marks.html"].map(|it| sandbox.read(it)), ["old"; 2]);
}

#[test]
fn a_class_s_members_cannot_harm_one_another() {
    if lacks(&["python3"]) {
        return;
    }
    let sandbox = Sandbox::with("p.problem", PROBLEM);
    sandbox.write("ref.py", printing("a + b"));
    sandbox.write("class/alice.py", printing("a + b"));
    sandbox.write("class/sitecustomize.py", "print(5)");
    sandbox.write(
        "class/tidy.py",
        "import os, shutil\nshutil.rmtree(os.getcwd())\n".to_owned() + &printing("a + b"),
    );
    let alice = sandbox.path("class/alice.py");
    sandbox.write("class/copier.py", format!("exec(open({alice:?}).read())"));
    let ran = sandbox.run("check p.problem class --reference ref.py --cases 20 --csv t.csv");
    let table = sandbox.read("t.csv");
    assert!(
        ran.code == 1 && table.contains("class/alice.py,pass") && table.contains("class/tidy.py,"),
        "{ran:?}"
    );
    assert_eq!(table.contains("class/copier.py,runtime-error"), gridcheck_runner::can_confine());
}

#[test]
fn a_saved_answer_counts_only_for_its_own_problem() {
    if lacks(&["python3"]) {
        return;
    }
    let sandbox = Sandbox::with("r1/A.problem", PROBLEM);
    sandbox.write("r2/A.problem", PROBLEM);
    sandbox.write("sum.py", printing("a + b"));
    sandbox.write("product.py", printing("a * b"));
    assert_eq!(sandbox.run("check r1/A.problem product.py --reference sum.py").code, 1);
    assert_eq!(sandbox.run("check r1/A.problem product.py --cases 9").code, 1);
    let other = sandbox.run("check r2/A.problem product.py --cases 9 --json");
    assert_eq!((&other.json()["compared"], &other.json()["cases"]), (&0.into(), &10.into()));
    // The other problem's reference corrects nothing.
    sandbox.write("slow.py", printing("sum([a] * b)"));
    assert_eq!(sandbox.run("check r2/A.problem product.py --reference slow.py --cases 9").code, 0);
    assert_eq!(sandbox.run("check r1/A.problem product.py --cases 9").code, 1);
}

#[test]
fn a_corrected_reference_corrects_its_saved_answers() {
    if lacks(&["python3"]) {
        return;
    }
    let sandbox = Sandbox::with("A.problem", PROBLEM);
    sandbox.write("good.py", printing("a + b"));
    sandbox.write("bad.py", printing("3"));
    sandbox.write("ref.py", printing("a + b + (a == b)"));
    let saved = sandbox.run("check A.problem good.py --reference ref.py --json").json();
    let answer = saved["saved"].as_str().unwrap().replace(".in", ".out");
    assert_eq!(sandbox.read(&answer), "3\n");

    sandbox.write("ref.py", printing("a + b"));
    let ran = sandbox.run("check A.problem good.py --cases 9");
    assert!(ran.code == 3 && ran.err.contains("skipped 1 saved answer"), "{ran:?}");
    assert_eq!(sandbox.run("check A.problem good.py --reference ref.py --cases 9").code, 0);
    assert_eq!(sandbox.read(&answer), "2\n");
    assert_eq!(sandbox.run("check A.problem good.py --cases 9").code, 3);
    assert_eq!(sandbox.run("check A.problem bad.py --cases 9").code, 1);
}

#[test]
fn a_case_with_no_word_of_its_origin_is_kept_and_its_input_still_runs() {
    if lacks(&["python3"]) {
        return;
    }
    let sandbox = Sandbox::with("A.problem", PROBLEM);
    sandbox.write(".gridcheck/A/0123456789.in", "42 57\n");
    sandbox.write(".gridcheck/A/0123456789.out", "7\n");
    sandbox.write("good.py", printing("a + b"));
    sandbox.write("bad.py", printing("a + b + (a == 42)"));
    assert_eq!(sandbox.run("check A.problem good.py --cases 1").code, 3);
    let report = sandbox.run("check A.problem bad.py --reference good.py --cases 1 --json").json();
    assert_eq!(report["first_failure"], 1);
    assert_eq!(sandbox.read(".gridcheck/A/0123456789.out"), "7\n");
}

#[test]
fn a_saved_answer_is_outdated_by_an_edit_of_its_input_or_of_a_module_of_its_reference() {
    if lacks(&["python3"]) {
        return;
    }
    for (file, edit) in [("deep.py", "def add(a, b): return a + b"), ("case", "7 8\n")] {
        let sandbox = Sandbox::with("p.problem", PROBLEM);
        sandbox.write("sum.py", printing("a + b"));
        sandbox.write("ref.py", format!("from lib import add\n{}", printing("add(a, b)")));
        sandbox.write("lib.py", "from deep import add");
        sandbox.write("deep.py", "def add(a, b): return a * b");
        let report = sandbox.check("p.problem", "sum.py", "--reference ref.py --no-locate");
        let case = report["saved"].as_str().unwrap();
        let codes = || {
            ["--cases 3", &format!("--input {case}"), "--cases 3 --from .gridcheck/p"].map(
                |flags| sandbox.run(&format!("check p.problem sum.py --no-locate {flags}")).code,
            )
        };
        assert_eq!(codes(), [1; 3]);
        sandbox.write(if file == "case" { case } else { file }, edit);
        assert_eq!(codes(), [3; 3], "{file}");
    }
}

#[test]
fn a_new_input_never_lies_beside_an_old_answer() {
    let sandbox = Sandbox::with("p.problem", PROBLEM);
    sandbox.write("t/01.ans", "5\n");
    sandbox.run("gen p.problem --out t --cases 1").refuses("01.ans exists");
    assert_eq!(sandbox.run("gen p.problem --out t --cases 1 --force").code, 0);
    assert_eq!(sandbox.list("t"), ["01.in"]);
}
