//! Serves a request on a fiber of the calling thread, and comes back from it even if it never ends.

use std::cell::{Cell, RefCell};
use std::ffi::c_void;
use std::sync::OnceLock;
use std::{io, mem, ptr, thread};

use windows_sys::Win32::System::Memory::{PAGE_GUARD, PAGE_READWRITE, VirtualProtect};
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::SystemInformation::{GlobalMemoryStatusEx, MEMORYSTATUSEX};
use windows_sys::Win32::System::Threading::{
    ConvertFiberToThread, ConvertThreadToFiber, CreateFiberEx, DeleteFiber, GetCurrentProcess,
    GetCurrentThreadStackLimits, SetThreadStackGuarantee, SwitchToFiber,
};

use super::faults;
use super::watchdog::Watchdog;
use crate::error::{Error, Result};
use crate::isolate::limit::Limit;
use crate::isolate::message::{Reply, Serve};
use crate::panics;
use crate::program::{Run, Verdict};

/// That of an ordinary thread. The main one has half as much.
const LEAST_STACK: usize = 2 << 20;
/// Lies beyond the stack, for what runs after an overflow, such as the writing of a backtrace.
const SPARE_STACK: u32 = 256 << 10;

/// The memory of this process before any fiber was abandoned.
static MEMORY_AT_FIRST: OnceLock<u64> = OnceLock::new();

thread_local! {
    /// The request that this thread is serving. A handler of faults can read it, as it has no destructor.
    static CURRENT: Cell<*const Call<'static>> = const { Cell::new(ptr::null()) };
    static SPARE: Cell<Option<Stage>> = const { Cell::new(None) };
}

/// What a thread keeps from one request to the next.
struct Stage {
    fiber: Option<Fiber>,
    watchdog: Watchdog,
}

struct Fiber(*mut c_void);

impl Drop for Fiber {
    fn drop(&mut self) {
        // SAFETY: a fiber that is dropped waits between two requests.
        unsafe { DeleteFiber(self.0) };
    }
}

pub(super) struct Call<'a> {
    work: &'a dyn Fn(),
    /// The fiber to go back to.
    asker: *mut c_void,
    pub(super) watchdog: &'a Watchdog,
    pub(super) death: Cell<Option<(Verdict, &'static str)>>,
    pub(super) is_traced: Cell<bool>,
    errors: RefCell<String>,
}

/// Gives `action` the request that this thread is serving, if there is one.
pub(super) fn with_current<T>(action: impl FnOnce(&Call) -> T) -> Option<T> {
    // SAFETY: `ask` keeps the call alive for as long as the pointer is set.
    unsafe { CURRENT.get().as_ref() }.map(action)
}

pub(super) fn ask(serve: Serve, request: &[u8]) -> Result<Reply> {
    let failed =
        |cause| Error::new(format!("cannot make a stack for the code under test: {cause}"));
    faults::intercept();
    MEMORY_AT_FIRST.get_or_init(memory_in_use);
    let Stage { fiber, watchdog } = match SPARE.take() {
        Some(stage) => stage,
        None => Stage { fiber: None, watchdog: Watchdog::start().map_err(failed)? },
    };
    let fiber = fiber.map_or_else(create, Ok).map_err(failed)?;

    let (reply, milestones) = (Cell::new(None), Cell::new(0));
    let work = || match panics::catch(|| serve(request, &|| milestones.set(milestones.get() + 1))) {
        Ok(answer) => reply.set(Some(answer)),
        Err(panic) => _ = keep_errors(&panic),
    };
    // SAFETY: the argument is not read.
    let asker = unsafe { ConvertThreadToFiber(ptr::null()) };
    if asker.is_null() {
        return Err(failed(io::Error::last_os_error()));
    }
    let (death, is_traced, errors) = Default::default();
    let call = Call { work: &work, asker, watchdog: &watchdog, death, is_traced, errors };
    // Nothing panics here. `catch` puts back the state of the catches that a death leaves unfinished.
    let _ = panics::catch(|| {
        CURRENT.set(ptr::from_ref(&call).cast());
        // SAFETY: the fiber is this thread's, and it switches back before `call` ends.
        unsafe { SwitchToFiber(fiber.0) };
        CURRENT.set(ptr::null());
    });
    // SAFETY: this thread was converted above. Only a plain thread runs its destructors when it ends.
    unsafe { ConvertFiberToThread() };
    watchdog.set(None);

    let (death, errors) = (call.death.get(), call.errors.take());
    let fiber = if death.is_some() {
        // Other threads, and the system's list of waiters, may still point into its stack.
        mem::forget(fiber);
        // It may have died in `park`, and a thread that is still marked as parked could never park again.
        thread::current().unpark();
        watchdog.demand_free_locks();
        None
    } else {
        Some(fiber)
    };
    SPARE.set(Some(Stage { fiber, watchdog }));
    Ok(reply.take().map(Reply::Answered).unwrap_or_else(|| {
        let (verdict, cause) = death.unwrap_or((Verdict::RuntimeError, faults::EXITED));
        let run = Run { verdict, cause: cause.to_owned(), errors, ..Run::default() };
        Reply::Died { run, milestones: milestones.get() }
    }))
}

