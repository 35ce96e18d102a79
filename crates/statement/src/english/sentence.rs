//! A paragraph becomes sentences in the one form that the grammar is written against.

use super::tokens::{Kind, Token, tokens};
use super::wording::simplify;

/// How much of a sentence is quoted.
const MAX_SHOWN: usize = 400;
const MAX_BRACKETS: usize = 4;
pub(crate) const RELATIONS: [char; 7] = ['≤', '<', '≥', '>', '=', '≠', '∈'];

/// Lowercase words, punctuation, `$formulas$` and `` `literals` ``. A comma ends a formula unless
/// it is in brackets, so `1 ≤ n, m ≤ 9` is `$1≤n$`, `,` and `$m≤9$` however it was marked up.
pub(crate) type Words = Vec<String>;

#[derive(Clone, Debug)]
pub(crate) struct Sentence {
    /// As the statement has it, without markup.
    pub(crate) shown: String,
    pub(crate) words: Words,
    /// What was taken out of the words because it stood in brackets.
    pub(crate) asides: Vec<Words>,
}

pub(crate) fn sentences(paragraph: &str) -> Vec<Sentence> {
    let tokens = tokens(paragraph);
    let (mut sentences, mut start, mut depth) = (Vec::new(), 0, 0);
    for (at, token) in tokens.iter().enumerate() {
        depth = (depth + i32::from(token.is("(")) - i32::from(token.is(")"))).max(0);
        let rest = &tokens[at + 1..];
        let is_stop = token.is(".") && depth == 0;
        // In "A_i > 0. (1 ≤ i ≤ N)", the bracket belongs to the sentence before it.
        let goes_on = |next: &Token| {
            let opens_formula = rest.get(1).is_some_and(|it| it.kind == Kind::Math);
            (!next.follows_space && next.kind != Kind::Word) || (next.is("(") && opens_formula)
        };
        if rest.first().is_none_or(|next| is_stop && !goes_on(next)) {
            sentences.push(Sentence::new(&tokens[start..=at]));
            start = at + 1;
        }
    }
    sentences
}

impl Sentence {
    fn new(tokens: &[Token]) -> Self {
        let show = |token: &Token| {
            let quote = if token.kind == Kind::Literal { "`" } else { "" };
            format!("{}{quote}{}{quote}", if token.follows_space { " " } else { "" }, token.text)
        };
        let mut shown: String = tokens.iter().take(MAX_SHOWN).map(show).collect();
        shown += if tokens.len() > MAX_SHOWN { " …" } else { "" };
        let shown = regex!(" *([≤≥<>≠=]) *").replace_all(shown.trim(), " $1 ").into_owned();
        let mut asides = Vec::new();
        Self { shown, words: without_asides(tokens, &mut asides, 0), asides }
    }

    /// The words and then the asides, a space apart, for a regular expression to search.
    pub(crate) fn text(&self) -> String {
        let add = |all, aside: &Words| format!("{all} ( {} )", aside.join(" "));
        self.asides.iter().fold(self.words.join(" "), add)
    }
}

/// A bracket is an aside if it has words or a comparison. Any other is part of a formula.
fn without_asides(tokens: &[Token], asides: &mut Vec<Words>, depth: usize) -> Words {
    let says = |it: &Token| {
        it.kind == Kind::Word || (it.kind == Kind::Math && it.text.contains(RELATIONS))
    };
    let (mut kept, mut rest) = (Vec::new(), tokens);
    while let [token, after @ ..] = rest {
        match closing(rest).filter(|&end| depth < MAX_BRACKETS && rest[1..end].iter().any(says)) {
            Some(end) => {
                let aside = without_asides(&rest[1..end], asides, depth + 1);
                asides.extend((!aside.is_empty()).then_some(aside));
                rest = &rest[end + 1..];
            }
            None => {
                kept.push(token);
                rest = after;
            }
        }
    }
    let mut words = simplify(&join(&kept));
    while words.pop_if(|it| [".", ":", ",", ";"].contains(&it.as_str())).is_some() {}
    words
}

/// Where the bracket closes that the tokens start with.
fn closing(tokens: &[Token]) -> Option<usize> {
    let mut depth = 0;
    let closes = |token: &Token| {
        depth += i32::from(token.is("(")) - i32::from(token.is(")"));
        depth == 0
    };
    tokens[0].is("(").then(|| tokens.iter().take(MAX_SHOWN).position(closes))?
}

fn join(tokens: &[&Token]) -> Words {
    let (mut words, mut formula, mut depth) = (Vec::new(), String::new(), 0);
    let end = |formula: &mut String, words: &mut Words| {
        let formula = std::mem::take(formula);
        match formula.strip_suffix("^{th}") {
            Some(index) => words.extend([format!("${index}$"), "-th".to_owned()]),
            None => words.extend((!formula.is_empty()).then(|| format!("${formula}$"))),
        }
    };
    for (at, token) in tokens.iter().enumerate() {
        let is_open = !formula.is_empty();
        let groups_thousands = |next: &&Token| next.text.len() == 3 && next.text.starts_with('0');
        match (token.kind, token.text.as_str()) {
            (Kind::Math, text) => {
                let parts_operands = token.follows_space
                    && formula.ends_with(char::is_alphanumeric)
                    && text.starts_with(char::is_alphanumeric);
                formula.extend([if parts_operands { " " } else { "" }, text]);
                depth +=
                    i32::from(matches!(text, "(" | "{")) - i32::from(matches!(text, ")" | "}"));
            }
            (Kind::Literal, text) if is_open && (depth > 0 || formula.ends_with(['=', '≠'])) => {
                formula.extend(["`", text, "`"]);
            }
            (Kind::Punctuation, ",") if is_open && depth > 0 => formula.push(','),
            (Kind::Punctuation, ",")
                if is_open && tokens.get(at + 1).is_some_and(groups_thousands) => {}
            // The plural of a literal, as in "two `#`s".
            (Kind::Word, "s" | "'s") if !token.follows_space => {}
            (kind, text) => {
                end(&mut formula, &mut words);
                depth = 0;
                words.push(match (kind, text) {
                    (Kind::Literal, _) => format!("`{text}`"),
                    (_, "-" | "–") => "—".to_owned(),
                    _ => text.to_lowercase(),
                });
            }
        }
    }
    end(&mut formula, &mut words);
    words
}
