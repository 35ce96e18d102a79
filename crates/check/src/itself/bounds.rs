//! An access out of bounds, as a sanitizer reports it, that changes the output between two builds.

use gridcheck_engine::{Result, Run};

use super::{Case, Contradiction, Itself, Rule};
use crate::sanitized::Sanitized;

/// The words of the sanitizers, and of libstdc++'s assertions.
const REPORTS: [&str; 8] = [
    "out of bounds",
    "buffer-overflow",
    "buffer-underflow",
    "container-overflow",
    "insufficient space",
    "size()",
    "empty()",
    "__n < ",
];

impl Itself<'_> {
    pub(super) fn out_of_bounds(&self, case: &Case) -> Result<Option<Contradiction>> {
        if !self.has_filled_builds() && self.report_of_bounds(&case.text)?.is_none() {
            return Ok(None);
        }
        let Some((fill, other)) = self.dissenting_build(case)? else { return Ok(None) };
        let Some(report) = self.report_of_bounds(&case.text)? else { return Ok(None) };
        let line = self.line_in(&report.errors);
        Ok(Some(Contradiction {
            rule: Rule::Bounds,
            fault: format!(
                "The program goes out of bounds{}: {}. Its output depends on what lies there, so \
                 it can be right only by chance.",
                self.place(line),
                report.cause
            ),
            witness: fill.witness(),
            other,
            line,
        }))
    }

    /// Whether it uses memory that it has freed or left. The filled builds overwrite such memory,
    /// where a judge's leaves it as it was, so what they print then says nothing.
    pub(super) fn uses_freed_memory(&self, text: &str) -> Result<bool> {
        Ok(
            matches!(self.sanitized.run(text)?, Sanitized::Reported(run) if run.cause.contains("use-after-")),
        )
    }

    pub(super) fn report_of_bounds(&self, text: &str) -> Result<Option<Run>> {
        Ok(match self.sanitized.run(text)? {
            Sanitized::Reported(run) if REPORTS.iter().any(|it| run.cause.contains(it)) => {
                Some(run)
            }
            _ => None,
        })
    }
}
