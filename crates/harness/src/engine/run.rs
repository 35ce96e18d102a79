//! One run of a candidate, and its verdict.

use std::fmt;

use super::panics;
use crate::error::Result;

/// A judge's verdict. It displays as the `verdict` of the JSON report.
///
/// ```
/// assert_eq!(gridcheck_harness::Verdict::WrongAnswer.to_string(), "wrong-answer");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// No case failed.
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
        })
    }
}

/// What a candidate did with one input. [`Program`] has an example.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Run {
    /// [`Verdict::Pass`] if it ended normally, whatever it printed.
    pub verdict: Verdict,
    /// What it wrote to standard output.
    pub output: String,
    /// How it ended, in a sentence, if there is something to say.
    pub cause: String,
    /// The useful end of what it wrote to standard error.
    pub errors: String,
    /// Whether it was made by a shortcut, which [`Program::confirm`] does not take.
    pub provisional: bool,
    /// The output as it was printed, if `output` has been spaced anew or cut down to the answer.
    pub(crate) printed: Option<String>,
    pub(crate) has_extra: bool,
}

impl Run {
    /// A run that ended normally with this output.
    pub fn finished(output: String) -> Self {
        let (cause, errors) = (String::new(), String::new());
        Self {
            verdict: Verdict::Pass,
            output,
            cause,
            errors,
            provisional: false,
            printed: None,
            has_extra: false,
        }
    }

    /// The line of standard error that names what went wrong, or else how it ended.
    pub(crate) fn last_words(&self) -> String {
        let lines = || self.errors.lines().map(str::trim).filter(|line| !line.is_empty());
        let telling = lines().rfind(|line| line.contains("Error") || line.contains("Exception"));
        telling.or(lines().next_back()).unwrap_or(&self.cause).chars().take(160).collect()
    }

    /// Makes a run, in which a panic is a crash.
    pub(crate) fn guarded(run: impl FnOnce() -> Result<Self>) -> Result<Self> {
        panics::catch(run).unwrap_or_else(|errors| Ok(Self::panicked(errors)))
    }

    pub(crate) fn panicked(errors: String) -> Self {
        let cause = "It panicked.".to_owned();
        Self { verdict: Verdict::RuntimeError, cause, errors, ..Self::finished(String::new()) }
    }
}

/// An outside program, for [`Harness::check`](crate::Harness::check).
///
/// ```
/// use gridcheck_harness::{Error, Harness, Program, Run, Search};
///
/// struct AlwaysFour;
/// impl Program for AlwaysFour {
///     fn run(&self, _input: &str) -> Result<Run, Error> {
///         Ok(Run::finished("4\n".to_owned()))
///     }
/// }
/// let store = std::path::Path::new("no-saved-cases");
/// let report = Harness::named("dice")?.check(&AlwaysFour, &Search::new(9, 1), store, &|_| {})?;
/// assert_eq!(report.example.unwrap().input, "2 2 1\n1 2\n1 1\n");
/// # Ok::<(), Error>(())
/// ```
pub trait Program: Sync {
    /// Runs the program on one input. An error stops the whole job.
    fn run(&self, input: &str) -> Result<Run>;

    /// The same with no shortcut, to confirm a failure before it is reported.
    fn confirm(&self, input: &str) -> Result<Run> {
        self.run(input)
    }

    /// The whole numbers in its source.
    #[doc(hidden)]
    fn constants(&self) -> Vec<i64> {
        Vec::new()
    }

    /// A run of an instrumented copy, with a number for each branch that it took. `None` if there
    /// is no such copy, or it did not finish.
    #[doc(hidden)]
    fn trace(&self, _input: &str) -> Result<Option<(Run, Vec<u64>)>> {
        Ok(None)
    }

    /// The file that it reads in place of this input, judging by what it wrote to standard error.
    #[doc(hidden)]
    fn file_read(&self, _input: &str, _errors: &str) -> Result<Option<String>> {
        Ok(None)
    }
}
