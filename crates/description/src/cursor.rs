//! Splits the text of an input into lines and words, for the reader.

use crate::error::{Result, refuse};
use crate::schema::Span;
use gridcheck_model::text::diagnostic::clip;

const BLANKS: [char; 2] = [' ', '\t'];

pub(crate) struct Cursor<'a> {
    /// The input, without its trailing blanks.
    pub(crate) text: &'a str,
    /// Where the next line starts.
    pub(crate) next: usize,
    /// What is left of the current line.
    pub(crate) line: Span,
}

impl<'a> Cursor<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        Self { text: text.trim_end_matches([' ', '\t', '\r', '\n', '\x1a']), next: 0, line: 0..0 }
    }

    /// The words that are left on the current line.
    pub(crate) fn words(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.text[self.line.clone()].split(BLANKS).filter(|word| !word.is_empty())
    }

    pub(crate) fn is_at_end(&self) -> bool {
        self.next >= self.text.len()
    }

    /// The next line. Past the end of the text every line is empty, since editors drop such lines.
    fn peek_line(&self) -> Span {
        let start = self.next.min(self.text.len());
        let length =
            self.text.as_bytes()[start..].iter().position(|byte| matches!(byte, b'\n' | b'\r'));
        start..length.map_or(self.text.len(), |length| start + length)
    }

    pub(crate) fn peek_words(&self) -> impl Iterator<Item = &'a str> {
        self.text[self.peek_line()].split(BLANKS).filter(|word| !word.is_empty())
    }

    pub(crate) fn start_line(&mut self) {
        self.line = self.peek_line();
        let is_crlf = self.text[self.line.end..].starts_with("\r\n");
        self.next = self.next.max(self.line.end) + 1 + usize::from(is_crlf);
    }

    pub(crate) fn token(&mut self) -> Option<Span> {
        let is_blank = |byte: &u8| matches!(byte, b' ' | b'\t');
        let rest = &self.text.as_bytes()[self.line.clone()];
        let skipped = rest.iter().position(|byte| !is_blank(byte))?;
        let length = rest[skipped..].iter().position(is_blank).unwrap_or(rest.len() - skipped);
        let start = self.line.start + skipped;
        self.line.start = start + length;
        Some(start..start + length)
    }

    pub(crate) fn here(&self) -> Span {
        self.line.start..self.line.start
    }

    pub(crate) fn quote(&self, span: &Span) -> String {
        clip(&self.text[span.clone()])
    }

    /// Refuses whatever comes next on the current line.
    pub(crate) fn unexpected<T>(&mut self, expected: &str) -> Result<T> {
        let (span, message) = match self.token() {
            Some(span) => (span.clone(), format!("`{}` does not belong here", self.quote(&span))),
            None if self.text.is_empty() => (0..0, "the input is empty".to_owned()),
            None if self.is_at_end() => (self.here(), "the input ends too soon".to_owned()),
            None => (self.here(), "the line ends too soon".to_owned()),
        };
        refuse(&span, message, format!("expected {expected}"))
    }
}

/// Parses a token as the value of the variable `name`.
pub(crate) fn number(token: &str, name: &str, span: &Span) -> Result<i64> {
    let digits = token.strip_prefix('-').unwrap_or(token);
    let complaint = if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        "is not a whole number"
    } else if digits.starts_with('0') && token != "0" {
        "starts with a needless zero"
    } else if let Ok(number) = token.parse() {
        return Ok(number);
    } else {
        "does not fit 64 bits"
    };
    let hint = format!("expected a plain number for {name}");
    refuse(span, format!("`{}` {complaint}", clip(token)), hint)
}
