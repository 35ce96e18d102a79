//! Every argument and flag, validated into types.

use std::ffi::OsString;
use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Parser, Subcommand, ValueEnum, ValueHint, value_parser};
use gridcheck_harness::{Harness, Search};

use crate::package::setup::Overrides;
use crate::parsers::{AnyProblemParser, ProblemParser, Words, folder, seconds_from, words};
use crate::problem::Chosen;

/// What one solution gets by default: enough to go through every shape of map and every number of
/// moves, unless the time runs out.
pub(crate) const SEARCH_TIME: Duration = Duration::from_secs(20);

/// Differential testing: a minimized failing input, and the reason.
#[derive(Parser)]
#[command(name = "gridcheck", version, propagate_version = true, max_term_width = 100)]
#[command(after_help = "Examples:
  gridcheck check 23796 Main.java
  gridcheck compare

Exit 0: no failing case. Exit 1: a failing case. Exit 2: the job could not be done.")]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub(crate) command: Command,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Find an input that your solution gets wrong, shrink it, and say why
    #[command(after_help = "Examples:
  gridcheck check 23796 Main.java
  gridcheck check 14499 mine.py --reference friend.cpp
  gridcheck check statement.md mine.py --reference brute.py
  gridcheck check mine.problem mine.cpp --reference brute.py
  gridcheck check any mine.cpp --reference brute.py --generator random_input.py
  gridcheck check contest/problem-a/
  gridcheck check dice solution.py --compiler pypy3
  gridcheck check dice -- ruby solution.rb

This is no sandbox: the program runs as you, with your files and your network.")]
    Check(Box<Check>),
    /// Compare every backend of the optimized core with the naive reference
    #[command(after_help = "Examples:
  gridcheck compare
  gridcheck compare 23796 --cases 10000000 --seed 7
  gridcheck compare 23796 --plant merge-twice")]
    Compare(Compare),
    /// Rerun, shrink and explain a fuzz artifact or a text case
    #[command(after_help = "Examples:
  gridcheck inspect 23796 fuzz/artifacts/tiles/crash-1f0c --save
  gridcheck inspect dice case.in --html walk.html")]
    Inspect(Inspect),
    /// Print the right answer to one input
    #[command(after_help = "Examples:
  gridcheck solve 23796 case.in
  gridcheck solve dice --strict < case.in")]
    Solve(Solve),
    /// Write a test suite: different legal inputs from the smallest to the largest, with their answers
    #[command(after_help = "Examples:
  gridcheck gen 23796 --out tests
  gridcheck gen kattis-2048 --out package --layout kattis
  gridcheck gen mine.problem --out tests --reference right.cpp")]
    Gen(Gen),
    /// Say whether files are legal inputs of a problem
    #[command(after_help = "Example:\n  gridcheck validate mine.problem samples/*.in")]
    Validate(Validate),
    /// Turn a problem's statement into a description
    #[command(after_help = "Examples:
  gridcheck describe statement.md
  gridcheck describe page.html --out mine.problem

Exit 0: all was read. Exit 1: a draft, with `# unread:` lines. Exit 2: the file is no statement.")]
    Describe(Describe),
    /// List the problems, the mistakes and the engines
    #[command(after_help = "Example:\n  gridcheck list")]
    List,
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(gridcheck completions bash)")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

#[derive(Args)]
pub(crate) struct Solve {
    /// The problem's name or alias
    #[arg(value_parser = ProblemParser)]
    pub(crate) problem: Harness,
    /// The input; standard input if absent or `-`
    pub(crate) file: Option<PathBuf>,
    /// The implementation [default: the fastest that this CPU runs]
    #[arg(long, value_parser = ["naive", "portable", "avx2", "avx512"])]
    pub(crate) engine: Option<String>,
    /// Refuse anything but the judge's exact format and limits
    #[arg(long)]
    pub(crate) strict: bool,
}