/// Its stack is as large as the calling thread's, as that of a fork would be.
fn create() -> io::Result<Fiber> {
    unsafe extern "system" fn serve_all(_: *mut c_void) {
        keep_spare_stack();
        loop {
            with_current(|call| (call.work)());
            leave();
        }
    }
    let (mut low, mut high) = (0, 0);
    // SAFETY: both pointers are to locals, and the fiber's argument is not read.
    let fiber = unsafe {
        GetCurrentThreadStackLimits(&mut low, &mut high);
        let bytes = LEAST_STACK.max(high - low) + SPARE_STACK as usize;
        CreateFiberEx(0, bytes, 0, Some(serve_all), ptr::null())
    };
    if fiber.is_null() { Err(io::Error::last_os_error()) } else { Ok(Fiber(fiber)) }
}

/// Has the running fiber overflow while [`SPARE_STACK`] is still left.
fn keep_spare_stack() {
    const PAGE: usize = 4096;
    let (mut spare, mut low, mut high, mut protection) = (SPARE_STACK, 0, 0, 0);
    // SAFETY: the pointers are to locals, and the guard page is far below all that the stack holds.
    unsafe {
        SetThreadStackGuarantee(&mut spare);
        // Wine commits a whole stack at once, and keeps the guarantee only above a guard page. On
        // Windows this page is not yet committed, so nothing changes.
        GetCurrentThreadStackLimits(&mut low, &mut high);
        let guard = low + SPARE_STACK as usize + 2 * PAGE;
        VirtualProtect(guard as _, PAGE, PAGE_READWRITE | PAGE_GUARD, &mut protection);
    }
}

/// Goes back to `ask`. It returns when the next request comes, or never after a death.
pub(super) fn leave() {
    if let Some(asker) = with_current(|call| call.asker) {
        // SAFETY: the asker is a fiber of this thread, and waits in `ask`.
        unsafe { SwitchToFiber(asker) };
    }
}

/// Whether there is a request whose errors these are.
pub(super) fn keep_errors(text: &str) -> bool {
    let keep = |call: &Call| call.errors.try_borrow_mut().map(|mut it| it.push_str(text)).is_ok();
    with_current(keep) == Some(true)
}

/// Zero stops them.
pub(crate) fn set_timers(limit: Limit) {
    with_current(|call| call.watchdog.set(if limit.cpu.is_zero() { None } else { Some(limit) }));
}

/// Inside a request, makes its death write a backtrace first.
pub fn trace_death() {
    with_current(|call| call.is_traced.set(true));
}

/// Whether this process has grown by a third of the machine's memory.
pub(crate) fn has_leaked_too_much() -> bool {
    let mut status =
        MEMORYSTATUSEX { dwLength: size_of::<MEMORYSTATUSEX>() as u32, ..Default::default() };
    // SAFETY: the pointer is to a local, which holds its own size.
    let is_known = unsafe { GlobalMemoryStatusEx(&mut status) } != 0;
    let grown = memory_in_use().saturating_sub(*MEMORY_AT_FIRST.get_or_init(memory_in_use));
    is_known && grown > status.ullTotalPhys / 3
}

fn memory_in_use() -> u64 {
    let mut counters = PROCESS_MEMORY_COUNTERS::default();
    // SAFETY: the pointer is to a local of this size.
    unsafe {
        K32GetProcessMemoryInfo(GetCurrentProcess(), &mut counters, size_of_val(&counters) as u32)
    };
    counters.PagefileUsage as u64
}
