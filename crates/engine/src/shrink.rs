//! The one shrinker. It knows the shape of inputs through `Inputs`, and nothing about mistakes.
//!
//! Every step is a legal input that ranks lower and fails with the same verdict.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use gridcheck_model::text::output::counted;
use gridcheck_model::{Draw, Rank, fingerprint};

use crate::descent::Descent;
use crate::domain::{Domain, Input};
use crate::error::Result;
use crate::event::{Event, Listener};
use crate::program::Verdict;
use crate::subject::{Budget, Failure, Judgement};
use crate::trials::Trials;

/// How many values the inputs that wait for a sweep may hold between them.
const MAX_WAITING_VALUES: u128 = 1 << 24;
/// An input that the passes leave larger than this needs its size, and no guess will do better.
const MAX_GUESSED_VALUES: u128 = 1000;

/// Why the shrinker stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Minimality {
    /// Every smaller legal input was tried.
    Proven,
    /// Nothing smaller that was tried fails.
    Local,
    /// The same, but some of it had no right answer to be held to.
    Unjudged,
    /// Something smaller fails with another verdict.
    FailsOtherwise,
    OutOfBudget,
    /// Smaller inputs failed, but not by a margin.
    NearLimit,
    /// Nothing could have vouched for a smaller input.
    Unedited,
    Interrupted,
}

/// How a case was reached: its size in words at each end, and what that took and proved.
pub struct Shrinking {
    pub before: String,
    pub after: String,
    pub runs: u64,
    pub minimality: Minimality,
}

impl Shrinking {
    /// In a line or two, for a case with this verdict.
    pub fn describe(self, verdict: Verdict) -> String {
        let Self { before, after, runs, minimality } = self;
        let claim = match minimality {
            Minimality::Proven
            | Minimality::Local
            | Minimality::Unjudged
            | Minimality::FailsOtherwise
                if verdict == Verdict::Inconclusive =>
            {
                "Nothing smaller that was tried shows the same."
            }
            Minimality::Proven => "This is the smallest input that fails this way.",
            Minimality::Local => "Nothing smaller that was tried fails.",
            Minimality::Unjudged => "Nothing smaller that could be judged fails.",
            Minimality::FailsOtherwise => "Smaller inputs fail too, but in another way.",
            Minimality::NearLimit => {
                "Smaller inputs are within the limit, or too near the limit to be sure."
            }
            Minimality::Unedited => {
                "It was not shrunk, since only a --validator could say that an edit of it is legal."
            }
            Minimality::Interrupted => "Shrinking was interrupted, and this case was not rerun.",
            Minimality::OutOfBudget => "The budget ran out, so a smaller input may fail too.",
        };
        let took = format!("It took {}. {claim}", counted(runs, "run"));
        match runs {
            0 => claim.to_owned(),
            _ if before == after => format!("The size stayed at {after}.\n{took}"),
            _ => format!("Shrunk from {before} to {after}.\n{took}"),
        }
    }
}

pub struct Shrinker<'a> {
    pub input: Input,
    pub failure: Failure,
    pub runs: u64,
    pub minimality: Minimality,
    /// The lowest input that had no answer.
    lowest_unanswered: Option<Rank>,
    original_size: String,
    /// The inputs before this one that passed a limit, the original first.
    earlier: Vec<(Input, Failure)>,
    budget: Budget,
    started: Instant,
    listener: Listener<'a>,
}

impl<'a> Shrinker<'a> {
    pub fn new(
        trials: &mut Trials,
        input: Input,
        failure: Failure,
        listener: Listener<'a>,
    ) -> Self {
        listener(Event::Shrinking);
        trials.tolerated.clone_from(&failure.run.doubts);
        trials.remember(&input, Judgement::Fail(failure.clone()));
        let mut budget = trials.subject.budget;
        if failure.is_at_limit() && budget.hang_time.is_some() {
            budget.shrink_time = budget.hang_time;
            budget.sweep_time = budget.hang_time;
        }
        Self {
            original_size: trials.domain.describe_size(&input),
            input,
            failure,
            runs: 0,
            lowest_unanswered: None,
            minimality: Minimality::Local,
            earlier: Vec::new(),
            budget,
            started: Instant::now(),
            listener,
        }
    }

    /// The cheap stage: goes through the problem's passes until none of them helps.
    pub fn descend(&mut self, trials: &mut Trials) -> Result<()> {
        let domain = trials.domain;
        let mut descent = Descent::default();
        while descent.advance(domain, &self.input.clone(), |it| self.adopt_first(trials, it))? {
            descent.note_improvement();
        }
        if domain.all_below(&self.input).is_some_and(|mut below| below.next().is_none()) {
            self.minimality = Minimality::Proven;
        }
        Ok(())
    }

    /// The expensive stage: tries every smaller input if the budget allows, and likely ones if not.
    pub fn sweep(&mut self, trials: &mut Trials) -> Result<()> {
        // The user has waited out a whole limit once, and must again to have it confirmed.
        let share = if self.failure.run.verdict == Verdict::TimeLimit { 6 } else { 1 };
        let (started, allowed) = (Instant::now(), self.budget.sweep_time.map(|it| it / share));
        let in_time = || is_within(started, allowed);
        let mut round = 0;
        // A diagnosis may have met smaller failures.
        let mut known: Vec<_> = trials
            .evidence()
            .filter(|it| it.1.failure().is_some())
            .map(|it| it.0.clone())
            .collect();
        known.sort_by_cached_key(|input| trials.domain.rank(input));
        if self.adopt_first(trials, known.into_iter().map(Some))?.is_some() {
            self.descend(trials)?;
        }
        while self.minimality == Minimality::Local {
            let everything = self.everything_below(trials.domain);
            let exhaustive = everything.is_some();
            let below = everything.unwrap_or_else(|| self.likely_below(trials, round));
            let timely = below.into_iter().take_while(|_| in_time()).map(Some);
            let improved = self.adopt_first(trials, timely)?.is_some();
            if exhaustive && in_time() && self.minimality == Minimality::Local {
                self.minimality = Minimality::Proven;
            }
            if !improved {
                break;
            }
            self.descend(trials)?;
            round += 1;
        }
        let size = trials.domain.rank(&self.input).size;
        if self.lowest_unanswered.is_some_and(|lowest| lowest.size < size)
            && self.failure.wrong_answer().is_some()
            && matches!(self.minimality, Minimality::Proven | Minimality::Local)
        {
            self.minimality = Minimality::Unjudged;
        }
        Ok(())
    }

