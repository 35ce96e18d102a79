//! `--watch`: does a job again whenever a file that it reads is saved.
//!
//! Many editors save by renaming a new file over the old one, so it is the folders that are
//! watched. An event only prompts a look at the files, since most are of backups and of reading.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};
use gridcheck_engine::store;
use gridcheck_runner::Supervisor;
use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher};

use crate::plan::{JurySources, Request};
use crate::submissions::{entries, is_source};
use crate::{beside, config, imports};

/// A save is several events, and the file may be missing or half written between them.
const QUIET: Duration = Duration::from_millis(30);
/// A folder that is never quiet, as with a growing log, delays a run by this many waits at most.
const MAX_WAITS: usize = 10;
/// How often a wait looks whether Ctrl-C has come.
const TICK: Duration = Duration::from_millis(50);
/// How far down a folder of headers is followed.
const MAX_DEPTH: usize = 4;
/// Of a folder that a flag names only these count, since it may hold the job's own output too.
const HEADERS: [&str; 3] = ["h", "hh", "hpp"];
const CASES: [&str; 3] = ["in", "out", "ans"];

/// The state of each file that the job reads.
type Snapshot = BTreeMap<PathBuf, Stamp>;

#[derive(PartialEq)]
struct Stamp {
    saved: Option<(SystemTime, u64)>,
    /// Of a source, with what it imports.
    digest: Option<String>,
}

/// Runs `job` now and after each save, until a signal comes. A run that a save overtakes is
/// interrupted, and sees [`Supervisor::is_outdated`]. `more` has the files that no request names.
pub fn watch(
    request: impl Fn() -> Request + Send,
    more: &[PathBuf],
    mut job: impl FnMut() -> Result<()>,
) -> Result<()> {
    let _supervisor = Supervisor::start()?;
    let (sender, events) = mpsc::channel();
    let watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
        if !event.is_ok_and(|it| matches!(it.kind, EventKind::Access(_))) {
            let _ = sender.send(());
        }
    });
    let watcher = watcher.context("cannot watch for saves")?;
    let mut files = Files { request, more, watcher, events, snapshot: Snapshot::new() };
    files.have_changed()?;
    while !Supervisor::is_interrupted() {
        thread::scope(|scope| {
            let waiting = scope.spawn(|| {
                let waited = files.wait_for_save();
                Supervisor::set_outdated(true);
                waited
            });
            let done = job();
            if done.is_err() {
                Supervisor::set_outdated(true);
            }
            let waited = waiting.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            done.and(waited)
        })?;
        Supervisor::set_outdated(false);
    }
    Ok(())
}

struct Files<'a, F> {
    request: F,
    more: &'a [PathBuf],
    watcher: RecommendedWatcher,
    events: Receiver<()>,
    snapshot: Snapshot,
}

impl<F: Fn() -> Request> Files<'_, F> {
    fn wait_for_save(&mut self) -> Result<()> {
        while !Supervisor::is_interrupted() {
            if self.events.recv_timeout(TICK).is_err() {
                continue;
            }
            for _ in 0..MAX_WAITS {
                thread::sleep(QUIET);
                if self.events.try_iter().count() == 0 {
                    break;
                }
            }
            if self.have_changed()? {
                break;
            }
        }
        Ok(())
    }

    /// The watches are renewed first, since a folder may be new or replaced, and a save must not
    /// fall between the look and the watch.
    fn have_changed(&mut self) -> Result<bool> {
        let folders = self.list().into_iter().flat_map(|path| {
            // A link's target is saved in a folder of its own.
            let real = path.canonicalize().ok().and_then(|it| Some(it.parent()?.to_owned()));
            [Some(beside::folder_of(&path).join(".")), real, Some(path)]
        });
        let folders =
            folders.flatten().filter(|it| it.is_dir()).filter_map(|it| it.canonicalize().ok());
        for folder in BTreeSet::from_iter(folders) {
            match self.watcher.watch(&folder, RecursiveMode::NonRecursive) {
                Err(_) if !folder.is_dir() => {}
                watched => watched.with_context(|| format!("cannot watch {}", folder.display()))?,
            }
        }
        let files = self.list().into_iter().filter(|it| !it.is_dir());
        let snapshot = Snapshot::from_iter(files.map(|path| (path.clone(), Stamp::of(&path))));
        let has_changed = snapshot != self.snapshot;
        self.snapshot = snapshot;
        Ok(has_changed)
    }

    /// The job's files and folders. They are listed anew each time, since a reference or a sample
    /// may be added, and without a plan, since a half-written problem gives none.
    fn list(&self) -> Vec<PathBuf> {
        let Request { problem, jury, search, running, beside, config, .. } = (self.request)();
        let JurySources { reference, validator, checker, generator } = jury;
        let mut paths = Vec::from_iter(beside.iter().flat_map(|source| beside::places(source)));
        paths.extend([reference, validator, checker, generator].into_iter().flatten());
        paths.extend_from_slice(self.more);
        // Further up, only a file that exists is watched, since those folders are busy.
        let configs = config::candidates().into_iter().enumerate();
        paths.extend(configs.filter(|(up, path)| *up == 0 || path.is_file()).map(|(_, path)| path));
        for folder in running.include.iter().chain(&config.include) {
            paths.extend(files_in(folder, &HEADERS, MAX_DEPTH));
        }
        // The job itself writes the saved cases, and must not start itself again.
        for folder in search.from.iter().filter(|it| !it.iter().any(|part| part == store::LOCAL)) {
            paths.extend(files_in(folder, &CASES, 1));
        }
        // A module may be saved in a folder of its own.
        let sources =
            paths.iter().filter(|it| is_source(it)).filter_map(|it| it.canonicalize().ok());
        let imported = Vec::from_iter(sources.flat_map(|it| imports::files(&it)));
        paths.extend(imported);
        paths.push(problem);
        paths
    }
}

fn files_in(folder: &Path, extensions: &[&str], depth: usize) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for path in entries(folder).unwrap_or_default() {
        if path.extension().is_some_and(|it| extensions.iter().any(|wanted| it == *wanted)) {
            files.push(path);
        } else if depth > 1 && path.is_dir() {
            files.extend(files_in(&path, extensions, depth - 1));
        }
    }
    files
}

impl Stamp {
    fn of(path: &Path) -> Self {
        let saved = path.metadata().and_then(|it| Ok((it.modified()?, it.len()))).ok();
        let real = path.canonicalize().ok().filter(|_| is_source(path));
        Self { saved, digest: real.and_then(|it| imports::digest(&it)) }
    }
}
