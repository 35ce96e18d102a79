//! The proposer of random values, and the loop that retries it after a dead end.

use super::echo;
use super::goals::Pursuit;
use super::profile::{End, Profile, Sizes, any_magnitude};
use super::styles::{self, Sampler};
use crate::big::{self, Numeral};
use crate::build::{
    Built, DeadEnd, Drafts, Effect, OnReject, PartialInput, Plan, Proposer, Slot, build,
};
use crate::propagate::last_where;
use crate::schema::{
    AxisId, Format, Kind, Predicate, ROOT, Role, Schema, VarId, Variable, decimal,
};
use crate::{Interval, Set, Values};
use gridcheck_model::{Cancelled, Draw};

const MAX_EARLIER: usize = 8;
/// The text of a case must fit the 64 MiB that a file may have.
const MAX_BYTES: usize = 60 << 20;

pub(super) struct Random<'a, 'b> {
    pub(super) profile: Profile,
    pub(super) draw: &'a mut Draw<'b>,
    pub(super) pursuits: Vec<Option<Pursuit>>,
    /// How each size variable is drawn in this case. `None` means as an ordinary value.
    pub(super) sizes: Vec<Option<Sizes>>,
    /// Some values of earlier variables, for later ones to reuse.
    earlier: Vec<i64>,
    /// The last few arrays, if later ones are to echo them.
    arrays: Vec<Vec<i64>>,
    is_cancelled: Cancelled<'a>,
}

/// Builds a random input, relaxing the profile after each dead end until `gives_up` returns true.
pub(crate) fn generate(
    schema: &Schema,
    plan: &Plan,
    profile: Profile,
    draw: &mut Draw,
    is_cancelled: Cancelled,
    mut gives_up: impl FnMut(DeadEnd) -> bool,
) -> Option<Values> {
    let (mut result, mut endless) = (attempt(schema, plan, profile, draw, is_cancelled), None);
    for dead_ends in 1.. {
        match result {
            Err(dead_end) if !is_cancelled() && !gives_up(dead_end) => {
                // A fuzzer's bytes run out, and would lead to the same dead end for ever.
                let draw = endless.get_or_insert_with(|| draw.fork());
                result =
                    attempt(schema, plan, profile.relaxed(dead_ends, draw), draw, is_cancelled);
            }
            _ => break,
        }
    }
    result.ok()
}

fn attempt(
    schema: &Schema,
    plan: &Plan,
    profile: Profile,
    draw: &mut Draw,
    is_cancelled: Cancelled,
) -> Built {
    let sizes = |(var, effect): (VarId, Effect)| match (effect, profile.sizes) {
        _ if profile.pinned == Some((var, i64::MAX)) => Some(Sizes::Exactly(u64::MAX)),
        (Effect::None, _) => None,
        (Effect::Limit, _) if profile.end.is_some() => None,
        (Effect::Limit, Sizes::UpTo(_) | Sizes::Mixed(_)) if draw.below(3) == 2 => None,
        (_, Sizes::Mixed(most)) => Some(Sizes::UpTo(any_magnitude(most, draw).max(2))),
        (_, Sizes::Any) => {
            let some = any_magnitude(schema.variables[var].domain.last_index(), draw);
            let largest = Sizes::Exactly(u64::MAX);
            Some(draw.pick(&[largest, largest, Sizes::Exactly(some), Sizes::UpTo(some)]))
        }
        (_, Sizes::Balanced) => Some(Sizes::Exactly(u64::MAX)),
        (_, sizes) => Some(sizes),
    };
    let sizes = plan.variables.iter().map(|it| it.effect).enumerate().map(sizes).collect();
    let mut random = Random::new(schema, profile, sizes, draw, is_cancelled);
    random.pursuits = plan.variables.iter().map(|it| random.pursuit(it)).collect();
    build(schema, plan, &mut random)
}

