//! Runs code under test in a forked child, so that a hang, an abort or a segmentation fault ends
//! only the child. A fork needs no entry point, so it serves a command, a test and a fuzzer alike.

#![allow(unsafe_code, reason = "fork, signals and timers have no safe form")]

use std::io::{self, BufRead, BufReader, PipeReader, PipeWriter, Read, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use nix::errno::Errno;
use nix::libc;
use nix::sys::resource::{Resource, setrlimit};
use nix::sys::signal::{self, SigHandler, Signal};
use nix::sys::wait::{WaitStatus, waitpid};
use nix::unistd::{self, ForkResult};
use serde_json::Value;

use crate::error::{Error, Result};
use crate::program::{Run, Verdict};

static IN_CHILD: AtomicBool = AtomicBool::new(false);
/// Another thread's child must not inherit the writing end of a pipe, and keep it open.
static FORKING: Mutex<()> = Mutex::new(());

/// The signals of a fault or a timer. A fuzzer or a sanitizer may have taken them over.
const FATAL: [Signal; 8] = {
    use Signal::*;
    [SIGPROF, SIGALRM, SIGABRT, SIGSEGV, SIGBUS, SIGILL, SIGTRAP, SIGFPE]
};

pub enum Isolated {
    /// With what it wrote to standard error.
    Returned(Value, String),
    Died(Run),
}

/// Runs `work` in a child, or at once if this is a child already.
pub fn run(work: impl FnOnce() -> Value) -> Result<Isolated> {
    if IN_CHILD.load(Relaxed) {
        return Ok(Isolated::Returned(work(), String::new()));
    }
    let (status, said) =
        fork(work).map_err(|cause| Error::new(format!("cannot start a process: {cause}")))?;
    let said = String::from_utf8_lossy(&said);
    let returned = said.rsplit_once('\0').and_then(|(errors, value)| {
        Some(Isolated::Returned(serde_json::from_str(value).ok()?, errors.to_owned()))
    });
    Ok(returned.unwrap_or_else(|| Isolated::Died(death(status, said.into_owned()))))
}

/// A copy of this process as it was at one time, which answers requests until this process ends. It
/// holds every file open that was open then, so it suits only a process with no other work.
pub struct Standby(PipeWriter, BufReader<PipeReader>);

impl Standby {
    pub fn start(answer: impl Fn(Value) -> Value) -> io::Result<Self> {
        let forking = FORKING.lock().unwrap_or_else(PoisonError::into_inner);
        let ((requests, asking), (replies, mut replying)) = (io::pipe()?, io::pipe()?);
        // SAFETY: as in `fork`.
        if unsafe { unistd::fork() }?.is_parent() {
            return Ok(Self(asking, BufReader::new(replies)));
        }
        drop((asking, replies, forking));
        // SAFETY: this installs no handler. libFuzzer's would report Ctrl-C a second time.
        let _ = unsafe { signal::signal(Signal::SIGINT, SigHandler::SigDfl) };
        let _ = catch_unwind(AssertUnwindSafe(|| -> io::Result<()> {
            let mut requests = BufReader::new(requests).lines();
            requests.try_for_each(|line| writeln!(replying, "{}", answer(line?.parse()?)))
        }));
        exit(0)
    }

    pub fn ask(&mut self, request: &Value) -> io::Result<Value> {
        let mut reply = String::new();
        self.0.write_all(format!("{request}\n").as_bytes())?;
        self.1.read_line(&mut reply)?;
        Ok(reply.parse()?)
    }
}

/// In a child, ends it if `work` takes more CPU time than this, or waits for far longer.
pub fn within<T>(limit: Duration, work: impl FnOnce() -> T) -> T {
    let set_timers = |cpu, clock| {
        if IN_CHILD.load(Relaxed) {
            set_timer(libc::ITIMER_PROF, cpu);
            set_timer(libc::ITIMER_REAL, clock);
        }
    };
    set_timers(limit, 20 * limit);
    let result = work();
    set_timers(Duration::ZERO, Duration::ZERO);
    result
}

/// In a child, makes a fatal signal write a backtrace first. That takes a good part of a second.
pub fn trace_death() {
    extern "C" fn trace(_signal: libc::c_int) {
        // None of this is safe in a handler, but the timer ends a child in which it goes wrong.
        handle_fatal(SigHandler::SigDfl);
        set_timer(libc::ITIMER_REAL, Duration::from_secs(20));
        write_errors(&std::backtrace::Backtrace::force_capture().to_string());
        exit(1);
    }
    handle_fatal(SigHandler::Handler(trace));
    handle_overflow_too();
}

/// Gives the present handler of SIGSEGV a stack of its own, without which it cannot run after this
/// thread's has overflowed. It serves one thread of a process.
pub fn handle_overflow_too() {
    const BYTES: usize = 1 << 20;
    static mut STACK: [u8; BYTES] = [0; BYTES];
    let stack = libc::stack_t { ss_sp: (&raw mut STACK).cast(), ss_flags: 0, ss_size: BYTES };
    // SAFETY: nothing else uses the static, zeros are a valid `sigaction`, and the handler stays.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaltstack(&stack, std::ptr::null_mut());
        libc::sigaction(libc::SIGSEGV, std::ptr::null(), &mut action);
        action.sa_flags |= libc::SA_ONSTACK;
        libc::sigaction(libc::SIGSEGV, &action, std::ptr::null_mut());
    }
}

