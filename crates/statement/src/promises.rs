//! Constraints that stand outside the list of them, as in "You are given a tree".
//!
//! The body of a problem is free text, so these are heuristics. They look for the words that make a
//! promise, and ask whether the description already keeps it.

use std::sync::LazyLock;

use regex_lite::Regex;

use crate::english::grammar::read;
use crate::english::sentence::{Sentence, Words};
use crate::formula::Term;
use crate::lower::{Lowered, Shape};
use crate::sections::Claim;

/// What an input must have for a promise to be about it.
#[derive(Clone, Copy)]
enum Subject {
    Graph,
    Sequence,
    Text,
    Anything,
}

/// Words that make a promise, and a regular expression for the constraints that keep it.
const PROMISES: &[(Subject, &str, &str)] = &[
    (Subject::Graph, r"\btree\b", r"^tree\("),
    (
        Subject::Graph,
        r"\bconnected (\w+ ){0,3}graph|graph is connected|reach(able)? (from )?(any|every|each)|(between|from) (any|every|each) .*(path|travel|reach|to (any|every))|(travel|get|go|path|route|way) (between|from) (any|every|each)",
        r"^(tree|connected)\(",
    ),
    (
        Subject::Graph,
        r"\bsimple (\S+ ){0,3}graph|multi-edges|(at most|more than) one (\w+ )?(edge|road)|no two (edges|roads)",
        r"^(tree|simple|distinct)\(",
    ),
    (
        Subject::Graph,
        r"\bloops\b|(to|with|and) itself|(two|pair of) distinct",
        r"^(tree|simple|acyclic)\(|!=|<= \w+ < \w+ <",
    ),
    (
        Subject::Graph,
        r"acyclic|\bdag\b|(no|without|not (contains|have)( any)?) (\w+ )?cycles?",
        r"^(tree|acyclic)\(",
    ),
    (Subject::Graph, r"bipartite|cactus|forest|planar|tournament graph", NEVER),
    (Subject::Sequence, r"\bpermutations?\b", r"^distinct\("),
    (
        Subject::Sequence,
        r"\bdistinct\b|\bno two\b|exactly once",
        r"^(distinct|tree|simple)\(|!=|<= \w+ < \w+ <",
    ),
    (Subject::Sequence, r"\bsorted\b|(in|de)creasing|(a|de)scending", r"^sorted\(|\[i \+ 1\]"),
    (
        Subject::Sequence,
        r"\bconvex\b|simple polygon|non-(overlapping|intersecting)|disjoint|not (overlap|intersect)",
        NEVER,
    ),
    (
        Subject::Text,
        r"(regular|correct|balanced|valid) (bracket|parenthes)|palindrom|leading zero",
        NEVER,
    ),
    (
        Subject::Sequence,
        r"^(exactly|at least|at most|only) \S+ (of )?(element|value|number|integer)|^(every|each) (element|value|number|integer) .*(appear|occur)",
        NEVER,
    ),
    (Subject::Text, r"exactly one|only one|at least one", r"count\("),
    (
        Subject::Anything,
        r"\b(even|odd) (positive )?(integer|number|length)|\$ is (even|odd)",
        r"% 2",
    ),
    (Subject::Anything, r"\bprime\b", r"prime\("),
    (
        Subject::Anything,
        r"(given .*|^\$\w\$ is (not )?)(multiple of|divisible by|divisor of|divides)",
        r"%",
    ),
    (Subject::Anything, r"coprime|relatively prime|power of (two|\$2\$)", NEVER),
    (
        Subject::Anything,
        r"(given .*|^\$\w\$ is )(power of|perfect (square|cube)|square number|square-?free|composite|fibonacci number|palindrom)",
        NEVER,
    ),
    (Subject::Anything, r"(given .*|^\$\w\$ is )non-?zero", r"!= 0|^1 <="),
    (
        Subject::Anything,
        r"given (two|three|four) distinct|^\$\w\$ and \$\w\$ is distinct",
        r"^distinct\(|!=| < ",
    ),
];
/// No constraint keeps such a promise.
const NEVER: &str = "^$";

/// The claims that the body makes in so many words.
pub(crate) fn claims(body: &[Sentence]) -> Vec<Claim> {
    let claim = |sentence: &Sentence| {
        let text = sentence.text();
        let is_consequence = regex!(
            r"under (\w+ ){0,2}(constraints|restrictions)|(can be|we can) (prove|show)|not guaranteed"
        );
        // Most of what one "may assume" is about the story.
        let assumes = regex!(r"\b(may|can) (safely )?assume|it is assumed").is_match(&text)
            && regex!(r"\$|\b(input|given|answer|solution|exists?|there is|distinct|no|exactly|least|always|never)\b").is_match(&text);
        // By now "the maximum is unique" reads "maximum is distinct".
        let promises = assumes
            || regex!(
                r"\b(input|tests?|data) (\w+ ){1,3}(such|so) that|^(\w+ ){1,2}is (always )?distinct$"
            )
            .is_match(&text)
            || regex!(r"guarant|\bpromised? that|known that \$[^$]*[≤<≥>≠]").is_match(&text);
        (promises && !is_consequence.is_match(&text))
            .then(|| Claim::new(sentence.clone(), "sentence"))
    };
    body.iter().filter_map(claim).collect()
}

