//! A described problem as a maker of cases.

use super::{Described, Parts};
use crate::build::{DeadEnd, Plan, min_values_in};
use crate::error::{Result, refuse};
use crate::generate::{FIRST_CASES, Profile, generate, suite_order};
use crate::propagate::{Propagator, Target};
use crate::schema::{Kind, MAX_VALUES, Role, Schema, VarId};
use crate::{Scope, Values};
use gridcheck_model::{Cancelled, Draw, Generate, Mutator, Scale};

/// After this many dead ends, generation gives up and returns the first input.
const MAX_DEAD_ENDS: usize = 100;

impl Described {
    /// An input of a few thousand values at most. A draw of all zeros gives the simplest.
    pub fn generate_modest(&self, draw: &mut Draw) -> Values {
        self.generate_with(Profile::modest(draw), draw)
    }

    /// Endless cases for a test suite: the first cases of a search, reordered so that any prefix
    /// has small and large ones, and then modest ones.
    pub fn for_a_suite(&self, seed: u64) -> impl Iterator<Item = Values> {
        let seeded = move |number| Draw::seeded(seed, number);
        let first = suite_order().map(move |number| self.generate(&mut seeded(number)));
        first.chain((FIRST_CASES..).map(move |number| self.generate_modest(&mut seeded(number))))
    }

    pub(super) fn generate_with(&self, profile: Profile, draw: &mut Draw) -> Values {
        self.try_generate(profile, draw, &|| false)
    }

    /// Gives the first input in place of one that is cancelled or cannot be found.
    fn try_generate(&self, profile: Profile, draw: &mut Draw, is_cancelled: Cancelled) -> Values {
        let (Parts { schema, plan, first, .. }, mut dead_ends) = (&*self.0, 0..MAX_DEAD_ENDS);
        let found =
            generate(schema, plan, profile, draw, is_cancelled, |_| dead_ends.next().is_none());
        self.mutated(found.unwrap_or_else(|| first.clone()), profile.mutations, &[], draw)
    }

    fn mutated(&self, input: Values, edits: usize, constants: &[i64], draw: &mut Draw) -> Values {
        (0..edits)
            .fold(input, |input, _| self.edit(&input).mutate(constants, draw).unwrap_or(input))
    }
}

/// Finds a legal input, or else blames the rule that caused the most dead ends.
pub(super) fn first_input(schema: &Schema, plan: &Plan, max_work: usize) -> Result<Values> {
    let bounds: Vec<_> = schema.variables.iter().map(|variable| variable.domain.hull()).collect();
    let (scope, target) = (&Scope::empty(schema), Target::Fold(usize::MAX)); // No target.
    let propagator = Propagator::new(scope, &bounds, target);
    let widest =
        || schema.axes.iter().max_by_key(|it| propagator.bounds_of(&it.length).map(|it| it.low));
    let span = widest().map_or(0..0, |axis| axis.span.clone());
    if min_values_in(&propagator, &schema.lines) > MAX_VALUES as i128 {
        let message = format!("even the smallest input is past the limit of {MAX_VALUES} values");
        return refuse(&span, message, "lower the least that this length can be");
    }
    let (mut work, mut refusals) = (0, vec![0; schema.rules.len()]);
    let gives_up = |dead_end: DeadEnd| {
        dead_end.rule.into_iter().for_each(|rule| refusals[rule] += 1);
        // The constants stand for the overhead of an attempt, so that empty ones are not free.
        work += (dead_end.work + 20) * (schema.rules.len() + 10);
        work > max_work
    };
    let profile = Profile { radius: 0, ..Profile::small(0) };
    if let Some(input) =
        generate(schema, plan, profile, &mut Draw::seeded(0, 0), &|| false, gives_up)
    {
        return Ok(input);
    }
    let blamed = (0..refusals.len()).filter(|&rule| refusals[rule] > 0);
    let Some(rule) = blamed.max_by_key(|&rule| refusals[rule]) else {
        let hint =
            format!("a length must be 0 or more, and an input has at most {MAX_VALUES} values");
        return refuse(&span, "no input was found", hint);
    };
    let hint =
        "it may contradict another or divide by zero; if it is only rarely true, narrow the bounds";
    refuse(&schema.rules[rule].span, "no input was found that meets this constraint", hint)
}

impl Generate for Described {
    fn generate(&self, draw: &mut Draw) -> Values {
        self.generate_with(Profile::of_case(&self.0.plan, draw), draw)
    }

    fn generate_unless(&self, is_cancelled: Cancelled, draw: &mut Draw) -> Option<Values> {
        let input = self.try_generate(Profile::of_case(&self.0.plan, draw), draw, is_cancelled);
        (!is_cancelled()).then_some(input)
    }

    fn scale(&self, number: u64) -> Scale {
        Profile::of_case(&self.0.plan, &mut Draw::seeded(0, number)).scale()
    }

    fn mutator(&self) -> Option<&dyn Mutator<Values>> {
        Some(self)
    }
}

impl Mutator<Values> for Described {
    fn featuring(&self, constants: &[i64], draw: &mut Draw) -> Option<Values> {
        let Parts { schema, plan, .. } = &*self.0;
        let near = constants.iter().flat_map(|it| [0, 1, -1].map(|step| it.saturating_add(step)));
        // Chance finds the values near the simplest one.
        let fits = |&(var, value): &(VarId, i64)| {
            let it = &schema.variables[var];
            it.kind == Kind::Number
                && it.role != Role::Round
                && it.domain.contains(value)
                && value.abs_diff(it.simplest) > 4
        };
        let pins = near.flat_map(|value| (0..schema.variables.len()).map(move |var| (var, value)));
        let pins = Vec::from_iter(pins.filter(fits));
        let (var, value) = pins[draw.ticket().checked_rem(pins.len())?];
        Some(self.generate_with(Profile::featuring(plan, var, value, draw), draw))
    }

    fn mutate(&self, input: &Values, constants: &[i64], draw: &mut Draw) -> Values {
        self.mutated(input.clone(), draw.pick(&[1, 1, 2, 3, 5]), constants, draw)
    }
}
