//! Calls `naive` and `core`. Both know only 8×8, so a smaller board is put against the wall that
//! it moves toward, where the empty cells behind it change nothing.

use gridcheck_core::Direction;
use gridcheck_core::tiles::{Backend, Board};

use super::format::print_grid;
use super::input::{Grid, Input, Way};
use super::model;
use super::rules::NAIVE_EXPONENT;
use crate::simulation::Mismatch;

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

pub(super) fn core(input: &Input, backend: Backend) -> Grid<u64> {
    let before = board(&input.full_size().tiles());
    own_size(input, backend.slide(&before, direction(input.way)).tiles())
}

/// The first function for one board that does not give `expected`, the full-size answer.
pub(super) fn single_mismatch(input: &Input, expected: &Grid<u64>) -> Option<Mismatch> {
    let (tiles, direction) = (input.full_size().tiles(), direction(input.way));
    let before = board(&tiles);
    if before.tiles() != tiles {
        let cause = "`Board::from_tiles` and `tiles` change the board before it moves.";
        return Some(mismatch(input, before.tiles(), cause.to_owned()));
    }
    callers().find_map(|backend| {
        let moved =
            backend.map_or_else(|| before.slide(direction), |it| it.slide(&before, direction));
        let name = || describe("slide", backend);
        if moved.tiles() != *expected {
            let cause = format!("The wrong answer came from {}.", name());
            return Some(mismatch(input, moved.tiles(), cause));
        }
        let is_equal = moved == board(expected) && (moved == before) == (*expected == tiles);
        (!is_equal).then(|| Mismatch {
            output: "`==` is wrong of the moved board\n".to_owned(),
            cause: format!("{} gives the right tiles, but `==` does not go by them.", name()),
        })
    })
}

/// Each backend, then `None` for the function that picks one.
pub(super) fn callers() -> impl Iterator<Item = Option<Backend>> {
    Backend::available().map(Some).chain([None])
}

pub(super) fn describe(function: &str, backend: Option<Backend>) -> String {
    let which = backend.map_or("default", Backend::name);
    format!("`{function}` on the {which} backend")
}

/// A smaller board is shown whole if the fault lies outside it.
pub(super) fn mismatch(input: &Input, moved: Grid<u64>, cause: String) -> Mismatch {
    let own = own_size(input, moved);
    let strays = own
        .as_flattened()
        .iter()
        .enumerate()
        .any(|(at, &tile)| tile != 0 && (at / 8).max(at % 8) >= input.side);
    let output = if strays { print_grid(8, &moved) } else { print_grid(input.side, &own) };
    Mismatch { output, cause }
}

pub fn direction(way: Way) -> Direction {
    [Direction::Left, Direction::Right, Direction::Up, Direction::Down][way as usize]
}

pub(super) fn board(tiles: &Grid<u64>) -> Board {
    Board::from_tiles(*tiles).expect("`Board::from_tiles` must take any powers of two")
}

fn own_size(input: &Input, mut grid: Grid<u64>) -> Grid<u64> {
    let margin = 8 - input.side;
    match input.way {
        Way::Left | Way::Up => {}
        Way::Right => grid.iter_mut().for_each(|row| row.rotate_left(margin)),
        Way::Down => grid.rotate_left(margin),
    }
    grid
}
