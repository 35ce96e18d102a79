//! The search for the first failing case, on every core.

use std::num::NonZero;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

use crate::candidate::{Candidate, Run};
use crate::cases;
use crate::error::{Error, Result};
use crate::harness::{Event, Listener};
use crate::problem::Problem;

/// Which cases to try. The result does not depend on the number of threads.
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
    /// How many cases run at once.
    pub threads: NonZero<usize>,
    /// If set, no generated case starts after this long.
    pub patience: Option<Duration>,
}

impl Search {
    /// A search on every core.
    pub fn new(cases: u64, seed: u64) -> Self {
        let threads = thread::available_parallelism().unwrap_or(NonZero::<usize>::MIN);
        Self { cases, seed, from: None, threads, patience: None }
    }
}

/// A numbered list of cases: the fixed ones, then generated ones.
pub(crate) struct Cases<'a, P: Problem> {
    pub(crate) problem: &'a P,
    pub(crate) fixed: Vec<P::Input>,
    pub(crate) generated: u64,
    pub(crate) seed: u64,
}

impl<P: Problem> Cases<'_, P> {
    /// How many cases `core` is also given in a batch. Lanes that are mixed up show at once, so
    /// the later cases save the time.
    pub(crate) fn batched(&self) -> u64 {
        self.fixed.len() as u64 + 256
    }

    pub(crate) fn get(&self, number: u64) -> P::Input {
        match number.checked_sub(self.fixed.len() as u64) {
            Some(number) => cases::generated(self.problem, self.seed, number),
            None => self.fixed[number as usize].clone(),
        }
    }
}

#[derive(Default)]
pub(crate) struct Searched {
    /// The cases before the first failure, which is therefore also its number from 0.
    pub(crate) passed: u64,
    pub(crate) failure: Option<Run>,
    /// The counts of [`Problem::events`], which are complete only if nothing failed.
    pub(crate) counts: Vec<u64>,
}

struct Shared<'a, P: Problem> {
    cases: &'a Cases<'a, P>,
    candidate: &'a Candidate<'a, P>,
    listener: Listener<'a>,
    /// Cases are handed out in order, so every case before `end` is finished by some thread.
    next: AtomicU64,
    end: AtomicU64,
}

pub(crate) fn first_failure<P: Problem>(
    cases: &Cases<P>,
    candidate: &Candidate<P>,
    search: &Search,
    listener: Listener,
) -> Result<Searched> {
    let deadline = search.patience.map(|patience| Instant::now() + patience);
    let fixed = cases.fixed.len() as u64;
    let shared = Shared { cases, candidate, listener, next: 0.into(), end: fixed.into() };
    // Most wrong programs fail a fixed case, and one thread wastes no run on the cases after it.
    let mut shares = vec![shared.work(None)?];
    if shares[0].failure.is_none() {
        shared.next.store(fixed, Relaxed);
        shared.end.store(fixed.saturating_add(cases.generated), Relaxed);
        thread::scope(|scope| {
            // If the system has no thread to spare, this one does more of the work.
            let helpers: Vec<_> = (1..search.threads.get())
                .flat_map(|_| thread::Builder::new().spawn_scoped(scope, || shared.work(deadline)))
                .collect();
            shares.push(shared.work(deadline)?);
            for helper in helpers {
                shares
                    .push(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?);
            }
            Ok::<(), Error>(())
        })?;
    }

    let passed = shared.end.into_inner().min(shared.next.into_inner());
    let counts = (0..shares[0].counts.len())
        .map(|event| shares.iter().map(|share| share.counts[event]).sum())
        .collect();
    let failures = shares.into_iter().filter_map(|share| share.failure);
    let failure = failures.min_by_key(|(number, _)| *number).map(|(_, run)| run);
    Ok(Searched { passed, failure, counts })
}

/// What one thread found.
struct Share {
    failure: Option<(u64, Run)>,
    counts: Vec<u64>,
}

impl<P: Problem> Shared<'_, P> {
    fn work(&self, deadline: Option<Instant>) -> Result<Share> {
        let problem = self.cases.problem;
        // A run in this process is too short to be worth a trip to the shared counter.
        let batch = if matches!(self.candidate, Candidate::Outside(_)) { 1 } else { 512 };
        let mut counts = vec![0; problem.events().len()];
        while deadline.is_none_or(|deadline| Instant::now() < deadline) {
            let start = self.next.fetch_add(batch, Relaxed);
            let numbers = start..self.end.load(Relaxed).min(start.saturating_add(batch));
            if numbers.is_empty() {
                break;
            }
            for number in numbers.clone() {
                let input = self.cases.get(number);
                let outcome = match number < self.cases.batched() {
                    true => self.candidate.try_on(problem, &input),
                    false => self.candidate.try_alone(problem, &input),
                };
                if !matches!(outcome, Ok(None)) {
                    self.end.fetch_min(number, Relaxed);
                    return Ok(Share { failure: outcome?.map(|run| (number, run)), counts });
                }
                problem.tally(&input, &mut counts);
            }
            (self.listener)(Event::Passed(numbers.end - numbers.start));
        }
        Ok(Share { failure: None, counts })
    }
}
