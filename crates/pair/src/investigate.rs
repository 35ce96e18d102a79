//! From a failing input to the smallest one that fails the same way in a new process.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use gridcheck_engine::confirm::{Demand, confirm};
use gridcheck_engine::domain::{Erased, Input};
use gridcheck_engine::isolate::Limit;
use gridcheck_engine::shrink::{Shrinker, Shrinking};
use gridcheck_engine::subject::{Budget, Failure, Judgement, Subject};
use gridcheck_engine::trials::Trials;
use gridcheck_engine::{Error, Result, Verdict, lock};

use crate::functions::Care;
use crate::remote::{Culprit, Trial};
use crate::shrink::{Case, Space};

/// The clock matters only for a hang, a slow function or a long input.
const BUDGET: Budget =
    Budget { guesses: 1000, guesses_per_value: 40, runs: Budget::FUNCTION.runs, ..Budget::CORE };
/// How often a failure that may be a race is given the chance to come again.
const RERUNS: usize = 20;

pub(crate) struct Finding {
    pub(crate) case: Case,
    pub(crate) culprit: Culprit,
    pub(crate) failure: Failure,
    pub(crate) shrinking: Option<Shrinking>,
    pub(crate) repeats: Repeats,
}

/// Whether a failure comes again in a new process.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Repeats {
    Always,
    Sometimes,
    Never,
    /// The process was unfit to go on, and there is no new one.
    Unknown,
}

pub(crate) fn investigate(
    space: &Space,
    bytes: Vec<u8>,
    culprit: Culprit,
    failure: Failure,
) -> Result<Finding> {
    let case = readable(space, bytes)?;
    let first = |repeats| Finding {
        case: case.clone(),
        culprit,
        failure: failure.clone(),
        shrinking: None,
        repeats,
    };
    let investigated = || {
        // A hang takes long to show, and is confirmed once it is shrunk.
        if failure.is_at_limit() {
            return shrink_or_keep(space, first(Repeats::Never));
        }
        match rerun(space, &case)? {
            Some(again) => shrink_or_keep(space, again),
            None => Ok(first(Repeats::Never)),
        }
    };
    investigated().or_else(|error| {
        let Some(unfitness) = space.remote.unfitness() else { return Err(error) };
        let mut finding = first(Repeats::Unknown);
        finding.failure.run.cause += &format!(" {unfitness}");
        Ok(finding)
    })
}

/// The same for a long input that ran out of time, unless the function is only slow on it. A slow
/// function soon shrinks to an input on which it ends, given more time, and a hang never does.
pub(crate) fn investigate_if_hung(
    space: &Space,
    bytes: Vec<u8>,
    culprit: Culprit,
    failure: Failure,
) -> Result<Option<Finding>> {
    const GLANCE: Duration = Duration::from_secs(2);
    // With a longer wait, a glance would not get far enough to come to an input that ends.
    let patience = Limit::QUICK_HANG;
    let sought = Sought { culprit, verdict: Verdict::TimeLimit, patience, is_each_alone: false };
    let subject = Subject {
        trial: Box::new(|input| sought.trial(space, input.get())),
        rerun: None,
        budget: Budget { shrink_time: Some(GLANCE), ..BUDGET },
    };
    let domain = Erased(*space);
    let mut trials = Trials::new(&domain, &subject);
    let input = Input::new(readable(space, bytes)?);
    let mut shrinker = Shrinker::new(&mut trials, input, failure, &|_| {});
    shrinker.descend(&mut trials)?;
    rerun(space, shrinker.input.get())?.map(|again| shrink_or_keep(space, again)).transpose()
}

fn readable(space: &Space, bytes: Vec<u8>) -> Result<Case> {
    lock(space.layout).renew_budget();
    let unprintable =
        || Error::new("error: an input fails, but its `Debug` panics or does not end");
    space.case(bytes).ok_or_else(unprintable)
}

