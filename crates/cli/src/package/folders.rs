//! The submissions of a package, and the verdict that each one's folder promises.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use gridcheck_harness::Verdict;

use super::Package;
use crate::console;
use crate::submissions::{entries, main_source};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Promise {
    Accepted,
    WrongAnswer,
    TimeLimit,
    RuntimeError,
    /// Too slow or crashing, but never wrong.
    BruteForce,
    /// Any verdict but a pass.
    Rejected,
}

const FOLDERS: [(&str, Promise); 7] = [
    ("accepted", Promise::Accepted),
    ("wrong_answer", Promise::WrongAnswer),
    ("time_limit_exceeded", Promise::TimeLimit),
    ("run_time_error", Promise::RuntimeError),
    ("brute_force", Promise::BruteForce),
    ("rejected", Promise::Rejected),
    ("partially_accepted", Promise::Rejected),
];

impl Promise {
    /// Whether some test must give this verdict. Kattis counts too much memory as a crash.
    pub(crate) fn is_kept_by(self, verdict: Verdict) -> bool {
        let is_crash = matches!(verdict, Verdict::RuntimeError | Verdict::MemoryLimit);
        match self {
            Self::Accepted => verdict == Verdict::Pass,
            _ if matches!(verdict, Verdict::Pass | Verdict::CompileError) => false,
            // It failed once, in a way that a rerun no longer shows.
            _ if verdict == Verdict::Flaky => true,
            Self::WrongAnswer => matches!(verdict, Verdict::WrongAnswer | Verdict::OutputLimit),
            Self::TimeLimit => verdict == Verdict::TimeLimit,
            Self::RuntimeError => is_crash,
            Self::BruteForce => is_crash || verdict == Verdict::TimeLimit,
            Self::Rejected => true,
        }
    }

    /// Whether other tests may give this verdict, on the way to the promised one.
    pub(crate) fn tolerates(self, verdict: Verdict) -> bool {
        self == Self::RuntimeError || (self == Self::TimeLimit && verdict == Verdict::WrongAnswer)
    }
}

#[derive(Clone)]
pub(crate) struct Submission {
    /// Such as `accepted/slow.py`.
    pub(crate) name: String,
    pub(crate) source: PathBuf,
    pub(crate) promise: Promise,
}

impl Package {
    /// Those of the wanted folders that can be run, the accepted first. A note names the others.
    pub(crate) fn submissions(&self, only_accepted: bool) -> Result<Vec<Submission>> {
        let root = self.folder.join("submissions");
        let (mut submissions, mut skipped) = (Vec::new(), Vec::new());
        let name = |path: &Path| path.strip_prefix(&root).unwrap_or(path).display().to_string();
        let wanted = &FOLDERS[..if only_accepted { 1 } else { FOLDERS.len() }];
        for &(folder, promise) in wanted.iter().filter(|it| root.join(it.0).is_dir()) {
            for path in entries(&root.join(folder))? {
                match runnable_source(&path) {
                    Ok(source) => {
                        submissions.push(Submission { name: name(&path), source, promise })
                    }
                    Err(reason) => skipped.push((reason.to_string(), name(&path))),
                }
            }
        }
        if !only_accepted && root.is_dir() {
            for path in entries(&root)?
                .iter()
                .filter(|it| !FOLDERS.iter().any(|known| it.ends_with(known.0)))
            {
                let reason = match path.is_dir() {
                    true => "the folder's name is no verdict",
                    false => "only the folders say which verdicts are expected",
                };
                skipped.push((reason.to_owned(), name(path)));
            }
        }
        skipped.sort();
        for alike in skipped.chunk_by(|a, b| a.0 == b.0) {
            let names = Vec::from_iter(alike.iter().map(|it| it.1.as_str())).join(", ");
            console::note(&format!("skipped {names}: {}", alike[0].0));
        }
        Ok(submissions)
    }
}

fn runnable_source(path: &Path) -> Result<PathBuf> {
    let source = main_source(path)?;
    let text = fs::read(&source).unwrap_or_default();
    let first = String::from_utf8_lossy(text.split(|&it| it == b'\n').next().unwrap_or_default());
    ensure!(!(first.starts_with("#!") && first.contains("python2")), "Python 2 is not supported");
    Ok(source)
}
