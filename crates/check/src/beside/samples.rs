//! Samples in files: `NAME.in` beside `NAME.out`, or any other pair of patterns.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use gridcheck_engine::InputFile;
use gridcheck_freeform::Freeform;

use super::{entries_of, folder_of};
use crate::given::Fixed;

impl Fixed {
    /// Its lines end as a judge's do, whatever they were saved with.
    pub(super) fn sample(name: String, input: &str, answer: Option<&str>) -> Self {
        let clean = |text: &str| Freeform::read(&text.replace("\r\n", "\n").replace('\r', "\n"));
        Self { name, input: clean(input), answer: answer.map(clean) }
    }

    /// A description's samples, by their numbers.
    pub(super) fn numbered(samples: &[(String, Option<String>)]) -> Vec<Self> {
        let sample = |(number, (input, answer)): (usize, &(String, Option<String>))| {
            Self::sample(format!("sample {number}"), input, answer.as_deref())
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
    /// The first that matches has the answer.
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

    pub(super) fn read(&self) -> Result<Vec<Fixed>> {
        let inputs = matches(&self.input)?;
        let answers =
            self.answers.iter().map(|it| matches(it)).collect::<Result<Vec<_>>>()?.concat();
        // A sample that lost its input must not go missing in silence.
        for (name, path) in &answers {
            if inputs.iter().all(|(other, _)| other != name) {
                let input = self.input.to_string_lossy().replace('*', name);
                bail!("{} is an answer with no input; add {input}, or remove it", path.display());
            }
        }
        let text =
            |path: &Path| Ok::<_, anyhow::Error>(InputFile::open(path)?.text()?.into_owned());
        let mut samples = Vec::new();
        for (name, path) in &inputs {
            let answer = answers.iter().find(|(other, _)| other == name);
            let answer = answer.map(|(_, path)| text(path)).transpose()?;
            samples.push(Fixed::sample(
                path.display().to_string(),
                &text(path)?,
                answer.as_deref(),
            ));
        }
        Ok(samples)
    }
}

/// Each file that matches, with what the `*` stands for. 2 comes before 10.
fn matches(pattern: &Path) -> Result<Vec<(String, PathBuf)>> {
    let folder = folder_of(pattern);
    let name = pattern.file_name().unwrap_or_default().to_string_lossy();
    let (Some((start, end)), true) = (name.split_once('*'), folder.join(".").is_dir()) else {
        return Ok(Vec::new());
    };
    let matching = |path: PathBuf| {
        let name = path.file_name()?.to_string_lossy();
        let middle = name.strip_prefix(start)?.strip_suffix(end)?.to_owned();
        (!path.is_dir()).then_some((middle, path))
    };
    let mut found = Vec::from_iter(entries_of(folder)?.into_iter().filter_map(matching));
    found.sort_by_cached_key(|(name, _)| {
        let letters = name.trim_end_matches(|it: char| it.is_ascii_digit());
        (letters.to_owned(), name.len(), name.clone())
    });
    Ok(found)
}
