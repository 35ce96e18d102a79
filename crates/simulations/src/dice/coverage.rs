//! What a map exercises: counts for the summary of a pass, and features for a varied suite.

use super::input::Input;
use super::model::{Course, ExactWalk};
use super::regions;
use super::rules::{CORE_MOVES, CORE_SIDE, Dice};
use super::walk::{self, HEADINGS};
use crate::simulation::Bounds;
use gridcheck_model::{Feature, Tally};

/// Of a longer walk, only the first moves are counted.
const COUNTED_MOVES: usize = 1000;

const BEYOND_THE_JUDGE: [&str; 10] = [
    "sides near 2^5 to 2^12",
    "sides of 4096",
    "maps past 2^20 cells",
    "walks 1000 cells out",
    "regions past 2^16",
    "totals past 2^32",
    "totals past 2^64",
    "cycles past 2^12",
    "cases past 2^32 laps",
    "cases of 10^18 moves",
];

impl Tally<Input> for Dice {
    fn events(&self) -> Vec<String> {
        let bounces = HEADINGS.map(|wall| format!("bounces on the {wall} wall"));
        let turns =
            ["clockwise turns", "moves with no turn", "anticlockwise turns"].map(str::to_owned);
        let limits = [
            "maps with a side of 2".to_owned(),
            format!("maps of {0}×{0}", self.max_side),
            "cases of 1 move".to_owned(),
            format!("cases of {} moves", self.max_moves),
        ];
        let beyond = BEYOND_THE_JUDGE.map(str::to_owned);
        [&bounces[..], &turns, &limits, if self.bounds == Bounds::Core { &beyond } else { &[] }]
            .concat()
    }

    fn count(&self, input: &Input, counts: &mut [u64]) {
        let (bounces, rest) = counts.split_at_mut(4);
        let (turns, rest) = rest.split_at_mut(3);
        let (limits, beyond) = rest.split_at_mut(4);
        for step in walk::moves(input, self.die, None).take(COUNTED_MOVES) {
            step.wall().into_iter().for_each(|wall| bounces[wall] += 1);
            turns[(1 - step.turn as isize) as usize] += 1;
        }
        let add = |counts: &mut [u64], reached: &[bool]| {
            counts
                .iter_mut()
                .zip(reached)
                .for_each(|(count, &reached)| *count += u64::from(reached));
        };
        let largest = (input.rows, input.cols) == (self.max_side, self.max_side);
        let moves = [1, self.max_moves].map(|moves| input.moves == moves);
        add(limits, &[input.rows.min(input.cols) == 2, largest, moves[0], moves[1]]);
        if !self.judge_allows(input) {
            add(beyond, &beyond_the_judge(self, input));
        }
    }
}

fn beyond_the_judge(problem: &Dice, input: &Input) -> [bool; 10] {
    let model = ExactWalk::new(input, problem.die);
    let Course { lead_in, cycle } = model.course();
    let total = model.by_laps(Course { lead_in, cycle });
    let visited = model.moves().take(input.moves.min(lead_in + cycle) as usize);
    let (farthest, largest) = visited.fold((0, 0), |(farthest, largest), step| {
        (step.row.max(step.col).max(farthest), model.region(step).max(largest))
    });
    let is_near = |side: usize| side > 30 && (side - 1..=side + 1).any(usize::is_power_of_two);
    [
        is_near(input.rows) || is_near(input.cols),
        input.rows.max(input.cols) == CORE_SIDE,
        input.cells.len() > 1 << 20,
        farthest >= 1000,
        largest > 1 << 16,
        total > 1 << 32,
        total > 1 << 64,
        cycle > 1 << 12 && input.moves > lead_in + cycle,
        input.moves / cycle > 1 << 32,
        input.moves == CORE_MOVES,
    ]
}

pub(super) fn features(problem: &Dice, input: &Input) -> Vec<Feature> {
    let sizes = regions::sizes(input);
    let moves = input.moves as usize;
    let mut features = vec![
        ("rows", [input.rows, 0, 0]),
        ("columns", [input.cols, 0, 0]),
        ("proportions", [input.rows / 4, input.cols / 4, usize::from(input.rows > input.cols)]),
        ("moves", [moves.ilog2() as usize, moves % 2, 0]),
    ];
    for step in walk::moves(input, problem.die, None) {
        let cell = step.row * input.cols + step.col;
        let (value, bottom) = (input.cells[cell].into(), step.bottom.into());
        features.push(("cell", [step.row, step.col, 0]));
        features.push(("orientation", [bottom, step.east.into(), step.heading]));
        features.push(("turn", [bottom, value, step.heading]));
        features.push(("region", [value, sizes[cell].ilog2() as usize, 0]));
        if let Some(wall) = step.wall() {
            features.push(("bounce", [wall, bottom, value]));
            features.push(("bounce at", [wall, [step.col, step.row][wall % 2], 0]));
        }
    }
    features.sort_unstable();
    features.dedup();
    features
}
