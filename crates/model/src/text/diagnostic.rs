//! A place in an input that is wrong, and how it is shown.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use super::output::{first_characters, last_characters, visible};
use crate::printable::printable;
use crate::text::encoding::escaped_byte;

/// How much of a long line is shown on either side of the fault, and of the token itself.
pub(super) const CONTEXT: usize = 44;

#[derive(Debug)]
pub struct Diagnostic {
    line: usize,
    shown: String,
    span: Range<usize>,
    found: String,
    /// What stands under the place.
    label: String,
    hint: Option<&'static str>,
}

impl Diagnostic {
    /// A fault in this span of a line, which has this number from 1.
    pub fn new(line: usize, text: &str, span: Range<usize>, found: String, expected: &str) -> Self {
        let before = last_characters(&text[..span.start], CONTEXT);
        let [before, token, after] = [before, clip(&text[span.clone()]), clip(&text[span.end..])]
            .map(|part| printable(&part));
        let span = before.len()..before.len() + token.len();
        let shown = before + &token + &after;
        Self { line, shown, span, found, label: format!("expected {expected}"), hint: None }
    }

    /// A fault in this span of a whole text, as far as its first line goes.
    pub fn in_text(text: &str, span: Range<usize>, found: String, label: String) -> Self {
        let start = text[..span.start].rfind(['\n', '\r']).map_or(0, |at| at + 1);
        let line = text[start..].split(['\n', '\r']).next().unwrap_or_default();
        let within = span.start - start..line.len().min(span.end - start);
        let (found, label) = (printable(&found), printable(&label));
        Self { label, ..Self::new(line_number(text, span.start), line, within, found, "") }
    }

    pub fn with_hint(self, hint: &'static str) -> Self {
        Self { hint: Some(hint), ..self }
    }

    /// Where `bytes` first departs from the same input in the judge's exact format.
    pub fn first_difference(bytes: &[u8], exact: &str) -> Option<Self> {
        let same = bytes.iter().zip(exact.bytes()).take_while(|(a, b)| *a == b).count();
        if same == bytes.len() && same == exact.len() {
            return None;
        }
        let start = exact[..same].rfind('\n').map_or(0, |at| at + 1);
        let rest = String::from_utf8_lossy(&bytes[start..]);
        let text = rest.split('\n').next().unwrap_or_default();
        let line = 1 + exact[..same].matches('\n').count();
        let at = same - start;
        let (found, wanted) = (rest[at..].chars().next(), exact[same..].chars().next());
        let end = text.len().min(at + found.map_or(0, char::len_utf8));
        let found = format!("the judge's exact format does not allow {} here", name(found));
        Some(Self::new(line, text, at..end, found, &name(wanted)))
    }

    pub fn line(&self) -> usize {
        self.line
    }

    /// The fault in one line, without its place.
    pub fn summary(&self) -> String {
        format!("{}; {}", self.found, self.label)
    }

    pub fn render(&self, file: &str) -> String {
        let title = format!("{file}, line {}: {}", self.line, self.found);
        let snippet = Snippet::source(&self.shown)
            .line_start(self.line)
            .annotation(AnnotationKind::Primary.span(self.span.clone()).label(&self.label));
        let report = [Level::ERROR.no_name().primary_title(title).element(snippet)];
        let hint = self.hint.map(|hint| format!("\n{hint}")).unwrap_or_default();
        Renderer::plain().render(&report) + &hint
    }
}

/// From 1. A line ends with a line feed, a carriage return, or both.
pub fn line_number(text: &str, at: usize) -> usize {
    1 + text[..at].matches(['\n', '\r']).count() - text[..at].matches("\r\n").count()
}

pub fn clip(text: &str) -> String {
    first_characters(text, CONTEXT)
}

pub(super) fn name(character: Option<char>) -> String {
    match character {
        None => "the end of the file".to_owned(),
        Some('\n') => "a line feed".to_owned(),
        Some('\r') => "a carriage return".to_owned(),
        Some('\t') => "a tab".to_owned(),
        Some(' ') => "a space".to_owned(),
        Some('\u{feff}') => "a byte-order mark".to_owned(),
        Some('\u{a0}') => "a no-break space".to_owned(),
        Some(other) if other.is_ascii() || escaped_byte(other).is_some() => {
            format!("`{}`", visible(&other.to_string()))
        }
        Some(other) => format!("`{}` (U+{:04X})", other.escape_debug(), u32::from(other)),
    }
}
