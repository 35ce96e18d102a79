//! A plain exact search, for the numbers of moves that would take `naive` too long. It shares nothing
//! with `core`, and prunes nothing but the boards that it has seen.

use super::bound::{BOARDS_PER_MOVE, proven};
use super::play::{MOVES, reachable};
use crate::tiles::input::{WAYS, Way, exponent, tile};
use crate::tiles::model::LARGEST;

/// The most cells that `naive` is given to visit, besides the judge's five moves on any board.
const NAIVE_CELLS: u64 = 1 << 10;

/// The right answer: the model's, which must be that of `naive` wherever `naive` is asked. A search
/// that is longer than the judge's is not made if the answer can be [`proven`].
pub fn oracle(side: usize, tiles: &[u64], moves: u32) -> u64 {
    let start = Vec::from_iter(tiles.iter().copied().map(exponent));
    let known = if moves > MOVES { proven(side, &start, moves) } else { None };
    let best = tile(known.unwrap_or_else(|| searched(side, &start, moves)));
    if naive_cells(side, moves) > 0 {
        let row = |row: &[u64]| Vec::from_iter(row.iter().map(|it| it.cast_signed()));
        let by_naive = gridcheck_naive::best_tile::best(
            &Vec::from_iter(tiles.chunks(side).map(row)),
            moves as i32,
        );
        assert!(by_naive.cast_unsigned() == best, "naive and the model differ");
    }
    best
}

/// The highest exponent on any board that so many moves give.
pub fn searched(side: usize, start: &[u8], moves: u32) -> u8 {
    let boards = reachable(start.to_vec(), moves, &WAYS, |board, way| moved(side, board, way));
    boards.iter().flatten().copied().max().unwrap_or(0)
}

/// How many cells `naive` visits, or 0 if it is not asked. A line costs it as much as two more cells.
fn naive_cells(side: usize, moves: u32) -> u64 {
    let cells = ((side * (side + 2)) as u64) << (2 * moves);
    if moves == MOVES || cells <= NAIVE_CELLS { cells } else { 0 }
}

/// About what [`oracle`] takes. Each move about doubles the boards, or with many tiles triples them.
pub fn nanoseconds(side: usize, tiles: usize, moves: u32) -> u64 {
    let boards = 2 * if tiles > 64 { 3_u64 } else { 2 }.pow(moves);
    boards * board_nanoseconds(side) + 20 * naive_cells(side, moves)
}

/// The same for a board whose answer can be [`proven`].
pub fn proven_nanoseconds(side: usize, moves: u32) -> u64 {
    if moves > MOVES {
        u64::from(BOARDS_PER_MOVE * moves) * board_nanoseconds(side)
    } else {
        nanoseconds(side, 0, moves)
    }
}

fn board_nanoseconds(side: usize) -> u64 {
    8 * (side * side) as u64 + 200
}

/// One move of a board of exponents, row by row.
pub fn moved(side: usize, board: &[u8], way: Way) -> Vec<u8> {
    slide(side, board, way, |first, second| (first == second && first < LARGEST).then(|| first + 1))
}

/// One move of any kind of tile, whose default is an empty cell. `merge` gives what two tiles become.
pub fn slide<T: Copy + Default + PartialEq>(
    side: usize,
    board: &[T],
    way: Way,
    merge: impl Fn(T, T) -> Option<T>,
) -> Vec<T> {
    let mut moved = vec![T::default(); board.len()];
    let index = |(row, col): (usize, usize)| row * side + col;
    let step = index(way.cell(side, 0, 1 % side)).wrapping_sub(index(way.cell(side, 0, 0)));
    for line in 0..side {
        let wall = index(way.cell(side, line, 0));
        let at = |depth: usize| wall.wrapping_add(step.wrapping_mul(depth));
        let (mut placed, mut unmerged) = (0, None);
        for tile in (0..side).map(|depth| board[at(depth)]).filter(|it| *it != T::default()) {
            if let Some(merged) = unmerged.take().and_then(|last| merge(last, tile)) {
                moved[at(placed - 1)] = merged;
            } else {
                (moved[at(placed)], placed, unmerged) = (tile, placed + 1, Some(tile));
            }
        }
    }
    moved
}
