//! A paragraph becomes words, mathematics and literals, whether or not markup tells them apart.

use super::latex::to_plain;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    Word,
    Math,
    /// Text that the input has as it stands.
    Literal,
    Punctuation,
}

#[derive(Clone, Debug)]
pub(super) struct Token {
    pub(super) kind: Kind,
    pub(super) text: String,
    pub(super) follows_space: bool,
}

impl Token {
    pub(super) fn is(&self, text: &str) -> bool {
        self.kind != Kind::Literal && self.text == text
    }
}

/// After one of these words, "a" is a name and not the article.
const AFTER_A_NAME: [&str; 10] =
    ["is", "are", "and", "or", "of", "in", "has", "consists", "consisting", "contains"];

pub(super) fn tokens(paragraph: &str) -> Vec<Token> {
    let paragraph = &regex!(r"\$+ *\\(?:texttt|mathtt|tt) *\{\\?([^{}$]+)\} *\$+")
        .replace_all(paragraph, "`$1`");
    let marked = regex!(
        r#"['"«“‘]?`([^`]+)`['"»”’]?|\$+([^$]+)\$+|\\\((.+?)\\\)|\B['"«“‘]([^ $`]+?)['"»”’]\B"#
    );
    let (mut tokens, mut end) = (Vec::new(), 0);
    let has_formulas = paragraph.contains('$');
    for found in marked.captures_iter(paragraph) {
        let whole = found.get(0).expect("a match has a span");
        let before = &paragraph[end..whole.start()];
        tokens.extend(split(before, false, has_formulas));
        let follows_space = end == 0 || before.ends_with(char::is_whitespace);
        if let Some(literal) = found.get(1).or(found.get(4)) {
            let text = regex!(r#"^['"](.+)['"]$"#).replace(literal.as_str(), "$1").into_owned();
            tokens.push(Token { kind: Kind::Literal, text, follows_space });
        } else if let Some(math) = found.get(2).or(found.get(3)) {
            let mut math = split(math.as_str(), true, true);
            math.iter_mut().take(1).for_each(|first| first.follows_space |= follows_space);
            tokens.extend(math);
        }
        end = whole.end();
    }
    tokens.extend(split(&paragraph[end..], false, has_formulas));
    tokens
}

fn split(text: &str, in_math: bool, has_formulas: bool) -> Vec<Token> {
    let text = to_plain(text);
    let token = match in_math {
        true => regex!(r"[A-Za-z]+|\d+(?:\.\d+)?|[^ ]"),
        false => regex!(
            r"i\. ?e\.|e\.g\.|and/or|-?[A-Za-z]{2,}(?:[-'][A-Za-z]+)*|'s\b|[A-Za-z]|\d+(?:\.\d+)?|[^ ]"
        ),
    };
    let classify = |found: regex_lite::Match| {
        let (before, after) = (&text[..found.start()], &text[found.end()..]);
        let kind = match found.as_str() {
            "," | ";" | "." | ":" | "—" | "–" | "?" | "!" => Kind::Punctuation,
            _ if in_math => Kind::Math,
            token => kind_by_context(before, token, after, has_formulas),
        };
        Token { kind, text: found.as_str().to_owned(), follows_space: before.ends_with(' ') }
    };
    token.find_iter(&text).map(classify).collect()
}

fn kind_by_context(before: &str, token: &str, after: &str, has_formulas: bool) -> Kind {
    let next_word = after.strip_prefix(' ').and_then(|it| it.split(' ').next()).unwrap_or_default();
    let starts_word = next_word.chars().take(2).filter(char::is_ascii_alphabetic).count() == 2;
    let is_operand = before.ends_with(['≤', '≥', '<', '≠', '=', '*', '+', '|', '_', '{', '…'])
        || after.starts_with(['≤', '≥', '<', '≠', '=', '*', '+', '|', '_', '^', '{', '}']);
    match token {
        "-" if (before.ends_with(' ') && starts_word) || before.ends_with("ype") => {
            Kind::Punctuation
        }
        "s" if before.is_empty() && !is_operand && !after.starts_with(" is") => Kind::Word,
        "a" | "A" if has_formulas && !is_operand => Kind::Word,
        "a" | "A" if starts_word && !is_operand && !AFTER_A_NAME.contains(&next_word) => Kind::Word,
        "min" | "max" if after.starts_with(['(', '{']) => Kind::Math,
        _ if !is_operand
            && token.len() > 1
            && token.contains(|it: char| it.is_ascii_alphabetic()) =>
        {
            Kind::Word
        }
        _ => Kind::Math,
    }
}
