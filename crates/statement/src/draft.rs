//! One reading of a statement as a description's text, checked by the compiler and the samples.

use gridcheck_description::{Described, OTHER_READING, UNREAD, write_samples};
use gridcheck_model::printable;

use crate::Sample;
use crate::english::sentence::Sentence;
use crate::exponents::Readings;
use crate::formula::Term;
use crate::guess::Guesser;
use crate::layout::{Line, Variable};
use crate::lower::{Lowered, Reading, Shape, lower};
use crate::promises;
use crate::sections::Sections;

/// How many refused constraints are taken out, one compilation each, before a draft is left as it is.
const MAX_REFUSALS: usize = 6;
/// How many ranges are guessed or constraints taken out, likewise, to make a draft usable.
const MAX_REPAIRS: usize = 24;
/// How many characters of a sentence an `# unread:` line quotes.
const MAX_QUOTED: usize = 200;

/// The source of a constraint that the statement does not give.
const GUESSED: &str = "only a guess";

/// Why a draft is not usable. A number is a place among its constraints.
enum Fault {
    /// The compiler refuses this constraint.
    Constraint(usize),
    /// The compiler refuses the format, in these words.
    Format(String),
    /// A sample is refused in these words, perhaps by a constraint.
    Sample(String, Option<usize>),
}

/// What was gathered from a statement, before any reading is chosen.
pub(crate) struct Facts {
    pub(crate) settings: Vec<String>,
    pub(crate) sections: Sections,
    /// What the body says of the input in passing.
    pub(crate) givens: Vec<Term>,
    /// The sentences that may hold a promise which no rule has read.
    pub(crate) free_text: Vec<Sentence>,
    pub(crate) is_directed: bool,
    pub(crate) has_independent_tests: bool,
    /// Whether a number may have lost its exponent.
    pub(crate) is_flat: bool,
}

#[derive(Clone, PartialEq)]
pub(crate) struct Draft {
    settings: Vec<String>,
    input: Vec<String>,
    /// Each with the sentence that it came from.
    constraints: Vec<(String, String)>,
    pub(crate) unread: Vec<String>,
    /// The words of an `# unread:` line for each constraint that has a narrower reading.
    other_readings: Vec<String>,
    variables: Vec<Variable>,
    /// Whether it compiles and allows every sample.
    pub(crate) is_usable: bool,
}

impl Draft {
    pub(crate) fn new(facts: &Facts, reading: Reading) -> Self {
        let claims = &facts.sections.claims;
        let mut meanings: Vec<_> =
            claims.iter().map(|it| &it.meaning).chain(&facts.givens).cloned().collect();
        let lines = &facts.sections.lines;
        let mut readings = Vec::new();
        if facts.is_flat {
            readings.extend(meanings.iter().map(|it| Readings::new(it, lines)));
            meanings = readings.iter().map(|it| it.wide.clone()).collect();
        }
        let lowered = lower(lines, &meanings, reading, facts.is_directed);
        let mut draft = Self {
            settings: facts.settings.clone(),
            input: lowered.input.clone(),
            constraints: Vec::new(),
            unread: Vec::new(),
            other_readings: Vec::new(),
            variables: lowered.variables.clone(),
            is_usable: false,
        };
        if facts.has_independent_tests
            && matches!(lines.last(), Some(Line::Repeat { is_cases: true, .. }))
            && let Some(header) = draft.input.iter_mut().rfind(|it| it.starts_with("  repeat "))
        {
            *header = header.replacen("repeat", "tests", 1);
        }
        facts.sections.unread.iter().for_each(|it| draft.leave_unread(it.clone()));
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
        if facts.is_flat && !draft.input.is_empty() {
            let meanings = Vec::from_iter(readings.iter().map(|it| it.narrow.clone()));
            let narrow = lower(lines, &meanings, reading, facts.is_directed);
            for ((readings, wide), narrow) in
                readings.iter().zip(&lowered.stated).zip(&narrow.stated)
            {
                if let Some(wide) = wide {
                    draft.add_other_readings(readings, wide, narrow.as_deref().unwrap_or_default());
                }
            }
        }
        draft
    }

    /// `wide` and `narrow` are the constraints of one claim under each reading.
    fn add_other_readings(&mut self, readings: &Readings, wide: &[Term], narrow: &[Term]) {
        let doubt = |(number, power): &(Term, Term)| {
            format!("{number} may be {power}, since copying loses exponents")
        };
        let are_paired = wide.len() == narrow.len();
        for number in
            readings.others.iter().chain(if are_paired { &[][..] } else { &readings.bounds })
        {
            self.leave_unread(doubt(number));
        }
        for (wide, narrow) in wide.iter().zip(narrow).filter(|it| are_paired && it.0 != it.1) {
            let terms = [wide.walk(), narrow.walk()].concat();
            let own = readings.bounds.iter().rfind(|it| terms.contains(&&it.0));
            let Some(number) = own.or(readings.bounds.last()) else { continue };
            let words = one_line(&format!("{}; {OTHER_READING} {narrow}", doubt(number)));
            if !self.other_readings.contains(&words) {
                self.other_readings.push(words);
            }
        }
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

    pub(crate) fn leave_unread(&mut self, text: String) {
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
            match self.fault(samples) {
                None => self.is_usable = true,
                Some(Fault::Constraint(at)) => {
                    self.take_out(at);
                    continue;
                }
                Some(Fault::Sample(words, _)) => self.unread.push(words),
                Some(Fault::Format(words)) => {
                    self.unread.push(format!("the draft is unfinished: {words}"))
                }
            }
            return self;
        }
        self
    }

