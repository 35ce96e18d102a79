//! Differential testing for grid simulations: formats, generators, comparison, shrinking,
//! explanations and saved cases.
//!
//! A case travels one way: generate → run → compare → shrink → explain → report. Nothing here
//! prints. [`Harness`] is the way in, and [`fuzz`] is the way in for libFuzzer.
//!
//! ```
//! use gridcheck_harness::{Harness, Search, Verdict};
//!
//! let harness = Harness::named("23796")?;
//! let report = harness.compare(&Search::new(100, 1), Some("merge-twice"), &|_| {})?;
//! assert_eq!(report.verdict, Verdict::WrongAnswer);
//! assert!(report.example.unwrap().input.starts_with("2 2 4 0"));
//! # Ok::<(), gridcheck_harness::Error>(())
//! ```

#![forbid(unsafe_code)]

mod candidate;
mod cases;
mod diagnose;
mod dice;
mod error;
mod folder;
pub mod fuzz;
mod harness;
mod investigate;
mod jobs;
mod panics;
mod problem;
mod problems;
mod report;
mod search;
mod shrink;
mod store;
mod text;
mod tiles;
mod trials;

#[cfg(test)]
mod tests;

pub use candidate::{Program, Run};
pub use error::Error;
pub use harness::{Event, Harness};
pub use jobs::suite::SuiteCase;
pub use problem::{Judge, Mistake};
pub use report::{Example, Report, Verdict};
pub use search::Search;
pub use text::{InputFile, printable};
