//! Enumerates every legal input smaller than a given one, to prove that it is the smallest.

use super::rank::{SINGLES, VALUES, component, distance, rank};
use crate::build::{Drafts, Effect, OnReject, PartialInput, Plan, Proposer, Slot, build};
use crate::schema::{AxisId, Kind, Role, Schema};
use crate::{Interval, Values};
use gridcheck_model::Draw;

const MAX_INPUTS: usize = 300;
/// How many values may be proposed in one enumeration.
const MAX_STEPS: usize = 60_000;

/// Every legal input of a smaller size, or `None` if there are too many.
pub(crate) fn all_below(schema: &Schema, plan: &Plan, input: &Values) -> Option<Vec<Values>> {
    let size = rank(schema, input).size;
    let mut enumerator = Enumerator { size, ..Enumerator::default() };
    let mut found = Vec::new();
    loop {
        enumerator.prefix = Prefix::default();
        let built = build(schema, plan, &mut enumerator).ok();
        found.extend(built.filter(|it| rank(schema, it).size < size));
        if found.len() > MAX_INPUTS || enumerator.steps > MAX_STEPS {
            return None;
        }
        if !enumerator.advance() {
            return Some(found);
        }
    }
}

/// A depth-first search: each build is given the next sequence of values in lexicographic order.
#[derive(Default)]
struct Enumerator {
    /// The size of the input to beat.
    size: [u128; 3],
    /// For each value of the sequence, the range left to try. Its low end is the current value.
    stack: Vec<Interval>,
    prefix: Prefix,
    steps: usize,
}

/// The part of the sequence that the current build has taken.
#[derive(Default)]
struct Prefix {
    depth: usize,
    /// The size of what has been chosen.
    size: [u128; 3],
    /// The input will have this many values at least.
    min_values: u128,
}

impl Enumerator {
    /// Moves to the next sequence, and returns whether there is one.
    fn advance(&mut self) -> bool {
        self.stack.truncate(self.prefix.depth);
        while let Some(untried) = self.stack.pop() {
            if untried.low < untried.high {
                self.stack.push(Interval { low: untried.low + 1, ..untried });
                return true;
            }
        }
        false
    }
}

impl Proposer for Enumerator {
    const ON_REJECT: OnReject = OnReject::Fail;

    fn draft(&mut self, _: &PartialInput, _: AxisId, _: usize, _: &mut Drafts) -> Option<()> {
        Some(())
    }

    fn propose(&mut self, partial: &mut PartialInput, slot: &Slot) -> Option<i64> {
        let (schema, var, prefix) = (partial.scope.schema, slot.var, &mut self.prefix);
        let variable = &schema.variables[var];
        let mut range = self.stack.get(prefix.depth).copied().unwrap_or(slot.range);
        self.steps += 1;
        prefix.size[VALUES] += u128::from(variable.role == Role::Explicit);
        prefix.min_values = prefix.min_values.max(prefix.size[VALUES]);
        // A size in one of several rounds says nothing about the sizes in the others.
        let is_alone = slot.block.1 == 1 && variable.dimensions.is_empty();
        if is_alone && (prefix.depth == 0 || partial.plan.variables[var].effect == Effect::Size) {
            prefix.min_values =
                prefix.min_values.max(partial.min_values(&schema.lines, var, range) as u128);
        }
        if prefix.min_values > self.size[VALUES] || self.steps > MAX_STEPS {
            return None;
        }
        // Sizes are lexicographic: a component is capped only if earlier ones cannot be lower.
        let part = component(schema, var);
        let is_capped = part == SINGLES || prefix.size[SINGLES] >= self.size[SINGLES];
        if prefix.min_values == self.size[VALUES] && is_capped {
            let slack = self.size[part].checked_sub(prefix.size[part])? as i128;
            if variable.kind == Kind::Number {
                let near = Interval::point(variable.simplest).plus(Interval::new(-slack, slack));
                range = range.intersect(near);
            }
        }
        let value =
            partial.domains[var].first_at_least(range.low).filter(|&it| range.contains(it))?;
        let untried = Interval { low: value.into(), ..range };
        match self.stack.get_mut(prefix.depth) {
            Some(old) => *old = untried,
            None => self.stack.push(untried),
        }
        prefix.depth += 1;
        prefix.size[part] += u128::from(distance(schema, var, value));
        Some(value)
    }

    fn draw(&mut self) -> Draw<'static> {
        Draw::of_bytes(&[])
    }
}
