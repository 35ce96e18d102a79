//! A problem's saved cases: which of them count, and how their answers are kept up to date.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use gridcheck_engine::domain::Input;
use gridcheck_engine::jury::{Answer, Examiner, Given};
use gridcheck_engine::writing::{Existing, write_whole};
use gridcheck_engine::{Error, InputFile, Listener, Problem, Result, Verdict, note, store};
use gridcheck_model::text::encoding::to_bytes;
use gridcheck_model::text::output::counted;

use crate::imports;
use crate::origin::{Origin, Source, origins, unedited_answer, write_origins};
use crate::plan::Request;
use crate::submissions::entries;

#[derive(Clone)]
pub struct Saved {
    folder: PathBuf,
    /// Where a reference's path starts from.
    base: PathBuf,
    /// Stands for the path and the content of the problem's file, and of its generator.
    problem: String,
    reference: Option<Source>,
    has_generator: bool,
    has_checker: bool,
    /// Whether `problem` stands for more than a generator.
    is_identified: bool,
    /// The stem of the source that is being checked, if nothing else tells its problem from others.
    solution: Option<String>,
    /// Whether `--from` names this folder, whose answers are then not to be touched.
    is_an_input: bool,
}

pub(crate) struct SavedCase {
    pub(crate) path: PathBuf,
    pub(crate) input: Input,
    /// The saved answer, if it still counts.
    pub(crate) answer: Option<String>,
    pub(crate) has_answer_file: bool,
    /// Whether it was judged by a checker that is not given now, so that other answers may be right.
    pub(crate) lacks_checker: bool,
    /// Whether it was saved with no answer for a certain crash or overrun, which finishing mends.
    pub(crate) needs_only_to_finish: bool,
    /// Whether it was saved because the program contradicted itself on it.
    pub(crate) was_contradiction: bool,
    /// Whether it is known to be legal, since it was found with the present generator.
    pub(crate) is_generated: bool,
}

impl Saved {
    pub(crate) fn new(base: &Path, name: &str, request: &Request) -> Self {
        let folder = base.join(store::LOCAL).join(name);
        let base = base.join(".").canonicalize().unwrap_or_default();
        let source = |path: &PathBuf| {
            let real = path.canonicalize().ok()?;
            let sha256 = imports::digest(&real)?;
            // A project that is moved or cloned keeps its answers.
            Some(Source { path: real.strip_prefix(&base).unwrap_or(&real).to_owned(), sha256 })
        };
        let files = [Some(&request.problem), request.jury.generator.as_ref()].map(|it| source(it?));
        let from = request.search.from.as_ref().and_then(|it| it.canonicalize().ok());
        // With no problem's file, only its name tells a source from others that share its generator.
        let stem =
            request.beside.as_ref().filter(|_| files[0].is_none()).and_then(|it| it.file_stem());
        let is_identified = files[0].is_some() || stem.is_some();
        let name = match stem {
            Some(stem) => format!("{name}/{}", stem.to_string_lossy().to_lowercase()),
            None => name.to_owned(),
        };
        Self {
            is_an_input: from.is_some() && from == folder.canonicalize().ok(),
            folder,
            problem: store::digest(&serde_json::to_vec(&(name, files)).unwrap_or_default()),
            reference: request.jury.reference.as_ref().and_then(source),
            has_generator: request.jury.generator.is_some(),
            has_checker: request.jury.checker.is_some(),
            is_identified,
            solution: None,
            base,
        }
    }

    /// The same for one source. Problems with no description may share a generator and so their
    /// inputs, but not their answers.
    pub(crate) fn for_source(&self, problem: &dyn Problem, source: Option<&Path>) -> Self {
        let is_nameless = !self.is_identified && !problem.knows_format();
        let stem = source.filter(|_| is_nameless).and_then(Path::file_stem);
        Self { solution: stem.map(|it| it.to_string_lossy().to_lowercase()), ..self.clone() }
    }

    /// The same for a problem that brings its own inputs, of which these are the digests.
    pub(crate) fn with_own_inputs(self, digests: &[Option<String>]) -> Self {
        let problem = serde_json::to_vec(&(&self.problem, digests)).unwrap_or_default();
        Self { problem: store::digest(&problem), has_generator: true, ..self }
    }

