//! Stands in for `isolate.rs` where there is no fork, so a hang or an abort ends the caller.

use std::time::Duration;

use serde_json::Value;

use super::run::Run;
use crate::error::Result;

pub(crate) enum Isolated {
    Returned(Value, String),
    #[expect(dead_code, reason = "nothing is left to see a death")]
    Died(Run),
}

pub(crate) fn run(work: impl FnOnce() -> Value) -> Result<Isolated> {
    Ok(Isolated::Returned(work(), String::new()))
}

pub(crate) struct Standby;

impl Standby {
    pub(crate) fn start(_answer: impl Fn(Value) -> Value) -> std::io::Result<Self> {
        Err(std::io::ErrorKind::Unsupported.into())
    }

    pub(crate) fn ask(&mut self, _request: &Value) -> std::io::Result<Value> {
        Err(std::io::ErrorKind::Unsupported.into())
    }
}

pub(crate) fn within<T>(_limit: Duration, work: impl FnOnce() -> T) -> T {
    work()
}

pub(crate) fn trace_death() {}

pub(crate) fn handle_overflow_too() {}

pub(crate) fn write_errors(text: &str) {
    eprint!("{text}");
}
