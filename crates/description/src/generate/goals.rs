//! Steers values into the branches of an `or`. Left to chance, `a = 777 or b = 0` would always be
//! met by `b`, and nothing after `if a = 777 then` would be tried.

use super::profile::Sizes;
use super::random::Random;
use crate::Set;
use crate::build::{PartialInput, Slot, VarPlan};
use crate::propagate::Target;

/// How one variable pursues its goals in one case.
#[derive(Clone, Copy)]
pub(super) struct Pursuit {
    /// One value in so many is steered.
    one_in: usize,
    /// The goal, or `None` for a random one each time.
    goal: Option<usize>,
}

impl Random<'_, '_> {
    /// `None` leaves the variable to its draft, as the extreme cases and properties need.
    pub(super) fn pursuit(&mut self, plan: &VarPlan) -> Option<Pursuit> {
        let profile = self.profile;
        let is_extreme = profile.end.is_some()
            || profile.radius == 0
            || profile.sizes == Sizes::Exactly(u64::MAX);
        if plan.goals.is_empty()
            || !plan.properties.is_empty()
            || is_extreme
            || self.draw.below(2) == 0
        {
            return None;
        }
        let (one_in, goal) = (self.draw.pick(&[1, 1, 2, 8]), self.draw.pick(&plan.goals));
        Some(Pursuit { one_in, goal: (self.draw.below(2) == 0).then_some(goal) })
    }

    /// The values in the slot that meet a goal, if this one is to be steered and there are any.
    pub(super) fn goal(&mut self, partial: &PartialInput, slot: &Slot) -> Option<Set> {
        let pursuit = self.pursuits[slot.var].filter(|it| self.draw.below(it.one_in) == 0)?;
        let goal =
            pursuit.goal.unwrap_or_else(|| self.draw.pick(&partial.plan.variables[slot.var].goals));
        let values = partial.domains[slot.var].within(slot.range);
        let propagator = partial.propagator(Target::Var(slot.var));
        Some(propagator.allowed_set(&partial.plan.goals[goal], &values)).filter(|it| !it.is_empty())
    }
}
