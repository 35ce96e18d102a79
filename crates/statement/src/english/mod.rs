//! Sentences, and the grammar that turns them into formulas.

pub(crate) mod grammar;
mod holes;
mod latex;
pub(crate) mod sentence;
mod tokens;
pub(crate) mod wording;

pub(crate) use latex::to_plain;
