//! Fast, exact implementations of three grid simulations.
//!
//! - [`tiles`]: one move of 2048 on an 8×8 board (Baekjoon 23796).
//! - [`dice`]: a die rolling on a map (Baekjoon 23288).
//! - [`best_tile`]: the best tile after a few moves of 2048 (Baekjoon 12100).
//!
//! The crate has no dependencies, and shares no code with the oracle that it is tested against.

pub mod best_tile;
pub mod dice;
pub mod tiles;

/// The path and the bytes of each file that this crate was compiled from, so that a program which
/// tests it can tell whether it is the code in a checkout.
#[doc(hidden)]
pub static SOURCES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/sources.rs"));

/// Where the tiles slide, or where the die heads. On a map, up is north.
///
/// ```
/// use gridcheck_core::Direction;
/// assert!(Direction::ALL.contains(&Direction::Left));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// Toward the first row.
    Up,
    /// Toward the last row.
    Down,
    /// Toward the first column.
    Left,
    /// Toward the last column.
    Right,
}

impl Direction {
    /// The four directions, in the order of their declaration.
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];
}
