//! Holds a fast function to a plain one, on any [`Arbitrary`] input. `docs/library.md` is its manual.
//!
//! ```
//! use gridcheck_pair::Pair;
//!
//! let plain = |list: &Vec<i32>| list.iter().copied().max();
//! let fast = |list: &Vec<i32>| list.first().map(|_| list.iter().copied().fold(0, i32::max));
//! assert_eq!(Pair::new(plain, fast).find().unwrap().input, [-1]);
//! ```

#![forbid(unsafe_code)]

mod conclusion;
mod functions;
mod fuzzing;
mod generate;
mod investigate;
mod jobs;
mod layout;
mod remote;
mod report;
mod saved;
mod search;
mod shrink;
mod tokens;

use std::any::type_name;
use std::fmt::{self, Debug};

use arbitrary::{Arbitrary, Unstructured};

use crate::conclusion::Conclusion;
use crate::functions::Typed;
use crate::search::Settings;

/// Two functions that should give equal outputs for every input.
///
/// They are called in a fork of this process, so a hang, a stack overflow or an abort is a failure like
/// any other. A fork has no pool of threads that was started before it. If a function seems to wait for
/// one, the test is run a second time as far as this call, and that process takes the fork's place.
/// On Windows they are called on this thread, on a stack that is abandoned after such a failure.
#[must_use = "nothing is tested until `assert_same`, `find` or `fuzz` is called"]
pub struct Pair<'a, Input, Output> {
    functions: Typed<'a, Input, Output>,
    settings: Settings,
}

/// An input on which the fast function fails. It displays as the whole report.
#[derive(Debug)]
#[non_exhaustive]
pub struct Failure<Input> {
    /// The shrunk input.
    pub input: Input,
    report: String,
}

impl<'a, Input, Output> Pair<'a, Input, Output>
where
    Input: for<'bytes> Arbitrary<'bytes> + Debug,
    Output: PartialEq + Debug,
{
    /// The plain function comes first, and is taken to be right.
    pub fn new(
        plain: impl Fn(&Input) -> Output + 'a,
        fast: impl Fn(&Input) -> Output + 'a,
    ) -> Self {
        let functions =
            Typed { plain: Box::new(plain), fast: Box::new(fast), assumptions: Vec::new() };
        Self { functions, settings: Settings::default() }
    }

    /// Compares this many inputs, however long that takes. The default is at least 10,000, or as many
    /// as fit in ten seconds.
    pub fn cases(mut self, count: u64) -> Self {
        self.settings.cases = Some(count);
        self
    }

    /// Tries other inputs. With no seed, each run tries the same ones.
    pub fn seed(mut self, seed: u64) -> Self {
        self.settings.seed = seed;
        self
    }

    /// Keeps the inputs for which this is false from both functions, also while shrinking.
    pub fn assume(mut self, is_legal: impl Fn(&Input) -> bool + 'a) -> Self {
        self.functions.assumptions.push(Box::new(is_legal));
        self
    }

    /// Replays the saved cases, and then searches.
    ///
    /// # Panics
    ///
    /// With the report of a failure, whose shrunk case it has saved, and where [`Self::find`] does.
    #[track_caller]
    pub fn assert_same(&self) {
        match jobs::assert_same(&self.functions, self.settings, type_name::<Input>()) {
            Conclusion::Same => {}
            Conclusion::Failed { report, .. } | Conclusion::Error(report) => panic!("{report}"),
        }
    }

    /// Searches, and gives the shrunk failure if there is one. It neither reads nor saves a case.
    ///
    /// # Panics
    ///
    /// If the plain function fails, or next to no input could be compared.
    #[track_caller]
    #[must_use = "`assert_same` is the one that fails a test"]
    pub fn find(&self) -> Option<Failure<Input>> {
        match jobs::find(&self.functions, self.settings) {
            Conclusion::Same => None,
            Conclusion::Error(message) => panic!("{message}"),
            Conclusion::Failed { bytes, report } => {
                let input = Input::arbitrary(&mut Unstructured::new(&bytes));
                let input = input.unwrap_or_else(|error| panic!("{error}, in\n\n{report}"));
                Some(Failure { input, report })
            }
        }
    }

    /// The body of a `fuzz_target!`, which calls the functions in the fuzzer's own process.
    ///
    /// # Panics
    ///
    /// With the report of a failure, whose shrunk case it has saved where [`Self::assert_same`] finds
    /// it. After a hang or a crash it prints the same, and the process ends.
    #[track_caller]
    pub fn fuzz(&self, bytes: &[u8]) {
        if let Some(report) = fuzzing::run(&self.functions, bytes, type_name::<Input>()) {
            panic!("{report}");
        }
    }
}

impl<Input> fmt::Display for Failure<Input> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.report)
    }
}
