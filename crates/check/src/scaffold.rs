//! `gridcheck scaffold`: a Python program for the jury that lacks only its logic.

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};
use gridcheck_engine::InputFile;
use gridcheck_model::printable;

use crate::plan::Plan;

/// Starts the line that stands for the missing logic.
const UNFINISHED: &str = "raise NotImplementedError(\"scaffold: ";
/// The names that the programs below use, which no value of the input may take.
const RESERVED: [&str; 10] = [
    "NoReturn",
    "NotImplementedError",
    "ValueError",
    "answer",
    "hasattr",
    "integer",
    "open",
    "output",
    "read",
    "reject",
];

const CHECKER_FUNCTIONS: &str = r#"

def read(path: str) -> str:
    with open(path, encoding="utf-8", errors="replace") as file:
        return file.read()


def reject(why: str) -> NoReturn:
    print(why, file=sys.stderr)
    sys.exit(1)


def integer(word: str) -> int:
    """A word of the output as a number. An exception would be the checker's own failure."""
    try:
        return int(word)
    except ValueError:
        reject(f"{word!r} is no integer")
"#;

#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    Reference,
    Checker,
    Validator,
}

impl Plan {
    pub fn scaffold(&self, part: Part) -> Result<String> {
        let name = self.problem().name();
        let Some(described) = &self.rules.description else {
            match self.problem().oracle() {
                Some(_) => bail!(
                    "`{name}` has its answers and rules built in, so `check` needs no such program"
                ),
                None => bail!(
                    "`{name}` has no description, so the names of its input are not known; give a statement or a .problem file"
                ),
            }
        };
        let reader = described.python_reader(&RESERVED).map_err(|it| anyhow!(it));
        let reader = reader.with_context(|| format!("cannot write a reader for `{name}`"))?;
        let is_checker = part == Part::Checker;

        let mut text = format!("# {}\n", comment(&part.heading(name)));
        // A statement may call a value `l`, name a round that is never used, or have a long line.
        text += "# ruff: noqa: B007, E501, E741\n";
        text += "from __future__ import annotations\n\nimport sys\n";
        text.extend(reader.has_reals.then_some("from fractions import Fraction\n"));
        text.extend(is_checker.then_some("from typing import NoReturn\n"));
        text.extend(reader.has_big_integers.then_some(
            "\nif hasattr(sys, \"set_int_max_str_digits\"):\n    sys.set_int_max_str_digits(0)\n",
        ));
        text += &format!("\n\n{}", reader.class);
        text.extend(is_checker.then_some(CHECKER_FUNCTIONS));
        let input = if is_checker { "read(sys.argv[1])" } else { "sys.stdin.read()" };
        text += &format!("\n\nlines = Lines({input})\n{}", reader.statements);
        text.extend(
            is_checker.then_some(
                "output = read(sys.argv[2]).split()\nanswer = read(sys.argv[3]).split()\n",
            ),
        );

        text += "\n# The input is now in these names:\n";
        text.extend(reader.names.iter().map(|(name, kind)| format!("#   {name}: {kind}\n")));
        if part == Part::Validator && !self.rules.unread.is_empty() {
            text += "# These rules are not in the description, and this program vouches for them all:\n";
            text.extend(self.rules.unread.iter().map(|it| format!("#   {}\n", comment(it))));
        }
        let (advice, task) = part.instructions();
        Ok(format!("{text}{advice}{UNFINISHED}{task}\")\n"))
    }
}

impl Part {
    fn heading(self, problem: &str) -> String {
        match self {
            Self::Reference => {
                format!("A reference for {problem}. It may be slow, but must be right.")
            }
            Self::Checker => format!(
                "A checker for {problem}. Its arguments are the input, the output and the answer."
            ),
            Self::Validator => {
                format!("A validator for {problem}. It exits 0 if its input is legal.")
            }
        }
    }

    /// A comment, and what the last line asks for.
    fn instructions(self) -> (&'static str, &'static str) {
        match self {
            Self::Reference => ("", "print the answer in place of this line"),
            Self::Checker => (
                "# `output` has the words that the solution printed, and `answer` those of the reference,\n\
                 # or none if there is no reference. Call reject(\"why\") if the output is wrong.\n",
                "judge the output in place of this line",
            ),
            Self::Validator => (
                "# gridcheck holds each input to the description itself. Use `assert` for any other rule.\n",
                "assert the rules in place of this line",
            ),
        }
    }
}

/// Someone else's text, on one line. Python would take `coding:` near the top for the file's encoding.
fn comment(text: &str) -> String {
    printable(text).replace('\n', " ").replace("coding:", "coding :").replace("coding=", "coding =")
}

/// To run one would make its exception a refusal, or a crash on an input that may be illegal.
pub(crate) fn demand_finished(source: &Path) -> Result<()> {
    let Ok(file) = InputFile::open(source) else { return Ok(()) };
    let text = file.text().unwrap_or_default();
    // A formatter may change the quotes.
    let is_unfinished = |line: &str| line.trim_start().replace('\'', "\"").starts_with(UNFINISHED);
    match text.lines().position(is_unfinished) {
        Some(at) => bail!(
            "{}:{}: this scaffold is unfinished; write its logic in place of that line",
            source.display(),
            at + 1
        ),
        None => Ok(()),
    }
}
