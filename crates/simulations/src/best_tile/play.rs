//! The harness's own plain moves, under any rule for a line.

use std::hash::Hash;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::tiles::input::{WAYS, Way};

pub const MOVES: u32 = 5;

/// Its rows.
pub(super) type Board = Vec<Vec<i64>>;
/// From a line as it is read from the wall, to the tiles after the move.
pub(super) type Rule = fn(Vec<i64>) -> Vec<i64>;

pub(super) fn largest(board: &Board) -> i64 {
    board.iter().flatten().map(|tile| tile.abs()).max().unwrap_or(0)
}

pub(super) fn moved(board: &Board, way: Way, rule: Rule) -> Board {
    let side = board.len();
    let mut moved = vec![vec![0; side]; side];
    for line in 0..side {
        let places = (0..side).map(|depth| way.cell(side, line, depth));
        let tiles = rule(places.clone().map(|(row, col)| board[row][col]).collect());
        places.zip(tiles).for_each(|((row, col), tile)| moved[row][col] = tile);
    }
    moved
}

pub(super) fn best(board: &Board, moves: u32, ways: &[Way], rule: Rule) -> i64 {
    let boards = reachable(board.clone(), moves, ways, |board, way| moved(board, way, rule));
    boards.iter().map(largest).fold(0, i64::max)
}

/// The boards that at most this many moves give. Breadth first, since many sequences lead to one.
pub(super) fn reachable<B: Eq + Hash>(
    start: B,
    moves: u32,
    ways: &[Way],
    moved: impl Fn(&B, Way) -> B,
) -> IndexSet<B, FxBuildHasher> {
    let (mut seen, mut newest) = (IndexSet::from_iter([start]), 0);
    for _ in 0..moves {
        for at in std::mem::replace(&mut newest, seen.len())..seen.len() {
            ways.iter().for_each(|&way| _ = seen.insert(moved(&seen[at], way)));
        }
    }
    seen
}

/// One of the shortest sequences that make the best tile, with the board after each move.
pub(super) fn best_sequence(board: &Board, rule: Rule) -> Vec<(Way, Board)> {
    let goal = best(board, MOVES, &WAYS, rule);
    let needed = (0..MOVES).find(|&moves| best(board, moves, &WAYS, rule) == goal).unwrap_or(MOVES);
    let mut sequence: Vec<(Way, Board)> = Vec::new();
    for left in (0..needed).rev() {
        let last = sequence.last().map_or(board, |(_, board)| board);
        let mut next = WAYS.into_iter().map(|way| (way, moved(last, way, rule)));
        sequence.extend(next.find(|(_, after)| best(after, left, &WAYS, rule) == goal));
    }
    sequence
}
