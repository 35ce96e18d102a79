//! From a subject to a report: search, shrink, diagnose, confirm. Nothing here names a problem.

pub(crate) mod cases;
mod confirm;
mod diagnose;
mod evidence;
mod explain;
pub(crate) mod findings;
pub(crate) mod investigate;
#[cfg_attr(not(unix), path = "unisolated.rs")]
pub(crate) mod isolate;
pub(crate) mod ledger;
mod noise;
pub(crate) mod panics;
mod presentation;
pub(crate) mod report;
pub(crate) mod run;
pub(crate) mod search;
pub(crate) mod shrink;
pub(crate) mod subject;
pub(crate) mod trials;
mod wording;
