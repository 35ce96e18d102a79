//! Checks an input against the rules. This file alone decides what is legal.
//!
//! A rule that needs a value which has not been read or built yet counts as satisfied.

use std::collections::HashSet;

use crate::operator::NoValue;
use crate::print::print_lines;
use crate::schema::{AxisId, Expr, Graph, Line, Predicate, ROOT, Relation, Repeat, Rule, VarId};
use crate::{Scope, ValueId};

/// The most combinations of free indexes that one rule is checked on.
const MAX_COMBINATIONS: usize = 1 << 25;

/// How a rule fails.
pub(crate) struct Violation {
    /// The variable and the item that an error message points at.
    pub(crate) location: Option<ValueId>,
    /// An explanation, or empty if quoting the rule is enough.
    pub(crate) detail: String,
}

type Verdict = Result<(), Violation>;

pub(crate) fn is_legal(scope: &Scope) -> bool {
    violations(scope).next().is_none()
}

/// The first violation of each rule that has one. Implied rules are skipped.
pub(crate) fn violations<'a>(scope: &'a Scope) -> impl Iterator<Item = (&'a Rule, Violation)> {
    let rules = scope.schema.rules.iter().filter(|rule| !rule.is_implied);
    rules.filter_map(|rule| {
        Some((rule, scope.each(ROOT, rule.axis, &mut || check_rule(scope, rule)).err()?))
    })
}

/// Checks a rule at the current item of its axis.
pub(crate) fn check_rule(scope: &Scope, rule: &Rule) -> Verdict {
    match &rule.predicate {
        Predicate::Compare(..) | Predicate::In(..) => at_every_index(scope, rule, 0, 1),
        Predicate::Distinct { tuple, unordered } => distinct(scope, rule.axis, tuple, *unordered),
        Predicate::Sorted { descending: true, .. } => Ok(()),
        Predicate::Sorted { var, .. } => sorted(scope, rule.axis, *var),
        Predicate::Connected(graph) => connected(scope, rule.axis, graph),
        Predicate::Unambiguous => unambiguous(scope, rule.axis),
    }
}

/// Whether a comparison or an `in` is satisfied at the current item, or cannot be decided yet.
pub(crate) fn holds(scope: &Scope, predicate: &Predicate) -> bool {
    matches!(truth(scope, predicate), Ok(true) | Err(NoValue::Unknown | NoValue::Absent))
}

fn truth(scope: &Scope, predicate: &Predicate) -> Result<bool, NoValue> {
    match predicate {
        Predicate::Compare(left, relation, right) => {
            let (left, right) = scope.both(left, right)?;
            Ok(match relation {
                Relation::Less => left < right,
                Relation::AtMost => left <= right,
                Relation::Equal => left == right,
                Relation::Differs => left != right,
            })
        }
        Predicate::In(subject, members) => scope.is_member(scope.value(subject)?, members),
        _ => Err(NoValue::Unknown),
    }
}

/// Tries every value of the free indexes from `index` on. Earlier ones have `before` combinations.
fn at_every_index(scope: &Scope, rule: &Rule, index: usize, before: usize) -> Verdict {
    let Some(&(axis, offset)) = rule.indexes.get(index) else {
        return if holds(scope, &rule.predicate) {
            Ok(())
        } else {
            Err(explain(scope, &rule.predicate))
        };
    };
    let length = scope.value(&scope.schema.axes[axis].length).unwrap_or(0).max(0);
    let combinations = before.saturating_mul(usize::try_from(length).unwrap_or(usize::MAX));
    if scope.group(scope.schema.enclosing(axis), axis).is_none_or(|items| items.is_empty()) {
        return Ok(());
    }
    if combinations > MAX_COMBINATIONS {
        let detail =
            format!("it has more than {MAX_COMBINATIONS} combinations of indexes to check");
        return Err(Violation { location: None, detail });
    }
    (0..length).try_for_each(|position| {
        scope.indexes[index].set(position.saturating_sub(offset));
        at_every_index(scope, rule, index + 1, combinations)
    })
}

/// Blames the last value that the predicate reads, and reports a fold's total if there is just one.
fn explain(scope: &Scope, predicate: &Predicate) -> Violation {
    let (mut locations, mut folds) = (Vec::new(), Vec::new());
    let mut parts = predicate.expressions();
    while let Some(part) = parts.pop() {
        match part {
            Expr::Var(var) | Expr::Border(var) => {
                locations.push((*var, scope.current(scope.schema.variables[*var].axis)));
            }
            Expr::Cell { array, indexes, .. } => {
                locations.extend(scope.cell(part).map(|item| (*array, item)));
                parts.extend(indexes);
            }
            Expr::Fold(id) => {
                let fold = &scope.schema.folds[*id];
                for &var in &fold.variables {
                    let axis = scope.schema.variables[var].axis;
                    if scope.schema.is_under(axis, fold.within) {
                        let last = scope.group(fold.within, axis).and_then(Iterator::last);
                        locations.extend(last.map(|item| (var, item)));
                    }
                }
                folds.extend(scope.value(part).map(|total| format!("it comes to {total}")));
            }
            Expr::Abs(inner) => parts.push(inner),
            Expr::Binary(_, sides) => parts.extend(sides.iter()),
            _ => {}
        }
    }
    let detail = match truth(scope, predicate) {
        Err(NoValue::Illegal(reason)) => format!("it {reason}"),
        _ if folds.len() == 1 => folds.concat(),
        _ => String::new(),
    };
    Violation { location: locations.into_iter().max(), detail }
}

