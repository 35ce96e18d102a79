//! What a `PROBLEM` argument names: a simulation that is built in, a description or a statement.

use std::path::{Path, PathBuf};

use gridcheck_harness::{Description, Error, Harness, InputFile, Problem, Site};
use gridcheck_runner::Options;
use gridcheck_statement::{Markup, Refusal};

use crate::console;
use crate::statement::StatementFile;

/// A real answer may be a million lines.
const DESCRIBED_OUTPUT: usize = 64 << 20;

const ORDER: &str = "\nThe PROBLEM comes before the file.";

#[derive(Clone)]
pub(crate) struct Chosen {
    pub(crate) problem: Problem,
    /// How its judge builds and runs a program.
    pub(crate) options: Options,
    pub(crate) statement: Option<StatementFile>,
    /// Whether it is a description that still has a line of a draft.
    is_draft: bool,
}

impl Chosen {
    pub(crate) fn find(word: &Path) -> Result<Self, Error> {
        if word.extension().is_some_and(|it| it.eq_ignore_ascii_case("problem")) {
            let is_unread = |line: &str| line.trim_start().starts_with("# unread:");
            let is_draft = InputFile::open(word)?.text()?.lines().any(is_unread);
            return Ok(Self { is_draft, ..Self::described(Description::open(word)?) });
        }
        if Markup::of_path(word).is_some() {
            return Self::stated(word).map_err(|error| {
                let may_be_input = error.downcast_ref() == Some(&Refusal::NoInput);
                Error::new(format!("{error:#}{}", if may_be_input { ORDER } else { "" }))
            });
        }
        let name = word.to_string_lossy();
        Harness::named(&name).map(Self::built_in).or_else(|unknown| {
            Description::named(&name).map(Self::described).map_err(|_| {
                let hint = if word.is_file() { ORDER } else { "" };
                Error::new(format!(
                    "{unknown}, a description from `gridcheck list`, or a file whose name ends in \
                     .problem that describes your own, or a statement in .md, .html or .txt{hint}"
                ))
            })
        })
    }

    fn stated(path: &Path) -> anyhow::Result<Self> {
        let file = StatementFile::open(path)?;
        // Whether there is a validator is known only later, but no validator saves every draft.
        file.demand_rules(true)?;
        let description = Description::derived_from(path, &file.statement.description)?;
        Ok(Self { statement: Some(file), ..Self::described(description) })
    }

    /// Fails if the rules come from a statement, and neither it nor a validator has them all.
    /// Otherwise it tells what the reader of the statement had to assume.
    pub(crate) fn demand_rules(&self, validator: &Option<PathBuf>) -> anyhow::Result<()> {
        if self.is_draft && validator.is_none() {
            console::note(
                "the description still has an `# unread:` line, so a generated input may be illegal; \
                 remove the line once its rule is written",
            );
        }
        let Some(statement) = &self.statement else { return Ok(()) };
        statement.demand_rules(validator.is_some()).map(|()| statement.warn())
    }

    /// Where the rules came from, if that is a statement.
    pub(crate) fn origin(&self) -> Option<String> {
        self.statement.as_ref().map(StatementFile::origin)
    }

    fn built_in(harness: Harness) -> Self {
        let mut options = Options::new(harness.judge().time, harness.judge().memory);
        options.site = conventions(harness.judge().site);
        Self { problem: harness.into(), options, statement: None, is_draft: false }
    }

    fn described(description: Description) -> Self {
        let mut options = Options::new(description.time(), description.memory());
        options.site = conventions(description.site());
        options.output = DESCRIBED_OUTPUT;
        Self { problem: description.into(), options, statement: None, is_draft: false }
    }
}

/// The runner knows no problem, so it has its own list of judges.
fn conventions(site: Site) -> gridcheck_runner::Site {
    match site {
        Site::Kattis => gridcheck_runner::Site::Kattis,
        Site::Codetree => gridcheck_runner::Site::Codetree,
        Site::AtCoder => gridcheck_runner::Site::AtCoder,
        Site::Codeforces => gridcheck_runner::Site::Codeforces,
        _ => gridcheck_runner::Site::Baekjoon,
    }
}
