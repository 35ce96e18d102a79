//! Real wrong programs: the right ones in `tests/programs`, with the edits in `faults.json`.

use std::sync::LazyLock;
use std::time::Duration;

use gridcheck_check::suite::{self, SuiteCase};
use gridcheck_engine::jury::Jury;
use gridcheck_harness::Harness;
use gridcheck_runner::{Ending, Mode, Options};
use serde_json::Value;

use crate::sandbox::{GRIDCHECK, Sandbox, edited, lacks, program, project_file};

fn faults(kind: &str) -> Vec<Value> {
    serde_json::from_str::<Value>(&program("faults.json")).unwrap()[kind]
        .as_array()
        .unwrap()
        .clone()
}

/// A folder with the faulty program, its problem and its name.
fn planted(fault: &Value) -> (Sandbox, &str, &str) {
    let source = fault["source"].as_str().unwrap();
    let apply = |text: String, edit: &Value| {
        edited(&text, edit[0].as_str().unwrap(), edit[1].as_str().unwrap())
    };
    let text = fault["edits"].as_array().unwrap().iter().fold(program(source), apply);
    let problem = if source.to_lowercase().starts_with("dice") { "23288" } else { "23796" };
    (Sandbox::with(source, text), problem, source)
}

/// Calls `examine` with each fault of this kind in this language, and what `check` says of it.
fn for_each_fault(kind: &str, extension: &str, tool: &str, examine: impl Fn(&Value, &Value)) {
    if lacks(&[tool]) {
        return;
    }
    let mut examined = 0;
    for fault in
        faults(kind).iter().filter(|it| it["source"].as_str().unwrap().ends_with(extension))
    {
        let (sandbox, problem, source) = planted(fault);
        let result = sandbox.check(problem, source, "--shrink-runs 3000");
        assert_eq!(
            result["verdict"],
            fault["verdict"].as_str().unwrap_or("wrong-answer"),
            "{fault}\n{result}"
        );
        assert_eq!(
            size(problem, result["input"].as_str().unwrap()),
            fault["size"],
            "{fault}\n{result}"
        );
        examine(fault, &result);
        assert!(is_caught_by_the_default_suite(problem, &sandbox, source), "{fault}");
        examined += 1;
    }
    assert!(examined >= 4);
}

/// Tiles and their sum; or cells, moves and the sum of the cells.
fn size(problem: &str, input: &str) -> Value {
    let numbers: Vec<u64> = input.split_whitespace().flat_map(str::parse).collect();
    match problem {
        "23288" => vec![numbers[0] * numbers[1], numbers[2], numbers[3..].iter().sum()],
        _ => vec![numbers.iter().filter(|&&tile| tile > 0).count() as u64, numbers.iter().sum()],
    }
    .into()
}

fn is_caught_by_the_default_suite(problem: &str, sandbox: &Sandbox, source: &str) -> bool {
    static SUITES: LazyLock<[Vec<SuiteCase>; 2]> = LazyLock::new(|| {
        ["23796", "23288"].map(|it| {
            suite::run(&Harness::named(it).unwrap(), 50, 0, Jury::default(), &|_| {}).unwrap()
        })
    });
    let runner = sandbox.runner(source, Options::new(Duration::from_secs(2), 1 << 29));
    SUITES[usize::from(problem == "23288")].iter().any(|SuiteCase { input, expected, .. }| {
        let outcome = runner.run(input.as_bytes(), Mode::Usual).unwrap();
        outcome.ending != Ending::Finished
            || !outcome.output.split_whitespace().eq(expected.as_ref().unwrap().split_whitespace())
    })
}

fn is_named_quickly(fault: &Value, result: &Value) {
    assert_eq!(result["mistake"], fault["name"], "{result}");
    let count = |key: &str| result[key].as_u64().unwrap_or_else(|| panic!("no {key} in {result}"));
    assert!(count("first_failure") <= 20 && count("runs") <= 150, "{result}");
}

