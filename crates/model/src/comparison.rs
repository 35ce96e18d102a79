//! Whether two outputs are the same answer, and where they first part.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Comparison {
    Tokens,
    /// Tokens, whatever the case of their letters.
    AnyCase,
    /// Blanks at the end of a line and empty lines at the end do not count.
    Lines,
    /// The same, and a line feed may stand for a space, as on Baekjoon. Any further blank counts.
    Spaced,
    /// Tokens, of which numbers may differ by this much, absolutely or relatively.
    Float(f64),
    Kattis(KattisFlags),
}

/// The flags of Kattis's default output validator.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct KattisFlags {
    case_sensitive: bool,
    space_change_sensitive: bool,
    absolute: Option<f64>,
    relative: Option<f64>,
}

impl KattisFlags {
    /// Fails with what is wrong with them.
    pub fn parse(words: &[String]) -> Result<Self, String> {
        let (mut flags, mut words) = (Self::default(), words.iter());
        while let Some(word) = words.next() {
            let mut tolerance = || {
                let value = words.next().and_then(|it| number(it)).filter(|&it| it >= 0.);
                value.map(Some).ok_or(format!("`{word}` needs a number after it"))
            };
            match word.as_str() {
                "case_sensitive" => flags.case_sensitive = true,
                "space_change_sensitive" => flags.space_change_sensitive = true,
                "float_absolute_tolerance" => flags.absolute = tolerance()?,
                "float_relative_tolerance" => flags.relative = tolerance()?,
                "float_tolerance" => [flags.absolute, flags.relative] = [tolerance()?; 2],
                _ => return Err(format!("the default output validator has no flag `{word}`")),
            }
        }
        Ok(flags)
    }

    fn forgives(self, wanted: &str, found: &str) -> bool {
        let is_close = |(wanted, found): (f64, f64)| {
            let allowed = [self.absolute, self.relative.map(|it| it * wanted.abs())];
            allowed.into_iter().flatten().any(|it| (wanted - found).abs() <= it)
        };
        number(wanted).zip(number(found)).is_some_and(is_close)
            || !self.case_sensitive && wanted.eq_ignore_ascii_case(found)
    }
}

/// The bytes of a token or a line. At the end of an output that has no more, they are none.
type Place = Range<usize>;

impl Comparison {
    pub fn agrees(self, expected: &str, actual: &str) -> bool {
        self.first_difference(expected, actual).is_none()
    }

    /// The comparison that any two right outputs pass. Each may err to its own side of the answer,
    /// and a relative error is then taken of an output, so a tolerance is more than doubled.
    pub fn between_right_outputs(self) -> Self {
        let widened = |error: f64| if error < 0.3 { 3. * error } else { f64::MAX };
        match self {
            Self::Tokens | Self::Lines | Self::Spaced => Self::Tokens,
            Self::AnyCase => self,
            Self::Float(error) => Self::Float(widened(error)),
            Self::Kattis(flags) => Self::Kattis(KattisFlags {
                space_change_sensitive: false,
                absolute: flags.absolute.map(|error| 3. * error),
                relative: flags.relative.map(widened),
                ..flags
            }),
        }
    }

    /// The first token or line of each output that the other does not match.
    pub fn first_difference(self, expected: &str, actual: &str) -> Option<[Place; 2]> {
        if expected == actual {
            return None;
        }
        let (mut wanted, mut found) = (self.parts(expected), self.parts(actual));
        loop {
            match (wanted.next(), found.next()) {
                (None, None) => return None,
                (Some(wanted), Some(found)) if self.matches(wanted, found) => {}
                (wanted, found) => return Some([place(expected, wanted), place(actual, found)]),
            }
        }
    }

    /// The first two integers that differ, in outputs that agree. Only a tolerance allows that.
    pub fn forgiven_integers<'a>(self, expected: &'a str, actual: &'a str) -> Option<[&'a str; 2]> {
        if expected == actual || !matches!(self, Self::Float(_) | Self::Kattis(_)) {
            return None;
        }
        let differ = |pair: &[&str; 2]| matches!(pair.map(str::parse::<i128>), [Ok(wanted), Ok(found)] if wanted != found);
        tokens(expected).zip(tokens(actual)).map(Into::into).find(differ)
    }

    fn parts(self, output: &str) -> Box<dyn Iterator<Item = &str> + '_> {
        match self {
            Self::Lines => Box::new(output.trim_ascii_end().lines().map(str::trim_ascii_end)),
            Self::Spaced => Box::new(Self::Lines.parts(output).flat_map(indented_words)),
            Self::Kattis(flags) if flags.space_change_sensitive => {
                Box::new(output.split_inclusive(SPACES).flat_map(token_and_space))
            }
            _ => Box::new(tokens(output)),
        }
    }

    fn matches(self, wanted: &str, found: &str) -> bool {
        let lowercase = |text| str::chars(text).flat_map(char::to_lowercase);
        wanted == found
            || match self {
                Self::AnyCase => lowercase(wanted).eq(lowercase(found)),
                Self::Float(error) => is_within(error, wanted, found) == Some(true),
                Self::Kattis(flags) => flags.forgives(wanted, found),
                Self::Tokens | Self::Lines | Self::Spaced => false,
            }
    }
}

