//! Says what to add or rename beside a source, where a part is missing.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use gridcheck_engine::Doubt;
use gridcheck_model::text::shell;
use gridcheck_runner::Runner;
use gridcheck_statement::Markup;

use super::names::{Folder, is_description};
use crate::plan::Plan;
use crate::statement::StatementFile;

/// How many files are read to see whether they are statements. A folder may have hundreds of `.txt`.
const MAX_TRIED: usize = 12;

impl Plan {
    /// Before a search beside a source: fails if nothing can make an input, and otherwise says what
    /// to add if nothing can answer one.
    pub fn what_is_missing(&self) -> Result<Option<String>> {
        let Some(source) = self.request.beside.as_ref().filter(|_| self.request.cases != Some(0))
        else {
            return Ok(None);
        };
        let stem = source.with_extension("");
        let stem = stem.display();
        let samples = if self.files.fixed.is_empty() {
            ""
        } else {
            "\n`gridcheck test` runs the samples alone."
        };
        ensure!(
            self.can_generate() || self.rules.has_tests(),
            "nothing beside {} says what an input looks like. Add one of these:\n  \
             {stem}.md, {stem}.html or {stem}.txt: the statement, in English\n  \
             {stem}.problem: a description of the input\n  \
             {stem}_gen.py: a program that is given a number, and prints one input for it\n\
             Or name a PROBLEM before the source: one of `gridcheck list`, or a Baekjoon number.{samples}",
            source.display()
        );
        if self.has_reference()
            || self.request.jury.checker.is_some()
            || self.problem().oracle().is_some()
        {
            return Ok(None);
        }
        let reference = reference_for(source);
        let mut advice = format!(
            "there is no reference, so most wrong answers would go unseen. Add a slow but sure solution as {reference}"
        );
        if self.rules.description.is_some() {
            let words = [
                "gridcheck",
                "scaffold",
                &self.request.problem.to_string_lossy(),
                "reference",
                "--out",
                &reference,
            ]
            .map(str::to_owned);
            advice += &format!("; `{}` starts one", shell::join(words));
        }
        Ok(Some(advice))
    }

    /// Makes the advice of a doubt name the same file as [`Self::what_is_missing`] does.
    pub(crate) fn name_missing_reference(&self, doubts: &mut [Doubt]) {
        let Some(source) = &self.request.beside else { return };
        for doubt in doubts {
            doubt.name_missing_reference(reference_for(source));
        }
    }
}

fn reference_for(source: &Path) -> String {
    format!("{}_brute.py", source.with_extension("").display())
}

/// Fails unless the file is a program. A statement is easily given in its place.
pub(super) fn demand_program(source: &Path) -> Result<()> {
    if Runner::knows_language_of(source) {
        return Ok(());
    }
    let name = source.display();
    ensure!(
        Markup::of_path(source).is_none() && !is_description(source),
        "{name} is no program. Give the solution as the SOURCE; the problem is found beside it by \
         its name, as {} is for {}",
        name,
        source.with_extension("cpp").display()
    );
    bail!(
        "cannot tell the language of {name} from the end of its name. Only `gridcheck check` can \
         run a program in another language"
    )
}

/// A note for each file that reads as a statement, but is not named so as to be found.
pub(super) fn misnamed_statements(folder: &Folder, source: &Path) -> Vec<String> {
    let note = |file: &PathBuf| {
        let name = source.with_extension(file.extension().unwrap_or_default());
        format!(
            "{} looks like a statement. If it is that of {}, rename it {}",
            file.display(),
            source.display(),
            name.display()
        )
    };
    let files = folder.unclaimed_pages().into_iter().take(MAX_TRIED);
    files.filter(|it| StatementFile::open(it).is_ok()).map(note).collect()
}
