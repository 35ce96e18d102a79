//! Every argument and flag, validated into types.

mod daily;

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PathBufValueParser, PossibleValue, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum, ValueHint, value_parser};
use gridcheck_description::shipped;
use gridcheck_harness::Harness;
use gridcheck_model::text::shell;

use crate::shared::compare::Compare;
use crate::shared::flags::{OutputFlags, SearchFlags, SimulationParser};
use crate::shared::inspect::Inspect;
pub(crate) use daily::{JuryPart, Scaffold, Test};

/// Differential testing: a minimized failing input, and the reason.
#[derive(Parser)]
#[command(name = "gridcheck", version, propagate_version = true, max_term_width = 100)]
#[command(
    after_help = "To check a contest solution such as main.cpp, save the problem's statement beside it as main.txt
and a brute force as main_brute.py, and run `gridcheck check main.cpp`.

Examples:
  gridcheck test
  gridcheck check main.cpp
  gridcheck check 23796 Main.java
  gridcheck compare

Exit 0: a pass. Exit 1: a failing case. Exit 2: the job could not be done. Exit 3: inconclusive."
)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub(crate) command: Command,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Run your solution on the samples and on its saved failures
    #[command(after_help = "Examples:
  gridcheck test
  gridcheck test B.cpp --watch

The samples are found beside the source: test/1.in with test/1.out, those of a statement such as
B.md, or what oj, acc, atcoder-tools or cph has downloaded.")]
    Test(Box<Test>),
    /// Find an input that your solution gets wrong, shrink it, and say why
    #[command(after_help = "Examples:
  gridcheck check B.cpp
  gridcheck check 23796 Main.java
  gridcheck check 1260 main.py --library testcase-ac
  gridcheck check 14499 mine.py --reference friend.cpp
  gridcheck check statement.md mine.py --reference brute.py
  gridcheck check mine.problem mine.cpp --reference brute.py
  gridcheck check any mine.cpp --reference brute.py --generator random_input.py
  gridcheck check contest/problem-a/
  gridcheck check dice solution.py --compiler pypy3
  gridcheck check dice -- ruby solution.rb

With only a SOURCE such as B.cpp, the rest is found beside it: the problem as B.md, B.html, B.txt,
B.problem or statement.*; a slow but sure solution as brute.*; and any gen.*, checker.* or validator.*.

This is no sandbox: your own program runs as you, with your files and your network.")]
    Check(Box<Check>),
    /// Start a reference, a checker or a validator in Python, with the input already read
    #[command(after_help = "Example:\n  gridcheck scaffold B.md reference --out brute.py")]
    Scaffold(Scaffold),
    Compare(Compare),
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
    #[arg(value_parser = SimulationParser)]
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
#[command(override_usage = "gridcheck check [OPTIONS] <SOURCE>
       gridcheck check [OPTIONS] <PROBLEM> <SOURCE>...
       gridcheck check [OPTIONS] <PROBLEM> -- <COMMAND>...
       gridcheck check [OPTIONS] <PACKAGE>")]
pub(crate) struct Check {
    /// A name from `gridcheck list`, a description (.problem), a statement (.md, .html or .txt), the folder of a Kattis package or of testcase-ac, a Baekjoon number in a library, or `any`. Left out, it is found beside the SOURCE
    #[arg(value_parser = ProblemParser, value_name = "PROBLEM", value_hint = ValueHint::FilePath, hide_possible_values = true)]
    pub(crate) problem: PathBuf,
    /// Your solution in C, C++, Java, Python, JavaScript, Rust, Go or Kotlin; or a class's, or their folder
    #[arg(value_name = "SOURCE")]
    pub(crate) sources: Vec<PathBuf>,
    /// Or the command that runs it
    #[arg(last = true, conflicts_with_all = ["sources", "compiler", "flags"])]
    pub(crate) command: Vec<OsString>,
    /// Check again whenever the source or another of the job's files is saved
    #[arg(long, conflicts_with = "command")]
    pub(crate) watch: bool,
    /// A clone of testcase-ac, so that a Baekjoon problem's number is a PROBLEM
    #[arg(long, value_name = "DIR", value_parser = folder, value_hint = ValueHint::DirPath)]
    pub(crate) library: Option<PathBuf>,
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
    /// Do not look for the faulty line after a failure
    #[arg(long)]
    pub(crate) no_locate: bool,
    /// How long that may take; Ctrl-C also ends it early [default: 15, or 4 for each of several]
    #[arg(long, value_name = "SECONDS", value_parser = seconds_from(0.0), conflicts_with = "no_locate")]
    pub(crate) locate_time: Option<Duration>,
    /// Write each line's coverage and each edit's effect as JSON, to measure the ranking by
    #[arg(long, value_name = "FILE", hide = true)]
    pub(crate) evidence: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) search: SearchFlags,
    #[command(flatten)]
    pub(crate) output: OutputFlags,
    #[command(flatten)]
    pub(crate) running: RunFlags,
}

#[derive(Args)]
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
    #[arg(value_parser = ProblemParser, value_name = "PROBLEM", value_hint = ValueHint::FilePath, hide_possible_values = true)]
    pub(crate) problem: PathBuf,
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

#[derive(Args)]
pub(crate) struct RunFlags {
    /// The compiler or interpreter, in place of the usual one
    #[arg(long, value_name = "PROGRAM", value_hint = ValueHint::CommandName, help_heading = "Running")]
    pub(crate) compiler: Option<OsString>,
    /// Its flags, in place of the usual ones, as in --flags '-O0 -fsanitize=address'
    #[arg(long, allow_hyphen_values = true, value_parser = words, help_heading = "Running")]
    pub(crate) flags: Option<Words>,
    /// CPU time for one case, exactly and on this machine [default: the judge's for the language]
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
    #[arg(value_parser = ProblemParser, value_name = "PROBLEM", value_hint = ValueHint::FilePath, hide_possible_values = true)]
    pub(crate) problem: PathBuf,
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

#[derive(Clone)]
pub(crate) struct Words(pub(crate) Vec<String>);

fn words(text: &str) -> Result<Words, &'static str> {
    shell::split(text).map(Words).ok_or("a quote is not closed")
}

fn folder(text: &str) -> Result<PathBuf, &'static str> {
    Some(PathBuf::from(text)).filter(|path| path.is_dir()).ok_or("there is no such folder")
}

fn seconds_from(least: f64) -> impl Fn(&str) -> Result<Duration, String> + Clone {
    move |text| {
        let seconds = text.parse().ok().filter(|seconds| (least..=3600.0).contains(seconds));
        seconds.map(Duration::from_secs_f64).ok_or(format!("expected seconds from {least} to 3600"))
    }
}

/// Takes any word, which the plan resolves, and gives the names that are built in to shell completion.
#[derive(Clone)]
struct ProblemParser;

impl TypedValueParser for ProblemParser {
    type Value = PathBuf;

    fn parse_ref(
        &self,
        command: &clap::Command,
        arg: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<PathBuf, clap::Error> {
        PathBufValueParser::new().parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        let described = shipped::ALL.iter().map(|&(name, _)| PossibleValue::new(name));
        Some(Box::new(SimulationParser.possible_values()?.chain(described)))
    }
}
