//! Learns which inputs are slow to run. A short input may be one, if a number in it counts steps.

use std::collections::BTreeMap;
use std::time::Duration;

use gridcheck_model::SizeRange;

use crate::domain::{Domain, Input};
/// A case is slow if it takes so many times as long as the fastest, and this much more.
const FACTOR: u32 = 4;
const MARGIN: Duration = Duration::from_millis(25);

/// An input's number of values, their mean magnitude, and each of its sizes and single numbers.
pub(crate) type Measures = Vec<u128>;

pub(crate) fn measures(domain: &dyn Domain, input: &Input) -> Measures {
    let rank = domain.rank(input);
    let greatest = |(_, range): SizeRange| range.map_or(0, |it| it[1].unsigned_abs().into());
    let sizes = domain.sizes(input).into_iter().map(greatest);
    [rank.values(), rank.magnitude() / rank.values().max(1)].into_iter().chain(sizes).collect()
}

/// The least time that a case has taken, for each measure and each order of its magnitude. A
/// measure that is not to blame soon has a fast case, so a high figure points at one that is.
#[derive(Default)]
pub(crate) struct Costs(BTreeMap<(usize, u32), Duration>);

fn keys(measures: &Measures) -> impl Iterator<Item = (usize, u32)> {
    measures.iter().map(|it| it.checked_ilog2().unwrap_or(0) / 2).enumerate()
}

impl Costs {
    pub(crate) fn note(&mut self, measures: &Measures, took: Duration) {
        for key in keys(measures) {
            self.0.entry(key).and_modify(|least| *least = took.min(*least)).or_insert(took);
        }
    }

    /// Of the first cases, which climb to the bounds, one in this many fits in the time. It is 1
    /// unless even the least input is slow, as when a program first fills a large table.
    pub(crate) fn stride(&self, first_cases: u64, time: Duration) -> u64 {
        let needed = self.0.values().min().map_or(0, Duration::as_micros) * u128::from(first_cases);
        (needed.div_ceil(time.as_micros().max(1)) as u64).clamp(1, first_cases / 8)
    }

    /// An order that has not been timed is taken to cost what the next lower one does.
    pub(crate) fn is_slow(&self, measures: &Measures) -> bool {
        let Some(&fastest) = self.0.values().min() else { return false };
        let known = |(at, order)| self.0.range((at, 0)..=(at, order)).next_back();
        keys(measures).filter_map(known).any(|(_, &least)| least > fastest * FACTOR + MARGIN)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn where_every_case_is_slow_the_first_ones_are_thinned_out() {
        let stride = |millis| {
            let mut costs = Costs::default();
            costs.note(&vec![1], Duration::from_millis(millis));
            costs.stride(64, Duration::from_secs(20))
        };
        assert_eq!([5, 300, 900, 60_000].map(stride), [1, 1, 3, 8]);
    }

    #[test]
    fn only_the_measure_that_costs_time_makes_a_case_slow() {
        let mut costs = Costs::default();
        for (measures, millis) in [([2, 2], 5), ([1 << 16, 1 << 40], 900), ([3, 1 << 40], 6)] {
            costs.note(&measures.into(), Duration::from_millis(millis));
        }
        let cases = [[9, 1 << 50], [1 << 15, 1], [1 << 16, 1], [1 << 20, 1]];
        assert_eq!(cases.map(|it| costs.is_slow(&it.into())), [false, false, true, true]);
    }
}
