//! The one way in which a file is written: whole, or not at all.

use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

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
    let (draft, file) = create_draft(folder_of(path))?;
    let written = fill(file, bytes, path).and_then(|()| match existing {
        Existing::Replace => fs::rename(&draft, path),
        Existing::Keep => claim(&draft, path),
    });
    let _ = fs::remove_file(&draft);
    written
}

/// Gives the draft a name unless that is taken, in one step, so that of two writers only one succeeds.
fn claim(draft: &Path, path: &Path) -> io::Result<()> {
    match fs::hard_link(draft, path) {
        // Some file systems, such as FAT, have no links. There an empty file holds the name for a moment.
        Err(error) if error.kind() != ErrorKind::AlreadyExists => {
            File::create_new(path)?;
            fs::rename(draft, path).inspect_err(|_| _ = fs::remove_file(path))
        }
        linked => linked,
    }
}

/// The `tempfile` crate would make a pair's first build a quarter longer.
fn create_draft(folder: &Path) -> io::Result<(PathBuf, File)> {
    let random = RandomState::new().hash_one(std::process::id());
    let draft = folder.join(format!(".gridcheck-{random:016x}.tmp"));
    File::create_new(&draft).map(|file| (draft, file))
}

fn fill(mut draft: File, bytes: &[u8], replaced: &Path) -> io::Result<()> {
    if let Ok(old) = replaced.metadata() {
        draft.set_permissions(old.permissions())?;
    }
    draft.write_all(bytes)?;
    draft.sync_all()
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;
    use std::thread;

    use super::*;

    #[test]
    fn of_two_writers_of_a_new_file_one_is_told_that_it_lost() {
        let folder = tempfile::tempdir().unwrap();
        for round in 0..20 {
            let (path, start) = (&folder.path().join(round.to_string()), &Barrier::new(2));
            let write = move |byte| {
                start.wait();
                write_whole(path, &[byte], Existing::Keep).map_err(|error| error.kind())
            };
            let results = thread::scope(|scope| {
                [0, 1].map(|byte| scope.spawn(move || write(byte))).map(|it| it.join().unwrap())
            });
            let winner = usize::from(fs::read(path).unwrap()[0]);
            assert_eq!(
                [results[winner], results[1 - winner]],
                [Ok(()), Err(ErrorKind::AlreadyExists)]
            );
        }
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 20);
    }
}