    /// Takes back the claim that nothing smaller fails, if something does in another way.
    pub fn note_other_failures(&mut self, trials: &Trials) {
        let size = |input| trials.domain.rank(input).size;
        let mut failing = trials.evidence().filter(|(_, judgement)| judgement.failure().is_some());
        let is_claimed = matches!(
            self.minimality,
            Minimality::Proven | Minimality::Local | Minimality::Unjudged
        );
        if is_claimed && failing.any(|(input, _)| size(input) < size(&self.input)) {
            self.minimality = Minimality::FailsOtherwise;
        }
    }

    /// Goes back half of the steps taken at a limit, and says whether there were any.
    pub fn retreat(&mut self) -> bool {
        self.earlier.truncate(self.earlier.len().div_ceil(2));
        let Some(earlier) = self.earlier.pop() else { return false };
        (self.input, self.failure) = earlier;
        self.minimality = Minimality::NearLimit;
        true
    }

    pub fn summary(&self, domain: &dyn Domain) -> Shrinking {
        let (before, after) = (self.original_size.clone(), domain.describe_size(&self.input));
        Shrinking { before, after, runs: self.runs, minimality: self.minimality }
    }

    /// Lowest first, if the budget covers them all.
    fn everything_below(&self, domain: &dyn Domain) -> Option<Vec<Input>> {
        let affordable = self.fitting_in_memory(domain, self.budget.runs - self.runs);
        let mut below: Vec<_> = domain.all_below(&self.input)?.take(affordable + 1).collect();
        below.sort_by_cached_key(|input| domain.rank(input));
        (below.len() <= affordable).then_some(below)
    }

    /// The problem's survey, then random guesses, lowest first.
    fn likely_below(&self, trials: &Trials, round: u64) -> Vec<Input> {
        let domain = trials.domain;
        let (rank, mut distinct) = (domain.rank(&self.input), HashSet::new());
        let values =
            if rank.values() > MAX_GUESSED_VALUES { 0 } else { rank.values().max(1) as u64 };
        let wanted = self.budget.guesses.min(self.budget.guesses_per_value.saturating_mul(values));
        let wanted = self.fitting_in_memory(domain, wanted);
        // Most draws rank no lower or repeat, and cost no run.
        let mut guesses: Vec<_> = (0..10 * wanted as u64)
            .map(|number| domain.guess_below(&self.input, &mut Draw::seeded(round, number)))
            .filter(|guess| domain.rank(guess) < rank && !trials.knows(guess))
            .filter(|guess| distinct.insert(fingerprint(guess)))
            .take(wanted)
            .collect();
        guesses.sort_by_cached_key(|input| domain.rank(input));
        domain.survey_below(&self.input).into_iter().chain(guesses).collect()
    }

    fn fitting_in_memory(&self, domain: &dyn Domain, inputs: u64) -> usize {
        let values = domain.rank(&self.input).values().max(1);
        u128::from(inputs).min(MAX_WAITING_VALUES / values) as usize
    }

    /// Takes the first step that ranks lower and fails alike, and returns its place in the list.
    fn adopt_first(
        &mut self,
        trials: &mut Trials,
        steps: impl Iterator<Item = Option<Input>>,
    ) -> Result<Option<usize>> {
        let rank = trials.domain.rank(&self.input);
        for (place, step) in steps.enumerate() {
            let Some(input) = step.filter(|it| trials.domain.rank(it) < rank) else { continue };
            if !trials.knows(&input) && !self.spend_run() {
                break;
            }
            let (domain, judgement) = (trials.domain, trials.judge(&input)?);
            if matches!(judgement, Judgement::Unanswered) {
                let rank = domain.rank(&input);
                self.lowest_unanswered =
                    Some(self.lowest_unanswered.map_or(rank, |it| it.min(rank)));
            }
            if let Judgement::Fail(failure) = judgement
                && failure.run.verdict == self.failure.run.verdict
            {
                let failure = std::mem::replace(&mut self.failure, failure.clone());
                let input = std::mem::replace(&mut self.input, input);
                (self.listener)(Event::Shrunk(&trials.domain.describe_size(&self.input)));
                if self.failure.is_at_limit() && self.budget.retreats {
                    self.earlier.push((input, failure));
                }
                return Ok(Some(place));
            }
        }
        Ok(None)
    }

    /// Says whether the budget had one more.
    fn spend_run(&mut self) -> bool {
        let affordable =
            self.runs < self.budget.runs && is_within(self.started, self.budget.shrink_time);
        if affordable {
            self.runs += 1;
        } else if self.minimality == Minimality::Local {
            self.minimality = Minimality::OutOfBudget;
        }
        affordable
    }
}

fn is_within(started: Instant, allowed: Option<Duration>) -> bool {
    allowed.is_none_or(|allowed| started.elapsed() < allowed)
}
