//! Unix: process groups, signals, resource limits and symbolic links.

mod exit;
mod group;
mod pipe;
#[cfg_attr(target_os = "macos", path = "libproc.rs")]
#[cfg_attr(not(target_os = "macos"), path = "procfs.rs")]
mod processes;
mod signals;
mod spawn;
mod ulimit;
mod watchdog;

use std::ffi::OsStr;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::{fs, io};

use nix::sys::resource::{Resource, getrlimit};
use nix::sys::statvfs::statvfs;

pub(crate) use exit::{exit_of, has_overflowed_stack, other_cause};
pub(crate) use group::{Children, Group, hidden_memory};
pub(crate) use pipe::Pipe;
pub(crate) use signals::{catch_signals, is_signalled};
pub(crate) use ulimit::SHELL;
pub(crate) use watchdog::Watchdog;

/// The variables that name the temporary folder. gridcheck's own is found by the first.
pub(crate) const TEMPORARY_VARIABLES: &[&str] = &["TMPDIR"];
/// Those without which the system's own libraries fail.
pub(crate) const SYSTEM_VARIABLES: &[&str] = &[];
/// What stands between the folders of a search path.
pub(crate) const PATH_LIST_SEPARATOR: &str = ":";
pub(crate) const PYTHONS: &[&str] = &["python3", "python", "pypy3"];
/// Flags for every build of C and C++.
pub(crate) const C_FLAGS: &[&str] = &[];
/// Whether Python and Node start through a file from `support/` that makes them behave as on a judge.
pub(crate) const NEEDS_ADAPTERS: bool = false;
/// The steps in which a program's CPU time is counted.
pub const CPU_CLOCK_TICK: std::time::Duration = std::time::Duration::ZERO;
pub(crate) const CAN_FORK: bool = true;
pub(crate) const CAN_PRECOMPILE: bool = true;
/// Makes a symbolic link, if any user may.
pub(crate) const SYMLINK: Option<super::Symlink> =
    Some(|target, link| std::os::unix::fs::symlink(target, link));
/// Whether a program gets the stack that it is started with, and not the one that it was linked with.
pub(crate) const SETS_STACK_AT_START: bool = true;
/// The bytes that a program may write for one line feed.
pub(crate) const LINE_END_BYTES: usize = 1;

/// What a program wrote, as a judge would have got it.
pub(crate) fn with_line_feeds(printed: Vec<u8>) -> Vec<u8> {
    printed
}

/// Whether to link C and C++ statically, which halves the cost of a run. macOS cannot.
pub(crate) fn links_statically(has_usual_flags: bool) -> bool {
    cfg!(target_os = "linux") && has_usual_flags
}

/// Whether a tool that gave this status only stands in for one that is not installed.
pub(crate) fn is_placeholder(_status: Option<i32>) -> bool {
    false
}

/// The most stack that a program can be given. macOS allows just under 64 MiB.
pub(crate) fn max_stack() -> u64 {
    getrlimit(Resource::RLIMIT_STACK).map_or(u64::MAX, |(_, hard)| hard)
}

/// The name of an environment variable, in the form in which two are compared.
pub(crate) fn variable_name(name: &OsStr) -> String {
    name.to_string_lossy().into_owned()
}

/// How to start the program that was `found` under this name. It may look at the name.
pub(crate) fn program_to_start(name: &Path, _found: PathBuf) -> PathBuf {
    name.to_owned()
}

/// An existing path, in a form that any compiler can take as an argument.
pub(crate) fn path_for_tools(path: &Path) -> PathBuf {
    path.to_owned()
}

/// The bytes that can still be written where this folder is.
#[allow(clippy::useless_conversion, reason = "the types differ between systems")]
pub(crate) fn free_space(folder: &Path) -> Option<u64> {
    let disk = statvfs(folder).ok().filter(|disk| disk.blocks() > 0)?;
    Some(u64::from(disk.blocks_available()).saturating_mul(disk.fragment_size().into()))
}

pub(crate) fn make_executable(path: &Path) -> io::Result<()> {
    fs::set_permissions(path, fs::Permissions::from_mode(0o700))
}

/// Whether the file, or the link that stands for it, belongs to neither the user nor root. Anyone can
/// write one into a folder such as `/tmp`.
pub fn belongs_to_another_user(path: &Path) -> bool {
    let trusted = [0, nix::unistd::geteuid().as_raw()];
    let files = [path.symlink_metadata(), path.metadata()];
    files.iter().flatten().any(|file| !trusted.contains(&file.uid()))
}
