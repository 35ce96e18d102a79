//! From a subject to a report: search, shrink, diagnose, confirm, explain.
//!
//! Nothing here names a problem or prints. Inputs reach it through [`domain`], with their type
//! erased, so all of it is compiled once. This crate is internal to gridcheck.

#![deny(unsafe_code)]
#![cfg_attr(not(feature = "jury"), allow(dead_code, reason = "the jury uses it"))]
#![allow(missing_docs, reason = "an internal crate documents only what a name does not say")]

pub mod confirm;
pub mod descent;
pub mod domain;
mod doubt;
mod error;
mod event;
pub mod isolate;
pub mod panics;
mod program;
pub mod shrink;
pub mod store;
pub mod subject;
pub mod trials;
pub mod writing;

#[cfg(feature = "jury")]
pub mod cases;
#[cfg(feature = "jury")]
pub mod corpus;
#[cfg(feature = "jury")]
mod costs;
#[cfg(feature = "jury")]
mod diagnose;
#[cfg(feature = "jury")]
mod evidence;
#[cfg(feature = "jury")]
mod explain;
#[cfg(feature = "jury")]
mod file;
#[cfg(feature = "jury")]
pub mod findings;
#[cfg(feature = "jury")]
pub mod growth;
#[cfg(feature = "jury")]
pub mod investigate;
#[cfg(feature = "jury")]
pub mod jury;
#[cfg(feature = "jury")]
mod ledger;
#[cfg(feature = "jury")]
pub mod location;
#[cfg(feature = "jury")]
mod noise;
#[cfg(feature = "jury")]
mod presentation;
#[cfg(feature = "jury")]
mod problem;
#[cfg(feature = "jury")]
mod report;
#[cfg(feature = "jury")]
mod schedule;
#[cfg(feature = "jury")]
pub mod search;
#[cfg(feature = "jury")]
mod search_options;
#[cfg(feature = "jury")]
mod usage;
#[cfg(feature = "jury")]
mod wording;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use doubt::{Doubt, Leniency, Resource};
pub use error::{Error, Result};
pub use event::{Event, Extent, Listener, note};
pub use program::{MAX_HANGING_BYTES, Mode, Program, Run, Verdict};
#[cfg(feature = "jury")]
pub use {
    file::InputFile,
    problem::{Oracle, Problem},
    report::{Example, Report},
    search_options::{Clock, Search},
    usage::Usage,
};

/// A panic in a candidate is a finding, so it must not make what the threads share unusable.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
