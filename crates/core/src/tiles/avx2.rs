//! The AVX2 backend: four boards at a time.

use std::arch::x86_64::*;
use std::mem::transmute;

use super::network::{self, Simd};
use super::{Board, single};
use crate::Direction;

/// Proof that the CPU has AVX2.
#[derive(Clone, Copy, Debug)]
pub(super) struct Avx2(());

impl Avx2 {
    #[inline]
    pub(super) fn detect() -> Option<Self> {
        is_x86_feature_detected!("avx2").then_some(Self(()))
    }

    #[inline]
    pub(super) fn slide(self, board: &Board, direction: Direction) -> Board {
        // SAFETY: `self` proves AVX2.
        unsafe { single::slide(board, direction) }
    }

    pub(super) fn slide_all(self, boards: &mut [Board], direction: Direction) {
        #[target_feature(enable = "avx2")]
        fn kernel(simd: Avx2, boards: &mut [Board], direction: Direction) {
            network::slide_all(simd, boards, direction);
        }
        // SAFETY: `self` proves AVX2.
        unsafe { kernel(self, boards, direction) }
    }
}

impl Simd<4> for Avx2 {
    type Vector = __m256i;
    type Mask = __m256i;

    #[inline(always)]
    fn load(self, boards: &[Board; 4]) -> [__m256i; 8] {
        // SAFETY: both types are 256 bytes without padding, and any bytes are a valid vector.
        let [a, b, c, d, e, f, g, h] = unsafe { transmute::<[Board; 4], [__m256i; 8]>(*boards) };
        // The same halves of two boards go side by side, for `transpose_lanes`.
        [a, c, b, d, e, g, f, h]
    }

    #[inline(always)]
    fn store(self, [a, c, b, d, e, g, f, h]: [__m256i; 8]) -> [Board; 4] {
        // SAFETY: both types are 256 bytes without padding, and a board is an array of bytes.
        unsafe { transmute([a, b, c, d, e, f, g, h]) }
    }

    #[inline(always)]
    fn transpose_lanes(self, [a, b, c, d]: [__m256i; 4]) -> [__m256i; 4] {
        // SAFETY: `self` proves AVX2.
        unsafe {
            [
                _mm256_permute2x128_si256::<0x20>(a, b),
                _mm256_permute2x128_si256::<0x31>(a, b),
                _mm256_permute2x128_si256::<0x20>(c, d),
                _mm256_permute2x128_si256::<0x31>(c, d),
            ]
        }
    }

    #[inline(always)]
    fn zip_bytes(self, a: __m256i, b: __m256i) -> [__m256i; 2] {
        // SAFETY: `self` proves AVX2.
        unsafe { [_mm256_unpacklo_epi8(a, b), _mm256_unpackhi_epi8(a, b)] }
    }

    #[inline(always)]
    fn zip_rows(self, a: __m256i, b: __m256i) -> [__m256i; 2] {
        // SAFETY: `self` proves AVX2.
        unsafe { [_mm256_unpacklo_epi64(a, b), _mm256_unpackhi_epi64(a, b)] }
    }

    #[inline(always)]
    fn splat(self, byte: u8) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_set1_epi8(byte as i8) }
    }

    #[inline(always)]
    fn equal(self, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_cmpeq_epi8(a, b) }
    }

    #[inline(always)]
    fn select(self, mask: __m256i, yes: __m256i, no: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_blendv_epi8(no, yes, mask) }
    }

    #[inline(always)]
    fn clear(self, mask: __m256i, vector: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_andnot_si256(mask, vector) }
    }

    #[inline(always)]
    fn increment(self, mask: __m256i, vector: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_sub_epi8(vector, mask) }
    }
}
