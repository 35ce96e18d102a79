//! One piece of work in a forked child. A fork needs no entry point, so it serves a command, a test
//! and a fuzzer alike.

use std::io::{self, Read};
use std::process::ExitStatus;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use serde_json::Value;

use super::process::{FORKING, fork, wait};
use super::signals::{death, restore_faults, write_errors};
use crate::error::{Error, Result};
use crate::lock;
use crate::program::Run;

static IN_CHILD: AtomicBool = AtomicBool::new(false);

pub enum Isolated {
    /// With what it wrote to standard error.
    Returned(Value, String),
    Died(Run),
}

/// Runs `work` in a child, or at once if this is such a child already.
pub fn run(work: impl FnOnce() -> Value) -> Result<Isolated> {
    if IN_CHILD.load(Relaxed) {
        return Ok(Isolated::Returned(work(), String::new()));
    }
    let (status, said) =
        in_child(work).map_err(|cause| Error::new(format!("cannot start a process: {cause}")))?;
    let said = String::from_utf8_lossy(&said);
    let returned = said.rsplit_once('\0').and_then(|(errors, value)| {
        Some(Isolated::Returned(serde_json::from_str(value).ok()?, errors.to_owned()))
    });
    Ok(returned.unwrap_or_else(|| Isolated::Died(death(status, said.into_owned()))))
}

/// The child's status, and its standard error followed by a NUL and what `work` returned.
fn in_child(work: impl FnOnce() -> Value) -> io::Result<(ExitStatus, Vec<u8>)> {
    let forking = lock(&FORKING);
    let (mut reader, writer) = io::pipe()?;
    let child = fork(forking, writer.into(), || {
        IN_CHILD.store(true, Relaxed);
        restore_faults();
        write_errors(&format!("\0{}", work()));
        Ok(())
    })?;
    let mut said = Vec::new();
    reader.read_to_end(&mut said)?;
    Ok((wait(child), said))
}
