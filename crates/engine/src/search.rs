//! The search for the first failing case, on every core.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;
use std::time::Duration;

use gridcheck_model::{Cancelled, Scale, Tally, fingerprint};

use crate::cases::{Cases, FIRST_CASES};
use crate::costs::{Costs, Measures};
use crate::domain::Input;
use crate::error::{Error, Result};
use crate::event::{Event, Listener};
use crate::isolate::{self, Isolated};
use crate::lock;
use crate::program::{Run, Verdict};
use crate::schedule::{Lane, Schedule};
use crate::search_options::Search;
use crate::subject::{Failure, Judgement, Subject};

/// Makes and tries the cases that depend on earlier ones. Its numbers count generated cases.
pub trait Guide: Sync {
    fn takes(&self, number: u64) -> bool;
    /// It is given its numbers in order, one at a time.
    fn try_next(&self, number: u64, _: Cancelled) -> Result<Option<(Input, Judgement)>>;
}

type Measure<'a> = dyn Fn(&Input) -> Measures + Sync + 'a;

/// What a search may have besides its cases and its subject.
#[derive(Default)]
pub struct Aids<'a> {
    pub tally: Option<&'a dyn Tally<Input>>,
    pub guide: Option<&'a dyn Guide>,
    /// By these, a search against the clock learns which small cases are slow, and puts them off.
    pub measures: Option<&'a Measure<'a>>,
    /// Whether a case with no answer is one that a reference was too slow for.
    pub has_reference: bool,
}

pub enum Searched {
    NoFailure {
        cases: u64,
        /// Those of the tally.
        counts: Vec<u64>,
        is_out_of_time: bool,
    },
    Failed(FailingCase),
}

pub struct FailingCase {
    /// From 0.
    pub number: u64,
    /// The lower numbers that were tried, in order.
    pub earlier: Vec<Range<u64>>,
    pub input: Input,
    pub failure: Failure,
}

pub fn count(numbers: &[Range<u64>]) -> u64 {
    numbers.iter().map(|it| it.end - it.start).sum()
}

pub fn first_failure(
    cases: &Cases,
    subject: &Subject,
    aids: Aids,
    search: &Search,
    listener: Listener,
) -> Result<Searched> {
    let guide = aids.guide;
    let lane_of = move |number| match cases.among_generated(number) {
        Some(number) if guide.is_some_and(|it| it.takes(number)) => Lane::Guided,
        number => match number.map_or(Scale::Small, &cases.scale) {
            Scale::Small => Lane::Small,
            Scale::Medium => Lane::Medium,
            Scale::Large => Lane::Large,
        },
    };
    let fixed = cases.fixed.len() as u64;
    let deadline = search.time.map(|time| (search.clock)() + time);
    let schedule = Mutex::new(Schedule::new(&lane_of, deadline.is_some()));
    let end = fixed.into();
    let (seen, costs) = Default::default();
    let shared = Shared { cases, subject, aids, search, listener, schedule, end, seen, costs };
    // Most wrong programs fail a fixed case, and one thread wastes no run on the cases after it.
    let mut found = shared.work(None)?;
    if let (None, Some(wanted)) = (&found.failure, search.start_with) {
        let wanted = fixed.saturating_add(wanted.saturating_sub(1));
        found.failure = shared.replay(wanted, &lane_of)?;
    }
    if found.failure.is_none() {
        shared.end.store(cases.count(), Relaxed);
        thread::scope(|scope| {
            // A child has the stack of the thread that forks it, and this one's may be larger.
            let helps = !subject.budget.isolated;
            let others: Vec<_> = (usize::from(helps)..search.threads.get())
                .flat_map(|_| thread::Builder::new().spawn_scoped(scope, || shared.work(deadline)))
                .collect();
            if helps || others.is_empty() {
                found.add(shared.work(deadline)?, search);
            }
            for other in others {
                let more = other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
                found.add(more, search);
            }
            Ok::<(), Error>(())
        })?;
    }
    let Found { failure, counts, mut tried } = found;
    let Some(first) = failure else {
        let is_out_of_time = lock(&shared.schedule).has_more(cases.count());
        return Ok(Searched::NoFailure { cases: count(&tried), counts, is_out_of_time });
    };
    tried.retain(|it| it.start < first.number);
    tried.sort_unstable_by_key(|it| it.start);
    Ok(Searched::Failed(FailingCase { earlier: tried, ..first }))
}

