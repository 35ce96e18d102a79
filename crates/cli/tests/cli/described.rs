//! Described problems: `check`, `validate` and `gen`, with a reference, a validator and a checker.

use crate::sandbox::{SMALL_MAP, Sandbox, edited, lacks, program};

const PAIR: &str = "input:\n  a b\nconstraints:\n  0 <= a, b <= 99\n";
const READ: &str = "a, b = map(int, input().split())\n";

/// With `pair.problem`, and programs that have read `a` and `b`.
fn sandbox(programs: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::with("pair.problem", PAIR);
    for (name, rest) in programs {
        sandbox.write(name, format!("{READ}{rest}\n"));
    }
    sandbox
}

#[test]
fn a_wrong_answer_is_shrunk_saved_and_run_first_next_time() {
    if lacks(&["python3"]) {
        return;
    }
    let sandbox = sandbox(&[("right.py", "print(a + b)"), ("wrong.py", "print(a | b)")]);
    let line = "check pair.problem wrong.py --reference right.py --json --html page.html";
    let json = sandbox.run(line).json();
    let shown = ["problem", "input", "expected", "actual"].map(|key| json[key].as_str().unwrap());
    assert_eq!(shown, ["pair", "1 1\n", "2\n", "1\n"]);
    assert!(json["smallest"] == true && json["unanswered"] == 0, "{json}");
    let saved = json["saved"].as_str().unwrap();
    assert!(saved.starts_with(".gridcheck/pair/"), "{saved}");
    assert_eq!(sandbox.read(&saved.replace(".in", ".out")), "2\n");
    assert!(sandbox.read("page.html").contains("1 1    a b"));
    assert_eq!(sandbox.run(line).json()["first_failure"], 1);
}

#[test]
fn with_no_reference_a_crash_is_saved_without_an_answer() {
    if lacks(&["python3"]) {
        return;
    }
    let sandbox = sandbox(&[("fine.py", "print(a)"), ("crash.py", "print(a // b)")]);
    sandbox.run("check pair.problem fine.py --cases 9").prints(3, "There is no reference");
    let json = sandbox.run("check pair.problem crash.py --json").json();
    assert!(json["verdict"] == "runtime-error" && json["expected"].is_null(), "{json}");
    let saved = sandbox.list(".gridcheck/pair");
    assert!(saved.len() == 2 && saved[1].ends_with(".json"), "{saved:?}");
}

#[test]
fn a_case_from_a_folder_is_read_through_the_description_and_shrunk() {
    if lacks(&["python3"]) {
        return;
    }
    let sandbox = sandbox(&[("right.py", "print(a)"), ("wrong.py", "print(a + (a == 77))")]);
    let line = "check pair.problem wrong.py --from cases --cases 0";
    let with_reference = format!("{line} --reference right.py --json");
    sandbox.write("cases/1.in", "77 50\r\n");
    sandbox.write("cases/1.out", "77\r\n");
    sandbox.run(line).prints(1, "expected `77`, got `78`");
    assert_eq!(sandbox.run(&with_reference).json()["input"], "77 0\n");
    sandbox.write("cases/1.out", "78\n");
    sandbox.run(&with_reference).refuses("cases/1.out and the reference disagree");
    sandbox.write("cases/1.in", "77 100\n");
    sandbox.run(line).refuses("cases/1.in, line 1: this breaks `0 <= a, b <= 99`");
}

#[test]
fn a_validator_keeps_illegal_inputs_from_the_search_and_the_shrinker() {
    if lacks(&["python3"]) {
        return;
    }
    let sandbox = sandbox(&[
        ("crash.py", "assert a < 2"),
        ("odd.py", "assert a % 2 == 1, 'a is even'\nexit(42)"),
        ("never.py", "exit(43)"),
    ]);
    let json = sandbox.run("check pair.problem crash.py --validator odd.py --json --seed 1").json();
    assert_eq!(json["input"], "3 0\n");
    sandbox
        .run("check pair.problem crash.py --validator never.py --cases 2")
        .refuses("refused every case");
    sandbox.write("2.in", "2 0\n");
    sandbox.run("validate pair.problem 2.in --validator odd.py").refuses("a is even");
}

#[test]
fn a_checker_decides_between_right_answers() {
    if lacks(&["python3"]) {
        return;
    }
    let sandbox = sandbox(&[
        ("right.py", "print(a, b)"),
        ("other.py", "print(b, a)"),
        ("wrong.py", "print(a, a)"),
    ]);
    let checker = "import sys\n_, output, answer = (sorted(open(it).read().split()) for it in sys.argv[1:])\n\
                   sys.exit(0 if output == answer else 'other numbers')\n";
    sandbox.write("checker.py", checker);
    sandbox.write("broken.py", "exit(3)\n");
    let check = |source: &str, checker: &str| {
        sandbox.run(&format!("check pair.problem {source} --reference right.py --checker {checker} --cases 12 --seed 1"))
    };
    check("other.py", "checker.py").prints(0, "12 cases, seed 1; compared");
    check("wrong.py", "checker.py").prints(1, "The checker rejects the output: other numbers");
    check("other.py", "broken.py").refuses("the checker broken.py itself failed");
}

