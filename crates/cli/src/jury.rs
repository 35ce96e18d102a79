//! Builds the programs of `--reference`, `--validator` and `--checker`, and reads their exit codes.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use gridcheck_harness::{Checker, Error, Jury, Validator};
use gridcheck_runner::{Ending, Options, Outcome};

use crate::args::Check;
use crate::solution::{self, Built, Code, Solution};

/// The limits of a validator or a checker are only there to stop one that has run away.
const TOOL_TIME: Duration = Duration::from_secs(20);
const TOOL_MEMORY: u64 = 2 << 30;
const QUOTED_LINES: usize = 12;

#[derive(Default)]
pub(crate) struct Panel {
    reference: Option<Box<Solution>>,
    validator: Option<Tool>,
    checker: Option<Tool>,
}

struct Tool(Box<Solution>);

impl Panel {
    pub(crate) fn of_check(args: &Check) -> Result<Self> {
        Self::default()
            .with_reference(&args.jury.reference, solution::options(&args.chosen, &args.running))?
            .with_validator(&args.jury.validator)?
            .with_checker(&args.checker)
    }

    /// It has the solution's limits, but the usual compiler and flags of its own language.
    pub(crate) fn with_reference(
        self,
        source: &Option<PathBuf>,
        mut options: Options,
    ) -> Result<Self> {
        (options.compiler, options.flags) = (None, None);
        let reference = source.as_deref().map(|it| build("reference", it, &options)).transpose()?;
        Ok(Self { reference, ..self })
    }

    pub(crate) fn with_validator(self, source: &Option<PathBuf>) -> Result<Self> {
        Ok(Self { validator: Tool::build("validator", source)?, ..self })
    }

    fn with_checker(self, source: &Option<PathBuf>) -> Result<Self> {
        Ok(Self { checker: Tool::build("checker", source)?, ..self })
    }

    pub(crate) fn jury(&self) -> Jury<'_> {
        let mut jury = Jury::default();
        jury.reference = self.reference.as_deref().map(|it| it as _);
        jury.validator = self.validator.as_ref().map(|it| it as _);
        jury.checker = self.checker.as_ref().map(|it| it as _);
        jury
    }
}

fn build(role: &str, source: &Path, options: &Options) -> Result<Box<Solution>> {
    match Solution::build(Code::Source(source), options).with_context(|| format!("--{role}"))? {
        Built::Ready(solution) => Ok(solution),
        Built::Refused(log) => {
            bail!("the {role} {} does not compile\n{}", source.display(), solution::start_of(&log))
        }
    }
}

impl Tool {
    fn build(role: &str, source: &Option<PathBuf>) -> Result<Option<Self>> {
        let mut options = Options::new(TOOL_TIME, TOOL_MEMORY);
        options.warm = false;
        source.as_deref().map(|source| build(role, source, &options).map(Self)).transpose()
    }

    fn run(&self, arguments: &[&OsStr], input: &str) -> Result<Outcome, Error> {
        self.0.runner.run_with(arguments, input).map_err(solution::stopped)
    }
}

impl Validator for Tool {
    fn objection(&self, input: &str) -> Result<Option<String>, Error> {
        let outcome = self.run(&[], input)?;
        match (outcome.status, &outcome.ending) {
            (Some(0 | 42), _) => Ok(None),
            // A failed assertion ends a C program by a signal.
            (_, Ending::Crashed(_)) => Ok(Some(last_words(&outcome))),
            _ => Err(failure("validator", &outcome, input)),
        }
    }
}

impl Checker for Tool {
    fn objection(&self, input: &str, output: &str, answer: &str) -> Result<Option<String>, Error> {
        let unwritable = |cause| Error::new(format!("cannot write the checker's files: {cause}"));
        let folder = tempfile::tempdir().map_err(unwritable)?;
        let root = std::path::absolute(folder.path()).map_err(unwritable)?;
        let paths = ["input", "output", "answer"].map(|name| root.join(name));
        for (path, text) in paths.iter().zip([input, output, answer]) {
            fs::write(path, text).map_err(unwritable)?;
        }
        let outcome = self.run(&paths.each_ref().map(|path| path.as_os_str()), "")?;
        match outcome.status {
            Some(0) => Ok(None),
            Some(1 | 2) => Ok(Some(last_words(&outcome))),
            _ => Err(failure("checker", &outcome, input)),
        }
    }
}

/// The last line that it wrote, which in a traceback too is the one that says why.
fn last_words(outcome: &Outcome) -> String {
    let mut lines = outcome.output.lines().chain(outcome.errors.lines());
    match lines.rfind(|line| !line.trim().is_empty()) {
        Some(line) => line.trim().chars().take(300).collect(),
        None => outcome.ending.to_string(),
    }
}

fn failure(role: &str, outcome: &Outcome, input: &str) -> Error {
    let start = |text: &str| {
        let lines = text.lines().take(QUOTED_LINES);
        String::from_iter(
            lines.map(|line| format!("\n  {}", String::from_iter(line.chars().take(200)))),
        )
    };
    let (ending, errors, input) = (&outcome.ending, start(&outcome.errors), start(input));
    Error::new(format!("the {role} itself failed. {ending}{errors}\nThe input starts with:{input}"))
}
