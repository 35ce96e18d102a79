//! Identifies a program by all that it is made of, so that a change to a module of it shows.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use gridcheck_engine::store;

use crate::submissions::entries;

const IMPORTING_WORDS: [&str; 4] = ["import", "include", "require", "mod"];

/// The SHA-256 of a file, and of what it imports from its own folder, however indirectly. A file
/// that is wrongly taken for an import costs no more than a saved answer that goes unused.
pub(crate) fn digest(source: &Path) -> Option<String> {
    let digests = String::from_iter(contents(source)?.values().map(|bytes| store::digest(bytes)));
    Some(store::digest(digests.as_bytes()))
}

/// The files that [`digest`] covers.
pub(crate) fn files(source: &Path) -> Vec<PathBuf> {
    contents(source).unwrap_or_default().into_keys().collect()
}

fn contents(source: &Path) -> Option<BTreeMap<PathBuf, Vec<u8>>> {
    let mut contents = BTreeMap::from([(source.to_owned(), fs::read(source).ok()?)]);
    let mut pending = imported(source, &contents[source]);
    while let Some(path) = pending.pop() {
        if path.is_dir() {
            let inside = entries(&path).unwrap_or_default().into_iter();
            pending.extend(inside.filter(|it| !it.is_symlink() && !it.ends_with("__pycache__")));
        } else if let (false, Ok(bytes)) = (contents.contains_key(&path), fs::read(&path)) {
            pending.extend(imported(&path, &bytes).into_iter().filter(|it| it.is_file()));
            contents.insert(path, bytes);
        }
    }
    Some(contents)
}

/// The files and folders beside a source that one of its importing lines names. A Java class
/// needs no import to use its neighbours, so any line may name those.
fn imported(source: &Path, bytes: &[u8]) -> Vec<PathBuf> {
    let text = gridcheck_model::text::encoding::decode(bytes);
    let is_separator = |it: char| !it.is_alphanumeric() && !"_-".contains(it);
    let lines = text.lines().map(|line| Vec::from_iter(line.split(is_separator)));
    let importing = lines.filter(|words| IMPORTING_WORDS.iter().any(|it| words.contains(it)));
    let names = Vec::from_iter(importing.flatten());
    let mut beside = source.parent().and_then(|it| entries(it).ok()).unwrap_or_default();
    let is_java = |path: &Path| path.extension().is_some_and(|it| it == "java");
    let is_used = |class: &str| {
        text.split(|it: char| !it.is_alphanumeric() && it != '_').any(|word| word == class)
            && !text.contains(&format!("class {class} "))
    };
    beside.retain(|path| {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        names.contains(&&*stem) || is_java(source) && is_java(path) && is_used(&stem)
    });
    beside
}
