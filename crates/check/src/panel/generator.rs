//! A program that prints an input for a number.

use std::ffi::OsStr;
use std::path::Path;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use gridcheck_engine::Error;
use gridcheck_engine::jury::Generator as _;
use gridcheck_model::fingerprint;
use gridcheck_runner::{Ending, Options};

use super::memo::Memo;
use super::tool::{self, Tool};

pub(super) const TIME: Duration = Duration::from_secs(10);
/// A generator that prints the same for this many numbers does not use them.
const TRIED_NUMBERS: u32 = 30;

pub(super) struct Generator {
    tool: Tool,
    inputs: Memo<String>,
}

impl Generator {
    /// Fails unless its input depends on its argument, and on nothing else.
    pub(super) fn build(source: &Path, options: &Options) -> Result<Self> {
        let tool = Tool::build("generator", source, TIME, options)?;
        let generator = Self { tool, inputs: Memo::new(String::len) };
        let (title, first) = (&generator.tool.title, generator.input(1)?);
        let advice = "Seed its random numbers with its first argument, and with nothing else.";
        let repeats = |number| {
            let is_same = generator.run(number)? == generator.input(number)?;
            ensure!(
                is_same,
                "{title} printed two different inputs for the argument {number}, so no search \
                 could be repeated. {advice}"
            );
            Ok(())
        };
        repeats(1)?;
        for number in 2..=TRIED_NUMBERS {
            if generator.input(number)? != first {
                // One that reads the clock may have agreed with itself by chance.
                repeats(1).and_then(|()| repeats(number))?;
                return Ok(generator);
            }
        }
        bail!(
            "{title} ignores its argument: 1 to {TRIED_NUMBERS} all give the same input. {advice}"
        )
    }

    fn run(&self, number: u32) -> Result<String, Error> {
        let input = input_of(&self.tool, Some(number))?;
        if input.trim().is_empty() {
            let title = &self.tool.title;
            let fault =
                format!("{title} failed with the argument {number}. It printed only blanks.");
            return Err(Error::new(fault));
        }
        Ok(input)
    }
}

impl gridcheck_engine::jury::Generator for Generator {
    fn input(&self, number: u32) -> Result<String, Error> {
        self.inputs.get_or(number, || self.run(number))
    }
}

/// A stranger's generators, which take turns. One may well print the same for every number.
pub(super) struct Generators {
    tools: Vec<Tool>,
    inputs: Memo<String>,
}

impl Generators {
    pub(super) fn new(tools: Vec<Tool>) -> Self {
        Self { tools, inputs: Memo::new(String::len) }
    }
}

impl gridcheck_engine::jury::Generator for Generators {
    fn input(&self, number: u32) -> Result<String, Error> {
        // A search passes over numbers at regular steps, which must not leave a generator out.
        let tool = &self.tools[fingerprint(&number) as usize % self.tools.len()];
        self.inputs.get_or(number, || input_of(tool, Some(number)))
    }

    fn is_borrowed(&self) -> bool {
        true
    }
}

pub(super) fn input_of(tool: &Tool, number: Option<u32>) -> Result<String, Error> {
    let argument = number.map(|it| it.to_string());
    let outcome = tool.run(argument.as_deref().map(OsStr::new).as_slice(), b"")?;
    let (title, errors) = (&tool.title, tool::quoted(&outcome.errors));
    let fault = match &outcome.ending {
        Ending::Finished if !outcome.output.is_empty() => return Ok(outcome.output),
        Ending::Finished => "It printed nothing.".to_owned(),
        ending => ending.to_string(),
    };
    let given = argument.map(|it| format!(" with the argument {it}")).unwrap_or_default();
    Err(Error::new(format!("{title} failed{given}. {fault}{errors}")))
}
