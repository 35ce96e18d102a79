//! A package's saved cases: a folder for each type of input, and in it a text file for each case.
//!
//! A test and a fuzz target are different crates with different closures, and the type is all that
//! they share. So a case is run by every pair of the package that takes its type.

use std::cell::Cell;
use std::path::{Path, PathBuf};
use std::{env, fs};

use gridcheck_engine::isolate::test_name;
use gridcheck_engine::{Error, Result, store};

use crate::shrink::Case;
use crate::tokens::{hash, hash_of_value};

const FOLDER: &str = "gridcheck-regressions";
const HEADER: &str = "gridcheck pair, version 1";

pub(crate) struct Store {
    folder: PathBuf,
    input_type: &'static str,
    /// The test and which of its pairs this is, or the program if it is no test.
    finder: String,
}

pub(crate) struct Saved {
    pub(crate) path: PathBuf,
    input_type: String,
    finder: String,
    pub(crate) bytes: Vec<u8>,
    /// What the bytes meant when they were saved.
    pub(crate) text: String,
}

impl Store {
    /// To be called once for each pair.
    pub(crate) fn of(input_type: &'static str) -> Self {
        thread_local! {
            static PAIRS: Cell<u32> = const { Cell::new(0) };
        }
        PAIRS.set(PAIRS.get() + 1);
        let binary = env::current_exe().unwrap_or_default();
        let binary = binary.file_stem().unwrap_or_default().to_string_lossy();
        let finder = match (test_name(), binary.rsplit_once('-')) {
            (Some(test), Some((name, _hash))) => format!("{name}::{test}, pair {}", PAIRS.get()),
            _ => binary.into_owned(),
        };
        Self { folder: package().join(FOLDER).join(short_name(input_type)), input_type, finder }
    }

    /// In the order of their names.
    pub(crate) fn cases(&self) -> Result<Vec<Saved>> {
        if !self.folder.exists() {
            return Ok(Vec::new());
        }
        store::inputs(&self.folder)?.into_iter().map(Saved::read).collect()
    }

    /// The cases that this pair saved while it took another type.
    pub(crate) fn orphans(&self) -> Vec<Saved> {
        let folders =
            self.folder.parent().and_then(|it| fs::read_dir(it).ok()).into_iter().flatten();
        let others = folders.flatten().map(|it| it.path()).filter(|it| *it != self.folder);
        let paths = others.flat_map(|folder| store::inputs(&folder).unwrap_or_default());
        paths.flat_map(Saved::read).filter(|saved| self.is_finder_of(saved)).collect()
    }

    /// Two modules may each have a type of the same name, and so share a folder.
    pub(crate) fn owns(&self, saved: &Saved) -> bool {
        saved.input_type == self.input_type || self.is_finder_of(saved)
    }

    pub(crate) fn is_finder_of(&self, saved: &Saved) -> bool {
        saved.finder == self.finder
    }

    pub(crate) fn save(&self, case: &Case) -> Result<PathBuf> {
        let mut known = self.cases().unwrap_or_default().into_iter();
        if let Some(same) = known.find(|it| it.bytes == case.bytes && it.means(&case.text)) {
            return Ok(same.path);
        }
        let digits = String::from_iter(case.bytes.iter().map(|byte| format!("{byte:02x}")));
        let Self { input_type, finder, .. } = self;
        let text = &case.text;
        let file = format!(
            "{HEADER}\ntype: {input_type}\nfound by: {finder}\nbytes: {digits}\ninput: {text}\n"
        );
        store::save_as(&self.folder, format!("{:010x}", hash(&digits) >> 24), &file, None)
    }
}

impl Saved {
    fn read(path: PathBuf) -> Result<Self> {
        let file = fs::read_to_string(&path).map_err(|cause| Error::io("read", &path, cause))?;
        let mut lines = (1..).zip(file.trim_start_matches('\u{feff}').lines());
        let mut filled = lines.by_ref().filter(|(_, line)| !line.trim().is_empty());
        let fault = |number: usize, expected: &str| {
            let path = path.display();
            Error::new(format!("{path}, line {number}: expected {expected}. Restore or delete it."))
        };
        let mut field = |start: &str| {
            let (number, line) = filled.next().unwrap_or((file.lines().count() + 1, ""));
            let value = line.trim().strip_prefix(start).map(|it| (number, it.trim().to_owned()));
            value.ok_or_else(|| fault(number, &format!("`{start}`")))
        };
        if let (number, rest) = field(HEADER)?
            && !rest.is_empty()
        {
            return Err(fault(number, &format!("`{HEADER}`")));
        }
        let (input_type, finder) = (field("type:")?.1, field("found by:")?.1);
        let (number, digits) = field("bytes:")?;
        let byte = |at| u8::from_str_radix(digits.get(at..at + 2)?, 16).ok();
        let bytes = (0..digits.len()).step_by(2).map(byte).collect::<Option<_>>();
        let bytes = bytes.ok_or_else(|| fault(number, "pairs of hexadecimal digits"))?;
        let first_line = field("input:")?.1;
        let text = lines.fold(first_line, |text, (_, line)| text + "\n" + line);
        Ok(Self { path, input_type, finder, bytes, text })
    }

    pub(crate) fn means(&self, text: &str) -> bool {
        hash_of_value(&self.text) == hash_of_value(text)
    }
}

/// The folder of the package under test. That of a fuzz target is the one that holds `fuzz/`.
fn package() -> PathBuf {
    let start = env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from);
    let start = start.or_else(|| env::current_dir().ok()).unwrap_or_default();
    let is_tested = |folder: &&Path| {
        let manifest = fs::read_to_string(folder.join("Cargo.toml"));
        manifest.is_ok_and(|it| !it.lines().any(|line| line.replace(' ', "") == "cargo-fuzz=true"))
    };
    start.ancestors().find(is_tested).unwrap_or(&start).to_owned()
}

/// `Vec-Op` for `alloc::vec::Vec<tree::Op>`.
fn short_name(input_type: &str) -> String {
    const MAX_NAMES: usize = 8;
    let paths = input_type.split(|it: char| !it.is_alphanumeric() && it != '_' && it != ':');
    let names = paths.filter_map(|path| path.rsplit(':').next()).filter(|name| !name.is_empty());
    let name = Vec::from_iter(names.take(MAX_NAMES)).join("-");
    if name.is_empty() { "unit".to_owned() } else { name }
}
