//! Windows has no fork, and a second run of the test would repeat its setup and might come to other
//! functions. So the code under test runs on the caller's own thread, but on a stack of its own: a fiber.
//! After a hang or a crash that stack is abandoned, with all that it holds, and the caller goes on.

#[cfg(not(target_arch = "x86_64"))]
compile_error!("on Windows, build for x86_64-pc-windows-msvc, which ARM machines run too");

mod faults;
mod fiber;
mod image;
mod watchdog;

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, Write};
use std::mem::ManuallyDrop;
use std::os::windows::io::{AsRawHandle, FromRawHandle};
use std::panic::Location;
use std::sync::Arc;
use std::thread;
use std::time::Duration;

pub use fiber::trace_death;
pub(crate) use fiber::{has_leaked_too_much, set_timers};
use windows_sys::Win32::System::Threading::{GetCurrentProcess, TerminateProcess};

use crate::error::Result;
use crate::isolate::guard::Cases;
use crate::isolate::limit::within;
use crate::isolate::message::{Milestone, Reply, Serve};

pub(crate) const HAS_NEW_PROCESSES: bool = false;

pub(crate) struct Host<'a>(Serve<'a>);

impl<'a> Host<'a> {
    pub(crate) fn enter(_place: &Location, serve: Serve<'a>) -> Result<Self, Vec<u8>> {
        Ok(Self(serve))
    }

    pub(crate) fn ask(&self, request: &[u8]) -> Result<Reply> {
        fiber::ask(self.0, request)
    }

    /// What the functions write goes where the test's own output does.
    pub(crate) fn renew(&self) -> String {
        String::new()
    }

    pub(crate) fn finish(self, _result: Vec<u8>) {}
}

pub(crate) fn serve_once(serve: Serve) -> Result<(Reply, String)> {
    Ok((fiber::ask(serve, &[])?, String::new()))
}

/// Runs `body` on a second thread and `meanwhile` on this one, unless no thread can be had. Inside a
/// request that thread has the same limit, and its death is the request's.
pub fn while_running<R>(
    body: &mut (dyn FnMut() + Send),
    meanwhile: impl FnOnce() -> R,
) -> Option<R> {
    let watched = fiber::with_current(|call| (call.watchdog.limit(), call.is_traced.get()));
    let isolated = move || {
        let Some((limit, is_traced)) = watched else {
            body();
            return Ok(Reply::Answered(Vec::new()));
        };
        let body = RefCell::new(body);
        let serve = |_: &[u8], _: Milestone| {
            fiber::with_current(|call| call.is_traced.set(is_traced));
            within(limit, || body.borrow_mut()());
            Vec::new()
        };
        fiber::ask(&serve, &[])
    };
    let (reply, result) = thread::scope(|scope| {
        let second = thread::Builder::new().spawn_scoped(scope, isolated).ok()?;
        let result = meanwhile();
        Some((second.join().ok()?.ok()?, result))
    })?;
    if let Reply::Died { run, .. } = reply {
        fiber::keep_errors(&run.errors);
        faults::die(run.verdict, run.cause.leak());
    }
    Some(result)
}

/// There is none, so a hang or a crash of a fuzzer is left to libFuzzer's own report.
pub(crate) enum Standby {}

impl Standby {
    pub(crate) fn start(_cases: Arc<Cases>, _serve: Serve) -> Option<Self> {
        None
    }

    pub(crate) fn allow(&self, _limit: Option<Duration>) {}

    pub(crate) fn explain(&self) -> Option<String> {
        None
    }
}

pub(crate) fn is_expendable() -> bool {
    false
}

/// Inside a request this becomes part of its death. Elsewhere it passes the test harness's capture.
pub fn write_errors(text: &str) {
    if !fiber::keep_errors(text) {
        // The ordinary way is the one that gives a console its Unicode.
        let _ = io::stderr().write_all(text.as_bytes());
    }
}

/// Ends the process as a failed test does. It takes no lock, since the code under test may hold any.
fn give_up(message: &[&str]) -> ! {
    // SAFETY: the handle stays open, since the file is never dropped.
    let mut errors =
        ManuallyDrop::new(unsafe { File::from_raw_handle(io::stderr().as_raw_handle()) });
    for part in ["\nerror: "].iter().chain(message).chain(&["\n"]) {
        let _ = errors.write_all(part.as_bytes());
    }
    loop {
        // SAFETY: this takes no pointer.
        unsafe { TerminateProcess(GetCurrentProcess(), 101) };
    }
}
