//! The timers and signals that end a child, and what its end is called.

use std::fs::File;
use std::io::Write;
use std::mem::ManuallyDrop;
use std::os::fd::FromRawFd;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Duration;

use libc::{SIGABRT, SIGALRM, SIGBUS, SIGFPE, SIGILL, SIGPROF, SIGSEGV, SIGTRAP, c_int};

use crate::isolate::limit::{HUNG, LEAST_SHARE, Limit, WAITED};
use crate::program::{Run, Verdict};

pub(super) const FAULTS: [c_int; 6] = [SIGABRT, SIGSEGV, SIGBUS, SIGILL, SIGTRAP, SIGFPE];
const TIMERS: [c_int; 2] = [SIGPROF, SIGALRM];

/// Whether another process waits to tell of this one's death.
static IS_EXPENDABLE: AtomicBool = AtomicBool::new(false);
/// In microseconds: what was left of the CPU limit when the clock was last wound, and the idle limit.
static LAST_CPU_LEFT: AtomicU64 = AtomicU64::new(0);
static IDLE_LIMIT: AtomicU64 = AtomicU64::new(0);
/// In microseconds, it cuts every idle limit of this process short.
static MAX_IDLE: AtomicU64 = AtomicU64::new(u64::MAX);

/// Zero stops them.
pub(crate) fn set_timers(limit: Limit) {
    if IS_EXPENDABLE.load(Relaxed) {
        set_timer(libc::ITIMER_PROF, limit.cpu);
        let idle = (limit.idle.as_micros() as u64).min(MAX_IDLE.load(Relaxed));
        set_timer(libc::ITIMER_REAL, Duration::from_micros(idle));
        LAST_CPU_LEFT.store(limit.cpu.as_micros() as u64, Relaxed);
        IDLE_LIMIT.store(idle, Relaxed);
    }
}

/// On a busy machine the clock runs out first even for a call that computes, and then it is wound again.
extern "C" fn end_if_idle(signal: c_int) {
    // SAFETY: zeros are a valid timer, and the pointer is to a local.
    let left = unsafe {
        let mut timer: libc::itimerval = std::mem::zeroed();
        libc::getitimer(libc::ITIMER_PROF, &mut timer);
        timer.it_value.tv_sec as u64 * 1_000_000 + timer.it_value.tv_usec as u64
    };
    let used = LAST_CPU_LEFT.swap(left, Relaxed).saturating_sub(left);
    let idle = IDLE_LIMIT.load(Relaxed);
    if used * LEAST_SHARE > idle {
        return set_timer(libc::ITIMER_REAL, Duration::from_micros(idle));
    }
    // SAFETY: both may be called in a handler.
    unsafe {
        libc::signal(signal, libc::SIG_DFL);
        libc::raise(signal);
    }
}

/// Zero stops the timer.
fn set_timer(timer: c_int, time: Duration) {
    let of = |it: Duration| libc::timeval {
        tv_sec: it.as_secs() as _,
        tv_usec: it.subsec_micros() as _,
    };
    let value = libc::itimerval { it_interval: of(Duration::ZERO), it_value: of(time) };
    // SAFETY: the first pointer is to a local, and the second may be null.
    unsafe { libc::setitimer(timer, &value, std::ptr::null_mut()) };
}

/// Lets timers end this process, and keeps its death from leaving a core file.
pub(super) fn become_expendable() {
    IS_EXPENDABLE.store(true, Relaxed);
    restore(&[SIGPROF, libc::SIGINT]);
    handle(SIGALRM, end_if_idle);
    // SAFETY: the pointer is to a temporary that outlives the call.
    unsafe { libc::setrlimit(libc::RLIMIT_CORE, &libc::rlimit { rlim_cur: 0, rlim_max: 0 }) };
}

/// A fuzzer or a sanitizer may have taken these signals over.
pub(super) fn restore_faults() {
    restore(&FAULTS);
}

