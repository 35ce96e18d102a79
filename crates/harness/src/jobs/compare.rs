//! Compares `naive` with `core`, or with a planted mistake, on a folder and on generated cases.

use gridcheck_core::tiles::Backend;

use crate::candidate::{self, Candidate, Run};
use crate::error::Result;
use crate::folder::{self, FolderCase};
use crate::harness::{Event, Listener};
use crate::problem::Problem;
use crate::search::{self, Cases};
use crate::{Report, Search, investigate, printable};

pub(crate) fn run<P: Problem>(
    problem: &P,
    search: &Search,
    plant: Option<&str>,
    listener: Listener,
) -> Result<Report> {
    let candidate = Candidate::core_or_planted(problem, plant)?;
    let mut cases =
        Cases { problem, fixed: Vec::new(), generated: search.cases, seed: search.seed };
    // For each case that is too large for `naive`, how many others come before it.
    let mut held_to_file = Vec::new();
    for case in folder::read(problem, search.from.as_deref(), listener)? {
        if let Some(error) = case.beyond_judge.clone().filter(|_| plant.is_some()) {
            return Err(error);
        }
        let by_naive = if case.answer.is_some() {
            case.beyond_naive.is_none() && !problem.is_slow_for_naive(&case.input)
        } else {
            case.beyond_naive.clone().map_or(Ok(()), Err)?;
            let note =
                format!("{} has no .out file, so naive gives its answer", case.path.display());
            listener(Event::Note(&printable(&note)));
            true
        };
        if let Some(report) = dispute(problem, &case, by_naive) {
            return Ok(report.after((cases.fixed.len() + held_to_file.len()) as u64));
        }
        if by_naive {
            cases.fixed.push(case.input)
        } else {
            held_to_file.push(cases.fixed.len() as u64)
        }
    }
    let searched = search::first_failure(&cases, &candidate, search, listener)?;
    let earlier = held_to_file.iter().filter(|&&before| before <= searched.passed).count();
    Ok(investigate::conclude(&cases, &candidate, searched, listener)?.after(earlier as u64))
}

/// The report of an answer file that the engines contradict. It cannot be shrunk, because the
/// file has no answer for any other input.
fn dispute<P: Problem>(problem: &P, case: &FolderCase<P>, by_naive: bool) -> Option<Report> {
    let (input, (path, expected)) = (&case.input, case.answer.as_ref()?);
    let differs = |engine: &str, output: P::Output| {
        let cause = format!("{} does not hold the answer that {engine} gives.", path.display());
        Some(Run { cause, ..Run::finished(problem.print_output(&output)).against(expected)? })
    };
    let failure = candidate::catching_panics(|| match by_naive {
        true => differs("naive", problem.oracle(input)),
        false => Backend::available().find_map(|it| differs(it.name(), problem.core(input, it))),
    })?;
    Some(Report::of_failure(problem.print(input), expected.clone(), failure, None))
}
