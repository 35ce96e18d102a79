//! What a board may have that a fault needs, and sparse boards on which those things come apart.

use gridcheck_model::Draw;

use super::generate;
use super::input::{Input, Line, WAYS};
use super::model::{Journey, journeys};
use super::rules::Tiles;

/// Boards of one or two lines, mostly in the direction of the one that failed.
pub(super) fn probes(problem: &Tiles, failing: &Input) -> Vec<Input> {
    let probe = |number: usize| {
        let draw = &mut Draw::seeded(1, number as u64);
        let dense = generate::input(problem, draw);
        let kept = [draw.below(problem.side), draw.below(2 * problem.side)];
        let way = if number.is_multiple_of(2) { failing.way } else { WAYS[number / 2 % 4] };
        Input::from_fn(problem.side, way, |line, depth| {
            dense.lines[line][depth] * u8::from(kept.contains(&line))
        })
    };
    (0..160).map(probe).collect()
}

/// Of a line, the journeys of its tiles and its length.
type Test = fn(&Line, &[Journey], usize) -> bool;

/// The most general first.
pub(super) fn of(input: &Input) -> Vec<String> {
    let lines = &input.lines[..input.side];
    let any = |test: Test| lines.iter().any(|line| test(line, &journeys(line), input.side));
    let kind = if input.way.is_vertical() { "column" } else { "row" };
    let mut traits = vec![
        (any(|_, all, _| all.iter().any(|it| it.merges)), "a pair that merges".to_owned()),
        (any(|_, all, _| all.iter().any(|it| it.from > it.to)), "a tile that must move".to_owned()),
        (any(|_, all, _| all.len() > 1), format!("two tiles in one {kind}")),
        (any(|_, all, _| all.is_empty()), format!("an empty {kind}")),
        (any(|_, all, side| all.len() == side), format!("a full {kind}")),
        (any(|line, _, _| line[0] != 0), "a tile at the wall".to_owned()),
        (any(|line, _, side| line[side - 1] != 0), "a tile at the far end".to_owned()),
        (lines[0] != [0; 8], format!("a tile in the first {kind}")),
        (lines[input.side - 1] != [0; 8], format!("a tile in the last {kind}")),
        (lines.iter().filter(|line| **line != [0; 8]).count() > 1, format!("tiles in two {kind}s")),
    ];
    let patterns: [(Test, &str); 9] = [
        (|_, all, _| all.last().is_some_and(|it| it.from >= all.len()), "a gap before a tile"),
        (
            |line, all, _| all.iter().any(|it| line[..it.from].ends_with(&[0, 0])),
            "two empty cells in a row before a tile",
        ),
        (
            |_, all, _| all.windows(2).any(|it| it[1].merges && it[1].from > it[0].from + 1),
            "a pair with a gap between",
        ),
        (|_, all, _| all.iter().filter(|it| it.merges).count() > 1, "two merges in one line"),
        (|_, all, _| all.windows(2).any(|it| it[0].merges), "a tile behind a pair that merges"),
        (|_, all, _| all.iter().any(|it| it.merges && it.to > 0), "a merge away from the wall"),
        (
            |_, all, side| all.iter().any(|it| it.merges && it.from == side - 1),
            "a merge of the tile at the far end",
        ),
        (
            |line, all, _| {
                all.windows(3).any(|it| it.iter().all(|one| line[one.from] == line[it[0].from]))
            },
            "three equal tiles in a line",
        ),
        (
            |line, all, _| {
                all.windows(3).any(|it| {
                    line[it[0].from] == line[it[2].from] && line[it[0].from] != line[it[1].from]
                })
            },
            "equal tiles with another between",
        ),
    ];
    traits.extend(patterns.map(|(test, name)| (any(test), name.to_owned())));
    traits.extend(
        (2..=input.highest()).map(|it| (true, format!("a tile of {} or more", 1_u64 << it))),
    );
    traits.into_iter().filter_map(|(holds, name)| holds.then_some(name)).collect()
}
