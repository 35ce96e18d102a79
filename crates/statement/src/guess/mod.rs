//! Guesses what a draft lacks to compile: a modest range, an alphabet or a length for a variable.
//!
//! The guesses come from the samples and from formulas in unread sentences. They may allow illegal
//! inputs, so the draft lists them as unread.

mod observe;

use std::collections::BTreeSet;

use crate::Sample;
use crate::english::sentence::Sentence;
use crate::formula::{Term, parse};
use crate::layout::{Line, Variable};
use crate::lower::UNKNOWN_LENGTH;
use observe::{Seen, observe};

/// A guessed range reaches at least this far, so that there is something to search.
const MIN_REACH: i128 = 10;
/// With more digits, or letters of one case, than this in the samples, all of them are allowed.
const MAX_SPECIAL_LETTERS: usize = 4;

pub(crate) struct Guesser<'a> {
    variables: &'a [Variable],
    /// For each variable, its words in the samples.
    seen: Vec<Vec<Seen>>,
    sentences: Vec<&'a Sentence>,
}

impl<'a> Guesser<'a> {
    pub(crate) fn new(
        lines: &[Line],
        variables: &'a [Variable],
        samples: &[Sample],
        sentences: Vec<&'a Sentence>,
    ) -> Self {
        Self { variables, seen: observe(lines, variables, samples), sentences }
    }

    /// Gives each string in the format a length, and returns the constraints that say which
    /// variables are text or reals. `constraints` are those that were read.
    pub(crate) fn kinds(
        &self,
        input: &mut [String],
        constraints: &mut [&mut String],
    ) -> Vec<String> {
        let mut guesses = Vec::new();
        for (variable, seen) in self.variables.iter().zip(&self.seen) {
            let name = &variable.name;
            let has_set = constraints.iter().any(|it| it.starts_with(&format!("{name} in ")));
            let all_match =
                |pattern: &regex_lite::Regex| seen.iter().all(|it| pattern.is_match(&it.word));
            let is_joined = variable.is_string || seen.iter().any(|it| it.is_joined);
            let is_whole = all_match(regex!(r"^(0|-?[1-9]\d{0,18})$"));
            if variable.is_string {
                let unknown = format!("[{UNKNOWN_LENGTH}]");
                edit_field(input, name, |it| {
                    it.replace(&unknown, &format!("[{}]", self.length(seen)))
                });
            }
            if has_set || seen.is_empty() {
                continue;
            } else if is_joined {
                guesses.push(format!("{name} in {}", alphabet(seen)));
            } else if is_whole && !self.is_called_string(variable) {
                continue;
            } else if !is_whole
                && all_match(regex!(r"^-?(0|[1-9]\d*)(\.\d+)?$"))
                && seen.iter().any(|it| it.word.contains('.'))
            {
                let places = seen.iter().filter_map(|it| Some(it.word.split_once('.')?.1.len()));
                guesses.push(format!("decimals({name}) <= {}", places.max().unwrap_or(1)));
            } else if variable.is_array() || seen.iter().all(|it| it.word.len() == 1) {
                let words = BTreeSet::from_iter(seen.iter().map(|it| it.word.clone()));
                guesses.push(format!(
                    "{name} in {}",
                    Term::Apply("{}", words.into_iter().map(Term::Text).collect())
                ));
            } else {
                edit_field(input, name, |it| format!("{it}[{}]", self.length(seen)));
                guesses.push(format!("{name} in {}", alphabet(seen)));
                // `|S| ≤ 9` was taken for the absolute value of a number.
                let size = format!("abs({name})");
                for constraint in constraints.iter_mut() {
                    **constraint = constraint.replace(&size, &format!("len({name})"));
                }
            }
        }
        guesses
    }

    /// Both bounds of a number.
    pub(crate) fn range(&self, name: &str) -> Option<String> {
        let at = self.variables.iter().position(|it| it.name == name)?;
        let (variable, seen) = (&self.variables[at], &self.seen[at]);
        let whole_part = |it: &Seen| it.word.split('.').next()?.parse::<i64>().ok().map(i128::from);
        let values = Vec::from_iter(seen.iter().filter_map(whole_part));
        let slack = i128::from(seen.iter().any(|it| it.word.contains('.')));
        let least = values.iter().min().map_or(1, |it| it - slack);
        let most = values.iter().max().map_or(1, |it| it + slack);
        let covers = |name: &str| {
            !seen.is_empty()
                && seen
                    .iter()
                    .all(|it| whole_part(it).is_some_and(|value| Some(value) <= it.single(name)))
        };
        let chains = self.chains_about(variable);
        let low = chains.iter().filter_map(|it| it.0.integer()).find(|it| *it <= least);
        let stated = chains.iter().map(|it| &it.1).find(|end| match end.integer() {
            Some(high) => (most..=i64::MAX.into()).contains(&high),
            None => end.plain_name().is_some_and(covers),
        });
        // Many values that stay this small are a kind or a flag. Others that never pass a count
        // are likely to be indexes.
        let is_kind = values.len() >= 6 && (1..=2).contains(&most);
        let may_be_index = least >= -1 && !is_kind && !variable.axes.is_empty();
        let count = || self.singles(seen).find(|it| may_be_index && covers(it));
        let high = stated.map(Term::to_string).or_else(|| count().map(str::to_owned));
        let reach = if is_kind { most } else { most.max(MIN_REACH) };
        Some(format!(
            "{} <= {name} <= {}",
            low.unwrap_or(least.min(1)),
            high.unwrap_or(reach.to_string())
        ))
    }

