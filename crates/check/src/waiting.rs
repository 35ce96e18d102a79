//! The runs that are under way, so that a progress bar which stands still can say why.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use gridcheck_engine::lock;

/// When each run began, and its time limit.
static RUNS: Mutex<Vec<(Instant, Duration)>> = Mutex::new(Vec::new());

pub(crate) fn during<T>(limit: Duration, run: impl FnOnce() -> T) -> T {
    let entry = (Instant::now(), limit);
    lock(&RUNS).push(entry);
    let result = run();
    lock(&RUNS).retain(|other| *other != entry);
    result
}

/// A line of its own about the oldest run, once that has taken a second.
pub fn remark() -> String {
    let oldest = lock(&RUNS).iter().min().map(|(began, limit)| (began.elapsed().as_secs(), *limit));
    match oldest {
        Some((seconds @ 1.., limit)) => format!(
            "\nwaiting for a run: {seconds} s so far, and its limit is {} s of CPU time",
            limit.as_secs_f64()
        ),
        _ => String::new(),
    }
}
