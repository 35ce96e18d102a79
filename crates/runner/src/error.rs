//! Why a program could not be built or started.

use std::io;

use crate::os::SHELL;

pub(crate) type Result<T> = std::result::Result<T, Error>;

/// Why a program could not be built or started. How a run ends is an [`Ending`](crate::Ending).
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The compiler refused the source. This holds what it said, which is not safe for a terminal.
    #[error("the program does not compile")]
    Compile(String),
    /// A missing toolchain, an unknown language or the like, in words.
    #[error("{0}")]
    Unusable(String),
    /// An edited program was not built, because [`can_confine`](crate::can_confine) is false.
    #[error("this system cannot confine a program, which takes Linux 6.2 or later with Landlock")]
    CannotConfine,
    /// A signal asked for the work to stop. See [`Supervisor`](crate::Supervisor).
    #[error("interrupted")]
    Interrupted,
}

pub(crate) trait Context<T> {
    /// Words an error as "cannot `action`: cause".
    fn or_cannot(self, action: impl FnOnce() -> String) -> Result<T>;
}

impl<T> Context<T> for io::Result<T> {
    fn or_cannot(self, action: impl FnOnce() -> String) -> Result<T> {
        self.map_err(|cause| {
            let hint = SHELL.behind(&cause).map(|limit| format!("; raise {limit}"));
            Error::Unusable(format!("cannot {}: {cause}{}", action(), hint.unwrap_or_default()))
        })
    }
}
