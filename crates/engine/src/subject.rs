//! What is under test. `core`, a planted mistake, a function and an outside program are each a
//! subject, so one search and one shrinker serve them all.

use std::time::Duration;

use crate::domain::Input;
use crate::doubt::Doubt;
use crate::error::Result;
use crate::program::{Mode, Run, Verdict};

/// How one trial ended.
#[derive(Clone, Debug)]
pub enum Judgement {
    Pass,
    Fail(Failure),
    /// The candidate did not fail, but was held to no answer, or the input was in doubt.
    Unanswered,
}

#[derive(Clone, Debug)]
pub struct Failure {
    /// A crash needs no right answer to be a failure.
    pub expected: Option<String>,
    pub run: Run,
}

impl Judgement {
    /// The same, but a failure with any other kind of doubt than these counts as no answer.
    pub fn tolerating(self, tolerated: &[Doubt]) -> Self {
        let is_tolerated = |doubt: &Doubt| tolerated.iter().any(|it| it.id() == doubt.id());
        match self {
            Self::Fail(failure) if !failure.run.doubts.iter().all(is_tolerated) => Self::Unanswered,
            other => other,
        }
    }

    pub fn fails_with(&self, verdict: Verdict) -> bool {
        self.failure().is_some_and(|it| it.run.verdict == verdict)
    }

    pub fn failure(&self) -> Option<&Failure> {
        match self {
            Self::Fail(failure) => Some(failure),
            Self::Pass | Self::Unanswered => None,
        }
    }
}

impl Failure {
    /// Whether it is one of time or memory, of which one input may need more or less.
    pub fn is_at_limit(&self) -> bool {
        matches!(self.run.verdict, Verdict::TimeLimit | Verdict::MemoryLimit)
    }

    /// The candidate's output, if it finished with a wrong one.
    pub fn wrong_answer(&self) -> Option<&str> {
        (self.run.verdict == Verdict::WrongAnswer).then_some(&self.run.output)
    }
}

/// What may be spent on a subject.
#[derive(Clone, Copy)]
pub struct Budget {
    /// How many cases a thread of the search takes at once.
    pub chunk: u64,
    /// Whether a chunk runs in a child process, since a case may hang or abort.
    pub isolated: bool,
    /// How often the shrunk case must fail again, if the subject has a rerun.
    pub reruns: u32,
    /// Whether a rerun's wrong answer must also be the same one.
    pub reruns_must_agree: bool,
    /// How many runs the shrinker may make.
    pub runs: u64,
    /// How many random guesses in a row may pass before the guessing stops.
    pub guesses: u64,
    /// The same for each value of the input, if that makes fewer.
    pub guesses_per_value: u64,
    /// How long the shrinker may take, and how much of that its sweep.
    pub shrink_time: Option<Duration>,
    pub sweep_time: Option<Duration>,
    /// Takes the place of those two for a hang, each run of which takes a whole limit.
    pub hang_time: Option<Duration>,
    /// Once the mistake has a name, a slow program's user gains nothing by waiting for a sweep.
    pub sweeps_when_named: bool,
    /// Whether a shrunk case that proves too near its limit gives way to an earlier one.
    pub retreats: bool,
}

impl Budget {
    /// With no clock, so that a seed always gives the same report.
    pub const FUNCTION: Self = Self {
        chunk: 512,
        isolated: false,
        reruns: 0,
        reruns_must_agree: false,
        runs: 30_000,
        guesses: 2000,
        guesses_per_value: u64::MAX,
        shrink_time: None,
        sweep_time: None,
        hang_time: None,
        sweeps_when_named: true,
        retreats: true,
    };

    /// Each run costs a fork. The clock matters only for a hang or an expensive case.
    pub const CORE: Self = Self {
        isolated: true,
        reruns: 1,
        runs: 5000,
        guesses: 600,
        shrink_time: Some(Duration::from_secs(20)),
        sweep_time: Some(Duration::from_secs(6)),
        ..Self::FUNCTION
    };

    pub const PROGRAM: Self = Self {
        chunk: 1,
        isolated: false,
        reruns: 8,
        reruns_must_agree: true,
        runs: 3000,
        guesses: 400,
        guesses_per_value: u64::MAX,
        shrink_time: Some(Duration::from_secs(30)),
        sweep_time: Some(Duration::from_secs(6)),
        hang_time: None,
        sweeps_when_named: false,
        retreats: true,
    };

    /// The same for a function that may hang, or not fail again.
    pub const fn in_a_worker(self) -> Self {
        Self { reruns: 1, hang_time: Self::CORE.shrink_time, ..self }
    }

    /// The same with the user's limits on the shrinker. A time alone gets runs enough to fill it.
    pub fn limited(self, time: Option<Duration>, runs: Option<u64>) -> Self {
        let filling = time.map(|it| self.runs.max(it.as_secs().saturating_mul(100)));
        let Some(runs) = runs.or(filling) else { return self };
        Self { runs, shrink_time: time, sweep_time: time.map(|it| it / 5), ..self }
    }
}

/// Runs the reference, then the candidate, and compares them.
pub type Trial<'a> = Box<dyn Fn(&Input) -> Result<Judgement> + Sync + 'a>;
/// Runs the candidate alone and with no shortcut, on an input whose answer is known by now.
pub type Rerun<'a> = Box<dyn Fn(&Input, Option<String>, Mode) -> Result<Judgement> + Sync + 'a>;

pub struct Subject<'a> {
    pub trial: Trial<'a>,
    /// For a candidate whose failures may not repeat.
    pub rerun: Option<Rerun<'a>>,
    pub budget: Budget,
}

impl Subject<'_> {
    pub(crate) fn borrowed(&self) -> Subject<'_> {
        let rerun = self.rerun.as_ref().map(|rerun| Box::new(rerun) as Rerun);
        Subject { trial: Box::new(&self.trial), rerun, budget: self.budget }
    }
}