fn restore(signals: &[c_int]) {
    for &signal in signals {
        // SAFETY: this installs no handler.
        unsafe { libc::signal(signal, libc::SIG_DFL) };
    }
}

pub(super) fn never_idle_beyond(time: Duration) {
    MAX_IDLE.store(time.as_micros() as u64, Relaxed);
}

/// Whether this is a child, whose standard error its parent reads.
pub(crate) fn is_expendable() -> bool {
    IS_EXPENDABLE.load(Relaxed)
}

/// In a child, makes a fatal signal write a backtrace first. That takes a good part of a second.
pub fn trace_death() {
    extern "C" fn trace(_signal: c_int) {
        // None of this is safe in a handler, but the timer ends a child in which it goes wrong.
        restore_faults();
        restore(&TIMERS);
        MAX_IDLE.store(u64::MAX, Relaxed);
        set_timers(Limit { cpu: Duration::ZERO, idle: Duration::from_secs(10) });
        write_errors(&std::backtrace::Backtrace::force_capture().to_string());
        exit(1);
    }
    give_handlers_a_stack();
    for signal in FAULTS.into_iter().chain(TIMERS) {
        handle(signal, trace);
    }
}

/// Installs a handler, and returns what it replaces.
pub(super) fn handle(signal: c_int, handler: extern "C" fn(c_int)) -> libc::sigaction {
    // SAFETY: zeros are a valid `sigaction`, and both pointers are to locals.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        let mut previous = action;
        action.sa_sigaction = handler as libc::sighandler_t;
        action.sa_flags = libc::SA_ONSTACK | libc::SA_NODEFER | libc::SA_RESTART;
        libc::sigaction(signal, &action, &mut previous);
        previous
    }
}

/// Without a stack of its own, no handler can run after this thread's has overflowed. It is a static,
/// since a sanitizer would report memory that only the kernel points to as a leak.
pub(super) fn give_handlers_a_stack() {
    const BYTES: usize = 1 << 20;
    static mut STACK: [u8; BYTES] = [0; BYTES];
    let stack = libc::stack_t { ss_sp: (&raw mut STACK).cast(), ss_flags: 0, ss_size: BYTES };
    // SAFETY: nothing else uses the static, and one thread of a process calls the code under test.
    unsafe { libc::sigaltstack(&stack, std::ptr::null_mut()) };
}

/// Takes no lock, which a thread that the fork left behind might hold.
pub fn write_errors(text: &str) {
    // SAFETY: the descriptor stays open, since the file is never dropped.
    let mut errors = ManuallyDrop::new(unsafe { File::from_raw_fd(libc::STDERR_FILENO) });
    let _ = errors.write_all(text.as_bytes());
}

/// Without the exit handlers of the parent.
pub(super) fn exit(status: i32) -> ! {
    // SAFETY: `_exit` takes an integer and does not return.
    unsafe { libc::_exit(status) }
}

/// Whether a child was ended for waiting, and not for computing.
pub(super) fn waited_too_long(status: ExitStatus) -> bool {
    status.signal() == Some(SIGALRM)
}

/// The run of a child that ended so, after it wrote these errors.
pub(super) fn death(status: ExitStatus, errors: String) -> Run {
    let verdict = match status.signal() {
        Some(SIGPROF | SIGALRM) => Verdict::TimeLimit,
        _ => Verdict::RuntimeError,
    };
    let cause = match status.signal() {
        Some(SIGPROF) => HUNG.to_owned(),
        Some(SIGALRM) => WAITED.to_owned(),
        Some(SIGABRT) if errors.contains("has overflowed its stack") => {
            "It overflowed its stack.".to_owned()
        }
        Some(SIGABRT) => "It aborted.".to_owned(),
        Some(SIGSEGV) => {
            "It was ended by SIGSEGV (a bad memory access, or a stack overflow).".to_owned()
        }
        Some(_) => format!("It was ended by {status}."),
        None => "It ended the process.".to_owned(),
    };
    Run { verdict, cause, errors, ..Run::default() }
}
