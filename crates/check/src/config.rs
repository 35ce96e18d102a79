//! `gridcheck.toml`: what would otherwise be typed as flags every time.
//!
//! It can name programs to run, so one that is another user's, or lies among other people's files, is
//! never read.

use std::ffi::OsString;
use std::path::{self, Path, PathBuf};

use anyhow::{Result, anyhow};
use gridcheck_engine::{InputFile, Listener, note};
use gridcheck_model::text::diagnostic::line_number;
use gridcheck_model::text::shell;
use gridcheck_runner::{belongs_to_another_user, language_of, paths_from, plain_path};
use serde::Deserialize;
use toml::Spanned;

use crate::package::Package;
use crate::plan::Request;

const NAME: &str = "gridcheck.toml";

#[derive(Default)]
pub struct Config {
    pub(crate) library: Option<PathBuf>,
    pub(crate) include: Vec<PathBuf>,
    /// Each by the name of its language.
    pub(crate) compilers: Vec<(&'static str, OsString)>,
    flags: Vec<(&'static str, Vec<String>)>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    library: Option<Spanned<String>>,
    include: Option<Spanned<Words>>,
    c: Option<Language>,
    cpp: Option<Language>,
    go: Option<Language>,
    java: Option<Language>,
    javascript: Option<Language>,
    kotlin: Option<Language>,
    python: Option<Language>,
    rust: Option<Language>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table with `compiler` and `flags`")]
struct Language {
    compiler: Option<Spanned<String>>,
    flags: Option<Spanned<Words>>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a string, or a list of strings")]
enum Words {
    One(String),
    Many(Vec<String>),
}

impl Config {
    /// The nearest file from the current folder upward that is the user's own. `class` has the
    /// arguments that name other people's programs, if the job has any.
    pub fn find(request: &Request, class: &[PathBuf], listener: Listener) -> Result<Self> {
        let candidates = candidates();
        let paths = Vec::from_iter(candidates.iter().filter(|it| it.is_file()));
        for (at, path) in paths.iter().enumerate() {
            let plain = plain_path(path);
            if belongs_to_another_user(path) {
                let why = "it belongs to another user and could name any program";
                note(listener, &format!("{} is not read, since {why}", plain.display()));
                continue;
            }
            let outer = paths[at + 1..].iter().filter(|it| !belongs_to_another_user(it));
            let outer = outer.filter_map(|it| Self::read(it).ok()?.library);
            let libraries = Vec::from_iter(outer.chain(request.library.clone()));
            match owner(path, &request.problem, class, &libraries) {
                Some(owner) => note(
                    listener,
                    &format!(
                        "{} is not read, since it lies in {owner} and could name any program",
                        plain.display()
                    ),
                ),
                None => {
                    return Self::read(if **path == candidates[0] {
                        Path::new(NAME)
                    } else {
                        &plain
                    });
                }
            }
        }
        Ok(Self::default())
    }

    fn read(path: &Path) -> Result<Self> {
        let text = InputFile::open(path)?.text()?.replace("\r\n", "\n").replace('\r', "\n");
        let text = text.trim_end_matches('\x1a');
        let fault = |at: usize, cause: &str| {
            anyhow!("{}:{}: {cause}", path.display(), line_number(text, at))
        };
        let file: File = toml::from_str(text).map_err(|error: toml::de::Error| {
            let cause = error.message().replace("unknown field", "unknown key");
            fault(error.span().unwrap_or_default().start, &cause)
        })?;
        let base = path.parent().unwrap_or(Path::new(""));
        let folder = |name: &str, at: usize| match from(base, name) {
            folder if folder.is_dir() => Ok(folder),
            folder => Err(fault(at, &format!("there is no folder {}", folder.display()))),
        };

        let library = file.library.map(|it| folder(it.get_ref(), it.span().start)).transpose()?;
        let mut config = Self { library, ..Self::default() };
        if let Some(include) = &file.include {
            let names = match include.get_ref() {
                Words::One(name) => std::slice::from_ref(name),
                Words::Many(names) => names,
            };
            config.include =
                names.iter().map(|it| folder(it, include.span().start)).collect::<Result<_>>()?;
        }
        for (name, language) in [
            ("C", file.c),
            ("C++", file.cpp),
            ("Go", file.go),
            ("Java", file.java),
            ("JavaScript", file.javascript),
            ("Kotlin", file.kotlin),
            ("Python", file.python),
            ("Rust", file.rust),
        ] {
            let Some(Language { compiler, flags }) = language else { continue };
            if let Some(compiler) = compiler {
                let program = compiler.get_ref();
                if program.trim().is_empty() {
                    return Err(fault(compiler.span().start, "`compiler` is empty"));
                }
                // A bare name is looked up on the PATH.
                let is_path = program.contains(path::is_separator);
                let program =
                    if is_path { path::absolute(from(base, program))? } else { program.into() };
                config.compilers.push((name, program.into()));
            }
            if let Some(flags) = flags {
                let at = flags.span().start;
                let words = match flags.into_inner() {
                    Words::One(line) => {
                        shell::split(&line).ok_or_else(|| fault(at, "a quote is not closed"))?
                    }
                    Words::Many(words) => words,
                };
                let words =
                    if matches!(name, "C" | "C++") { paths_from(base, &words) } else { words };
                config.flags.push((name, words));
            }
        }
        Ok(config)
    }

    /// The flags of a solution. A jury keeps the usual ones, since `-DLOCAL` or `-Werror` is not
    /// meant for it.
    pub(crate) fn flags_of(&self, source: &Path) -> Option<Vec<String>> {
        let language = language_of(source)?;
        self.flags.iter().find(|(name, _)| *name == language).map(|(_, flags)| flags.clone())
    }
}

/// Where the file may be, from the current folder upward.
pub(crate) fn candidates() -> Vec<PathBuf> {
    let current = Path::new(".").canonicalize();
    current.iter().flat_map(|it| it.ancestors()).map(|it| it.join(NAME)).collect()
}

/// No shell has seen the name, so `~/` is expanded here.
fn from(base: &Path, name: &str) -> PathBuf {
    match (name.strip_prefix("~/"), std::env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => base.join(name),
    }
}

/// Whose files this one lies among, unless they are the user's.
fn owner(
    path: &Path,
    problem: &Path,
    class: &[PathBuf],
    libraries: &[PathBuf],
) -> Option<&'static str> {
    let is_in = |folder: &Path| folder.canonicalize().is_ok_and(|it| path.starts_with(it));
    let is_clone = |folder: &Path| folder.join("testcase/FORMAT.en.md").is_file();
    if path.ancestors().any(is_clone) || libraries.iter().any(|it| is_in(it)) {
        Some("a library")
    } else if path.ancestors().any(Package::is_at) || is_in(problem) {
        Some("a package")
    } else {
        folder_of_class(class).is_some_and(|it| is_in(&it)).then_some("a class")
    }
}

/// The innermost folder that holds them all.
fn folder_of_class(class: &[PathBuf]) -> Option<PathBuf> {
    // A submission that is a link belongs to the folder that has the link.
    let folder = |path: &PathBuf| {
        let folder = if path.is_dir() { path.clone() } else { path.with_file_name(".") };
        folder.canonicalize().ok()
    };
    let folders = Vec::from_iter(class.iter().filter_map(folder));
    let holds_all = |outer: &&Path| folders.iter().all(|it| it.starts_with(outer));
    folders.first()?.ancestors().find(holds_all).map(Path::to_owned)
}