    /// The names of the single numbers that stand before every one of these words.
    fn singles(&self, seen: &[Seen]) -> impl Iterator<Item = &str> {
        let names = self.variables.iter().map(|it| it.name.as_str());
        names
            .filter(move |name| !seen.is_empty() && seen.iter().all(|it| it.single(name).is_some()))
    }

    fn length(&self, seen: &[Seen]) -> String {
        let length = |it: &Seen| it.word.chars().count() as i128;
        for (factor, prefix) in [(1, ""), (2, "2 * ")] {
            let fits = |name: &&str| {
                seen.iter().all(|it| it.single(name).map(|it| it * factor) == Some(length(it)))
            };
            if let Some(name) = self.singles(seen).find(fits) {
                return format!("{prefix}{name}");
            }
        }
        match (seen.iter().map(length).min(), seen.iter().map(length).max()) {
            (Some(least), Some(most)) if least == most && seen.len() > 1 => least.to_string(),
            (least, most) => {
                format!("{}..{}", least.unwrap_or(1), most.unwrap_or(1).max(MIN_REACH))
            }
        }
    }

    /// Whether a sentence says so, since a string of digits looks like a number.
    fn is_called_string(&self, variable: &Variable) -> bool {
        let says = |words: &[String]| {
            let is_named = parse(&words[0]).is_some_and(|it| it.stem() == variable.field.stem());
            is_named && words[1] == "is" && words[2..].iter().any(|it| it == "string")
        };
        let mut openings = self.sentences.iter().map(|it| &it.words[..it.words.len().min(5)]);
        openings.any(|words| words.len() > 2 && words[0].starts_with('$') && says(words))
    }

    /// The two ends of each rising chain that has the variable, whatever condition it stood under.
    fn chains_about(&self, variable: &Variable) -> Vec<(Term, Term)> {
        let lists = self.sentences.iter().flat_map(|it| it.asides.iter().chain([&it.words]));
        let runs = lists.flat_map(|words| words.split(|it| !it.starts_with('$') && it != ","));
        let formulas = runs.flat_map(|run| run.iter().cloned().chain([run.concat()]));
        let terms = formulas.filter(|it| it.starts_with('$')).filter_map(|it| parse(&it));
        let ends = |term: Term| {
            let Term::Chain(terms, relations) = term else { return None };
            let has_variable =
                terms.iter().flat_map(Term::items).any(|it| it.stem() == variable.field.stem());
            let rises = relations.iter().all(|it| it.starts_with('<'));
            (has_variable && rises)
                .then(|| Some((terms.first()?.clone(), terms.last()?.clone())))?
        };
        terms.flat_map(|it| it.conjuncts()).filter_map(ends).collect()
    }
}

/// Rewrites the field that declares a name, in the lines of a format.
fn edit_field(input: &mut [String], name: &str, edit: impl Fn(&str) -> String) {
    let field = regex!(r"([^\s\[]+)(\[[^\]]*\])*");
    for line in input.iter_mut().filter(|it| !it.ends_with(':')) {
        let rewrite = |found: &regex_lite::Captures| {
            if &found[1] == name { edit(&found[0]) } else { found[0].to_owned() }
        };
        *line = field.replace_all(line, rewrite).into_owned();
    }
}

/// The characters of these words, as a description writes them.
fn alphabet(seen: &[Seen]) -> Term {
    let mut characters = BTreeSet::from_iter(seen.iter().flat_map(|it| it.word.chars()));
    let mut class = String::new();
    for range in ['a'..='z', 'A'..='Z', '0'..='9'] {
        if characters.range(range.clone()).count() > MAX_SPECIAL_LETTERS {
            characters.retain(|it| !range.contains(it));
            class.extend([*range.start(), '-', *range.end()]);
        }
    }
    let hyphen = characters.take(&'-');
    class.extend(characters.into_iter().chain(hyphen));
    Term::Text(class)
}
