//! The files that a program must not see, such as those of the other members of its class.

use std::collections::BTreeSet;
use std::fs;
use std::path::{self, Path, PathBuf};

use crate::options::Options;
use crate::scratch::{self, Scratch};

/// Absolute paths, with no link among their folders.
#[derive(Clone, Default)]
pub(crate) struct Hidden(BTreeSet<PathBuf>);

impl Hidden {
    /// [`Options::hidden`], less the folders that hold this source and less its companions.
    pub(crate) fn new(options: &Options, source: Option<&Path>) -> Self {
        let mut paths = BTreeSet::from_iter(options.hidden.iter().flat_map(|path| names_of(path)));
        for name in source.into_iter().flat_map(names_of) {
            paths.retain(|path| *path == name || !name.starts_with(path));
        }
        for name in options.companions.iter().flat_map(|path| names_of(path)) {
            paths.remove(&name);
        }
        Self(paths)
    }

    pub(crate) fn contains(&self, path: &Path) -> bool {
        self.0.contains(path)
    }

    pub(crate) fn has_any_in(&self, folder: &Path) -> bool {
        // In this order, a folder's contents follow it at once.
        self.0.range(folder.to_owned()..).next().is_some_and(|path| path.starts_with(folder))
    }

    /// The fewest files and folders that make up all that is not hidden in this folder.
    pub(crate) fn visible_in(&self, folder: &Path) -> Vec<PathBuf> {
        let mut visible = Vec::new();
        for path in fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()) {
            if !self.has_any_in(&path) {
                visible.push(path);
            } else if !self.contains(&path) {
                visible.extend(self.visible_in(&path));
            }
        }
        visible
    }

    /// All that the program in this scratch folder may read, or `None` if nothing is hidden. The
    /// cache and the other scratch folders are left out, since they hold copies of what is hidden.
    pub(crate) fn readable(&self, cache: Option<&Path>, own: &Scratch) -> Option<Vec<PathBuf>> {
        if self.0.is_empty() {
            return None;
        }
        let mut all = self.clone();
        all.0.extend(cache.into_iter().flat_map(names_of));
        // The temporary folder is then granted entry by entry, which leaves out those made later.
        all.0.insert(own.path().to_owned());
        let mut readable = all.visible_in(Path::new("/"));
        readable.retain(|path| path.parent() != own.path().parent() || !scratch::is_one(path));
        readable.push(own.path().to_owned());
        Some(readable)
    }
}

/// Where a file is listed, and where it really is. The two differ for a link.
fn names_of(path: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let listed = || {
        let absolute = path::absolute(path).ok()?;
        Some(absolute.parent()?.canonicalize().ok()?.join(absolute.file_name()?))
    };
    listed().into_iter().chain(path.canonicalize().ok())
}
