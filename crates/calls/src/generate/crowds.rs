//! Crowded boards whose tiles all merge into one, so that the answer is their sum.
//!
//! The board is a multiplication table of two lines. Its rows are multiples of one another, so a
//! horizontal move does the same to each, and leaves the table of the moved line and the other. The
//! same holds for the columns. If one line becomes a single tile in `a` moves and the other in `b`,
//! the board does so in `a + b`, and no tile can be more than the sum of all.

use gridcheck_model::Draw;

use super::boards::exponent;
use super::swarm::{one_in, size};
use crate::refusals::HIGHEST_IN_SEARCH;

pub(super) fn crowd(side: usize, moves: usize, draw: &mut Draw) -> Vec<u8> {
    // Equal shares leave room for the most tiles.
    let down = if one_in(4, draw) { draw.between(0, moves) } else { (moves + draw.below(2)) / 2 };
    let is_dense = !one_in(3, draw);
    let [rows, cols] = [down, moves - down].map(|moves| line(side, moves, is_dense, draw));
    let lowest = exponent(HIGHEST_IN_SEARCH - moves as u8, draw);
    let cell = |at: usize| Some(lowest + rows[at / side]? + cols[at % side]?);
    (0..side * side).map(|at| cell(at).unwrap_or(0)).collect()
}

/// Exponents from 0 that become one tile in at most so many moves, with gaps between them.
///
/// It starts as that tile, and each round splits some of the tiles that the round before has made.
/// So the line is sorted, and its lowest tiles are even in number. A move toward the high end merges
/// all of those, and keeps the line sorted, since in each run the merged tiles come first.
fn line(side: usize, moves: usize, is_dense: bool, draw: &mut Draw) -> Vec<Option<u8>> {
    let (mut tiles, mut newest) = (vec![moves as u8], 1);
    for exponent in (0..moves as u8).rev() {
        let most = newest.min(side - tiles.len());
        let splits = if is_dense || most == 0 { most } else { size(1, most, draw) };
        tiles.truncate(tiles.len() - splits);
        newest = 2 * splits;
        tiles.resize(tiles.len() + newest, exponent);
    }
    let mut cells = Vec::from_iter(tiles.into_iter().map(Some));
    let is_scattered = one_in(2, draw);
    while cells.len() < side {
        cells.insert(if is_scattered { draw.between(0, cells.len()) } else { cells.len() }, None);
    }
    if one_in(2, draw) {
        cells.reverse();
    }
    cells
}

#[cfg(test)]
mod tests {
    use gridcheck_simulations::best_tile::bound::proven;
    use gridcheck_simulations::best_tile::model::searched;

    use super::super::boards::tiles;
    use super::*;

    #[test]
    fn the_best_tile_of_a_crowd_is_its_sum() {
        let mut proofs = 0;
        for number in 0..32 * 11 {
            let (side, moves) = (1 + number % 32, number / 32);
            let board = crowd(side, moves, &mut Draw::seeded(1, number as u64));
            let sum: u64 = tiles(&board).iter().sum();
            assert_eq!(1 << searched(side, &board, moves as u32), sum, "{board:?} in {moves}");
            if let Some(answer) = proven(side, &board, moves as u32) {
                assert_eq!(1 << answer, sum);
                proofs += 1;
            }
        }
        assert!(proofs > 300, "{proofs}");
    }
}
