//! Drafts the values of one variable. Uniform values rarely collide, so each draft picks a
//! distribution to draw from and a pattern to arrange the values in.

use super::notable::notable;
use super::profile::{End, any_magnitude};
use crate::Set;
use crate::schema::Format;
use gridcheck_model::Draw;

/// What is needed to draft `count` values of one variable.
pub(super) struct Sampler<'a> {
    pub(super) domain: &'a Set,
    pub(super) simplest: i64,
    /// Values of earlier variables, which a later one often has to equal for a fault to show.
    pub(super) earlier: &'a [i64],
    pub(super) count: usize,
    /// The length of a row.
    pub(super) width: usize,
}

enum Distribution {
    Uniform,
    /// A centre, and how many members of the domain to use on either side of it.
    Around(i64, u64),
    Magnitudes,
    /// Powers, products of small primes, and numbers with few different digits.
    Notable,
    Few(Vec<i64>),
}

impl Sampler<'_> {
    pub(super) fn at_end(&self, end: End, draw: &mut Draw) -> Vec<i64> {
        let ends = [0, self.domain.last_index()].map(|index| self.domain.nth(index));
        match end {
            End::Low => vec![ends[0]; self.count],
            End::High => vec![ends[1]; self.count],
            End::Either => (0..self.count).map(|_| draw.pick(&ends)).collect(),
        }
    }

    pub(super) fn sample(&self, draw: &mut Draw) -> Vec<i64> {
        let distribution = self.distribution(draw);
        let mut values: Vec<_> =
            (0..self.count).map(|_| self.draw_one(&distribution, draw)).collect();
        // A tiny domain forms patterns by chance, so one is forced on it less often.
        if self.count > 1 && (self.domain.last_index() >= 4 || draw.below(3) > 0) {
            self.arrange(&mut values, draw);
        }
        values
    }

    fn distribution(&self, draw: &mut Draw) -> Distribution {
        let last = self.domain.last_index();
        match draw.below(13) {
            // To a single value, a few random ones are the same as any.
            2 | 10 if self.count == 1 && last >= 100 => Distribution::Magnitudes,
            6 | 11 if self.count == 1 && last >= 100 => Distribution::Notable,
            0..3 => Distribution::Uniform,
            3..6 if last < 12 => Distribution::Uniform,
            6..9 if last < 4 => Distribution::Uniform,
            3 => Distribution::Around(self.simplest, 1 + draw.below(3) as u64),
            4 => Distribution::Around(self.simplest, draw.pick(&[5, 10, self.count as u64 + 1])),
            5 => Distribution::Magnitudes,
            6 => Distribution::Around(self.domain.nth(draw.up_to(last)), 1 + draw.below(4) as u64),
            7 => {
                let indexes = [0, 0, 1, last.saturating_sub(1), last, last];
                let ends = indexes.map(|it| self.domain.nth(it));
                Distribution::Few(ends.into_iter().chain([self.simplest]).collect())
            }
            8 if last >= 12 => {
                Distribution::Around(self.domain.nth(last), draw.pick(&[1, 3, last / 4]))
            }
            9 if !self.earlier.is_empty() => Distribution::Few(self.earlier.to_vec()),
            12 if last >= 100 => Distribution::Notable,
            _ => {
                let kinds = draw.pick(&[2, 2, 3, 4]);
                let values = (0..kinds).map(|_| self.draw_one(&Distribution::Uniform, draw));
                Distribution::Few(values.collect())
            }
        }
    }

    fn draw_one(&self, distribution: &Distribution, draw: &mut Draw) -> i64 {
        let proposal = match distribution {
            Distribution::Uniform => return self.domain.nth(draw.up_to(self.domain.last_index())),
            Distribution::Around(centre, radius) => {
                let centre = self.domain.index_of(*centre).min(self.domain.last_index());
                let low = centre.saturating_sub(*radius);
                let high = centre.saturating_add(*radius).min(self.domain.last_index());
                return self.domain.nth(low + draw.up_to(high - low));
            }
            Distribution::Magnitudes | Distribution::Notable => {
                let end = self.domain.nth(draw.pick(&[self.domain.last_index(), 0]));
                let end = if end == self.simplest {
                    self.domain.nth(self.domain.last_index())
                } else {
                    end
                };
                let size = any_magnitude(end.unsigned_abs(), draw).max(1);
                // Powers of two and ten and their neighbours are where types and digits run out.
                let round = draw.pick(&[size, size, 1 << size.ilog2(), 10u64.pow(size.ilog10())]);
                let round = match distribution {
                    Distribution::Notable => notable(draw.pick(&[size, end.unsigned_abs()]), draw),
                    _ => round,
                };
                let signed = (round.min(i64::MAX as u64) as i64).saturating_mul(end.signum());
                signed.saturating_add(draw.pick(&[0, 0, -1, 1]))
            }
            Distribution::Few(values) => draw.pick(values),
        };
        self.domain.nearest(proposal).unwrap_or(proposal)
    }

    fn arrange(&self, values: &mut [i64], draw: &mut Draw) {
        let count = values.len();
        match draw.below(16) {
            // Consecutive values in any order, as in a permutation.
            5 if count as u64 - 1 <= self.domain.last_index() => {
                let room = self.domain.last_index() - (count as u64 - 1);
                let first = self.domain.index_of(values[0]).min(room);
                (0..count).for_each(|at| values[at] = self.domain.nth(first + at as u64));
                shuffle(values, draw);
            }
            0..6 => {}
            // Sparse: most values become one background value.
            6..10 => {
                let simplest = self.domain.nearest(self.simplest).unwrap_or(values[0]);
                let background = draw.pick(&[simplest, simplest, values[0]]);
                let kept = draw.pick(&[2, 2, 3, 4, 8, count.div_ceil(3).max(2)]);
                values.iter_mut().filter(|_| draw.below(kept) > 0).for_each(|it| *it = background);
            }
            // Runs. In a grid, copying from the left or from above makes regions.
            10 | 11 => {
                let length = draw.pick(&[2, 3, 5, count.isqrt() + 1]);
                for index in 1..count {
                    let back = if index >= self.width { draw.pick(&[1, self.width]) } else { 1 };
                    if draw.below(length) > 0 {
                        values[index] = values[index - back];
                    }
                }
            }
            12 => values.sort_unstable(),
            13 => values.sort_unstable_by(|a, b| b.cmp(a)),
            // Periodic (14), or a palindrome.
            kind => {
                let period = draw.pick(&[1, 2, 3, count.div_ceil(3), count.div_ceil(2)]);
                let original =
                    |at: usize| if kind == 14 { at % period } else { at.min(count - 1 - at) };
                (0..count).for_each(|index| values[index] = values[original(index)]);
                // A pattern with one exception catches programs that test for the pattern.
                if draw.below(2) == 1 {
                    values[draw.below(count)] = self.draw_one(&Distribution::Uniform, draw);
                }
            }
        }
    }
}

/// Now and then makes reals round, or breaks a line into words, which chance seldom does.
pub(super) fn suit_format(values: &mut [i64], format: &Format, draw: &mut Draw) {
    match *format {
        Format::Real { places: places @ 1.., .. } if draw.below(3) == 0 => {
            let unit = 10i64.pow(draw.between(1, places as usize) as u32);
            values.iter_mut().for_each(|value| *value -= *value % unit);
        }
        Format::Line if draw.below(2) == 0 => {
            let word = draw.pick(&[2, 3, 6]);
            values.iter_mut().filter(|_| draw.below(word) == 0).for_each(|it| *it = ' ' as i64);
        }
        _ => {}
    }
}

pub(super) fn shuffle<T>(items: &mut [T], draw: &mut Draw) {
    for index in (1..items.len()).rev() {
        items.swap(index, index - draw.below(index + 1));
    }
}
