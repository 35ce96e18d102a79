//! What `light.rs` has in common with the whole command. Nothing here may use `gridcheck-check`.

mod checkout;
pub(crate) mod compare;
pub(crate) mod console;
pub(crate) mod files;
pub(crate) mod finding;
pub(crate) mod flags;
pub(crate) mod inspect;
pub(crate) mod page;

use std::path::PathBuf;
use std::process::ExitCode;

use gridcheck_harness::{Checkout, Replayer};

/// Of several results, the greatest is that of the whole job.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Status {
    NoFailingCase,
    Inconclusive,
    FailingCase,
    JobNotDone,
    #[allow(dead_code, reason = "the light program leaves Ctrl-C to end it")]
    Interrupted,
}

pub(crate) fn main(replayer: Replayer, run: impl FnOnce() -> anyhow::Result<Status>) -> ExitCode {
    if let Some(root) = checkout::root() {
        Checkout { root, replayer }.enter();
    }
    let status = run().unwrap_or_else(|error| {
        console::error(&format!("{error:#}"));
        Status::JobNotDone
    });
    ExitCode::from(match status {
        Status::NoFailingCase => 0,
        Status::FailingCase => 1,
        Status::JobNotDone => 2,
        Status::Inconclusive => 3,
        Status::Interrupted => 130,
    })
}

/// The nearest folder from the current one upward that holds `path`, as a relative path.
fn folder_with(path: &str) -> Option<PathBuf> {
    folders_above().find(|root| root.join(path).is_dir())
}

/// The current folder and each one above it, as relative paths.
fn folders_above() -> impl Iterator<Item = PathBuf> {
    let depth = std::env::current_dir().map_or(1, |folder| folder.ancestors().count());
    (0..depth).map(|up| PathBuf::from("../".repeat(up)))
}