/// Takes no lock, which a thread that the fork left behind might hold.
pub fn write_errors(text: &str) {
    let _ = unistd::write(io::stderr(), text.as_bytes());
}

/// The child's status, and its standard error followed by a NUL and what `work` returned.
fn fork(work: impl FnOnce() -> Value) -> io::Result<(Option<WaitStatus>, Vec<u8>)> {
    let forking = FORKING.lock().unwrap_or_else(PoisonError::into_inner);
    let (mut reader, writer) = io::pipe()?;
    // SAFETY: the child computes, writes to its pipe and exits. The only lock that it shares with
    // other threads is the allocator's, which the C library keeps usable across a fork.
    let ForkResult::Parent { child } = unsafe { unistd::fork() }? else { be_child(writer, work) };
    drop((writer, forking));

    let mut said = Vec::new();
    reader.read_to_end(&mut said)?;
    let mut waits = std::iter::repeat_with(|| waitpid(child, None));
    Ok((waits.find(|status| *status != Err(Errno::EINTR)).and_then(Result::ok), said))
}

fn be_child(mut pipe: PipeWriter, work: impl FnOnce() -> Value) -> ! {
    IN_CHILD.store(true, Relaxed);
    handle_fatal(SigHandler::SigDfl);
    let _ = (setrlimit(Resource::RLIMIT_CORE, 0, 0), unistd::dup2_stderr(&pipe));
    // A panic must not unwind into the frames of the parent.
    let value = catch_unwind(AssertUnwindSafe(work));
    let sent = value.is_ok_and(|value| pipe.write_all(format!("\0{value}").as_bytes()).is_ok());
    exit(i32::from(!sent))
}

fn death(status: Option<WaitStatus>, errors: String) -> Run {
    let crash = |how: &str| (Verdict::RuntimeError, how.to_owned());
    let (verdict, cause) = match status {
        Some(WaitStatus::Signaled(_, Signal::SIGPROF | Signal::SIGALRM, _)) => {
            (Verdict::TimeLimit, "It hung, or took far longer than the oracle.".to_owned())
        }
        Some(WaitStatus::Signaled(_, Signal::SIGABRT, _)) => crash("It aborted."),
        Some(WaitStatus::Signaled(_, Signal::SIGSEGV, _)) => {
            crash("It was ended by SIGSEGV (a bad memory access, or recursion without end).")
        }
        Some(WaitStatus::Signaled(_, other, _)) => crash(&format!("It was ended by {other}.")),
        _ => crash("It ended the process."),
    };
    Run { verdict, cause, errors, ..Run::finished(String::new()) }
}

fn handle_fatal(handler: SigHandler) {
    for fatal in FATAL {
        // SAFETY: this runs only in a child, and its one handler never returns.
        let _ = unsafe { signal::signal(fatal, handler) };
    }
}

/// Zero stops the timer.
fn set_timer(timer: libc::c_int, time: Duration) {
    let of = |it: Duration| libc::timeval {
        tv_sec: it.as_secs() as _,
        tv_usec: it.subsec_micros() as _,
    };
    let value = libc::itimerval { it_interval: of(Duration::ZERO), it_value: of(time) };
    // SAFETY: the first pointer is to a local, and the second may be null.
    unsafe { libc::setitimer(timer, &value, std::ptr::null_mut()) };
}

/// Without the exit handlers of the parent.
fn exit(status: i32) -> ! {
    // SAFETY: `_exit` takes an integer and does not return.
    unsafe { libc::_exit(status) }
}
