//! The jury is checked before it is believed, and may follow testlib's conventions or Kattis's.

use crate::sandbox::{Ran, Sandbox, lacks};

const CHECK: &str = "check one.problem --cases 40 --seed 1 --threads 1";

/// With `one.problem`, the right `echo.py`, `wrong.py` that fails above 10, and these files.
fn sandbox(files: &[(&str, &str)]) -> Option<Sandbox> {
    let sandbox = Sandbox::with("one.problem", "input:\n  N\nconstraints:\n  1 <= N <= 100\n");
    sandbox.write("echo.py", "print(int(input()))");
    sandbox.write("wrong.py", "n = int(input())\nprint(n if n <= 10 else 0)");
    files.iter().for_each(|(name, text)| sandbox.write(name, text));
    (!lacks(&["python3", "gcc"])).then_some(sandbox)
}

/// `check` of a source with this Python checker, which has the texts that testlib would give it.
fn with_checker(source: &str, body: &str) -> Option<(Sandbox, Ran)> {
    let start = "import sys\n_, output, answer = (open(it).read().split() for it in sys.argv[1:])";
    let sandbox = sandbox(&[("checker.py", &format!("{start}\n{body}"))])?;
    let ran = sandbox.run(&format!("{CHECK} {source} --reference echo.py --checker checker.py"));
    Some((sandbox, ran))
}

#[test]
fn a_checker_must_accept_the_references_own_answer() {
    for (body, cause) in [
        ("output.splt()", "AttributeError"),
        ("exit('never')", "the checker rejects the reference's own answer"),
        ("assert int(answer[0]) < 9", "the checker rejects the reference's own answer"),
    ] {
        let Some((sandbox, ran)) = with_checker("echo.py", body) else { return };
        ran.refuses(cause);
        assert!(ran.err.contains("The input:\n  ") && sandbox.list(".gridcheck").is_empty());
    }
}

#[test]
fn a_checker_that_crashes_on_a_wrong_output_has_given_no_verdict() {
    let Some((_, ran)) = with_checker("wrong.py", "1 / int(output[0])") else { return };
    ran.refuses("ZeroDivisionError");
}

#[test]
fn a_checker_that_accepts_nonsense_gets_a_warning() {
    let body = "exit(any(a != b for a, b in zip(output, answer)))";
    let Some((_, ran)) = with_checker("echo.py", body) else { return };
    ran.prints(0, "The checker accepts an empty output, so");
}

#[test]
fn a_partial_score_is_no_pass() {
    for (words, status) in [("partially correct (0)", 0), ("points 0.5", 7)] {
        let body =
            format!("if output != answer: print('{words}', file=sys.stderr); exit({status})");
        let Some((_, ran)) = with_checker("wrong.py --json", &body) else { return };
        assert_eq!(ran.json()["input"], "11\n");
    }
}

#[test]
fn a_kattis_output_validator_is_a_checker_and_may_be_a_folder() {
    let checker = "import sys\nsame = sys.stdin.read().split() == open(sys.argv[2]).read().split()\n\
                   open(sys.argv[3] + 'judgemessage.txt', 'w').write('it differs')\n\
                   sys.exit(42 if same else 43)";
    let Some(sandbox) = sandbox(&[("checker/a.py", checker)]) else { return };
    let check = |it| sandbox.run(&format!("{CHECK} {it} --reference echo.py --checker checker"));
    check("echo.py").prints(0, "40 cases");
    check("wrong.py").prints(1, "The checker rejects the output: it differs");
}

#[test]
fn a_validator_that_crashes_has_given_no_verdict() {
    let typo = "n = int(input())\nif n > 10: assert n <= LIMT";
    let segfault = "int main() { *(volatile int *) 0 = 1; }";
    let Some(sandbox) = sandbox(&[("typo.py", typo), ("segfault.c", segfault)]) else { return };
    let ran = sandbox.run(&format!("{CHECK} echo.py --reference echo.py --validator typo.py"));
    ran.refuses("NameError");
    assert!(ran.err.contains("File \"typo.py\", line 2") && ran.err.contains("The input:\n  "));
    sandbox.run("gen one.problem --out t --validator segfault.c").refuses("SIGSEGV");
}

