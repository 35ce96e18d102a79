//! Parses an input by its schema, and explains what is wrong with one that does not fit.

use crate::cursor::{Cursor, check_big, number};
use crate::error::{Result, SourceError, refuse};
use crate::legality::{Violation, violations};
use crate::operator::NoValue;
use crate::print::line_axes;
use crate::schema::{
    Alternative, AxisId, Format, Item, Kind, Line, MAX_VALUES, Repeat, Role, Row, Rule, Schema,
    Span, VarId,
};
use crate::scope::{NO_ITEM, Scope};
use crate::{ValueId, Values};
use gridcheck_model::text::diagnostic::{clip, line_number};
use gridcheck_model::text::output::counted;

/// Reads `text` as a legal input. `source` is the description, which error messages quote.
pub(crate) fn read(schema: &Schema, source: &str, text: &str) -> Result<Values> {
    let mut reader = Reader::new(schema, source, text, Vec::new());
    let result = reader.input();
    // A violated rule is reported first, since a bad size also derails the lines after it.
    let violated: Vec<_> = violations(&reader.scope).collect();
    if violated.is_empty() {
        return result.map(|()| reader.scope.values.into_owned());
    }
    // Keeping every span would take more memory than the values, so a second read finds them.
    let locations = violated.iter().filter_map(|(_, violation)| violation.location).collect();
    let mut finder = Reader::new(schema, source, text, locations);
    let _ = finder.input();
    let first = finder.found.as_ref().and_then(|(location, span)| {
        Some((
            violated.iter().find(|(_, violation)| violation.location == Some(*location))?,
            span.clone(),
        ))
    });
    let (found, span) = first.unwrap_or((&violated[0], 0..0));
    Err(explain(schema, source, found, text, &span))
}

fn explain(
    schema: &Schema,
    source: &str,
    found: &(&Rule, Violation),
    text: &str,
    span: &Span,
) -> SourceError {
    let ((rule, violation), value) = (found, &text[span.clone()]);
    let constraint = clip(&source[rule.span.clone()]);
    let line = line_number(source, rule.span.start);
    let hint = match violation.location.map(|(var, _)| &schema.variables[var]) {
        _ if !violation.detail.is_empty() => violation.detail.clone(),
        Some(variable) if variable.role == Role::Explicit => {
            format!("{} is {}", variable.name, clip(value))
        }
        Some(variable) if variable.role == Role::Counter => {
            "this has too many or too few".to_owned()
        }
        _ => "it does not hold here".to_owned(),
    };
    let message = format!("this breaks `{constraint}` (line {line} of the description)");
    SourceError::new(span, message, hint)
}

struct Reader<'a> {
    scope: Scope<'a>,
    source: &'a str,
    cursor: Cursor<'a>,
    /// How many explicit values have been read.
    values: usize,
    wanted: Vec<ValueId>,
    /// The first of the `wanted` values that was read, and its span.
    found: Option<(ValueId, Span)>,
}

impl<'a> Reader<'a> {
    fn new(schema: &'a Schema, source: &'a str, text: &'a str, wanted: Vec<ValueId>) -> Self {
        let (scope, cursor) = (Scope::empty(schema), Cursor::new(text));
        Self { scope, source, cursor, values: 0, wanted, found: None }
    }

    fn input(&mut self) -> Result<()> {
        self.lines(&self.scope.schema.lines)?;
        while !self.cursor.is_at_end() {
            self.cursor.start_line();
            if let Some(span) = self.cursor.token() {
                let message =
                    format!("`{}` comes after the end of the data", self.cursor.quote(&span));
                return refuse(&span, message, "expected nothing more");
            }
        }
        Ok(())
    }

    fn lines(&mut self, lines: &'a [Line]) -> Result<()> {
        lines.iter().try_for_each(|line| match line {
            Line::Row(row) => self.row(row),
            Line::OneOf { choice, alternatives } => self.one_of(*choice, alternatives),
            Line::Repeat(repeat) => self.repeat(repeat),
        })
    }

    fn one_of(&mut self, choice: VarId, alternatives: &'a [Alternative]) -> Result<()> {
        let rows = alternatives.iter().map(|it| &it.row);
        let matches_line = |row: &Row| {
            let mut words = self.cursor.peek_words();
            row.leading().all(|literal| words.next() == Some(literal))
        };
        let Some(chosen) = rows.clone().position(matches_line) else {
            self.cursor.start_line();
            let rows: Vec<_> = rows.map(|row| self.quote_source(&row.span)).collect();
            return self.cursor.unexpected(&rows.join(" or "));
        };
        self.scope.push(choice, chosen as i64);
        self.scope.skip_absent(choice, chosen);
        self.row(&alternatives[chosen].row)?;
        self.lines(&alternatives[chosen].body)
    }

