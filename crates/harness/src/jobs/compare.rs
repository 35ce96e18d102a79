//! Compares `naive` with `core`, or with a planted mistake, on a folder and on generated cases.

use std::path::Path;

use gridcheck_core::tiles::Backend;

use crate::candidate::{self, Candidate, Run};
use crate::error::Result;
use crate::harness::{Event, Listener};
use crate::problem::{Bounds, Problem};
use crate::search::{self, Cases};
use crate::text::{self, InputFile};
use crate::{Report, Search, investigate, store};

pub(crate) fn run<P: Problem>(
    problem: &P,
    search: &Search,
    plant: Option<&str>,
    listener: Listener,
) -> Result<Report> {
    let candidate = Candidate::core_or_planted(problem, plant)?;
    let mut cases =
        Cases { problem, fixed: Vec::new(), generated: search.cases, seed: search.seed };
    // Cases that are too large for `naive` are held only to their answer file.
    let mut beyond_naive = 0;
    for path in search.from.as_deref().map_or(Ok(Vec::new()), store::some_inputs)? {
        let file = InputFile::open(&path)?;
        let answer = store::answer_of(&path);
        let bounds = match (plant, &answer) {
            (Some(_), _) => Bounds::Judge,
            (None, None) => Bounds::Naive,
            (None, Some(_)) => Bounds::Core,
        };
        let input = text::read_input(problem, &file, bounds, listener)?;
        let within_naive = text::read_input(problem, &file, Bounds::Naive, &|_| {}).is_ok();
        if let Some(answer) = answer {
            if let Some(report) = dispute(problem, &input, &answer, within_naive, listener)? {
                return Ok(report.after(cases.fixed.len() as u64 + beyond_naive));
            }
        } else {
            let note = format!("{} has no .out file, so naive gives its answer", file.name());
            listener(Event::Note(&text::printable(&note)));
        }
        if within_naive { cases.fixed.push(input) } else { beyond_naive += 1 }
    }
    let searched = search::first_failure(&cases, &candidate, search, listener)?;
    Ok(investigate::conclude(&cases, &candidate, searched, listener)?.after(beyond_naive))
}

/// The report of an answer file that the engines contradict. It cannot be shrunk, because the
/// file has no answer for any other input.
fn dispute<P: Problem>(
    problem: &P,
    input: &P::Input,
    answer: &Path,
    within_naive: bool,
    listener: Listener,
) -> Result<Option<Report>> {
    let expected = text::read_answer(&InputFile::open(answer)?, listener)?;
    let differs = |engine: &str, output: P::Output| {
        let cause = format!("{} does not hold the answer that {engine} gives.", answer.display());
        Some(Run { cause, ..Run::finished(problem.print_output(&output)).against(&expected)? })
    };
    let failure = candidate::catching_panics(|| match within_naive {
        true => differs("naive", problem.oracle(input)),
        false => Backend::available().find_map(|it| differs(it.name(), problem.core(input, it))),
    });
    Ok(failure.map(|run| Report::of_failure(problem.print(input), expected, run, None)))
}
