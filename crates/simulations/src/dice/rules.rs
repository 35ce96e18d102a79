//! What one judge makes of the game.

use super::input::Input;
use crate::judge::Judge;
use crate::simulation::Bounds;

pub(super) const CORE_SIDE: usize = 4096;
pub const CORE_MOVES: u64 = 10_u64.pow(18);

#[derive(Clone, Copy)]
pub struct Dice {
    pub judge: &'static Judge,
    pub bounds: Bounds,
    /// Whether the header gives one side for both.
    pub square: bool,
    pub max_side: usize,
    pub max_moves: u64,
    pub max_value: u8,
    pub die: Die,
}

/// Which way round the faces run: with 2 to the north as in Baekjoon 23288, or with 5.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Die {
    Standard,
    Mirrored,
}

impl Die {
    pub fn other(self) -> Self {
        if self == Self::Standard { Self::Mirrored } else { Self::Standard }
    }
}

impl Dice {
    /// The longest side and the most moves within the bounds.
    pub(super) fn limits(&self) -> (usize, u64) {
        match self.bounds {
            Bounds::Judge => (self.max_side, self.max_moves),
            Bounds::Naive => (CORE_SIDE, i32::MAX as u64),
            Bounds::Exact | Bounds::Core => (CORE_SIDE, CORE_MOVES),
        }
    }

    pub fn has_shape(&self, (rows, cols): (usize, usize)) -> bool {
        rows.min(cols) >= 2 && (!self.square || rows == cols)
    }

    pub(super) fn judge_allows(&self, input: &Input) -> bool {
        input.rows.max(input.cols) <= self.max_side && input.moves <= self.max_moves
    }

    /// The rows and columns of every map that the judge allows, fewest cells first.
    pub(super) fn shapes(&self) -> Vec<(usize, usize)> {
        let sides = 2..=self.max_side;
        let all = sides.clone().flat_map(|rows| sides.clone().map(move |cols| (rows, cols)));
        let mut shapes: Vec<_> = all.filter(|(rows, cols)| !self.square || rows == cols).collect();
        shapes.sort_by_key(|(rows, cols)| rows * cols);
        shapes
    }
}
