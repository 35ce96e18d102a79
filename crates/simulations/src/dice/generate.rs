//! Random maps. A uniform map has tiny regions and keeps the die near its start, so each map
//! first draws a shape, a number of moves and a texture.

use gridcheck_model::Draw;

use super::input::Input;
use super::rules::Dice;
use super::walk::Move;

/// Coprime with the numbers of shapes and of moves, so that stepping by it visits them all.
const STRIDE: usize = 383;

#[derive(Clone, Copy)]
pub(super) enum Texture {
    Uniform,
    /// Patches of a few values.
    Blobs,
    /// The die mostly goes straight, so it reaches the far walls and bounces often.
    Steered,
    TwoValues,
    /// One value, with a few other cells in it.
    Speckled,
    /// One winding region, as deep as a fill can go.
    Serpent,
    Filled(u8),
}

pub(super) fn input(problem: &Dice, draw: &mut Draw) -> Input {
    // Half of the tickets go through every shape in turn, and half through every K.
    let ticket = draw.ticket();
    let (sweeps_shapes, turn) = (ticket.is_multiple_of(2), ticket / 2 * STRIDE);
    let (max, sides) = (problem.max_side, problem.max_side - 1);
    let max_moves = problem.max_moves as usize;
    let (shape, moves) = if sweeps_shapes {
        let (few, any) = (draw.between(1, 12), draw.between(1, max_moves));
        (
            (2 + turn % sides, 2 + turn / sides % sides),
            draw.pick(&[few, max_moves, any, any, 1, max_moves]),
        )
    } else {
        let (any, small) = (draw.between(2, max), (draw.between(2, 5), draw.between(2, 5)));
        let shapes =
            [small, small, (2, any), (any, 2), (any, any), (max, max), (max, any), (any, max)];
        (draw.pick(&shapes), 1 + turn % max_moves)
    };
    let shape = if problem.square { (shape.0, shape.0) } else { shape };
    let texture = any_texture(problem, draw);
    paint(problem, shape, moves as u64, texture, draw)
}

pub(super) fn any_texture(problem: &Dice, draw: &mut Draw) -> Texture {
    use Texture::*;
    let filled = Filled(draw.between(1, problem.max_value.into()) as u8);
    draw.pick(&[
        Uniform, Blobs, Steered, TwoValues, Uniform, Blobs, Steered, Speckled, Serpent, filled,
    ])
}

pub(super) fn paint(
    problem: &Dice,
    (rows, cols): (usize, usize),
    moves: u64,
    texture: Texture,
    draw: &mut Draw,
) -> Input {
    let value = |byte: u8| 1 + byte % problem.max_value;
    let [main, second] = draw.array().map(value);
    let mut cells: Vec<u8> = Vec::with_capacity(rows * cols);
    let mut straight = Vec::with_capacity(rows * cols);
    for row in 0..rows {
        for col in 0..cols {
            let [shade, chance] = draw.array();
            let at = cells.len();
            cells.push(match texture {
                Texture::Blobs if chance % 8 >= 5 && col > 0 => cells[at - 1],
                Texture::Blobs if chance % 8 >= 2 && row > 0 => cells[at - cols],
                Texture::Speckled if chance % 8 < 7 => main,
                Texture::TwoValues => [main, second][usize::from(chance % 2)],
                Texture::Serpent if row % 2 == 0 || col == (row / 2 + 1) % 2 * (cols - 1) => main,
                Texture::Filled(value) => value,
                _ => value(shade),
            });
            straight.push(chance % 8 >= 2);
        }
    }
    if matches!(texture, Texture::Steered) {
        let mut step = Move::start(problem.die);
        for _ in 0..moves.min(cells.len().min(1 << 16) as u64) {
            step = step.rolled(rows, cols, None);
            let at = step.row * cols + step.col;
            if std::mem::take(&mut straight[at]) {
                cells[at] = step.bottom;
            }
            step.turn = step.bottom.cmp(&cells[at]);
        }
    }
    Input { rows, cols, moves, cells }
}
