//! Everything that a subject has been asked about one failure, so that nothing is run twice.

use std::collections::HashMap;

use gridcheck_model::fingerprint;

use crate::domain::{Domain, Input};
use crate::doubt::Doubt;
use crate::error::Result;
use crate::subject::{Judgement, Subject};

/// Of an input with more values than this, only a fingerprint is kept.
const MAX_KEPT_VALUES: u128 = 1000;

pub struct Trials<'a> {
    pub domain: &'a dyn Domain,
    pub subject: &'a Subject<'a>,
    judgements: HashMap<u64, Judgement>,
    kept: Vec<Input>,
    /// The doubts of the failure. Another that has more is no evidence of it.
    pub(crate) tolerated: Vec<Doubt>,
    pub runs: u64,
}

impl<'a> Trials<'a> {
    pub fn new(domain: &'a dyn Domain, subject: &'a Subject<'a>) -> Self {
        Self {
            domain,
            subject,
            judgements: HashMap::new(),
            kept: Vec::new(),
            tolerated: Vec::new(),
            runs: 0,
        }
    }

    /// Adds what an earlier stage saw, at no cost in runs.
    pub fn remember(&mut self, input: &Input, judgement: Judgement) {
        let is_new = self.judgements.insert(fingerprint(input), judgement).is_none();
        if is_new && self.domain.rank(input).values() <= MAX_KEPT_VALUES {
            self.kept.push(input.clone());
        }
    }

    pub fn knows(&self, input: &Input) -> bool {
        self.judgements.contains_key(&fingerprint(input))
    }

    pub fn judge(&mut self, input: &Input) -> Result<&Judgement> {
        let key = fingerprint(input);
        if !self.judgements.contains_key(&key) {
            self.runs += 1;
            self.remember(input, (self.subject.trial)(input)?.tolerating(&self.tolerated));
        }
        Ok(&self.judgements[&key])
    }

    /// The inputs that were kept, in the order of their trials.
    pub fn evidence(&self) -> impl Iterator<Item = (&Input, &Judgement)> {
        self.kept.iter().map(|input| (input, &self.judgements[&fingerprint(input)]))
    }
}
