//! A count of vertices, with the lines whose first two numbers seem to be the ends of its edges.

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use crate::document::{Document, Place};
use crate::header::{Header, LIKELY};

pub(crate) struct Graph {
    pub(crate) vertex_count: Place,
    /// A tree has none.
    pub(crate) edge_count: Option<Place>,
    /// The labels of the vertices, from 0 or from 1.
    pub(crate) labels: Range<usize>,
    pub(crate) lines: Range<usize>,
    ends: Vec<[usize; 2]>,
    /// The header, and the rest of its test case.
    scope: Range<usize>,
}

/// Says whether a number outside the edges, such as one of a query, may be a vertex.
pub(crate) type MayBeVertex<'a> = &'a dyn Fn(&Place) -> bool;

impl Graph {
    pub(crate) fn guesses(header: &Header) -> Vec<Self> {
        let (document, mut graphs) = (header.document, Vec::new());
        for (vertex_count, vertices) in header.naturals().filter(|it| it.1 >= 2).take(2) {
            let others = header.naturals().filter(|it| it.0 > vertex_count);
            let counted = others.map(|(place, edges)| (Some(place), edges));
            for (edge_count, edges) in counted.chain([(None, vertices - 1)]) {
                let windows = header.windows(edge_count.unwrap_or(vertex_count), edges);
                for (lines, _) in windows.into_iter().filter(|it| it.1 <= LIKELY) {
                    let end = |place| document.natural(place).filter(|&it| it <= vertices);
                    let ends = lines.clone().map(|it| Some([end((it, 0))?, end((it, 1))?]));
                    let Some(ends) = Option::<Vec<_>>::from_iter(ends) else { continue };
                    let base = usize::from(!ends.as_flattened().contains(&0));
                    let (labels, scope) = (base..base + vertices, header.line..header.scope.end);
                    let is_new = graphs.iter().all(|it: &Self| it.lines != lines);
                    if is_new && ends.as_flattened().iter().all(|it| labels.contains(it)) {
                        graphs.push(Self { vertex_count, edge_count, labels, lines, ends, scope });
                    }
                }
            }
        }
        graphs
    }

    /// Removes these vertices and their edges.
    pub(crate) fn delete(
        &self,
        document: &mut Document,
        gone: Range<usize>,
        others: MayBeVertex,
    ) -> Option<()> {
        let below = |label: usize| label.saturating_sub(gone.start).min(gone.len());
        let relabel = |label| (!gone.contains(&label)).then(|| label - below(label));
        self.rewrite(document, gone.len(), &relabel, &|it| gone.contains(&it), others)
    }

    /// Makes the two ends of each of these edges one vertex, which keeps a graph connected.
    pub(crate) fn contract(
        &self,
        document: &mut Document,
        edges: Range<usize>,
        others: MayBeVertex,
    ) -> Option<()> {
        let mut parents = BTreeMap::new();
        for ends in &self.ends[edges] {
            let mut roots = ends.map(|it| root(&mut parents, it));
            // The first and the last vertex are often the start and the goal.
            roots.sort_by_key(|&it| (it != self.labels.start, it + 1 != self.labels.end, it));
            if roots[0] != roots[1] {
                parents.insert(roots[1], roots[0]);
            }
        }
        let gone = Vec::from_iter(parents.keys().copied());
        let roots = BTreeMap::from_iter(gone.iter().map(|&it| (it, root(&mut parents, it))));
        let relabel = |label| {
            let root = *roots.get(&label).unwrap_or(&label);
            Some(root - gone.partition_point(|&it| it < root))
        };
        self.rewrite(document, gone.len(), &relabel, &|it| roots.contains_key(&it), others)
    }

    fn rewrite(
        &self,
        document: &mut Document,
        removed: usize,
        relabel: &dyn Fn(usize) -> Option<usize>,
        is_gone: &dyn Fn(usize) -> bool,
        others: MayBeVertex,
    ) -> Option<()> {
        let vertices = Some(self.labels.len() - removed).filter(|&it| it > 0)?;
        for line in self.scope.clone().filter(|it| !self.lines.contains(it)) {
            if line > self.scope.start
                && document.width(line) == self.labels.len()
                && line < self.lines.start
            {
                // An array before the edges has a value for each vertex.
                let mut labels = self.labels.clone();
                document.lines[line].retain(|_| labels.next().is_some_and(|it| !is_gone(it)));
                continue;
            }
            for place in Vec::from_iter(document.places(line..line + 1).filter(others)) {
                if let Some(label) = document.natural(place).filter(|it| self.labels.contains(it)) {
                    document.set(place, relabel(label).unwrap_or(self.labels.start));
                }
            }
        }
        let is_ascending = self.ends.iter().all(|[from, to]| from < to);
        let (mut edges, mut seen) = (Vec::new(), HashSet::new());
        for (line, old) in self.lines.clone().zip(&self.ends) {
            let [Some(from), Some(to)] = old.map(relabel) else { continue };
            // Loops and parallel edges are often illegal, so none is made.
            if (from != to || old[0] == old[1]) && seen.insert([from.min(to), from.max(to)]) {
                let ends = if is_ascending { [from.min(to), from.max(to)] } else { [from, to] };
                (0..2).for_each(|at| document.set((line, at), ends[at]));
                edges.push(std::mem::take(&mut document.lines[line]));
            }
        }
        document.set(self.vertex_count, vertices);
        match self.edge_count {
            Some(place) => document.set(place, edges.len()),
            None if edges.len() + 1 == vertices => {}
            None => return None,
        }
        document.lines.splice(self.lines.clone(), edges);
        Some(())
    }
}

/// The representative of a vertex in a disjoint-set forest, whose paths it halves.
fn root(parents: &mut BTreeMap<usize, usize>, mut vertex: usize) -> usize {
    while let Some(&parent) = parents.get(&vertex) {
        let next = parents.get(&parent).copied().unwrap_or(parent);
        parents.insert(vertex, next);
        vertex = next;
    }
    vertex
}
