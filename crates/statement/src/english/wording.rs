//! Words that make no difference to the grammar, and words that make all the difference.

use std::cmp::Reverse;
use std::sync::LazyLock;

use super::sentence::{RELATIONS, Words};

/// Ways to say one thing, and the way that the grammar says it.
const SYNONYMS: &[(&str, &str)] = &[
    ("the|a|an|inclusive|inclusively|latin|english", ""),
    (
        "space-separated|space separated|single-space-separated|separated by spaces|separated by space",
        "",
    ),
    ("separated by a space|separated by a single space|separated by single spaces", ""),
    (
        "separated with a space|separated with spaces|separated by one space|separated with space",
        "",
    ),
    ("separated by single space|separated by whitespace|separated with single spaces", ""),
    ("it's", "it is"),
    ("there's|there exists|there exist|there are|there will be|there would be", "there is"),
    ("doesn't|don't|do not|won't|will not", "does not"),
    ("are|will be", "is"),
    ("is the|are the", "is the"),
    ("will contain|contain|includes", "contains"),
    ("will consist|consist", "consists"),
    ("follow|will follow", "follows"),
    ("describe", "describes"),
    (
        "sets of input data|input data sets|data sets|datasets|sets of inputs|sets of test cases",
        "cases",
    ),
    ("test cases|testcases|test-cases|input test cases|tests|test sets|input sets", "cases"),
    ("set of input data|data set|dataset|test case|testcase|test-case|input data set", "case"),
    ("pairwise distinct|pairwise different|mutually distinct|different|unique", "distinct"),
    ("integer numbers|whole numbers", "integers"),
    ("integer number|whole number", "integer"),
    ("symbols", "characters"),
    ("symbol", "character"),
    ("alphabets|alphabet letters", "letters"),
    ("lower-case|lower case", "lowercase"),
    ("upper-case|upper case", "uppercase"),
    ("small letters|small latin letters|small english letters", "lowercase letters"),
    ("capital letters|capital latin letters|capital english letters", "uppercase letters"),
    ("nonempty", "non-empty"),
    ("nonnegative", "non-negative"),
    ("and/or", "or"),
    ("zeroes", "zeros"),
    ("nodes|vertexes", "vertices"),
    ("node", "vertex"),
    ("self-loops|self loops", "loops"),
    (
        "multiple edges|multi-edges|parallel edges|multiedges|duplicate edges|repeated edges",
        "multi-edges",
    ),
    ("no more than|not more than|no greater than|not greater than|no larger than", "at most"),
    (
        "not exceeding|less than or equal to|less or equal to|less or equal than|no longer than",
        "at most",
    ),
    ("no less than|not less than|no fewer than|greater than or equal to", "at least"),
    (
        "does not exceed|doesn't exceed|do not exceed|don't exceed|will not exceed|won't exceed|to not exceed|not to exceed",
        "is at most",
    ),
    ("input data|input file|standard input", "input"),
    ("correspondingly|accordingly", "respectively"),
    ("i.e.|i. e.|in other words|that is ,|namely|more formally|formally", "i.e."),
];

/// Words that can narrow the legal inputs. One that ends in `*` is a prefix.
const NARROWING: &str = "guarantee* assum* must always never no not none neither cannot can't only \
    exactly once twice either exceed* less greater smaller larger bigger same equal distinct \
    sorted increas* decreas* non-* ascending descending ordered chronological* clockwise counter* \
    even odd prime* coprime divisible multiple positive negative zero binary real decimal* \
    fractional digits valid correct regular balanced convex acyclic random* picture lines format \
    without strictly lowercase uppercase leading consisting consists contains";

/// What only looks like narrowing.
const HARMLESS: [&str; 12] = [
    "equal to",
    "of lines",
    "of digits",
    "of distinct",
    "not necessarily",
    "necessarily distinct",
    "of positive",
    "of negative",
    "without spaces",
    "or not",
    "without quotes",
    "binary string",
];
/// Phrases that narrow, though none of their words does alone.
const NARROWING_PHRASES: [&str; 7] =
    ["at most", "at least", "up to", "power of two", "power of $2$", "powers of", "in order of"];

pub(super) fn simplify(words: &[String]) -> Words {
    type Phrase = Vec<&'static str>;
    static TABLE: LazyLock<Vec<(Phrase, Phrase)>> = LazyLock::new(|| {
        let split = |phrase: &'static str| phrase.split_whitespace().collect::<Phrase>();
        let ways = SYNONYMS.iter().flat_map(|(ways, to)| ways.split('|').map(move |it| (it, *to)));
        let mut table: Vec<_> = ways.map(|(way, to)| (split(way), split(to))).collect();
        table.sort_by_key(|(way, _)| Reverse(way.len()));
        table
    });
    let (mut simple, mut rest) = (Vec::new(), words);
    while let [word, after @ ..] = rest {
        match TABLE.iter().find(|(way, _)| rest.get(..way.len()).is_some_and(|it| it == &way[..])) {
            Some((way, to)) => {
                simple.extend(to.iter().map(|it| (*it).to_owned()));
                rest = &rest[way.len()..];
            }
            None => {
                simple.push(word.clone());
                rest = after;
            }
        }
    }
    simple
}

/// Whether this word could narrow the legal inputs. Text without such a word, as in "the number of
/// cities", only says what a value means.
pub(super) fn narrows(words: &[String], at: usize) -> bool {
    let word = words[at].as_str();
    if let Some(formula) = word.strip_prefix('$') {
        let starts_range = at > 0 && ["between", "from", "range"].contains(&words[at - 1].as_str());
        let numbers_things = words[..at].iter().any(|it| it == "numbered" || it == "indexed");
        let is_number = formula.starts_with(|it: char| it.is_ascii_digit() || "-[".contains(it));
        return formula.contains(RELATIONS) || (starts_range && is_number && !numbers_things);
    }
    let is_listed = |it: &str| it.strip_suffix('*').map_or(word == it, |it| word.starts_with(it));
    let is_harmless = |pair: &[String]| HARMLESS.contains(&pair.join(" ").as_str());
    let starts_here =
        |phrase: &&str| phrase.split(' ').eq(words[at..].iter().take(phrase.split(' ').count()));
    let around = &words[at.saturating_sub(1)..words.len().min(at + 2)];
    NARROWING_PHRASES.iter().any(starts_here)
        || (NARROWING.split(' ').any(is_listed) && !around.windows(2).any(is_harmless))
}

/// Whether a sentence only introduces a format, as "Each query is in the following format" does.
pub(crate) fn introduces_format(words: &[String]) -> bool {
    const VOCABULARY: &str = "input is the given from in following format formats form forms as \
        follows first second third fourth line lines of then each which where here denotes represents \
        representing refers to means stands for -th -st -nd -rd case cases test query queries event \
        events operation operations one two three four and or be processed description described \
        below type types kind kinds has it its this these either provided by with next shown \
        problem statement specified you will that contains consists multiple , . : ; —";
    let is_known = |word: &String| match word.starts_with(['$', '`']) {
        true => !word.contains(RELATIONS),
        false => VOCABULARY.split(' ').any(|it| it == word),
    };
    let has = |names: &str| words.iter().any(|word| names.split(' ').any(|it| it == word));
    words.iter().all(is_known)
        && has("input format formats form forms case cases query event follows")
}
