//! All that is particular to a system. Each has these items:
//!
//! | Item | Does |
//! | --- | --- |
//! | `Host` | Serves a worker's requests, and outlasts their deaths |
//! | `serve_once` | Serves one empty request, and also gives what it wrote to standard error |
//! | `Standby` | Explains a hang or a crash of a fuzzer |
//! | `set_timers`, `trace_death` | Inside a request: limit its time, and have its death write a backtrace |
//! | `write_errors`, `is_expendable` | Write to standard error; say whether the asker reads that |
//! | `HAS_NEW_PROCESSES`, `has_leaked_too_much` | Say whether a death leaves something behind, and how much |

#[cfg(unix)]
mod unix;
#[cfg(unix)]
pub use unix::*;

#[cfg(windows)]
mod windows;
#[cfg(windows)]
pub use windows::*;
