//! The format of an input, as a statement gives it: in a block of its own, or in prose.

pub(crate) mod block;
pub(crate) mod prose;
mod variables;

pub(crate) use variables::{Layout, Variable};

use crate::formula::Term;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Line {
    /// Names and literals. An array has a range for a subscript, and `i` stands for the round.
    Row(Vec<Term>),
    Repeat {
        range: Term,
        lines: Vec<Line>,
        is_cases: bool,
    },
    /// Rows that each start with a literal.
    OneOf(Vec<Vec<Term>>),
}

/// The numbers from 1 to `count`.
fn up_to(count: Term) -> Term {
    Term::range(Term::number(1), count)
}
