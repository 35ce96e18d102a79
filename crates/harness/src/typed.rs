//! The two simulations as Rust values, so that nobody parses text to test a move.

use std::fmt;

use arbitrary::{Arbitrary, Unstructured};
use gridcheck_core::Direction;
use gridcheck_engine::domain::Input;
use gridcheck_engine::isolate::{Guard, Limit};
use gridcheck_engine::{Report, Result, Search, panics};
use gridcheck_model::text::output::grid;
use gridcheck_model::{Draw, Generate, Inputs};
use gridcheck_simulations::text::reader::Reader;
use gridcheck_simulations::{BOJ_23288, BOJ_23796, dice, tiles};

use crate::Harness;
use crate::function::{self, Function};

/// An 8×8 board and the direction of its move, within the limits of Baekjoon 23796.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Move(tiles::input::Input);

impl Move {
    /// The rows, top row first. 0 is an empty cell.
    pub fn tiles(&self) -> [[u64; 8]; 8] {
        self.0.tiles()
    }

    /// Where the tiles slide.
    pub fn direction(&self) -> Direction {
        gridcheck_calls::direction(self.0.way)
    }

    /// The rows after the move.
    pub fn expected(&self) -> [[u64; 8]; 8] {
        tiles::engines::oracle(&self.0)
    }
}

/// A map and a number of moves of the die on it, within the limits of Baekjoon 23288.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Walk(dice::input::Input);

impl Walk {
    /// How many rows the map has.
    pub fn rows(&self) -> usize {
        self.0.rows
    }

    /// How many columns it has.
    pub fn cols(&self) -> usize {
        self.0.cols
    }

    /// The cells, row by row.
    pub fn cells(&self) -> &[u8] {
        &self.0.cells
    }

    /// How many moves the die makes.
    pub fn moves(&self) -> u64 {
        self.0.moves
    }

    /// The total score.
    pub fn expected(&self) -> u64 {
        dice::engines::oracle(&BOJ_23288, &self.0) as u64
    }
}

fn parse(problem: &Harness, text: &str) -> Input {
    problem.0.parse(&mut Reader::new(text)).expect("the text was printed from an input")
}

/// Asks `is_right` in this process, where a fuzzer sees it, and shrinks the case if it is not.
#[track_caller]
fn check(problem: &Harness, function: Function, text: &str, is_right: &dyn Fn() -> bool) {
    let explain = |cases: &[&[u8]]| {
        let input = parse(problem, &String::from_utf8_lossy(cases[0]));
        let report = function::examine(problem, function, &input);
        report.map_or_else(|error| Some(error.to_string()), |report| report.complaint())
    };
    let guard = Guard::of_caller(text.as_bytes(), &explain);
    let outcome = guard.run(text.as_bytes(), |allow| {
        allow(Limit::HANG);
        panics::catch(is_right)
    });
    if outcome != Ok(true) {
        let unrepeated = || format!("flaky\n\nThis fails, but not when it runs alone:\n{text}");
        panic!("{}", guard.explain(&explain).unwrap_or_else(unrepeated));
    }
}

/// Gives a typed case its three drivers: the harness's own search, a fuzzer and proptest.
macro_rules! drivers {
    ($name:ident, $problem:ident, $answer:ty, $print:expr) => {
        impl $name {
            /// [`Harness::test`](crate::Harness::test), for a function of this type.
            #[track_caller]
            pub fn test(function: impl Fn(&Self) -> $answer, search: &Search) -> Result<Report> {
                let problem = &Harness::of($problem);
                let printed = |text: &str| $print(function(&Self::of(&parse(problem, text))));
                function::test(problem, None, &printed, search)
            }

            /// Holds a function to [`Self::expected`] on this case, as in a fuzz target.
            ///
            /// # Panics
            ///
            /// If the function is wrong or panics, with the case shrunk and explained. Outside a test,
            /// the same is printed after a hang or a crash, and the process ends.
            #[track_caller]
            pub fn check(&self, function: impl Fn(&Self) -> $answer) {
                let problem = &Harness::of($problem);
                let printed = |text: &str| $print(function(&Self::of(&parse(problem, text))));
                let is_right = || function(self) == self.expected();
                check(problem, &printed, &self.to_string(), &is_right);
            }

            /// Cases for proptest, which shrink by the harness's own passes.
            #[cfg(feature = "proptest")]
            pub fn strategy() -> impl proptest::strategy::Strategy<Value = Self> {
                let cases = crate::strategy::Generated(Harness::of($problem).0);
                proptest::strategy::Strategy::prop_map(cases, |case| Self::of(&case.input))
            }

            fn of(input: &Input) -> Self {
                Self(Clone::clone(input.get()))
            }
        }

        impl<'a> Arbitrary<'a> for $name {
            fn arbitrary(bytes: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
                Ok(Self($problem.generate(&mut Draw::of_bytes(bytes.bytes(bytes.len())?))))
            }
        }

        /// The input, in the judge's format.
        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(&$problem.print(&self.0))
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "\n{self}")
            }
        }
    };
}

drivers!(Move, BOJ_23796, [[u64; 8]; 8], grid);
drivers!(Walk, BOJ_23288, u64, |total| format!("{total}\n"));
