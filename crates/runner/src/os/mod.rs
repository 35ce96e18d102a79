//! All that is particular to an operating system. Each has a folder that gives the same names.

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg_attr(
    all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")),
    path = "unix/landlock.rs"
)]
mod confinement;

use std::path::{Path, PathBuf};
use std::process::ExitStatus;
use std::time::Duration;

pub(crate) use confinement::Confinement;
#[cfg(unix)]
pub use unix::*;
#[cfg(windows)]
pub use windows::*;

/// Takes the target, and then the link.
pub(crate) type Symlink = fn(&Path, &Path) -> std::io::Result<()>;

/// CPU time, and the peak of resident memory in bytes.
#[derive(Clone, Copy, Default)]
pub(crate) struct Usage {
    pub(crate) time: Duration,
    pub(crate) memory: u64,
}

/// The standard input, output and error of a program, where they are pipes.
pub(crate) struct Pipes {
    pub(crate) input: Option<std::process::ChildStdin>,
    pub(crate) output: Option<Pipe>,
    pub(crate) errors: Option<Pipe>,
}

/// A run that ended by itself.
#[cfg_attr(windows, allow(dead_code, reason = "only a Unix shell has limits that need all this"))]
pub(crate) struct Ended<'a> {
    pub(crate) status: ExitStatus,
    pub(crate) time: Duration,
    pub(crate) printed_bytes: u64,
    /// Standard error, and the start of standard output, where a JVM says why it cannot start.
    pub(crate) said: &'a str,
}

/// How a process ended.
pub(crate) enum Exit {
    Status(i32),
    /// By a signal or an exception, in words that follow "It was ended by".
    Fault(String),
}

/// The words for `abort()`, which raises this signal on Windows too.
const ABORT: &str = "SIGABRT (a failed assertion, or an uncaught exception)";

impl Exit {
    pub(crate) fn status(&self) -> Option<i32> {
        if let Self::Status(status) = self { Some(*status) } else { None }
    }

    pub(crate) fn sentence(&self) -> String {
        match self {
            Self::Status(status) => format!("It exited with status {status}."),
            Self::Fault(fault) => format!("It was ended by {fault}."),
        }
    }
}

/// A canonical path as people and other programs write it, which on Windows is without `\\?\`.
pub fn plain_path(path: &Path) -> PathBuf {
    dunce::simplified(path).to_owned()
}
