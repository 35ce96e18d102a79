//! A statement's file, and what a command must say before it relies on one.

use std::path::Path;

use anyhow::{Error, Result, ensure};
use gridcheck_statement::{MAX_BYTES, Markup, Refusal, Statement};

use crate::{commands, console};

/// How many unread sentences an error lists.
const MAX_LISTED: usize = 8;

#[derive(Clone)]
pub(crate) struct StatementFile {
    /// For messages.
    name: String,
    pub(crate) statement: Statement,
}

impl StatementFile {
    pub(crate) fn open(path: &Path) -> Result<Self> {
        let name = path.display().to_string();
        let refused = |refusal: Refusal| {
            Error::new(refusal).context(format!("cannot use {name} as a statement"))
        };
        if path.metadata().is_ok_and(|file| file.len() > MAX_BYTES as u64) {
            return Err(refused(Refusal::TooLarge));
        }
        let file = commands::open(path)?;
        let markup = Markup::of_path(path).unwrap_or(Markup::Text);
        let statement = Statement::read(&file.text()?, markup).map_err(refused)?;
        Ok(Self { name, statement })
    }

    /// Fails unless the description is complete, or a validator makes up for what it lacks.
    pub(crate) fn demand_rules(&self, has_validator: bool) -> Result<()> {
        let Statement { unread, is_usable, .. } = &self.statement;
        let mut list = String::new();
        for line in unread.iter().take(MAX_LISTED) {
            list += &format!("\n  unread: {line}");
        }
        if unread.len() > MAX_LISTED {
            list += &format!("\n  and {} more", unread.len() - MAX_LISTED);
        }
        let name = shlex::try_quote(&self.name).unwrap_or_default();
        let or_else = match is_usable {
            true => {
                "\nOr give --validator SOURCE, a program that exits 0 only if an input obeys them."
            }
            false => "",
        };
        ensure!(
            unread.is_empty() || (*is_usable && has_validator),
            "{} was not read completely, so a generated input might be illegal{list}\n\
             Run `gridcheck describe {name} --out mine.problem`, write those rules into the draft, \
             and give mine.problem as the PROBLEM.{or_else}",
            self.name
        );
        Ok(())
    }

    pub(crate) fn warn(&self) {
        self.statement.warnings.iter().for_each(|it| console::note(it));
    }

    pub(crate) fn warn_of_no_checker(&self) {
        if self.statement.allows_several_answers {
            console::note(
                "the statement allows several answers, so without --checker a right one may be \
                 called wrong",
            );
        }
    }

    /// Where the rules came from, for a report.
    pub(crate) fn origin(&self) -> String {
        let rest = match self.statement.unread.len() {
            0 => String::new(),
            count => format!(", with {count} left to the validator"),
        };
        format!(
            "The rules were read from {}{rest}; give it to `gridcheck describe` to see them.",
            self.name
        )
    }

    /// Each sample's input, with its answer if an output can be held to that.
    pub(crate) fn samples(&self, has_checker: bool) -> Vec<(String, Option<String>)> {
        let can_judge = has_checker || !self.statement.allows_several_answers;
        let samples = self.statement.samples.iter().cloned();
        samples.map(|it| (it.input, it.answer.filter(|_| can_judge))).collect()
    }
}
