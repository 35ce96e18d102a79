//! The right move. `naive` and `core` know only 8×8, so a smaller board is put against the wall that
//! it moves toward, where the empty cells behind it change nothing.

use super::input::{Grid, Input, Way};
use super::model;
use super::rules::NAIVE_EXPONENT;

/// The right answer: the model's, which must be that of `naive` wherever `naive` has one.
pub fn oracle(input: &Input) -> Grid<u64> {
    let exact = model::moved(input).tiles();
    let fits_naive = input.highest() <= NAIVE_EXPONENT;
    assert!(!fits_naive || naive(input) == exact, "naive and the model differ on {input:?}");
    exact
}

pub(super) fn naive(input: &Input) -> Grid<u64> {
    let mut board = input.full_size().tiles().map(|row| row.map(u64::cast_signed));
    gridcheck_naive::tiles::slide(&mut board, ["L", "R", "U", "D"][input.way as usize]);
    own_size(input, board.map(|row| row.map(i64::cast_unsigned)))
}

/// An 8×8 answer, with the cells of a smaller board at its top left.
pub fn own_size(input: &Input, mut grid: Grid<u64>) -> Grid<u64> {
    let margin = 8 - input.side;
    match input.way {
        Way::Left | Way::Up => {}
        Way::Right => grid.iter_mut().for_each(|row| row.rotate_left(margin)),
        Way::Down => grid.rotate_left(margin),
    }
    grid
}
