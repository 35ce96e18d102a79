//! Windows: job objects, exceptions, text mode, and no symbolic links. The constants and functions
//! here are explained where Unix has them.

mod exit;
mod files;
mod group;
mod job;
mod pipe;
mod watchdog;
mod wine;

use std::ffi::OsStr;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use windows_sys::Win32::Foundation::TRUE;
use windows_sys::Win32::System::Console::SetConsoleCtrlHandler;
use windows_sys::core::BOOL;

pub(crate) use exit::{exit_of, has_overflowed_stack, other_cause};
pub use files::belongs_to_another_user;
pub(crate) use files::{free_space, path_for_tools};
pub(crate) use group::Group;
pub(crate) use pipe::Pipe;
pub(crate) use watchdog::Watchdog;

pub(crate) const TEMPORARY_VARIABLES: &[&str] = &["TMP", "TEMP", "TMPDIR"];
/// Without `SystemRoot`, Python and Node get no random numbers and do not start. The user's folders
/// hold what `pip install --user` adds.
pub(crate) const SYSTEM_VARIABLES: &[&str] = &[
    "SYSTEMROOT",
    "SYSTEMDRIVE",
    "WINDIR",
    "COMSPEC",
    "PATHEXT",
    "USERPROFILE",
    "APPDATA",
    "LOCALAPPDATA",
];
pub(crate) const PATH_LIST_SEPARATOR: &str = ";";
/// The installer of python.org puts only its launcher, `py`, on the PATH.
pub(crate) const PYTHONS: &[&str] = &["python", "py", "python3", "pypy3"];
/// Microsoft's `printf` knows no `%Lf`, so MinGW's own is taken. Without `FOR_LINUX`, a validator that
/// uses testlib demands CRLF.
pub(crate) const C_FLAGS: &[&str] = &["-D__USE_MINGW_ANSI_STDIO=1", "-DFOR_LINUX"];
pub(crate) const NEEDS_ADAPTERS: bool = true;
/// The steps in which a program's CPU time is counted.
pub const CPU_CLOCK_TICK: std::time::Duration = std::time::Duration::from_micros(15_625);
pub(crate) const CAN_FORK: bool = false;
/// MinGW's headers are full of `#pragma pack`, which a precompiled header forgets.
pub(crate) const CAN_PRECOMPILE: bool = false;
pub(crate) const SYMLINK: Option<super::Symlink> = None;
pub(crate) const SETS_STACK_AT_START: bool = false;
pub(crate) const LINE_END_BYTES: usize = 2;

/// Undoes text mode, in which each line feed is written as CRLF.
pub(crate) fn with_line_feeds(mut printed: Vec<u8>) -> Vec<u8> {
    let mut kept = 0;
    for at in 0..printed.len() {
        if !printed[at..].starts_with(b"\r\n") {
            printed[kept] = printed[at];
            kept += 1;
        }
    }
    printed.truncate(kept);
    printed
}

/// Always, since the first `libstdc++-6.dll` on the PATH is often another program's.
pub(crate) fn links_statically(_has_usual_flags: bool) -> bool {
    true
}

/// Windows comes with a `python.exe` that only points to its Store.
pub(crate) fn is_placeholder(status: Option<i32>) -> bool {
    const NOT_FOUND: i32 = 9009;
    status == Some(NOT_FOUND)
}

pub(crate) fn max_stack() -> u64 {
    u64::MAX
}

pub(crate) fn variable_name(name: &OsStr) -> String {
    name.to_string_lossy().to_ascii_uppercase()
}

/// The standard library finds only an `.exe` by its bare name, and no `.bat` or `.cmd`.
pub(crate) fn program_to_start(_name: &Path, found: PathBuf) -> PathBuf {
    found
}

pub(crate) fn make_executable(_path: &Path) -> io::Result<()> {
    Ok(())
}

/// A program's memory is never mixed up with gridcheck's.
pub(crate) fn hidden_memory() -> u64 {
    0
}

static IS_SIGNALLED: AtomicBool = AtomicBool::new(false);

pub(crate) fn is_signalled() -> bool {
    IS_SIGNALLED.load(Relaxed)
}

/// Ctrl-C and Ctrl-Break. When the console is closed, Windows ends this process all the same.
pub(crate) fn catch_signals() -> io::Result<()> {
    extern "system" fn handle(_event: u32) -> BOOL {
        IS_SIGNALLED.store(true, Relaxed);
        TRUE
    }
    // SAFETY: the handler only sets a flag, on a thread of its own.
    checked(unsafe { SetConsoleCtrlHandler(Some(handle), TRUE) })
}

/// No child can leave its job, so none is left to look for.
pub(crate) struct Children;

impl Children {
    pub(crate) fn now() -> Self {
        Self
    }

    pub(crate) fn end_newer(&self) {}
}

/// A shell here puts no limits on its programs.
pub(crate) struct Shell;
pub(crate) static SHELL: Shell = Shell;

impl Shell {
    pub(crate) fn limits_output(&self, _bytes: usize) -> bool {
        false
    }

    pub(crate) fn limits_memory(&self) -> bool {
        false
    }

    pub(crate) fn behind(&self, _error: &io::Error) -> Option<String> {
        None
    }
}

/// The result of a call that returns 0 when it fails.
fn checked(result: BOOL) -> io::Result<()> {
    if result == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}
