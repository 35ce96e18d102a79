//! Chooses how large a case's sizes and values are, from its number in the search.
//!
//! Small cases come first and most often, because they find most faults and cost least. Then the
//! values and the sizes climb, so that a slow reference meets its limit near the point where it
//! stops coping, and within the first 64 cases every bound has been tried at both ends.

use crate::build::{Effect, Plan};
use crate::schema::{MAX_VALUES, VarId};
use gridcheck_model::{Draw, Scale};

pub(crate) const FIRST_CASES: u64 = 64;
/// The number of the case in which every size is at its largest.
const ALL_LARGEST: u64 = 50;
/// The budget of values for the other cases in which every size is large.
const LARGE: usize = 3 << 20;
/// The budgets of values of the two lesser scales.
const SMALL: usize = 2000;
const MEDIUM: usize = 40_000;
const GROWING_SIZES: [u64; 12] = [10, 13, 16, 20, 25, 32, 50, 100, 300, 1000, 4000, 20_000];

#[derive(Clone, Copy)]
pub(crate) struct Profile {
    pub(crate) sizes: Sizes,
    /// A variable to bring as near as possible to this value, whatever `sizes` says.
    pub(crate) pinned: Option<(VarId, i64)>,
    /// How many values the input should have at most.
    pub(crate) budget: usize,
    /// How many steps through its domain a value may be from the simplest one.
    pub(crate) radius: u64,
    pub(crate) end: Option<End>,
    /// If set, the seed of narrow windows that replace the radius, so that wide values collide.
    pub(crate) windows: Option<u64>,
    /// Whether arrays and rows are often near copies of earlier ones.
    pub(crate) echoes: bool,
    /// How many edits then tie values of the finished input to each other.
    pub(crate) mutations: usize,
}

