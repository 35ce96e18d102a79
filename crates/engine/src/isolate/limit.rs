//! How long the code under test may take, and what it is called when that runs out.

use std::time::Duration;

use super::os;

/// A call that gets less than one part in this many of the clock's time is waiting.
pub(super) const LEAST_SHARE: u64 = 100;

pub(super) const HUNG: &str = "It hung, or took far longer than the reference.";
pub(super) const WAITED: &str = "It hung while it waited, as in a deadlock.";

/// How long a call may take.
#[derive(Clone, Copy)]
pub struct Limit {
    pub cpu: Duration,
    /// How long it may wait with next to no CPU time, as in a deadlock.
    pub idle: Duration,
}

impl Limit {
    /// The CPU time after which an unknown function is said to hang. It leaves room for a table that
    /// unoptimized code fills at its first call.
    pub const HANG: Duration = Duration::from_secs(4);

    /// The least that a shrinker waits once a hang is sure. A case that was only slow is found out when
    /// it is rerun.
    pub const QUICK_HANG: Duration = Duration::from_millis(40);

    pub fn of(cpu: Duration) -> Self {
        Self { cpu, idle: 2 * cpu }
    }
}

/// Inside an isolated call, ends that call if `work` exceeds the limit.
pub fn within<T>(limit: Limit, work: impl FnOnce() -> T) -> T {
    os::set_timers(limit);
    let result = work();
    os::set_timers(Limit::of(Duration::ZERO));
    result
}
