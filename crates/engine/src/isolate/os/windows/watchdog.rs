//! A thread that watches another one's time, and stops it at a point where that does no harm.
//!
//! The watched thread may be suspended at any instruction, so the two share nothing but atomics.

use std::hint::black_box;
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::SeqCst;
use std::time::{Duration, Instant};
use std::{io, mem, thread};

use windows_sys::Win32::Foundation::FILETIME;
use windows_sys::Win32::System::Diagnostics::Debug::{
    CONTEXT, CONTEXT_CONTROL_AMD64, GetThreadContext, IsDebuggerPresent, SetThreadContext,
};
use windows_sys::Win32::System::Threading::{
    GetCurrentThreadId, GetThreadTimes, OpenThread, ResumeThread, SuspendThread, THREAD_ALL_ACCESS,
};

use super::faults::{TRAP_FLAG, divert, on_endless_wait};
use super::{give_up, image};
use crate::isolate::limit::{LEAST_SHARE, Limit};

const LOOK_EVERY: Duration = Duration::from_millis(10);
const MOMENT: Duration = Duration::from_millis(1);
/// How long a suspended thread is kept while its locks are tried.
const PROBE_TIME: Duration = Duration::from_millis(30);
/// How long a thread may take to be stopped.
const STOP_TIME: Duration = Duration::from_secs(20);

pub(super) struct Watchdog(Arc<Watched>);

struct Watched {
    thread: OwnedHandle,
    id: u32,
    name: String,
    /// It changes whenever the limits do.
    turn: AtomicU64,
    /// In microseconds, or zero for no limit.
    cpu: AtomicU64,
    idle: AtomicU64,
}

/// The system wants more alignment than the type has.
#[repr(C, align(16))]
#[derive(Default)]
struct Registers(CONTEXT);

impl Watchdog {
    /// It watches the calling thread until it is dropped.
    pub(super) fn start() -> io::Result<Self> {
        // SAFETY: neither takes a pointer.
        let (id, handle) = unsafe {
            (GetCurrentThreadId(), OpenThread(THREAD_ALL_ACCESS, 0, GetCurrentThreadId()))
        };
        if handle.is_null() {
            return Err(io::Error::last_os_error());
        }
        // SAFETY: the handle is new.
        let thread = unsafe { OwnedHandle::from_raw_handle(handle) };
        let name = thread::current().name().unwrap_or("a thread").to_owned();
        let (turn, cpu, idle) = Default::default();
        let watched = Arc::new(Watched { thread, id, name, turn, cpu, idle });
        let shared = Arc::clone(&watched);
        thread::Builder::new().spawn(move || watch(&shared))?;
        Ok(Self(watched))
    }

    pub(super) fn set(&self, limit: Option<Limit>) {
        let Limit { cpu, idle } = limit.unwrap_or(Limit::of(Duration::ZERO));
        self.0.turn.fetch_add(1, SeqCst);
        self.0.idle.store(idle.as_micros() as u64, SeqCst);
        self.0.cpu.store(cpu.as_micros() as u64, SeqCst);
    }

    pub(super) fn limit(&self) -> Limit {
        let [cpu, idle] =
            [&self.0.cpu, &self.0.idle].map(|it| Duration::from_micros(it.load(SeqCst)));
        Limit { cpu, idle }
    }

    /// After a death. With one of these locks held for ever, the test could never tell of its failure.
    pub(super) fn demand_free_locks(&self) {
        if !Probe::start().gets_through(STOP_TIME) {
            self.0.give_up("crashed while it printed or allocated, and left a lock held");
        }
    }
}

fn watch(watched: &Arc<Watched>) {
    let is_wanted = || Arc::strong_count(watched) > 1;
    while is_wanted() {
        let turn = watched.turn.load(SeqCst);
        let cpu_at_start = watched.cpu_time();
        let (mut wound, mut cpu_when_wound) = (Instant::now(), cpu_at_start);
        loop {
            thread::sleep(LOOK_EVERY);
            let (cpu, idle) = (watched.cpu.load(SeqCst), watched.idle.load(SeqCst));
            // SAFETY: this takes no pointer. A debugger stops the clock's time, and takes the trap.
            if cpu == 0 || !watched.is_in(turn) || unsafe { IsDebuggerPresent() } != 0 {
                break;
            }
            let used = watched.cpu_time();
            if used - cpu_at_start > cpu {
                break watched.stop(turn, false);
            }
            if wound.elapsed() > Duration::from_micros(idle) {
                if (used - cpu_when_wound) * LEAST_SHARE <= idle {
                    break watched.stop(turn, true);
                }
                // On a busy machine the clock runs out first even for a call that computes.
                (wound, cpu_when_wound) = (Instant::now(), used);
            }
        }
    }
}

