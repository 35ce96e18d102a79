//! Differential testing: the search, the shrinker, explanations and saved cases.
//!
//! A case travels one way: generate → run → compare → shrink → explain → report. Nothing here
//! prints. [`Harness`] is the way in, [`Move`] and [`Walk`] test a function with no text to parse,
//! [`Description`] stands for any other problem, and [`fuzz`] is the way in for libFuzzer.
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

#![deny(unsafe_code)]

mod description;
mod engine;
mod error;
mod event;
mod file;
pub mod fuzz;
mod harness;
mod jobs;
mod problem;
#[cfg(feature = "proptest")]
mod strategy;
mod typed;

#[cfg(test)]
mod tests;

pub use description::Description;
pub use engine::report::{Example, Report};
pub use engine::run::{Program, Run, Verdict};
pub use engine::search::Search;
pub use error::Error;
pub use event::Event;
pub use file::InputFile;
pub use gridcheck_core::Direction;
pub use gridcheck_model::{Mistake, Site, printable};
pub use gridcheck_simulations::Judge;
pub use harness::Harness;
pub use jobs::jury::{Checker, Generator, Jury, Validator};
pub use jobs::replay::replay_from_checkout;
#[doc(hidden)]
pub use jobs::sampling::Sample;
pub use jobs::suite::SuiteCase;
pub use problem::Problem;
pub use typed::{Move, Walk};
