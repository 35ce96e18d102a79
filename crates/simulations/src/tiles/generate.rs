//! Random boards. Uniform tiles would rarely merge, so each board first draws a style: how full it
//! is, a palette of neighbouring values, and how often a tile repeats the one before it.

use gridcheck_model::Draw;

use super::input::{Input, Line, WAYS};
use super::rules::Tiles;

/// Chances are in sixteenths.
const ALWAYS: usize = 16;

struct Style {
    /// The exponents that tiles take.
    palette: Vec<u8>,
    fullness: usize,
    repetition: usize,
}

pub(super) fn input(problem: &Tiles, draw: &mut Draw) -> Input {
    let ticket = draw.ticket();
    let style = Style {
        palette: neighbours(problem.max_exponent, ticket / 4, draw),
        fullness: draw.pick(&[11, ALWAYS, 14, 8, 4, 1, ALWAYS, 15]),
        repetition: draw.pick(&[0, 4, 8]),
    };
    let mut lines = [[0; 8]; 8];
    lines[..problem.side].fill_with(|| line(problem.side, &style, draw));
    Input { side: problem.side, way: WAYS[ticket % 4], lines }
}

/// Consecutive exponents: at the bottom of the range, at its top, or anywhere.
fn neighbours(highest: u8, ticket: usize, draw: &mut Draw) -> Vec<u8> {
    let count = [3, 2, highest, 4, 1, highest, 3, 8][ticket % 8];
    let highest_start = highest + 1 - count;
    let anywhere = draw.between(1, highest_start.into()) as u8;
    let start = [1, highest_start, anywhere, anywhere][ticket / 8 % 4];
    (start..start + count).collect()
}

fn line(side: usize, style: &Style, draw: &mut Draw) -> Line {
    // One line in sixteen is empty and one is full, unless the whole board is full.
    let fullness = match draw.below(16) {
        14 if style.fullness < ALWAYS => 0,
        15 => ALWAYS,
        _ => style.fullness,
    };
    let (mut line, mut last) = ([0; 8], None);
    for cell in &mut line[..side] {
        // A cell always takes the same draws, so a fuzzer can change it and leave the others.
        let (present, repeats) = (happens(fullness, draw), happens(style.repetition, draw));
        let fresh = draw.pick(&style.palette);
        if present {
            *cell = last.filter(|_| repeats).unwrap_or(fresh);
            last = Some(*cell);
        }
    }
    line
}

fn happens(chance: usize, draw: &mut Draw) -> bool {
    draw.below(ALWAYS) + chance >= ALWAYS
}
