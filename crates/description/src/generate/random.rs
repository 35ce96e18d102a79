//! The proposer of random values, and the loop that retries it after a dead end.

use super::graphs::{self, Edge, GraphSpec};
use super::profile::{End, Profile, Sizes, any_magnitude};
use super::styles::Sampler;
use super::tuples;
use crate::build::{
    Built, DeadEnd, Drafts, Effect, OnReject, PartialInput, Plan, Proposer, Slot, build,
};
use crate::propagate::last_where;
use crate::schema::{AxisId, Graph, Kind, Predicate, ROOT, Relation, Role, Schema, VarId};
use crate::{Interval, Set, Values};
use gridcheck_model::Draw;

const MAX_EARLIER: usize = 8;
/// The text of a case must fit the 64 MiB that a file may have.
const MAX_BYTES: usize = 60 << 20;

struct Random<'a, 'b> {
    profile: Profile,
    draw: &'a mut Draw<'b>,
    /// How each size variable is drawn in this case. `None` means as an ordinary value.
    sizes: Vec<Option<Sizes>>,
    /// Some values of earlier variables, for later ones to reuse.
    earlier: Vec<i64>,
}

/// Builds a random input, relaxing the profile after each dead end until `gives_up` returns true.
pub(crate) fn generate(
    schema: &Schema,
    plan: &Plan,
    profile: Profile,
    draw: &mut Draw,
    mut gives_up: impl FnMut(DeadEnd) -> bool,
) -> Option<Values> {
    let (mut result, mut endless) = (attempt(schema, plan, profile, draw), None);
    for dead_ends in 1.. {
        match result {
            Err(dead_end) if !gives_up(dead_end) => {
                // A fuzzer's bytes run out, and would lead to the same dead end for ever.
                let draw = endless.get_or_insert_with(|| draw.fork());
                result = attempt(schema, plan, profile.relaxed(dead_ends, draw), draw);
            }
            _ => break,
        }
    }
    result.ok()
}

