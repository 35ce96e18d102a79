//! Reads, generates and shrinks the inputs of a problem that a user describes in a few lines.
//! `docs/descriptions.md` has the language.
//!
//! ```text
//! text → syntax → compile → schema ─┬─ read ─────────────────────┬→ values → print, show
//!                                   └─ build ← generate, shrink ─┘
//! ```
//!
//! However an input was made, `legality` decides whether it is legal.
//!
//! This crate is internal to gridcheck. Its stable face is `gridcheck_harness::Description`.

#![forbid(unsafe_code)]
#![allow(missing_docs, reason = "an internal crate documents only what a name does not say")]

mod big;
mod build;
mod compile;
mod cursor;
mod error;
mod generate;
mod independent;
mod interval;
mod legality;
mod operator;
mod primes;
mod print;
mod problem;
mod propagate;
mod python;
mod read;
mod schema;
mod scope;
mod set;
mod several;
pub mod shipped;
mod show;
mod shrink;
mod syntax;
mod unread;
mod values;

#[cfg(test)]
mod tests;

pub use generate::{Shape, Shapes, Weakness};
use interval::Interval;
pub use problem::Described;
pub use python::PythonReader;
use scope::Scope;
use set::Set;
pub use syntax::{Sample, write_samples};
pub use unread::{OTHER_READING, UNREAD};
use values::ValueId;
pub use values::Values;
