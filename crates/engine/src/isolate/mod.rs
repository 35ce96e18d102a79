//! Runs code under test so that a hang, an abort or a bad memory access ends only that call. On Unix it
//! runs in another process, and on Windows on a stack that can be abandoned.
//!
//! | Part | Serves |
//! | --- | --- |
//! | [`run`] | `core`, which starts no lasting thread, so that a plain fork will do |
//! | [`Worker`] | Anyone's functions, which may use threads and keep state |
//! | [`Guard`] | A fuzzer, which must call the code itself to see its branches |

#![allow(unsafe_code, reason = "forks, fibers, signals and timers have no safe form")]

mod guard;
mod limit;
mod message;
#[cfg(feature = "jury")]
mod once;
mod os;
mod witnesses;
mod worker;

use std::{env, thread};

pub use guard::{Explain, Guard};
pub use limit::{Limit, within};
pub use message::{Milestone, Reply, pack, unpack};
#[cfg(feature = "jury")]
pub use once::{Isolated, run};
pub(crate) use os::is_expendable;
// On Unix a fork holds every thread that a call starts.
#[cfg(windows)]
pub use os::while_running;
pub use os::{trace_death, write_errors};
pub use worker::{Job, Request, Worker};

/// The name of the test that this thread runs. Rust's test harness names the thread after it, and
/// Cargo ends the name of a test's binary with a hash.
pub fn test_name() -> Option<String> {
    let name = thread::current().name().filter(|&name| name != "main")?.to_owned();
    let binary = env::current_exe().ok()?;
    let (_, hash) = binary.file_stem()?.to_str()?.rsplit_once('-')?;
    (hash.len() == 16 && hash.bytes().all(|it| it.is_ascii_hexdigit())).then_some(name)
}
