//! What each file of a problem's folder is, by its name.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::metadata;
use crate::submissions::{entries, name_of};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Reference,
    Generator,
    SingleGenerator,
    Case,
    Validator,
    Checker,
    /// The settings, the statement and the wrong solutions.
    NoPartOfJury,
    Unknown,
}

#[derive(Default)]
pub(crate) struct Contents {
    pub(crate) references: Vec<PathBuf>,
    pub(crate) generators: Vec<PathBuf>,
    pub(super) single_generators: Vec<Provider>,
    pub(super) cases: Vec<Provider>,
    pub(crate) validator: Option<PathBuf>,
    pub(crate) checker: Option<PathBuf>,
}

/// A file that holds one input, or a program that prints one.
pub(super) struct Provider {
    pub(super) path: PathBuf,
    pub(super) answer: Option<PathBuf>,
}

impl Role {
    pub(super) fn of(path: &Path) -> Self {
        let name = name_of(path);
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        match (&*name, stem.split('_').next().unwrap_or_default()) {
            _ if path.is_dir() => Self::Unknown,
            (metadata::FILE | "description.md", _) | (_, "rejected") => Self::NoPartOfJury,
            ("validator.cpp", _) => Self::Validator,
            ("checker.cpp", _) => Self::Checker,
            (_, "correct") => Self::Reference,
            (_, "generator") => Self::Generator,
            (_, "singlegen") => Self::SingleGenerator,
            _ if name.starts_with("testcase") || name.contains(".in") => Self::Case,
            _ => Self::Unknown,
        }
    }
}

impl Contents {
    pub(super) fn read(
        folder: &Path,
        is_output_only: bool,
        notes: &mut Vec<String>,
    ) -> Result<Self> {
        let paths = entries(folder)?;
        let answers = Vec::from_iter(paths.iter().filter_map(|it| answer_to(it)));
        let mut contents = Self::default();
        for path in paths.into_iter().filter(|it| !answers.contains(it)) {
            let provider = |path: PathBuf| Provider { answer: answer_to(&path), path };
            let mut skip = |why: &str| notes.push(format!("skipped {}: {why}", path.display()));
            match Role::of(&path) {
                Role::NoPartOfJury => {}
                Role::Unknown => skip("testcase-ac's format has no file of that name"),
                Role::Reference => contents.references.push(path),
                Role::Checker => contents.checker = Some(path),
                _ if is_output_only => skip("the problem has no input"),
                Role::Validator => contents.validator = Some(path),
                Role::Generator => contents.generators.push(path),
                Role::SingleGenerator => contents.single_generators.push(provider(path)),
                Role::Case => contents.cases.push(provider(path)),
            }
        }
        Ok(contents)
    }
}

/// `a.in.txt` has `a.out.txt`, and `singlegen.py` has `singlegen.py.out`.
fn answer_to(path: &Path) -> Option<PathBuf> {
    let name = name_of(path);
    let answer = match Role::of(path) {
        Role::SingleGenerator => format!("{name}.out"),
        Role::Case if name.contains(".in") => name.replacen(".in", ".out", 1),
        _ => return None,
    };
    Some(path.with_file_name(answer)).filter(|it| it.is_file())
}
