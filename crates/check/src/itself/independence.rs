//! Independent tests have the same answers alone as together.

use std::collections::HashMap;

use gridcheck_engine::Result;
use gridcheck_engine::domain::Input;

use super::alignment::{self, Part};
use super::{Case, Contradiction, Control, Itself, Rule};

/// Each part costs a run, so many tests are run in groups, and a large input in fewer.
const MAX_PARTS: usize = 6;
const MAX_PARTS_OF_LARGE: usize = 2;
const LARGE_BYTES: usize = 20_000;

pub(super) const ADVICE: &str = "State is carried over from one test to the next: something is \
     not reset, or a test is not read to its end.";

impl Itself<'_> {
    pub(super) fn tests_alone(&self, case: &Case) -> Result<Option<Contradiction>> {
        let Some(parts) = self.run_parts(case)? else { return Ok(None) };
        if self.is_made_of(&parts, &case.output) || !self.are_tests_separable() {
            return Ok(None);
        }
        let are_alone = parts.iter().all(|it| it.tests == 1);
        Ok(Some(Contradiction {
            rule: Rule::Independence,
            fault: format!("{ADVICE} The tests are independent, so one of these is wrong."),
            witness: if are_alone {
                "Each run alone, they give"
            } else {
                "Run in groups, they give"
            },
            other: joined(&parts),
            line: None,
        }))
    }

    /// The input's tests as several legal inputs, each with the number of tests before it.
    pub(super) fn parts(&self, input: &Input, bytes: usize) -> Result<Option<Vec<(usize, Input)>>> {
        let problem = self.examiner.problem;
        let tests = problem.count_tests(input);
        let most = if bytes > LARGE_BYTES { MAX_PARTS_OF_LARGE } else { MAX_PARTS };
        'counts: for count in (2..=tests.min(most)).rev() {
            let mut parts = Vec::new();
            for at in 0..count {
                let start = at * tests / count;
                match problem.only_tests(input, start..(at + 1) * tests / count) {
                    Some(part) if self.is_legal(&part, &problem.domain().print(&part))? => {
                        parts.push((start, part));
                    }
                    _ => continue 'counts,
                }
            }
            return Ok(Some(parts));
        }
        Ok(None)
    }

    /// `None` unless the program finishes them all.
    pub(super) fn run_parts(&self, case: &Case) -> Result<Option<Vec<Part>>> {
        let Some(inputs) = self.parts(&case.input, case.text.len())? else { return Ok(None) };
        let mut parts = Vec::new();
        for (start, input) in inputs {
            let text = self.examiner.domain.print(&input);
            let Some(run) = self.finished_run(&text, case.mode)? else { return Ok(None) };
            let tests = self.examiner.problem.count_tests(&input);
            parts.push(Part { start, tests, output: run.output });
        }
        Ok(Some(parts))
    }

    /// Whether the output for all the tests may be right, if those for the parts are.
    pub(super) fn is_made_of(&self, parts: &[Part], whole: &str) -> bool {
        let comparison = self.examiner.problem.comparison().between_right_outputs();
        alignment::add_up(parts, whole, |alone, together| comparison.agrees(alone, together))
            || !self.conflict(&joined(parts), whole)
    }

    /// Whether a mismatch can be told from a format that this rule does not know, such as tests that
    /// are labelled A, B and C. Such a format changes every output of so many tests in the same way.
    fn are_tests_separable(&self) -> bool {
        let decide = || -> Result<bool> {
            let mut is_shown = false;
            let mut surpluses = HashMap::new();
            for Control { case, is_known_right } in self.controls() {
                let Some(parts) = self.run_parts(case)? else { continue };
                if self.is_made_of(&parts, &case.output) {
                    is_shown = true;
                } else if *is_known_right {
                    return Ok(false);
                } else {
                    let surplus = surplus(&case.output, &joined(&parts));
                    let tests = self.examiner.problem.count_tests(&case.input);
                    is_shown |= *surpluses.entry(tests).or_insert(surplus) != surplus;
                }
            }
            Ok(is_shown)
        };
        *self.are_tests_separable.get_or_init(|| decide().unwrap_or(false))
    }
}

/// For each byte but white space, how many more of it the whole has than the parts.
fn surplus(whole: &str, parts: &str) -> [i64; 256] {
    let mut counts = [0; 256];
    for (text, sign) in [(whole, 1), (parts, -1)] {
        for byte in text.bytes().filter(|it| !it.is_ascii_whitespace()) {
            counts[usize::from(byte)] += sign;
        }
    }
    counts
}

pub(super) fn joined(parts: &[Part]) -> String {
    String::from_iter(parts.iter().map(|it| format!("{}\n", it.output.trim_end())))
}
