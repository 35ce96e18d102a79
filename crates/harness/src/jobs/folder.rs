//! The cases that are given: a statement's samples, saved cases, and the folder of `--from`.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use gridcheck_model::text::output::excerpt;

use super::examiner::Examiner;
use super::task::Task;
use super::{read, store};
use crate::error::{Error, Result};
use crate::event::{Listener, note};
use crate::file::InputFile;

/// An input from a file, with its answer if only the file knows that.
pub(super) type Given<Input> = (Input, Option<String>);

pub(super) fn inputs(folder: Option<&Path>) -> Result<Vec<PathBuf>> {
    let Some(folder) = folder else { return Ok(Vec::new()) };
    let paths = store::inputs(folder)?;
    if paths.is_empty() {
        // Finding nothing must not look like a pass.
        return Err(Error::new(format!("{} has no NAME.in files", folder.display())));
    }
    Ok(paths)
}

/// Kattis packages call the answer `.ans`.
pub(super) fn answer_to(input: &Path) -> Option<PathBuf> {
    ["out", "ans"].map(|it| input.with_extension(it)).into_iter().find(|it| it.exists())
}

/// Newest first. Damage costs a note and never the run, and the file stays as it is.
pub(super) fn saved<P: Task>(
    examiner: &Examiner<P>,
    folder: &Path,
    listener: Listener,
) -> Vec<Given<P::Input>> {
    let skip = |what: &str, error: Error| note(listener, &format!("skipped {what}: {error}"));
    // With neither a format nor a validator, a saved case may be illegal, or another problem's.
    if !folder.exists() || (!P::KNOWS_FORMAT && examiner.jury.validator.is_none()) {
        return Vec::new();
    }
    let mut paths =
        store::inputs(folder).map_err(|error| skip("the saved cases", error)).unwrap_or_default();
    paths.sort_by_cached_key(|path| Reverse(path.metadata().and_then(|file| file.modified()).ok()));
    let needs_answers = P::ORACLE.is_none() && examiner.jury.reference.is_none();
    let read = |path: &PathBuf| {
        let answer = answer_to(path)
            .filter(|_| needs_answers)
            .and_then(|path| text_of(&path).map_err(|error| skip("a saved answer", error)).ok());
        let input = InputFile::open(path).and_then(|it| examiner.problem.read_file(&it, listener));
        Some((input.map_err(|error| skip("a saved case", error)).ok()?, answer))
    };
    let cases = Vec::from_iter(paths.iter().filter_map(read));
    if cases.iter().any(|(_, answer)| answer.is_some()) {
        let advice = "if they are another problem's of the same name, move them away";
        note(listener, &format!("the answers saved in {} are trusted; {advice}", folder.display()));
    }
    cases
}

/// The cases of `--from`. A wrong answer file is an error, since it would blame a right program.
pub(super) fn named<P: Task>(
    examiner: &Examiner<P>,
    folder: Option<&Path>,
    listener: Listener,
) -> Result<Vec<Given<P::Input>>> {
    let (problem, mut cases) = (examiner.problem, Vec::new());
    for path in inputs(folder)? {
        let file = InputFile::open(&path)?;
        let input = match problem.read_file(&file, listener) {
            Ok(input) => input,
            Err(error) => {
                problem.read_oversized(&file)?;
                note(listener, &format!("skipped a case beyond the judge's limits: {error}"));
                continue;
            }
        };
        examiner.note_own(&input);
        if P::ORACLE.is_none() {
            examiner.demand_valid(&input, &file)?;
        }
        let answer = answer_to(&path).map(|it| trusted(examiner, &input, [&path, &it], listener));
        cases.push((input, answer.transpose()?.flatten()));
    }
    Ok(cases)
}

/// The tests of a package. None is skipped, so a case's number says which it is.
pub(super) fn tests<P: Task>(
    examiner: &Examiner<P>,
    paths: &[PathBuf],
    listener: Listener,
) -> Result<Vec<Given<P::Input>>> {
    let read = |path: &PathBuf| {
        let file = InputFile::open(path)?;
        let input = examiner.problem.read_file(&file, listener)?;
        examiner.note_own(&input);
        examiner.demand_valid(&input, &file)?;
        let answer = trusted(examiner, &input, [path, &path.with_extension("ans")], listener)?;
        Ok((input, answer))
    };
    paths.iter().map(read).collect()
}

/// A sample's answer is held to the reference, as an answer file is.
pub(super) fn samples<P: Task>(
    examiner: &Examiner<P>,
    samples: &[(String, Option<String>)],
    listener: Listener,
) -> Result<Vec<Given<P::Input>>> {
    let read = |(number, (text, answer)): (usize, &(String, Option<String>))| {
        let file = InputFile::read(&format!("sample {number}"), text.as_bytes())?;
        let input = examiner.problem.read_file(&file, listener)?;
        examiner.demand_valid(&input, &file)?;
        match answer.as_ref().map(|it| examiner.dissent(&input, it)).transpose()?.flatten() {
            None => Ok((input, answer.clone())),
            Some(other) => Err(disagreement("the statement", file.name(), &other)),
        }
    };
    (1..).zip(samples).map(read).collect()
}

fn disagreement(source: &str, input: &str, of_reference: &str) -> Error {
    Error::new(format!(
        "{source} and the reference disagree on {input}, so one of them is wrong. The reference \
         gives:\n{}",
        excerpt(of_reference, 12).trim_end()
    ))
}

/// Holds an answer file to the oracle, or else to the reference. It is needed only with no oracle.
fn trusted<P: Task>(
    examiner: &Examiner<P>,
    input: &P::Input,
    paths: [&Path; 2],
    listener: Listener,
) -> Result<Option<String>> {
    let [input_path, answer_path] = paths.map(Path::display);
    if let Some(right) = P::ORACLE.map(|oracle| oracle(examiner.problem, input)) {
        if read::answer(&InputFile::open(paths[1])?, listener)? == right {
            return Ok(None);
        }
        return Err(Error::new(format!(
            "{answer_path} is not the right answer to {input_path}, which is:\n{}",
            right.trim_end()
        )));
    }
    let answer = text_of(paths[1])?;
    let Some(other) = examiner.dissent(input, &answer)? else { return Ok(Some(answer)) };
    Err(disagreement(&answer_path.to_string(), &input_path.to_string(), &other))
}

fn text_of(path: &Path) -> Result<String> {
    Ok(InputFile::open(path)?.text()?.into_owned())
}
