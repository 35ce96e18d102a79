//! A program that is ready to run, from any number of threads.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use tempfile::TempDir;

use crate::compile::{self, Commands, Recipe};
use crate::environment::Environment;
use crate::error::{Context, Error, Result};
use crate::messages::Names;
use crate::options::{Limits, Options};
use crate::outcome::{Ending, Outcome};
use crate::scratch::{self, Scratch};
use crate::unix::signals;
use crate::warm::{Host, Reply};
use crate::{files, language, process, source};

/// This many first runs are made both warm and fresh.
const CROSS_CHECKS: u64 = 3;
const WORTHWHILE_RUNS: u64 = 20;
/// A busy machine can make a good host late, so only this many that were not worthwhile end warm running.
const MAX_WASTED_HOSTS: u64 = 4;
/// A run on more bytes gains little from a host, and would often be too slow for one.
const MAX_WARM_INPUT: usize = 256 << 10;
/// With no optimization the build is quick, and a report has the right line.
const SANITIZER_FLAGS: [&str; 4] =
    ["-O0", "-g1", "-fsanitize=address,undefined", "-D_GLIBCXX_ASSERTIONS"];

/// A built program. Dropping it ends its processes and removes its temporary files.
///
/// ```
/// use gridcheck_runner::{Options, Runner};
///
/// let folder = tempfile::tempdir()?;
/// let source = folder.path().join("double.rs");
/// std::fs::write(&source, r#"fn main() { println!("{}", 2 * 2) }"#)?;
/// let runner = Runner::of_source(&source, &Options::new(std::time::Duration::from_secs(1), 1 << 28))?;
/// assert_eq!(runner.run("")?.output, "4\n");
/// assert_eq!(runner.runs(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Runner {
    commands: Commands,
    limits: Limits,
    /// `None` for a command, which runs in the user's folder because its arguments may be relative.
    source: Option<Source>,
    idle: Mutex<Vec<Slot>>,
    warm: AtomicBool,
    runs: AtomicU64,
    warm_runs: AtomicU64,
    wasted_hosts: AtomicU64,
    scratch: Scratch,
}

struct Source {
    text: String,
    recipe: Arc<Recipe>,
    data_files: Vec<String>,
}

/// What one thread needs for a run.
struct Slot {
    host: Option<Host>,
    /// A regular file as on the judge, since programs may `fstat` or `mmap` their input.
    input: PathBuf,
    writer: File,
    /// The program's own folder, emptied after every run.
    home: PathBuf,
}

impl Runner {
    /// Builds a source file, or takes it from the cache. Nothing is written beside it.
    pub fn of_source(path: &Path, options: &Options) -> Result<Self> {
        let (text, language) = (source::read(path)?, language::of_source(path)?);
        let scratch = Scratch::new()?;
        let (commands, recipe) = compile::compile(language, path, &text, options, &scratch)?;
        Ok(Self::of_build(commands, text, Arc::new(recipe), scratch))
    }

    /// Builds another text as this source was built, with more flags and within a CPU time. It has
    /// the same name, neighbours and limits, and the cache does not keep it.
    #[doc(hidden)]
    pub fn variant(&self, text: &str, more_flags: &[&str], time: Duration) -> Result<Self> {
        self.rebuilt(text, more_flags, Some(time))
    }

    /// The same source with the address and undefined-behaviour sanitizers and libstdc++'s
    /// assertions. `None` for another language, or a toolchain that lacks them.
    #[doc(hidden)]
    pub fn sanitized(&self, time: Option<Duration>) -> Result<Option<Self>> {
        let Some(("C" | "C++", text)) = self.source() else { return Ok(None) };
        match self.rebuilt(text, &SANITIZER_FLAGS, time) {
            Err(Error::Compile(_)) => Ok(None),
            built => built.map(Some),
        }
    }

    fn rebuilt(&self, text: &str, more_flags: &[&str], time: Option<Duration>) -> Result<Self> {
        let no_source = || Error::Unusable("a command has no source to change".to_owned());
        let (recipe, scratch) =
            (&self.source.as_ref().ok_or_else(no_source)?.recipe, Scratch::new()?);
        let commands = recipe.variant(text, more_flags, time, &scratch)?;
        Ok(Self::of_build(commands, text.to_owned(), Arc::clone(recipe), scratch))
    }

    /// The name of the source's language, and its text as it was built: UTF-8, with line feeds.
    #[doc(hidden)]
    pub fn source(&self) -> Option<(&'static str, &str)> {
        self.source.as_ref().map(|it| (it.recipe.language.name, it.text.as_str()))
    }

    fn of_build(commands: Commands, text: String, recipe: Arc<Recipe>, scratch: Scratch) -> Self {
        let limits = recipe.options.limits_of_source(recipe.language.runtime);
        let warm = recipe.options.warm && commands.host.is_some();
        let source = Source { data_files: files::named_in(&text), text, recipe };
        let runner = Self::new(commands, limits, Some(source), scratch);
        runner.warm.store(warm, Relaxed);
        runner
    }

    /// Whether the file's name ends as that of a source which [`Self::of_source`] can build.
    pub fn knows_language_of(path: &Path) -> bool {
        language::of_source(path).is_ok()
    }

