//! The die's states, and the table of what follows each, built at compile time.
//!
//! A state is the die just before it rolls: an orientation and a heading. Each of the two dice
//! has 24 orientations, so 96 states.

use super::{Die, Faces, Turn};
use crate::Direction;

/// Clockwise, so that adding 1 turns and adding 2 reverses.
pub(super) const HEADINGS: [Direction; 4] =
    [Direction::Right, Direction::Down, Direction::Left, Direction::Up];

const STATES: usize = 2 * 24 * 4;

/// The orientation times four, plus the heading.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct State(u8);

impl State {
    pub(super) const fn start(die: Die) -> Self {
        let north = if matches!(die, Die::Standard) { 2 } else { 5 };
        Self::new(oriented(1, north, 3), 0)
    }

    /// An index into [`HEADINGS`].
    pub(super) const fn heading(self) -> usize {
        self.0 as usize % 4
    }

    #[inline]
    pub(super) const fn faces(self) -> Faces {
        ORIENTATIONS[self.0 as usize / 4]
    }

    pub(super) fn reversed(self) -> Self {
        Self(self.0 ^ 2)
    }

    /// The bottom face after the roll.
    #[inline]
    pub(super) fn next_bottom(self) -> u8 {
        ROLLS[usize::from(self.0)].bottom
    }

    /// The state after rolling onto a cell of this value, and turning there.
    #[inline]
    pub(super) fn after(self, value: u8) -> Self {
        ROLLS[usize::from(self.0)].next[usize::from(value) % 16]
    }

    const fn new(faces: Faces, heading: usize) -> Self {
        let mut at = 0;
        while !matches!(ORIENTATIONS[at], Faces { top, north, east, .. }
            if top == faces.top && north == faces.north && east == faces.east)
        {
            at += 1;
        }
        Self((at * 4 + heading % 4) as u8)
    }
}

#[inline]
pub(super) const fn turn(bottom: u8, value: u8) -> Turn {
    [Turn::Anticlockwise, Turn::Straight, Turn::Clockwise]
        [(bottom >= value) as usize + (bottom > value) as usize]
}

/// Opposite faces add up to 7, so three faces give them all.
const fn oriented(top: u8, north: u8, east: u8) -> Faces {
    Faces { top, bottom: 7 - top, north, south: 7 - north, east, west: 7 - east }
}

const fn rolled(faces: Faces, heading: Direction) -> Faces {
    let Faces { top, bottom, north, south, east, west } = faces;
    match heading {
        Direction::Right => oriented(west, north, top),
        Direction::Left => oriented(east, north, bottom),
        Direction::Down => oriented(north, bottom, east),
        Direction::Up => oriented(south, top, east),
    }
}

/// The orientations of both dice.
const ORIENTATIONS: [Faces; STATES / 4] = {
    const fn adjacent(a: u8, b: u8) -> bool {
        a != b && a + b != 7
    }
    let mut all = [oriented(0, 0, 0); STATES / 4];
    let (mut code, mut found) = (0, 0);
    while found < all.len() {
        let (top, north, east) = (code / 36 + 1, code / 6 % 6 + 1, code % 6 + 1);
        if adjacent(top, north) && adjacent(top, east) && adjacent(north, east) {
            all[found] = oriented(top, north, east);
            found += 1;
        }
        code += 1;
    }
    all
};

#[derive(Clone, Copy)]
#[repr(align(32))]
struct Roll {
    bottom: u8,
    /// By the value of the cell.
    next: [State; 16],
}

/// By state. The lengths are powers of two so that no index needs a bounds check.
static ROLLS: [Roll; 256] = {
    let mut table = [Roll { bottom: 0, next: [State(0); 16] }; 256];
    let mut entry = 0;
    while entry < STATES * 9 {
        let (state, value) = (State((entry / 9) as u8), entry % 9 + 1);
        let faces = rolled(state.faces(), HEADINGS[state.heading()]);
        let quarters = match turn(faces.bottom, value as u8) {
            Turn::Clockwise => 1,
            Turn::Straight => 0,
            Turn::Anticlockwise => 3,
        };
        table[state.0 as usize].bottom = faces.bottom;
        table[state.0 as usize].next[value] = State::new(faces, state.heading() + quarters);
        entry += 1;
    }
    table
};
