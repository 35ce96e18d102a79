//! The backend for every CPU: plain arrays, in loops that the compiler can vectorize.

use super::Board;
use super::network::{self, Simd};
use crate::Direction;

#[derive(Clone, Copy)]
pub(super) struct Portable;

type Lane = [u8; 16];

impl Portable {
    pub(super) fn slide(board: &Board, direction: Direction) -> Board {
        let mut block = [*board; 2];
        network::slide_all(Self, &mut block, direction);
        block[0]
    }
}

#[inline(always)]
fn bytewise(a: Lane, b: Lane, combine: impl Fn(u8, u8) -> u8) -> Lane {
    let mut lane = [0; 16];
    for at in 0..16 {
        lane[at] = combine(a[at], b[at]);
    }
    lane
}

#[inline(always)]
fn zip<const WIDTH: usize>(a: Lane, b: Lane) -> [Lane; 2] {
    let mut lanes = [[0; 16]; 2];
    let bytes = lanes.as_flattened_mut();
    for at in 0..16 {
        let place = at + at / WIDTH * WIDTH;
        bytes[place] = a[at];
        bytes[place + WIDTH] = b[at];
    }
    lanes
}

impl Simd<2> for Portable {
    type Vector = Lane;
    type Mask = Lane;

    #[inline(always)]
    fn load(self, boards: &[Board; 2]) -> [Lane; 8] {
        let mut lanes = [[0; 16]; 8];
        lanes[..4].as_flattened_mut().copy_from_slice(&boards[0].exponents);
        lanes[4..].as_flattened_mut().copy_from_slice(&boards[1].exponents);
        lanes
    }

    #[inline(always)]
    fn store(self, lanes: [Lane; 8]) -> [Board; 2] {
        let mut boards = [Board::EMPTY; 2];
        boards[0].exponents.copy_from_slice(lanes[..4].as_flattened());
        boards[1].exponents.copy_from_slice(lanes[4..].as_flattened());
        boards
    }

    #[inline(always)]
    fn transpose_lanes(self, lanes: [Lane; 4]) -> [Lane; 4] {
        lanes
    }

    #[inline(always)]
    fn zip_bytes(self, a: Lane, b: Lane) -> [Lane; 2] {
        zip::<1>(a, b)
    }

    #[inline(always)]
    fn zip_rows(self, a: Lane, b: Lane) -> [Lane; 2] {
        zip::<8>(a, b)
    }

    #[inline(always)]
    fn splat(self, byte: u8) -> Lane {
        [byte; 16]
    }

    #[inline(always)]
    fn equal(self, a: Lane, b: Lane) -> Lane {
        bytewise(a, b, |a, b| if a == b { u8::MAX } else { 0 })
    }

    #[inline(always)]
    fn select(self, mask: Lane, yes: Lane, no: Lane) -> Lane {
        bytewise(bytewise(mask, yes, |mask, yes| mask & yes), self.clear(mask, no), |a, b| a | b)
    }

    #[inline(always)]
    fn clear(self, mask: Lane, lane: Lane) -> Lane {
        bytewise(mask, lane, |mask, byte| !mask & byte)
    }

    #[inline(always)]
    fn increment(self, mask: Lane, lane: Lane) -> Lane {
        bytewise(lane, mask, u8::wrapping_sub)
    }
}
