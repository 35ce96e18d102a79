//! One module for each command.

pub(crate) mod check;
mod class;
pub(crate) mod compare;
pub(crate) mod describe;
pub(crate) mod inspect;
pub(crate) mod list;
mod package;
pub(crate) mod solve;
pub(crate) mod suite;
pub(crate) mod validate;

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::CommandFactory;
use gridcheck_harness::InputFile;

use crate::args::OutputFlags;
use crate::finding::Finding;
use crate::problem::Chosen;
use crate::{Status, console, page};

/// Where cases are saved outside the project, under the current folder.
pub(crate) const LOCAL_STORE: &str = ".gridcheck";

pub(crate) fn completions(shell: clap_complete::Shell) -> Result<Status> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut crate::args::Cli::command(), "gridcheck", &mut script);
    console::print(&String::from_utf8_lossy(&script))?;
    Ok(Status::NoFailingCase)
}

/// The nearest folder from the current one upward that holds `path`, as a relative path.
pub(crate) fn folder_with(path: &str) -> Option<PathBuf> {
    let depth = std::env::current_dir().map_or(1, |folder| folder.ancestors().count());
    (0..depth).map(|up| PathBuf::from("../".repeat(up))).find(|root| root.join(path).is_dir())
}

/// Prints the finding, and writes its page if one was asked for.
fn deliver(finding: &Finding, flags: &OutputFlags) -> Result<Status> {
    finding.print(flags)?;
    page::write(finding, flags)?;
    Ok(finding.status())
}

fn interrupted() -> Status {
    console::error("interrupted");
    Status::Interrupted
}

/// A case that cannot be saved costs only a note.
fn save(chosen: &Chosen, finding: &mut Finding) {
    finding.saved = finding.report.example.as_ref().and_then(|example| {
        let saving = chosen.problem.save(example, &chosen.store());
        saving.map_err(|error| console::note(&error.to_string())).ok()
    });
}

/// A file, or standard input for `-`.
pub(crate) fn open(path: &Path) -> Result<InputFile> {
    if path != Path::new("-") {
        return Ok(InputFile::open(path)?);
    }
    if io::stdin().is_terminal() {
        console::note("paste the input, then press Ctrl-D");
    }
    Ok(InputFile::read("standard input", io::stdin().lock())?)
}
