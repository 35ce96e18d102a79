//! Stands in for `isolate.rs` where there is no fork, so a hang or an abort ends the caller.

use std::time::Duration;

use serde_json::Value;

use crate::error::Result;
use crate::program::Run;

pub enum Isolated {
    Returned(Value, String),
    #[expect(dead_code, reason = "nothing is left to see a death")]
    Died(Run),
}

pub fn run(work: impl FnOnce() -> Value) -> Result<Isolated> {
    Ok(Isolated::Returned(work(), String::new()))
}

pub struct Standby;

impl Standby {
    pub fn start(_answer: impl Fn(Value) -> Value) -> std::io::Result<Self> {
        Err(std::io::ErrorKind::Unsupported.into())
    }

    pub fn ask(&mut self, _request: &Value) -> std::io::Result<Value> {
        Err(std::io::ErrorKind::Unsupported.into())
    }
}

pub fn within<T>(_limit: Duration, work: impl FnOnce() -> T) -> T {
    work()
}

pub fn trace_death() {}

pub fn handle_overflow_too() {}

pub fn write_errors(text: &str) {
    eprint!("{text}");
}
