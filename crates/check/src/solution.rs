//! Joins the runner, which knows no problem, to the engine, which knows no language.

use std::collections::HashSet;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use gridcheck_engine::findings::{Findings, Reason};
use gridcheck_engine::{Doubt, Error, Event, Mode, Program, Result, Run, Verdict, lock};
use gridcheck_runner::{self as runner, Ending, Options, Outcome, Runner};

use crate::limits::Limits;
use crate::rules::Known;
use crate::tracer::Tracer;
use crate::{traced, waiting};

/// What is to be run.
#[derive(Clone)]
pub enum Code<'a> {
    Source(&'a Path),
    Command(&'a [OsString]),
    /// What an earlier job built.
    Built(Arc<Solution>),
    /// A source that the compiler has already refused, and what it said.
    Refused(&'a Path, String),
}

impl Code<'_> {
    pub(crate) fn source(&self) -> Option<&Path> {
        match self {
            Self::Source(path) | Self::Refused(path, _) => Some(path),
            Self::Command(_) => None,
            Self::Built(solution) => solution.source.as_deref(),
        }
    }
}

/// A program that is ready to run.
pub struct Solution {
    pub(crate) runner: Runner,
    pub(crate) source: Option<PathBuf>,
    known: Known,
    limits: Limits,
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

impl Solution {
    pub(crate) fn build(
        code: &Code,
        options: &Options,
        known: Known,
    ) -> Result<Arc<Self>, runner::Error> {
        let runner = match code {
            Code::Source(path) => Runner::of_source(path, &options.for_source(path))?,
            Code::Command(words) => Runner::of_command(words, options)?,
            Code::Built(solution) => return Ok(Arc::clone(solution)),
            Code::Refused(_, log) => return Err(runner::Error::Compile(log.clone())),
        };
        let source = code.source().map(Path::to_owned);
        let limits = Limits::new(options, known);
        Ok(Arc::new(Self {
            runner,
            source,
            known,
            limits,
            pace: Mutex::default(),
            tracer: Tracer::default(),
        }))
    }

    /// Adds what only the runner knows to the findings of a search.
    pub(crate) fn annotate(&self, findings: &mut Findings) -> Result<()> {
        if let Some(case) = &findings.case
            && case.run.verdict != Verdict::Pass
            && findings.cases == 1
            && findings.mistake().is_none()
        {
            let file = self.file_read(&case.input, &case.run.errors)?;
            if self.known.site {
                findings.reasons.extend(file.map(Reason::ReadsFile));
            } else {
                let written = || self.runner.file_written(&case.input).ok().flatten();
                findings.doubts.extend(file.or_else(written).map(Doubt::NamedFile));
            }
        }
        if self.output_rests_on_a_guess(findings) {
            findings.doubts.push(Doubt::GuessedEncoding);
        }
        if findings.case.as_ref().is_some_and(|case| case.run.verdict != Verdict::Pass) {
            findings.doubts.extend(self.doubt_of_long());
        }
        if findings.is_out_of_time && self.runner.lacks_warm_host() {
            findings.remarks.push(
                "This system cannot keep Python up between cases, so fewer fit in the time."
                    .to_owned(),
            );
        }
        // A warm host makes runs of its own.
        findings.runs = self.runner.runs() + self.tracer.runs();
        if findings.verdict() == Verdict::Pass {
            findings.remarks.extend(self.tracer.describe_unrun());
        }
        if self.limits.needed_pypy() {
            findings.remarks.push(
                "CPython was too slow for some inputs, so PyPy ran those. Submit it as PyPy."
                    .to_owned(),
            );
        }
        Ok(())
    }

    pub(crate) fn doubt_of_long(&self) -> Option<Doubt> {
        let source = self.source.as_ref()?;
        self.runner.has_narrower_long().then(|| Doubt::NarrowLong(source.display().to_string()))
    }

    /// Whether a wrong answer has text that came out of a source in a legacy encoding.
    fn output_rests_on_a_guess(&self, findings: &Findings) -> bool {
        let (Some(case), Some(source)) = (&findings.case, &self.source) else { return false };
        let is_legacy = |bytes: Vec<u8>| str::from_utf8(&bytes).is_err() && !bytes.contains(&0);
        let foreign = |text: &str| text.chars().filter(|it| !it.is_ascii()).collect::<HashSet<_>>();
        // Characters that the right answer has too were evidently read rightly.
        let expected = foreign(case.expected.as_deref().unwrap_or_default());
        case.run.verdict == Verdict::WrongAnswer
            && !expected.is_empty()
            && !foreign(&case.run.output).is_subset(&expected)
            && fs::read(source).is_ok_and(is_legacy)
    }

    /// The file that it reads in place of this input, judging by what it wrote to standard error.
    pub(crate) fn file_read(&self, input: &str, errors: &str) -> Result<Option<String>> {
        match self.runner.file_read(input, errors) {
            Err(runner::Error::Interrupted) => Ok(None),
            file => file.map_err(stopped),
        }
    }

    /// The time of the slowest run that finished.
    pub(crate) fn slowest(&self) -> Duration {
        lock(&self.pace).slowest_finished
    }

    pub(crate) fn listen(&self, event: &Event) {
        match (event, &mut *lock(&self.pace)) {
            (Event::Shrinking, pace) => pace.is_hurried = pace.has_timed_out,
            // Another search begins.
            (Event::Stage(..), pace) => {
                *pace = Pace { slowest_finished: pace.slowest_finished, ..Pace::default() }
            }
            _ => {}
        }
    }

    /// The time for a hurried run, if the next is to be one.
    fn brief_time(&self) -> Option<Duration> {
        let pace = lock(&self.pace);
        let limit = self.runner.time_limit();
        let brief = (pace.slowest_finished * 4).max(limit / 40).max(Duration::from_millis(50));
        (pace.is_hurried && brief < limit / 2).then_some(brief)
    }

    fn timed(&self, run: impl FnOnce() -> Result<Run>) -> Result<Run> {
        let run = waiting::during(self.runner.time_limit(), run)?;
        let mut pace = lock(&self.pace);
        match run.verdict {
            Verdict::Pass => pace.slowest_finished = pace.slowest_finished.max(run.time),
            Verdict::TimeLimit => pace.has_timed_out = true,
            _ => {}
        }
        Ok(run)
    }
}

impl Program for Solution {
    fn run(&self, input: &str, mode: Mode) -> Result<Run> {
        let (Mode::Quick, Some(brief)) = (mode, self.brief_time()) else {
            return self.timed(|| self.limits.run(&self.runner, input, mode));
        };
        let mut run = self.timed(|| run(&self.runner, input, runner::Mode::Within(brief)))?;
        if run.verdict == Verdict::TimeLimit {
            run.provisional = true;
            run.cause = format!(
                "It was stopped early, after {:.2} s. A larger input used up the whole limit.",
                brief.as_secs_f64()
            );
        }
        Ok(run)
    }

    fn constants(&self) -> Vec<i64> {
        traced::parse(&self.runner).map(|source| source.constants()).unwrap_or_default()
    }

    fn trace(&self, input: &str) -> Result<Option<(Run, Vec<u64>)>> {
        let traced = self.tracer.trace(&self.runner, input).map_err(stopped)?;
        Ok(traced.map(|(outcome, features)| (judged(outcome), features)))
    }
}

pub(crate) fn in_runner(mode: Mode) -> runner::Mode<'static> {
    match mode {
        Mode::Quick => runner::Mode::Usual,
        Mode::Fresh | Mode::Patient => runner::Mode::Fresh,
    }
}

pub(crate) fn run(runner: &Runner, input: &str, mode: runner::Mode) -> Result<Run> {
    runner.run(input.as_bytes(), mode).map(judged).map_err(stopped)
}

pub(crate) fn judged(outcome: Outcome) -> Run {
    let Outcome { ending, output, errors, time, memory, lacked_stack, warm, .. } = outcome;
    let doubts = if lacked_stack { vec![Doubt::SmallStack] } else { Vec::new() };
    let limit = |flag: &str| format!("{ending} {flag} changes the limit.");
    let (verdict, cause) = match ending {
        Ending::Finished => (Verdict::Pass, String::new()),
        Ending::OutOfTime(_) | Ending::Stalled(_) => (Verdict::TimeLimit, limit("--time-limit")),
        Ending::OutOfMemory(_) => (Verdict::MemoryLimit, limit("--memory-limit")),
        Ending::TooMuchOutput(_) => (Verdict::OutputLimit, limit("--output-limit")),
        Ending::Crashed(_) => (Verdict::RuntimeError, ending.to_string()),
    };
    Run { verdict, cause, errors, time, memory, doubts, provisional: warm, ..Run::finished(output) }
}

/// A run that could not be made.
pub(crate) fn stopped(error: runner::Error) -> Error {
    match error {
        runner::Error::Interrupted => Error::interrupted(),
        other => Error::new(other),
    }
}

/// `file:line`, for a compiler that gives the place in another form, as Python does.
pub fn place_of_refusal(log: &str, source: &Path) -> Option<String> {
    let place = format!("{}:{}", source.display(), gridcheck_locate::crash_line(log, source)?);
    (!log.contains(&place)).then_some(place)
}

/// A compiler's first errors are the useful ones, since the later ones follow from them.
pub fn start_of(log: &str) -> String {
    const LINES: usize = 30;
    let mut lines: Vec<String> =
        log.lines().take(LINES).map(|line| line.chars().take(300).collect()).collect();
    if log.lines().count() > LINES {
        lines.push(format!("… {} more lines", log.lines().count() - LINES));
    }
    lines.join("\n")
}
