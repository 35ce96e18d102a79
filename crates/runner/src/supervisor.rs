//! What concerns the whole calling process: signals, and the last of its children.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::error::{Context, Result};
use crate::os::{self, Children};

/// Stops the work as a signal does, but can be taken back.
static IS_OUTDATED: AtomicBool = AtomicBool::new(false);

/// For a process whose only job is to run programs.
///
/// Ctrl-C, Ctrl-\\, SIGTERM and, except under `nohup`, SIGHUP then end the running programs, as
/// Ctrl-C and Ctrl-Break do on Windows. Their runs return [`Error::Interrupted`](crate::Error::Interrupted), so that the caller can clean up
/// before it exits. Dropping it ends every child that the process has gained, even one that hid from
/// its own run.
pub struct Supervisor(Children);

impl Supervisor {
    /// Takes over the signals.
    pub fn start() -> Result<Self> {
        os::catch_signals().or_cannot(|| "handle Ctrl-C".to_owned())?;
        Ok(Self(Children::now()))
    }

    /// Whether one of those signals has come, or the work is out of date.
    pub fn is_interrupted() -> bool {
        os::is_signalled() || IS_OUTDATED.load(Relaxed)
    }

    /// Interrupts all work as a signal does, until it is set back.
    pub fn set_outdated(is_outdated: bool) {
        IS_OUTDATED.store(is_outdated, Relaxed);
    }

    /// Whether only [`Self::set_outdated`] has interrupted the work, so that nobody wants its result.
    pub fn is_outdated() -> bool {
        IS_OUTDATED.load(Relaxed) && !os::is_signalled()
    }

    /// A run's peak of memory is exact only above this many bytes. It grows with this process.
    pub fn least_measurable_memory() -> u64 {
        os::hidden_memory()
    }
}

impl Drop for Supervisor {
    fn drop(&mut self) {
        self.0.end_newer();
    }
}