/// The most bytes that a value of an array or a repeat takes, with its separator.
fn widest_value(schema: &Schema) -> usize {
    let width = |var: VarId| match (&schema.variables[var], schema.variables[var].domain.hull()) {
        (variable, _) if variable.role != Role::Explicit || variable.axis == ROOT => 1,
        (variable, _) if variable.kind == Kind::Word => {
            1 + schema.words.iter().map(String::len).max().unwrap_or(0)
        }
        (variable, range) if variable.kind == Kind::Character && range.high < 128 => 2, // ASCII.
        (variable, _) if variable.kind == Kind::Character => 1 + 4, // Any UTF-8.
        (variable, range) => {
            let width = |end| decimal(end, variable.places(), true).len();
            1 + width(range.low).max(width(range.high))
        }
    };
    (0..schema.variables.len()).map(width).max().unwrap_or(1)
}

impl Proposer for Random<'_, '_> {
    const ON_REJECT: OnReject = OnReject::Retry;

    fn draft(
        &mut self,
        partial: &PartialInput,
        axis: AxisId,
        count: usize,
        drafts: &mut Drafts,
    ) -> Option<()> {
        for &var in &partial.plan.axes[axis].variables {
            drafts[var] = self.draft_column(partial, var, count);
        }
        self.draft_properties(partial, axis, count, drafts)
    }

    fn propose(&mut self, partial: &mut PartialInput, slot: &Slot) -> Option<i64> {
        let range = slot.range;
        if let Some(value) = self.in_sequence(partial, slot) {
            return Some(value.clamp(range.low, range.high) as i64);
        }
        let proposal = match (self.sizes[slot.var], slot.drafted) {
            (Some(Sizes::Exactly(size)), Some(_))
                if partial.plan.variables[slot.var].properties.is_empty() =>
            {
                range.low + i128::from(size)
            }
            (Some(Sizes::UpTo(most) | Sizes::Exactly(most)), drafted)
                if drafted.is_none() || partial.plan.variables[slot.var].properties.is_empty() =>
            {
                // A retry may go 2 higher, in case no size up to `most` is legal.
                let most = most.saturating_add(2 * u64::from(drafted.is_none())).min(width(range));
                range.low + i128::from(self.draw.up_to(most))
            }
            (_, Some(drafted)) if range.contains(drafted) || self.profile.end.is_some() => {
                drafted.into()
            }
            _ => self.fresh_value(partial, slot),
        };
        let proposal = self.prescribed(partial, slot).map_or(proposal, i128::from);
        let mut proposal = proposal.clamp(range.low, range.high);
        if let Some(goal) = self.goal(partial, slot).filter(|it| !it.contains(proposal as i64)) {
            proposal = match self.sizes[slot.var] {
                Some(_) => goal.nearest(proposal as i64)?.into(),
                None => self.any_of(&self.within_radius(partial.scope.schema, slot.var, &goal)),
            };
        }
        // A big integer is the variable right after its counter.
        proposal = self.big_length(partial.scope.schema, slot.var + 1, proposal).max(range.low);
        if partial.plan.variables[slot.var].effect != Effect::Size {
            return Some(proposal as i64);
        }
        if self.profile.sizes == Sizes::Balanced {
            proposal = self.balanced(partial, slot, proposal);
        }
        // A size is lowered until its block fits its share of the budget.
        let (lines, times) = slot.block;
        let share = (self.profile.budget / times) as i128;
        let mut fits = |size| partial.min_values(lines, slot.var, Interval::point(size)) <= share;
        Some(if fits(proposal) { proposal } else { last_where(range.low, proposal, fits) } as i64)
    }

    fn draw(&mut self) -> Draw<'static> {
        self.draw.fork()
    }

    fn is_cancelled(&self) -> bool {
        (self.is_cancelled)()
    }
}

impl<'a, 'b> Random<'a, 'b> {
    /// It pursues no goal.
    pub(super) fn new(
        schema: &Schema,
        profile: Profile,
        sizes: Vec<Option<Sizes>>,
        draw: &'a mut Draw<'b>,
        is_cancelled: Cancelled<'a>,
    ) -> Self {
        let budget = profile.budget.min(MAX_BYTES / widest_value(schema));
        Self {
            profile: Profile { budget, ..profile },
            draw,
            pursuits: vec![None; sizes.len()],
            sizes,
            earlier: Vec::new(),
            arrays: Vec::new(),
            is_cancelled,
        }
    }