fn shrink_or_keep(space: &Space, first: Finding) -> Result<Finding> {
    let mut shrunk = shrink(space, &first, false)?;
    // One failure may leave something behind, such as a poisoned lock, that makes the next input fail
    // too. The second attempt is slower, but starts a process for each input.
    if shrunk.is_none() && !first.failure.is_at_limit() {
        shrunk = shrink(space, &first, true)?;
    }
    let mut finding = shrunk.unwrap_or(first);
    let run = &mut finding.failure.run;
    if run.verdict != Verdict::WrongAnswer && !run.has_panicked() {
        run.cause.extend(space.remote.place_of_death(&finding.case.bytes));
    }
    Ok(finding)
}

/// `None` if the shrunk case does not fail by itself.
fn shrink(space: &Space, first: &Finding, is_each_alone: bool) -> Result<Option<Finding>> {
    let verdict = first.failure.run.verdict;
    let is_hang = verdict == Verdict::TimeLimit;
    let patience = if is_hang { space.remote.quick_patience() } else { Limit::HANG / 4 };
    let sought = Sought { culprit: first.culprit, verdict, patience, is_each_alone };
    let confirmed = Mutex::new(None);
    let confirming = |input: &Input, _, _| {
        let again = rerun(space, input.get())?;
        let failure = again.as_ref().map(|finding| finding.failure.clone());
        *lock(&confirmed) = again;
        Ok(failure.map_or(Judgement::Pass, Judgement::Fail))
    };
    let subject = Subject {
        trial: Box::new(|input| sought.trial(space, input.get())),
        rerun: Some(Box::new(confirming)),
        budget: BUDGET,
    };
    let domain = Erased(*space);
    let mut trials = Trials::new(&domain, &subject);
    let input = Input::new(first.case.clone());
    let mut shrinker = Shrinker::new(&mut trials, input, first.failure.clone(), &|_| {});
    shrinker.descend(&mut trials)?;
    shrinker.sweep(&mut trials)?;
    // Whatever the last rerun shows stands, even if it is another kind of failure.
    confirm(&mut trials, &mut shrinker, Demand { reruns: 1, same_answer: false })?;
    shrinker.note_other_failures(&trials);
    let shrinking = Some(shrinker.summary(&domain));
    Ok(lock(&confirmed).take().map(|finding| Finding { shrinking, ..finding }))
}

/// The failures that the shrinker looks for.
#[derive(Clone, Copy)]
struct Sought {
    culprit: Culprit,
    verdict: Verdict,
    patience: Duration,
    /// Whether each input gets a new process.
    is_each_alone: bool,
}

impl Sought {
    fn trial(self, space: &Space, case: &Case) -> Result<Judgement> {
        if self.is_each_alone {
            space.remote.renew();
        }
        let care = Care {
            patience: self.patience,
            // Only a thorough run shows that the plain function varies.
            is_thorough: self.culprit == Culprit::Plain && self.verdict == Verdict::WrongAnswer,
        };
        Ok(match space.remote.compare(&case.bytes, care)? {
            Trial::Failed(culprit, failure) if culprit == self.culprit => Judgement::Fail(failure),
            Trial::Same => Judgement::Pass,
            Trial::Illegal | Trial::Failed(..) => Judgement::Unanswered,
        })
    }
}

/// Runs the case in a new process with all the patience there is, and again if it passes at once.
fn rerun(space: &Space, case: &Case) -> Result<Option<Finding>> {
    let care = Care { patience: Limit::HANG, is_thorough: true };
    let started = Instant::now();
    for tried in (0..RERUNS).take_while(|_| started.elapsed() < Limit::HANG / 4) {
        space.remote.renew();
        if let Trial::Failed(culprit, mut failure) = space.remote.compare(&case.bytes, care)? {
            // A panic in another thread is told there.
            failure.run.errors.insert_str(0, &space.remote.renew());
            let repeats = if tried == 0 { Repeats::Always } else { Repeats::Sometimes };
            let case = case.clone();
            return Ok(Some(Finding { case, culprit, failure, shrinking: None, repeats }));
        }
    }
    Ok(None)
}
