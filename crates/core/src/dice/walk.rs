//! The walk itself, and the cycle detection that makes its length irrelevant.

use super::regions::Scores;
use super::states::{self, HEADINGS, State};
use super::{Map, Step, WALL};

pub(super) struct Walk<'a> {
    cells: &'a [u8],
    stride: usize,
    /// The distance to the next cell for each heading.
    offsets: [isize; 4],
    cell: usize,
    state: State,
}

impl<'a> Walk<'a> {
    pub(super) fn new(map: &'a Map) -> Self {
        let stride = map.stride;
        let offsets = [1, stride as isize, -1, -(stride as isize)];
        Self { cells: &map.cells, stride, offsets, cell: stride, state: State::start(map.die) }
    }

    /// Makes one move, and returns the heading that it was made in.
    #[inline(always)]
    fn advance(&mut self) -> usize {
        let offset = self.offsets[self.state.heading()];
        let mut next = self.cell.wrapping_add_signed(offset);
        if self.cells[next] == WALL {
            self.state = self.state.reversed();
            next = self.cell.wrapping_add_signed(-offset);
        }
        let heading = self.state.heading();
        self.cell = next;
        self.state = self.state.after(self.cells[next]);
        heading
    }

    #[inline]
    pub(super) fn describe_next(&mut self, scores: &mut Scores) -> Step {
        let intended = self.state.heading();
        let heading = self.advance();
        let faces = self.state.faces();
        Step {
            row: self.cell / self.stride - 1,
            col: self.cell % self.stride,
            heading: HEADINGS[heading],
            bounced: heading != intended,
            faces,
            score: scores.of(self.cell),
            turn: states::turn(faces.bottom, self.cells[self.cell]),
        }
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
