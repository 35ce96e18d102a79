//! `solve`, `compare`, `inspect`, `gen` and `list`.

use arbitrary::{Arbitrary, Unstructured};
use gridcheck_harness::Harness;
use gridcheck_harness::fuzz::DiceCase;
use serde_json::{Value, json};

use crate::sandbox::{GRIDCHECK, Ran, SMALL_MAP, Sandbox};

#[test]
fn solve_answers_from_a_file_or_standard_input_on_every_engine() {
    let sandbox = Sandbox::with("map.in", SMALL_MAP);
    sandbox.write("board.in", "2 2 4 0\n0 0 0 0\n0 8 0 8\n2 2 2 0\n2\n");
    for engine in ["naive", "portable", "avx2", "avx512"] {
        let map = sandbox.run(&format!("solve dice map.in --engine {engine}"));
        let board =
            sandbox.shell(&format!("$GRIDCHECK solve kattis-2048 --engine {engine} < board.in"));
        assert_eq!((map.code, map.out.as_str()), (0, "7\n"));
        if sandbox.run("list").out.contains(engine) {
            assert_eq!(board.out, "0 0 4 4\n0 0 0 0\n0 0 0 16\n0 0 2 4\n");
        } else {
            board.refuses("this CPU cannot run");
        }
    }
}

#[test]
fn one_reader_serves_solve_inspect_and_from() {
    let sandbox = Sandbox::with("cases/1.in", "\u{feff}Sample Input 1\r\n2,2,3\r\n\r\n1;3\r\n1\t2");
    sandbox.write("cases/1.out", "Sample Output 1\r\n7\r\n");
    let commands =
        ["solve dice cases/1.in", "inspect dice cases/1.in", "compare dice --from cases --cases 0"];
    for command in commands {
        let ran = sandbox.run(command);
        assert!(ran.code == 0 && ran.err.contains("line 1: skipped the title"), "{ran:?}");
    }
    for (content, cause) in
        [("2 2 3\n1 3\n1 O\n", "cases/1.in, line 3: `O`"), ("\0\x01\x02", "binary file")]
    {
        sandbox.write("cases/1.in", content);
        commands.iter().for_each(|command| sandbox.run(command).refuses(cause));
    }
}

#[test]
fn usage_errors_name_what_to_change() {
    let sandbox = Sandbox::with("Main.java", "precious");
    sandbox.run("solve chess").refuses("boj-23796");
    sandbox.run("solve dice nothing.in").refuses("cannot read nothing.in");
    sandbox.run("solve dice .").refuses("cannot read .");
    sandbox.run("compare --cases 0").refuses("--cases 0 runs nothing");
    sandbox.run("compare --plant typo").refuses("there is no mistake `typo`");
    sandbox
        .run("compare dice --plant merge-twice")
        .refuses("boj-23288 has no mistake `merge-twice`");
    sandbox.run("compare dice --from .").refuses("has no NAME.in files");
    sandbox.run("compare --from .").refuses("--from needs a PROBLEM");
    sandbox.run("compare --html Main.java").refuses("would overwrite Main.java");
    sandbox.run("compare --html no/page.html").refuses("there is no folder no");
    sandbox.run("check Main.java dice").refuses("PROBLEM comes before");
    sandbox.run("check dice").refuses("a SOURCE is required");
    sandbox.run("check dice Main.java --time-limit nan").refuses("--time-limit");
    assert_eq!(sandbox.read("Main.java"), "precious");
}

#[test]
fn input_past_the_limits_is_refused_under_a_cap_on_memory() {
    let sandbox = Sandbox::new();
    sandbox.shell("ulimit -v 150000; yes 1 | $GRIDCHECK solve dice").refuses("limit of 64 MiB");
    sandbox.shell("ulimit -v 150000; $GRIDCHECK inspect dice /dev/zero").refuses("limit of 64 MiB");
    sandbox
        .shell("ulimit -v 60000; echo 4000000000 9 1 | $GRIDCHECK solve dice")
        .refuses("too large");
    sandbox
        .shell("ulimit -v 60000; echo 4096 4096 1 | $GRIDCHECK solve dice")
        .refuses("ends too soon");
}

#[test]
fn a_closed_pipe_or_a_full_disk_is_no_panic() {
    let sandbox = Sandbox::with("map.in", SMALL_MAP);
    for (args, code) in [
        (&["list"][..], 0),
        (&["completions", "zsh"], 0),
        (&["compare", "--plant", "score-rays"], 1),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let ran = Ran::from(sandbox.command(GRIDCHECK, args).stdout(writer).output().unwrap());
        assert_eq!((ran.code, ran.err.as_str()), (code, ""));
    }
    sandbox
        .shell("$GRIDCHECK solve dice map.in > /dev/full")
        .refuses("cannot write to standard output");
    assert_eq!(sandbox.shell("$GRIDCHECK solve dice nothing 2> /dev/full").code, 2);
    let page = sandbox.run("inspect dice map.in --html /dev/full");
    assert!(page.code == 2 && page.err.contains("cannot write /dev/full"), "{page:?}");
}

#[test]
fn compare_prints_one_object_for_each_problem() {
    let ran = Sandbox::new().run("compare --cases 600 --seed 18446744073709551615 --json");
    let objects: Vec<Value> =
        ran.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!((ran.code, objects.len()), (0, Harness::all().count()));
    let expected = json!({
        "format": 1, "problem": "boj-23288", "seed": u64::MAX, "verdict": "pass", "cases": 600, "runs": 600,
        "first_failure": null, "input": null, "expected": null, "actual": null, "mistake": null,
    });
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(objects[1].get(key), Some(value), "{key}");
    }
}

