//! What the caller asks for, and the limits that follow from it.

use std::ffi::OsString;
use std::path::{self, Path, PathBuf};
use std::time::Duration;

use gridcheck_model::Site;

use crate::{conventions, language_of, os};

/// The flags of a C compiler that are followed by a folder or a file.
const PATH_FLAGS: [&str; 6] = ["-I", "-L", "-iquote", "-isystem", "-idirafter", "-include"];

/// How to build and run a program.
#[derive(Clone, Debug)]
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
    /// The same for each language, by its name. [`Self::for_source`] picks one.
    pub compilers: Vec<(&'static str, OsString)>,
    /// Its flags, in place of the usual ones.
    pub flags: Option<Vec<String>>,
    /// More folders in which C and C++ look for headers.
    pub include: Vec<PathBuf>,
    /// More files of C or C++ that are compiled and linked with the source. Other languages find
    /// their modules by themselves, and ignore these.
    pub companions: Vec<PathBuf>,
    /// For other people's programs: whether the program and its build are confined, where
    /// [`can_confine`](crate::can_confine).
    pub confined: bool,
    /// Files and folders that are on none of the program's search paths, and that it cannot read
    /// if it is confined. A class can give all its members: a source is built from a copy, and
    /// always sees its own folder.
    pub hidden: Vec<PathBuf>,
    /// Whether Python, Java and JavaScript may stay up between runs. The default is yes.
    pub warm: bool,
    /// Where builds are kept, if anywhere. The default is `gridcheck` in the user's cache folder.
    pub cache: Option<PathBuf>,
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
            compilers: Vec::new(),
            flags: None,
            include: Vec::new(),
            companions: Vec::new(),
            confined: false,
            hidden: Vec::new(),
            warm: true,
            cache: dirs::cache_dir().map(|it| it.join("gridcheck")),
        }
    }

    /// The same with the compiler of this source's language, unless one is set.
    pub fn for_source(&self, source: &Path) -> Self {
        let listed = self.compilers.iter().find(|(name, _)| Some(*name) == language_of(source));
        Self { compiler: self.compiler.clone().or(listed.map(|it| it.1.clone())), ..self.clone() }
    }

    /// Changes the time that the judge gives a compiled program.
    pub fn set_judge_time(&mut self, time: Duration) {
        self.judge_time = time;
    }

    /// Changes the bytes of memory that the judge gives a compiled program.
    pub fn set_judge_memory(&mut self, memory: u64) {
        self.judge_memory = memory;
    }

    /// The flags that name the folders of [`Self::include`].
    pub(crate) fn include_flags(&self) -> impl Iterator<Item = OsString> {
        let absolute = |folder: &PathBuf| path::absolute(folder).unwrap_or_else(|_| folder.clone());
        self.include
            .iter()
            .flat_map(move |folder| ["-I".into(), os::path_for_tools(&absolute(folder)).into()])
    }

    pub(crate) fn limits_of_command(&self, runtime: Runtime) -> Limits {
        let (factor, seconds, memory_factor) = conventions::allowance(self.site, runtime);
        let memory = self.memory.unwrap_or(self.judge_memory * memory_factor);
        Limits {
            time: self.time.unwrap_or(self.judge_time * factor + Duration::from_secs(seconds)),
            memory,
            stack: conventions::stack(self.site, memory),
            may_lack_stack: !os::SETS_STACK_AT_START,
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
    with_paths_from(Path::new(""), flags)
}

/// The same for flags whose paths are relative to `base`.
pub fn paths_from(base: &Path, flags: &[String]) -> Vec<String> {
    with_paths_from(base, flags).iter().map(|it| it.to_string_lossy().into_owned()).collect()
}

fn with_paths_from(base: &Path, flags: &[String]) -> Vec<OsString> {
    let rewrite = |(at, flag): (usize, &String)| {
        let follows_flag = at > 0 && PATH_FLAGS.contains(&flags[at - 1].as_str());
        let joined = || PATH_FLAGS.into_iter().find(|it| flag.starts_with(it));
        let prefix = if follows_flag { "" } else { joined()? };
        let mut word = OsString::from(prefix);
        let named =
            Some(&flag[prefix.len()..]).filter(|it| !it.is_empty()).map(|it| base.join(it))?;
        word.push(os::path_for_tools(&path::absolute(&named).ok()?));
        // `-include bits/stdc++.h` is searched for, and is no path.
        named.exists().then_some(word)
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
    /// Whether the program may have less, since the system fixes its stack when it is linked.
    pub(crate) may_lack_stack: bool,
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
        may_lack_stack: false,
        overhead: 0,
        output: 64 << 20,
    };

    pub(crate) fn resident(self) -> u64 {
        self.memory.saturating_add(self.overhead)
    }

    /// With the time and the memory multiplied, by at least 1.
    pub(crate) fn times(self, factor: u32) -> Self {
        let factor = factor.max(1);
        let time = self.time.saturating_mul(factor);
        Self { time, memory: self.memory.saturating_mul(factor.into()), ..self }
    }

    /// The judge's stack, as far as the system allows it.
    pub(crate) fn stack(self) -> u64 {
        self.stack.min(os::max_stack())
    }

    /// What a warm run must stay within. It is cheaper than a fresh one, so near a limit it is
    /// not to be trusted, and one that takes a second has nothing to gain.
    pub(crate) fn warm(self) -> Self {
        Self { time: (self.time / 3).min(Duration::from_secs(1)), memory: self.memory / 3, ..self }
    }
}
