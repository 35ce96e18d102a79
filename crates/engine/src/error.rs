//! The one error type: a job that could not be done, as opposed to a case that fails.

use std::fmt;
use std::path::Path;

use gridcheck_model::printable;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a job could not be done. The message names the cause and the place.
#[derive(Clone, Debug)]
pub struct Error {
    message: String,
    is_interruption: bool,
}

impl Error {
    pub fn new(message: impl fmt::Display) -> Self {
        Self { message: printable(&message.to_string()), is_interruption: false }
    }

    /// For a [`Program`](crate::Program) whose user has asked to stop. If a case has failed by
    /// then, the job still reports it, as far as it was shrunk.
    pub fn interrupted() -> Self {
        Self { is_interruption: true, ..Self::new("interrupted") }
    }

    pub fn is_interruption(&self) -> bool {
        self.is_interruption
    }

    pub fn io(action: &str, path: &Path, cause: impl fmt::Display) -> Self {
        Self::new(format!("cannot {action} {}: {cause}", path.display()))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
