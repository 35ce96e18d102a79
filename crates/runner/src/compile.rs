//! From a source to the commands that run it, in a scratch folder and through the cache.

mod preamble;
mod precompiled;
mod words;

use std::ffi::OsString;
use std::fs;
use std::path::{self, Path, PathBuf};
use std::time::Duration;

use crate::beside::{self, Mirror};
use crate::cache::Entry;
use crate::confinement::{Confinement, Rights, can_confine};
use crate::environment::Environment;
use crate::error::{Context, Error, Result};
use crate::hidden::Hidden;
use crate::language::{Language, Modules, Reads};
use crate::messages::{self, Names, STEM};
use crate::options::{Limits, Options};
use crate::outcome::Ending;
use crate::process::Place;
use crate::scratch::{self, Scratch};
use crate::toolchain::{self, Toolchain};
use crate::{conventions, os};
use precompiled::{Preamble, Precompiler};
pub(crate) use words::heap_flag;

/// A build needs a few MiB. With less than this, a linker may crash without naming the cause.
const ENOUGH_SPACE: u64 = 16 << 20;

pub(crate) struct Commands {
    pub(crate) fresh: Vec<OsString>,
    pub(crate) host: Option<Vec<OsString>>,
    pub(crate) environment: Environment,
    pub(crate) names: Names,
}

/// All that decides how a source is built, but for its text and its dialect.
pub(crate) struct Recipe {
    pub(crate) language: &'static Language,
    pub(crate) options: Options,
    pub(crate) original: PathBuf,
    pub(crate) toolchain: Toolchain,
    pub(crate) hidden: Hidden,
    /// That of the original. A variant may put declarations of its own before it.
    preamble: Option<String>,
    precompiler: Precompiler,
}

#[derive(Clone, PartialEq)]
pub(crate) struct Dialect {
    /// The ending of the copy's name.
    ending: &'static str,
    pub(crate) flags: Vec<String>,
}

impl Recipe {
    pub(crate) fn new(
        language: &'static Language,
        original: &Path,
        text: &str,
        options: &Options,
        scratch: &Scratch,
    ) -> Result<Self> {
        Ok(Self {
            language,
            options: options.clone(),
            original: original.to_owned(),
            toolchain: Toolchain::find(language, options, scratch)?,
            hidden: Hidden::new(options, Some(original)),
            preamble: preamble::of(text).map(str::to_owned),
            precompiler: Precompiler::default(),
        })
    }

    /// The language's dialects, in the order in which to try them.
    pub(crate) fn dialects(&self) -> Vec<Dialect> {
        let mut dialects = Vec::from_iter(self.language.dialects.iter().map(|&(ending, usual)| {
            let usual = || usual.split_whitespace().map(str::to_owned).collect();
            Dialect { ending, flags: self.options.flags.clone().unwrap_or_else(usual) }
        }));
        dialects.dedup();
        if conventions::prefers_newest_cpp(self.options.site) && self.language.name == "C++" {
            dialects.reverse();
        }
        dialects
    }

    /// Builds a text in the source's place, in the first of the dialects that takes it. If a CPU
    /// time is given, the build must end within it, and the cache does not keep it.
    pub(crate) fn build(
        &self,
        text: &str,
        dialects: Vec<Dialect>,
        time: Option<Duration>,
        scratch: &Scratch,
    ) -> Result<(Commands, Dialect)> {
        let Self { language, options, original, toolchain, .. } = self;
        let Mirror { folder, beside } = &self.mirror(text, scratch)?;
        let confinement = self.confinement(scratch)?;
        let mut refusals = Vec::new();
        for dialect in dialects {
            let build = Build {
                recipe: self,
                language,
                toolchain,
                options,
                scratch,
                confinement: confinement.as_ref(),
                text,
                folder,
                beside,
                copy: folder.join(STEM).with_extension(dialect.ending),
                flags: &dialect.flags,
                variant_time: time,
            };
            if refusals.is_empty() {
                build.support()?;
            }
            let names = Names::new(&build.copy, beside, original);
            match build.program() {
                Ok(()) => return Ok((build.commands(names)?, dialect)),
                Err(Error::Compile(log)) => {
                    refusals.push((messages::fit(&log, build.flags), names.restore(log)));
                }
                Err(other) => return Err(other),
            }
        }
        // Of equals this takes the last, which should be the first that was tried.
        let best = refusals.into_iter().rev().max_by(|a, b| a.0.cmp(&b.0));
        Err(Error::Compile(best.map(|(_, log)| log).unwrap_or_default()))
    }