impl Watched {
    fn is_in(&self, turn: u64) -> bool {
        self.turn.load(SeqCst) == turn
    }

    /// In microseconds.
    fn cpu_time(&self) -> u64 {
        let mut times = [FILETIME::default(); 4];
        let [created, ended, kernel, user] = &mut times;
        // SAFETY: the pointers are to locals.
        unsafe { GetThreadTimes(self.thread.as_raw_handle(), created, ended, kernel, user) };
        let ticks =
            |it: &FILETIME| u64::from(it.dwHighDateTime) << 32 | u64::from(it.dwLowDateTime);
        (ticks(kernel) + ticks(user)) / 10
    }

    /// Ends the call of this turn, unless it ends by itself first.
    fn stop(&self, turn: u64, is_waiting: bool) {
        let (probe, started) = (Probe::start(), Instant::now());
        let mut is_doomed = false;
        while self.is_in(turn) {
            if started.elapsed() > STOP_TIME {
                self.give_up("hangs at a place where it cannot be stopped, as in a `join`");
            }
            is_doomed = is_doomed || self.try_to_stop(turn, is_waiting, &probe);
            if is_doomed && is_waiting {
                self.wake();
            }
            thread::sleep(MOMENT);
        }
    }

    /// Nothing is allocated while the thread is suspended, since it may hold the heap's lock.
    fn try_to_stop(&self, turn: u64, is_waiting: bool, probe: &Probe) -> bool {
        let thread = self.thread.as_raw_handle();
        let Registers(context) = &mut Registers::default();
        context.ContextFlags = CONTEXT_CONTROL_AMD64;
        // SAFETY: the context is an aligned local. While the turn lasts the thread is on its fiber, which
        // may be abandoned.
        unsafe {
            SuspendThread(thread);
            let is_safe = GetThreadContext(thread, context) != 0
                && self.is_in(turn)
                && (is_waiting || image::has_code_at(context.Rip))
                && probe.gets_through(PROBE_TIME);
            if is_waiting {
                divert(context, on_endless_wait);
            } else {
                context.EFlags |= TRAP_FLAG;
            }
            let is_stopped = is_safe && SetThreadContext(thread, context) != 0;
            ResumeThread(thread);
            is_stopped
        }
    }

    /// Ends a wait for any of Rust's locks or channels.
    fn wake(&self) {
        type Alert = extern "system" fn(usize) -> i32;
        if let Some(alert) = image::exported(c"ntdll.dll", c"NtAlertThreadByThreadId") {
            // SAFETY: this is its signature.
            unsafe { mem::transmute::<usize, Alert>(alert)(self.id as usize) };
        }
    }

    fn give_up(&self, deed: &str) -> ! {
        let end = ". On Windows the process cannot go on from there, so the input is not shrunk.";
        give_up(&["in ", &self.name, ", the code under test ", deed, end])
    }
}

/// A thread that takes the locks of the heap and of both streams over and over, and counts its rounds.
/// It shares the test harness's capture with the thread that starts it.
struct Probe(Arc<AtomicU64>);

impl Probe {
    fn start() -> Self {
        let rounds = Arc::new(AtomicU64::new(0));
        let counted = Arc::clone(&rounds);
        // With no thread it never gets through, which is told as an error.
        let _ = thread::Builder::new().spawn(move || {
            while Arc::strong_count(&counted) > 1 {
                print!("{}", black_box(""));
                eprint!("{}", black_box(""));
                black_box(Vec::<u8>::with_capacity(1 << 16));
                counted.fetch_add(1, SeqCst);
                thread::sleep(MOMENT);
            }
        });
        Self(rounds)
    }

    /// Whether it makes a whole round in this time.
    fn gets_through(&self, time: Duration) -> bool {
        let (wanted, started) = (self.0.load(SeqCst) + 2, Instant::now());
        while self.0.load(SeqCst) < wanted {
            if started.elapsed() > time {
                return false;
            }
            thread::sleep(MOMENT);
        }
        true
    }
}
