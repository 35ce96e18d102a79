//! Smaller maps.

use std::iter::{once, successors};

use gridcheck_model::{Draw, Pass, Steps, halvings};

use super::input::Input;
use super::large::{self, some_of};
use super::model::STEPWISE;
use super::rules::Dice;
use super::{generate, short_walks, walk};

pub(super) const PASSES: &[Pass<Dice>] = &[
    replace_with_short_walk,
    large::fill,
    large::shorten,
    large::cut_bands,
    fewer_moves,
    crop,
    drop_lines,
    reshape,
    flatten,
    lower_values,
    lower_cells,
    refill,
];

/// Makes the map of each shape that is legal. Fewer cells are worth any number of moves, and a
/// changed walk may need more to go wrong.
fn reshaped<'a, Edit: Copy + 'a>(
    problem: &'a Dice,
    input: &'a Input,
    edits: impl Iterator<Item = ((usize, usize), Edit)> + 'a,
    make: impl Fn((usize, usize), Edit) -> Input + 'a,
) -> Steps<'a, Input> {
    let mut lengths = vec![input.moves, input.moves.max(problem.max_moves), problem.limits().1];
    lengths.dedup();
    let edits = edits.filter(|(shape, _)| problem.has_shape(*shape));
    let edits = edits.flat_map(move |edit| lengths.clone().into_iter().map(move |it| (edit, it)));
    Steps::lazy(edits, move |((shape, edit), moves)| Some(Input { moves, ..make(shape, edit) }))
}

fn replace_with_short_walk<'a>(problem: &'a Dice, input: &'a Input) -> Steps<'a, Input> {
    let limit = input.rank();
    Steps::of(short_walks::inputs(problem).take_while(move |short| short.rank() < limit))
}

/// This is also what finds the first wrong move.
fn fewer_moves<'a>(problem: &'a Dice, input: &'a Input) -> Steps<'a, Input> {
    // Halving 10^18 down to a few hundred would take fifty runs.
    let far_fewer = successors(Some(problem.max_moves), |it| it.checked_mul(100));
    let far_fewer = far_fewer.take_while(|&moves| moves < input.moves);
    let shorter = (1..input.moves.min(33))
        .chain(far_fewer)
        .chain(halvings(input.moves / 2).map(|by| input.moves - by));
    Steps::lazy(shorter, |moves| Some(input.with_moves(moves)))
}

fn crop<'a>(problem: &'a Dice, input: &'a Input) -> Steps<'a, Input> {
    let Input { rows, cols, .. } = *input;
    let cuts = |side: usize| halvings(side - 2);
    let both = cuts(rows.min(cols)).map(move |by| (rows - by, cols - by));
    let shapes = both.chain(cuts(rows).map(move |by| (rows - by, cols)));
    let shapes = shapes.chain(cuts(cols).map(move |by| (rows, cols - by)));
    reshaped(problem, input, shapes.map(|shape| (shape, ())), |shape, ()| input.resized(shape))
}

fn drop_lines<'a>(problem: &'a Dice, input: &'a Input) -> Steps<'a, Input> {
    let Input { rows, cols, .. } = *input;
    let edits = (some_of(input, rows).map(move |row| ((rows - 1, cols), (row, cols))))
        .chain(some_of(input, cols).map(move |col| ((rows, cols - 1), (rows, col))))
        .chain(some_of(input, rows.min(cols)).map(move |at| ((rows - 1, cols - 1), (at, at))));
    reshaped(problem, input, edits, |shape, (row, col)| {
        let past = |at: usize, dropped: usize| at + usize::from(at >= dropped);
        Input::from_fn(shape, input.moves, |r, c| input.at(past(r, row), past(c, col)))
    })
}

/// For each height, the widest map with fewer cells: a fault that needs 50 cells may fit 5×10
/// although no crop of 7×8 has enough.
fn reshape<'a>(problem: &'a Dice, input: &'a Input) -> Steps<'a, Input> {
    let widest = |rows: usize| (rows, ((input.cells.len() - 1) / rows).min(problem.max_side));
    let shapes = (2..=problem.max_side).map(|rows| (widest(rows), ()));
    reshaped(problem, input, Vec::from_iter(shapes).into_iter(), |shape, ()| input.resized(shape))
}

/// Sets many cells to one value at once: all, those that the die never visits, then ever
/// shorter stretches.
fn flatten<'a>(problem: &'a Dice, input: &'a Input) -> Steps<'a, Input> {
    let (count, mut visited) = (input.cells.len(), vec![false; input.cells.len()]);
    for step in walk::moves(input, problem.die, None).take(STEPWISE as usize) {
        visited[step.row * input.cols + step.col] = true;
    }
    let lengths = halvings(count / 2).filter(|&length| length > 1);
    let stretches = lengths.flat_map(move |length| {
        some_of(input, count.div_ceil(length)).map(move |at| Some(at * length..(at + 1) * length))
    });
    Steps::lazy([Some(0..count), None].into_iter().chain(stretches), move |stretch| {
        let is_flat = |at: usize| stretch.as_ref().map_or(!visited[at], |it| it.contains(&at));
        Some(input.recoloured(|at, old| if is_flat(at) { 1 } else { old }))
    })
}

