//! Makes a script's calls from two threads at once, to show state that `core` wrongly shares.

use std::sync::RwLock;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed};
use std::time::{Duration, Instant};

use crate::execute::{Checked, Values};
use crate::oracle::Answered;
use crate::thread::beside;

/// How often each thread goes through the script with values of its own, and again with shared ones.
pub(crate) const ROUNDS: u32 = 32;
/// How long a thread goes on after its own rounds: more than a scheduler's time slice.
const OVERTIME: Duration = Duration::from_millis(10);

/// How long a thread waits for the other before it gives up its core, which may take a time slice.
const SPIN: Duration = Duration::from_micros(15);

/// Counts a thread as finished, even after a panic, so that the other can stop.
struct Finish<'a>(&'a AtomicU32);

impl Drop for Finish<'_> {
    fn drop(&mut self) {
        self.0.fetch_add(1, Relaxed);
    }
}

impl Answered<'_> {
    pub(crate) fn race(&self) -> Checked {
        self.with_own_values()?;
        self.with_shared_values()
    }

    /// Each thread goes on until the other has made its rounds, so they overlap even on one core.
    pub(crate) fn with_own_values(&self) -> Checked {
        let finished = AtomicU32::new(0);
        let racer = || {
            let finish = Finish(&finished);
            (0..ROUNDS).try_for_each(|_| self.once())?;
            drop(finish);
            let since = Instant::now();
            while finished.load(Relaxed) < 2 && since.elapsed() < OVERTIME {
                self.once()?;
            }
            Ok(())
        };
        let (one, other) = beside(racer, racer);
        one.and(other)
    }

    /// One thread makes the boards and maps, and both ask each question of them at nearly the same
    /// moment. They take turns to lag, by ever more, so that one meets the other at any point of a call.
    pub(crate) fn with_shared_values(&self) -> Checked {
        let values = RwLock::new(Values::default());
        let (arrivals, finished) = (AtomicU32::new(0), AtomicU32::new(0));
        // Whether the other thread came. One that slept at a barrier would wake after a short call.
        let meet = || {
            let (goal, since) = ((arrivals.fetch_add(1, AcqRel) | 1) + 1, Instant::now());
            while arrivals.load(Acquire) < goal && finished.load(Relaxed) == 0 {
                if since.elapsed() > SPIN {
                    std::thread::yield_now();
                }
            }
            finished.load(Relaxed) == 0
        };
        let racer = |number: u32| {
            let _finish = Finish(&finished);
            (0..ROUNDS).try_for_each(|round| {
                let lag = if round % 2 == number { 32 << (round * 3 / 8) } else { 0 };
                self.each_call(|call, expected| {
                    let (is_met, since) = (meet(), Instant::now());
                    match (is_met, call.action.changes_a_value(), number) {
                        (true, true, 0) => {
                            values.write().expect("neither has panicked").make(call, expected)
                        }
                        (true, false, _) => {
                            while since.elapsed() < Duration::from_nanos(lag) {}
                            values.read().expect("neither has panicked").ask(call, expected)
                        }
                        _ => Ok(()),
                    }
                })
            })
        };
        let (one, other) = beside(|| racer(1), || racer(0));
        one.and(other)
    }
}
