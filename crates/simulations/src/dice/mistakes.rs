//! The mistakes that people make with the die, each as a program that makes it.

use gridcheck_model::Mistake;

use super::input::Input;
use super::regions;
use super::rules::{Dice, Die};
use super::walk::{self, Deviation};
use crate::simulation::MistakeModel;

pub(super) const ALL: &[MistakeModel<Dice>] = &[
    MistakeModel {
        mistake: Mistake::new(
            "bounce-not-kept",
            "After a bounce, the die turns from its old heading.",
            "Store the reversed heading, and do not just use it for one step.",
        ),
        variants: &[|problem, input| misrolled(input, problem.die, Some(Deviation::BounceNotKept))],
        occurs: |_| true,
    },
    MistakeModel {
        mistake: Mistake::new(
            "roll-before-bounce",
            "In a bounce, the die steps back but tips the old way.",
            "Check the edge and reverse first, and only then change the faces.",
        ),
        variants: &[|problem, input| {
            misrolled(input, problem.die, Some(Deviation::RollBeforeBounce))
        }],
        occurs: |_| true,
    },
    MistakeModel {
        mistake: Mistake::new(
            "bounce-loses-move",
            "A bounce reverses, scores and turns on the spot.",
            "After reversing, roll one cell in the same move.",
        ),
        variants: &[|problem, input| {
            misrolled(input, problem.die, Some(Deviation::BounceLosesMove))
        }],
        occurs: |_| true,
    },
    MistakeModel {
        mistake: Mistake::new(
            "turn-swapped",
            "Clockwise and anticlockwise are exchanged.",
            "If the bottom face is greater than the cell, turn east → south → west → north.",
        ),
        variants: &[|problem, input| misrolled(input, problem.die, Some(Deviation::TurnSwapped))],
        occurs: |_| true,
    },
    MistakeModel {
        mistake: Mistake::new(
            "mirrored-die",
            "2 and 5 are exchanged, or the rolls north and south.",
            "Check where 2 and 5 start, and that rolling south puts the south face below.",
        ),
        variants: &[|problem, input| misrolled(input, problem.die.other(), None)],
        occurs: |_| true,
    },
    MistakeModel {
        mistake: Mistake::new(
            "west-rolls-east",
            "A move west tips the die east.",
            "Rolling west puts the west face below and the east face on top.",
        ),
        variants: &[|problem, input| misrolled(input, problem.die, Some(Deviation::WestRollsEast))],
        occurs: |_| true,
    },
    MistakeModel {
        mistake: Mistake::new(
            "top-face-compared",
            "The die turns by its top face.",
            "Compare the cell with the bottom face, which starts as 6.",
        ),
        variants: &[|problem, input| {
            misrolled(input, problem.die, Some(Deviation::TopFaceCompared))
        }],
        occurs: |_| true,
    },
    MistakeModel {
        mistake: Mistake::new(
            "rows-bounded-by-m",
            "The flood fill enters no row past the M-th.",
            "Bound the row by N and the column by M.",
        ),
        variants: &[
            |problem, input| {
                let mut sizes = vec![None; input.cells.len()];
                miscounted(problem, input, |cell| {
                    *sizes[cell].get_or_insert_with(|| short_fill(input, cell))
                })
            },
            // With the regions scored beforehand, the rows above are taken by then.
            |problem, input| {
                let rows = input.rows.min(input.cols);
                let sizes =
                    regions::sizes(&Input::from_fn((rows, input.cols), 1, |r, c| input.at(r, c)));
                miscounted(problem, input, |cell| sizes.get(cell).map_or(1, |&it| it as usize))
            },
        ],
        occurs: |problem| !problem.square,
    },
    MistakeModel {
        mistake: Mistake::new(
            "visited-not-reset",
            "A flood fill skips the cells that earlier ones saw.",
            "Clear the visited marks before every fill, or score all the regions once.",
        ),
        variants: &[|problem, input| {
            let mut seen = vec![false; input.cells.len()];
            miscounted(problem, input, |cell| regions::fill(input, cell, &mut seen).len())
        }],
        occurs: |_| true,
    },
    MistakeModel {
        mistake: Mistake::new(
            "start-counted-twice",
            "The flood fill counts its unmarked first cell again.",
            "Mark the first cell as visited before the fill starts.",
        ),
        variants: &[|problem, input| {
            let sizes = regions::sizes(input);
            miscounted(problem, input, |cell| sizes[cell] as usize + usize::from(sizes[cell] > 1))
        }],
        occurs: |_| true,
    },
    MistakeModel {
        mistake: Mistake::new(
            "score-rays",
            "The score counts four straight rays, not the region.",
            "Count the region with a flood fill, which also goes round corners.",
        ),
        variants: &[|problem, input| miscounted(problem, input, |cell| rays(input, cell))],
        occurs: |_| true,
    },
];

fn total(
    input: &Input,
    die: Die,
    deviation: Option<Deviation>,
    mut size: impl FnMut(usize) -> usize,
) -> String {
    let cells = walk::moves(input, die, deviation).map(|step| step.row * input.cols + step.col);
    format!("{}\n", cells.map(|cell| size(cell) * usize::from(input.cells[cell])).sum::<usize>())
}

fn misrolled(input: &Input, die: Die, deviation: Option<Deviation>) -> String {
    let sizes = regions::sizes(input);
    total(input, die, deviation, |cell| sizes[cell] as usize)
}

pub fn miscounted(problem: &Dice, input: &Input, size: impl FnMut(usize) -> usize) -> String {
    total(input, problem.die, None, size)
}

fn short_fill(input: &Input, first: usize) -> usize {
    let mut barred: Vec<_> =
        (0..input.cells.len()).map(|at| at / input.cols >= input.cols).collect();
    regions::fill(input, first, &mut barred).len()
}

fn rays(input: &Input, cell: usize) -> usize {
    let (row, col) = (cell / input.cols, cell % input.cols);
    let same = |row, col| input.at(row, col) == input.cells[cell];
    1 + (0..row).rev().take_while(|&row| same(row, col)).count()
        + (row + 1..input.rows).take_while(|&row| same(row, col)).count()
        + (0..col).rev().take_while(|&col| same(row, col)).count()
        + (col + 1..input.cols).take_while(|&col| same(row, col)).count()
}
