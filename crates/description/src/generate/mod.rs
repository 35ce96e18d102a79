//! Generates random cases: a profile sets the sizes, and each variable's values get a style.

mod echo;
mod goals;
mod graphs;
mod mutate;
mod notable;
mod profile;
mod properties;
mod random;
mod shape;
mod styles;
mod tuples;

pub(crate) use profile::{FIRST_CASES, Profile, Sizes, suite_order};
pub(crate) use random::generate;
pub use shape::{Shape, Shapes, Weakness};
