//! A signed overflow that changes the output, as a copy with wider integers shows.
//!
//! The sanitizer must report the overflow on that very input, and nothing at all in the copy. The
//! copy is believed only while it agrees with the program on every input that overflows nothing,
//! or on which the program is known to be right.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use gridcheck_engine::Result;
use gridcheck_runner::{Mode, Runner};

use super::{BUILD_TIME, Case, Contradiction, Itself, Rule, output_of};
use crate::sanitized::Sanitized;
use crate::{solution, traced};

const FLAGS: [&str; 4] = ["-O0", "-w", "-fsanitize=address,undefined", "-D_GLIBCXX_ASSERTIONS"];
/// Its values take twice the memory, and its arithmetic far longer.
const WIDE_RUN: Mode = Mode::Generous(4);
/// The copy must have agreed with the program on this many inputs that overflow nothing.
const ENOUGH_CONTROLS: usize = 3;
const WITH_STACK_TRACES: &str = "#ifdef __cplusplus\nextern \"C\"\n#endif\n\
     const char *__ubsan_default_options(void) { return \"print_stacktrace=1\"; }\n#line 1\n";

#[derive(Default)]
pub(super) struct Wide {
    copy: OnceLock<Option<Runner>>,
    /// Whether widening has been seen to change what the program means.
    has_strayed: AtomicBool,
}

impl Itself<'_> {
    pub(super) fn overflow(&self, case: &Case) -> Result<Option<Contradiction>> {
        let Wide { copy, has_strayed } = &self.wide;
        let is_awaited = copy.get().is_none();
        if has_strayed.load(Relaxed)
            || (is_awaited && self.report_of_overflow(&case.text)?.is_none())
        {
            return Ok(None);
        }
        let Some(copy) = copy.get_or_init(|| self.faithful_copy().ok().flatten()) else {
            return Ok(None);
        };
        let Some(other) = output_of(copy, &case.text, WIDE_RUN)? else { return Ok(None) };
        if !self.conflict(&other, &case.output) {
            return Ok(None);
        }
        let Some((what, line)) = self.report_of_overflow(&case.text)? else {
            has_strayed.fetch_or(self.is_clean(&case.text)?, Relaxed);
            return Ok(None);
        };
        Ok(Some(Contradiction {
            rule: Rule::Overflow,
            fault: format!(
                "A signed integer overflows{}, which changes the output: {what}.",
                self.place(line)
            ),
            witness: "A copy with wider integers, in which nothing overflows, prints",
            other,
            line,
        }))
    }

    fn faithful_copy(&self) -> Result<Option<Runner>> {
        let text = traced::parse(&self.solution.runner).and_then(|it| it.widened());
        let Some(copy) = text.and_then(|it| self.build(&it, &FLAGS, "zero")) else {
            return Ok(None);
        };
        let mut agreed = 0;
        for control in self.controls() {
            let Case { text, output, .. } = &control.case;
            let Some(other) = output_of(&copy, text, WIDE_RUN)? else {
                // The program is right there with a value that wraps even in the copy, as a hash does.
                if control.is_known_right {
                    return Ok(None);
                }
                continue;
            };
            if !self.conflict(&other, output) {
                agreed += usize::from(self.is_clean(text)?);
            } else if control.is_known_right || self.is_clean(text)? {
                return Ok(None);
            }
        }
        Ok((agreed >= ENOUGH_CONTROLS).then_some(copy))
    }

    fn is_clean(&self, text: &str) -> Result<bool> {
        Ok(matches!(self.sanitized.run(text)?, Sanitized::Clean(_)))
    }

    /// The sanitizer's words and its line, if the first thing that it finds is a signed overflow.
    fn report_of_overflow(&self, text: &str) -> Result<Option<(String, Option<usize>)>> {
        let Sanitized::Reported(run) = self.sanitized.run(text)? else { return Ok(None) };
        let what = run.cause.trim_start_matches("signed integer overflow: ");
        let is_overflow = what.contains("cannot be represented in type")
            || what.contains("is too large for 32-bit type 'int'");
        Ok(is_overflow.then(|| (what.to_owned(), self.line_in(&run.errors))))
    }

    /// For an overflow in a header, as in `accumulate`: a sentence on the line that calls it.
    pub(super) fn caller_of_overflow(&self, text: &str) -> Option<(String, usize)> {
        let runner = &self.solution.runner;
        let source = WITH_STACK_TRACES.to_owned() + runner.source()?.1;
        let copy =
            runner.variant(&source, &["-O0", "-g1", "-fsanitize=undefined"], BUILD_TIME).ok()?;
        let line = self.line_in(&solution::run(&copy, text, WIDE_RUN).ok()?.errors)?;
        Some((format!("It does so in a function that is called{}.", self.place(Some(line))), line))
    }
}
