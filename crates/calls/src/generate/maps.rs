//! Maps, and the methods that are called on them.

use arbitrary::Arbitrary;
use gridcheck_model::Draw;
use gridcheck_simulations::dice::input::Input;
use gridcheck_simulations::dice::model::STEPWISE;
use gridcheck_simulations::dice::rules::Die;
use gridcheck_simulations::dice::track::Track;

use super::swarm::{Mask, derived, near, number, one_in, place, size};
use super::vary;
use crate::refusals::MAX_MAP_SIDE;
use crate::script::{Action, Script, Stride};

/// About what a call costs for each move, and for each cell if the regions are large or small.
const MOVE_NANOSECONDS: usize = 60;
const FILLED_NANOSECONDS: usize = 10;
const UNFILLED_NANOSECONDS: usize = 3;
/// A larger map takes its cells from a seed, since a fuzzer has too few bytes for them.
const MAX_STEERED_CELLS: usize = 256;
const MAX_STEPS: usize = 1 << 18;

#[derive(Arbitrary, Clone, Copy, PartialEq)]
enum Texture {
    /// Random blocks, which are often single cells.
    Noise,
    /// The rows of one mask crossed with the columns of another: stripes, checks and quadrants.
    Plaid,
    /// The same rows and columns as one region, with holes in it.
    Lattice,
    /// The cells of a mask, counted row by row.
    Masked,
    /// One winding region, as deep as a fill can go.
    Serpent,
    Spiral,
    /// One region that branches at every scale (an H tree), as wide as a fill can spread.
    Tree,
}

#[derive(Arbitrary)]
struct Style {
    texture: Texture,
    is_transposed: bool,
    has_specks: bool,
    has_track: bool,
    is_mirrored: bool,
}

#[derive(Arbitrary)]
enum Method {
    Score,
    Steps,
    WithDie,
    Clone,
    /// Makes a second map, and copies one into the other.
    CloneFrom,
    /// Makes a second map, and walks both at once.
    StepsOfTwo,
}

/// The most of everything, which chance would not give often enough.
pub(super) fn largest() -> Script {
    let (rows, cols) = (MAX_MAP_SIDE, MAX_MAP_SIDE);
    let new = Action::NewMap { map: 0, rows, cols, cells: vec![9; rows * cols] };
    Script::of([new, Action::Score { map: 0, moves: u64::MAX }])
}

pub(super) fn opening(budget: usize, draw: &mut Draw) -> Vec<Action> {
    let (style, extra): (Style, usize) = (derived(draw), draw.pick(&[0, 0, 0, 1, 2, 3]));
    let budget = budget / (2 + extra);
    let mut die = if style.is_mirrored && one_in(2, draw) { Die::Mirrored } else { Die::Standard };
    let Input { rows, cols, cells, .. } = map(&style, die, budget, draw);
    let mut actions = vec![Action::NewMap { map: 0, rows, cols, cells }];
    actions.extend((die != Die::Standard).then_some(Action::WithDie { map: 0, die }));

    let (mut map, moves) = (0, moves(budget, draw));
    let methods = Vec::from_iter((0..extra).map(|_| derived(draw)));
    for method in methods.into_iter().chain([Method::Score, Method::Steps]) {
        let (source, other) = (map, 1 - map);
        if matches!(method, Method::CloneFrom | Method::StepsOfTwo) {
            let mut second = actions[0].clone();
            second.names().1.into_iter().for_each(|name| *name = other);
            vary::change(&mut second, budget, draw);
            actions.push(second);
        }
        // Asking first lets `core` remember what the method must then forget.
        if !matches!(method, Method::Score | Method::Steps) && one_in(2, draw) {
            actions.push(Action::Score {
                map: if matches!(method, Method::CloneFrom) { other } else { map },
                moves,
            });
        }
        actions.push(match method {
            Method::Score => Action::Score { map, moves },
            Method::Steps => Action::Steps { maps: vec![map], strides: strides(budget, draw) },
            Method::StepsOfTwo => {
                Action::Steps { maps: vec![0, 1], strides: strides(budget / 2, draw) }
            }
            Method::WithDie => {
                die = if one_in(4, draw) { die } else { die.other() };
                Action::WithDie { map, die }
            }
            Method::Clone => Action::Clone { map: other, source },
            Method::CloneFrom => Action::CloneFrom { map: other, source },
        });
        if matches!(method, Method::Clone | Method::CloneFrom) {
            map = other;
        }
    }
    actions
}

