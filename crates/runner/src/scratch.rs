//! The temporary folder of one program, which goes when this process does.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tempfile::TempDir;

use crate::error::{Context, Result};
use crate::os::{self, Watchdog};

const PREFIX: &str = "gridcheck-";

pub(crate) struct Scratch {
    /// With no symbolic link in it, as tools print it.
    path: PathBuf,
    _folder: TempDir,
    watchdog: Arc<Watchdog>,
}

impl Scratch {
    pub(crate) fn new() -> Result<Self> {
        let scratch = tempfile::Builder::new().prefix(PREFIX).tempdir().and_then(|folder| {
            let path = os::path_for_tools(&folder.path().canonicalize()?);
            Ok(Self { watchdog: Arc::new(Watchdog::start(&path)?), path, _folder: folder })
        });
        scratch.or_cannot(using_it)
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn watchdog(&self) -> &Arc<Watchdog> {
        &self.watchdog
    }
}

/// Whether an entry of the temporary folder is named as a scratch folder is.
pub(crate) fn is_one(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(PREFIX))
}

/// Writes a file in a scratch folder, with any folders that lead to it.
pub(crate) fn write(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder).and_then(|()| fs::write(path, bytes)).or_cannot(using_it)
}

/// What could not be done, when a scratch folder fails.
pub(crate) fn using_it() -> String {
    let folder = std::env::temp_dir();
    let variable = os::TEMPORARY_VARIABLES[0];
    format!("write in the temporary folder {} (set {variable} to use another)", folder.display())
}
