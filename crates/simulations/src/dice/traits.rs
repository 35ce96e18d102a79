//! What a walk may have that a fault needs, and walks on which those things come apart.

use std::cmp::Ordering;
use std::collections::HashSet;

use gridcheck_model::Draw;

use super::input::Input;
use super::rules::Dice;
use super::walk::{self, HEADINGS};
use super::{generate, regions};

/// The most moves of a short probe. In a longer walk nearly everything happens.
const SHORT: u64 = 30;

pub(super) fn probes(problem: &Dice, failing: &Input) -> Vec<Input> {
    let probe = |number: u64| {
        let draw = &mut Draw::seeded(1, number);
        let (most, moves) =
            (draw.pick(&[3, 4, 6, 6, 20]), draw.pick(&[1, 2, 3, 4, 5, 6, 8, 12, SHORT]));
        let (rows, cols) = (draw.between(2, most), draw.between(2, most));
        let (shape, texture) = (
            (rows, if problem.square { rows } else { cols }),
            generate::any_texture(problem, draw),
        );
        generate::paint(problem, shape, moves, texture, draw)
    };
    // Walks as long as the failing one, and a move shorter, tell a fault that needs the length
    // from one that needs the map.
    let count = if failing.moves > SHORT && problem.judge_allows(failing) { 24 } else { 0 };
    let long = (0..count).map(|number| probe(number).with_moves(failing.moves - number % 2));
    long.chain((0..240).map(probe)).collect()
}

/// The most general first. The last move's roll and turn are left out, since no score follows them.
pub(super) fn of(problem: &Dice, input: &Input) -> Vec<String> {
    let Input { rows, cols, moves, .. } = *input;
    let steps: Vec<_> = walk::moves(input, problem.die, None).collect();
    let visited: HashSet<usize> = steps.iter().map(|it| it.row * cols + it.col).collect();
    let mut seen = vec![false; input.cells.len()];
    let fresh = |&cell: &usize| (!seen[cell]).then(|| regions::fill(input, cell, &mut seen));
    let scored: Vec<Vec<usize>> = visited.iter().filter_map(fresh).collect();
    let touches = |test: &dyn Fn(usize, usize) -> bool| {
        scored
            .iter()
            .any(|region| region.len() > 1 && region.iter().any(|it| test(it / cols, it % cols)))
    };
    let has_block = |row: usize, col: usize| {
        let is_same = |(r, c)| input.at(r, c) == input.at(row, col);
        row > 0
            && col > 0
            && [(row - 1, col), (row, col - 1), (row - 1, col - 1)].into_iter().all(is_same)
    };

    let mut traits = Vec::new();
    let mut add = |holds: bool, name: &str| traits.extend(holds.then(|| name.to_owned()));
    add(moves > 1, "more than one move");
    add(steps.iter().any(|it| it.bounced), "a bounce");
    add(touches(&|_, _| true), "a scored region of several cells");
    add(scored.iter().any(|it| it.len() == 1), "a scored region of one cell");
    add(touches(&has_block), "a scored region with a block of 2×2 in it");
    add(touches(&|row, _| row == 0), "a scored region that touches the first row");
    add(touches(&|_, col| col == 0), "a scored region that touches the first column");
    add(touches(&|row, _| row == rows - 1), "a scored region that touches the last row");
    add(touches(&|_, col| col == cols - 1), "a scored region that touches the last column");
    add(scored.len() < steps.len(), "a region that is scored twice");
    add(visited.len() < steps.len(), "a cell visited twice");
    add(visited.contains(&0), "a return to the first cell");
    add(rows != cols, "a map that is not square");
    add(rows > cols, "more rows than columns");
    add(rows < cols, "more columns than rows");
    add(rows.max(cols) == problem.max_side, "a side of the greatest length");
    add(moves == problem.max_moves, "the most moves");
    add(visited.iter().any(|&it| input.cells[it] > 6), "a visit to a cell above 6");
    for size in [3, 10, 50, 100, 256] {
        add(
            scored.iter().any(|it| it.len() >= size),
            &format!("a scored region of {size} cells or more"),
        );
    }

    let followed = &steps[..steps.len() - 1];
    let turns = [
        (Ordering::Greater, "a clockwise turn"),
        (Ordering::Less, "an anticlockwise turn"),
        (Ordering::Equal, "a bottom face equal to its cell"),
    ];
    for (turn, name) in turns {
        add(followed.iter().any(|it| it.turn == turn), name);
    }
    for (heading, compass) in HEADINGS.into_iter().enumerate() {
        let rolls = || followed.iter().filter(|it| it.heading == heading);
        add(steps.iter().any(|it| it.heading == heading), &format!("a move {compass}"));
        add(rolls().next().is_some(), &format!("a roll {compass} before the last move"));
        add(
            steps.iter().any(|it| it.wall() == Some(heading)),
            &format!("a bounce on the {compass} wall"),
        );
        for (turn, name) in turns {
            add(rolls().any(|it| it.turn == turn), &format!("{name} after a roll {compass}"));
        }
    }
    // A fault may begin at any move. These come last, so that a trait that does as well wins.
    traits.extend((2..moves).map(|fewer| format!("more than {fewer} moves")));
    traits
}
