//! A read of a value that was never set, which changes the output between two builds.

use gridcheck_engine::Result;
use gridcheck_runner::Error;

use super::filled::Fill;
use super::{BUILD_TIME, Case, Contradiction, Itself, Rule};
use crate::sanitized::Sanitized;

/// A compiler's messages are kept only if it fails.
const AS_ERRORS: [&str; 3] = ["-O2", "-Werror=uninitialized", "-Werror=maybe-uninitialized"];

impl Itself<'_> {
    pub(super) fn uninitialized(&self, case: &Case) -> Result<Option<Contradiction>> {
        // A check that may pass is not made to wait for another build without a cause.
        if self.examiner.jury.reference.is_some() && !self.has_filled_builds() {
            match self.sanitized.run(&case.text)? {
                Sanitized::Clean(output) if self.conflict(&output, &case.output) => {}
                _ => return Ok(None),
            }
        }
        let Some(patterned) = self.filled_output(Fill::Pattern, &case.text)? else {
            return Ok(None);
        };
        if !self.conflict(&patterned, &case.output) {
            return Ok(None);
        }
        let Some(zeroed) = self.filled_output(Fill::Zero, &case.text)? else { return Ok(None) };
        // A program that is random differs between any two runs.
        if !self.conflict(&zeroed, &patterned)
            || self.filled_output(Fill::Pattern, &case.text)? != Some(patterned)
        {
            return Ok(None);
        }
        let Some((fill, other)) = self.dissenting_build(case)? else { return Ok(None) };
        if self.report_of_bounds(&case.text)?.is_some() || self.uses_freed_memory(&case.text)? {
            return Ok(None);
        }
        Ok(Some(Contradiction {
            rule: Rule::Uninitialized,
            fault: "The program reads a value that it has not set. Its output depends on that, so \
                    it can be right only by chance."
                .to_owned(),
            witness: fill.witness(),
            other,
            line: None,
        }))
    }

    /// A sentence on the first line that the compiler warns of, if all its warnings name one variable.
    pub(super) fn warning_of_compiler(&self) -> Option<(String, usize)> {
        let runner = &self.solution.runner;
        let Err(Error::Compile(log)) = runner.variant(runner.source()?.1, &AS_ERRORS, BUILD_TIME)
        else {
            return None;
        };
        let mut warnings =
            log.lines().filter(|it| it.contains("error: ") && it.contains("uninitialized"));
        let name_in = |warning: &str| Some(warning.split(['\'', '‘', '’']).nth(1)?.to_owned());
        let first = warnings.next()?;
        let (name, line) = (name_in(first)?, self.line_in(first)?);
        let sentence = format!("The compiler warns of `{name}`{}.", self.place(Some(line)));
        warnings.all(|it| name_in(it).as_ref() == Some(&name)).then_some((sentence, line))
    }
}
