//! Mutations of an input's text that change several numbers at once, and keep its totals.
//!
//! A program's last test decides only for an input that passes the earlier ones, which most often
//! test a count, a sum or the degrees of a graph. A change of one number seldom passes those.
//! A result may be illegal, so the problem has to read it.

use gridcheck_model::Draw;

type Rows = Vec<Vec<String>>;

/// A mutant of `text`, which may take in `other` too. `None` if the drawn mutation does not apply.
pub(super) fn mutate(text: &str, other: &str, draw: &mut Draw) -> Option<String> {
    let mut rows = rows_of(text);
    match draw.below(4) {
        0 => rows = side_by_side(&rows, &rows_of(other))?,
        1 => exchange(&mut rows, draw)?,
        _ => transfer(&mut rows, draw)?,
    }
    Some(rows.iter().map(|row| row.join(" ") + "\n").collect())
}

fn rows_of(text: &str) -> Rows {
    text.lines().map(|line| line.split_whitespace().map(str::to_owned).collect()).collect()
}

/// The row and column of two tokens. The first of several rows is spared, since it has the sizes.
fn two_places(rows: &Rows, draw: &mut Draw) -> Option<[(usize, usize); 2]> {
    let body = usize::from(rows.len() > 1)..rows.len();
    let places = Vec::from_iter(body.flat_map(|row| (0..rows[row].len()).map(move |at| (row, at))));
    (places.len() > 1).then(|| [draw.pick(&places), draw.pick(&places)])
}

/// Keeps how often each value occurs, and so the degrees of a graph.
fn exchange(rows: &mut Rows, draw: &mut Draw) -> Option<()> {
    let [(row, at), (other_row, other_at)] = two_places(rows, draw)?;
    let token = rows[row][at].clone();
    rows[row][at] = std::mem::replace(&mut rows[other_row][other_at], token);
    Some(())
}

/// Adds to one number what it takes from another, which keeps their sum.
fn transfer(rows: &mut Rows, draw: &mut Draw) -> Option<()> {
    let amount = draw.pick(&[1, 1, 1, 2]);
    for ((row, at), change) in two_places(rows, draw)?.into_iter().zip([amount, -amount]) {
        rows[row][at] = rows[row][at].parse::<i64>().ok()?.checked_add(change)?.to_string();
    }
    Some(())
}

/// Two graphs as one that is not connected. Each is a row `N M`, and then a row for each edge.
fn side_by_side(first: &Rows, second: &Rows) -> Option<Rows> {
    let offset = vertices_of(first)?;
    let mut rows = first.clone();
    for edge in second.get(1..)? {
        let mut edge = edge.clone();
        for end in edge.iter_mut().take(2) {
            *end = end.parse::<u64>().ok()?.checked_add(offset)?.to_string();
        }
        rows.push(edge);
    }
    rows[0][0] = offset.checked_add(vertices_of(second)?)?.to_string();
    rows[0][1] = (rows.len() - 1).to_string();
    Some(rows)
}

fn vertices_of(graph: &Rows) -> Option<u64> {
    let [vertices, edges, ..] = graph.first()?.as_slice() else { return None };
    if edges.parse() != Ok(graph.len() - 1) {
        return None;
    }
    vertices.parse().ok()
}