#[test]
fn a_validator_gets_a_files_own_bytes_and_its_headers() {
    let exact = "#include <line.h>\nint main() { return !is_line(); }";
    let header = "#include <stdio.h>\nint is_line() { getchar(); return getchar() == 10; }";
    let files = [("exact.c", exact), ("lib/line.h", header), ("good", "5\n"), ("bad", "5 \n")];
    let Some(sandbox) = sandbox(&files) else { return };
    let line = "validate one.problem good bad --validator exact.c";
    sandbox.run(line).refuses("--include DIR");
    let ran = sandbox.run(&format!("{line} --include lib"));
    ran.prints(2, "good is legal");
    assert!(ran.err.contains("bad: the validator refuses it"), "{ran:?}");
}

#[test]
fn strict_holds_a_file_to_exact_white_space() {
    let Some(sandbox) = sandbox(&[("good", "5\n")]) else { return };
    sandbox.run("validate one.problem good --strict").prints(0, "good is legal");
    for (text, cause) in [
        ("5 \n", "a space"),
        ("5\r\n", "a carriage return"),
        ("5", "the end of the file"),
        ("5\n\n", "a line feed"),
        ("\u{feff}5\n", "a byte-order mark"),
    ] {
        sandbox.write("loose", text);
        sandbox.run("validate one.problem loose").prints(0, "loose is legal");
        sandbox.run("validate one.problem loose --strict").refuses(&format!("not allow {cause}"));
    }
}

#[test]
fn a_validator_in_a_language_that_cannot_run_gets_advice() {
    let files = [("a.viva", "<n>;"), ("a.ctd", "EOF"), ("scripted/run", ""), ("1.in", "1\n")];
    let Some(sandbox) = sandbox(&files) else { return };
    for (name, advice) in
        [("a.viva", "VIVA"), ("a.ctd", "pip install checktestdata"), ("scripted", "`run` script")]
    {
        let line = format!("PATH= \"$GRIDCHECK\" validate one.problem 1.in --validator {name}");
        sandbox.shell(&line).refuses(advice);
    }
}

#[test]
fn no_answer_of_a_reference_that_prints_nothing_is_kept() {
    for (source, cause) in [
        ("print(input(), file=open('local.out', 'w'))", "it writes `local.out`"),
        ("print(open('local.in').read())", "it reads `local.in`"),
        ("input()", "printed nothing for any input"),
    ] {
        let Some(sandbox) = sandbox(&[("mute.py", source)]) else { return };
        sandbox.run(&format!("{CHECK} echo.py --reference mute.py")).refuses(cause);
        sandbox.run("gen one.problem --out t --cases 2 --reference mute.py").refuses(cause);
        assert!(sandbox.list(".gridcheck").is_empty() && sandbox.list("t").is_empty());
    }
}

#[test]
fn an_input_on_which_the_reference_crashes_is_shown() {
    let crash = "n = int(input())\nprint(n)\n1 / (n - 1)";
    let Some(sandbox) = sandbox(&[("crash.py", crash)]) else { return };
    let json = sandbox.run(&format!("{CHECK} echo.py --reference crash.py --json")).json();
    let warning = json["warnings"][0].as_str().unwrap();
    assert!(warning.contains("ZeroDivisionError") && warning.ends_with("\n  1"), "{warning}");
}

#[test]
fn a_tolerance_that_forgives_integers_gets_a_warning() {
    let files = [("a.py", "print(10**9)"), ("b.py", "print(10**9 + 1)")];
    let Some(sandbox) = sandbox(&files) else { return };
    sandbox.write("one.problem", format!("compare: float 1e-6\n{}", sandbox.read("one.problem")));
    let ran = sandbox.run("check one.problem b.py --reference a.py --cases 1");
    ran.prints(0, "The tolerance let 1000000001 pass for 1000000000.");
}
