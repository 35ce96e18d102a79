//! What one judge makes of the game.

use super::model::LARGEST;
use crate::judge::Judge;
use crate::simulation::Bounds;

/// Above this exponent, a merged tile collides with the 10^10 marker of `naive`.
pub(super) const NAIVE_EXPONENT: u8 = 32;

#[derive(Clone, Copy)]
pub struct Tiles {
    pub judge: &'static Judge,
    pub bounds: Bounds,
    pub side: usize,
    /// The judge's largest tile is two to this power.
    pub max_exponent: u8,
    /// How the input writes left, right, up and down.
    pub keys: [&'static str; 4],
}

impl Tiles {
    /// The exponent of the largest tile within the bounds.
    pub(super) fn highest(&self) -> u8 {
        match self.bounds {
            Bounds::Judge => self.max_exponent,
            Bounds::Naive => NAIVE_EXPONENT,
            Bounds::Exact => LARGEST - 1,
            Bounds::Core => LARGEST,
        }
    }
}
