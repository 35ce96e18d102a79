//! Searches for an input that an outside program gets wrong.

use std::cmp::Reverse;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::candidate::Candidate;
use crate::error::{Error, Result};
use crate::harness::{Event, Listener};
use crate::problem::{Bounds, Problem};
use crate::search::{self, Cases};
use crate::text::{self, InputFile};
use crate::{Program, Report, Run, Search, Verdict, folder, investigate, store};

pub(crate) fn run<P: Problem>(
    problem: &P,
    program: &dyn Program,
    search: &Search,
    saved: &Path,
    listener: Listener,
) -> Result<Report> {
    let mut fixed = saved_cases(problem, saved, listener);
    fixed.extend(folder_cases(problem, search, listener)?);
    let mut aimed = problem.aimed();
    aimed.truncate(usize::try_from(search.cases).unwrap_or(usize::MAX));
    let generated = search.cases - aimed.len() as u64;
    fixed.append(&mut aimed);
    if fixed.is_empty() {
        return Err(Error::new("there is no case within the judge's limits to run"));
    }

    let cases = Cases { problem, fixed, generated, seed: search.seed };
    let attempt = |program: &dyn Program| -> Result<(bool, Report)> {
        let candidate = Candidate::Outside(program);
        let searched = search::first_failure(&cases, &candidate, search, listener)?;
        let failed_for_real = searched.failure.as_ref().is_some_and(|run| !run.provisional);
        Ok((failed_for_real, investigate::conclude(&cases, &candidate, searched, listener)?))
    };
    let watched = Watched { program, took_shortcut: AtomicBool::new(false) };
    let (failed_for_real, first) = attempt(&watched)?;
    if first.verdict != Verdict::Flaky || !watched.took_shortcut.into_inner() {
        return Ok(first);
    }

    // The shortcut may be to blame, so the search is made again without it.
    let (_, second) = attempt(&Confirming(program))?;
    let (runs, passed) = (first.runs + second.runs, second.verdict == Verdict::Pass);
    if passed && !failed_for_real {
        listener(Event::Note("a case failed once in a warm run, but none did in a fresh process"));
    }
    Ok(Report { runs, ..if passed && failed_for_real { first } else { second } })
}

struct Watched<'a> {
    program: &'a dyn Program,
    took_shortcut: AtomicBool,
}

impl Program for Watched<'_> {
    fn run(&self, input: &str) -> Result<Run> {
        self.program
            .run(input)
            .inspect(|run| _ = self.took_shortcut.fetch_or(run.provisional, Relaxed))
    }

    fn confirm(&self, input: &str) -> Result<Run> {
        self.program.confirm(input)
    }
}

struct Confirming<'a>(&'a dyn Program);

impl Program for Confirming<'_> {
    fn run(&self, input: &str) -> Result<Run> {
        self.0.confirm(input)
    }
}

/// Adds a reason to the report if the program passes every aimed case of this other problem.
pub(crate) fn try_as<P: Problem>(
    other: &P,
    program: &dyn Program,
    report: &mut Report,
) -> Result<()> {
    let aimed = other.aimed();
    for input in &aimed {
        report.runs += 1;
        if Candidate::Outside(program).try_on(other, input)?.is_some() {
            return Ok(());
        }
    }
    let (name, summary, count) = (other.judge().name, other.judge().summary, aimed.len());
    // This explains the failure, which any guess at a slip did not.
    report.reasons.clear();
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
    search: &Search,
    listener: Listener,
) -> Result<Vec<P::Input>> {
    let mut inputs = Vec::new();
    for case in folder::read(problem, search.from.as_deref(), listener)? {
        if let Some(error) = case.beyond_judge {
            listener(Event::Note(&format!("skipped a case beyond the judge's limits: {error}")));
            continue;
        }
        let expected = problem.print_output(&problem.oracle(&case.input));
        // A wrong file must not put the blame on a right program.
        if let Some((answer, _)) = case.answer.filter(|(_, given)| *given != expected) {
            let (answer, input, right) =
                (answer.display(), case.path.display(), expected.trim_end());
            return Err(Error::new(format!(
                "{answer} is not the right answer to {input}, which is:\n{right}"
            )));
        }
        inputs.push(case.input);
    }
    Ok(inputs)
}
