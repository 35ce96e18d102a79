//! The lines of an input: those that hold data, and the titles and fences around them.

use gridcheck_model::text::diagnostic::{Diagnostic, clip};

use super::tokens::{Line, is_separator};

/// More lines than this above the data are not a title, but some other file.
const MAX_TITLES: usize = 10;
/// Nor is a longer line, and telling its letters from its digits would take seconds.
const MAX_TITLE_BYTES: usize = 64 << 10;

pub struct Reader<'a> {
    rest: &'a str,
    lines_read: usize,
    last: Line<'a>,
    skipped: Vec<String>,
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a str) -> Self {
        let last = Line { number: 1, text: "" };
        Self { rest: text, lines_read: 0, last, skipped: Vec::new() }
    }

    /// The whole text, and its values alone with one space between, less titles, fences and blank lines.
    pub fn take_plain(&mut self) -> Result<(&'a str, String), Diagnostic> {
        let (whole, mut plain) = (self.rest, String::new());
        let mut next = Some(self.first_line(2, "a number")?);
        while let Some(line) = next {
            if is_closing_fence(line) {
                self.skip(line);
                break;
            }
            let words: Vec<_> = line.tokens().map(|token| token.text).collect();
            line.values(words.len(), || "the line".to_owned(), |_| Ok(()))?;
            plain += &(words.join(" ") + "\n");
            next = self.next_line();
        }
        Ok((whole, plain))
    }

    /// The first line of data, which should have `width` values.
    pub fn first_line(&mut self, width: usize, expected: &str) -> Result<Line<'a>, Diagnostic> {
        loop {
            let line = self.line(|| expected.to_owned())?;
            let may_skip = self.skipped.len() < MAX_TITLES && line.text.len() <= MAX_TITLE_BYTES;
            if !(may_skip && (is_fence(line) || is_title(line, width))) {
                return Ok(line);
            }
            self.skip(line);
        }
    }

    /// The next line that is not blank.
    pub fn line(&mut self, expected: impl Fn() -> String) -> Result<Line<'a>, Diagnostic> {
        self.next_line().ok_or_else(|| {
            let end = self.last.text.len();
            let found = if end == 0 { "the input is empty" } else { "the input ends too soon" };
            self.last.fault(end..end, found.to_owned(), &expected())
        })
    }

    /// Checks that nothing follows the data but a closing fence.
    pub fn finish(&mut self) -> Result<(), Diagnostic> {
        let mut next = self.next_line();
        if let Some(fence) = next.filter(|&line| is_closing_fence(line)) {
            self.skip(fence);
            next = self.next_line();
        }
        match next.and_then(|line| line.tokens().next()) {
            Some(token) => Err(token.fault("comes after the end of the data", "nothing more")),
            None => Ok(()),
        }
    }

    /// Every line, as numbers.
    pub fn all_numbers(&mut self) -> Result<Vec<Vec<u128>>, Diagnostic> {
        let mut rows = Vec::new();
        let mut next = Some(self.first_line(3, "an answer")?);
        while let Some(line) = next.filter(|&line| !is_closing_fence(line)) {
            let numbers = line.tokens().map(|token| token.number(0..=u128::MAX, "a number"));
            rows.push(numbers.collect::<Result<_, _>>()?);
            next = self.next_line();
        }
        self.finish().map(|()| rows)
    }

    pub fn skipped(&self) -> &[String] {
        &self.skipped
    }

    fn skip(&mut self, line: Line) {
        let what = if is_fence(line) {
            "a Markdown fence".to_owned()
        } else {
            format!("the title `{}`", clip(line.text.trim()))
        };
        self.skipped.push(format!("line {}: skipped {what}", line.number));
    }

    /// The next line that is not blank, whatever it holds.
    pub fn next_line(&mut self) -> Option<Line<'a>> {
        while !self.rest.is_empty() {
            let length = self.rest.bytes().position(|byte| matches!(byte, b'\n' | b'\r'));
            let (text, rest) = self.rest.split_at(length.unwrap_or(self.rest.len()));
            self.rest = rest.strip_prefix("\r\n").or(rest.get(1..)).unwrap_or_default();
            self.lines_read += 1;
            if !text.chars().all(is_separator) {
                self.last = Line { number: self.lines_read, text };
                return Some(self.last);
            }
        }
        None
    }
}

/// A fence may name a language, but data on its line must not be dropped with it.
fn is_fence(line: Line) -> bool {
    let text = line.text.trim_matches(is_separator);
    (text.starts_with("```") || text.starts_with("~~~"))
        && text.len() <= MAX_TITLE_BYTES
        && !text.contains(char::is_numeric)
}

fn is_closing_fence(line: Line) -> bool {
    is_fence(line) && !line.text.contains(char::is_alphabetic)
}

/// A title is mostly words, and has too few numbers to be a damaged first line of `width` values.
fn is_title(line: Line, width: usize) -> bool {
    let (mut words, mut numbers, mut all) = (0, 0, 0);
    for token in line.tokens() {
        let mistyped_digits = token.text.chars().all(|c| matches!(c, 'O' | 'o' | 'l' | 'I'));
        if mistyped_digits || token.text.contains(char::is_numeric) {
            numbers += 1;
        }
        if !mistyped_digits && token.text.matches(char::is_alphabetic).nth(1).is_some() {
            words += 1;
        }
        all += 1;
    }
    if words == 0 { numbers == 0 && all != width } else { numbers <= words && numbers < width }
}
