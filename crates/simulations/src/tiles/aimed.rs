//! Boards that aim at every rule and at both ends of every limit, in every direction.

use super::input::{Input, WAYS};
use super::rules::Tiles;

/// Lines of four cells or fewer, as exponents from the wall. `TOP` is the judge's largest tile.
const TOP: u8 = u8::MAX;
const SHORT_LINES: [&[u8]; 12] = [
    &[1, 1, 2, 3],
    &[1, 1, 1],
    &[2, 1, 1],
    &[TOP, 0, TOP],
    &[1, 1, 1, 1],
    &[0, 0, 2, 2],
    &[1, 1, 2, 2],
    &[0, 3, 0, 1],
    &[TOP, TOP, TOP, TOP],
    &[2, 1, 1, 2],
    &[1, 2, 1],
    &[3, 0, 0, 3],
];
const LONG_LINES: [&[u8]; 4] = [
    &[1, 1, 1, 1, 1, 1, 1, 1],
    &[4, 0, 0, 0, 0, 0, 0, 4],
    &[7, 6, 5, 4, 3, 2, 1, 1],
    &[1, 1, 2, 0, 5, 5, 5, 3],
];

pub(super) fn inputs(problem: &Tiles) -> Vec<Input> {
    let (side, max) = (problem.side, problem.max_exponent);
    let lines: Vec<&[u8]> =
        SHORT_LINES.into_iter().chain(LONG_LINES).filter(|line| line.len() <= side).collect();
    let cycle = |step: usize| (step % usize::from(max)) as u8 + 1;

    let mut boards = Vec::new();
    let mut add = |exponent: &dyn Fn(usize, usize) -> u8| {
        boards.extend(WAYS.map(|way| Input::from_fn(side, way, exponent)));
    };
    for chunk in lines.chunks(side) {
        add(&|line, depth| {
            chunk.get(line).and_then(|it| it.get(depth)).map_or(0, |&it| it.min(max))
        });
    }
    // As many different values as fit each merge once.
    add(&|line, depth| max + 1 - cycle((line * side + depth) / 2));
    // Nothing can move.
    add(&|line, depth| cycle(line * (side + 1) + depth));
    add(&|_, _| 0);
    add(&|_, _| max);
    // Each tile has the whole line to cross, or is alone somewhere in it.
    add(&|line, depth| {
        u8::from(depth == side - 1 || depth == line) * cycle(line + depth / (side - 1))
    });
    boards
}
