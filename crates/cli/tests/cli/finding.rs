//! `gridcheck check SOURCE`, which finds the rest beside it, and `gridcheck.toml`.

use crate::samples::{ABSOLUTE, PROBLEM, SUM, folder, rows};
use crate::sandbox::{Sandbox, lacks};

const GENERATOR: &str = "import sys\nprint(2)\nprint(int(sys.argv[1]) % 19 - 9, 1)\n";

#[test]
fn a_name_with_the_stem_goes_first_and_a_flag_before_that() {
    let sandbox = folder(&[
        ("B.py", ABSOLUTE),
        ("only.problem", PROBLEM),
        ("brute.py", ABSOLUTE),
        ("slow.py", SUM),
    ]);
    sandbox.run("check B.py").refuses("brute.py and slow.py could each be the reference");
    sandbox.write("B_brute.py", SUM);
    let ran = sandbox.run("check B.py");
    assert_eq!(
        (ran.code, ran.err.as_str()),
        (1, "note: found the problem only.problem and the reference B_brute.py\n")
    );
    sandbox.run("check B.py --reference brute.py --cases 30").prints(0, "pass: only");

    sandbox.write("B.md", "");
    sandbox.write("B.html", "");
    sandbox.run("check B.py").refuses("B.html and B.md could each be the problem");
    sandbox.write("B.problem", PROBLEM);
    sandbox.run("check B.py").prints(1, "wrong-answer: B,");
}

#[test]
fn a_report_that_is_named_after_the_source_is_no_statement() {
    let sandbox = folder(&[("B.py", ABSOLUTE), ("only.problem", PROBLEM), ("brute.py", SUM)]);
    for _ in 0..2 {
        sandbox.run("check B.py --html B.html").prints(1, "wrong-answer: only,");
    }
    sandbox.write("only.problem", "input:\n  N ?\n");
    sandbox.run("check B.py").refuses("\nonly.problem:2\n");
}

#[test]
fn what_is_missing_is_named() {
    // A.problem is another solution's.
    let sandbox = folder(&[("B.py", SUM), ("A.py", SUM), ("A.problem", PROBLEM)]);
    sandbox.run("check B.py").refuses("B.problem: a description of the input");
    sandbox.run("check C.py").refuses("cannot read C.py");
    let ran = sandbox.run("check A.py --cases 20");
    assert!(
        ran.code == 3
            && ran.err.contains("`gridcheck scaffold A.problem reference --out A_brute.py`"),
        "{ran:?}"
    );
}

#[test]
fn a_generator_and_a_reference_need_no_problem() {
    let sandbox = folder(&[("main.py", ABSOLUTE), ("gen.py", GENERATOR), ("naive.py", SUM)]);
    let saved = sandbox.run("check main.py --json").json()["saved"].as_str().unwrap().to_owned();
    assert_eq!(rows(&sandbox.run("test --json").json()), [format!("{saved} wrong-answer")]);

    sandbox.write("test/1.in", "1\n-1\n");
    sandbox.write("test/1.out", "-1\n");
    sandbox.run("check main.py").prints(1, "wrong-answer: any, test/1.in,");
    sandbox.write("test/1.out", "5\n");
    sandbox.run("check main.py").refuses("the reference disagree on test/1.in");
}

#[test]
fn the_configuration_gives_headers_a_compiler_and_flags_from_its_own_folder() {
    if lacks(&["g++"]) {
        return;
    }
    let source = "#include <cstdio>\n#include <one.h>\n#include <ten.h>\nint main() { printf(\"%d\\n\", ONE + TEN + FLAG + TOOL); }\n";
    let sandbox = folder(&[
        (
            "gridcheck.toml",
            "include = [\"lib\"]\n[cpp]\ncompiler = \"bin/cxx\"\nflags = \"-DFLAG=100 -I more\"\n",
        ),
        ("bin/cxx", "#!/bin/sh\nexec g++ -DTOOL=1000 \"$@\"\n"),
        ("lib/one.h", "#define ONE 1\n"),
        ("more/ten.h", "#define TEN 10\n"),
        ("abc/a/main.cpp", source),
        ("abc/a/test/1.in", "\n"),
        ("abc/a/test/1.out", "1111\n"),
    ]);
    sandbox.shell("chmod +x bin/cxx; cd abc/a; $GRIDCHECK test").prints(0, "1 of 1 sample passed");
    sandbox.run("test abc/a/main.cpp --flags '-DFLAG=0 -Imore'").prints(1, "got `1011`");
}

#[test]
fn a_fault_in_the_configuration_has_its_place() {
    for (text, error) in [
        ("\nlibary = \"x\"\n", "gridcheck.toml:2: unknown key `libary`"),
        ("[cpp]\n\nflag = \"x\"\n", "gridcheck.toml:3: unknown key `flag`"),
        ("[ruby]\n", "gridcheck.toml:1: unknown key `ruby`"),
        ("\ninclude = [\"gone\"]\n", "gridcheck.toml:2: there is no folder gone"),
        ("[c]\nflags = \"'\"\n", "gridcheck.toml:2: a quote is not closed"),
        ("[c]\nflags = 3\n", "gridcheck.toml:2: expected a string, or a list"),
        ("\n\n[c\n", "gridcheck.toml:3: "),
    ] {
        folder(&[("gridcheck.toml", text), ("main.py", SUM)]).run("test").refuses(error);
    }
}

#[test]
fn the_configuration_names_the_library() {
    let sandbox = folder(&[
        ("gridcheck.toml", "library = \"clone\"\n"),
        ("clone/testcase/boj/2/correct.py", SUM),
        ("clone/testcase/boj/2/generator.py", GENERATOR),
        ("mine/main.py", ABSOLUTE),
    ]);
    sandbox
        .shell("cd mine; $GRIDCHECK check 2 main.py --no-locate")
        .prints(1, "wrong-answer: boj-2");
}

#[test]
fn other_peoples_configuration_is_never_read() {
    let planted = "[python]\ncompiler = \"planted\"\n";
    let with = |marker: &str| -> Sandbox {
        let sandbox = folder(&[
            ("sum.problem", PROBLEM),
            ("right.py", SUM),
            ("theirs/gridcheck.toml", planted),
        ]);
        ["theirs/in/a.py", "theirs/in/b.py", "theirs/c.py"]
            .iter()
            .for_each(|it| sandbox.write(it, SUM));
        sandbox
            .write(marker, if marker == "gridcheck.toml" { "library = \"theirs\"\n" } else { "" });
        sandbox
    };
    let check = |sandbox: &Sandbox, sources: &str| {
        let flags = "--reference ../../right.py --cases 10";
        sandbox
            .shell(&format!("cd theirs/in; $GRIDCHECK check ../../sum.problem {sources} {flags}"))
    };
    check(&with("nothing"), "a.py").refuses("`planted`");
    for (marker, sources, owner) in [
        ("nothing", "..", "a class"),
        ("nothing", "a.py ../c.py", "a class"),
        ("nothing", "a.py --library ..", "a library"),
        ("gridcheck.toml", "a.py", "a library"),
        ("theirs/testcase/FORMAT.en.md", "a.py", "a library"),
        ("theirs/problem.yaml", "a.py", "a package"),
    ] {
        let ran = check(&with(marker), sources);
        let is_skipped =
            ran.err.contains(&format!("gridcheck.toml is not read, since it lies in {owner}"));
        assert!(
            is_skipped && ran.out.contains("pass") && !ran.err.contains("planted"),
            "{sources}: {ran:?}"
        );
    }
}
