//! The walk itself, and the cycle detection that makes its length irrelevant.

use std::hint::select_unpredictable;

use super::regions::Scores;
use super::states::{self, HEADINGS, State};
use super::{Map, Step, WALL};

struct Walk<'a> {
    cells: &'a [u8],
    stride: usize,
    cell: usize,
    state: State,
    /// The distances to the cells ahead of the die and on its right. The state implies both, but
    /// turning them here keeps the table's latency off the path from one cell to the next.
    ahead: isize,
    right: isize,
}

impl<'a> Walk<'a> {
    fn new(map: &'a Map) -> Self {
        let (stride, state) = (map.stride, State::start(map.die));
        Self { cells: &map.cells, stride, cell: stride, state, ahead: 1, right: stride as isize }
    }

    /// Makes one move, and returns the heading that it was made in.
    #[inline(always)]
    fn advance(&mut self) -> usize {
        let mut value = self.cells[self.cell.wrapping_add_signed(self.ahead)];
        if value == WALL {
            (self.state, self.ahead, self.right) =
                (self.state.reversed(), -self.ahead, -self.right);
            value = self.cells[self.cell.wrapping_add_signed(self.ahead)];
        }
        self.cell = self.cell.wrapping_add_signed(self.ahead);
        let (heading, bottom) = (self.state.heading(), self.state.next_bottom());
        let value = value % 16;
        let Self { ahead, right, .. } = *self;
        let (clockwise, straight) = (bottom > value, bottom == value);
        self.ahead =
            select_unpredictable(straight, ahead, select_unpredictable(clockwise, right, -right));
        self.right =
            select_unpredictable(straight, right, select_unpredictable(clockwise, -ahead, ahead));
        self.state = self.state.after(value);
        heading
    }
}

pub(super) struct Steps<'a>(Walk<'a>, Scores<'a>);

impl<'a> Steps<'a> {
    pub(super) fn new(map: &'a Map) -> Self {
        Self(Walk::new(map), Scores::new(map))
    }
}

impl Iterator for Steps<'_> {
    type Item = Step;

    /// Inlined, so that a caller pays only for the fields that it reads.
    #[inline(always)]
    fn next(&mut self) -> Option<Step> {
        let Self(walk, scores) = self;
        let intended = walk.state.heading();
        let heading = walk.advance();
        let faces = walk.state.faces();
        Some(Step {
            row: walk.cell / walk.stride - 1,
            col: walk.cell % walk.stride,
            heading: HEADINGS[heading],
            bounced: heading != intended,
            faces,
            score: scores.of(walk.cell),
            turn: states::turn(faces.bottom, walk.cells[walk.cell] % 16),
        })
    }
}

/// Brent's method: mark the die's place, walk twice as far as last time, and watch for the mark.
pub(super) fn total(map: &Map, moves: u64) -> u128 {
    let (mut walk, mut scores) = (Walk::new(map), Scores::new(map));
    let (mut total, mut left, mut reach) = (0, moves, 32);
    while left > 0 {
        let mark = (walk.cell, walk.state);
        // A map has under 2^31 states and a score is under 2^28, so a leg's sum fits.
        let (mut length, mut sum) = (0, 0_u64);
        let mut laps = 1;
        while length < left.min(reach) {
            walk.advance();
            sum += u64::from(scores.of(walk.cell));
            length += 1;
            if (walk.cell, walk.state) == mark {
                laps = left / length;
                break;
            }
        }
        total += u128::from(laps) * u128::from(sum);
        left -= laps * length;
        reach *= 2;
    }
    total
}
