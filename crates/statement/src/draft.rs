//! One reading of a statement as a description's text, checked by the compiler and the samples.

use gridcheck_description::Described;
use gridcheck_model::printable;

use crate::Sample;
use crate::english::sentence::Sentence;
use crate::formula::Term;
use crate::lower::{Lowered, Reading, Shape, lower};
use crate::promises;
use crate::sections::Sections;

/// How many refused constraints are taken out, one compilation each, before a draft is left as it is.
const MAX_REFUSALS: usize = 6;
/// How many characters of a sentence an `# unread:` line quotes.
const MAX_QUOTED: usize = 500;

/// What was gathered from a statement, before any reading is chosen.
pub(crate) struct Facts {
    pub(crate) settings: Vec<String>,
    pub(crate) sections: Sections,
    /// What the body says of the input in passing.
    pub(crate) givens: Vec<Term>,
    /// The sentences that may hold a promise which no rule has read.
    pub(crate) free_text: Vec<Sentence>,
    pub(crate) is_directed: bool,
}

#[derive(Clone, PartialEq)]
pub(crate) struct Draft {
    settings: Vec<String>,
    input: Vec<String>,
    /// Each with the sentence that it came from.
    constraints: Vec<(String, String)>,
    pub(crate) unread: Vec<String>,
    /// Whether it compiles and allows every sample.
    pub(crate) is_usable: bool,
}

impl Draft {
    pub(crate) fn new(facts: &Facts, reading: Reading) -> Self {
        let claims = &facts.sections.claims;
        let meanings: Vec<_> =
            claims.iter().map(|it| &it.meaning).chain(&facts.givens).cloned().collect();
        let lowered = lower(&facts.sections.lines, &meanings, reading, facts.is_directed);
        let mut draft = Self {
            settings: facts.settings.clone(),
            input: lowered.input.clone(),
            constraints: Vec::new(),
            unread: facts.sections.unread.clone(),
            is_usable: false,
        };
        let is_read = |at: usize| claims[at].is_whole && lowered.constraints[at].is_some();
        let says_something = |at: usize| {
            is_read(at) && lowered.constraints[at].as_ref().is_some_and(|it| !it.is_empty())
        };
        for (at, constraints) in lowered.constraints.iter().enumerate() {
            for constraint in constraints.iter().flatten().map(Term::to_string) {
                let source = claims.get(at).map_or(&constraint, |it| &it.sentence.shown).clone();
                if draft.constraints.iter().all(|it| it.0 != constraint) {
                    draft.constraints.push((constraint, source));
                }
            }
            let Some(claim) = claims.get(at).filter(|_| !is_read(at)) else { continue };
            // Of two sentences that say one thing, it is enough to read either.
            let is_repeated = (claim.is_restatement && at > 0 && says_something(at - 1))
                || claims
                    .get(at + 1)
                    .is_some_and(|next| next.is_restatement && says_something(at + 1));
            if !is_repeated && !draft.input.is_empty() {
                draft.leave_unread(claim.sentence.shown.clone());
            }
        }
        if draft.input.is_empty() {
            draft.constraints.clear();
            draft.unread.extend(claims.iter().map(|it| it.sentence.shown.clone()));
            draft.unread.extend(draft.unread.is_empty().then(|| "the format".to_owned()));
        }
        draft.add_unkept_promises(facts, &lowered);
        draft
    }

    fn add_unkept_promises(&mut self, facts: &Facts, lowered: &Lowered) {
        let constraints: Vec<_> = self.constraints.iter().map(|it| it.0.clone()).collect();
        for sentence in promises::unkept(&facts.free_text, lowered, &constraints) {
            self.leave_unread(sentence.shown.clone());
        }
        let is_connected = constraints.iter().any(|it| regex!(r"^(tree|connected)\(").is_match(it));
        if lowered.shape == Shape::Tree && !is_connected && self.unread.is_empty() {
            self.unread
                .push("the pairs look like the edges of a tree, but no rule says so".to_owned());
        }
    }

    fn leave_unread(&mut self, text: String) {
        if !self.unread.contains(&text) {
            self.unread.push(text);
        }
    }

    /// Takes out what the compiler refuses, and tries the samples.
    pub(crate) fn checked(mut self, samples: &[Sample]) -> Self {
        if self.input.is_empty() {
            return self;
        }
        for _ in 0..MAX_REFUSALS {
            let text = self.body();
            let error = match Described::new_quickly(&text) {
                Ok(described) => {
                    let refusal = |(at, it): (usize, &Sample)| {
                        Some((at + 1, described.read(&it.input).err()?))
                    };
                    let refusal = samples.iter().enumerate().find_map(refusal);
                    self.is_usable = refusal.is_none();
                    self.unread.extend(refusal.map(|(number, it)| {
                        format!(
                            "sample {number} is refused at line {}: {}",
                            it.line(),
                            it.summary()
                        )
                    }));
                    return self;
                }
                Err(error) => error,
            };
            let first_constraint = text.lines().count() + 1 - self.constraints.len();
            match error
                .line()
                .checked_sub(first_constraint)
                .filter(|it| *it < self.constraints.len())
            {
                Some(at) => {
                    let (_, source) = self.constraints.remove(at);
                    self.leave_unread(source);
                }
                None => {
                    self.unread.push(format!("the draft is unfinished: {}", error.summary()));
                    break;
                }
            }
        }
        self
    }

    fn body(&self) -> String {
        let constraints = self.constraints.iter().map(|it| format!("  {}", it.0));
        let mut lines = self.settings.clone();
        lines.extend((!lines.is_empty()).then(String::new));
        lines.push("input:".to_owned());
        lines.extend(self.input.iter().cloned());
        lines.extend([String::new(), "constraints:".to_owned()]);
        lines.extend(constraints);
        lines.iter().map(|line| one_line(line) + "\n").collect()
    }

    pub(crate) fn text(&self) -> String {
        let comments: String =
            self.unread.iter().map(|it| format!("# unread: {}\n", quoted(it))).collect();
        self.body() + if comments.is_empty() { "" } else { "\n" } + &comments
    }
}

/// A page's text, fit for one line of a comment or a report.
pub(crate) fn quoted(text: &str) -> String {
    let clipped: String = text.chars().take(MAX_QUOTED).collect();
    one_line(&clipped) + if clipped.len() < text.len() { "…" } else { "" }
}

fn one_line(text: &str) -> String {
    printable(&text.replace(char::is_whitespace, " "))
}
