//! The search for the first failing case, on every core.

use std::num::NonZero;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;
use std::time::{Duration, Instant};

use gridcheck_model::Tally;

use super::cases::Cases;
use super::isolate::{self, Isolated};
use super::run::{Run, Verdict};
use super::subject::{Failure, Judgement, Subject};
use crate::error::{Error, Result};
use crate::event::{Event, Listener};

/// Which cases to try. Unless time runs out, the result does not depend on the number of threads.
///
/// ```
/// let mut search = gridcheck_harness::Search::new(1_000_000, 7);
/// search.from = Some("samples".into());
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Search {
    /// How many cases to make, besides those from folders.
    pub cases: u64,
    /// The same seed gives the same cases.
    pub seed: u64,
    /// A folder of `NAME.in` and `NAME.out` pairs to run first.
    pub from: Option<PathBuf>,
    /// Inputs for `check` to run before any other, each with its answer if that is known.
    pub samples: Vec<(String, Option<String>)>,
    /// How many cases run at once.
    pub threads: NonZero<usize>,
    /// If set, no generated case starts after this long.
    pub patience: Option<Duration>,
    /// How long an outside program's failure may be shrunk, in place of 30 seconds.
    pub shrink_time: Option<Duration>,
    /// How many runs that may take, in place of 3000. Unless `shrink_time` is set too, no clock
    /// applies then, so the result does not depend on the machine's load.
    pub shrink_runs: Option<u64>,
}

impl Search {
    /// A search on every core.
    pub fn new(cases: u64, seed: u64) -> Self {
        let threads = thread::available_parallelism().unwrap_or(NonZero::<usize>::MIN);
        Self {
            cases,
            seed,
            from: None,
            samples: Vec::new(),
            threads,
            patience: None,
            shrink_time: None,
            shrink_runs: None,
        }
    }
}

pub(crate) enum Searched<Input> {
    /// With the counts of the tally.
    NoFailure {
        cases: u64,
        counts: Vec<u64>,
    },
    Failed(FailingCase<Input>),
}

pub(crate) struct FailingCase<Input> {
    /// From 0, so also how many cases came before it.
    pub(crate) number: u64,
    pub(crate) input: Input,
    pub(crate) failure: Failure,
}

pub(crate) fn first_failure<Input: Clone + Send + Sync>(
    cases: &Cases<Input>,
    subject: &Subject<Input>,
    tally: Option<&dyn Tally<Input>>,
    search: &Search,
    listener: Listener,
) -> Result<Searched<Input>> {
    let deadline = search.patience.map(|patience| Instant::now() + patience);
    let fixed = cases.fixed.len() as u64;
    let (events, next, end) = (tally.map_or(0, |it| it.events().len()), 0.into(), fixed.into());
    let shared = Shared { cases, subject, tally, events, listener, next, end };
    // Most wrong programs fail a fixed case, and one thread wastes no run on the cases after it.
    let mut found = shared.work(None)?;
    if found.failure.is_none() {
        shared.next.store(fixed, Relaxed);
        shared.end.store(cases.len(), Relaxed);
        thread::scope(|scope| {
            // A child has the stack of the thread that forks it, and this one's may be larger.
            let helps = !subject.budget.isolated;
            let others: Vec<_> = (usize::from(helps)..search.threads.get())
                .flat_map(|_| thread::Builder::new().spawn_scoped(scope, || shared.work(deadline)))
                .collect();
            if helps || others.is_empty() {
                found.add(shared.work(deadline)?);
            }
            for other in others {
                found.add(other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?);
            }
            Ok::<(), Error>(())
        })?;
    }
    let cases = shared.end.into_inner().min(shared.next.into_inner());
    Ok(found.failure.map_or(Searched::NoFailure { cases, counts: found.counts }, Searched::Failed))
}

/// What some of the cases gave.
struct Found<Input> {
    failure: Option<FailingCase<Input>>,
    counts: Vec<u64>,
}

impl<Input> Found<Input> {
    fn add(&mut self, other: Self) {
        self.counts.iter_mut().zip(other.counts).for_each(|(count, more)| *count += more);
        let failures = self.failure.take().into_iter().chain(other.failure);
        self.failure = failures.min_by_key(|it| it.number);
    }
}

struct Shared<'a, Input> {
    cases: &'a Cases<'a, Input>,
    subject: &'a Subject<'a, Input>,
    tally: Option<&'a dyn Tally<Input>>,
    events: usize,
    listener: Listener<'a>,
    /// Cases are handed out in order, so every case before `end` is finished by some thread.
    next: AtomicU64,
    end: AtomicU64,
}

impl<Input: Clone> Shared<'_, Input> {
    fn nothing(&self) -> Found<Input> {
        Found { failure: None, counts: vec![0; self.events] }
    }

    fn work(&self, deadline: Option<Instant>) -> Result<Found<Input>> {
        let (chunk, mut found) = (self.subject.budget.chunk, self.nothing());
        while found.failure.is_none() && deadline.is_none_or(|deadline| Instant::now() < deadline) {
            let start = self.next.fetch_add(chunk, Relaxed);
            let numbers = start..self.end.load(Relaxed).min(start.saturating_add(chunk));
            if numbers.is_empty() {
                break;
            }
            found.add(self.try_chunk(numbers.clone()).inspect_err(|_| self.end.store(0, Relaxed))?);
            match &found.failure {
                Some(first) => _ = self.end.fetch_min(first.number, Relaxed),
                None => (self.listener)(Event::Passed(numbers.end - numbers.start)),
            }
        }
        Ok(found)
    }

    /// One child for a whole chunk keeps the search fast. Only if something goes wrong in it does
    /// each case get a child of its own, which shows the one at fault.
    fn try_chunk(&self, numbers: Range<u64>) -> Result<Found<Input>> {
        if !self.subject.budget.isolated {
            return self.try_all(numbers);
        }
        let together = || {
            isolate::run(|| match self.try_all(numbers.clone()) {
                Ok(Found { failure: None, counts }) => counts.into(),
                Ok(Found { failure: Some(first), .. }) => first.number.into(),
                Err(_) => serde_json::Value::Null,
            })
        };
        let (last, run) = match together()? {
            Isolated::Returned(value, errors) => match serde_json::from_value(value.clone()) {
                Ok(counts) => return Ok(Found { failure: None, counts }),
                Err(_) => (value.as_u64(), Run { errors, ..Run::finished(String::new()) }),
            },
            Isolated::Died(run) => (None, run),
        };
        let mut found = self.try_all(numbers.clone())?;
        // A pause of the whole machine can look like a hang, so a hang must come twice.
        if found.failure.is_none()
            && (run.verdict != Verdict::TimeLimit || matches!(together()?, Isolated::Died(_)))
        {
            let (number, failure) =
                (last.unwrap_or(numbers.end - 1), Failure { expected: None, run });
            found.failure = Some(FailingCase { number, input: self.cases.get(number)?, failure });
        }
        Ok(found)
    }

    fn try_all(&self, numbers: Range<u64>) -> Result<Found<Input>> {
        let mut found = self.nothing();
        for number in numbers {
            let input = self.cases.get(number)?;
            match (self.subject.trial)(&input)? {
                Judgement::Pass => {
                    self.tally.iter().for_each(|it| it.count(&input, &mut found.counts))
                }
                Judgement::Fail(failure) => {
                    return Ok(Found {
                        failure: Some(FailingCase { number, input, failure }),
                        ..found
                    });
                }
                Judgement::Unanswered => {}
            }
        }
        Ok(found)
    }
}