/// The items under the current item of `within` at which the whole tuple has values.
fn items(scope: &Scope, within: AxisId, tuple: &[VarId]) -> impl Iterator<Item = usize> {
    let (schema, values) = (scope.schema, &scope.values);
    let items = scope.group(within, schema.variables[tuple[0]].axis).unwrap_or_default();
    items.filter(move |&item| {
        tuple.iter().all(|&var| item < values.columns[var].len() && values.has(schema, var, item))
    })
}

/// A tuple in a form that is quick to hash. Up to two values need no allocation.
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct TupleKey([i64; 2], Box<[i64]>);

impl TupleKey {
    pub(crate) fn new(mut tuple: impl Iterator<Item = i64>, unordered: bool) -> Self {
        let mut pair = [0; 2].map(|none| tuple.next().unwrap_or(none));
        if unordered {
            pair.sort_unstable();
        }
        Self(pair, tuple.collect())
    }
}

fn distinct(scope: &Scope, within: AxisId, tuple: &[VarId], unordered: bool) -> Verdict {
    let key =
        |item| TupleKey::new(tuple.iter().map(|&var| scope.values.columns[var][item]), unordered);
    let mut seen = HashSet::new();
    let repeated = items(scope, within, tuple).find(|&item| !seen.insert(key(item)));
    blame(tuple[tuple.len() - 1], repeated, "this has occurred before")
}

fn sorted(scope: &Scope, within: AxisId, var: VarId) -> Verdict {
    let (column, mut previous) = (&scope.values.columns[var], i64::MIN);
    let falls = |&item: &usize| column[item] < std::mem::replace(&mut previous, column[item]);
    blame(var, items(scope, within, &[var]).find(falls), "this is less than the one before")
}

/// The edges under the current item of `within`, each as its item and its ends counted from 0.
pub(crate) fn edges(scope: &Scope, within: AxisId, graph: &Graph) -> Vec<(usize, [usize; 2])> {
    let vertex = |var: VarId, item: usize| {
        let number = i128::from(scope.values.columns[var][item]);
        usize::try_from(number - i128::from(graph.first_vertex)).unwrap_or(usize::MAX)
    };
    let edge = |(position, item)| {
        let from = graph.from.map_or(position + 1, |var| vertex(var, item));
        (item, [from, vertex(graph.to, item)])
    };
    let ends = [graph.from.unwrap_or(graph.to), graph.to];
    items(scope, within, &ends).enumerate().map(edge).collect()
}

fn connected(scope: &Scope, within: AxisId, graph: &Graph) -> Verdict {
    let ends = [graph.from.unwrap_or(graph.to), graph.to];
    let group = scope.group(within, scope.schema.variables[graph.to].axis);
    let is_whole = group
        .is_some_and(|items| ends.iter().all(|&var| scope.values.columns[var].len() >= items.end));
    let (true, Ok(vertices)) = (is_whole, scope.value(&graph.vertices)) else { return Ok(()) };
    let edges = edges(scope, within, graph);
    let location = edges.last().map(|&(item, _)| (graph.to, item));
    if vertices > edges.len() as i128 + 1 {
        return Err(Violation { location, detail: "there are too few edges".to_owned() });
    }
    let mut parents: Vec<_> = (0..vertices.max(0) as usize).collect();
    for (_, [from, to]) in edges {
        if from.max(to) < parents.len() {
            let (from, to) = (find_root(&mut parents, from), find_root(&mut parents, to));
            parents[from.max(to)] = from.min(to);
        }
    }
    let Some(apart) = (1..parents.len()).find(|&vertex| parents[vertex] == vertex) else {
        return Ok(());
    };
    let first = i128::from(graph.first_vertex);
    let detail = format!("no path leads from {first} to {}", first + apart as i128);
    Err(Violation { location, detail })
}

/// The representative of a vertex's component in a union-find forest.
fn find_root(parents: &mut [usize], mut vertex: usize) -> usize {
    while parents[vertex] != vertex {
        parents[vertex] = parents[parents[vertex]];
        vertex = parents[vertex];
    }
    vertex
}

/// Checks that a finished round does not print like the end of its repeat. Only built inputs can.
fn unambiguous(scope: &Scope, axis: AxisId) -> Verdict {
    let Some(repeat) = find_repeat(&scope.schema.lines, axis) else { return Ok(()) };
    let mut text = String::new();
    print_lines(scope, &repeat.body, &mut text);
    let is_last = scope.position(axis).is_ok_and(|(position, rounds)| position + 1 == rounds);
    let is_ambiguous = match (&repeat.terminator, text.lines().next()) {
        (_, None) => true,
        (Some(words), Some(first)) => first == words.join(" "),
        (None, Some(_)) => is_last && text.trim_ascii().is_empty(),
    };
    if is_ambiguous {
        return Err(Violation { location: None, detail: "a round looks like the end".to_owned() });
    }
    Ok(())
}

fn find_repeat(lines: &[Line], axis: AxisId) -> Option<&Repeat> {
    lines.iter().find_map(|line| match line {
        Line::Repeat(repeat) if repeat.axis == axis => Some(repeat),
        Line::Repeat(repeat) => find_repeat(&repeat.body, axis),
        _ => None,
    })
}

/// Fails at the variable's offending item, if there is one.
fn blame(var: VarId, item: Option<usize>, detail: &str) -> Verdict {
    let Some(item) = item else { return Ok(()) };
    Err(Violation { location: Some((var, item)), detail: detail.to_owned() })
}
