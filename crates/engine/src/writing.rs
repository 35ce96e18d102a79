//! The one way in which a file is written: whole, or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

/// What becomes of a file that has the name already.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Existing {
    Replace,
    /// The write fails with `AlreadyExists`.
    Keep,
}

/// The folder that a file is in, even if its path is a bare name.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

pub fn write_whole(path: &Path, bytes: &[u8], existing: Existing) -> io::Result<()> {
    // A link stays, and the file that it leads to is replaced.
    let target = if existing == Existing::Replace { path.canonicalize().ok() } else { None };
    let path = target.as_deref().unwrap_or(path);
    let is_special = path.symlink_metadata().is_ok_and(|old| !old.is_file());
    if existing == Existing::Replace && is_special {
        // A device or a pipe holds nothing that could be lost.
        return fs::write(path, bytes);
    }
    // Unlike a temporary file's private mode, `create_new` gives the usual permissions.
    let mut file = tempfile::Builder::new().make_in(folder_of(path), |it| File::create_new(it))?;
    if let Ok(old) = path.metadata() {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    let kept = match existing {
        Existing::Replace => file.persist(path),
        Existing::Keep => file.persist_noclobber(path),
    };
    kept.map(drop).map_err(|lost| lost.error)
}
