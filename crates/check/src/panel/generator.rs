//! A program that prints an input for a number.

use std::path::Path;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use gridcheck_engine::Error;
use gridcheck_engine::jury::Generator as _;
use gridcheck_runner::{Ending, Options};

use super::memo::Memo;
use super::tool::{self, Tool};

const TIME: Duration = Duration::from_secs(10);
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
        let outcome = self.tool.run(&[number.to_string().as_ref()], b"")?;
        let (title, errors) = (&self.tool.title, tool::quoted(&outcome.errors));
        let fault = match &outcome.ending {
            Ending::Finished if !outcome.output.trim().is_empty() => return Ok(outcome.output),
            Ending::Finished => "It printed nothing.".to_owned(),
            ending => ending.to_string(),
        };
        Err(Error::new(format!("{title} failed with the argument {number}. {fault}{errors}")))
    }
}

impl gridcheck_engine::jury::Generator for Generator {
    fn input(&self, number: u32) -> Result<String, Error> {
        self.inputs.get_or(number, || self.run(number))
    }
}
