//! The files that the user names.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use gridcheck_engine::InputFile;
use gridcheck_engine::writing::{Existing, folder_of, write_whole};
use gridcheck_model::text::shell;

use super::console;

/// A file, or standard input for `-`.
pub(crate) fn open(path: &Path) -> Result<InputFile> {
    if path != Path::new("-") {
        return Ok(InputFile::open(path)?);
    }
    if io::stdin().is_terminal() {
        console::note(&format!("paste the input, then press {}", shell::END_OF_INPUT));
    }
    Ok(InputFile::read("standard input", io::stdin().lock())?)
}

/// The input that is this file, or a folder that holds it. A path that does not exist is none.
pub(crate) fn input_holding<'a>(path: &Path, inputs: &'a [PathBuf]) -> Option<&'a PathBuf> {
    let real = path.canonicalize().ok()?;
    inputs.iter().find(|input| input.canonicalize().is_ok_and(|input| real.starts_with(input)))
}

/// Refuses, before the work starts, to replace one of the job's inputs, or what is probably named by
/// a slip such as `--html Main.java`.
pub(crate) fn check_destination(
    flag: &str,
    path: &Path,
    extensions: &[&str],
    inputs: &[PathBuf],
) -> Result<()> {
    let folder = folder_of(path);
    ensure!(folder.is_dir(), "--{flag}: there is no folder {}", folder.display());
    ensure!(!path.is_dir(), "--{flag}: {} is a folder", path.display());
    if !path.is_file() {
        return Ok(());
    }
    if let Some(input) = input_holding(path, inputs) {
        let what = if input.is_dir() {
            format!("in {}, an input", input.display())
        } else {
            "an input".to_owned()
        };
        bail!("--{flag} would overwrite {}, which is {what} of this job", path.display());
    }
    let real = path.canonicalize()?;
    let fits = real
        .extension()
        .is_some_and(|it| extensions.iter().any(|one| it.eq_ignore_ascii_case(one)));
    // A shell's redirection, as behind /dev/stdout, has left its file empty.
    ensure!(
        fits || real.metadata()?.len() == 0,
        "--{flag} would overwrite {}, which is not a .{} file",
        path.display(),
        extensions[0]
    );
    Ok(())
}

pub(crate) fn write(path: &Path, text: &str, existing: Existing) -> Result<()> {
    write_whole(path, text.as_bytes(), existing)
        .with_context(|| format!("cannot write {}", path.display()))
}