    /// Makes it usable if guesses will, and if taking out what a sample breaks will.
    pub(crate) fn repaired(mut self, facts: &Facts, samples: &[Sample]) -> Option<Self> {
        let variables = self.variables.clone();
        let sentences = facts.sections.claims.iter().map(|it| &it.sentence).collect();
        let guesser = Guesser::new(&facts.sections.lines, &variables, samples, sentences);
        let format = self.input.clone();
        let mut read = Vec::from_iter(self.constraints.iter_mut().map(|it| &mut it.0));
        let guesses = guesser.kinds(&mut self.input, &mut read);
        self.constraints.extend(guesses.into_iter().map(|it| (it, GUESSED.to_owned())));
        for _ in 0..MAX_REPAIRS {
            match self.fault(samples) {
                None => {
                    self.list_guesses(&format);
                    return Some(Self { is_usable: true, ..self });
                }
                Some(Fault::Constraint(at) | Fault::Sample(_, Some(at))) => {
                    // The same guess would be made again.
                    if self.constraints[at].1 == GUESSED {
                        return None;
                    }
                    self.take_out(at);
                }
                Some(Fault::Sample(_, None)) => return None,
                Some(Fault::Format(words)) => {
                    let unbounded =
                        regex!(r"^`(\w+)` (has no (\w+ )?bound|may not fit)").captures(&words)?;
                    self.constraints.push((guesser.range(&unbounded[1])?, GUESSED.to_owned()));
                }
            }
        }
        None
    }

    /// `format` is the lines under `input:` as they were before any guess.
    fn list_guesses(&mut self, format: &[String]) {
        let lines = self.input.iter().filter(|it| !format.contains(it)).map(|it| it.trim());
        let rules = self.constraints.iter().filter(|it| it.1 == GUESSED).map(|it| it.0.as_str());
        let guesses = Vec::from_iter(lines.chain(rules));
        if !guesses.is_empty() {
            self.unread.push(format!("{GUESSED}: {}", guesses.join("; ")));
        }
    }

    fn take_out(&mut self, at: usize) {
        let (_, source) = self.constraints.remove(at);
        self.leave_unread(source);
    }

    fn fault(&self, samples: &[Sample]) -> Option<Fault> {
        let text = self.body();
        let first_constraint = text.lines().count() + 1 - self.constraints.len();
        let constraint_at = |line: usize| {
            line.checked_sub(first_constraint).filter(|it| *it < self.constraints.len())
        };
        let described = match Described::new_quickly(&text) {
            Ok(described) => described,
            Err(error) => {
                return Some(
                    constraint_at(error.line())
                        .map_or_else(|| Fault::Format(error.summary()), Fault::Constraint),
                );
            }
        };
        let refusal = |(at, it): (usize, &Sample)| Some((at + 1, described.read(&it.input).err()?));
        let (number, refusal) = samples.iter().enumerate().find_map(refusal)?;
        let summary = refusal.summary();
        let broken = regex!(r"\(line (\d+) of the description\)").captures(&summary);
        let broken = broken.and_then(|it| constraint_at(it[1].parse().ok()?));
        Some(Fault::Sample(
            format!("sample {number} is refused at line {}: {summary}", refusal.line()),
            broken,
        ))
    }

    /// Drops each narrower reading that a sample breaks, since that settles it.
    pub(crate) fn settle_readings(&mut self, samples: &[Sample]) {
        let body = self.body();
        self.other_readings.retain(|words| {
            let Ok(described) = Described::new_quickly(&format!("{body}{UNREAD} {words}\n")) else {
                return true;
            };
            let mut inputs = samples.iter().filter_map(|it| described.read(&it.input).ok());
            inputs.all(|it| described.other_reading_refuses(&it).is_none())
        });
    }

    /// The words of each `# unread:` line.
    pub(crate) fn unread_lines(&self) -> Vec<String> {
        self.unread.iter().map(|it| quoted(it)).chain(self.other_readings.iter().cloned()).collect()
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

    pub(crate) fn text(&self, samples: &[Sample]) -> String {
        let comments = self.unread_lines().iter().map(|it| format!("{UNREAD} {it}\n")).collect();
        let mut parts = vec![self.body(), comments, write_samples(samples)];
        parts.retain(|it| !it.is_empty());
        parts.join("\n")
    }
}

/// A page's text, fit for one line of a comment or a report.
fn quoted(text: &str) -> String {
    let clipped: String = text.chars().take(MAX_QUOTED).collect();
    // A page's own words must not pass for a reading that the description compiles.
    let line = one_line(&clipped).replace(OTHER_READING, OTHER_READING.trim_end_matches(':'));
    line + if clipped.len() < text.len() { "…" } else { "" }
}

fn one_line(text: &str) -> String {
    printable(&text.replace(char::is_whitespace, " "))
}
