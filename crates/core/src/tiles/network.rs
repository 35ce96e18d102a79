//! The batch kernel, written once for every vector width.
//!
//! A block of boards is transposed so that vector `i` holds the `i`-th cell from the wall of
//! many lines. The move is then a fixed network of comparisons and selections, with no branch.
//!
//! Everything here is `inline(always)` and free of closures, so that it is compiled with the
//! target features of the backend that calls it.

use super::{Board, LARGEST};
use crate::Direction;

/// An instruction set. A vector is one or more lanes of 16 bytes, and a lane holds two rows.
pub(super) trait Simd<const BOARDS: usize>: Copy {
    type Vector: Copy;
    type Mask: Copy;

    /// The first half of the boards goes to the first four vectors.
    fn load(self, boards: &[Board; BOARDS]) -> [Self::Vector; 8];
    fn store(self, vectors: [Self::Vector; 8]) -> [Board; BOARDS];
    /// Gathers rows `2i` and `2i + 1` of each board in vector `i`. It is its own inverse.
    fn transpose_lanes(self, vectors: [Self::Vector; 4]) -> [Self::Vector; 4];
    /// Alternates the bytes of `a` and `b` within each lane: the low halves, then the high.
    fn zip_bytes(self, a: Self::Vector, b: Self::Vector) -> [Self::Vector; 2];
    /// The same for whole rows of eight bytes.
    fn zip_rows(self, a: Self::Vector, b: Self::Vector) -> [Self::Vector; 2];

    fn splat(self, byte: u8) -> Self::Vector;
    fn equal(self, a: Self::Vector, b: Self::Vector) -> Self::Mask;
    fn select(self, mask: Self::Mask, yes: Self::Vector, no: Self::Vector) -> Self::Vector;
    fn clear(self, mask: Self::Mask, vector: Self::Vector) -> Self::Vector;
    fn increment(self, mask: Self::Mask, vector: Self::Vector) -> Self::Vector;
}

#[inline(always)]
pub(super) fn slide_all<const N: usize>(
    simd: impl Simd<N>,
    boards: &mut [Board],
    direction: Direction,
) {
    // A loop for each direction, so that the reversal is only a renaming of registers.
    match direction {
        Direction::Up => slide_blocks::<N, true, false>(simd, boards),
        Direction::Down => slide_blocks::<N, true, true>(simd, boards),
        Direction::Left => slide_blocks::<N, false, false>(simd, boards),
        Direction::Right => slide_blocks::<N, false, true>(simd, boards),
    }
}

#[inline(always)]
fn slide_blocks<const N: usize, const VERTICAL: bool, const REVERSED: bool>(
    simd: impl Simd<N>,
    boards: &mut [Board],
) {
    let (blocks, rest) = boards.as_chunks_mut::<N>();
    let (twos, blocks) = blocks.as_chunks_mut::<2>();
    for [first, second] in twos {
        [*first, *second] = slide_two::<N, VERTICAL, REVERSED>(simd, first, second);
    }
    for block in blocks {
        *block = slide_block::<N, VERTICAL, REVERSED>(simd, block);
    }
    if let Some(&padding) = rest.last() {
        // Loops of a fixed length are unrolled, where a slice copy would be a call.
        let mut block = [padding; N];
        for (at, board) in block.iter_mut().enumerate() {
            *board = *rest.get(at).unwrap_or(&padding);
        }
        for (at, moved) in slide_block::<N, VERTICAL, REVERSED>(simd, &block).iter().enumerate() {
            if let Some(board) = rest.get_mut(at) {
                *board = *moved;
            }
        }
    }
}

#[inline(always)]
fn slide_block<const N: usize, const VERTICAL: bool, const REVERSED: bool>(
    simd: impl Simd<N>,
    block: &[Board; N],
) -> [Board; N] {
    let mut cells = reversed_if(REVERSED, to_cells(simd, block, VERTICAL));
    for at in 1..8 {
        merge(simd, &mut cells, at);
    }
    to_boards(simd, reversed_if(REVERSED, pack(simd, cells)), VERTICAL)
}

