//! A process in which anyone's functions are called, and which is started anew when they end it.

use std::cell::{Cell, RefCell};
use std::panic::Location;
use std::thread::{self, ThreadId};
use std::time::Duration;

use super::process::{Process, Reply, Serve};
use super::restart::{self, CALLS};
use super::signals::{self, waited_too_long};
use crate::error::{Error, Result};
use crate::program::Verdict;

/// A fork that lacks threads is given up after so long a wait, if there is another way.
const SUSPECT_WAIT: Duration = Duration::from_millis(500);

thread_local! {
    /// Whether a copy of the program has failed to come to a call of this thread.
    static CANNOT_RESTART: Cell<bool> = const { Cell::new(false) };
    /// Whether this process is itself a fork that lacks threads.
    static HAS_LOST_THREADS: Cell<bool> = const { Cell::new(false) };
}

pub enum Entry<'a> {
    /// The job is to be done, and its result given to [`Worker::finish`].
    Begun(Worker<'a>),
    /// This is a copy of the program on its way to a later call, and this was the job's result.
    Recalled(Vec<u8>),
}

/// It is a fork, which has exactly the caller's functions and repeats nothing that the caller did. But a
/// fork has no other thread, so if one seems to wait for such, the program is started again instead.
pub struct Worker<'a> {
    owner: ThreadId,
    serve: Serve<'a>,
    place: String,
    restarts: Cell<bool>,
    /// Whether a fork lacks threads that the functions may need.
    loses_threads: bool,
    process: RefCell<Option<Process>>,
}

// SAFETY: `own`, through which every method goes, refuses any thread but the owner. The engine asks
// for `Sync` because other subjects are searched on several threads.
unsafe impl Sync for Worker<'_> {}

impl<'a> Worker<'a> {
    /// Never returns in the copy of the program that was started for this call.
    #[track_caller]
    pub fn enter(serve: Serve<'a>) -> Entry<'a> {
        let place = Location::caller().to_string();
        if let Some(result) = restart::follow(&place, serve) {
            return Entry::Recalled(result);
        }
        Entry::Begun(Self {
            owner: thread::current().id(),
            serve,
            place,
            restarts: Cell::new(false),
            loses_threads: HAS_LOST_THREADS.get() || has_other_threads(),
            process: RefCell::default(),
        })
    }

    /// The request has a limit on its time only where `serve` uses [`super::within`].
    pub fn ask(&self, request: &[u8]) -> Result<Reply> {
        let mut process = self.own().take().map_or_else(|| self.start(), Ok)?;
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
        if can_restart() && (has_waited || restart::test_name().is_some()) {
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
    pub fn renew(&self) -> String {
        self.own().take().map(|mut process| process.end().1).unwrap_or_default()
    }

    /// Keeps the job's result, for the copies that later calls of this thread start.
    pub fn finish(self, result: Vec<u8>) {
        CALLS.with_borrow_mut(|calls| calls.results.push(result));
    }

    /// Has a new process die of the request, and says in a sentence where in the user's source it was.
    /// `serve` must call [`super::trace_death`] for this request.
    pub fn place_of_death(&self, request: &[u8]) -> Option<String> {
        let reply = self.ask(request);
        self.renew();
        let Ok(Reply::Died { run, .. }) = reply else { return None };
        // The current folder of a test is its crate's, and a backtrace starts those paths with `./`.
        let mut places = run.errors.lines().filter_map(|it| it.trim_start().strip_prefix("at ./"));
        places.find(|place| place.contains(".rs:")).map(|place| format!(" It was in {place}."))
    }

    fn own(&self) -> &RefCell<Option<Process>> {
        assert!(thread::current().id() == self.owner, "a worker is used by one thread");
        &self.process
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
            .map_err(|cause| Error::new(format!("cannot start a process: {cause}")))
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
    let expected = if restart::test_name().is_some() { 2 } else { 1 };
    std::fs::read_dir("/proc/self/task").map_or(true, |threads| threads.count() > expected)
}
