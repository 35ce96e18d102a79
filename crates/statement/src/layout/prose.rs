//! Builds a format from sentences such as "The next `m` lines contain two integers `u` and `v`".

use super::{Line, up_to};
use crate::english::sentence::Sentence;
use crate::formula::Term;

#[derive(Clone, Default)]
pub(crate) struct Prose {
    lines: Vec<Line>,
    /// The number of test cases and the lines of one, once they have begun.
    cases: Option<(Term, Vec<Line>)>,
    /// The number of lines that were announced, and are still to be described.
    announced: Option<Term>,
    names: Vec<String>,
}

/// What a sentence has besides its meaning.
struct Context<'a> {
    sentence: &'a Sentence,
    asides: &'a [Term],
    claims: Vec<Term>,
}

impl Prose {
    /// Takes the lines out of a sentence's meaning, and returns the claims that are left.
    pub(crate) fn take(
        &mut self,
        meaning: &Term,
        sentence: &Sentence,
        asides: &[Term],
    ) -> Option<Vec<Term>> {
        let (mut next, mut context) =
            (self.clone(), Context { sentence, asides, claims: Vec::new() });
        for part in meaning.conjuncts() {
            next.step(part, &mut context)?;
        }
        *self = next;
        Some(context.claims)
    }

    pub(crate) fn finish(mut self) -> Vec<Line> {
        if let Some((count, lines)) = self.cases.filter(|it| !it.1.is_empty()) {
            self.lines.push(Line::Repeat { range: up_to(count), lines, is_cases: true });
        }
        self.lines
    }

    fn step(&mut self, part: Term, context: &mut Context) -> Option<()> {
        let Term::Apply(function, arguments) = &part else {
            context.claims.push(part);
            return Some(());
        };
        match (*function, &arguments[..]) {
            ("cases", _) => self.begin_cases()?,
            ("line", [content]) if self.announced.is_none() => {
                let row = self.row(content, context)?;
                self.push(Line::Row(row));
                let counts_cases = regex!(r"\b(number|amount|count) of (\w+ )?cases\b");
                if counts_cases.is_match(&context.sentence.text()) {
                    self.begin_cases()?;
                }
            }
            ("line", _) => return None,
            ("lines", [count, content]) => {
                let counts_cases = |it: &(Term, Vec<Line>)| it.0 == *count && it.1.is_empty();
                if self.announced.as_ref().is_some_and(|it| !it.same_as(count)) {
                    return None;
                }
                self.announced =
                    Some(count.clone()).filter(|_| !self.cases.iter().any(counts_cases));
                if content.under("none").is_none() {
                    self.round(content, context)?;
                }
            }
            ("round", [content]) => self.round(content, context)?,
            _ => context.claims.push(part),
        }
        Some(())
    }

    /// The test cases are counted by the first value of the input.
    fn begin_cases(&mut self) -> Option<()> {
        if self.cases.is_none() {
            let [Line::Row(row)] = &self.lines[..] else { return None };
            self.cases = Some((row.first()?.clone(), Vec::new()));
            self.announced = None;
        }
        Some(())
    }

    fn round(&mut self, content: &Term, context: &mut Context) -> Option<()> {
        let row = Line::Row(self.row(content, context)?);
        let line = match self.announced.take() {
            Some(count) => Line::Repeat { range: up_to(count), lines: vec![row], is_cases: false },
            None => self.cases.as_ref()?.1.is_empty().then_some(row)?,
        };
        self.push(line);
        Some(())
    }

    fn push(&mut self, line: Line) {
        self.cases.as_mut().map_or(&mut self.lines, |it| &mut it.1).push(line);
    }

    fn row(&mut self, content: &Term, context: &mut Context) -> Option<Vec<Term>> {
        let mut row = Vec::new();
        for part in content.conjuncts() {
            let (names, claim) = match (&part, part.parts()) {
                (Term::Apply("values", _), [count, names]) => (values(count, names)?, None),
                (Term::Apply("unnamed", _), [count, claim]) => {
                    // In `1 ≤ |b| ≤ 9`, the value is the length of a `b` that is still to come.
                    let name = self.names_in(context.asides)?;
                    let length = Term::Apply("abs", vec![name.clone()]);
                    context.asides.iter().all(|it| !it.walk().contains(&&length)).then_some(())?;
                    (values(count, &name)?, Some(claim))
                }
                (Term::Apply("text", _), [names, claim]) => {
                    let names =
                        if *names == Term::TRUE { &self.string_name(context)? } else { names };
                    (names.items().to_vec(), Some(claim))
                }
                (Term::Apply("declared", _), [names, claim]) => {
                    context.claims.push(declared(names.items(), claim));
                    continue;
                }
                _ => {
                    context.claims.push(part);
                    continue;
                }
            };
            context.claims.extend(claim.map(|it| declared(&names, it)));
            self.names.extend(names.iter().filter_map(Term::stem).map(str::to_owned));
            row.extend(names);
        }
        Some(row)
    }

    /// The new names in a sentence's bounds, for "`n` integers (1 ≤ a_i ≤ 9)".
    fn names_in(&self, asides: &[Term]) -> Option<Term> {
        let mut names: Vec<Term> = Vec::new();
        for term in asides.iter().flat_map(Term::walk) {
            let is_new =
                |stem: &str| !["i", "j"].contains(&stem) && !self.names.iter().any(|it| it == stem);
            if term.stem().is_some_and(is_new) && !names.contains(term) {
                names.push(term.clone());
            }
        }
        // Bounds need not come in the order of the input.
        (names.len() == 1).then(|| names.remove(0))
    }

    fn string_name(&self, context: &Context) -> Option<Term> {
        let free =
            || ["s", "t", "w"].into_iter().find(|it| !self.names.iter().any(|name| name == it));
        self.names_in(context.asides).or_else(|| free().map(Term::name))
    }
}

/// What the words before some names say of them. "Two distinct integers" differ from each other.
fn declared(names: &[Term], claim: &Term) -> Term {
    let list = Term::join(",", names.to_vec());
    let distinct = Term::Apply("distinct", vec![Term::name("them")]);
    match names {
        [_] => claim.about(&list),
        _ => claim.replace(&distinct, &Term::Apply("differ", vec![list.clone()])).about(&list),
    }
}

/// The fields for "`count` integers `names`".
fn values(count: &Term, names: &Term) -> Option<Vec<Term>> {
    let names = names.items();
    let is_array = |name: &Term| name.parts().iter().any(|it| it.ends().is_some());
    match names {
        _ if *count == Term::TRUE || count.integer() == Some(names.len() as i128) => {
            Some(names.to_vec())
        }
        [name] if is_array(name) => Some(names.to_vec()),
        [Term::Name(stem, subscripts)] if subscripts.iter().all(|it| it.plain_name().is_some()) => {
            Some(vec![Term::Name(stem.clone(), vec![up_to(count.clone())])])
        }
        _ => None,
    }
}
