//! Finds which values are the edges of "the given graph", and completes the claims about it.

use super::{Scope, Shape};
use crate::formula::Term;
use crate::layout::Variable;

/// The usual names of an edge's ends, for a row that has other values within the same bounds.
const ENDS: [&str; 5] = ["uv", "vu", "ab", "xy", "st"];

struct Graph {
    vertices: Term,
    /// The two ends of an edge, or the parent of each vertex.
    ends: Vec<Term>,
    /// Whether it has one edge fewer than vertices.
    may_be_tree: bool,
    /// Whether it has one edge for each vertex, as rows that describe the vertices seem to.
    may_be_vertices: bool,
}

pub(super) fn complete(
    scope: &Scope,
    constraints: &mut [Option<Vec<Term>>],
    is_directed: bool,
) -> Shape {
    let all: Vec<Term> = constraints.iter().flatten().flatten().cloned().collect();
    let graph = edges(scope, &all).or_else(|| parents(scope, &all));
    for slot in constraints {
        let complete = |constraint: Term| match constraint {
            Term::Apply(property, parts) if parts.is_empty() => {
                graph.as_ref()?.property(property, is_directed, &all)
            }
            _ => Some(vec![constraint]),
        };
        let completed = |all: Vec<Term>| all.into_iter().map(complete).collect::<Option<Vec<_>>>();
        *slot = slot.take().and_then(completed).map(|it| it.concat());
    }
    match graph.filter(|it| it.ends.len() == 2) {
        Some(graph) if graph.may_be_tree => Shape::Tree,
        Some(_) => Shape::Graph,
        None => Shape::Other,
    }
}

impl Graph {
    fn property(
        &self,
        property: &'static str,
        is_directed: bool,
        all: &[Term],
    ) -> Option<Vec<Term>> {
        let whole =
            Term::Apply(property, [std::slice::from_ref(&self.vertices), &self.ends].concat());
        let [from, to] = &self.ends[..] else { return (property == "tree").then(|| vec![whole]) };
        let loopless = Term::compare(from.clone(), "!=", to.clone());
        let distinct = Term::Apply("distinct", self.ends.clone());
        let forbids_loops = |it: &Term| {
            let shown = it.to_string();
            *it == loopless
                || shown == "loopless()"
                || shown == "simple()"
                || shown.contains(&format!("{from} < {to}"))
        };
        Some(match (property, is_directed) {
            ("tree", false) if self.may_be_tree => vec![whole],
            ("connected", false) | ("acyclic", true) => vec![whole],
            ("loopless", _) => vec![loopless],
            ("simple", true) => vec![loopless, distinct],
            ("single", true) => vec![distinct],
            // A description cannot forbid repeated edges and allow loops.
            ("single", false) if !all.iter().any(forbids_loops) => return None,
            ("simple" | "single", false) => vec![Term::Apply("simple", self.ends.clone())],
            _ => return None,
        })
    }
}

/// `N`, if a variable is bounded as a vertex is: from 1 to `N`, or from 0 to `N - 1`.
fn vertex_count(variable: &Variable, constraints: &[Term]) -> Option<Term> {
    constraints.iter().find_map(|constraint| {
        let Term::Chain(terms, relations) = constraint else { return None };
        terms.iter().flat_map(Term::items).find(|it| **it == variable.term())?;
        let first = terms[0].integer().filter(|it| (0..=2).contains(it))?;
        let last = terms[terms.len() - 1].plus(-i128::from(relations[relations.len() - 1] == "<"));
        let count = last.plus(1 - first);
        (terms.len() > 2 && count.plain_name().is_some()).then_some(count)
    })
}

fn edges(scope: &Scope, constraints: &[Term]) -> Option<Graph> {
    let is_single =
        |it: &&Variable| it.dimensions() == 0 && it.axes.len() == 1 && it.variant.is_none();
    let singles: Vec<_> = scope.layout.variables.iter().filter(is_single).collect();
    let graph = |row: &[&Variable]| {
        let count = scope.plain(&row[0].axes[0].range.count()?)?;
        let bounded: Vec<_> =
            row.iter().filter_map(|it| Some((*it, vertex_count(it, constraints)?))).collect();
        let ([(from, vertices), (to, also)], others) = bounded.split_first_chunk()?;
        let stems = format!("{}{}", from.field.stem()?, to.field.stem()?).to_lowercase();
        let is_clear = others.iter().all(|it| it.1 != *vertices) || ENDS.contains(&stems.as_str());
        let may_be_tree = count.plus(1).same_as(vertices);
        // Rows of queries may have two vertices too.
        let is_graph = vertices == also
            && is_clear
            && !count.to_string().eq_ignore_ascii_case("q")
            && stems != "lr";
        is_graph.then(|| Graph {
            vertices: vertices.clone(),
            ends: vec![from.term(), to.term()],
            may_be_tree,
            may_be_vertices: count.same_as(vertices),
        })
    };
    let graphs: Vec<_> =
        singles.chunk_by(|one, next| one.axes == next.axes).filter_map(graph).collect();
    // Of two trees, "the tree" is neither.
    let is_one = graphs.iter().filter(|it| it.may_be_tree).count() <= 1;
    graphs.into_iter().min_by_key(|it| it.may_be_vertices).filter(|_| is_one)
}

/// `P_2, …, P_N`, the parent of each vertex but the first.
fn parents(scope: &Scope, constraints: &[Term]) -> Option<Graph> {
    let mut graphs = scope.layout.variables.iter().filter_map(|variable| {
        let [axis] = &variable.axes[..] else { return None };
        let (first, last) = axis.range.ends()?;
        let is_parent = first.integer() == Some(2) && variable.name.eq_ignore_ascii_case("p");
        let is_bounded = constraints.iter().any(|it| it.walk().contains(&&variable.term()));
        (is_parent && is_bounded).then_some(Graph {
            vertices: scope.plain(last)?,
            ends: vec![variable.term()],
            may_be_tree: true,
            may_be_vertices: false,
        })
    });
    graphs.next()
}
