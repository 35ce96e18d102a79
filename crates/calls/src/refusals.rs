//! Which arguments `core` must refuse, and in what words. This follows its documentation.

use crate::script::Action;

pub(crate) const MAX_MAP_SIDE: usize = 4096;
pub(crate) const MAX_SEARCH_SIDE: usize = 32;
pub(crate) const MAX_SEARCH_MOVES: u32 = 10;
/// The exponents of the largest tiles.
pub(crate) const HIGHEST_ON_BOARD: u8 = 63;
pub(crate) const HIGHEST_IN_SEARCH: u8 = 52;

/// The message of the error, if the call must give one.
pub(crate) fn refusal(action: &Action) -> Option<String> {
    match *action {
        Action::FromTiles { ref tiles, .. } => {
            let at = tiles.iter().position(|&tile| !is_tile(tile, HIGHEST_ON_BOARD))?;
            Some(wrong_cell(at, 8, tiles[at], "0 or a power of two from 2"))
        }
        Action::NewMap { rows, cols, ref cells, .. } => of_map(rows, cols, cells),
        Action::BestTile { side, moves, ref tiles } => of_search(side, moves, tiles),
        _ => None,
    }
}

fn of_map(rows: usize, cols: usize, cells: &[u8]) -> Option<String> {
    if rows.min(cols) < 2 || rows.max(cols) > MAX_MAP_SIDE {
        return Some(format!("the map is {rows}×{cols}: expected sides from 2 to {MAX_MAP_SIDE}"));
    }
    if cells.len() != rows * cols {
        return Some(format!("a {rows}×{cols} map has {} cells, not {}", rows * cols, cells.len()));
    }
    // Nearly every map is legal, and a search for the largest is vectorized.
    cells.iter().map(|cell| cell.wrapping_sub(1)).max().filter(|&largest| largest >= 9)?;
    let at = cells.iter().position(|cell| !(1..=9).contains(cell))?;
    Some(wrong_cell(at, cols, cells[at].into(), "1 to 9"))
}

fn of_search(side: usize, moves: u32, tiles: &[u64]) -> Option<String> {
    if side == 0 || side > MAX_SEARCH_SIDE {
        return Some(format!("the side is {side}: expected 1 to {MAX_SEARCH_SIDE}"));
    }
    if moves > MAX_SEARCH_MOVES {
        return Some(format!("{moves} moves: expected at most {MAX_SEARCH_MOVES}"));
    }
    if tiles.len() != side * side {
        return Some(format!(
            "a {side}×{side} board has {} cells, not {}",
            side * side,
            tiles.len()
        ));
    }
    let at = tiles.iter().position(|&tile| !is_tile(tile, HIGHEST_IN_SEARCH))?;
    let expected = format!("0 or a power of two from 2 to 2^{HIGHEST_IN_SEARCH}");
    Some(wrong_cell(at, side, tiles[at], &expected))
}

fn is_tile(value: u64, highest: u8) -> bool {
    value == 0 || value.is_power_of_two() && (2..=1 << highest).contains(&value)
}

fn wrong_cell(at: usize, width: usize, value: u64, expected: &str) -> String {
    format!("row {}, column {} holds {value}: expected {expected}", at / width + 1, at % width + 1)
}
