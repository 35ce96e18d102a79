//! `--generator`, with a description and with none.

use crate::sandbox::{Sandbox, lacks};

const GENERATOR: &str = "import sys\nk = int(sys.argv[1])\nprint(9)\nprint(*range(k + 20, k + 29))";
const SUM: &str = "n = int(input())\nprint(sum(map(int, input().split())))";
const CHECK: &str = "wrong.py --reference sum.py --generator gen.py --seed 1 --json";

/// `wrong.py` forgets all numbers after the third.
fn sandbox() -> Option<Sandbox> {
    let sandbox = Sandbox::with("gen.py", GENERATOR);
    sandbox.write("sum.py", SUM);
    sandbox.write("wrong.py", SUM.replace("split()", "split()[:3]"));
    (!lacks(&["python3"])).then_some(sandbox)
}

#[test]
fn with_a_description_its_inputs_are_read_and_shrunk() {
    let Some(sandbox) = sandbox() else { return };
    let rules = "input:\n  N\n  A[N]\nconstraints:\n  1 <= N <= 9\n  2 <= A <= 30\n";
    sandbox.write("a.problem", rules);
    assert_eq!(sandbox.run(&format!("check a.problem {CHECK}")).json()["input"], "4\n2 2 2 2\n");
    sandbox
        .run("gen a.problem --out t --generator gen.py --seed 1")
        .refuses("the generator's input for 3, line 2: this breaks");
}

#[test]
fn with_none_each_step_is_held_to_the_validator() {
    let Some(sandbox) = sandbox() else { return };
    // A wrong count makes it crash, which for an edited text is a refusal.
    let validator = "n, a = int(input()), input().split()\nassert min(map(int, a)) >= 5\na[n - 1]\n\
                     assert len(a) == n";
    sandbox.write("valid.py", validator);
    let json = sandbox.run(&format!("check any {CHECK} --validator valid.py")).json();
    assert_eq!(
        (json["input"].as_str(), json["warnings"].to_string()),
        (Some("4\n5 5 5 5\n"), "[]".into())
    );
    sandbox.write("valid.py", "input().splt()");
    sandbox.run(&format!("check any {CHECK} --validator valid.py")).refuses("AttributeError");
}

#[test]
fn with_no_validator_either_the_shrunk_case_is_only_a_hint() {
    let Some(sandbox) = sandbox() else { return };
    sandbox.write(".gridcheck/any/of-another-problem.in", "4\n1 1 1 1 1 1\n");
    let json = sandbox.run(&format!("check any {CHECK}")).json();
    let warning = json["warnings"][0].as_str().unwrap();
    assert!(warning.contains("may be illegal:\n  4\n  1 1 1 1\nThe reference"), "{warning}");
    assert_eq!(json["smaller"], "4\n1 1 1 1\n");
}

#[test]
fn a_seed_gives_the_same_numbers() {
    let Some(sandbox) = sandbox() else { return };
    let first = |seed: u64| {
        let line = format!("gen any --out t --force --cases 1 --generator gen.py --seed {seed}");
        sandbox.run(&line).prints(0, "Wrote 1 case");
        sandbox.read(&format!("t/{}", sandbox.list("t")[0]))
    };
    assert_eq!([first(1), first(2)].map(|it| it[2..7].to_owned()), ["21 22", "10021"]);
}

#[test]
fn a_generator_that_cannot_serve_gets_a_clear_error() {
    let Some(sandbox) = sandbox() else { return };
    sandbox.run("check any sum.py").refuses("it needs --generator");
    for (source, cause) in [
        ("print(1 / 0)", "failed with the argument 1. It exited with status 1.\n  Traceback"),
        ("pass", "It printed nothing"),
        ("print(7)", "ignores its argument"),
        ("import os; print(os.urandom(9))", "two different inputs for the argument 1"),
    ] {
        sandbox.write("gen.py", source);
        sandbox.run("gen any --out t --generator gen.py").refuses(cause);
    }
}

#[test]
fn a_jury_that_fails_on_the_users_own_input_gives_no_pass() {
    let Some(sandbox) = sandbox() else { return };
    sandbox.write("own/1.in", "2\n3 4\n");
    sandbox.write("crashes.py", "1 // 0");
    sandbox.write("oops.py", "print('oops')");
    sandbox.write("checker.py", "import sys\nint(open(sys.argv[2]).read())");
    let own = "--from own --cases 0";
    let by_checker = format!("check any oops.py --reference sum.py --checker checker.py {own}");
    sandbox.run(&by_checker).refuses("ValueError");
    let by_crash = "check any wrong.py --reference crashes.py";
    sandbox.run(&format!("{by_crash} {own}")).refuses("ZeroDivisionError");
    sandbox.run(&format!("{by_crash} --input own/1.in")).prints(3, "a --reference that can answer");
}
