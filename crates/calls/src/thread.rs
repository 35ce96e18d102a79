//! A second thread that is safe to start in a forked child.
//!
//! After a fork, glibc takes the stacks of the parent's other threads for free ones. A thread from
//! `std::thread` would reuse or unmap them, while the child still reads the search's data there. A
//! thread that brings its own stack leaves them alone.

#![allow(unsafe_code, reason = "the standard library cannot give a thread its stack")]

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use crate::SHORTAGE;

/// Runs `there` on a new thread and `here` on this one.
pub(crate) fn beside<A: Send, B>(
    there: impl FnOnce() -> A + Send,
    here: impl FnOnce() -> B,
) -> (A, B) {
    let (mut there, mut theirs) = (Some(there), None);
    let mut body = || theirs = there.take().map(|it| catch_unwind(AssertUnwindSafe(it)));
    let own = while_running(&mut body, || catch_unwind(AssertUnwindSafe(here)));
    match theirs.zip(own).unwrap_or_else(|| panic!("{SHORTAGE} a second thread")) {
        (Ok(theirs), Ok(own)) => (theirs, own),
        (Err(panic), _) | (_, Err(panic)) => resume_unwind(panic),
    }
}

#[cfg(unix)]
type Body<'a> = &'a mut (dyn FnMut() + Send);

/// Neither `body` nor `meanwhile` may panic.
#[cfg(unix)]
fn while_running<R>(mut body: Body, meanwhile: impl FnOnce() -> R) -> Option<R> {
    use std::ffi::c_void;
    use std::mem::MaybeUninit;

    /// Twice an ordinary thread's, so that only the harness's own stacks decide what overflows.
    const STACK: usize = 4 << 20;

    // macOS has it too, but the `libc` crate does not declare it there.
    unsafe extern "C" {
        fn pthread_attr_setstack(
            attributes: *mut libc::pthread_attr_t,
            lowest: *mut c_void,
            bytes: usize,
        ) -> libc::c_int;
    }

    extern "C" fn start(body: *mut c_void) -> *mut c_void {
        // SAFETY: this is the pointer given below, and its owner waits for this thread.
        unsafe { (*body.cast::<Body>())() };
        std::ptr::null_mut()
    }

    let mut stack = crate::arena::guarded(STACK);
    let (mut attributes, mut thread) = (MaybeUninit::uninit(), MaybeUninit::uninit());
    // SAFETY: the attributes are used only once made. The stack is writable beyond its guard page, and
    // it and `body` outlive the thread, which is joined before this returns.
    unsafe {
        let (attributes, lowest) = (attributes.as_mut_ptr(), stack.as_mut_ptr::<u8>());
        (libc::pthread_attr_init(attributes) == 0).then_some(())?;
        let lowest = lowest.add(region::page::size()).cast();
        let is_started = pthread_attr_setstack(attributes, lowest, STACK) == 0
            && libc::pthread_create(thread.as_mut_ptr(), attributes, start, (&raw mut body).cast())
                == 0;
        libc::pthread_attr_destroy(attributes);
        let result = is_started.then(meanwhile)?;
        libc::pthread_join(thread.assume_init(), std::ptr::null_mut());
        Some(result)
    }
}

// Windows has no fork. There each thread needs isolation of its own, which the engine gives.
#[cfg(windows)]
use gridcheck_engine::isolate::while_running;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_results_come_back_and_so_does_a_panic() {
        let id = || std::thread::current().id();
        let (there, here) = beside(id, id);
        assert!(there != here && here == id());
        assert!(catch_unwind(|| beside(|| resume_unwind(Box::new(7)), || ())).is_err());
    }
}