pub(super) fn moves(budget: usize, draw: &mut Draw) -> u64 {
    let most = if one_in(2, draw) { u64::MAX } else { (budget / MOVE_NANOSECONDS) as u64 };
    affordable(number(0, most, draw), budget)
}

/// The oracle makes the moves of a short walk one by one, and skips the laps of a long one.
pub(super) fn affordable(moves: u64, budget: usize) -> u64 {
    let is_expensive = ((budget / MOVE_NANOSECONDS) as u64 + 2..=STEPWISE).contains(&moves);
    if is_expensive { moves * STEPWISE } else { moves }
}

pub(super) fn strides(budget: usize, draw: &mut Draw) -> Vec<Stride> {
    let (parts, skips) = (draw.pick(&[1, 1, 2, 3]), one_in(2, draw));
    let most = (budget / MOVE_NANOSECONDS).min(MAX_STEPS) / parts;
    let stride = |_| {
        let nth = (skips && !one_in(3, draw)).then(|| size(0, most, draw));
        Stride { nth, count: near(1, most / (nth.unwrap_or(0) + 1), draw) }
    };
    (0..parts).map(stride).collect()
}

fn map(style: &Style, die: Die, budget: usize, draw: &mut Draw) -> Input {
    let (first, count) = (draw.below(9), draw.pick(&[1, 2, 2, 3, 4, 9, 9]));
    let step = draw.pick(&[1, 1, 8, 4]);
    let palette = Vec::from_iter((0..count).map(|it| ((first + it * step) % 9 + 1) as u8));
    let is_fragmented = style.texture == Texture::Noise && count > 2;
    let most = budget / if is_fragmented { UNFILLED_NANOSECONDS } else { FILLED_NANOSECONDS };
    if style.texture == Texture::Serpent && most >= MAX_STEERED_CELLS && one_in(2, draw) {
        return meander(most, &palette, style.is_transposed, draw);
    }
    // Most cheap maps are tiny, where walls and cycles come often.
    let most = if most <= 2048 { size(4, most, draw) } else { most.min(MAX_MAP_SIDE.pow(2)) };
    let short = size((most / MAX_MAP_SIDE).max(2), most.isqrt() + 1, draw).min(MAX_MAP_SIDE);
    let long = near(2, (most / short + 1).min(MAX_MAP_SIDE), draw);
    let (rows, cols) = if one_in(2, draw) { (long, short) } else { (short, long) };

    let mut forked = (rows * cols > MAX_STEERED_CELLS).then(|| draw.fork());
    let shape = if style.is_transposed { (cols, rows) } else { (rows, cols) };
    let painted = match &mut forked {
        Some(forked) => paint(style.texture, shape, &palette, forked),
        None => paint(style.texture, shape, &palette, draw),
    };
    let mut input = match style.is_transposed && style.texture != Texture::Noise {
        true => Input::from_fn((rows, cols), 0, |row, col| painted[col * rows + row]),
        false => Input { rows: shape.0, cols: shape.1, moves: 0, cells: painted },
    };
    if style.has_specks {
        let (count, draw) = (size(1, rows * cols / 16, draw), &mut draw.fork());
        (0..count).for_each(|_| input.cells[draw.below(rows * cols)] = draw.between(1, 9) as u8);
    }
    // Left alone, the die stays near its start and sees nothing of a large map.
    if style.has_track || rows * cols > MAX_STEERED_CELLS && !one_in(4, draw) {
        lay_track(&mut input, die, draw);
    }
    input
}