    fn repeat(&mut self, repeat: &'a Repeat) -> Result<()> {
        let (axis, start) = (repeat.axis, self.scope.values.count(repeat.axis));
        let counter = self.scope.schema.axes[axis].counter;
        // An open-ended repeat keeps one round in reserve, so that no fold takes it for finished.
        let rounds = if counter.is_some() { 1 } else { self.length(axis)? };
        self.open(axis, rounds)?;
        for round in 0.. {
            let is_over = match &repeat.terminator {
                Some(words) => self.cursor.peek_words().eq(words) || self.cursor.is_at_end(),
                None => counter.is_some() && self.cursor.is_at_end(),
            };
            if is_over || (counter.is_none() && round == rounds) {
                self.end_repeat(repeat, round, rounds)?;
                break;
            }
            if counter.is_some() {
                self.scope.values.to_mut().starts[axis].pop();
                self.open(axis, round + 2)?;
            }
            self.scope.move_to(axis, start + round);
            if let Some((var, first)) = &repeat.round {
                let first = self.scope.value(first).unwrap_or_default();
                self.push(*var, first.saturating_add(round as i128) as i64, self.cursor.here())?;
            }
            let before = self.cursor.next;
            self.lines(&repeat.body)?;
            if self.cursor.next == before && counter.is_some() {
                self.cursor.start_line();
                let expected = "the end of the repeat, since its rounds have no lines";
                return self.cursor.unexpected(expected);
            }
        }
        self.scope.move_to(axis, NO_ITEM);
        Ok(())
    }

    fn end_repeat(&mut self, repeat: &Repeat, seen: usize, expected: usize) -> Result<()> {
        let counter = self.scope.schema.axes[repeat.axis].counter;
        if let Some(words) = &repeat.terminator {
            let is_there = self.cursor.peek_words().eq(words);
            self.cursor.start_line();
            if counter.is_none() && seen < expected {
                return self.cursor.unexpected(&counted((expected - seen) as u64, "more round"));
            } else if !is_there {
                return self.cursor.unexpected(&format!("the line `{}`", words.join(" ")));
            }
        }
        if let Some(counter) = counter {
            self.scope.values.to_mut().starts[repeat.axis].pop();
            self.open(repeat.axis, seen)?;
            self.push(counter, seen as i64, self.cursor.line.clone())?;
        }
        Ok(())
    }

    fn row(&mut self, row: &Row) -> Result<()> {
        self.matrix(row, line_axes(self.scope.schema, row))
    }

    fn matrix(&mut self, row: &Row, axes: &[AxisId]) -> Result<()> {
        let Some((&axis, inner)) = axes.split_first() else { return self.items(row) };
        if self.scope.siblings(axis).is_none() {
            self.open(axis, self.length(axis)?)?;
        }
        for item in self.scope.siblings(axis).unwrap_or_default() {
            self.scope.move_to(axis, item);
            self.matrix(row, inner)?;
        }
        self.scope.move_to(axis, NO_ITEM);
        Ok(())
    }

    fn items(&mut self, row: &Row) -> Result<()> {
        self.cursor.start_line();
        for item in &row.items {
            match *item {
                Item::Literal(ref word) => {
                    if self.cursor.words().next() != Some(word) {
                        return self.cursor.unexpected(&format!("`{word}`"));
                    }
                    self.cursor.token();
                }
                Item::Values(var) => self.values(var, row)?,
            }
        }
        match self.cursor.token() {
            Some(span) => {
                let message =
                    format!("`{}` is one value too many for its line", self.cursor.quote(&span));
                refuse(&span, message, format!("expected only {}", self.quote_source(&row.span)))
            }
            None => Ok(()),
        }
    }

