//! Boards whose best tile needs one particular sequence of moves.
//!
//! On a random board many sequences reach the best tile, so a search that loses one is still right.
//! Here one tile, the climber, must merge in every move: with a 2, then a 4, then an 8. The board is
//! made by playing it. Before each move, a tile in line with the climber is given the climber's value,
//! on the first board too. That changes no earlier move, since the tile has never merged. The
//! opposite move merges the same pair, so the next tile is mostly one that it leaves out of line.
//!
//! That alone would never need a repeated move, since right and then left merges what left and left
//! does. So the tile behind the climber may get its value too. Of three equal tiles, the two at the
//! wall merge, and then the opposite move will not do. The next move stays on that axis.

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

/// How many boards are made in search of one that has its triple.
const ATTEMPTS: usize = 8;

pub(super) fn ladder(side: usize, moves: usize, most_tiles: usize, draw: &mut Draw) -> Vec<u8> {
    if side >= 4 && moves >= 3 && one_in(2, draw) {
        // It takes two more moves to show. It comes late, since shorter ladders have the early ones.
        let triple_at = moves - 3 - size(0, moves - 3, draw).min(draw.below(moves - 2));
        let draw = &mut draw.fork();
        let mut attempts =
            (0..ATTEMPTS).map(|_| played(side, moves, most_tiles, Some(triple_at), draw));
        if let Some(board) = attempts.find_map(|it| it) {
            return board;
        }
    }
    played(side, moves, most_tiles, None, draw).expect("only a triple can fail")
}

/// `None` if the move of this number meets no three tiles, or the next cannot stay on its axis.
fn played(
    side: usize,
    moves: usize,
    most_tiles: usize,
    triple_at: Option<usize>,
    draw: &mut Draw,
) -> Option<Vec<u8>> {
    let cells = side * side;
    let room = HIGHEST_IN_SEARCH + 1 - moves.max(1) as u8;
    let lowest =
        if one_in(2, draw) { exponent(room, draw) } else { draw.between(1, room.into()) as u8 };
    // The other tiles are lower if they can be, and only stand in the way.
    let mut first = vec![0; cells];
    // Three tiles in a line, and a fourth for the next move, need a crowded board.
    let most_tiles = most_tiles.min(cells);
    let fewest = if triple_at.is_some() { 3 * moves } else { moves + 1 };
    let count = size(fewest.min(most_tiles), most_tiles, draw);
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

    // Without exceptions, the climber seldom stays on one axis for two moves, and never waits.
    let (has_exceptions, may_idle) = (one_in(2, draw), one_in(5, draw));
    let (mut after_opposite, mut way) = (Vec::new(), 0);
    for number in 0..moves {
        let (all, shared) = (partners(side, &board), partners(side, &after_opposite));
        let is_strict = !(has_exceptions && one_in(2, draw));
        let mut choices = preferring(all.clone(), |it| {
            is_strict == shared.iter().all(|other| other.origin != it.origin)
        });
        let behind =
            |ahead: &Partner| all.iter().find(|it| it.toward as usize == ahead.toward as usize ^ 1);
        let is_triple = triple_at == Some(number);
        let follows_triple = triple_at.is_some_and(|at| at + 1 == number);
        if is_triple {
            choices.retain(|it| behind(it).is_some());
        } else if follows_triple {
            choices.retain(|it| it.toward as usize == way);
        }
        if choices.is_empty() && triple_at.is_some() {
            return None;
        }
        way = draw.below(4);
        if !(choices.is_empty() || may_idle && triple_at.is_none() && one_in(3, draw)) {
            let partner = draw.pick(&choices);
            let Partner { cell, origin, toward, exponent } = partner;
            (board[cell].exponent, first[origin]) = (exponent, exponent);
            way = toward as usize ^ (way % 2);
            if is_triple && let Some(third) = behind(&partner) {
                board[third.cell] = Tile { exponent, origin: None, is_climber: false };
                first[third.origin] = exponent;
                way = toward as usize;
            }
        }
        // Opposite ways are next to each other in `WAYS`.
        [board, after_opposite] = [way, way ^ 1].map(|way| slide(side, &board, WAYS[way], merge));
    }
    Some(first)
}

/// Those that are preferred, or all if none is.
fn preferring(mut all: Vec<Partner>, is_preferred: impl Fn(&Partner) -> bool) -> Vec<Partner> {
    if all.iter().any(&is_preferred) {
        all.retain(is_preferred);
    }
    all
}

fn merge(first: Tile, second: Tile) -> Option<Tile> {
    let (exponent, is_climber) = (first.exponent + 1, first.is_climber || second.is_climber);
    (first.exponent == second.exponent).then_some(Tile { exponent, origin: None, is_climber })
}

/// A tile that the climber could merge with, if it had this exponent.
#[derive(Clone, Copy)]
struct Partner {
    cell: usize,
    origin: usize,
    toward: Way,
    exponent: u8,
}

/// The nearest tile in each direction from the climber, if it has never merged.
fn partners(side: usize, board: &[Tile]) -> Vec<Partner> {
    let Some(from) = board.iter().position(|it| it.is_climber) else { return Vec::new() };
    let (row, col, exponent) =
        (from / side, from % side, board[from].exponent.min(HIGHEST_IN_SEARCH));
    let nearest = |way: Way| {
        let (line, along) = if way.is_vertical() { (col, row) } else { (row, col) };
        let depth = if matches!(way, Way::Left | Way::Up) { along } else { side - 1 - along };
        let cells = (0..depth).rev().map(|depth| way.cell(side, line, depth));
        let cell = cells.map(|(row, col)| row * side + col).find(|&it| board[it].exponent != 0)?;
        Some(Partner { cell, origin: board[cell].origin?, toward: way, exponent })
    };
    WAYS.into_iter().filter_map(nearest).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use gridcheck_simulations::best_tile::bound::proven;
    use gridcheck_simulations::best_tile::model::{moved, searched};

    use super::*;

    /// The highest exponent after so many moves, and how many sequences give it. The last move is left
    /// or up, since its opposite makes the same tiles.
    fn best_sequences(side: usize, board: Vec<u8>, moves: usize) -> (u8, usize) {
        let mut boards = HashMap::from([(board, 1)]);
        for left in (0..moves).rev() {
            let ways: &[Way] = if left == 0 { &[Way::Left, Way::Up] } else { &WAYS };
            for (board, count) in std::mem::take(&mut boards) {
                ways.iter()
                    .for_each(|&it| *boards.entry(moved(side, &board, it)).or_default() += count);
            }
        }
        let highest = boards.keys().flatten().copied().max().unwrap();
        (highest, boards.iter().filter(|it| it.0.contains(&highest)).map(|it| it.1).sum())
    }

    #[test]
    fn most_long_ladders_have_a_proof_and_it_gives_the_plain_answer() {
        let mut proofs = 0;
        for number in 0..400 {
            let (side, moves) = (3 + number % 4, 6 + number / 4 % 5);
            let board = ladder(side, moves, side * side, &mut Draw::seeded(1, number as u64));
            if let Some(answer) = proven(side, &board, moves as u32) {
                assert_eq!(answer, searched(side, &board, moves as u32), "{board:?} in {moves}");
                proofs += 1;
            }
        }
        assert!(proofs > 200, "{proofs}");
    }

    #[test]
    fn for_every_length_some_ladder_has_only_one_best_sequence() {
        for moves in 1..=10 {
            let board = |number| ladder(5, moves, 25, &mut Draw::seeded(1, number));
            assert!((0..600).any(|it| best_sequences(5, board(it), moves).1 == 1), "{moves}");
        }
    }
}
