//! Keeps each sum within its bounds while its terms are chosen one by one.

use super::partial::PartialInput;
use crate::Interval;
use crate::propagate::Target;
use crate::schema::{AxisId, FoldId, FoldKind};

/// The bounds on the terms of one sum that are not chosen yet.
struct SumBounds {
    fold: FoldId,
    /// The bounds on the current term and the later ones together.
    remaining: Interval,
    /// The bounds on any one term.
    per_term: Interval,
    /// The bounds on the current term.
    current: Interval,
}

/// The sums over the arrays and repeats that are being built, outermost first.
#[derive(Default)]
pub(super) struct Sums(Vec<SumBounds>);

impl Sums {
    /// The number of open sums. Given it as `depth`, other methods act on the sums opened since.
    pub(super) fn depth(&self) -> usize {
        self.0.len()
    }

    pub(super) fn open(&mut self, partial: &PartialInput, axis: AxisId) {
        for (id, fold) in partial.scope.schema.folds.iter().enumerate() {
            if fold.over == axis && fold.kind == FoldKind::Sum {
                let remaining =
                    partial.allowed_total(id).intersect(self.allowed(partial, Target::Fold(id)));
                let per_term = partial.propagator(Target::Fold(id)).bounds_of(&fold.term);
                let per_term = per_term.unwrap_or(fold.term_bounds.hull(Interval::point(0)));
                self.0.push(SumBounds { fold: id, remaining, per_term, current: Interval::ALL });
            }
        }
    }

    /// Bounds the current term of each sum. `terms_left` includes the current one.
    pub(super) fn allot(&mut self, depth: usize, terms_left: usize, is_fair: bool) {
        let terms_left = terms_left as i128;
        for SumBounds { remaining, per_term, current, .. } in &mut self.0[depth..] {
            *current = remaining.minus(per_term.times(Interval::point(terms_left - 1)));
            // A term gets about twice its even share at most, or the first few would take it all.
            if is_fair && per_term.low >= 0 && terms_left > 2 {
                let even = (remaining.high / terms_left).saturating_add(1);
                let share = even.saturating_mul(2).saturating_sub(per_term.low);
                current.high = current.high.min(share.max(current.low).max(per_term.low));
            }
        }
    }

    pub(super) fn allowed(&self, partial: &PartialInput, target: Target) -> Interval {
        let (propagator, folds) = (partial.propagator(target), &partial.scope.schema.folds);
        let applying = self.0.iter().filter(|it| propagator.is_inside(&folds[it.fold]));
        applying
            .filter_map(|it| propagator.narrow(&folds[it.fold].term, it.current))
            .fold(Interval::ALL, Interval::intersect)
    }

    /// Subtracts the terms of the item that has just been finished.
    pub(super) fn spend(&mut self, partial: &PartialInput, depth: usize) {
        for SumBounds { fold, remaining, .. } in &mut self.0[depth..] {
            let term = &partial.scope.schema.folds[*fold].term;
            let term = partial.propagator(Target::Fold(*fold)).bounds_of(term);
            *remaining = remaining.minus(term.unwrap_or(Interval::point(0)));
        }
    }

    pub(super) fn close(&mut self, depth: usize) {
        self.0.truncate(depth);
    }
}
