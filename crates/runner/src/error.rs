//! Why a program could not be built or started.

use std::io;

pub(crate) type Result<T> = std::result::Result<T, Error>;

/// Why a program could not be built or started. How a run ends is an [`Ending`](crate::Ending).
///
/// ```
/// use gridcheck_runner::{Error, Options, Runner};
/// let options = Options::new(std::time::Duration::from_secs(1), 1 << 28);
/// let result = Runner::of_command(&["no-such-program".into()], &options);
/// assert!(matches!(result, Err(Error::Unusable(_))));
/// ```
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The compiler refused the source. This holds what it said, which is not safe for a terminal.
    #[error("the program does not compile")]
    Compile(String),
    /// A missing toolchain, an unknown language or the like, in words.
    #[error("{0}")]
    Unusable(String),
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
        self.map_err(|cause| Error::Unusable(format!("cannot {}: {cause}", action())))
    }
}
