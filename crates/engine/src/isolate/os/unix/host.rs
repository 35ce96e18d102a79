//! A process in which anyone's functions are called, and which is started anew when they end it.

use std::cell::{Cell, RefCell};
use std::panic::Location;
use std::time::Duration;

use super::process::Process;
use super::restart::{self, CALLS};
use super::signals::{self, waited_too_long};
use crate::error::{Error, Result};
use crate::isolate::message::{Reply, Serve};
use crate::isolate::test_name;
use crate::program::Verdict;

/// A fork that lacks threads is given up after so long a wait, if there is another way.
const SUSPECT_WAIT: Duration = Duration::from_millis(500);

thread_local! {
    /// Whether a copy of the program has failed to come to a call of this thread.
    static CANNOT_RESTART: Cell<bool> = const { Cell::new(false) };
    /// Whether this process is itself a fork that lacks threads.
    static HAS_LOST_THREADS: Cell<bool> = const { Cell::new(false) };
}

/// It is a fork, which has exactly the caller's functions and repeats nothing that the caller did. But a
/// fork has no other thread, so if one seems to wait for such, the program is started again instead.
pub(crate) struct Host<'a> {
    serve: Serve<'a>,
    place: String,
    restarts: Cell<bool>,
    /// Whether a fork lacks threads that the functions may need.
    loses_threads: bool,
    process: RefCell<Option<Process>>,
}

impl<'a> Host<'a> {
    /// In a copy of the program on its way to a later call, the error is what this call's job gave. In the
    /// copy that was started for this call, it never returns.
    pub(crate) fn enter(place: &Location, serve: Serve<'a>) -> Result<Self, Vec<u8>> {
        let place = place.to_string();
        if let Some(result) = restart::follow(&place, serve) {
            return Err(result);
        }
        Ok(Self {
            serve,
            place,
            restarts: Cell::new(false),
            loses_threads: HAS_LOST_THREADS.get() || has_other_threads(),
            process: RefCell::default(),
        })
    }

    pub(crate) fn ask(&self, request: &[u8]) -> Result<Reply> {
        let mut process = self.process.take().map_or_else(|| self.start(), Ok)?;
        let reply = process.ask(request, None);
        let Reply::Died { run, .. } = &reply else {
            self.process.replace(Some(process));
            return Ok(reply);
        };
        if !self.loses_threads || self.restarts.get() || run.verdict != Verdict::TimeLimit {
            return Ok(reply);
        }
        // A wait may also spin. Only a test is harmless enough to be run again on that chance.
        let has_waited = waited_too_long(process.end().0);
        if can_restart() && (has_waited || test_name().is_some()) {
            self.restarts.set(true);
            return self.ask(request);
        }
        if has_waited {
            return Err(Error::new(
                "error: cannot tell whether a function hangs. It waited without end in a fork of \
                 this process, which lacks the other threads, such as a pool's. Make this call on \
                 the thread of a #[test] that can run twice at once.",
            ));
        }
        Ok(reply)
    }

    /// Makes the next request go to a new process. Gives what the last one wrote to standard error.
    pub(crate) fn renew(&self) -> String {
        self.process.take().map(|mut process| process.end().1).unwrap_or_default()
    }

    /// Keeps the job's result, for the copies that later calls of this thread start.
    pub(crate) fn finish(self, result: Vec<u8>) {
        CALLS.with_borrow_mut(|calls| calls.results.push(result));
    }

    fn start(&self) -> Result<Process> {
        if self.restarts.get() {
            if let Some(process) = restart::start(&self.place) {
                return Ok(process);
            }
            CANNOT_RESTART.set(true);
        }
        self.restarts.set(false);
        let is_impatient = self.loses_threads && can_restart();
        let prepare = || {
            if is_impatient {
                signals::never_idle_beyond(SUSPECT_WAIT);
            }
        };
        Process::forked(&prepare, self.serve)
    }
}

fn can_restart() -> bool {
    restart::is_restartable() && !CANNOT_RESTART.get()
}

/// Tells the workers of a fork that it is one, and so is no program that could be started again.
pub(super) fn note_fork(has_lost_threads: bool) {
    CANNOT_RESTART.set(true);
    HAS_LOST_THREADS.set(has_lost_threads);
}

/// Besides this one, and the test harness's own. Where the system does not say, it may have.
pub(super) fn has_other_threads() -> bool {
    let expected = if test_name().is_some() { 2 } else { 1 };
    std::fs::read_dir("/proc/self/task").map_or(true, |threads| threads.count() > expected)
}
