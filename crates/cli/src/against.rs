//! `gen --against`: makes sure that a suite catches some submissions.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use gridcheck_harness::{Example, Jury, Problem, Search, Verdict};
use gridcheck_runner::{Options, Supervisor};

use crate::args::SEARCH_TIME;
use crate::solution::{Built, Solution};

pub(crate) enum Catch {
    /// By the suite's case of this number, from 1.
    By(usize, Verdict),
    /// By no case of the suite, but by this one.
    Needs(Example, Verdict),
    Never,
    /// With the compiler's words, or why there are none.
    NotBuilt(String),
}

/// Runs a submission on the suite in `folder`, and looks further if that catches nothing.
pub(crate) fn catch(
    problem: &Problem,
    jury: Jury,
    source: &Path,
    options: &Options,
    folder: &Path,
    seed: u64,
) -> Result<Catch> {
    let solution = match Solution::build_submission(source, options)? {
        Built::Ready(solution) => solution,
        Built::Refused(log) => return Ok(Catch::NotBuilt(log)),
    };
    let check = |search: &Search| solution.check(problem, jury, search, None, &|_| {});
    let mut of_suite = Search::new(0, seed);
    (of_suite.from, of_suite.shrink_time) = (Some(folder.to_owned()), Some(Duration::ZERO));
    let report = check(&of_suite)?;
    if let Some(number) = report.first_failure {
        return Ok(Catch::By(number as usize, report.verdict));
    }
    let mut further = Search::new(problem.default_cases(), seed);
    further.patience = Some(SEARCH_TIME);
    further.is_interrupted = Supervisor::is_interrupted;
    let report = check(&further)?;
    Ok(report.example.map_or(Catch::Never, |example| Catch::Needs(example, report.verdict)))
}
