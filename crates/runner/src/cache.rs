//! Built programs, kept in the user's cache folder.
//!
//! An entry is one file: the SHA-256 of the program, then the program. It is copied out before it
//! is run, so a damaged, missing or unwritable cache only ever costs a rebuild.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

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
        let entry = fs::read(self.0.as_ref()?).ok()?;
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
        file.persist(path).map(drop).map_err(|lost| lost.error)
    }
}
