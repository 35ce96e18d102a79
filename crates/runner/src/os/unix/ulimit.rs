//! The limits of the user's own shell. Every program inherits them, but they are not the judge's, so
//! a run that they may have ended gets no verdict.

use std::io;
use std::os::unix::process::ExitStatusExt;
use std::sync::LazyLock;
use std::time::Duration;

use nix::libc::{EAGAIN, EFBIG, EMFILE, SIGBUS, SIGKILL, SIGSEGV, SIGXCPU, SIGXFSZ};
use nix::sys::resource::{RLIM_INFINITY, Resource, getrlimit};

use crate::options::Limits;
use crate::os::{self, Ended};

/// A system's own limits are at least these, and a program that passes one is itself at fault.
#[cfg(target_os = "linux")]
const USUAL_PROCESSES: u64 = 1024;
const USUAL_FILES: u64 = 256;
/// macOS allows no more, whatever the shell says.
const SYSTEM_STACK: u64 = if cfg!(target_os = "macos") { 63 << 20 } else { u64::MAX };

// What runtimes and compilers say when each limit stops them, in lower case.
const NO_ROOM: &[&str] = &["file too large", "file size limit exceeded"];
const NO_MEMORY: &[&str] = &[
    "bad_alloc",
    "memoryerror",
    "out of memory",
    "memory allocation of",
    "cannot allocate",
    "could not allocate",
    "could not reserve",
    "failed to reserve",
    "failed to map",
    "insufficient memory",
    "memory exhausted",
];
const NO_THREAD: &[&str] = &[
    "temporarily unavailable",
    "start new thread",
    "native thread",
    "cannot fork",
    "thread_create",
];
const NO_TIME: &[&str] = &["killed signal", "cpu time limit exceeded"];
const NO_DESCRIPTOR: &[&str] = &["too many open files", "error 24"];
const NO_STACK: &[&str] = &["maximum call stack", "overflowed its stack"];

pub(crate) static SHELL: LazyLock<Shell> = LazyLock::new(Shell::inherited);

/// Each is `None` where there is no limit, or only a usual one. Sizes are in bytes.
#[derive(Default)]
pub(crate) struct Shell {
    file_size: Option<u64>,
    address_space: Option<u64>,
    data: Option<u64>,
    pub(crate) cpu_seconds: Option<u64>,
    processes: Option<u64>,
    files: Option<u64>,
    stack: Option<u64>,
}

impl Shell {
    fn inherited() -> Self {
        let below = |usual: u64, resource| {
            getrlimit(resource).ok().map(|(soft, _)| soft).filter(|&soft| soft < usual)
        };
        Self {
            file_size: below(RLIM_INFINITY, Resource::RLIMIT_FSIZE),
            address_space: below(RLIM_INFINITY, Resource::RLIMIT_AS),
            data: below(RLIM_INFINITY, Resource::RLIMIT_DATA),
            cpu_seconds: below(RLIM_INFINITY, Resource::RLIMIT_CPU),
            #[cfg(target_os = "linux")]
            processes: below(USUAL_PROCESSES, Resource::RLIMIT_NPROC),
            // nix has no name for this limit on macOS.
            #[cfg(not(target_os = "linux"))]
            processes: None,
            files: below(USUAL_FILES, Resource::RLIMIT_NOFILE),
            // The soft limit is gridcheck's to raise.
            stack: Some(os::max_stack()).filter(|&hard| hard < SYSTEM_STACK),
        }
    }

    /// Whether an output of this many bytes might be cut short.
    pub(crate) fn limits_output(&self, bytes: usize) -> bool {
        self.file_size.is_some_and(|size| size <= bytes as u64)
    }

    pub(crate) fn limits_memory(&self) -> bool {
        self.address_space.is_some() || self.data.is_some()
    }

    /// The limit that may have spoilt this run, in words.
    pub(crate) fn to_blame(&self, run: &Ended, judge: Limits) -> Option<String> {
        // Java hides a write that fails, so even a run that finished may have been cut short.
        if self.file_size.is_some_and(|size| run.printed_bytes >= size) {
            return Some(named("file size", 'f'));
        }
        if run.status.success() {
            return None;
        }
        let said = run.said.to_lowercase();
        let says = |phrases: &[&str]| phrases.iter().any(|phrase| said.contains(phrase));
        let signal = run.status.signal().unwrap_or_default();
        let is_bad_access = matches!(signal, SIGSEGV | SIGBUS);
        // The heap of a JVM has the judge's limit.
        let was_refused = (says(NO_MEMORY) || says(NO_THREAD)) && !said.contains("java heap space");
        // A `malloc` that returns null shows only as a bad access.
        let judges_memory = judge.resident().saturating_add(judge.stack);
        let lacked_memory = |size: u64| was_refused || is_bad_access && size < judges_memory;
        let was_killed = matches!(signal, SIGXCPU | SIGKILL) || says(NO_TIME);
        let lacked_time = |seconds: u64| {
            let limit = Duration::from_secs(seconds);
            // The kernel's count of time is not quite the one that it reports.
            was_killed && limit <= judge.time && run.time > limit / 2
        };
        let lacked_stack = |size: u64| size < judge.stack && (is_bad_access || says(NO_STACK));
        let suspects = [
            ("file size", 'f', self.file_size.is_some() && (signal == SIGXFSZ || says(NO_ROOM))),
            ("CPU time", 't', self.cpu_seconds.is_some_and(lacked_time)),
            ("processes", 'u', self.processes.is_some() && says(NO_THREAD)),
            ("open files", 'n', self.files.is_some() && says(NO_DESCRIPTOR)),
            ("virtual memory", 'v', self.address_space.is_some_and(lacked_memory)),
            ("data", 'd', self.data.is_some_and(lacked_memory)),
            ("the stack", 's', self.stack.is_some_and(lacked_stack)),
        ];
        suspects.into_iter().find_map(|(what, flag, fits)| fits.then(|| named(what, flag)))
    }

    /// The limit that made a call of gridcheck's own fail, in words.
    pub(crate) fn behind(&self, error: &io::Error) -> Option<String> {
        match error.raw_os_error()? {
            EFBIG if self.file_size.is_some() => Some(named("file size", 'f')),
            EAGAIN if self.processes.is_some() => Some(named("processes", 'u')),
            EMFILE => Some(named("open files", 'n')),
            _ => None,
        }
    }
}

fn named(what: &str, flag: char) -> String {
    format!("your shell's limit on {what} (ulimit -{flag})")
}

#[cfg(test)]
mod tests {
    use std::process::ExitStatus;

    use super::*;

    /// This limit does not bind root, and counts all of a user's processes, so no real run tests it.
    #[test]
    fn a_thread_that_cannot_start_is_blamed_on_a_low_limit_only() {
        let blamed = |processes, said| {
            let status = ExitStatus::from_raw(1 << 8);
            let run = Ended { status, time: Duration::ZERO, printed_bytes: 0, said };
            Shell { processes, ..Shell::default() }.to_blame(&run, Limits::TOOL)
        };
        let no_thread = "RuntimeError: can't start new thread";
        assert!(blamed(Some(50), no_thread).unwrap().contains("ulimit -u"));
        assert_eq!([blamed(None, no_thread), blamed(Some(50), "IndexError")], [None, None]);
    }
}
