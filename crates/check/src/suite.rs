//! A test suite: different legal inputs, with their answers.

use std::collections::HashSet;

use gridcheck_engine::jury::{Answer, Examiner, Jury};
use gridcheck_engine::{Event, Extent, Listener, Problem, Result, note};
use gridcheck_model::fingerprint;

use crate::selection;
use crate::workbench::Workbench;

pub struct SuiteCase {
    /// The input, in the judge's exact format.
    pub input: String,
    /// Its answer, if that is known.
    pub expected: Option<String>,
    /// The direction of the move, if the problem has directions.
    pub direction: Option<&'static str>,
    /// The ids of the mistakes that give another answer.
    pub catches: Vec<&'static str>,
}

impl Workbench<'_> {
    pub fn suite(&self, size: usize) -> anyhow::Result<Vec<SuiteCase>> {
        self.plan.demand_generator()?;
        self.plan.demand_whole_rules()?;
        (self.listener)(Event::Stage("", Extent::Count(size as u64)));
        let seed = self.plan.request.search.seed;
        Ok(run(self.plan.problem(), size, seed, self.panel.jury(), self.listener)?)
    }
}

/// There are fewer than `size` only if the problem or the validator allows no more.
pub fn run(
    problem: &dyn Problem,
    size: usize,
    seed: u64,
    jury: Jury,
    listener: Listener,
) -> Result<Vec<SuiteCase>> {
    let examiner = Examiner::new(problem, jury);
    let domain = problem.domain();
    let catalogue = domain.catalogue();
    let mut inputs = Vec::new();
    let mut seen = HashSet::new();
    let mut candidates = match (catalogue, jury.generator) {
        (Some(catalogue), None) => {
            Box::new(selection::choose(domain, catalogue, size, seed).map(Ok))
        }
        _ => examiner.varied_inputs(size, seed),
    };
    while inputs.len() < size
        && let Some(input) = candidates.next().transpose()?
    {
        if seen.insert(fingerprint(&input))
            && (jury.validator.is_none() || examiner.is_valid(&domain.print(&input))?)
        {
            inputs.push(input);
        }
    }
    // A catalogue puts its inputs in the order of what they catch.
    if catalogue.is_none() {
        if (1..size).contains(&inputs.len()) {
            note(listener, &format!("no more than {} different inputs were found", inputs.len()));
        }
        inputs.sort_by_cached_key(|input| domain.rank(input));
    }

    let mut suite = Vec::new();
    for input in &inputs {
        let text = domain.print(input);
        let expected = match examiner.answer(input, &text)? {
            Answer::Known(expected) => Some(expected),
            Answer::Unknown | Answer::Doubtful => None,
        };
        let caught = catalogue.into_iter().flat_map(|it| selection::catches(it, input));
        let mut catches = Vec::from_iter(caught.map(|(id, ..)| id));
        catches.dedup();
        let direction = catalogue.and_then(|it| it.direction(input));
        suite.push(SuiteCase { input: text, expected, direction, catches });
        listener(Event::Passed(1));
    }
    examiner.vouch_for(&examiner.take_ledger())?;
    if suite.iter().any(|case| case.expected.is_some()) {
        examiner.demand_output()?;
    }
    examiner.warnings().iter().for_each(|warning| note(listener, warning));
    Ok(suite)
}
