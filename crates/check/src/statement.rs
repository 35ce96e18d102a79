//! A statement's file, and what a command must say before it relies on one.

use std::path::Path;

use anyhow::{Error, Result, anyhow, ensure};
use gridcheck_engine::InputFile;
use gridcheck_model::text::shell;
use gridcheck_statement::{MAX_BYTES, Markup, Refusal, Statement};

use crate::library::numbers;

/// How many unread sentences an error lists.
const MAX_LISTED: usize = 8;

pub struct StatementFile {
    /// For messages.
    name: String,
    pub statement: Statement,
}

impl StatementFile {
    pub(crate) fn open(path: &Path) -> Result<Self> {
        Self::read(path, || Ok(InputFile::open(path)?))
    }

    /// The path gives the name and the markup. `open` is not called for a file that is too large.
    pub fn read(path: &Path, open: impl FnOnce() -> Result<InputFile>) -> Result<Self> {
        let name = path.display().to_string();
        let refused = |refusal: Refusal| {
            Error::new(refusal).context(format!("cannot use {name} as a statement"))
        };
        if path.metadata().is_ok_and(|file| file.len() > MAX_BYTES as u64) {
            return Err(refused(Refusal::TooLarge));
        }
        let markup = Markup::of_path(path).unwrap_or(Markup::Text);
        let file = open()?;
        let text = file.text()?;
        let statement = Statement::read(&text, markup).map_err(|refusal| {
            match (&refusal, numbers::advice_for_statement(&text)) {
                (Refusal::NoInput, Some(advice)) => {
                    anyhow!("cannot use {name} as a statement: only English is read.\n{advice}")
                }
                _ => refused(refusal),
            }
        })?;
        Ok(Self { name, statement })
    }

    /// Fails unless the draft compiles and allows the samples.
    pub(crate) fn demand_usable(&self) -> Result<()> {
        let name = shell::quote(&self.name);
        ensure!(
            self.statement.is_usable,
            "too little of {} was read to make any input{}\n\
             Run `gridcheck describe {name} --out mine.problem`, write those rules into the draft, \
             and give mine.problem as the PROBLEM.",
            self.name,
            listed(&self.statement.unread)
        );
        Ok(())
    }

    /// Where the rules came from, for a report.
    pub(crate) fn origin(&self) -> String {
        format!(
            "The rules were read from {}; give it to `gridcheck describe` to see them.",
            self.name
        )
    }
}

/// Unread rules for an error, each after a line feed.
pub(crate) fn listed(unread: &[String]) -> String {
    let mut list =
        String::from_iter(unread.iter().take(MAX_LISTED).map(|it| format!("\n  unread: {it}")));
    if unread.len() > MAX_LISTED {
        list += &format!("\n  and {} more", unread.len() - MAX_LISTED);
    }
    list
}
