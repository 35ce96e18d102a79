//! The mistakes that people make in the search, and those of the board that can show in its answer.

use gridcheck_description::Values;
use gridcheck_model::{Hypothesis, Mistake};

use super::play::{self, Board, MOVES, Rule};
use super::rules::BestTile;
use crate::simulation::MistakeModel;
use crate::tiles::input::{WAYS, Way};
use crate::tiles::mistakes::{self as board, slide};

macro_rules! models {
    ($($mistake:expr => [$($best:expr),+];)*) => {
        &[$(MistakeModel {
            mistake: $mistake,
            variants: &[$(|problem, input| format!("{}\n", ($best)(&problem.board(input)))),+],
            occurs: |_| true,
        }),*]
    };
}

const NOT_RESTORED: Mistake = Mistake::new(
    "board-not-restored",
    "Each branch starts from the board that the last left.",
    "Copy the board, with its rows, before each of the four moves.",
);

pub(super) const ALL: &[MistakeModel<BestTile>] = models! {
    board::MERGE_TWICE => [by(board::merge_twice)];
    board::MERGE_CASCADE => [by(board::CASCADES[0]), by(board::CASCADES[1]), by(board::CASCADES[2])];
    board::MERGE_FAR_END => [by(board::merge_from_far_end)];
    board::ONE_MERGE_PER_LINE => [by(board::merge_first_pair)];
    board::NO_MERGE_ACROSS_GAP => [by(board::merge_only_neighbours)];
    board::GAP_AFTER_MERGE => [by(board::leave_gaps)];
    board::LAST_TILE_REPEATED => [by(board::repeat_last)];
    Mistake::new(board::AXES_SWAPPED.id, "Only left and right are ever tried, as if up and down were those too.", board::AXES_SWAPPED.fix) => [|it| play::best(it, MOVES, &WAYS[..2], slide)];
    Mistake::new("four-moves", "The search stops after four moves.", "Read the board after the fifth move, and not before it.") => [|it| play::best(it, MOVES - 1, &WAYS, slide)];
    Mistake::new("six-moves", "The search makes a sixth move.", "Stop when five moves have been made.") => [|it| play::best(it, MOVES + 1, &WAYS, slide)];
    NOT_RESTORED => [|it| never_restored(it, WAYS)];
    Mistake::new("marks-not-reset", "A tile that has merged never merges again.", "Clear the marks of merged tiles before every move.") => [by(merge_unmarked), |it: &Board| marking_cells(it, &vec![false; it.len().pow(2)], MOVES)];
    Mistake::new("start-tile-forgotten", "Only tiles made by a merge count as the best.", "Start the best from the largest tile of the first board.") => [|it| best_merged(it, MOVES)];
};

/// Without a copy, the answer may depend on the order in which the four moves are tried.
pub(super) fn in_other_orders(problem: &BestTile) -> Vec<Hypothesis<'_, Values>> {
    let orders = (0..256).map(|code| [0, 2, 4, 6].map(|shift| WAYS[code >> shift & 3]));
    let hypothesis = |order| Hypothesis {
        mistake: &NOT_RESTORED,
        detail: String::new(),
        predict: Box::new(move |it| {
            Some(format!("{}\n", never_restored(&problem.board(it), order)))
        }),
    };
    orders.filter(|order| WAYS.iter().all(|way| order.contains(way))).map(hypothesis).collect()
}

fn by(rule: Rule) -> impl Fn(&Board) -> i64 {
    move |board| play::best(board, MOVES, &WAYS, rule)
}

fn never_restored(start: &Board, order: [Way; 4]) -> i64 {
    fn search(board: &mut Board, order: [Way; 4], moves: u32) {
        for way in order.into_iter().filter(|_| moves > 0) {
            *board = play::moved(board, way, slide);
            search(board, order, moves - 1);
        }
    }
    let mut board = start.clone();
    search(&mut board, order, MOVES);
    play::largest(&board)
}

/// The mark goes with the tile, which is negative once it has one.
fn merge_unmarked(line: Vec<i64>) -> Vec<i64> {
    let mut stack = Vec::new();
    for tile in line.into_iter().filter(|&tile| tile != 0) {
        match stack.last_mut() {
            Some(top) if *top == tile && tile > 0 => *top *= -2,
            _ => stack.push(tile),
        }
    }
    stack
}

/// The mark stays on the cell where the merge was made.
fn marking_cells(board: &Board, marks: &[bool], moves: u32) -> i64 {
    let side = board.len();
    let after = |way: Way| {
        let (mut moved, mut marks) = (vec![vec![0; side]; side], marks.to_vec());
        for line in 0..side {
            let (cell, mut size) = (|depth| way.cell(side, line, depth), 0_usize);
            for tile in (0..side).map(cell).map(|(row, col)| board[row][col]).filter(|&it| it != 0)
            {
                let ((row, col), next) = (cell(size.saturating_sub(1)), cell(size));
                if moved[row][col] == tile && !std::mem::replace(&mut marks[row * side + col], true)
                {
                    moved[row][col] *= 2;
                } else {
                    (moved[next.0][next.1], size) = (tile, size + 1);
                }
            }
        }
        marking_cells(&moved, &marks, moves - 1)
    };
    WAYS.into_iter().filter(|_| moves > 0).map(after).fold(play::largest(board), i64::max)
}

fn best_merged(board: &Board, moves: u32) -> i64 {
    let after = |way| {
        let merged =
            -play::moved(board, way, merge_unmarked).concat().into_iter().fold(0, i64::min);
        merged.max(best_merged(&play::moved(board, way, slide), moves - 1))
    };
    WAYS.into_iter().filter(|_| moves > 0).map(after).max().unwrap_or(0)
}
