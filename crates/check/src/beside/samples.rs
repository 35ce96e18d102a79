//! Samples in files: `NAME.in` beside `NAME.out`, or any other pair of patterns.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::Result;
use gridcheck_engine::InputFile;
use gridcheck_freeform::Freeform;

use super::{entries_of, folder_of};
use crate::given::{Fixed, only_answer};

impl Fixed {
    /// Its lines end as a judge's do, whatever they were saved with.
    pub(super) fn sample(name: String, input: &str, answer: Option<&str>) -> Self {
        let clean = |text: &str| Freeform::read(&text.replace("\r\n", "\n").replace('\r', "\n"));
        Self { name, input: clean(input), answer: answer.map(clean), is_stated: false }
    }

    /// A description's samples, by their numbers.
    pub(crate) fn numbered(samples: &[(String, Option<String>)]) -> Vec<Self> {
        let sample = |(number, (input, answer)): (usize, &(String, Option<String>))| {
            Self::stated(&format!("sample {number}"), input, answer.as_deref())
        };
        (1..).zip(samples).map(sample).collect()
    }

    pub(super) fn repeats(&self, other: &Self) -> bool {
        self.input.trim_end() == other.input.trim_end()
            && self.answer.as_deref().map(str::trim_end)
                == other.answer.as_deref().map(str::trim_end)
    }
}

/// Paths with one `*` in their last part.
#[derive(PartialEq)]
pub(super) struct Patterns {
    pub(super) input: PathBuf,
    /// Any that match must have the same answer.
    pub(super) answers: Vec<PathBuf>,
}

impl Patterns {
    /// As oj and acc write them. Kattis calls the answer `.ans`.
    pub(super) fn in_folder(folder: &Path) -> Self {
        let answers = vec![folder.join("*.out"), folder.join("*.ans")];
        Self { input: folder.join("*.in"), answers }
    }

    pub(super) fn files(&self) -> Vec<PathBuf> {
        let patterns = self.answers.iter().chain([&self.input]);
        patterns.flat_map(|it| matches(it).unwrap_or_default()).map(|(_, path)| path).collect()
    }

    /// `notes` gets a line for each answer that has no input.
    pub(super) fn read(&self, notes: &mut Vec<String>) -> Result<Vec<Fixed>> {
        let inputs = matches(&self.input)?;
        let mut answers =
            self.answers.iter().map(|it| matches(it)).collect::<Result<Vec<_>>>()?.concat();
        answers.retain(|(_, path)| !is_executable(path));
        // It may be a program's own output, but a sample that lost its input must not go missing in silence.
        for (name, path) in &answers {
            if inputs.iter().all(|(other, _)| other != name) {
                let input = self.input.to_string_lossy().replace('*', name);
                notes.push(format!(
                    "{} is an answer with no input, so it is skipped; a sample needs {input} too",
                    path.display()
                ));
            }
        }
        let text =
            |path: &Path| Ok::<_, anyhow::Error>(InputFile::open(path)?.text()?.into_owned());
        let mut samples = Vec::new();
        for (name, path) in &inputs {
            let own = answers.iter().filter(|(other, _)| other == name);
            let answer = only_answer(own.map(|(_, path)| path.clone()))?;
            let answer = answer.map(|path| text(&path)).transpose()?;
            samples.push(Fixed::sample(
                path.display().to_string(),
                &text(path)?,
                answer.as_deref(),
            ));
        }
        Ok(samples)
    }
}

/// Whether it starts as an ELF or a Mach-O file does, since compilers call their output `a.out`.
fn is_executable(path: &Path) -> bool {
    let mut start = [0; 4];
    File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && matches!(&start, b"\x7fELF" | b"\xcf\xfa\xed\xfe")
}

/// Each file that matches, with what the `*` stands for. 2 comes before 10, and the case of
/// the pattern's letters does not matter.
fn matches(pattern: &Path) -> Result<Vec<(String, PathBuf)>> {
    let folder = folder_of(pattern);
    let name = pattern.file_name().unwrap_or_default().to_string_lossy();
    let (Some((start, end)), true) = (name.split_once('*'), folder.join(".").is_dir()) else {
        return Ok(Vec::new());
    };
    let matching = |path: PathBuf| {
        let name = path.file_name()?.to_string_lossy();
        let (head, rest) = name.split_at_checked(start.len())?;
        let (middle, tail) = rest.split_at_checked(rest.len().checked_sub(end.len())?)?;
        let fits = head.eq_ignore_ascii_case(start) && tail.eq_ignore_ascii_case(end);
        (fits && !path.is_dir()).then(|| (middle.to_owned(), path.clone()))
    };
    let mut found = Vec::from_iter(entries_of(folder)?.into_iter().filter_map(matching));
    found.sort_by_cached_key(|(name, _)| {
        let letters = name.trim_end_matches(|it: char| it.is_ascii_digit());
        (letters.to_owned(), name.len(), name.clone())
    });
    Ok(found)
}
