//! Chooses how large a case's sizes and values are, from its number in the search.
//!
//! Small cases come first and most often, because they find most faults and cost least. Then the
//! values and the sizes climb, so that a slow reference meets its limit near the point where it
//! stops coping, and within the first 64 cases every bound has been tried at both ends.

use crate::build::{Effect, Plan};
use crate::schema::{MAX_VALUES, VarId};
use gridcheck_model::Draw;

pub(crate) const FIRST_CASES: u64 = 64;
/// The number of the case in which every size is at its largest.
const ALL_LARGEST: u64 = 50;
/// The budget of values for the other cases in which every size is large.
const LARGE: usize = 3 << 20;
const GROWING_SIZES: [u64; 12] = [10, 13, 16, 20, 25, 32, 50, 100, 300, 1000, 4000, 20_000];

#[derive(Clone, Copy)]
pub(crate) struct Profile {
    pub(crate) sizes: Sizes,
    /// A size variable to make as large as possible, whatever `sizes` says.
    pub(crate) largest: Option<VarId>,
    /// How many values the input should have at most.
    pub(crate) budget: usize,
    /// How many steps through its domain a value may be from the simplest one.
    pub(crate) radius: u64,
    pub(crate) end: Option<End>,
}

/// How sizes are drawn. Each number is an offset from the size's lower bound.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Sizes {
    UpTo(u64),
    /// Each size draws a limit of its own, up to this.
    Mixed(u64),
    Exactly(u64),
}

/// Puts every value at one end of its domain.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum End {
    Low,
    High,
    Either,
}

impl Profile {
    pub(crate) fn small(most: u64) -> Self {
        Self { sizes: Sizes::UpTo(most), largest: None, budget: 2000, radius: u64::MAX, end: None }
    }

    fn large(sizes: Sizes, budget: usize) -> Self {
        Self { sizes, budget, ..Self::small(0) }
    }

    pub(crate) fn of_case(plan: &Plan, draw: &mut Draw) -> Self {
        let all_largest = Self::large(Sizes::Exactly(u64::MAX), LARGE);
        let sizes: Vec<_> = (0..plan.variables.len())
            .filter(|&it| plan.variables[it].effect == Effect::Size)
            .collect();
        let one_largest = |index: u64| Self {
            largest: sizes.get(index as usize % sizes.len().max(1)).copied(),
            ..Self::large(Sizes::UpTo(0), MAX_VALUES)
        };
        let ends = [End::Low, End::High, End::Either];
        // The schedule: tiny cases, large values, extreme values, growing sizes, the largest sizes.
        // After those, a large case comes now and then among modest ones.
        match draw.number() {
            0 => Self { radius: 0, ..Self::small(0) },
            number @ 1..24 => Self { radius: 1 << (1 + number / 4), ..Self::small(1 + number / 4) },
            number @ 24..32 => {
                let bits = [8, 10, 13, 16, 20, 24, 30, 40][number as usize - 24];
                Self { radius: 1 << bits, end: Some(End::High), ..Self::small(4) }
            }
            number @ 32..38 => {
                let sizes = Sizes::Exactly(if number < 35 { 0 } else { 4 });
                Self { sizes, end: Some(ends[number as usize % 3]), ..Self::small(0) }
            }
            number @ 38..50 => {
                let size = GROWING_SIZES[number as usize - 38];
                Self::large(Sizes::Exactly(size), (40 * size as usize).max(4000))
            }
            ALL_LARGEST => Self { budget: MAX_VALUES, ..all_largest },
            number @ 51..54 => Self { end: Some(ends[number as usize % 3]), ..all_largest },
            number @ 54..64 if sizes.len() > 1 && number < 54 + sizes.len() as u64 => {
                one_largest(number)
            }
            number if number % 400 == 199 => all_largest,
            number if number % 400 == 399 => {
                Self { sizes: Sizes::Mixed(100), ..one_largest(number / 400) }
            }
            number if number % 100 == 49 => Self::large(Sizes::Mixed(1 << 20), 200_000),
            _ => Self::modest(draw),
        }
    }

    /// A random profile whose cases are quick to run.
    pub(crate) fn modest(draw: &mut Draw) -> Self {
        let profile = match draw.ticket() % 16 {
            kind @ 0..10 => Self::small([3, 4, 5, 6, 7, 8, 10, 12, 14, 16][kind]),
            10..13 => Self::large(Sizes::Mixed(40), 4000),
            13 => Self::large(Sizes::UpTo(30), 4000),
            14 => Self::large(Sizes::Mixed(2000), 10_000),
            _ => Self::large(Sizes::UpTo(200), 10_000),
        };
        Self { radius: draw.pick(&[u64::MAX, u64::MAX, u64::MAX, 4, 12, 100]), ..profile }
    }

    /// The profile to try after this many dead ends. It loosens by steps, and ends as a modest one.
    pub(crate) fn relaxed(self, dead_ends: usize, draw: &mut Draw) -> Self {
        let is_large = self.budget > 10_000;
        match (dead_ends, self.sizes) {
            (0, _) => self,
            (1..4, _) if self.largest.is_some() => {
                let sizes = [Sizes::Exactly(8), Sizes::Exactly(1000), Sizes::Exactly(u64::MAX)]
                    [dead_ends - 1];
                Self { sizes, budget: LARGE, ..self }
            }
            (1..3, Sizes::Exactly(_)) => Self { end: None, ..self },
            (..8, Sizes::Exactly(size)) if is_large => {
                Self::large(Sizes::UpTo(size), self.budget >> (dead_ends - 3))
            }
            (..8, Sizes::Mixed(_)) => self,
            (..24, Sizes::UpTo(size) | Sizes::Exactly(size)) if !is_large => {
                let radius = self.radius.saturating_add(dead_ends as u64 / 2);
                let sizes = Sizes::UpTo(size + dead_ends.div_ceil(3) as u64);
                Self { sizes, radius, end: None, ..self }
            }
            _ if dead_ends % 8 == 7 => Self::large(Sizes::Mixed(1 << 20), 200_000),
            _ => Self::modest(draw),
        }
    }
}

/// The numbers of the first cases: the smallest, the largest, then the rest, well mixed.
pub(crate) fn suite_order() -> impl Iterator<Item = u64> {
    // 39 is coprime to 64, so this stride visits every number once.
    let strides = (1..FIRST_CASES).map(|step| step * 39 % FIRST_CASES);
    [0, ALL_LARGEST].into_iter().chain(strides.filter(|&number| number != ALL_LARGEST))
}

/// A number from 0 to `most`, with every bit length equally likely.
pub(super) fn any_magnitude(most: u64, draw: &mut Draw) -> u64 {
    let digits = draw.below(1 + (u64::BITS - most.leading_zeros()) as usize);
    let least = (1u128 << digits >> 1) as u64;
    least + draw.up_to((most - least).min(least.saturating_sub(1)))
}
