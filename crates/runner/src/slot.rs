//! What one thread needs for a run: a folder, an input file, and perhaps a warm host.

use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::confinement::{Confinement, Rights};
use crate::error::{Context, Result};
use crate::files;
use crate::process::Place;
use crate::scratch::{self, Scratch};
use crate::warm::Host;

pub(crate) struct Slot {
    pub(crate) host: Option<Host>,
    /// A regular file as on the judge, since programs may `fstat` or `mmap` their input. The
    /// adapters in `support/` find it from `home`, as `../input`.
    pub(crate) input: PathBuf,
    writer: File,
    /// The program's own folder, emptied after every run.
    pub(crate) home: PathBuf,
    outputs: PathBuf,
    confinement: Option<Confinement>,
}

impl Slot {
    pub(crate) fn new(scratch: &Scratch) -> Result<Self> {
        let slot = TempDir::new_in(scratch.path()).map(TempDir::keep).and_then(|folder| {
            let [input, home, outputs] = ["input", "home", "outputs"].map(|name| folder.join(name));
            fs::create_dir(&home)?;
            fs::create_dir(&outputs)?;
            let writer = File::create(&input)?;
            Ok(Self { host: None, input, writer, home, outputs, confinement: None })
        });
        slot.or_cannot(scratch::using_it)
    }

    /// Confines all that is started here from now on.
    pub(crate) fn confine(&mut self, shared: &Path, readable: Option<&[PathBuf]>) -> Result<()> {
        let rights = Rights {
            own: &[&self.home],
            shared: &[&self.outputs, shared],
            readable,
            changes_metadata: false,
        };
        let confinement = Confinement::new(&rights).or_cannot(|| "confine a program".to_owned())?;
        self.confinement = Some(confinement);
        Ok(())
    }

    pub(crate) fn place<'a>(&'a self, scratch: &'a Scratch) -> Place<'a> {
        Place { scratch, outputs: &self.outputs, confinement: self.confinement.as_ref() }
    }

    pub(crate) fn set_input(&mut self, input: &[u8]) -> io::Result<()> {
        self.writer.rewind()?;
        self.writer.write_all(input)?;
        // It is cut afterwards, because ext4 flushes a file that is emptied and then rewritten.
        self.writer.set_len(input.len() as u64)
    }

    /// Leaves an empty home, even if a program that is not confined has removed it.
    pub(crate) fn clear(&self) {
        files::take_all(&self.home);
        // If this fails, the next run cannot start, and says why.
        let _ = fs::create_dir(&self.home);
    }
}
