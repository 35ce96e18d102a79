//! What the operating system keeps a program from doing.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

pub(crate) use crate::os::Confinement;

/// What a confined process may do with files. It never has a network.
#[derive(Default)]
#[allow(dead_code, reason = "nothing reads it on a system that cannot confine")]
pub(crate) struct Rights<'a> {
    /// The folders in which it may do anything.
    pub(crate) own: &'a [&'a Path],
    /// Those that gridcheck uses too. It may write there, but make no link or pipe, which would
    /// mislead gridcheck.
    pub(crate) shared: &'a [&'a Path],
    /// The only files and folders that it may read, or `None` for all.
    pub(crate) readable: Option<&'a [PathBuf]>,
    /// Whether it may change modes, owners and times, as a linker must. This cannot be granted by
    /// folder.
    pub(crate) changes_metadata: bool,
}

/// Whether this system can confine a program. That takes Linux 6.2 with Landlock, since an older
/// one would let a program truncate any file.
pub fn can_confine() -> bool {
    static WORKS: LazyLock<bool> = LazyLock::new(|| {
        Confinement::new(&Rights::default()).and_then(|trial| trial.within(|| Ok(()))).is_ok()
    });
    *WORKS
}