    fn values(&mut self, var: VarId, row: &Row) -> Result<()> {
        let schema = self.scope.schema;
        let variable = &schema.variables[var];
        let (mut length, is_string) = (1, variable.kind == Kind::Character);
        let is_line = variable.format == Format::Line;
        if is_line && self.cursor.rest().starts_with([' ', '\t']) {
            let hint =
                format!("{} is the whole line, and has no space at either end", variable.name);
            return refuse(&self.cursor.here(), "this line starts with a blank", hint);
        } else if variable.is_big() && self.cursor.words().next().is_none() {
            return self.missing("a value", var, row);
        }
        if let Some(&axis) = variable.dimensions.last() {
            if let (Some(counter), None) = (schema.axes[axis].counter, self.scope.siblings(axis)) {
                let mut words = self.cursor.words();
                let found = if is_line {
                    self.cursor.rest().chars().count()
                } else if is_string {
                    words.next().map_or(0, |it| it.chars().count())
                } else {
                    words.count()
                };
                self.push(counter, found as i64, self.cursor.line.clone())?;
            }
            length = self.length(axis)?;
            if self.scope.siblings(axis).is_none() {
                self.open(axis, length)?;
            }
        }
        for index in 0..if is_string { length.min(1) } else { length } {
            let span = if is_line { self.cursor.take_rest() } else { self.cursor.token() };
            let Some(span) = span else {
                let missing = if length > 1 && !is_string {
                    counted((length - index) as u64, "more value")
                } else {
                    "a value".to_owned()
                };
                return self.missing(&missing, var, row);
            };
            let token = &self.cursor.text[span.clone()];
            match variable.kind {
                Kind::Number => self.push(var, number(token, variable, &span)?, span)?,
                Kind::Word => {
                    // An unknown word becomes -1, which its `in` rule then rejects.
                    let word = schema.words.binary_search_by(|word| word.as_str().cmp(token));
                    self.push(var, word.map_or(-1, |at| at as i64), span)?;
                }
                Kind::Character if variable.is_big() => {
                    check_big(token, variable, &span)?;
                    token.bytes().try_for_each(|byte| self.push(var, byte.into(), span.clone()))?;
                }
                Kind::Character => self.string(var, length, span)?,
            }
        }
        Ok(())
    }

    fn missing(&mut self, what: &str, var: VarId, row: &Row) -> Result<()> {
        let (name, row) = (&self.scope.schema.variables[var].name, self.quote_source(&row.span));
        self.cursor.unexpected(&format!("{what} for {name} in {row}"))
    }

    fn string(&mut self, var: VarId, length: usize, span: Span) -> Result<()> {
        let token = &self.cursor.text[span.clone()];
        let found = token.chars().count();
        if found != length {
            let message = format!("`{}` has {}", clip(token), counted(found as u64, "character"));
            let variable = &self.scope.schema.variables[var];
            let how = if variable.format == Format::Line { "" } else { ", without spaces" };
            return refuse(&span, message, format!("expected {length} for {}{how}", variable.name));
        }
        token.char_indices().try_for_each(|(at, character)| {
            let start = span.start + at;
            self.push(var, character as i64, start..start + character.len_utf8())
        })
    }

    fn push(&mut self, var: VarId, value: i64, span: Span) -> Result<()> {
        self.values += usize::from(self.scope.schema.variables[var].role == Role::Explicit);
        if self.values > MAX_VALUES {
            return too_large(&span);
        }
        let location = (var, self.scope.values.columns[var].len());
        if self.found.is_none() && self.wanted.contains(&location) {
            self.found = Some((location, span));
        }
        self.scope.push(var, value);
        Ok(())
    }

    fn length(&self, axis: AxisId) -> Result<usize> {
        let axis = &self.scope.schema.axes[axis];
        let complaint = match self.scope.value(&axis.length) {
            Ok(length) if length >= 0 => return Ok(length.min(MAX_VALUES as i128 + 1) as usize),
            Ok(_) => "is negative",
            Err(NoValue::Illegal(reason)) => reason,
            Err(_) => "has no value",
        };
        let message = format!("the length of {} {complaint}", self.quote_source(&axis.span));
        refuse(&self.cursor.here(), message, "it follows from the values up to here")
    }

    fn open(&mut self, axis: AxisId, length: usize) -> Result<()> {
        if self.scope.values.count(axis) + length > MAX_VALUES {
            return too_large(&self.cursor.here());
        }
        self.scope.values.to_mut().open(axis, length);
        Ok(())
    }

    fn quote_source(&self, span: &Span) -> String {
        format!("`{}`", clip(&self.source[span.clone()]))
    }
}

fn too_large<T>(span: &Span) -> Result<T> {
    let message = format!("the input goes past the limit of {MAX_VALUES} values");
    refuse(span, message, "gridcheck cannot hold an input this large")
}
