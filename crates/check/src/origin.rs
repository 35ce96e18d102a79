//! Where a saved case's answer came from.
//!
//! Two problems may share a name, and a reference may be wrong. So beside `NAME.in` and `NAME.out`,
//! `NAME.json` lists the problem and the reference that gave the answer, and it counts only for those.
//! It also has the verdict for which the case was saved.

use std::fs;
use std::path::{Path, PathBuf};

use gridcheck_engine::writing::{Existing, write_whole};
use gridcheck_engine::{Error, Result, Verdict, store};
use gridcheck_model::text::encoding::from_bytes;
use serde::{Deserialize, Serialize};

use crate::imports;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Source {
    pub(crate) path: PathBuf,
    pub(crate) sha256: String,
}

/// One entry of `NAME.json`.
#[derive(Serialize, Deserialize)]
pub(crate) struct Origin {
    pub(crate) problem: String,
    pub(crate) reference: Option<Source>,
    /// The SHA-256 of `NAME.in` and of `NAME.out` as they were saved, so that an edit shows.
    pub(crate) input: String,
    pub(crate) answer: Option<String>,
    /// Why the case was last saved. An earlier release did not record that.
    pub(crate) verdict: Option<String>,
    /// Whether the case was only ever saved in doubt, so that nothing vouches for its input.
    #[serde(default)]
    pub(crate) may_be_illegal: bool,
    /// Whether a checker has judged the case, so that its answer may be one of several.
    #[serde(default)]
    pub(crate) had_checker: bool,
    /// As in [`crate::saved::Saved`].
    pub(crate) solution: Option<String>,
}

impl Origin {
    pub(crate) fn is_crash_or_overrun(&self) -> bool {
        [Verdict::RuntimeError, Verdict::TimeLimit, Verdict::MemoryLimit, Verdict::OutputLimit]
            .iter()
            .any(|verdict| self.verdict == Some(verdict.to_string()))
    }

    /// Whether the program was wrong by its own outputs, with no answer and no checker to say so.
    pub(crate) fn is_contradiction(&self) -> bool {
        self.verdict == Some(Verdict::WrongAnswer.to_string())
            && self.answer.is_none()
            && !self.had_checker
    }

    pub(crate) fn is_of(&self, input: &Path) -> bool {
        fs::read(input).is_ok_and(|bytes| store::digest(&bytes) == self.input)
    }

    /// Whether the input and the reference, whose path starts from `base`, are as they were.
    pub(crate) fn still_holds(&self, input: &Path, base: &Path) -> bool {
        let is_unchanged =
            |it: &Source| imports::digest(&base.join(&it.path)).as_ref() == Some(&it.sha256);
        self.is_of(input) && self.reference.as_ref().is_some_and(is_unchanged)
    }
}

/// Whether the answer beside an input was saved by gridcheck, and the input or the reference has
/// changed since. An answer that a person wrote or edited is never outdated.
pub(crate) fn is_outdated(input: &Path) -> bool {
    let input = &input.canonicalize().unwrap_or_default();
    // The case is `BASE/.gridcheck/PROBLEM/NAME.in`.
    let base = input.ancestors().nth(3).unwrap_or(input);
    let mut origins = origins(input);
    origins.retain(|it| unedited_answer(input, it).is_some());
    !origins.is_empty() && !origins.iter().any(|it| it.still_holds(input, base))
}

/// A case that an earlier release saved has none, nor has one whose list is damaged.
pub(crate) fn origins(input: &Path) -> Vec<Origin> {
    let bytes = fs::read(input.with_extension("json")).unwrap_or_default();
    serde_json::from_slice(&bytes).unwrap_or_default()
}

pub(crate) fn write_origins(input: &Path, origins: &[Origin]) -> Result<()> {
    let path = input.with_extension("json");
    let text =
        serde_json::to_vec_pretty(origins).map_err(|cause| Error::io("write", &path, cause))?;
    write_whole(&path, &text, Existing::Replace).map_err(|cause| Error::io("write", &path, cause))
}

pub(crate) fn unedited_answer(input: &Path, origin: &Origin) -> Option<String> {
    let bytes = fs::read(input.with_extension("out")).ok()?;
    (origin.answer == Some(store::digest(&bytes))).then(|| from_bytes(bytes))
}