    /// The first proposal, if the profile pins the variable or wants it as long as an earlier array.
    fn prescribed(&mut self, partial: &PartialInput, slot: &Slot) -> Option<i64> {
        slot.drafted?;
        let variable = &partial.scope.schema.variables[slot.var];
        let is_free = partial.plan.variables[slot.var].properties.is_empty();
        match self.profile.pinned.filter(|&(var, value)| var == slot.var && value < i64::MAX) {
            Some((_, value)) if is_free => {
                (variable.axis == ROOT || self.draw.below(2) == 0).then_some(value)
            }
            _ if variable.role == Role::Counter => {
                Some(self.arrays.last()?.len() as i64 + self.draw.pick(&[0, 0, 0, 1, -1]))
            }
            _ => None,
        }
    }

    /// Lowers a size until the later ones can be as large, under both the rules and the budget.
    fn balanced(&self, partial: &mut PartialInput, slot: &Slot, size: i128) -> i128 {
        let is_nested = partial.scope.schema.axes.iter().any(|axis| axis.parent != ROOT);
        let most = if is_nested { self.profile.budget.isqrt() as i128 } else { size };
        last_where(slot.range.low, size.min(most), |it| partial.leaves_as_much(slot.var, it))
    }

    /// The centre and the radius of the variable's values. Variables with the same upper bound are
    /// usually of one kind, such as coordinates, so they share a window.
    fn window(&self, variable: &Variable) -> (i64, u64) {
        let Some(seed) = self.profile.windows else {
            return (variable.simplest, self.profile.radius);
        };
        let (domain, is_shared) = (&variable.domain, seed.is_multiple_of(3));
        let draw =
            &mut Draw::seeded(seed, if is_shared { 0 } else { domain.hull().high as u64 }).fork();
        let radius = draw.pick(&[1, 1, 2, 2, 3, 5, 10, 30, u64::MAX]);
        let [top, any] = [domain.last_index(), draw.up_to(domain.last_index())];
        let elsewhere = domain.nth(draw.pick(&[top, any]));
        (if draw.below(4) == 0 { elsewhere } else { variable.simplest }, radius)
    }

    /// The part of `set` within the variable's window, or all of a small set.
    fn within_radius(&self, schema: &Schema, var: VarId, set: &Set) -> Set {
        let variable = &schema.variables[var];
        let (centre, radius) = self.window(variable);
        let index = set.index_of(set.nearest(centre).unwrap_or_default());
        let is_short = set.is_empty()
            || variable.role == Role::Choice
            || (radius > 0 && set.last_index() < 12);
        if is_short {
            return set.clone();
        }
        let ends =
            [index.saturating_sub(radius), index.saturating_add(radius)].map(|it| set.nth(it));
        set.within(Interval::new(ends[0].into(), ends[1].into()))
    }

    fn draft_column(&mut self, partial: &PartialInput, var: VarId, count: usize) -> Vec<i64> {
        let schema = partial.scope.schema;
        if let Some(bound) = self.big_end(schema, var).filter(|bound| bound.len() == count) {
            return bound.to_vec();
        }
        // A block can be at its largest only if its row is chosen.
        if let Some(size) = self.profile.pinned.map(|(it, _)| &schema.variables[it])
            && let Some(rows) = schema.rows_with(size.presence, size.block, var)
            && partial.plan.variables[var].has_blocks
        {
            return vec![rows.trailing_zeros().into(); count];
        }
        let mut values = self.draft_from(partial, var, &partial.domains[var], count);
        if self.profile.end.is_none() && self.profile.radius > 0 {
            styles::suit_format(&mut values, &schema.variables[var].format, self.draw);
        }
        values
    }

