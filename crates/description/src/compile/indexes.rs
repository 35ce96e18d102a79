//! Compiles names with indexes: cells of arrays, rounds of repeats, and the free indexes of a rule.

use super::compiler::Compiler;
use super::constraints::Condition;
use super::expressions::Typed;
use crate::error::{Result, refuse};
use crate::operator::Operator;
use crate::schema::{AxisId, Expr, Kind, Predicate, ROOT, Relation, Rule, Span, VarId};
use crate::scope::MAX_INDEXES;
use crate::syntax::{Form, Term};

impl<'a> Compiler<'a> {
    /// Collects the free indexes: names that are used in an index and declared nowhere. The `i` of
    /// `repeat i in 1..N` counts too, where it indexes a single value of that repeat.
    pub(super) fn find_free_indexes(&mut self, terms: &[&Term<'a>], span: &Span) -> Result<()> {
        self.free.clear();
        let mut pending: Vec<_> = terms.iter().map(|&term| (term, None)).collect();
        while let Some((term, mut indexed)) = pending.pop() {
            if let Form::Name(name, indexes) = &term.form {
                if indexed.is_some_and(|of| !self.is_declared(name) || self.is_round_of(name, of))
                    && indexes.is_empty()
                    && !self.free.contains(name)
                {
                    self.free.push(name);
                }
                indexed = Some(*name);
            }
            pending.extend(term.parts().iter().map(|part| (part, indexed)));
        }
        if self.free.len() > MAX_INDEXES {
            let message =
                format!("this has more than {MAX_INDEXES} indexes that are declared nowhere");
            return refuse(span, message, "leave such a condition to a `--validator`");
        }
        Ok(())
    }

    fn is_round_of(&self, round: &str, value: &str) -> bool {
        let Some(value) = self.names.get(value).map(|&var| &self.schema.variables[var]) else {
            return false;
        };
        let named = self.rounds.get(&value.block).map(|(var, _)| &self.schema.variables[*var]);
        value.dimensions.is_empty() && named.is_some_and(|it| it.name == round)
    }

    /// The free index that is the name of this repeat's round, if there is one.
    fn free_round(&self, repeat: AxisId) -> Option<usize> {
        let (round, _) = self.rounds.get(&repeat)?;
        self.free.iter().position(|free| *free == self.schema.variables[*round].name)
    }

    pub(super) fn name(
        &mut self,
        name: &'a str,
        indexes: &[Term<'a>],
        span: &Span,
    ) -> Result<Typed> {
        if let (Some(index), []) = (self.free.iter().position(|free| *free == name), indexes) {
            return Ok(Typed::number(Expr::Index(index), ROOT));
        }
        let var = self.resolve_small(name, span)?;
        let variable = &self.schema.variables[var];
        let (bare, dimensions, block) =
            (Typed::of(var, variable), variable.dimensions.len(), variable.block);
        match (indexes, dimensions) {
            // Beside `X[i + 1]`, a bare `Y` of the same repeat is `Y[i]`.
            ([], _) => match self.free_round(block).filter(|_| dimensions == 0) {
                Some(free) => self.round_cell(var, Typed::number(Expr::Index(free), ROOT), span),
                None => Ok(bare),
            },
            ([index], 0) if block != ROOT => {
                let index = self.lower_as(index, Kind::Number)?;
                self.round_cell(var, index, span)
            }
            _ if indexes.len() == dimensions => {
                let (mut lowered, mut is_free, mut axis) = (Vec::new(), false, block);
                for index in indexes {
                    let index = self.lower_as(index, Kind::Number)?;
                    axis = self.common_axis(axis, index.axis, span)?;
                    is_free |= self.has_free_index(&index.expr);
                    lowered.push(index.expr);
                }
                Ok(Typed {
                    expr: Expr::Cell { array: var, indexes: lowered, is_free },
                    axis,
                    ..bare
                })
            }
            _ => {
                let hint = match dimensions {
                    0 if block == ROOT => format!("write `{name}` alone"),
                    _ => format!(
                        "write `{name}{}`, or `{name}` alone",
                        &"[i][j][k]"[..3 * dimensions.max(1)]
                    ),
                };
                refuse(span, format!("`{name}` does not take so many indexes, or so few"), hint)
            }
        }
    }

    /// A single value of a repeat, in the round that has this number.
    fn round_cell(&self, var: VarId, round: Typed, span: &Span) -> Result<Typed> {
        let variable = &self.schema.variables[var];
        if variable.presence.is_some() {
            let hint = "`sorted` and `distinct` range over the rounds that have it";
            return refuse(span, format!("not every round has `{}`", variable.name), hint);
        }
        let Some(first) = self.first_round(variable.block) else {
            let hint =
                "to index its rounds, start the repeat at a number, as in `repeat i in 1..N:`";
            return refuse(span, "the first round of this repeat varies", hint);
        };
        let is_free = self.has_free_index(&round.expr);
        let index = match offset_index(&round.expr) {
            Some((free, offset)) => {
                Expr::Index(free).plus(offset.saturating_sub(first).max(-i128::MAX))
            }
            None => round.expr.plus(-first),
        };
        let axis = self.common_axis(self.schema.axes[variable.block].parent, round.axis, span)?;
        let expr = Expr::Cell { array: var, indexes: vec![index], is_free };
        Ok(Typed { expr, axis, ..Typed::of(var, variable) })
    }

    /// The number of the first item of an axis, if it is constant. Only a named round is not 0.
    fn first_round(&self, axis: AxisId) -> Option<i128> {
        match self.rounds.get(&axis) {
            None => Some(0),
            Some((_, Expr::Number(first))) => Some(*first),
            Some(_) => None,
        }
    }

    pub(super) fn has_free_index(&self, expr: &Expr) -> bool {
        let mut found = false;
        self.schema.walk(expr, &mut |part| found |= matches!(part, Expr::Index(_)));
        found
    }

    /// Makes a rule whose free indexes each run through an axis that they index.
    pub(super) fn indexed_rule(
        &self,
        (mut predicate, axis): Condition,
        span: &Span,
    ) -> Result<Rule> {
        let (mut found, mut offsets) = (vec![None; self.free.len()], Vec::new());
        let mut mixes_rounds = false;
        let start = |axis| -self.first_round(axis).unwrap_or(0);
        for expr in predicate.expressions() {
            self.schema.walk(expr, &mut |part| {
                let Expr::Cell { array, indexes, is_free } = part else { return };
                let variable = &self.schema.variables[*array];
                mixes_rounds |= *is_free
                    && variable.dimensions.is_empty()
                    && self.schema.is_under(axis, variable.block);
                for (&axis, index) in variable.indexed_axes().iter().zip(indexes) {
                    if let Some((free, offset)) = offset_index(index) {
                        found[free] = Some((axis, offset));
                        offsets.push((free, axis, offset));
                    }
                    self.schema.walk(index, &mut |part| {
                        if let Expr::Index(free) = *part {
                            found[free].get_or_insert((axis, start(axis)));
                        }
                    });
                }
            });
        }
        // That would pair every round with every other, which is seldom what is meant.
        if mixes_rounds {
            let hint = "use only single values of that repeat, each with an index, as in `t[i]`";
            return refuse(span, "this mixes the rounds with what is inside one of them", hint);
        }
        for repeat in 0..self.schema.axes.len() {
            let Some(free) = self.free_round(repeat) else { continue };
            // A named index keeps to its rounds, even where `X[i + 1]` exists outside them.
            if !offsets.contains(&(free, repeat, start(repeat))) {
                let position = Expr::Index(free).plus(start(repeat));
                let length = self.schema.axes[repeat].length.clone();
                let before = Predicate::Compare(position.clone(), Relation::Less, Expr::Number(0));
                let after = Predicate::Compare(length, Relation::AtMost, position);
                predicate = Predicate::Any(vec![before, after, predicate]);
            }
        }
        Ok(Rule {
            indexes: found.into_iter().flatten().collect(),
            ..Rule::new(predicate, axis, span)
        })
    }
}

/// The free index and the offset of an index such as `i` or `i - 1`.
pub(super) fn offset_index(index: &Expr) -> Option<(usize, i128)> {
    use Expr::{Binary, Index, Number};
    match index {
        Index(free) => Some((*free, 0)),
        Binary(operator, sides) => match (operator, &**sides) {
            (Operator::Add, [Index(free), Number(by)] | [Number(by), Index(free)]) => {
                Some((*free, *by))
            }
            (Operator::Subtract, [Index(free), Number(by)]) => Some((*free, -by)),
            _ => None,
        },
        _ => None,
    }
}
