//! Calls of `best_tile`.

use gridcheck_model::Draw;
use gridcheck_simulations::best_tile::{bound, model};
use gridcheck_simulations::tiles::input::exponent;

use super::boards::{Style, magnified, tiles};
use super::crowds::crowd;
use super::ladder::ladder;
use super::lines::line;
use super::swarm::{near, one_in, size};
use crate::oracle::search_nanoseconds;
use crate::refusals::{HIGHEST_IN_SEARCH, MAX_SEARCH_MOVES, MAX_SEARCH_SIDE};
use crate::script::Action;

#[derive(Clone, Copy, PartialEq)]
enum Family {
    Ladder,
    Styled,
    Crowd,
    /// A ladder whose tiles are blocks of equal ones.
    Blocks,
    /// One row or column of tiles.
    Line,
}

pub(super) fn opening(budget: usize, draw: &mut Draw) -> Vec<Action> {
    let family = match draw.below(16) {
        0..8 => Family::Ladder,
        8..12 => Family::Styled,
        12..14 => Family::Crowd,
        14 => Family::Blocks,
        _ => Family::Line,
    };
    let (side, moves) = family.size(budget, draw);
    // A board that needs one move more shows a search that makes up a move.
    let needed = moves as usize + usize::from(one_in(4, draw));
    let board = match family {
        Family::Ladder => ladder(side, needed, side * side, draw),
        Family::Styled => Style::any(side, HIGHEST_IN_SEARCH, draw).board(draw),
        Family::Crowd => crowd(side, needed, draw),
        Family::Blocks => {
            let few = side / draw.pick(&[2, 2, 2, 3, 4]).min(side);
            let rungs = draw.between(0, needed);
            magnified(few, &ladder(few, rungs, few * few, draw), side)
        }
        Family::Line => line(side, needed, draw),
    };
    let tiles = tiles(&board);
    let is_whole_crowd = family == Family::Crowd && needed == moves as usize;
    let moves = if is_whole_crowd { moves } else { affordable(side, &tiles, moves, budget) };
    vec![Action::BestTile { side, moves, tiles }]
}

impl Family {
    /// The side and the moves. The time goes on whichever is drawn first.
    fn size(self, budget: usize, draw: &mut Draw) -> (usize, u32) {
        let fits = |side, moves| self.cost(side, moves) <= budget;
        let longest_side =
            |moves| (2..=MAX_SEARCH_SIDE).take_while(|&it| fits(it, moves)).last().unwrap_or(2);
        let most_moves = |side| (1..=MAX_SEARCH_MOVES).rfind(|&it| fits(side, it)).unwrap_or(1);
        match self {
            // In fewer moves, these shapes leave no choice to get wrong.
            Self::Blocks | Self::Line => {
                let side = near(4, longest_side(4).max(8), draw);
                (side, most_moves(side))
            }
            Self::Crowd => {
                // Each two moves can merge a square of twice the side.
                let full_side = |moves: u32| 1 << (moves / 2);
                let most = (1..=MAX_SEARCH_MOVES).rfind(|&it| fits(full_side(it), it)).unwrap_or(1);
                let moves =
                    if one_in(3, draw) { draw.between(1, most as usize) as u32 } else { most };
                (size(full_side(moves), longest_side(moves), draw), moves)
            }
            _ if one_in(3, draw) => {
                let side = size(1, longest_side(1), draw);
                (side, draw.between(0, most_moves(side) as usize) as u32)
            }
            _ => {
                // A smaller board has no room for a long ladder.
                let is_roomy = self == Self::Ladder && one_in(2, draw);
                let shortest = if is_roomy { draw.between(4, 6) } else { 2 };
                let most = most_moves(shortest.max(4));
                let moves =
                    if one_in(3, draw) { draw.between(1, most as usize) as u32 } else { most };
                (near(shortest, longest_side(moves), draw), moves)
            }
        }
    }

    /// What a board is expected to cost, before it is made.
    fn cost(self, side: usize, moves: u32) -> usize {
        match self {
            // Nearly any sequence merges it all, and then `core` stops.
            Self::Crowd => proven_cost(side, moves) - core_cost(side, moves) * 7 / 8,
            Self::Ladder => proven_cost(side, moves),
            Self::Styled | Self::Blocks | Self::Line => searched_cost(side, 0, moves),
        }
    }
}

/// `core` prunes most of its search.
fn core_cost(side: usize, moves: u32) -> usize {
    search_nanoseconds(side, moves) as usize / 8
}

fn searched_cost(side: usize, tiles: usize, moves: u32) -> usize {
    core_cost(side, moves) + model::nanoseconds(side, tiles, moves) as usize
}

fn proven_cost(side: usize, moves: u32) -> usize {
    core_cost(side, moves) + model::proven_nanoseconds(side, moves) as usize
}

/// The most moves, up to those that are wanted, that this board can be given.
pub(super) fn affordable(side: usize, tiles: &[u64], wanted: u32, budget: usize) -> u32 {
    let board = Vec::from_iter(tiles.iter().copied().map(exponent));
    let count = board.iter().filter(|&&it| it != 0).count();
    let fits = |&moves: &u32| {
        searched_cost(side, count, moves) <= budget
            || proven_cost(side, moves) <= budget && bound::proven(side, &board, moves).is_some()
    };
    (1..=wanted).rfind(fits).unwrap_or(wanted.min(1))
}
