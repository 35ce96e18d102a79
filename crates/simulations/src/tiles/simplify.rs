//! Smaller boards. A smallest one has the fewest tiles, then the least sum of tiles.

use std::iter::once;

use gridcheck_model::{Draw, Pass, Rank, Steps, halvings};

use super::input::{Input, WAYS, cells, tile};
use super::rules::Tiles;

pub(super) const PASSES: &[Pass<Tiles>] = &[
    keep_one_line,
    replace_with_short_line,
    clear_lines,
    lower_together,
    clear_tiles,
    join_tiles,
    lower_tiles,
    lower_all_but_one,
    tidy,
];

pub(super) fn rank(input: &Input) -> Rank {
    let (mut count, mut sum, mut clutter) = (0, 0, input.way as usize * 1000);
    for (line, depth, exponent) in tiles(input) {
        count += 1;
        sum += u128::from(tile(exponent));
        clutter += line + depth;
    }
    Rank { size: [count, sum, 0], clutter }
}

/// The line, depth and exponent of each tile, line by line from the wall.
fn tiles(input: &Input) -> impl Iterator<Item = (usize, usize, u8)> + '_ {
    let all = cells(input.side).map(|(line, depth)| (line, depth, input.lines[line][depth]));
    all.filter(|&(.., exponent)| exponent != 0)
}

/// The different exponents on the board, lowest first.
fn exponents(input: &Input) -> Vec<u8> {
    (1..64).filter(|exponent| input.lines.as_flattened().contains(exponent)).collect()
}

fn keeping(input: &Input, keep: impl Fn(usize, usize) -> bool) -> Input {
    Input::from_fn(input.side, input.way, |line, depth| {
        input.lines[line][depth] * u8::from(keep(line, depth))
    })
}

fn revalued(input: &Input, change: impl Fn(u8) -> u8) -> Input {
    let lines = input.lines.map(|line| line.map(|it| if it == 0 { 0 } else { change(it) }));
    Input { lines, ..*input }
}

fn setting(input: &Input, changes: &[(usize, usize, u8)]) -> Input {
    let mut changed = *input;
    changes.iter().for_each(|&(line, depth, exponent)| changed.lines[line][depth] = exponent);
    changed
}

/// Lines are moved independently, so most faults need only one.
fn keep_one_line<'a>(_: &'a Tiles, input: &'a Input) -> Steps<'a, Input> {
    let lines = (0..input.side).map(|kept| keeping(input, |line, _| line == kept));
    Steps::of(once(keeping(input, |_, _| false)).chain(lines))
}

/// Every line of up to three cells that are empty, 2 or 4, lowest first. Removing and lowering
/// cannot turn one pattern of equal, unequal and parted tiles into another.
fn replace_with_short_line<'a>(_: &'a Tiles, input: &'a Input) -> Steps<'a, Input> {
    let place = tiles(input).next().map_or(0, |(line, ..)| line);
    let empty = keeping(input, |_, _| false);
    let with_line = |digits: u8| {
        setting(
            &empty,
            &[(place, 0, digits % 3), (place, 1, digits / 3 % 3), (place, 2, digits / 9)],
        )
    };
    let mut all: Vec<_> = (1..27).map(with_line).collect();
    all.sort_by_key(rank);
    Steps::of(all)
}

fn clear_lines<'a>(_: &'a Tiles, input: &'a Input) -> Steps<'a, Input> {
    let side = input.side;
    let halves = [0, 1].into_iter().flat_map(move |half| {
        let inside = move |at: usize| at * 2 / side == half;
        [keeping(input, |line, _| inside(line)), keeping(input, |_, depth| inside(depth))]
    });
    let lines = (0..side).map(|cleared| keeping(input, |line, _| line != cleared));
    let across = (0..side).map(|cleared| keeping(input, |_, depth| depth != cleared));
    Steps::of(halves.chain(lines).chain(across))
}

/// Equal tiles stay equal here, so that `2048 2048 4096` can become `2 2 4`.
fn lower_together<'a>(_: &'a Tiles, input: &'a Input) -> Steps<'a, Input> {
    let present = exponents(input);
    let dense = revalued(input, |it| 1 + present.iter().filter(|&&other| other < it).count() as u8);
    let mut all = vec![revalued(input, |_| 1), dense];
    for &from in &present {
        for by in halvings(from - 1) {
            all.push(revalued(input, |it| if it >= from { it - by } else { it }));
        }
    }
    for &from in &present {
        let targets = [1, 2, 3, from - 1].into_iter().filter(|to| (1..from).contains(to));
        all.extend(targets.map(|to| revalued(input, |it| if it == from { to } else { it })));
    }
    Steps::of(all)
}

/// Tiles that follow each other in a line.
fn pairs(input: &Input) -> impl Iterator<Item = [(usize, usize, u8); 2]> + '_ {
    tiles(input).zip(tiles(input).skip(1)).filter(|(a, b)| a.0 == b.0).map(<[_; 2]>::from)
}

