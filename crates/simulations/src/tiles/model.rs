//! A plain exact move, for the tiles above 2^32 that `naive` cannot hold. It shares nothing with
//! `core`, and is held to `naive` on every case that both can answer.

use super::input::{Input, Line};

/// Two tiles of this exponent slide but do not merge, because their sum is no `u64`.
pub(crate) const LARGEST: u8 = 63;

/// Where one tile goes, as depths from the wall.
#[derive(Clone, Copy)]
pub(super) struct Journey {
    pub(super) from: usize,
    pub(super) to: usize,
    /// Whether it lands on the tile before it.
    pub(super) merges: bool,
}

pub(super) fn journeys(line: &Line) -> Vec<Journey> {
    each_journey(line).collect()
}

fn each_journey(line: &Line) -> impl Iterator<Item = Journey> {
    (0..8).filter(|&depth| line[depth] != 0).scan(None, |last: &mut Option<Journey>, from| {
        let is_pair = |last: Journey| !last.merges && line[last.from] == line[from];
        let merges = line[from] < LARGEST && last.is_some_and(is_pair);
        let to = last.map_or(0, |last| last.to + usize::from(!merges));
        Some(*last.insert(Journey { from, to, merges }))
    })
}

pub(super) fn moved(input: &Input) -> Input {
    let lines = input.lines.map(|line| {
        let mut moved = [0; 8];
        for Journey { from, to, merges } in each_journey(&line) {
            moved[to] = line[from] + u8::from(merges);
        }
        moved
    });
    Input { lines, ..*input }
}
