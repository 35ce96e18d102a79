//! How much a pass tries to remove: a binary search that costs few runs when nothing can go.

use std::ops::Range;

use Reduction::{Bit, Half, Probe, To};
use gridcheck_model::Steps;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Reduction {
    /// Down to this height.
    To(u64),
    Half,
    /// Down by this small amount. If that loses the failure, the `Bit` steps are skipped.
    Probe(u64),
    /// Down by this power of two, once a probe has kept the failure.
    Bit(u32),
}

impl Reduction {
    /// The amount to subtract from something that is `height` above its simplest value.
    fn amount(self, height: u64) -> Option<u64> {
        let amount = match self {
            To(level) => height.checked_sub(level)?,
            Half => height / 2,
            Probe(amount) => amount,
            Bit(bit) => 1 << bit,
        };
        (1..=height).contains(&amount).then_some(amount)
    }
}

/// Tries each reduction on each target in turn. `height` says how far a target can be lowered.
pub(super) fn try_reductions<'a, Target: 'a, Input: 'a>(
    targets: Vec<Target>,
    height: impl Fn(&Target) -> u64 + 'a,
    lower: impl Fn(&Target, u64) -> Option<Input> + 'a,
) -> Steps<'a, Input> {
    let first = [To(0), To(1), To(2), Half, Probe(1), Probe(2)];
    let reductions = move || first.into_iter().chain((0..u64::BITS).rev().map(Bit));
    let steps = (0..targets.len())
        .flat_map(move |target| reductions().map(move |reduction| (target, reduction)));
    let mut resumed = None;
    Steps::lazy(steps, move |(target, reduction)| {
        // A pass is resumed at the step that has just succeeded, so the first step tells which did.
        let (at_target, at_reduction) = *resumed.get_or_insert((target, reduction));
        let is_open = at_target == target && matches!(at_reduction, Probe(_) | Bit(_));
        let is_due = match reduction {
            Probe(_) => !is_open,
            Bit(_) => is_open,
            To(_) | Half => true,
        };
        let amount = is_due.then(|| reduction.amount(height(&targets[target])))??;
        lower(&targets[target], amount)
    })
}

/// Splits `0..length` into halves, quarters and so on: down to sixteenths, or singles if short.
pub(super) fn chunks(length: usize) -> Vec<Range<usize>> {
    let finest = if length <= 128 { 1 } else { length.div_ceil(16) };
    let sizes = std::iter::successors(Some(length.div_ceil(2)), |&size| {
        (size > finest).then_some(size.div_ceil(2))
    });
    let of_size =
        |size: usize| (0..length).step_by(size.max(1)).map(move |at| at..length.min(at + size));
    sizes.flat_map(of_size).collect()
}
