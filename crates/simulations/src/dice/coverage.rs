//! What a map exercises: counts for the summary of a pass, and features for a varied suite.

use gridcheck_model::{Feature, Tally};

use super::input::Input;
use super::regions;
use super::rules::Dice;
use super::walk::{self, HEADINGS};

/// Of a longer walk, only the first moves are counted.
const COUNTED_MOVES: usize = 1000;

impl Tally<Input> for Dice {
    fn events(&self) -> Vec<String> {
        let bounces = HEADINGS.map(|wall| format!("bounces on the {wall} wall"));
        let turns =
            ["clockwise turns", "moves with no turn", "anticlockwise turns"].map(str::to_owned);
        let limits = [
            "maps with a side of 2".to_owned(),
            format!("maps of {0}×{0}", self.max_side),
            "cases of 1 move".to_owned(),
            format!("cases of {} moves", self.max_moves),
        ];
        [&bounces[..], &turns, &limits].concat()
    }

    fn count(&self, input: &Input, counts: &mut [u64]) {
        let (bounces, rest) = counts.split_at_mut(4);
        let (turns, limits) = rest.split_at_mut(3);
        for step in walk::moves(input, self.die, None).take(COUNTED_MOVES) {
            step.wall().into_iter().for_each(|wall| bounces[wall] += 1);
            turns[(1 - step.turn as isize) as usize] += 1;
        }
        let largest = (input.rows, input.cols) == (self.max_side, self.max_side);
        let moves = [1, self.max_moves].map(|moves| input.moves == moves);
        let reached = [input.rows.min(input.cols) == 2, largest, moves[0], moves[1]];
        limits.iter_mut().zip(reached).for_each(|(count, reached)| *count += u64::from(reached));
    }
}

pub(super) fn features(problem: &Dice, input: &Input) -> Vec<Feature> {
    let sizes = regions::sizes(input);
    let moves = input.moves as usize;
    let mut features = vec![
        ("rows", [input.rows, 0, 0]),
        ("columns", [input.cols, 0, 0]),
        ("proportions", [input.rows / 4, input.cols / 4, usize::from(input.rows > input.cols)]),
        ("moves", [moves.ilog2() as usize, moves % 2, 0]),
    ];
    for step in walk::moves(input, problem.die, None) {
        let cell = step.row * input.cols + step.col;
        let (value, bottom) = (input.cells[cell].into(), step.bottom.into());
        features.push(("cell", [step.row, step.col, 0]));
        features.push(("orientation", [bottom, step.east.into(), step.heading]));
        features.push(("turn", [bottom, value, step.heading]));
        features.push(("region", [value, sizes[cell].ilog2() as usize, 0]));
        if let Some(wall) = step.wall() {
            features.push(("bounce", [wall, bottom, value]));
            features.push(("bounce at", [wall, [step.col, step.row][wall % 2], 0]));
        }
    }
    features.sort_unstable();
    features.dedup();
    features
}