fn attempt(schema: &Schema, plan: &Plan, profile: Profile, draw: &mut Draw) -> Built {
    let sizes = |(var, effect): (VarId, Effect)| match (effect, profile.sizes) {
        _ if profile.largest == Some(var) => Some(Sizes::Exactly(u64::MAX)),
        (Effect::None, _) => None,
        (Effect::Limit, _) if profile.end.is_some() => None,
        (Effect::Limit, Sizes::UpTo(_) | Sizes::Mixed(_)) if draw.below(3) == 2 => None,
        (_, Sizes::Mixed(most)) => Some(Sizes::UpTo(any_magnitude(most, draw).max(2))),
        (_, sizes) => Some(sizes),
    };
    let sizes = plan.variables.iter().map(|it| it.effect).enumerate().map(sizes).collect();
    let budget = profile.budget.min(MAX_BYTES / widest_value(schema));
    let profile = Profile { budget, ..profile };
    build(schema, plan, &mut Random { profile, draw, sizes, earlier: Vec::new() })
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
        (_, range) => 1 + range.low.to_string().len().max(range.high.to_string().len()),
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
        let (schema, plan) = (partial.scope.schema, &partial.plan.axes[axis]);

        for &var in &plan.variables {
            drafts[var] = self.draft_column(partial, var, count);
        }
        let predicates: Vec<_> =
            plan.properties.iter().map(|&rule| &schema.rules[rule].predicate).collect();
        let mut tuples: Vec<_> = predicates.iter().filter_map(|it| it.tuple()).collect();
        // If x is distinct, then so is (x, y), so the shortest tuple is drafted last.
        tuples.sort_by_key(|tuple| std::cmp::Reverse(tuple.len()));
        let graphs = predicates.iter().filter_map(|it| it.graph());
        for tuple in tuples {
            let is_spanned = graphs.clone().any(|graph| tuple.contains(&graph.to));
            if !is_spanned && tuple.iter().all(|&var| schema.variables[var].presence.is_none()) {
                self.distinct(partial, tuple, count, drafts)?;
            }
        }
        for graph in graphs {
            self.connected(partial, graph, count, drafts)?;
        }
        for predicate in &predicates {
            if let Predicate::Sorted { var, descending } = **predicate {
                // Under any other property, whole tuples must move together.
                let is_alone = predicates.iter().all(|it| {
                    matches!(it, Predicate::Sorted { .. })
                        || it.tuple().is_some_and(|it| it.len() == 1)
                });
                let moved = if is_alone { std::slice::from_ref(&var) } else { &plan.variables };
                sort(drafts, var, moved, descending);
            }
        }
        Some(())
    }

    fn propose(&mut self, partial: &mut PartialInput, slot: &Slot) -> Option<i64> {
        let range = slot.range;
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
        let proposal = proposal.clamp(range.low, range.high);
        if partial.plan.variables[slot.var].effect != Effect::Size {
            return Some(proposal as i64);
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
}

impl Random<'_, '_> {
    /// The part of `set` within the profile's radius of the simplest member, or all of a small set.
    fn within_radius(&self, schema: &Schema, var: VarId, set: &Set) -> Set {
        let variable = &schema.variables[var];
        let simplest = set.nearest(variable.simplest).unwrap_or_default();
        let (index, radius) = (set.index_of(simplest), self.profile.radius);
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
        let variable = &partial.scope.schema.variables[var];
        let set = self.within_radius(partial.scope.schema, var, &partial.domains[var]);
        if set.is_empty() || variable.role == Role::Round {
            return vec![0; count];
        }
        let length = partial.scope.value(&partial.scope.schema.axes[variable.axis].length);
        let width = length.map_or(count, |it| it as usize);
        let earlier: Vec<_> = self.earlier.iter().copied().filter(|&it| set.contains(it)).collect();
        let sampler =
            Sampler { domain: &set, simplest: variable.simplest, earlier: &earlier, count, width };
        let values = match self.profile.end {
            Some(end) if variable.role != Role::Choice => sampler.at_end(end, self.draw),
            _ => sampler.sample(self.draw),
        };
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
        let last = set.last_index();
        let index = match self.draw.below(8) {
            0 => 0,
            1 => last,
            2 => any_magnitude(last, self.draw),
            _ => self.draw.up_to(last),
        };
        set.nth(index).into()
    }

    /// Drafts columns in which no tuple occurs twice.
    fn distinct(
        &mut self,
        partial: &PartialInput,
        tuple: &[VarId],
        count: usize,
        drafts: &mut Drafts,
    ) -> Option<()> {
        let sets: Vec<_> = tuple.iter().map(|&var| &partial.domains[var]).collect();
        if sets.iter().any(|set| set.is_empty()) {
            return None;
        }
        if let [from, to] = *tuple {
            let (is_simple, is_ordered) = relations(partial, from, to);
            let range = sets[0].hull().hull(sets[1].hull());
            // The pairs can be drafted as a graph if both ends range over nearly the same vertices.
            let is_square =
                sets.iter().all(|set| set.last_index() >= width(range).saturating_sub(1));
            if is_simple && is_square {
                let vertices = width(range).min(1 << 62) as usize + 1;
                let spec = GraphSpec {
                    vertices,
                    edges: count,
                    is_connected: false,
                    is_simple,
                    is_ordered,
                };
                let edges = graphs::graph(&spec, self.draw)?;
                write_edges(drafts, [Some(from), Some(to)], range.low as i64, &edges);
                return Some(());
            }
        }
        let is_modest = self.profile.radius < u64::MAX || self.profile.end == Some(End::Low);
        let columns = tuples::distinct(&sets, count, is_modest, self.draw)?;
        tuple.iter().zip(columns).for_each(|(&var, column)| drafts[var] = column);
        Some(())
    }

    /// Drafts the edges of a connected graph, or the parents of a tree.
    fn connected(
        &mut self,
        partial: &PartialInput,
        graph: &Graph,
        count: usize,
        drafts: &mut Drafts,
    ) -> Option<()> {
        let schema = partial.scope.schema;
        let vertices = partial.scope.value(&graph.vertices).unwrap_or(count as i128 + 1);
        let vertices = usize::try_from(vertices).ok().filter(|it| (1..=count + 1).contains(it))?;
        let from = graph.from.filter(|_| !graph.lists_parents(schema));
        let edges = match from {
            Some(from) => {
                let (is_simple, is_ordered) = relations(partial, from, graph.to);
                let mut predicates = schema.rules.iter().map(|rule| &rule.predicate);
                let has_no_loops =
                    predicates.any(|it| it.relates(from, Relation::Differs, graph.to));
                let has_room = count as u128 * 2 <= vertices as u128 * (vertices as u128 - 1);
                let is_simple = is_simple || (has_no_loops && has_room && self.draw.below(2) == 0);
                let spec =
                    GraphSpec { vertices, edges: count, is_connected: true, is_simple, is_ordered };
                graphs::graph(&spec, self.draw)?
            }
            None => {
                let may_come_later = partial.plan.variables[graph.to].per_item.is_empty();
                graphs::parents(vertices, may_come_later, self.draw)
            }
        };
        write_edges(drafts, [from, Some(graph.to)], graph.first_vertex, &edges);
        Some(())
    }
}

/// Whether the pairs are the edges of a simple graph, and whether the lesser end comes first.
fn relations(partial: &PartialInput, from: VarId, to: VarId) -> (bool, bool) {
    let any = |is: &dyn Fn(&Predicate) -> bool| {
        partial.scope.schema.rules.iter().any(|rule| is(&rule.predicate))
    };
    let is_less = any(&|predicate| predicate.relates(from, Relation::Less, to));
    let is_simple = any(&|predicate| match predicate {
        Predicate::Distinct { tuple, unordered } => *tuple == [from, to] && (*unordered || is_less),
        _ => false,
    });
    (is_simple, is_less || any(&|predicate| predicate.relates(from, Relation::AtMost, to)))
}

/// `ends` are the variables of an edge's two ends. A list of parents has only the second.
fn write_edges(drafts: &mut Drafts, ends: [Option<VarId>; 2], first: i64, edges: &[Edge]) {
    for (end, var) in ends.into_iter().enumerate() {
        if let Some(var) = var {
            let vertices = edges.iter().map(|edge| first.saturating_add(edge[end] as i64));
            drafts[var].iter_mut().zip(vertices).for_each(|(value, vertex)| *value = vertex);
        }
    }
}

/// Reorders the drafts of `variables` together, so that the draft of `by` is sorted.
fn sort(drafts: &mut Drafts, by: VarId, variables: &[VarId], descending: bool) {
    let mut order = Vec::from_iter(0..drafts[by].len());
    order.sort_by_key(|&index| if descending { !drafts[by][index] } else { drafts[by][index] });
    for &var in variables {
        drafts[var] = order.iter().map(|&index| drafts[var][index]).collect();
    }
}

fn width(range: Interval) -> u64 {
    (range.high - range.low) as u64
}