/// What a clause adds to the value that it follows, as in "You are given N, which is even".
pub(crate) fn clauses(body: &[Sentence]) -> Vec<Claim> {
    let clause = |sentence: &Sentence| {
        let words = &sentence.words;
        let given = words.iter().take(4).position(|it| it == "given")?;
        let opens = |at: &usize| ["which", "that", "where"].contains(&words[*at].as_str());
        let start = (given..words.len()).find(opens)?;
        let names = Vec::from_iter(words[given..start].iter().filter(|it| it.starts_with('$')));
        let rest = &words[start + 1..];
        let subject = match (words[start].as_str(), &names[..]) {
            // "Where f(x) = 2x" defines a name.
            ("where", _) if !rest.iter().any(|it| it.contains('=')) => None,
            (_, [name]) if rest.first()? == "is" => Some((*name).clone()),
            _ => return None,
        };
        let words = subject.into_iter().chain(rest.iter().cloned()).collect();
        let claim = Claim::new(Sentence { words, ..sentence.clone() }, "sentence");
        // Most clauses that are not understood only say what the value means.
        (claim.is_whole && presents_input(sentence)).then_some(claim)
    };
    body.iter().filter_map(clause).collect()
}

/// What the sentences that present the input say of it. One that fits no value of it is ignored.
pub(crate) fn givens(body: &[Sentence], with_bounds: bool) -> Vec<Term> {
    let mut givens = Vec::new();
    for sentence in body.iter().filter(|it| presents_input(it)) {
        let graph = read("given", &sentence.words);
        // Beside a list of constraints, a bracket counts only if it is about what is given.
        let is_bound = |aside: &&Words| {
            with_bounds
                || (sentence.words.iter().any(|it| it == "given")
                    && !aside.concat().contains(['_', '=']))
        };
        let asides = sentence.asides.iter().filter(is_bound).filter_map(|it| read("bounds", it));
        givens.extend(graph.into_iter().chain(asides).flat_map(|it| it.conjuncts()));
    }
    givens
}

/// Whether a sentence states a fact, and neither sets a task nor defines a word.
fn presents_input(sentence: &Sentence) -> bool {
    let is_task = regex!(
        r"(?x) \b( if | when | find | print | output | determine | count | calculate | compute | how | wants?
        | choos\w+ | choice | select | pick | would | should | must | needs? | task | goal | check | whether | help
        | permutation\ of\ length\ \S+\ is | ^sort | let | ^list\ all | construct | make | called | call | defined? | definition | recall | reminder | example | said
        | consider | let's | operations? | possible | after | will | can | may | such\ that | necessarily )\b"
    );
    let text = sentence.words.join(" ");
    let start = text.split(" , ").next().unwrap_or_default();
    !is_task.is_match(&text) || (start.contains("given") && !is_task.is_match(start))
}

/// The sentences whose promise none of these constraints keeps.
pub(crate) fn unkept<'a>(
    sentences: &'a [Sentence],
    lowered: &Lowered,
    constraints: &[String],
) -> Vec<&'a Sentence> {
    static TABLE: LazyLock<Vec<(Subject, Regex, Regex)>> = LazyLock::new(|| {
        let compile = |source| Regex::new(source).expect("it compiles");
        PROMISES
            .iter()
            .map(|(subject, words, keeps)| (*subject, compile(words), compile(keeps)))
            .collect()
    });
    let applies = |subject: &Subject| match subject {
        Subject::Graph => lowered.shape != Shape::Other,
        Subject::Sequence => lowered.variables.iter().any(|it| !it.axes.is_empty()),
        Subject::Text => lowered.variables.iter().any(|it| it.is_string),
        Subject::Anything => true,
    };
    let open: Vec<_> = TABLE
        .iter()
        .filter(|it| applies(&it.0) && !constraints.iter().any(|line| it.2.is_match(line)))
        .collect();
    let is_unkept = |sentence: &&Sentence| {
        let text = sentence.text();
        let names_input = || {
            let is_input =
                |name: &str| lowered.variables.iter().any(|it| it.field.stem() == Some(name));
            let formulas = sentence.words.iter().filter(|it| it.starts_with('$'));
            formulas.flat_map(|it| it.split(|it: char| !it.is_alphabetic())).any(is_input)
        };
        let speaks_of_input = regex!(
            r"(?x) \b(given|all|no\ two)\b
            | ^((this|these|its|every|each|(exactly|at\ least|at\ most|only)\ \S+(\ of)?)\ )?
              (sequence|array|list|string|element|value|number|integer)s?\ (is|are|appear|occur)"
        );
        let is_about_input = |subject| {
            matches!(subject, Subject::Graph)
                && !regex!(r"called|said to|spanning|components").is_match(&text)
                || (presents_input(sentence) && (names_input() || speaks_of_input.is_match(&text)))
        };
        open.iter().any(|it| it.1.is_match(&text) && is_about_input(it.0))
    };
    sentences.iter().filter(is_unkept).collect()
}