/// With no name at all, unless the fault has a `family`.
fn has_no_wrong_name(fault: &Value, result: &Value) {
    assert_eq!(result.get("mistake"), Some(&fault["family"]), "{fault}\n{result}");
}

#[test]
fn catalogued_mistakes_in_cpp() {
    for_each_fault("catalogued", ".cpp", "g++", is_named_quickly);
}

#[test]
#[ignore = "a long matrix"]
fn long_catalogued_mistakes_in_java() {
    for_each_fault("catalogued", ".java", "javac", is_named_quickly);
}

#[test]
#[ignore = "a long matrix"]
fn long_catalogued_mistakes_in_python() {
    for_each_fault("catalogued", ".py", "python3", is_named_quickly);
}

#[test]
#[ignore = "a long matrix"]
fn long_other_faults_in_cpp() {
    for_each_fault("uncatalogued", ".cpp", "g++", has_no_wrong_name);
}

#[test]
#[ignore = "a long matrix"]
fn nightly_other_faults_in_java() {
    for_each_fault("uncatalogued", ".java", "javac", has_no_wrong_name);
}

#[test]
#[ignore = "a long matrix"]
fn nightly_other_faults_in_python() {
    for_each_fault("uncatalogued", ".py", "python3", has_no_wrong_name);
}

#[test]
#[ignore = "fresh processes take minutes"]
fn nightly_each_fault_gets_the_same_verdict_and_name_warm_and_fresh() {
    if lacks(&["g++", "javac", "python3"]) {
        return;
    }
    for fault in ["catalogued", "uncatalogued"].into_iter().flat_map(faults) {
        let (sandbox, problem, source) = planted(&fault);
        let [warm, fresh] = ["", "--no-warm"].map(|flag| {
            let result = sandbox.check(problem, source, flag);
            [result["verdict"].clone(), result["mistake"].clone()]
        });
        assert!(warm == fresh && warm[0] != "pass", "{fault}\n{warm:?}\n{fresh:?}");
    }
}

#[test]
fn the_programs_cover_the_catalogue() {
    let faults = program("faults.json");
    for mistake in
        ["23796", "23288"].into_iter().flat_map(|it| Harness::named(it).unwrap().mistakes())
    {
        assert!(faults.contains(&format!("\"name\": \"{}\"", mistake.id)), "{}", mistake.id);
    }
}

/// `check` holds the Java to naive, and `compare` holds naive to core, on the same generated cases.
#[test]
#[ignore = "a long matrix"]
fn long_the_java_reference_naive_and_core_agree() {
    if lacks(&["javac"]) {
        return;
    }
    let sandbox = Sandbox::new();
    for (problem, name, cases) in
        [("23796", "Tiles", "1000"), ("23288", "Dice", "1000"), ("12100", "BestTile", "200")]
    {
        let source = project_file(&format!("reference/{name}.java")).display().to_string();
        let java = sandbox
            .run_words(&["check", problem, &source, "--cases", cases, "--seed", "1", "--json"])
            .json();
        let core =
            sandbox.run(&format!("compare {problem} --cases {cases} --seed 1 --json")).json();
        assert_eq!([&java["verdict"], &core["verdict"]], ["pass"; 2], "{java}\n{core}");

        sandbox.run(&format!("gen {problem} --out {problem} --cases 1")).prints(0, "Wrote");
        let launched = sandbox.shell(&format!("java '{source}' < {problem}/01.in"));
        assert_eq!(launched.out.replace(" \n", "\n"), sandbox.read(&format!("{problem}/01.out")));
    }
}

#[test]
fn a_solution_of_a_sibling_is_recognized() {
    let siblings = [
        ("23796", "codetree-2048"),
        ("kattis-2048", "codetree-2048"),
        ("dice", "codetree-2048"),
        ("dice", "codetree-cube"),
    ];
    for (problem, solved) in siblings {
        let line = format!("check {problem} --shrink-runs 0 -- '{GRIDCHECK}' solve {solved}");
        let said = Sandbox::new().run(&line).out.replace('\n', " ");
        assert!(said.contains(&format!("check it as {solved}")), "{said}");
    }
}
