//! The problems that are built in: their formats, generators, oracles, mistakes and pictures.
//!
//! It cannot call `core`, so no oracle does. This crate is internal to gridcheck, and its
//! stable face is `gridcheck_harness::Harness`.

#![forbid(unsafe_code)]
#![allow(missing_docs, reason = "an internal crate documents only what a name does not say")]

pub mod best_tile;
pub mod dice;
mod judge;
mod problems;
mod simulation;
pub mod text;
pub mod tiles;

pub use judge::Judge;
pub use problems::{ALL, AnySimulation, BOJ_12100, BOJ_23288, BOJ_23796};
pub use simulation::{Bounds, MistakeModel, Simulation};
