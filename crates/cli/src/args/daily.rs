//! The arguments of `test` and `scaffold`.

use std::path::PathBuf;

use clap::{Args, ValueEnum, ValueHint};

use super::{JuryFlags, ProblemParser, RunFlags};

#[derive(Args)]
pub(crate) struct Test {
    /// Your solution [default: the only one in this folder]
    #[arg(value_hint = ValueHint::FilePath)]
    pub(crate) source: Option<PathBuf>,
    /// Run again whenever the source or a sample is saved
    #[arg(long)]
    pub(crate) watch: bool,
    /// Print the result as one line of JSON
    #[arg(long)]
    pub(crate) json: bool,
    #[command(flatten)]
    pub(crate) jury: JuryFlags,
    /// A program that judges an output: a testlib checker, or a Kattis output validator
    #[arg(long, value_name = "SOURCE")]
    pub(crate) checker: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) running: RunFlags,
}

#[derive(Args)]
pub(crate) struct Scaffold {
    /// A statement (.md, .html or .txt), a description (.problem), or a description's name from `gridcheck list`
    #[arg(value_parser = ProblemParser, value_name = "PROBLEM", value_hint = ValueHint::FilePath, hide_possible_values = true)]
    pub(crate) problem: PathBuf,
    /// Which program to start
    #[arg(value_enum)]
    pub(crate) part: JuryPart,
    /// Write it to this new file, and not to standard output
    #[arg(long, value_name = "FILE")]
    pub(crate) out: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum JuryPart {
    /// Prints the right answer, however slowly
    Reference,
    /// Judges an output, where several are right
    Checker,
    /// Refuses an input that breaks a rule which the description lacks
    Validator,
}
