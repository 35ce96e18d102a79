//! What is under test. `core`, a planted mistake, a function and an outside program are each a
//! subject, so one search and one shrinker serve them all.

use std::time::Duration;

use super::run::{Run, Verdict};
use crate::error::Result;

/// How one trial ended.
#[derive(Clone, Debug)]
pub(crate) enum Judgement {
    Pass,
    Fail(Failure),
    /// The candidate did not fail, but was held to no answer, or the input was in doubt.
    Unanswered,
}

#[derive(Clone, Debug)]
pub(crate) struct Failure {
    /// A crash needs no right answer to be a failure.
    pub(crate) expected: Option<String>,
    pub(crate) run: Run,
}

impl Judgement {
    pub(crate) fn fails_with(&self, verdict: Verdict) -> bool {
        self.failure().is_some_and(|it| it.run.verdict == verdict)
    }

    pub(crate) fn failure(&self) -> Option<&Failure> {
        match self {
            Self::Fail(failure) => Some(failure),
            Self::Pass | Self::Unanswered => None,
        }
    }
}

impl Failure {
    /// Whether it is one of time or memory, of which one input may need more or less.
    pub(crate) fn is_at_limit(&self) -> bool {
        matches!(self.run.verdict, Verdict::TimeLimit | Verdict::MemoryLimit)
    }

    /// The candidate's output, if it finished with a wrong one.
    pub(crate) fn wrong_answer(&self) -> Option<&str> {
        (self.run.verdict == Verdict::WrongAnswer).then_some(&self.run.output)
    }
}

/// What may be spent on a subject.
#[derive(Clone, Copy)]
pub(crate) struct Budget {
    /// How many cases a thread of the search takes at once.
    pub(crate) chunk: u64,
    /// Whether a chunk runs in a child process, since a case may hang or abort.
    pub(crate) isolated: bool,
    /// How often the shrunk case must fail again, if the subject has a rerun.
    pub(crate) reruns: u32,
    /// Whether a rerun's wrong answer must also be the same one.
    pub(crate) reruns_must_agree: bool,
    /// How many runs the shrinker may make.
    pub(crate) runs: u64,
    /// How many random guesses in a row may pass before the guessing stops.
    pub(crate) guesses: u64,
    /// The same for each value of the input, if that makes fewer.
    pub(crate) guesses_per_value: u64,
    /// How long the shrinker may take, and how much of that its sweep.
    pub(crate) shrink_time: Option<Duration>,
    pub(crate) sweep_time: Option<Duration>,
    /// Once the mistake has a name, a slow program's user gains nothing by waiting for a sweep.
    pub(crate) sweeps_when_named: bool,
}

impl Budget {
    /// With no clock, so that a seed always gives the same report.
    pub(crate) const FUNCTION: Self = Self {
        chunk: 512,
        isolated: false,
        reruns: 0,
        reruns_must_agree: false,
        runs: 30_000,
        guesses: 2000,
        guesses_per_value: u64::MAX,
        shrink_time: None,
        sweep_time: None,
        sweeps_when_named: true,
    };

    /// Each run costs a fork. The clock matters only for a hang or an expensive case.
    pub(crate) const CORE: Self = Self {
        isolated: true,
        reruns: 1,
        runs: 5000,
        guesses: 600,
        shrink_time: Some(Duration::from_secs(20)),
        sweep_time: Some(Duration::from_secs(6)),
        ..Self::FUNCTION
    };

    pub(crate) const PROGRAM: Self = Self {
        chunk: 1,
        isolated: false,
        reruns: 8,
        reruns_must_agree: true,
        runs: 3000,
        guesses: 400,
        guesses_per_value: u64::MAX,
        shrink_time: Some(Duration::from_secs(30)),
        sweep_time: Some(Duration::from_secs(6)),
        sweeps_when_named: false,
    };

    /// The same with the user's limits on the shrinker. A time alone gets runs enough to fill it.
    pub(crate) fn limited(self, time: Option<Duration>, runs: Option<u64>) -> Self {
        let filling = time.map(|it| self.runs.max(it.as_secs().saturating_mul(100)));
        let Some(runs) = runs.or(filling) else { return self };
        Self { runs, shrink_time: time, sweep_time: time.map(|it| it / 5), ..self }
    }
}

/// Runs the reference, then the candidate, and compares them.
pub(crate) type Trial<'a, I> = Box<dyn Fn(&I) -> Result<Judgement> + Sync + 'a>;
/// Runs the candidate alone and with no shortcut, on an input whose answer is known by now.
pub(crate) type Rerun<'a, I> = Box<dyn Fn(&I, Option<String>) -> Result<Judgement> + Sync + 'a>;

pub(crate) struct Subject<'a, I> {
    pub(crate) trial: Trial<'a, I>,
    /// For a candidate whose failures may not repeat.
    pub(crate) rerun: Option<Rerun<'a, I>>,
    pub(crate) budget: Budget,
}
