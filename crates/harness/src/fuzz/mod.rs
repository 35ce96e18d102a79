//! The bodies of the fuzz targets.
//!
//! `GRIDCHECK_PLANT` names a mistake to put in place of `core`, because libFuzzer gives a target
//! no arguments of its own.

mod driver;

use std::fmt;
use std::sync::LazyLock;

use arbitrary::{Arbitrary, Unstructured};
use gridcheck_calls::Script;
use gridcheck_description::Described;
use gridcheck_engine::{InputFile, Problem};
use gridcheck_model::text::diagnostic::Diagnostic;
use gridcheck_model::{Draw, Inputs};
use gridcheck_simulations::{BOJ_12100, BOJ_23288, BOJ_23796};

use crate::{Harness, read};

pub(crate) static PLANT: LazyLock<Option<String>> =
    LazyLock::new(|| std::env::var("GRIDCHECK_PLANT").ok().filter(|id| !id.is_empty()));

macro_rules! target {
    ($name:ident, $problem:ident, $about:literal) => {
        #[doc = $about]
        ///
        /// Its `Debug` form, which `cargo fuzz` prints, is the case as text inside the command that
        /// inspects it.
        pub struct $name<'a>(&'a [u8]);

        impl<'a> Arbitrary<'a> for $name<'a> {
            fn arbitrary(bytes: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
                bytes.bytes(bytes.len()).map(Self)
            }
        }

        impl $name<'_> {
            /// The case's first input, as text in the problem's format. It may be beyond the judge's
            /// limits.
            pub fn input(&self) -> String {
                driver::first_input(&Self::problem(), self.0)
            }

            /// Makes the case's calls to `core`, and compares each answer with the oracle's.
            ///
            /// # Panics
            ///
            /// If they differ or `core` panics, with the case shrunk and explained. After a hang or a crash
            /// the same is printed, and the process ends.
            pub fn check(&self) {
                static DRIVER: LazyLock<driver::Driver> =
                    LazyLock::new(|| driver::Driver::start($name::problem()));
                DRIVER.check(self.0);
            }

            fn problem() -> Harness {
                Harness::of($problem).widened(PLANT.as_deref())
            }
        }

        impl fmt::Debug for $name<'_> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(&driver::command(&Self::problem(), self.0))
            }
        }
    };
}

target!(
    TilesCase,
    BOJ_23796,
    "The boards and moves that the generator makes of the fuzzer's bytes."
);
target!(BestTileCase, BOJ_12100, "The searches that the generator makes of the fuzzer's bytes.");
target!(DiceCase, BOJ_23288, "The maps and walks that the generator makes of the fuzzer's bytes.");

/// Reads any bytes as an input of every problem, and as a script of calls.
///
/// # Panics
///
/// If the reader does, or if an input that it accepts changes when printed and read again.
pub fn parse(bytes: &[u8]) {
    let Ok(file) = InputFile::read("input", bytes) else { return };
    Harness::all().for_each(|problem| round_trip(&problem, &file));
    let _ = read::answer(&file, &|_| {});
    if let Some(Ok(script)) = read::script(&file) {
        let again = Script::parse(&script.to_string()).and_then(Result::ok);
        assert!(again.as_ref() == Some(&script), "this does not read back:\n{script}");
    }
}

/// Reads any bytes as a description, up to a NUL if there is one, and the rest as its input.
///
/// # Panics
///
/// If anything does, or if an input that is read, generated or shrunk does not read back the same.
pub fn describe(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let (source, text) = text.split_once('\0').unwrap_or((&text, ""));
    let shown = |it: Diagnostic| it.render("text");
    let Ok(problem) = Described::new(source).map_err(shown) else { return };
    let generated = problem.generate_modest(&mut Draw::of_bytes(bytes).fork());
    for input in problem.read(text).map_err(shown).into_iter().chain([generated]) {
        let passes = problem.passes(&input).filter(|_| problem.rank(&input).values() < 200);
        let steps = passes.flat_map(|pass| pass.starting_at(0).flatten().take(3));
        for input in steps.chain([input.clone()]) {
            let printed = problem.print(&input);
            let again = problem.read(&printed).map_err(shown);
            assert!(
                again.as_ref() == Ok(&input),
                "this does not read back:\n{printed}\n{:?}",
                again.err()
            );
        }
    }
}

fn round_trip(problem: &Harness, file: &InputFile) {
    let read = |file: &InputFile| problem.read_oversized(file);
    let Ok(input) = read(file) else { return };
    let printed = problem.0.print(&input);
    let again = InputFile::read("printed", printed.as_bytes()).and_then(|file| read(&file));
    assert!(again.is_ok_and(|again| again == input), "this does not read back:\n{printed}");
    let exact = read::exact_input(problem, file).is_ok();
    assert!(!exact || file.bytes() == printed.as_bytes(), "--strict accepts an inexact file");
}
