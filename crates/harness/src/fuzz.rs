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
//! assert_eq!(case.input(), "2 2 1\n1 1\n1 1\n");
//! case.check();
//! # Ok::<(), arbitrary::Error>(())
//! ```

use std::fmt;
use std::sync::{LazyLock, Mutex, MutexGuard, Once, PoisonError};
use std::thread;
use std::time::Duration;

use arbitrary::{Arbitrary, Unstructured};

use crate::engine::isolate;
use crate::engine::report::Report;
use crate::file::InputFile;
use crate::jobs::task::BuiltIn;
use crate::jobs::{core, read, replay};
use gridcheck_description::Described;
use gridcheck_model::Draw;
use gridcheck_model::Inputs;
use gridcheck_model::text::diagnostic::Diagnostic;
use gridcheck_simulations::{self as problems, ALL, with_simulation};
use gridcheck_simulations::{Bounds, Simulation};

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
            /// The input, as text in the problem's format. It may be beyond the judge's limits.
            pub fn input(&self) -> String {
                let (problem, input) = generate(&problems::$problem, self.0);
                problem.print(&input)
            }

            /// Compares every backend with the oracle.
            ///
            /// # Panics
            ///
            /// If they differ, or `core` panics or hangs, with the case shrunk and explained.
            pub fn check(&self) {
                let explain: Explain = |bytes| explain(&problems::$problem, bytes);
                let (problem, input) = generate(&problems::$problem, self.0);
                let passes = || PLANT.is_none() && core::passes_here(&problem, &input);
                if !watched(explain, self.0, passes) {
                    explain(self.0);
                }
            }
        }

        impl fmt::Debug for $name<'_> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                let (problem, input) = generate(&problems::$problem, self.0);
                let (text, expected) = (problem.print(&input), problem.oracle(&input));
                f.write_str(&replay::command(
                    &problem,
                    &text,
                    Some(&expected),
                    PLANT.as_deref(),
                    false,
                ))
            }
        }
    };
}

target!(TilesCase, BOJ_23796, "The board that the generator makes of the fuzzer's bytes.");
target!(
    BestTileCase,
    BOJ_12100,
    "The board to search that the generator makes of the fuzzer's bytes."
);
target!(DiceCase, BOJ_23288, "The map that the generator makes of the fuzzer's bytes.");

fn generate<P: Simulation>(problem: &P, bytes: &[u8]) -> (P, P::Input) {
    let problem = replay::widened(problem, PLANT.as_deref());
    (problem, problem.generate(&mut Draw::of_bytes(bytes)))
}

/// Panics with the report, if the case of these bytes fails.
fn explain<P: BuiltIn>(problem: &P, bytes: &[u8]) {
    let (problem, input) = generate(problem, bytes);
    match replay::examine(&problem, &input, PLANT.as_deref(), &|_| {}) {
        Ok(findings) => findings.into_iter().for_each(|it| Report::from(it).assert_pass()),
        Err(error) => panic!("{error}"),
    }
}

type Explain = fn(&[u8]);

/// libFuzzer waits twenty minutes for a hang. A thread that finds one case in flight twice
/// explains it at once, and its panic ends the fuzzer.
fn watched(explain: Explain, bytes: &[u8], work: impl FnOnce() -> bool) -> bool {
    const LOOK_EVERY: Duration = Duration::from_secs(5);
    type InFlight = Option<(Explain, Vec<u8>, u32)>;
    fn in_flight() -> MutexGuard<'static, InFlight> {
        static IN_FLIGHT: Mutex<InFlight> = Mutex::new(None);
        IN_FLIGHT.lock().unwrap_or_else(PoisonError::into_inner)
    }
    fn watch() {
        loop {
            thread::sleep(LOOK_EVERY);
            let seen = in_flight().as_mut().map(|(explain, bytes, looks)| {
                *looks += 1;
                (*explain, bytes.clone(), *looks)
            });
            if let Some((explain, bytes, 2)) = seen {
                explain(&bytes);
            }
        }
    }
    static WATCHING: Once = Once::new();
    WATCHING.call_once(|| {
        // Or else a stack overflow would end libFuzzer before it saved the case.
        isolate::handle_overflow_too();
        thread::spawn(watch);
    });
    *in_flight() = Some((explain, bytes.to_vec(), 0));
    let result = work();
    *in_flight() = None;
    result
}

/// Reads any bytes as an input of every problem.
///
/// # Panics
///
/// If the reader does, or if an input that it accepts changes when printed and read again.
pub fn parse(bytes: &[u8]) {
    let Ok(file) = InputFile::read("input", bytes) else { return };
    for &any in ALL {
        with_simulation!(any, |problem| round_trip(problem, &file));
    }
    let _ = read::answer(&file, &|_| {});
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

fn round_trip<P: Simulation>(problem: &P, file: &InputFile) {
    let read = |file: &InputFile| read::input(&problem.within(Bounds::Core), file, &|_| {});
    let Ok(input) = read(file) else { return };
    let printed = problem.print(&input);
    let again = InputFile::read("printed", printed.as_bytes()).and_then(|file| read(&file));
    assert!(again.is_ok_and(|again| again == input), "this does not read back:\n{printed}");
    let exact = read::exact_input(problem, file).is_ok();
    assert!(!exact || file.bytes() == printed.as_bytes(), "--strict accepts an inexact file");
}