/// What some of the cases gave.
struct Found {
    failure: Option<FailingCase>,
    /// The numbers of the other cases that ran.
    tried: Vec<Range<u64>>,
    counts: Vec<u64>,
}

impl Found {
    fn add(&mut self, other: Self, search: &Search) {
        self.counts.iter_mut().zip(other.counts).for_each(|(count, more)| *count += more);
        other.tried.into_iter().for_each(|numbers| self.note_tried(numbers));
        // Where the order is the clock's anyway, a wrong answer tells more than a slow run.
        let is_slow = |it: &Failure| search.time.is_some() && it.is_at_limit();
        let failures = self.failure.take().into_iter().chain(other.failure);
        self.failure = failures.min_by_key(|it| (is_slow(&it.failure), it.number));
    }

    fn note_tried(&mut self, numbers: Range<u64>) {
        match self.tried.last_mut().filter(|last| last.end == numbers.start) {
            Some(last) => last.end = numbers.end,
            None => self.tried.push(numbers),
        }
    }
}

struct Shared<'a> {
    cases: &'a Cases<'a>,
    subject: &'a Subject<'a>,
    aids: Aids<'a>,
    search: &'a Search,
    listener: Listener<'a>,
    schedule: Mutex<Schedule<'a>>,
    /// No case from this number on is wanted. With no clock, every case before it is finished.
    end: AtomicU64,
    /// The fingerprints of the inputs so far, if repeats are skipped.
    seen: Mutex<HashSet<u64>>,
    costs: Mutex<Costs>,
}

