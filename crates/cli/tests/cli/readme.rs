//! The examples in the manual are run, so that they cannot go stale.

use std::fs;

use crate::sandbox::{Sandbox, lacks, project_file};

/// Runs each `$ gridcheck` line of the `console` blocks. What follows it must be in its output, in
/// order, with `...` for what is left out. `cargo compare` and `cargo inspect` are the same code.
fn run_examples(page: &str) -> usize {
    let sandbox = Sandbox::new();
    let copy = format!("mkdir docs && cp -r '{}' docs/", project_file("docs/examples").display());
    assert_eq!(sandbox.shell(&copy).code, 0);
    let text = fs::read_to_string(project_file(page)).unwrap();
    let blocks = text.split("```console").skip(1).map(|rest| rest.split("```").next().unwrap());
    let examples: Vec<_> = blocks.flat_map(|block| block.split("\n$ ").skip(1)).collect();
    for example in &examples {
        let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
        // Locating gets a budget of runs in place of its clock, so that load changes no result.
        let shows_a_fix = shown.contains(" +  ");
        let budget = match shows_a_fix {
            true => "--cases 100 --locate-time 600",
            false => "--no-locate",
        };
        let ran = sandbox.shell(&format!(
            r#"gridcheck() {{ [ "$1" = check ] && set -- "$@" {budget}; "$GRIDCHECK" "$@"; }}
               cargo() {{ gridcheck "$@"; }}
               {command} 2>&1"#
        ));
        assert!(ran.code < 2 || shown.starts_with("error:"), "{page}: {command}\n{}", ran.out);
        let mut rest = ran.out.as_str();
        for part in shown.split("...").map(str::trim) {
            let at = rest.find(part).unwrap_or_else(|| {
                panic!("{page}: {command}\nshows\n{part}\nbut prints\n{}", ran.out)
            });
            rest = &rest[at + part.len()..];
        }
    }
    examples.len()
}

#[test]
#[ignore = "a long matrix"]
fn long_the_examples_print_what_the_manual_shows() {
    if lacks(&["python3"]) {
        return;
    }
    assert!(run_examples("README.md") >= 4);
    let pages = fs::read_dir(project_file("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap());
    assert!(
        pages
            .filter(|name| name.ends_with(".md"))
            .map(|name| run_examples(&format!("docs/{name}")))
            .sum::<usize>()
            >= 4
    );
}
