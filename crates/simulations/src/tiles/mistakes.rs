//! The mistakes that people make on the board, each as a program that makes it.

use gridcheck_model::Mistake;

use super::format;
use super::input::{Input, Way, tile};
use super::rules::Tiles;
use crate::simulation::MistakeModel;

pub const MERGE_TWICE: Mistake = Mistake::new(
    "merge-twice",
    "A merged tile merges with the next one.",
    "After a merge, mark the new tile or step past it.",
);
pub const MERGE_CASCADE: Mistake = Mistake::new(
    "merge-cascade",
    "Merging repeats until nothing changes.",
    "Make one pass over each line, and never merge a tile made in it.",
);
pub const MERGE_FAR_END: Mistake = Mistake::new(
    "merge-far-end",
    "Pairs form from the far side.",
    "Scan each line starting at the wall that the tiles move toward.",
);
pub const ONE_MERGE_PER_LINE: Mistake = Mistake::new(
    "one-merge-per-line",
    "Only the first pair of a line merges.",
    "Go on along the line after a merge: the rule is once a tile, not once a line.",
);
pub const NO_MERGE_ACROSS_GAP: Mistake = Mistake::new(
    "no-merge-across-gap",
    "Equal tiles with empty cells between them do not merge.",
    "Close the gaps first, and then merge.",
);
pub const GAP_AFTER_MERGE: Mistake = Mistake::new(
    "gap-after-merge",
    "The tiles do not slide again after merging.",
    "Close the gaps once more after the merges.",
);
pub const LAST_TILE_REPEATED: Mistake = Mistake::new(
    "last-tile-repeated",
    "The last tile of a line is written although it merged.",
    "Write the last tile only if the loop did not use it in a merge.",
);
const INT_OVERFLOW: Mistake = Mistake::new(
    "int-overflow",
    "Tiles are signed 32-bit integers, so 2^31 overflows.",
    "Hold and print tiles in 64 bits (long long, long; in JavaScript, no <<).",
);
pub const AXES_SWAPPED: Mistake = Mistake::new(
    "axes-swapped",
    "The axes are exchanged: up acts as left, down as right.",
    "Up and down move tiles within a column, left and right within a row.",
);

pub(super) const ALL: &[MistakeModel<Tiles>] = &[
    MistakeModel {
        mistake: MERGE_TWICE,
        variants: &[|_, input| each_line(input, merge_twice)],
        occurs: |_| true,
    },
    MistakeModel {
        mistake: MERGE_CASCADE,
        variants: &[
            |_, input| each_line(input, CASCADES[0]),
            |_, input| each_line(input, CASCADES[1]),
            |_, input| each_line(input, CASCADES[2]),
        ],
        occurs: |_| true,
    },
    MistakeModel {
        mistake: MERGE_FAR_END,
        variants: &[|_, input| each_line(input, merge_from_far_end)],
        occurs: |_| true,
    },
    MistakeModel {
        mistake: ONE_MERGE_PER_LINE,
        variants: &[|_, input| each_line(input, merge_first_pair)],
        occurs: |_| true,
    },
    MistakeModel {
        mistake: NO_MERGE_ACROSS_GAP,
        variants: &[|_, input| each_line(input, merge_only_neighbours)],
        occurs: |_| true,
    },
    MistakeModel {
        mistake: GAP_AFTER_MERGE,
        variants: &[|_, input| each_line(input, leave_gaps)],
        occurs: |_| true,
    },
    MistakeModel {
        mistake: LAST_TILE_REPEATED,
        variants: &[|_, input| each_line(input, repeat_last)],
        occurs: |_| true,
    },
    MistakeModel {
        mistake: INT_OVERFLOW,
        variants: &[|_, input| {
            each_line(input, |line| slide(line).into_iter().map(|it| (it as i32).into()).collect())
        }],
        occurs: |problem| problem.max_exponent >= 30,
    },
    MistakeModel {
        mistake: AXES_SWAPPED,
        variants: &[
            |_, input| redirected(input, [Way::Left, Way::Right, Way::Left, Way::Right]),
            |_, input| redirected(input, [Way::Up, Way::Down, Way::Left, Way::Right]),
        ],
        occurs: |_| true,
    },
];

/// Tile values from the wall. Cells missing at the end are empty.
type Values = Vec<i64>;

pub fn each_line(input: &Input, rule: impl Fn(Values) -> Values) -> String {
    let mut lines = [[0; 8]; 8];
    for (moved, line) in lines.iter_mut().zip(&input.lines[..input.side]) {
        let values = rule(line[..input.side].iter().map(|&it| tile(it).cast_signed()).collect());
        moved[..values.len()].copy_from_slice(&values);
    }
    format::print_grid(input.side, &input.way.grid(input.side, &lines))
}

fn redirected(input: &Input, ways: [Way; 4]) -> String {
    each_line(&input.moved(ways[input.way as usize]), slide)
}

fn pack(mut line: Values) -> Values {
    line.retain(|&value| value != 0);
    line
}

/// Merges neighbours, and leaves a gap for each.
fn merge(mut line: Values) -> Values {
    for at in 1..line.len() {
        if line[at - 1] == line[at] {
            (line[at - 1], line[at]) = (2 * line[at], 0);
        }
    }
    line
}

/// The right rule, of which each mistake is a variation.
pub fn slide(line: Values) -> Values {
    pack(merge(pack(line)))
}

fn reversed(mut line: Values) -> Values {
    line.reverse();
    line
}

pub fn merge_twice(line: Values) -> Values {
    let mut stack = Values::new();
    for value in pack(line) {
        match stack.last_mut() {
            Some(top) if *top == value => *top *= 2,
            _ => stack.push(value),
        }
    }
    stack
}

pub fn merge_first_pair(line: Values) -> Values {
    let mut line = pack(line);
    if let Some(at) = line.windows(2).position(|pair| pair[0] == pair[1]) {
        line[at] += line.remove(at + 1);
    }
    line
}

pub fn merge_from_far_end(line: Values) -> Values {
    reversed(slide(reversed(line)))
}

pub fn merge_only_neighbours(line: Values) -> Values {
    pack(merge(line))
}

pub fn leave_gaps(line: Values) -> Values {
    merge(pack(line))
}

pub const CASCADES: [fn(Values) -> Values; 3] = [
    |line| until_settled(line, slide),
    |line| until_settled(line, merge_twice),
    |line| until_settled(line, merge_first_pair),
];

fn until_settled(line: Values, rule: fn(Values) -> Values) -> Values {
    let next = rule(line.clone());
    if next == line { next } else { until_settled(next, rule) }
}

pub fn repeat_last(line: Values) -> Values {
    let tiles = pack(line);
    let mut merged = merge(tiles.clone());
    if let (Some(last), Some(&original)) = (merged.last_mut(), tiles.last()) {
        *last = original;
    }
    pack(merged)
}
