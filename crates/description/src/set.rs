//! Sets of 64-bit numbers, held as sorted disjoint runs. The domain of a variable is one.

use crate::Interval;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Set(Vec<(i64, i64)>);

impl Set {
    /// The union of the intervals, as far as it fits 64 bits.
    pub(crate) fn of(intervals: impl IntoIterator<Item = Interval>) -> Self {
        let word = Interval::new(i64::MIN.into(), i64::MAX.into());
        let fitting =
            intervals.into_iter().map(|it| it.intersect(word)).filter(|it| !it.is_empty());
        let mut runs: Vec<_> = fitting.map(|it| (it.low as i64, it.high as i64)).collect();
        runs.sort_unstable();
        runs.dedup_by(|next, run| {
            let touches = next.0 <= run.1.saturating_add(1);
            if touches {
                run.1 = run.1.max(next.1);
            }
            touches
        });
        Self(runs)
    }

    pub(crate) fn runs(&self) -> impl Iterator<Item = Interval> {
        self.0.iter().map(|&(low, high)| Interval::new(low.into(), high.into()))
    }

    pub(crate) fn within(&self, interval: Interval) -> Self {
        Self::of(self.runs().map(|run| run.intersect(interval)))
    }

    pub(crate) fn intersect(&self, other: &Self) -> Self {
        Self::of(self.runs().flat_map(|run| other.runs().map(move |other| run.intersect(other))))
    }

    pub(crate) fn without(&self, other: &Self) -> Self {
        let starts = [i128::MIN].into_iter().chain(other.runs().map(|run| run.high + 1));
        let ends = other.runs().map(|run| run.low - 1).chain([i128::MAX]);
        self.intersect(&Self::of(starts.zip(ends).map(|(low, high)| Interval::new(low, high))))
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn hull(&self) -> Interval {
        self.runs().reduce(Interval::hull).unwrap_or(Interval::EMPTY)
    }

    pub(crate) fn contains(&self, value: i64) -> bool {
        self.first_at_least(value.into()) == Some(value)
    }

    pub(crate) fn first_at_least(&self, low: i128) -> Option<i64> {
        let run = self.0.get(self.0.partition_point(|run| i128::from(run.1) < low))?;
        Some(low.max(run.0.into()) as i64)
    }

    pub(crate) fn last_at_most(&self, high: i128) -> Option<i64> {
        let run = self.0[..self.0.partition_point(|run| i128::from(run.0) <= high)].last()?;
        Some(high.min(run.1.into()) as i64)
    }

    /// The member nearest to `value`; of two, the greater.
    pub(crate) fn nearest(&self, value: i64) -> Option<i64> {
        let sides = [self.first_at_least(value.into()), self.last_at_most(value.into())];
        sides.into_iter().flatten().min_by_key(|member| member.abs_diff(value))
    }

    /// The index of the greatest member, since the count may be 2^64. The set must not be empty.
    pub(crate) fn last_index(&self) -> u64 {
        let gaps = self.0.len().saturating_sub(1) as u64;
        gaps + self.0.iter().map(|&(low, high)| high.abs_diff(low)).sum::<u64>()
    }

    /// The member at this index, or the greatest if it is past the end. The set must not be empty.
    pub(crate) fn nth(&self, mut index: u64) -> i64 {
        for &(low, high) in &self.0 {
            match index.checked_sub(high.abs_diff(low)) {
                None | Some(0) => return low.wrapping_add_unsigned(index),
                Some(beyond) => index = beyond - 1,
            }
        }
        self.0[self.0.len() - 1].1
    }

    /// How many members are less than `value`.
    pub(crate) fn index_of(&self, value: i64) -> u64 {
        let below = self.0.iter().take_while(|run| run.0 < value);
        below.map(|&(low, high)| high.min(value - 1).abs_diff(low) + 1).sum()
    }
}
