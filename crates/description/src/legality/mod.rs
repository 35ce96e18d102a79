//! Checks an input against the rules. This module alone decides what is legal.
//!
//! A rule that needs a value which has not been read or built yet counts as satisfied.

mod graphs;

use rustc_hash::FxHashSet;

use crate::operator::{NoValue, pair};
use crate::print::print_lines;
use crate::schema::{AxisId, Expr, Line, Predicate, ROOT, Relation, Repeat, Rule, VarId, decimal};
use crate::{Scope, ValueId, big, primes};
pub(crate) use graphs::edges;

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
        _ if !applies(scope, rule) => Ok(()),
        Predicate::Compare(..)
        | Predicate::In(..)
        | Predicate::Prime { .. }
        | Predicate::All(_)
        | Predicate::Any(_) => at_every_index(scope, rule, 0, 1),
        Predicate::Distinct { tuple, unordered } => distinct(scope, rule.axis, tuple, *unordered),
        Predicate::Sorted { descending: true, .. } | Predicate::Sequence(_) => Ok(()),
        Predicate::Sorted { var, .. } => sorted(scope, rule.axis, *var),
        Predicate::Connected(graph) => graphs::connected(scope, rule.axis, graph),
        Predicate::Acyclic(graph) => graphs::acyclic(scope, rule.axis, graph),
        Predicate::Numeral(var) if scope.digits(*var).is_ok_and(|it| !big::is_well_formed(it)) => {
            Err(Violation { location: None, detail: "this is no whole number".to_owned() })
        }
        Predicate::Numeral(_) => Ok(()),
        Predicate::Unambiguous => unambiguous(scope, rule.axis),
    }
}

/// Whether no `if` or `or` excuses the rule at the current item.
pub(crate) fn applies(scope: &Scope, rule: &Rule) -> bool {
    rule.unless.as_ref().is_none_or(|excuse| !holds(scope, excuse))
}

/// Whether a condition is satisfied at the current item, or cannot be decided yet.
pub(crate) fn holds(scope: &Scope, predicate: &Predicate) -> bool {
    matches!(truth(scope, predicate), Ok(true) | Err(NoValue::Unknown | NoValue::Absent))
}

fn truth(scope: &Scope, predicate: &Predicate) -> Result<bool, NoValue> {
    match predicate {
        Predicate::Compare(left, relation, right) => {
            let order = if left.is_big() || right.is_big() {
                let (left, right) = pair(scope.numeral(left), scope.numeral(right))?;
                big::compare(&left, &right)
            } else {
                scope.both(left, right).map(|(left, right)| left.cmp(&right))?
            };
            Ok(match relation {
                Relation::Less => order.is_lt(),
                Relation::AtMost => order.is_le(),
                Relation::Equal => order.is_eq(),
                Relation::Differs => order.is_ne(),
            })
        }
        Predicate::In(subject, members) => scope.is_member(scope.value(subject)?, members),
        Predicate::Prime { subject, is_prime } => match u64::try_from(scope.value(subject)?.max(0))
        {
            Ok(number) => Ok(primes::is_prime(number) == *is_prime),
            Err(_) => Err(NoValue::Illegal("tests a number beyond 64 bits")),
        },
        Predicate::All(parts) => joined(scope, parts, false),
        Predicate::Any(parts) => joined(scope, parts, true),
        _ => Err(NoValue::Unknown),
    }
}

/// The truth of an `and` or an `or`. One part that is `decisive` settles it whatever fails in the
/// others, as in `b = 0 or a % b = 0`. But a rule applies only where all its names occur.
fn joined(scope: &Scope, parts: &[Predicate], decisive: bool) -> Result<bool, NoValue> {
    let (mut is_settled, mut is_unknown, mut fault) = (false, false, None);
    for part in parts {
        match truth(scope, part) {
            Ok(value) => is_settled |= value == decisive,
            Err(NoValue::Absent) => return Err(NoValue::Absent),
            Err(NoValue::Unknown) => is_unknown = true,
            Err(reason) => fault = Some(reason),
        }
    }
    // A part that is unknown may yet be absent, so it keeps even a false `and` open.
    match fault {
        _ if is_unknown => Err(NoValue::Unknown),
        Some(reason) if !is_settled => Err(reason),
        _ => Ok(is_settled == decisive),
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
            Expr::BigVar(var) => {
                let digits = scope.siblings(scope.schema.variables[*var].axis);
                locations.extend(digits.map(|items| (*var, items.start)));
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
                let total = scope.value(part).map(|total| decimal(total, fold.places, false));
                folds.extend(total.map(|total| format!("it comes to {total}")));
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
    let mut seen = FxHashSet::default();
    let repeated = items(scope, within, tuple).find(|&item| !seen.insert(key(item)));
    blame(tuple[tuple.len() - 1], repeated, "this has occurred before")
}

fn sorted(scope: &Scope, within: AxisId, var: VarId) -> Verdict {
    let (column, mut previous) = (&scope.values.columns[var], i64::MIN);
    let falls = |&item: &usize| column[item] < std::mem::replace(&mut previous, column[item]);
    blame(var, items(scope, within, &[var]).find(falls), "this is less than the one before")
}

/// Checks that a finished round does not print like the end of its repeat. Only built inputs can.
fn unambiguous(scope: &Scope, axis: AxisId) -> Verdict {
    let Some(repeat) = find_repeat(&scope.schema.lines, axis) else { return Ok(()) };
    let mut text = String::new();
    print_lines(scope, &repeat.body, &mut text);
    let is_last = scope.position(axis).is_ok_and(|(position, rounds)| position + 1 == rounds);
    let is_ambiguous = match (&repeat.terminator, text.lines().next()) {
        (_, None) => true,
        (Some(words), Some(first)) => first.split_ascii_whitespace().eq(words),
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
        Line::OneOf { alternatives, .. } => {
            alternatives.iter().find_map(|it| find_repeat(&it.body, axis))
        }
        Line::Row(_) => None,
    })
}

/// Fails at the variable's offending item, if there is one.
fn blame(var: VarId, item: Option<usize>, detail: &str) -> Verdict {
    let Some(item) = item else { return Ok(()) };
    Err(Violation { location: Some((var, item)), detail: detail.to_owned() })
}
