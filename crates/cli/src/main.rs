//! The `gridcheck` command. It is the only crate that prints.

#![forbid(unsafe_code)]

mod against;
mod args;
mod columns;
mod commands;
mod console;
mod files;
mod finding;
mod jury;
mod listening;
mod locate;
mod package;
mod page;
mod parsers;
mod problem;
mod sanitizers;
mod solution;
mod staging;
mod statement;
mod submissions;
mod table;
mod traced;
mod waiting;

use std::process::ExitCode;

use clap::Parser;

use args::{Cli, Command};

/// The exit codes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    NoFailingCase = 0,
    FailingCase = 1,
    JobNotDone = 2,
    Interrupted = 130,
}

fn main() -> ExitCode {
    if let Some(root) = commands::folder_with("crates/core") {
        gridcheck_harness::replay_from_checkout(root);
    }
    let result = match Cli::parse().command {
        Command::Solve(args) => commands::solve::run(&args),
        Command::Compare(args) => commands::compare::run(&args),
        Command::Inspect(args) => commands::inspect::run(&args),
        Command::Check(args) => commands::check::run(*args),
        Command::Gen(args) => commands::suite::run(args),
        Command::Validate(args) => commands::validate::run(args),
        Command::Describe(args) => commands::describe::run(&args),
        Command::List => commands::list::run(),
        Command::Completions { shell } => commands::completions(shell),
    };
    let status = result.unwrap_or_else(|error| {
        console::error(&format!("{error:#}"));
        Status::JobNotDone
    });
    ExitCode::from(status as u8)
}
