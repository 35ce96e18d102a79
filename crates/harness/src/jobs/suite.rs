//! A test suite: different legal inputs, with their answers.

use std::collections::HashSet;

use gridcheck_model::fingerprint;

use super::examiner::{Answer, Examiner};
use super::jury::Jury;
use super::selection;
use super::task::Task;
use crate::error::Result;
use crate::event::{Event, Listener, note};

/// One case of a [suite](crate::Harness::suite).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SuiteCase {
    /// The input, in the judge's exact format.
    pub input: String,
    /// Its answer, or nothing if it is not answered.
    pub expected: String,
    /// Whether its answer is known.
    pub is_answered: bool,
    /// The direction of the move, if the problem has directions.
    pub direction: Option<&'static str>,
    /// The ids of the mistakes that give another answer.
    pub catches: Vec<&'static str>,
}

/// There are fewer than `size` only if the problem or the validator allows no more.
pub(crate) fn run<P: Task>(
    problem: &P,
    size: usize,
    seed: u64,
    jury: Jury,
    listener: Listener,
) -> Result<Vec<SuiteCase>> {
    let (examiner, catalogue) = (Examiner::new(problem, jury), problem.catalogue());
    let (mut inputs, mut seen) = (Vec::new(), HashSet::new());
    let mut candidates = examiner.suite_inputs(size, seed);
    while inputs.len() < size
        && let Some(input) = candidates.next().transpose()?
    {
        if seen.insert(fingerprint(&input))
            && (jury.validator.is_none() || examiner.is_valid(&problem.print(&input))?)
        {
            inputs.push(input);
        }
    }
    // A catalogue puts its inputs in the order of what they catch.
    if catalogue.is_none() {
        if (1..size).contains(&inputs.len()) {
            note(listener, &format!("no more than {} different inputs were found", inputs.len()));
        }
        inputs.sort_by_cached_key(|input| problem.rank(input));
    }

    let mut suite = Vec::new();
    for input in &inputs {
        let text = problem.print(input);
        let (expected, is_answered) = match examiner.answer(input, &text)? {
            Answer::Known(expected) => (expected, true),
            Answer::Unknown | Answer::Doubtful => (String::new(), false),
        };
        let caught = catalogue.into_iter().flat_map(|it| selection::catches(it, input));
        let mut catches = Vec::from_iter(caught.map(|(id, ..)| id));
        catches.dedup();
        let direction = catalogue.and_then(|it| it.direction(input));
        suite.push(SuiteCase { input: text, expected, is_answered, direction, catches });
        listener(Event::Passed(1));
    }
    examiner.vouch_for(&examiner.take_ledger(), problem.budget_of_program())?;
    if suite.iter().any(|case| case.is_answered) {
        examiner.demand_output()?;
    }
    examiner.warnings().iter().for_each(|warning| note(listener, warning));
    Ok(suite)
}