    /// Makes the folder in which this text is built.
    fn mirror(&self, text: &str, scratch: &Scratch) -> Result<Mirror> {
        let Self { language, original, hidden, .. } = self;
        beside::mirror(original, text, language, hidden, scratch.path())
            .or_cannot(scratch::using_it)
    }

    fn confinement(&self, scratch: &Scratch) -> Result<Option<Confinement>> {
        if !(self.options.confined && self.language.can_build_confined && can_confine()) {
            return Ok(None);
        }
        let readable = self.hidden.readable(self.options.cache.as_deref(), scratch);
        let rights = Rights {
            own: &[scratch.path()],
            shared: &[],
            readable: readable.as_deref(),
            changes_metadata: true,
        };
        Confinement::new(&rights).map(Some).or_cannot(|| "confine a build".to_owned())
    }
}

/// The source in one dialect.
struct Build<'a> {
    recipe: &'a Recipe,
    language: &'a Language,
    toolchain: &'a Toolchain,
    options: &'a Options,
    scratch: &'a Scratch,
    confinement: Option<&'a Confinement>,
    text: &'a str,
    folder: &'a Path,
    beside: &'a Path,
    copy: PathBuf,
    flags: &'a [String],
    /// For a variant, the CPU time that its build may take.
    variant_time: Option<Duration>,
}

