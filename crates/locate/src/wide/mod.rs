//! A copy of a C or C++ source whose signed integers have twice the bits.
//!
//! The copy is to do just what the source does until a signed value overflows. So unsigned types
//! stay as they are, and so do the values of `INT_MAX`, `numeric_limits` and a `memset`. A source
//! that counts on a width in any other way that can be seen gets no copy.

mod formats;
mod lexer;

use std::ops::Range;

use crate::Source;
use lexer::{Class, Token};

const INT: &str = "gridcheck_int";
const LONG: &str = "gridcheck_long";
const TYPE_WORDS: [&str; 8] =
    ["signed", "unsigned", "short", "long", "int", "char", "double", "__int128"];
/// These see the bytes of a value, or test for the very overflow that the copy takes away.
const BOUND_TO_WIDTH: [&str; 5] = ["union", "reinterpret_cast", "bit_cast", "asm", "__asm__"];

impl Source {
    /// `None` for another language, and where a wider type might change the meaning.
    pub fn widened(&self) -> Option<String> {
        if !self.language.is_c_family() {
            return None;
        }
        let tokens = lexer::tokens(&self.text);
        let texts = tokens.iter().map(|it| it.text.to_owned()).collect();
        let mut copy = Widening { tokens: &tokens, texts };
        copy.change_types();
        (0..tokens.len()).try_for_each(|at| copy.change_token(at))?;
        (0..tokens.len()).try_for_each(|at| copy.change_call(at))?;
        let pieces = tokens.iter().zip(&copy.texts).flat_map(|(token, text)| [token.before, text]);
        Some(String::from_iter([include_str!("../../support/wide.h")].into_iter().chain(pieces)))
    }
}

struct Widening<'a> {
    tokens: &'a [Token<'a>],
    /// What each token becomes.
    texts: Vec<String>,
}

