//! The mathematics of a statement, from plain text to a tree and on to a description's syntax.

mod parser;
mod print;
pub(crate) mod runs;
mod term;

pub(crate) use parser::{parse, parse_names, parse_row, parse_template};
pub(crate) use term::Term;
