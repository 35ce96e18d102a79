//! All that is particular to Unix: process groups, their use of resources, and waiting on pipes.
//!
//! Live figures and escaped processes are read from Linux's `/proc`. Elsewhere those reads find
//! nothing, and the limits are judged when the program ends.

use std::fs::{self, File};
use std::io;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Command, ExitStatus};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use libc::pid_t;

/// In the environment of a group, so that a process which leaves it is still known as its own.
const MARK: &str = "GRIDCHECK_RUN";

#[derive(Clone, Copy, Default)]
pub(crate) struct Usage {
    pub(crate) time: Duration,
    pub(crate) memory: u64,
}

/// A process in a group of its own. Dropping it ends everything that it started.
pub(crate) struct Group {
    leader: pid_t,
    mark: String,
    ended: Option<(ExitStatus, Usage)>,
}

/// The leader's standard input, output and error, where they are pipes.
pub(crate) type Pipes = [Option<File>; 3];

impl Group {
    /// `cpu` is a last resort that the kernel enforces even if this process is killed.
    pub(crate) fn spawn(
        command: &mut Command,
        stack: u64,
        cpu: Option<Duration>,
    ) -> io::Result<(Self, Pipes)> {
        static GROUPS: AtomicU64 = AtomicU64::new(0);
        #[cfg(target_os = "linux")]
        // SAFETY: this option takes one integer, and no memory.
        unsafe {
            libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1);
        }
        // SAFETY: the default action is no handler. If ignored, as a parent may have left it, this
        // signal would make the kernel discard every exit status.
        unsafe { libc::signal(libc::SIGCHLD, libc::SIG_DFL) };
        let mark = format!("{}.{}", std::process::id(), GROUPS.fetch_add(1, Relaxed));
        let seconds = cpu.map_or(libc::RLIM_INFINITY, |cpu| cpu.as_secs() + 2);
        let limits =
            [(libc::RLIMIT_CORE, 0), (libc::RLIMIT_STACK, stack), (libc::RLIMIT_CPU, seconds)];
        // SAFETY: between fork and exec, the closure makes only system calls on its own stack.
        unsafe {
            command.pre_exec(move || {
                for (resource, wanted) in limits {
                    let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
                    libc::getrlimit(resource, &mut limit);
                    limit.rlim_cur = wanted.min(limit.rlim_max);
                    libc::setrlimit(resource, &limit);
                }
                Ok(())
            });
        }
        let child = command.env(MARK, &mark).process_group(0).spawn()?;
        let group = Self { leader: child.id() as pid_t, mark, ended: None };
        let pipes = [
            child.stdin.map(OwnedFd::from),
            child.stdout.map(OwnedFd::from),
            child.stderr.map(OwnedFd::from),
        ];
        Ok((group, pipes.map(|pipe| pipe.map(File::from))))
    }

    /// The leader is left unreaped, so its id cannot pass to another process before `end`.
    pub(crate) fn has_exited(&self) -> bool {
        let flags = libc::WEXITED | libc::WNOHANG | libc::WNOWAIT;
        // SAFETY: all zeros are a valid `siginfo_t`, which outlives the call that fills it.
        unsafe {
            let mut info: libc::siginfo_t = std::mem::zeroed();
            libc::waitid(libc::P_PID, self.leader as libc::id_t, &mut info, flags) != 0
                || info.si_signo != 0
        }
    }

    /// What the leader and its descendants have used so far.
    pub(crate) fn usage(&self) -> Usage {
        // SAFETY: `sysconf` takes and returns an integer.
        let [ticks_a_second, page] = [libc::_SC_CLK_TCK, libc::_SC_PAGESIZE]
            .map(|name| unsafe { libc::sysconf(name) } as u64);
        let (mut usage, mut pending) = (Usage::default(), vec![self.leader]);
        while let Some(process) = pending.pop() {
            pending.extend(children(process));
            let stat = fs::read(format!("/proc/{process}/stat")).unwrap_or_default();
            let stat = String::from_utf8_lossy(&stat);
            // The fields from the third on follow the name, which may hold spaces.
            let fields: Vec<_> =
                stat.rsplit(')').next().unwrap_or_default().split_whitespace().collect();
            let field = |number: usize| {
                fields.get(number - 3).and_then(|it| it.parse::<u64>().ok()).unwrap_or(0)
            };
            usage.time +=
                Duration::from_millis((14..=17).map(field).sum::<u64>() * 1000 / ticks_a_second);
            usage.memory += field(24) * page;
        }
        usage
    }

    /// Kills whatever is left, and returns the leader's status, CPU time and peak memory.
    pub(crate) fn end(&mut self) -> (ExitStatus, Usage) {
        if let Some(ended) = self.ended {
            return ended;
        }
        kill(-self.leader);
        kill(self.leader);
        let ended = reap(self.leader).unwrap_or_default();
        while reap(-self.leader).is_some() {}
        while let Some(stray) = self.stray() {
            kill(stray);
            reap(stray);
        }
        *self.ended.insert(ended)
    }

    /// A process that left the group. As an orphan it has become a child of this process.
    fn stray(&self) -> Option<pid_t> {
        let (own, mark) = (std::process::id() as pid_t, format!("{MARK}={}", self.mark));
        children_of_thread(Path::new(&format!("/proc/{own}/task/{own}"))).into_iter().find(
            |child| {
                let environment = fs::read(format!("/proc/{child}/environ")).unwrap_or_default();
                environment.split(|&byte| byte == 0).any(|entry| entry == mark.as_bytes())
            },
        )
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        self.end();
    }
}

