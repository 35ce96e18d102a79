//! How the values of one variable are laid out, however many there are.

use super::collisions::{self, HashTable};
use crate::generate::styles::shuffle;
use crate::{Interval, Set, primes};
use gridcheck_model::Draw;

/// One member of a variable's domain, named so that it means the same in a narrower domain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Member {
    /// From 0, which is the least.
    Nth(u8),
    /// As far from the least as the square root of the greatest is.
    Root,
    Middle,
    Greatest,
    Prime,
    PowerOfTwo,
    ManyDivisors,
}

pub(super) const LEAST: Member = Member::Nth(0);

/// An order of different values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Order {
    Ascending,
    Descending,
    Shuffled,
    Peak,
    Zigzag,
    AgainstMiddlePivot,
    AgainstMedianOfThree,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Pattern {
    Random,
    Constant(Member),
    /// All but one value in [`ONE_STRAY_IN`], which are random.
    Mostly(Member),
    /// Random among so many of the least members.
    Few(u8),
    /// Consecutive members, or members that are spread over the whole domain.
    Ordered {
        order: Order,
        is_spread: bool,
    },
    Alternating(Member, Member),
    Halves(Member, Member),
    AllButLast(Member, Member),
    /// In a grid, one path of the first member that winds between walls of the second.
    Corridor(Member, Member),
    Colliding(HashTable),
}

const ONE_STRAY_IN: usize = 16;

/// The values that a pattern is asked for.
pub(super) struct Column<'a> {
    /// It is not empty.
    pub(super) domain: &'a Set,
    pub(super) count: usize,
    /// The length of a row.
    pub(super) width: usize,
    pub(super) may_repeat: bool,
}

impl Member {
    /// The nearest that the range has. A domain with gaps may lack it.
    pub(super) fn within(self, Interval { low, high }: Interval) -> i128 {
        let value = match self {
            Self::Nth(index) => low + i128::from(index),
            Self::Root => low + (high - low).isqrt(),
            Self::Middle => low + (high - low) / 2,
            Self::Greatest => high,
            Self::Prime => primes::at_most(high),
            Self::PowerOfTwo => 1 << high.max(1).ilog2(),
            Self::ManyDivisors => with_many_divisors(high),
        };
        value.clamp(low, high)
    }

    pub(super) fn of(self, domain: &Set) -> i64 {
        match self {
            Self::Nth(index) => domain.nth(index.into()),
            _ => domain.nearest(self.within(domain.hull()) as i64).unwrap_or_default(),
        }
    }
}

/// The greatest superior highly composite number that fits, times what else does.
fn with_many_divisors(most: i128) -> i128 {
    const FACTORS: [i128; 22] =
        [2, 3, 2, 5, 2, 3, 7, 2, 11, 13, 2, 3, 5, 17, 19, 2, 23, 7, 29, 3, 31, 2];
    FACTORS
        .into_iter()
        .fold(1, |product, it| if product * it <= most { product * it } else { product })
}

impl Pattern {
    /// Whether a value that is out of its bounds is drawn again, and not moved to the nearest.
    pub(super) fn is_random(self) -> bool {
        matches!(self, Self::Random | Self::Few(_))
    }

