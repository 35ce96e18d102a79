//! Everything that a candidate has been asked about one failure, so that nothing is run twice.

use std::collections::HashMap;

use crate::candidate::{Candidate, Outcome};
use crate::error::Result;
use crate::problem::Problem;

pub(crate) struct Trials<'a, P: Problem> {
    pub(crate) problem: &'a P,
    pub(crate) candidate: &'a Candidate<'a, P>,
    outcomes: HashMap<P::Input, Outcome>,
    pub(crate) runs: u64,
}

impl<'a, P: Problem> Trials<'a, P> {
    pub(crate) fn new(problem: &'a P, candidate: &'a Candidate<'a, P>) -> Self {
        Self { problem, candidate, outcomes: HashMap::new(), runs: 0 }
    }

    /// Adds what an earlier stage saw, at no cost in runs.
    pub(crate) fn remember(&mut self, input: P::Input, outcome: Outcome) {
        self.outcomes.insert(input, outcome);
    }

    pub(crate) fn knows(&self, input: &P::Input) -> bool {
        self.outcomes.contains_key(input)
    }

    pub(crate) fn outcome(&mut self, input: &P::Input) -> Result<&Outcome> {
        if !self.knows(input) {
            self.runs += 1;
            self.remember(input.clone(), self.candidate.try_on(self.problem, input)?);
        }
        Ok(&self.outcomes[input])
    }

    /// In no particular order.
    pub(crate) fn all(&self) -> impl Iterator<Item = (&P::Input, &Outcome)> {
        self.outcomes.iter()
    }

    pub(crate) fn expected(&self, input: &P::Input) -> String {
        self.problem.print_output(&self.problem.oracle(input))
    }
}
