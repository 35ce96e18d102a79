//! `gridcheck scaffold`

use crate::samples::{ABSOLUTE, PROBLEM, SUM, folder};
use crate::sandbox::Sandbox;

fn finish(sandbox: &Sandbox, name: &str, logic: &str) {
    let text = sandbox.read(name);
    let (rest, _) = text.trim_end().rsplit_once('\n').unwrap();
    sandbox.write(name, format!("{rest}\n{logic}\n"));
}

#[test]
fn an_unfinished_one_is_an_error_and_a_finished_one_plays_its_part() {
    let draft = format!("{PROBLEM}# unread: Every value is positive.\n");
    let sandbox = folder(&[
        ("main.py", ABSOLUTE),
        ("main.problem", &draft),
        ("test/1.in", "1\n1\n"),
        ("test/1.out", "1\n"),
    ]);
    for (part, name, logic, verdict) in [
        ("reference", "brute.py", "print(sum(A))", "inconclusive"),
        (
            "checker",
            "checker.py",
            "if [integer(it) for it in output] != [sum(A)]: reject('no')",
            "inconclusive",
        ),
        ("validator", "validator.py", "assert min(A) > 0", "pass"),
    ] {
        let written = sandbox.run(&format!("scaffold main.problem {part} --out {name}"));
        let place = format!("{name}:{}:", sandbox.read(name).lines().count());
        written.prints(0, &place);
        assert_eq!(sandbox.run(&format!("scaffold main.problem {part}")).out, sandbox.read(name));
        sandbox.run("check main.py").refuses(&format!("{place} this scaffold is unfinished"));
        match part {
            "checker" => sandbox.run("test").refuses(&place),
            "validator" => sandbox
                .run("validate main.problem test/1.in --validator validator.py")
                .refuses(&place),
            _ => sandbox.run("gen 14499 --out suite --reference brute.py").refuses(&place),
        }
        finish(&sandbox, name, logic);
        assert_eq!(
            sandbox.run("check main.py --cases 30 --shrink-runs 10 --seed 1 --json").json()["verdict"],
            verdict
        );
    }
    assert!(sandbox.read("validator.py").contains("\n#   Every value is positive.\n"));
}

#[test]
fn a_repeat_gives_a_list_with_an_element_for_each_round() {
    let problem = "input:\n  T\n  repeat T:\n    one of:\n      \"add\" N\n        repeat N:\n          u v\n      2 S[1..3] x\n\
        constraints:\n  1 <= T, N, u, v <= 3\n  S in \"ab\"\n  decimals(x) = 1\n  0 <= x <= 1\n";
    let sandbox = folder(&[("a.problem", problem), ("case", "2\n2 ab 0.5\nadd 2\n1 2\n3 1\n")]);
    sandbox.run("scaffold a.problem reference --out a.py").prints(0, "a.py:");
    finish(&sandbox, "a.py", "print(T, kind, N, u, S, x)");
    let printed = "2 ['2', 'add'] [None, 2] [[], [1, 3]] ['ab', None] [Fraction(1, 2), None]\n";
    sandbox.shell("python3 a.py < case").prints(0, printed);
}

#[test]
fn no_file_is_replaced() {
    let sandbox = folder(&[("brute.py", SUM)]);
    sandbox.run("scaffold 14499 reference --out brute.py").refuses("brute.py exists");
    assert_eq!(sandbox.read("brute.py"), SUM);
    sandbox.run("scaffold 14499 reference --out brute.cpp").refuses("must end in .py");
    sandbox.run("scaffold any reference --out new.py").refuses("`any` has no description");
    assert_eq!(sandbox.list(""), ["brute.py"]);
}
