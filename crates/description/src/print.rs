//! Prints an input in the exact format of a judge.

use crate::Values;
use crate::schema::{Alternative, AxisId, Item, Kind, Line, Repeat, Row, Schema, VarId};
use crate::scope::{NO_ITEM, Scope};

/// Receives the printed input, and may note where its parts are. A `String` takes only the text.
pub(crate) trait Sink {
    fn text(&mut self) -> &mut String;
    /// Called after a value is printed, as the text from `start` on.
    fn note_value(&mut self, _var: VarId, _item: usize, _start: usize) {}
    /// Called after a line is printed. A terminator has no row.
    fn note_line(&mut self, _row: Option<&Row>) {}
}

impl Sink for String {
    fn text(&mut self) -> &mut String {
        self
    }
}

pub(crate) fn print(schema: &Schema, values: &Values) -> String {
    let mut text = String::new();
    print_lines(&Scope::of(schema, values), &schema.lines, &mut text);
    text
}

pub(crate) fn print_lines(scope: &Scope, lines: &[Line], sink: &mut impl Sink) {
    for line in lines {
        match line {
            Line::Row(row) => print_row(scope, row, sink),
            Line::OneOf { choice, alternatives } => {
                if let Ok(chosen) = scope.get(*choice) {
                    let Alternative { row, body } = &alternatives[chosen as usize];
                    print_row(scope, row, sink);
                    print_lines(scope, body, sink);
                }
            }
            Line::Repeat(repeat) => print_repeat(scope, repeat, sink),
        }
    }
}

fn print_repeat(scope: &Scope, repeat: &Repeat, sink: &mut impl Sink) {
    for round in scope.siblings(repeat.axis).unwrap_or_default() {
        scope.move_to(repeat.axis, round);
        print_lines(scope, &repeat.body, sink);
    }
    scope.move_to(repeat.axis, NO_ITEM);
    if let Some(words) = &repeat.terminator {
        sink.text().push_str(&words.join(" "));
        end_line(None, sink);
    }
}

/// All but the last dimension of a matrix, whose items are lines. Any other row has none.
pub(crate) fn line_axes<'a>(schema: &'a Schema, row: &Row) -> &'a [AxisId] {
    match row.items[..] {
        [Item::Values(var)] => schema.variables[var].dimensions.split_last().map_or(&[], |it| it.1),
        _ => &[],
    }
}

fn print_row(scope: &Scope, row: &Row, sink: &mut impl Sink) {
    let axes = line_axes(scope.schema, row);
    let (Some(&first), Some(&last)) = (axes.first(), axes.last()) else {
        return print_items(scope, row, sink);
    };
    scope.for_each(scope.schema.axes[first].parent, last, || print_items(scope, row, sink));
}

fn print_items(scope: &Scope, row: &Row, sink: &mut impl Sink) {
    let line_start = sink.text().len();
    let separate = |text: &mut String| text.extend((text.len() > line_start).then_some(' '));
    for item in &row.items {
        match *item {
            Item::Literal(ref word) => {
                separate(sink.text());
                sink.text().push_str(word);
            }
            Item::Values(var) => {
                let variable = &scope.schema.variables[var];
                let at = scope.current(variable.block);
                let items = match variable.dimensions.last() {
                    Some(&axis) => scope.siblings(axis).unwrap_or_default(),
                    None => at..at + 1,
                };
                for item in items.clone() {
                    if item == items.start || variable.kind != Kind::Character {
                        separate(sink.text());
                    }
                    let start = sink.text().len();
                    scope.schema.write_value(var, scope.values.columns[var][item], sink.text());
                    sink.note_value(var, item, start);
                }
            }
        }
    }
    end_line(Some(row), sink);
}

fn end_line(row: Option<&Row>, sink: &mut impl Sink) {
    sink.text().push('\n');
    sink.note_line(row);
}
