//! Edits of numbers, truth values and strings.

use std::collections::BTreeSet;

use tree_sitter::Node;

use super::{Editor, Kind};
use crate::constants::is_number;
use crate::source::Language;

const MODULI: [i64; 2] = [998_244_353, 1_000_000_007];
/// A number from this one up is taken for a limit or an infinity.
const LARGE: i64 = 10;
const ALPHABET: &str = "abcdefghijklmnopqrstuvwxyz";
const MAX_WORDS: usize = 6;

fn is_string(node: Node) -> bool {
    matches!(node.kind(), "string" | "string_literal" | "char_literal" | "character_literal")
}

impl<'s> Editor<'s> {
    pub(super) fn note_string(&mut self, node: Node<'s>) {
        if is_string(node) && node.byte_range().len() <= 20 && !self.of(node).contains('\n') {
            self.strings.insert(self.of(node));
        }
    }

    pub(super) fn literals(&mut self, node: Node<'s>) {
        let is_part = || node.parent().is_some_and(|it| self.source.value_of(it).is_some());
        match (node.kind(), self.source.value_of(node)) {
            ("true", _) => self.replace(Kind::Constant, node, self.spelled("False", "false")),
            ("false", _) => self.replace(Kind::Constant, node, self.spelled("True", "true")),
            (_, Some(value)) if !is_part() => self.number(node, value),
            (_, Some(value)) if is_number(node) && value.abs() < 100 => self.nudge(node, value),
            (_, None) if is_number(node) && !is_part() => {
                self.replace(Kind::Limit, node, "1e-12");
            }
            _ if is_string(node) => self.string(node),
            _ => {}
        }
    }

    fn nudge(&mut self, node: Node, value: i64) {
        for step in [-1, 1] {
            self.put_number(Kind::Nudge, node, value.saturating_add(step));
        }
    }

    fn put_number(&mut self, kind: Kind, node: Node, value: i64) {
        let follows_sign = self.source.at(0..node.start_byte()).ends_with(['-', '+']);
        let suffix = match self.source.language {
            Language::Java if i32::try_from(value).is_err() => "L",
            _ => "",
        };
        if self.source.value_of(node) != Some(value) && !(value < 0 && follows_sign) {
            self.replace(kind, node, format!("{value}{suffix}"));
        }
    }

    fn number(&mut self, node: Node<'s>, value: i64) {
        self.nudge(node, value);
        let (printed, wanted) = self.first_difference();
        if let (Ok(printed), Ok(wanted)) = (printed.parse::<i64>(), wanted.parse())
            && printed == value
        {
            self.put_number(Kind::FromCase, node, wanted);
        }
        if value.unsigned_abs() >= LARGE as u64 {
            for factor in [2, 10, 1000] {
                value
                    .checked_mul(factor)
                    .into_iter()
                    .for_each(|it| self.put_number(Kind::Limit, node, it));
            }
            for modulus in MODULI.into_iter().filter(|it| (it / 20..it * 20).contains(&value)) {
                self.put_number(Kind::Limit, node, modulus);
            }
        }
        let sign = if value < 0 { "-" } else { "" };
        if value.unsigned_abs() >= 100 {
            let power = if value.unsigned_abs() < 10u64.pow(18) { "10**18" } else { "10**30" };
            let infinity = match self.source.language {
                Language::Python => power,
                Language::Java => "(long) 2e18",
                Language::C | Language::Cpp => "(long long) 2e18",
            };
            self.replace(Kind::Limit, node, format!("{sign}{infinity}"));
        } else {
            for other in [0, 1, 2, value + 2, value - 2, -value] {
                if (other >= 0 || other == -value) && other.abs_diff(value) > 1 {
                    self.put_number(Kind::Constant, node, other);
                }
            }
        }
        let is_start = node.parent().is_some_and(|it| {
            matches!(it.kind(), "assignment" | "init_declarator" | "variable_declarator")
        });
        if is_start && (-1..=1).contains(&value) {
            let infinity = self.spelled("10**18", "2000000000");
            self.replace(Kind::Constant, node, infinity);
            self.replace(Kind::Constant, node, format!("-{infinity}"));
        }
        for name in self.nearby_numbers(node, 4) {
            self.replace(Kind::VariableForNumber, node, name);
        }
    }

    /// The first word that the program printed wrongly, and the right one.
    fn first_difference(&self) -> (&'s str, &'s str) {
        let [actual, expected] = [self.failure.actual, self.failure.expected];
        let mut pairs = actual.split_whitespace().zip(expected.split_whitespace());
        pairs.find(|(printed, wanted)| printed != wanted).unwrap_or_default()
    }

    fn string(&mut self, node: Node<'s>) {
        let literal = self.of(node);
        let Some(quote) = literal.chars().next_back().filter(|it| matches!(it, '"' | '\'')) else {
            return;
        };
        let start = literal.find(quote).unwrap_or(0) + 1;
        let Some(content) = literal.get(start..literal.len() - 1) else { return };
        let span = node.start_byte() + start..node.end_byte() - 1;
        let is_character = quote == '\'' && !self.is_python();
        if content.contains(['\n', quote]) {
            return;
        }
        for new in self.respellings(content) {
            if !is_character || new.len() == 1 {
                self.add(Kind::FromCase, span.clone(), new);
            }
        }
        let is_alike = |it: &&str| self.is_python() || it.ends_with(quote);
        let others = Vec::from_iter(self.strings.iter().copied().filter(is_alike).take(MAX_WORDS));
        others.into_iter().for_each(|other| self.replace(Kind::Text, node, other));
        if !is_character && content.len() <= 2 {
            ["", " ", "\\n"].into_iter().for_each(|it| self.add(Kind::Text, span.clone(), it));
        }
    }

    /// What the content of a string may have been meant to be.
    fn respellings(&self, content: &str) -> BTreeSet<String> {
        // Any other character could end the literal, or act in a format.
        let is_plain = |word: &&str| {
            (1..=100).contains(&word.len())
                && word.chars().all(|it| it.is_ascii_graphic() && !"\"'\\{}%?".contains(it))
        };
        let (mut all, (printed, wanted)) = (BTreeSet::new(), self.first_difference());
        if is_plain(&printed) && is_plain(&wanted) && content.contains(printed) {
            all.insert(content.replacen(printed, wanted, 1));
        }
        let (expected, input) = (self.failure.expected, self.failure.input);
        let words = expected.split_whitespace().take(100).chain(input.split_whitespace().take(100));
        let upper = ALPHABET.to_uppercase();
        let known = words.chain([ALPHABET, &upper]).filter(is_plain);
        all.extend(known.filter(|it| is_misspelling(content, it)).take(MAX_WORDS).map(Into::into));
        all
    }
}

/// Whether the two differ in letter case, or in two characters at most of several.
fn is_misspelling(a: &str, b: &str) -> bool {
    let start = a.bytes().zip(b.bytes()).take_while(|(a, b)| a == b).count();
    let end = a.bytes().rev().zip(b.bytes().rev()).take_while(|(a, b)| a == b).count();
    let longer = a.len().max(b.len());
    a.eq_ignore_ascii_case(b) || longer >= 3 && start + end + 2.max(longer / 8) >= longer
}
