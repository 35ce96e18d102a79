//! Everything that a subject has been asked about one failure, so that nothing is run twice.

use std::collections::HashMap;

use gridcheck_model::{Inputs, fingerprint};

use super::subject::{Judgement, Subject};
use crate::error::Result;

/// Of an input with more values than this, only a fingerprint is kept.
const MAX_KEPT_VALUES: u128 = 1000;

pub(crate) struct Trials<'a, P: Inputs> {
    pub(crate) problem: &'a P,
    pub(crate) subject: &'a Subject<'a, P::Input>,
    judgements: HashMap<u64, Judgement>,
    kept: Vec<P::Input>,
    pub(crate) runs: u64,
}

impl<'a, P: Inputs> Trials<'a, P> {
    pub(crate) fn new(problem: &'a P, subject: &'a Subject<'a, P::Input>) -> Self {
        Self { problem, subject, judgements: HashMap::new(), kept: Vec::new(), runs: 0 }
    }

    /// Adds what an earlier stage saw, at no cost in runs.
    pub(crate) fn remember(&mut self, input: &P::Input, judgement: Judgement) {
        let is_new = self.judgements.insert(fingerprint(input), judgement).is_none();
        if is_new && self.problem.rank(input).values() <= MAX_KEPT_VALUES {
            self.kept.push(input.clone());
        }
    }

    pub(crate) fn knows(&self, input: &P::Input) -> bool {
        self.judgements.contains_key(&fingerprint(input))
    }

    pub(crate) fn judge(&mut self, input: &P::Input) -> Result<&Judgement> {
        let key = fingerprint(input);
        if !self.judgements.contains_key(&key) {
            self.runs += 1;
            self.remember(input, (self.subject.trial)(input)?);
        }
        Ok(&self.judgements[&key])
    }

    /// The inputs that were kept, in the order of their trials.
    pub(crate) fn evidence(&self) -> impl Iterator<Item = (&P::Input, &Judgement)> {
        self.kept.iter().map(|input| (input, &self.judgements[&fingerprint(input)]))
    }
}
