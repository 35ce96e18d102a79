//! Bold steps for a map beyond the judge's limits, on which every run is expensive.

use std::iter::successors;

use super::input::Input;
use super::rules::{CORE_MOVES, Dice};
use super::wide;
use gridcheck_model::Draw;
use gridcheck_model::Steps;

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

/// For half of the guesses below a large map, a new one with a track of its own.
pub(super) fn guess_below(problem: &Dice, input: &Input, draw: &mut Draw) -> Option<Input> {
    if !is_large(problem, input) || draw.number().is_multiple_of(2) {
        return None;
    }
    let draw = &mut draw.fork();
    let shape = wide::shape(problem, (input.cells.len() >> draw.below(6)).max(4), draw);
    let moves = draw.pick(&[input.moves, problem.max_moves, CORE_MOVES]);
    Some(wide::paint(problem, shape, moves, draw))
}