/// Dropping two at once keeps the later tiles paired as they were.
fn clear_tiles<'a>(_: &'a Tiles, input: &'a Input) -> Steps<'a, Input> {
    let ones = tiles(input).map(|(line, depth, _)| setting(input, &[(line, depth, 0)]));
    let twos = pairs(input).map(|[a, b]| setting(input, &[(a.0, a.1, 0), (b.0, b.1, 0)]));
    Steps::of(ones.chain(twos))
}

/// Replaces a pair with the tile that it would make.
fn join_tiles<'a>(problem: &'a Tiles, input: &'a Input) -> Steps<'a, Input> {
    let joinable = pairs(input).filter(|[a, b]| a.2 == b.2 && a.2 < problem.highest());
    Steps::of(joinable.map(|[a, b]| setting(input, &[(a.0, a.1, a.2 + 1), (b.0, b.1, 0)])))
}

fn lower_tiles<'a>(_: &'a Tiles, input: &'a Input) -> Steps<'a, Input> {
    let lower = |from: u8| [1, 2, 3].into_iter().chain(halvings(from / 2).map(move |by| from - by));
    let twos = pairs(input).filter(|[a, b]| a.2 == b.2).flat_map(move |[a, b]| {
        lower(a.2).map(move |to| setting(input, &[(a.0, a.1, to), (b.0, b.1, to)]))
    });
    let ones = tiles(input).flat_map(move |(line, depth, from)| {
        lower(from).map(move |to| setting(input, &[(line, depth, to)]))
    });
    Steps::of(twos.chain(ones))
}

/// One odd tile decides how all the others pair up, and it may be needed in another place.
fn lower_all_but_one<'a>(_: &'a Tiles, input: &'a Input) -> Steps<'a, Input> {
    let lowest = revalued(input, |_| 1);
    Steps::of(tiles(input).map(move |(line, depth, _)| setting(&lowest, &[(line, depth, 2)])))
}

/// The same tiles, nearer the top left corner and moving left.
fn tidy<'a>(_: &'a Tiles, input: &'a Input) -> Steps<'a, Input> {
    let mut all = Vec::from(WAYS.map(|way| Input { way, ..*input }));
    let first_line = tiles(input).next().map_or(0, |(line, ..)| line);
    let mut packed = *input;
    packed.lines.iter_mut().for_each(|line| line.sort_by_key(|&exponent| exponent == 0));
    all.push(packed);
    for by in halvings(first_line as u8) {
        let mut raised = *input;
        raised.lines.rotate_left(by.into());
        all.push(raised);
    }
    for (line, depth, _) in tiles(input).filter(|&(_, depth, _)| depth > 0) {
        if input.lines[line][depth - 1] == 0 {
            let mut closer = *input;
            closer.lines[line][depth - 1..].rotate_left(1);
            all.push(closer);
        }
    }
    Steps::of(all)
}

/// A few random edits at once, which can cross a gap that no single step does.
pub(super) fn guess_below(problem: &Tiles, input: &Input, draw: &mut Draw) -> Input {
    let mut guess = *input;
    if draw.ticket().is_multiple_of(8) {
        guess.way = draw.pick(&WAYS);
    }
    for _ in 0..draw.between(1, 5) {
        let all: Vec<_> = tiles(&guess).collect();
        if all.is_empty() {
            break;
        }
        let (line, depth, exponent) = draw.pick(&all);
        let (other_line, other_depth) = (draw.below(input.side), draw.below(input.side));
        let like = draw.pick(&all).2;
        let any = draw.between(1, problem.highest().into()) as u8;
        let near = (like + draw.pick(&[0, 1, 2])).saturating_sub(1).clamp(1, problem.highest());
        match draw.below(7) {
            0 | 1 => guess.lines[line][depth] = 0,
            2 => guess.lines[line][depth] = draw.pick(&[1, 2, 3, near, near, any]),
            3 => guess = revalued(&guess, |it| if it == exponent { any } else { it }),
            4 => guess.lines.swap(line, other_line),
            _ => guess.lines[line].swap(depth, other_depth),
        }
    }
    guess
}

pub(super) fn all_below(problem: &Tiles, input: &Input) -> impl Iterator<Item = Input> {
    let [count, sum, _] = rank(input).size;
    (0..=count as usize).flat_map(move |tiles| {
        let room = if tiles < count as usize { u128::MAX } else { sum };
        WAYS.into_iter().flat_map(move |way| {
            placements(problem, Input::from_fn(problem.side, way, |_, _| 0), 0, tiles, room)
        })
    })
}

/// Every way to add `count` tiles from cell `first` on, with a sum below `room`.
fn placements(
    problem: &Tiles,
    board: Input,
    first: usize,
    count: usize,
    room: u128,
) -> Box<dyn Iterator<Item = Input> + '_> {
    if room <= 2 * count as u128 {
        return Box::new(std::iter::empty());
    }
    if count == 0 {
        return Box::new(once(board));
    }
    let side = problem.side;
    Box::new((first..=side * side - count).flat_map(move |at| {
        (1..=problem.highest()).flat_map(move |exponent| {
            let board = setting(&board, &[(at / side, at % side, exponent)]);
            placements(
                problem,
                board,
                at + 1,
                count - 1,
                room.saturating_sub(tile(exponent).into()),
            )
        })
    }))
}
