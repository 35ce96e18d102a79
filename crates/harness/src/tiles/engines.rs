//! Calls `naive` and `core`. Both know only 8×8, so a smaller board is put against the wall that
//! it moves toward, where the empty cells behind it change nothing.

use gridcheck_core::Direction;
use gridcheck_core::tiles::{Backend, Board};

use super::{Grid, Input, Way};

pub(super) fn naive(input: &Input) -> Grid<u64> {
    let mut board = full_size(input).map(|row| row.map(u64::cast_signed));
    gridcheck_naive::tiles::slide(&mut board, ["L", "R", "U", "D"][input.way as usize]);
    own_size(input, board.map(|row| row.map(i64::cast_unsigned)))
}

pub(super) fn core(input: &Input, backend: Backend) -> Grid<u64> {
    own_size(input, backend.slide(&board(input), direction(input.way)).tiles())
}

pub(super) fn core_mismatch(input: &Input, expected: &Grid<u64>) -> Option<(String, Grid<u64>)> {
    let (board, direction) = (board(input), direction(input.way));
    // A board equal to one that matched need not be unpacked.
    let mut matched = None;
    for backend in Backend::available() {
        let mut batch = [board];
        backend.slide_all(&mut batch, direction);
        for (function, moved) in
            [("slide", backend.slide(&board, direction)), ("slide_all", batch[0])]
        {
            if matched.replace(moved) != Some(moved) {
                let actual = own_size(input, moved.tiles());
                if actual != *expected {
                    return Some((
                        format!("`{function}` on the {} backend", backend.name()),
                        actual,
                    ));
                }
            }
        }
    }
    None
}

pub(crate) fn direction(way: Way) -> Direction {
    [Direction::Left, Direction::Right, Direction::Up, Direction::Down][way as usize]
}

pub(crate) fn board(input: &Input) -> Board {
    Board::from_tiles(full_size(input)).expect("an input holds only powers of two")
}

fn full_size(input: &Input) -> Grid<u64> {
    Input { side: 8, ..*input }.tiles()
}

fn own_size(input: &Input, mut grid: Grid<u64>) -> Grid<u64> {
    let margin = 8 - input.side;
    match input.way {
        Way::Right if margin > 0 => grid.iter_mut().for_each(|row| row.rotate_left(margin)),
        Way::Down if margin > 0 => grid.rotate_left(margin),
        _ => {}
    }
    grid
}
