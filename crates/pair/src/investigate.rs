//! From a failing input to the smallest one that fails the same way in a new process.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use gridcheck_engine::confirm::{Confirmation, Demand, confirm};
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
/// What the shrinker waits for a hang. Where that is too short, the confirmation goes back.
const QUICK_PATIENCE: Duration = Duration::from_millis(40);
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
}

pub(crate) fn investigate(
    space: &Space,
    bytes: Vec<u8>,
    culprit: Culprit,
    failure: Failure,
) -> Result<Finding> {
    let inquiry = Inquiry::new(space, culprit);
    let case = inquiry.case(bytes)?;
    let unshrunk = |failure| inquiry.finding(case.clone(), failure, None);
    // A hang takes long to show, and is confirmed once it is shrunk.
    if !failure.is_at_limit() {
        match inquiry.rerun(&case)? {
            Judgement::Fail(again) if inquiry.is_plain_to_blame.load(Relaxed) => {
                return Inquiry::new(space, Culprit::Plain).shrink_or_keep(&case, again);
            }
            Judgement::Fail(_) => {}
            _ => return Ok(Finding { repeats: Repeats::Never, ..unshrunk(failure) }),
        }
    }
    inquiry.shrink_or_keep(&case, failure)
}

/// The same for a large input that ran out of time, unless the function is only slow on it. A slow
/// function soon shrinks to an input on which it ends, given more time, and a hang never does.
pub(crate) fn investigate_if_hung(
    space: &Space,
    bytes: Vec<u8>,
    culprit: Culprit,
    failure: Failure,
) -> Result<Option<Finding>> {
    const GLANCE: Duration = Duration::from_secs(2);
    let inquiry = Inquiry::new(space, culprit);
    let subject =
        inquiry.subject(Verdict::TimeLimit, Budget { shrink_time: Some(GLANCE), ..BUDGET }, false);
    let domain = Erased(*space);
    let mut trials = Trials::new(&domain, &subject);
    let mut shrinker =
        Shrinker::new(&mut trials, Input::new(inquiry.case(bytes)?), failure, &|_| {});
    shrinker.descend(&mut trials)?;
    let smaller = shrinker.input.get();
    match inquiry.rerun(smaller)? {
        Judgement::Fail(failure) => inquiry.shrink_or_keep(smaller, failure).map(Some),
        _ => Ok(None),
    }
}

struct Inquiry<'a> {
    space: &'a Space<'a>,
    culprit: Culprit,
    is_intermittent: AtomicBool,
    /// Whether a rerun has shown that the plain function does not agree with itself.
    is_plain_to_blame: AtomicBool,
}

impl<'a> Inquiry<'a> {
    fn new(space: &'a Space, culprit: Culprit) -> Self {
        lock(space.layout).renew_budget();
        let (is_intermittent, is_plain_to_blame) = Default::default();
        Self { space, culprit, is_intermittent, is_plain_to_blame }
    }

    fn case(&self, bytes: Vec<u8>) -> Result<Case> {
        let unprintable = || Error::new("an input fails, but its `Debug` panics or does not end");
        self.space.case(bytes).ok_or_else(unprintable)
    }

    fn shrink_or_keep(&self, case: &Case, failure: Failure) -> Result<Finding> {
        // One failure may leave something behind, such as a poisoned lock, that makes the next input
        // fail too. The second attempt is slower, but starts a process for each input.
        for is_each_alone in [false, true] {
            if let Some(finding) = self.shrink(case, failure.clone(), is_each_alone)? {
                return Ok(finding);
            }
            if failure.is_at_limit() {
                break;
            }
        }
        Ok(match self.rerun(case)? {
            Judgement::Fail(again) => self.finding(case.clone(), again, None),
            _ => Finding { repeats: Repeats::Never, ..self.finding(case.clone(), failure, None) },
        })
    }

