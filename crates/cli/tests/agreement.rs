//! `cargo test` runs this file first and stops at a failure. So a broken `core` shows within seconds,
//! as one explained case, and not minutes later as failures of unrelated commands.

use std::process::Command;

#[test]
fn core_agrees_with_naive() {
    for (problem, cases) in [("boj-23796", "5000"), ("boj-23288", "1000"), ("boj-12100", "200")] {
        let mut compare = Command::new(env!("CARGO_BIN_EXE_gridcheck"));
        let ran =
            compare.args(["compare", problem, "--cases", cases, "--seed", "1"]).output().unwrap();
        assert!(
            ran.status.success(),
            "\n{}",
            String::from_utf8_lossy(&[ran.stdout, ran.stderr].concat())
        );
    }
}
