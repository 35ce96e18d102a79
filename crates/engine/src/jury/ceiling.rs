//! Where a slow reference stops coping, learnt from as few timeouts as possible.
//!
//! A timeout is put down to those measures in which the input is most unlike the inputs that were
//! answered.

use crate::costs::Measures;

/// Enough to tell what is usual.
const MAX_ANSWERED: usize = 4000;

#[derive(Default)]
pub(super) struct Ceiling {
    answered: Vec<Measures>,
    /// An input is out of reach if it passes every limit of one of these.
    barriers: Vec<Vec<(usize, u128)>>,
}

impl Ceiling {
    pub(super) fn allows(&self, measures: &Measures) -> bool {
        let stops =
            |barrier: &Vec<(usize, u128)>| barrier.iter().all(|&(at, limit)| measures[at] > limit);
        !self.barriers.iter().any(stops)
    }

    /// Whether in each measure some input that was answered is at least as large.
    pub(super) fn is_within_reach(&self, measures: &Measures) -> bool {
        (0..measures.len()).all(|at| self.answered.iter().any(|it| it[at] >= measures[at]))
    }

    pub(super) fn note_answer(&mut self, measures: Measures) {
        if self.answered.len() < MAX_ANSWERED {
            self.answered.push(measures);
        }
    }

    pub(super) fn note_timeout(&mut self, measures: &Measures) {
        let seen = |at: usize| self.answered.iter().map(move |answered| answered[at]);
        let as_large = |at: usize| seen(at).filter(|&it| it >= measures[at]).count();
        let positive = || (0..measures.len()).filter(|&at| measures[at] > 0);
        let fewest = positive().map(as_large).min();
        let limit = |at: usize| {
            let below = seen(at).filter(|&it| it < measures[at]).max().unwrap_or(0);
            // If an input as large was answered, the time depends on luck, so keep well away.
            (at, if fewest == Some(0) { below } else { below.min(measures[at] / 4 * 3 + 1) })
        };
        let barrier = positive().filter(|&at| Some(as_large(at)) == fewest).map(limit).collect();
        self.barriers.push(barrier);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_timeout_bars_only_the_measure_that_was_new() {
        let mut ceiling = Ceiling::default();
        [[3, 5], [20, 7], [4, 1000]].into_iter().for_each(|it| ceiling.note_answer(it.into()));
        ceiling.note_timeout(&vec![25, 900]);
        assert_eq!([[20, 5000], [21, 0]].map(|it| ceiling.allows(&it.into())), [true, false]);
        ceiling.note_timeout(&vec![20, 6]);
        assert_eq!([[4, 5000], [16, 0]].map(|it| ceiling.allows(&it.into())), [true, false]);
    }
}
