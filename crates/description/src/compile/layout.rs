//! Compiles the `input` section to lines, axes and variables.

use super::compiler::Compiler;
use crate::Set;
use crate::error::{Result, refuse};
use crate::operator::Operator;
use crate::schema::{
    Alternative, Axis, AxisId, Expr, Format, Item, Kind, Line, Predicate, Presence, ROOT, Repeat,
    Role, Row, Span, VarId, Variable,
};
use crate::syntax::{Block, Entry, Extent, Field, RepeatHeader, Term};

const MAX_NAMES: usize = 200;
const MAX_DIMENSIONS: usize = 3;
/// The rows of a `one of` are the bits of a `u64`.
const MAX_ROWS: usize = u64::BITS as usize;

/// The block and the `one of` row that enclose a declaration.
#[derive(Clone, Copy)]
struct Owner {
    block: AxisId,
    /// In a `one of`: the choice variable, and the bit of this row.
    presence: Presence,
}

impl<'a> Compiler<'a> {
    pub(super) fn lay_out(&mut self, input: &Block<'a>) -> Result<()> {
        self.schema.lines = self.block(input, Owner { block: ROOT, presence: None })?;
        Ok(())
    }

    fn block(&mut self, entries: &Block<'a>, owner: Owner) -> Result<Vec<Line>> {
        let line = |(index, (entry, span)): (usize, &(Entry<'a>, Span))| match entry {
            Entry::Row(fields, _) => self.row(fields, owner, span).map(Line::Row),
            Entry::OneOf(rows) => self.one_of(rows, owner, span),
            Entry::Repeat(header, body) => {
                let is_last =
                    owner.block == ROOT && owner.presence.is_none() && index + 1 == entries.len();
                self.repeat(header, body, owner, is_last, span).map(Line::Repeat)
            }
        };
        entries.iter().enumerate().map(line).collect()
    }

    fn one_of(&mut self, entries: &Block<'a>, owner: Owner, span: &Span) -> Result<Line> {
        if owner.presence.is_some() {
            let hint = "join the two into one, or put this one inside `repeat 1:`";
            return refuse(span, "this is directly under a line of another `one of`", hint);
        } else if entries.len() > MAX_ROWS {
            let hint = "join lines that are alike, with a name in place of the literal";
            return refuse(span, format!("this has more than {MAX_ROWS} lines"), hint);
        }
        let choice = self.declare("one of", Role::Choice, owner, Vec::new(), span)?;
        let indexes = vec![[Expr::Number(0), Expr::Number(entries.len() as i128 - 1)]];
        self.imply(Predicate::In(Expr::Var(choice), indexes), owner.block, span)?;
        let mut alternatives: Vec<Alternative> = Vec::new();
        for (entry, span) in entries {
            let Entry::Row(fields, body) = entry else {
                return refuse(
                    span,
                    "each choice of a `one of` starts with a line",
                    "indent this block below such a line",
                );
            };
            let owner = Owner { presence: Some((choice, 1 << alternatives.len())), ..owner };
            let row = self.row(fields, owner, span)?;
            let differs = |other: &Row| row.leading().zip(other.leading()).any(|(a, b)| a != b);
            if row.leading().next().is_none() || !alternatives.iter().map(|it| &it.row).all(differs)
            {
                let hint = "start each line with a number or a quoted word of its own, as in `1 x`";
                return refuse(span, "this line cannot be told from the others", hint);
            }
            alternatives.push(Alternative { row, body: self.block(body, owner)? });
        }
        Ok(Line::OneOf { choice, alternatives })
    }

    fn repeat(
        &mut self,
        RepeatHeader { is_tests, round, rounds, terminator }: &RepeatHeader<'a>,
        body: &Block<'a>,
        owner: Owner,
        is_last: bool,
        span: &Span,
    ) -> Result<Repeat> {
        let (parent, is_repeat, presence) = (owner.block, true, owner.presence);
        let repeat_axis = |length, counter| Axis {
            parent,
            length,
            counter,
            is_repeat,
            presence,
            span: span.clone(),
        };
        let (axis, round) = match (round, &rounds.high) {
            (Some((name, name_span)), Some(last)) => {
                let (first, last) = (self.length(&rounds.low, owner)?, self.length(last, owner)?);
                let length = match first {
                    Expr::Number(first) => last.clone().plus(1i128.saturating_sub(first)),
                    _ => Expr::binary(last.clone(), Operator::Subtract, first.clone()).plus(1),
                };
                let axis = self.add_axis(repeat_axis(length, None));
                let inside = Owner { block: axis, presence: None };
                let var = self.declare(name, Role::Round, inside, Vec::new(), name_span)?;
                self.imply(Predicate::In(Expr::Var(var), vec![[first.clone(), last]]), axis, span)?;
                self.rounds.insert(axis, (var, first.clone()));
                (axis, Some((var, first)))
            }
            (Some((name, _)), None) => {
                let hint = format!("write `repeat {name} in 1..N:`");
                return refuse(span, "a round with a name needs a range", hint);
            }
            (None, Some(_)) if terminator.is_none() && !is_last => {
                let hint =
                    "add `until \"0\"`; or for N rounds, write `repeat N:` or `repeat i in 1..N:`";
                let message = "nothing marks the end of this repeat, so it must come last";
                return refuse(span, message, hint);
            }
            (None, _) => {
                let (length, counter) = self.extent(rounds, "rounds", owner, span)?;
                (self.add_axis(repeat_axis(length, counter)), None)
            }
        };
        if *is_tests {
            let is_outermost = parent == ROOT && presence.is_none();
            if !is_outermost || self.schema.tests.replace(axis).is_some() {
                let message = "an input has one block of `tests`, which is inside no other block";
                return refuse(span, message, "write `repeat` here");
            }
        }
        let terminator = terminator.as_ref().map(|(text, span)| words(text, span)).transpose()?;
        if terminator.is_some() || self.schema.axes[axis].counter.is_some() {
            self.imply(Predicate::Unambiguous, axis, span)?;
        }
        Ok(Repeat {
            axis,
            round,
            body: self.block(body, Owner { block: axis, presence: None })?,
            terminator,
        })
    }

    fn row(&mut self, fields: &[(Field<'a>, Span)], owner: Owner, span: &Span) -> Result<Row> {
        let mut items = Vec::new();
        for (index, (field, span)) in fields.iter().enumerate() {
            let (name, dimensions) = match field {
                Field::Name(name, dimensions) => (*name, dimensions),
                Field::Literal(text) => {
                    items.extend(words(text, span)?.into_iter().map(Item::Literal));
                    continue;
                }
            };
            let is_ranged = dimensions.iter().any(|dimension| dimension.high.is_some());
            // A string that is never empty ends at a space.
            let ends_itself = self.kind_of(name).0 == Kind::Character
                && dimensions.iter().all(|it| it.low.is_positive_number());
            let by_rows = "write `repeat N:`, and below it the line";
            if dimensions.len() > MAX_DIMENSIONS {
                let message = format!("an array has at most {MAX_DIMENSIONS} dimensions");
                return refuse(span, message, by_rows);
            } else if dimensions.len() > 1 && (fields.len() > 1 || is_ranged) {
                return refuse(span, "a matrix has its lines to itself, and a known size", by_rows);
            } else if is_ranged && index + 1 < fields.len() && !ends_itself {
                let hint = "an array of unknown length ends its line; for N values, write `A[N]`";
                return refuse(span, "nothing marks the end of this array", hint);
            }
            let var = self.values(name, dimensions, owner, span)?;
            self.alone.extend((fields.len() == 1).then_some(var));
            items.push(Item::Values(var));
        }
        Ok(Row { items, span: span.clone() })
    }

    /// Declares a value or an array. Arrays of one block with equal lengths share their axes.
    fn values(
        &mut self,
        name: &'a str,
        extents: &[Extent<'a>],
        owner: Owner,
        span: &Span,
    ) -> Result<VarId> {
        if let Some(var) = self.shared(name, owner, span)? {
            for extent in extents {
                self.length(&extent.low, owner)?;
                self.length(extent.high.as_ref().unwrap_or(&extent.low), owner)?;
            }
            return Ok(var);
        }
        if self.bigs.bounds(name).is_some() {
            return self.digits(name, extents, owner, span);
        }
        let mut dimensions: Vec<AxisId> = Vec::new();
        for extent in extents {
            let (length, counter) = self.extent(extent, &format!("len({name})"), owner, span)?;
            let parent = dimensions.last().copied().unwrap_or(owner.block);
            let schema = &self.schema;
            let peers =
                schema.variables.iter().filter(|it| it.presence.or(owner.presence).is_none());
            let same = (peers.flat_map(|peer| peer.dimensions.iter().copied())).find(|&axis| {
                schema.axes[axis].parent == parent && schema.axes[axis].length == length
            });
            let axis = Axis {
                parent,
                length,
                counter,
                is_repeat: false,
                presence: None,
                span: span.clone(),
            };
            dimensions.push(same.unwrap_or_else(|| self.add_axis(axis)));
        }
        self.declare(name, Role::Explicit, owner, dimensions, span)
    }

    /// Declares a big integer, as an array of characters whose length the input does not state.
    fn digits(
        &mut self,
        name: &'a str,
        extents: &[Extent],
        owner: Owner,
        span: &Span,
    ) -> Result<VarId> {
        if !extents.is_empty() {
            let hint =
                "only a single value can be a big integer; for one to a line, write `repeat N:`";
            return refuse(span, format!("the elements of `{name}` may not fit 64 bits"), hint);
        }
        let counter =
            self.add_variable(&format!("len({name})"), Role::Counter, owner, Vec::new(), span)?;
        let axis = self.add_axis(Axis {
            parent: owner.block,
            length: Expr::Var(counter),
            counter: Some(counter),
            is_repeat: false,
            presence: None,
            span: span.clone(),
        });
        self.declare(name, Role::Explicit, owner, vec![axis], span)
    }

    /// If an earlier row of the same `one of` has this name, marks its variable as in this row too.
    fn shared(&mut self, name: &str, owner: Owner, span: &Span) -> Result<Option<VarId>> {
        let (Some(&var), Some((choice, row))) = (self.names.get(name), owner.presence) else {
            return Ok(None);
        };
        let variable = &self.schema.variables[var];
        let Some((_, rows)) = variable.presence.filter(|it| it.0 == choice && it.1 & row == 0)
        else {
            return Ok(None);
        };
        let written = |span: &Span| self.source[span.clone()].replace(char::is_whitespace, "");
        if written(&variable.span) != written(span) {
            let message = format!("`{name}` has another shape on an earlier line");
            return refuse(span, message, "give this one a name of its own");
        }
        let counter =
            self.schema.axes[variable.axis].counter.filter(|_| variable.axis != owner.block);
        for var in counter.into_iter().chain([var]) {
            self.schema.variables[var].presence = Some((choice, rows | row));
        }
        Ok(Some(var))
    }

    /// Compiles a length. A range becomes a new counter variable, which is returned too.
    fn extent(
        &mut self,
        extent: &Extent<'a>,
        name: &str,
        owner: Owner,
        span: &Span,
    ) -> Result<(Expr, Option<VarId>)> {
        let low = self.length(&extent.low, owner)?;
        let Some(high) = &extent.high else { return Ok((low, None)) };
        let high = self.length(high, owner)?;
        let counter = self.add_variable(name, Role::Counter, owner, Vec::new(), span)?;
        self.require(Predicate::In(Expr::Var(counter), vec![[low, high]]), owner.block, span)?;
        Ok((Expr::Var(counter), Some(counter)))
    }

    fn length(&mut self, term: &Term<'a>, owner: Owner) -> Result<Expr> {
        let length = self.lower_as(term, Kind::Number)?;
        let is_lacking = |presence: Presence| {
            presence.is_some_and(|(choice, rows)| {
                let here = self.schema.rows_with(owner.presence, owner.block, choice);
                here.is_none_or(|row| rows & row == 0)
            })
        };
        let may_be_absent = |var: &VarId| {
            let variable = &self.schema.variables[*var];
            is_lacking(variable.presence) || is_lacking(self.schema.axes[variable.block].presence)
        };
        if !self.schema.is_under(owner.block, length.axis)
            || self.schema.mentions([&length.expr]).iter().any(may_be_absent)
        {
            let hint = "a length uses single values of this block, or of one around it";
            return refuse(&term.span, "this is not one number here", hint);
        }
        Ok(length.expr)
    }

    fn add_axis(&mut self, axis: Axis) -> AxisId {
        self.schema.axes.push(axis);
        self.schema.axes.len() - 1
    }

    fn declare(
        &mut self,
        name: &'a str,
        role: Role,
        owner: Owner,
        dimensions: Vec<AxisId>,
        span: &Span,
    ) -> Result<VarId> {
        let var = self.add_variable(name, role, owner, dimensions, span)?;
        if role != Role::Choice && self.names.insert(name, var).is_some() {
            let hint = "only the lines of a `one of` share names; give this one its own";
            return refuse(span, format!("`{name}` is declared twice"), hint);
        }
        Ok(var)
    }

    fn add_variable(
        &mut self,
        name: &str,
        role: Role,
        owner: Owner,
        dimensions: Vec<AxisId>,
        span: &Span,
    ) -> Result<VarId> {
        if self.schema.variables.len().max(self.schema.axes.len()) >= MAX_NAMES {
            let message = format!("the input has more than {MAX_NAMES} names or blocks");
            return refuse(span, message, "use an array or a repeat");
        }
        let ((kind, simplest), format) = match role {
            Role::Explicit => (self.kind_of(name), self.format_of(name)),
            _ if self.bigs.bounds(name).is_some() => {
                return refuse(
                    span,
                    format!("`{name}` may not fit 64 bits"),
                    "count the rounds from 1",
                );
            }
            _ => ((Kind::Number, 0), Format::Plain),
        };
        self.schema.variables.push(Variable {
            name: name.to_owned(),
            span: span.clone(),
            role,
            kind,
            format,
            block: owner.block,
            axis: dimensions.last().copied().unwrap_or(owner.block),
            dimensions,
            presence: owner.presence,
            domain: Set::default(),
            simplest,
        });
        Ok(self.schema.variables.len() - 1)
    }
}

fn words(text: &str, span: &Span) -> Result<Vec<String>> {
    if text.contains(|it: char| it == '\u{feff}' || (it.is_control() && it != '\t')) {
        return refuse(span, "this has a character that cannot be seen", "type the text again");
    }
    Ok(text.split_whitespace().map(str::to_owned).collect())
}
