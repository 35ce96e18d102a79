//! What a problem gives the engine, and the text and random choices that all problems share.
//!
//! This crate is internal to gridcheck.

#![forbid(unsafe_code)]
#![allow(missing_docs, reason = "an internal crate documents only what a name does not say")]

mod catalogue;
mod comparison;
mod draw;
mod explain;
mod inputs;
mod printable;
mod site;
pub mod text;

pub use catalogue::{Catalogue, Feature, Hypothesis, Mistake, Symptom};
pub use comparison::{Comparison, KattisFlags};
pub use draw::{Draw, fingerprint};
pub use explain::{Answers, Ask, Explain, Picture, SizeRange, Tally};
pub use inputs::{
    Cancelled, Generate, Inputs, Listing, Mutator, Pass, Rank, Scale, Steps, halvings,
};
pub use printable::printable;
pub use site::Site;
