//! The tests of a package, and the flags that their groups give the validators.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use yaml_rust2::Yaml;

use super::settings::{read_map, words};
use crate::submissions::entries;

/// A link may lead back to a folder above it.
const MAX_DEPTH: usize = 16;

pub(crate) struct Data {
    /// The `.in` files, the smallest first.
    pub(crate) tests: Vec<PathBuf>,
    /// Each different way in which a group calls the input validators: the arguments of each.
    pub(crate) input_flags: Vec<Vec<Vec<String>>>,
    pub(crate) output_flags: Vec<String>,
}

#[derive(Clone)]
struct Flags {
    input: Vec<Vec<String>>,
    output: Vec<String>,
}

impl Data {
    pub(super) fn read(data: &Path, validators: &[PathBuf], common: &[String]) -> Result<Self> {
        let none = Flags { input: vec![Vec::new(); validators.len()], output: Vec::new() };
        let (inherited, mut found) = (none.of_group(data, validators)?, Vec::new());
        for group in ["sample", "secret"].map(|it| data.join(it)).iter().filter(|it| it.is_dir()) {
            collect(group, &inherited, validators, 0, &mut found)?;
        }
        let Some((first, Flags { output, .. })) = found.first() else {
            bail!("{} has no NAME.in files in sample/ or secret/", data.display());
        };
        if let Some((other, _)) = found.iter().find(|it| it.1.output != *output) {
            bail!(
                "{} and {} have different flags for the output validator, which is not supported",
                first.display(),
                other.display()
            );
        }
        let (output_flags, mut input_flags) = ([common, output].concat(), Vec::new());
        // The last group usually allows the most.
        for (_, flags) in found.iter().rev() {
            if !input_flags.contains(&flags.input) {
                input_flags.push(flags.input.clone());
            }
        }
        let mut tests = Vec::from_iter(found.into_iter().map(|it| it.0));
        tests.sort_by_cached_key(|it| it.metadata().map_or(0, |file| file.len()));
        Ok(Self { tests, input_flags, output_flags })
    }
}

fn collect(
    group: &Path,
    inherited: &Flags,
    validators: &[PathBuf],
    depth: usize,
    found: &mut Vec<(PathBuf, Flags)>,
) -> Result<()> {
    ensure!(depth < MAX_DEPTH, "{} is more than {MAX_DEPTH} groups deep", group.display());
    let flags = inherited.of_group(group, validators)?;
    for path in entries(group)? {
        let name = path.display();
        match path.extension().and_then(|it| it.to_str()) {
            Some("files") => bail!("{name}: files for a submission to read are not supported"),
            _ if path.is_dir() => collect(&path, &flags, validators, depth + 1, found)?,
            Some("in") => {
                ensure!(path.with_extension("ans").is_file(), "{name} has no .ans file");
                let own = flags.changed_by(&path.with_extension("yaml"), validators)?;
                found.push((path, own));
            }
            _ => {}
        }
    }
    Ok(())
}

impl Flags {
    fn of_group(&self, group: &Path, validators: &[PathBuf]) -> Result<Self> {
        let legacy = self.changed_by(&group.join("testdata.yaml"), validators)?;
        legacy.changed_by(&group.join("test_group.yaml"), validators)
    }

    fn changed_by(&self, file: &Path, validators: &[PathBuf]) -> Result<Self> {
        let yaml = read_map(file)?;
        self.with(&yaml, validators).with_context(|| file.display().to_string())
    }

    fn with(&self, yaml: &Yaml, validators: &[PathBuf]) -> Result<Self> {
        ensure!(words(yaml, "args")?.is_empty(), "`args` for a submission are not supported");
        let key = |keys: [&'static str; 2]| keys.into_iter().find(|&it| !yaml[it].is_badvalue());
        let mut flags = self.clone();
        if let Some(key) = key(["input_validator_flags", "input_validator_args"]) {
            let own = |validator: &PathBuf| of_validator(yaml, key, validator);
            flags.input = validators.iter().map(own).collect::<Result<_>>()?;
        }
        if let Some(key) = key(["output_validator_flags", "output_validator_args"]) {
            let is_named = yaml[key].is_hash();
            flags.output = if is_named { words(&yaml[key], "flags") } else { words(yaml, key) }?;
        }
        Ok(flags)
    }
}

/// The key has the flags of all validators, or a `name` and its `flags`, or each one's by its name.
fn of_validator(yaml: &Yaml, key: &str, validator: &Path) -> Result<Vec<String>> {
    let names = [validator.file_stem(), validator.file_name()].map(|it| it?.to_str());
    let (map, mut names) = (&yaml[key], names.into_iter().flatten());
    match map["name"].as_str() {
        // A script of Checktestdata takes no arguments.
        _ if validator.extension().is_some_and(|it| it == "ctd") => Ok(Vec::new()),
        _ if !map.is_hash() => words(yaml, key),
        Some(name) if names.any(|it| it == name) => words(map, "flags"),
        Some(_) => Ok(Vec::new()),
        None => {
            names.find(|&it| !map[it].is_badvalue()).map_or(Ok(Vec::new()), |it| words(map, it))
        }
    }
}
