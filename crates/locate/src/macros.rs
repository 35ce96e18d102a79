//! Makes the macros of contest C and C++ parse, without moving a byte.
//!
//! The head of a loop, such as `rep(i, n)`, becomes `if (i, n)`. A macro that is a whole statement
//! and has no semicolon after it becomes `{}`.

use std::collections::HashMap;

#[derive(Clone, Copy, PartialEq)]
enum Macro {
    Loop,
    Statement,
}

/// The text for the parser.
pub(crate) fn masked(text: &str) -> Vec<u8> {
    let (mut masked, mut macros) = (text.as_bytes().to_vec(), HashMap::new());
    let (mut start, mut directive) = (0, String::new());
    for line in text.split_inclusive('\n') {
        if !directive.is_empty() || line.trim_start().starts_with('#') {
            directive += line.trim_end().trim_end_matches('\\');
            if !line.trim_end().ends_with('\\') {
                macros.extend(definition(&std::mem::take(&mut directive), &macros));
            }
        } else {
            for (at, word) in words(line) {
                let (at, rest) = (start + at, &text[start + at + word.len()..]);
                let (length, mask) = match (macros.get(word), arguments(rest)) {
                    (Some(Macro::Loop), Some(_)) => (word.len(), b"if"),
                    (Some(Macro::Statement), arguments) => {
                        let arguments = arguments.unwrap_or(0);
                        if rest[arguments..].trim_start().starts_with(';') {
                            continue;
                        }
                        (word.len() + arguments, b"{}")
                    }
                    _ => continue,
                };
                if word.len() >= mask.len() {
                    let bytes = masked[at..at + length].iter_mut();
                    bytes.filter(|it| **it != b'\n').for_each(|it| *it = b' ');
                    masked[at..at + mask.len()].copy_from_slice(mask);
                }
            }
        }
        start += line.len();
    }
    masked
}

fn definition(directive: &str, known: &HashMap<String, Macro>) -> Option<(String, Macro)> {
    let rest = directive.trim_start().strip_prefix('#')?.trim_start().strip_prefix("define")?;
    let (at, name) = words(rest).next()?;
    let rest = &rest[at + name.len()..];
    let parameters = if rest.starts_with('(') { arguments(rest)? } else { 0 };
    let body = rest[parameters..].split("//").next()?.trim();
    let is_loop =
        |(_, word)| matches!(word, "for" | "while") || known.get(word) == Some(&Macro::Loop);
    if body.ends_with([';', '}']) {
        return Some((name.to_owned(), Macro::Statement));
    }
    let is_head = !body.starts_with("do") && words(body).any(is_loop);
    is_head.then(|| (name.to_owned(), Macro::Loop))
}

/// Each run of letters, digits and underscores, with its offset.
pub(crate) fn words(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let pieces = text.split(|it: char| !it.is_alphanumeric() && it != '_');
    pieces.filter(|it| !it.is_empty()).map(|it| (it.as_ptr().addr() - text.as_ptr().addr(), it))
}

/// The length of the parenthesized list that the text starts with.
fn arguments(text: &str) -> Option<usize> {
    const MAX_BYTES: usize = 1000;
    let mut depth = 0;
    let closes = |byte| {
        depth += i32::from(byte == b'(') - i32::from(byte == b')');
        byte == b')' && depth == 0
    };
    text.trim_start().starts_with('(').then_some(())?;
    text.bytes().take(MAX_BYTES).position(closes).map(|at| at + 1)
}