    /// Takes a program and its arguments as they are.
    pub fn of_command(words: &[OsString], options: &Options) -> Result<Self> {
        let program = Path::new(words.first().map_or("".as_ref(), OsString::as_os_str));
        if which::which(program).is_err() {
            let program = program.display();
            return Err(Error::Unusable(format!(
                "the command `{program}` was not found, or is not executable"
            )));
        }
        let (environment, names) = (Environment::of_command(), Names::default());
        let commands = Commands { fresh: words.to_vec(), host: None, environment, names };
        let limits = options.limits_of_command(language::runtime_of_command(program));
        Ok(Self::new(commands, limits, None, Scratch::new()?))
    }

    fn new(commands: Commands, limits: Limits, source: Option<Source>, scratch: Scratch) -> Self {
        let (idle, warm, runs, warm_runs, wasted_hosts) = Default::default();
        Self { commands, limits, source, idle, warm, runs, warm_runs, wasted_hosts, scratch }
    }

    /// Runs the program on an input, warm if it can be. Only a run that finishes is ever warm.
    pub fn run(&self, input: &str) -> Result<Outcome> {
        self.run_within(self.limits.time, input)
    }

    /// Runs the program on an input in a new process.
    pub fn run_fresh(&self, input: &str) -> Result<Outcome> {
        self.run_with(&[], input)
    }

    /// The same with more arguments. A source runs in a folder of its own, so give absolute paths.
    ///
    /// ```
    /// use gridcheck_runner::{Options, Runner};
    ///
    /// let options = Options::new(std::time::Duration::from_secs(1), 1 << 28);
    /// let shell = Runner::of_command(&["sh".into(), "-c".into()], &options)?;
    /// assert_eq!(shell.run_with(&["exit 42".as_ref()], "")?.status, Some(42));
    /// # Ok::<(), gridcheck_runner::Error>(())
    /// ```
    pub fn run_with(&self, arguments: &[&OsStr], input: &str) -> Result<Outcome> {
        self.with_slot(input.as_bytes(), |slot| self.run_in(slot, arguments, self.limits))
    }

    /// [`Self::run`] with at most this much of its time, for a cheap guess at whether it would run out.
    ///
    /// ```
    /// use std::time::Duration;
    /// use gridcheck_runner::{Ending, Options, Runner};
    ///
    /// let spin = ["sh", "-c", "while :; do :; done"].map(Into::into);
    /// let runner = Runner::of_command(&spin, &Options::new(Duration::from_secs(5), 1 << 28))?;
    /// let brief = runner.time_limit() / 100;
    /// assert_eq!(runner.run_within(brief, "")?.ending, Ending::OutOfTime(brief));
    /// # Ok::<(), gridcheck_runner::Error>(())
    /// ```
    pub fn run_within(&self, time: Duration, input: &str) -> Result<Outcome> {
        self.run_either_way(time, None, input.as_bytes(), false)
    }

    /// The same, but a warm run is believed even if it fails. It must decide no verdict.
    #[doc(hidden)]
    pub fn guess(&self, time: Duration, input: &str) -> Result<Outcome> {
        self.run_either_way(time, None, input.as_bytes(), true)
    }

    /// [`Self::run_with`] for a program that answers by its exit status, warm if it can be.
    #[doc(hidden)]
    pub fn run_tool(&self, arguments: &[&OsStr], input: &[u8]) -> Result<Outcome> {
        let outcome = self.run_either_way(self.limits.time, Some(arguments), input, false)?;
        Ok(Outcome { errors: self.commands.names.restore(outcome.errors), ..outcome })
    }

    /// Only a tool has `arguments`.
    fn run_either_way(
        &self,
        time: Duration,
        arguments: Option<&[&OsStr]>,
        input: &[u8],
        is_guess: bool,
    ) -> Result<Outcome> {
        let limits = Limits { time: time.min(self.limits.time), ..self.limits };
        self.with_slot(input, |slot| {
            if input.len() > MAX_WARM_INPUT {
                return self.run_in(slot, arguments.unwrap_or_default(), limits);
            }
            let trusted = self.warm_runs.load(Relaxed) >= CROSS_CHECKS;
            // A host's time is on the clock, and to lose it costs more than to wait for it.
            let wait = if is_guess { self.limits.time } else { time };
            let reply = match self.run_warm(slot, wait, arguments) {
                Reply::Finished(warm) | Reply::Failed(warm) if is_guess => return Ok(warm),
                Reply::Finished(warm) if trusted => return Ok(warm),
                reply => reply,
            };
            let lost = slot.host.take_if(|_| matches!(reply, Reply::Lost));
            let runs_of_lost = lost.map(|host| host.runs());
            files::take_all(&slot.home);
            let fresh = self.run_in(slot, arguments.unwrap_or_default(), limits)?;
            let finished = fresh.ending == Ending::Finished;
            let stays_warm = match reply {
                Reply::Finished(warm) => warm.ending == fresh.ending && warm.output == fresh.output,
                Reply::Failed(_) => !finished,
                // A new host is worth its start if this one repaid its own, or was not to blame.
                Reply::Lost => runs_of_lost.is_some_and(|runs| {
                    runs >= WORTHWHILE_RUNS
                        || matches!(fresh.ending, Ending::OutOfTime(_))
                        || self.wasted_hosts.fetch_add(1, Relaxed) + 1 < MAX_WASTED_HOSTS
                }),
            };
            self.warm.fetch_and(stays_warm, Relaxed);
            Ok(fresh)
        })
    }

