//! One piece of work in isolation. It needs no entry point, so it serves a command, a test and a fuzzer
//! alike.

use std::cell::Cell;

use serde_json::Value;

use super::message::Reply;
use super::os;
use crate::error::{Error, Result};
use crate::program::Run;

thread_local! {
    static IS_INSIDE: Cell<bool> = const { Cell::new(false) };
}

pub enum Isolated {
    /// With what it wrote to standard error.
    Returned(Value, String),
    Died(Run),
}

/// Runs `work` in isolation, or at once if this is such a run already.
pub fn run(work: impl Fn() -> Value) -> Result<Isolated> {
    if IS_INSIDE.get() {
        return Ok(Isolated::Returned(work(), String::new()));
    }
    IS_INSIDE.set(true);
    let ended = os::serve_once(&|_, _| work().to_string().into());
    IS_INSIDE.set(false);
    Ok(match ended? {
        (Reply::Died { run, .. }, _) => Isolated::Died(run),
        (Reply::Answered(value), errors) => {
            Isolated::Returned(serde_json::from_slice(&value).map_err(Error::new)?, errors)
        }
    })
}
