//! The right total: that of `naive`, or of the model where `naive` has none.

use gridcheck_naive::dice::FACES;

use super::input::Input;
use super::model::{ExactWalks, STEPWISE};
use super::rules::{Dice, Die};

/// On a larger map `naive` would take most of a search's time.
const NAIVE_CELLS: usize = 1 << 10;

/// Modulo 2^32, as the Java has it.
pub(super) fn naive(map: &Input, die: Die, moves: u64) -> u32 {
    let [top, south, bottom, north, west, east] = FACES;
    let faces = match die {
        Die::Standard => FACES,
        Die::Mirrored => [top, north, bottom, south, west, east],
    };
    let (rows, cols) = (map.rows as i32, map.cols as i32);
    gridcheck_naive::dice::total(rows, cols, moves as i32, &map.cells, faces).cast_unsigned()
}

pub fn oracle(problem: &Dice, input: &Input) -> u128 {
    if problem.judge_allows(input) {
        return naive(input, problem.die, input.moves).into();
    }
    total(&mut ExactWalks::new(input), problem.die, input.moves)
}

/// The model's total for these moves in place of the map's own, held to `naive` where that is quick.
pub fn total(walks: &mut ExactWalks, die: Die, moves: u64) -> u128 {
    let (map, exact) = (walks.input, walks.total(die, moves));
    if moves <= STEPWISE && map.cells.len() <= NAIVE_CELLS {
        assert!(naive(map, die, moves) == exact as u32, "naive and the model differ");
    }
    exact
}
