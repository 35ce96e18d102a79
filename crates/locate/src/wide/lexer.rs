//! C and C++ as tokens. Unlike the syntax tree, these reach into the bodies of macros.

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Class {
    Word,
    Number,
    /// A string or a character, with its quotes.
    Quoted,
    Sign,
}

pub(super) struct Token<'a> {
    /// The white space, comments and directives before it, of which no part is to be changed.
    pub(super) before: &'a str,
    pub(super) text: &'a str,
    pub(super) class: Class,
}

/// The last token is empty, and has the end of the text before it.
pub(super) fn tokens(text: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    let mut rest = text;
    loop {
        let (before, after) = rest.split_at(skipped(rest));
        let (length, class) = token(after);
        tokens.push(Token { before, text: &after[..length], class });
        if length == 0 {
            return tokens;
        }
        rest = &after[length..];
    }
}

fn skipped(text: &str) -> usize {
    let mut rest = text;
    loop {
        rest = rest.trim_start();
        let directive = rest.strip_prefix('#').map(str::trim_start).unwrap_or_default();
        let is_fixed = ["include", "if", "elif", "pragma", "undef", "error"]
            .iter()
            .any(|name| directive.starts_with(name));
        let end = match rest {
            _ if is_fixed || rest.starts_with("//") => "\n",
            _ if rest.starts_with("/*") => "*/",
            _ if rest.starts_with("\\\n") => "\n",
            _ => return text.len() - rest.len(),
        };
        rest = rest.split_once(end).map_or("", |it| it.1);
    }
}

fn token(text: &str) -> (usize, Class) {
    let is_in_word = |it: char| it.is_alphanumeric() || it == '_';
    let Some(first) = text.chars().next() else { return (0, Class::Sign) };
    let mut previous = ' ';
    let mut end_of = |goes_on: &dyn Fn(char, char) -> bool| {
        text.find(|it| !goes_on(std::mem::replace(&mut previous, it), it)).unwrap_or(text.len())
    };
    if first == '"' || first == '\'' {
        (end_of_quoted(text, first), Class::Quoted)
    } else if text.trim_start_matches('.').starts_with(|it: char| it.is_ascii_digit()) {
        let is_in_number = |previous, it| {
            is_in_word(it) || matches!((previous, it), (_, '.' | '\'') | ('e' | 'E', '+' | '-'))
        };
        (end_of(&is_in_number), Class::Number)
    } else if is_in_word(first) {
        (end_of(&|_, it| is_in_word(it)), Class::Word)
    } else {
        (first.len_utf8(), Class::Sign)
    }
}

fn end_of_quoted(text: &str, quote: char) -> usize {
    let mut characters = text.char_indices().skip(1);
    while let Some((at, character)) = characters.next() {
        if character == '\\' {
            characters.next();
        } else if character == quote || character == '\n' {
            return at + 1;
        }
    }
    text.len()
}
