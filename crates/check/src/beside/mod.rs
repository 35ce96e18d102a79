//! Finds the problem, the samples and the jury beside a source, so that only the source is typed.

mod advice;
mod merging;
mod names;
mod samples;
mod tools;
mod unstated;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use gridcheck_description::Described;
use gridcheck_engine::InputFile;
use gridcheck_model::text::output::{all_of, counted};
use gridcheck_statement::Refusal;

use crate::given::Fixed;
use crate::plan::Request;
use crate::rules::{Rules, fault_in, name_of};
use crate::statement::StatementFile;
use crate::submissions::entries;
use crate::text::Text;
use names::Folder;
pub use names::only_source;
use tools::Recorded;
pub(crate) use unstated::Unstated;

/// The `PROBLEM` of a source that has none beside it.
const NO_PROBLEM: &str = "any";

/// What was found, beyond what went into the request and the rules.
pub struct Found {
    /// The problem's own, and those of other tools.
    pub(crate) samples: Vec<Fixed>,
    /// Whether the problem is a draft of which only the settings and the samples could be used.
    pub(crate) lacks_input: bool,
    /// What was there and could not be used, and then one line that names each part.
    pub notes: Vec<String>,
}

/// Fills in what the flags have left open.
pub(crate) fn resolve(source: &Path, request: &mut Request) -> Result<(Rules, Found)> {
    source.metadata().with_context(|| format!("cannot read {}", source.display()))?;
    advice::demand_program(source)?;
    let folder = Folder::of(source)?;
    let recorded = Recorded::read(source)?;
    request.folder = folder_of(source).to_owned();
    request.problem = folder.problem()?.unwrap_or_else(|| NO_PROBLEM.into());

    let mut programs = Vec::new();
    let jury = &mut request.jury;
    for (role, slot, of_tool) in [
        (names::REFERENCE, &mut jury.reference, None),
        (names::GENERATOR, &mut jury.generator, None),
        (names::VALIDATOR, &mut jury.validator, None),
        (names::CHECKER, &mut jury.checker, recorded.checker.clone()),
    ] {
        if slot.is_none() {
            *slot = if of_tool.is_some() { of_tool } else { folder.program(&role)? };
            programs.extend(slot.iter().map(|it| format!("the {} {}", role.name, it.display())));
        }
    }

    let mut found = Found { samples: Vec::new(), lacks_input: false, notes: Vec::new() };
    let mut rules = match Rules::find(request) {
        Err(_) if request.only_samples => found.salvage(request)?,
        rules => rules?,
    };
    let has_problem = request.problem != Path::new(NO_PROBLEM);
    if !has_problem {
        found.notes.extend(advice::misnamed_statements(&folder, source));
    }
    let mut parts =
        Vec::from_iter(has_problem.then(|| format!("the problem {}", request.problem.display())));
    parts.extend(found.gather_samples(&rules, &recorded)?);
    parts.extend(programs);
    if !parts.is_empty() {
        found
            .notes
            .push(format!("found {}", all_of(&Vec::from_iter(parts.iter().map(String::as_str)))));
    }

    if !has_problem {
        let unstated = Unstated::new(recorded.site, &found.samples);
        let comparison = recorded.comparison.unwrap_or(unstated.comparison());
        let mut text =
            Text::new(NO_PROBLEM, comparison, Vec::new(), request.jury.validator.is_some());
        text.unstated = recorded.comparison.is_none().then_some(unstated);
        rules.problem = Box::new(text);
    } else if let Some(comparison) = recorded.comparison {
        rules = rules.or_comparing(comparison);
    }
    rules.add_limits(&recorded);
    Ok((rules, found))
}

/// The files and the folders of samples whose change may change what is found.
pub(crate) fn places(source: &Path) -> Vec<PathBuf> {
    let candidates = Folder::of(source).map(|it| it.candidates()).unwrap_or_default();
    [candidates, Recorded::places(source)].concat()
}

/// The files among those.
pub(crate) fn files(source: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    places(source).into_iter().filter(|it| it.is_file())
}

impl Found {
    /// Samples need no constraints, so a problem that cannot be searched may still judge them.
    fn salvage(&mut self, request: &mut Request) -> Result<Rules> {
        let path = request.problem.clone();
        let description = if names::is_description(&path) {
            InputFile::open(&path)?.text()?.into_owned()
        } else {
            match StatementFile::open(&path) {
                Ok(file) => {
                    self.notes.extend(file.statement.lost_answers());
                    file.statement.description
                }
                Err(refusal) if refusal.downcast_ref() == Some(&Refusal::Interactive) => {
                    return Err(refusal);
                }
                // It may be in another language, or be the user's notes.
                Err(refusal) => {
                    self.notes.extend(format!("{refusal:#}").lines().next().map(str::to_owned));
                    request.problem = NO_PROBLEM.into();
                    return Rules::find(request);
                }
            }
        };
        let described =
            Described::without_input(&description).map_err(|it| fault_in(&path, &it))?;
        self.lacks_input = true;
        self.notes.push(format!(
            "{} does not yet describe an input, so only its settings and samples are used",
            path.display()
        ));
        Ok(Rules::described(&name_of(&path), described))
    }

    /// Returns how many came from where, in words.
    fn gather_samples(&mut self, rules: &Rules, recorded: &Recorded) -> Result<Vec<String>> {
        let mut groups = vec![("from cph".to_owned(), recorded.own_samples.clone())];
        if recorded.own_samples.is_empty() {
            groups.push(("in it".to_owned(), Fixed::numbered(&rules.samples)));
            for patterns in &recorded.patterns {
                groups.push((
                    format!("as {}", patterns.input.display()),
                    patterns.read(&mut self.notes)?,
                ));
            }
        }
        let mut parts = Vec::new();
        for (place, mut samples) in groups {
            samples.retain(|sample| !self.samples.iter().any(|earlier| sample.repeats(earlier)));
            if !samples.is_empty() {
                parts.push(format!("{} {place}", counted(samples.len() as u64, "sample")));
            }
            self.samples.append(&mut samples);
        }
        Ok(parts)
    }
}

/// Empty for a bare name, so that what is found beside it is a bare name too.
pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(Path::new(""))
}

/// What a folder of [`folder_of`] holds.
fn entries_of(folder: &Path) -> Result<Vec<PathBuf>> {
    let names = entries(&folder.join("."))?;
    Ok(names.iter().filter_map(|it| it.file_name()).map(|name| folder.join(name)).collect())
}
