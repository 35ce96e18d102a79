//! A die rolling on a map.
//!
//! The die starts on the north-west cell, heading east. In each move it reverses if it faces the
//! edge, rolls one cell, and scores the cell's value times the size of the cell's region. It then
//! turns clockwise if its bottom face is greater than the cell, and anticlockwise if it is less.

mod regions;
mod states;
mod walk;

use std::fmt;

use crate::Direction;
use walk::Steps;

const SIDES: std::ops::RangeInclusive<usize> = 2..=4096;
/// The value of the cells that surround the map.
const WALL: u8 = 0;

/// A map of 2×2 to 4096×4096 cells, each from 1 to 9.
///
/// ```
/// let map = gridcheck_core::dice::Map::new(2, 2, &[1, 3, 1, 2])?;
/// assert_eq!(map.score(3), 7);
/// # Ok::<(), gridcheck_core::dice::MapError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Map {
    /// Row by row, with a wall row above and below and one wall cell between rows. The low four
    /// bits are the value, and the high four repeat it if the cell is a region by itself.
    cells: Vec<u8>,
    stride: usize,
    die: Die,
}

impl Map {
    /// Makes a map from its cells, row by row, with the [standard](Die::Standard) die on it.
    ///
    /// # Errors
    ///
    /// If a side is outside 2 to 4096, a cell is outside 1 to 9, or the cells do not fill the map.
    pub fn new(rows: usize, cols: usize, cells: &[u8]) -> Result<Self, MapError> {
        if !SIDES.contains(&rows) || !SIDES.contains(&cols) {
            return Err(MapError(Fault::Sides { rows, cols }));
        }
        if cells.len() != rows * cols {
            return Err(MapError(Fault::Length { rows, cols, found: cells.len() }));
        }
        let illegal = |cell: &u8| !(1..=9).contains(cell);
        // A fold has no early exit, so it is vectorized.
        if cells.iter().fold(false, |any, cell| any | illegal(cell))
            && let Some(at) = cells.iter().position(illegal)
        {
            return Err(MapError(Fault::Cell { row: at / cols, col: at % cols, value: cells[at] }));
        }
        let stride = cols + 1;
        let mut walled = vec![WALL; (rows + 2) * stride];
        for (to, row) in walled[stride..].chunks_exact_mut(stride).zip(cells.chunks_exact(cols)) {
            to[..cols].copy_from_slice(row);
        }
        Ok(Self { cells: regions::with_lone_scores(&walled, stride), stride, die: Die::Standard })
    }

    /// The same map with another die on it.
    ///
    /// ```
    /// use gridcheck_core::dice::{Die, Map};
    /// let map = Map::new(2, 2, &[1, 1, 2, 2])?;
    /// assert_eq!((map.score(3), map.with_die(Die::Mirrored).score(3)), (10, 8));
    /// # Ok::<(), gridcheck_core::dice::MapError>(())
    /// ```
    #[must_use]
    pub fn with_die(self, die: Die) -> Self {
        Self { die, ..self }
    }

    /// The exact total of the first `moves` moves.
    ///
    /// The time grows with the regions visited and the length of the walk's cycle, not with
    /// `moves`. It uses at most four bytes a cell.
    ///
    /// ```
    /// let map = gridcheck_core::dice::Map::new(2, 2, &[9; 4])?;
    /// assert_eq!(map.score(10_u64.pow(18)), 36 * 10_u128.pow(18));
    /// # Ok::<(), gridcheck_core::dice::MapError>(())
    /// ```
    pub fn score(&self, moves: u64) -> u128 {
        walk::total(self, moves)
    }

    /// The moves one by one, without end.
    ///
    /// ```
    /// let map = gridcheck_core::dice::Map::new(2, 2, &[1, 3, 1, 2])?;
    /// let second = map.steps().nth(1).unwrap();
    /// assert_eq!((second.row, second.col, second.bounced, second.score), (0, 0, true, 2));
    /// # Ok::<(), gridcheck_core::dice::MapError>(())
    /// ```
    pub fn steps(&self) -> impl Iterator<Item = Step> + '_ {
        Steps::new(self)
    }
}

/// Which way round the faces run. Both dice start with 1 on top, 3 east, 4 west and 6 below.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Die {
    /// 2 north and 5 south, as in Baekjoon 23288.
    Standard,
    /// 5 north and 2 south.
    Mirrored,
}

/// One move, as [`Map::steps`] gives it.
///
/// ```
/// use gridcheck_core::{Direction, dice::{Map, Turn}};
/// let first = Map::new(2, 2, &[1; 4])?.steps().next().unwrap();
/// assert_eq!((first.heading, first.faces.bottom, first.turn), (Direction::Right, 3, Turn::Clockwise));
/// # Ok::<(), gridcheck_core::dice::MapError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The row that the die rolled to, from 0.
    pub row: usize,
    /// The column that the die rolled to, from 0.
    pub col: usize,
    /// The way that it rolled.
    pub heading: Direction,
    /// Whether it reversed at the edge first.
    pub bounced: bool,
    /// Its faces after the roll.
    pub faces: Faces,
    /// The score of this move alone.
    pub score: u32,
    /// How it turned afterwards.
    pub turn: Turn,
}

/// The number on each side of the die.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Faces {
    /// The face on top.
    pub top: u8,
    /// The face on the map.
    pub bottom: u8,
    /// The face toward the first row.
    pub north: u8,
    /// The face toward the last row.
    pub south: u8,
    /// The face toward the last column.
    pub east: u8,
    /// The face toward the first column.
    pub west: u8,
}

/// The change of heading at the end of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    /// The bottom face is greater than the cell.
    Clockwise,
    /// The two are equal.
    Straight,
    /// The bottom face is less than the cell.
    Anticlockwise,
}

/// Why [`Map::new`] refused a map. Its message counts rows and columns from 1.
///
/// ```
/// let error = gridcheck_core::dice::Map::new(2, 2, &[1, 1, 0, 1]).unwrap_err();
/// assert_eq!(error.to_string(), "row 2, column 1 holds 0: expected 1 to 9");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MapError(Fault);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Fault {
    Sides { rows: usize, cols: usize },
    Length { rows: usize, cols: usize, found: usize },
    Cell { row: usize, col: usize, value: u8 },
}

impl fmt::Display for MapError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Fault::Sides { rows, cols } => {
                write!(f, "the map is {rows}×{cols}: expected sides from 2 to {}", SIDES.end())
            }
            Fault::Length { rows, cols, found } => {
                write!(f, "a {rows}×{cols} map has {} cells, not {found}", rows * cols)
            }
            Fault::Cell { row, col, value } => {
                write!(f, "row {}, column {} holds {value}: expected 1 to 9", row + 1, col + 1)
            }
        }
    }
}

impl std::error::Error for MapError {}
