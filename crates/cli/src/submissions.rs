//! The source files that the arguments name, and work on them all at once.

use std::fs;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

use anyhow::{Context, Result, bail, ensure};
use gridcheck_runner::Runner;

const LANGUAGES: &str = "C, C++, Java, Python, JavaScript, Rust, Go or Kotlin";

/// A file stands for itself, and a folder for each source file in it, by name.
pub(crate) fn expand(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut sources = Vec::new();
    for path in paths {
        if !path.is_dir() {
            sources.push(path.clone());
            continue;
        }
        let (mut found, others): (Vec<_>, Vec<_>) =
            entries(path)?.into_iter().partition(|it| is_source(it));
        ensure!(!found.is_empty(), "{} holds no source file", path.display());
        if let Some(first) = others.first() {
            let more = if others.len() > 1 {
                format!(" and {} more", others.len() - 1)
            } else {
                String::new()
            };
            crate::console::note(&format!(
                "skipped what is no source file: {}{more}",
                first.display()
            ));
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

pub(crate) fn is_source(path: &Path) -> bool {
    !path.is_dir() && Runner::knows_language_of(path)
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
    sources.retain(|it| is_source(it));
    ensure!(!sources.is_empty(), "it holds no source file in {LANGUAGES}");
    let is_named = |it: &PathBuf| {
        it.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("main") || stem == "__main__")
    };
    let has_main = |it: &PathBuf| {
        let text = String::from_utf8_lossy(&fs::read(it).unwrap_or_default()).into_owned();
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
    let next = AtomicUsize::new(0);
    let share = || {
        let places = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
        Vec::from_iter(places.map_while(|at| Some((at, work(sources.get(at)?)))))
    };
    let mut results = thread::scope(|scope| {
        let workers =
            Vec::from_iter((0..threads.get().min(sources.len())).map(|_| scope.spawn(share)));
        let shares = workers
            .into_iter()
            .map(|it| it.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        Vec::from_iter(shares.flatten())
    });
    results.sort_by_key(|(at, _)| *at);
    results.into_iter().map(|(_, result)| result).collect()
}
