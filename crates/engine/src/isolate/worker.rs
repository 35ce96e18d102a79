//! A process in which anyone's functions are called, and which is started anew when they end it.

use std::cell::{Cell, RefCell};
use std::panic::Location;
use std::thread::{self, ThreadId};

use super::process::{Process, Reply, Serve};
use super::restart::{self, CALLS};
use super::signals::waited_too_long;
use crate::error::{Error, Result};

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

/// In a test it is a second run of that test, and anywhere else a fork.
pub struct Worker<'a> {
    owner: ThreadId,
    serve: Serve<'a>,
    place: String,
    restarts: Cell<bool>,
    /// Whether a fork lacks threads that this process has.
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
            restarts: Cell::new(restart::test_name().is_some()),
            loses_threads: HAS_LOST_THREADS.get() || has_other_threads(),
            process: RefCell::default(),
        })
    }

    /// The request has a limit on its time only where `serve` uses [`super::within`].
    pub fn ask(&self, request: &[u8]) -> Result<Reply> {
        let mut process = self.own().take().map_or_else(|| self.start(), Ok)?;
        let reply = process.ask(request, None);
        if matches!(reply, Reply::Answered(_)) {
            self.process.replace(Some(process));
        } else if self.loses_threads && !self.restarts.get() && waited_too_long(process.end().0) {
            return self.ask_with_all_threads(request);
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
        if self.restarts.get() && !CANNOT_RESTART.get() {
            if let Some(process) = restart::start(&self.place) {
                return Ok(process);
            }
            CANNOT_RESTART.set(true);
        }
        self.restarts.set(false);
        Process::forked(self.serve)
            .map_err(|cause| Error::new(format!("cannot start a process: {cause}")))
    }

    /// A fork may have waited for a thread that it does not have, which is no fault of the function.
    fn ask_with_all_threads(&self, request: &[u8]) -> Result<Reply> {
        if thread::current().name() != Some("main") || CANNOT_RESTART.get() {
            return Err(Error::new(
                "cannot tell whether a function hangs. It waited without end in a fork of this \
                 process, which lacks the other threads, such as a pool's. Make this call on the \
                 thread of a #[test] that can run twice at once.",
            ));
        }
        self.restarts.set(true);
        self.ask(request)
    }
}

/// Tells the workers of a fork that it is one, and so is no program that could be started again.
pub(super) fn note_fork(has_lost_threads: bool) {
    CANNOT_RESTART.set(true);
    HAS_LOST_THREADS.set(has_lost_threads);
}

/// Where the system does not say, it may have.
pub(super) fn has_other_threads() -> bool {
    std::fs::read_dir("/proc/self/task").map_or(true, |threads| threads.count() > 1)
}
