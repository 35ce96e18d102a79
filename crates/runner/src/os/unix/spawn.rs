//! Starts a process under the kernel's limits.
//!
//! To set them in the child would take a `fork`, which costs a quarter of a small program's run, and
//! more as this process grows. So they are set here, and inherited through `posix_spawn`.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use std::sync::{PoisonError, RwLock};
use std::time::Duration;

use nix::errno::Errno;
use nix::sys::resource::{Resource, getrlimit, setrlimit};

use crate::os::unix::ulimit::SHELL;

/// This process's limit on the stack, which is read-locked by whoever is passing it on.
static STACK: RwLock<u64> = RwLock::new(0);

/// The process gets this stack and dumps no core. `cpu` is a last resort.
pub(super) fn limited(
    command: &mut Command,
    stack: u64,
    cpu: Option<Duration>,
) -> io::Result<Child> {
    let current = STACK.read().unwrap_or_else(PoisonError::into_inner);
    let child = if *current == stack {
        start(command)?
    } else {
        drop(current);
        let mut current = STACK.write().unwrap_or_else(PoisonError::into_inner);
        for (resource, wanted) in [(Resource::RLIMIT_CORE, 0), (Resource::RLIMIT_STACK, stack)] {
            // A system that refuses leaves the program the usual limit.
            let _ = getrlimit(resource).and_then(|(_, hard)| setrlimit(resource, wanted, hard));
        }
        *current = stack;
        start(command)?
    };
    if let Some(cpu) = cpu {
        // The kernel counts toward this limit in ticks, which on a busy machine stray far from
        // the exact time. It must not end a program that is still within the judge's limit.
        let seconds = 2 * cpu.as_secs() + 2;
        // A lower limit of the user's own stays.
        if SHELL.cpu_seconds.is_none_or(|own| own > seconds) {
            limit_cpu(&child, seconds);
        }
    }
    Ok(child)
}

fn start(command: &mut Command) -> io::Result<Child> {
    match command.spawn() {
        // Only `execvp` hands a script that has no `#!` to the shell, and any hook brings that back.
        Err(error) if error.raw_os_error() == Some(Errno::ENOEXEC as i32) => {
            // SAFETY: the hook does nothing.
            unsafe { command.pre_exec(|| Ok(())) }.spawn()
        }
        result => result,
    }
}

/// It is a hard limit, because Go ignores the signal of a soft one.
#[cfg(target_os = "linux")]
fn limit_cpu(child: &Child, seconds: u64) {
    use nix::libc::{RLIMIT_CPU, prlimit, rlimit};
    let limit = rlimit { rlim_cur: seconds, rlim_max: seconds };
    // SAFETY: it reads a local and writes nothing. The child is unreaped, so the id is still its own.
    unsafe { prlimit(child.id() as i32, RLIMIT_CPU, &limit, std::ptr::null_mut()) };
}

#[cfg(not(target_os = "linux"))]
fn limit_cpu(_child: &Child, _seconds: u64) {}
