//! The tests of a package, and the examples that test its validators.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::flags::{Flags, Reader};
use super::layout::{has_ending, members, note_ignored};
use super::settings::Settings;
use crate::submissions::name_of;

/// A link may lead back to a folder above it.
const MAX_DEPTH: usize = 16;
const FOLDERS: [&str; 5] = ["sample", "secret", "invalid_input", "invalid_output", "valid_output"];
const GROUP_FILES: [&str; 2] = ["testdata.yaml", "test_group.yaml"];
/// The endings of files that are only shown to people.
const DISPLAYED: &str = "hint desc png jpg jpeg svg interaction statement download md";

pub(crate) struct Data {
    pub(super) folder: PathBuf,
    /// The `.in` files, the smallest first.
    pub(crate) tests: Vec<PathBuf>,
    /// The same with their flags, by name.
    pub(crate) judged: Vec<Example>,
    pub(crate) invalid_inputs: Vec<Example>,
    pub(crate) invalid_outputs: Vec<Example>,
    pub(crate) valid_outputs: Vec<Example>,
    /// Each different way in which a group calls the input validators: the arguments of each.
    pub(crate) input_flags: Vec<Vec<Vec<String>>>,
    pub(crate) output_flags: Vec<String>,
    /// A setting by which the judge may accept a submission that fails a test.
    pub(super) grading: Option<String>,
}

/// An `.in` file, beside which are the other files of its name.
#[derive(Clone)]
pub(crate) struct Example {
    pub(crate) input: PathBuf,
    pub(crate) flags: Flags,
}

impl Data {
    pub(super) fn read(
        data: &Path,
        validators: &[PathBuf],
        settings: &Settings,
        notes: &mut Vec<String>,
    ) -> Result<Self> {
        let mut others = members(data, notes)?;
        others.retain(|path| !FOLDERS.iter().chain(&GROUP_FILES).any(|it| path.ends_with(it)));
        note_ignored(&others, "only sample/ and secret/ hold tests", notes);

        let reader = Reader { validators, common: &settings.validator_flags };
        let inherited = reader.of_data(data)?;
        let mut read = |name: &str, beside: &[&str]| {
            let found = collect(&data.join(name), &reader, &inherited, 0, notes)?;
            for Example { input, .. } in &found {
                for ending in beside {
                    ensure!(
                        input.with_extension(ending).is_file(),
                        "{} has no .{ending} file",
                        input.display()
                    );
                }
            }
            Ok(found)
        };
        let judged = [read("sample", &["ans"])?, read("secret", &["ans"])?].concat();
        let invalid_inputs = read("invalid_input", &[])?;
        let invalid_outputs = read("invalid_output", &["ans", "out"])?;
        let mut valid_outputs = read("valid_output", &["ans", "out"])?;
        if !settings.is_legacy {
            valid_outputs.extend(
                judged.iter().filter(|it| it.input.with_extension("out").is_file()).cloned(),
            );
        }

        let Some(first) = judged.first() else {
            bail!("{} has no NAME.in files in sample/ or secret/", data.display());
        };
        if let Some(other) = judged.iter().find(|it| it.flags.output != first.flags.output) {
            bail!(
                "{} and {} have different flags for the output validator, which is not supported",
                first.input.display(),
                other.input.display()
            );
        }
        let mut input_flags = Vec::new();
        // The last group usually allows the most.
        for Example { flags, .. } in judged.iter().rev() {
            if !input_flags.contains(&flags.input) {
                input_flags.push(flags.input.clone());
            }
        }
        let grading = judged.iter().find_map(|it| it.flags.grading.clone());
        notes.extend(grading.iter().map(|it| format!("`{it}` is not followed: every test counts")));
        let mut tests = Vec::from_iter(judged.iter().map(|it| it.input.clone()));
        tests.sort_by_cached_key(|it| it.metadata().map_or(0, |file| file.len()));
        Ok(Self {
            folder: data.to_owned(),
            output_flags: first.flags.output.clone(),
            tests,
            judged,
            invalid_inputs,
            invalid_outputs,
            valid_outputs,
            input_flags,
            grading,
        })
    }

    /// Such as `secret/03-large`.
    pub(super) fn name_of(&self, test: &Path) -> String {
        let within = test.strip_prefix(&self.folder).unwrap_or(test).with_extension("");
        Vec::from_iter(within.iter().map(|it| it.to_string_lossy())).join("/")
    }
}

fn collect(
    group: &Path,
    reader: &Reader,
    inherited: &Flags,
    depth: usize,
    notes: &mut Vec<String>,
) -> Result<Vec<Example>> {
    ensure!(depth < MAX_DEPTH, "{} is more than {MAX_DEPTH} groups deep", group.display());
    let flags = reader.of_group(group, inherited)?;
    let mut found = Vec::new();
    let mut strays = Vec::new();
    for path in members(group, notes)? {
        match path.extension().and_then(|it| it.to_str()) {
            Some("files") => {
                bail!("{}: files for a submission to read are not supported", path.display())
            }
            _ if path.is_dir() => found.extend(collect(&path, reader, &flags, depth + 1, notes)?),
            Some("in") => {
                let flags = reader.of_file(&path.with_extension("yaml"), &flags)?;
                found.push(Example { input: path, flags });
            }
            Some("ans" | "out" | "yaml") if path.with_extension("in").is_file() => {}
            _ if GROUP_FILES.contains(&&*name_of(&path)) || has_ending(&path, DISPLAYED) => {}
            _ => strays.push(path),
        }
    }
    note_ignored(&strays, "it is no part of a test", notes);
    Ok(found)
}
