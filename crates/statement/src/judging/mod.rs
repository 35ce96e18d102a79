//! How the judge treats an output: what it forgives, and whether several answers are right.

mod case;
mod independence;
mod several;
mod tolerance;

use crate::english::to_plain;
use crate::page::Page;

/// A sentence of any section.
struct Remark {
    /// As the statement has it, without markup.
    shown: String,
    /// In lowercase, and without quotes.
    text: String,
    part: Part,
}

#[derive(Clone, Copy, PartialEq)]
enum Part {
    Body,
    Output,
    Notes,
}

/// What a statement says on one matter.
enum Finding<T> {
    Nothing,
    Read(T),
    /// The words that could not be read.
    Unclear(String),
}

#[derive(Default)]
pub(crate) struct Judging {
    /// As a description has them.
    pub(crate) lines: Vec<String>,
    pub(crate) allows_several_answers: bool,
    pub(crate) unread: Vec<String>,
}

impl Judging {
    pub(crate) fn read(page: &Page) -> Self {
        let remarks = remarks(page);
        let answers = Vec::from_iter(page.samples.iter().filter_map(|it| it.answer.as_deref()));
        let mut judging = Self::default();
        let tolerance = judging.take(tolerance::read(&remarks, &answers));
        let any_case = judging.take(case::read(&remarks));
        let options = Vec::from_iter(tolerance.into_iter().chain(any_case.map(str::to_owned)));
        if !options.is_empty() {
            judging.lines.push(format!("compare: {}", options.join(" ")));
        }
        let is_constructive = several::are_allowed(&remarks, !options.is_empty());
        // If it is unclear what the judge forgives, two outputs that differ may both be right.
        judging.allows_several_answers = is_constructive || !judging.unread.is_empty();
        if judging.allows_several_answers {
            judging.lines.push("answers: several".to_owned());
        }
        if is_constructive && let Some(word) = several::impossible(&remarks, &answers) {
            judging.lines.push(format!("impossible: {word}"));
        }
        judging
    }

    fn take<T>(&mut self, finding: Finding<T>) -> Option<T> {
        match finding {
            Finding::Read(value) => return Some(value),
            Finding::Unclear(words) => self.unread.push(words),
            Finding::Nothing => {}
        }
        None
    }
}

pub(crate) fn has_independent_tests(page: &Page) -> bool {
    independence::holds(&page.text, &remarks(page))
}

fn remarks(page: &Page) -> Vec<Remark> {
    let mut remarks = Vec::new();
    let parts =
        [(Part::Body, &page.legend), (Part::Output, &page.output), (Part::Notes, &page.notes)];
    for (part, paragraphs) in parts {
        for paragraph in paragraphs {
            let plain = to_plain(&paragraph.replace('$', ""));
            for sentence in plain.split_inclusive(". ") {
                let shown = Vec::from_iter(sentence.split_whitespace()).join(" ");
                let text = shown.replace(['`', '"', '“', '”', '«', '»'], "").to_lowercase();
                remarks.push(Remark { shown, text, part });
            }
        }
    }
    remarks
}
