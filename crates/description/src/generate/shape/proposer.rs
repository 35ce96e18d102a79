//! Proposes the values of a shape at one level.

use super::pattern::{Column, Member, Pattern};
use super::{Shape, Shapes};
use crate::build::{Drafts, Effect, OnReject, PartialInput, Proposer, Slot, build};
use crate::generate::profile::{Profile, Sizes};
use crate::generate::random::Random;
use crate::schema::{AxisId, Kind, Predicate, Role, VarId};
use crate::{Interval, Values};
use gridcheck_model::{Cancelled, Draw};

/// The most values that a shape has, whatever the bounds allow. A grid of 2000 by 2000 fits.
const MAX_VALUES: usize = 4_200_000;

/// For each size, how far it is from its least when the shape is at the bounds.
pub(super) type Extents = Vec<Option<u64>>;

enum Goal<'a> {
    /// To learn each size's first value at the bounds, and then give up.
    Measure(&'a mut Extents),
    AtBounds,
    Scaled(&'a Extents),
}

struct Shaped<'a, 'b> {
    shapes: &'a Shapes<'a>,
    shape: &'a Shape,
    level: f64,
    goal: Goal<'a>,
    /// It keeps the sizes within the budget, drafts the properties, and draws what a pattern leaves open.
    random: Random<'a, 'b>,
    drafts_made: u64,
}

impl Shapes<'_> {
    pub(super) fn measure(&self, shape: &Shape) -> Extents {
        let mut extents = vec![None; self.schema.variables.len()];
        self.propose(shape, 1.0, Goal::Measure(&mut extents), &|| false);
        extents
    }

    /// The legal input of this shape at a level from 0, where it is least, to 1, where it reaches
    /// the bounds. Its sizes grow by equal factors in equal steps of the level.
    pub fn build(&self, shape: &Shape, level: f64, is_cancelled: Cancelled) -> Option<Values> {
        if level >= 1.0 {
            return self.propose(shape, 1.0, Goal::AtBounds, is_cancelled);
        }
        self.propose(shape, level, Goal::Scaled(&self.extents(shape)), is_cancelled)
    }

    fn propose(
        &self,
        shape: &Shape,
        level: f64,
        goal: Goal,
        is_cancelled: Cancelled,
    ) -> Option<Values> {
        let draw = &mut Draw::seeded(shape.seed, 0);
        let profile = Profile { budget: MAX_VALUES, ..Profile::small(0) };
        let sizes = vec![None; self.schema.variables.len()];
        let random = Random::new(self.schema, profile, sizes, draw, is_cancelled);
        let mut shaped = Shaped { shapes: self, shape, level, goal, random, drafts_made: 0 };
        build(self.schema, self.plan, &mut shaped).ok()
    }
}

/// The number that lies a distance above the least at level 1. It has two significant digits, since a
/// person reads the sizes.
fn scaled(least: i128, distance: u64, level: f64) -> i128 {
    let exact = least + (distance as f64 + 1.0).powf(level).round() as i128 - 1;
    let unit = 10i128.pow((exact - least).max(1).ilog10().saturating_sub(1));
    ((exact + unit / 2) / unit * unit).clamp(least, least + i128::from(distance))
}

impl Shaped<'_, '_> {
    /// The values that a variable which is no size may have at this level.
    fn reach(&self, var: VarId) -> Interval {
        let variable = &self.shapes.schema.variables[var];
        let is_number = (variable.kind, variable.role) == (Kind::Number, Role::Explicit);
        let span = variable.domain.last_index();
        // It bounds other values, and may well count the vertices that they are.
        let is_count =
            self.shapes.plan.variables[var].effect == Effect::Limit && span <= MAX_VALUES as u64;
        if self.level >= 1.0 || !is_number || !(self.shape.values_grow || is_count) {
            return Interval::ALL;
        }
        let simplest = i128::from(variable.simplest);
        let high = scaled(simplest, span, self.level);
        Interval::new(2 * simplest - high, high)
    }

