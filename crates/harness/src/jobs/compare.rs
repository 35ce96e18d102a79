//! Compares the oracle with `core`, or with a planted mistake, on a folder and on generated cases.

use std::path::Path;

use gridcheck_calls::Calls;
use gridcheck_model::{Comparison, Draw, Explain, Generate, Inputs};

use super::core::{self, CoreCases};
use super::task::{BuiltIn, Task};
use super::{folder, read, replay};
use crate::engine::cases::Cases;
use crate::engine::findings::Findings;
use crate::engine::investigate::{conclude, unrepeated};
use crate::engine::run::{Run, Verdict};
use crate::engine::search::{self, Aids, FailingCase, Search, Searched};
use crate::engine::subject::{Budget, Failure, Subject};
use crate::error::Result;
use crate::event::{Listener, note};
use crate::file::InputFile;

pub(crate) fn run<P: BuiltIn>(
    problem: &P,
    search: &Search,
    plant: Option<&str>,
    listener: Listener,
) -> Result<Findings> {
    let planted = plant.map(|id| replay::planted(problem, id)).transpose()?;
    let paths = folder::inputs(search.from.as_deref())?;
    for (passed, path) in (0..).zip(&paths) {
        if let Some(findings) = try_file(problem, path, plant, listener)? {
            return Ok(findings.after(passed));
        }
    }

    let calls = &Calls(replay::widened(problem, None));
    let findings = match planted {
        Some(subject) => generated(problem, &subject, search, listener, |_, input| {
            replay::examine(problem, input, plant, listener)
        }),
        None => generated(calls, &core::subject(calls), search, listener, |number, _| {
            // These ran in the same child, and so may have left something behind.
            let earlier = (number % Budget::CORE.chunk) as usize;
            let script =
                |back: usize| calls.generate(&mut Draw::seeded(search.seed, number - back as u64));
            replay::examine_scripts(&calls.0, earlier + 1, script, listener)
        }),
    };
    Ok(findings?.after(paths.len() as u64))
}

/// Searches, and has `examine` make the findings of the first failing case and its number.
pub(crate) fn generated<C: Explain + Generate>(
    source: &C,
    subject: &Subject<C::Input>,
    search: &Search,
    listener: Listener,
    examine: impl FnOnce(u64, &C::Input) -> Result<Option<Findings>>,
) -> Result<Findings> {
    let cases = Cases::seeded(source, search.cases, search.seed);
    let aids = Aids { tally: source.tally(), ..Aids::default() };
    match search::first_failure(&cases, subject, aids, search, listener)? {
        Searched::Failed(FailingCase { number, input, failure, .. }) => {
            let findings = examine(number, &input)?;
            Ok(findings.unwrap_or_else(|| unrepeated(source.print(&input), failure)).after(number))
        }
        passed => conclude(source, &cases, subject, passed, search, listener),
    }
}

/// Holds a file's answer to the oracle, and then `core` or the mistake to that.
fn try_file<P: BuiltIn>(
    problem: &P,
    path: &Path,
    plant: Option<&str>,
    listener: Listener,
) -> Result<Option<Findings>> {
    let (file, wide) = (InputFile::open(path)?, replay::widened(problem, plant));
    let answer = folder::answer_to(path);
    if answer.is_none() {
        let path = path.display();
        note(listener, &format!("{path} has no .out file, so the oracle gives its answer"));
    }
    // This cannot be shrunk, because the file has no answer for any other input.
    let refuted = |input: String, given: String, right: String, oracle: &str, path: &Path| {
        let cause = format!("{} does not hold the answer that {oracle} gives.", path.display());
        let run = Run { verdict: Verdict::WrongAnswer, cause, ..Run::finished(right) };
        Ok(Some(Findings::of_case(input, Failure { expected: Some(given), run })))
    };

    if let Some(script) = read::script(&file).filter(|_| plant.is_none()).transpose()? {
        if let Some(path) = answer {
            let given = InputFile::open(&path)?.text()?.into_owned();
            let right = Calls(wide).expected(&script);
            if !Comparison::Tokens.agrees(&given, &right) {
                return refuted(Calls(wide).print(&script), given, right, "the oracle", &path);
            }
        }
        return replay::examine_scripts(&wide, 1, |_| script.clone(), listener);
    }
    let (input, oracle) = match problem.read_file(&file, listener) {
        Ok(input) => (input, "naive"),
        Err(error) if plant.is_some() => return problem.read_oversized(&file).and(Err(error)),
        Err(_) => (problem.read_oversized(&file)?, "the oracle"),
    };
    if let Some(path) = answer {
        let (given, right) =
            (read::answer(&InputFile::open(&path)?, listener)?, problem.oracle(&input));
        if given != right {
            return refuted(problem.print(&input), given, right, oracle, &path);
        }
    }
    replay::examine(&wide, &input, plant, listener)
}
