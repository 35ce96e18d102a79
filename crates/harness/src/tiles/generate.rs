//! Boards from bytes. Uniform tiles would rarely merge, so each board first draws a style: how
//! full it is, a palette of neighbouring values, and how often a tile repeats the one before it.

use arbitrary::Unstructured;

use super::{Input, Tiles, WAYS};
use crate::cases::Draw;

/// The ticket and the style, then a byte for each line and two for each cell.
pub(super) const ENTROPY: usize = 5 + 8 * 17;

/// Chances are in sixteenths.
const ALWAYS: u8 = 16;

pub(super) fn input(problem: &Tiles, bytes: &mut Unstructured) -> Input {
    let ticket = bytes.ticket();
    let way = WAYS[ticket % 4];
    let max = usize::from(problem.max_exponent);
    let span = [3, 2, max, 4, 1, max, 3, 8][ticket / 4 % 8].min(max);
    let highest_start = max + 1 - span;
    let anywhere = bytes.between(1, highest_start);
    let lowest = [1, highest_start, anywhere, anywhere][ticket / 32 % 4];
    let fullness = bytes.pick(&[11, ALWAYS, 14, 8, 4, 1, ALWAYS, 15]);
    let repetition = bytes.pick(&[0, 4, 8]);

    let mut lines = [[0; 8]; 8];
    for line in &mut lines[..problem.side] {
        let [kind, cells @ ..] = bytes.array::<17>();
        let chance = match kind % 16 {
            _ if fullness == ALWAYS => ALWAYS,
            14 => 0,
            15 => ALWAYS,
            _ => fullness,
        };
        let mut previous = lowest as u8;
        for (cell, &[luck, shade]) in line[..problem.side].iter_mut().zip(cells.as_chunks().0) {
            let fresh = (lowest + usize::from(shade) * span / 256) as u8;
            let exponent = if luck / 16 + repetition >= ALWAYS { previous } else { fresh };
            let present = luck % 16 + chance >= ALWAYS;
            previous = if present { exponent } else { previous };
            *cell = exponent * u8::from(present);
        }
    }
    Input { side: problem.side, way, lines }
}
