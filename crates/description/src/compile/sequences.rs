//! Finds the values of a repeat, or of paired arrays, that form one rising sequence, as `L <= R` and `R[i] < L[i + 1]` do.
//!
//! Chosen one by one, such values would run out of room within a few rounds. So implied rules make
//! the generator draft them together, and keep the number of rounds to what fits.

use super::indexes::offset_index;
use crate::operator::Operator;
use crate::propagate::{Propagator, Target};
use crate::schema::{AxisId, Expr, Predicate, Relation, Role, Rule, Schema, Sequence, VarId};
use crate::{Interval, Scope};

/// How many upper bounds of a sequence get a rule of their own.
const MAX_BOUNDS: usize = 4;

/// A difference constraint: `less + gap <= more`, where `more` is `shift` rounds after `less`.
struct Step {
    less: VarId,
    gap: Expr,
    more: VarId,
    shift: i128,
    rule: usize,
}

pub(super) fn imply(schema: &mut Schema) {
    let steps = steps(schema);
    let mut taken: Vec<VarId> = Vec::new();
    for across in steps.iter().filter(|step| step.shift.abs() == 1) {
        if taken.contains(&across.less) || taken.contains(&across.more) {
            continue;
        }
        let Some(path) = longest_path(&steps, across.more, across.less) else { continue };
        let within = path.iter().map(|step| (step.more, step.gap.clone()));
        let steps = Vec::from_iter([(across.more, across.gap.clone())].into_iter().chain(within));
        if steps.iter().any(|(var, _)| taken.contains(var)) {
            continue;
        }
        taken.extend(steps.iter().map(|(var, _)| var));
        let repeat = schema.variables[across.less].axis;
        if !schema.axes[repeat].is_repeat && steps.len() == 1 && is_sorted(schema, across.less) {
            continue;
        }
        let mut predicates = room(schema, repeat, &steps);
        predicates.push(Predicate::Sequence(Sequence { steps, is_reversed: across.shift < 0 }));
        let (axis, span) = (schema.axes[repeat].parent, schema.rules[across.rule].span.clone());
        let rule = |predicate| Rule { is_implied: true, ..Rule::new(predicate, axis, &span) };
        schema.rules.extend(predicates.into_iter().map(rule));
    }
}

/// Whether an implied `sorted` already drafts the array in order.
fn is_sorted(schema: &Schema, array: VarId) -> bool {
    let mut predicates = schema.rules.iter().map(|rule| &rule.predicate);
    predicates.any(|it| matches!(it, Predicate::Sorted { var, .. } if *var == array))
}

/// The difference constraints whose gap is never negative.
fn steps(schema: &Schema) -> Vec<Step> {
    let bounds = Vec::from_iter(schema.variables.iter().map(|it| it.domain.hull()));
    let scope = Scope::empty(schema);
    let never_falls = |step: &Step| {
        let propagator = Propagator::new(&scope, &bounds, Target::Var(step.more));
        propagator.bounds_of(&step.gap).is_some_and(|gap| gap.low >= 0)
    };
    let rules = schema.rules.iter().enumerate().filter(|(_, rule)| !rule.is_implied);
    rules.flat_map(|(id, rule)| steps_of(schema, id, &rule.predicate, &never_falls)).collect()
}

/// The steps that follow from a part of a rule. Those of an `or` are in each of its branches.
fn steps_of(
    schema: &Schema,
    rule: usize,
    part: &Predicate,
    never_falls: &dyn Fn(&Step) -> bool,
) -> Vec<Step> {
    let of_parts = part.parts().iter().map(|it| steps_of(schema, rule, it, never_falls));
    let ends = |step: &Step| (step.less, step.more, step.shift);
    match part {
        Predicate::Compare(left, relation, right) if *relation != Relation::Differs => {
            let orders = [[left, right], [right, left]].into_iter();
            let orders = orders.take(if *relation == Relation::Equal { 2 } else { 1 });
            let margin = (*relation == Relation::Less).into();
            orders
                .filter_map(|sides| step(schema, rule, sides, margin))
                .filter(never_falls)
                .collect()
        }
        Predicate::Any(_) => {
            let common = of_parts.reduce(|mut common, steps| {
                common.retain(|step| steps.iter().any(|it| ends(it) == ends(step)));
                common
            });
            common.into_iter().flatten().map(|step| Step { gap: Expr::Number(0), ..step }).collect()
        }
        _ => of_parts.flatten().collect(),
    }
}

