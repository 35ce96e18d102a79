//! A problem of testcase-ac: one folder of references, generators and fixed cases. It is only ever read.
//!
//! Strangers wrote its programs, and its validators were made in bulk. So a verdict rests only on an
//! input that the folder itself gives, and on which all of its references agree.

mod files;
mod metadata;
pub(crate) mod numbers;
mod setup;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use gridcheck_engine::InputFile;
use gridcheck_model::Comparison;

use crate::submissions::{entries, name_of};
use crate::{Text, imports};
use files::{Contents, Provider, Role};
pub(crate) use metadata::Metadata;

pub(crate) struct Entry {
    pub(crate) folder: PathBuf,
    /// The same with no link in it.
    real: PathBuf,
    pub(crate) metadata: Metadata,
    pub(crate) contents: Contents,
    /// The folder of the clone's testlib.h.
    pub(crate) testlib: Option<PathBuf>,
    /// What it holds that is not followed.
    notes: Vec<String>,
}

impl Entry {
    pub(crate) fn is_at(folder: &Path) -> bool {
        let is_reference = |path: &PathBuf| Role::of(path) == Role::Reference;
        folder.join(metadata::FILE).is_file()
            || entries(folder).is_ok_and(|paths| paths.iter().any(is_reference))
    }

    pub(crate) fn open(folder: &Path) -> Result<Self> {
        let real = fs::canonicalize(folder)
            .with_context(|| format!("cannot read {}", folder.display()))?;
        let mut notes = Vec::new();
        let metadata = Metadata::read(folder, &mut notes)?;
        let contents = Contents::read(folder, metadata.is_output_only, &mut notes)?;
        let mut testlibs = real.ancestors().map(|it| it.join("third_party").join("testlib"));
        let testlib = testlibs.find(|it| it.join("testlib.h").is_file());
        Ok(Self { folder: folder.to_owned(), real, metadata, contents, testlib, notes })
    }

    /// Such as `boj-1000`, from its path below `testcase`. Some are several folders deep.
    pub(crate) fn name(&self) -> String {
        let is_top = |it: &Path| it.ends_with("testcase") || it.parent().is_none();
        let mut parts = Vec::from_iter(self.real.ancestors().take_while(|it| !is_top(it)));
        if !self.real.ancestors().skip(1).any(|it| it.ends_with("testcase")) {
            let is_numbered = self.real.parent().is_some_and(|it| it.ends_with("boj"));
            parts = self.real.ancestors().take(if is_numbered { 2 } else { 1 }).collect();
        }
        Vec::from_iter(parts.into_iter().rev().map(name_of)).join("-")
    }

    /// The problem as plain text, whose mutants start from the fixed cases.
    pub(crate) fn as_text(&self, has_other_validator: bool) -> Text {
        let Contents { cases, validator, .. } = &self.contents;
        // A case that cannot be read is named when the jury is built.
        let text_of =
            |it: &Provider| Some(InputFile::open(&it.path).ok()?.text().ok()?.into_owned());
        let tests = cases.iter().filter_map(text_of).collect();
        let is_validated = has_other_validator || validator.is_some();
        let mut text = Text::new(&self.name(), Comparison::Spaced, tests, is_validated);
        text.allows_several_answers = self.metadata.is_special;
        text
    }

    pub(crate) fn has_fixed_cases(&self) -> bool {
        let Contents { cases, single_generators, .. } = &self.contents;
        self.metadata.is_output_only || !cases.is_empty() || !single_generators.is_empty()
    }

    /// Where the jury came from, for a report.
    pub(crate) fn origin(&self) -> String {
        let title = self.metadata.title.as_ref().map(|it| format!(" ({it})")).unwrap_or_default();
        format!("The problem is testcase-ac's, from {}{title}.", self.folder.display())
    }

    /// Changes with anything that makes or admits an input.
    pub(crate) fn digests_of_inputs(&self) -> Vec<Option<String>> {
        let Contents { generators, single_generators, cases, validator, .. } = &self.contents;
        let provided = single_generators.iter().chain(cases).map(|it| &it.path);
        generators.iter().chain(provided).chain(validator).map(|it| imports::digest(it)).collect()
    }

    /// Whether this source is one of the folder's, and so a stranger's.
    pub(crate) fn holds(&self, source: &Path) -> bool {
        source.canonicalize().is_ok_and(|it| it.starts_with(&self.real))
    }
}
