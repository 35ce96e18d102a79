//! Searches for an input that an outside program gets wrong.

use std::cmp::Reverse;
use std::path::Path;

use crate::candidate::Candidate;
use crate::error::{Error, Result};
use crate::harness::{Event, Listener};
use crate::problem::{Bounds, Problem};
use crate::search::{self, Cases};
use crate::text::{self, InputFile};
use crate::{Program, Report, Search, investigate, store};

pub(crate) fn run<P: Problem>(
    problem: &P,
    program: &dyn Program,
    search: &Search,
    saved: &Path,
    listener: Listener,
) -> Result<Report> {
    let mut fixed = saved_cases(problem, saved, listener);
    if let Some(folder) = &search.from {
        fixed.extend(folder_cases(problem, folder, listener)?);
    }
    let mut aimed = problem.aimed();
    aimed.truncate(usize::try_from(search.cases).unwrap_or(usize::MAX));
    let generated = search.cases - aimed.len() as u64;
    fixed.append(&mut aimed);
    if fixed.is_empty() {
        return Err(Error::new("there is no case within the judge's limits to run"));
    }

    let cases = Cases { problem, fixed, generated, seed: search.seed };
    let candidate = Candidate::Outside(program);
    let searched = search::first_failure(&cases, &candidate, search, listener)?;
    investigate::conclude(&cases, &candidate, searched, listener)
}

/// Adds a reason to the report if the program passes every aimed case of this other problem.
pub(crate) fn try_as_sibling<P: Problem>(
    sibling: &P,
    program: &dyn Program,
    report: &mut Report,
) -> Result<()> {
    let aimed = sibling.aimed();
    for input in &aimed {
        report.runs += 1;
        if Candidate::Outside(program).try_on(sibling, input)?.is_some() {
            return Ok(());
        }
    }
    let (name, summary, count) = (sibling.judge().name, sibling.judge().summary, aimed.len());
    report.reasons.push(format!(
        "The program passes {count} cases of {name} ({summary}). If it was written for that \
         problem, check it as {name}."
    ));
    Ok(())
}

/// Newest first. Damage costs a note and never the run, and the file stays as it is.
fn saved_cases<P: Problem>(problem: &P, folder: &Path, listener: Listener) -> Vec<P::Input> {
    let skip =
        |what: &str, error: Error| listener(Event::Note(&format!("skipped {what}: {error}")));
    if !folder.exists() {
        return Vec::new();
    }
    let mut paths =
        store::inputs(folder).map_err(|error| skip("the saved cases", error)).unwrap_or_default();
    paths.sort_by_cached_key(|path| Reverse(path.metadata().and_then(|file| file.modified()).ok()));
    let read = |path| text::read_input(problem, &InputFile::open(path)?, Bounds::Judge, listener);
    paths
        .iter()
        .filter_map(|path| read(path).map_err(|error| skip("a saved case", error)).ok())
        .collect()
}

fn folder_cases<P: Problem>(
    problem: &P,
    folder: &Path,
    listener: Listener,
) -> Result<Vec<P::Input>> {
    let mut inputs = Vec::new();
    for path in store::some_inputs(folder)? {
        let file = InputFile::open(&path)?;
        let input = text::read_input(problem, &file, Bounds::Core, listener)?;
        if let Err(error) = text::read_input(problem, &file, Bounds::Judge, &|_| {}) {
            listener(Event::Note(&format!("skipped a case beyond the judge's limits: {error}")));
            continue;
        }
        if let Some(answer) = store::answer_of(&path) {
            let expected = problem.print_output(&problem.oracle(&input));
            // A wrong file must not put the blame on a right program.
            if text::read_answer(&InputFile::open(&answer)?, listener)? != expected {
                let (answer, input) = (answer.display(), path.display());
                return Err(Error::new(format!(
                    "{answer} is not the right answer to {input}, which is:\n{}",
                    expected.trim_end()
                )));
            }
        }
        inputs.push(input);
    }
    Ok(inputs)
}
