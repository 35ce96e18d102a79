//! What a run gave.

use std::fmt;
use std::time::Duration;

/// How a run ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    /// With status 0, within the limits.
    Finished,
    /// With another status or by a signal, as this sentence says.
    Crashed(String),
    /// It used more than this CPU time.
    OutOfTime(Duration),
    /// It had not ended after this long on the clock.
    Stalled(Duration),
    /// It needed more than these bytes of memory.
    OutOfMemory(u64),
    /// It printed more than these bytes.
    TooMuchOutput(usize),
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Finished => write!(f, "It finished."),
            Self::Crashed(how) => f.write_str(how),
            Self::OutOfTime(limit) => {
                write!(f, "It used more than {} s of CPU time.", limit.as_secs_f64())
            }
            Self::Stalled(limit) => {
                write!(
                    f,
                    "It was sleeping or waiting, and had not ended after {} s.",
                    limit.as_secs_f64()
                )
            }
            Self::OutOfMemory(limit) => {
                write!(f, "It needed more than {} MiB of memory.", limit >> 20)
            }
            Self::TooMuchOutput(limit) => write!(f, "It printed more than {} KiB.", limit >> 10),
        }
    }
}

/// One run. Its text is not safe for a terminal.
#[derive(Clone, Debug)]
pub struct Outcome {
    pub ending: Ending,
    /// Its exit status, unless a signal ended it or it was stopped at a limit.
    pub status: Option<i32>,
    /// Standard output, or only its start if the program was stopped. No byte is lost: see
    /// [`from_bytes`](gridcheck_model::text::encoding::from_bytes).
    pub output: String,
    /// The start and the end of standard error, with U+FFFD for bytes that are not UTF-8.
    pub errors: String,
    /// The CPU time that it took, or for a warm run the time on the clock.
    pub time: Duration,
    /// Its peak of resident memory in bytes, or 0 if that is not known.
    pub memory: u64,
    /// Whether it crashed by overflowing a stack that may be smaller than the judge's.
    pub lacked_stack: bool,
    /// Whether it ran in a warm host, and not in a process of its own.
    pub warm: bool,
}
