//! Turns a problem's statement into the text of a description. `docs/statements.md` says what it reads.
//!
//! ```text
//! file → page → sections ─┬─ english (sentences, grammar) → formula ─┬→ lower → draft
//!                         └─ layout (a format block, or prose) ──────┘
//! ```
//!
//! `limits` and `judging` read the settings, `exponents` the numbers that copying left with two
//! readings, and `guess` supplies what a draft lacks to compile.
//!
//! Whatever is not understood exactly is reported as unread, since an illegal input would blame a
//! right program. This crate is internal to gridcheck.

#![forbid(unsafe_code)]

/// A regular expression that is compiled once.
macro_rules! regex {
    ($source:expr) => {{
        static REGEX: std::sync::LazyLock<regex_lite::Regex> =
            std::sync::LazyLock::new(|| regex_lite::Regex::new($source).expect("it compiles"));
        &*REGEX
    }};
}

mod draft;
mod english;
mod exponents;
mod formula;
mod guess;
mod judging;
mod layout;
mod limits;
mod lower;
mod page;
mod promises;
mod sections;

use std::path::Path;

use draft::{Draft, Facts};
use english::sentence::{Sentence, sentences};
use gridcheck_description::Described;
pub use gridcheck_description::Sample;
use judging::Judging;
use limits::Limits;
use lower::Reading;
use page::Page;
use sections::Sections;

/// The size of the largest file, which leaves room for a saved page with its typeset formulas.
pub const MAX_BYTES: usize = 2 << 20;

/// How a statement is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Markup {
    /// A saved page.
    Html,
    /// Markdown with LaTeX, or text that was copied from a page. The headings tell which.
    Text,
}

impl Markup {
    /// By the end of a file's name, if that is a statement's.
    pub fn of_path(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "html" | "htm" => Some(Self::Html),
            "md" | "txt" => Some(Self::Text),
            _ => None,
        }
    }
}

/// Why a file gives not even a draft.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each has its message")]
pub enum Refusal {
    #[error("it is larger than {} MiB, the limit for a statement", MAX_BYTES >> 20)]
    TooLarge,
    #[error("its {0} is longer than {1} characters, the limit for a statement")]
    TooLong(&'static str, usize),
    #[error("its tags nest too deeply for a statement")]
    TooDeep,
    #[error("it has no section headed \"Input\", as a statement in English does")]
    NoInput,
    #[error("it has several sections headed \"Input\"; keep one problem in the file")]
    SeveralProblems,
    #[error("it is an interactive problem, and gridcheck cannot play the judge's part")]
    Interactive,
}

/// What was read from a statement.
#[derive(Clone, Debug)]
pub struct Statement {
    /// The text of a description. It has the settings, the samples and a comment for each of `unread`.
    pub description: String,
    /// What the description lacks or has two readings of, a printable line each. With none, it is complete.
    pub unread: Vec<String>,
    /// Whether the description compiles and allows every sample, as a complete one does.
    pub is_usable: bool,
    /// In the statement's order.
    pub samples: Vec<Sample>,
    /// Whether only a checker can judge an output.
    pub allows_several_answers: bool,
    /// What else a person should know, a printable sentence each.
    pub warnings: Vec<String>,
}

impl Statement {
    /// Reads a statement in English.
    pub fn read(text: &str, markup: Markup) -> Result<Self, Refusal> {
        if text.len() > MAX_BYTES {
            return Err(Refusal::TooLarge);
        }
        let page = Page::new(text, markup)?;
        let (limits, judging) = (Limits::read(&page.text), Judging::read(&page));
        let settings = [limits.lines(), judging.lines].concat();
        let facts = gather(&page, &settings, false);
        let mut draft = best_draft(&facts, &page.samples);
        if !draft.is_usable {
            let leniently = || repaired_draft(&gather(&page, &settings, true), &page.samples);
            draft = repaired_draft(&facts, &page.samples).or_else(leniently).unwrap_or(draft);
        }
        draft.settle_readings(&page.samples);
        judging.unread.into_iter().for_each(|it| draft.leave_unread(it));
        let mut warnings = Vec::new();
        if !limits.are_whole() {
            let words =
                "the statement lacks a limit on time or memory; the defaults are 2 s and 512 MB";
            warnings.push(words.to_owned());
        }
        let (description, unread) = (draft.text(&page.samples), draft.unread_lines());
        // Very many unread lines can make a description too long to compile.
        let compiles = || unread.is_empty() || Described::new_quickly(&description).is_ok();
        let is_usable = draft.is_usable && compiles();
        Ok(Self {
            description,
            unread,
            is_usable,
            samples: page.samples,
            allows_several_answers: judging.allows_several_answers,
            warnings,
        })
    }

