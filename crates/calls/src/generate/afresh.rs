//! A failing script's calls, with small new boards in place of its own.
//!
//! Where a failure needs many tiles to agree, no edit of a few of them keeps it. Boards that are
//! made small in the ways of the generator agree from the start.

use gridcheck_model::Draw;
use gridcheck_simulations::tiles::input::{WAYS, exponent};

use super::batches::relative;
use super::boards::{tiles, transpose, tweak};
use super::crowds::crowd;
use super::ladder::ladder;
use super::lines::line;
use super::swarm::one_in;
use crate::refusals::{HIGHEST_IN_SEARCH, HIGHEST_ON_BOARD, refusal};
use crate::script::{Action, Name, Script};

/// Above these, drawing a case would no longer be cheap.
const MAX_CALLS: usize = 16;
const MAX_BATCH: usize = 256;
const MAX_SIDE: usize = 8;

impl Script {
    /// `None` if it has no board, or is no cheap script even with small ones.
    pub fn afresh(&self, draw: &mut Draw) -> Option<Self> {
        let is_cheap = |action: &Action| match action {
            Action::NewMap { .. } => false,
            Action::SlideAll { batch, .. } => batch.len() <= MAX_BATCH,
            _ => true,
        };
        let is_once = !self.is_racing && self.calls.iter().all(|it| it.times == 1);
        if !(is_once && self.calls.len() <= MAX_CALLS && self.actions().all(is_cheap)) {
            return None;
        }
        draw.ticket();
        let mut fresh = self.clone();
        redraw_boards(&mut fresh, draw);
        redraw_searches(&mut fresh, draw);
        Some(fresh.tidied()).filter(|it| it != self)
    }
}

fn redraw_boards(script: &mut Script, draw: &mut Draw) {
    let way = draw.pick(&WAYS);
    let (palette, corner) = (palette(script, draw), corner(8, draw));
    let mut boards: Vec<Vec<u8>> = Vec::new();
    for call in script.calls.iter_mut().filter(|it| refusal(&it.action).is_none()) {
        match &mut call.action {
            Action::FromTiles { tiles: old, .. } => {
                let board = if boards.is_empty() || one_in(3, draw) {
                    scattered(8, corner, &palette, draw)
                } else {
                    relative(&boards[draw.below(boards.len())], way, draw)
                };
                *old = tiles(&board);
                boards.push(board);
            }
            Action::Slide { ways, .. } => ways[0] = way,
            Action::SlideAll { batch, ways } => {
                ways[0] = way;
                if !batch.is_empty() && one_in(3, draw) {
                    batch.truncate(draw.between(1, batch.len()));
                    batch.fill_with(|| draw.below(boards.len().max(1)) as Name);
                }
            }
            _ => {}
        }
    }
}

/// Later searches keep their likeness to the first: nearly its board, and as many moves more or fewer.
fn redraw_searches(script: &mut Script, draw: &mut Draw) {
    let palette = palette(script, draw);
    let mut first: Option<(usize, u32, Vec<u8>)> = None;
    for call in script.calls.iter_mut().filter(|it| refusal(&it.action).is_none()) {
        let Action::BestTile { side, moves, tiles: old } = &mut call.action else { continue };
        let (new_side, fewer, board) = first.get_or_insert_with(|| {
            let side = draw.between(1, (*side).min(MAX_SIDE)).max(2);
            let fewer = if one_in(2, draw) { 0 } else { draw.between(0, *moves as usize) as u32 };
            (side, fewer, small_search(side, (*moves - fewer) as usize, &palette, draw))
        });
        (*side, *moves, *old) = (*new_side, moves.saturating_sub(*fewer), tiles(board));
        if one_in(2, draw) {
            tweak(*side, board, HIGHEST_IN_SEARCH, draw);
        }
    }
}

fn small_search(side: usize, moves: usize, palette: &[u8], draw: &mut Draw) -> Vec<u8> {
    match draw.below(8) {
        0 => crowd(side, moves, draw),
        1 => line(side, moves, draw),
        2 | 3 => {
            let board = scattered(side, corner(side, draw), palette, draw);
            board.into_iter().map(|it| it.min(HIGHEST_IN_SEARCH)).collect()
        }
        _ => ladder(side, moves + usize::from(one_in(4, draw)), 2 * moves + 2, draw),
    }
}

/// The lowest few exponents, or a few of the script's own, since its failure may need those.
fn palette(script: &Script, draw: &mut Draw) -> Vec<u8> {
    let count = draw.between(1, 4);
    let own = script.actions().flat_map(|action| match action {
        Action::FromTiles { tiles, .. } | Action::BestTile { tiles, .. } => &tiles[..],
        _ => &[],
    });
    let own = Vec::from_iter(own.filter(|&&it| it > 1).map(|&it| exponent(it)));
    if own.is_empty() || !one_in(3, draw) {
        return (1..=count as u8).collect();
    }
    (0..count).map(|_| draw.pick(&own).min(HIGHEST_ON_BOARD)).collect()
}

/// The rows and columns that may hold tiles, and whether those are then exchanged.
type Corner = (usize, usize, bool);

fn corner(side: usize, draw: &mut Draw) -> Corner {
    let longest = if one_in(4, draw) { side } else { side.min(4) };
    (draw.between(1, side.min(3)), draw.between(1, longest), one_in(2, draw))
}

fn scattered(side: usize, corner: Corner, palette: &[u8], draw: &mut Draw) -> Vec<u8> {
    let (rows, cols, is_transposed) = corner;
    let (mut cells, has_gaps) = (vec![0; side * side], one_in(2, draw));
    for cell in cells.chunks_mut(side).take(rows).flat_map(|row| &mut row[..cols]) {
        *cell = if has_gaps && one_in(3, draw) { 0 } else { draw.pick(palette) };
    }
    if is_transposed {
        transpose(side, &mut cells);
    }
    cells
}
