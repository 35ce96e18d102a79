//! A program with all that it starts, from its first instruction until none of it is left.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::os::windows::io::{AsRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, ExitStatus};
use std::sync::{Arc, Once};
use std::time::{Duration, Instant};
use std::{env, io, mem, thread};

use windows_sys::Win32::Foundation::{FALSE, HANDLE, NTSTATUS, WAIT_TIMEOUT};
use windows_sys::Win32::System::Diagnostics::Debug::{
    SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SetErrorMode,
};
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{
    CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED, GetCurrentProcess, OpenProcess,
    PROCESS_QUERY_LIMITED_INFORMATION, PROCESS_SYNCHRONIZE, WaitForSingleObject,
};

use super::job::{Job, owned};
use super::wine;
use crate::confinement::Confinement;
use crate::os::{Pipe, Pipes, Usage, Watchdog};

/// How long killed processes are waited for. Until they are gone, their files cannot be removed.
const TIME_TO_DIE: Duration = Duration::from_secs(5);

#[link(name = "ntdll")]
unsafe extern "system" {
    /// `ResumeThread` needs the first thread's handle, which the standard library keeps to itself.
    fn NtResumeProcess(process: HANDLE) -> NTSTATUS;
}

/// A process in a job of its own. Dropping it ends everything that it started.
pub(crate) struct Group {
    leader: Child,
    job: Job,
    /// The job's other processes so far, by id. While its handle is open, one that has ended still
    /// tells its peak of memory.
    others: RefCell<BTreeMap<u32, OwnedHandle>>,
    clock: wine::Clock,
    ended: Option<(ExitStatus, Usage)>,
}

impl Group {
    /// The stack is the one that the program was linked with, and nothing here can confine it.
    pub(crate) fn spawn(
        command: &mut Command,
        _stack: u64,
        cpu: Option<Duration>,
        _watchdog: &Arc<Watchdog>,
        confinement: Option<&Confinement>,
    ) -> io::Result<(Self, Pipes)> {
        prepare_this_process();
        // A last resort, which must not end a program that is still within the judge's limit.
        let job =
            Job::new(cpu.map(|cpu| cpu.saturating_add(Duration::from_secs(1)).saturating_mul(2)))?;
        put_own_folder_on_path(command);
        // It starts nothing before it is in the job. In a group of its own it is deaf to Ctrl-C, which
        // would otherwise look like a crash.
        command.creation_flags(CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP);
        let leader = match confinement {
            Some(confinement) => confinement.within(|| command.spawn())?,
            None => command.spawn()?,
        };
        let clock = wine::Clock::default();
        let mut group = Self { leader, job, others: RefCell::default(), clock, ended: None };
        group.job.add(group.leader.as_raw_handle())?;
        let pipes = Pipes {
            input: group.leader.stdin.take(),
            output: group.leader.stdout.take().map(Pipe::new).transpose()?,
            errors: group.leader.stderr.take().map(Pipe::new).transpose()?,
        };
        // SAFETY: the handle is open.
        match unsafe { NtResumeProcess(group.leader.as_raw_handle()) } {
            0.. => Ok((group, pipes)),
            status => Err(io::Error::other(format!("it cannot be resumed ({status:#010X})"))),
        }
    }

    pub(crate) fn has_exited(&self) -> bool {
        has_ended(self.leader.as_raw_handle(), Duration::ZERO)
    }

    /// What the leader and its descendants have used so far.
    pub(crate) fn usage(&self) -> Usage {
        let members = self.job.members();
        let (mut resident, mut peak) = (0, 0);
        for process in self.processes(&members) {
            let counters = memory_of(process);
            resident += counters.WorkingSetSize as u64;
            peak = peak.max(counters.PeakWorkingSetSize as u64);
        }
        let time = self.job.time().max(self.clock.time_of(&members));
        Usage { time, memory: resident.max(peak) }
    }

    pub(crate) fn leaders_peak_memory(&self) -> u64 {
        // The leader may be a launcher, such as Oracle's `java.exe`.
        let processes = self.processes(&self.job.members()).into_iter();
        processes.map(|process| memory_of(process).PeakWorkingSetSize as u64).max().unwrap_or(0)
    }

    pub(crate) fn hidden_memory(&self) -> u64 {
        super::hidden_memory()
    }

    /// Kills whatever is left, and returns the leader's status, and the job's CPU time and peak memory.
    pub(crate) fn end(&mut self) -> (ExitStatus, Usage) {
        if let Some(ended) = self.ended {
            return ended;
        }
        let used = self.usage();
        self.job.kill();
        // A leader that could not be put in the job is still suspended.
        let _ = self.leader.kill();
        let status = self.leader.wait().unwrap_or_default();
        let deadline = Instant::now() + TIME_TO_DIE;
        for process in self.others.get_mut().values() {
            has_ended(process.as_raw_handle(), deadline.saturating_duration_since(Instant::now()));
        }
        while !self.job.members().is_empty() && Instant::now() < deadline {
            thread::sleep(Duration::from_micros(200));
        }
        *self.ended.insert((status, used))
    }

    /// The leader, these members, and all that were members at an earlier call.
    fn processes(&self, members: &[u32]) -> Vec<HANDLE> {
        let mut others = self.others.borrow_mut();
        for &id in members {
            if id != self.leader.id() && !others.contains_key(&id) {
                let rights = PROCESS_QUERY_LIMITED_INFORMATION | PROCESS_SYNCHRONIZE;
                // SAFETY: it gives a new handle or null.
                let process = unsafe { owned(OpenProcess(rights, FALSE, id)) };
                others.extend(process.map(|process| (id, process)));
            }
        }
        others
            .values()
            .map(OwnedHandle::as_raw_handle)
            .chain([self.leader.as_raw_handle()])
            .collect()
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        self.end();
    }
}

fn prepare_this_process() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        // Programs inherit this. One that crashes or lacks a library would otherwise wait in a dialog.
        // SAFETY: it only sets flags.
        unsafe { SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX) };
        // If this process is killed, this job ends even a child that is not yet in a job of its own.
        if let Ok(job) = Job::new(None) {
            // SAFETY: it gives a constant.
            let _ = job.add(unsafe { GetCurrentProcess() });
            mem::forget(job);
        }
    });
}

/// A compiler's own programs look for their libraries on the PATH, and fail in silence without them.
fn put_own_folder_on_path(command: &mut Command) {
    let Some(folder) = Path::new(command.get_program()).parent().filter(|it| it.is_absolute())
    else {
        return;
    };
    let path = command.get_envs().find(|(name, _)| name.eq_ignore_ascii_case("PATH"));
    let rest = env::split_paths(path.and_then(|(_, value)| value).unwrap_or_default());
    if let Ok(path) = env::join_paths([folder.to_owned()].into_iter().chain(rest)) {
        command.env("PATH", path);
    }
}

fn has_ended(process: HANDLE, wait: Duration) -> bool {
    // SAFETY: the call checks the handle.
    unsafe { WaitForSingleObject(process, wait.as_millis() as u32) != WAIT_TIMEOUT }
}

/// All zeros if Windows does not tell.
fn memory_of(process: HANDLE) -> PROCESS_MEMORY_COUNTERS {
    let mut counters = PROCESS_MEMORY_COUNTERS::default();
    // SAFETY: the call checks the handle, and writes at most that many bytes.
    unsafe { K32GetProcessMemoryInfo(process, &mut counters, size_of_val(&counters) as u32) };
    counters
}
