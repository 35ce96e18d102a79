//! What the caller asks for, and the limits that follow from it.

use std::ffi::OsString;
use std::time::Duration;

/// How to build and run a program.
///
/// ```
/// let mut options = gridcheck_runner::Options::new(std::time::Duration::from_secs(1), 512 << 20);
/// options.compiler = Some("pypy3".into());
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    judge_time: Duration,
    judge_memory: u64,
    /// The CPU time of one run, in place of the judge's and the language's allowance.
    pub time: Option<Duration>,
    /// The resident memory of one run in bytes, likewise.
    pub memory: Option<u64>,
    /// The most bytes of standard output. The default is 1 MiB.
    pub output: usize,
    /// The compiler or interpreter, in place of the language's usual one.
    pub compiler: Option<OsString>,
    /// Its flags, in place of the usual ones.
    pub flags: Option<Vec<String>>,
    /// Whether Python and Java may stay up between runs. The default is yes.
    pub warm: bool,
}

impl Options {
    /// The defaults for a judge that gives a compiled program this time and these bytes of memory.
    pub fn new(judge_time: Duration, judge_memory: u64) -> Self {
        let (time, memory, compiler, flags) = (None, None, None, None);
        Self {
            judge_time,
            judge_memory,
            time,
            memory,
            output: 1 << 20,
            compiler,
            flags,
            warm: true,
        }
    }

    pub(crate) fn limits(&self, allowance: Allowance) -> Limits {
        let (factor, seconds, memory_factor) = match allowance {
            Allowance::None => (1, 0, 1),
            Allowance::Jvm => (2, 1, 2),
            Allowance::Interpreter => (3, 2, 2),
        };
        Limits {
            time: self.time.unwrap_or(self.judge_time * factor + Duration::from_secs(seconds)),
            memory: self.memory.unwrap_or(self.judge_memory * memory_factor),
            output: self.output,
        }
    }
}

/// The extra time and memory that a language gets.
#[derive(Clone, Copy)]
pub(crate) enum Allowance {
    None,
    Jvm,
    Interpreter,
}

#[derive(Clone, Copy)]
pub(crate) struct Limits {
    pub(crate) time: Duration,
    pub(crate) memory: u64,
    pub(crate) output: usize,
}

impl Limits {
    /// Only there to stop a compiler that has run away.
    pub(crate) const TOOL: Self =
        Self { time: Duration::from_secs(180), memory: 8 << 30, output: 16 << 20 };
}
