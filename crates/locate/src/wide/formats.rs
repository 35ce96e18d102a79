//! Makes the calls of `printf` and `scanf` fit the wider types.

/// A format, and what to put around each of its arguments.
pub(super) struct Format {
    pub(super) text: String,
    pub(super) wraps: Vec<Option<[String; 2]>>,
}

/// `None` for a conversion that is not known to keep its meaning.
pub(super) fn widened(literal: &str, is_input: bool) -> Option<Format> {
    let mut format = Format { text: String::new(), wraps: Vec::new() };
    let mut rest = literal;
    while let Some((plain, after)) = rest.split_once('%') {
        let flags = &after[..after.find(|it: char| !"-+ #.*0123456789".contains(it))?];
        let after = &after[flags.len()..];
        let size = ["I64", "ll", "l", "L", "z", ""].into_iter().find(|it| after.starts_with(it))?;
        let letter = after[size.len()..].chars().next()?;
        rest = &after[size.len() + letter.len_utf8()..];
        let kept = format!("{flags}{size}{letter}");
        let around = |before: &str| Some([before.to_owned(), ")".to_owned()]);
        let (conversion, wrap) = match (letter, is_input) {
            _ if letter == '%' || (is_input && flags.starts_with('*')) => {
                format.text += &format!("{plain}%{kept}");
                continue;
            }
            _ if flags.contains('*') => return None,
            ('d' | 'i' | 'u', true) => (format!("{flags}ll{letter}"), around("GRIDCHECK_SLOT(")),
            ('d' | 'i', false) => {
                ("s".to_owned(), around(&format!("gridcheck_digits(\"%{flags}lld\", ")))
            }
            ('u' | 'x' | 'X' | 'o' | 'c', false) if size.is_empty() => {
                (kept, around("(unsigned)("))
            }
            ('u' | 'x' | 'X' | 'o', false) => (kept, around("(unsigned long long)(")),
            ('c' | '[', true) | ('s' | 'f' | 'e' | 'g', _) => (kept, None),
            _ => return None,
        };
        format.text += &format!("{plain}%{conversion}");
        format.wraps.push(wrap);
    }
    format.text += rest;
    Some(format)
}
