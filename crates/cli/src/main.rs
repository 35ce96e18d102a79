//! The `gridcheck` command: arguments and printing. No other crate does either.

#![forbid(unsafe_code)]

mod args;
mod columns;
mod commands;
mod request;
mod shared;
mod staging;
mod table;

use std::process::ExitCode;

use clap::Parser;
use gridcheck_harness::Replayer;

use args::{Cli, Command};

/// How a printed command starts.
const PROGRAM: &str = "gridcheck";

fn main() -> ExitCode {
    shared::main(Replayer::Full, || match Cli::parse().command {
        Command::Solve(args) => commands::solve::run(&args),
        Command::Compare(args) => shared::compare::run(&args),
        Command::Inspect(args) => shared::inspect::run(&args),
        Command::Test(args) => commands::test::run(&args),
        Command::Scaffold(args) => commands::scaffold::run(&args),
        Command::Check(args) => commands::check::run(&args),
        Command::Gen(args) => commands::suite::run(&args),
        Command::Validate(args) => commands::validate::run(&args),
        Command::Describe(args) => commands::describe::run(&args),
        Command::List => commands::list::run(),
        Command::Completions { shell } => commands::completions(shell),
    })
}
