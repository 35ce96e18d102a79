//! Runs code under test in another process, so that a hang, an abort or a segmentation fault ends
//! only that process.
//!
//! | Part | Serves |
//! | --- | --- |
//! | [`run`] | `core`, which starts no lasting thread, so that a plain fork will do |
//! | [`Worker`] | Anyone's functions, which may use threads and keep state |
//! | [`Guard`] | A fuzzer, which must call the code itself to see its branches |

#![allow(unsafe_code, reason = "fork, signals and timers have no safe form")]

mod guard;
mod message;
#[cfg(feature = "jury")]
mod once;
mod process;
mod restart;
mod signals;
mod worker;

pub use guard::{Explain, Guard};
pub use message::{pack, unpack};
#[cfg(feature = "jury")]
pub use once::{Isolated, run};
pub use process::{Milestone, Reply, Serve};
pub use restart::test_name;
pub(crate) use signals::is_expendable;
pub use signals::{Limit, trace_death, within, write_errors};
pub use worker::{Entry, Worker};
