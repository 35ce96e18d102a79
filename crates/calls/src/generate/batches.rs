//! Boards, and their moves alone and in batches.

use gridcheck_model::Draw;
use gridcheck_simulations::best_tile::model;
use gridcheck_simulations::tiles::input::{WAYS, Way};

use super::boards::{Style, tiles, transpose, tweak};
use super::swarm::{Mask, near, one_in, place, size};
use crate::refusals::HIGHEST_ON_BOARD;
use crate::script::{Action, MAX_BATCH, Name};

/// About what one move costs: of a board that the oracle has not seen, and of a copy in a batch.
const BOARD_NANOSECONDS: usize = 4000;
pub(super) const COPY_NANOSECONDS: usize = 120;
/// About what it costs to ask all about `Backend`.
const BACKENDS_NANOSECONDS: usize = 50_000;
const MAX_BOARDS: usize = 1 << 12;

pub(super) fn opening(budget: usize, draw: &mut Draw) -> Vec<Action> {
    let affordable = (budget / BOARD_NANOSECONDS).max(1);
    let moves = if one_in(4, draw) { size(2, affordable.min(16), draw) } else { 1 };
    let ways = Vec::from_iter((0..moves).map(|_| draw.pick(&WAYS)));
    let boards = boards(size(1, (affordable / moves).clamp(2, MAX_BOARDS), draw), ways[0], draw);
    let count = boards.len();
    let any = |draw: &mut Draw| draw.below(count) as Name;

    let made = (0..).zip(&boards).map(|(board, it)| Action::FromTiles { board, tiles: tiles(it) });
    let mut actions = Vec::from_iter(made);
    if one_in(3, draw) {
        actions.push(Action::Slide { board: any(draw), ways: ways.clone() });
    }
    if one_in(12, draw) {
        actions.push(Action::Compare { boards: [any(draw), any(draw)] });
    }
    if actions.len() == count || one_in(2, draw) {
        let most = (budget / COPY_NANOSECONDS / moves).min(MAX_BATCH);
        let length = if one_in(2, draw) { near(0, most, draw) } else { size(0, most, draw) };
        actions.push(Action::SlideAll { batch: batch(length, count, draw), ways });
    }
    if one_in(24, draw) && budget >= BACKENDS_NANOSECONDS {
        actions.push(Action::Backends);
    }
    actions
}

/// New boards, and boards that a kernel may take for one that it has seen, or for one with no work.
fn boards(count: usize, way: Way, draw: &mut Draw) -> Vec<Vec<u8>> {
    let mut style = Style::any(8, HIGHEST_ON_BOARD, draw);
    let mut boards = vec![style.board(draw)];
    let are_related = one_in(2, draw);
    while boards.len() < count {
        let earlier = &boards[draw.below(boards.len())];
        let board = match draw.below(if are_related { 8 } else { 2 }) {
            0 => style.board(draw),
            1 => {
                style = Style::any(8, HIGHEST_ON_BOARD, draw);
                style.board(draw)
            }
            2 | 3 => vec![0; 64],
            _ => relative(earlier, way, draw),
        };
        boards.push(board);
    }
    boards
}

/// The board after its move, with its lines in another order, which keeps most sums, or with a cell changed.
pub(super) fn relative(board: &[u8], way: Way, draw: &mut Draw) -> Vec<u8> {
    let mut changed = board.to_vec();
    match draw.below(8) {
        0 | 1 => changed = model::moved(8, board, way),
        2 => {
            let (first, second) = (place(8, draw), place(8, draw));
            let are_rows = one_in(2, draw);
            for along in 0..8 {
                let at = |line: usize| if are_rows { 8 * line + along } else { 8 * along + line };
                changed.swap(at(first), at(second));
            }
            if one_in(4, draw) {
                transpose(8, &mut changed);
            }
        }
        _ => tweak(8, &mut changed, HIGHEST_ON_BOARD, draw),
    }
    changed
}

/// One board is the background, and the others take the places of a mask.
fn batch(length: usize, boards: usize, draw: &mut Draw) -> Vec<Name> {
    let (background, in_turn) = (draw.below(boards), one_in(2, draw));
    let mask = if one_in(4, draw) { Mask::ALL } else { Mask::any(length, draw) };
    let draw = &mut draw.fork();
    let places = mask.places(length, draw).into_iter().enumerate();
    let board = |(at, is_masked)| match is_masked {
        true if in_turn => at % boards,
        true => (background + 1 + draw.below(boards.max(2) - 1)) % boards,
        false => background,
    };
    places.map(board).map(|it| it as Name).collect()
}
