//! The source files that the arguments name, and work on them all at once.

use std::borrow::Cow;
use std::fs;
use std::num::NonZero;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use gridcheck_engine::{Listener, note};
use gridcheck_model::text::encoding::decode;
use gridcheck_runner::Runner;
use rayon::prelude::*;

const LANGUAGES: &str = "C, C++, Java, Python, JavaScript, Rust, Go or Kotlin";
/// The endings of what students hand in, and gridcheck cannot build.
const OTHER_ENDINGS: [&str; 12] =
    ["cs", "d", "hs", "ipynb", "lua", "pas", "php", "rb", "scala", "swift", "ts", "zip"];

/// A file stands for itself, and a folder for each submission in it, by name. One that cannot be run
/// is among them, so that it gets a row and is not taken to have passed.
pub fn expand(paths: &[PathBuf], listener: Listener) -> Result<Vec<PathBuf>> {
    let mut sources = Vec::new();
    for path in paths {
        if !path.is_dir() {
            sources.push(path.clone());
            continue;
        }
        let (mut found, others): (Vec<_>, Vec<_>) =
            entries(path)?.into_iter().partition(|it| is_submission(it));
        ensure!(found.iter().any(|it| is_source(it)), "{} holds no source file", path.display());
        if let Some(first) = others.first() {
            let more = if others.len() > 1 {
                format!(" and {} more", others.len() - 1)
            } else {
                String::new()
            };
            note(listener, &format!("skipped what is no source file: {}{more}", first.display()));
        }
        sources.append(&mut found);
    }
    Ok(sources)
}

/// What a folder holds, by name. A name with a dot in front is an editor's or macOS's own.
pub(crate) fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let entries = entries.with_context(|| format!("cannot read {}", folder.display()))?;
    let visible = entries.iter().filter(|it| !it.file_name().as_encoded_bytes().starts_with(b"."));
    let mut paths = Vec::from_iter(visible.map(fs::DirEntry::path));
    paths.sort();
    Ok(paths)
}

pub(crate) fn name_of(path: &Path) -> Cow<'_, str> {
    path.file_name().unwrap_or_default().to_string_lossy()
}

pub(crate) fn is_source(path: &Path) -> bool {
    !path.is_dir() && Runner::knows_language_of(path)
}

/// Beside a source, that is a folder of them, one such as `a.cpp.txt`, or one in another language.
fn is_submission(path: &Path) -> bool {
    if path.is_dir() {
        return entries(path).is_ok_and(|inside| inside.iter().any(|it| is_source(it)));
    }
    let is_other =
        path.extension().is_some_and(|it| OTHER_ENDINGS.iter().any(|other| it == *other));
    let is_renamed =
        path.extension().is_some_and(|it| it == "txt") && is_source(&path.with_extension(""));
    is_source(path) || is_other || is_renamed
}

/// The file that one program starts from: itself, or in a folder the only source or the main one.
pub(crate) fn main_source(path: &Path) -> Result<PathBuf> {
    if !path.is_dir() {
        ensure!(is_source(path), "it is no source file in {LANGUAGES}");
        return Ok(path.to_owned());
    }
    let mut sources = entries(path)?;
    if sources.iter().any(|it| it.ends_with("build") || it.ends_with("run")) {
        bail!("a folder with a `build` or `run` script is not supported; name its source file");
    }
    sources.retain(|it| is_source(it) && !name_of(it).starts_with('-'));
    ensure!(!sources.is_empty(), "it holds no source file in {LANGUAGES}");
    let is_named = |it: &PathBuf| {
        it.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("main") || stem == "__main__")
    };
    let has_main = |it: &PathBuf| {
        let text = decode(&fs::read(it).unwrap_or_default()).into_owned();
        [" main(", " main (", "__main__"].iter().any(|words| text.contains(words))
    };
    for is_main in [&(|_: &_| true) as &dyn Fn(&PathBuf) -> bool, &is_named, &has_main] {
        if let [only] = Vec::from_iter(sources.iter().filter(|it| is_main(it)))[..] {
            return Ok(only.clone());
        }
    }
    bail!("it holds several source files, and no one of them is the main one; name that file")
}

/// The results are in the order of the sources.
pub(crate) fn for_each<S: Sync, T: Send>(
    sources: &[S],
    threads: NonZero<usize>,
    work: impl Fn(&S) -> T + Sync,
) -> Vec<T> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.get().min(sources.len().max(1)));
    match pool.build() {
        // One at a time, since they differ widely in cost.
        Ok(pool) => pool.install(|| sources.par_iter().with_max_len(1).map(&work).collect()),
        Err(_) => sources.iter().map(work).collect(),
    }
}