/// Lowers all the cells of a value together, which keeps their regions.
fn lower_values<'a>(problem: &'a Dice, input: &'a Input) -> Steps<'a, Input> {
    let shared = |value: &u8| input.cells.iter().filter(|&cell| cell == value).count() > 1;
    let edits =
        (2..=problem.max_value).filter(shared).flat_map(|from| (1..from).map(move |to| (from, to)));
    Steps::lazy(edits, |(from, to)| {
        Some(input.recoloured(|_, old| if old == from { to } else { old }))
    })
}

fn lower_cells<'a>(_: &'a Dice, input: &'a Input) -> Steps<'a, Input> {
    let raised: Vec<usize> = (0..input.cells.len()).filter(|&at| input.cells[at] > 1).collect();
    let cells = some_of(input, raised.len()).map(move |at| raised[at]);
    let edits = cells.flat_map(|cell| (1..input.cells[cell]).map(move |to| (cell, to)));
    Steps::lazy(edits, |(cell, to)| {
        Some(input.recoloured(|at, old| if at == cell { to } else { old }))
    })
}

/// On the least map, the lowest contents are few enough to try in order. They may take the die
/// another way than any lowering of these.
fn refill<'a>(problem: &'a Dice, input: &'a Input) -> Steps<'a, Input> {
    let room = if input.cells.len() == 4 { 8 } else { 0 };
    let mut lowest: Vec<_> =
        fillings(problem, Input { cells: Vec::new(), ..*input }, room).collect();
    lowest.sort_by_key(Input::rank);
    Steps::of(lowest)
}

/// A new map, or this one with a few cells changed, of a size that may be smaller.
pub(super) fn guess_below(problem: &Dice, input: &Input, draw: &mut Draw) -> Input {
    let shapes = problem.shapes();
    let fewer = shapes.partition_point(|(rows, cols)| rows * cols < input.cells.len());
    let no_more = shapes.partition_point(|(rows, cols)| rows * cols <= input.cells.len());
    let shape = match draw.ticket() % 4 {
        0 if fewer > 0 => shapes[draw.below(fewer)],
        1 if fewer > 0 => shapes[fewer - 1 - draw.below(fewer.min(4))],
        _ => shapes[draw.between(fewer.min(no_more - 1), no_more - 1)],
    };
    let most = input.moves.min(problem.max_moves);
    let moves = if shape.0 * shape.1 < input.cells.len() {
        draw.pick(&[problem.max_moves, most, most.max(12)])
    } else {
        let any = draw.between(1, most as usize) as u64;
        draw.pick(&[most - 1, most - 1, any, most]).max(1)
    };
    if draw.below(2) == 0 {
        let texture = generate::any_texture(problem, draw);
        return generate::paint(problem, shape, moves, texture, draw);
    }
    let mut guess = Input { moves, ..input.resized(shape) };
    for _ in 0..draw.between(1, 4) {
        let at = draw.below(guess.cells.len());
        let (any, like) =
            (draw.between(1, problem.max_value.into()) as u8, draw.pick(&input.cells));
        guess.cells[at] = draw.pick(&[1, 2, any, like]);
    }
    guess
}

pub(super) fn all_below(problem: &Dice, input: &Input) -> impl Iterator<Item = Input> {
    let limit = input.rank().size;
    let sizes = problem
        .shapes()
        .into_iter()
        .flat_map(|shape| (1..=problem.max_moves).map(move |moves| (shape, moves)));
    sizes
        .map(move |((rows, cols), moves)| {
            let room = match [(rows * cols) as u128, moves.into()].as_slice().cmp(&limit[..2]) {
                std::cmp::Ordering::Less => usize::MAX,
                std::cmp::Ordering::Equal => limit[2] as usize,
                std::cmp::Ordering::Greater => 0,
            };
            (Input { rows, cols, moves, cells: Vec::new() }, room)
        })
        .take_while(move |(empty, _)| (empty.rows * empty.cols) as u128 <= limit[0])
        .flat_map(|(empty, room)| fillings(problem, empty, room))
}

/// Every way to fill the rest of the cells with a sum below `room`.
fn fillings(problem: &Dice, partial: Input, room: usize) -> Box<dyn Iterator<Item = Input> + '_> {
    let missing = partial.rows * partial.cols - partial.cells.len();
    if room <= missing {
        return Box::new(std::iter::empty());
    }
    if missing == 0 {
        return Box::new(once(partial));
    }
    Box::new((1..=problem.max_value).flat_map(move |value| {
        let mut longer = partial.clone();
        longer.cells.push(value);
        fillings(problem, longer, room.saturating_sub(value.into()))
    }))
}
