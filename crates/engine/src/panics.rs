//! Turns a panic in the code under test into a value, without printing it.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use crate::isolate;

thread_local! {
    static CATCHING: Cell<bool> = const { Cell::new(false) };
    static MESSAGE: Cell<String> = const { Cell::new(String::new()) };
}

/// Runs `work`, and returns the place and message of its panic if it has one.
pub fn catch<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    install_hook();
    let outer = CATCHING.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    CATCHING.set(outer);
    result.map_err(|payload| {
        // A panic that a pool hands on from another thread does not come through the hook again.
        let handed_on = payload.downcast_ref::<String>().map(String::as_str);
        let handed_on = handed_on.or(payload.downcast_ref().copied()).unwrap_or_default();
        let message = MESSAGE.take();
        if message.ends_with(handed_on) { message } else { handed_on.to_owned() }
    })
}

/// Also called before a fork, since a child could wait for ever for the lock on the hook.
pub fn install_hook() {
    // The usual hook would print once for every step of the shrinker, and libFuzzer's aborts.
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let previous = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if !CATCHING.get() && isolate::is_expendable() {
                // In a fork of a test, the usual hook would write to a buffer that nobody reads.
                isolate::write_errors(&format!("{panic}\n"));
            } else if !CATCHING.get() {
                previous(panic);
            } else if cfg!(panic = "abort") || format!("{panic:?}").contains("can_unwind: false") {
                // The process is about to abort, perhaps because the panic before this one could
                // not unwind. `can_unwind` is not yet stable as a method.
                isolate::write_errors(&format!("{}\n{panic}\n", MESSAGE.take()));
            } else {
                MESSAGE.set(panic.to_string());
            }
        }));
    });
}
