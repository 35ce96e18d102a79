//! A cut lowers a size, and removes the same positions from everything that the size measures:
//! elements, rounds, rows and columns, or vertices.

use std::collections::{HashSet, VecDeque};
use std::ops::Range;

use crate::build::{Effect, Plan};
use crate::legality::edges;
use crate::schema::{AxisId, Graph, Kind, Role, Schema, VarId};
use crate::{Scope, Values};

#[derive(Clone)]
pub(super) struct Cut {
    pub(super) var: VarId,
    /// Which occurrence of the size it is, such as the N of which test case.
    pub(super) item: usize,
    /// The positions to remove, counted from 0.
    pub(super) positions: Range<usize>,
    pub(super) references: References,
}

/// What a cut does to the values that the size limits, such as `u` in `u <= N`. They are often positions.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum References {
    /// Renumber them. A reference to a removed position moves to a neighbour.
    Follow,
    /// Renumber them, and remove each round that refers to a removed position.
    Drop,
    /// Leave them for repair to move into their bounds.
    Stay,
}

/// The variables that a size limits, which may refer to positions.
pub(super) fn references(schema: &Schema, plan: &Plan, size: VarId) -> Vec<VarId> {
    let is_bounded = |var: VarId| {
        let mut rules = plan.variables[var].rules.iter().map(|&rule| &schema.rules[rule]);
        rules.any(|rule| {
            rule.axis == schema.variables[var].axis
                && schema.mentions(rule.predicate.expressions()).contains(&size)
        })
    };
    let may_refer = |var: VarId| {
        let variable = &schema.variables[var];
        (variable.role, variable.kind) == (Role::Explicit, Kind::Number)
            && plan.variables[var].effect != Effect::Size
            && schema.is_under(variable.axis, schema.variables[size].axis)
    };
    (size + 1..schema.variables.len()).filter(|&var| may_refer(var) && is_bounded(var)).collect()
}

struct Cutter<'a> {
    schema: &'a Schema,
    plan: &'a Plan,
    cut: &'a Cut,
    values: Values,
}

impl Cut {
    /// The edited input, which may need repair.
    pub(super) fn apply(&self, schema: &Schema, plan: &Plan, input: &Values) -> Values {
        let mut cutter = Cutter { schema, plan, cut: self, values: input.clone() };
        let leaves_references = self.references == References::Stay;
        let references =
            if leaves_references { Vec::new() } else { references(schema, plan, self.var) };
        let (rankings, mut references): (Vec<_>, Vec<_>) =
            references.into_iter().partition(|&var| cutter.is_ranking(var));
        for graph in cutter.graphs() {
            if self.references == References::Follow && cutter.contract(graph) {
                references.retain(|&var| var != graph.to && Some(var) != graph.from);
            }
        }
        if self.references == References::Drop {
            references.iter().for_each(|&var| cutter.drop_rounds_of(var));
        }
        references.iter().for_each(|&var| cutter.follow(var));
        let size = &mut cutter.values.columns[self.var][self.item];
        *size = size.saturating_sub_unsigned(self.positions.len() as u64);
        (1..schema.axes.len())
            .filter(|&axis| self.measures(schema, axis))
            .for_each(|axis| cutter.shorten(axis));
        rankings.into_iter().for_each(|var| cutter.renumber_ranks(var));
        cutter.values
    }

    fn measures(&self, schema: &Schema, axis: AxisId) -> bool {
        schema.mentions([&schema.axes[axis].length]).contains(&self.var)
    }

    /// The new number of a position. A removed one becomes the one before the cut, if there is one.
    fn moved(&self, position: usize) -> usize {
        match position.checked_sub(self.positions.end) {
            Some(beyond) => self.positions.start + beyond,
            None => position.min(self.positions.start.saturating_sub(1)),
        }
    }
}

impl<'a> Cutter<'a> {
    /// The items of an axis under the item of the size that is being cut.
    fn items(&self, axis: AxisId) -> Range<usize> {
        let ancestor = (self.schema.variables[self.cut.var].axis, self.cut.item);
        self.values.descendants(self.schema, axis, ancestor).unwrap_or_default()
    }

    /// The value that refers to the first position: 0 or 1.
    fn first_position(&self, var: VarId) -> i64 {
        self.schema.variables[var].domain.hull().low.clamp(0, 1) as i64
    }

    fn position(&self, var: VarId, item: usize) -> Option<usize> {
        let position = self.values.columns[var][item].checked_sub(self.first_position(var))?;
        usize::try_from(position).ok().filter(|_| self.values.has(self.schema, var, item))
    }

    fn follow(&mut self, var: VarId) {
        for item in self.items(self.schema.variables[var].axis) {
            if let Some(position) = self.position(var, item) {
                self.values.columns[var][item] =
                    self.first_position(var) + self.cut.moved(position) as i64;
            }
        }
    }

    /// Whether the variable is like a permutation, whose order matters more than its values.
    fn is_ranking(&self, var: VarId) -> bool {
        let mut predicates =
            self.plan.variables[var].properties.iter().map(|&it| &self.schema.rules[it].predicate);
        self.cut.references == References::Follow
            && self.cut.measures(self.schema, self.schema.variables[var].axis)
            && predicates.any(|it| matches!(it.tuple(), Some([_])))
    }

    fn renumber_ranks(&mut self, var: VarId) {
        let mut items = Vec::from_iter(self.items(self.schema.variables[var].axis));
        items.sort_by_key(|&item| self.values.columns[var][item]);
        for (item, rank) in items.into_iter().zip(self.first_position(var)..) {
            self.values.columns[var][item] = rank;
        }
    }

