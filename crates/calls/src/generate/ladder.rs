//! Boards whose best tile needs one particular sequence of moves.
//!
//! On a random board many sequences reach the best tile, so a search that loses one is still right.
//! Here one tile, the climber, must merge in every move: with a 2, then a 4, then an 8. The board is
//! made by playing it. Before each move, a tile in line with the climber is given the climber's value,
//! on the first board too. That changes no earlier move, since the tile has never merged.

use gridcheck_model::Draw;
use gridcheck_simulations::best_tile::model::slide;
use gridcheck_simulations::tiles::input::{WAYS, Way};

use super::boards::exponent;
use super::swarm::{one_in, place, size};
use crate::refusals::HIGHEST_IN_SEARCH;

#[derive(Clone, Copy, Default, PartialEq)]
struct Tile {
    exponent: u8,
    /// Its cell on the first board, until it merges.
    origin: Option<usize>,
    is_climber: bool,
}

pub(super) fn ladder(side: usize, moves: usize, draw: &mut Draw) -> Vec<u8> {
    let cells = side * side;
    let lowest = exponent(HIGHEST_IN_SEARCH + 1 - moves.max(1) as u8, draw);
    // The other tiles are lower if they can be, and only stand in the way.
    let mut first = vec![0; cells];
    let count = size(cells.min(moves + 1), cells, draw);
    let mut at = 0;
    for _ in 0..count {
        let start = place(side, draw) * side + place(side, draw);
        at = (start..cells).chain(0..start).find(|&it| first[it] == 0).unwrap_or(start);
        first[at] = draw.between(1, usize::from(lowest - 1).max(1)) as u8;
    }
    first[at] = lowest;
    let tile = |(origin, &exponent): (usize, &u8)| match exponent {
        0 => Tile::default(),
        _ => Tile { exponent, origin: Some(origin), is_climber: origin == at },
    };
    let mut board = Vec::from_iter(first.iter().enumerate().map(tile));

    let may_idle = one_in(4, draw);
    for _ in 0..moves {
        let Some(climber) = board.iter().position(|it| it.is_climber) else { break };
        let (mut way, partners) = (draw.pick(&WAYS), partners(side, &board, climber));
        if !(partners.is_empty() || may_idle && one_in(3, draw)) {
            let (partner, origin, toward) = draw.pick(&partners);
            let exponent = board[climber].exponent.min(HIGHEST_IN_SEARCH);
            (board[partner].exponent, first[origin]) = (exponent, exponent);
            way = WAYS[toward as usize ^ draw.below(2)];
        }
        board = slide(side, &board, way, |a, b| {
            let (exponent, is_climber) = (a.exponent + 1, a.is_climber || b.is_climber);
            (a.exponent == b.exponent).then_some(Tile { exponent, origin: None, is_climber })
        });
    }
    first
}

/// The nearest tile in each direction, if it has never merged: its cell, its origin and the direction.
fn partners(side: usize, board: &[Tile], from: usize) -> Vec<(usize, usize, Way)> {
    let (row, col) = (from / side, from % side);
    let nearest = |way: Way| {
        let (line, along) = if way.is_vertical() { (col, row) } else { (row, col) };
        let depth = if matches!(way, Way::Left | Way::Up) { along } else { side - 1 - along };
        let cells = (0..depth).rev().map(|depth| way.cell(side, line, depth));
        let at = cells.map(|(row, col)| row * side + col).find(|&it| board[it].exponent != 0)?;
        Some((at, board[at].origin?, way))
    };
    WAYS.into_iter().filter_map(nearest).collect()
}

#[cfg(test)]
mod tests {
    use gridcheck_simulations::best_tile::model::moved;

    use super::*;

    /// How many sequences of this many moves give each exponent as the largest. The last move is left
    /// or up, since its opposite makes the same tiles.
    fn count_sequences(side: usize, board: &[u8], moves: usize, counts: &mut [usize; 64]) {
        let ways: &[Way] = if moves == 1 { &[Way::Left, Way::Up] } else { &WAYS };
        for after in ways.iter().map(|&way| moved(side, board, way)) {
            match moves {
                1 => counts[usize::from(*after.iter().max().unwrap())] += 1,
                _ => count_sequences(side, &after, moves - 1, counts),
            }
        }
    }

    #[test]
    fn for_every_length_some_ladder_has_only_one_best_sequence() {
        for moves in 1..=10 {
            let is_unique = |number| {
                let (board, mut counts) = (ladder(4, moves, &mut Draw::seeded(1, number)), [0; 64]);
                count_sequences(4, &board, moves, &mut counts);
                counts.iter().rfind(|&&it| it > 0) == Some(&1)
            };
            assert!((0..60).any(is_unique), "{moves}");
        }
    }
}
