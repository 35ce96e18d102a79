//! The oracle: the Java programs in `reference/`, transcribed step for step.
//!
//! This crate keeps the Java's branches, arrays and arithmetic so that the two can be read side
//! by side. It is never optimized, and never changed to agree with another implementation.
//! Like the Java, it validates nothing.

#![forbid(unsafe_code)]
#![allow(clippy::needless_range_loop, reason = "the Java's loops are kept")]

pub mod dice;
pub mod tiles;
