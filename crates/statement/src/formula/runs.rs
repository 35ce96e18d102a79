//! `A_1, A_2, …, A_N` becomes `A` with the subscript `1..N`, in a list, a sum, a chain or a format.

use std::ops::Range;

use super::Term;

pub(crate) struct Run {
    /// The items that it takes the place of.
    pub(crate) span: Range<usize>,
    /// One round, with dots where the rounds differ.
    round: Term,
    pub(crate) range: Term,
}

impl Run {
    /// The run around these dots, whose rounds have `period` items each.
    pub(crate) fn around(items: &[Term], dots: usize, period: usize) -> Option<Self> {
        let round =
            |start: usize| Some(Term::Apply(",", items.get(start..start + period)?.to_vec()));
        let (mut start, mut end) = (dots.checked_sub(period)?, dots + 1 + period);
        let mut range = None;
        let pattern = generalize(&round(start)?, &round(dots + 1)?, &mut range)?;
        let range = range?;
        let (mut first, mut last) =
            range.ends().map(|(first, last)| (first.clone(), last.clone()))?;
        let is_round =
            |start, number: &Term| round(start) == Some(pattern.replace(&Term::Dots, number));
        while start >= period && is_round(start - period, &first.plus(-1)) {
            (start, first) = (start - period, first.plus(-1));
        }
        while is_round(end, &last.plus(1)) {
            (end, last) = (end + period, last.plus(1));
        }
        // `1, 3, …, N` skips numbers, and is no range.
        let mut earlier = (0..first.integer()?.min(1000)).map(Term::number);
        if start >= period && earlier.any(|number| is_round(start - period, &number)) {
            return None;
        }
        Some(Self { span: start..end, round: pattern, range: Term::range(first, last) })
    }

    /// The items of one round, with this in place of the round's number.
    pub(crate) fn with(&self, number: &Term) -> Vec<Term> {
        self.round.replace(&Term::Dots, number).parts().to_vec()
    }
}

/// The items with a range in place of each run, if all the dots are in runs.
pub(crate) fn fold(mut items: Vec<Term>) -> Option<Vec<Term>> {
    while let Some(dots) = items.iter().position(|it| *it == Term::Dots) {
        let run = Run::around(&items, dots, 1)?;
        items.splice(run.span.clone(), run.with(&run.range));
    }
    Some(items)
}

/// What two rounds have in common. They may differ only in one number, whose two values become `range`.
fn generalize(early: &Term, late: &Term, range: &mut Option<Term>) -> Option<Term> {
    if early == late {
        return Some(early.clone());
    }
    if matches!(early, Term::Number(_)) {
        let found = Term::range(early.clone(), late.clone());
        return (*range.get_or_insert(found.clone()) == found).then_some(Term::Dots);
    }
    if early.with_parts(late.parts().to_vec()) != *late || early.parts().len() != late.parts().len()
    {
        return None;
    }
    let parts = early.parts().iter().zip(late.parts()).map(|(a, b)| generalize(a, b, range));
    Some(early.with_parts(parts.collect::<Option<_>>()?))
}