/// How sizes are drawn. Each number is an offset from the size's lower bound.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Sizes {
    UpTo(u64),
    /// Each size draws a limit of its own, up to this.
    Mixed(u64),
    Exactly(u64),
    /// Each size is its largest or of any magnitude, which gives every proportion between them.
    Any,
    /// As large as they can all be at once, as in a square grid.
    Balanced,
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
        Self {
            sizes: Sizes::UpTo(most),
            pinned: None,
            budget: SMALL,
            radius: u64::MAX,
            end: None,
            windows: None,
            echoes: false,
            mutations: 0,
        }
    }

    fn large(sizes: Sizes, budget: usize) -> Self {
        Self { sizes, budget, ..Self::small(0) }
    }

    /// A small profile in which one variable has this value, even if that makes the input large.
    pub(crate) fn featuring(plan: &Plan, var: VarId, value: i64, draw: &mut Draw) -> Self {
        let is_size = plan.variables[var].effect == Effect::Size;
        let budget = if is_size { 10 * MEDIUM } else { SMALL };
        Self { pinned: Some((var, value)), budget, mutations: 0, ..Self::tiny(draw) }
    }

    /// The scale depends on the draw's number alone.
    pub(crate) fn of_case(plan: &Plan, draw: &mut Draw) -> Self {
        let all_largest = Self::large(Sizes::Exactly(u64::MAX), LARGE);
        let sizes = plan.sizes();
        let pin = |index: u64, value| {
            sizes.get(index as usize % sizes.len().max(1)).map(|&var| (var, value))
        };
        let one_largest = |index: u64| Self {
            pinned: pin(index, i64::MAX),
            ..Self::large(Sizes::UpTo(0), MAX_VALUES)
        };
        let has_sizes = |count: u64| sizes.len() as u64 >= count.max(2);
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
                Self::large(Sizes::Exactly(size), (40 * size as usize).max(12_000))
            }
            ALL_LARGEST => Self { budget: MAX_VALUES, ..all_largest },
            51 => Self { end: Some(End::High), ..all_largest },
            52 if has_sizes(2) => Self::large(Sizes::Balanced, LARGE),
            number @ 53..59 if has_sizes(number - 52) => one_largest(number - 53),
            // One size is small and the rest share the room, as a few large tests do.
            number @ 59..62 if has_sizes(number - 58) => {
                Self { pinned: pin(number - 59, 4), ..all_largest }
            }
            62 => Self { end: Some(End::Low), ..all_largest },
            63 => Self { end: Some(End::Either), ..all_largest },
            number if number % 128 == 127 => match number / 128 % 4 {
                0 => Self { sizes: Sizes::Mixed(100), ..one_largest(number / 512) },
                2 => all_largest,
                _ => Self::large(Sizes::Any, LARGE / 4),
            }
            .enriched(draw),
            // Many small tests or queries in one run try as much as many runs.
            number if number % 16 == 7 && has_sizes(2) => {
                let many = 20 + any_magnitude(1000, draw) as i64;
                Self { pinned: pin(number / 16, many), budget: MEDIUM / 4, ..Self::tiny(draw) }
            }
            number if number % 4 == 3 => Self::medium(draw),
            _ => Self::tiny(draw),
        }
    }

    pub(crate) fn scale(self) -> Scale {
        match self.budget {
            ..=SMALL => Scale::Small,
            budget if budget <= MEDIUM => Scale::Medium,
            _ => Scale::Large,
        }
    }

    /// A random profile whose cases are quick to run.
    pub(crate) fn modest(draw: &mut Draw) -> Self {
        if draw.ticket() % 16 < 11 { Self::tiny(draw) } else { Self::medium(draw) }
    }

    fn tiny(draw: &mut Draw) -> Self {
        let most = draw.pick(&[3, 2, 3, 4, 4, 5, 5, 6, 7, 8, 10, 12, 16]);
        Self { mutations: draw.pick(&[0, 0, 0, 1, 2, 4]), ..Self::small(most).enriched(draw) }
    }

    fn medium(draw: &mut Draw) -> Self {
        let [few, some] = [Sizes::Mixed(40), Sizes::UpTo(30)];
        let sizes =
            draw.pick(&[few, few, some, Sizes::UpTo(70), Sizes::Mixed(2000), Sizes::UpTo(200)]);
        Self::large(sizes, MEDIUM / 4).enriched(draw)
    }

    /// Switches on some of the features that make coincidences, each for the whole case.
    fn enriched(self, draw: &mut Draw) -> Self {
        let (radius, windows) = match draw.below(8) {
            0..3 => (u64::MAX, None),
            3 | 4 => (draw.pick(&[2, 4, 12, 100, 1000]), None),
            _ => (u64::MAX, Some(draw.up_to(u64::MAX))),
        };
        Self { radius, windows, echoes: draw.below(3) == 2, ..self }
    }

    /// The profile to try after this many dead ends. It loosens by steps, and ends as a modest one.
    pub(crate) fn relaxed(self, dead_ends: usize, draw: &mut Draw) -> Self {
        let is_large = self.scale() == Scale::Large;
        match (dead_ends, self.sizes) {
            (0, _) => self,
            (1..4, _) if matches!(self.pinned, Some((_, i64::MAX))) => {
                let sizes = [Sizes::Exactly(8), Sizes::Exactly(1000), Sizes::Exactly(u64::MAX)]
                    [dead_ends - 1];
                Self { sizes, budget: LARGE, ..self }
            }
            (1..3, Sizes::Exactly(_)) => Self { end: None, ..self },
            (..8, Sizes::Exactly(size)) if is_large => {
                Self::large(Sizes::UpTo(size), self.budget >> (dead_ends - 3))
            }
            (..8, Sizes::Mixed(_) | Sizes::Any) => self,
            (..24, Sizes::UpTo(size) | Sizes::Exactly(size)) if !is_large => {
                let radius = self.radius.saturating_add(dead_ends as u64 / 2);
                let sizes = Sizes::UpTo(size + dead_ends.div_ceil(3) as u64);
                Self {
                    sizes,
                    radius,
                    end: None,
                    windows: self.windows.filter(|_| dead_ends < 4),
                    ..self
                }
            }
            _ if dead_ends % 8 == 7 && (is_large || dead_ends > 24) => {
                Self::large(Sizes::Mixed(1 << 20), 200_000)
            }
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
