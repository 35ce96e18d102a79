//! Whether a source in C or C++ may count on a `long` of 64 bits.

/// The words that may stand beside `long` in a type.
const OF_A_TYPE: [&str; 7] = ["long", "int", "double", "signed", "unsigned", "const", "volatile"];
/// Names that take or give a `long`.
const NAMES: [&str; 14] = [
    "LONG_MAX",
    "LONG_MIN",
    "ULONG_MAX",
    "atol",
    "labs",
    "lrint",
    "lround",
    "stol",
    "stoul",
    "strtol",
    "strtoul",
    "__builtin_clzl",
    "__builtin_ctzl",
    "__builtin_popcountl",
];
const FORMATS: [&str; 3] = ["%ld", "%li", "%lu"];

pub(crate) fn is_used_in(text: &str) -> bool {
    let (code, strings) = code_and_strings(text);
    let is_part = |it: char| it.is_alphanumeric() || it == '_';
    let is_one_type = |a: &&str, b: &&str| OF_A_TYPE.contains(a) && OF_A_TYPE.contains(b);
    let is_plain_long = |words: &[&str]| {
        words.iter().filter(|it| **it == "long").count() == 1 && !words.contains(&"double")
    };
    // Any sign but a space parts one type from the next.
    let mut phrases = code.split(|it: char| !is_part(it) && !it.is_whitespace());
    let has_plain_long = |phrase: &str| {
        Vec::from_iter(phrase.split_whitespace()).chunk_by(is_one_type).any(is_plain_long)
    };
    phrases.any(has_plain_long)
        || code.split(|it| !is_part(it)).any(|word| NAMES.contains(&word))
        || code.split(|it| !is_part(it) && it != '.').any(is_long_literal)
        || FORMATS.iter().any(|format| strings.contains(format))
}

/// Such as `1L` or `1ul`, but not `1LL`, nor `1.0L`.
fn is_long_literal(word: &str) -> bool {
    let digits = word.trim_end_matches(['u', 'U', 'l', 'L']);
    let is_real = digits.contains('.') || !digits.starts_with("0x") && digits.contains(['e', 'E']);
    digits.starts_with(|it: char| it.is_ascii_digit())
        && !is_real
        && word[digits.len()..].matches(['l', 'L']).count() == 1
}

/// The text without its comments and strings, and those strings.
fn code_and_strings(mut text: &str) -> (String, String) {
    let (mut code, mut strings) = (String::new(), String::new());
    while let Some(first) = text.chars().next() {
        let up_to = |end: &str| text[2..].find(end).map_or(text.len(), |at| 2 + at + end.len());
        let length = if text.starts_with("//") {
            code.push(' ');
            up_to("\n")
        } else if text.starts_with("/*") {
            code.push(' ');
            up_to("*/")
        } else if first == '"' && !code.ends_with(['\'', '\\']) {
            let string = first_string(text);
            strings += string;
            code += " ; ";
            string.len()
        } else {
            code.push(first);
            first.len_utf8()
        };
        text = &text[length..];
    }
    (code, strings)
}

/// The string with which the text starts. One that is not closed ends with its line.
fn first_string(text: &str) -> &str {
    let mut is_escaped = false;
    for (at, character) in text.char_indices().skip(1) {
        if !is_escaped && matches!(character, '"' | '\n') {
            return &text[..=at];
        }
        is_escaped = !is_escaped && character == '\\';
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_depends_on_the_width_of_long_counts() {
        for text in [
            "long sum;",
            "vector<unsigned long int> a;",
            "pair<long,long> a;",
            "pair<long, long> a;",
            "f(long, double)",
            "a = 1L << 40;",
            "a = LONG_MAX;",
            "printf(\"%ld\", a);",
            "c = '\"'; long a;",
            "puts(\"//\"); long a;",
        ] {
            assert!(is_used_in(text), "{text}");
        }
        for text in [
            "long long a; unsigned long  long int b; long double c;",
            "a = 1LL + 2ull + 1.0L + 1e9L + a1L + LLONG_MAX + longest;",
            "// too long\n/* long */ puts(\"a \\\" long\"); printf(\"%lld\", a);",
        ] {
            assert!(!is_used_in(text), "{text}");
        }
    }
}