#[test]
fn an_answer_of_megabytes_is_within_the_default_limit() {
    if lacks(&["python3"]) {
        return;
    }
    let sandbox = sandbox(&[("long.py", "print('1234567\\n' * 10**6)")]);
    sandbox.write("copy.py", sandbox.read("long.py"));
    sandbox
        .run("check pair.problem long.py --reference copy.py --cases 1")
        .prints(0, "compared 1 different input");
}

#[test]
fn a_built_in_problem_takes_a_reference_too() {
    if lacks(&["python3"]) {
        return;
    }
    let sandbox = Sandbox::with("right.py", program("dice.py"));
    sandbox.write("seven.py", "print(7)\n");
    sandbox.write("sum.py", "print(3 + 4)\n");
    sandbox
        .run("check dice sum.py --reference seven.py --cases 9")
        .prints(0, "compared 9 different inputs");
    assert_eq!(
        sandbox.run("check dice right.py --reference seven.py --json --shrink-time 0").json()["expected"],
        "7\n"
    );
    sandbox.write("broken.py", "print(\n");
    sandbox
        .run("check dice right.py --reference broken.py")
        .refuses("the reference broken.py does not compile");
}

#[test]
fn validate_gives_each_reason() {
    let sandbox = sandbox(&[]);
    for (name, text) in
        [("good", "\u{feff}1 2\r\n"), ("large", "1 200\n"), ("short", "1\n"), ("map", SMALL_MAP)]
    {
        sandbox.write(name, text);
    }
    sandbox.run("validate pair.problem good").prints(0, "good is legal.");
    let ran = sandbox.run("validate pair.problem large good short missing");
    ran.prints(2, "good is legal.");
    for reason in
        ["large, line 1: this breaks", "short, line 1: the input ends", "cannot read missing"]
    {
        assert!(ran.err.contains(reason), "{ran:?}");
    }
    sandbox.run("validate dice map").prints(0, "map is legal.");
    sandbox.write("map", SMALL_MAP.replace(' ', ","));
    sandbox.run("validate dice map").refuses("does not allow `,`");
}

#[test]
fn gen_writes_different_legal_cases_with_the_answers_that_it_has() {
    if lacks(&["python3"]) {
        return;
    }
    let sandbox = sandbox(&[("right.py", "print(a + b)")]);
    sandbox
        .run("gen pair.problem --out t --cases 9 --reference right.py")
        .prints(0, "Wrote 9 cases");
    assert_eq!([sandbox.read("t/01.in"), sandbox.read("t/01.out")], ["0 0\n", "0\n"]);
    sandbox.run("gen 14502 --out t --cases 9 --force").prints(0, "9 of them have no .out");
    assert_eq!(sandbox.list("t").len(), 9);
    assert!(sandbox.read("t/09.in").starts_with("8 8\n"));
    assert_eq!(sandbox.shell("\"$GRIDCHECK\" validate 14502 t/*.in").code, 0);
}

#[test]
fn a_faulty_description_or_name_is_refused() {
    let sandbox = Sandbox::with("bad.problem", edited(PAIR, "a, b", "a, B"));
    sandbox.run("validate bad.problem -").refuses("bad.problem, line 4: `B` is not in the input");
    sandbox.run("gen none.problem --out t").refuses("cannot read none.problem");
    sandbox.run("check 99999 a.py").refuses("the problem `99999` is not built in");
    sandbox.run("check nine a.py").refuses("a file whose name ends in .problem");
    sandbox.run("solve 14499").refuses("no solution built in");
    sandbox.run("list").prints(0, "boj-14502      three walls against a virus");
}

#[test]
fn a_saved_case_that_is_too_large_for_the_reference_bars_no_other() {
    if lacks(&["python3"]) {
        return;
    }
    let sandbox = Sandbox::with("one.problem", "input:\n  N\nconstraints:\n  1 <= N <= 50\n");
    sandbox.write(".gridcheck/one/large.in", "50\n");
    sandbox.write("slow.py", "n = int(input())\nwhile n == 50: pass\nprint(n)");
    sandbox.write("a.py", "print(int(input()) % 7)");
    let ran = sandbox.run(
        "check one.problem a.py --reference slow.py --time-limit 0.3 --threads 1 --seed 1 --json",
    );
    assert_eq!(ran.json()["input"], "7\n");
}
