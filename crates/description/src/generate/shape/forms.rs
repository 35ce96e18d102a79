//! How the edges of a graph are laid out, however many there are.

use rustc_hash::FxHashSet;

use crate::build::{Drafts, Effect, PartialInput, Plan};
use crate::generate::graphs::{Edge, Tree};
use crate::generate::styles::shuffle;
use crate::schema::{AxisId, Kind, Predicate, ROOT, Role, Schema, VarId};
use gridcheck_model::Draw;

/// The variables of a list of edges. Any two neighbours that both number what a size counts are taken for one.
pub(super) struct EdgeList {
    pub(super) axis: AxisId,
    /// `None` in a list of parents.
    pub(super) from: Option<VarId>,
    pub(super) to: VarId,
    pub(super) weight: Option<VarId>,
    /// Set if the edges must reach every vertex, from this one on.
    first_vertex: Option<i64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Outline {
    Tree(Tree),
    /// A few rows with light edges between them and random weights along them.
    Grid,
    /// Each vertex of a path is a shorter way to one hub, which has all the others for leaves.
    Funnel,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Form {
    pub(super) outline: Outline,
    pub(super) is_listed_backward: bool,
    pub(super) has_ends_swapped: bool,
    /// Whether the edges are in random order, and the vertices between the first and the last too.
    pub(super) is_scrambled: bool,
}

/// An edge's weight as an index into its domain, unless the form leaves that to a pattern.
type Weighted = (Edge, Option<u64>);

const GRID_ROWS: usize = 8;

impl EdgeList {
    pub(super) fn all(schema: &Schema, plan: &Plan) -> Vec<Self> {
        let is_number = |var: VarId| {
            let it = &schema.variables[var];
            (it.kind, it.role) == (Kind::Number, Role::Explicit) && it.axis != ROOT
        };
        let high = |var: VarId| schema.variables[var].domain.hull().high;
        let limits =
            (0..schema.variables.len()).filter(|&it| plan.variables[it].effect != Effect::None);
        let is_vertex =
            |var| is_number(var) && limits.clone().any(|it| high(it).abs_diff(high(var)) <= 2);
        let list = |from: Option<VarId>, to: VarId, first_vertex| {
            let axis = schema.variables[to].axis;
            let mut others = plan.axes[axis].variables.iter().copied();
            let weight = others.find(|&it| is_number(it) && it != to && Some(it) != from);
            Self { axis, from, to, weight, first_vertex }
        };
        let mut lists = Vec::new();
        for rule in &schema.rules {
            if let Predicate::Connected(graph) = &rule.predicate {
                let from = graph.from.filter(|_| !graph.lists_parents(schema));
                lists.push(list(from, graph.to, Some(graph.first_vertex)));
            }
        }
        for to in 1..schema.variables.len() {
            let from = to - 1;
            let is_taken =
                |it: &Self| [from, to].iter().any(|&end| it.to == end || it.from == Some(end));
            if is_vertex(from)
                && is_vertex(to)
                && schema.variables[from].axis == schema.variables[to].axis
                && high(from).abs_diff(high(to)) <= 1
                && !lists.iter().any(is_taken)
            {
                lists.push(list(Some(from), to, None));
            }
        }
        lists
    }
}

impl Form {
    pub(super) fn of(outline: Outline) -> Self {
        Self { outline, is_listed_backward: false, has_ends_swapped: false, is_scrambled: false }
    }

    /// Overwrites the drafts of the list's variables.
    pub(super) fn draft(
        self,
        list: &EdgeList,
        partial: &PartialInput,
        drafts: &mut Drafts,
        draw: &mut Draw,
    ) {
        let count = drafts[list.to].len();
        let ends = list.from.into_iter().chain([list.to]).map(|var| partial.domains[var].hull());
        let Some(range) = ends.reduce(|one, other| one.hull(other)) else { return };
        let first = list.first_vertex.unwrap_or(range.low as i64);
        let vertices = match (list.from, list.first_vertex, self.outline) {
            (None, ..) => count + 1,
            // These two need more edges than a tree has.
            (_, None, Outline::Grid) => count / 2 + 1,
            (_, None, Outline::Funnel) => count * 2 / 3 + 1,
            _ => count + 1,
        };
        let vertices = match list.from {
            Some(_) => (range.high - i128::from(first) + 1).clamp(0, vertices as i128) as usize,
            None => vertices,
        };
        if vertices < 2 {
            return;
        }
        let weights = list.weight.map(|var| &partial.domains[var]).filter(|it| !it.is_empty());
        let mut edges = self.edges(vertices, count, weights.map_or(0, |it| it.last_index()), draw);
        if list.from.is_some() {
            self.rearrange(&mut edges, vertices, draw);
        }
        for (at, ([parent, child], weight)) in edges.into_iter().enumerate() {
            let [parent, child] = [parent, child].map(|it| first.saturating_add(it as i64));
            match list.from {
                Some(from) => (drafts[from][at], drafts[list.to][at]) = (parent, child),
                None => drafts[list.to][at] = parent,
            }
            if let (Some(var), Some(weights), Some(index)) = (list.weight, weights, weight) {
                drafts[var][at] = weights.nth(index);
            }
        }
    }

    /// The lesser end comes first, and the first edges are a tree in the order of its vertices.
    fn edges(self, vertices: usize, count: usize, heaviest: u64, draw: &mut Draw) -> Vec<Weighted> {
        let mut edges: Vec<Weighted> = match self.outline {
            Outline::Tree(tree) => tree
                .edges(vertices, draw)
                .into_iter()
                .map(|[child, parent]| ([parent, child], None))
                .collect(),
            Outline::Grid => grid(vertices, heaviest, draw),
            Outline::Funnel => funnel(vertices, count),
        };
        edges.truncate(count);
        if edges.len() == count {
            return edges;
        }
        let mut taken = FxHashSet::from_iter(edges.iter().map(|(edge, _)| *edge));
        let pairs: Box<dyn Iterator<Item = Edge>> = match self.outline {
            // Few edges leave the graph as deep as it was.
            Outline::Tree(Tree::Path | Tree::Deep | Tree::Caterpillar) | Outline::Grid => {
                Box::new(by_distance(vertices))
            }
            Outline::Tree(Tree::Random | Tree::Binary) => {
                let random = (0..4 * count).map(|_| [draw.below(vertices), draw.below(vertices)]);
                Box::new(random.filter(|[one, other]| one < other).chain(by_distance(vertices)))
            }
            Outline::Tree(Tree::Star | Tree::Broom) | Outline::Funnel => {
                Box::new((0..vertices).flat_map(|hub| (hub + 1..vertices).map(move |it| [hub, it])))
            }
        };
        let backward = by_distance(vertices).map(|[lesser, greater]| [greater, lesser]).cycle();
        let others = pairs.filter(|edge| taken.insert(*edge)).chain(backward);
        // They must not be a short cut past the weights that the form has set.
        let weight = if let Outline::Tree(_) = self.outline { None } else { Some(heaviest) };
        edges.extend(others.map(|edge| (edge, weight)).take(count - edges.len()));
        edges
    }

    fn rearrange(self, edges: &mut [Weighted], vertices: usize, draw: &mut Draw) {
        if self.is_scrambled {
            let mut labels = Vec::from_iter(0..vertices);
            shuffle(&mut labels[1..vertices - 1], draw);
            for (edge, _) in edges.iter_mut() {
                *edge = edge.map(|end| labels[end]);
            }
            shuffle(edges, draw);
        }
        if self.is_listed_backward {
            edges.reverse();
        }
        if self.has_ends_swapped {
            edges.iter_mut().for_each(|(edge, _)| edge.reverse());
        }
    }

    pub(super) fn words(self) -> String {
        let outline = match self.outline {
            Outline::Tree(Tree::Path) => "a path",
            Outline::Tree(Tree::Star) => "a star",
            Outline::Tree(Tree::Binary) => "a binary tree",
            Outline::Tree(Tree::Deep) => "a deep tree",
            Outline::Tree(Tree::Broom) => "a broom (a path that ends in a star)",
            Outline::Tree(Tree::Caterpillar) => "a caterpillar (a path with leaves)",
            Outline::Tree(Tree::Random) => "a random tree",
            Outline::Grid => "a narrow grid that is weighted against a shortest-path queue",
            Outline::Funnel => "a path along which the way to one hub keeps getting shorter",
        };
        let changes = [
            (self.is_scrambled, ", in random order"),
            (self.is_listed_backward && !self.is_scrambled, ", listed from its far end"),
            (self.has_ends_swapped, ", with each edge toward its start"),
        ];
        String::from_iter(
            [outline].into_iter().chain(changes.iter().filter(|it| it.0).map(|it| it.1)),
        )
    }
}

/// Every pair of vertices, the nearest first.
fn by_distance(vertices: usize) -> impl Iterator<Item = Edge> + Clone {
    (1..vertices).flat_map(move |distance| (distance..vertices).map(move |it| [it - distance, it]))
}

fn grid(vertices: usize, heaviest: u64, draw: &mut Draw) -> Vec<Weighted> {
    let mut along = |vertex: usize| ([vertex - GRID_ROWS, vertex], Some(draw.up_to(heaviest)));
    let spanning = |vertex: usize| match vertex % GRID_ROWS {
        0 => along(vertex),
        _ => ([vertex - 1, vertex], Some(0)),
    };
    let mut edges = Vec::from_iter((1..vertices).map(spanning));
    edges.extend((GRID_ROWS..vertices).filter(|it| it % GRID_ROWS > 0).map(along));
    edges
}

/// The hub comes right after the path, which is as long as the edges allow.
fn funnel(vertices: usize, count: usize) -> Vec<Weighted> {
    let hub = (count + 2).saturating_sub(vertices).clamp(1, vertices / 2);
    let to_hub = |vertex: usize| ([vertex, hub], Some(3 * (hub - vertex + 1) as u64));
    let path = (1..hub).map(|vertex| ([vertex - 1, vertex], Some(0)));
    // The leaves are further than any way to the hub, so a search cannot end before it has tried them all.
    let leaves = (hub + 1..vertices).map(|leaf| ([hub, leaf], Some(4 * hub as u64)));
    path.chain([to_hub(0)]).chain(leaves).chain((1..hub).map(to_hub)).collect()
}
