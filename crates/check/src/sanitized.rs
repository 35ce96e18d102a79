//! The copy of a C or C++ solution that is built with sanitizers, and what it reports.

use std::collections::HashMap;
use std::sync::{Mutex, OnceLock};

use gridcheck_engine::{Result, Run, Verdict, lock};
use gridcheck_model::fingerprint;
use gridcheck_runner::{Mode, Runner};

use crate::solution::{self, Solution};

/// How each tool starts the line that says what it found.
const HEADINGS: [&str; 3] = ["runtime error: ", "Assertion '", "ERROR: AddressSanitizer: "];

/// What the sanitized copy did with an input.
#[derive(Clone)]
pub(crate) enum Sanitized {
    /// It finished with this output.
    Clean(String),
    /// The run's cause is the report.
    Reported(Run),
    /// There is no copy, or it met a limit, since the sanitizers cost time, memory and stack.
    Unknown,
}

/// The sanitized copy of a solution. It is built when it is first needed, and runs each input once.
pub(crate) struct SanitizedCopy<'a> {
    pub(crate) solution: &'a Solution,
    /// `None` within if the source is in another language, or the toolchain has no sanitizers.
    runner: OnceLock<Option<Runner>>,
    runs: Mutex<HashMap<u64, Sanitized>>,
}

impl<'a> SanitizedCopy<'a> {
    pub(crate) fn new(solution: &'a Solution) -> Self {
        Self { solution, runner: OnceLock::new(), runs: Mutex::default() }
    }

    pub(crate) fn runner(&self) -> Result<Option<&Runner>> {
        if self.runner.get().is_none() {
            let built = self.solution.runner.sanitized(None).map_err(solution::stopped)?;
            let _ = self.runner.set(built);
        }
        Ok(self.runner.get().and_then(Option::as_ref))
    }

    pub(crate) fn run(&self, text: &str) -> Result<Sanitized> {
        let Some(runner) = self.runner()? else { return Ok(Sanitized::Unknown) };
        let key = fingerprint(&text);
        if let Some(known) = lock(&self.runs).get(&key) {
            return Ok(known.clone());
        }
        let run = solution::run(runner, text, Mode::Usual)?;
        let result = match (run.verdict, report_in(&run.errors)) {
            (Verdict::RuntimeError, Some(cause)) => Sanitized::Reported(Run { cause, ..run }),
            (Verdict::Pass, _) => Sanitized::Clean(run.output),
            _ => Sanitized::Unknown,
        };
        lock(&self.runs).insert(key, result.clone());
        Ok(result)
    }
}

fn report_in(errors: &str) -> Option<String> {
    let (heading, rest) = errors.lines().find_map(|line| {
        HEADINGS.into_iter().find_map(|heading| Some((heading, line.split_once(heading)?.1)))
    })?;
    let what = match heading {
        "Assertion '" => format!("the assertion '{}", rest.trim_end_matches('.')),
        "runtime error: " => rest.chars().take(160).collect(),
        _ => rest.split(' ').next()?.to_owned(),
    };
    (what != "stack-overflow").then_some(what)
}
