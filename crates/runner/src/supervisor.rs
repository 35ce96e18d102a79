//! What concerns the whole calling process: signals, and the last of its children.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::error::{Error, Result};
use crate::unix::Children;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// For a process whose only job is to run programs. There can be one.
///
/// Ctrl-C, SIGTERM and SIGHUP then end the running programs, whose runs return
/// [`Error::Interrupted`], so that the caller can clean up before it exits. Dropping it ends every
/// child that the process has gained, even one that hid from its own run.
///
/// ```
/// let supervisor = gridcheck_runner::Supervisor::start()?;
/// assert!(!supervisor.was_interrupted());
/// # Ok::<(), gridcheck_runner::Error>(())
/// ```
pub struct Supervisor(Children);

impl Supervisor {
    /// Takes over the signals.
    pub fn start() -> Result<Self> {
        ctrlc::set_handler(|| INTERRUPTED.store(true, Relaxed))
            .map_err(|cause| Error::Unusable(format!("cannot handle Ctrl-C: {cause}")))?;
        Ok(Self(Children::now()))
    }

    /// Whether one of those signals has come.
    pub fn was_interrupted(&self) -> bool {
        interrupted()
    }
}

impl Drop for Supervisor {
    fn drop(&mut self) {
        self.0.end_newer();
    }
}

pub(crate) fn interrupted() -> bool {
    INTERRUPTED.load(Relaxed)
}
