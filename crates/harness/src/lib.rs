//! Holds `core`, or a function of your own, to the reference. `docs/library.md` is its manual.
//!
//! [`Move`] and [`Walk`] test a function with no text to parse, [`Harness`] one from text to text,
//! [`Description`] stands for any other problem, and [`fuzz`] is the way in for libFuzzer. The items
//! that the manual does not show serve the `gridcheck` command, and may change.
//!
//! ```
//! use gridcheck_harness::{Move, Search};
//!
//! let report = Move::test(|case| case.tiles(), &Search::new(1000, 1))?;
//! assert!(report.explanation().contains("0 2 → expected 2, got 0 2"));
//! # Ok::<(), gridcheck_harness::Error>(())
//! ```

#![forbid(unsafe_code)]

mod afresh;
mod built_in;
mod compare;
mod core;
mod description;
mod function;
pub mod fuzz;
mod harness;
mod inspect;
mod read;
mod replay;
mod solve;
#[cfg(feature = "proptest")]
mod strategy;
mod typed;

#[cfg(test)]
mod tests;

pub use description::Description;
pub use gridcheck_core::Direction;
pub use gridcheck_engine::{Error, Example, Report, Search, Verdict};
pub use harness::Harness;
pub use replay::{Checkout, Replayer};
pub use typed::{Move, Walk};
