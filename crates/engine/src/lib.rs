//! From a subject to a report: search, shrink, diagnose, confirm, explain.
//!
//! Nothing here names a problem or prints. Inputs reach it through [`domain`], with their type
//! erased, so all of it is compiled once. This crate is internal to gridcheck.

#![deny(unsafe_code)]
#![allow(missing_docs, reason = "an internal crate documents only what a name does not say")]

pub mod cases;
mod confirm;
pub mod corpus;
mod costs;
pub mod descent;
mod diagnose;
pub mod domain;
mod doubt;
mod error;
mod event;
mod evidence;
mod explain;
mod file;
pub mod findings;
pub mod investigate;
#[cfg_attr(not(unix), path = "unisolated.rs")]
pub mod isolate;
pub mod jury;
mod ledger;
pub mod location;
mod noise;
pub mod panics;
mod presentation;
mod problem;
mod program;
mod report;
mod schedule;
pub mod search;
mod search_options;
pub mod shrink;
pub mod store;
pub mod subject;
pub mod trials;
mod wording;
pub mod writing;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use doubt::{Doubt, Leniency, Resource};
pub use error::{Error, Result};
pub use event::{Event, Extent, Listener, note};
pub use file::InputFile;
pub use problem::{Oracle, Problem};
pub use program::{Mode, Program, Run, Verdict};
pub use report::{Example, Report};
pub use search_options::{Clock, Search};

/// A panic in a candidate is a finding, so it must not make what the threads share unusable.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