fn number(text: &str) -> Option<f64> {
    text.parse().ok().filter(|it: &f64| it.is_finite())
}

/// testlib's `doubleCompare`. Without its slack, 0.300000001 is a hair more than 1e-9 from 0.3.
fn is_within(error: f64, wanted: &str, found: &str) -> Option<bool> {
    let (error, wanted, found) = (error + 1e-15, number(wanted)?, number(found)?);
    let [one, other] = [1. - error, 1. + error].map(|factor| wanted * factor);
    Some((wanted - found).abs() <= error || (one.min(other)..=one.max(other)).contains(&found))
}

/// What C's `isspace` takes for white space.
const SPACES: [char; 6] = [' ', '\t', '\n', '\x0b', '\x0c', '\r'];

pub(crate) fn tokens(text: &str) -> impl Iterator<Item = &str> {
    text.split(SPACES).filter(|token| !token.is_empty())
}

/// The words of a line, each with the spaces before it but for the one that ends the last word.
fn indented_words(line: &str) -> impl Iterator<Item = &str> {
    let mut previous = ' ';
    line.split(move |it| std::mem::replace(&mut previous, it) != ' ' && it == ' ')
}

fn token_and_space(piece: &str) -> impl Iterator<Item = &str> {
    let (token, space) = piece.split_at(piece.trim_end_matches(SPACES).len());
    [token, space].into_iter().filter(|it| !it.is_empty())
}

fn place(output: &str, part: Option<&str>) -> Place {
    let end = output.trim_ascii_end().len();
    part.map_or(end..end, |part| {
        let start = part.as_ptr().addr() - output.as_ptr().addr();
        start..start + part.len()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn kattis(flags: &str) -> Result<Comparison, String> {
        let words = Vec::from_iter(flags.split_whitespace().map(str::to_owned));
        KattisFlags::parse(&words).map(Comparison::Kattis)
    }

    #[test]
    fn a_tolerance_holds_at_its_last_digit_and_no_further() {
        for (expected, actual, agrees) in [
            ("0.300000000", "0.300000001", true),
            ("0.300000000", "0.3000000011", false),
            ("-3000.000000", "-3000.000003", true),
            ("-3000.000000", "-3000.000004", false),
        ] {
            assert_eq!(Comparison::Float(1e-9).agrees(expected, actual), agrees, "{actual}");
        }
    }

    #[test]
    fn a_line_feed_may_stand_for_a_space_but_no_blank_may_be_added() {
        for (expected, actual, agrees) in [
            ("1 2\n3\n", "1 \r\n2 3\n\n", true),
            (" *\n***\n", " * \n***", true),
            (" *\n***\n", "*\n***\n", false),
            ("*   *\n", "*  *\n", false),
            ("1\n\n2\n", "1\n2\n", false),
        ] {
            assert_eq!(Comparison::Spaced.agrees(expected, actual), agrees, "{actual}");
        }
    }

    #[test]
    fn each_flag_of_kattis_has_its_meaning() {
        for (flags, expected, actual, agrees) in [
            ("", "Yes 1\n", " yES\n\n1", true),
            ("", "1", "1.0", false),
            ("case_sensitive", "Yes", "yes", false),
            ("space_change_sensitive", "a b\n", "A b\n", true),
            ("space_change_sensitive", "a b\n", "a  b\n", false),
            ("space_change_sensitive", "a b\n", "a b", false),
            ("float_absolute_tolerance 0.1", "0.0314 100", "3.14e-2 100.05", true),
            ("float_absolute_tolerance 0.1", "100", "101", false),
            ("float_relative_tolerance 0.1", "100", "101", true),
            ("float_relative_tolerance 0.1", "0", "0.01", false),
            ("float_tolerance 0.1", "0 100", "0.01 101", true),
            ("float_tolerance 0.1", "0", "nan", false),
        ] {
            assert_eq!(kattis(flags).unwrap().agrees(expected, actual), agrees, "{flags} {actual}");
        }
        assert!(kattis("float_tolerance").is_err() && kattis("exact").is_err());
    }
}
