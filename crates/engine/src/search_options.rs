//! What the caller asks of a search.

use std::num::NonZero;
use std::path::PathBuf;
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

/// Gives the time since some fixed moment.
pub type Clock = Arc<dyn Fn() -> Duration + Send + Sync>;

/// Which cases to try. With no `time`, the result does not depend on the number of threads.
#[derive(Clone)]
pub struct Search {
    /// How many cases to make, besides those from folders.
    pub cases: u64,
    /// The same seed gives the same cases.
    pub seed: u64,
    /// A folder of `NAME.in` and `NAME.out` pairs to run first.
    pub from: Option<PathBuf>,
    /// How many cases run at once.
    pub threads: NonZero<usize>,
    /// If set, no generated case starts after this long, and each class of size gets its share.
    pub time: Option<Duration>,
    /// What `time` and the shares are measured by.
    pub clock: Clock,
    /// The generated case to run before the others, counted from 1.
    pub start_with: Option<u64>,
    /// Whether some cases run instrumented copies of the programs, which take time to build.
    pub traces: bool,
    /// Says whether the user has asked to stop, which ends the making of a large case.
    pub is_interrupted: fn() -> bool,
    /// How long an outside program's failure may be shrunk, in place of 30 seconds.
    pub shrink_time: Option<Duration>,
    /// How many runs that may take, in place of 3000. Unless `shrink_time` is set too, no clock
    /// applies then, so the result does not depend on the machine's load.
    pub shrink_runs: Option<u64>,
}

impl Search {
    /// A search of so many cases, on every core.
    pub fn new(cases: u64, seed: u64) -> Self {
        let started = Instant::now();
        Self {
            cases,
            seed,
            from: None,
            threads: thread::available_parallelism().unwrap_or(NonZero::<usize>::MIN),
            time: None,
            clock: Arc::new(move || started.elapsed()),
            start_with: None,
            traces: true,
            is_interrupted: || false,
            shrink_time: None,
            shrink_runs: None,
        }
    }
}
