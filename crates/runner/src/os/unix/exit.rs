//! What a process's status says of its end.

use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;

use nix::sys::signal::Signal;

use crate::options::Limits;
use crate::os::{ABORT, Ended, Exit, SHELL};

pub(crate) fn exit_of(status: ExitStatus, _errors: &str) -> Exit {
    let Some(number) = status.signal() else {
        return Exit::Status(status.code().unwrap_or(-1));
    };
    let signal = match Signal::try_from(number) {
        Ok(Signal::SIGSEGV) => "SIGSEGV (a bad memory access, or recursion without end)",
        Ok(Signal::SIGBUS) => "SIGBUS (a bad memory access)",
        Ok(Signal::SIGABRT) => ABORT,
        Ok(Signal::SIGFPE) => "SIGFPE (a division by zero)",
        Ok(Signal::SIGILL | Signal::SIGTRAP) => "a trap (often a function that returns no value)",
        Ok(Signal::SIGSYS) => "SIGSYS (a forbidden system call; 32-bit code cannot be confined)",
        _ => &format!("signal {number}"),
    };
    Exit::Fault(signal.to_owned())
}

/// Whether it is known to have. No signal tells that from another bad access.
pub(crate) fn has_overflowed_stack(_status: ExitStatus, errors: &str) -> bool {
    errors.contains("Maximum call stack size")
}

/// What the judge does not have and may have ended this run, as the text of an error.
pub(crate) fn other_cause(run: &Ended, judge: Limits) -> Option<String> {
    if let Some(limit) = SHELL.to_blame(run, judge) {
        return Some(format!(
            "a program seems to have been stopped by {limit}, which is not the judge's; \
             run gridcheck in a shell without that limit"
        ));
    }
    // No fault of a program raises SIGKILL. GCC's driver reports the same of the compiler proper.
    let was_killed = run.status.signal() == Some(Signal::SIGKILL as i32)
        || run.said.contains("Killed signal terminated program");
    was_killed.then(|| {
        "a program was killed from outside (SIGKILL) within the judge's limits, as when the \
         system runs out of memory; free some memory and try again"
            .to_owned()
    })
}
