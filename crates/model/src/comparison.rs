//! Whether two outputs are the same answer, and where they first part.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Comparison {
    Tokens,
    /// Tokens, whatever the case of their letters.
    AnyCase,
    /// Blanks at the end of a line and empty lines at the end do not count.
    Lines,
    /// Tokens, of which numbers may differ by this much, absolutely or relatively.
    Float(f64),
}

/// The bytes of a token or a line. At the end of an output that has no more, they are none.
type Place = Range<usize>;

impl Comparison {
    pub fn agrees(self, expected: &str, actual: &str) -> bool {
        self.first_difference(expected, actual).is_none()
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

    fn parts(self, output: &str) -> Box<dyn Iterator<Item = &str> + '_> {
        match self {
            Self::Lines => Box::new(output.trim_ascii_end().lines().map(str::trim_ascii_end)),
            Self::Tokens | Self::AnyCase | Self::Float(_) => Box::new(tokens(output)),
        }
    }

    fn matches(self, wanted: &str, found: &str) -> bool {
        let number = |text: &str| text.parse::<f64>().ok().filter(|it| it.is_finite());
        let is_close = |error: f64| {
            let (wanted, found) = (number(wanted)?, number(found)?);
            // Without the slack, 0.100001 would be a hair more than 1e-6 from 0.1.
            Some((wanted - found).abs() <= error * (1. + 1e-9) * wanted.abs().max(1.))
        };
        let lowercase = |text| str::chars(text).flat_map(char::to_lowercase);
        wanted == found
            || match self {
                Self::AnyCase => lowercase(wanted).eq(lowercase(found)),
                Self::Float(error) => is_close(error) == Some(true),
                Self::Tokens | Self::Lines => false,
            }
    }
}

/// Split at what C's `isspace` takes for white space.
pub(crate) fn tokens(text: &str) -> impl Iterator<Item = &str> {
    text.split([' ', '\t', '\n', '\x0b', '\x0c', '\r']).filter(|token| !token.is_empty())
}

fn place(output: &str, part: Option<&str>) -> Place {
    let end = output.trim_ascii_end().len();
    part.map_or(end..end, |part| {
        let start = part.as_ptr().addr() - output.as_ptr().addr();
        start..start + part.len()
    })
}
