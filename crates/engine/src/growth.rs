//! How a program's time grows on one shape of input. It is what a report of slowness shows in place
//! of a shrunk case, which would lie on the very edge of the limit.

use std::time::Duration;

use gridcheck_model::text::output::grouped;

/// The time of one run.
#[derive(Clone, Debug)]
pub struct Timing {
    /// The input's size in words.
    pub size: String,
    /// The same as the number that the exponent is of.
    pub measure: f64,
    pub time: Duration,
    /// Whether the run would have taken longer.
    pub is_stopped: bool,
}

#[derive(Clone, Debug)]
pub struct Growth {
    /// In words, such as "A ascends".
    pub shape: String,
    /// What the timings measure, such as "the number of values".
    pub measure: &'static str,
    /// By size. The last is of the reported input.
    pub timings: Vec<Timing>,
    pub exponent: f64,
    /// The seconds that the reported input would take, going by the smaller ones.
    pub projection: f64,
    /// Whether that input has the shape at its largest.
    pub is_at_bounds: bool,
    pub limit: Duration,
}

/// Beyond this exponent, the time is more likely exponential than polynomial.
const STEEP: f64 = 6.0;

impl Growth {
    /// In a few words, for a table.
    pub(crate) fn summary(&self) -> String {
        match self.exponent {
            STEEP.. => "the time explodes with the size".to_owned(),
            exponent => format!("the time grows as size^{exponent:.1}"),
        }
    }

    pub(crate) fn sentences(&self) -> String {
        let Self { shape, measure, exponent, projection, .. } = self;
        let mut text = format!("It is slow on inputs of this shape: {shape}. ");
        text += &match exponent {
            STEEP.. => {
                format!("The time grows as {measure} to the power {exponent:.0}, or exponentially.")
            }
            _ => format!("The time grows as {measure} to the power {exponent:.1}."),
        };
        if self
            .timings
            .last()
            .is_some_and(|it| it.is_stopped && it.time.as_secs_f64() < *projection)
        {
            let place = if self.is_at_bounds { "At the bounds" } else { "On this input" };
            text += &format!(" {place} that makes {}.", roughly(*projection));
        }
        text
    }

    pub(crate) fn table(&self) -> String {
        let width = self.timings.iter().map(|it| it.size.chars().count()).max().unwrap_or(0);
        let row = |Timing { size, time, is_stopped, .. }: &Timing| {
            let over = if *is_stopped { "over" } else { "" };
            format!("  {size:width$}  {over:4} {:5.2} s\n", time.as_secs_f64())
        };
        self.timings.iter().map(row).collect()
    }
}

fn roughly(seconds: f64) -> String {
    const UNITS: [(f64, &str); 4] =
        [(86_400.0, "days"), (3600.0, "hours"), (60.0, "minutes"), (1.0, "s")];
    if seconds > 1000.0 * UNITS[0].0 {
        return "years".to_owned();
    }
    let (unit, name) =
        UNITS.into_iter().find(|(unit, _)| seconds >= 2.0 * unit).unwrap_or(UNITS[3]);
    format!("about {} {name}", grouped((seconds / unit).round().max(1.0) as u64))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_projection_is_given_in_a_unit_that_suits_it() {
        assert_eq!(
            [0.2, 9.4, 119.0, 600.0, 30_000.0, 1e6, 1e9, f64::INFINITY].map(super::roughly),
            [
                "about 1 s",
                "about 9 s",
                "about 119 s",
                "about 10 minutes",
                "about 8 hours",
                "about 12 days",
                "years",
                "years"
            ]
        );
    }
}
