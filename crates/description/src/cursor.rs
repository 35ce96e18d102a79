//! Splits the text of an input into lines and words, for the reader.

use crate::error::{Result, refuse};
use crate::schema::{Format, Span, Variable};
use gridcheck_model::text::diagnostic::clip;
use gridcheck_model::text::output::counted;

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

    /// What is left of the current line, without its trailing blanks.
    pub(crate) fn rest(&self) -> &'a str {
        self.text[self.line.clone()].trim_end_matches(BLANKS)
    }

    /// Takes the [`rest`](Self::rest) as one token, unless it is empty.
    pub(crate) fn take_rest(&mut self) -> Option<Span> {
        let span = self.line.start..self.line.start + self.rest().len();
        self.line.start = span.end;
        (!span.is_empty()).then_some(span)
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

/// Parses a token as the value of a variable. A real comes scaled to a whole number.
pub(crate) fn number(token: &str, variable: &Variable, span: &Span) -> Result<i64> {
    let parsed = match variable.format {
        Format::Real { places, is_padded } => real(token, places as usize, is_padded),
        _ => check_whole(token).and_then(|()| fitting(token)),
    };
    parsed.or_else(|complaint| not_a_number(token, complaint, variable, span))
}

/// Refuses a token that is not a whole number, of whatever size.
pub(crate) fn check_big(token: &str, variable: &Variable, span: &Span) -> Result<()> {
    check_whole(token).or_else(|complaint| not_a_number(token, complaint, variable, span))
}

fn not_a_number<T>(token: &str, complaint: &str, variable: &Variable, span: &Span) -> Result<T> {
    let form = match variable.format {
        Format::Real { places, is_padded } => {
            let how = if is_padded { "exactly" } else { "at most" };
            format!(", with {how} {}", counted(places.into(), "decimal place"))
        }
        _ => String::new(),
    };
    let hint = format!("expected a plain number for {}{form}", variable.name);
    refuse(span, format!("`{}` {complaint}", clip(token)), hint)
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn check_whole(token: &str) -> Result<(), &'static str> {
    let digits = token.strip_prefix('-').unwrap_or(token);
    if !is_digits(digits) {
        Err("is not a whole number")
    } else if digits.starts_with('0') && token != "0" {
        Err("starts with a needless zero")
    } else {
        Ok(())
    }
}

fn fitting(digits: &str) -> Result<i64, &'static str> {
    digits.parse().map_err(|_| "does not fit 64 bits")
}

fn real(token: &str, places: usize, is_padded: bool) -> Result<i64, &'static str> {
    let (whole, fraction) = token.split_once('.').unwrap_or((token, ""));
    let unsigned = whole.strip_prefix('-').unwrap_or(whole);
    if !is_digits(unsigned) || (whole != token && !is_digits(fraction)) {
        return Err("is not a decimal number");
    }
    check_whole(unsigned)?;
    if fraction.len() > places {
        return Err("has too many decimal places");
    } else if is_padded && fraction.len() < places {
        return Err("has too few decimal places");
    }
    match fitting(&format!("{whole}{fraction:0<places$}"))? {
        0 if whole != unsigned => Err("has a needless minus sign"),
        scaled => Ok(scaled),
    }
}
