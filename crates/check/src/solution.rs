//! Joins the runner, which knows no problem, to the engine, which knows no language.

use std::collections::HashSet;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use gridcheck_engine::findings::{Findings, Reason};
use gridcheck_engine::{Doubt, Error, Event, Mode, Program, Result, Run, Usage, Verdict, lock};
use gridcheck_runner::{self as runner, Ending, Options, Outcome, Runner};

use crate::limits::Limits;
use crate::pace::Pace;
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

    /// Doubts a failure if the program may compute otherwise here than on the judge.
    pub(crate) fn doubt_narrow_long(&self, findings: &mut Findings) {
        if findings.verdict().is_failure() {
            findings.doubts.extend(self.doubt_of_long());
        }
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
        self.pace().slowest_finished
    }

    pub(crate) fn listen(&self, event: &Event) {
        self.pace().listen(event);
    }

    pub(crate) fn pace(&self) -> MutexGuard<'_, Pace> {
        lock(&self.pace)
    }

    /// The most that it has used, unless it has not run.
    pub(crate) fn usage(&self) -> Option<Usage> {
        // A warm run has only a time on the clock, and no memory of its own.
        let warm = self.pace().take_slowest_warm_input();
        if let Some(input) = warm {
            let _ = self.time(&self.runner, &input, runner::Mode::Fresh);
        }
        let (time_limit, memory_limit) = (self.runner.time_limit(), self.runner.memory_limit());
        self.pace().usage.map(|usage| Usage { time_limit, memory_limit, ..usage })
    }

    /// The ways to run it, the fastest first.
    pub(crate) fn runtimes(&self) -> impl Iterator<Item = &Runner> {
        self.limits.pypy(&self.runner).into_iter().chain([&self.runner])
    }

    /// A run that decides no verdict, under one of its [runtimes](Self::runtimes).
    pub(crate) fn time(&self, runner: &Runner, input: &str, mode: runner::Mode) -> Result<Run> {
        let run = run(runner, input, mode)?;
        self.pace().note_usage(&run, input);
        Ok(run)
    }

    /// As [`Mode::Fresh`], on an input that is likely to take too long.
    pub(crate) fn run_expecting_slowness(&self, input: &str) -> Result<Run> {
        self.limits.expect_slowness();
        self.run(input, Mode::Fresh)
    }

    /// The time after which [`Self::run_expecting_slowness`] stops the program.
    pub(crate) fn longest_run(&self) -> Duration {
        self.limits.longest_run(&self.runner)
    }
}

impl Program for Solution {
    fn run(&self, input: &str, mode: Mode) -> Result<Run> {
        let limit = self.runner.time_limit();
        let brief = if mode == Mode::Quick { self.pace().brief_time(limit, input) } else { None };
        let mut run = waiting::during(limit, || match brief {
            Some(brief) => run(&self.runner, input, runner::Mode::Within(brief)),
            None => self.limits.run(&self.runner, input, mode),
        })?;
        if let (Some(brief), Verdict::TimeLimit) = (brief, run.verdict) {
            self.limits.expect_slowness();
            run.provisional = true;
            run.cause = format!(
                "It was stopped early, after {:.2} s, which is far more than other inputs took.",
                brief.as_secs_f64()
            );
        }
        self.pace().note(&run, input);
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
    let mut doubts = if lacked_stack { vec![Doubt::SmallStack] } else { Vec::new() };
    if let Ending::Crashed(_) = ending {
        doubts.extend(missing_module(&errors).map(Doubt::MissingModule));
    }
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

/// The module that Python or Node died for the lack of.
fn missing_module(errors: &str) -> Option<String> {
    let of_python = errors.lines().last()?.strip_prefix("ModuleNotFoundError: No module named '");
    let of_node = || errors.lines().find_map(|it| it.strip_prefix("Error: Cannot find module '"));
    Some(of_python.or_else(of_node)?.split('\'').next()?.to_owned())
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
