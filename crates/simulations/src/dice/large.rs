//! Bold steps for a map beyond the judge's limits, on which every run is expensive.

use std::iter::successors;

use gridcheck_model::{Draw, Steps};

use super::generate;
use super::input::Input;
use super::rules::{CORE_MOVES, CORE_SIDE, Dice};
use super::track::Track;

fn is_large(problem: &Dice, input: &Input) -> bool {
    input.rows.max(input.cols) > problem.max_side
}

/// Every choice for a small map, and an even spread of ever fewer for a larger one.
pub(super) fn some_of(input: &Input, choices: usize) -> impl Iterator<Item = usize> + use<> {
    let affordable = ((1 << 21) / input.cells.len()).clamp(2, 512);
    (0..choices).step_by(choices.div_ceil(affordable).max(1))
}

/// One value everywhere is the easiest to read, and often all that a large region needs.
pub(super) fn fill<'a>(problem: &'a Dice, input: &'a Input) -> Steps<'a, Input> {
    let values = [1, input.cells[input.cells.len() / 2]];
    let values = values.into_iter().filter(|_| is_large(problem, input));
    Steps::lazy(values, |value| Some(input.recoloured(|_, _| value)))
}

/// Cuts out a band of rows, of columns or of both, widest first. After four rolls in a line the die
/// is as it was, so a band of a multiple of four leaves a straight track whole.
pub(super) fn cut_bands<'a>(problem: &'a Dice, input: &'a Input) -> Steps<'a, Input> {
    let longest = if is_large(problem, input) { input.rows.max(input.cols) } else { 0 };
    let widths = successors(Some(longest.next_power_of_two() / 2), |width| Some(width / 2));
    let cuts = widths.take_while(|&width| width >= 4).flat_map(move |width| {
        // The far end goes first, since the die starts at the near one.
        let quarters = [4, 2, 1, 3, 0];
        let axes = [(width, 0), (0, width), (width, width)];
        quarters.into_iter().flat_map(move |quarter| axes.map(|by| (by, quarter)))
    });
    Steps::lazy(cuts, move |((rows, cols), quarter)| {
        let shape = (input.rows.checked_sub(rows)?, input.cols.checked_sub(cols)?);
        let past =
            |at: usize, kept: usize, cut| at + cut * usize::from(at >= (kept * quarter / 4).max(2));
        let value = |row, col| input.at(past(row, shape.0, rows), past(col, shape.1, cols));
        problem.has_shape(shape).then(|| Input::from_fn(shape, input.moves, value))
    })
}

/// Shortens one side, most boldly first. Each shape is tried as a crop, and as a plain map with a new
/// track to the far corner, since no crop keeps a walk that must get far in both directions.
pub(super) fn shorten<'a>(problem: &'a Dice, input: &'a Input) -> Steps<'a, Input> {
    let Input { rows, cols, .. } = *input;
    let shapes = (1..=CORE_SIDE.ilog2()).flat_map(move |halvings| {
        let [fewer_rows, fewer_cols] = [rows, cols].map(|side| side - (side >> halvings));
        // An index may overflow sooner in the widest map than in a square one.
        [(fewer_rows, cols), (rows, fewer_cols), (fewer_rows * cols / CORE_SIDE, CORE_SIDE)]
    });
    let shapes = shapes.filter(|&it| is_large(problem, input) && problem.has_shape(it));
    Steps::lazy(shapes.flat_map(|it| [(it, false), (it, true)]), |(shape, is_tracked)| {
        if !is_tracked {
            return Some(input.resized(shape));
        }
        let moves = input.moves.max(2 * (shape.0 + shape.1) as u64);
        Some(tracked(problem, Input::from_fn(shape, moves, |_, _| 1), (shape.0 - 1, shape.1 - 1)))
    })
}

fn tracked(problem: &Dice, mut input: Input, goal: (usize, usize)) -> Input {
    Track::new(&mut input, problem.die).head_for(goal, true);
    input
}

/// For half of the guesses below a large map, a new one with a track of its own.
pub(super) fn guess_below(problem: &Dice, input: &Input, draw: &mut Draw) -> Option<Input> {
    if !is_large(problem, input) || draw.number().is_multiple_of(2) {
        return None;
    }
    let draw = &mut draw.fork();
    let shape = [input.rows, input.cols].map(|side| {
        let any = draw.between(2, side);
        draw.pick(&[side, side, any, 2])
    });
    let shape = if problem.square { [shape[0]; 2] } else { shape };
    let moves = draw.pick(&[input.moves, problem.max_moves, CORE_MOVES]);
    let map =
        generate::paint(problem, shape.into(), moves, generate::any_texture(problem, draw), draw);
    Some(tracked(problem, map, shape.map(|side| draw.below(2 * side).min(side - 1)).into()))
}
