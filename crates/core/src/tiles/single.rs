//! The AVX2 kernel for one board.
//!
//! The board is turned so that the move goes left. Each row is then shuffled twice, by tables
//! indexed with a bit a cell: once to close the gaps and once to merge. Nothing branches on the
//! direction, because a caller that plays the game changes it unpredictably.

use std::arch::x86_64::*;
use std::mem::transmute;

use super::{Board, LARGEST};
use crate::Direction;

/// For each cell of a row, the cell that it is taken from.
type Shuffle = [u8; 8];

/// In a shuffle, this makes the cell empty.
const NOTHING: u8 = 0x80;
/// In a shuffle, this marks a merged tile. The CPU ignores the bit.
const DOUBLED: u8 = 0x10;

/// For the first and second row of a 16-byte lane, a shuffle for each set of eight bits.
type Table = [[Shuffle; 256]; 2];

/// By which cells hold a tile.
static PACK: Table = table(false);
/// By which cells are equal to the next.
static MERGE: Table = table(true);

const fn table(merging: bool) -> Table {
    let mut table = [[[NOTHING; 8]; 256]; 2];
    let mut entry = 0;
    while entry < 2 * 256 {
        let (row, bits) = (entry / 256, entry % 256);
        let (mut from, mut to) = (0, 0);
        while from < 8 {
            let marked = bits >> from & 1 == 1;
            let doubled = (merging && marked) as u8;
            if merging || marked {
                table[row][bits][to] = 8 * row as u8 + from + doubled * DOUBLED;
                to += 1;
            }
            from += 1 + doubled;
        }
        entry += 1;
    }
    table
}

/// A rearrangement of the whole board. Each half of the result is gathered from the four 16-byte
/// quarters of the source, by one shuffle for each.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Turn([[[u8; 32]; 4]; 2]);

/// For each direction, the turn that makes the move go left, and the turn back.
static TURNS: [[Turn; 2]; 4] = {
    let mut turns = [[Turn([[[NOTHING; 32]; 4]; 2]); 2]; 4];
    let mut entry = 0;
    while entry < 4 * 64 {
        let (way, turned) = (entry / 64, entry % 64);
        let (line, from_wall) = (turned / 8, turned % 8);
        let cell = match Direction::ALL[way] {
            Direction::Up => from_wall * 8 + line,
            Direction::Down => (7 - from_wall) * 8 + line,
            Direction::Left => line * 8 + from_wall,
            Direction::Right => line * 8 + 7 - from_wall,
        };
        turns[way][0].0[turned / 32][cell / 16][turned % 32] = (cell % 16) as u8;
        turns[way][1].0[cell / 32][turned / 16][cell % 32] = (turned % 16) as u8;
        entry += 1;
    }
    turns
};

#[target_feature(enable = "avx2")]
pub(super) fn slide(board: &Board, direction: Direction) -> Board {
    let [forth, back] = &TURNS[direction as usize];
    // SAFETY: both types are 64 bytes without padding, and any bytes are a valid vector.
    let [a, b, c, d] = unsafe { transmute::<Board, [__m128i; 4]>(*board) };
    let quarters = [
        _mm256_broadcastsi128_si256(a),
        _mm256_broadcastsi128_si256(b),
        _mm256_broadcastsi128_si256(c),
        _mm256_broadcastsi128_si256(d),
    ];
    // The halves go in step, so that each fills the other's waits for the tables.
    let (top, bottom) = (gather(quarters, &forth.0[0]), gather(quarters, &forth.0[1]));
    let (top, bottom) = (pack(top), pack(bottom));
    let (top, bottom) = (merge(top), merge(bottom));
    let quarters = [
        _mm256_permute2x128_si256::<0x00>(top, top),
        _mm256_permute2x128_si256::<0x11>(top, top),
        _mm256_permute2x128_si256::<0x00>(bottom, bottom),
        _mm256_permute2x128_si256::<0x11>(bottom, bottom),
    ];
    // SAFETY: both types are 64 bytes without padding, and a board is an array of bytes.
    unsafe { transmute([gather(quarters, &back.0[0]), gather(quarters, &back.0[1])]) }
}

#[inline]
#[target_feature(enable = "avx2")]
fn gather([a, b, c, d]: [__m256i; 4], shuffles: &[[u8; 32]; 4]) -> __m256i {
    // SAFETY: both types are 128 bytes without padding, and any bytes are a valid vector.
    let from = unsafe { transmute::<[[u8; 32]; 4], [__m256i; 4]>(*shuffles) };
    _mm256_or_si256(
        _mm256_or_si256(_mm256_shuffle_epi8(a, from[0]), _mm256_shuffle_epi8(b, from[1])),
        _mm256_or_si256(_mm256_shuffle_epi8(c, from[2]), _mm256_shuffle_epi8(d, from[3])),
    )
}

#[inline]
#[target_feature(enable = "avx2")]
fn pack(rows: __m256i) -> __m256i {
    _mm256_shuffle_epi8(rows, look_up(&PACK, _mm256_cmpgt_epi8(rows, _mm256_setzero_si256())))
}

#[inline]
#[target_feature(enable = "avx2")]
fn merge(packed: __m256i) -> __m256i {
    let like_next = _mm256_cmpeq_epi8(packed, _mm256_srli_epi64::<8>(packed));
    let largest = _mm256_cmpeq_epi8(packed, _mm256_set1_epi8(LARGEST as i8));
    let shuffle = look_up(&MERGE, _mm256_andnot_si256(largest, like_next));
    let merged = _mm256_shuffle_epi8(packed, shuffle);
    let doubled = _mm256_cmpgt_epi8(shuffle, _mm256_set1_epi8(DOUBLED as i8 - 1));
    // Empty cells pair up too, and the sign keeps their sums empty.
    _mm256_sub_epi8(merged, _mm256_sign_epi8(doubled, merged))
}

/// The shuffles of four rows, each chosen by the row's eight bytes of `mask`.
#[inline]
#[target_feature(enable = "avx2")]
fn look_up([first, second]: &Table, mask: __m256i) -> __m256i {
    let [a, b, c, d] = _mm256_movemask_epi8(mask).to_le_bytes();
    let row = |table: &[Shuffle; 256], bits: u8| i64::from_le_bytes(table[usize::from(bits)]);
    _mm256_setr_epi64x(row(first, a), row(second, b), row(first, c), row(second, d))
}
