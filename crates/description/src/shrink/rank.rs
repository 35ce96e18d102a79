//! The order of inputs: fewer values first; then lower single numbers, since a count of moves or
//! the like is what makes a case long to follow; then lower values elsewhere.

use crate::Values;
use crate::schema::{AxisId, Item, Kind, Line, ROOT, Role, Row, Schema, VarId};
use gridcheck_model::Rank;

/// The components of `Rank::size`: the count of values, then the total distance from the simplest
/// values, of the numbers outside arrays and repeats and of the rest.
pub(super) const VALUES: usize = 0;
pub(super) const SINGLES: usize = 1;
const OTHERS: usize = 2;

pub(crate) fn rank(schema: &Schema, values: &Values) -> Rank {
    let mut rank = Rank { size: [literals(&schema.lines, ROOT, values) as u128, 0, 0], clutter: 0 };
    let variables = schema.variables.iter().enumerate();
    for (var, variable) in variables.filter(|(_, it)| it.role != Role::Round) {
        for (_, value) in values.occurrences(schema, var) {
            rank.size[VALUES] += u128::from(variable.role == Role::Explicit);
            rank.size[component(schema, var)] += u128::from(distance(schema, var, value));
            rank.clutter +=
                usize::from(value != variable.simplest) + usize::from(value < variable.simplest);
        }
    }
    rank
}

/// The component of `Rank::size` that a variable's distance adds to.
pub(super) fn component(schema: &Schema, var: VarId) -> usize {
    let variable = &schema.variables[var];
    if variable.axis == ROOT && variable.kind == Kind::Number { SINGLES } else { OTHERS }
}

/// How far a value is from the simplest one.
pub(super) fn distance(schema: &Schema, var: VarId, value: i64) -> u64 {
    let variable = &schema.variables[var];
    match variable.kind {
        Kind::Number => value.abs_diff(variable.simplest),
        Kind::Character | Kind::Word => {
            variable.domain.index_of(value).abs_diff(variable.domain.index_of(variable.simplest))
        }
    }
}

/// How many literals the input has. They count as values.
fn literals(lines: &[Line], block: AxisId, values: &Values) -> usize {
    let of_row =
        |row: &Row| row.items.iter().filter(|item| matches!(item, Item::Literal(_))).count();
    let of_line = |line: &Line| match line {
        Line::Row(row) => of_row(row) * values.count(block),
        Line::OneOf { choice, rows } => {
            values.columns[*choice].iter().map(|&row| of_row(&rows[row as usize])).sum()
        }
        Line::Repeat(repeat) => literals(&repeat.body, repeat.axis, values),
    };
    lines.iter().map(of_line).sum()
}