    pub(super) fn draft(self, column: &Column, draw: &mut Draw) -> Vec<i64> {
        let &Column { domain, count, width, .. } = column;
        let last = domain.last_index();
        let either = |first: Member, second: Member, is_first: &dyn Fn(usize) -> bool| {
            let [first, second] = [first, second].map(|it| it.of(domain));
            Vec::from_iter((0..count).map(|at| if is_first(at) { first } else { second }))
        };
        let mut random = |last| Vec::from_iter((0..count).map(|_| domain.nth(draw.up_to(last))));
        match self {
            Self::Random => random(last),
            Self::Few(kinds) => random(last.min(u64::from(kinds) - 1)),
            Self::Constant(member) => vec![member.of(domain); count],
            Self::Mostly(member) => {
                let mut values = random(last);
                let usual = member.of(domain);
                values
                    .iter_mut()
                    .filter(|_| draw.below(ONE_STRAY_IN) > 0)
                    .for_each(|it| *it = usual);
                values
            }
            Self::Ordered { order, is_spread } => {
                let members = u128::from(last) + 1;
                let covered = if is_spread { members } else { members.min(count as u128) };
                let value = |rank| domain.nth((rank as u128 * covered / count as u128) as u64);
                order.ranks(count, draw).into_iter().map(value).collect()
            }
            Self::Alternating(first, second) => {
                either(first, second, &|at| (at / width + at % width).is_multiple_of(2))
            }
            Self::Halves(first, second) => either(first, second, &|at| at < count.div_ceil(2)),
            Self::AllButLast(first, second) => either(first, second, &|at| at + 1 < count),
            Self::Corridor(path, wall) => either(path, wall, &|at| match at / width % 4 {
                1 => at % width == width - 1,
                3 => at % width == 0,
                _ => true,
            }),
            Self::Colliding(table) => collisions::keys(table, column),
        }
    }

    /// What follows the variable's name in a description of a shape.
    pub(super) fn words(self, name_of: &dyn Fn(Member) -> String) -> String {
        match self {
            Self::Random => "is random".to_owned(),
            Self::Constant(member) => format!("is {}", name_of(member)),
            Self::Mostly(member) => format!("is nearly always {}", name_of(member)),
            Self::Few(kinds) => format!("takes only its {kinds} least values"),
            Self::Ordered { order, is_spread: true } => {
                format!("{}, over its whole range", order.words())
            }
            Self::Ordered { order, is_spread: false } => order.words().to_owned(),
            Self::Alternating(first, second) => {
                format!("alternates between {} and {}", name_of(first), name_of(second))
            }
            Self::Halves(first, second) => {
                format!("is {} in its first half, then {}", name_of(first), name_of(second))
            }
            Self::AllButLast(first, last) => {
                format!("is {}, but at its end {}", name_of(first), name_of(last))
            }
            Self::Corridor(path, wall) => {
                format!(
                    "is one winding path of {} between walls of {}",
                    name_of(path),
                    name_of(wall)
                )
            }
            Self::Colliding(table) => format!("has keys that collide in {table}"),
        }
    }
}

impl Order {
    /// The numbers below `count` in this order.
    fn ranks(self, count: usize, draw: &mut Draw) -> Vec<usize> {
        let mut ranks = Vec::from_iter(0..count);
        match self {
            Self::Ascending => {}
            Self::Descending => ranks.reverse(),
            Self::Shuffled => shuffle(&mut ranks, draw),
            Self::Peak => ranks.sort_by_key(|&it| if it % 2 == 0 { it } else { 2 * count - it }),
            Self::Zigzag => ranks.sort_by_key(|&it| it.min(count - 1 - it)),
            // The greatest of every prefix lands in its middle.
            Self::AgainstMiddlePivot => (2..count).for_each(|at| ranks.swap(at, at / 2)),
            // Musser's sequence, for a length that four divides.
            Self::AgainstMedianOfThree => {
                let half = count / 4 * 2;
                for at in 0..half {
                    ranks[at] = if at % 2 == 0 { at } else { half + at - 1 };
                    ranks[half + at] = 2 * at + 1;
                }
            }
        }
        ranks
    }

    fn words(self) -> &'static str {
        match self {
            Self::Ascending => "ascends",
            Self::Descending => "descends",
            Self::Shuffled => "is a shuffle of different values",
            Self::Peak => "ascends and then descends",
            Self::Zigzag => "zigzags between low and high values",
            Self::AgainstMiddlePivot => "is ordered against a quicksort whose pivot is the middle",
            Self::AgainstMedianOfThree => {
                "is ordered against a quicksort whose pivot is the median of three"
            }
        }
    }
}
