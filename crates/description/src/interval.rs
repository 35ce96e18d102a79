//! Interval arithmetic, for reasoning about values that are not chosen yet.
//!
//! Every result contains each value that the exact operation can give. The ends saturate, which
//! loses nothing: a value beyond 128 bits makes an input illegal.

/// From `low` to `high` inclusive; empty if `low` is the greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Interval {
    pub(crate) low: i128,
    pub(crate) high: i128,
}

impl Interval {
    pub(crate) const ALL: Self = Self::new(-i128::MAX, i128::MAX);
    pub(crate) const EMPTY: Self = Self::new(1, 0);

    pub(crate) const fn new(low: i128, high: i128) -> Self {
        // Leaving out the least number lets every end be negated.
        const fn end(value: i128) -> i128 {
            if value == i128::MIN { -i128::MAX } else { value }
        }
        Self { low: end(low), high: end(high) }
    }

    pub(crate) fn point(value: impl Into<i128>) -> Self {
        let value = value.into();
        Self::new(value, value)
    }

    pub(crate) fn at_least(low: i128) -> Self {
        Self::new(low, i128::MAX)
    }

    pub(crate) fn at_most(high: i128) -> Self {
        Self::new(i128::MIN, high)
    }

    pub(crate) fn is_empty(self) -> bool {
        self.low > self.high
    }

    pub(crate) fn as_point(self) -> Option<i128> {
        (self.low == self.high).then_some(self.low)
    }

    pub(crate) fn contains(self, value: impl Into<i128>) -> bool {
        (self.low..=self.high).contains(&value.into())
    }

    pub(crate) fn intersect(self, other: Self) -> Self {
        Self::new(self.low.max(other.low), self.high.min(other.high))
    }

    pub(crate) fn hull(self, other: Self) -> Self {
        Self::new(self.low.min(other.low), self.high.max(other.high))
    }

    /// The hull of two intervals, either of which may be empty.
    pub(crate) fn union(self, other: Self) -> Self {
        [self, other].into_iter().filter(|it| !it.is_empty()).reduce(Self::hull).unwrap_or(self)
    }

    pub(crate) fn negated(self) -> Self {
        Self::new(-self.high, -self.low)
    }

    pub(crate) fn abs(self) -> Self {
        Self::new(self.low.max(-self.high).max(0), self.high.max(-self.low))
    }

    pub(crate) fn plus(self, other: Self) -> Self {
        Self::new(self.low.saturating_add(other.low), self.high.saturating_add(other.high))
    }

    pub(crate) fn minus(self, other: Self) -> Self {
        self.plus(other.negated())
    }

    pub(crate) fn times(self, other: Self) -> Self {
        self.corners(other, i128::saturating_mul)
    }

    pub(crate) fn divided_by(self, divisor: Self) -> Self {
        if divisor.contains(0) || divisor.is_empty() {
            return self.hull(self.negated());
        }
        self.corners(divisor, floor_div)
    }

    /// The possible remainders of a division by a number in this interval.
    pub(crate) fn remainders(self) -> Self {
        Self::new(self.low.min(-1) + 1, self.high.max(1) - 1)
    }

    pub(crate) fn power(self, exponent: Self) -> Self {
        let raise = |base: i128, exponent: i128| base.saturating_pow(exponent.clamp(0, 128) as u32);
        if self.low >= 0 {
            return self.corners(exponent, raise);
        }
        let most = raise(self.abs().high, exponent.high).max(1);
        Self::new(-most, most)
    }

    /// The inverse of `times`: every x for which some x * `factor` lies in this interval.
    pub(crate) fn factors(self, factor: Self) -> Self {
        if factor.is_empty() || (factor.contains(0) && self.contains(0)) {
            Self::ALL
        } else if factor == Self::point(0) {
            Self::EMPTY
        } else if factor.high <= 0 {
            self.negated().factors(factor.negated())
        } else if factor.low < 0 {
            self.hull(self.negated())
        } else {
            let factor = factor.intersect(Self::at_least(1));
            let rounded_up = self.corners(factor, |a, b| -floor_div(-a, b));
            Self::new(rounded_up.low, self.corners(factor, floor_div).high)
        }
    }

    /// The hull of the results at the four corners. `operation` must be monotonic in each operand.
    fn corners(self, other: Self, operation: impl Fn(i128, i128) -> i128) -> Self {
        let row =
            |a| Self::point(operation(a, other.low)).hull(Self::point(operation(a, other.high)));
        row(self.low).hull(row(self.high))
    }
}

/// The divisor must not be zero, nor the dividend `i128::MIN`.
pub(crate) fn floor_div(dividend: i128, divisor: i128) -> i128 {
    (dividend * divisor.signum()).div_euclid(divisor.abs())
}

pub(crate) fn floor_rem(dividend: i128, divisor: i128) -> i128 {
    (dividend * divisor.signum()).rem_euclid(divisor.abs()) * divisor.signum()
}