impl<'a> Widening<'a> {
    fn text(&self, at: usize) -> &'a str {
        self.tokens.get(at).map_or("", |it| it.text)
    }

    fn follows(&self, at: usize, words: &[&str]) -> bool {
        at >= words.len()
            && self.tokens[at - words.len()..at].iter().map(|it| it.text).eq(words.iter().copied())
    }

    fn is_defined_at(&self, at: usize) -> bool {
        self.follows(at, &["#", "define"])
    }

    /// Replaces each run of words such as `long long int`.
    fn change_types(&mut self) {
        // After `#define int long long`, the macro's body decides what `int` is.
        let is_int_a_macro =
            (0..self.tokens.len()).any(|at| self.text(at) == "int" && self.is_defined_at(at));
        let mut start = 0;
        while start < self.tokens.len() {
            let is_in_run = |&at: &usize| {
                TYPE_WORDS.contains(&self.text(at))
                    && !self.is_defined_at(at)
                    && (at == start || !self.tokens[at].before.contains('\n'))
            };
            let end = start + (start..).take_while(is_in_run).count();
            let words = Vec::from_iter((start..end).map(|at| self.text(at)));
            let is_signed = words.iter().all(|it| ["signed", "long", "int"].contains(it));
            let is_required = self.text(end) == "main"
                || self.follows(start, &["main", "("])
                || ["+", "-"].iter().any(|it| self.follows(start, &["operator", it, it, "("]));
            let wider = match words[..] {
                _ if !is_signed || is_required => None,
                [] => None,
                _ if words.contains(&"long") => Some(LONG),
                ["int"] if is_int_a_macro => None,
                _ => Some(INT),
            };
            if let Some(wider) = wider {
                self.texts[start..end].fill(String::new());
                self.texts[start] = wider.to_owned();
            }
            start = end.max(start + 1);
        }
    }

    fn change_token(&mut self, at: usize) -> Option<()> {
        let Token { text, class, .. } = self.tokens[at];
        let is_of_main = self.text(at + 1) == "main";
        let new = match text {
            _ if class == Class::Number => {
                let is_sign_bit = match text {
                    "31" => self.follows(at, &["1", "<", "<"]),
                    "63" => ["1LL", "1ll", "1L"].iter().any(|it| self.follows(at, &[it, "<", "<"])),
                    _ => false,
                };
                // A set of bits in words of 32 may count on the processor to reduce a shift.
                let splits_into_words = (text == "5" && self.follows(at, &[">", ">"]))
                    || (text == "32" && self.follows(at, &["/"]));
                if is_sign_bit || splits_into_words {
                    return None;
                }
                wider_number(text)?
            }
            _ if BOUND_TO_WIDTH.contains(&text) || text.ends_with("_overflow") => return None,
            "R" if self.text(at + 1).starts_with('"') => return None,
            "int32_t" | "int64_t" if !is_of_main && !self.is_defined_at(at) => {
                if self.follows(at, &["std", ":", ":"]) {
                    self.texts[at - 3].clear();
                }
                if text == "int32_t" { INT } else { LONG }.to_owned()
            }
            "numeric_limits" => "gridcheck_limits".to_owned(),
            // The copy's own headers come before this macro, and must agree with the later ones.
            "_GLIBCXX_DEBUG" => "GRIDCHECK_UNUSED".to_owned(),
            _ => return Some(()),
        };
        self.texts[at] = new;
        Some(())
    }

    fn change_call(&mut self, at: usize) -> Option<()> {
        match self.text(at) {
            "memset" | "memcpy" | "memmove" | "memcmp" => {
                let size = self.arguments(at)?.pop()?;
                size.into_iter().find(|&it| self.text(it) == "sizeof")?;
                if self.text(at) == "memset" {
                    if self.follows(at, &["std", ":", ":"]) {
                        self.texts[at - 3].clear();
                    }
                    self.texts[at] = "gridcheck_memset".to_owned();
                }
                Some(())
            }
            "fprintf" if self.text(at + 2) == "stderr" => Some(()),
            "printf" | "scanf" => self.change_format(at, 0),
            "fprintf" | "sprintf" | "fscanf" | "sscanf" => self.change_format(at, 1),
            "snprintf" => self.change_format(at, 2),
            _ => Some(()),
        }
    }

    /// `place` is that of the format among the arguments.
    fn change_format(&mut self, at: usize, place: usize) -> Option<()> {
        let arguments = self.arguments(at)?;
        let (literal, values) = arguments.get(place..)?.split_first()?;
        let is_input = self.text(at).ends_with("scanf");
        if literal.len() != 1 || self.tokens[literal.start].class != Class::Quoted {
            // With no values, as in `printf(ok ? "Yes" : "No")`, the format does not matter.
            let has_no_values = values.is_empty() && self.text(literal.start) != "__VA_ARGS__";
            return has_no_values.then_some(());
        }
        let format = formats::widened(self.text(literal.start), is_input)?;
        if format.wraps.len() != values.len() {
            return None;
        }
        self.texts[literal.start] = format.text;
        for (value, wrap) in values.iter().zip(format.wraps) {
            if let Some([before, after]) = wrap {
                self.texts[value.start].insert_str(0, &before);
                self.texts[value.end - 1] += &after;
            }
        }
        if is_input {
            let start = if self.follows(at, &["std", ":", ":"]) { at - 3 } else { at };
            self.texts[start].insert_str(0, "gridcheck_stored(");
            self.texts[arguments.last()?.end] += ")";
        }
        Some(())
    }

    /// The tokens of each argument, if the name at this place is called.
    fn arguments(&self, name: usize) -> Option<Vec<Range<usize>>> {
        if self.text(name + 1) != "(" {
            return None;
        }
        let mut arguments = Vec::new();
        let mut start = name + 2;
        let mut depth = 0;
        for at in name + 2..self.tokens.len() {
            match self.text(at) {
                sign @ ("," | ")") if depth == 0 => {
                    arguments.push(start..at);
                    start = at + 1;
                    if sign == ")" {
                        return arguments.iter().all(|it| !it.is_empty()).then_some(arguments);
                    }
                }
                "(" | "[" | "{" => depth += 1,
                ")" | "]" | "}" => depth -= 1,
                _ => {}
            }
        }
        None
    }
}

/// A literal of the wider type. `None` for one such as `0xc0c0c0c0`, which may stand for a negative number.
fn wider_number(text: &str) -> Option<String> {
    let plain = text.replace('\'', "").to_ascii_lowercase();
    let digits = plain.trim_end_matches('l');
    let value = match (digits.strip_prefix("0x"), digits.strip_prefix("0b")) {
        (Some(digits), _) => u64::from_str_radix(digits, 16),
        (_, Some(digits)) => u64::from_str_radix(digits, 2),
        _ => digits.parse(),
    };
    // A real, or an unsigned number.
    let Ok(value) = value else { return Some(text.to_owned()) };
    let is_long = digits.len() < plain.len();
    if value >> 63 == 1 || (digits.starts_with("0x") && value >> 31 == 1 && !is_long) {
        None
    } else if is_long || value >> 31 > 0 {
        Some(format!("(({LONG}){text})"))
    } else {
        Some(format!("{text}LL"))
    }
}
