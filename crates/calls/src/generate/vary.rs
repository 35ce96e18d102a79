//! Repeats an earlier call with one argument changed, to a legal value or an illegal one.

use gridcheck_model::Draw;
use gridcheck_simulations::tiles::input::{WAYS, exponent};

use super::batches::COPY_NANOSECONDS;
use super::boards::{self, transpose, tweak};
use super::swarm::{number, one_in, place, size};
use super::{maps, searches};
use crate::refusals::{
    HIGHEST_IN_SEARCH, HIGHEST_ON_BOARD, MAX_MAP_SIDE, MAX_SEARCH_MOVES, MAX_SEARCH_SIDE, refusal,
};
use crate::script::{Action, Call, MAX_BATCH, MAX_CELLS};

/// One of these calls, changed or not. If it makes a board or a map, the later uses follow it.
pub(super) fn again(
    calls: &[Call],
    may_spoil: bool,
    budget: usize,
    draw: &mut Draw,
) -> Vec<Action> {
    let at = if one_in(2, draw) { place(calls.len(), draw) } else { 0 };
    let mut action = calls[at].action.clone();
    let is_legal = refusal(&action).is_none();
    if is_legal && may_spoil && one_in(2, draw) {
        spoil(&mut action, draw);
    } else if !one_in(8, draw) {
        change(&mut action, budget, draw);
    }
    if refusal(&action).is_none()
        && let Action::BestTile { side, moves, tiles } = &mut action
    {
        // A changed board may have lost its proof. Some excess is allowed, since a stale answer
        // shows only if the moves are the same.
        *moves = searches::affordable(*side, tiles, *moves, 4 * budget);
    }
    let is_used = refusal(&action).is_none()
        && !matches!(action, Action::BestTile { .. } | Action::Score { .. } | Action::Steps { .. });
    let later = calls[at + 1..].iter().map(|it| &it.action);
    let uses = later.filter(|it| is_used && !matches!(it, Action::FromTiles { .. }));
    [action].into_iter().chain(uses.cloned()).collect()
}

/// Keeps a legal call legal, and leaves an illegal one as it is.
pub(super) fn change(action: &mut Action, budget: usize, draw: &mut Draw) {
    if refusal(action).is_some() {
        return;
    }
    match action {
        Action::FromTiles { tiles, .. } => change_tiles(8, tiles, HIGHEST_ON_BOARD, draw),
        Action::SlideAll { batch, .. } if !batch.is_empty() && one_in(2, draw) => {
            let (at, other) = (place(batch.len(), draw), draw.pick(batch));
            match draw.below(3) {
                0 => batch[at] = other,
                1 => batch.truncate(at),
                _ => batch.resize(size(1, (budget / COPY_NANOSECONDS).min(MAX_BATCH), draw), other),
            }
        }
        Action::Slide { ways, .. } | Action::SlideAll { ways, .. } => ways[0] = draw.pick(&WAYS),
        Action::NewMap { rows, cols, cells, .. } => change_map(rows, cols, cells, draw),
        Action::WithDie { die, .. } => *die = die.other(),
        Action::Score { moves, .. } => {
            let by = number(1, (*moves).max(1), draw);
            let (flipped, any) = (*moves ^ 1 << draw.below(64), maps::moves(budget, draw));
            let near = [moves.saturating_add(by), moves.saturating_sub(by), flipped, any];
            *moves = maps::affordable(draw.pick(&near), budget);
        }
        Action::Steps { strides, .. } => *strides = maps::strides(budget / 2, draw),
        Action::BestTile { side, moves, tiles } if one_in(2, draw) => {
            let most = searches::affordable(*side, tiles, MAX_SEARCH_MOVES, budget).max(*moves);
            let any = draw.between(0, most as usize) as u32;
            *moves = draw.pick(&[moves.saturating_sub(1), most.min(*moves + 1), any]);
        }
        Action::BestTile { side, tiles, .. } => change_tiles(*side, tiles, HIGHEST_IN_SEARCH, draw),
        Action::Backends
        | Action::Compare { .. }
        | Action::Clone { .. }
        | Action::CloneFrom { .. } => {}
    }
}

/// One cell, or the whole board in a way that keeps its sum or its pattern.
fn change_tiles(side: usize, tiles: &mut Vec<u64>, highest: u8, draw: &mut Draw) {
    let mut cells = Vec::from_iter(tiles.iter().copied().map(exponent));
    match draw.below(8) {
        0 => transpose(side, &mut cells),
        1 => cells.rotate_left(size(0, side * side - 1, draw)),
        2 => {
            let by = size(1, 32, draw) as u8;
            cells
                .iter_mut()
                .filter(|it| **it > 0)
                .for_each(|it| *it = (*it + by - 1) % highest + 1);
        }
        _ => tweak(side, &mut cells, highest, draw),
    }
    *tiles = boards::tiles(&cells);
}