/// Reads `left + margin <= right` as a step, if just two of its summands belong to one repeat.
fn step(schema: &Schema, id: usize, [left, right]: [&Expr; 2], margin: i128) -> Option<Step> {
    let rule = &schema.rules[id];
    let (mut summands, mut ends) = (vec![(left, true), (right, false)], [None, None]);
    let mut gap = Expr::Number(margin);
    while let Some((summand, is_added)) = summands.pop() {
        let end = match summand {
            Expr::Binary(operator @ (Operator::Add | Operator::Subtract), sides) => {
                summands.push((&sides[0], is_added));
                summands.push((&sides[1], is_added == (*operator == Operator::Add)));
                continue;
            }
            Expr::Var(var)
                if rule.indexes.is_empty() && schema.variables[*var].axis == rule.axis =>
            {
                (*var, 0)
            }
            Expr::Cell { array, indexes, is_free: true } if rule.indexes.len() == 1 => {
                (*array, offset_index(&indexes[0])?.1)
            }
            _ => {
                let operator = if is_added { Operator::Add } else { Operator::Subtract };
                gap = Expr::binary(gap, operator, summand.clone());
                continue;
            }
        };
        if ends[usize::from(is_added)].replace(end).is_some() {
            return None;
        }
    }
    let [(more, later), (less, earlier)] = [ends[0]?, ends[1]?];
    let repeat = schema.variables[less].axis;
    let is_plain = |var: VarId| {
        let it = &schema.variables[var];
        (it.role, it.axis, it.presence) == (Role::Explicit, repeat, None)
            && it.dimensions.len() <= 1
    };
    let is_step = is_plain(less) && is_plain(more) && is_outside(schema, &gap, repeat);
    is_step.then_some(Step {
        less,
        gap,
        more,
        shift: later.saturating_sub(earlier).max(-2),
        rule: id,
    })
}

/// Whether the expression has one value for the whole of the repeat.
fn is_outside(schema: &Schema, expr: &Expr, repeat: AxisId) -> bool {
    let mut is_outside = true;
    schema.walk(expr, &mut |part| {
        let is_around =
            |var: VarId| schema.is_under(schema.axes[repeat].parent, schema.variables[var].axis);
        is_outside &= part.variable().is_none_or(is_around)
            && !matches!(part, Expr::Index(_) | Expr::Position(_));
    });
    is_outside
}

/// Steps within a round from `start` to `end`, through as many variables as a greedy walk finds.
fn longest_path(steps: &[Step], start: VarId, end: VarId) -> Option<Vec<&Step>> {
    let within = || steps.iter().filter(|step| step.shift == 0);
    // The variables that lead to the end.
    let mut order = vec![end];
    let count_of_next = |var: VarId| within().filter(|step| step.less == var).count();
    let mut at = 0;
    while let Some(&more) = order.get(at) {
        for step in within().filter(|step| step.more == more) {
            if !order.contains(&step.less) {
                order.push(step.less);
            }
        }
        at += 1;
    }
    let (mut path, mut here) = (Vec::<&Step>::new(), start);
    while here != end {
        order.retain(|&var| var != here);
        let options = within().filter(|step| step.less == here && order.contains(&step.more));
        // A chain is transitive, so its next variable is the one with the most after it.
        let step = options.max_by_key(|step| (step.more != end, count_of_next(step.more)))?;
        here = step.more;
        path.push(step);
    }
    Some(path)
}

/// Says that the gaps of all the rounds fit below each upper bound of the greatest variable.
fn room(schema: &Schema, repeat: AxisId, steps: &[(VarId, Expr)]) -> Vec<Predicate> {
    let (axis, last) = (&schema.axes[repeat], steps[steps.len() - 1].0);
    let [Interval { low, .. }, Interval { high, .. }] =
        [steps[0].0, last].map(|var| schema.variables[var].domain.hull());
    let upper_bounds = schema.rules.iter().filter_map(|rule| match &rule.predicate {
        Predicate::Compare(
            Expr::Var(var),
            relation @ (Relation::Less | Relation::AtMost),
            bound,
        ) if *var == last
            && !bound.is_big()
            && !matches!(bound, Expr::Number(_))
            && is_outside(schema, bound, repeat) =>
        {
            Some(bound.clone().plus(-i128::from(*relation == Relation::Less)))
        }
        _ => None,
    });
    let add = |sum, (_, gap): &(VarId, Expr)| Expr::binary(sum, Operator::Add, gap.clone());
    let per_round = steps[1..].iter().fold(steps[0].1.clone(), add);
    let needed = Expr::binary(axis.length.clone(), Operator::Multiply, per_round);
    let fits = |high: Expr| {
        // The first round has no gap before it.
        let room = add(high.plus(-low), &steps[0]);
        let is_empty = Predicate::Compare(axis.length.clone(), Relation::AtMost, Expr::Number(0));
        Predicate::Any(vec![is_empty, Predicate::Compare(needed.clone(), Relation::AtMost, room)])
    };
    let bounds = upper_bounds.take(MAX_BOUNDS).chain([Expr::Number(high)]);
    bounds.filter(|_| axis.presence.is_none()).map(fits).collect()
}
