//! Boards with one row or one column of tiles, where only the order of the two directions matters.

use gridcheck_model::Draw;

use super::boards::{exponent, transpose};
use super::swarm::{one_in, place};
use crate::refusals::HIGHEST_IN_SEARCH;

/// On most lines any moves will do, so the hardest of several is taken, by its first few moves.
const CANDIDATES: usize = 6;
const RATED_MOVES: usize = 4;

pub(super) fn line(side: usize, moves: usize, draw: &mut Draw) -> Vec<u8> {
    let candidates = (0..CANDIDATES).map(|_| split(side, moves, draw));
    let hardest = candidates.min_by_key(|it| best_sequences(it, moves.min(RATED_MOVES)).1);
    let tiles = hardest.unwrap_or_default();
    let lowest = exponent(HIGHEST_IN_SEARCH - moves as u8, draw);
    let start = place(side, draw) * side + draw.between(0, side - tiles.len());
    let mut cells = vec![0; side * side];
    cells[start..].iter_mut().zip(tiles).for_each(|(cell, tile)| *cell = lowest + tile);
    if one_in(2, draw) {
        transpose(side, &mut cells);
    }
    cells
}

/// Exponents from 0: one tile that has been split again and again, with some of its ends repeated.
fn split(side: usize, moves: usize, draw: &mut Draw) -> Vec<u8> {
    let mut tiles = vec![moves as u8];
    for half in (0..moves as u8).rev() {
        let whole = Vec::from_iter((0..tiles.len()).filter(|&at| tiles[at] == half + 1));
        let Some(&sure) = whole.get(draw.below(whole.len().max(1))) else { break };
        for &at in whole.iter().rev() {
            if tiles.len() < side && (at == sure || one_in(3, draw)) {
                tiles[at] = half;
                tiles.insert(at, half);
            }
        }
    }
    for _ in 0..draw.below(4).min(side - tiles.len()) {
        let end = draw.pick(&[0, tiles.len() - 1]);
        tiles.insert(end, tiles[end]);
    }
    tiles
}

/// The highest exponent after so many moves along the line, and how many sequences give it.
fn best_sequences(tiles: &[u8], moves: usize) -> (u8, usize) {
    if moves == 0 {
        return (tiles.iter().copied().max().unwrap_or(0), 1);
    }
    let [(forth, forth_count), (back, back_count)] = [false, true].map(|is_back| {
        let mut merged = Vec::with_capacity(tiles.len());
        for run in tiles.chunk_by(u8::eq) {
            let (pairs, is_odd) = (run.len() / 2, run.len() % 2 == 1);
            merged.extend((is_odd && is_back).then_some(run[0]));
            merged.resize(merged.len() + pairs, run[0] + 1);
            merged.extend((is_odd && !is_back).then_some(run[0]));
        }
        best_sequences(&merged, moves - 1)
    });
    let best = forth.max(back);
    (best, usize::from(forth == best) * forth_count + usize::from(back == best) * back_count)
}
