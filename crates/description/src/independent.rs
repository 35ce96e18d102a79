//! Takes some of an input's independent tests out, as an input of their own.

use std::ops::Range;

use crate::Values;
use crate::schema::{Expr, Schema};

/// The result may break a rule. `None` unless a single value counts the tests.
pub(crate) fn only_tests(schema: &Schema, input: &Values, kept: Range<usize>) -> Option<Values> {
    let axis = schema.tests?;
    let Expr::Var(count) = schema.axes[axis].length else { return None };
    let marks = Vec::from_iter((0..input.count(axis)).map(|test| kept.contains(&test)));
    let mut part = input.clone();
    part.retain(schema, axis, &marks);
    part.columns[count][0] = part.count(axis) as i64;
    Some(part)
}