impl Build<'_> {
    fn support(&self) -> Result<()> {
        let (support, folder) = (&self.language.support, self.scratch.path().join("support"));
        for (name, text) in support.sources {
            scratch::write(&folder.join(name), text)?;
        }
        let (entry, built) = (self.entry(support.build, &[])?, self.support_path());
        if support.build.is_empty() || restore(&entry, &built)? {
            return Ok(());
        }
        // These are gridcheck's own sources, and `jar` writes in /tmp, so nothing confines them.
        let run = |step: &&str| self.run_in(step, &folder, None).map(drop);
        match support.build.iter().try_for_each(run) {
            Err(Error::Compile(log)) => Err(Error::Unusable(format!(
                "{} cannot build gridcheck's helper:\n{log}",
                self.toolchain.tool.display()
            ))),
            result => result.and_then(|()| keep(Some(&entry), &built)),
        }
    }

    fn program(&self) -> Result<()> {
        scratch::write(&self.copy, self.text)?;
        let (build, built) = (self.language.build, self.built());
        let preamble = self.preamble()?;
        let read = self.other_inputs(preamble.as_ref())?;
        let mut entry = read.map(|read| self.entry(&[build], &[self.text, &read])).transpose()?;
        if entry.as_ref().map_or(Ok(false), |entry| restore(entry, &built))? {
            return Ok(());
        }
        if preamble.map_or(Ok(false), |preamble| self.run_precompiled(&preamble))? {
            return keep(entry.as_ref(), &built);
        }
        match (self.run(build), &self.language.retry) {
            (Err(Error::Compile(log)), Some(retry))
                if retry.after.iter().any(|words| log.contains(words)) =>
            {
                entry = entry.filter(|_| !retry.build.contains("$beside"));
                self.run(retry.build)?
            }
            (result, _) => result?,
        };
        keep(entry.as_ref(), &built)
    }

    /// What the build reads besides the source, or `None` if it is not to be cached.
    fn other_inputs(&self, preamble: Option<&Preamble>) -> Result<Option<String>> {
        if self.variant_time.is_some() || self.flags_name_a_file() {
            return Ok(None);
        }
        if let Some(read) = preamble.and_then(|it| it.all_read_by(self.text)) {
            return Ok(Some(read));
        }
        Ok(match self.language.reads {
            Reads::Unknown => None,
            Reads::UnknownWith(words) if words.iter().any(|it| self.text.contains(it)) => None,
            Reads::UnknownWith(_) | Reads::Nothing => Some(String::new()),
            Reads::Printed(command) => match self.run(command) {
                // The build will say the same, and more.
                Err(Error::Compile(_)) => None,
                result => Some(result?),
            },
        })
    }

    fn flags_name_a_file(&self) -> bool {
        self.flags.iter().any(|flag| {
            flag.contains(path::is_separator) || flag.contains('@') || flag.starts_with("-l")
        })
    }

    fn entry(&self, steps: &[&str], sources: &[&str]) -> Result<Entry> {
        let scratch = self.scratch.path().to_string_lossy();
        let mut ingredients = vec![self.toolchain.version.clone()];
        for step in steps {
            let words = self.words(step, None)?;
            ingredients.extend(words.iter().map(|it| it.to_string_lossy().replace(&*scratch, "")));
        }
        let helpers = self.language.support.sources.iter().map(|(_, text)| *text);
        let texts = helpers.chain(sources.iter().copied());
        Ok(Entry::of(
            self.options.cache.as_deref(),
            ingredients.iter().map(String::as_str).chain(texts),
        ))
    }

    /// Runs one step, and returns what it printed.
    fn run(&self, step: &str) -> Result<String> {
        self.run_in(step, self.folder, self.confinement)
    }

    fn run_in(
        &self,
        step: &str,
        folder: &Path,
        confinement: Option<&Confinement>,
    ) -> Result<String> {
        let place = Place { confinement, ..Place::unconfined(self.scratch) };
        let limits =
            Limits { time: self.variant_time.unwrap_or(Limits::TOOL.time), ..Limits::TOOL };
        let outcome = toolchain::run(&self.words(step, None)?, folder, limits, place)?;
        if outcome.ending == Ending::Finished {
            return Ok(outcome.output);
        }
        let log = outcome.errors + &outcome.output;
        if self.ran_out_of_space(&log) {
            return Err(Error::Unusable(format!("cannot {}: it is full", scratch::using_it())));
        }
        let silent = || format!("The compiler said nothing. {}", outcome.ending);
        Err(Error::Compile(if log.trim().is_empty() { silent() } else { log }))
    }

    fn ran_out_of_space(&self, log: &str) -> bool {
        let is_said = |words: &&str| log.contains(words) && !self.text.contains(words);
        let blames_the_source = log.contains(STEM) && !log.contains("link");
        let is_low = || os::free_space(self.folder).is_some_and(|free| free < ENOUGH_SPACE);
        ["No space left on device", "no space left on device", "quota exceeded"].iter().any(is_said)
            || (!blames_the_source && is_low())
    }

    fn built(&self) -> PathBuf {
        self.language.built.map_or(self.copy.clone(), |ending| self.copy.with_extension(ending))
    }

    fn support_path(&self) -> PathBuf {
        self.scratch.path().join(self.language.support.built)
    }

    fn commands(&self, names: Names) -> Result<Commands> {
        let limits = self.options.limits_of_source(self.language.runtime);
        let mut environment = Environment::of_source();
        if let Modules::Variable(name) = self.language.modules {
            let mut path =
                OsString::from(self.toolchain.version.lines().nth(1).unwrap_or_default());
            path.extend([
                os::PATH_LIST_SEPARATOR.as_ref(),
                self.folder.join(self.beside).as_os_str(),
            ]);
            environment = environment.with(name, path);
        }
        let can_host = os::CAN_FORK || !self.language.host_forks;
        let host = if can_host { self.language.host } else { None };
        let host = host.map(|host| self.words(host, Some(limits.warm())));
        let fresh = self.words(self.language.run, Some(limits))?;
        Ok(Commands { fresh, host: host.transpose()?, environment, names })
    }
}

/// Says whether the cache had the file.
fn restore(entry: &Entry, built: &Path) -> Result<bool> {
    let Some(program) = entry.load() else { return Ok(false) };
    scratch::write(built, program)?;
    os::make_executable(built).or_cannot(scratch::using_it).map(|()| true)
}

fn keep(entry: Option<&Entry>, built: &Path) -> Result<()> {
    let program = fs::read(built).or_cannot(|| "read what the compiler built".to_owned())?;
    // A cache that cannot be written only costs the next build its time.
    let _ = entry.map(|entry| entry.store(&program));
    Ok(())
}