    /// Newest first. Damage costs a note and never the run, and the file stays as it is.
    pub(crate) fn listed(
        &self,
        problem: &dyn Problem,
        has_validator: bool,
        listener: Listener,
    ) -> Vec<SavedCase> {
        let skip = |what: &str, error: Error| note(listener, &format!("skipped {what}: {error}"));
        let paths =
            self.inputs().map_err(|error| skip("the saved cases", error)).unwrap_or_default();
        let mut cases = Vec::new();
        for path in paths {
            let origin =
                origins(&path).into_iter().find(|it| it.problem == self.problem && it.is_of(&path));
            let is_own = origin.is_some() && self.has_generator;
            let is_generated = is_own && origin.as_ref().is_some_and(|it| !it.may_be_illegal);
            let has_answer_file = path.with_extension("out").exists();
            let lacks_checker =
                !self.has_checker && origin.as_ref().is_some_and(|it| it.had_checker);
            let needs_only_to_finish =
                !has_answer_file && origin.as_ref().is_some_and(Origin::is_crash_or_overrun);
            let was_contradiction = origin.as_ref().is_some_and(Origin::is_contradiction);
            // With neither a format nor a validator, any other may be illegal, or another problem's.
            if !problem.knows_format() && !has_validator && !is_own {
                continue;
            }
            let input = match InputFile::open(&path).and_then(|it| problem.read(&it, listener)) {
                Ok(input) => input,
                Err(error) => {
                    skip("a saved case", error);
                    continue;
                }
            };
            let is_superseded =
                |it: &Origin| self.reference.is_some() && it.reference != self.reference;
            let is_anothers = |it: &Origin| {
                self.solution.is_some() && it.solution.is_some() && it.solution != self.solution
            };
            let origin = origin.filter(|it| !is_anothers(it));
            let standing =
                origin.filter(|it| !is_superseded(it) && it.still_holds(&path, &self.base));
            cases.push(SavedCase {
                answer: standing.and_then(|it| unedited_answer(&path, &it)),
                has_answer_file,
                lacks_checker,
                needs_only_to_finish,
                was_contradiction,
                path,
                input,
                is_generated,
            });
        }
        cases
    }

    /// A folder with a saved case that is none of `listed`. With no problem, any folder may have one.
    pub(crate) fn folder_with_others(
        &self,
        listed: &[PathBuf],
        has_problem: bool,
    ) -> Option<PathBuf> {
        let all = || entries(self.folder.parent()?).ok();
        let folders = if has_problem { vec![self.folder.clone()] } else { all()? };
        folders.into_iter().find(|folder| {
            store::inputs(folder).is_ok_and(|inputs| inputs.iter().any(|it| !listed.contains(it)))
        })
    }

    /// The same for a search, in which an oracle or a reference gives each answer anew.
    pub(crate) fn cases(&self, examiner: &Examiner, listener: Listener) -> Vec<Given> {
        let needs_answers =
            examiner.problem.oracle().is_none() && examiner.jury.reference.is_none();
        let mut cases = Vec::new();
        let mut unused_answers = 0;
        let has_validator = examiner.jury.validator.is_some();
        for case in self.listed(examiner.problem, has_validator, listener) {
            if case.is_generated {
                examiner.vouch_for_input(&case.input);
            } else if !examiner.problem.knows_format() && !has_validator {
                // An input that nothing vouches for would put every later search in doubt.
                continue;
            }
            let answer = case.answer.filter(|_| needs_answers && !case.lacks_checker);
            unused_answers += u64::from(needs_answers && case.has_answer_file && answer.is_none());
            cases.push((case.input, answer));
        }
        if unused_answers > 0 {
            let folder = self.folder.display();
            let answers = counted(unused_answers, "saved answer");
            note(
                listener,
                &format!(
                    "skipped {answers} in {folder}: an answer counts only for the problem, the \
                     input and the reference that gave it, while none has changed, and with any checker \
                     that judged it"
                ),
            );
        }
        cases
    }

    fn inputs(&self) -> Result<Vec<PathBuf>> {
        let mut paths =
            if self.folder.exists() { store::inputs(&self.folder)? } else { Vec::new() };
        paths.sort_by_cached_key(|path| Reverse(path.metadata().and_then(|it| it.modified()).ok()));
        Ok(paths)
    }

