//! Parses the text of a description to a syntax tree. Nothing here knows what a name means.

mod constraints;
mod samples;
mod sections;
mod settings;
mod terms;
mod tokens;

pub(crate) use constraints::{Chain, Constraint, Link};
pub use samples::{Sample, write_samples};
pub(crate) use sections::{
    Block, Entry, Field, RepeatHeader, SyntaxTree, parse, parse_with_constraint, with_empty_input,
};
pub(crate) use settings::Settings;
pub(crate) use terms::{Extent, Form, Term};
