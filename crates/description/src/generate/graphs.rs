//! Random trees and graphs, as edges between vertices counted from 0.

use rustc_hash::FxHashSet;

use super::styles::shuffle;
use super::tuples::sample;
use gridcheck_model::Draw;

pub(super) type Edge = [usize; 2];

pub(super) struct GraphSpec {
    pub(super) vertices: usize,
    pub(super) edges: usize,
    pub(super) is_connected: bool,
    pub(super) is_simple: bool,
    /// Whether the edges have directions, and no cycle. It needs two vertices.
    pub(super) is_acyclic: bool,
    /// Whether the lesser end of an edge must come first.
    pub(super) is_ordered: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tree {
    Path,
    Star,
    Binary,
    Deep,
    Broom,
    Caterpillar,
    Random,
}

impl Tree {
    /// An edge from each vertex but the first to an earlier one.
    pub(super) fn edges(self, vertices: usize, draw: &mut Draw) -> Vec<Edge> {
        let half = vertices.div_ceil(2);
        let parent = |vertex: usize, draw: &mut Draw| match self {
            Self::Path => vertex - 1,
            Self::Star => 0,
            Self::Binary => (vertex - 1) / 2,
            Self::Deep => vertex - 1 - draw.below(vertex.min(3)),
            Self::Broom => vertex.min(half) - 1,
            Self::Caterpillar if vertex >= half => draw.below(half),
            Self::Caterpillar => vertex - 1,
            Self::Random => draw.below(vertex),
        };
        (1..vertices).map(|vertex| [vertex, parent(vertex, draw)]).collect()
    }
}

/// A tree of any kind.
fn tree(vertices: usize, draw: &mut Draw) -> Vec<Edge> {
    use Tree::{Binary, Broom, Caterpillar, Deep, Path, Random, Star};
    draw.pick(&[Path, Star, Binary, Deep, Broom, Caterpillar, Random, Random]).edges(vertices, draw)
}

/// The parent of each vertex but the first, which is the root.
pub(super) fn parents(vertices: usize, may_come_later: bool, draw: &mut Draw) -> Vec<Edge> {
    let (mut edges, mut labels) = (tree(vertices, draw), Vec::from_iter(0..vertices));
    if may_come_later && draw.below(2) == 1 {
        shuffle(&mut labels[1..], draw);
        edges.iter_mut().for_each(|edge| *edge = edge.map(|end| labels[end]));
        edges.sort_unstable();
    }
    edges
}

/// A random graph, or `None` if a simple graph cannot have so many edges.
pub(super) fn graph(spec: &GraphSpec, draw: &mut Draw) -> Option<Vec<Edge>> {
    let &GraphSpec { vertices, edges: count, .. } = spec;
    let pairs = |vertices: usize| vertices as u128 * (vertices as u128).saturating_sub(1) / 2;
    let is_simple = count as u128 <= pairs(vertices) && (spec.is_simple || draw.below(2) == 0);
    if vertices == 0 || (spec.is_simple && !is_simple) {
        return None;
    }
    let spanned = if spec.is_connected || draw.below(2) == 1 { vertices.min(count + 1) } else { 0 };
    let mut edges = tree(spanned, draw);
    // Edges among a few of many vertices make paths and cycles, and not only lone edges.
    let pool = if draw.below(2) == 0 { vertices.min(count + 1) } else { vertices };
    if is_simple {
        let taken: FxHashSet<Edge> = edges.iter().copied().collect();
        let others = sample(pairs(pool), count, draw).into_iter().map(|pair| {
            // Inverts the numbering of pairs, `pairs(greater) + lesser`.
            let greater = (8 * pair + 1).isqrt().div_ceil(2) as usize;
            [greater, (pair - pairs(greater)) as usize]
        });
        edges.extend(others.filter(|edge| !taken.contains(edge)).take(count - taken.len()));
    } else {
        edges.resize_with(count, || [draw.below(pool), draw.below(pool)]);
    }
    if spec.is_acyclic {
        direct(&mut edges, pool, draw);
    }
    scramble(&mut edges, spec, draw);
    Some(edges)
}

/// A directed graph with no loop and no edge twice, or `None` if it cannot have so many edges.
pub(super) fn digraph(vertices: usize, edges: usize, draw: &mut Draw) -> Option<Vec<Edge>> {
    let arcs = |vertices: usize| vertices as u128 * (vertices as u128).saturating_sub(1);
    let pool = if draw.below(2) == 0 { vertices.min(edges + 1) } else { vertices };
    let arc = |number: u128| {
        let (tail, head) = ((number % pool as u128) as usize, (number / pool as u128) as usize);
        [tail, head + usize::from(head >= tail)]
    };
    (edges as u128 <= arcs(pool))
        .then(|| sample(arcs(pool), edges, draw).into_iter().map(arc).collect())
}

/// An acyclic graph in which at most one edge leaves each vertex, and if `is_path` at most one
/// enters it. `None` if there are too many edges for that.
pub(super) fn forest(spec: &GraphSpec, is_path: bool, draw: &mut Draw) -> Option<Vec<Edge>> {
    let spanned = (spec.edges + 1 + draw.below(spec.edges + 1)).min(spec.vertices);
    let mut edges = if is_path {
        Vec::from_iter((1..spanned).map(|it| [it, it - 1]))
    } else {
        tree(spanned, draw)
    };
    shuffle(&mut edges, draw);
    edges.truncate(spec.edges);
    scramble(&mut edges, spec, draw);
    (edges.len() == spec.edges).then_some(edges)
}

/// Points each edge up some order of the vertices: that of construction, which gives long paths,
/// its reverse, or a random one. A loop gets another end.
fn direct(edges: &mut [Edge], vertices: usize, draw: &mut Draw) {
    // Multiplying by an odd number permutes the words.
    let random = draw.up_to(u64::MAX) | 1;
    let factor = draw.pick(&[1, u64::MAX, random]);
    for edge in edges {
        if edge[0] == edge[1] {
            edge[1] = (edge[1] + 1) % vertices;
        }
        edge.sort_unstable_by_key(|&vertex| (vertex as u64 + 1).wrapping_mul(factor));
    }
}

/// Shuffles labels, edges and ends, since a faulty program may work on the order of construction.
fn scramble(edges: &mut [Edge], spec: &GraphSpec, draw: &mut Draw) {
    if draw.below(3) > 0 && spec.vertices <= 4 * edges.len() + 1000 {
        let mut labels = Vec::from_iter(0..spec.vertices);
        shuffle(&mut labels, draw);
        edges.iter_mut().for_each(|edge| *edge = edge.map(|end| labels[end]));
    }
    if draw.below(3) > 0 {
        shuffle(edges, draw);
    }
    let is_ordered = spec.is_ordered || (!spec.is_acyclic && draw.below(3) == 0);
    for edge in edges {
        if is_ordered {
            edge.sort_unstable();
        } else if !spec.is_acyclic && draw.below(2) == 1 {
            edge.reverse();
        }
    }
}
