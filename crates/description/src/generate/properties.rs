//! Drafts the columns that a property ties together: tuples, graphs and sequences.

use super::graphs::{self, Edge, GraphSpec};
use super::profile::End;
use super::random::{Random, width};
use super::tuples;
use crate::build::{Drafts, PartialInput};
use crate::legality::applies;
use crate::schema::{AxisId, Graph, Predicate, Relation, Sequence, VarId};
use crate::{Interval, Set};

impl Random<'_, '_> {
    /// Redrafts the axis's columns to have the properties that apply here. `None` is a dead end.
    pub(super) fn draft_properties(
        &mut self,
        partial: &PartialInput,
        axis: AxisId,
        count: usize,
        drafts: &mut Drafts,
    ) -> Option<()> {
        let (schema, plan) = (partial.scope.schema, &partial.plan.axes[axis]);
        let rules = plan.properties.iter().map(|&rule| &schema.rules[rule]);
        let rules = rules.filter(|rule| applies(&partial.scope, rule));
        let predicates: Vec<_> = rules.map(|rule| &rule.predicate).collect();
        let mut tuples: Vec<_> = predicates.iter().filter_map(|it| it.tuple()).collect();
        // If x is distinct, then so is (x, y), so the shortest tuple is drafted last.
        tuples.sort_by_key(|tuple| std::cmp::Reverse(tuple.len()));
        let graphs = predicates.iter().filter_map(|it| it.connected());
        let acyclic = predicates.iter().filter_map(|it| it.acyclic());
        for tuple in tuples {
            let is_spanned = graphs.clone().any(|graph| tuple.contains(&graph.to));
            if !is_spanned && tuple.iter().all(|&var| schema.variables[var].presence.is_none()) {
                self.distinct(partial, tuple, count, drafts)?;
            }
        }
        for graph in graphs {
            self.connected(partial, graph, count, drafts)?;
        }
        for graph in acyclic {
            self.acyclic(partial, graph, &predicates, drafts)?;
        }
        for predicate in &predicates {
            if let Predicate::Sequence(sequence) = predicate {
                self.sequence(partial, sequence, count, drafts)?;
            }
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
            let vertices = width(range).min(1 << 62) as usize + 1;
            if is_simple && is_square {
                let spec = GraphSpec {
                    vertices,
                    edges: count,
                    is_connected: false,
                    is_simple,
                    is_acyclic: false,
                    is_ordered,
                };
                let edges = graphs::graph(&spec, self.draw)?;
                write_edges(drafts, [Some(from), Some(to)], range.low as i64, &edges);
                return Some(());
            }
            if is_square && !is_ordered && has_no_loops(partial, from, to) {
                let edges = graphs::digraph(vertices, count, self.draw)?;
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
                let has_no_loops = has_no_loops(partial, from, graph.to);
                let has_room = count as u128 * 2 <= vertices as u128 * (vertices as u128 - 1);
                let is_simple = is_simple || (has_no_loops && has_room && self.draw.below(2) == 0);
                let spec = GraphSpec {
                    vertices,
                    edges: count,
                    is_connected: true,
                    is_simple,
                    is_acyclic: false,
                    is_ordered,
                };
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

    /// Drafts the edges of a directed graph that has no cycle, and has the other `properties`.
    fn acyclic(
        &mut self,
        partial: &PartialInput,
        graph: &Graph,
        properties: &[&Predicate],
        drafts: &mut Drafts,
    ) -> Option<()> {
        let (schema, to) = (partial.scope.schema, graph.to);
        let from = graph.from.filter(|_| !graph.lists_parents(schema));
        let has_distinct_end = properties
            .iter()
            .any(|it| matches!(it.tuple(), Some([_])) && graph.is_made_simple_by(it));
        let Some(from) = from else { return Some(()) };
        let count = drafts[to].len();
        let vertices = partial.scope.value(&graph.vertices).unwrap_or(count as i128 + 1);
        let [(_, rises), (_, falls)] = [relations(partial, from, to), relations(partial, to, from)];
        let spec = GraphSpec {
            vertices: Some(vertices.min(1 << 62)).filter(|it| *it > 1)? as usize,
            edges: count,
            is_connected: properties
                .iter()
                .filter_map(|it| it.connected())
                .any(|it| it.to == to || it.to == from),
            is_simple: properties.iter().any(|it| graph.is_made_simple_by(it)),
            is_acyclic: true,
            is_ordered: rises || falls,
        };
        let (edges, mut ends) = if has_distinct_end {
            let is_by_tail = properties.iter().any(|it| it.tuple() == Some(&[from]));
            let is_path = is_by_tail && properties.iter().any(|it| it.tuple() == Some(&[to]));
            let edges = graphs::forest(&spec, is_path, self.draw)?;
            (edges, if is_by_tail { [from, to] } else { [to, from] })
        } else {
            (graphs::graph(&spec, self.draw)?, [from, to])
        };
        if falls {
            ends = [to, from];
        } else if rises {
            ends = [from, to];
        }
        write_edges(drafts, ends.map(Some), graph.first_vertex, &edges);
        Some(())
    }

    /// Drafts a sequence as sorted values, each moved up by the gaps before it.
    fn sequence(
        &mut self,
        partial: &PartialInput,
        sequence: &Sequence,
        rounds: usize,
        drafts: &mut Drafts,
    ) -> Option<()> {
        let steps = &sequence.steps;
        let gap = |(_, gap): &(VarId, _)| partial.scope.value(gap).unwrap_or(0).clamp(0, 1 << 64);
        let gaps = Vec::from_iter(steps.iter().map(gap));
        let (first, last) = (steps[0].0, steps[steps.len() - 1].0);
        let all_gaps = gaps.iter().sum::<i128>() * rounds as i128 - gaps[0];
        let [low, high] = [partial.domains[first].hull().low, partial.domains[last].hull().high];
        let starts =
            Some(Set::of([Interval::new(low, high - all_gaps)])).filter(|it| !it.is_empty())?;
        let mut values = self.draft_from(partial, first, &starts, rounds * steps.len());
        values.sort_unstable();
        let mut raised = -gaps[0];
        for (round, values) in values.chunks(steps.len()).enumerate() {
            let round = if sequence.is_reversed { rounds - 1 - round } else { round };
            for ((&value, (var, _)), gap) in values.iter().zip(steps).zip(&gaps) {
                raised += gap;
                drafts[*var][round] = (i128::from(value) + raised) as i64;
            }
        }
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

fn has_no_loops(partial: &PartialInput, from: VarId, to: VarId) -> bool {
    let differs = |it: &Predicate| {
        it.relates(from, Relation::Differs, to) || it.relates(to, Relation::Differs, from)
    };
    partial.scope.schema.rules.iter().any(|rule| differs(&rule.predicate))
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
