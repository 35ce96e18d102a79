//! Answers that need no whole search: a tile that cannot be beaten, and moves that make it.
//!
//! **The bound.** A tile merges at most once in a move, and doubles when it does. So a tile of 2^e
//! that stands after m moves is the sum of some first tiles, each from 2^(e-m) to 2^e. If all the
//! tiles in that range add up to less than 2^e, no sequence makes it.
//!
//! If some sequence, played on the plain model, makes the largest tile that this allows, that tile
//! is the answer. How the sequence was found plays no part in the proof.

use super::model::moved;
use crate::tiles::input::WAYS;

/// How many boards may be looked at for each move. A board that was built to reach its bound has
/// few wrong turns, and each shows within a move or two.
pub(super) const BOARDS_PER_MOVE: u32 = 8;

/// The exponent of the best tile, if a short search proves it.
pub fn proven(side: usize, board: &[u8], moves: u32) -> Option<u8> {
    let goal = bound(board, moves);
    reaches(side, board, moves, goal, &mut (BOARDS_PER_MOVE * moves)).then_some(goal)
}

/// An exponent that no tile passes within so many moves.
fn bound(board: &[u8], moves: u32) -> u8 {
    let mut counts = [0_u128; 64];
    board.iter().for_each(|&exponent| counts[usize::from(exponent)] += 1);
    let top = counts.iter().rposition(|&count| count > 0).unwrap_or(0);
    let is_allowed = |&goal: &usize| {
        let parts = goal.saturating_sub(moves as usize).max(1)..=top;
        parts.map(|exponent| counts[exponent] << exponent).sum::<u128>() >= 1 << goal
    };
    (top..=top + moves as usize).rfind(is_allowed).unwrap_or(top) as u8
}

fn reaches(side: usize, board: &[u8], moves: u32, goal: u8, boards_left: &mut u32) -> bool {
    if board.contains(&goal) {
        return true;
    }
    if moves == 0 || bound(board, moves) < goal {
        return false;
    }
    WAYS.into_iter().any(|way| {
        if *boards_left == 0 {
            return false;
        }
        *boards_left -= 1;
        let after = moved(side, board, way);
        after != board && reaches(side, &after, moves - 1, goal, boards_left)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::best_tile::model::searched;

    #[test]
    fn on_every_small_board_the_bound_holds_and_a_proof_gives_the_plain_answer() {
        let (mut with_proof, mut without) = (0, 0);
        // Every 2×2 board of tiles up to 16, and every 3×3 board of tiles up to 4.
        for (side, values) in [(2_usize, 5_u32), (3, 3)] {
            let cells = (side * side) as u32;
            for number in 0..values.pow(cells) {
                let digit = |place| (number / values.pow(place) % values) as u8;
                let (board, moves) = (Vec::from_iter((0..cells).map(digit)), number % 7);
                let best = searched(side, &board, moves);
                assert!(best <= bound(&board, moves), "{board:?} in {moves}");
                match proven(side, &board, moves) {
                    Some(answer) if answer == best => with_proof += 1,
                    Some(answer) => panic!("{board:?} in {moves}: {answer}, and not {best}"),
                    None => without += 1,
                }
            }
        }
        assert!(with_proof > 10_000 && without > 100, "{with_proof} and {without}");
    }
}
