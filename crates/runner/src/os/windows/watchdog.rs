//! Removes a scratch folder. If this process is killed outright, its jobs end its programs, and the
//! next gridcheck removes its folders.

use std::fs::{self, File};
use std::os::windows::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};
use std::sync::Once;
use std::time::Duration;
use std::{io, thread};

use crate::scratch;

/// A file in the folder, which nobody else can open while the folder's owner lives.
const MARK: &str = "gridcheck-owner";
/// Windows and virus scanners keep a program's file open for a moment after its end.
const TRIES: u32 = 10;

pub(crate) struct Watchdog {
    folder: PathBuf,
    mark: Option<File>,
}

impl Watchdog {
    pub(crate) fn start(folder: &Path) -> io::Result<Self> {
        static SWEEP: Once = Once::new();
        let mark = alone().create_new(true).open(folder.join(MARK))?;
        SWEEP.call_once(|| folder.parent().into_iter().for_each(remove_abandoned));
        Ok(Self { folder: folder.to_owned(), mark: Some(mark) })
    }
}

impl Drop for Watchdog {
    fn drop(&mut self) {
        self.mark = None;
        for tried in 1..=TRIES {
            if remove(&self.folder).is_ok() || !self.folder.exists() {
                break;
            }
            thread::sleep(Duration::from_millis(5) * tried);
        }
    }
}

fn alone() -> fs::OpenOptions {
    File::options().write(true).share_mode(0).clone()
}

/// Only a folder with the mark is gridcheck's. One of the user's may have a like name.
fn remove_abandoned(temporary: &Path) {
    for folder in fs::read_dir(temporary).into_iter().flatten().flatten().map(|entry| entry.path())
    {
        let is_abandoned = scratch::is_one(&folder) && alone().open(folder.join(MARK)).is_ok();
        if is_abandoned {
            let _ = remove(&folder);
        }
    }
}

/// A folder that cannot be removed keeps its mark, for a later try.
fn remove(folder: &Path) -> io::Result<()> {
    fs::remove_dir_all(folder).inspect_err(|_| _ = File::create_new(folder.join(MARK)))
}
