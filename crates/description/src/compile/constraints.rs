//! Compiles chains of comparisons and `in` constraints to rules.

use super::compiler::Compiler;
use super::expressions::Typed;
use super::implied::offset_index;
use crate::error::{Result, refuse};
use crate::schema::{AxisId, Expr, Predicate, Relation, Rule, Span};
use crate::scope::MAX_INDEXES;
use crate::syntax::{Form, Term};

impl<'a> Compiler<'a> {
    /// Adds a rule for each pair of terms that the chain relates. Rules between its two ends are
    /// only returned, as fallbacks: `1 <= A <= N` allows N = 0 if A is empty.
    pub(super) fn chain(
        &mut self,
        lists: &[Vec<Term<'a>>],
        symbols: &[&str],
        span: &Span,
    ) -> Result<Vec<Rule>> {
        self.refuse_joined_constraints(lists)?;
        let mut fallbacks = Vec::new();
        for first in 0..symbols.len() {
            let mut symbol = Some(symbols[first]);
            for last in first + 1..lists.len() {
                if last > first + 1 {
                    symbol = symbol.and_then(|it| compose(it, symbols[last - 1]));
                }
                let Some(symbol) = symbol else { break };
                for (left, right) in
                    lists[first].iter().flat_map(|a| lists[last].iter().map(move |b| (a, b)))
                {
                    match self.comparison(left, symbol, right, span) {
                        Ok((rule, sides)) if last == first + 1 => {
                            self.imply_extremes(&rule, sides)?;
                            self.add_with_implied(rule)?;
                        }
                        Err(error) if last == first + 1 => return Err(error),
                        Ok((rule, _)) if (first, last) == (0, symbols.len()) => {
                            fallbacks.push(rule)
                        }
                        Ok((rule, _)) => self.add_with_implied(rule)?,
                        // Terms that are not neighbours may have nothing to do with each other.
                        Err(_) => {}
                    }
                }
            }
        }
        Ok(fallbacks)
    }

    /// Rejects `1 <= N <= 9, 1 <= M <= 9`, which would parse as one chain through the list `9, 1`.
    fn refuse_joined_constraints(&self, lists: &[Vec<Term>]) -> Result<()> {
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

    fn comparison(
        &mut self,
        left: &Term<'a>,
        symbol: &str,
        right: &Term<'a>,
        span: &Span,
    ) -> Result<(Rule, [Typed; 2])> {
        self.find_free_indexes(&[left, right], span)?;
        let kind = self.lower(if matches!(left.form, Form::Text(_)) { right } else { left })?.kind;
        let mut sides = [self.lower_as(left, kind)?, self.lower_as(right, kind)?];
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
        Ok((self.indexed_rule(predicate, axis, span), sides))
    }

    pub(super) fn membership(
        &mut self,
        subjects: &[Term<'a>],
        set: &Term<'a>,
        span: &Span,
    ) -> Result<()> {
        if !matches!(set.form, Form::Set(_) | Form::Text(_)) {
            return refuse(&set.span, "this is not a set", "write `{1, 2}`, `1..9` or `\"a-z\"`");
        }
        for subject in subjects {
            self.find_free_indexes(&[subject], span)?;
            let subject = self.lower(subject)?;
            let (members, axis) = self.members(set, subject.kind)?;
            let axis = self.common_axis(subject.axis, axis, span)?;
            self.add_with_implied(self.indexed_rule(
                Predicate::In(subject.expr, members),
                axis,
                span,
            ))?;
        }
        self.free.clear();
        Ok(())
    }

    /// Collects the free indexes: names that are used in an index and declared nowhere.
    fn find_free_indexes(&mut self, terms: &[&Term<'a>], span: &Span) -> Result<()> {
        self.free.clear();
        let mut pending: Vec<_> = terms.iter().map(|&term| (term, false)).collect();
        while let Some((term, in_index)) = pending.pop() {
            let mut is_index = in_index;
            if let Form::Name(name, indexes) = &term.form {
                if in_index
                    && indexes.is_empty()
                    && !self.is_declared(name)
                    && !self.free.contains(name)
                {
                    self.free.push(name);
                }
                is_index = true;
            }
            pending.extend(term.parts().iter().map(|part| (part, is_index)));
        }
        if self.free.len() > MAX_INDEXES {
            let message =
                format!("this has more than {MAX_INDEXES} indexes that are declared nowhere");
            return refuse(span, message, "leave such a condition to a `--validator`");
        }
        Ok(())
    }

    /// Makes a rule whose free indexes each run through a dimension that they index.
    fn indexed_rule(&self, predicate: Predicate, axis: AxisId, span: &Span) -> Rule {
        let mut found = vec![None; self.free.len()];
        for expr in predicate.expressions() {
            self.schema.walk(expr, &mut |part| {
                let Expr::Cell { array, indexes, .. } = part else { return };
                for (&axis, index) in self.schema.variables[*array].dimensions.iter().zip(indexes) {
                    if let Some((free, offset)) = offset_index(index) {
                        found[free] = Some((axis, offset));
                    }
                    self.schema.walk(index, &mut |part| {
                        if let Expr::Index(free) = *part {
                            found[free].get_or_insert((axis, 0));
                        }
                    });
                }
            });
        }
        Rule { indexes: found.into_iter().flatten().collect(), ..Rule::new(predicate, axis, span) }
    }
}

/// The relation of `a` to `c` that follows from `a first b` and `b second c`.
fn compose<'s>(first: &'s str, second: &'s str) -> Option<&'s str> {
    match (first, second) {
        ("=", other) | (other, "=") => Some(other),
        ("<=", "<" | "<=") | (">=", ">" | ">=") => Some(second),
        ("<", "<" | "<=") | (">", ">" | ">=") => Some(first),
        _ => None,
    }
}
