//! The signals that ask for the work to stop.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, LazyLock, Once};
use std::{io, mem, ptr};

use nix::libc::{self, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};
use nix::sys::signal::{SigHandler, Signal};

static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

pub(crate) fn is_signalled() -> bool {
    INTERRUPTED.load(Relaxed)
}

pub(crate) fn catch_signals() -> io::Result<()> {
    static IS_CAUGHT: AtomicBool = AtomicBool::new(false);
    if IS_CAUGHT.swap(true, Relaxed) {
        return Ok(());
    }
    let hang_up = if is_under_nohup() { None } else { Some(SIGHUP) };
    for signal in [SIGINT, SIGQUIT, SIGTERM].into_iter().chain(hang_up) {
        signal_hook::flag::register(signal, Arc::clone(&INTERRUPTED))?;
    }
    Ok(())
}

fn is_under_nohup() -> bool {
    // SAFETY: all zeros are a valid `sigaction`, and with no new action the call only fills it.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        libc::sigaction(SIGHUP, ptr::null(), &mut action);
        action.sa_sigaction == libc::SIG_IGN
    }
}

/// If ignored, as a parent may have left it, SIGCHLD makes the kernel discard every exit status.
pub(crate) fn keep_exit_statuses() {
    // SAFETY: the default action is no handler.
    let _ = unsafe { nix::sys::signal::signal(Signal::SIGCHLD, SigHandler::SigDfl) };
}

/// Makes a write past `ulimit -f` an error that can be reported, where it would end this process.
/// A handler is not inherited by programs, as ignoring the signal would be.
pub(crate) fn survive_large_writes() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| _ = signal_hook::flag::register(SIGXFSZ, Arc::default()));
}
