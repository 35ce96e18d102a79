//! Seeded cases. Each depends only on the seed and its number, so any thread can make any of them.

use arbitrary::Unstructured;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use crate::problem::Problem;

/// Calls `draw` with `length` bytes: a ticket that counts up with `number`, then random ones.
pub(crate) fn with_bytes<T>(
    seed: u64,
    number: u64,
    length: usize,
    draw: impl FnOnce(&mut Unstructured) -> T,
) -> T {
    let start = Xoshiro256PlusPlus::seed_from_u64(seed).next_u64();
    // Making a long buffer would be a large part of the cost of a short case.
    let bytes = if length <= 160 { &mut [0; 160][..length] } else { &mut vec![0; length][..] };
    Xoshiro256PlusPlus::seed_from_u64(start.wrapping_add(number)).fill_bytes(bytes);
    // Starting low keeps the tickets of a default run from wrapping around.
    let ticket = (start % 32768).wrapping_add(number) as u16;
    bytes[..2].copy_from_slice(&ticket.to_le_bytes());
    draw(&mut Unstructured::new(bytes))
}

pub(crate) fn generated<P: Problem>(problem: &P, seed: u64, number: u64) -> P::Input {
    with_bytes(seed, number, P::ENTROPY, |bytes| problem.generate(bytes))
}

/// Draws that cannot fail. When the bytes run out they give zero, the simplest choice.
pub(crate) trait Draw {
    fn array<const N: usize>(&mut self) -> [u8; N];

    #[inline]
    fn ticket(&mut self) -> usize {
        u16::from_le_bytes(self.array()).into()
    }

    /// A number from 0 to `count - 1`.
    #[inline(always)]
    fn below(&mut self, count: usize) -> usize {
        if count <= 32 { usize::from(self.array::<1>()[0]) % count } else { self.ticket() % count }
    }

    fn between(&mut self, low: usize, high: usize) -> usize {
        low + self.below(high - low + 1)
    }

    #[inline]
    fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())]
    }
}

impl Draw for Unstructured<'_> {
    #[inline(always)]
    fn array<const N: usize>(&mut self) -> [u8; N] {
        let mut array = [0; N];
        match self.bytes(N) {
            Ok(bytes) => array.copy_from_slice(bytes),
            // This pads with zeros, and has no way to fail.
            Err(_) => drop(self.fill_buffer(&mut array)),
        }
        array
    }
}
