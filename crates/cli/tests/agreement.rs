//! `cargo test` runs this file first and stops at a failure. So a broken `core` shows within seconds,
//! as one explained case, and not minutes later as failures of unrelated commands.

use std::path::Path;
use std::process::Command;

const PROJECT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
const REGRESSIONS: &str = "crates/harness/regressions";

fn compare(arguments: &[&str]) {
    let mut compare = Command::new(env!("CARGO_BIN_EXE_gridcheck"));
    compare.args(["compare", "--seed", "1"]).args(arguments).current_dir(PROJECT);
    let ran = compare.output().unwrap();
    let said = [ran.stdout, ran.stderr].concat();
    assert!(ran.status.success(), "\n{}", String::from_utf8_lossy(&said));
}

#[test]
fn core_agrees_with_naive() {
    // A saved case goes first, since its name says which old fault is back.
    for entry in Path::new(PROJECT).join(REGRESSIONS).read_dir().unwrap().map(Result::unwrap) {
        if entry.path().is_dir() {
            let folder = format!("{REGRESSIONS}/{}", entry.file_name().display());
            compare(&["--from", &folder, "--cases", "0"]);
        }
    }
    for (problem, cases) in [("boj-23796", "5000"), ("boj-23288", "1000"), ("boj-12100", "200")] {
        compare(&[problem, "--cases", cases]);
    }
}
