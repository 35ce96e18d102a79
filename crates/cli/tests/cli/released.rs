//! What the manual promises of the command, and what users have saved, keeps working.

use serde_json::Value;

use crate::sandbox::{SMALL_MAP, Sandbox, edited, lacks, program};

#[test]
fn every_flag_still_works() {
    let sandbox = Sandbox::with("cases/1.in", SMALL_MAP);
    sandbox.write("cases/1.out", "7\n");
    sandbox.write("a.py", program("dice.py"));
    let search = "--cases 2 --seed 1 --from cases --threads 1 --json --html page.html";
    let limits = "--time-limit 9.5 --memory-limit 512 --output-limit 64 --no-warm";
    let mut lines = vec![
        (0, "solve dice cases/1.in --engine portable --strict".to_owned()),
        (0, format!("compare dice {search}")),
        (1, format!("compare dice {search} --plant start-counted-twice")),
        (1, "inspect dice cases/1.in --plant top-face-compared --save --json --html p.html".into()),
        (1, format!("check dice {search} {limits} -- echo 0")),
        (0, "gen dice --out suite --cases 2 --seed 1 --layout flat".into()),
        (0, "gen dice --out suite --cases 2 --layout kattis --force".into()),
        (0, "list".into()),
        (2, "solve dice missing.in".into()),
        (0, "validate dice cases/1.in".into()),
        (0, "check dice --input cases/1.in --csv table.csv -- echo 7".into()),
        (1, "check dice --shrink-time 0 -- echo 0".into()),
        (0, "compare boj-12100 --cases 2".into()),
        (0, "gen 14499 --out described --cases 2".into()),
    ];
    let shells = ["bash", "zsh", "fish", "elvish", "powershell"];
    lines.extend(shells.map(|shell| (0, format!("completions {shell}"))));
    if !lacks(&["python3"]) {
        lines.push((0, format!("check dice a.py {search} --compiler python3 --flags -O")));
        sandbox.write("yes.py", "");
        let jury = "--reference a.py --validator yes.py";
        lines.push((0, format!("check dice a.py {jury} --checker yes.py --cases 1")));
        lines.push((0, "check dice a.py a.py --cases 1".into()));
        lines.push((0, "validate dice cases/1.in --validator yes.py".into()));
        lines.push((0, format!("gen dice --out jury --cases 1 {jury} --against yes.py")));
    }
    for (code, line) in lines {
        let ran = sandbox.run(&line);
        assert_eq!(ran.code, code, "{line}\n{ran:?}");
    }
}

#[test]
fn every_name_still_stands() {
    let board = "merge-twice merge-cascade merge-far-end one-merge-per-line no-merge-across-gap \
                 gap-after-merge last-tile-repeated axes-swapped";
    let die = "bounce-not-kept roll-before-bounce bounce-loses-move turn-swapped mirrored-die \
               west-rolls-east top-face-compared visited-not-reset start-counted-twice score-rays";
    for (names, mistakes) in [
        (&["boj-23796", "23796", "2048"][..], format!("{board} int-overflow")),
        (&["boj-23288", "23288", "dice"], format!("{die} rows-bounded-by-m")),
        (&["kattis-2048"], board.to_owned()),
        (&["codetree-2048"], board.to_owned()),
        (&["codetree-cube"], die.to_owned()),
        (
            &["boj-12100", "12100"],
            format!(
                "{board} four-moves six-moves board-not-restored marks-not-reset \
                 start-tile-forgotten"
            ),
        ),
    ] {
        for name in names {
            let harness = gridcheck_harness::Harness::named(name).unwrap();
            assert_eq!(harness.judge().name, names[0]);
            let ids: Vec<_> = harness.mistakes().iter().map(|mistake| mistake.id).collect();
            assert!(mistakes.split_whitespace().all(|id| ids.contains(&id)), "{name}: {ids:?}");
        }
    }
    let described = "3190 13460 14499 14500 14502 14503 14889 14890 14891 15683 15686 16235 16236 \
                     17140 17142 17143 17779 20055 20056 20058 21608 21609 21610";
    for number in described.split_whitespace() {
        assert_eq!(
            gridcheck_description::shipped::named(number).unwrap().0,
            format!("boj-{number}")
        );
    }
}

