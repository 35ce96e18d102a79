//! What the caller asks for, and the limits that follow from it.

use std::ffi::OsString;
use std::path::{self, PathBuf};
use std::time::Duration;

use crate::unix;

/// The flags of a C compiler that are followed by a folder or a file.
const PATH_FLAGS: [&str; 6] = ["-I", "-L", "-iquote", "-isystem", "-idirafter", "-include"];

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
    /// Whose conventions apply. The default is Baekjoon's.
    pub site: Site,
    /// The CPU time of one run, in place of the judge's and the language's allowance.
    pub time: Option<Duration>,
    /// The memory of one run in bytes, likewise: what is resident, or for a JVM's source its heap.
    pub memory: Option<u64>,
    /// The most bytes of standard output. The default is 1 MiB.
    pub output: usize,
    /// The compiler or interpreter, in place of the language's usual one.
    pub compiler: Option<OsString>,
    /// Its flags, in place of the usual ones.
    pub flags: Option<Vec<String>>,
    /// More folders in which C and C++ look for headers.
    pub include: Vec<PathBuf>,
    /// Whether Python, Java and JavaScript may stay up between runs. The default is yes.
    pub warm: bool,
    /// Where builds are kept, if anywhere. The default is `gridcheck` in the user's cache folder.
    pub cache: Option<PathBuf>,
}

/// A judge, for what it defines, the dialect that it builds, and what it allows a slow language.
///
/// ```
/// let mut options = gridcheck_runner::Options::new(std::time::Duration::from_secs(1), 512 << 20);
/// options.site = gridcheck_runner::Site::Kattis;
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Site {
    /// Defines `ONLINE_JUDGE` and `BOJ`. The JVM and interpreters get more time and memory.
    Baekjoon,
    /// Defines nothing, and builds the newest dialect. Every language gets the same limits, and
    /// compiled code a stack as large as the memory, up to 1 GiB.
    Kattis,
    /// Defines `ONLINE_JUDGE`. The JVM and interpreters get twice the time.
    Codetree,
    /// Defines `ONLINE_JUDGE` and `ATCODER`, and builds the newest dialect. Every language gets the
    /// same limits, and a stack as large as the memory, up to 1 GiB.
    AtCoder,
    /// Defines `ONLINE_JUDGE`, and builds the newest dialect. Every language gets the same limits,
    /// and compiled code a stack of 256 MiB.
    Codeforces,
}

impl Site {
    pub(crate) fn defines(self) -> &'static [&'static str] {
        match self {
            Self::Baekjoon => &["ONLINE_JUDGE", "BOJ"],
            Self::Kattis => &[],
            Self::Codetree | Self::Codeforces => &["ONLINE_JUDGE"],
            Self::AtCoder => &["ONLINE_JUDGE", "ATCODER"],
        }
    }

    pub(crate) fn prefers_newest_cpp(self) -> bool {
        matches!(self, Self::Kattis | Self::AtCoder | Self::Codeforces)
    }

    /// The bytes of stack for a program that may use this much memory.
    fn stack(self, memory: u64) -> u64 {
        match self {
            Self::AtCoder | Self::Kattis => memory.clamp(8 << 20, 1 << 30),
            Self::Codeforces => 256 << 20,
            // Half the memory lets endless recursion crash before the limit.
            _ => (memory / 2).clamp(8 << 20, 256 << 20),
        }
    }

    /// The bytes of stack for a thread of the JVM or of Node, which set their own.
    pub(crate) fn runtime_stack(self, runtime: Runtime, memory: u64) -> u64 {
        match (self, runtime) {
            (Self::AtCoder, _) => self.stack(memory),
            (Self::Baekjoon, Runtime::Jvm) => 512 << 20,
            _ => 64 << 20,
        }
    }

    /// The factor of time, the seconds on top of that, and the factor of memory.
    fn allowance(self, runtime: Runtime) -> (u32, u64, u64) {
        match (self, runtime) {
            (Self::Kattis | Self::AtCoder | Self::Codeforces, _) | (_, Runtime::Native) => {
                (1, 0, 1)
            }
            (Self::Codetree, _) => (2, 0, 1),
            (Self::Baekjoon, Runtime::Jvm) => (2, 1, 2),
            (Self::Baekjoon, Runtime::Interpreter) => (3, 2, 2),
        }
    }
}

