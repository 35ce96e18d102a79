//! A fork that is made before a fuzzer's first case, and explains the one that hangs or crashes.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, Mutex, OnceLock};
use std::thread;
use std::time::{Duration, Instant};

use libc::c_int;

use super::host;
use super::process::Process;
use super::signals::{self, FAULTS, write_errors};
use crate::isolate::guard::Cases;
use crate::isolate::message::{Reply, Serve};
use crate::lock;

/// libFuzzer waits twenty minutes for a hang, so a thread looks this often whether a case is overdue.
const LOOK_EVERY: Duration = Duration::from_millis(200);
/// How many looks a crash is held up for its explanation.
const MAX_LOOKS: u32 = 600;

/// Whether the code under test is running. A fuzzer calls it on one thread.
static IS_RUNNING: AtomicBool = AtomicBool::new(false);
static IS_CRASHING: AtomicBool = AtomicBool::new(false);
/// What handled each of the [`FAULTS`] before.
static HANDLERS: OnceLock<[libc::sigaction; FAULTS.len()]> = OnceLock::new();

pub(crate) struct Standby(Arc<Mutex<State>>);

struct State {
    process: Process,
    cases: Arc<Cases>,
    /// When the newest case should have ended, while it runs.
    deadline: Option<Instant>,
    /// Whether it is overdue, but has not failed in the standby.
    is_only_slow: bool,
}

impl Standby {
    /// `serve` is given the cases, and replies with a report or with nothing.
    pub(crate) fn start(cases: Arc<Cases>, serve: Serve) -> Option<Self> {
        let loses_threads = host::has_other_threads();
        let prepare = || {
            signals::restore_faults();
            host::note_fork(loses_threads);
        };
        let process = Process::forked(&prepare, serve).ok()?;
        let state = State { process, cases, deadline: None, is_only_slow: false };
        let state = Arc::new(Mutex::new(state));
        signals::give_handlers_a_stack();
        HANDLERS.get_or_init(|| FAULTS.map(|signal| signals::handle(signal, hold_up_crash)));
        let watched = Arc::clone(&state);
        thread::spawn(move || watch(&watched));
        Some(Self(state))
    }

    /// Says how long the code under test may take as it starts, and `None` once it has ended.
    pub(crate) fn allow(&self, limit: Option<Duration>) {
        IS_RUNNING.store(false, SeqCst);
        let mut state = lock(&self.0);
        state.deadline = limit.map(|limit| Instant::now() + limit);
        state.is_only_slow = false;
        drop(state);
        IS_RUNNING.store(limit.is_some(), SeqCst);
    }

    pub(crate) fn explain(&self) -> Option<String> {
        lock(&self.0).explain()
    }
}

impl State {
    fn explain(&mut self) -> Option<String> {
        let reply = self.process.ask(&self.cases.packed(), None);
        let Reply::Answered(report) = reply else { return None };
        String::from_utf8(report).ok().filter(|report| !report.is_empty())
    }
}

/// Explains a hang, and then ends the fuzzer, or a crash, and then lets it go on.
fn watch(state: &Mutex<State>) {
    loop {
        thread::sleep(LOOK_EVERY);
        let is_crashing = IS_CRASHING.load(SeqCst);
        let mut state = lock(state);
        let Some(deadline) = state.deadline else { continue };
        if !is_crashing && (state.is_only_slow || Instant::now() < deadline) {
            continue;
        }
        state.is_only_slow = true;
        let report = state.explain();
        if let Some(report) = &report {
            write_errors(&format!("\n{report}\n"));
        }
        if is_crashing {
            state.deadline = None;
            IS_CRASHING.store(false, SeqCst);
        } else if report.is_some() {
            IS_RUNNING.store(false, SeqCst);
            std::process::abort();
        }
    }
}

/// Waits for [`watch`], since little else is safe in a handler, and then hands the signal on.
extern "C" fn hold_up_crash(signal: c_int) {
    if IS_RUNNING.swap(false, SeqCst) {
        IS_CRASHING.store(true, SeqCst);
        for _ in (0..MAX_LOOKS).take_while(|_| IS_CRASHING.load(SeqCst)) {
            thread::sleep(LOOK_EVERY);
        }
    }
    for (fault, previous) in FAULTS.iter().zip(HANDLERS.get().into_iter().flatten()) {
        // Or else a stack overflow would end libFuzzer before it saved the case.
        let previous =
            libc::sigaction { sa_flags: previous.sa_flags | libc::SA_ONSTACK, ..*previous };
        // SAFETY: this puts back the handler that `sigaction` gave.
        unsafe { libc::sigaction(*fault, &previous, std::ptr::null_mut()) };
    }
    // After any other fault, the instruction that caused it runs again.
    if matches!(signal, libc::SIGABRT | libc::SIGTRAP) {
        // SAFETY: `raise` may be called in a handler.
        unsafe { libc::raise(signal) };
    }
}
