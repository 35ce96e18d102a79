//! The variables that a program or a tool sees. The judge has none of the user's.

use std::env;
use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::process::Command;

use crate::os;

/// A name that ends in `*` stands for all that start so.
type Names = &'static [&'static str];

/// All that a program built from source inherits: where its runtime and its libraries are.
const LOCATIONS: Names = &[
    "PATH",
    "HOME",
    "LD_LIBRARY_PATH",
    "DYLD_*",
    "JAVA_HOME",
    "PYTHONHOME",
    "NODE_PATH",
    "ASDF_*",
    "JENV_*",
    "MISE_*",
];
/// These put escape codes even in output that goes to a pipe.
const COLOURS: Names = &["FORCE_COLOR", "CLICOLOR_FORCE", "PYTHON_COLORS"];
/// These change what a tool accepts, makes or says.
const TOOL_OPTIONS: Names = &[
    "NODE_OPTIONS",
    "JAVA_TOOL_OPTIONS",
    "JDK_JAVA*",
    "_JAVA_OPTIONS",
    "PYTHON*",
    "GOFLAGS",
    "GOOS",
    "GOARCH",
    "LANGUAGE",
    "DEPENDENCIES_OUTPUT",
];
/// A sanitizer's first finding ends the run. A judge minds no leak. A failed assertion gets a
/// stack trace, which has the line of the source.
const SANITIZERS: [(&str, &str); 2] =
    [("UBSAN_OPTIONS", "halt_on_error=1"), ("ASAN_OPTIONS", "detect_leaks=0:handle_abort=1")];
const LOCALE: &str = "C.UTF-8";
/// Set to 0, it lifts Python's limit of 4300 digits. AtCoder lifts it, and no judge is known to
/// keep it.
const DIGITS: &str = "PYTHONINTMAXSTRDIGITS";

#[derive(Clone)]
pub(crate) struct Environment(Vec<(OsString, OsString)>);

impl Environment {
    pub(crate) fn of_source() -> Self {
        let inherited =
            Self::inheriting(|name| is_in(LOCATIONS, name) || is_in(os::SYSTEM_VARIABLES, name));
        inherited.with("LANG", LOCALE).with("PYTHONDONTWRITEBYTECODE", "1").for_running()
    }

    /// A command may need anything that it has in the user's shell.
    pub(crate) fn of_command() -> Self {
        Self::inheriting(|name| !is_in(COLOURS, name)).for_running()
    }

    pub(crate) fn of_tool() -> Self {
        let is_kept = |name: &OsStr| {
            is_in(&["PYTHONHOME", "PYTHONPATH"], name)
                || !(is_in(COLOURS, name) || is_in(TOOL_OPTIONS, name))
        };
        Self::inheriting(is_kept).with("LC_ALL", LOCALE).with(DIGITS, "0")
    }

    fn inheriting(is_kept: impl Fn(&OsStr) -> bool) -> Self {
        Self(env::vars_os().filter(|(name, _)| is_kept(name)).collect())
    }

    fn for_running(self) -> Self {
        // With one hash seed, a Python program does the same warm and fresh, and in every run.
        let python = self.with("PYTHONHASHSEED", "0").with(DIGITS, "0");
        SANITIZERS.into_iter().fold(python, |all, (name, ours)| {
            all.with(name, format!("{}:{ours}", env::var(name).unwrap_or_default()))
        })
    }

    pub(crate) fn with(mut self, name: &str, value: impl Into<OsString>) -> Self {
        self.0.push((name.into(), value.into()));
        self
    }

    /// A command whose temporary files go where they will be removed, even if it is killed.
    pub(crate) fn command(&self, words: &[OsString], temporary: &Path) -> Command {
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).env_clear().envs(self.0.iter().cloned());
        command.envs(os::TEMPORARY_VARIABLES.iter().map(|name| (name, temporary)));
        command
    }
}

fn is_in(names: Names, name: &OsStr) -> bool {
    let name = os::variable_name(name);
    names.iter().any(|it| it.strip_suffix('*').map_or(name == *it, |start| name.starts_with(start)))
}
