//! What a board exercises: counts for the summary of a pass, and features for a varied suite.

use gridcheck_model::{Feature, Tally};

use super::input::{Input, Line, WAYS, tile};
use super::model::{Journey, journeys};
use super::rules::Tiles;

impl Tally<Input> for Tiles {
    fn events(&self) -> Vec<String> {
        let largest = format!("results of 2^{}", self.max_exponent + 1);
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

    fn count(&self, input: &Input, counts: &mut [u64]) {
        let (of_lines, of_moves) = counts.split_at_mut(7);
        for line in &input.lines[..input.side] {
            of_lines.iter_mut().zip(line_events(self, line)).for_each(|(sum, more)| *sum += more);
        }
        of_moves[input.way as usize] += 1;
    }
}

fn line_events(problem: &Tiles, line: &Line) -> [u64; 7] {
    let [mut merges, mut across, mut met, mut largest] = [0; 4];
    let tiles = journeys(line);
    for (at, tile) in tiles.iter().enumerate().filter(|(_, tile)| tile.merges) {
        let exponent = line[tile.from];
        merges += 1;
        across += u64::from(tile.from > tiles[at - 1].from + 1);
        met += u64::from(tiles.get(at + 1).is_some_and(|next| line[next.from] == exponent + 1));
        largest += u64::from(exponent == problem.max_exponent);
    }
    let runs = tiles.chunk_by(|a, b| line[a.from] == line[b.from]).filter(|run| run.len() >= 3);
    let (full, empty) = (tiles.len() == problem.side, tiles.is_empty());
    [merges, across, runs.count() as u64, met, largest, full.into(), empty.into()]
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
