//! One line of an input, and the values in it.

use std::ops::{Range, RangeInclusive};

use gridcheck_model::text::diagnostic::{Diagnostic, clip};
use gridcheck_model::text::output::counted;

#[derive(Clone, Copy)]
pub struct Line<'a> {
    /// From 1.
    pub(super) number: usize,
    pub(super) text: &'a str,
}

#[derive(Clone, Copy)]
pub struct Token<'a> {
    line: Line<'a>,
    start: usize,
    pub text: &'a str,
}

fn is_delimiter(character: char) -> bool {
    matches!(character, ',' | ';' | '，' | '；')
}

/// With the quotes of a spreadsheet's CSV, and the marks that editors leave unseen.
pub(super) fn is_separator(character: char) -> bool {
    character.is_whitespace()
        || is_delimiter(character)
        || matches!(character, '"' | '\u{200b}' | '\u{feff}' | '\x1a')
}

impl<'a> Line<'a> {
    pub fn tokens(self) -> impl Iterator<Item = Token<'a>> {
        // Where something else also separates the values, `4,096` may be one number or two.
        let may_group = self.text.contains(',')
            && self.text.trim_matches(is_separator).contains(|c| c != ',' && is_separator(c));
        let mut end = 0;
        std::iter::from_fn(move || {
            let start = end + self.text[end..].find(|c| !is_separator(c))?;
            end = self.end_of_value(start);
            while may_group && is_digit_group(&self.text[end..]) {
                end = self.end_of_value(end + 1);
            }
            Some(Token { line: self, start, text: &self.text[start..end] })
        })
    }

    pub(super) fn fault(self, span: Range<usize>, found: String, expected: &str) -> Diagnostic {
        Diagnostic::new(self.number, self.text, span, found, expected)
    }

    fn end_of_value(self, start: usize) -> usize {
        self.text[start..].find(is_separator).map_or(self.text.len(), |length| start + length)
    }

    /// Gives `read` each of exactly `count` values. `what` names the line in a message.
    pub fn values(
        self,
        count: usize,
        what: impl Fn() -> String,
        mut read: impl FnMut(Token<'a>) -> Result<(), Diagnostic>,
    ) -> Result<(), Diagnostic> {
        let (mut found, mut end, mut result) = (0, 0, Ok(()));
        let mut surplus = None;
        for token in self.tokens() {
            let gap = &self.text[end..token.start];
            if found > 0 && gap.len() > 1 && gap.matches(is_delimiter).count() > 1 {
                let found = format!("{} has an empty field", what());
                return Err(self.fault(end..token.start, found, "a number"));
            }
            if found == count {
                surplus = Some(token.span());
            } else if found < count && result.is_ok() {
                result = read(token);
            }
            (found, end) = (found + 1, token.span().end);
        }
        // A wrong count explains more than the wrong values that come with it.
        if found != count {
            let found = format!("{} has {}", what(), counted(found as u64, "value"));
            let expected = counted(count as u64, "value");
            return Err(self.fault(surplus.unwrap_or(end..end), found, &expected));
        }
        result
    }
}

/// Whether the text starts with a comma and exactly three digits.
fn is_digit_group(text: &str) -> bool {
    text.strip_prefix(',')
        .is_some_and(|rest| rest.bytes().take_while(u8::is_ascii_digit).count() == 3)
}

impl Token<'_> {
    fn span(self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    /// A fault that reads "`TOKEN` `complaint`", with what was expected under the token.
    pub fn fault(self, complaint: &str, expected: &str) -> Diagnostic {
        let found = format!("`{}` {complaint}", clip(self.text));
        self.line.fault(self.span(), found, expected)
    }

    pub fn number<N>(self, range: RangeInclusive<N>, expected: &str) -> Result<N, Diagnostic>
    where
        N: std::str::FromStr + PartialOrd,
    {
        let all_digits = |text: &str| !text.is_empty() && text.bytes().all(|b| b.is_ascii_digit());
        let complaint = match self.text.parse() {
            Ok(number) if range.contains(&number) => return Ok(number),
            Ok(number) if number < *range.start() => "is too small",
            _ if all_digits(self.text) => "is too large",
            _ if self.text.strip_prefix(['-', '−']).is_some_and(all_digits) => "is negative",
            _ if self.text.split(',').all(all_digits) => "could be one number or several",
            _ => "is not a whole number",
        };
        Err(self.fault(complaint, expected))
    }
}
