//! A die program as a student writes it, with every part open to being set wrongly.

use super::input::Input;
use super::regions;

/// The places of the faces.
pub(super) const SIDES: [&str; 6] = ["top", "north", "east", "south", "west", "bottom"];
pub(super) const BOTTOM: usize = 5;
/// For each heading, the side from which each side takes its face.
pub(super) const ROLLS: [[usize; 6]; 4] =
    [[4, 1, 0, 3, 5, 2], [1, 5, 2, 0, 4, 3], [2, 1, 5, 3, 0, 4], [3, 0, 2, 5, 4, 1]];
/// In the order of the headings, then the diagonals.
const STEPS: [(isize, isize); 8] =
    [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)];

#[derive(Clone, Copy)]
pub(super) struct Habits {
    pub(super) cell: (usize, usize),
    pub(super) heading: usize,
    pub(super) faces: [u8; 6],
    pub(super) rolls: [[usize; 6]; 4],
    /// The wall that the die meets a cell early.
    pub(super) early_wall: Option<usize>,
    pub(super) bounce: Bounce,
    /// Quarters clockwise if the face is less than the cell, equal to it, and greater.
    pub(super) turns: [usize; 3],
    /// The face and the number that decide the turn.
    pub(super) compared: fn(&Moment) -> (usize, usize),
    pub(super) fill: Fill,
    pub(super) score: fn(&Moment) -> usize,
    /// The new total, from the old one and a score.
    pub(super) add: fn(i64, i64) -> i64,
    pub(super) extra_moves: i64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Bounce {
    Right,
    /// The faces first tip this many quarters clockwise from the blocked heading.
    TipsTwice(usize),
    GoesTwoCells,
    /// It reverses, and the move ends with no roll and no score.
    Skips,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fill {
    Right,
    Diagonal,
    /// It never steps in this heading.
    Without(usize),
    /// It never enters the line along this wall.
    ShortOf(usize),
    /// It counts the value wherever it is.
    Everywhere,
}

/// What a program has at hand after a roll.
pub(super) struct Moment {
    pub(super) faces: [u8; 6],
    pub(super) old_faces: [u8; 6],
    pub(super) value: usize,
    pub(super) old_value: usize,
    pub(super) size: usize,
    pub(super) old_size: usize,
}

impl Habits {
    pub(super) fn right(south: u8) -> Self {
        Self {
            cell: (0, 0),
            heading: 0,
            faces: [1, 7 - south, 3, south, 4, 6],
            rolls: ROLLS,
            early_wall: None,
            bounce: Bounce::Right,
            turns: [3, 0, 1],
            compared: |it| (it.faces[BOTTOM].into(), it.value),
            fill: Fill::Right,
            score: |it| it.value * it.size,
            add: |total, score| total + score,
            extra_moves: 0,
        }
    }

    /// What the program prints, or `None` if it would leave the map.
    pub(super) fn total(&self, input: &Input) -> Option<i64> {
        let mut sizes = vec![None; input.cells.len()];
        let mut size = |(row, col): (usize, usize)| {
            *sizes[row * input.cols + col].get_or_insert_with(|| self.fill.count(input, (row, col)))
        };
        let (mut cell, mut heading, mut faces, mut total) =
            (self.cell, self.heading, self.faces, 0);
        for _ in 0..input.moves.cast_signed() + self.extra_moves {
            let (old_cell, old_faces) = (cell, faces);
            if step(input, cell, heading, self.early_wall).is_none() {
                if let Bounce::TipsTwice(quarters) = self.bounce {
                    faces = self.rolls[(heading + quarters) % 4].map(|from| faces[from]);
                }
                heading ^= 2;
                match self.bounce {
                    Bounce::Skips => continue,
                    Bounce::GoesTwoCells => cell = step(input, cell, heading, None)?,
                    Bounce::Right | Bounce::TipsTwice(_) => {}
                }
            }
            cell = step(input, cell, heading, None)?;
            faces = self.rolls[heading].map(|from| faces[from]);
            let [value, old_value] = [cell, old_cell].map(|(row, col)| input.at(row, col).into());
            let (size, old_size) = (size(cell), size(old_cell));
            let moment = Moment { faces, old_faces, value, old_value, size, old_size };
            total = (self.add)(total, (self.score)(&moment) as i64);
            let (face, number) = (self.compared)(&moment);
            heading = (heading + self.turns[(face.cmp(&number) as isize + 1) as usize]) % 4;
        }
        Some(total)
    }
}

/// The next cell, unless it is off the map or along the wall that is `barred`.
fn step(
    input: &Input,
    (row, col): (usize, usize),
    way: usize,
    barred: Option<usize>,
) -> Option<(usize, usize)> {
    let (row, col) = (row.checked_add_signed(STEPS[way].0)?, col.checked_add_signed(STEPS[way].1)?);
    let along = [col + 1 == input.cols, row + 1 == input.rows, col == 0, row == 0];
    (row < input.rows && col < input.cols && barred.is_none_or(|wall| !along[wall]))
        .then_some((row, col))
}

impl Fill {
    fn count(self, input: &Input, first: (usize, usize)) -> usize {
        let (value, mut seen) = (input.at(first.0, first.1), vec![false; input.cells.len()]);
        let (ways, barred) = match self {
            Self::Right => {
                return regions::fill(input, first.0 * input.cols + first.1, &mut seen).len();
            }
            Self::Everywhere => return input.cells.iter().filter(|&&it| it == value).count(),
            Self::Diagonal => (0..8, None),
            Self::Without(_) => (0..4, None),
            Self::ShortOf(wall) => (0..4, Some(wall)),
        };
        let (mut pending, mut count) = (vec![first], 0);
        seen[first.0 * input.cols + first.1] = true;
        while let Some(cell) = pending.pop() {
            count += 1;
            let ways = ways.clone().filter(|&way| self != Self::Without(way));
            for (row, col) in ways.filter_map(|way| step(input, cell, way, barred)) {
                if input.at(row, col) == value
                    && !std::mem::replace(&mut seen[row * input.cols + col], true)
                {
                    pending.push((row, col));
                }
            }
        }
        count
    }
}
