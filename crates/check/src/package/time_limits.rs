//! A package's time limit: the one that it states, or the one that its submissions' times give.

use std::path::Path;
use std::time::Duration;

use gridcheck_runner::Options;

use super::layout::has_ending;
use super::settings::Settings;

/// What a submission may take while the limit is not yet known.
pub(crate) const UNKNOWN_LIMIT: Duration = Duration::from_secs(60);
/// A program that is not meant to be too slow gets this many times the limit, since a mutant may
/// be harder than any test.
pub(super) const TIME_MARGIN: u32 = 2;

/// Kattis runs Python with PyPy. Here it is far slower, so it sets no limit but its own.
#[derive(Clone, Copy)]
pub struct TimeLimits {
    pub usual: Duration,
    pub python: Duration,
    /// Whether it was set for this machine, by a flag or by measuring, and is not the judge's.
    pub(super) is_exact: bool,
}

impl TimeLimits {
    /// `times` has the slowest run of each source for which the limit must leave room.
    pub(super) fn new(
        settings: &Settings,
        times: &[(&Path, Duration)],
        flag: Option<Duration>,
    ) -> Self {
        if let Some(exact) = flag {
            return Self { usual: exact, python: exact, is_exact: true };
        }
        let derived = |python: bool| {
            let alike = times.iter().filter(|(source, _)| is_python(source) == python);
            let seconds = alike.map(|it| it.1).max()?.as_secs_f64() * settings.time_multiplier;
            let steps = (seconds / settings.time_resolution).ceil().max(1.);
            Some(Duration::from_secs_f64(steps * settings.time_resolution))
        };
        let usual = settings.time.or(derived(false)).or(derived(true)).unwrap_or(UNKNOWN_LIMIT);
        let python = derived(true).map_or(usual, |it| it.max(usual));
        Self { usual, python, is_exact: settings.time.is_none() && !times.is_empty() }
    }

    /// A command has no source, and may well be Python.
    pub(super) fn of(self, source: Option<&Path>) -> Duration {
        if source.is_none_or(is_python) { self.python } else { self.usual }
    }

    /// Holds a program to the limit. Python's is never exact, since PyPy must get its turn.
    pub(crate) fn impose(self, options: &mut Options, source: Option<&Path>) {
        options.set_judge_time(self.of(source));
        if self.is_exact && !source.is_none_or(is_python) {
            options.time = Some(self.usual);
        }
    }

    /// The limits for a program that is not meant to be too slow. Their margin already allows for
    /// a faster judge.
    pub(super) fn widened(self) -> Self {
        Self { usual: self.usual * TIME_MARGIN, python: self.python * TIME_MARGIN, is_exact: true }
    }
}

pub(super) fn is_python(source: &Path) -> bool {
    has_ending(source, "py py3")
}