    fn draft_column(&mut self, partial: &PartialInput, var: VarId, count: usize) -> Vec<i64> {
        let schema = partial.scope.schema;
        let (variable, whole) = (&schema.variables[var], &partial.domains[var]);
        if whole.is_empty() || variable.role == Role::Round {
            return vec![0; count];
        }
        let reached = whole.within(self.reach(var));
        let length = partial.scope.value(&schema.axes[variable.axis].length);
        let column = Column {
            domain: if reached.is_empty() { whole } else { &reached },
            count,
            width: length.map_or(count, |it| it as usize).max(1),
            may_repeat: !self.shapes.is_distinct(var),
        };
        self.shape.patterns[var].draft(&column, self.random.draw)
    }

    fn size(&mut self, partial: &mut PartialInput, slot: &Slot) -> Option<i64> {
        let least = partial.scope.schema.variables[slot.var].domain.hull().low;
        let wanted = match (&self.goal, self.shape.patterns[slot.var]) {
            (Goal::Scaled(extents), _) => scaled(least, extents[slot.var].unwrap_or(0), self.level),
            (_, Pattern::Constant(member)) => member.within(slot.range),
            _ => slot.range.high,
        };
        let above_least = (wanted - slot.range.low).clamp(0, u64::MAX.into()) as u64;
        self.random.sizes[slot.var] = Some(Sizes::Exactly(above_least));
        let size = self.random.propose(partial, slot)?;
        if let Goal::Measure(extents) = &mut self.goal {
            extents[slot.var].get_or_insert((i128::from(size) - least) as u64);
        }
        Some(size)
    }
}

impl Proposer for Shaped<'_, '_> {
    const ON_REJECT: OnReject = OnReject::Retry;

    fn draft(
        &mut self,
        partial: &PartialInput,
        axis: AxisId,
        count: usize,
        drafts: &mut Drafts,
    ) -> Option<()> {
        if self.is_cancelled() {
            return None;
        }
        // The choices of a draft must not depend on how long the earlier ones were.
        self.drafts_made += 1;
        *self.random.draw = Draw::seeded(self.shape.seed, self.drafts_made);
        let variables = &partial.plan.axes[axis].variables;
        for &var in variables {
            drafts[var] = self.draft_column(partial, var, count);
        }
        self.random.draft_properties(partial, axis, count, drafts)?;
        for &var in variables {
            let properties = &partial.plan.variables[var].properties;
            if properties.is_empty() || self.shape.patterns[var] == Pattern::Random {
                continue;
            }
            drafts[var] = self.draft_column(partial, var, count);
            for &rule in properties {
                if let Predicate::Sorted { descending, .. } =
                    partial.scope.schema.rules[rule].predicate
                {
                    drafts[var].sort_unstable_by_key(|&it| if descending { !it } else { it });
                }
            }
        }
        for (list, form) in self.shapes.edge_lists.iter().zip(&self.shape.forms) {
            if let (true, Some(form)) = (list.axis == axis, form) {
                form.draft(list, partial, drafts, self.random.draw);
            }
        }
        Some(())
    }

    fn propose(&mut self, partial: &mut PartialInput, slot: &Slot) -> Option<i64> {
        if partial.plan.variables[slot.var].effect == Effect::Size {
            return self.size(partial, slot);
        }
        let reached = slot.range.intersect(self.reach(slot.var));
        let range = if reached.is_empty() { slot.range } else { reached };
        let value = match (slot.drafted, self.shape.patterns[slot.var]) {
            // The draft was made before the values that bound this one.
            (Some(_), Pattern::Constant(member @ (Member::Root | Member::Middle))) => {
                member.within(range)
            }
            (Some(drafted), pattern) if !pattern.is_random() => drafted.into(),
            _ => self.random.propose(partial, slot)?.into(),
        };
        Some(value.clamp(range.low, range.high) as i64)
    }

    fn draw(&mut self) -> Draw<'static> {
        self.random.draw()
    }

    fn is_cancelled(&self) -> bool {
        match &self.goal {
            Goal::Measure(extents) => self.shapes.sizes.iter().all(|&var| extents[var].is_some()),
            _ => self.random.is_cancelled(),
        }
    }
}
