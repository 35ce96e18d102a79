//! A program with all that it starts, from its first instruction until none of it is left.

use std::io;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use nix::errno::Errno;
use nix::libc;
use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::signal::{Signal::SIGKILL, kill, killpg};
use nix::sys::wait::waitpid;
use nix::unistd::{Pid, getpgid, getpgrp};

use crate::confinement::Confinement;
use crate::os::unix::{processes, spawn};
use crate::os::{Pipe, Pipes, Usage, Watchdog};

/// In the environment of a group, so that a process which leaves it is still known as its own.
const MARK: &str = "GRIDCHECK_RUN";
const MAX_RSS_UNIT: u64 = if cfg!(target_os = "macos") { 1 } else { 1024 };

/// A process in a group of its own. Dropping it ends everything that it started.
pub(crate) struct Group {
    leader: Pid,
    mark: String,
    hidden_memory: u64,
    watchdog: Arc<Watchdog>,
    ended: Option<(ExitStatus, Usage)>,
}

impl Group {
    pub(crate) fn spawn(
        command: &mut Command,
        stack: u64,
        cpu: Option<Duration>,
        watchdog: &Arc<Watchdog>,
        confinement: Option<&Confinement>,
    ) -> io::Result<(Self, Pipes)> {
        static GROUPS: AtomicU64 = AtomicU64::new(0);
        #[cfg(target_os = "linux")]
        let _ = nix::sys::prctl::set_child_subreaper(true);
        let mark = format!("{}.{}", Pid::this(), GROUPS.fetch_add(1, Relaxed));
        command.env(MARK, &mark).process_group(0);
        let child = match confinement {
            Some(confinement) => confinement.within(|| spawn::limited(command, stack, cpu))?,
            None => spawn::limited(command, stack, cpu)?,
        };
        let leader = Pid::from_raw(child.id() as i32);
        watchdog.watch(leader);

        let hidden_memory = hidden_memory();
        let group = Self { leader, mark, hidden_memory, watchdog: watchdog.clone(), ended: None };
        let output = child.stdout.map(Pipe::new);
        Ok((group, Pipes { input: child.stdin, output, errors: child.stderr.map(Pipe::new) }))
    }

    /// The leader is left unreaped, so its id cannot pass to another process before `end`.
    pub(crate) fn has_exited(&self) -> bool {
        let flags = libc::WEXITED | libc::WNOHANG | libc::WNOWAIT;
        // SAFETY: all zeros are a valid `siginfo_t`, which outlives the call that fills it.
        unsafe {
            let mut info: libc::siginfo_t = std::mem::zeroed();
            // nix has no `waitid` on macOS.
            libc::waitid(libc::P_PID, self.leader.as_raw() as libc::id_t, &mut info, flags) != 0
                || info.si_signo != 0
        }
    }

    /// What the leader and its descendants have used so far.
    pub(crate) fn usage(&self) -> Usage {
        processes::usage(self.leader)
    }

    pub(crate) fn leaders_peak_memory(&self) -> u64 {
        processes::peak_memory(self.leader)
    }

    /// [`Self::end`] cannot report a peak up to this. Until it becomes the program, the leader
    /// has this process's memory, and Linux counts that toward its peak.
    pub(crate) fn hidden_memory(&self) -> u64 {
        self.hidden_memory
    }

    /// Kills whatever is left, and returns the leader's status, CPU time and peak memory.
    pub(crate) fn end(&mut self) -> (ExitStatus, Usage) {
        if let Some(ended) = self.ended {
            return ended;
        }
        let _ = (killpg(self.leader, SIGKILL), kill(self.leader, SIGKILL));
        self.watchdog.forget(self.leader);
        let (status, mut used) = reap(self.leader).unwrap_or_default();
        if used.memory <= self.hidden_memory {
            used.memory = 0;
        }
        while waitpid(Pid::from_raw(-self.leader.as_raw()), None).is_ok() {}
        // A process that left the group has, as an orphan, become a child of this one.
        let mark = format!("{MARK}={}", self.mark);
        end_each(|| processes::adopted_with(&mark));
        *self.ended.insert((status, used))
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        self.end();
    }
}

/// [`Group::hidden_memory`] of a program that starts now.
pub(crate) fn hidden_memory() -> u64 {
    let own_peak = getrusage(UsageWho::RUSAGE_SELF).map_or(0, |it| it.max_rss() as u64);
    // The kernel's count is only approximate.
    let own_peak = own_peak * MAX_RSS_UNIT + (2 << 20);
    if cfg!(target_os = "linux") { own_peak } else { 0 }
}

/// The children that this process had at some time.
pub(crate) struct Children(Vec<Pid>);

impl Children {
    pub(crate) fn now() -> Self {
        Self(processes::children(Pid::this()))
    }

    /// Ends those gained since. One in this process's own group did not come from a `Group`.
    pub(crate) fn end_newer(&self) {
        let is_new =
            |child: &Pid| !self.0.contains(child) && getpgid(Some(*child)) != Ok(getpgrp());
        end_each(|| Self::now().0.into_iter().find(is_new));
    }
}

/// Ending a child may bring its own children, so the next is looked for each time.
fn end_each(next_child: impl Fn() -> Option<Pid>) {
    while next_child().is_some_and(|child| kill(child, SIGKILL).is_ok() && reap(child).is_some()) {}
}

/// nix has no `wait4`, which alone gives the figures of one child.
fn reap(child: Pid) -> Option<(ExitStatus, Usage)> {
    // SAFETY: all zeros are a valid `rusage`.
    let (mut status, mut used) = (0, unsafe { std::mem::zeroed::<libc::rusage>() });
    // SAFETY: both pointers are to locals that outlive the call.
    while unsafe { libc::wait4(child.as_raw(), &mut status, 0, &mut used) } < 0 {
        if Errno::last() != Errno::EINTR {
            return None;
        }
    }
    let time = |it: libc::timeval| Duration::new(it.tv_sec as u64, it.tv_usec as u32 * 1000);
    let (time, memory) = (time(used.ru_utime) + time(used.ru_stime), used.ru_maxrss as u64);
    Some((ExitStatus::from_raw(status), Usage { time, memory: memory * MAX_RSS_UNIT }))
}
