//! The search for the best tile, on each backend.

mod lanes;
mod tree;

use super::backend::{Backend, Kind};
use super::portable::Portable;
#[cfg(target_arch = "x86_64")]
use super::{avx2::Avx2, avx512::Avx512};

impl Backend {
    /// The exponent of the best tile, which cannot pass `ceiling`. There is a move to make.
    pub(crate) fn search(self, side: usize, tiles: &[u64], moves: usize, ceiling: u8) -> u8 {
        let start = tree::Start { side, tiles, moves, ceiling };
        match self.0 {
            Kind::Portable => tree::search(Portable, start),
            #[cfg(target_arch = "x86_64")]
            Kind::Avx2(avx2) => {
                #[target_feature(enable = "avx2")]
                fn kernel(simd: Avx2, start: tree::Start) -> u8 {
                    tree::search(simd, start)
                }
                // SAFETY: `avx2` proves AVX2.
                unsafe { kernel(avx2, start) }
            }
            // The last move is only looked at, so three moves fill no more than sixteen lanes.
            #[cfg(target_arch = "x86_64")]
            Kind::Avx512(Avx512(avx2)) if moves <= 3 => {
                Self(Kind::Avx2(avx2)).search(side, tiles, moves, ceiling)
            }
            #[cfg(target_arch = "x86_64")]
            Kind::Avx512(avx512) => {
                #[target_feature(enable = "avx512f,avx512bw")]
                fn avx512_kernel(simd: Avx512, start: tree::Start) -> u8 {
                    tree::search(simd, start)
                }
                // SAFETY: `avx512` proves AVX-512.
                unsafe { avx512_kernel(avx512, start) }
            }
        }
    }
}
