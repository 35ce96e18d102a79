//! What a group of tests, or one test, says in its YAML: above all, the flags of the validators.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use yaml_rust2::Yaml;

use super::yaml::{demand_known, is_given, pairs, read_map, words};

/// The keys that are followed, or refused.
const KEYS: &str = "input_validator_flags input_validator_args output_validator_flags \
    output_validator_args args static_validation_score static_validator_args grading grader_flags";
/// Those that only give scores, or say what a judge shows and when it stops.
const SCORING_AND_DISPLAY_KEYS: &str = "on_reject accept_score reject_score range scoring max_score \
    score_aggregation require_pass input_visualizer_args output_visualizer_args full_feedback hint description";
/// The flags under which Kattis's grader accepts a submission that fails a test.
const FORGIVING: [&str; 3] = ["always_accept", "accept_if_any_accepted", "ignore_sample"];

#[derive(Clone)]
pub(crate) struct Flags {
    /// The arguments of each input validator.
    pub(crate) input: Vec<Vec<String>>,
    pub(crate) output: Vec<String>,
    /// The setting, here or in a group above, by which a failed test may not fail a submission.
    pub(super) grading: Option<String>,
}

/// Reads the flags for the programs of one package.
pub(super) struct Reader<'a> {
    pub(super) validators: &'a [PathBuf],
    /// What `problem.yaml` gives the output validator, before a group's own flags.
    pub(super) common: &'a [String],
}

impl Reader<'_> {
    pub(super) fn of_data(&self, data: &Path) -> Result<Flags> {
        let input = vec![Vec::new(); self.validators.len()];
        self.of_group(data, &Flags { input, output: self.common.to_vec(), grading: None })
    }

    pub(super) fn of_group(&self, group: &Path, inherited: &Flags) -> Result<Flags> {
        let legacy = self.of_file(&group.join("testdata.yaml"), inherited)?;
        self.of_file(&group.join("test_group.yaml"), &legacy)
    }

    pub(super) fn of_file(&self, file: &Path, inherited: &Flags) -> Result<Flags> {
        self.of_map(&read_map(file)?, inherited).with_context(|| file.display().to_string())
    }

    fn of_map(&self, yaml: &Yaml, inherited: &Flags) -> Result<Flags> {
        demand_known(yaml, &[KEYS, SCORING_AND_DISPLAY_KEYS])?;
        ensure!(words(yaml, "args")?.is_empty(), "`args` for a submission are not supported");
        for key in ["static_validation_score", "static_validator_args"] {
            ensure!(!is_given(&yaml[key]), "`{key}`: static validation is not supported");
        }
        let key = |keys: [&'static str; 2]| keys.into_iter().find(|&it| !yaml[it].is_badvalue());
        let mut flags = inherited.clone();
        if let Some(key) = key(["input_validator_flags", "input_validator_args"]) {
            self.demand_known_validators(&yaml[key]).with_context(|| format!("in `{key}`"))?;
            let own = |validator: &PathBuf| of_validator(yaml, key, validator);
            flags.input = self.validators.iter().map(own).collect::<Result<_>>()?;
        }
        if let Some(key) = key(["output_validator_flags", "output_validator_args"]) {
            let own = if yaml[key].is_hash() {
                demand_known(&yaml[key], &["name flags"]).with_context(|| format!("in `{key}`"))?;
                words(&yaml[key], "flags")?
            } else {
                words(yaml, key)?
            };
            flags.output = [self.common, &own].concat();
        }
        if words(yaml, "grading")?.iter().any(|it| it != "default") {
            flags.grading = Some("grading: custom".to_owned());
        }
        if let Some(flag) =
            words(yaml, "grader_flags")?.iter().find(|it| FORGIVING.contains(&it.as_str()))
        {
            flags.grading = Some(format!("grader_flags: {flag}"));
        }
        Ok(flags)
    }

    /// Flags under a misspelt name would leave a group's bounds unchecked.
    fn demand_known_validators(&self, map: &Yaml) -> Result<()> {
        let named = match map["name"].as_str() {
            _ if !map.is_hash() => return Ok(()),
            Some(name) => demand_known(map, &["name flags"]).map(|()| vec![name])?,
            None => pairs(map)?.into_iter().map(|(name, _)| name).collect(),
        };
        for name in named {
            let has_name =
                |it: &PathBuf| it.ends_with(name) || it.file_stem() == Some(name.as_ref());
            ensure!(self.validators.iter().any(has_name), "no input validator is called `{name}`");
        }
        Ok(())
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
