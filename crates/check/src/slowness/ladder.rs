//! The timings of one shape at growing sizes, and what they foretell.

use std::time::Duration;

use gridcheck_engine::growth::Timing;

/// How many of the highest rungs a fit is made of. Lower ones still show the lesser terms.
const FITTED_RUNGS: usize = 3;
const SHOWN_RUNGS: usize = 5;

#[derive(Clone)]
pub(super) struct Rung {
    pub(super) level: f64,
    pub(super) values: u128,
    pub(super) timing: Timing,
}

#[derive(Clone)]
pub(super) struct Ladder {
    /// By level.
    rungs: Vec<Rung>,
    /// What the least input takes.
    startup: Duration,
    /// A time that exceeds the start-up by less than this says nothing.
    noise: Duration,
}

impl Ladder {
    pub(super) fn new(startup: Duration, noise: Duration) -> Self {
        Self { rungs: Vec::new(), startup, noise }
    }

    /// A rung takes the place of one of the same size.
    pub(super) fn add(&mut self, rung: Rung) {
        self.rungs.retain(|it| {
            it.timing.size != rung.timing.size || it.timing.measure != rung.timing.measure
        });
        let place = self.rungs.partition_point(|it| it.level < rung.level);
        self.rungs.insert(place, rung);
    }

    pub(super) fn top(&self) -> Option<&Rung> {
        self.rungs.last()
    }

    pub(super) fn lowest_stopped(&self) -> Option<&Rung> {
        self.rungs.iter().find(|it| it.timing.is_stopped)
    }

    fn finished(&self) -> impl DoubleEndedIterator<Item = &Rung> {
        let end = self.rungs.iter().position(|it| it.timing.is_stopped).unwrap_or(self.rungs.len());
        self.rungs[..end].iter()
    }

    pub(super) fn highest_finished(&self) -> Option<&Rung> {
        self.finished().next_back()
    }

    /// The time beyond the start-up.
    pub(super) fn work(&self, rung: &Rung) -> Duration {
        rung.timing.time.saturating_sub(self.startup)
    }

    /// The highest finished rungs, down to the first whose time is lost in the noise.
    pub(super) fn telling(&self) -> Vec<&Rung> {
        let clear = self.finished().rev().take_while(|it| self.work(it) >= self.noise);
        clear.take(FITTED_RUNGS).collect()
    }

    /// The level at which an input first has so many values or takes this much work, between the rungs.
    pub(super) fn level_reaching(&self, values: u128, work: Duration) -> f64 {
        // The logarithm of how far a rung is past the nearer of the two marks.
        let excess = |rung: &Rung| {
            let of_work = self.work(rung).max(self.noise / 8).div_duration_f64(work);
            (rung.values as f64 / values as f64).max(of_work).ln()
        };
        match self.rungs.iter().position(|it| excess(it) > 0.0) {
            None => self.top().map_or(0.0, |it| it.level),
            Some(0) => self.rungs[0].level,
            Some(at) => {
                let (below, above) = (&self.rungs[at - 1], &self.rungs[at]);
                let share = excess(below) / (excess(below) - excess(above));
                below.level + share * (above.level - below.level)
            }
        }
    }

    /// The slope of the logarithm of the work against `x`, by least squares.
    fn slope(&self, x: impl Fn(&Rung) -> f64) -> Option<f64> {
        let mut rungs = self.telling();
        if rungs.len() == 1 {
            rungs.extend(self.lowest_stopped());
        }
        let points =
            Vec::from_iter(rungs.iter().map(|it| (x(it), self.work(it).as_secs_f64().ln())));
        let mean = points.iter().map(|(x, _)| x).sum::<f64>() / points.len() as f64;
        let spread: f64 = points.iter().map(|(x, _)| (x - mean).powi(2)).sum();
        let slope = points.iter().map(|(x, y)| (x - mean) * y).sum::<f64>() / spread;
        (spread > 1e-9 && slope.is_finite()).then_some(slope)
    }

    pub(super) fn exponent(&self) -> Option<f64> {
        self.slope(|it| it.timing.measure.max(1.0).ln())
    }

    /// The seconds at a higher level. The sizes are exponential in the level, and so is the work.
    pub(super) fn projection(&self, level: f64) -> Option<f64> {
        let (from, slope) = (self.highest_finished()?, self.slope(|it| it.level)?);
        let work = self.work(from).as_secs_f64() * (slope * (level - from.level)).exp();
        Some(work + self.startup.as_secs_f64())
    }

    /// The level for which so many seconds are foretold.
    pub(super) fn level_foretelling(&self, seconds: f64) -> Option<f64> {
        let (from, slope) = (self.highest_finished()?, self.slope(|it| it.level)?);
        (slope > 0.0).then(|| from.level + (seconds / self.work(from).as_secs_f64()).ln() / slope)
    }

    /// The highest finished rungs, and the top.
    pub(super) fn shown(&self) -> Vec<Timing> {
        let top = self.top().filter(|it| it.timing.is_stopped);
        let count = (self.telling().len() + 1).min(SHOWN_RUNGS - 1);
        let highest = top.into_iter().chain(self.finished().rev().take(count));
        Vec::from_iter(highest.map(|it| it.timing.clone())).into_iter().rev().collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Up to a 16th of 2^20 values, with a start-up of 50 ms.
    fn ladder(seconds: impl Fn(f64) -> f64) -> Ladder {
        let startup = Duration::from_millis(50);
        let mut ladder = Ladder::new(startup, Duration::from_millis(10));
        for doublings in 0..=16 {
            let measure = f64::from(1 << doublings);
            let time = startup + Duration::from_secs_f64(seconds(measure));
            let timing = Timing { size: measure.to_string(), measure, time, is_stopped: false };
            ladder.add(Rung {
                level: f64::from(doublings) / 20.0,
                values: measure as u128,
                timing,
            });
        }
        ladder
    }

    #[test]
    fn a_quadratic_time_is_told_from_its_start_up_and_foretold_at_the_bounds() {
        let quadratic = ladder(|size| size * size * 1e-10);
        assert!((quadratic.exponent().unwrap() - 2.0).abs() < 0.01);
        assert!((quadratic.projection(1.0).unwrap() - 110.0).abs() < 1.0);
        assert!((quadratic.level_foretelling(110.0 / 4.0).unwrap() - 0.95).abs() < 0.001);
    }

    #[test]
    fn times_within_the_noise_foretell_nothing() {
        let quick = ladder(|size| size * 1e-7);
        assert_eq!((quick.exponent(), quick.projection(1.0)), (None, None));
    }
}
