//! The cases in a folder that the user names with `--from`.

use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::harness::Listener;
use crate::problem::{Bounds, Problem};
use crate::store;
use crate::text::{self, InputFile};

pub(crate) struct FolderCase<P: Problem> {
    pub(crate) path: PathBuf,
    pub(crate) input: P::Input,
    /// The answer file and what it holds.
    pub(crate) answer: Option<(PathBuf, String)>,
    /// Where the input passes the judge's limits, if it does.
    pub(crate) beyond_judge: Option<Error>,
    pub(crate) beyond_naive: Option<Error>,
}

pub(crate) fn read<P: Problem>(
    problem: &P,
    folder: Option<&Path>,
    listener: Listener,
) -> Result<Vec<FolderCase<P>>> {
    let Some(folder) = folder else { return Ok(Vec::new()) };
    let paths = store::inputs(folder)?;
    if paths.is_empty() {
        // Finding nothing must not look like a pass.
        return Err(Error::new(format!("{} has no NAME.in files", folder.display())));
    }
    paths.into_iter().map(|path| read_case(problem, path, listener)).collect()
}

fn read_case<P: Problem>(problem: &P, path: PathBuf, listener: Listener) -> Result<FolderCase<P>> {
    let file = InputFile::open(&path)?;
    let within = |bounds| text::read_input(problem, &file, bounds, &|_| {});
    let (input, beyond_judge, beyond_naive) =
        match text::read_input(problem, &file, Bounds::Judge, listener) {
            Ok(input) => (input, None, None),
            Err(beyond_judge) => {
                (within(Bounds::Core)?, Some(beyond_judge), within(Bounds::Naive).err())
            }
        };
    // Kattis packages call the answer `.ans`.
    let answer =
        match ["out", "ans"].map(|it| path.with_extension(it)).into_iter().find(|it| it.exists()) {
            Some(path) => {
                Some((path.clone(), text::read_answer(&InputFile::open(&path)?, listener)?))
            }
            None => None,
        };
    Ok(FolderCase { path, input, answer, beyond_judge, beyond_naive })
}
