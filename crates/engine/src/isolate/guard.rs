//! Stands by a fuzzer, which calls the code under test in its own process. When a case fails, hangs
//! or crashes there, the guard has it shrunk and explained in a clean process.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::panic::Location;
use std::rc::Rc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, Mutex, OnceLock};
use std::thread;
use std::time::{Duration, Instant};

use libc::c_int;

use super::message::{pack, unpack};
use super::process::{Process, Reply};
use super::restart::test_name;
use super::signals::{self, FAULTS, write_errors};
use super::worker;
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

type Place = &'static Location<'static>;
/// A place and a turn, with their guard.
type Post = ((Place, usize), Rc<Guard>);

thread_local! {
    static GUARDS: RefCell<Vec<Post>> = RefCell::default();
    static TURNS: RefCell<Turns> = RefCell::default();
}

/// The places that the latest case has been given to, in order.
#[derive(Default)]
struct Turns {
    case: Vec<u8>,
    places: Vec<Place>,
}

impl Turns {
    /// How often this place has had this case already.
    fn of(&mut self, place: Place, case: &[u8]) -> usize {
        /// Each turn costs a process.
        const MAX_CALLS: usize = 32;
        if self.case != case || self.places.len() == MAX_CALLS {
            case.clone_into(&mut self.case);
            self.places.clear();
        }
        self.places.push(place);
        self.places.iter().filter(|&&earlier| earlier == place).count() - 1
    }
}

/// Is given the bytes of the latest cases, newest first, and gives a report if the newest fails again.
pub type Explain<'a> = &'a dyn Fn(&[&[u8]]) -> Option<String>;

pub struct Guard {
    remembered: usize,
    state: Arc<Mutex<State>>,
}

struct State {
    cases: VecDeque<Vec<u8>>,
    /// When the newest case should have ended, while it runs.
    deadline: Option<Instant>,
    /// Whether it is overdue, but has not failed in the standby.
    is_only_slow: bool,
    /// Forked before the first case. In the fuzzer itself, a case could shrink to one that fails only
    /// because of earlier calls. A test has none, since it would hold the files of other tests open.
    standby: Option<Process>,
}

impl Guard {
    /// To be called before the code under test, which may keep something of `remembered` cases.
    pub fn start(remembered: usize, explain: Explain) -> Self {
        let loses_threads = worker::has_other_threads();
        let prepare = || {
            signals::restore_faults();
            worker::note_fork(loses_threads);
        };
        let serve = |cases: &[u8], _: &dyn Fn()| explain(&unpack(cases)).unwrap_or_default().into();
        let standby =
            if test_name().is_none() { Process::forked(&prepare, &serve).ok() } else { None };
        let is_watched = standby.is_some();
        let state = Arc::new(Mutex::new(State {
            cases: VecDeque::new(),
            deadline: None,
            is_only_slow: false,
            standby,
        }));
        if is_watched {
            signals::give_handlers_a_stack();
            HANDLERS.get_or_init(|| FAULTS.map(|signal| signals::handle(signal, hold_up_crash)));
            let watched = Arc::clone(&state);
            thread::spawn(move || watch(&watched));
        }
        Self { remembered, state }
    }

    /// The guard of the caller's place in the source, for a caller that has nowhere to keep one. A
    /// place that is given the same case again is in a loop over functions, each of which needs its own.
    #[track_caller]
    pub fn of_caller(case: &[u8], explain: Explain) -> Rc<Self> {
        let place = Location::caller();
        let turn = TURNS.with_borrow_mut(|turns| turns.of(place, case));
        let known = GUARDS.with_borrow(|all| all.iter().find(|it| it.0 == (place, turn)).cloned());
        known.map(|(_, guard)| guard).unwrap_or_else(|| {
            let guard = Rc::new(Self::start(1, explain));
            GUARDS.with_borrow_mut(|all| all.push(((place, turn), Rc::clone(&guard))));
            guard
        })
    }

    /// Runs the case of these bytes. `run` is given a function to call before the code under
    /// test, with how long that may take.
    pub fn run<T>(&self, bytes: &[u8], run: impl FnOnce(&dyn Fn(Duration)) -> T) -> T {
        let mut state = lock(&self.state);
        state.is_only_slow = false;
        state.cases.truncate(self.remembered - 1);
        state.cases.push_front(bytes.to_vec());
        drop(state);
        let result = run(&|limit| {
            lock(&self.state).deadline = Some(Instant::now() + limit);
            IS_RUNNING.store(true, SeqCst);
        });
        IS_RUNNING.store(false, SeqCst);
        lock(&self.state).deadline = None;
        result
    }

    /// The report of the latest case, if it fails again. `here` gives it if there is no standby.
    pub fn explain(&self, here: Explain) -> Option<String> {
        let mut state = lock(&self.state);
        if state.standby.is_some() {
            return state.ask_standby();
        }
        let cases = state.cases.clone();
        drop(state);
        here(&Vec::from_iter(cases.iter().map(Vec::as_slice)))
    }
}

impl State {
    fn ask_standby(&mut self) -> Option<String> {
        let cases = pack(&Vec::from_iter(self.cases.iter().map(Vec::as_slice)));
        let Reply::Answered(report) = self.standby.as_mut()?.ask(&cases, None) else { return None };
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
        let report = state.ask_standby();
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
