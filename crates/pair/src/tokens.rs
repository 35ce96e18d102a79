//! Reads a `Debug` text, which is all that can be seen of a value.
//!
//! A user's test builds this crate with no optimization, where iterators are slow, so the loops over
//! every byte use indices.

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Number,
    /// A string or a character, with its quotes.
    Quoted,
    /// A name or a mark, such as a variant's name or an opening bracket.
    Symbol,
    /// A comma, a colon or a closing bracket, which says nothing that the other tokens do not.
    Separator,
}

#[derive(Clone, Copy)]
pub(crate) struct Token<'a> {
    pub(crate) kind: Kind,
    pub(crate) text: &'a str,
    pub(crate) start: usize,
}

pub(crate) fn tokens(text: &str) -> Vec<Token<'_>> {
    let bytes = text.as_bytes();
    let mut tokens = Vec::new();
    let mut start = 0;
    while start < bytes.len() {
        let (kind, end) = match bytes[start] {
            b' ' | b'\n' => {
                start += 1;
                continue;
            }
            b',' | b':' | b')' | b']' | b'}' => (Kind::Separator, start + 1),
            b'"' | b'\'' => end_of_quote(bytes, start),
            b'0'..=b'9' => (Kind::Number, end_of_word(bytes, start)),
            b'-' if matches!(bytes.get(start + 1), Some(b'0'..=b'9' | b'i')) => {
                (Kind::Number, end_of_word(bytes, start + 1))
            }
            b'A'..=b'Z' | b'a'..=b'z' | b'_' | 0x80.. => {
                let end = end_of_word(bytes, start);
                let is_float = matches!(&bytes[start..end], b"NaN" | b"inf");
                (if is_float { Kind::Number } else { Kind::Symbol }, end)
            }
            _ => (Kind::Symbol, start + 1),
        };
        tokens.push(Token { kind, text: &text[start..end], start });
        start = end;
    }
    tokens
}

/// A number such as `1.5e-7` is one word.
fn end_of_word(bytes: &[u8], start: usize) -> usize {
    let mut end = start + 1;
    while end < bytes.len() {
        match bytes[end] {
            b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z' | b'_' | 0x80.. => {}
            b'.' if matches!(bytes.get(end + 1), Some(b'0'..=b'9')) => {}
            b'-' if bytes[start].is_ascii_digit() && bytes[end - 1] == b'e' => {}
            _ => break,
        }
        end += 1;
    }
    end
}

fn end_of_quote(bytes: &[u8], start: usize) -> (Kind, usize) {
    let mut at = start + 1;
    while at < bytes.len() && bytes[at] != bytes[start] {
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    if at < bytes.len() { (Kind::Quoted, at + 1) } else { (Kind::Symbol, start + 1) }
}

/// Sums of the hashes of a text's tokens. A sum does not depend on their order, which in a `HashMap`
/// is random, and the difference of two sums depends only on what changed.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Sums {
    pub(crate) symbols: u64,
    pub(crate) values: u64,
}

impl Sums {
    pub(crate) fn of(text: &str) -> Self {
        let mut sums = Self::default();
        for token in tokens(text) {
            match token.kind {
                Kind::Separator => {}
                Kind::Symbol => sums.symbols = sums.symbols.wrapping_add(hash(token.text)),
                Kind::Number | Kind::Quoted => {
                    sums.values = sums.values.wrapping_add(hash(token.text));
                }
            }
        }
        sums
    }
}

/// FNV-1a, and a last mixing, without which the sums of short texts would often be equal.
pub(crate) fn hash(text: &str) -> u64 {
    let bytes = text.as_bytes();
    let mut hash: u64 = 0xcbf2_9ce4_8422_2325;
    let mut at = 0;
    while at < bytes.len() {
        hash = (hash ^ bytes[at] as u64).wrapping_mul(0x100_0000_01b3);
        at += 1;
    }
    (hash ^ hash >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) ^ hash >> 32
}

/// A hash that is equal for the texts of equal values, whatever order a map or a set has in each.
pub(crate) fn hash_of_value(text: &str) -> u64 {
    #[derive(Default)]
    struct Group {
        is_unordered: bool,
        /// The sum of the hashes of its finished entries, if it is unordered.
        entries: u64,
        /// The hash of its tokens since then, in order.
        latest: u64,
    }
    let followed_by = |earlier: u64, next: u64| hash(&format!("{earlier} {next}"));
    let mut outer = Vec::new();
    let mut inner = Group::default();
    let mut previous = None;
    for token in tokens(text) {
        match token.text {
            "," if inner.is_unordered => {
                inner.entries = inner.entries.wrapping_add(std::mem::take(&mut inner.latest));
            }
            "(" | "[" | "{" => {
                let opened = Group { is_unordered: opens_map(previous, token), ..Group::default() };
                outer.push(std::mem::replace(&mut inner, opened));
            }
            ")" | "]" | "}" if !outer.is_empty() => {
                let content = inner.entries.wrapping_add(inner.latest);
                inner = outer.pop().unwrap_or_default();
                inner.latest = followed_by(inner.latest, followed_by(content, hash(token.text)));
            }
            _ => inner.latest = followed_by(inner.latest, hash(token.text)),
        }
        previous = Some(token);
    }
    outer.iter().fold(inner.entries ^ inner.latest, |all, open| followed_by(all, open.latest))
}

/// A brace opens a struct if it follows a name, and else a map or a set.
pub(crate) fn opens_map(previous: Option<Token>, token: Token) -> bool {
    let is_name = |it: Token| it.text.starts_with(char::is_alphabetic);
    token.text == "{" && !previous.is_some_and(is_name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_strings_and_names_are_whole_tokens() {
        let text = r#"Op { at: -1.5e-7, to: 1..20, name: "a\"b, é", c: '\'', x: [NaN, -inf] }"#;
        let of_kind = |kind| {
            Vec::from_iter(tokens(text).iter().filter(|it| it.kind == kind).map(|it| it.text))
        };
        assert_eq!(of_kind(Kind::Number), ["-1.5e-7", "1", "20", "NaN", "-inf"]);
        assert_eq!(of_kind(Kind::Quoted), [r#""a\"b, é""#, r"'\''"]);
    }

    #[test]
    fn only_the_order_of_a_map_or_a_set_means_nothing() {
        let are_same = |first, second| hash_of_value(first) == hash_of_value(second);
        assert!(are_same("({1: [2, 3], 4: {5, 6}}, 7)", "({4: {6, 5}, 1: [2, 3]}, 7)"));
        assert!(!are_same("{1: [2, 3]}", "{1: [3, 2]}"));
        assert!(!are_same("{1: 2, 3: 4}", "{1: 4, 3: 2}"));
        assert!(!are_same("[[1], [2]]", "[[1, 2]]"));
        assert!(!are_same("At { x: 1, y: 2 }", "At { x: 2, y: 1 }"));
    }
}
