//! Repair: rebuilds an edited input by proposing its own values, which gives a nearby legal one.

use crate::build::{Drafts, OnReject, PartialInput, Plan, Proposer, Slot, build};
use crate::schema::{AxisId, ROOT, Schema};
use crate::{Scope, Values};
use gridcheck_model::Draw;

/// Values move into their bounds, and an array or a repeat is truncated or padded at its end.
pub(crate) fn repair(schema: &Schema, plan: &Plan, edited: &Values) -> Option<Values> {
    build(schema, plan, &mut Edited(edited)).ok()
}

struct Edited<'a>(&'a Values);

impl Edited<'_> {
    /// The item of the edited input at the same position as the builder's current item.
    fn counterpart(&self, scope: &Scope, axis: AxisId) -> Option<usize> {
        if axis == ROOT {
            return Some(0);
        }
        let parent = self.counterpart(scope, scope.schema.axes[axis].parent)?;
        self.0.children(axis, parent)?.nth(scope.position(axis).ok()?.0)
    }
}

impl Proposer for Edited<'_> {
    const ON_REJECT: OnReject = OnReject::Nearest;

    fn draft(
        &mut self,
        partial: &PartialInput,
        axis: AxisId,
        _: usize,
        drafts: &mut Drafts,
    ) -> Option<()> {
        let (scope, variables) = (&partial.scope, &partial.plan.axes[axis].variables);
        variables.iter().for_each(|&var| drafts[var].clear());
        scope.for_each(scope.schema.enclosing(axis), axis, || {
            let item = self.counterpart(scope, axis);
            for &var in variables {
                let old = item.filter(|&item| self.0.has(scope.schema, var, item));
                let simplest = scope.schema.variables[var].simplest;
                drafts[var].push(old.map_or(simplest, |it| self.0.columns[var][it]));
            }
        });
        Some(())
    }

    fn propose(&mut self, _: &mut PartialInput, slot: &Slot) -> Option<i64> {
        slot.drafted
    }

    /// Repair makes no random choices.
    fn draw(&mut self) -> Draw<'static> {
        Draw::of_bytes(&[])
    }
}