/// The children that this process had at some time.
pub(crate) struct Children(Vec<pid_t>);

impl Children {
    pub(crate) fn now() -> Self {
        Self(children(std::process::id() as pid_t))
    }

    /// Ends those gained since. One in this process's own group did not come from a `Group`.
    pub(crate) fn end_newer(&self) {
        // SAFETY: `getpgid` takes and returns an integer.
        let is_apart = |child: pid_t| unsafe { libc::getpgid(child) != libc::getpgid(0) };
        while let Some(child) =
            Self::now().0.into_iter().find(|&it| !self.0.contains(&it) && is_apart(it))
        {
            kill(child);
            if reap(child).is_none() {
                break;
            }
        }
    }
}

fn children(process: pid_t) -> Vec<pid_t> {
    let threads = fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten();
    threads.flat_map(|thread| children_of_thread(&thread.path())).collect()
}

fn children_of_thread(thread: &Path) -> Vec<pid_t> {
    let list = fs::read_to_string(thread.join("children")).unwrap_or_default();
    list.split_whitespace().flat_map(str::parse).collect()
}

/// A negative id is a group.
fn kill(id: pid_t) {
    // SAFETY: `kill` takes no memory. The id is that of an unreaped child, or of its group.
    unsafe { libc::kill(id, libc::SIGKILL) };
}

fn reap(id: pid_t) -> Option<(ExitStatus, Usage)> {
    // SAFETY: all zeros are a valid `rusage`.
    let (mut status, mut used) = (0, unsafe { std::mem::zeroed::<libc::rusage>() });
    // SAFETY: both pointers are to locals that outlive the call.
    while unsafe { libc::wait4(id, &mut status, 0, &mut used) } < 0 {
        if io::Error::last_os_error().kind() != io::ErrorKind::Interrupted {
            return None;
        }
    }
    let time = |it: libc::timeval| Duration::new(it.tv_sec as u64, it.tv_usec as u32 * 1000);
    let memory = used.ru_maxrss as u64 * if cfg!(target_os = "macos") { 1 } else { 1024 };
    Some((
        ExitStatus::from_raw(status),
        Usage { time: time(used.ru_utime) + time(used.ru_stime), memory },
    ))
}

/// Which of the pipes can be read without blocking, after waiting for one at most this long.
pub(crate) fn readable<const N: usize>(pipes: [Option<&File>; N], wait: Duration) -> [bool; N] {
    let mut polled = pipes.map(|pipe| libc::pollfd {
        fd: pipe.map_or(-1, File::as_raw_fd),
        events: libc::POLLIN,
        revents: 0,
    });
    // SAFETY: the pointer and the length are those of a local array.
    unsafe { libc::poll(polled.as_mut_ptr(), N as libc::nfds_t, wait.as_millis() as libc::c_int) };
    polled.map(|pipe| pipe.revents != 0)
}

/// Such as "It exited with status 3."
pub(crate) fn describe(status: ExitStatus) -> String {
    let signal = match status.signal() {
        None => return format!("It exited with status {}.", status.code().unwrap_or(-1)),
        Some(libc::SIGSEGV) => "SIGSEGV (a bad memory access, or recursion without end)",
        Some(libc::SIGBUS) => "SIGBUS (a bad memory access)",
        Some(libc::SIGABRT) => "SIGABRT (a failed assertion, or an uncaught exception)",
        Some(libc::SIGFPE) => "SIGFPE (a division by zero)",
        Some(libc::SIGILL | libc::SIGTRAP) => "a trap (often a function that returns no value)",
        Some(number) => &format!("signal {number}"),
    };
    format!("It was ended by {signal}.")
}

pub(crate) fn make_executable(path: &Path) -> io::Result<()> {
    fs::set_permissions(path, fs::Permissions::from_mode(0o700))
}
