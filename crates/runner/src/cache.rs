//! Built programs, kept in the user's cache folder.
//!
//! An entry is one file: the SHA-256 of the program, then the program. It is copied out before it
//! is run, so a damaged, missing or unwritable cache only ever costs a rebuild.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use sha2::{Digest, Sha256};

/// About a hundred statically linked C++ programs.
const MAX_BYTES: u64 = 256 << 20;

pub(crate) struct Entry(Option<PathBuf>);

impl Entry {
    /// The entry for everything that a build depends on.
    pub(crate) fn of(
        cache: Option<&Path>,
        ingredients: impl IntoIterator<Item: AsRef<[u8]>>,
    ) -> Self {
        let mut key = Sha256::new();
        for ingredient in ingredients {
            key.update(Sha256::digest(ingredient));
        }
        Self(cache.map(|cache| cache.join(format!("{:x}", key.finalize()))))
    }

    pub(crate) fn load(&self) -> Option<Vec<u8>> {
        let path = self.0.as_ref()?;
        let entry = fs::read(path).ok()?;
        let _ = File::open(path).and_then(|file| file.set_modified(SystemTime::now()));
        let (checksum, program) = entry.split_at_checked(Sha256::output_size())?;
        (Sha256::digest(program)[..] == *checksum).then(|| program.to_vec())
    }

    pub(crate) fn store(&self, program: &[u8]) -> io::Result<()> {
        let Some((path, folder)) = self.0.as_ref().and_then(|path| Some((path, path.parent()?)))
        else {
            return Ok(());
        };
        fs::create_dir_all(folder)?;
        let mut file = tempfile::NamedTempFile::new_in(folder)?;
        file.write_all(&Sha256::digest(program))?;
        file.write_all(program)?;
        file.persist(path).map_err(|lost| lost.error)?;
        prune(folder, MAX_BYTES)
    }
}

/// Removes the entries that were used least recently, until the rest fit. The folder may be the
/// user's own, so no other file is touched.
fn prune(folder: &Path, max_bytes: u64) -> io::Result<()> {
    let entry = |file: fs::DirEntry| {
        let (name, metadata) = (file.file_name().into_string().ok()?, file.metadata().ok()?);
        let is_key = name.len() == 2 * Sha256::output_size()
            && name.bytes().all(|it| it.is_ascii_hexdigit());
        is_key.then_some((Reverse(metadata.modified().ok()?), metadata.len(), file.path()))
    };
    let mut entries = Vec::from_iter(fs::read_dir(folder)?.flatten().filter_map(entry));
    entries.sort();
    let mut total = 0;
    for (_, bytes, path) in entries {
        total += bytes;
        if total > max_bytes {
            // Another process may be pruning too.
            let _ = fs::remove_file(path);
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn pruning_removes_the_entry_that_was_used_least_recently_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("notes.txt"), [0; 5000]).unwrap();
        let entries = ["a", "b", "c"].map(|it| Entry::of(Some(folder.path()), [it]));
        for (seconds, entry) in (1..).zip(&entries) {
            entry.store(&[0; 1000]).unwrap();
            let long_ago = SystemTime::UNIX_EPOCH + Duration::from_secs(seconds);
            File::open(entry.0.as_ref().unwrap()).unwrap().set_modified(long_ago).unwrap();
        }
        entries[0].load().unwrap();
        prune(folder.path(), 2500).unwrap();
        assert_eq!(entries.map(|it| it.load().is_some()), [true, false, true]);
        assert!(folder.path().join("notes.txt").exists());
    }
}
