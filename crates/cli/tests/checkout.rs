//! What a developer of `core` meets: a program that is older than the checkout, and CI's summary.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use tempfile::TempDir;

const GRIDCHECK: &str = env!("CARGO_BIN_EXE_gridcheck");
const PROJECT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
const COMPARE: &str = "compare dice --cases 10 --seed 1";
const WALK: &str = "crates/core/src/dice/walk.rs";

fn copy(from: &Path, to: &Path) {
    if from.is_dir() {
        fs::create_dir_all(to).unwrap();
        let names = fs::read_dir(from).unwrap().map(|it| it.unwrap().file_name());
        names.for_each(|name| copy(&from.join(&name), &to.join(&name)));
    } else {
        fs::copy(from, to).unwrap();
    }
}

fn checkout() -> TempDir {
    let root = TempDir::new().unwrap();
    copy(&Path::new(PROJECT).join("crates/core"), &root.path().join("crates/core"));
    fs::write(root.path().join("map.in"), "2 2 1\n1 1\n1 1\n").unwrap();
    root
}

fn run(program: impl AsRef<Path>, line: &str, folder: &Path) -> Output {
    let mut command = Command::new(program.as_ref());
    command.args(line.split(' ')).current_dir(folder).env_remove("CARGO").output().unwrap()
}

#[track_caller]
fn assert_refused(ran: Output, line: &str) {
    let error = String::from_utf8(ran.stderr).unwrap();
    assert_eq!((ran.status.code(), ran.stdout.len()), (Some(2), 0), "{error}");
    assert!(
        error.contains("walk.rs differs") && error.ends_with(&format!("\ncargo {line}\n")),
        "{error}"
    );
}

#[test]
fn there_is_no_verdict_on_core_in_a_checkout_with_another() {
    let checkout = checkout();
    let (root, below) = (checkout.path(), &checkout.path().join("crates/core/src"));
    let lines = [(COMPARE, root), (COMPARE, below), ("inspect dice map.in --json", root)];
    for (line, folder) in lines {
        assert!(run(GRIDCHECK, line, folder).status.success(), "{line}");
    }
    fs::write(root.join(WALK), "// edited").unwrap();
    for (line, folder) in lines {
        assert_refused(run(GRIDCHECK, line, folder), line);
    }
    fs::remove_file(root.join(WALK)).unwrap();
    assert_refused(run(GRIDCHECK, COMPARE, root), COMPARE);
    // A planted mistake takes the place of `core`.
    let planted = run(GRIDCHECK, "compare dice --plant score-rays --seed 1", root);
    assert_eq!(planted.status.code(), Some(1));
}

#[test]
fn a_stale_build_refuses_from_any_folder() {
    let (checkout, elsewhere) = (checkout(), TempDir::new().unwrap());
    let built = checkout.path().join(Path::new(GRIDCHECK).file_name().unwrap());
    // Another test's child could hold a file that this process writes, and it could then not be run.
    assert!(Command::new("cp").arg(GRIDCHECK).arg(&built).status().unwrap().success());
    assert!(run(&built, COMPARE, elsewhere.path()).status.success());
    fs::write(checkout.path().join(WALK), "// edited").unwrap();
    assert_refused(run(&built, COMPARE, elsewhere.path()), COMPARE);
}

#[test]
fn another_project_with_a_core_is_no_checkout() {
    let project = TempDir::new().unwrap();
    fs::create_dir_all(project.path().join("crates/core/src")).unwrap();
    fs::write(project.path().join("crates/core/Cargo.toml"), "name = \"their-core\"").unwrap();
    assert!(run(GRIDCHECK, COMPARE, project.path()).status.success());
}

#[test]
#[cfg(unix)]
fn the_summary_of_a_log_ends_with_the_whole_command() {
    let folder = TempDir::new().unwrap();
    let report = run(GRIDCHECK, "compare dice --plant score-rays --seed 1", folder.path()).stdout;
    let piped = String::from_utf8(report).unwrap();
    let (start, _) = piped.split_once("echo '").unwrap();
    let of_file = format!("{start}cargo inspect boj-23288 .gridcheck/large/boj-23288/0a1b.in\n");
    for report in [piped.clone(), of_file] {
        let log = format!("Compiling\n{report}\nnote: inspect the log\nerror: test failed\n");
        fs::write(folder.path().join("log"), log).unwrap();
        let summary = run(Path::new(PROJECT).join(".ci/summary"), "log", folder.path()).stdout;
        let indented = String::from_iter(report.lines().map(|line| format!("    {line}\n")));
        assert_eq!(
            String::from_utf8(summary).unwrap(),
            format!("## The shrunk case\n\n{indented}")
        );
    }
}
