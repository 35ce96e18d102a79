//! What concerns the whole calling process: signals, and the last of its children.

use crate::error::{Context, Result};
use crate::unix::group::Children;
use crate::unix::signals;

/// For a process whose only job is to run programs.
///
/// Ctrl-C, Ctrl-\\, SIGTERM and, except under `nohup`, SIGHUP then end the running programs. Their
/// runs return [`Error::Interrupted`](crate::Error::Interrupted), so that the caller can clean up
/// before it exits. Dropping it ends every child that the process has gained, even one that hid from
/// its own run.
pub struct Supervisor(Children);

impl Supervisor {
    /// Takes over the signals.
    pub fn start() -> Result<Self> {
        signals::catch().or_cannot(|| "handle Ctrl-C".to_owned())?;
        Ok(Self(Children::now()))
    }

    /// Whether one of those signals has come.
    pub fn is_interrupted() -> bool {
        signals::interrupted()
    }
}

impl Drop for Supervisor {
    fn drop(&mut self) {
        self.0.end_newer();
    }
}
