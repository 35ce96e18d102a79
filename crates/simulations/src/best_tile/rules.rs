//! The problem's description, and the boards that it leads to.

use std::sync::LazyLock;

use gridcheck_description::{Described, Values};
use gridcheck_model::Draw;
use gridcheck_model::text::output::grid;

use super::play::{self, Board};
use crate::judge::Judge;
use crate::simulation::Bounds;

#[derive(Clone, Copy)]
pub struct BestTile {
    pub judge: &'static Judge,
    pub bounds: Bounds,
}

/// The longest side and the highest exponent.
type Limits = (usize, usize);
const JUDGE: Limits = (20, 10);
const CORE: Limits = (32, 52);

fn describe((side, highest): Limits, more: &str) -> Described {
    let tiles = Vec::from_iter((1..=highest).map(|exponent| format!("2^{exponent}"))).join(", ");
    let text = format!(
        "input:\n  N\n  A[N][N]\nconstraints:\n  1 <= N <= {side}\n  A in {{0, {tiles}}}\n  {more}\n"
    );
    Described::new(&text).expect("the tests read both descriptions")
}

pub(super) fn judge_allows(board: &Board) -> bool {
    board.len() <= JUDGE.0 && (2..=1 << JUDGE.1).contains(&play::largest(board))
}

impl BestTile {
    pub(super) fn description(&self) -> &Described {
        static NARROW: LazyLock<Described> = LazyLock::new(|| describe(JUDGE, "max(A) >= 2"));
        static WIDE: LazyLock<Described> = LazyLock::new(|| describe(CORE, ""));
        if self.bounds == Bounds::Judge { &NARROW } else { &WIDE }
    }

    /// Boards on which many merges compete, then both ends of the limits.
    pub(super) fn aimed_inputs(&self) -> Vec<Values> {
        let ends = [vec![vec![2]], vec![vec![1024; 20]; 20], vec![vec![2, 1024], vec![4, 2]]];
        self.small_boards(0).take(40).chain(ends.iter().filter_map(|it| self.input(it))).collect()
    }

    /// Tiles such as 2 2 4 8 16, scattered. Few sequences of moves merge them all, so a search that
    /// misses one, or makes up one, gets another answer.
    pub(super) fn dense_input(&self, draw: &mut Draw) -> Option<Values> {
        let (most_side, highest) = JUDGE;
        if draw.number() < 64 || draw.number() % 2 == 1 {
            return None;
        }
        let (any, rungs) = (draw.between(3, most_side), draw.between(3, 7));
        let (side, lowest) = (draw.pick(&[3, 3, 4, any]), draw.between(1, highest + 1 - rungs));
        let mut cells = vec![0; side * side];
        for exponent in (lowest..lowest + rungs).chain([lowest]) {
            let empty = Vec::from_iter((0..cells.len()).filter(|&at| cells[at] == 0));
            cells[draw.pick(&empty)] = 1 << exponent;
        }
        self.input(&cells.chunks(side).map(<[i64]>::to_vec).collect())
    }

    pub(super) fn side(&self, input: &Values) -> usize {
        self.description().values_of(input, "N")[0] as usize
    }

    pub(super) fn board(&self, input: &Values) -> Board {
        let cells = self.description().values_of(input, "A");
        cells.chunks(self.side(input)).map(<[i64]>::to_vec).collect()
    }

    /// The side, and the tiles row by row.
    pub fn tiles(&self, input: &Values) -> (usize, Vec<u64>) {
        (self.side(input), self.board(input).concat().into_iter().map(i64::cast_unsigned).collect())
    }

    /// `None` if the board is beyond the bounds.
    pub fn of_tiles(&self, side: usize, tiles: &[u64]) -> Option<Values> {
        self.description().read(&format!("{side}\n{}", grid(tiles.chunks(side)))).ok()
    }

    /// The answer is one number, so a fault shows only where few neighbouring values are crowded.
    pub(super) fn small_boards(&self, seed: u64) -> impl Iterator<Item = Values> {
        (0..).filter_map(move |number| {
            let draw = &mut Draw::seeded(seed, number);
            let (side, values, gaps) = (3 + draw.ticket() % 4, draw.between(2, 4), draw.below(5));
            let mut cell = || i64::from(draw.below(8) >= gaps) << draw.between(1, values);
            self.input(&Vec::from_iter((0..side).map(|_| (0..side).map(|_| cell()).collect())))
        })
    }

    fn input(&self, board: &Board) -> Option<Values> {
        self.description().read(&format!("{}\n{}", board.len(), grid(board))).ok()
    }
}
