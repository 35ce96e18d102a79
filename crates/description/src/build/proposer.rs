//! The interface between the builder and whatever proposes values to it.

use super::partial::PartialInput;
use crate::Interval;
use crate::schema::{AxisId, Line, VarId};
use gridcheck_model::Draw;

/// For each variable, a first proposal for each item of its current array or repeat.
pub(crate) type Drafts = [Vec<i64>];

pub(crate) trait Proposer {
    const ON_REJECT: OnReject;

    /// Drafts `count` values for each variable of the axis. `None` is a dead end.
    fn draft(
        &mut self,
        partial: &PartialInput,
        axis: AxisId,
        count: usize,
        drafts: &mut Drafts,
    ) -> Option<()>;

    /// Proposes one value. `None` is a dead end.
    fn propose(&mut self, partial: &mut PartialInput, slot: &Slot) -> Option<i64>;

    /// The randomness that picks which drafted values are changed to satisfy a `count`.
    fn draw(&mut self) -> Draw<'static>;

    /// Whether the input is no longer wanted, which ends the build as a dead end.
    fn is_cancelled(&self) -> bool {
        false
    }
}

/// What the builder does with a proposal that the rules reject.
#[derive(PartialEq, Eq)]
pub(crate) enum OnReject {
    /// Report a dead end.
    Fail,
    /// Take the nearest legal value.
    Nearest,
    /// Take the nearest legal value, or failing that ask again for the value and then its round.
    Retry,
}

/// The value that the builder is asking for.
pub(crate) struct Slot<'a> {
    pub(crate) var: VarId,
    /// The bounds on the value. They contain a member of the variable's domain.
    pub(crate) range: Interval,
    /// The draft's value for this item, or `None` on a retry.
    pub(crate) drafted: Option<i64>,
    /// The lines of the variable's block, and how many times that block may occur in the input.
    pub(crate) block: (&'a [Line], usize),
}
