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
/// Higher places of a big integer are all worth this power of ten, so that a rank fits 128 bits.
pub(super) const EXACT_PLACES: usize = 29;

pub(crate) fn rank(schema: &Schema, values: &Values) -> Rank {
    let mut rank = Rank { size: [literals(&schema.lines, 1, values) as u128, 0, 0], clutter: 0 };
    let variables = schema.variables.iter().enumerate();
    for (var, variable) in variables.filter(|(_, it)| it.role != Role::Round) {
        for (item, value) in values.occurrences(schema, var) {
            let weight =
                if variable.is_big() { place_value(values, variable.axis, item) } else { 1 };
            rank.size[VALUES] += u128::from(variable.role == Role::Explicit);
            rank.size[component(schema, var)] += weight * u128::from(distance(schema, var, value));
            rank.clutter +=
                usize::from(value != variable.simplest) + usize::from(value < variable.simplest);
        }
    }
    rank
}

/// What a digit of a big integer is worth, so that a lesser number of the same length ranks lower.
fn place_value(values: &Values, axis: AxisId, item: usize) -> u128 {
    let end = values.starts[axis][values.parent_of(axis, item) + 1] as usize;
    10u128.pow((end - 1 - item).min(EXACT_PLACES) as u32)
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

/// How many literals there are in lines that the input has so many `times`. They count as values.
fn literals(lines: &[Line], times: usize, values: &Values) -> usize {
    let of_row =
        |row: &Row| row.items.iter().filter(|item| matches!(item, Item::Literal(_))).count();
    let of_line = |line: &Line| match line {
        Line::Row(row) => of_row(row) * times,
        Line::OneOf { choice, alternatives } => {
            let mut times = vec![0; alternatives.len()];
            values.columns[*choice].iter().for_each(|&chosen| times[chosen as usize] += 1);
            let each = alternatives.iter().zip(times);
            each.map(|(it, times)| of_row(&it.row) * times + literals(&it.body, times, values))
                .sum()
        }
        Line::Repeat(repeat) => literals(&repeat.body, values.count(repeat.axis), values),
    };
    lines.iter().map(of_line).sum()
}
