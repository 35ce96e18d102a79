//! Makes a script's calls from two threads at once, to show state that `core` wrongly shares.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use crate::execute::Checked;
use crate::oracle::Answered;
use crate::thread::beside;

/// How often each thread goes through the script with values of its own, at least.
pub(crate) const ROUNDS: u32 = 32;
/// How often they go through it with shared values, which takes a new thread for each call.
pub(crate) const SHARED_ROUNDS: u32 = 24;
/// How long a thread goes on after its own rounds: more than a scheduler's time slice.
const OVERTIME: Duration = Duration::from_millis(10);

impl Answered<'_> {
    pub(crate) fn race(&self) -> Checked {
        self.with_own_values()?;
        (0..SHARED_ROUNDS).try_for_each(|round| self.with_shared_values(round))
    }

    /// Each thread goes on until the other has made its rounds, so they overlap even on one core.
    fn with_own_values(&self) -> Checked {
        /// Lets the other thread stop, even after a panic.
        struct Finish<'a>(&'a AtomicU32);
        impl Drop for Finish<'_> {
            fn drop(&mut self) {
                self.0.fetch_add(1, Relaxed);
            }
        }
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
        beside(racer, racer).map_or_else(|| self.once(), |(one, other)| one.and(other))
    }

    /// One thread makes the boards and maps, and both ask each question of them at nearly the same
    /// moment. They take turns to lag, by ever more, so that one meets the other at any point of a call.
    fn with_shared_values(&self, round: u32) -> Checked {
        let lag = Duration::from_nanos(32 << (round / 2));
        self.each_call(|values, call, expected| {
            if call.action.changes_a_value() {
                return values.make(call, expected);
            }
            let ready = AtomicU32::new(0);
            let ask = |lags: bool| {
                // A thread that slept at a barrier would wake after a short call had ended.
                ready.fetch_add(1, Relaxed);
                while ready.load(Relaxed) < 2 {
                    std::thread::yield_now();
                }
                let since = Instant::now();
                while lags && since.elapsed() < lag {}
                values.ask(call, expected)
            };
            let is_even = round.is_multiple_of(2);
            let both = beside(|| ask(is_even), || ask(!is_even));
            both.map_or(Ok(()), |(one, other)| one.and(other))
        })
    }
}
