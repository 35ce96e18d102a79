//! Decides which case runs next.
//!
//! Every number belongs to a lane, and the cases of a lane start in order. With no clock the lanes
//! only take turns. Against a clock, a lane that has used more than its share of the time waits
//! while the small cases go on, so a few huge inputs cannot crowd out thousands of tiny ones.

use std::collections::VecDeque;
use std::ops::Range;
use std::time::Duration;

/// The time that a lane may use before the small cases have used any.
const HEAD_START: Duration = Duration::from_millis(300);
/// Most faults show before this, and so are not kept waiting for an instrumented build.
const GUIDANCE_DELAY: Duration = Duration::from_secs(1);
/// The first cases of a lane reach the bounds, so they run even after the small ones have ended.
const ESSENTIAL_CASES: u64 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Lane {
    Small,
    /// Each of its cases depends on those before it, so they run one at a time.
    Guided,
    Medium,
    /// The cases of the lesser lanes that were put off for being slow.
    Slow,
    Large,
}

const LANES: [Lane; 5] = [Lane::Small, Lane::Guided, Lane::Medium, Lane::Slow, Lane::Large];

#[derive(Default)]
struct Queue {
    /// The numbers that were passed over while the lane had to wait.
    waiting: VecDeque<u64>,
    spent: Duration,
    started: u64,
    running: usize,
    is_closed: bool,
}

pub(crate) struct Schedule<'a> {
    lane_of: &'a (dyn Fn(u64) -> Lane + Sync),
    is_timed: bool,
    /// The lowest number that no lane has yet.
    next: u64,
    queues: [Queue; LANES.len()],
}

impl<'a> Schedule<'a> {
    pub(crate) fn new(lane_of: &'a (dyn Fn(u64) -> Lane + Sync), is_timed: bool) -> Self {
        Self { lane_of, is_timed, next: 0, queues: Default::default() }
    }

    /// Up to `chunk` cases of one lane, all below `end`. The caller must [finish](Self::finish) them.
    pub(crate) fn take(&mut self, end: u64, chunk: u64) -> Option<(Lane, Range<u64>)> {
        let (lane, start) = loop {
            let open = LANES.into_iter().filter(|&lane| self.is_open(lane, end));
            let fronts = open.filter_map(|lane| Some((*self.queue(lane).waiting.front()?, lane)));
            if let Some((number, lane)) = fronts.min().filter(|&(number, _)| number < end) {
                self.queues[lane as usize].waiting.pop_front();
                break (lane, number);
            }
            if self.next >= end {
                return None;
            }
            self.queues[(self.lane_of)(self.next) as usize].waiting.push_back(self.next);
            self.next += 1;
        };
        let mut numbers = start..start + 1;
        while numbers.end == self.next
            && self.next < end.min(start.saturating_add(chunk))
            && (self.lane_of)(self.next) == lane
        {
            self.next += 1;
            numbers.end += 1;
        }
        let queue = &mut self.queues[lane as usize];
        (queue.started, queue.running) = (queue.started + 1, queue.running + 1);
        Some((lane, numbers))
    }

    pub(crate) fn finish(&mut self, lane: Lane, took: Duration) {
        let queue = &mut self.queues[lane as usize];
        (queue.spent, queue.running) = (queue.spent + took, queue.running - 1);
    }

    pub(crate) fn put_off(&mut self, number: u64) {
        self.queues[Lane::Slow as usize].waiting.push_back(number);
    }

    /// After a case of this lane has run out of time, leaves only the lanes that may be quick.
    pub(crate) fn give_up_on(&mut self, lane: Lane) {
        for lane in [lane, Lane::Slow, Lane::Large] {
            self.queues[lane as usize].is_closed = true;
        }
    }

    /// Whether a case below `end` is left that more time would run.
    pub(crate) fn has_more(&self, end: u64) -> bool {
        let waits = |&lane: &Lane| self.is_open(lane, end) && !self.queue(lane).waiting.is_empty();
        self.next < end || LANES.iter().any(waits)
    }

    fn queue(&self, lane: Lane) -> &Queue {
        &self.queues[lane as usize]
    }

    fn is_open(&self, lane: Lane, end: u64) -> bool {
        let (queue, small) = (self.queue(lane), self.queue(Lane::Small).spent);
        let has_time = |share: f32| queue.spent <= HEAD_START + small.mul_f32(share);
        let is_last = self.next >= end;
        let is_essential = is_last && queue.started < ESSENTIAL_CASES;
        // Together the shares leave the small cases, which find most faults, a quarter of the time.
        // The large ones get most, since a single one may take a whole time limit.
        match lane {
            Lane::Small => true,
            _ if queue.is_closed => false,
            Lane::Guided if queue.running > 0 => false,
            _ if !self.is_timed => true,
            Lane::Guided => is_last || small >= GUIDANCE_DELAY && has_time(1.0),
            Lane::Medium => is_essential || has_time(0.5),
            Lane::Slow => queue.running == 0 && (is_last || has_time(0.7)),
            // One at a time, which leaves the other cores to the small cases.
            Lane::Large => queue.running == 0 && (is_essential || has_time(1.2)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The numbers that one thread runs in 20 s, if every tenth case takes 2 s and the rest 5 ms.
    fn simulate(is_timed: bool) -> Vec<u64> {
        let lane_of = |number: u64| if number % 10 == 9 { Lane::Large } else { Lane::Small };
        let (mut schedule, mut clock) = (Schedule::new(&lane_of, is_timed), Duration::ZERO);
        let mut run = Vec::new();
        while clock < Duration::from_secs(20)
            && let Some((lane, numbers)) = schedule.take(10_000, 1)
        {
            let took = Duration::from_millis(if lane == Lane::Large { 2000 } else { 5 });
            schedule.finish(lane, took);
            clock += took;
            run.extend(numbers);
        }
        run
    }

    #[test]
    fn with_no_clock_the_cases_run_in_order() {
        assert_eq!(simulate(false), Vec::from_iter(0..100));
    }

    #[test]
    fn against_a_clock_large_cases_keep_to_their_share_and_their_order() {
        let (large, small): (Vec<_>, Vec<_>) =
            simulate(true).into_iter().partition(|it| it % 10 == 9);
        assert_eq!(large, [9, 19, 29, 39, 49, 59]);
        assert!(small.len() > 1500 && small.is_sorted(), "{}", small.len());
    }
}
