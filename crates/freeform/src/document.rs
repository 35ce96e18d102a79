//! A text as lines of tokens, and a token as a number.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;

/// In a line of at most this many tokens, each position is taken to have its own meaning.
pub(crate) const RECORD_WIDTH: usize = 4;
/// So that sums and products with small numbers stay within `i128`.
const MAX_DIGITS: usize = 30;

/// A line and a token in it, both from 0.
pub(crate) type Place = (usize, usize);

#[derive(Clone)]
pub(crate) struct Document<'a> {
    /// Split at every space, so that an edit keeps the spacing within a line.
    pub(crate) lines: Vec<Vec<Cow<'a, str>>>,
}

impl<'a> Document<'a> {
    pub(crate) fn parse(text: &'a str) -> Self {
        let tokens = |line: &'a str| line.trim_end().split_terminator(' ').map(Cow::from).collect();
        Self { lines: text.lines().map(tokens).collect() }
    }

    pub(crate) fn print(&self) -> String {
        self.lines.iter().map(|line| line.join(" ") + "\n").collect()
    }

    pub(crate) fn width(&self, line: usize) -> usize {
        self.lines[line].len()
    }

    pub(crate) fn token(&self, (line, at): Place) -> &str {
        &self.lines[line][at]
    }

    pub(crate) fn set(&mut self, (line, at): Place, value: impl ToString) {
        self.lines[line][at] = value.to_string().into();
    }

    pub(crate) fn number(&self, (line, at): Place) -> Option<Number> {
        Number::parse(self.lines.get(line)?.get(at)?)
    }

    /// An integer that could be a count or an index.
    pub(crate) fn natural(&self, place: Place) -> Option<usize> {
        let number = self.number(place).filter(|it| it.places == 0)?;
        u32::try_from(number.scaled).ok().map(|it| it as usize)
    }

    pub(crate) fn places(&self, lines: Range<usize>) -> impl Iterator<Item = Place> {
        lines.flat_map(|line| (0..self.width(line)).map(move |at| (line, at)))
    }

    /// The stretches of lines that have one width.
    pub(crate) fn runs(&self, lines: Range<usize>) -> impl Iterator<Item = Range<usize>> {
        let mut start = lines.start;
        self.lines[lines].chunk_by(|a, b| a.len() == b.len()).map(move |run| {
            start += run.len();
            start - run.len()..start
        })
    }

    /// Tokens that likely mean the same: a position in short lines, or all of long ones.
    pub(crate) fn columns(&self, places: impl Iterator<Item = Place>) -> Vec<Vec<Place>> {
        let mut columns: BTreeMap<_, Vec<Place>> = BTreeMap::new();
        for (line, at) in places {
            let width = self.width(line);
            let key = (line == 0, width, (width <= RECORD_WIDTH).then_some(at));
            columns.entry(key).or_default().push((line, at));
        }
        columns.into_values().collect()
    }
}

/// A decimal in its usual form, as an integer times a power of ten.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Number {
    pub(crate) scaled: i128,
    pub(crate) places: u32,
}

impl Number {
    pub(crate) fn parse(token: &str) -> Option<Self> {
        let digits = token.strip_prefix('-').unwrap_or(token);
        let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
        let is_usual = (whole == "0" || whole.starts_with(|it| ('1'..='9').contains(&it)))
            && !digits.ends_with('.')
            && digits.len() <= MAX_DIGITS;
        let add = |sum: i128, it: char| Some(sum * 10 + i128::from(it.to_digit(10)?));
        let size = is_usual.then(|| whole.chars().chain(fraction.chars()).try_fold(0, add))??;
        let scaled = if digits.len() < token.len() { -size } else { size };
        Some(Self { scaled, places: fraction.len() as u32 })
    }

    /// What 1 is scaled to.
    pub(crate) fn unit(self) -> i128 {
        10i128.pow(self.places)
    }

    pub(crate) fn with(self, scaled: i128) -> Self {
        Self { scaled, ..self }
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (sign, size) = (if self.scaled < 0 { "-" } else { "" }, self.scaled.abs());
        write!(f, "{sign}{}", size / self.unit())?;
        match self.places as usize {
            0 => Ok(()),
            places => write!(f, ".{:0places$}", size % self.unit()),
        }
    }
}

/// The order of letters. A dot is the plainest, since it is a grid's empty cell.
pub(crate) fn letter_weight(letter: char) -> u128 {
    if letter == '.' { 0 } else { letter as u128 }
}