    /// Keeps the input of a case that is only in doubt, with no answer and no word for its legality.
    pub(crate) fn save_in_doubt(&self, input: &str) -> Result<PathBuf> {
        let path = store::save(&self.folder, input, None)?;
        let verdict = Some(Verdict::Inconclusive.to_string());
        let mut origins = origins(&path);
        match origins.iter_mut().find(|it| it.problem == self.problem && it.is_of(&path)) {
            // What an earlier, certain failure showed of the input and its answer still holds.
            Some(earlier) => earlier.verdict = verdict,
            None => origins.push(Origin {
                problem: self.problem.clone(),
                reference: None,
                input: store::digest(&to_bytes(input)),
                answer: None,
                verdict,
                may_be_illegal: true,
                had_checker: self.has_checker,
                solution: self.solution.clone(),
            }),
        }
        write_origins(&path, &origins)?;
        Ok(path)
    }

    /// Keeps a failing case, and returns the path of its input.
    pub(crate) fn save(
        &self,
        input: &str,
        answer: Option<&str>,
        verdict: Option<String>,
    ) -> Result<PathBuf> {
        let path = store::save(&self.folder, input, answer)?;
        if answer.is_none() || self.reference.is_some() || self.has_generator {
            let mut origins = origins(&path);
            let answer = answer.map(|it| store::digest(&to_bytes(it)));
            let earlier = origins.iter().find(|it| it.problem == self.problem && it.is_of(&path));
            let had_checker = self.has_checker || earlier.is_some_and(|it| it.had_checker);
            // A failure against a saved answer leaves it the answer of the reference that gave it.
            let giver =
                earlier.filter(|it| it.answer == answer).and_then(|it| it.reference.clone());
            origins.retain(|it| it.problem != self.problem);
            origins.push(Origin {
                problem: self.problem.clone(),
                reference: self.reference.clone().or(giver),
                input: store::digest(&to_bytes(input)),
                answer,
                verdict,
                may_be_illegal: false,
                had_checker,
                solution: self.solution.clone(),
            });
            write_origins(&path, &origins)?;
        }
        Ok(path)
    }

    /// Gives each answer that another reference gave for this problem to the present one.
    pub(crate) fn correct(&self, examiner: &Examiner, listener: Listener) -> Result<()> {
        if self.reference.is_none() || self.is_an_input {
            return Ok(());
        }
        for path in self.inputs().unwrap_or_default() {
            let mut origins = origins(&path);
            let is_superseded = |it: &Origin| {
                it.problem == self.problem && it.is_of(&path) && it.reference != self.reference
            };
            let Some(at) = origins.iter().position(is_superseded) else { continue };
            let superseded = origins.remove(at);
            let Some(old) = unedited_answer(&path, &superseded) else { continue };
            let read = InputFile::open(&path).and_then(|it| examiner.problem.read(&it, &|_| {}));
            let Ok(input) = read else { continue };
            let text = examiner.domain.print(&input);
            let Ok(Answer::Known(new)) = examiner.answer(&input, &text) else { continue };
            let [giver, present] =
                [&superseded.reference, &self.reference].map(|it| Some(&it.as_ref()?.path));
            if superseded.solution.is_some() && giver != present && new != old {
                // This reference may as well solve another problem, so neither answer is sure.
                origins.push(Origin { reference: None, ..superseded });
                write_origins(&path, &origins)?;
                continue;
            }
            write_origins(&path, &origins)?;
            // An answer that another problem also relies on stays, and the case is saved again.
            if new != old && origins.is_empty() {
                let answer = path.with_extension("out");
                write_whole(&answer, &to_bytes(&new), Existing::Replace)
                    .map_err(|cause| Error::io("correct", &answer, cause))?;
                note(listener, &format!("the reference has corrected {}", answer.display()));
            }
            let has_checker = self.has_checker || superseded.had_checker;
            let corrected = Self { has_checker, solution: superseded.solution, ..self.clone() };
            corrected.save(&text, Some(&new), superseded.verdict)?;
        }
        Ok(())
    }
}
