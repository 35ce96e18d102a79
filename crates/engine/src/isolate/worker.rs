//! Where anyone's functions are called. It outlasts their hangs and crashes.

use std::cell::{Cell, RefCell};
use std::panic::Location;
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use super::limit::Limit;
use super::message::{Milestone, Reply, pack, unpack};
use super::os::{self, Host};
use super::witnesses::{Ending, Witnesses};
use crate::error::{Error, Result};

const SPOILED: &str = "After a function crashed or hung, an input no longer ended as it had. It \
    may have left a lock held or poisoned, and on Windows there is no new process to go on in.";
const EXHAUSTED: &str = "The calls that crashed or hung have left too much memory behind, and on \
    Windows there is no new process to go on in.";

#[derive(Clone, Copy)]
pub struct Request<'a> {
    /// What is to be done with the bytes, as the job numbers it.
    pub kind: u8,
    /// It holds only where the job gives it to [`super::within`].
    pub limit: Duration,
    pub bytes: &'a [u8],
}

impl<'a> Request<'a> {
    fn encode(self, is_traced: bool) -> Vec<u8> {
        let micros = (self.limit.as_micros() as u64).to_le_bytes();
        pack(&[&[self.kind, is_traced.into()], &micros, self.bytes])
    }

    fn decode(message: &'a [u8]) -> Option<(Self, bool)> {
        let [&[kind, is_traced], micros, bytes] = unpack(message)[..] else { return None };
        let limit = Duration::from_micros(u64::from_le_bytes(micros.try_into().ok()?));
        Some((Self { kind, limit, bytes }, is_traced == 1))
    }
}

/// All that is particular to one use of a worker.
pub struct Job<'a, T> {
    /// Gives the reply to a request, in isolation.
    pub serve: &'a dyn Fn(Request, Milestone) -> Vec<u8>,
    /// Whether a reply tells of a pass or of a panic. `None` for any other.
    pub has_passed: fn(&[u8]) -> Option<bool>,
    /// Makes the requests.
    pub work: &'a dyn Fn(&Worker) -> T,
    /// The result as bytes and back, for a second run of the test, which does not do the work again.
    pub memorize: fn(&T) -> Vec<u8>,
    pub recall: fn(&[u8]) -> T,
}

pub struct Worker<'a> {
    owner: ThreadId,
    host: Host<'a>,
    has_passed: fn(&[u8]) -> Option<bool>,
    /// Of the cases that were given time enough, and passed.
    slowest: Cell<Duration>,
    witnesses: RefCell<Witnesses>,
    unfitness: Cell<Option<&'static str>>,
}

// SAFETY: `host`, which every method calls first, refuses any thread but the owner. The engine asks
// for `Sync` because other subjects are searched on several threads.
unsafe impl Sync for Worker<'_> {}

impl<'a> Worker<'a> {
    /// Never returns in a copy of the program that was started for this call.
    #[track_caller]
    pub fn run<T>(job: Job<T>) -> T {
        let serve = |message: &[u8], milestone: Milestone| {
            let Some((request, is_traced)) = Request::decode(message) else { return Vec::new() };
            if is_traced {
                os::trace_death();
            }
            (job.serve)(request, milestone)
        };
        let host = match Host::enter(Location::caller(), &serve) {
            Ok(host) => host,
            Err(memory) => return (job.recall)(&memory),
        };
        let worker = Worker {
            owner: thread::current().id(),
            host,
            has_passed: job.has_passed,
            slowest: Cell::default(),
            witnesses: RefCell::default(),
            unfitness: Cell::new(None),
        };
        let result = (job.work)(&worker);
        worker.host.finish((job.memorize)(&result));
        result
    }

    /// For a request that gives no verdict.
    pub fn ask(&self, request: Request) -> Result<Reply> {
        self.host().ask(&request.encode(false))
    }

    /// For a request that runs a case. It is an error if [`Self::unfitness`] has a reason.
    pub fn try_case(&self, request: Request) -> Result<Reply> {
        self.demand_fitness()?;
        let (message, started) = (request.encode(false), Instant::now());
        let reply = self.host.ask(&message)?;
        let has_passed = self.has_passed(&reply);
        if has_passed == Some(true) && request.limit >= Limit::HANG {
            self.slowest.set(self.slowest.get().max(started.elapsed()));
        }
        match has_passed {
            _ if os::HAS_NEW_PROCESSES => {}
            Some(true) => self.witnesses.borrow_mut().note_pass(message),
            Some(false) => self.unfitness.set(self.harm_done(message, &reply)?),
            None => {}
        }
        Ok(reply)
    }

    /// Why no more cases can be run, if that is so.
    pub fn unfitness(&self) -> Option<&'static str> {
        self.host();
        self.unfitness.get()
    }

    /// A limit that also leaves room for what a passing case has been seen to take, such as the first,
    /// which may fill a table.
    pub fn paced(&self, limit: Duration) -> Duration {
        self.host();
        limit + 2 * self.slowest.get()
    }

    /// Makes the next request go to a new process, where there is one. Gives what the last one wrote to
    /// standard error.
    pub fn renew(&self) -> String {
        self.host().renew()
    }

    /// Has the request die once more, and says in a sentence where in the user's source it was.
    pub fn place_of_death(&self, kind: u8, bytes: &[u8]) -> Option<String> {
        let request = Request { kind, limit: self.paced(Limit::QUICK_HANG), bytes };
        self.demand_fitness().ok()?;
        let reply = self.host().ask(&request.encode(true));
        self.renew();
        let Ok(Reply::Died { run, .. }) = reply else { return None };
        // The current folder of a test is its crate's, and a backtrace starts those paths with `./`.
        let mut places = run.errors.lines().filter_map(|it| it.trim_start().strip_prefix("at ./"));
        places.find(|place| place.contains(".rs:")).map(|place| format!(" It was in {place}."))
    }

    fn has_passed(&self, reply: &Reply) -> Option<bool> {
        match reply {
            Reply::Answered(reply) => (self.has_passed)(reply),
            Reply::Died { .. } => Some(false),
        }
    }

    fn ending(&self, reply: &Reply) -> Ending {
        match reply {
            _ if self.has_passed(reply) == Some(true) => None,
            Reply::Answered(reply) => Some(reply.clone()),
            Reply::Died { run, .. } => Some(run.cause.clone().into()),
        }
    }

    /// Whether the crash of this request has left the process unfit, and how.
    fn harm_done(&self, message: Vec<u8>, reply: &Reply) -> Result<Option<&'static str>> {
        if os::has_leaked_too_much() {
            return Ok(Some(EXHAUSTED));
        }
        let witnesses = self.witnesses.borrow_mut().after_crash(message, self.ending(reply));
        for (message, ending) in witnesses {
            if self.ending(&self.host.ask(&message)?) != ending {
                return Ok(Some(SPOILED));
            }
        }
        Ok(None)
    }

    fn demand_fitness(&self) -> Result<()> {
        self.unfitness().map_or(Ok(()), |why| Err(Error::new(format!("error: {why}"))))
    }

    fn host(&self) -> &Host<'a> {
        assert!(thread::current().id() == self.owner, "a worker is used by one thread");
        &self.host
    }
}
