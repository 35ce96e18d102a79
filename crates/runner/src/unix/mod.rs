//! All that is particular to Unix.

pub(crate) mod group;
pub(crate) mod procfs;
pub(crate) mod signals;
mod spawn;
pub(crate) mod ulimit;
pub(crate) mod watchdog;

use std::fs::{self, File};
use std::io;
use std::os::fd::AsFd;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::ExitStatus;
use std::time::Duration;

use nix::poll::{PollFd, PollFlags, PollTimeout, poll};
use nix::sys::resource::{Resource, getrlimit};
use nix::sys::signal::Signal;
use nix::sys::statvfs::statvfs;

pub(crate) use std::os::unix::fs::symlink;

/// Which of the pipes can be read without blocking, after waiting for one at most this long.
pub(crate) fn readable<const N: usize>(pipes: [Option<&File>; N], wait: Duration) -> [bool; N] {
    let mut polled: Vec<_> =
        pipes.iter().flatten().map(|pipe| PollFd::new(pipe.as_fd(), PollFlags::POLLIN)).collect();
    // A signal only cuts the wait short.
    let _ = poll(&mut polled, PollTimeout::try_from(wait).unwrap_or(PollTimeout::MAX));
    let mut ready = polled.iter().map(|pipe| pipe.any() != Some(false));
    pipes.map(|pipe| pipe.is_some() && ready.next() == Some(true))
}

pub(crate) fn describe_exit(code: i32) -> String {
    format!("It exited with status {code}.")
}

/// How a process ended, in a sentence.
pub(crate) fn describe(status: ExitStatus) -> String {
    let Some(number) = status.signal() else {
        return describe_exit(status.code().unwrap_or(-1));
    };
    let signal = match Signal::try_from(number) {
        Ok(Signal::SIGSEGV) => "SIGSEGV (a bad memory access, or recursion without end)",
        Ok(Signal::SIGBUS) => "SIGBUS (a bad memory access)",
        Ok(Signal::SIGABRT) => "SIGABRT (a failed assertion, or an uncaught exception)",
        Ok(Signal::SIGFPE) => "SIGFPE (a division by zero)",
        Ok(Signal::SIGILL | Signal::SIGTRAP) => "a trap (often a function that returns no value)",
        Ok(Signal::SIGSYS) => "SIGSYS (a forbidden system call; 32-bit code cannot be confined)",
        _ => &format!("signal {number}"),
    };
    format!("It was ended by {signal}.")
}

/// Whether the system ended a process, or somebody else did. No fault of a program raises SIGKILL.
pub(crate) fn was_killed(status: ExitStatus) -> bool {
    status.signal() == Some(Signal::SIGKILL as i32)
}

/// The most stack that a program can be given. macOS allows just under 64 MiB.
pub(crate) fn max_stack() -> u64 {
    getrlimit(Resource::RLIMIT_STACK).map_or(u64::MAX, |(_, hard)| hard)
}

/// The bytes that can still be written where this folder is.
#[allow(clippy::useless_conversion, reason = "the types differ between systems")]
pub(crate) fn free_space(folder: &Path) -> Option<u64> {
    let disk = statvfs(folder).ok().filter(|disk| disk.blocks() > 0)?;
    Some(u64::from(disk.blocks_available()).saturating_mul(disk.fragment_size().into()))
}

pub(crate) fn make_executable(path: &Path) -> io::Result<()> {
    fs::set_permissions(path, fs::Permissions::from_mode(0o700))
}
