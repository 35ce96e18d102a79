//! Baekjoon 23288, as in `reference/Dice.java`.

use std::collections::VecDeque;

const TOP: usize = 0;
const SOUTH: usize = 1;
const BOTTOM: usize = 2;
const NORTH: usize = 3;
const WEST: usize = 4;
const EAST: usize = 5;
/// Headings run clockwise: east, south, west, north.
const ROW_STEP: [i32; 4] = [0, 1, 0, -1];
const COL_STEP: [i32; 4] = [1, 0, -1, 0];

/// The die at the start of 23288: top, south, bottom, north, west, east.
pub const FACES: [i32; 6] = [1, 5, 6, 2, 4, 3];

struct Dice {
    rows: i32,
    cols: i32,
    values: Vec<Vec<i32>>,
    scores: Vec<Vec<i32>>,
    seen: Vec<Vec<bool>>,
    row: i32,
    col: i32,
    heading: usize,
    faces: [i32; 6],
}

/// The total after `moves` moves on `cells`, given row by row. It wraps as a Java `int` does.
///
/// ```
/// use gridcheck_naive::dice::{FACES, total};
/// assert_eq!(total(2, 2, 3, &[1, 3, 1, 2], FACES), 7);
/// ```
///
/// # Panics
///
/// If there are fewer than `rows * cols` cells, and where the Java throws on a side of 1.
pub fn total(rows: i32, cols: i32, moves: i32, cells: &[u8], faces: [i32; 6]) -> i32 {
    let mut dice = Dice {
        rows,
        cols,
        values: vec![vec![0; cols as usize + 1]; rows as usize + 1],
        scores: vec![vec![0; cols as usize + 1]; rows as usize + 1],
        seen: vec![vec![false; cols as usize + 1]; rows as usize + 1],
        row: 1,
        col: 1,
        heading: 0,
        faces,
    };
    let mut next = 0;
    for r in 1..=rows {
        for c in 1..=cols {
            dice.values[r as usize][c as usize] = i32::from(cells[next]);
            next += 1;
        }
    }
    for r in 1..=rows {
        for c in 1..=cols {
            if !dice.seen[r as usize][c as usize] {
                dice.score_region(r, c);
            }
        }
    }

    let mut total: i32 = 0;
    for _ in 0..moves {
        dice.advance();
        total = total.wrapping_add(dice.scores[dice.row as usize][dice.col as usize]);
        dice.turn();
    }
    total
}

impl Dice {
    fn off_map(&self, r: i32, c: i32) -> bool {
        r < 1 || r > self.rows || c < 1 || c > self.cols
    }

    fn score_region(&mut self, first_row: i32, first_col: i32) {
        let value = self.values[first_row as usize][first_col as usize];
        let mut frontier = VecDeque::new();
        let mut members = VecDeque::new();
        frontier.push_back([first_row, first_col]);
        members.push_back([first_row, first_col]);
        self.seen[first_row as usize][first_col as usize] = true;
        let mut size: i32 = 1;
        while let Some(cell) = frontier.pop_front() {
            for way in 0..4 {
                let (r, c) = (cell[0] + ROW_STEP[way], cell[1] + COL_STEP[way]);
                if self.off_map(r, c)
                    || self.seen[r as usize][c as usize]
                    || self.values[r as usize][c as usize] != value
                {
                    continue;
                }
                self.seen[r as usize][c as usize] = true;
                size += 1;
                frontier.push_back([r, c]);
                members.push_back([r, c]);
            }
        }
        while let Some(cell) = members.pop_front() {
            self.scores[cell[0] as usize][cell[1] as usize] = size.wrapping_mul(value);
        }
    }

    fn advance(&mut self) {
        if self.off_map(self.row + ROW_STEP[self.heading], self.col + COL_STEP[self.heading]) {
            self.heading = (self.heading + 2) % 4;
        }
        if self.heading == 0 {
            self.cycle(TOP, WEST, BOTTOM, EAST);
        } else if self.heading == 1 {
            self.cycle(TOP, NORTH, BOTTOM, SOUTH);
        } else if self.heading == 2 {
            self.cycle(TOP, EAST, BOTTOM, WEST);
        } else {
            self.cycle(TOP, SOUTH, BOTTOM, NORTH);
        }
        self.row += ROW_STEP[self.heading];
        self.col += COL_STEP[self.heading];
    }

    /// Each of the four sides takes the face of the one after it.
    fn cycle(&mut self, first: usize, second: usize, third: usize, fourth: usize) {
        let kept = self.faces[first];
        self.faces[first] = self.faces[second];
        self.faces[second] = self.faces[third];
        self.faces[third] = self.faces[fourth];
        self.faces[fourth] = kept;
    }

    fn turn(&mut self) {
        if self.faces[BOTTOM] > self.values[self.row as usize][self.col as usize] {
            self.heading = (self.heading + 1) % 4;
        } else if self.faces[BOTTOM] < self.values[self.row as usize][self.col as usize] {
            self.heading = (self.heading + 3) % 4;
        }
    }
}
