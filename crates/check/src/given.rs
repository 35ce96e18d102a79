//! The cases that are given: a statement's samples, saved cases, and the folder of `--from`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use gridcheck_engine::domain::Input;
use gridcheck_engine::jury::{Examiner, Given};
use gridcheck_engine::store;
use gridcheck_engine::{Error, InputFile, Listener, Result, note};
use gridcheck_model::Comparison;
use gridcheck_model::text::difference::excerpts;

use crate::origin;
use crate::saved::Saved;

/// The cases that a search runs first, in this order.
#[derive(Clone, Default)]
pub struct Files {
    /// The `.in` files of a package, each beside its `.ans`.
    pub tests: Vec<PathBuf>,
    pub fixed: Arc<[Fixed]>,
    pub saved: Option<Saved>,
    /// Whether those run before all the others instead.
    pub saved_first: bool,
}

/// A case with a name: a sample, or one of testcase-ac's.
#[derive(Clone)]
pub struct Fixed {
    pub(crate) name: String,
    pub(crate) input: String,
    pub(crate) answer: Option<String>,
    /// Whether it is as surely legal as a statement's own sample, even with no answer.
    pub(crate) is_stated: bool,
}

impl Fixed {
    /// A case that is known to be legal.
    pub fn stated(name: &str, input: &str, answer: Option<&str>) -> Self {
        let answer = answer.map(str::to_owned);
        Self { name: name.to_owned(), input: input.to_owned(), answer, is_stated: true }
    }

    /// Those of its answer and its input.
    pub(crate) fn names(&self) -> [&str; 2] {
        [if self.is_stated { "the statement" } else { "the given answer" }, &self.name]
    }
}

/// The cases of `--from`. A wrong answer file is an error, since it would blame a right program.
pub(crate) fn named(
    examiner: &Examiner,
    folder: Option<&Path>,
    listener: Listener,
) -> Result<Vec<Given>> {
    let problem = examiner.problem;
    let mut cases = Vec::new();
    for path in store::named_inputs(folder)? {
        let file = InputFile::open(&path)?;
        let input = match problem.read(&file, listener) {
            Ok(input) => input,
            Err(error) => {
                problem.read_oversized(&file)?;
                note(listener, &format!("skipped a case beyond the judge's limits: {error}"));
                continue;
            }
        };
        cases.push(own(examiner, input, &file, &path, listener)?);
    }
    Ok(cases)
}

/// The user's own input, with the answer in the file beside it, if there is one.
pub(crate) fn own(
    examiner: &Examiner,
    input: Input,
    file: &InputFile,
    path: &Path,
    listener: Listener,
) -> Result<Given> {
    examiner.note_own(&input);
    if examiner.problem.oracle().is_none() {
        examiner.demand_valid(&input, file)?;
    }
    // `--input case.out` must not be held to itself.
    let answers = ["out", "ans"].map(|it| path.with_extension(it));
    let Some(answer) = only_answer(answers.into_iter().filter(|it| it.exists() && it != path))?
    else {
        return Ok((input, None));
    };
    if origin::is_outdated(path) {
        let why = "its input or its reference has changed since it was saved";
        note(listener, &format!("skipped {}: {why}", answer.display()));
        return Ok((input, None));
    }
    examiner.vouch_for_input(&input);
    let answer = trusted(examiner, &input, [path, &answer], listener)?;
    Ok((input, answer))
}

/// The first of an input's answer files. To pick one of two that differ would be a guess.
pub(crate) fn only_answer(mut paths: impl Iterator<Item = PathBuf>) -> Result<Option<PathBuf>> {
    let Some(first) = paths.next() else { return Ok(None) };
    for other in paths {
        if !Comparison::Lines.agrees(&text_of(&first)?, &text_of(&other)?) {
            return Err(Error::new(format!(
                "{} and {} are different answers to one input. Remove the one that is not the judge's",
                first.display(),
                other.display()
            )));
        }
    }
    Ok(Some(first))
}

/// The tests of a package. None is skipped, so a case's number says which it is.
pub(crate) fn tests(
    examiner: &Examiner,
    paths: &[PathBuf],
    listener: Listener,
) -> Result<Vec<Given>> {
    let read = |path: &PathBuf| {
        let file = InputFile::open(path)?;
        let input = examiner.problem.read(&file, listener)?;
        examiner.vouch_for_input(&input);
        examiner.demand_valid(&input, &file)?;
        let answer = trusted(examiner, &input, [path, &path.with_extension("ans")], listener)?;
        Ok((input, answer))
    };
    paths.iter().map(read).collect()
}

/// A fixed case's answer is held to the reference too.
pub(crate) fn fixed(
    examiner: &Examiner,
    cases: &[Fixed],
    listener: Listener,
) -> Result<Vec<Given>> {
    let read = |case: &Fixed| {
        let Fixed { name, input, answer, is_stated } = case;
        let file = InputFile::read(name, input.as_bytes())?;
        let input = examiner.problem.read(&file, listener)?;
        examiner.demand_valid(&input, &file)?;
        examiner.note_own(&input);
        // Anyone may have typed an input that has no answer, so it is held to a draft's unread rules.
        if *is_stated || answer.is_some() || examiner.problem.unread_rules().is_empty() {
            examiner.vouch_for_input(&input);
        }
        if let Some(answer) = answer {
            demand_agreement(examiner, &examiner.domain.print(&input), answer, case.names())?;
        }
        Ok((input, answer.clone()))
    };
    cases.iter().map(read).collect()
}

/// Fails if the reference does not give this answer. The names are those of the answer and the input.
pub(crate) fn demand_agreement(
    examiner: &Examiner,
    text: &str,
    answer: &str,
    names: [&str; 2],
) -> Result<()> {
    let Some(other) = examiner.dissent(text, answer)? else { return Ok(()) };
    let [source, input] = names;
    // A checker that rejects even the answer says nothing about the reference.
    examiner.demand_accepted(text, answer, input)?;
    let [given, of_reference] =
        excerpts(examiner.problem.comparison(), answer, &other).unwrap_or_default();
    Err(Error::new(format!(
        "{source} and the reference disagree on {input}, so one of them is wrong. The reference \
         gives:\n{of_reference}and {source}:\n{}",
        given.trim_end()
    )))
}

/// Holds an answer file to the oracle, or else to the reference. It is needed only with no oracle.
fn trusted(
    examiner: &Examiner,
    input: &Input,
    paths: [&Path; 2],
    listener: Listener,
) -> Result<Option<String>> {
    let [input_path, answer_path] = paths.map(Path::display);
    if let Some(oracle) = examiner.problem.oracle() {
        let right = oracle.answer(input);
        if oracle.read_answer(&InputFile::open(paths[1])?, listener)? == right {
            return Ok(None);
        }
        return Err(Error::new(format!(
            "{answer_path} is not the right answer to {input_path}, which is:\n{}",
            right.trim_end()
        )));
    }
    let answer = text_of(paths[1])?;
    demand_agreement(
        examiner,
        &examiner.domain.print(input),
        &answer,
        [&answer_path.to_string(), &input_path.to_string()],
    )?;
    Ok(Some(answer))
}

fn text_of(path: &Path) -> Result<String> {
    Ok(InputFile::open(path)?.text()?.into_owned())
}
