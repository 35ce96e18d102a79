//! Folders of cases: plain `NAME.in` and `NAME.out` files in the problem's own format.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use gridcheck_model::text::encoding::to_bytes;

use crate::error::{Error, Result};
use crate::writing::{Existing, write_whole};

/// Where cases are saved outside the project, under the current folder.
pub const LOCAL: &str = ".gridcheck";
/// A longer input would flood the screen, so a report names its file in `LARGE`.
pub const MAX_PRINTED_BYTES: usize = 2000;
pub const LARGE: &str = ".gridcheck/large";

/// The `.in` files of a folder, with `2.in` before `10.in`.
pub fn inputs(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).and_then(Iterator::collect::<io::Result<Vec<_>>>);
    let mut paths: Vec<_> = (entries.map_err(|cause| Error::io("read", folder, cause))?.iter())
        .map(fs::DirEntry::path)
        .filter(|path| {
            path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("in"))
        })
        .collect();
    paths.sort_by_key(|path| (path.as_os_str().len(), path.clone()));
    Ok(paths)
}

/// The inputs of `--from`, of which there must be some, since finding nothing must not look like a pass.
pub fn named_inputs(folder: Option<&Path>) -> Result<Vec<PathBuf>> {
    let Some(folder) = folder else { return Ok(Vec::new()) };
    let paths = inputs(folder)?;
    if paths.is_empty() {
        return Err(Error::new(format!("{} has no NAME.in files", folder.display())));
    }
    Ok(paths)
}

/// The file beside an input that holds its answer. Kattis packages call it `.ans`.
pub fn answer_to(input: &Path) -> Option<PathBuf> {
    ["out", "ans"].map(|it| input.with_extension(it)).into_iter().find(|it| it.exists())
}

#[cfg(feature = "jury")]
pub fn digest(bytes: &[u8]) -> String {
    format!("{:x}", <sha2::Sha256 as sha2::Digest>::digest(bytes))
}

/// Names the case after its content, so that saving it again, or twice at once, leaves one copy.
#[cfg(feature = "jury")]
pub fn save(folder: &Path, input: &str, expected: Option<&str>) -> Result<PathBuf> {
    save_as(folder, digest(input.as_bytes())[..10].to_owned(), input, expected)
}

/// Saves the case under this name, or a longer one if another case has it.
pub fn save_as(
    folder: &Path,
    mut name: String,
    input: &str,
    expected: Option<&str>,
) -> Result<PathBuf> {
    let failed = |cause| Error::io("save the case in", folder, cause);
    fs::create_dir_all(folder).map_err(failed)?;
    loop {
        let path = folder.join(&name).with_extension("in");
        // The answer goes first, so that an input is never seen without it.
        let answer = expected.map(|text| (path.with_extension("out"), text));
        let files: Vec<_> = answer.into_iter().chain([(path.clone(), input)]).collect();
        let taken = |(path, text): &(PathBuf, &str)| {
            path.symlink_metadata().is_ok()
                && !fs::read(path).is_ok_and(|old| old == *to_bytes(text))
        };
        if !files.iter().any(taken) {
            for (path, text) in files.iter().filter(|(path, _)| !path.exists()) {
                write_new(path, text).map_err(failed)?;
            }
            // The newest case runs first next time.
            let file = fs::File::options().write(true).open(&path);
            let _ = file.and_then(|file| file.set_modified(SystemTime::now()));
            return Ok(path);
        }
        // A damaged or edited file has this name. It is the user's, so it stays.
        name.push('+');
    }
}

/// A file that has appeared meanwhile is the same case, saved by another run.
fn write_new(path: &Path, text: &str) -> io::Result<()> {
    match write_whole(path, &to_bytes(text), Existing::Keep) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => Ok(()),
        written => written,
    }
}
