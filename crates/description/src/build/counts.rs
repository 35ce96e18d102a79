//! Adjusts the draft of an array to satisfy the rules on its `count`, `min` and `max`.

use super::partial::PartialInput;
use crate::schema::{Expr, Fold, FoldKind, VarId};
use crate::{Interval, Set};
use gridcheck_model::Draw;

/// How many of an array's values must be in the set `counted`.
struct Quota {
    counted: Set,
    allowed: Interval,
    /// Which elements are counted, or `None` for all.
    indexes: Option<Vec<bool>>,
}

struct Draft<'a> {
    values: &'a mut [i64],
    domain: &'a Set,
    simplest: i64,
    /// The bounds of each element. Empty if every element may take the whole domain.
    bounds: &'a [Interval],
}

impl Quota {
    fn counts(&self, index: usize, value: i64) -> i128 {
        (self.indexes.as_ref().is_none_or(|it| it[index]) && self.counted.contains(value)).into()
    }

    /// How far a count is outside the allowed ones.
    fn shortfall(&self, count: i128) -> i128 {
        self.allowed.low.saturating_sub(count).max(count.saturating_sub(self.allowed.high)).max(0)
    }
}

fn satisfy_quotas(draft: &mut Draft, quotas: &[Quota], draw: &mut Draw) {
    for (index, value) in draft.values.iter_mut().enumerate() {
        if !draft.domain.contains(*value)
            || draft.bounds.get(index).is_some_and(|it| !it.contains(*value))
        {
            let range = draft.bounds.get(index).copied().unwrap_or(Interval::ALL);
            *value = draft.domain.within(range).nearest(*value).unwrap_or(*value);
        }
    }
    let total =
        |quota: &Quota| draft.values.iter().enumerate().map(|(at, &it)| quota.counts(at, it)).sum();
    let mut counts: Vec<i128> = quotas.iter().map(total).collect();
    for (id, quota) in quotas.iter().enumerate() {
        let possible = quota.allowed.intersect(Interval::new(0, draft.values.len() as i128));
        if possible.is_empty() || possible.contains(counts[id]) {
            continue;
        }
        // The goal is usually the nearest allowed count, and otherwise an extreme or a random one.
        let goal = match draw.below(4) {
            0 | 1 => counts[id].clamp(possible.low, possible.high),
            2 => draw.pick(&[possible.low, possible.high]),
            _ => possible.low + i128::from(draw.up_to((possible.high - possible.low) as u64)),
        };
        let options = if counts[id] > goal {
            draft.domain.without(&quota.counted)
        } else {
            draft.domain.intersect(&quota.counted)
        };
        let others = quotas.iter().filter(|other| !std::ptr::eq(*other, quota));
        let harmless =
            others.fold(options.clone(), |options, other| options.without(&other.counted));
        for options in [harmless, options].iter().filter(|options| !options.is_empty()) {
            replace(draft, quotas, &mut counts, (id, goal), options, draw);
        }
    }
}

/// Writes `options` at random indexes, wherever that nears the goal and harms no other quota.
fn replace(
    draft: &mut Draft,
    quotas: &[Quota],
    counts: &mut [i128],
    (id, goal): (usize, i128),
    options: &Set,
    draw: &mut Draw,
) {
    let mut indexes: Vec<_> = (0..draft.values.len()).collect();
    while counts[id] != goal && !indexes.is_empty() {
        let index = indexes.swap_remove(indexes.len() - 1 - draw.below(indexes.len()));
        let old = draft.values[index];
        let new = match draw.below(2) {
            0 => options.nearest(draft.simplest).unwrap_or(old),
            _ => options.nth(draw.up_to(options.last_index())),
        };
        let change = |quota: &Quota| quota.counts(index, new) - quota.counts(index, old);
        let is_harmless = |(other, (quota, &count)): (usize, (&Quota, &i128))| {
            other == id || quota.shortfall(count + change(quota)) <= quota.shortfall(count)
        };
        if change(&quotas[id]) == (goal - counts[id]).signum()
            && draft.bounds.get(index).is_none_or(|range| range.contains(new))
            && quotas.iter().zip(&*counts).enumerate().all(is_harmless)
        {
            counts.iter_mut().zip(quotas).for_each(|(count, quota)| *count += change(quota));
            draft.values[index] = new;
        }
    }
}

/// Changes `values`, the variable's draft, to satisfy the bounds on its counts and extremes.
pub(super) fn adjust(
    partial: &mut PartialInput,
    var: VarId,
    values: &mut [i64],
    draw: impl FnOnce() -> Draw<'static>,
) {
    let schema = partial.scope.schema;
    let folds = schema.folds.iter().enumerate();
    let own = folds
        .filter(|(_, fold)| matches!(fold.term, Expr::Var(it) | Expr::Border(it) if it == var));
    let quotas: Vec<_> =
        own.filter_map(|(id, fold)| quota(partial, fold, partial.allowed_total(id))).collect();
    if quotas.is_empty() || partial.domains[var].is_empty() {
        return;
    }
    let (axis, mut bounds) = (schema.variables[var].axis, Vec::new());
    if !partial.plan.variables[var].per_item.is_empty() {
        let within = schema.enclosing(axis);
        for item in partial.scope.group(within, axis).unwrap_or_default() {
            partial.scope.seek(axis, item);
            bounds.push(partial.allowed(var, Interval::ALL));
        }
        partial.scope.leave(within, axis);
    }
    let (domain, simplest) = (&partial.domains[var], schema.variables[var].simplest);
    satisfy_quotas(&mut Draft { values, domain, simplest, bounds: &bounds }, &quotas, &mut draw());
}

fn quota(partial: &PartialInput, fold: &Fold, allowed: Interval) -> Option<Quota> {
    let scope = &partial.scope;
    // `max(A) >= K` is the quota that at least one value is K or more.
    let (counted, allowed) = match &fold.kind {
        FoldKind::Count(members) => (scope.set(members).ok()?, allowed),
        FoldKind::Max => (Set::of([Interval::at_least(allowed.low)]), Interval::at_least(1)),
        FoldKind::Min => (Set::of([Interval::at_most(allowed.high)]), Interval::at_least(1)),
        FoldKind::Sum => return None,
    };
    let indexes = matches!(fold.term, Expr::Border(_)).then(|| {
        let mut indexes = Vec::new();
        scope.for_each(fold.within, fold.over, || {
            indexes.push(scope.is_selected(&fold.term).is_ok())
        });
        indexes
    });
    Some(Quota { counted, allowed, indexes })
}
