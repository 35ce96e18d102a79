//! Maps beyond the judge's limits, up to all that `core` takes. A case's number decides its class,
//! so that each gets a share that suits its cost.

use super::generate;
use super::generate::Texture::{Balanced, Filled, Serpent, Speckled, UprightSerpent};
use super::input::Input;
use super::model::STEPWISE;
use super::rules::{CORE_MOVES, CORE_SIDE, Dice};
use super::walk::Move;
use gridcheck_model::Draw;

const HUGE_CELLS: usize = 1 << 18;

/// `None` for most numbers, which are left to the small maps that are dense in rules.
pub(super) fn input(problem: &Dice, draw: &mut Draw) -> Option<Input> {
    let number = draw.number();
    let most_cells = match number {
        _ if matches!(number % 131072, 4095 | 12287) => CORE_SIDE * CORE_SIDE,
        _ if number % 8192 == 1023 => 1 << 22,
        _ if number % 256 == 255 => 1 << 17,
        _ if number % 64 == 63 => 1 << 13,
        _ if number % 16 == 15 => 1 << 11,
        _ if number % 8 == 3 => 1 << 8,
        _ => return None,
    };
    let draw = &mut draw.fork();
    if number % 131072 == 4095 {
        // The most of everything, which chance would not give often enough.
        let cells = vec![problem.max_value; most_cells];
        return Some(Input { rows: CORE_SIDE, cols: CORE_SIDE, moves: CORE_MOVES, cells });
    }
    // A map this expensive is not wasted on a short walk.
    let moves =
        if most_cells > HUGE_CELLS { CORE_MOVES - draw.up_to(1 << 59) } else { moves(draw) };
    Some(paint(problem, shape(problem, most_cells, draw), moves, draw))
}

/// Thin or square, with from a quarter of these cells if the sides allow it.
pub(super) fn shape(problem: &Dice, most_cells: usize, draw: &mut Draw) -> (usize, usize) {
    let root = most_cells.isqrt();
    if problem.square || most_cells == CORE_SIDE * CORE_SIDE {
        let side = side(root / 2 + 1, root, draw);
        return (side, side);
    }
    let long = side(root, (most_cells / 2).min(CORE_SIDE), draw);
    let room = (most_cells / long).min(CORE_SIDE);
    // The cheap classes also get the thinnest maps.
    let least = if most_cells <= 1 << 13 { 2 } else { room / 2 };
    let short = side(least, room, draw);
    if draw.below(2) == 0 { (long, short) } else { (short, long) }
}

/// Mostly within one of a power of two, which may pass `most` by one.
fn side(least: usize, most: usize, draw: &mut Draw) -> usize {
    let (least, most) = (least.max(2), most.max(2));
    let highest = most.ilog2() as usize;
    let exponent = draw.between((least.next_power_of_two().ilog2() as usize).min(highest), highest);
    let (near, any) = ((1 << exponent) + draw.below(3) - 1, draw.between(least, most));
    draw.pick(&[near, near, any]).clamp(2, CORE_SIDE)
}

fn moves(draw: &mut Draw) -> u64 {
    let stepwise = STEPWISE.ilog2() as usize;
    // The walks that are long and yet made step by step are the expensive ones.
    let exponent = match draw.below(64) {
        0 => draw.between(13, stepwise),
        1..16 => draw.between(5, 12),
        16..24 => return CORE_MOVES - draw.up_to(1),
        _ => draw.between(stepwise + 1, 59),
    };
    let power = 1 << exponent;
    let (near, any) = (power + draw.up_to(2) - 1, power + draw.up_to(power));
    draw.pick(&[near, any]).min(CORE_MOVES)
}

pub(super) fn paint(problem: &Dice, shape: (usize, usize), moves: u64, draw: &mut Draw) -> Input {
    let (any, highest) = (generate::any_texture(problem, draw), Filled(problem.max_value));
    let texture = draw.pick(&[any, any, any, highest, Speckled, Balanced, UprightSerpent]);
    let mut input = generate::paint(problem, shape, moves, texture, draw);
    // A track would cut a serpent into short pieces.
    let wants_track = !matches!(texture, Serpent | UprightSerpent) && draw.below(4) > 0;
    if wants_track || input.cells.len() > HUGE_CELLS {
        lay_track(problem, &mut input, draw);
    }
    input
}

/// Left alone, the die stays near its start. This sets the cells that it meets so that it heads
/// for one far place after another.
fn lay_track(problem: &Dice, input: &mut Input, draw: &mut Draw) {
    let (rows, cols) = (input.rows, input.cols);
    let mut laid = vec![false; input.cells.len()];
    let (mut step, straight_first) = (Move::start(problem.die), draw.below(2) == 0);
    for leg in 0..draw.pick(&[1, 2, 3, 8]) {
        let mut place = |side: usize| [side - 1, side - 1, 0, draw.below(side)][draw.below(4)];
        // The far corner has the largest indices, so a huge map's first leg always goes there.
        let to_corner = leg == 0 && input.cells.len() > HUGE_CELLS;
        let goal = if to_corner { (rows - 1, cols - 1) } else { (place(rows), place(cols)) };
        let distance = |step: Move| step.row.abs_diff(goal.0) + step.col.abs_diff(goal.1);
        for _ in 0..2 * (rows + cols) {
            step = step.rolled(rows, cols, None);
            let at = step.row * cols + step.col;
            let turned = |value: u8| Move { turn: step.bottom.cmp(&value), ..step };
            if !std::mem::replace(&mut laid[at], true) && distance(step) > 0 {
                // Keeping the value that is there makes the track part of regions.
                let kept = if straight_first { step.bottom } else { input.cells[at] };
                let values = [kept, step.bottom, input.cells[at], 1, problem.max_value];
                let ahead = |value: &u8| distance(turned(*value).rolled(rows, cols, None));
                input.cells[at] = values.into_iter().min_by_key(ahead).unwrap_or(kept);
            }
            step = turned(input.cells[at]);
            if distance(step) == 0 {
                break;
            }
        }
    }
    // Going straight from here on, it may shuttle between two walls: a long cycle.
    for _ in 0..draw.below(2) * 2 * rows.max(cols) {
        step = step.rolled(rows, cols, None);
        let at = step.row * cols + step.col;
        if !std::mem::replace(&mut laid[at], true) {
            input.cells[at] = step.bottom;
        }
        step.turn = step.bottom.cmp(&input.cells[at]);
    }
}
