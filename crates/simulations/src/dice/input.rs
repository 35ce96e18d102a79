//! A map, and how many moves are made on it.

use gridcheck_model::Rank;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Input {
    pub rows: usize,
    pub cols: usize,
    pub moves: u64,
    /// Row by row.
    pub cells: Vec<u8>,
}

impl Input {
    pub fn from_fn(
        (rows, cols): (usize, usize),
        moves: u64,
        mut value: impl FnMut(usize, usize) -> u8,
    ) -> Self {
        let mut cells = Vec::with_capacity(rows * cols);
        (0..rows).for_each(|row| cells.extend((0..cols).map(|col| value(row, col))));
        Self { rows, cols, moves, cells }
    }

    pub fn at(&self, row: usize, col: usize) -> u8 {
        self.cells[row * self.cols + col]
    }

    /// The fewest cells, then the fewest moves, then the least sum.
    pub fn rank(&self) -> Rank {
        let sum: u64 = self.cells.iter().map(|&cell| u64::from(cell)).sum();
        Rank { size: [self.cells.len() as u128, self.moves.into(), sum.into()], clutter: 0 }
    }

    /// The map cut down to this shape, or repeated to fill it.
    pub(super) fn resized(&self, shape: (usize, usize)) -> Self {
        let wrapped = |at: usize, side: usize| if at < side { at } else { at % side };
        Self::from_fn(shape, self.moves, |row, col| {
            self.at(wrapped(row, self.rows), wrapped(col, self.cols))
        })
    }

    pub(super) fn recoloured(&self, value: impl Fn(usize, u8) -> u8) -> Self {
        let cells = self.cells.iter().enumerate().map(|(at, &old)| value(at, old)).collect();
        Self { cells, ..*self }
    }

    pub fn with_moves(&self, moves: u64) -> Self {
        Self { moves, ..self.clone() }
    }
}
