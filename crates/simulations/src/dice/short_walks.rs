//! Small inputs that between them take every course a short walk can take.
//!
//! Cropping a map sends the die elsewhere, so a failure rarely survives the way down to a few
//! cells. But three moves can go only nine ways, which is few enough to try directly.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use gridcheck_model::Draw;

use super::generate::{self, Texture};
use super::input::Input;
use super::rules::Dice;
use super::{regions, walk};

const SHAPES: usize = 3;
const MAX_MOVES: u64 = 3;
const SURVEYED_MOVES: u64 = 7;
const SAMPLES: u64 = 2000;

/// Lowest rank first. The inputs of a shape are made only if the shrinker gets as far as it.
pub(super) fn inputs(problem: &Dice) -> impl Iterator<Item = Input> {
    problem.shapes().into_iter().take(SHAPES).flat_map(move |shape| {
        let maps = samples(problem, shape);
        let mut inputs = Vec::new();
        for moves in 1..=MAX_MOVES {
            inputs.extend(courses(problem, &maps, moves));
        }
        // One region shows faults in the score, and long walks those that take time to appear.
        inputs
            .extend([1, 2, problem.max_moves].map(|moves| Input::from_fn(shape, moves, |_, _| 1)));
        inputs.extend(courses(problem, &maps, 2).iter().map(|it| it.with_moves(problem.max_moves)));
        inputs.sort_by_key(Input::rank);
        inputs
    })
}

/// One map for each course that is a move shorter, then for long courses on each map with fewer
/// cells. Larger maps have too many courses for this.
pub(super) fn survey_below(problem: &Dice, input: &Input) -> Vec<Input> {
    let cells = input.cells.len();
    let shapes =
        problem.shapes().into_iter().take(SHAPES).filter(|(rows, cols)| rows * cols <= cells);
    let surveys = shapes.rev().flat_map(|shape| {
        let moves = if shape.0 * shape.1 == cells { input.moves - 1 } else { problem.max_moves };
        let maps = if moves > 0 { samples(problem, shape) } else { Vec::new() };
        let courses = courses(problem, &maps, moves.min(SURVEYED_MOVES));
        courses.into_iter().map(move |map| map.with_moves(moves))
    });
    surveys.collect()
}

fn samples(problem: &Dice, shape: (usize, usize)) -> Vec<Input> {
    // Straight moves are rare on a uniform map, and they are the ones that any wrong face changes.
    let sample = |number| {
        let texture = [Texture::Uniform, Texture::Steered][usize::from(number % 4 == 0)];
        let moves = MAX_MOVES + number % 5;
        generate::paint(problem, shape, moves, texture, &mut Draw::seeded(0, number))
    };
    (0..SAMPLES).map(sample).map(|map| map.with_moves(SURVEYED_MOVES)).collect()
}

/// For each sequence of turns, the map on which a step to a wrong cell is likeliest to show.
fn courses(problem: &Dice, maps: &[Input], moves: u64) -> Vec<Input> {
    let mut best = BTreeMap::new();
    for map in maps {
        let turns = walk::moves(map, problem.die, None).take(moves as usize - 1);
        let scores = regions::sizes(map).into_iter().zip(&map.cells);
        let scores: BTreeSet<_> = scores.map(|(size, &value)| size * u32::from(value)).collect();
        let merit = (Reverse(scores.len()), map.rank());
        let held =
            best.entry(turns.map(|step| step.turn).collect::<Vec<_>>()).or_insert((merit, map));
        if merit < held.0 {
            *held = (merit, map);
        }
    }
    best.into_values().map(|(_, map)| map.with_moves(moves)).collect()
}
