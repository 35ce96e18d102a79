//! `cargo compare` and `cargo inspect`: the two commands that test `core`, with none of the solution
//! checker. Cargo builds this as an example of `gridcheck-harness`.

#![forbid(unsafe_code)]

mod shared;

use std::process::ExitCode;

use clap::Parser;
use gridcheck_harness::Replayer;

/// How a printed command starts.
const PROGRAM: &str = "cargo";

#[derive(Parser)]
#[command(bin_name = PROGRAM, about = None, max_term_width = 100)]
enum Command {
    Compare(shared::compare::Compare),
    Inspect(shared::inspect::Inspect),
}

fn main() -> ExitCode {
    shared::main(Replayer::Light, || match Command::parse() {
        Command::Compare(args) => shared::compare::run(&args),
        Command::Inspect(args) => shared::inspect::run(&args),
    })
}