    /// The CPU time of one run, with the language's allowance.
    pub fn time_limit(&self) -> Duration {
        self.limits.time
    }

    /// How often the program has been run.
    pub fn runs(&self) -> u64 {
        self.runs.load(Relaxed)
    }

    /// The file that the program reads in place of standard input, if it can be shown to. It must
    /// do the same with no input at all, and either say that the file is missing or behave
    /// differently once it is there.
    pub fn file_read(&self, input: &str, errors: &str) -> Result<Option<String>> {
        let (missing, names) =
            (files::missing_in(errors), self.source.as_ref().map_or(&[][..], |it| &it.data_files));
        if missing.is_none() && names.is_empty() {
            return Ok(None);
        }
        let behaviour = |standard_input: &str, file: Option<&String>| {
            self.with_slot(standard_input.as_bytes(), |slot| {
                if let Some(path) = file.map(|name| slot.home.join(name)) {
                    let _ = path.parent().map(fs::create_dir_all);
                    let _ = fs::write(path, input);
                }
                let Outcome { ending, output, errors, .. } = self.run_in(slot, &[], self.limits)?;
                let mut written = files::take_all(&slot.home);
                written.retain(|(_, bytes)| bytes != input.as_bytes());
                Ok((ending, output, errors, written))
            })
        };
        let usual = behaviour(input, None)?;
        if behaviour("", None)? != usual {
            return Ok(None);
        }
        for name in names.iter().filter(|_| missing.is_none()) {
            if behaviour(input, Some(name))? != usual {
                return Ok(Some(name.clone()));
            }
        }
        Ok(missing.map(str::to_owned))
    }

    /// The file that the program writes its answer to, if it prints none.
    #[doc(hidden)]
    pub fn file_written(&self, input: &str) -> Result<Option<String>> {
        self.with_slot(input.as_bytes(), |slot| {
            let Outcome { ending, output, .. } = self.run_in(slot, &[], self.limits)?;
            let is_silent = ending == Ending::Finished && output.trim().is_empty();
            Ok(files::answer_in(&slot.home).filter(|_| is_silent))
        })
    }

    fn run_warm(&self, slot: &mut Slot, time: Duration, arguments: Option<&[&OsStr]>) -> Reply {
        let Some(words) = self.commands.host.as_ref().filter(|_| self.warm.load(Relaxed)) else {
            return Reply::Lost;
        };
        if slot.host.is_none() {
            let command = self.command(words, slot);
            slot.host = Host::start(command, &slot.input, self.limits, &self.scratch);
        }
        let Some(host) = &mut slot.host else { return Reply::Lost };
        self.runs.fetch_add(1, Relaxed);
        self.warm_runs.fetch_add(1, Relaxed);
        match arguments {
            Some(arguments) => host.run_tool(arguments, time),
            None => host.run(time),
        }
    }

    fn run_in(&self, slot: &Slot, arguments: &[&OsStr], limits: Limits) -> Result<Outcome> {
        let input = File::open(&slot.input).or_cannot(scratch::using_it)?;
        let mut command = self.command(&self.commands.fresh, slot);
        self.runs.fetch_add(1, Relaxed);
        let outcome = process::run(command.args(arguments).stdin(input), limits, &self.scratch)?;
        Ok(Outcome { errors: self.commands.names.restore(outcome.errors), ..outcome })
    }

    fn command(&self, words: &[OsString], slot: &Slot) -> Command {
        let mut command = self.commands.environment.command(words, &slot.home);
        if self.source.is_some() {
            command.current_dir(&slot.home);
        }
        command
    }

    fn with_slot<T>(&self, input: &[u8], work: impl FnOnce(&mut Slot) -> Result<T>) -> Result<T> {
        if signals::interrupted() {
            return Err(Error::Interrupted);
        }
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let reused = idle().pop();
        let mut slot = reused.map_or_else(|| self.new_slot(), Ok)?;
        // It is cut afterwards, because ext4 flushes a file that is emptied and then rewritten.
        let writer = &mut slot.writer;
        let written = writer.rewind().and_then(|()| writer.write_all(input));
        written.and_then(|()| writer.set_len(input.len() as u64)).or_cannot(scratch::using_it)?;
        let result = work(&mut slot);
        files::take_all(&slot.home);
        idle().push(slot);
        result
    }

    fn new_slot(&self) -> Result<Slot> {
        let slot = TempDir::new_in(self.scratch.path()).map(TempDir::keep).and_then(|folder| {
            let (input, home) = (folder.join("input"), folder.join("home"));
            fs::create_dir(&home)?;
            Ok(Slot { host: None, writer: File::create(&input)?, input, home })
        });
        slot.or_cannot(scratch::using_it)
    }
}
