//! `gridcheck check`: joins the runner, which knows no problem, to the harness, which starts no process.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use gridcheck_harness::{Error, Program, Report, Run, Search, Verdict};
use gridcheck_runner::{Ending, Options, Outcome, Runner, Supervisor};

use crate::args::Check;
use crate::console::{self, Progress};
use crate::finding::Finding;
use crate::{Status, page};

/// Enough to go through every shape of map and every number of moves.
const DEFAULT_CASES: u64 = 2000;
const DEFAULT_PATIENCE: Duration = Duration::from_secs(20);

pub(crate) fn run(args: &Check) -> Result<Status> {
    page::check_destination(&args.output)?;
    let supervisor = Supervisor::start()?;
    let result = find(args);
    if supervisor.was_interrupted() {
        console::error("interrupted");
        return Ok(Status::Interrupted);
    }
    tell(args, result?)
}

fn find(args: &Check) -> Result<Finding> {
    let mut search = args.search.search(args.cases.unwrap_or(DEFAULT_CASES))?;
    search.patience = args.cases.is_none().then_some(DEFAULT_PATIENCE);

    let progress = Progress::new(args.problem.judge().name, search.cases);
    progress.stage("building");
    let built = match &args.source {
        Some(source) => Runner::of_source(source, &options(args)),
        None => Runner::of_command(&args.command, &options(args)),
    };
    progress.stage("");
    let report = match built {
        Ok(runner) => examine(args, &Solution(runner), &search, &progress)?,
        Err(gridcheck_runner::Error::Compile(log)) => {
            let mut report = Report::new(Verdict::CompileError);
            report.errors = log;
            report
        }
        Err(other) => return Err(other.into()),
    };

    let mut assurance = "No failing input was found. That is evidence, not proof.".to_owned();
    if search.patience.is_some() && report.cases < search.cases {
        assurance += "\nThe default time for the search ran out; --cases N runs all N.";
    }
    Ok(Finding { harness: args.problem, seed: Some(search.seed), report, assurance, saved: None })
}

fn tell(args: &Check, mut finding: Finding) -> Result<Status> {
    finding.saved = finding.report.example.as_ref().and_then(|example| {
        let saving = args.problem.save(example, Path::new(super::LOCAL_STORE));
        saving.map_err(|error| console::note(&error.to_string())).ok()
    });
    if finding.report.verdict == Verdict::CompileError {
        // Like every job that could not be done, it is told on standard error.
        console::error(&format!(
            "the program does not compile\n{}",
            start_of(&finding.report.errors)
        ));
        if !args.output.json {
            return page::write(&finding, &args.output).map(|()| finding.status());
        }
    }
    finding.deliver(&args.output)
}

fn options(args: &Check) -> Options {
    let judge = args.problem.judge();
    let mut options = Options::new(judge.time, judge.memory);
    options.time = args.time_limit;
    options.memory = args.memory_limit.map(|mib| mib << 20);
    options.output = args.output_limit.map_or(options.output, |kib| (kib << 10) as usize);
    options.compiler.clone_from(&args.compiler);
    options.flags = args.flags.clone().map(|words| words.0);
    options.warm = !args.no_warm;
    options
}

fn examine(
    args: &Check,
    solution: &Solution,
    search: &Search,
    progress: &Progress,
) -> Result<Report> {
    let (Solution(runner), store) = (solution, Path::new(super::LOCAL_STORE));
    let mut report =
        args.problem.check(solution, search, store, &|event| progress.listen(event))?;
    if report.first_failure == Some(1)
        && report.mistake.is_none()
        && let Some(example) = &report.example
        && let Some(file) = runner.file_read(&example.input, &report.errors)?
    {
        report.reasons.push(format!(
            "The program reads the file `{file}` instead of standard input. The judge has no such \
             file: read standard input, and write to standard output."
        ));
    }
    report.runs = runner.runs();
    Ok(report)
}

/// A compiler's first errors are the useful ones, since the later ones follow from them.
fn start_of(log: &str) -> String {
    const LINES: usize = 30;
    let mut lines: Vec<String> =
        log.lines().take(LINES).map(|line| line.chars().take(300).collect()).collect();
    if log.lines().count() > LINES {
        lines.push(format!("… {} more lines", log.lines().count() - LINES));
    }
    lines.join("\n")
}

struct Solution(Runner);

impl Program for Solution {
    fn run(&self, input: &str) -> Result<Run, Error> {
        self.0.run(input).map(judged).map_err(Error::new)
    }

    fn confirm(&self, input: &str) -> Result<Run, Error> {
        self.0.run_fresh(input).map(judged).map_err(Error::new)
    }
}

fn judged(Outcome { ending, output, errors, warm, .. }: Outcome) -> Run {
    let mut run = Run::finished(output);
    (run.errors, run.provisional) = (errors, warm);
    let (verdict, flag) = match ending {
        Ending::Finished => return run,
        Ending::OutOfTime(_) | Ending::Stalled(_) => (Verdict::TimeLimit, Some("--time-limit")),
        Ending::OutOfMemory(_) => (Verdict::MemoryLimit, Some("--memory-limit")),
        Ending::TooMuchOutput(_) => (Verdict::OutputLimit, Some("--output-limit")),
        _ => (Verdict::RuntimeError, None),
    };
    run.verdict = verdict;
    run.cause =
        flag.map_or(ending.to_string(), |flag| format!("{ending} {flag} changes the limit."));
    run
}