#[test]
fn a_failure_repeats_from_its_seed_on_any_number_of_threads() {
    let sandbox = Sandbox::new();
    let first = sandbox.run("compare dice --plant rows-bounded-by-m --json --threads 3").json();
    let again = sandbox.run(&format!(
        "compare dice --plant rows-bounded-by-m --json --threads 1 --seed {}",
        first["seed"]
    ));
    assert_eq!(first, again.json());
    assert_eq!(
        [&first["input"], &first["expected"], &first["actual"]],
        ["3 2 1\n1 1\n1 1\n1 1\n", "6\n", "4\n"]
    );
    assert_eq!(
        (&first["mistake"], &first["cases"]),
        (&json!("rows-bounded-by-m"), &first["first_failure"])
    );
}

#[test]
fn compare_holds_the_engines_to_the_answer_files() {
    let sandbox = Sandbox::with("boj-23288/2.in", SMALL_MAP);
    sandbox.write("boj-23288/2.out", "7\n");
    sandbox.write("boj-23288/10.in", "2 2 1000000000000000000\n9 9\n9 9\n");
    sandbox.write("boj-23288/10.ans", "36000000000000000000\n");
    assert_eq!(sandbox.run("compare --from boj-23288 --cases 5 --json").json()["cases"], 7);

    sandbox.write("boj-23288/3.in", "2 2 2000000000\n1 1\n1 1\n");
    sandbox.write("boj-23288/3.out", "8000000000\n");
    assert_eq!(sandbox.run("compare --from boj-23288 --cases 0 --json").json()["cases"], 3);

    sandbox.write("boj-23288/10.ans", "36\n");
    assert_eq!(sandbox.run("compare --from boj-23288 --json").json()["first_failure"], 3);
    sandbox.write("boj-23288/2.out", "8\n");
    sandbox
        .run("compare --from boj-23288")
        .prints(1, "2.out does not hold the answer that naive gives");
    sandbox.run("check dice --from boj-23288 -- cat").refuses("2.out is not the right answer");
}

#[test]
fn inspect_tells_an_artifact_from_a_damaged_text_case() {
    let sandbox = Sandbox::with("crash-1f0c", "any bytes at all");
    sandbox.write("renamed", [0, 200, 7, 255, 1]);
    sandbox.write("case", "any bytes at all");
    sandbox.run("inspect dice crash-1f0c").prints(0, "Input\n  calls\n  new m1");
    sandbox.run("inspect dice renamed --plant score-rays").prints(1, "Mistake: score-rays");
    sandbox.run("inspect dice case").refuses("expected the header");
}

#[test]
fn inspect_makes_of_an_artifact_the_case_that_the_fuzzer_made() {
    for bytes in (1..=12).map(|it| [19 * it; 99]) {
        let input = DiceCase::arbitrary(&mut Unstructured::new(&bytes)).unwrap().input();
        let header = input.lines().next().unwrap();
        let shape = Vec::from_iter(header.split(' '));
        let call = format!("calls\n  new m1 rows={} cols={}", shape[0], shape[1]);
        let shown = Sandbox::with("crash-0", bytes).run("inspect dice crash-0").out;
        let is_shown = |start: &str| shown.contains(&format!("Input\n  {start}"));
        assert!(is_shown(&call) || is_shown(header), "{header}\n{shown}");
    }
}

#[test]
fn colour_is_for_terminals_that_want_it() {
    let has_colour = |prefix: &str| {
        Sandbox::new()
            .shell(&format!("{prefix} $GRIDCHECK compare --plant score-rays"))
            .out
            .contains('\x1b')
    };
    assert_eq!(
        ["", "CLICOLOR_FORCE=1", "CLICOLOR_FORCE=1 NO_COLOR=1"].map(has_colour),
        [false, true, false]
    );
}

#[test]
fn gen_writes_valid_pairs_and_overwrites_only_when_told_to() {
    let sandbox = Sandbox::with("suite/50.out", "precious");
    sandbox.run("gen 2048 --out suite").refuses("--force");
    assert_eq!(
        (sandbox.list("suite").len(), sandbox.read("suite/50.out").as_str()),
        (1, "precious")
    );
    sandbox.run("gen 2048 --out suite --force").prints(0, "int-overflow");
    assert_eq!(sandbox.list("suite").len(), 100);
    assert_eq!(sandbox.run("solve 2048 suite/50.in --strict").out, sandbox.read("suite/50.out"));

    assert!(
        sandbox.run("gen dice --out suite --cases 5 --force").err.contains("45 other .in files")
    );
    sandbox
        .run("gen codetree-cube --out package --layout kattis --cases 2")
        .prints(0, "Wrote 2 cases");
    assert_eq!(sandbox.list("package/data/secret"), ["01.ans", "01.in", "02.ans", "02.in"]);
}

#[test]
fn list_shows_every_problem_and_mistake() {
    let ran = Sandbox::new().run("list");
    for harness in Harness::all() {
        ran.prints(0, harness.judge().name);
        harness.mistakes().iter().for_each(|mistake| ran.prints(0, mistake.id));
    }
    assert!(ran.out.lines().all(|line| line.chars().count() <= 80), "{}", ran.out);
}

#[test]
fn every_command_has_an_example_and_completions() {
    let sandbox = Sandbox::new();
    let completions = sandbox.run("completions bash");
    for command in ["check", "compare", "inspect", "solve", "gen", "list", "completions"] {
        let help = sandbox.run(&format!("{command} --help"));
        assert!(
            help.out.split_once("Example").unwrap().1.contains(&format!("gridcheck {command}"))
        );
        completions.prints(0, command);
    }
    completions.prints(0, "kattis-2048");
    sandbox.run("--version").prints(0, env!("CARGO_PKG_VERSION"));
}
