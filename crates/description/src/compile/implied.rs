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
                    !cells.iter().any(|cell| is_same_item(&self.schema, &rule, cell, part));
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
        let last = sides.each_ref().map(|side| self.schema.mentions([&side.expr]).pop());
        let (deep, mut sides) = (usize::from(sides[1].axis > sides[0].axis), sides);
        let axis = sides[1 - deep].axis;
        if sides[deep].axis == axis || last[1 - deep] <= last[deep] {
            return Ok(());
        }
        while sides[deep].axis > axis {
            let kind = if deep == 0 { FoldKind::Max } else { FoldKind::Min };
            sides[deep] = self.fold(kind, sides[deep].clone(), &rule.span)?;
        }
        let [left, right] = sides.map(|side| side.expr);
        self.imply(Predicate::Compare(left, *relation, right), axis, &rule.span)
    }
}

/// Whether one implied rule serves both cells. For `x[i]` and `y[i]` in a repeat or in a compound
/// rule it does, which halves the work of a rule such as `(x[i], y[i]) != (x[i + 1], y[i + 1])`.
fn is_same_item(schema: &Schema, rule: &Rule, cell: &Expr, other: &Expr) -> bool {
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
    let (mut bound, mut positions) = (vec![None; rule.indexes.len()], Vec::new());
    for (&axis, index) in variable.indexed_axes().iter().zip(indexes) {
        match offset_index(index) {
            Some((free, offset)) if bound[free].is_none() => {
                bound[free] = Some(Expr::Position(axis).plus(-offset));
            }
            _ => positions.push((axis, index.clone())),
        }
    }
    let bound: Vec<Expr> = bound.into_iter().collect::<Option<_>>()?;
    let element = |var| {
        if positions.is_empty() { Expr::Var(var) } else { Expr::ElementAt(var, positions.clone()) }
    };
    let rewrite = |expr: &Expr| {
        let expr = replace(expr, &|part| {
            part.variable().filter(|_| is_same_item(schema, rule, cell, part)).map(element)
        });
        replace(&expr, &|part| {
            if let Expr::Index(free) = *part { Some(bound[free].clone()) } else { None }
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
        && let (Some((var, (free, low))), Some((other, (same, high)))) =
            (element(left), element(right))
        && (var, free, low.abs_diff(high), schema.variables[var].block)
            == (other, same, 1, rule.axis)
    {
        predicates.push(Predicate::Sorted { var, descending: low > high });
        if *relation == Relation::Less {
            predicates.push(Predicate::Distinct { tuple: vec![var], unordered: false });
        }
    }
    predicates
}