/// A serpent whose runs wind too, so that it turns back about as often as the map has cells. It has
/// no track or specks, which would cut it, and the die starts at its head.
fn meander(most: usize, palette: &[u8], is_transposed: bool, draw: &mut Draw) -> Input {
    let longest = most.isqrt().min(MAX_MAP_SIDE);
    let (rows, cols) = (near(2, longest, draw), near(2, longest, draw));
    // A run is a band of so many rows, with a wall below it.
    let band = 3 + size(0, rows / 8, draw);
    let is_wall = |row: usize, col: usize| {
        let (run, depth) = (row / (band + 1), row % (band + 1));
        let last = (cols - 1) / 2 * 2;
        if depth == band {
            return col != if run % 2 == 0 { last } else { 0 };
        }
        col % 2 == 1 && depth != if col % 4 == 1 { band - 1 } else { 0 }
    };
    let colour = |row, col| palette[usize::from(is_wall(row, col)) % palette.len()];
    if is_transposed {
        Input::from_fn((cols, rows), 0, |row, col| colour(col, row))
    } else {
        Input::from_fn((rows, cols), 0, colour)
    }
}

fn paint(
    texture: Texture,
    (rows, cols): (usize, usize),
    palette: &[u8],
    draw: &mut Draw,
) -> Vec<u8> {
    let colour = |is_second: bool| palette[usize::from(is_second) % palette.len()];
    let by_place = |is_second: &dyn Fn(usize, usize) -> bool| {
        Input::from_fn((rows, cols), 0, |row, col| colour(is_second(row, col))).cells
    };
    match texture {
        Texture::Noise => {
            let [tall, wide] =
                [rows, cols].map(|it| if one_in(4, draw) { size(1, it, draw) } else { 1 });
            let mut cells = Vec::with_capacity(rows * cols);
            for row in 0..rows {
                if row % tall > 0 {
                    cells.extend_from_within((row - 1) * cols..);
                }
                while cells.len() < (row + 1) * cols {
                    let end = (cells.len() + wide).min((row + 1) * cols);
                    cells.resize(end, draw.pick(palette));
                }
            }
            cells
        }
        Texture::Plaid | Texture::Lattice => {
            let [down, across] = [rows, cols].map(|it| Mask::any(it, draw).places(it, draw));
            match texture {
                Texture::Plaid => by_place(&|row, col| down[row] != across[col]),
                _ => by_place(&|row, col| down[row] && across[col]),
            }
        }
        Texture::Masked => {
            Mask::any(rows * cols, draw).places(rows * cols, draw).into_iter().map(colour).collect()
        }
        Texture::Serpent => {
            by_place(&|row, col| row % 2 == 1 && col != (row / 2 + 1) % 2 * (cols - 1))
        }
        // Rings, each cut and joined to the next of its value just below the diagonal.
        Texture::Spiral => by_place(&|row, col| {
            let ring = row.min(col).min(rows - 1 - row).min(cols - 1 - col);
            (ring % 2 == 1) != (row == col + 1 && ring == col)
        }),
        Texture::Tree => by_place(&|row, col| {
            // An H of this half-width has its bar and its legs on lines that many apart.
            let is_on =
                |along: usize, half: usize| (half..=3 * half).contains(&(along % (4 * half)));
            let [bar, leg] = [row + 2, col + 2].map(|it| 1 << it.trailing_zeros());
            !(bar >= 4 && is_on(col + 2, bar / 2) || leg >= 2 && is_on(row + 2, leg))
        }),
    }
}

fn lay_track(input: &mut Input, die: Die, draw: &mut Draw) {
    let (rows, cols) = (input.rows, input.cols);
    let mut track = Track::new(input, die);
    let keeps_cells = one_in(2, draw);
    for _ in 0..draw.pick(&[1, 2, 3, 8]) {
        // The far walls have the largest indices.
        let goal =
            [rows, cols].map(|side| if one_in(2, draw) { place(side, draw) } else { side - 1 });
        track.head_for(goal.into(), keeps_cells);
    }
    if one_in(2, draw) {
        track.shuttle();
    }
}
