//! From a subject to a report: search, shrink, diagnose, confirm. Nothing here names a problem.

pub(crate) mod cases;
mod confirm;
pub(crate) mod corpus;
pub(crate) mod costs;
mod diagnose;
mod evidence;
mod explain;
pub(crate) mod findings;
pub(crate) mod investigate;
#[cfg_attr(not(unix), path = "unisolated.rs")]
pub(crate) mod isolate;
pub(crate) mod ledger;
mod noise;
mod options;
pub(crate) mod panics;
mod presentation;
pub(crate) mod report;
pub(crate) mod run;
mod schedule;
pub(crate) mod search;
pub(crate) mod shrink;
pub(crate) mod subject;
pub(crate) mod trials;
mod wording;

use std::sync::{Mutex, MutexGuard, PoisonError};

/// A panic in a candidate is a finding, so it must not make what the threads share unusable.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