    /// `None` if the shrunk case does not fail by itself.
    fn shrink(
        &self,
        case: &Case,
        failure: Failure,
        is_each_alone: bool,
    ) -> Result<Option<Finding>> {
        let subject = self.subject(failure.run.verdict, BUDGET, is_each_alone);
        let domain = Erased(*self.space);
        let mut trials = Trials::new(&domain, &subject);
        let mut shrinker = Shrinker::new(&mut trials, Input::new(case.clone()), failure, &|_| {});
        shrinker.descend(&mut trials)?;
        shrinker.sweep(&mut trials)?;
        let demand = Demand { reruns: 1, same_answer: false };
        if let Confirmation::Flaky(_) = confirm(&mut trials, &mut shrinker, demand)? {
            return Ok(None);
        }
        shrinker.note_other_failures(&trials);
        let (case, shrinking) = (shrinker.input.get::<Case>().clone(), shrinker.summary(&domain));
        Ok(Some(self.finding(case, shrinker.failure, Some(shrinking))))
    }

    fn finding(&self, case: Case, mut failure: Failure, shrinking: Option<Shrinking>) -> Finding {
        if failure.run.verdict != Verdict::WrongAnswer && !failure.run.has_panicked() {
            let place = self.space.remote.place_of_death(&case.bytes, QUICK_PATIENCE);
            failure.run.cause.extend(place.map(|place| format!(" It was in {place}.")));
        }
        let is_intermittent = self.is_intermittent.load(Relaxed);
        let repeats = if is_intermittent { Repeats::Sometimes } else { Repeats::Always };
        let is_plain = self.is_plain_to_blame.load(Relaxed);
        let culprit = if is_plain { Culprit::Plain } else { self.culprit };
        Finding { case, culprit, failure, shrinking, repeats }
    }

    fn subject(&self, verdict: Verdict, budget: Budget, is_each_alone: bool) -> Subject<'_> {
        let trial = move |input: &Input| {
            if is_each_alone {
                self.space.remote.0.renew();
            }
            self.trial(input.get(), verdict)
        };
        let rerun = |input: &Input, _, _| self.rerun(input.get());
        Subject { trial: Box::new(trial), rerun: Some(Box::new(rerun)), budget }
    }

    /// A run of the shrinker, which looks for failures with this verdict.
    fn trial(&self, case: &Case, verdict: Verdict) -> Result<Judgement> {
        // Only a thorough run shows that the plain function varies.
        let is_varying = self.culprit == Culprit::Plain && verdict == Verdict::WrongAnswer;
        let patience = if verdict == Verdict::TimeLimit { QUICK_PATIENCE } else { Limit::HANG / 4 };
        Ok(
            match self
                .space
                .remote
                .compare(&case.bytes, Care { patience, is_thorough: is_varying })?
            {
                Trial::Failed(culprit, failure) if culprit == self.culprit => {
                    Judgement::Fail(failure)
                }
                Trial::Same => Judgement::Pass,
                Trial::Illegal | Trial::Failed(..) => Judgement::Unanswered,
            },
        )
    }

    /// In a new process, with all the patience there is, and again if it passes at once.
    fn rerun(&self, case: &Case) -> Result<Judgement> {
        let remote = self.space.remote;
        let care = Care { patience: Limit::HANG, is_thorough: true };
        let started = Instant::now();
        for tried in (0..RERUNS).take_while(|_| started.elapsed() < Limit::HANG / 4) {
            remote.0.renew();
            let Trial::Failed(culprit, mut failure) = remote.compare(&case.bytes, care)? else {
                continue;
            };
            // A panic in another thread is told there.
            failure.run.errors.insert_str(0, &remote.0.renew());
            self.is_intermittent.store(tried > 0, Relaxed);
            self.is_plain_to_blame.store(culprit == Culprit::Plain, Relaxed);
            return Ok(Judgement::Fail(failure));
        }
        Ok(Judgement::Pass)
    }
}
