//! Holds a package's validators to its own data, before any verdict rests on them.

use std::path::Path;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::{Context, Result, anyhow, ensure};
use gridcheck_engine::jury::Checker as _;
use gridcheck_engine::{Error, InputFile, Listener, Mode, Program, Verdict, note};
use gridcheck_model::{Comparison, KattisFlags};

use super::Panel;
use crate::package::{Example, Package};
use crate::plan::Plan;

/// The answer files of a package are all of one kind, so this many of the smallest show which.
const TRIED_ANSWER_FILES: usize = 20;
/// Three references vote, and one more stands in for the submission under test.
const VOTERS: usize = 4;

impl Panel {
    /// Fails unless each test fits its own group, and the validators judge each example as its
    /// folder says. A program that a flag names is not the one that the examples were made for.
    pub(crate) fn vet(&self, plan: &Plan, package: &Package, listener: Listener) -> Result<()> {
        let data = &package.data;
        let mut faults = Vec::new();
        if plan.request.jury.validator.is_none() {
            // With one set of flags, a test is validated anyway when it is run.
            let grouped = if data.input_flags.len() > 1 { &data.judged[..] } else { &[] };
            for example in grouped.iter().chain(&data.invalid_outputs).chain(&data.valid_outputs) {
                let file = InputFile::open(&example.input)?;
                let text = plan.problem().domain().print(&plan.problem().read(&file, &|_| {})?);
                file.demand_no(self.objection_to_input(example, text.as_bytes()))?;
            }
            for example in &data.invalid_inputs {
                match self.objection_to_input(example, InputFile::open(&example.input)?.bytes()) {
                    Ok(None) => faults.push(format!(
                        "{} is invalid, but no input validator refuses it",
                        example.input.display()
                    )),
                    Err(error) if error.is_interruption() => return Err(error.into()),
                    // The format counts a crash as a refusal.
                    _ => {}
                }
            }
        } else if !data.invalid_inputs.is_empty() || data.input_flags.len() > 1 {
            note(
                listener,
                "with --validator, invalid_input/ and the groups' flags are not checked",
            );
        }
        if plan.request.jury.checker.is_none() {
            let path = |it: &Example| it.input.with_extension("out").display().to_string();
            for example in &data.invalid_outputs {
                if self.objection_to_output(example).with_context(|| path(example))?.is_none() {
                    faults.push(format!(
                        "{} is invalid, but the output validator accepts it",
                        path(example)
                    ));
                }
            }
            for example in &data.valid_outputs {
                if let Some(why) =
                    self.objection_to_output(example).with_context(|| path(example))?
                {
                    faults.push(format!(
                        "{} is valid, but the output validator rejects it: {why}",
                        path(example)
                    ));
                }
            }
        } else if !data.invalid_outputs.is_empty() || !data.valid_outputs.is_empty() {
            note(listener, "with --checker, the package's .out files are not checked");
        }
        ensure!(
            faults.is_empty(),
            "the package's validators fail its own examples:\n  {}",
            faults.join("\n  ")
        );
        Ok(())
    }

    fn objection_to_input(&self, example: &Example, input: &[u8]) -> Result<Option<String>, Error> {
        let Some(validators) = &self.validators else { return Ok(None) };
        let objection = validators.objection_of_group(&example.flags.input, input)?;
        let flags = example.flags.input.concat().join(" ");
        if flags.is_empty() {
            return Ok(objection);
        }
        Ok(objection.map(|why| format!("{why} (under its group's flags `{flags}`)")))
    }

    fn objection_to_output(&self, example: &Example) -> Result<Option<String>> {
        let flags = &example.flags.output;
        let output = text_of(&example.input, "out")?;
        let answer = text_of(&example.input, "ans")?;
        if let Some(checker) = &self.checker {
            return Ok(checker.objection_with(
                flags,
                &text_of(&example.input, "in")?,
                &output,
                &answer,
            )?);
        }
        let comparison =
            Comparison::Kattis(KattisFlags::parse(flags).map_err(|why| anyhow!("{why}"))?);
        Ok((!comparison.agrees(&answer, &output))
            .then(|| "it differs from the .ans file".to_owned()))
    }

    /// An answer file may hold anything that the checker needs. A reference's output can stand for
    /// one on a new input only if, on the tests, the checker lets the two change places.
    pub(crate) fn vet_answer_files(&self, package: &Package, listener: Listener) -> Result<()> {
        let Some(checker) = &self.checker else { return Ok(()) };
        for test in package.data.tests.iter().take(TRIED_ANSWER_FILES) {
            let input = text_of(test, "in")?;
            let answer = text_of(test, "ans")?;
            let accepts =
                |output: &str, answer: &str| match checker.objection(&input, output, answer) {
                    Err(error) if error.is_interruption() => Err(error),
                    objection => Ok(matches!(objection, Ok(None))),
                };
            for reference in self.references.iter().take(VOTERS) {
                let run = reference.run(&input, Mode::Quick)?;
                if run.verdict != Verdict::Pass || Comparison::Tokens.agrees(&answer, &run.output) {
                    continue;
                }
                // An empty file tells the checker nothing, so it only has to bear with a full one.
                let output = if answer.trim().is_empty() { &run.output } else { &answer };
                if !accepts(output, &run.output)? {
                    checker.needs_answer_files.store(true, Relaxed);
                    let name = package.name_of_test(test);
                    note(
                        listener,
                        &format!(
                            "a right output cannot stand for {name}.ans, so new inputs have no answer, \
                         and test for crashes and limits alone"
                        ),
                    );
                    return Ok(());
                }
            }
        }
        Ok(())
    }
}

fn text_of(test: &Path, extension: &str) -> Result<String> {
    Ok(InputFile::open(&test.with_extension(extension))?.text()?.into_owned())
}