#[derive(Args)]
pub(crate) struct Compare {
    /// The problem's name or alias [default: every problem]
    #[arg(value_parser = ProblemParser)]
    pub(crate) problem: Option<Harness>,
    /// How many cases to generate for each problem [default: 100,000, or 2000 for boj-12100]
    #[arg(long, value_name = "N")]
    pub(crate) cases: Option<u64>,
    #[command(flatten)]
    pub(crate) search: SearchFlags,
    /// Put a mistake from `gridcheck list` in place of core
    #[arg(long, value_name = "MISTAKE")]
    pub(crate) plant: Option<String>,
    #[command(flatten)]
    pub(crate) output: OutputFlags,
}

#[derive(Args)]
pub(crate) struct Inspect {
    /// The problem's name or alias
    #[arg(value_parser = ProblemParser)]
    pub(crate) problem: Harness,
    /// A fuzz artifact or a text case; `-` for standard input
    #[arg(default_value = "-")]
    pub(crate) file: PathBuf,
    /// Put a mistake from `gridcheck list` in place of core
    #[arg(long, value_name = "MISTAKE")]
    pub(crate) plant: Option<String>,
    /// Keep the case among the project's regressions, or outside the project in .gridcheck/
    #[arg(long)]
    pub(crate) save: bool,
    #[command(flatten)]
    pub(crate) output: OutputFlags,
}

#[derive(Args)]
#[command(override_usage = "gridcheck check [OPTIONS] <PROBLEM> <SOURCE>...
       gridcheck check [OPTIONS] <PROBLEM> -- <COMMAND>...
       gridcheck check [OPTIONS] <PACKAGE>")]
pub(crate) struct Check {
    /// A name from `gridcheck list`, a description (.problem), a statement (.md, .html or .txt), a Kattis package's folder, or `any`
    #[arg(value_parser = AnyProblemParser, value_name = "PROBLEM", value_hint = ValueHint::FilePath, hide_possible_values = true)]
    pub(crate) chosen: Chosen,
    /// Your solution in C, C++, Java, Python, JavaScript, Rust, Go or Kotlin; or a class's, or their folder
    #[arg(value_name = "SOURCE")]
    pub(crate) sources: Vec<PathBuf>,
    /// Or the command that runs it
    #[arg(last = true, conflicts_with_all = ["sources", "compiler", "flags"])]
    pub(crate) command: Vec<OsString>,
    #[command(flatten)]
    pub(crate) jury: JuryFlags,
    /// A program that judges an output: a testlib checker, or a Kattis output validator
    #[arg(long, value_name = "SOURCE")]
    pub(crate) checker: Option<PathBuf>,
    /// Run this one input, unshrunk, and show the output whether it is right or not
    #[arg(long, value_name = "FILE", conflicts_with_all = ["cases", "from"])]
    pub(crate) input: Option<PathBuf>,
    /// Also write a row for each source, for a spreadsheet
    #[arg(long, value_name = "FILE")]
    pub(crate) csv: Option<PathBuf>,
    /// How many cases to try [default: as many as fit in 20 seconds, up to 10000; 2000 for a simulation; 400 for each of several]
    #[arg(long, value_name = "N")]
    pub(crate) cases: Option<u64>,
    /// Try the generated case of this number first, as a failure's Repeat line does
    #[arg(long, value_name = "N", conflicts_with = "input", value_parser = clap::value_parser!(u64).range(1..=1 << 24))]
    pub(crate) start_with: Option<u64>,
    /// How long a failing case may be shrunk; Ctrl-C also ends that early [default: 30]
    #[arg(long, value_name = "SECONDS", value_parser = seconds_from(0.0))]
    pub(crate) shrink_time: Option<Duration>,
    /// How many runs shrinking may make. Alone it replaces the clock, so that load changes no result
    #[arg(long, value_name = "N")]
    pub(crate) shrink_runs: Option<u64>,
    #[command(flatten)]
    pub(crate) locating: crate::locate::Flags,
    #[command(flatten)]
    pub(crate) search: SearchFlags,
    #[command(flatten)]
    pub(crate) output: OutputFlags,
    #[command(flatten)]
    pub(crate) running: RunFlags,
}

