//! Compiles chains of comparisons and `in` constraints to rules.

use super::compiler::Compiler;
use super::expressions::Typed;
use crate::error::{Result, refuse};
use crate::schema::{AxisId, Kind, Predicate, Relation, Rule, Span};
use crate::syntax::{Chain, Form, Term};

/// A predicate, and the axis at whose items it is true or false.
pub(super) type Condition = (Predicate, AxisId);

impl<'a> Compiler<'a> {
    /// Adds a rule for each pair of terms that the chain relates. Rules between its two ends are
    /// only returned, as fallbacks: `1 <= A <= N` allows N = 0 if A is empty.
    pub(super) fn chain(&mut self, chain: &Chain<'a>, span: &Span) -> Result<Vec<Rule>> {
        self.refuse_joined_constraints(&chain.lists)?;
        let mut fallbacks = Vec::new();
        for link in chain.links() {
            let mut compile = || -> Result<_> {
                self.find_free_indexes(&[link.left, link.right], span)?;
                let (condition, sides) =
                    self.comparison(link.left, link.symbol, link.right, span)?;
                Ok((self.indexed_rule(condition, span)?, sides))
            };
            match compile() {
                Ok((rule, sides)) if link.is_direct => {
                    self.imply_extremes(&rule, sides)?;
                    self.add_with_implied(rule)?;
                }
                Err(error) if link.is_direct => return Err(error),
                Ok((rule, _)) if link.joins_ends => fallbacks.push(rule),
                Ok((rule, _)) => self.add_with_implied(rule)?,
                // Terms that are not neighbours may have nothing to do with each other.
                Err(_) => {}
            }
        }
        Ok(fallbacks)
    }

    /// Rejects `1 <= N <= 9, 1 <= M <= 9`, which would parse as one chain through the list `9, 1`.
    pub(super) fn refuse_joined_constraints(&self, lists: &[Vec<Term>]) -> Result<()> {
        let text = |term: &Term| &self.source[term.span.clone()];
        for (index, list) in lists.iter().enumerate().take(lists.len() - 1).skip(1) {
            let is_repeated =
                |term: &Term| lists[..index].iter().flatten().any(|it| text(it) == text(term));
            if list.len() > 1 && list.iter().any(|it| it.is_constant() || is_repeated(it)) {
                let span = list[0].span.start..list[list.len() - 1].span.end;
                let hint = "put each constraint on a line of its own";
                return refuse(&span, "this comma seems to part two constraints", hint);
            }
        }
        Ok(())
    }

    pub(super) fn comparison(
        &mut self,
        left: &Term<'a>,
        symbol: &str,
        right: &Term<'a>,
        span: &Span,
    ) -> Result<(Condition, [Typed; 2])> {
        let mut sides = match [self.big(left), self.big(right)] {
            [None, None] => {
                let kind =
                    self.lower(if matches!(left.form, Form::Text(_)) { right } else { left })?.kind;
                let sides = [self.lower_scaled(left, kind)?, self.lower_scaled(right, kind)?];
                self.comparable(sides, [left, right])?
            }
            [big_left, big_right] => [
                big_left.map_or_else(|| self.lower_as(left, Kind::Number), Ok)?,
                big_right.map_or_else(|| self.lower_as(right, Kind::Number), Ok)?,
            ],
        };
        if symbol.starts_with('>') {
            sides.reverse();
        }
        let relation = match symbol {
            "<" | ">" => Relation::Less,
            "<=" | ">=" => Relation::AtMost,
            "=" => Relation::Equal,
            _ => Relation::Differs,
        };
        let axis = self.common_axis(sides[0].axis, sides[1].axis, span)?;
        let predicate = Predicate::Compare(sides[0].expr.clone(), relation, sides[1].expr.clone());
        Ok(((predicate, axis), sides))
    }

    pub(super) fn membership(
        &mut self,
        subject: &Term<'a>,
        set: &Term<'a>,
        span: &Span,
    ) -> Result<Condition> {
        if !matches!(set.form, Form::Set(_) | Form::Text(_)) {
            return refuse(&set.span, "this is not a set", "write `{1, 2}`, `1..9` or `\"a-z\"`");
        }
        let subject = self.lower(subject)?;
        let (members, axis) = self.members(set, &subject)?;
        Ok((Predicate::In(subject.expr, members), self.common_axis(subject.axis, axis, span)?))
    }
}
