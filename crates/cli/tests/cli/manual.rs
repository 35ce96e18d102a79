//! What the manual copies from the code is held to it.

use std::collections::BTreeSet;
use std::fs;

use gridcheck_description::shipped;
use gridcheck_harness::Harness;

use crate::sandbox::{SMALL_MAP, Sandbox, project_file};

fn page(path: &str) -> String {
    fs::read_to_string(project_file(path)).unwrap()
}

/// The table rows that start with a name in backticks, and those names.
fn rows(text: &str) -> Vec<(&str, &str)> {
    text.lines()
        .filter_map(|line| Some((line.strip_prefix("| `")?.split('`').next()?, line)))
        .collect()
}

fn section<'a>(text: &'a str, title: &str) -> &'a str {
    text.split("\n## ").find(|it| it.starts_with(title)).expect(title)
}

#[test]
fn the_problems_and_their_limits_are_the_codes() {
    let (problems, readme) = (page("docs/problems.md"), page("README.md"));
    let listed = Vec::from_iter(
        rows(&problems).into_iter().filter(|(name, _)| name.contains('-') && !name.contains(' ')),
    );
    assert_eq!(listed.len(), Harness::all().count());
    for judge in Harness::all().map(|it| it.judge()) {
        let (_, row) = listed.iter().find(|(name, _)| *name == judge.name).expect(judge.name);
        let limits = format!(" {} s, {} MiB |", judge.time.as_secs_f64(), judge.memory >> 20);
        assert!(row.ends_with(&limits), "{row}");
        assert!(judge.aliases.iter().all(|alias| row.contains(&format!("`{alias}`"))), "{row}");
        assert!(readme.contains(&format!("`{}`", judge.name)), "{}", judge.name);
    }
    let shipped = format!("시뮬레이션 {}개", shipped::ALL.len());
    assert!(page("docs/quickstart.ko.md").contains(&shipped));
}

#[test]
fn the_largest_inputs_are_those_that_the_reader_names() {
    let (sandbox, problems) = (Sandbox::new(), page("docs/problems.md"));
    let limits = section(&problems, "How large");
    for (command, input, in_error, in_manual) in [
        ("solve dice", "4097 2 1", "to 4096", "| `solve` | 2^62 | 4096 | 10^18 |"),
        ("solve dice", "2 2 0", "to 1000000000000000000 ", "| 10^18 |"),
        ("solve 2048", "3 0 0 0 0 0 0 0", "to 2^62", "| 2^62 |"),
        ("solve 12100", "33", "32", "a side of 32"),
    ] {
        sandbox.write("case.in", format!("{input}\n"));
        sandbox.run(&format!("{command} case.in")).refuses(in_error);
        assert!(limits.contains(in_manual), "{in_manual}");
    }
}

#[test]
fn the_mistakes_families_and_symptoms_are_the_codes() {
    let mistakes = page("docs/mistakes.md");
    let ids = |titles: &[&str]| -> BTreeSet<String> {
        titles
            .iter()
            .flat_map(|title| rows(section(&mistakes, title)))
            .map(|(id, _)| id.to_owned())
            .collect()
    };
    let catalogue = Harness::all().flat_map(|it| it.mistakes()).map(|it| it.id.to_owned());
    assert_eq!(ids(&["The board", "The die", "The best tile"]), catalogue.collect());

    // These two lists are not public, so they are read from their source.
    let quoted_ids = |path: &str| -> BTreeSet<String> {
        let source = page(&format!("crates/simulations/src/{path}"));
        let is_id =
            |it: &&str| it.len() > 3 && it.chars().all(|c| c == '-' || c.is_ascii_lowercase());
        let before_comma = source.split("\",").filter_map(|it| it.rsplit('"').next());
        before_comma.filter(is_id).map(str::to_owned).collect()
    };
    let families = quoted_ids("dice/families.rs").into_iter().filter(|it| it.contains('-'));
    assert_eq!(ids(&["Families"]), families.collect());
    let symptoms = quoted_ids("tiles/symptoms.rs");
    assert!(symptoms.len() >= 10 && ids(&["Symptoms"]).is_superset(&symptoms), "{symptoms:?}");
}

#[test]
fn every_flag_and_json_key_is_in_the_manual() {
    let sandbox = Sandbox::with("case.in", SMALL_MAP);
    let manual = page("docs/commands.md");
    for command in
        ["test", "scaffold", "check", "compare", "inspect", "solve", "gen", "validate", "describe"]
    {
        let help = sandbox.run(&format!("{command} --help")).out;
        let flags =
            help.lines().filter_map(|line| line.trim().strip_prefix("--")?.split(' ').next());
        let (known, unknown): (Vec<_>, Vec<_>) =
            flags.partition(|flag| manual.contains(&format!("--{flag}")));
        assert!(!known.is_empty() && unknown.is_empty(), "{command}: {unknown:?}");
    }
    let (commands, json) =
        (page("docs/commands.md"), sandbox.run("inspect dice case.in --json").json());
    for key in json.as_object().unwrap().keys() {
        assert!(section(&commands, "JSON").contains(&format!("`{key}`")), "{key}");
    }
}
