//! Built programs and precompiled headers, kept in the user's cache folder.
//!
//! An entry is one file: the SHA-256 of the program, then the program. It is copied out before it
//! is run, so a damaged, missing or unwritable cache only ever costs a rebuild.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::hash::Hasher;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use rustc_hash::FxHasher;
use sha2::{Digest, Sha256};

/// About a hundred statically linked C++ programs.
const MAX_BYTES: u64 = 256 << 20;
/// About seven precompiled headers. A check uses up to three for each dialect.
const MAX_HEADER_BYTES: u64 = 1 << 30;
const PARTIAL: &str = "part";

pub(crate) struct Entry(Option<PathBuf>);

impl Entry {
    /// The entry for everything that a build depends on.
    pub(crate) fn of(
        cache: Option<&Path>,
        ingredients: impl IntoIterator<Item: AsRef<[u8]>>,
    ) -> Self {
        Self(cache.map(|cache| cache.join(key(ingredients))))
    }

    pub(crate) fn load(&self) -> Option<Vec<u8>> {
        let path = self.0.as_ref()?;
        let entry = fs::read(path).ok()?;
        let _ = set_used(path, SystemTime::now());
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

/// A precompiled header, followed by a checksum that GCC never reads. An empty file records that
/// a build wanted the header.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Header(PathBuf);

impl Header {
    pub(crate) fn of(cache: &Path, ingredients: impl IntoIterator<Item: AsRef<[u8]>>) -> Self {
        Self(cache.join("headers").join(key(ingredients)))
    }

    pub(crate) fn folder(&self) -> &Path {
        self.0.parent().unwrap_or(&self.0)
    }

    /// Puts the header at this path if it is whole, and says whether it was. There a confined
    /// compiler can read it, and no other process can replace or remove it.
    pub(crate) fn lend(&self, path: &Path) -> bool {
        let is_whole = || {
            fs::hard_link(&self.0, path).or_else(|_| fs::copy(&self.0, path).map(drop))?;
            let mut file = File::open(path)?;
            let mut stored = [0; size_of::<u64>()];
            let length = file.metadata()?.len().saturating_sub(stored.len() as u64);
            let found = checksum((&file).take(length))?;
            file.read_exact(&mut stored)?;
            io::Result::Ok(length > 0 && found == stored)
        };
        if !is_whole().unwrap_or(false) {
            let _ = fs::remove_file(path);
            return false;
        }
        let _ = set_used(&self.0, SystemTime::now());
        true
    }

    /// Records that the header is wanted, and says whether it was before.
    pub(crate) fn want(&self) -> io::Result<bool> {
        fs::create_dir_all(self.folder())?;
        let was_wanted = self.0.exists();
        File::options().create(true).append(true).open(&self.0).map(|_| was_wanted)
    }

    /// The right to make a wanted header, unless another thread or process has it.
    pub(crate) fn lock(&self) -> Option<File> {
        let file = File::options().append(true).open(&self.0).ok()?;
        file.try_lock().is_ok().then_some(file)
    }

    pub(crate) fn store(&self, compiled: &Path) -> io::Result<()> {
        let sum = checksum(File::open(compiled)?)?;
        File::options().append(true).open(compiled)?.write_all(&sum)?;
        // Pruning knows this name, so a process that is killed here leaves nothing for ever.
        let partial = self.0.with_extension(PARTIAL);
        fs::rename(compiled, &partial).or_else(|_| fs::copy(compiled, &partial).map(drop))?;
        fs::rename(partial, &self.0)?;
        prune(self.folder(), MAX_HEADER_BYTES)
    }

    pub(crate) fn discard(&self) {
        let _ = fs::remove_file(&self.0);
    }
}

/// Windows sets the times only of a file that is open for writing.
fn set_used(path: &Path, time: SystemTime) -> io::Result<()> {
    File::options().write(true).open(path)?.set_modified(time)
}

/// It only has to notice damage. SHA-256 of 100 MiB would take much of what a header saves.
fn checksum(mut file: impl Read) -> io::Result<[u8; 8]> {
    const CHUNK: usize = 128 << 10;
    let mut hasher = FxHasher::default();
    let mut chunk = Vec::with_capacity(CHUNK);
    while file.by_ref().take(CHUNK as u64).read_to_end(&mut chunk)? > 0 {
        hasher.write(&chunk);
        chunk.clear();
    }
    Ok(hasher.finish().to_le_bytes())
}

fn key(ingredients: impl IntoIterator<Item: AsRef<[u8]>>) -> String {
    let mut key = Sha256::new();
    for ingredient in ingredients {
        key.update(Sha256::digest(ingredient));
    }
    format!("{:x}", key.finalize())
}

/// Removes the entries that were used least recently, until the rest fit. The folder may be the
/// user's own, so no other file is touched.
fn prune(folder: &Path, max_bytes: u64) -> io::Result<()> {
    let entry = |file: fs::DirEntry| {
        let (name, metadata) = (file.file_name().into_string().ok()?, file.metadata().ok()?);
        let name = name.strip_suffix(&format!(".{PARTIAL}")).unwrap_or(&name);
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
        let abandoned = folder.path().join(key(["d"])).with_extension(PARTIAL);
        fs::write(&abandoned, [0; 1000]).unwrap();
        set_used(&abandoned, SystemTime::UNIX_EPOCH).unwrap();
        let entries = ["a", "b", "c"].map(|it| Entry::of(Some(folder.path()), [it]));
        for (seconds, entry) in (1..).zip(&entries) {
            entry.store(&[0; 1000]).unwrap();
            let long_ago = SystemTime::UNIX_EPOCH + Duration::from_secs(seconds);
            set_used(entry.0.as_ref().unwrap(), long_ago).unwrap();
        }
        entries[0].load().unwrap();
        prune(folder.path(), 2500).unwrap();
        assert_eq!(entries.map(|it| it.load().is_some()), [true, false, true]);
        assert!(folder.path().join("notes.txt").exists() && !abandoned.exists());
    }
}
