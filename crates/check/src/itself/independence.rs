//! Independent tests have the same answers alone as together.

use gridcheck_engine::Result;
use gridcheck_engine::domain::Input;

use super::alignment::{self, Part};
use super::{Case, Contradiction, Itself, Rule};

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

    /// A right output that is not made of its parts shows a format, or a link between the tests,
    /// that this rule does not know.
    fn are_tests_separable(&self) -> bool {
        let is_separable = |case: &Case| {
            let parts = self.run_parts(case);
            parts.is_ok_and(|it| it.is_none_or(|parts| self.is_made_of(&parts, &case.output)))
        };
        *self.are_tests_separable.get_or_init(|| self.known_right().all(is_separable))
    }
}

pub(super) fn joined(parts: &[Part]) -> String {
    String::from_iter(parts.iter().map(|it| format!("{}\n", it.output.trim_end())))
}
