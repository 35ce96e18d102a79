//! A suite's files, which are written aside and then moved, so that a failure leaves no half suite.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use gridcheck_model::text::encoding::to_bytes;
use tempfile::TempDir;

use crate::shared::files::input_holding;

pub(crate) struct Staging {
    /// It comes first, so that it is gone by the time that `_made` is dropped.
    aside: TempDir,
    folder: PathBuf,
    _made: MadeFolders,
    pub(crate) answer_extension: &'static str,
    digits: usize,
    replace: bool,
    /// What the job reads, which not even `replace` may overwrite.
    inputs: Vec<PathBuf>,
    pub(crate) cases: usize,
}

/// The folders that were not there before, innermost first. Those that stay empty are removed.
struct MadeFolders(Vec<PathBuf>);

impl Drop for MadeFolders {
    fn drop(&mut self) {
        self.0.iter().for_each(|folder| drop(fs::remove_dir(folder)));
    }
}

impl Staging {
    /// Refuses at once if one of the `planned` cases would replace a file that it may not.
    pub(crate) fn new(
        folder: &Path,
        answer_extension: &'static str,
        planned: usize,
        replace: bool,
        inputs: &[PathBuf],
    ) -> Result<Self> {
        let missing = folder.ancestors().take_while(|it| !it.exists());
        let _made = MadeFolders(missing.map(Path::to_owned).collect());
        let aside = fs::create_dir_all(folder).and_then(|()| tempfile::tempdir_in(folder));
        let aside = aside.with_context(|| format!("cannot make {}", folder.display()))?;
        let (folder, digits) = (folder.to_owned(), planned.to_string().len().max(2));
        let staging = Self {
            aside,
            folder,
            _made,
            answer_extension,
            digits,
            replace,
            inputs: inputs.to_vec(),
            cases: 0,
        };
        (1..=planned).try_for_each(|number| staging.check_free(number)).map(|()| staging)
    }

    /// Where the cases are until they are [moved](Self::finish).
    pub(crate) fn aside(&self) -> &Path {
        self.aside.path()
    }

    pub(crate) fn name(&self, number: usize) -> String {
        format!("{number:0digits$}", digits = self.digits)
    }

    /// Every file that is read as part of the case, whichever layout wrote it. The answers come
    /// first, so that an input is never seen without its own.
    fn files(&self, number: usize) -> [String; 3] {
        ["out", "ans", "in"].map(|extension| format!("{}.{extension}", self.name(number)))
    }

    fn check_free(&self, number: usize) -> Result<()> {
        for path in self.files(number).map(|name| self.folder.join(name)) {
            match path.symlink_metadata() {
                Ok(old) if old.is_dir() => {
                    bail!("{} is a folder, so nothing was written", path.display())
                }
                Ok(_) if input_holding(&path, &self.inputs).is_some() => {
                    bail!("{} is an input of this job, so nothing was written", path.display())
                }
                Ok(_) if !self.replace => {
                    bail!("{} exists, so nothing was written; --force overwrites", path.display())
                }
                _ => {}
            }
        }
        Ok(())
    }

    pub(crate) fn add(&mut self, input: &str, answer: Option<&str>) -> Result<()> {
        self.cases += 1;
        self.check_free(self.cases)?;
        for (extension, text) in [(self.answer_extension, answer), ("in", Some(input))] {
            let name = format!("{}.{extension}", self.name(self.cases));
            let written =
                text.map_or(Ok(()), |text| fs::write(self.aside().join(&name), to_bytes(text)));
            written.with_context(|| {
                format!("cannot write {}, so nothing was written", self.folder.join(name).display())
            })?;
        }
        Ok(())
    }

    pub(crate) fn finish(&self) -> Result<()> {
        for name in (1..=self.cases).flat_map(|number| self.files(number)) {
            let (new, path) = (self.aside().join(&name), self.folder.join(&name));
            let moved = match (new.exists(), path.exists()) {
                (true, _) => fs::rename(new, &path),
                // It is the answer to the input that is being replaced.
                (false, true) => fs::remove_file(&path),
                (false, false) => Ok(()),
            };
            moved.with_context(|| format!("cannot write {}", path.display()))?;
        }
        Ok(())
    }
}
