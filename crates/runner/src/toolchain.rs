//! Finds a language's compiler or interpreter, and runs it.

use std::env::consts::EXE_EXTENSION;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Stdio;

use crate::environment::Environment;
use crate::error::{Error, Result};
use crate::language::Language;
use crate::options::{Limits, Options};
use crate::os;
use crate::outcome::{Ending, Outcome};
use crate::process::{self, Place};
use crate::scratch::Scratch;

#[derive(Clone)]
pub(crate) struct Toolchain {
    language: &'static str,
    pub(crate) tool: PathBuf,
    /// All that the tool says when asked for its version.
    pub(crate) version: String,
}

impl Toolchain {
    pub(crate) fn find(language: &Language, options: &Options, scratch: &Scratch) -> Result<Self> {
        let usual = || language.tools.iter().map(OsString::from).collect();
        let names: Vec<OsString> = options.compiler.clone().map_or_else(usual, |name| vec![name]);
        for tool in names.iter().flat_map(which::which) {
            if let Some(toolchain) = Self::of_tool(language, tool, scratch)? {
                return Ok(toolchain);
            }
        }
        Err(missing(language.name, &names[0].to_string_lossy()))
    }

    /// `None` if the tool only stands in for one that is not installed.
    fn of_tool(language: &Language, tool: PathBuf, scratch: &Scratch) -> Result<Option<Self>> {
        // A version manager picks the version by the folder. An interpreter names its real file,
        // so the user's folder can decide. A compiler is asked where it will run.
        let folder = language.built.map_or(Path::new("."), |_| scratch.path());
        let mut words = vec![tool.clone().into_os_string()];
        words.extend(language.version.iter().map(OsString::from));
        let Outcome { ending, status, output, errors, .. } =
            run(&words, folder, Limits::TOOL, Place::unconfined(scratch))?;
        if os::is_placeholder(status) {
            return Ok(None);
        }
        if ending != Ending::Finished {
            let (tool, name, said) = (tool.display(), language.name, errors.trim_end());
            return Err(Error::Unusable(format!(
                "{tool} does not work as a {name} toolchain:\n{said}"
            )));
        }
        let real = Path::new(output.lines().next().unwrap_or_default());
        let tool = if real.is_absolute() && real.is_file() { real.to_owned() } else { tool };
        Ok(Some(Self { language: language.name, tool, version: output + &errors }))
    }

    /// The compiler's own JDK comes first, since another may be too old for its classes.
    pub(crate) fn jdk_program(&self, name: &str) -> Result<PathBuf> {
        let real = self.tool.canonicalize().map(|real| os::plain_path(&real));
        let tools = real.into_iter().chain([self.tool.clone()]);
        let mut programs =
            tools.map(|tool| tool.with_file_name(name).with_extension(EXE_EXTENSION));
        let beside = programs.find(|it| it.is_file());
        beside.or_else(|| which::which(name).ok()).ok_or_else(|| missing(self.language, name))
    }
}

pub(crate) fn run(
    words: &[OsString],
    folder: &Path,
    limits: Limits,
    place: Place,
) -> Result<Outcome> {
    let mut command = Environment::of_tool().command(words, place.scratch.path());
    if place.confinement.is_some() {
        // On some systems `gcc` is ccache, which fails if it cannot write its own folder.
        command.env("CCACHE_DISABLE", "1");
    }
    process::run(command.current_dir(folder).stdin(Stdio::null()), limits, place)
}

fn missing(language: &str, tool: &str) -> Error {
    Error::Unusable(format!(
        "{language} needs `{tool}`, which was not found; install it, or name another with --compiler"
    ))
}
