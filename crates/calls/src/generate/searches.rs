//! Calls of `best_tile`.

use gridcheck_model::Draw;
use gridcheck_simulations::best_tile::model;

use super::boards::{Style, tiles};
use super::ladder::ladder;
use super::swarm::{near, one_in, size};
use crate::oracle::search_nanoseconds;
use crate::refusals::{HIGHEST_IN_SEARCH, MAX_SEARCH_MOVES, MAX_SEARCH_SIDE};
use crate::script::Action;

pub(super) fn opening(budget: usize, draw: &mut Draw) -> Vec<Action> {
    // The time goes on more moves or on a longer side, whichever is drawn first.
    let (side, moves) = if one_in(3, draw) {
        let side = size(1, longest_side(1, budget), draw);
        (side, draw.between(0, most_moves(side, &[], budget) as usize) as u32)
    } else {
        let most = most_moves(4, &[], budget);
        let moves = if one_in(3, draw) { draw.between(1, most as usize) as u32 } else { most };
        (near(2, longest_side(moves, budget), draw), moves)
    };
    let exponents = if one_in(3, draw) {
        Style::any(side, HIGHEST_IN_SEARCH, draw).board(draw)
    } else {
        // A ladder one move too long shows a search that makes up a move.
        ladder(side, moves as usize + usize::from(one_in(4, draw)), draw)
    };
    let tiles = tiles(&exponents);
    let moves = moves.min(most_moves(side, &tiles, budget));
    vec![Action::BestTile { side, moves, tiles }]
}

/// `core` prunes most of its search.
fn cost(side: usize, tiles: usize, moves: u32) -> usize {
    (search_nanoseconds(side, moves) / 8 + model::nanoseconds(side, tiles, moves)) as usize
}

pub(super) fn most_moves(side: usize, board: &[u64], budget: usize) -> u32 {
    let tiles = board.iter().filter(|&&it| it != 0).count();
    (1..=MAX_SEARCH_MOVES).rfind(|&moves| cost(side, tiles, moves) <= budget).unwrap_or(1)
}

fn longest_side(moves: u32, budget: usize) -> usize {
    (2..=MAX_SEARCH_SIDE).take_while(|&side| cost(side, 0, moves) <= budget).last().unwrap_or(2)
}
