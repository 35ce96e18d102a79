//! Turns each way in which a request could end the process into the death of that request alone.

use std::backtrace::Backtrace;
use std::sync::Once;

use windows_sys::Win32::Foundation::{
    EXCEPTION_ACCESS_VIOLATION, EXCEPTION_BREAKPOINT, EXCEPTION_ILLEGAL_INSTRUCTION,
    EXCEPTION_INT_DIVIDE_BY_ZERO, EXCEPTION_INT_OVERFLOW, EXCEPTION_PRIV_INSTRUCTION,
    EXCEPTION_SINGLE_STEP, EXCEPTION_STACK_OVERFLOW,
};
use windows_sys::Win32::System::Diagnostics::Debug::{
    AddVectoredExceptionHandler, CONTEXT, EXCEPTION_CONTINUE_EXECUTION, EXCEPTION_CONTINUE_SEARCH,
    EXCEPTION_POINTERS,
};

use super::fiber::{self, Call, with_current};
use super::{give_up, image};
use crate::isolate::limit::{HUNG, WAITED};
use crate::program::Verdict;

pub(super) const EXITED: &str = "It ended the process.";
const ABORTED: &str = "It aborted.";
/// With this flag, the processor raises `EXCEPTION_SINGLE_STEP` after one instruction.
pub(super) const TRAP_FLAG: u32 = 0x100;
const SIGABRT: i32 = 22;

unsafe extern "C" {
    safe fn atexit(callback: extern "C" fn()) -> i32;
    fn signal(signal: i32, handler: extern "C" fn(i32)) -> usize;
}

/// Outside a request, a fault, an abort or an exit still ends the process.
pub(super) fn intercept() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        // SAFETY: each handler has the signature that its caller expects.
        unsafe {
            // Before Rust's own handler, which would tell of each overflow.
            AddVectoredExceptionHandler(1, Some(on_overflow_or_step));
            // After all others, since an engine for WebAssembly, for one, faults on purpose.
            AddVectoredExceptionHandler(0, Some(on_fault));
            signal(SIGABRT, on_abort_in_c);
        }
        atexit(on_exit_in_c);
        image::make_aborts_breakpoints();
        image::replace_exit_process(on_exit);
    });
}

/// The system's code may hold a lock, such as the heap's, so that is stepped through to its end.
unsafe extern "system" fn on_overflow_or_step(exception: *mut EXCEPTION_POINTERS) -> i32 {
    // SAFETY: the system gives a handler valid pointers.
    let (code, context) = unsafe {
        ((*(*exception).ExceptionRecord).ExceptionCode, &mut *(*exception).ContextRecord)
    };
    let handle = |call: &Call| {
        match code {
            EXCEPTION_STACK_OVERFLOW => {
                call.death.set(Some((Verdict::RuntimeError, "It overflowed its stack.")));
            }
            EXCEPTION_SINGLE_STEP if call.death.get().is_some() => {}
            // Only the watchdog sets the flag of a call that is still alive.
            EXCEPTION_SINGLE_STEP => call.death.set(Some((Verdict::TimeLimit, HUNG))),
            _ => return EXCEPTION_CONTINUE_SEARCH,
        }
        if image::has_code_at(context.Rip) {
            abandon(call, context);
        } else {
            context.EFlags |= TRAP_FLAG;
        }
        EXCEPTION_CONTINUE_EXECUTION
    };
    with_current(handle).unwrap_or(EXCEPTION_CONTINUE_SEARCH)
}

unsafe extern "system" fn on_fault(exception: *mut EXCEPTION_POINTERS) -> i32 {
    // SAFETY: the system gives a handler valid pointers.
    let (record, context) =
        unsafe { (&*(*exception).ExceptionRecord, &mut *(*exception).ContextRecord) };
    let cause = match record.ExceptionCode {
        EXCEPTION_BREAKPOINT => ABORTED,
        EXCEPTION_ACCESS_VIOLATION => "It was ended by a bad memory access.",
        EXCEPTION_ILLEGAL_INSTRUCTION | EXCEPTION_PRIV_INSTRUCTION => {
            "It was ended by an illegal instruction."
        }
        EXCEPTION_INT_DIVIDE_BY_ZERO | EXCEPTION_INT_OVERFLOW => "It was ended by a bad division.",
        _ => return EXCEPTION_CONTINUE_SEARCH,
    };
    let handle = |call: &Call| {
        // Writing the backtrace of one death may cause another.
        call.death.set(call.death.get().or(Some((Verdict::RuntimeError, cause))));
        abandon(call, context);
        EXCEPTION_CONTINUE_EXECUTION
    };
    with_current(handle).unwrap_or(EXCEPTION_CONTINUE_SEARCH)
}

/// The handler returns first, so that the system finishes its own record of the exception.
fn abandon(call: &Call, context: &mut CONTEXT) {
    extern "C" fn leave() {
        fiber::leave();
    }
    write_backtrace(call);
    divert(context, leave);
}

/// Makes the thread go on as if this function had been called. It must not return.
pub(super) fn divert(context: &mut CONTEXT, function: extern "C" fn()) {
    /// A callee may write to the 32 bytes above its return address, and a wait may still use more.
    const GAP: u64 = 256;
    context.EFlags &= !TRAP_FLAG;
    context.Rsp = ((context.Rsp - GAP) & !15) - 8;
    context.Rip = function as usize as u64;
}

fn write_backtrace(call: &Call) {
    call.watchdog.set(None);
    if call.is_traced.replace(false) {
        fiber::keep_errors(&Backtrace::force_capture().to_string().replace('\\', "/"));
    }
}

/// Returns only if no request is being served.
pub(super) fn die(verdict: Verdict, cause: &'static str) {
    with_current(|call| {
        call.death.set(Some((verdict, cause)));
        write_backtrace(call);
        fiber::leave();
    });
}

/// The watchdog diverts a waiting thread to this, so no backtrace could lead to the wait.
pub(super) extern "C" fn on_endless_wait() {
    with_current(|call| call.is_traced.set(false));
    die(Verdict::TimeLimit, WAITED);
}

extern "system" fn on_exit(status: u32) -> ! {
    die(Verdict::RuntimeError, EXITED);
    image::exit_process(status)
}

extern "C" fn on_abort_in_c(_signal: i32) {
    // SAFETY: as in `intercept`. The C library forgets a handler each time that it calls one.
    unsafe { signal(SIGABRT, on_abort_in_c) };
    die(Verdict::RuntimeError, ABORTED);
}

/// The C library is half shut down by now, but a status of 0 must not look like a pass.
extern "C" fn on_exit_in_c() {
    with_current(|_| give_up(&["the code under test called the C library's `exit`."]));
}
