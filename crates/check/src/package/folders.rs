//! The submissions of a package: which there are, and how each is built.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::data::Data;
use super::expectations::{self, Expectation};
use super::layout::{CPP, companions, has_ending, members, note_ignored};
use super::promise::Promise;
use super::settings::Settings;
use crate::submissions::{main_source, name_of};

/// The format's codes of the languages that can be run, and the endings of their files.
const LANGUAGES: [(&str, &str); 8] = [
    ("c", "c"),
    ("cpp", CPP),
    ("go", "go"),
    ("java", "java"),
    ("javascript", "js"),
    ("kotlin", "kt"),
    ("python3", "py py3"),
    ("rust", "rs"),
];

#[derive(Clone)]
pub struct Submission {
    /// Such as `accepted/slow.py`.
    pub name: String,
    pub(super) source: PathBuf,
    /// The other files that are compiled with it.
    pub(super) companions: Vec<PathBuf>,
    pub(super) promise: Promise,
}

pub(super) struct Submissions {
    /// The accepted ones come first.
    pub(super) runnable: Vec<Submission>,
    /// How many others there are, each of which a note names.
    pub(super) skipped: usize,
}

pub(super) fn read(
    package: &Path,
    settings: &Settings,
    data: &Data,
    notes: &mut Vec<String>,
) -> Result<Submissions> {
    let root = package.join("submissions");
    let yaml = root.join("submissions.yaml");
    let (folders, mut files): (Vec<_>, Vec<_>) =
        members(&root, notes)?.into_iter().partition(|it| it.is_dir());
    files.retain(|it| *it != yaml);
    note_ignored(&files, "a submission belongs in the folder of its verdict", notes);
    let mut names = Vec::new();
    for folder in &folders {
        names.extend(
            members(folder, notes)?.iter().map(|it| format!("{}/{}", name_of(folder), name_of(it))),
        );
    }
    let tests = Vec::from_iter(data.tests.iter().map(|it| data.name_of(it)));
    let expectations = expectations::read(&yaml, &names, &tests, settings.is_legacy)?;

    let mut submissions = Vec::new();
    let mut skipped = BTreeMap::<String, Vec<String>>::new();
    for (name, expectation) in names.into_iter().zip(expectations) {
        let path = root.join(&name);
        let entry = expectation.entrypoint.as_deref().map(|it| entry_source(&path, it));
        let entry = entry.transpose().with_context(|| format!("{}: {name}", yaml.display()))?;
        match runnable_source(&path, entry, &expectation) {
            Ok(source) => {
                let companions = companions(&path, &source)?;
                let bytes = bytes_of(&path)?;
                ensure!(
                    settings.code.is_none_or(|most| bytes <= most),
                    "{name} has {bytes} bytes, which is more than `code` of `limits` allows"
                );
                submissions.push(Submission {
                    name,
                    source,
                    companions,
                    promise: expectation.promise,
                });
            }
            Err(reason) => skipped.entry(reason.to_string()).or_default().push(name),
        }
    }
    notes.extend(
        skipped.iter().map(|(reason, names)| format!("skipped {}: {reason}", names.join(", "))),
    );
    submissions.sort_by_key(|it| !it.promise.is_accepted());
    Ok(Submissions { runnable: submissions, skipped: skipped.values().map(Vec::len).sum() })
}

fn bytes_of(program: &Path) -> Result<u64> {
    if program.is_dir() && !program.is_symlink() {
        return members(program, &mut Vec::new())?.iter().map(|it| bytes_of(it)).sum();
    }
    Ok(program.metadata().map_or(0, |it| it.len()))
}

/// An entry point is the name of a file, or of a class of Java or Kotlin.
fn entry_source(program: &Path, entrypoint: &str) -> Result<PathBuf> {
    if !program.is_dir() {
        return Ok(program.to_owned());
    }
    let class = entrypoint.replace('.', "/");
    let kotlin = class.strip_suffix("Kt").unwrap_or(&class);
    let names = [
        entrypoint.to_owned(),
        format!("{class}.java"),
        format!("{kotlin}.kt"),
        format!("{}.kt", kotlin.to_lowercase()),
    ];
    let found = names.iter().map(|it| program.join(it)).find(|it| it.is_file());
    found.with_context(|| format!("the `entrypoint` {entrypoint} is none of its files"))
}

fn runnable_source(
    program: &Path,
    entry: Option<PathBuf>,
    expectation: &Expectation,
) -> Result<PathBuf> {
    ensure!(
        !expectation.promise.clauses.is_empty(),
        "neither its folder nor submissions.yaml promises a verdict"
    );
    let source = main_source(entry.as_deref().unwrap_or(program))?;
    if let Some(language) = &expectation.language {
        let fits =
            |(code, endings): &(&str, &str)| code == language && has_ending(&source, endings);
        ensure!(LANGUAGES.iter().any(fits), "it cannot be run as `{language}`");
    }
    let text = fs::read(&source).unwrap_or_default();
    let first = String::from_utf8_lossy(text.split(|&it| it == b'\n').next().unwrap_or_default());
    ensure!(!(first.starts_with("#!") && first.contains("python2")), "Python 2 is not supported");
    Ok(source)
}