impl Check {
    /// Its problem, and what the flags say of a package's jury.
    pub(crate) fn overrides(&mut self) -> anyhow::Result<(&mut Chosen, Overrides<'_>)> {
        let Self { chosen, jury: flags, checker, running, search, .. } = self;
        Ok((chosen, Overrides { flags, checker, running, threads: search.search(1)?.threads }))
    }

    pub(crate) fn search(&self, default_cases: u64) -> anyhow::Result<Search> {
        let (cases, package) = (self.cases.unwrap_or(default_cases), &self.chosen.package);
        let mut search = self.search.search(if package.is_some() { 1 } else { cases })?;
        if let Some(package) = package {
            let can_generate = self.chosen.problem.can_generate(self.chosen.panel.jury());
            search.cases = if can_generate { cases } else { 0 };
            search.tests.clone_from(&package.data.tests);
        }
        if let Some(statement) = &self.chosen.statement {
            search.samples = statement.samples(self.checker.is_some());
        }
        search.patience = self.cases.is_none().then_some(SEARCH_TIME);
        (search.start_with, search.is_interrupted) =
            (self.start_with, gridcheck_runner::Supervisor::is_interrupted);
        (search.shrink_time, search.shrink_runs) = (self.shrink_time, self.shrink_runs);
        Ok(search)
    }
}

#[derive(Args, Clone, Default)]
pub(crate) struct JuryFlags {
    /// A solution that is taken to be right, such as an accepted one or a brute force
    #[arg(long, value_name = "SOURCE")]
    pub(crate) reference: Option<PathBuf>,
    /// A program that reads an input, and exits 0 or 42 if it is legal
    #[arg(long, value_name = "SOURCE")]
    pub(crate) validator: Option<PathBuf>,
    /// A program that is given a number from 1 up, and prints one input for it
    #[arg(long, value_name = "SOURCE")]
    pub(crate) generator: Option<PathBuf>,
    /// A folder of headers such as testlib.h, for every C and C++ program; may be repeated
    #[arg(long, value_name = "DIR", value_parser = folder, value_hint = ValueHint::DirPath)]
    pub(crate) include: Vec<PathBuf>,
}

#[derive(Args)]
pub(crate) struct Validate {
    /// A name from `gridcheck list`, a description (.problem), a statement (.md, .html or .txt), a Kattis package's folder, or `any`
    #[arg(value_parser = AnyProblemParser, value_name = "PROBLEM", value_hint = ValueHint::FilePath, hide_possible_values = true)]
    pub(crate) chosen: Chosen,
    /// The inputs; `-` for standard input
    #[arg(required = true, value_name = "FILE")]
    pub(crate) files: Vec<PathBuf>,
    /// A program that reads an input, and exits 0 or 42 if it is legal
    #[arg(long, value_name = "SOURCE")]
    pub(crate) validator: Option<PathBuf>,
    /// A folder of headers for it, such as testlib.h; may be repeated
    #[arg(long, value_name = "DIR", value_parser = folder, value_hint = ValueHint::DirPath)]
    pub(crate) include: Vec<PathBuf>,
    /// Also refuse any white space but single spaces, and a line feed after every line
    #[arg(long)]
    pub(crate) strict: bool,
}

#[derive(Args)]
pub(crate) struct Describe {
    /// A saved page (.html), Markdown, or text copied from a page; `-` for standard input
    #[arg(value_hint = ValueHint::FilePath)]
    pub(crate) statement: PathBuf,
    /// Write the description to this file, whose name should end in .problem
    #[arg(long, value_name = "FILE")]
    pub(crate) out: Option<PathBuf>,
    /// Overwrite that file
    #[arg(long, requires = "out")]
    pub(crate) force: bool,
}

