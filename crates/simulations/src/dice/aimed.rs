//! Maps that aim at every rule and at both ends of every limit.

use std::collections::HashSet;

use gridcheck_model::Draw;

use super::generate::Texture::*;
use super::generate::{self};
use super::input::Input;
use super::rules::Dice;
use super::walk;

/// Each map is the one of this many attempts on which the die gets around most.
const ATTEMPTS: u64 = 24;

pub(super) fn inputs(problem: &Dice) -> Vec<Input> {
    let (side, moves, highest) = (problem.max_side, problem.max_moves, Filled(problem.max_value));
    let plans = [
        ((6, 4), 40, Blobs),
        ((4, 7), 60, Uniform),
        ((5, 5), 100, Steered),
        ((9, 3), 200, TwoValues),
        ((2, 2), 1, Filled(1)),
        ((2, 2), moves, Uniform),
        ((side, side), moves, Steered),
        ((side, side), moves, highest),
        ((side, 2), moves, Steered),
        ((2, side), moves, Steered),
        ((side, side), 1, Filled(1)),
        ((side, side), moves, Blobs),
        ((side, side), moves - 1, Serpent),
        ((side, side), moves, Uniform),
        ((2, 2), 2, highest),
        ((side, 2), 1, highest),
        ((2, side), 3, Speckled),
        ((13, side - 1), 500, Blobs),
        ((side - 1, 11), 257, Speckled),
        ((3, 3), moves, Filled(1)),
    ];
    let mut inputs = Vec::new();
    for (seed, ((rows, cols), moves, texture)) in (0..).zip(plans) {
        let shape = (rows, if problem.square { rows } else { cols });
        let attempts = (0..ATTEMPTS).map(|attempt| {
            generate::paint(problem, shape, moves, texture, &mut Draw::seeded(seed, attempt))
        });
        let best = attempts.max_by_key(|input| reach(problem, input));
        inputs.extend(best.filter(|input| !inputs.contains(input)));
    }
    inputs
}

/// The walls bounced on, whether the far corner is visited, and the cells visited.
fn reach(problem: &Dice, input: &Input) -> (usize, bool, usize) {
    let (mut walls, mut visited) = (HashSet::new(), vec![false; input.cells.len()]);
    for step in walk::moves(input, problem.die, None) {
        walls.extend(step.wall());
        visited[step.row * input.cols + step.col] = true;
    }
    (walls.len(), visited.last() == Some(&true), visited.iter().filter(|&&cell| cell).count())
}