impl Shared<'_> {
    fn nothing(&self) -> Found {
        let events = self.aids.tally.map_or(0, |it| it.events().len());
        Found { failure: None, tried: Vec::new(), counts: vec![0; events] }
    }

    fn since(&self, started: Duration) -> Duration {
        (self.search.clock)().saturating_sub(started)
    }

    fn work(&self, deadline: Option<Duration>) -> Result<Found> {
        let is_late = || deadline.is_some_and(|deadline| (self.search.clock)() >= deadline);
        let take = || lock(&self.schedule).take(self.end.load(Relaxed), self.subject.budget.chunk);
        let mut found = self.nothing();
        while !is_late()
            && let Some((lane, numbers)) = take()
        {
            let started = (self.search.clock)();
            // A case that takes half of the time to make gives way to lesser ones.
            let is_slow = || self.search.time.is_some_and(|it| self.since(started) > it / 2);
            let is_unwanted = || numbers.start >= self.end.load(Relaxed) || is_late();
            let is_cancelled = || is_unwanted() || is_slow() || (self.search.is_interrupted)();
            let more = self.try_chunk(lane, numbers.clone(), &is_cancelled);
            let more = more.inspect_err(|_| self.end.store(0, Relaxed))?;
            match &more.failure {
                None => (self.listener)(Event::Passed(count(&more.tried))),
                Some(first) if deadline.is_none() => _ = self.end.fetch_min(first.number, Relaxed),
                Some(first) if self.is_shared_slowness(&first.failure) => {
                    lock(&self.schedule).give_up_on(lane);
                }
                Some(_) => self.end.store(0, Relaxed),
            }
            lock(&self.schedule).finish(lane, self.since(started));
            found.add(more, self.search);
        }
        Ok(found)
    }

    /// Whether the reference is too slow as well. The small cases then go on, for a better finding.
    fn is_shared_slowness(&self, failure: &Failure) -> bool {
        self.aids.has_reference
            && failure.expected.is_none()
            && failure.is_at_limit()
            && !failure.run.provisional
    }

    /// Tries one case out of turn, after the guided cases that it depends on.
    fn replay(&self, wanted: u64, lane_of: &dyn Fn(u64) -> Lane) -> Result<Option<FailingCase>> {
        let lane = lane_of(wanted);
        let first = if lane == Lane::Guided { 0 } else { wanted };
        for number in (first..=wanted).filter(|&number| lane_of(number) == lane) {
            // As a slow case, it is not put off.
            let lane = if lane == Lane::Guided { lane } else { Lane::Slow };
            let found = self.try_all(lane, number..number + 1, &self.search.is_interrupted)?;
            if found.failure.is_some() {
                return Ok(found.failure);
            }
        }
        Ok(None)
    }

    /// One child for a whole chunk keeps the search fast. Only if something goes wrong in it does
    /// each case get a child of its own, which shows the one at fault.
    fn try_chunk(&self, lane: Lane, numbers: Range<u64>, is_cancelled: Cancelled) -> Result<Found> {
        let try_all = || self.try_all(lane, numbers.clone(), is_cancelled);
        if !self.subject.budget.isolated {
            return try_all();
        }
        let together = || {
            isolate::run(|| match try_all() {
                Ok(Found { failure: None, counts, .. }) => counts.into(),
                Ok(Found { failure: Some(first), .. }) => first.number.into(),
                Err(_) => serde_json::Value::Null,
            })
        };
        let (last, run) = match together()? {
            Isolated::Returned(value, errors) => match serde_json::from_value(value.clone()) {
                Ok(counts) => return Ok(Found { failure: None, tried: vec![numbers], counts }),
                Err(_) => (value.as_u64(), Run { errors, ..Run::finished(String::new()) }),
            },
            Isolated::Died(run) => (None, run),
        };
        let mut found = try_all()?;
        // A pause of the whole machine can look like a hang, so a hang must come twice.
        if found.failure.is_none()
            && (run.verdict != Verdict::TimeLimit || matches!(together()?, Isolated::Died(_)))
        {
            let (number, failure) =
                (last.unwrap_or(numbers.end - 1), Failure { expected: None, run });
            let failing = |input| FailingCase { number, earlier: Vec::new(), input, failure };
            found.failure = self.cases.get(number, &|| false)?.map(failing);
            found.tried.clear();
            found.note_tried(numbers.start..number);
        }
        Ok(found)
    }

    fn try_all(&self, lane: Lane, numbers: Range<u64>, is_cancelled: Cancelled) -> Result<Found> {
        let mut found = self.nothing();
        for number in numbers {
            match self.try_one(lane, number, is_cancelled)? {
                Some((input, Judgement::Fail(failure))) => {
                    let first = FailingCase { number, earlier: Vec::new(), input, failure };
                    return Ok(Found { failure: Some(first), ..found });
                }
                Some((input, judgement)) => {
                    if let (Some(tally), Judgement::Pass) = (self.aids.tally, judgement) {
                        tally.count(&input, &mut found.counts);
                    }
                    found.note_tried(number..number + 1);
                }
                None if (self.search.is_interrupted)() => return Err(Error::interrupted()),
                None => {}
            }
        }
        Ok(found)
    }

    /// Whether to pass over this case, so that a slow program still meets large values in time.
    fn is_thinned_out(&self, number: u64) -> bool {
        let early = self.cases.among_generated(number).filter(|&it| it < FIRST_CASES);
        early.zip(self.search.time).is_some_and(|(number, time)| {
            !number.is_multiple_of(lock(&self.costs).stride(FIRST_CASES, time))
        })
    }

    fn try_one(
        &self,
        lane: Lane,
        number: u64,
        is_cancelled: Cancelled,
    ) -> Result<Option<(Input, Judgement)>> {
        if let (Lane::Guided, Some(guide), Some(number)) =
            (lane, self.aids.guide, self.cases.among_generated(number))
        {
            return guide.try_next(number, is_cancelled);
        }
        if lane == Lane::Small && self.is_thinned_out(number) {
            return Ok(None);
        }
        let Some(input) = self.cases.get(number, is_cancelled)? else { return Ok(None) };
        let is_timed = self.search.time.is_some();
        let measures = if is_timed { self.aids.measures.map(|it| it(&input)) } else { None };
        let may_wait = matches!(lane, Lane::Small | Lane::Medium)
            && self.cases.among_generated(number).is_some();
        if may_wait && measures.as_ref().is_some_and(|it| lock(&self.costs).is_slow(it)) {
            lock(&self.schedule).put_off(number);
            return Ok(None);
        }
        if is_timed && self.cases.skips_repeats && !lock(&self.seen).insert(fingerprint(&input)) {
            return Ok(None);
        }
        let started = (self.search.clock)();
        let judgement = (self.subject.trial)(&input)?;
        // A case that was not run says nothing of its cost.
        if let (Some(measures), Judgement::Pass | Judgement::Fail(_)) = (measures, &judgement) {
            lock(&self.costs).note(&measures, self.since(started));
        }
        Ok(Some((input, judgement)))
    }
}
