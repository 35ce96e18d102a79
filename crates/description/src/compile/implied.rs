//! Derives implied rules: redundant forms of a written rule, which the builder can apply to a value
//! as it is chosen instead of finding a violation afterwards.

use super::compiler::Compiler;
use super::expressions::Typed;
use super::indexes::offset_index;
use crate::error::Result;
use crate::schema::{Expr, FoldKind, Predicate, Relation, Rule, Schema};

impl Compiler<'_> {
    pub(super) fn add_with_implied(&mut self, rule: Rule) -> Result<()> {
        let mut cells = Vec::new();
        for expr in rule.predicate.expressions() {
            self.schema.walk(expr, &mut |part| {
                let is_new =
                    !cells.iter().any(|cell| shares_implied_rule(&self.schema, &rule, cell, part));
                if matches!(part, Expr::Cell { .. }) && is_new {
                    cells.push(part.clone());
                }
            });
        }
        let implied = cells.iter().filter_map(|cell| per_element_rule(&self.schema, &rule, cell));
        Vec::from_iter(implied).into_iter().try_for_each(|implied| self.add(implied))?;
        for predicate in implied_order(&self.schema, &rule) {
            self.imply(predicate, rule.axis, &rule.span)?;
        }
        self.add(rule)
    }

    /// If K comes after the array, `A <= K` implies `max(A) <= K`, which bounds K.
    pub(super) fn imply_extremes(&mut self, rule: &Rule, sides: [Typed; 2]) -> Result<()> {
        let (Predicate::Compare(_, relation @ (Relation::Less | Relation::AtMost), _), []) =
            (&rule.predicate, &rule.indexes[..])
        else {
            return Ok(());
        };
        if sides.iter().any(|side| side.expr.is_big()) {
            return Ok(());
        }
        let last_variable = sides.each_ref().map(|side| self.schema.mentions([&side.expr]).pop());
        let (deeper_side, mut sides) = (usize::from(sides[1].axis > sides[0].axis), sides);
        let axis = sides[1 - deeper_side].axis;
        if sides[deeper_side].axis == axis
            || last_variable[1 - deeper_side] <= last_variable[deeper_side]
        {
            return Ok(());
        }
        while sides[deeper_side].axis > axis {
            let kind = if deeper_side == 0 { FoldKind::Max } else { FoldKind::Min };
            sides[deeper_side] = self.fold(kind, sides[deeper_side].clone(), &rule.span)?;
        }
        let [left, right] = sides.map(|side| side.expr);
        self.imply(Predicate::Compare(left, *relation, right), axis, &rule.span)
    }
}

/// A cell is an indexed expression. `x[i]` and `y[i]` share an implied rule in a repeat or in a rule
/// with `and` or `or`, which halves the work of a rule such as `(x[i], y[i]) != (x[i + 1], y[i + 1])`.
fn shares_implied_rule(schema: &Schema, rule: &Rule, cell: &Expr, other: &Expr) -> bool {
    let (Expr::Cell { array, indexes, .. }, Expr::Cell { array: peer, indexes: same, .. }) =
        (cell, other)
    else {
        return false;
    };
    let [array, peer] = [array, peer].map(|var| &schema.variables[*var]);
    let may_share = array.dimensions.is_empty() || rule.predicate.is_compound();
    cell == other || (may_share && array.axis == peer.axis && indexes == same)
}

/// Restates a rule about a cell, such as `A[x][y] = 0`, as a rule about each element of the array.
fn per_element_rule(schema: &Schema, rule: &Rule, cell: &Expr) -> Option<Rule> {
    let Expr::Cell { array, indexes, .. } = cell else { return None };
    let variable = &schema.variables[*array];
    let (mut substitutes, mut positions) = (vec![None; rule.indexes.len()], Vec::new());
    for (&axis, index) in variable.indexed_axes().iter().zip(indexes) {
        match offset_index(index) {
            Some((free, offset)) if substitutes[free].is_none() => {
                substitutes[free] = Some(Expr::Position(axis).plus(-offset));
            }
            _ => positions.push((axis, index.clone())),
        }
    }
    let substitutes: Vec<Expr> = substitutes.into_iter().collect::<Option<_>>()?;
    let element = |var| {
        if positions.is_empty() { Expr::Var(var) } else { Expr::ElementAt(var, positions.clone()) }
    };
    let rewrite = |expr: &Expr| {
        let expr = replace(expr, &|part| {
            part.variable().filter(|_| shares_implied_rule(schema, rule, cell, part)).map(element)
        });
        replace(&expr, &|part| {
            if let Expr::Index(free) = *part { Some(substitutes[free].clone()) } else { None }
        })
    };
    let predicate = rule.predicate.map(&rewrite);
    let implied = Rule { is_implied: true, ..Rule::new(predicate, variable.axis, &rule.span) };
    (rule.axis == schema.axes[variable.indexed_axes()[0]].parent).then_some(implied)
}

fn replace(expr: &Expr, with: &dyn Fn(&Expr) -> Option<Expr>) -> Expr {
    let mut result = with(expr).unwrap_or_else(|| expr.clone());
    let parts: Vec<&mut Expr> = match &mut result {
        Expr::ElementAt(_, positions) => positions.iter_mut().map(|(_, at)| at).collect(),
        Expr::Cell { indexes, .. } => indexes.iter_mut().collect(),
        Expr::Abs(inner) => vec![inner],
        Expr::Binary(_, sides) => sides.iter_mut().collect(),
        _ => Vec::new(),
    };
    parts.into_iter().for_each(|part| *part = replace(part, with));
    result
}

/// Derives `sorted`, and `distinct` if it is strict, from a rule such as `A[i] < A[i + 1]`.
fn implied_order(schema: &Schema, rule: &Rule) -> Vec<Predicate> {
    let element = |expr: &Expr| match expr {
        Expr::Cell { array, indexes, .. } if indexes.len() == 1 => {
            Some((*array, offset_index(&indexes[0])?))
        }
        _ => None,
    };
    let mut predicates = Vec::new();
    if let Predicate::Compare(left, relation @ (Relation::Less | Relation::AtMost), right) =
        &rule.predicate
        && let Some((var, (index, left_offset))) = element(left)
        && let Some((right_var, (right_index, right_offset))) = element(right)
        && (var, index) == (right_var, right_index)
        && left_offset.abs_diff(right_offset) == 1
        && schema.variables[var].block == rule.axis
    {
        predicates.push(Predicate::Sorted { var, descending: left_offset > right_offset });
        if *relation == Relation::Less {
            predicates.push(Predicate::Distinct { tuple: vec![var], unordered: false });
        }
    }
    predicates
}