fn change_map(rows: &mut usize, cols: &mut usize, cells: &mut Vec<u8>, draw: &mut Draw) {
    let at = place(*rows, draw) * *cols + place(*cols, draw);
    match draw.below(8) {
        0 => std::mem::swap(rows, cols),
        1 => {
            *rows = size(2, *rows, draw);
            cells.truncate(*rows * *cols);
        }
        2 => {
            let other = place(cells.len(), draw);
            cells.swap(at, other);
        }
        3 => cells.iter_mut().for_each(|cell| *cell = *cell % 9 + 1),
        _ => cells[at] = draw.between(1, 9) as u8,
    }
}

/// Makes one argument illegal, if the call has one that can be.
fn spoil(action: &mut Action, draw: &mut Draw) {
    match (action, draw.below(6)) {
        (Action::FromTiles { tiles, .. }, _) => spoil_cells(tiles, draw, no_tile),
        (Action::NewMap { rows, cols, cells, .. }, 0) => {
            let side = if one_in(2, draw) { &mut *rows } else { &mut *cols };
            *side = no_size(*side, 2, MAX_MAP_SIDE, draw);
            let count = rows.wrapping_mul(*cols);
            // With cells that fill it, nothing but the side is wrong.
            if count <= MAX_CELLS.min(cells.len().max(1 << 15)) {
                cells.resize(count, 1);
            }
        }
        (Action::NewMap { cols, cells, .. }, 1) => spoil_length(cells, *cols, draw),
        (Action::NewMap { cells, .. }, _) => spoil_cells(cells, draw, |legal, draw| {
            let (any, high_bit) = (draw.between(10, 255) as u8, 16 << draw.below(4));
            draw.pick(&[0, 10, any, legal | high_bit, 255])
        }),
        (Action::BestTile { side, tiles, .. }, 0) => {
            *side = no_size(*side, 1, MAX_SEARCH_SIDE, draw);
            if side.wrapping_mul(*side) <= 1 << 12 {
                tiles.resize(side.wrapping_mul(*side), 0);
            }
        }
        (Action::BestTile { moves, .. }, 1) => {
            let wrapping = *moves + (1 << draw.between(4, 31));
            *moves = draw.pick(&[MAX_SEARCH_MOVES + 1, wrapping, u32::MAX]);
        }
        (Action::BestTile { side, tiles, .. }, 2) => spoil_length(tiles, *side, draw),
        (Action::BestTile { tiles, .. }, _) => spoil_cells(tiles, draw, |legal, draw| {
            let too_large = 1 << (HIGHEST_IN_SEARCH as usize + size(1, 11, draw));
            if one_in(3, draw) { too_large } else { no_tile(legal, draw) }
        }),
        _ => {}
    }
}

/// Mostly one cell, so that it is the only one that a check can see.
fn spoil_cells<T: Copy>(cells: &mut [T], draw: &mut Draw, spoilt: fn(T, &mut Draw) -> T) {
    let first = place(cells.len(), draw);
    cells[first] = spoilt(cells[first], draw);
    for _ in 0..draw.pick(&[0, 0, 0, 1, 3]) {
        let at = place(cells.len(), draw);
        cells[at] = if one_in(2, draw) { cells[first] } else { spoilt(cells[at], draw) };
    }
}

fn spoil_length<T: Copy>(cells: &mut Vec<T>, width: usize, draw: &mut Draw) {
    let (length, any) = (cells.len(), size(1, width, draw));
    let wrong = draw.pick(&[length + 1, length - 1, length + any, length - any, length + width, 0]);
    cells.resize(wrong, cells[0]);
}

fn no_tile(legal: u64, draw: &mut Draw) -> u64 {
    let [bit, other] = [(); 2].map(|()| 1_u64 << draw.below(64));
    let (any, a_half_away) = (draw.up_to(u64::MAX), bit.rotate_left(8 << draw.below(3)));
    let all =
        [1, bit | other, bit | a_half_away, legal | bit, bit | 1, bit - 1, bit.wrapping_neg(), any];
    Some(draw.pick(&all)).filter(|it| it.count_ones() > 1).unwrap_or(1)
}

/// Just out of range, or in range only after its high bits are lost.
fn no_size(legal: usize, least: usize, most: usize, draw: &mut Draw) -> usize {
    let high_bit = 1 << draw.between(most.ilog2() as usize + 1, usize::BITS as usize - 1);
    draw.pick(&[least - 1, most + 1, most + 1, 0, legal | high_bit, high_bit, usize::MAX])
}
