//! The phrases that the grammar cannot spell out: formulas, literals and free text.

use super::sentence::RELATIONS;
use super::wording::narrows;
use crate::formula::{Term, parse, parse_names};

const NUMBERS: [&str; 11] =
    ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
const ORDINALS: [&str; 9] =
    ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"];

pub(super) const NAMES: [&str; 10] =
    ["n", "words", "ordinal", "list", "names", "formula", "condition", "literal", "gloss", "text"];

/// Each place where such a phrase from `start` can end, with its meaning.
pub(super) fn read(hole: &str, words: &[String], start: usize) -> Vec<(usize, Term)> {
    let Some(word) = words.get(start) else { return Vec::new() };
    let one = |term: Option<Term>| term.map(|it| (start + 1, it)).into_iter().collect();
    let formula = || word.starts_with('$').then(|| parse(word))?;
    let place = |table: &[&str]| table.iter().position(|it| it == word).map(|it| it as i128);
    match hole {
        "n" => one(place(&NUMBERS).map(Term::number).or_else(|| formula().filter(Term::is_value))),
        "ordinal" => one(place(&ORDINALS).map(|it| Term::number(it + 1))),
        "condition" => one(formula().filter(|it| !it.is_value())),
        "literal" => one(literal(word).map(|it| Term::Text(it.to_owned()))),
        "list" => series(words, start, true, |it| parse(it).filter(Term::is_value)).collect(),
        "names" => series(words, start, true, parse_names)
            .filter(|it| !is_ordinal(words, it.0 - 1))
            .collect(),
        // It takes in the last comparison, since `1 ≤ n` and `m ≤ 9` are each a formula too.
        "formula" => {
            let ends: Vec<_> =
                series(words, start, false, |_| Some(Term::Dots)).map(|it| it.0).collect();
            let last_claim = ends.iter().rposition(|&end| words[end - 1].contains(RELATIONS));
            let read = |&end: &usize| Some((end, parse(&words[start..end].concat())?));
            let ends = last_claim.into_iter().flat_map(|it| &ends[it..]);
            ends.filter_map(read).filter(|it| !it.1.is_value()).collect()
        }
        _ => (start..words.len())
            .take_while(|&at| hole == "text" || !narrows(words, at))
            .take_while(|&at| hole != "words" || !may_declare(words, at))
            .map(|at| (at + 1, Term::TRUE))
            .collect(),
    }
}

fn is_ordinal(words: &[String], at: usize) -> bool {
    words.get(at + 1).is_some_and(|it| it.starts_with('-'))
}

/// Whether a word could be part of "two integers `x` and `y`". The `i` of "`i`-th" is not.
fn may_declare(words: &[String], at: usize) -> bool {
    let kinds = ["integer", "integers", "string", "strings", "permutation"];
    (words[at].starts_with('$') && !is_ordinal(words, at)) || kinds.contains(&words[at].as_str())
}

/// Without markup, one character of the input looks like a formula.
fn literal(word: &str) -> Option<&str> {
    let quoted = |quote| word.strip_prefix(quote)?.strip_suffix(quote);
    quoted('`').or_else(|| quoted('$').filter(|it| it.len() == 1))
}

/// Reads ever more of the formulas that commas, and perhaps "and", join.
fn series(
    words: &[String],
    start: usize,
    allows_and: bool,
    read: fn(&str) -> Option<Term>,
) -> impl Iterator<Item = (usize, Term)> {
    let is_formula = |word: &String| word.starts_with('$');
    let joins = move |word: &String| word == "," || (allows_and && word == "and");
    let is_part = move |&at: &usize| match is_formula(&words[at]) {
        true => at == start || !is_formula(&words[at - 1]),
        false => at > start && joins(&words[at]),
    };
    let ends = (start..words.len()).take_while(is_part).filter(move |&at| is_formula(&words[at]));
    ends.filter_map(move |at| {
        let formulas: Vec<_> =
            words[start..=at].iter().filter(|it| is_formula(it)).cloned().collect();
        Some((at + 1, read(&formulas.join(","))?))
    })
}
