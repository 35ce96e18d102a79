//! The choices that every level of a case is made of. Each is drawn apart from the others and often
//! switches a whole feature off, so that extremes are common (swarm testing).

use arbitrary::{Arbitrary, Unstructured};
use gridcheck_model::Draw;

/// A value of a small type that derives `Arbitrary`. It always takes the same number of bytes, so a
/// fuzzer can change it and leave the rest of the case.
pub(super) fn derived<T: for<'a> Arbitrary<'a>>(draw: &mut Draw) -> T {
    let mut buffer = [0; 32];
    let bytes = &mut buffer[..T::size_hint(0).1.expect("the type has a fixed size")];
    bytes.fill_with(|| draw.array::<1>()[0]);
    T::arbitrary(&mut Unstructured::new(bytes)).expect("any bytes make a value")
}

/// Never when a fuzzer's bytes have run out.
pub(super) fn one_in(count: usize, draw: &mut Draw) -> bool {
    draw.below(count) == count - 1
}

/// A number whose length in bits is uniform. Most are within one of a power of two, or of a multiple
/// of one, where widths and blocks end.
pub(super) fn number(least: u64, most: u64, draw: &mut Draw) -> u64 {
    let most = most.max(least);
    let bits = draw.between(least.max(1).ilog2() as usize, most.max(1).ilog2() as usize);
    let power = 1_u64 << bits;
    let round = match draw.below(8) {
        0..3 => power,
        3..5 => (power + draw.up_to(power - 1)) & (u64::MAX << draw.below(bits + 1)),
        5..7 => power + draw.up_to(power - 1),
        _ => most,
    };
    round.saturating_add_signed(draw.pick(&[-1, 0, 1, 0])).clamp(least, most)
}

pub(super) fn size(least: usize, most: usize, draw: &mut Draw) -> usize {
    number(least as u64, most as u64, draw) as usize
}

/// A size that uses a good part of what can be afforded.
pub(super) fn near(least: usize, most: usize, draw: &mut Draw) -> usize {
    size(least.max(most / 3), most, draw)
}

/// An index below `length`: often a round distance from either end.
pub(super) fn place(length: usize, draw: &mut Draw) -> usize {
    match draw.below(3) {
        0 => size(0, length - 1, draw),
        1 => length - 1 - size(0, length - 1, draw),
        _ => draw.below(length),
    }
}

/// Some of the places of a row of things, such as the cells of a board or the boards of a batch.
#[derive(Clone, Copy)]
pub(super) struct Mask {
    shape: Shape,
    is_inverted: bool,
    at: usize,
    period: usize,
}

#[derive(Arbitrary, Clone, Copy)]
enum Shape {
    Half,
    Sparse,
    VerySparse,
    One,
    Prefix,
    Periodic,
    Stripes,
}

impl Mask {
    pub(super) const ALL: Self = Self { shape: Shape::Prefix, is_inverted: true, at: 0, period: 1 };

    pub(super) fn any(length: usize, draw: &mut Draw) -> Self {
        let (shape, is_inverted) = derived(draw);
        let length = length.max(1);
        Self { shape, is_inverted, at: place(length, draw), period: size(1, length, draw) }
    }

    /// All the places, unless a chance of one in `rarity` comes up.
    pub(super) fn sometimes(rarity: usize, length: usize, draw: &mut Draw) -> Self {
        if one_in(rarity, draw) { Self::any(length, draw) } else { Self::ALL }
    }

    pub(super) fn places(self, length: usize, draw: &mut Draw) -> Vec<bool> {
        let mut places = vec![false; length];
        match self.shape {
            Shape::Half => places.fill_with(|| one_in(2, draw)),
            Shape::Sparse => places.fill_with(|| one_in(5, draw)),
            Shape::VerySparse => places.fill_with(|| one_in(21, draw)),
            Shape::One => places.iter_mut().skip(self.at).take(1).for_each(|it| *it = true),
            Shape::Prefix => places[..self.at.min(length)].fill(true),
            Shape::Periodic => {
                let first = places.iter_mut().skip(self.at % (self.period + 1));
                first.step_by(self.period + 1).for_each(|it| *it = true);
            }
            Shape::Stripes => {
                places.chunks_mut(self.period).step_by(2).for_each(|it| it.fill(true))
            }
        }
        places.iter_mut().for_each(|it| *it ^= self.is_inverted);
        places
    }
}
