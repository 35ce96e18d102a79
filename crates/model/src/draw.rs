//! The choices from which a generator makes a case. They come from a fuzzer's bytes or from a seed.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

/// Draws cannot fail. When a fuzzer's bytes run out they give zero, the simplest choice.
pub struct Draw<'a> {
    source: Source<'a>,
    number: u64,
}

enum Source<'a> {
    Bytes(std::slice::Iter<'a, u8>),
    Seeded { random: Xoshiro256PlusPlus, unread: std::array::IntoIter<u8, 8> },
}

impl<'a> Draw<'a> {
    /// A case depends only on the seed and its number, so any thread can make any of them.
    pub fn seeded(seed: u64, number: u64) -> Self {
        let start = Xoshiro256PlusPlus::seed_from_u64(seed).next_u64();
        let mut random = Xoshiro256PlusPlus::seed_from_u64(start.wrapping_add(number));
        // Starting low keeps the tickets of a default run from wrapping around.
        let ticket = (start % 32768).wrapping_add(number) as u16;
        let first = random.next_u64() & !0xffff | u64::from(ticket);
        Self { source: Source::Seeded { random, unread: first.to_le_bytes().into_iter() }, number }
    }

    pub fn of_bytes(bytes: &'a [u8]) -> Self {
        let number = if bytes.is_empty() { 0 } else { fingerprint(&bytes) };
        Self { source: Source::Bytes(bytes.iter()), number }
    }

    /// The case's place in its search, from 0, or a hash of a fuzzer's bytes. An expensive kind of case
    /// that is chosen by it keeps its share, however much a fuzzer likes it.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// For a generator that passes only some of its cases on to another, which counts its own.
    pub fn renumber(&mut self, number: u64) {
        self.number = number;
    }

    /// Draws that never run out, for a case that needs more than a fuzzer gives.
    pub fn fork(&mut self) -> Draw<'static> {
        Draw::seeded(u64::from_le_bytes(self.array()), self.number)
    }

    /// As the first draw of consecutive seeded cases, this gives consecutive numbers. So a choice
    /// made from it covers all its options in turn instead of by chance.
    pub fn ticket(&mut self) -> usize {
        u16::from_le_bytes(self.array()).into()
    }

    /// A number from 0 to `count - 1`. A small choice takes few bytes, so a fuzzer can steer it.
    #[inline]
    pub fn below(&mut self, count: usize) -> usize {
        match count {
            ..=32 => usize::from(self.byte()) % count,
            33..=4096 => self.ticket() % count,
            _ => self.up_to(count as u64 - 1) as usize,
        }
    }

    /// A number from 0 to `most`.
    pub fn up_to(&mut self, most: u64) -> u64 {
        ((u128::from(u64::from_le_bytes(self.array())) * (u128::from(most) + 1)) >> 64) as u64
    }

    pub fn between(&mut self, low: usize, high: usize) -> usize {
        low + self.below(high - low + 1)
    }

    #[inline]
    pub fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())]
    }

    #[inline]
    pub fn array<const N: usize>(&mut self) -> [u8; N] {
        std::array::from_fn(|_| self.byte())
    }

    #[inline]
    fn byte(&mut self) -> u8 {
        match &mut self.source {
            Source::Bytes(bytes) => bytes.next().copied().unwrap_or(0),
            Source::Seeded { random, unread } => loop {
                match unread.next() {
                    Some(byte) => break byte,
                    None => *unread = random.next_u64().to_le_bytes().into_iter(),
                }
            },
        }
    }
}

/// A hash that is the same in every run.
pub fn fingerprint(input: &impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(input)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wide_range_is_drawn_from_end_to_end() {
        let mut draw = Draw::seeded(1, 0);
        let drawn: Vec<_> = (0..1000).map(|_| draw.between(1, 1_000_000_000)).collect();
        assert!(drawn.iter().any(|&it| it < 10_000_000));
        assert!(drawn.iter().any(|&it| it > 990_000_000));
        assert_eq!(Draw::of_bytes(&[0xff; 8]).up_to(u64::MAX), u64::MAX);
        assert_eq!(Draw::of_bytes(&[]).between(7, 1 << 40), 7);
    }
}
