//! What a board exercises: counts for the summary of a pass, and features for a varied suite.

use super::input::{Line, tile};
use super::{Input, Tiles, WAYS};
use crate::problem::Feature;

pub(super) fn events(problem: &Tiles) -> Vec<String> {
    let largest = format!("results of 2^{}", problem.max_exponent + 1);
    let of_lines = [
        "merges",
        "merges across a gap",
        "runs of three or more",
        "merged tiles met by an equal",
        &largest,
        "full lines",
        "empty lines",
    ];
    let moves = WAYS.map(|way| format!("moves {}", way.name()));
    of_lines.map(str::to_owned).into_iter().chain(moves).collect()
}

/// This runs for every case of `compare`, so it counts in all the lines at once without a branch.
pub(super) fn tally(problem: &Tiles, input: &Input, counts: &mut [u64]) {
    let mut found = [[0_u8; 8]; 7];
    let [merges, across, triples, met, largest, full, empty] = &mut found;
    let (mut last, mut run, mut before, mut tiles) = ([0; 8], [0_u8; 8], [0; 8], [0; 8]);
    for depth in 0..input.side {
        let cells = input.lines.map(|line| line[depth]);
        for line in 0..8 {
            let (cell, present) = (cells[line], cells[line] != 0);
            let after_merge = run[line] % 2 == 0 && run[line] > 0;
            met[line] += u8::from(after_merge & (cell == last[line] + 1));
            let longer = if cell == last[line] { run[line] + 1 } else { 1 };
            let merged = present & (longer % 2 == 0);
            merges[line] += u8::from(merged);
            across[line] += u8::from(merged & (before[line] == 0));
            triples[line] += u8::from(present & (longer == 3));
            largest[line] += u8::from(merged & (cell == problem.max_exponent));
            run[line] = if present { longer } else { run[line] };
            last[line] = if present { cell } else { last[line] };
            tiles[line] += u8::from(present);
        }
        before = cells;
    }
    for line in 0..input.side {
        full[line] = u8::from(usize::from(tiles[line]) == input.side);
        empty[line] = u8::from(tiles[line] == 0);
    }
    for (count, lines) in counts.iter_mut().zip(found) {
        *count += u64::from(lines.iter().sum::<u8>());
    }
    counts[found.len() + input.way as usize] += 1;
}

pub(super) fn features(input: &Input) -> Vec<Feature> {
    let way = input.way as usize;
    let mut features = Vec::new();
    for (at, line) in input.lines[..input.side].iter().enumerate() {
        let gaps = line.iter().fold(0, |bits, &cell| bits * 2 + usize::from(cell == 0));
        let journey = journeys(line);
        let pairs = journey.iter().fold(1, |bits, step| bits * 2 + usize::from(step.merges));
        features.push(("gaps", [way, gaps, 0]));
        features.push(("pairs", [way, pairs, 0]));
        features.push(("tiles in a line", [way, at, journey.len()]));
        for Journey { from, to, merges } in journey {
            features.push(("distance", [way, from, to]));
            features.push(("value at a depth", [way, from, line[from].into()]));
            if merges {
                features.push(("merged value", [way, line[from].into(), 0]));
                features.push(("merged at", [way, at, from]));
            }
        }
    }
    let sum: u64 = input.lines.as_flattened().iter().map(|&exponent| tile(exponent)).sum();
    features.push(("magnitude", [sum.checked_ilog2().unwrap_or(0) as usize / 4, 0, 0]));
    features
}

/// Where one tile goes, as depths from the wall.
pub(super) struct Journey {
    pub(super) from: usize,
    pub(super) to: usize,
    /// Whether it lands on the tile before it.
    pub(super) merges: bool,
}

pub(super) fn journeys(line: &Line) -> Vec<Journey> {
    let mut all: Vec<Journey> = Vec::new();
    for from in (0..8).filter(|&depth| line[depth] != 0) {
        let merges = all.last().is_some_and(|last| !last.merges && line[last.from] == line[from]);
        let to = all.last().map_or(0, |last| last.to + usize::from(!merges));
        all.push(Journey { from, to, merges });
    }
    all
}