    fn drop_rounds_of(&mut self, var: VarId) {
        let axis = self.schema.variables[var].axis;
        // The round that holds the size itself must stay.
        if axis == self.schema.variables[self.cut.var].axis {
            return;
        }
        let is_lost = |&item: &usize| {
            self.position(var, item).is_some_and(|it| self.cut.positions.contains(&it))
        };
        let lost: Vec<_> = self.items(axis).filter(is_lost).collect();
        if self.counter(axis).is_some()
            || self.graphs().iter().any(|it| self.schema.variables[it.to].axis == axis)
        {
            self.remove(axis, &lost);
        }
    }

    /// The size, other than the one that is cut, that says how many items an axis has.
    fn counter(&self, axis: AxisId) -> Option<VarId> {
        let last = self.schema.mentions([&self.schema.axes[axis].length]).pop();
        last.filter(|&var| {
            var != self.cut.var && self.schema.variables[var].axis == self.schema.axes[axis].parent
        })
    }

    fn remove(&mut self, axis: AxisId, items: &[usize]) {
        let (mut keep, counter) = (vec![true; self.values.count(axis)], self.counter(axis));
        for &item in items {
            keep[item] = false;
            if let Some(counter) = counter {
                let parent = self.values.parent_of(axis, item);
                let count = &mut self.values.columns[counter][parent];
                *count = count.saturating_sub(1);
            }
        }
        self.values.retain(self.schema, axis, &keep);
    }

    /// The graphs whose vertices the size counts.
    fn graphs(&self) -> Vec<&'a Graph> {
        let size_axis = self.schema.variables[self.cut.var].axis;
        let rules =
            self.schema.rules.iter().filter(|rule| rule.axis == size_axis && rule.unless.is_none());
        let graphs = rules.filter_map(|rule| rule.predicate.connected());
        graphs.filter(|it| self.schema.mentions([&it.vertices]).contains(&self.cut.var)).collect()
    }

    /// Merges each removed vertex into the nearest one that stays, which keeps a graph connected
    /// and a tree a tree. Returns false for a list of parents, or if no vertex stays.
    fn contract(&mut self, graph: &Graph) -> bool {
        let Some(from) = graph.from.filter(|_| !graph.lists_parents(self.schema)) else {
            return false;
        };
        let (scope, size_axis) =
            (Scope::of(self.schema, &self.values), self.schema.variables[self.cut.var].axis);
        scope.seek(size_axis, self.cut.item);
        let edges = edges(&scope, size_axis, graph);
        let Some(survivors) = survivors(&edges, &self.cut.positions) else { return false };
        let is_lost = |vertex: &usize| self.cut.positions.contains(vertex);
        let sorted = |[a, b]: [usize; 2]| [a.min(b), a.max(b)];
        let intact = edges.iter().filter(|(_, ends)| !ends.iter().any(is_lost));
        let mut seen: HashSet<_> = intact.map(|(_, ends)| sorted(*ends)).collect();
        let mut acyclic = self.schema.rules.iter().filter_map(|rule| rule.predicate.acyclic());
        let is_directed = acyclic.any(|it| it.to == graph.to || it.to == from);
        let mut needless = Vec::new();
        for &(item, old) in &edges {
            let mut new = old.map(|vertex| survivors[vertex]);
            if new != old && (new[0] == new[1] || !seen.insert(sorted(new))) {
                needless.push(item);
            }
            // The ends keep their order, in case a rule requires `u < v`.
            if (old[0] < old[1]) != (new[0] < new[1]) && !is_directed {
                new.reverse();
            }
            for (var, vertex) in [from, graph.to].into_iter().zip(new) {
                self.values.columns[var][item] = graph.first_vertex + self.cut.moved(vertex) as i64;
            }
        }
        self.remove(self.schema.variables[from].axis, &needless);
        true
    }

    /// Removes items at the cut's positions, until each group of the axis has its new length.
    fn shorten(&mut self, axis: AxisId) {
        let (scope, shape) = (Scope::of(self.schema, &self.values), &self.schema.axes[axis]);
        let mut keep = vec![true; self.values.count(axis)];
        // The first vertex has no parent, so a list of parents is offset by one.
        let lists_parents = |it: &&Graph| {
            it.lists_parents(self.schema) && self.schema.variables[it.to].axis == axis
        };
        let start =
            self.cut.positions.start.saturating_sub(self.graphs().iter().any(lists_parents).into());
        for parent in self.items(shape.parent) {
            scope.seek(shape.parent, parent);
            let (Some(items), Ok(length)) = (scope.siblings(axis), scope.value(&shape.length))
            else {
                continue;
            };
            let length = length.clamp(0, items.len() as i128) as usize;
            let lost = items.len() - length;
            // A length such as `2 * N` loses several items for each position.
            let first =
                items.start + start.saturating_mul(lost / self.cut.positions.len()).min(length);
            keep[first..first + lost].fill(false);
        }
        self.values.retain(self.schema, axis, &keep);
    }
}

/// For each vertex, the nearest one outside `lost`, by breadth-first search. `None` if all are in.
fn survivors(edges: &[(usize, [usize; 2])], lost: &Range<usize>) -> Option<Vec<usize>> {
    let vertices = edges.iter().flat_map(|(_, ends)| ends).max()? + 1;
    let mut neighbours = vec![Vec::new(); vertices];
    for &(_, [from, to]) in edges {
        neighbours[from].push(to);
        neighbours[to].push(from);
    }
    let mut survivors: Vec<_> =
        (0..vertices).map(|it| (!lost.contains(&it)).then_some(it)).collect();
    let mut queue: VecDeque<_> = survivors.iter().flatten().copied().collect();
    while let Some(vertex) = queue.pop_front() {
        for &next in &neighbours[vertex] {
            if survivors[next].is_none() {
                survivors[next] = survivors[vertex];
                queue.push_back(next);
            }
        }
    }
    survivors.into_iter().collect()
}
