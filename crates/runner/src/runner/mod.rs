//! A program that is ready to run, from any number of threads.

mod named_files;
mod variants;

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use crate::compile::{Commands, Dialect, Recipe, heap_flag};
use crate::confinement::can_confine;
use crate::environment::Environment;
use crate::error::{Context, Error, Result};
use crate::hidden::Hidden;
use crate::language::Language;
use crate::messages::Names;
use crate::options::{Limits, Options};
use crate::outcome::{Ending, Outcome};
use crate::scratch::{self, Scratch};
use crate::slot::Slot;
use crate::supervisor::Supervisor;
use crate::warm::{Host, Reply};
use crate::{language, line_directives, os, process, source};

/// This many first runs are made both warm and fresh.
const CROSS_CHECKS: u64 = 3;
const WORTHWHILE_RUNS: u64 = 20;
/// A busy machine can make a good host late, so only this many that were not worthwhile end warm running.
const MAX_WASTED_HOSTS: u64 = 4;
/// A run on more bytes gains little from a host, and would often be too slow for one.
const MAX_WARM_INPUT: usize = 256 << 10;

/// How to make one run.
#[derive(Clone, Copy, Debug)]
pub enum Mode<'a> {
    /// Warm if it can be. Only a run that finishes is ever warm.
    Usual,
    /// In a new process.
    Fresh,
    /// In a new process, with this many times the time and the memory, and the same stack.
    Generous(u32),
    /// As usual, with at most this much of the time limit.
    Within(Duration),
    /// As `Within`, but in a new process, so that its time is CPU time.
    Timed(Duration),
    /// As `Within`, but a warm run is believed even if it fails, so it must decide no verdict.
    Guess(Duration),
    /// With these arguments, for a program that answers by its exit status. It is warm if it can
    /// be. A source runs in a folder of its own, so give absolute paths, in
    /// [`Runner::tool_folder`].
    Tool(&'a [&'a OsStr]),
}

impl<'a> Mode<'a> {
    fn arguments(self) -> &'a [&'a OsStr] {
        if let Self::Tool(arguments) = self { arguments } else { &[] }
    }
}

/// A built program. Dropping it ends its processes and removes its temporary files.
pub struct Runner {
    commands: Commands,
    limits: Limits,
    /// `None` for a command, which runs in the user's folder because its arguments may be relative.
    source: Option<Source>,
    is_confined: bool,
    /// All that it may read when confined, if anything is hidden from it.
    readable: Option<Vec<PathBuf>>,
    tool_folder: PathBuf,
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
    /// The dialect that built it.
    dialect: Dialect,
}

impl Runner {
    /// Builds a source file, or takes it from the cache. Nothing is written beside it.
    pub fn of_source(path: &Path, options: &Options) -> Result<Self> {
        let text = source::read(path)?;
        let language = language::of_source(path)?;
        Self::of_text(language, path, line_directives::disarmed(language.name, &text), options)
    }

    fn of_text(
        language: &'static Language,
        path: &Path,
        text: String,
        options: &Options,
    ) -> Result<Self> {
        let scratch = Scratch::new()?;
        let recipe = Arc::new(Recipe::new(language, path, &text, options, &scratch)?);
        let (commands, dialect) = recipe.build(&text, recipe.dialects(), None, &scratch)?;
        Self::of_build(commands, Source { text, recipe, dialect }, options.confined, scratch)
    }

    /// The name of the source's language, and its text as it was built: UTF-8, with line feeds,
    /// and with any `#line` as a comment.
    pub fn source(&self) -> Option<(&'static str, &str)> {
        self.source.as_ref().map(|it| (it.recipe.language.name, it.text.as_str()))
    }

    fn of_build(
        commands: Commands,
        source: Source,
        confined: bool,
        scratch: Scratch,
    ) -> Result<Self> {
        let Recipe { language, options, hidden, .. } = &*source.recipe;
        let mut limits = options.limits_of_source(language.runtime);
        limits.may_lack_stack &= limits.stack > language.own_stack;
        let is_warm = options.warm && commands.host.is_some();
        let mut runner = Self::new(commands, limits, scratch)?;
        runner.warm.store(is_warm, Relaxed);
        if confined {
            runner.confine(hidden, options);
        }
        runner.source = Some(source);
        Ok(runner)
    }

    /// Whether the file's name ends as that of a source which [`Self::of_source`] can build.
    pub fn knows_language_of(path: &Path) -> bool {
        language::of_source(path).is_ok()
    }

    /// Takes a program and its arguments as they are.
    pub fn of_command(words: &[OsString], options: &Options) -> Result<Self> {
        let program = Path::new(words.first().map_or("".as_ref(), OsString::as_os_str));
        let Ok(found) = which::which(program) else {
            let program = program.display();
            return Err(Error::Unusable(format!(
                "the command `{program}` was not found, or is not executable"
            )));
        };
        let mut fresh = words.to_vec();
        fresh[0] = os::program_to_start(program, found).into();
        let (environment, names) = (Environment::of_command(), Names::default());
        let commands = Commands { fresh, host: None, environment, names };
        let limits = options.limits_of_command(language::runtime_of_command(program));
        let mut runner = Self::new(commands, limits, Scratch::new()?)?;
        if options.confined {
            runner.confine(&Hidden::new(options, None), options);
        }
        Ok(runner)
    }

