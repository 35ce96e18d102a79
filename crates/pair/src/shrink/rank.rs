//! Which of two inputs is smaller, as a reader of their `Debug` texts would judge it.

use gridcheck_model::Rank;

use super::simpler::complexity_of_char;
use crate::tokens::{Kind, opens_map, tokens};

/// Fewer values, then lesser ones, then the lesser ones first. Between equal texts, lower bytes.
pub(super) fn of(text: &str, bytes: &[u8]) -> Rank {
    let mut tally = Tally::default();
    let mut previous = None;
    for token in tokens(text) {
        match token.kind {
            Kind::Number => tally.add(magnitude(token.text)),
            Kind::Quoted => {
                tally.add(0);
                characters(token.text).into_iter().for_each(|it| tally.add(complexity_of_char(it)));
            }
            Kind::Symbol if token.text == "{" && (tally.maps > 0 || opens_map(previous, token)) => {
                tally.add(0);
                tally.maps += 1;
            }
            Kind::Symbol => tally.add((token.text == "true").into()),
            Kind::Separator if token.text == "}" => tally.maps = tally.maps.saturating_sub(1),
            Kind::Separator => {}
        }
        previous = Some(token);
    }
    let clutter = bytes.iter().fold(bytes.len(), |sum, &byte| sum + byte as usize);
    Rank { size: [tally.values, tally.magnitude, tally.disorder], clutter }
}

#[derive(Default)]
struct Tally {
    values: u128,
    magnitude: u128,
    /// The sum of each magnitude times the number of values after it.
    disorder: u128,
    /// How many braces are open since that of a map, whose order may change from run to run.
    maps: usize,
}

impl Tally {
    fn add(&mut self, magnitude: u128) {
        if self.maps == 0 {
            self.disorder = self.disorder.saturating_add(self.magnitude);
        }
        self.values += 1;
        self.magnitude = self.magnitude.saturating_add(magnitude);
    }
}

/// Orders the integers as 0, 1, -1, 2, and after them any other number by the length of its text.
fn magnitude(number: &str) -> u128 {
    /// Above this, magnitudes lose their low bits, so that a sum of them does not overflow.
    const EXACT: u128 = 1 << 100;
    let digits = number.strip_prefix('-').unwrap_or(number);
    let sign = u128::from(digits.len() < number.len());
    match digits.strip_suffix(".0").unwrap_or(digits).parse::<u128>() {
        Ok(integer) if integer < EXACT => 2 * integer + sign,
        Ok(integer) => 2 * (EXACT + (integer >> 28)),
        Err(_) => {
            let bits = digits.parse::<f64>().map_or(0, f64::to_bits);
            ((digits.len() as u128) << 65) + 2 * u128::from(bits) + sign
        }
    }
}

/// What stands between the quotes, with its escapes read.
fn characters(quoted: &str) -> Vec<char> {
    let mut rest = quoted[1..quoted.len() - 1].chars();
    let mut characters = Vec::new();
    while let Some(character) = rest.next() {
        characters.push(match (character == '\\').then(|| rest.next()).flatten() {
            None => character,
            Some('0') => '\0',
            Some('n') => '\n',
            Some('r') => '\r',
            Some('t') => '\t',
            Some('u') => {
                let digits = String::from_iter(rest.by_ref().skip(1).take_while(|&it| it != '}'));
                u32::from_str_radix(&digits, 16).ok().and_then(char::from_u32).unwrap_or(char::MAX)
            }
            Some(other) => other,
        });
    }
    characters
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn texts_rank_as_a_reader_would_order_them() {
        let in_order = |texts: &[&str]| texts.is_sorted_by(|a, b| of(a, &[]) < of(b, &[]));
        assert!(in_order(&[
            "[]",
            "[0]",
            "[1]",
            "[-1]",
            "[99999]",
            "[0, 1]",
            "[1, 0]",
            "[[0], [0]]"
        ]));
        assert!(in_order(&["0.0", "-0.0", "2.0", "0.5", "inf", "NaN", "0.25", "1.5e-7"]));
        assert!(in_order(&[r#""a""#, r#""0""#, r#""\n""#, r#""é""#, r#""\u{7ff}""#, r#""aa""#]));
        assert_eq!(of("({1: 9, 2: 5}, 3)", &[]), of("({2: 5, 1: 9}, 3)", &[]));
    }
}