#[derive(Args, Default)]
pub(crate) struct RunFlags {
    /// The compiler or interpreter, in place of the usual one
    #[arg(long, value_name = "PROGRAM", value_hint = ValueHint::CommandName, help_heading = "Running")]
    pub(crate) compiler: Option<OsString>,
    /// Its flags, in place of the usual ones, as in --flags '-O0 -fsanitize=address'
    #[arg(long, allow_hyphen_values = true, value_parser = words, help_heading = "Running")]
    pub(crate) flags: Option<Words>,
    /// CPU time for one case [default: the judge's for the language]
    #[arg(long, value_name = "SECONDS", value_parser = seconds_from(0.01), help_heading = "Running")]
    pub(crate) time_limit: Option<Duration>,
    /// Memory for one case [default: the judge's for the language]
    #[arg(long, value_name = "MIB", value_parser = value_parser!(u64).range(16..=1 << 20), help_heading = "Running")]
    pub(crate) memory_limit: Option<u64>,
    /// Output for one case [default: 1024, or 65536 for a description]
    #[arg(long, value_name = "KIB", value_parser = value_parser!(u64).range(1..=1 << 16), help_heading = "Running")]
    pub(crate) output_limit: Option<u64>,
    /// Start a fresh process for every case, even for Python, Java and JavaScript
    #[arg(long, help_heading = "Running")]
    pub(crate) no_warm: bool,
}

#[derive(Args)]
pub(crate) struct Gen {
    /// A name from `gridcheck list`, a description (.problem), a statement (.md, .html or .txt), a Kattis package's folder, or `any`
    #[arg(value_parser = AnyProblemParser, value_name = "PROBLEM", value_hint = ValueHint::FilePath, hide_possible_values = true)]
    pub(crate) chosen: Chosen,
    /// The folder to write to
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub(crate) out: PathBuf,
    #[command(flatten)]
    pub(crate) jury: JuryFlags,
    /// Submissions, or folders of them, that the suite must catch; a case is added for any that it misses
    #[arg(long, value_name = "SOURCE", num_args = 1..)]
    pub(crate) against: Vec<PathBuf>,
    /// How many cases to write
    #[arg(long, value_name = "N", default_value_t = 50, value_parser = value_parser!(u32).range(1..=100_000))]
    pub(crate) cases: u32,
    /// The same seed gives the same files
    #[arg(long, value_name = "S", default_value_t = 0)]
    pub(crate) seed: u64,
    /// How the files are named and placed
    #[arg(long, value_enum, default_value_t = Layout::Flat)]
    pub(crate) layout: Layout,
    /// Overwrite files of the same names
    #[arg(long)]
    pub(crate) force: bool,
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Layout {
    /// DIR/01.in and DIR/01.out
    Flat,
    /// DIR/data/secret/01.in and 01.ans, as in a Kattis problem package
    Kattis,
}

#[derive(Args)]
pub(crate) struct SearchFlags {
    /// The same seed gives the same cases [default: a random one, which is printed]
    #[arg(long, value_name = "S", default_value_t = rand::random::<u32>().into(), hide_default_value = true)]
    pub(crate) seed: u64,
    /// First run the NAME.in and NAME.out pairs in this folder
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub(crate) from: Option<PathBuf>,
    /// How many cases run at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl SearchFlags {
    pub(crate) fn search(&self, cases: u64) -> anyhow::Result<Search> {
        anyhow::ensure!(cases > 0 || self.from.is_some(), "--cases 0 runs nothing without --from");
        let mut search = Search::new(cases, self.seed);
        search.from.clone_from(&self.from);
        search.threads =
            self.threads.and_then(|it| NonZero::new(it.into())).unwrap_or(search.threads);
        Ok(search)
    }
}

#[derive(Args)]
pub(crate) struct OutputFlags {
    /// Print the result as one line of JSON
    #[arg(long)]
    pub(crate) json: bool,
    /// Also write a self-contained page to step through the case
    #[arg(long, value_name = "FILE")]
    pub(crate) html: Option<PathBuf>,
}
