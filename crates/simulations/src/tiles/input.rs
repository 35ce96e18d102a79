//! A board and its move, held as the rules see it: lines that are read from the wall.

/// Rows and columns as they are printed. A smaller board uses the top left corner.
pub type Grid<T> = [[T; 8]; 8];

/// The exponents of one row or column, from the wall. 0 is an empty cell.
pub type Line = [u8; 8];

/// A direction, in the order of what is easiest to read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Way {
    Left,
    Right,
    Up,
    Down,
}

pub const WAYS: [Way; 4] = [Way::Left, Way::Right, Way::Up, Way::Down];

impl Way {
    pub fn name(self) -> &'static str {
        ["left", "right", "up", "down"][self as usize]
    }

    pub fn is_vertical(self) -> bool {
        matches!(self, Self::Up | Self::Down)
    }

    /// The row and column of a line's cell, `depth` cells from the wall.
    #[inline]
    pub fn cell(self, side: usize, line: usize, depth: usize) -> (usize, usize) {
        match self {
            Self::Left => (line, depth),
            Self::Right => (line, side - 1 - depth),
            Self::Up => (depth, line),
            Self::Down => (side - 1 - depth, line),
        }
    }

    /// Lays lines out as they are printed.
    #[inline]
    pub fn grid<T: Copy + Default>(self, side: usize, lines: &[[T; 8]; 8]) -> Grid<T> {
        let mut grid = Grid::default();
        cells(side).for_each(|(line, depth)| {
            let (row, col) = self.cell(side, line, depth);
            grid[row][col] = lines[line][depth];
        });
        grid
    }
}

/// Every pair of numbers below `side`.
pub fn cells(side: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..side).flat_map(move |first| (0..side).map(move |second| (first, second)))
}

pub fn tile(exponent: u8) -> u64 {
    if exponent == 0 { 0 } else { 1 << exponent }
}

pub fn exponent(tile: u64) -> u8 {
    tile.checked_ilog2().unwrap_or(0) as u8
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Input {
    pub side: usize,
    pub way: Way,
    /// Empty beyond `side`.
    pub lines: [Line; 8],
}

impl Input {
    /// The board whose cell in each line and at each depth has this exponent.
    pub fn from_fn(side: usize, way: Way, exponent: impl Fn(usize, usize) -> u8) -> Self {
        let mut lines = [[0; 8]; 8];
        cells(side).for_each(|(line, depth)| lines[line][depth] = exponent(line, depth));
        Self { side, way, lines }
    }

    pub fn from_grid(side: usize, way: Way, exponents: &Grid<u8>) -> Self {
        Self::from_fn(side, way, |line, depth| {
            let (row, col) = way.cell(side, line, depth);
            exponents[row][col]
        })
    }

    /// The same printed board, moved another way.
    pub fn moved(&self, way: Way) -> Self {
        Self::from_grid(self.side, way, &self.way.grid(self.side, &self.lines))
    }

    /// The same lines on an 8×8 board.
    pub fn full_size(&self) -> Self {
        Self { side: 8, ..*self }
    }

    /// The same lines on a smaller board, if they fit.
    pub fn within(&self, side: usize) -> Option<Self> {
        let cut = Self::from_fn(side, self.way, |line, depth| self.lines[line][depth]);
        (cut.lines == self.lines).then_some(cut)
    }

    /// The exponent of the largest tile.
    pub(super) fn highest(&self) -> u8 {
        self.lines.as_flattened().iter().copied().max().unwrap_or(0)
    }

    pub fn tiles(&self) -> Grid<u64> {
        self.way.grid(self.side, &self.lines.map(|line| line.map(tile)))
    }
}
