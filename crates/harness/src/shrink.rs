//! The one shrinker. It knows the shape of inputs through `Problem`, and nothing about mistakes.
//!
//! Every step is a legal input that ranks lower and fails with the same verdict.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use crate::candidate::Run;
use crate::cases;
use crate::error::Result;
use crate::problem::Problem;
use crate::trials::Trials;

#[derive(Clone, Copy)]
pub(crate) struct Budget {
    pub(crate) runs: u64,
    /// How many random guesses in a row may pass before the guessing stops.
    pub(crate) guesses: u64,
    pub(crate) deadline: Option<Instant>,
    /// How long the sweep may take.
    pub(crate) patience: Option<Duration>,
}

/// Why the shrinker stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Minimality {
    /// Every smaller legal input was tried.
    Proven,
    /// Nothing smaller that was tried fails.
    Local,
    OutOfBudget,
    /// Smaller inputs failed, but too near a limit to fail every time.
    NearLimit,
}

pub(crate) struct Shrinker<P: Problem> {
    pub(crate) input: P::Input,
    pub(crate) failure: Run,
    /// The failing inputs before this one, the original first.
    pub(crate) earlier: Vec<(P::Input, Run)>,
    pub(crate) runs: u64,
    pub(crate) minimality: Minimality,
    budget: Budget,
}

impl<P: Problem> Shrinker<P> {
    pub(crate) fn new(input: P::Input, failure: Run, budget: Budget) -> Self {
        Self { input, failure, earlier: Vec::new(), runs: 0, minimality: Minimality::Local, budget }
    }

    /// The cheap stage: goes through the problem's passes until none of them helps.
    pub(crate) fn descend(&mut self, trials: &mut Trials<P>) -> Result<()> {
        let problem = trials.problem;
        loop {
            let before = problem.rank(&self.input);
            for pass in P::PASSES {
                // After a success the pass goes on from the same place, because the steps
                // before it have just failed on a nearly equal input.
                let mut place = 0;
                loop {
                    let input = self.input.clone();
                    match self.adopt_first(trials, pass(problem, &input).skip(place))? {
                        Some(skipped) => place += skipped,
                        None => break,
                    }
                }
            }
            if problem.rank(&self.input) == before {
                break;
            }
        }
        if problem.all_below(&self.input).next().is_none() {
            self.minimality = Minimality::Proven;
        }
        Ok(())
    }

    /// The dear stage: tries every smaller input if the budget allows, and random ones if not.
    pub(crate) fn sweep(&mut self, trials: &mut Trials<P>) -> Result<()> {
        let problem = trials.problem;
        let (started, patience) = (Instant::now(), self.budget.patience);
        let in_time = || patience.is_none_or(|patience| started.elapsed() < patience);
        for round in 0.. {
            if self.minimality != Minimality::Local {
                break;
            }
            let affordable = (self.budget.runs - self.runs) as usize;
            let mut below: Vec<_> = problem.all_below(&self.input).take(affordable + 1).collect();
            let exhaustive = below.len() <= affordable;
            if !exhaustive {
                below = self.guesses(trials, round);
            }
            below.sort_by_cached_key(|input| problem.rank(input));
            if !exhaustive {
                below.splice(..0, problem.survey_below(&self.input));
            }
            let timely = below.into_iter().take_while(|_| in_time());
            let improved = self.adopt_first(trials, timely)?.is_some();
            if exhaustive && in_time() && self.minimality == Minimality::Local {
                self.minimality = Minimality::Proven;
            }
            if !improved {
                break;
            }
            self.descend(trials)?;
        }
        Ok(())
    }

    /// Goes back half of the steps taken, and says whether there were any.
    pub(crate) fn retreat(&mut self) -> bool {
        self.earlier.truncate(self.earlier.len().div_ceil(2));
        let Some(earlier) = self.earlier.pop() else { return false };
        (self.input, self.failure) = earlier;
        self.minimality = Minimality::NearLimit;
        true
    }

    fn guesses(&self, trials: &Trials<P>, round: u64) -> Vec<P::Input> {
        let (problem, wanted) = (trials.problem, self.budget.guesses);
        let guess = |number| {
            cases::with_bytes(round, number, P::ENTROPY, |it| problem.guess_below(&self.input, it))
        };
        let (rank, mut distinct) = (problem.rank(&self.input), HashSet::new());
        // Most draws rank no lower or repeat, and cost no run.
        (0..10 * wanted)
            .map(guess)
            .filter(|guess| problem.rank(guess) < rank && !trials.knows(guess))
            .filter(|guess| distinct.insert(guess.clone()))
            .take(wanted as usize)
            .collect()
    }

    /// Takes the first input that ranks lower and fails alike, and returns its place in the list.
    fn adopt_first(
        &mut self,
        trials: &mut Trials<P>,
        inputs: impl Iterator<Item = P::Input>,
    ) -> Result<Option<usize>> {
        let rank = trials.problem.rank(&self.input);
        for (place, input) in inputs.enumerate() {
            if trials.problem.rank(&input) >= rank {
                continue;
            }
            if !trials.knows(&input) {
                let late = self.budget.deadline.is_some_and(|deadline| Instant::now() > deadline);
                if late || self.runs == self.budget.runs {
                    if self.minimality == Minimality::Local {
                        self.minimality = Minimality::OutOfBudget;
                    }
                    break;
                }
                self.runs += 1;
            }
            if let Some(failure) = trials.outcome(&input)?
                && failure.verdict == self.failure.verdict
            {
                let failure = std::mem::replace(&mut self.failure, failure.clone());
                self.earlier.push((std::mem::replace(&mut self.input, input), failure));
                return Ok(Some(place));
            }
        }
        Ok(None)
    }
}
