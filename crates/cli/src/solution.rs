//! Joins the runner, which knows no problem, to the harness, which knows no language.

use std::ffi::OsString;
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::Result;
use gridcheck_harness::{Error, Event, Jury, Problem, Program, Report, Run, Search, Verdict};
use gridcheck_runner::{Ending, Options, Outcome, Runner};

use crate::args::RunFlags;
use crate::listening::{self, Tracer};
use crate::problem::Chosen;
use crate::waiting;

type Ran = Result<Outcome, gridcheck_runner::Error>;

/// What the user gave to be run.
#[derive(Clone, Copy)]
pub(crate) enum Code<'a> {
    Source(&'a Path),
    Command(&'a [OsString]),
}

pub(crate) enum Built {
    Ready(Box<Solution>),
    /// It does not compile, and this is what the compiler said.
    Refused(String),
}

/// A program that is ready to run.
pub(crate) struct Solution {
    pub(crate) runner: Runner,
    pace: Mutex<Pace>,
    tracer: Tracer,
}

/// What the runs so far have shown of the program's speed.
#[derive(Default)]
struct Pace {
    slowest_finished: Duration,
    has_timed_out: bool,
    /// Whether a run is cut short once it is far slower than any that finished. Shrinking would
    /// otherwise wait out the whole limit at every step.
    is_hurried: bool,
}

/// The judge's way to build and run a program, with the user's changes.
pub(crate) fn options(chosen: &Chosen, flags: &RunFlags) -> Options {
    let mut options = chosen.options.clone();
    options.time = flags.time_limit;
    options.memory = flags.memory_limit.map(|mib| mib << 20);
    options.output = flags.output_limit.map_or(options.output, |kib| (kib << 10) as usize);
    options.compiler.clone_from(&flags.compiler);
    options.flags = flags.flags.clone().map(|words| words.0);
    options.warm = !flags.no_warm;
    options
}

/// The report of a source that does not compile.
pub(crate) fn refusal(log: String) -> Report {
    let mut report = Report::new(Verdict::CompileError);
    let first_error =
        log.lines().find_map(|line| Some(&line[line.to_ascii_lowercase().find("error")?..]));
    report.summary = first_error.unwrap_or_default().chars().take(160).collect();
    report.errors = log;
    report
}

impl Solution {
    pub(crate) fn build(code: Code, options: &Options) -> Result<Built> {
        let runner = match code {
            Code::Source(path) => Runner::of_source(path, options),
            Code::Command(words) => Runner::of_command(words, options),
        };
        match runner {
            Ok(runner) => Ok(Built::Ready(Box::new(Self {
                runner,
                pace: Mutex::default(),
                tracer: Tracer::default(),
            }))),
            Err(gridcheck_runner::Error::Compile(log)) => Ok(Built::Refused(log)),
            Err(other) => Err(other.into()),
        }
    }

    /// One of many, of which none that is unreadable or lacks its toolchain may stop the others.
    pub(crate) fn build_submission(source: &Path, options: &Options) -> Result<Built> {
        Self::build(Code::Source(source), options).or_else(|error| match error.downcast_ref() {
            Some(gridcheck_runner::Error::Interrupted) => Err(error),
            _ => Ok(Built::Refused(format!("error: {error:#}"))),
        })
    }

    pub(crate) fn check(
        &self,
        problem: &Problem,
        jury: Jury,
        search: &Search,
        store: Option<&Path>,
        listener: &(dyn Fn(Event) + Sync),
    ) -> Result<Report> {
        let mut report = problem.check(self, jury, search, store, &|event| {
            self.listen(&event);
            listener(event);
        })?;
        // A warm host makes runs of its own.
        report.runs = self.runner.runs() + self.tracer.runs();
        if report.verdict == Verdict::Pass {
            report.coverage.extend(self.tracer.describe_unrun());
        }
        Ok(report)
    }

    /// The time of the slowest run that finished.
    pub(crate) fn slowest(&self) -> Duration {
        self.pace().slowest_finished
    }

    fn listen(&self, event: &Event) {
        if matches!(event, Event::Shrinking) {
            let mut pace = self.pace();
            pace.is_hurried = pace.has_timed_out;
        }
    }

    fn pace(&self) -> MutexGuard<'_, Pace> {
        self.pace.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The time for a hurried run, if the next is to be one.
    fn brief_time(&self) -> Option<Duration> {
        let (pace, limit) = (self.pace(), self.runner.time_limit());
        let brief = (pace.slowest_finished * 4).max(limit / 40).max(Duration::from_millis(50));
        (pace.is_hurried && brief < limit / 2).then_some(brief)
    }

    fn timed(&self, run: impl FnOnce() -> Ran) -> Result<Run, Error> {
        let outcome = waiting::during(self.runner.time_limit(), run).map_err(stopped)?;
        let mut pace = self.pace();
        match outcome.ending {
            Ending::Finished => pace.slowest_finished = pace.slowest_finished.max(outcome.time),
            Ending::OutOfTime(_) | Ending::Stalled(_) => pace.has_timed_out = true,
            _ => {}
        }
        Ok(judged(outcome))
    }
}

impl Program for Solution {
    fn run(&self, input: &str) -> Result<Run, Error> {
        let Some(brief) = self.brief_time() else { return self.timed(|| self.runner.run(input)) };
        let mut run = self.timed(|| self.runner.run_within(brief, input))?;
        if run.verdict == Verdict::TimeLimit {
            run.provisional = true;
            run.cause = format!(
                "It was stopped early, after {:.2} s. A larger input used up the whole limit.",
                brief.as_secs_f64()
            );
        }
        Ok(run)
    }

    fn confirm(&self, input: &str) -> Result<Run, Error> {
        self.timed(|| self.runner.run_fresh(input))
    }

    fn constants(&self) -> Vec<i64> {
        listening::constants(&self.runner)
    }

    fn trace(&self, input: &str) -> Result<Option<(Run, Vec<u64>)>, Error> {
        let traced = self.tracer.trace(&self.runner, input).map_err(stopped)?;
        Ok(traced.map(|(outcome, features)| (judged(outcome), features)))
    }

    fn file_read(&self, input: &str, errors: &str) -> Result<Option<String>, Error> {
        match self.runner.file_read(input, errors) {
            Err(gridcheck_runner::Error::Interrupted) => Ok(None),
            file => file.map_err(stopped),
        }
    }
}

pub(crate) fn judged(Outcome { ending, output, errors, warm, .. }: Outcome) -> Run {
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

/// A run that could not be made.
pub(crate) fn stopped(error: gridcheck_runner::Error) -> Error {
    match error {
        gridcheck_runner::Error::Interrupted => Error::interrupted(),
        other => Error::new(other),
    }
}

/// A compiler's first errors are the useful ones, since the later ones follow from them.
pub(crate) fn start_of(log: &str) -> String {
    const LINES: usize = 30;
    let mut lines: Vec<String> =
        log.lines().take(LINES).map(|line| line.chars().take(300).collect()).collect();
    if log.lines().count() > LINES {
        lines.push(format!("… {} more lines", log.lines().count() - LINES));
    }
    lines.join("\n")
}