/// Each step of a merge needs the one before it, so two blocks go in step and fill each other's waits.
#[inline(always)]
fn slide_two<const N: usize, const VERTICAL: bool, const REVERSED: bool>(
    simd: impl Simd<N>,
    first: &[Board; N],
    second: &[Board; N],
) -> [[Board; N]; 2] {
    let mut first = reversed_if(REVERSED, to_cells(simd, first, VERTICAL));
    let mut second = reversed_if(REVERSED, to_cells(simd, second, VERTICAL));
    for at in 1..8 {
        merge(simd, &mut first, at);
        merge(simd, &mut second, at);
    }
    let first = reversed_if(REVERSED, pack(simd, first));
    let second = reversed_if(REVERSED, pack(simd, second));
    [to_boards(simd, first, VERTICAL), to_boards(simd, second, VERTICAL)]
}

#[inline(always)]
fn to_cells<const N: usize, S: Simd<N>>(
    simd: S,
    block: &[Board; N],
    vertical: bool,
) -> [S::Vector; 8] {
    if vertical { to_rows(simd, simd.load(block)) } else { shuffle(simd, simd.load(block), 4) }
}

#[inline(always)]
fn to_boards<const N: usize, S: Simd<N>>(
    simd: S,
    cells: [S::Vector; 8],
    vertical: bool,
) -> [Board; N] {
    simd.store(if vertical { from_rows(simd, cells) } else { shuffle(simd, cells, 3) })
}

/// One step of merging pairs, across gaps too. It keeps the order of the tiles, but not their places:
/// the last tile seen moves along, until the next one shows whether the two are a pair.
#[inline(always)]
fn merge<const N: usize, S: Simd<N>>(simd: S, cells: &mut [S::Vector; 8], at: usize) {
    let (waiting, cell) = (cells[at - 1], cells[at]);
    let gap = simd.equal(cell, simd.splat(0));
    // The largest tile is compared as one that no board holds.
    let pair = simd.equal(simd.increment(simd.equal(cell, simd.splat(LARGEST)), cell), waiting);
    cells[at - 1] = simd.clear(gap, simd.increment(pair, waiting));
    cells[at] = simd.clear(pair, simd.select(gap, waiting, cell));
}

/// Closes every gap, starting from the far end so that each shifts a tail already packed.
#[inline(always)]
fn pack<const N: usize, S: Simd<N>>(simd: S, mut cells: [S::Vector; 8]) -> [S::Vector; 8] {
    for start in (0..7).rev() {
        let gap = simd.equal(cells[start], simd.splat(0));
        for at in 0..7 {
            if at >= start {
                cells[at] = simd.select(gap, cells[at + 1], cells[at]);
            }
        }
        cells[7] = simd.clear(gap, cells[7]);
    }
    cells
}

/// Rotates the seven bits of (vector, byte in lane) left once a round. Four rounds make the
/// column the number of the vector, and three more put every byte back.
#[inline(always)]
fn shuffle<const N: usize, S: Simd<N>>(
    simd: S,
    mut vectors: [S::Vector; 8],
    rounds: usize,
) -> [S::Vector; 8] {
    for _ in 0..rounds {
        let before = vectors;
        for at in 0..4 {
            [vectors[2 * at], vectors[2 * at + 1]] = simd.zip_bytes(before[at], before[at + 4]);
        }
    }
    vectors
}

/// Makes the row the number of the vector.
#[inline(always)]
fn to_rows<const N: usize, S: Simd<N>>(simd: S, mut vectors: [S::Vector; 8]) -> [S::Vector; 8] {
    let [a, b, c, d, e, f, g, h] = vectors;
    let (first, second) = (simd.transpose_lanes([a, b, c, d]), simd.transpose_lanes([e, f, g, h]));
    for at in 0..4 {
        [vectors[2 * at], vectors[2 * at + 1]] = simd.zip_rows(first[at], second[at]);
    }
    vectors
}

#[inline(always)]
fn from_rows<const N: usize, S: Simd<N>>(simd: S, rows: [S::Vector; 8]) -> [S::Vector; 8] {
    let (mut first, mut second) = ([rows[0]; 4], [rows[0]; 4]);
    for at in 0..4 {
        [first[at], second[at]] = simd.zip_rows(rows[2 * at], rows[2 * at + 1]);
    }
    let ([a, b, c, d], [e, f, g, h]) = (simd.transpose_lanes(first), simd.transpose_lanes(second));
    [a, b, c, d, e, f, g, h]
}

#[inline(always)]
fn reversed_if<V: Copy>(reversed: bool, vectors: [V; 8]) -> [V; 8] {
    let [a, b, c, d, e, f, g, h] = vectors;
    if reversed { [h, g, f, e, d, c, b, a] } else { vectors }
}
