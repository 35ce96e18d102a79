//! The bodies of the fuzz targets.
//!
//! `GRIDCHECK_PLANT` names a mistake to put in place of `core`, because libFuzzer gives a target
//! no arguments of its own.
//!
//! ```
//! use arbitrary::{Arbitrary, Unstructured};
//! use gridcheck_harness::fuzz::DiceCase;
//!
//! let case = DiceCase::arbitrary(&mut Unstructured::new(&[]))?;
//! assert!(format!("{case:?}").contains("2 2 1\n1 1\n1 1\n"));
//! case.check();
//! # Ok::<(), arbitrary::Error>(())
//! ```

use std::fmt;
use std::sync::LazyLock;

use arbitrary::{Arbitrary, Unstructured};

use crate::candidate::Candidate;
use crate::error::Result;
use crate::problem::{Bounds, Problem};
use crate::problems::{self, with_problem};
use crate::text::{self, InputFile};
use crate::trials::Trials;
use crate::{Report, investigate};

pub(crate) static PLANT: LazyLock<Option<String>> =
    LazyLock::new(|| std::env::var("GRIDCHECK_PLANT").ok().filter(|id| !id.is_empty()));

macro_rules! target {
    ($name:ident, $problem:ident, $about:literal) => {
        #[doc = $about]
        ///
        /// Its `Debug` form, which `cargo fuzz` prints, is the input as text inside the command that
        /// inspects it.
        pub struct $name<'a>(&'a [u8]);

        impl<'a> Arbitrary<'a> for $name<'a> {
            fn arbitrary(bytes: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
                bytes.bytes(bytes.len()).map(Self)
            }
        }

        impl $name<'_> {
            /// Compares every backend with `naive`.
            ///
            /// # Panics
            ///
            /// If they differ, with the case shrunk and explained.
            pub fn check(&self) {
                check(&problems::$problem, self.0);
            }
        }

        impl fmt::Debug for $name<'_> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                let problem = &problems::$problem;
                let text = problem.print(&problem.generate(&mut Unstructured::new(self.0)));
                f.write_str(&inspect_command(problem, &text, PLANT.as_deref()))
            }
        }
    };
}

target!(TilesCase, BOJ_23796, "The board that the generator makes of the fuzzer's bytes.");
target!(DiceCase, BOJ_23288, "The map that the generator makes of the fuzzer's bytes.");

fn check<P: Problem>(problem: &P, bytes: &[u8]) {
    let input = problem.generate(&mut Unstructured::new(bytes));
    let failure = explain_failure(problem, input, PLANT.as_deref());
    if let Some(message) = failure.unwrap_or_else(|error| Some(error.to_string())) {
        panic!("{message}");
    }
}

/// Reads any bytes as an input of every problem.
///
/// # Panics
///
/// If the reader does, or if an input that it accepts changes when printed and read again.
pub fn parse(bytes: &[u8]) {
    let Ok(file) = InputFile::read("input", bytes) else { return };
    for &any in problems::ALL {
        with_problem!(any, |problem| round_trip(problem, &file));
    }
    let _ = text::read_answer(&file, &|_| {});
}

fn round_trip<P: Problem>(problem: &P, file: &InputFile) {
    let read = |file: &InputFile| text::read_input(problem, file, Bounds::Core, &|_| {});
    let Ok(input) = read(file) else { return };
    let printed = problem.print(&input);
    let again = InputFile::read("printed", printed.as_bytes()).and_then(|file| read(&file));
    assert!(again.is_ok_and(|again| again == input), "this does not read back:\n{printed}");
    let exact = text::read_exact_input(problem, file).is_ok();
    assert!(!exact || file.bytes() == printed.as_bytes(), "--strict accepts an inexact file");
}

/// A shell command that holds the input. It still works when `cargo fuzz` indents it.
pub(crate) fn inspect_command<P: Problem>(problem: &P, input: &str, plant: Option<&str>) -> String {
    let plant = plant.map(|id| format!(" --plant {id}")).unwrap_or_default();
    format!("echo '\n{input}' | cargo run -q -- inspect {} -{plant}", problem.judge().name)
}

/// What a fuzz target or a property test says about an input, if the input fails.
pub(crate) fn explain_failure<P: Problem>(
    problem: &P,
    input: P::Input,
    plant: Option<&str>,
) -> Result<Option<String>> {
    let candidate = Candidate::core_or_planted(problem, plant)?;
    let Some(failure) = candidate.try_on(problem, &input)? else { return Ok(None) };
    let report = investigate::investigate(Trials::new(problem, &candidate), input, failure)?;
    let Report { verdict, example, .. } = &report;
    let shrunk = example.as_ref().map_or("", |example| &example.input);
    Ok(Some(format!(
        "{}: {verdict}\n\n{}\nTo inspect it, or to keep it with --save:\n\n{}\n",
        problem.judge().name,
        anstream::adapter::strip_str(&report.explanation()),
        inspect_command(problem, shrunk, plant),
    )))
}
