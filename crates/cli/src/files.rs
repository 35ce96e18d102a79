//! Writing the files that the user asks for.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result};

/// The folder that a file is in, even if its path is a bare name.
pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Writes all of the text or none, so that a full disk destroys no file that was to be replaced.
pub(crate) fn write_whole(path: &Path, text: &str, replace: bool) -> Result<()> {
    let write = || -> io::Result<()> {
        if replace && path.symlink_metadata().is_ok_and(|old| !old.is_file()) {
            // A link or a device is written through, not replaced.
            return fs::write(path, text);
        }
        let mut file =
            tempfile::Builder::new().make_in(folder_of(path), |it| File::create_new(it))?;
        file.write_all(text.as_bytes())?;
        let kept = if replace { file.persist(path) } else { file.persist_noclobber(path) };
        kept.map(drop).map_err(|lost| lost.error)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}
