//! Which files belong to a package, and which of them are its validators.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use gridcheck_runner::Options;

use super::settings::Settings;
use crate::submissions::{entries, main_source, name_of};

const USED_FOLDERS: &str = "data submissions generators include static_validator \
    input_validators input_format_validators output_validator output_validators";
/// These are for people, and no judge's verdict depends on them.
const DESCRIPTIVE_FOLDERS: &str =
    "statement problem_statement attachments solution input_visualizer output_visualizer";
const UNSUPPORTED_FOLDERS: [(&str, &str); 2] =
    [("include", "code to add to every submission"), ("static_validator", "a static validator")];
/// The endings of what may lie beside a program, and is none.
const NO_PROGRAMS: &str = "md txt pdf h hh hpp yaml json class pyc o in ans out bak orig";
const C: &str = "c";
pub(super) const CPP: &str = "cc cpp cxx c++ C";

/// What a folder holds, if it exists. The format ignores any name with other characters than
/// these, or with a dash in front.
pub(super) fn members(folder: &Path, notes: &mut Vec<String>) -> Result<Vec<PathBuf>> {
    let is_member = |path: &PathBuf| {
        let name = name_of(path);
        !name.starts_with('-')
            && name.chars().all(|it| it.is_ascii_alphanumeric() || "_.-".contains(it))
    };
    let mut all = if folder.is_dir() { entries(folder)? } else { Vec::new() };
    all.retain(|it| !it.ends_with("__pycache__"));
    let (members, ignored): (Vec<_>, Vec<_>) = all.into_iter().partition(is_member);
    note_ignored(&ignored, "the format allows no such name", notes);
    Ok(members)
}

pub(super) fn note_ignored(paths: &[PathBuf], reason: &str, notes: &mut Vec<String>) {
    if !paths.is_empty() {
        let names = Vec::from_iter(paths.iter().map(|it| it.display().to_string()));
        notes.push(format!("ignored {}: {reason}", names.join(", ")));
    }
}

pub(super) fn has_ending(path: &Path, endings: &str) -> bool {
    path.extension().is_some_and(|ending| endings.split_whitespace().any(|it| ending == it))
}

/// The members of the package's own folder.
pub(super) fn top_level(package: &Path, notes: &mut Vec<String>) -> Result<Vec<PathBuf>> {
    for (name, what) in UNSUPPORTED_FOLDERS {
        let folder = package.join(name);
        ensure!(
            members(&folder, notes)?.is_empty(),
            "{} has {what}, which is not supported",
            folder.display()
        );
    }
    let all = members(package, notes)?;
    let known = USED_FOLDERS.split_whitespace().chain(DESCRIPTIVE_FOLDERS.split_whitespace());
    let is_unknown = |path: &&PathBuf| path.is_dir() && !known.clone().any(|it| path.ends_with(it));
    note_ignored(
        &Vec::from_iter(all.iter().filter(is_unknown).cloned()),
        "nothing in it is run",
        notes,
    );
    Ok(all)
}

pub(super) fn validators(package: &Path, notes: &mut Vec<String>) -> Result<Vec<PathBuf>> {
    let mut all = programs(&package.join("input_validators"), notes)?;
    all.extend(programs(&package.join("input_format_validators"), notes)?);
    Ok(all)
}

/// The custom output validators. The legacy format has a folder of them, and that of 2025 one
/// folder that is the program.
pub(super) fn checkers(
    package: &Path,
    settings: &Settings,
    notes: &mut Vec<String>,
) -> Result<Vec<PathBuf>> {
    let legacy = programs(&package.join("output_validators"), notes)?;
    let folder = package.join("output_validator");
    let mut current = members(&folder, notes)?;
    if current.iter().any(|it| !it.is_dir()) {
        current = vec![folder];
    }
    let yaml = package.join("problem.yaml");
    let yaml = yaml.display();
    if !settings.is_legacy {
        ensure!(
            legacy.is_empty() || !current.is_empty(),
            "{yaml} names a format in which output_validators/ is not used; rename it to output_validator/"
        );
        ensure!(
            !settings.has_custom_validation || !current.is_empty(),
            "{yaml} asks for custom validation, but output_validator/ holds no program"
        );
        note_ignored(&legacy, "this format uses output_validator/", notes);
        return Ok(current);
    }
    ensure!(
        current.is_empty() || !legacy.is_empty(),
        "{yaml} is in the legacy format, in which output_validator/ is not used; add \
         `problem_format_version: 2025-09`"
    );
    note_ignored(&current, "the legacy format uses output_validators/", notes);
    if !settings.has_custom_validation {
        note_ignored(&legacy, "problem.yaml does not say `validation: custom`", notes);
        return Ok(Vec::new());
    }
    ensure!(
        !legacy.is_empty(),
        "{yaml} asks for custom validation, but output_validators/ holds no program"
    );
    Ok(legacy)
}

/// A program in a language that cannot be run counts too, since to skip it would skip its rules.
fn programs(folder: &Path, notes: &mut Vec<String>) -> Result<Vec<PathBuf>> {
    let is_program = |path: &PathBuf| {
        path.is_dir()
            || path.extension().is_some()
            || fs::read(path).is_ok_and(|it| it.starts_with(b"#!"))
    };
    let mut all = members(folder, notes)?;
    all.retain(|it| it.is_dir() || !has_ending(it, NO_PROGRAMS));
    let (programs, others): (Vec<_>, Vec<_>) = all.into_iter().partition(is_program);
    note_ignored(&others, "it is no source file", notes);
    Ok(programs)
}

/// The options of a package's own program, which is a file or a folder. It is someone else's, so
/// it is confined.
pub(crate) fn own_options(program: &Path, options: &Options) -> Result<Options> {
    let mut options = options.clone();
    options.confined = true;
    // If it has no main source, the build says so.
    if let Ok(source) = main_source(program) {
        options.companions = companions(program, &source)?;
    }
    Ok(options)
}

/// The other files of C or C++ in a program's folder, all of which a judge compiles with it.
pub(super) fn companions(program: &Path, source: &Path) -> Result<Vec<PathBuf>> {
    let Some(endings) = [C, CPP].into_iter().find(|it| has_ending(source, it)) else {
        return Ok(Vec::new());
    };
    let mut found = Vec::new();
    for path in members(program, &mut Vec::new())? {
        if path.is_dir() && !path.is_symlink() {
            found.extend(companions(&path, source)?);
        } else if has_ending(&path, endings) && path != source {
            found.push(path);
        }
    }
    Ok(found)
}
