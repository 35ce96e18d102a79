//! The AVX-512 backend: eight boards at a time, one to a register.

use std::arch::x86_64::*;
use std::mem::transmute;

use super::Board;
use super::avx2::Avx2;
use super::network::{self, Simd};
use crate::Direction;

/// Proof that the CPU has AVX-512 F and BW.
#[derive(Clone, Copy, Debug)]
pub(super) struct Avx512(pub(super) Avx2);

impl Avx512 {
    #[inline]
    pub(super) fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("avx512bw");
        Avx2::detect().filter(|_| present).map(Self)
    }

    /// A Zen 4 runs each 512-bit instruction as two halves, and is faster with AVX2. Only AMD has
    /// SSE4a, and each of its later cores has VP2INTERSECT.
    #[inline]
    pub(super) fn is_halved(self) -> bool {
        is_x86_feature_detected!("sse4a") && !is_x86_feature_detected!("avx512vp2intersect")
    }

    /// One board is too little to fill the network, so it takes the AVX2 kernel.
    #[inline]
    pub(super) fn slide(self, board: &Board, direction: Direction) -> Board {
        self.0.slide(board, direction)
    }

    pub(super) fn slide_all(self, boards: &mut [Board], direction: Direction) {
        #[target_feature(enable = "avx512f,avx512bw")]
        fn kernel(simd: Avx512, boards: &mut [Board], direction: Direction) {
            network::slide_all(simd, boards, direction);
        }
        // SAFETY: `self` proves AVX-512.
        unsafe { kernel(self, boards, direction) }
    }
}

impl Simd<8> for Avx512 {
    type Vector = __m512i;
    type Mask = __mmask64;

    #[inline(always)]
    fn load(self, boards: &[Board; 8]) -> [__m512i; 8] {
        // SAFETY: both types are 512 bytes without padding, and any bytes are a valid vector.
        unsafe { transmute(*boards) }
    }

    #[inline(always)]
    fn store(self, vectors: [__m512i; 8]) -> [Board; 8] {
        // SAFETY: both types are 512 bytes without padding, and a board is an array of bytes.
        unsafe { transmute(vectors) }
    }

    #[inline(always)]
    fn transpose_lanes(self, [a, b, c, d]: [__m512i; 4]) -> [__m512i; 4] {
        const EVEN: i32 = 0b10_00_10_00;
        const ODD: i32 = 0b11_01_11_01;
        // SAFETY: `self` proves AVX-512.
        unsafe {
            let even = (_mm512_shuffle_i64x2::<EVEN>(a, b), _mm512_shuffle_i64x2::<EVEN>(c, d));
            let odd = (_mm512_shuffle_i64x2::<ODD>(a, b), _mm512_shuffle_i64x2::<ODD>(c, d));
            [
                _mm512_shuffle_i64x2::<EVEN>(even.0, even.1),
                _mm512_shuffle_i64x2::<EVEN>(odd.0, odd.1),
                _mm512_shuffle_i64x2::<ODD>(even.0, even.1),
                _mm512_shuffle_i64x2::<ODD>(odd.0, odd.1),
            ]
        }
    }

    #[inline(always)]
    fn zip_bytes(self, a: __m512i, b: __m512i) -> [__m512i; 2] {
        // SAFETY: `self` proves AVX-512.
        unsafe { [_mm512_unpacklo_epi8(a, b), _mm512_unpackhi_epi8(a, b)] }
    }

    #[inline(always)]
    fn zip_rows(self, a: __m512i, b: __m512i) -> [__m512i; 2] {
        // SAFETY: `self` proves AVX-512.
        unsafe { [_mm512_unpacklo_epi64(a, b), _mm512_unpackhi_epi64(a, b)] }
    }

    #[inline(always)]
    fn splat(self, byte: u8) -> __m512i {
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_set1_epi8(byte as i8) }
    }

    #[inline(always)]
    fn equal(self, a: __m512i, b: __m512i) -> __mmask64 {
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_cmpeq_epi8_mask(a, b) }
    }

    #[inline(always)]
    fn select(self, mask: __mmask64, yes: __m512i, no: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_mask_blend_epi8(mask, no, yes) }
    }

    #[inline(always)]
    fn clear(self, mask: __mmask64, vector: __m512i) -> __m512i {
        self.select(mask, self.splat(0), vector)
    }

    #[inline(always)]
    fn increment(self, mask: __mmask64, vector: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_mask_add_epi8(vector, mask, vector, self.splat(1)) }
    }
}
