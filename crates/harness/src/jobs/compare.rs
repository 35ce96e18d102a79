//! Compares the oracle with `core`, or with a planted mistake, on a folder and on generated cases.

use std::path::Path;

use super::task::{BuiltIn, Task};
use super::{core, folder, read, replay};
use crate::engine::cases::Cases;
use crate::engine::findings::Findings;
use crate::engine::investigate::{conclude, unrepeated};
use crate::engine::run::{Run, Verdict};
use crate::engine::search::{self, FailingCase, Search, Searched};
use crate::engine::subject::Failure;
use crate::error::Result;
use crate::event::{Listener, note};
use crate::file::InputFile;

pub(crate) fn run<P: BuiltIn>(
    problem: &P,
    search: &Search,
    plant: Option<&str>,
    listener: Listener,
) -> Result<Findings> {
    let wide = &replay::widened(problem, plant);
    let subject = plant.map_or_else(|| Ok(core::subject(wide)), |id| replay::planted(wide, id))?;
    let paths = folder::inputs(search.from.as_deref())?;
    for (passed, path) in (0..).zip(&paths) {
        if let Some(findings) = try_file(problem, path, plant, listener)? {
            return Ok(findings.after(passed));
        }
    }

    let cases = Cases::seeded(wide, search.cases, search.seed);
    let findings = match search::first_failure(&cases, &subject, wide.tally(), search, listener)? {
        Searched::Failed(FailingCase { number, input, failure }) => {
            let findings = replay::examine(wide, &input, plant, listener)?;
            findings.unwrap_or_else(|| unrepeated(wide.print(&input), failure)).after(number)
        }
        passed => conclude(wide, &cases, &subject, passed, search, listener)?,
    };
    Ok(findings.after(paths.len() as u64))
}

/// Holds a file's answer to the oracle, and then `core` or the mistake to that.
fn try_file<P: BuiltIn>(
    problem: &P,
    path: &Path,
    plant: Option<&str>,
    listener: Listener,
) -> Result<Option<Findings>> {
    let file = InputFile::open(path)?;
    let (input, oracle) = match problem.read_file(&file, listener) {
        Ok(input) => (input, "naive"),
        Err(error) if plant.is_some() => return problem.read_oversized(&file).and(Err(error)),
        Err(_) => (problem.read_oversized(&file)?, "the oracle"),
    };
    if let Some(path) = folder::answer_to(path) {
        let (given, right) =
            (read::answer(&InputFile::open(&path)?, listener)?, problem.oracle(&input));
        if given != right {
            // This cannot be shrunk, because the file has no answer for any other input.
            let cause = format!("{} does not hold the answer that {oracle} gives.", path.display());
            let run = Run { verdict: Verdict::WrongAnswer, cause, ..Run::finished(right) };
            let failure = Failure { expected: Some(given), run };
            return Ok(Some(Findings::of_case(problem.print(&input), failure)));
        }
    } else {
        note(
            listener,
            &format!("{} has no .out file, so the oracle gives its answer", path.display()),
        );
    }
    replay::examine(&replay::widened(problem, plant), &input, plant, listener)
}
