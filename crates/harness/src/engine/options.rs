//! What the caller asks of a search.

use std::num::NonZero;
use std::path::PathBuf;
use std::thread;
use std::time::Duration;

/// Which cases to try. With no `patience`, the result does not depend on the number of threads.
///
/// ```
/// let mut search = gridcheck_harness::Search::new(1_000_000, 7);
/// search.from = Some("samples".into());
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Search {
    /// How many cases to make, besides those from folders.
    pub cases: u64,
    /// The same seed gives the same cases.
    pub seed: u64,
    /// A folder of `NAME.in` and `NAME.out` pairs to run first.
    pub from: Option<PathBuf>,
    /// Inputs for `check` to run before any other, each with its answer if that is known.
    pub samples: Vec<(String, Option<String>)>,
    /// The `.in` files of a package, each beside its `.ans`. They run before the samples.
    #[doc(hidden)]
    pub tests: Vec<PathBuf>,
    /// How many cases run at once.
    pub threads: NonZero<usize>,
    /// If set, no generated case starts after this long, and each class of size gets its share.
    pub patience: Option<Duration>,
    /// The generated case to run before the others, counted from 1.
    pub start_with: Option<u64>,
    /// Whether some cases run instrumented copies of the programs, which take time to build.
    #[doc(hidden)]
    pub traces: bool,
    /// Says whether the user has asked to stop, which ends the making of a large case.
    #[doc(hidden)]
    pub is_interrupted: fn() -> bool,
    /// How long an outside program's failure may be shrunk, in place of 30 seconds.
    pub shrink_time: Option<Duration>,
    /// How many runs that may take, in place of 3000. Unless `shrink_time` is set too, no clock
    /// applies then, so the result does not depend on the machine's load.
    pub shrink_runs: Option<u64>,
}

impl Search {
    /// A search on every core.
    pub fn new(cases: u64, seed: u64) -> Self {
        let threads = thread::available_parallelism().unwrap_or(NonZero::<usize>::MIN);
        Self {
            cases,
            seed,
            from: None,
            samples: Vec::new(),
            tests: Vec::new(),
            threads,
            patience: None,
            start_with: None,
            traces: true,
            is_interrupted: || false,
            shrink_time: None,
            shrink_runs: None,
        }
    }
}
