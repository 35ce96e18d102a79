//! What a program's runs so far have shown of its speed, and when a run is not worth waiting for.

use std::time::Duration;

use gridcheck_engine::{Event, Run, Usage, Verdict};
use gridcheck_runner::CPU_CLOCK_TICK;

/// While a hang is shrunk, a run is stopped at so many times the slowest that finished.
const HURRIED_FACTOR: u32 = 4;
/// A quick program is seldom charged this much for the machine's own work.
const LEAST_HURRIED_TIME: Duration =
    Duration::from_millis(15).saturating_add(CPU_CLOCK_TICK.saturating_mul(2));
/// A hasty search stops a run at this part of the limit, if that is so many times the slowest so far.
const HASTY_SHARE: u32 = 4;
const HASTY_FACTOR: u32 = 12;
/// It does so only after enough runs to know the program, and early enough to start again.
const HASTY_RUNS: std::ops::Range<u64> = 8..1000;
/// A longer input may well be slow by its size.
const MAX_HASTY_BYTES: usize = 4000;

#[derive(Default)]
pub(crate) struct Pace {
    /// The most that any run has used. Its limits are left for the caller to fill in.
    pub(crate) usage: Option<Usage>,
    pub(crate) slowest_finished: Duration,
    /// See [`Pacing::set_hasty`](gridcheck_engine::jury::Pacing::set_hasty).
    pub(crate) is_hasty: bool,
    fastest_finished: Option<Duration>,
    finished: u64,
    slowest_warm: Option<(Duration, String)>,
    phase: Phase,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Phase {
    #[default]
    Searching,
    TimedOut,
    /// A hasty search has stopped a run.
    CutShort,
    /// Shrinking would wait out the whole limit at every step.
    ShrinkingOverrun,
    /// The same after a hasty stop, with a time that stays: a run that needs more is no endless loop.
    ShrinkingHang(Duration),
    ShrinkingOther,
}

impl Pace {
    pub(crate) fn listen(&mut self, event: &Event) {
        self.phase = match (event, self.phase) {
            (Event::Shrinking, Phase::CutShort) => Phase::ShrinkingHang(self.hurried_time()),
            (Event::Shrinking, Phase::TimedOut) => Phase::ShrinkingOverrun,
            (Event::Shrinking, Phase::Searching) => Phase::ShrinkingOther,
            // Another search begins.
            (Event::Stage(..), _) => Phase::Searching,
            (_, phase) => phase,
        };
    }

    pub(crate) fn note(&mut self, run: &Run, input: &str) {
        match run.verdict {
            Verdict::Pass => {
                self.finished += 1;
                self.slowest_finished = self.slowest_finished.max(run.time);
                self.fastest_finished =
                    Some(run.time.min(self.fastest_finished.unwrap_or(run.time)));
            }
            Verdict::TimeLimit if self.phase == Phase::Searching => {
                self.phase = if run.provisional { Phase::CutShort } else { Phase::TimedOut };
            }
            _ => {}
        }
        if !run.provisional || run.verdict == Verdict::TimeLimit {
            self.note_usage(run, input);
        } else if self.slowest_warm.as_ref().is_none_or(|(time, _)| run.time > *time) {
            self.slowest_warm = Some((run.time, input.to_owned()));
        }
    }

    /// Counts a run that had a process of its own, and so a CPU time and a memory.
    pub(crate) fn note_usage(&mut self, run: &Run, input: &str) {
        let usage = self.usage.get_or_insert_default();
        usage.peak_memory = usage.peak_memory.max(run.memory);
        if run.time >= usage.time {
            *usage = Usage { time: run.time, memory: run.memory, bytes: input.len(), ..*usage };
        }
    }

    /// The input of a warm run that may have been slower than any other.
    pub(crate) fn take_slowest_warm_input(&mut self) -> Option<String> {
        let (time, input) = self.slowest_warm.take()?;
        self.usage.is_none_or(|it| time > it.time).then_some(input)
    }

    /// Whether some input has taken clearly longer than the start of the program does.
    pub(crate) fn has_slowed_down(&self) -> bool {
        let startup = self.fastest_finished.unwrap_or_default();
        self.slowest_finished > startup * HURRIED_FACTOR + LEAST_HURRIED_TIME
    }

    fn hurried_time(&self) -> Duration {
        (self.slowest_finished * HURRIED_FACTOR).max(LEAST_HURRIED_TIME)
    }

    /// The time after which a quick run on this input is stopped, if that is less than the limit.
    pub(crate) fn brief_time(&self, limit: Duration, input: &str) -> Option<Duration> {
        match self.phase {
            Phase::ShrinkingOverrun => Some(self.hurried_time()).filter(|&it| it < limit / 2),
            Phase::ShrinkingHang(brief) => Some(brief),
            Phase::Searching | Phase::TimedOut | Phase::CutShort => {
                let brief = limit / HASTY_SHARE;
                let looks_endless = self.is_hasty
                    && HASTY_RUNS.contains(&self.finished)
                    && input.len() <= MAX_HASTY_BYTES
                    && self.slowest_finished * HASTY_FACTOR <= brief
                    && !self.has_slowed_down();
                looks_endless.then_some(brief)
            }
            Phase::ShrinkingOther => None,
        }
    }
}