    /// A sentence for each sample of which no answer could be read.
    pub fn lost_answers(&self) -> Vec<String> {
        let lost = (1..).zip(&self.samples).filter(|(_, sample)| sample.answer.is_none());
        let sentence = |(number, _): (usize, _)| {
            format!(
                "the statement's answer to sample {number} is not used, since nothing shows for \
                 sure which lines are the answer. Delete any other text under its heading, or keep \
                 the sample as test/{number}.in and test/{number}.out"
            )
        };
        lost.map(sentence).collect()
    }
}

fn gather(page: &Page, settings: &[String], is_lenient: bool) -> Facts {
    let split = |paragraphs: &[String]| -> Vec<Sentence> {
        // What a subtask promises does not hold for the problem.
        let is_subtask = regex!(r"(?i)^\W*(subtask|test (set|group)|group) \W?\d");
        paragraphs
            .iter()
            .filter(|it| !is_subtask.is_match(it))
            .flat_map(|it| sentences(it))
            .collect()
    };
    let (mut sections, mut free_text) = (Sections::read(page, is_lenient), split(&page.legend));
    let givens = promises::givens(&free_text, page.constraints.is_empty());
    let read = sections.claims.iter().map(|it| it.sentence.clone()).collect::<Vec<_>>();
    for others in [&free_text, &split(&page.output), &split(&page.notes)] {
        sections.claims.extend(promises::claims(others));
    }
    sections.claims.extend(promises::clauses(&free_text));
    if page.samples.is_empty() {
        sections.unread.push("there is no sample to confirm the format".to_owned());
    }
    sections.unread.extend(page.doubts.iter().cloned());
    free_text.extend(read.into_iter().filter(|_| page.constraints.is_empty()));
    let says_directed = regex!(r"\b(directed|one-way|unidirectional|one-directional|oriented)\b");
    let is_directed = free_text.iter().any(|it| says_directed.is_match(&it.text()));
    Facts {
        settings: settings.to_vec(),
        sections,
        givens,
        free_text,
        is_directed,
        has_independent_tests: judging::has_independent_tests(page),
        is_flat: page.is_flat,
    }
}

/// The first reading that guesses make usable, so that a search can run on it.
fn repaired_draft(facts: &Facts, samples: &[Sample]) -> Option<Draft> {
    let mut drafts = Reading::ALL.map(|reading| Draft::new(facts, reading)).to_vec();
    drafts.dedup();
    drafts.into_iter().find_map(|it| it.repaired(facts, samples))
}

/// The first reading that is complete, or else the one that comes nearest.
fn best_draft(facts: &Facts, samples: &[Sample]) -> Draft {
    let first = Draft::new(facts, Reading::ALL[0]);
    let (mut best, mut tried) = (first.clone().checked(samples), vec![first]);
    for reading in &Reading::ALL[1..] {
        if best.unread.is_empty() {
            break;
        }
        let draft = Draft::new(facts, *reading);
        if !tried.contains(&draft) {
            tried.push(draft.clone());
            let fault = |it: &Draft| (!it.is_usable, it.unread.len());
            best = std::cmp::min_by_key(best, draft.checked(samples), fault);
        }
    }
    best
}
