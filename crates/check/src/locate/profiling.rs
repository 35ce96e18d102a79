//! Finds the lines where the time goes, by sampling a copy of the program on the input that it fails.

use std::time::Duration;

use gridcheck_locate::Source;
use gridcheck_runner::{Ending, Mode, Runner};

const BUILD_TIME: Duration = Duration::from_secs(30);
/// An endless loop is reached at once, so a few dozen samples will do.
const HANG_TIME: Duration = Duration::from_millis(300);
/// Long enough to get past the reading of a large input.
const SLOW_TIME: Duration = Duration::from_secs(2);

/// The likeliest first. There are none if the copy does not build, or does not use its time.
pub(super) fn costliest_lines(
    runner: &Runner,
    source: &Source,
    input: &str,
    is_hang: bool,
) -> Vec<usize> {
    let sample = || {
        let (text, probes) = source.sampled()?;
        // Without optimization, the library's share of a slow run would be many times what it is.
        let flags = if is_hang { source.language().draft_flags() } else { &[] };
        let copy = runner.variant(&text, flags, BUILD_TIME).ok()?;
        let time = if is_hang { HANG_TIME } else { SLOW_TIME };
        let outcome = copy.run(input.as_bytes(), Mode::Timed(time)).ok()?;
        let stopped_after = match outcome.ending {
            Ending::OutOfTime(_) => Some(outcome.time),
            Ending::Finished if !is_hang => None,
            _ => return None,
        };
        Some(probes.profile(&outcome.errors, stopped_after).suspects(source))
    };
    sample().unwrap_or_default()
}