impl Options {
    /// The defaults for a judge that gives a compiled program this time and these bytes of memory.
    pub fn new(judge_time: Duration, judge_memory: u64) -> Self {
        Self {
            judge_time,
            judge_memory,
            site: Site::Baekjoon,
            time: None,
            memory: None,
            output: 1 << 20,
            compiler: None,
            flags: None,
            include: Vec::new(),
            warm: true,
            cache: dirs::cache_dir().map(|it| it.join("gridcheck")),
        }
    }

    /// Changes the time that the judge gives a compiled program.
    #[doc(hidden)]
    pub fn set_judge_time(&mut self, time: Duration) {
        self.judge_time = time;
    }

    /// The flags that name the folders of [`Self::include`].
    pub(crate) fn include_flags(&self) -> impl Iterator<Item = OsString> {
        let absolute = |folder: &PathBuf| path::absolute(folder).unwrap_or_else(|_| folder.clone());
        self.include.iter().flat_map(move |folder| ["-I".into(), absolute(folder).into()])
    }

    pub(crate) fn limits_of_command(&self, runtime: Runtime) -> Limits {
        let (factor, seconds, memory_factor) = self.site.allowance(runtime);
        let memory = self.memory.unwrap_or(self.judge_memory * memory_factor);
        Limits {
            time: self.time.unwrap_or(self.judge_time * factor + Duration::from_secs(seconds)),
            memory,
            stack: self.site.stack(memory),
            overhead: 0,
            output: self.output,
        }
    }

    /// What a JVM keeps resident depends on when it collects, so the limit is put on its heap.
    pub(crate) fn limits_of_source(&self, runtime: Runtime) -> Limits {
        let overhead = if runtime == Runtime::Jvm { 256 << 20 } else { 0 };
        Limits { overhead, ..self.limits_of_command(runtime) }
    }
}

/// A C compiler's flags with their paths made absolute, since a build runs in a folder of its own.
pub(crate) fn with_absolute_paths(flags: &[String]) -> Vec<OsString> {
    let rewrite = |(at, flag): (usize, &String)| {
        let follows_flag = at > 0 && PATH_FLAGS.contains(&flags[at - 1].as_str());
        let joined = || PATH_FLAGS.into_iter().find(|it| flag.starts_with(it));
        let prefix = if follows_flag { "" } else { joined()? };
        let mut word = OsString::from(prefix);
        word.push(path::absolute(&flag[prefix.len()..]).ok()?);
        // `-include bits/stdc++.h` is searched for, and is no path.
        PathBuf::from(&flag[prefix.len()..]).exists().then_some(word)
    };
    flags.iter().enumerate().map(|it| rewrite(it).unwrap_or_else(|| it.1.into())).collect()
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Runtime {
    Native,
    Jvm,
    Interpreter,
}

#[derive(Clone, Copy)]
pub(crate) struct Limits {
    pub(crate) time: Duration,
    pub(crate) memory: u64,
    pub(crate) stack: u64,
    /// What may be resident beyond `memory`, where the runtime itself holds the program to that.
    pub(crate) overhead: u64,
    pub(crate) output: usize,
}

impl Limits {
    /// Only there to stop a compiler that has run away.
    pub(crate) const TOOL: Self = Self {
        time: Duration::from_secs(180),
        memory: 8 << 30,
        stack: 256 << 20,
        overhead: 0,
        output: 64 << 20,
    };

    pub(crate) fn resident(self) -> u64 {
        self.memory + self.overhead
    }

    /// The judge's stack, as far as the system allows it.
    pub(crate) fn stack(self) -> u64 {
        self.stack.min(unix::max_stack())
    }

    /// What a warm run must stay within. It is cheaper than a fresh one, so near a limit it is
    /// not to be trusted, and one that takes a second has nothing to gain.
    pub(crate) fn warm(self) -> Self {
        Self { time: (self.time / 3).min(Duration::from_secs(1)), memory: self.memory / 3, ..self }
    }
}