    fn new(commands: Commands, limits: Limits, scratch: Scratch) -> Result<Self> {
        let tool_folder = scratch.path().join("tool");
        fs::create_dir(&tool_folder).or_cannot(scratch::using_it)?;
        Ok(Self {
            commands,
            limits,
            source: None,
            is_confined: false,
            readable: None,
            tool_folder,
            idle: Mutex::default(),
            warm: AtomicBool::new(false),
            runs: AtomicU64::new(0),
            warm_runs: AtomicU64::new(0),
            wasted_hosts: AtomicU64::new(0),
            scratch,
        })
    }

    fn confine(&mut self, hidden: &Hidden, options: &Options) {
        self.is_confined = can_confine();
        self.readable = hidden.readable(options.cache.as_deref(), &self.scratch);
    }

    /// Where to put the files that [`Mode::Tool`] names, such as a checker's feedback folder. Even
    /// a confined program may read and write there. It goes when this runner does.
    pub fn tool_folder(&self) -> &Path {
        &self.tool_folder
    }

    pub fn run(&self, input: &[u8], mode: Mode) -> Result<Outcome> {
        let limits = match mode {
            Mode::Within(time) | Mode::Timed(time) | Mode::Guess(time) => {
                Limits { time: time.min(self.limits.time), ..self.limits }
            }
            Mode::Generous(factor) => self.limits.times(factor),
            Mode::Usual | Mode::Fresh | Mode::Tool(_) => self.limits,
        };
        self.with_slot(input, |slot| {
            if matches!(mode, Mode::Fresh | Mode::Timed(_) | Mode::Generous(_))
                || input.len() > MAX_WARM_INPUT
            {
                return self.run_in(slot, mode.arguments(), limits);
            }
            let is_guess = matches!(mode, Mode::Guess(_));
            let is_trusted = self.warm_runs.load(Relaxed) >= CROSS_CHECKS;
            let reply = match self.run_warm(slot, mode) {
                Reply::Finished(warm) | Reply::Failed(warm) if is_guess => return Ok(warm),
                Reply::Finished(warm) if is_trusted => {
                    return Ok(Outcome {
                        errors: self.commands.names.restore(warm.errors),
                        ..warm
                    });
                }
                reply => reply,
            };
            let lost = slot.host.take_if(|_| matches!(reply, Reply::Lost));
            let runs_of_lost = lost.map(|host| host.runs());
            if self.commands.host.is_some() {
                slot.clear();
            }
            let fresh = self.run_in(slot, mode.arguments(), limits)?;
            let stays_warm = match reply {
                Reply::Finished(warm) => warm.ending == fresh.ending && warm.output == fresh.output,
                Reply::Failed(_) => fresh.ending != Ending::Finished,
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

    /// The bytes that a run may keep resident, unless its limit is on a JVM's heap.
    pub fn resident_limit(&self) -> Option<u64> {
        (self.limits.overhead == 0).then_some(self.limits.memory)
    }

    /// The bytes of one run, with the language's allowance.
    pub fn memory_limit(&self) -> u64 {
        self.limits.memory
    }

    /// The CPU time of one run, with the language's allowance.
    pub fn time_limit(&self) -> Duration {
        self.limits.time
    }

    /// Whether it is a source that another system would keep up between runs.
    pub fn lacks_warm_host(&self) -> bool {
        let has_one = |source: &Source| source.recipe.language.host.is_some();
        self.commands.host.is_none() && self.source.as_ref().is_some_and(has_one)
    }

    /// How often the program has been run.
    pub fn runs(&self) -> u64 {
        self.runs.load(Relaxed)
    }

    fn run_warm(&self, slot: &mut Slot, mode: Mode) -> Reply {
        let Some(words) = &self.commands.host else { return Reply::Lost };
        if !self.warm.load(Relaxed) {
            return Reply::Lost;
        }
        if slot.host.is_none() {
            let command = self.command(words, slot);
            slot.host = Host::start(command, &slot.input, self.limits, slot.place(&self.scratch));
        }
        let Some(host) = &mut slot.host else { return Reply::Lost };
        self.runs.fetch_add(1, Relaxed);
        self.warm_runs.fetch_add(1, Relaxed);
        match mode {
            Mode::Tool(arguments) => host.run_tool(arguments, self.limits.time),
            Mode::Within(time) => host.run(time),
            // Even a guess gets the whole time, since to lose a host costs more than to wait for it.
            _ => host.run(self.limits.time),
        }
    }

    fn run_in(&self, slot: &Slot, arguments: &[&OsStr], limits: Limits) -> Result<Outcome> {
        let input = File::open(&slot.input).or_cannot(scratch::using_it)?;
        let mut words = self.commands.fresh.clone();
        if self.source.is_some() {
            // A JVM holds the program to the limit of memory by a flag.
            let usual_heap = heap_flag(self.limits);
            if let Some(heap) = words.iter_mut().find(|word| **word == usual_heap) {
                *heap = heap_flag(limits);
            }
        }
        let mut command = self.command(&words, slot);
        self.runs.fetch_add(1, Relaxed);
        let outcome =
            process::run(command.args(arguments).stdin(input), limits, slot.place(&self.scratch))?;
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
        if Supervisor::is_interrupted() {
            return Err(Error::Interrupted);
        }
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let reused = idle().pop();
        let mut slot = reused.map_or_else(|| self.new_slot(), Ok)?;
        slot.set_input(input).or_cannot(scratch::using_it)?;
        let result = work(&mut slot);
        slot.clear();
        idle().push(slot);
        result
    }

    fn new_slot(&self) -> Result<Slot> {
        let mut slot = Slot::new(&self.scratch)?;
        if self.is_confined {
            slot.confine(&self.tool_folder, self.readable.as_deref())?;
        }
        Ok(slot)
    }
}
