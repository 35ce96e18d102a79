//! On Unix the code under test runs in a fork, which a timer or its own fault ends.

mod host;
mod process;
mod restart;
mod signals;
mod standby;

pub(crate) use host::Host;
pub(crate) use signals::{is_expendable, set_timers};
pub use signals::{trace_death, write_errors};
pub(crate) use standby::Standby;

use crate::error::Result;
use crate::isolate::message::{Reply, Serve};

pub(crate) const HAS_NEW_PROCESSES: bool = true;

/// What a dead process held is free again.
pub(crate) fn has_leaked_too_much() -> bool {
    false
}

pub(crate) fn serve_once(serve: Serve) -> Result<(Reply, String)> {
    let mut process = process::Process::forked(&signals::restore_faults, serve)?;
    let reply = process.ask(&[], None);
    Ok((reply, process.end().1))
}