#[test]
fn every_json_key_keeps_its_type() {
    let kind = |value: Option<&Value>| match value {
        None => "missing",
        Some(Value::Null) => "null",
        Some(Value::Bool(_)) => "bool",
        Some(Value::Number(_)) => "number",
        Some(Value::String(_)) => "string",
        Some(Value::Array(_)) => "array",
        Some(Value::Object(_)) => "object",
    };
    let sandbox = Sandbox::with("map.in", "2 2 1\n1 1\n1 1\n");
    let passed = sandbox.run("compare dice --cases 3 --json").json();
    let failed = sandbox.run("inspect dice map.in --plant score-rays --save --json").json();
    for (key, kinds) in [
        ("format", ["number", "number"]),
        ("problem", ["string", "string"]),
        ("seed", ["number", "null"]),
        ("verdict", ["string", "string"]),
        ("cases", ["number", "number"]),
        ("runs", ["number", "number"]),
        ("first_failure", ["null", "number"]),
        ("input", ["null", "string"]),
        ("expected", ["null", "string"]),
        ("actual", ["null", "string"]),
        ("mistake", ["null", "string"]),
        ("directions", ["array", "array"]),
        ("smallest", ["bool", "bool"]),
        ("reasons", ["array", "array"]),
        ("stderr", ["string", "string"]),
        ("saved", ["null", "string"]),
        ("exercised", ["object", "object"]),
        ("source", ["null", "null"]),
        ("unanswered", ["number", "number"]),
        ("coverage", ["array", "array"]),
        ("size", ["string", "string"]),
        ("reason", ["string", "string"]),
        ("symptoms", ["array", "array"]),
        ("warnings", ["array", "array"]),
        ("replay", ["null", "string"]),
        ("package", ["null", "null"]),
        ("suspects", ["array", "array"]),
        ("fix", ["null", "null"]),
        ("doubts", ["array", "array"]),
        ("unread", ["array", "array"]),
        ("compared", ["null", "null"]),
    ] {
        assert_eq!([kind(passed.get(key)), kind(failed.get(key))], kinds, "{key}");
    }
    assert_eq!(passed["format"], 1);
}

/// The names and contents are those that the release wrote.
#[test]
fn saved_cases_still_run_first_and_stay_as_they_are() {
    let board = |row: &str| format!("{row}\n0 0 0 0\n0 0 0 0\n0 0 0 0\n");
    for (problem, name, input, output) in [
        ("boj-23288", "e5ebef4844", "2 2 1\n1 1\n1 1\n".to_owned(), "4\n".to_owned()),
        ("kattis-2048", "9e73b28e19", board("2 2 4 0") + "0\n", board("4 4 0 0")),
    ] {
        let stem = format!(".gridcheck/{problem}/{name}");
        let sandbox = Sandbox::with(&format!("{stem}.in"), &input);
        sandbox.write(&format!("{stem}.out"), &output);
        sandbox.write("log.sh", format!("tee -a seen | \"$GRIDCHECK\" solve {problem}"));
        let ran = sandbox.run(&format!("check {problem} --cases 1 --json -- sh log.sh"));
        assert_eq!((&ran.json()["cases"], ran.err.as_str()), (&2.into(), ""));
        assert!(sandbox.read("seen").starts_with(&input));

        let saved = sandbox.run(&format!("inspect {problem} {stem}.in --save --json")).json();
        assert_eq!(saved["saved"], format!("{stem}.in"));
        assert_eq!([".in", ".out"].map(|end| sandbox.read(&(stem.clone() + end))), [input, output]);
    }
}

/// Each file is the legal one with one edit, which keeps it legal or breaks one construct.
#[test]
fn a_description_of_version_1_keeps_its_legal_inputs() {
    let legal = program("released/every-construct.in");
    let sandbox = Sandbox::with("all.problem", program("released/every-construct.problem"));
    let edits = program("released/edits.txt");
    let mut expected = String::new();
    for (number, edit) in (100..).zip(edits.lines()) {
        let parts = Vec::from_iter(edit.split(" | ").map(|part| part.replace('/', "\n")));
        let [verdict, from, to] = &parts[..] else { panic!("{edit}") };
        sandbox.write(&format!("{number}.in"), edited(&legal, from, to));
        if verdict == "legal" {
            expected += &format!("{number}.in is legal.\n");
        }
    }
    let ran = sandbox.shell("$GRIDCHECK validate all.problem *.in");
    assert_eq!((ran.code, ran.out), (2, expected), "{}", ran.err);
    assert_eq!(ran.err.matches("error: ").count(), edits.matches("illegal").count());
}