    /// The bound of a big integer that the profile asks for. No run of one digit would spell it.
    fn big_end<'s>(&self, schema: &'s Schema, var: VarId) -> Option<&'s [i64]> {
        match (&schema.variables.get(var)?.format, self.profile.end?) {
            (Format::Big([_, high]), End::High) if !big::is_negative(high) => Some(high),
            (Format::Big([low, _]), End::Low) if big::is_negative(low) => Some(low),
            _ => None,
        }
    }

    /// Lowers the length that is proposed for a big integer, to suit its bounds.
    fn big_length(&self, schema: &Schema, var: VarId, length: i128) -> i128 {
        let Some(Format::Big(bounds)) = schema.variables.get(var).map(|it| &it.format) else {
            return length;
        };
        if let Some(bound) = self.big_end(schema, var) {
            return length.min(bound.len() as i128);
        }
        // Up to 10^100, only one number has 101 digits, and the large cases should not all be it.
        let is_lone = |bound: &Numeral| {
            bound.len() as i128 == length && length > 19 && big::is_power_of_ten(bound)
        };
        length - i128::from(bounds.iter().any(is_lone))
    }

    /// Drafts values for a variable from `set`, in a random style.
    pub(super) fn draft_from(
        &mut self,
        partial: &PartialInput,
        var: VarId,
        set: &Set,
        count: usize,
    ) -> Vec<i64> {
        let variable = &partial.scope.schema.variables[var];
        let set = self.within_radius(partial.scope.schema, var, set);
        if set.is_empty() || variable.role == Role::Round {
            return vec![0; count];
        }
        let length = partial.scope.value(&partial.scope.schema.axes[variable.axis].length);
        let width = length.map_or(count, |it| it as usize);
        let earlier: Vec<_> = self.earlier.iter().copied().filter(|&it| set.contains(it)).collect();
        let sampler =
            Sampler { domain: &set, simplest: variable.simplest, earlier: &earlier, count, width };
        let mut values = match self.profile.end {
            Some(end) if variable.role != Role::Choice => sampler.at_end(end, self.draw),
            _ => sampler.sample(self.draw),
        };
        if self.profile.echoes && count > 1 && self.sizes[var].is_none() {
            echo::apply(&mut values, width, &self.arrays, &set, self.draw);
            self.arrays.drain(..self.arrays.len().saturating_sub(2));
            self.arrays.push(values.clone());
        }
        if self.sizes[var].is_none() {
            self.earlier.drain(..self.earlier.len().saturating_sub(MAX_EARLIER));
            self.earlier.extend((0..count.min(4)).map(|_| self.draw.pick(&values)));
        }
        values
    }

    /// A fresh value in the slot's bounds, for when the drafted one is missing or outside them.
    fn fresh_value(&mut self, partial: &PartialInput, slot: &Slot) -> i128 {
        let mut set = partial.domains[slot.var].within(slot.range);
        if slot.drafted.is_some() {
            set = self.within_radius(partial.scope.schema, slot.var, &set);
        }
        self.any_of(&set)
    }

    /// The proposal for a value of a sequence. A random one would use up the later values' room.
    fn in_sequence(&mut self, partial: &PartialInput, slot: &Slot) -> Option<i128> {
        let (rules, plan) = (&partial.scope.schema.rules, &partial.plan.variables[slot.var]);
        let is_reversed =
            plan.properties.iter().find_map(|&rule| match &rules[rule].predicate {
                Predicate::Sequence(sequence) => Some(sequence.is_reversed),
                _ => None,
            })?;
        Some(match slot.drafted {
            Some(drafted) => drafted.into(),
            None if is_reversed => slot.range.high - self.draw.below(4) as i128,
            None => slot.range.low + self.draw.below(4) as i128,
        })
    }

    /// A member of a set that is not empty, and often one of its ends.
    fn any_of(&mut self, set: &Set) -> i128 {
        let last = set.last_index();
        let index = match self.draw.below(8) {
            0 => 0,
            1 => last,
            2 => any_magnitude(last, self.draw),
            _ => self.draw.up_to(last),
        };
        set.nth(index).into()
    }
}

pub(super) fn width(range: Interval) -> u64 {
    (range.high - range.low) as u64
}
