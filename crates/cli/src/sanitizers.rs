//! After a pass in C or C++, looks for undefined behaviour that happened to give the right answer.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use gridcheck_harness::{Error, Jury, Problem, Program, Report, Run, Search, Verdict};
use gridcheck_locate::crash_line;
use gridcheck_runner::{Ending, Runner};

use crate::solution::{self, Solution};

/// The share of a search against the clock.
const TIME: Duration = Duration::from_secs(3);
const CASES: u64 = 400;
/// A search of so many cases gets one in this many, but at least enough to reach every bound.
const ONE_IN: u64 = 100;
const LEAST_CASES: u64 = 64;
/// Each report costs the time to find its line.
const SHRINK_RUNS: u64 = 80;
const SHOWN_CHARACTERS: usize = 200;

/// How each tool starts the line that says what it found.
const HEADINGS: [&str; 3] = ["runtime error: ", "Assertion '", "ERROR: AddressSanitizer: "];

/// What a sanitizer reported on one input.
struct Alarm {
    input: String,
    line: Option<usize>,
    what: String,
}

/// Adds a warning to a pass, or replaces it if the reported input gets a wrong answer after all.
pub(crate) fn follow_up(
    report: &mut Report,
    (solution, source): (&Solution, &Path),
    (problem, jury, search): (&Problem, Jury, &Search),
) -> Result<()> {
    let Some(alarm) = examine(problem, (&solution.runner, source), jury, search)? else {
        return Ok(());
    };
    let mut retry = search.clone();
    (retry.cases, retry.from, retry.start_with) = (0, None, None);
    retry.tests.clear();
    retry.samples = vec![(alarm.input.clone(), None)];
    let retried = solution.check(problem, jury, &retry, None, &|_| {});
    match retried.ok().filter(|it| it.verdict != Verdict::Pass) {
        Some(failure) => {
            *report = failure;
            report.warnings.push(format!("{}.", alarm.summary()));
        }
        None => report.warnings.push(alarm.warning()),
    }
    Ok(())
}

/// `None` also if the source is in another language, or the toolchain has no sanitizers.
fn examine(
    problem: &Problem,
    (runner, source): (&Runner, &Path),
    jury: Jury,
    passed: &Search,
) -> Result<Option<Alarm>> {
    let Some(runner) = runner.sanitized(None)? else { return Ok(None) };
    let mut search = passed.clone();
    search.cases = passed.cases.min(match passed.patience {
        Some(_) => CASES,
        None => LEAST_CASES.max(passed.cases / ONE_IN),
    });
    (search.patience, search.start_with) = (passed.patience.map(|_| TIME), None);
    (search.shrink_time, search.shrink_runs) = (search.patience, Some(SHRINK_RUNS));
    if search.cases == 0 {
        return Ok(None);
    }
    let found = problem.find_crash(&Sanitized(runner), jury, &search)?;
    Ok(found.map(|(input, run)| Alarm {
        input,
        line: crash_line(&run.errors, source),
        what: run.cause,
    }))
}

impl Alarm {
    fn summary(&self) -> String {
        let place = self.line.map(|line| format!(" at line {line}")).unwrap_or_default();
        format!("A sanitizer reports undefined behaviour{place}: {}", self.what)
    }

    fn warning(&self) -> String {
        let start = String::from_iter(self.input.chars().take(SHOWN_CHARACTERS));
        let rest = if start.len() < self.input.len() { " …" } else { "" };
        format!(
            "{}. No wrong answer came of it here, but one may on the judge. The input, with / \
             between its lines: {}{rest}",
            self.summary(),
            start.trim_end().replace('\n', " / ")
        )
    }
}

/// It fails only by a report, since the sanitizers themselves cost time, memory and stack.
struct Sanitized(Runner);

impl Program for Sanitized {
    fn run(&self, input: &str) -> Result<Run, Error> {
        let outcome = self.0.run(input).map_err(solution::stopped)?;
        let mut run = Run::finished(outcome.output);
        if let (Ending::Crashed(_), Some(what)) = (outcome.ending, report_in(&outcome.errors)) {
            (run.verdict, run.cause, run.errors) = (Verdict::RuntimeError, what, outcome.errors);
        }
        Ok(run)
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
