//! Checks that the edges of a graph connect it, or have no cycle.

use super::{Verdict, Violation, blame, items};
use crate::Scope;
use crate::schema::{AxisId, Graph, VarId};

/// The edges under the current item of `within`, each as its item and its ends counted from 0.
pub(crate) fn edges(scope: &Scope, within: AxisId, graph: &Graph) -> Vec<(usize, [usize; 2])> {
    let vertex = |var: VarId, item: usize| {
        let number = i128::from(scope.values.columns[var][item]);
        usize::try_from(number - i128::from(graph.first_vertex)).unwrap_or(usize::MAX)
    };
    let edge = |(position, item)| {
        let from = graph.from.map_or(position + 1, |var| vertex(var, item));
        (item, [from, vertex(graph.to, item)])
    };
    let ends = [graph.from.unwrap_or(graph.to), graph.to];
    items(scope, within, &ends).enumerate().map(edge).collect()
}

pub(super) fn connected(scope: &Scope, within: AxisId, graph: &Graph) -> Verdict {
    let ends = [graph.from.unwrap_or(graph.to), graph.to];
    let group = scope.group(within, scope.schema.variables[graph.to].axis);
    let is_whole = group
        .is_some_and(|items| ends.iter().all(|&var| scope.values.columns[var].len() >= items.end));
    let (true, Ok(vertices)) = (is_whole, scope.value(&graph.vertices)) else { return Ok(()) };
    let edges = edges(scope, within, graph);
    let location = edges.last().map(|&(item, _)| (graph.to, item));
    if vertices > edges.len() as i128 + 1 {
        return Err(Violation { location, detail: "there are too few edges".to_owned() });
    }
    let mut parents: Vec<_> = (0..vertices.max(0) as usize).collect();
    for (_, [from, to]) in edges {
        if from.max(to) < parents.len() {
            let (from, to) = (find_root(&mut parents, from), find_root(&mut parents, to));
            parents[from.max(to)] = from.min(to);
        }
    }
    let Some(apart) = (1..parents.len()).find(|&vertex| parents[vertex] == vertex) else {
        return Ok(());
    };
    let first = i128::from(graph.first_vertex);
    let detail = format!("no path leads from {first} to {}", first + apart as i128);
    Err(Violation { location, detail })
}

/// The representative of a vertex's component in a union-find forest.
fn find_root(parents: &mut [usize], mut vertex: usize) -> usize {
    while parents[vertex] != vertex {
        parents[vertex] = parents[parents[vertex]];
        vertex = parents[vertex];
    }
    vertex
}

pub(super) fn acyclic(scope: &Scope, within: AxisId, graph: &Graph) -> Verdict {
    let mut edges = edges(scope, within, graph);
    // There may be far more vertices than edges, so a vertex is known by its first edge out.
    edges.sort_unstable_by_key(|&(item, [from, _])| (from, item));
    let first_out = |vertex: usize| {
        let at = edges.partition_point(|(_, [from, _])| *from < vertex);
        edges.get(at).is_some_and(|(_, [from, _])| *from == vertex).then_some(at)
    };
    let (mut is_seen, mut is_on_path) = (vec![false; edges.len()], vec![false; edges.len()]);
    for start in edges.iter().filter_map(|(_, [from, _])| first_out(*from)) {
        // A depth-first search. Each entry is a vertex of the path, and its next edge to follow.
        let mut path = Vec::from_iter((!is_seen[start]).then_some((start, start)));
        while let Some((vertex, next)) = path.pop() {
            let edge = edges.get(next).filter(|(_, [from, _])| *from == edges[vertex].1[0]);
            (is_seen[vertex], is_on_path[vertex]) = (true, edge.is_some());
            let Some(&(item, [_, to])) = edge else { continue };
            path.push((vertex, next + 1));
            match first_out(to) {
                Some(to) if is_on_path[to] => {
                    return blame(graph.to, Some(item), "this edge closes a cycle");
                }
                Some(to) if !is_seen[to] => path.push((to, to)),
                _ => {}
            }
        }
    }
    Ok(())
}
