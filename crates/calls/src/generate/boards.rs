//! Square boards of any side, as exponents row by row. 0 is an empty cell.

use arbitrary::Arbitrary;
use gridcheck_model::Draw;
use gridcheck_simulations::best_tile::model;
use gridcheck_simulations::tiles::input::{WAYS, tile};

use super::swarm::{Mask, derived, one_in, place, size};

/// What the boards of one case have in common.
pub(super) struct Style {
    side: usize,
    highest: u8,
    palette: Vec<u8>,
    arrangement: Arrangement,
    /// Which rows, columns and cells may hold a tile.
    masks: [Mask; 3],
    /// The side of the square blocks that are all one tile.
    block: usize,
    is_transposed: bool,
    /// Whether a board has already been moved, and so lies against a wall.
    is_packed: bool,
}

#[derive(Arbitrary, Clone, Copy)]
enum Arrangement {
    Random,
    /// A tile often repeats the one before it.
    Runs,
    /// No two neighbours are equal, so a full board cannot move.
    Staggered,
    EqualRows,
    Mirrored,
}

impl Style {
    pub(super) fn any(side: usize, highest: u8, draw: &mut Draw) -> Self {
        let (arrangement, is_transposed) = derived(draw);
        let masks = [(4, side), (4, side), (2, side * side)]
            .map(|(rarity, length)| Mask::sometimes(rarity, length, draw));
        let (palette, is_packed) = (palette(highest, draw), one_in(6, draw));
        let block = if one_in(6, draw) { size(2, side / 2, draw) } else { 1 };
        Self { side, highest, palette, arrangement, masks, block, is_transposed, is_packed }
    }

    pub(super) fn board(&self, draw: &mut Draw) -> Vec<u8> {
        let (side, palette) = (self.side, &self.palette);
        let mut cells = vec![0; side * side];
        for (row, col) in (0..side).flat_map(|row| (0..side).map(move |col| (row, col))) {
            let at = row * side + col;
            cells[at] = match self.arrangement {
                Arrangement::Runs if col > 0 && one_in(2, draw) => cells[at - 1],
                Arrangement::Staggered => palette[(row + col) % palette.len()],
                Arrangement::EqualRows if row > 0 => cells[col],
                Arrangement::Mirrored if 2 * col >= side => cells[row * side + side - 1 - col],
                _ => draw.pick(palette),
            };
        }
        let [rows, cols] = [0, 1].map(|mask| self.masks[mask].places(side, draw));
        let kept = self.masks[2].places(side * side, draw);
        for (row, (cells, kept)) in cells.chunks_mut(side).zip(kept.chunks(side)).enumerate() {
            (0..side).for_each(|col| cells[col] *= u8::from(rows[row] && cols[col] && kept[col]));
        }
        if self.block > 1 {
            let from = |at: usize| at / side / self.block * side + at % side / self.block;
            cells = (0..side * side).map(|at| cells[from(at)]).collect();
        }
        if self.is_transposed {
            transpose(side, &mut cells);
        }
        if self.is_packed {
            cells = model::moved(side, &cells, draw.pick(&WAYS));
        }
        // A board that is one cell short of an extreme is where a shortcut goes wrong.
        (0..draw.pick(&[0, 0, 1, 1, 2])).for_each(|_| tweak(side, &mut cells, self.highest, draw));
        cells.iter_mut().for_each(|cell| *cell = self.highest.min(*cell));
        cells
    }
}

/// A board of side `few` with each cell as the largest block that fits in a board of `side`.
pub(super) fn magnified(few: usize, cells: &[u8], side: usize) -> Vec<u8> {
    let block = side / few;
    let cell = |at: usize| {
        let (row, col) = (at / side / block, at % side / block);
        if row.max(col) < few { cells[row * few + col] } else { 0 }
    };
    (0..side * side).map(cell).collect()
}

/// A few exponents that are neighbours, or a power of two apart, where a narrow comparison fails.
fn palette(highest: u8, draw: &mut Draw) -> Vec<u8> {
    let (highest, count) = (usize::from(highest), draw.pick(&[1, 2, 2, 3, 3, 4, 8, 64]));
    let (step, middle) =
        (draw.pick(&[1, 1, 1, 1, 1, 1, 4, 8, 16, 32]), exponent(highest as u8, draw));
    let first = usize::from(middle)
        .saturating_sub(step * (count / 2))
        .max(1 + usize::from(middle - 1) % step);
    (first..=highest).step_by(step).take(count).map(|it| it as u8).collect()
}

pub(super) fn exponent(highest: u8, draw: &mut Draw) -> u8 {
    let highest = usize::from(highest);
    (if one_in(3, draw) { draw.between(1, highest) } else { size(1, highest, draw) }) as u8
}

pub(super) fn transpose<T>(side: usize, cells: &mut [T]) {
    (0..side)
        .for_each(|row| (0..row).for_each(|col| cells.swap(row * side + col, col * side + row)));
}

/// Changes one cell, or exchanges two.
pub(super) fn tweak(side: usize, cells: &mut [u8], highest: u8, draw: &mut Draw) {
    let (row, col) = (place(side, draw), place(side, draw));
    let at = row * side + col;
    let beside =
        draw.pick(&[row * side + col.abs_diff(1) % side, row.abs_diff(1) % side * side + col]);
    match draw.below(7) {
        0 | 1 => cells[at] = cells[beside],
        2 => cells[at] = 0,
        3 => cells[at] = highest.min(cells[beside] + draw.pick(&[1, 1, 1, 2, 3, 4, 5, 6])),
        4 => cells[at] = exponent(highest, draw),
        5 => [cells[at], cells[beside]] = [exponent(highest, draw); 2],
        _ => cells.swap(at, draw.below(cells.len())),
    }
}

pub(super) fn tiles(exponents: &[u8]) -> Vec<u64> {
    exponents.iter().copied().map(tile).collect()
}
