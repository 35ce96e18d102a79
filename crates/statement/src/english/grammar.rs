//! Matches words against the rules of the `.rules` files, whose syntax `claims.rules` explains.
//!
//! Each phrase is matched once at each place (packrat parsing), so the time is polynomial.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::LazyLock;

use super::holes;
use crate::formula::{Term, parse_template};

const SOURCES: [&str; 2] = [include_str!("claims.rules"), include_str!("lines.rules")];
/// No rule reads a longer sentence, which bounds the time that one can take.
const MAX_WORDS: usize = 90;
/// These may stand before any word, without a rule's saying so.
const SKIPPED: [&str; 5] = [",", ":", ";", ".", "the"];

enum Item {
    /// Any one of these, parted by `/`.
    Word(&'static str),
    /// A phrase, and its number in the meaning if it has one.
    Phrase(&'static str, Option<usize>),
    Choice(Vec<Vec<Item>>),
}

struct Rule {
    pattern: Vec<Item>,
    meaning: Term,
}

static RULES: LazyLock<HashMap<&str, Vec<Rule>>> = LazyLock::new(|| {
    let (mut rules, mut phrase) = (HashMap::<_, Vec<_>>::new(), "");
    let lines = SOURCES.iter().flat_map(|it| it.lines());
    for line in lines.filter(|it| !it.is_empty() && !it.trim_start().starts_with("//")) {
        if !line.starts_with(' ') {
            phrase = line.trim_end_matches(':');
            continue;
        }
        let (pattern, meaning) = line.split_once(" => ").unwrap_or((line, "true()"));
        let mut tokens = regex!(r"[\[\]()|]|[^\[\]()| ]+").find_iter(pattern).map(|it| it.as_str());
        let pattern = vec![Item::Choice(choices(&mut tokens, &mut 0))];
        let meaning = parse_template(meaning).unwrap_or_else(|| panic!("bad meaning: {line}"));
        rules.entry(phrase).or_default().push(Rule { pattern, meaning });
    }
    rules
});

/// Reads alternatives up to their closing bracket.
fn choices(tokens: &mut impl Iterator<Item = &'static str>, holes: &mut usize) -> Vec<Vec<Item>> {
    let (mut all, mut items) = (Vec::new(), Vec::new());
    while let Some(token) = tokens.next() {
        match token {
            ")" | "]" => break,
            "|" => all.push(std::mem::take(&mut items)),
            "(" | "[" => {
                let mut inner = choices(tokens, holes);
                inner.extend((token == "[").then(Vec::new));
                items.push(Item::Choice(inner));
            }
            _ if token.starts_with('@') => items.push(Item::Phrase(&token[1..], None)),
            _ if token.starts_with('<') => {
                *holes += 1;
                items.push(Item::Phrase(token.trim_matches(['<', '>']), Some(*holes)));
            }
            _ => items.push(Item::Word(token)),
        }
    }
    all.push(items);
    all
}

/// What the words mean, if all of them together are such a phrase.
pub(crate) fn read(phrase: &'static str, words: &[String]) -> Option<Term> {
    let mut matcher = Matcher { words, known: HashMap::new() };
    let ends = (words.len() <= MAX_WORDS).then(|| matcher.phrase(phrase, 0))?;
    ends.first().filter(|it| it.0 == words.len()).map(|it| (*it.1).clone())
}

/// Where a phrase can end, the furthest first, and what it then means.
type Ends = Rc<[(usize, Rc<Term>)]>;

#[derive(Clone)]
struct State {
    at: usize,
    holes: Vec<(usize, Rc<Term>)>,
}

struct Matcher<'a> {
    words: &'a [String],
    known: HashMap<(&'static str, usize), Ends>,
}

impl Matcher<'_> {
    fn phrase(&mut self, name: &'static str, at: usize) -> Ends {
        if let Some(ends) = self.known.get(&(name, at)) {
            return ends.clone();
        }
        let mut ends = Vec::new();
        if holes::NAMES.contains(&name) {
            ends = holes::read(name, self.words, at);
        } else {
            for rule in &RULES[name] {
                for state in self.sequence(&rule.pattern, vec![State { at, holes: Vec::new() }]) {
                    if ends.iter().all(|it| it.0 != state.at) {
                        ends.push((state.at, fill(&rule.meaning, &state.holes)));
                    }
                }
            }
        }
        ends.sort_by_key(|it| Reverse(it.0));
        let ends: Ends = ends.into_iter().map(|(end, term)| (end, Rc::new(term))).collect();
        self.known.insert((name, at), ends.clone());
        ends
    }

    /// Of two ways to reach one place, the first is kept.
    fn sequence(&mut self, items: &[Item], mut states: Vec<State>) -> Vec<State> {
        for item in items {
            let mut next: Vec<State> = Vec::new();
            for state in states.into_iter().flat_map(|it| self.step(item, it)) {
                if next.iter().all(|it| it.at != state.at) {
                    next.push(state);
                }
            }
            states = next;
        }
        states
    }

    fn step(&mut self, item: &Item, state: State) -> Vec<State> {
        let rest = &self.words[state.at..];
        let skipped = rest.iter().take_while(|it| SKIPPED.contains(&it.as_str())).count();
        match item {
            Item::Word(choices) => {
                let fits = |word: &String| choices.split('/').any(|it| it == word);
                let found = rest.iter().take(skipped + 1).position(fits);
                found.map(|it| State { at: state.at + it + 1, ..state }).into_iter().collect()
            }
            Item::Phrase(name, number) => {
                // A phrase may start with punctuation of its own, so only a hole skips it here.
                let start = state.at + if holes::NAMES.contains(name) { skipped } else { 0 };
                let after = |(at, term): &(usize, Rc<Term>)| {
                    let hole = number.map(|it| (it, term.clone()));
                    State { at: *at, holes: state.holes.iter().cloned().chain(hole).collect() }
                };
                self.phrase(name, start).iter().map(after).collect()
            }
            Item::Choice(choices) => {
                choices.iter().flat_map(|it| self.sequence(it, vec![state.clone()])).collect()
            }
        }
    }
}

/// A rule's meaning, with its holes filled and its subjects put in.
fn fill(meaning: &Term, holes: &[(usize, Rc<Term>)]) -> Term {
    let mut parts: Vec<_> = meaning.parts().iter().map(|it| fill(it, holes)).collect();
    match meaning {
        Term::Apply("#", _) => {
            let hole = holes.iter().find(|it| parts[0].integer() == Some(it.0 as i128));
            hole.map_or(Term::TRUE, |it| (*it.1).clone())
        }
        Term::Apply("about", _) => parts[1].about(&parts[0]),
        Term::Apply("each", _) => {
            let each = parts[0].items().iter().map(|it| parts[1].replace(&Term::name("it"), it));
            Term::join(",", each.collect())
        }
        Term::Apply("or", _) => {
            parts.retain(|it| *it != Term::TRUE);
            Term::join("or", parts)
        }
        Term::Apply("list", _) => {
            parts.retain(|it| *it != Term::TRUE);
            Term::join(",", parts.iter().flat_map(Term::items).cloned().collect())
        }
        _ => meaning.with_parts(parts),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_phrase_that_a_rule_names_is_defined() {
        let mut pending: Vec<_> = RULES.values().flatten().flat_map(|it| &it.pattern).collect();
        while let Some(item) = pending.pop() {
            match item {
                Item::Phrase(name, _) => {
                    assert!(RULES.contains_key(name) != holes::NAMES.contains(name), "{name}");
                }
                Item::Choice(choices) => pending.extend(choices.iter().flatten()),
                Item::Word(_) => {}
            }
        }
    }
}
