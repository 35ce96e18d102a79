//! One run of a candidate, and its verdict.

use std::fmt;
use std::time::Duration;

use crate::doubt::Doubt;
use crate::error::Result;
use crate::panics;

/// A judge's verdict. It displays as the `verdict` of the JSON report.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Verdict {
    /// Different legal inputs were held to known answers, and nothing is in doubt.
    #[default]
    Pass,
    /// The output differs from the expected one.
    WrongAnswer,
    /// A crash, a panic or an exit status other than 0.
    RuntimeError,
    /// Too much CPU time, or a wait without end.
    TimeLimit,
    /// Too much memory.
    MemoryLimit,
    /// Too much output.
    OutputLimit,
    /// A failure that did not repeat.
    Flaky,
    /// The program could not be built.
    CompileError,
    /// Neither a pass nor a failure can be claimed.
    Inconclusive,
}

impl Verdict {
    /// Whether the judge would refuse the program on an input that is legal.
    pub fn is_failure(self) -> bool {
        !matches!(self, Self::Pass | Self::CompileError | Self::Inconclusive)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Pass => "pass",
            Self::WrongAnswer => "wrong-answer",
            Self::RuntimeError => "runtime-error",
            Self::TimeLimit => "time-limit",
            Self::MemoryLimit => "memory-limit",
            Self::OutputLimit => "output-limit",
            Self::Flaky => "flaky",
            Self::CompileError => "compile-error",
            Self::Inconclusive => "inconclusive",
        })
    }
}

/// What a candidate did with one input.
#[derive(Clone, Debug, Default)]
pub struct Run {
    /// [`Verdict::Pass`] if it ended normally, whatever it printed.
    pub verdict: Verdict,
    /// What it wrote to standard output.
    pub output: String,
    /// How it ended, in a sentence, if there is something to say.
    pub cause: String,
    /// The useful end of what it wrote to standard error.
    pub errors: String,
    /// Why it may be no failure after all.
    pub doubts: Vec<Doubt>,
    /// Its CPU time and its peak of memory in bytes, or zero where they are not known.
    pub time: Duration,
    pub memory: u64,
    /// Whether it was made by a shortcut, which [`Mode::Fresh`] does not take.
    pub provisional: bool,
    /// The output as it was printed, if `output` has been spaced anew or cut down to the answer.
    pub printed: Option<String>,
    pub has_extra: bool,
}

impl Run {
    const PANICKED: &str = "It panicked.";

    /// A run that ended normally with this output.
    pub fn finished(output: String) -> Self {
        Self { output, ..Self::default() }
    }

    /// The line of standard error that names what went wrong, or else how it ended.
    pub fn last_words(&self) -> String {
        let lines = || self.errors.lines().map(str::trim).filter(|line| !line.is_empty());
        let telling = lines().rfind(|line| line.contains("Error") || line.contains("Exception"));
        telling.or(lines().next_back()).unwrap_or(&self.cause).chars().take(160).collect()
    }

    pub fn is_certain_overrun(&self) -> bool {
        self.verdict == Verdict::TimeLimit && self.doubts.is_empty()
    }

    /// Makes a run, in which a panic is a crash.
    pub fn guarded(run: impl FnOnce() -> Result<Self>) -> Result<Self> {
        panics::catch(run).unwrap_or_else(|errors| Ok(Self::panicked(errors)))
    }

    pub fn has_panicked(&self) -> bool {
        self.cause == Self::PANICKED
    }

    pub fn panicked(errors: String) -> Self {
        let cause = Self::PANICKED.to_owned();
        Self { verdict: Verdict::RuntimeError, cause, errors, ..Self::finished(String::new()) }
    }
}

/// An overrun on a longer input is slowness, and no endless loop.
pub const MAX_HANGING_BYTES: usize = 2000;

/// How a program is run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    /// With any shortcut that it has, such as a warm host or a cut-down time limit.
    Quick,
    /// As on the judge, to confirm a failure before it is reported. An overrun of a limit has its
    /// doubts.
    Fresh,
    /// The same on an input that cannot be shrunk further. It may wait until no doubt is left.
    Patient,
}

impl Mode {
    /// For an input that is not shrunk. To be slow on a long one is not what an endless loop does.
    pub fn confirming(input: &str) -> Self {
        if input.len() <= MAX_HANGING_BYTES { Self::Patient } else { Self::Fresh }
    }
}

/// An outside program. A closure with the signature of `run` is one too.
pub trait Program: Sync {
    /// Runs the program on one input. An error stops the whole job.
    fn run(&self, input: &str, mode: Mode) -> Result<Run>;

    /// Whether it is a function in a process that lasts, so that a run costs next to nothing.
    fn is_function(&self) -> bool {
        false
    }

    /// The whole numbers in its source.
    fn constants(&self) -> Vec<i64> {
        Vec::new()
    }

    /// A run of an instrumented copy, with a number for each branch that it took. `None` if there
    /// is no such copy, or it did not finish.
    fn trace(&self, _input: &str) -> Result<Option<(Run, Vec<u64>)>> {
        Ok(None)
    }
}

impl<F: Fn(&str, Mode) -> Result<Run> + Sync> Program for F {
    fn run(&self, input: &str, mode: Mode) -> Result<Run> {
        self(input, mode)
    }
}
