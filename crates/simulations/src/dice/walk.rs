//! The harness's own plain walk, with the ways in which people get it wrong.
//!
//! The model, explanations and the shrinker use this walk and not that of `core`, because they are needed
//! exactly when `core` is wrong. Tests hold it to `naive`.

use std::cmp::Ordering;

use super::input::Input;
use super::rules::Die;

/// Clockwise.
pub const HEADINGS: [&str; 4] = ["east", "south", "west", "north"];
const EAST: usize = 0;
const WEST: usize = 2;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Deviation {
    BounceNotKept,
    RollBeforeBounce,
    BounceLosesMove,
    TurnSwapped,
    WestRollsEast,
    TopFaceCompared,
}

/// The die after a move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Move {
    pub row: usize,
    pub col: usize,
    /// The way it rolled, as an index into [`HEADINGS`].
    pub heading: usize,
    pub bounced: bool,
    pub bottom: u8,
    pub east: u8,
    pub south: u8,
    /// The bottom face against the cell: greater turns clockwise.
    pub turn: Ordering,
}

impl Move {
    pub fn start(die: Die) -> Self {
        let south = if die == Die::Standard { 5 } else { 2 };
        let turn = Ordering::Equal;
        Self { row: 0, col: 0, heading: EAST, bounced: false, bottom: 6, east: 3, south, turn }
    }

    #[inline(always)]
    pub(super) fn next(self, input: &Input, deviation: Option<Deviation>) -> Self {
        let step = self.rolled(input.rows, input.cols, deviation);
        let value = input.at(step.row, step.col);
        let turn = match deviation {
            Some(Deviation::TurnSwapped) => value.cmp(&step.bottom),
            Some(Deviation::TopFaceCompared) => (7 - step.bottom).cmp(&value),
            _ => step.bottom.cmp(&value),
        };
        Self { turn, ..step }
    }

    /// The next move, but for its turn, which depends on the cell.
    #[inline(always)]
    pub fn rolled(self, rows: usize, cols: usize, deviation: Option<Deviation>) -> Self {
        let intended = self.next_heading();
        let ahead = |heading: usize| {
            let row = self.row.wrapping_add_signed([0, 1, 0, -1][heading]);
            (row, self.col.wrapping_add_signed([1, 0, -1, 0][heading]))
        };
        let bounced = ahead(intended).0 >= rows || ahead(intended).1 >= cols;
        let heading = if bounced { intended ^ 2 } else { intended };
        let (mut place, mut tipped, mut kept) = (ahead(heading), Some(heading), heading);
        match deviation {
            Some(Deviation::BounceNotKept) => kept = intended,
            Some(Deviation::RollBeforeBounce) => tipped = Some(intended),
            Some(Deviation::BounceLosesMove) if bounced => {
                (place, tipped) = ((self.row, self.col), None)
            }
            Some(Deviation::WestRollsEast) if heading == WEST => tipped = Some(EAST),
            _ => {}
        }
        let Self { bottom, east, south, .. } = self;
        let rolls = [
            [east, 7 - bottom, south],
            [south, east, 7 - bottom],
            [7 - east, bottom, south],
            [7 - south, east, bottom],
        ];
        let [bottom, east, south] = tipped.map_or([bottom, east, south], |way| rolls[way]);
        Self { row: place.0, col: place.1, heading: kept, bounced, bottom, east, south, ..self }
    }

    /// The heading after its turn.
    #[inline(always)]
    pub(super) fn next_heading(self) -> usize {
        (self.heading + 4).wrapping_add_signed(self.turn as isize) % 4
    }

    /// The side of the map that it bounced on, as an index into [`HEADINGS`].
    pub fn wall(self) -> Option<usize> {
        self.bounced.then_some(self.heading ^ 2)
    }
}

/// The input's moves.
pub fn moves(input: &Input, die: Die, deviation: Option<Deviation>) -> impl Iterator<Item = Move> {
    let count = usize::try_from(input.moves).unwrap_or(usize::MAX);
    after(Move::start(die), input, deviation).take(count)
}

/// The moves after this one, without end.
pub(super) fn after(
    last: Move,
    input: &Input,
    deviation: Option<Deviation>,
) -> impl Iterator<Item = Move> {
    Endless { last, input, deviation }
}

struct Endless<'a> {
    last: Move,
    input: &'a Input,
    deviation: Option<Deviation>,
}

impl Iterator for Endless<'_> {
    type Item = Move;

    /// Inlined, since passing a move through memory takes longer than making it.
    #[inline(always)]
    fn next(&mut self) -> Option<Move> {
        self.last = self.last.next(self.input, self.deviation);
        Some(self.last)
    }
}
