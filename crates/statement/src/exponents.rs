//! Numbers with two readings. Copying loses exponents, so `105` may be itself or `10^5`.
//!
//! Inputs are generated under the wider reading. The narrower one is kept beside it, since an input
//! that obeys both is surely legal.

use crate::formula::Term;
use crate::layout::Line;

/// No input has more values than this, so a larger power is not what bounds a count.
const MAX_COUNT: i128 = 100_000_000;

/// A claim under each reading of its numbers.
pub(crate) struct Readings {
    pub(crate) wide: Term,
    pub(crate) narrow: Term,
    /// The outer bounds that have two readings: each as it is written, and as a power.
    pub(crate) bounds: Vec<(Term, Term)>,
    /// Likewise, the numbers of which neither reading allows all that the other does.
    pub(crate) others: Vec<(Term, Term)>,
}

impl Readings {
    pub(crate) fn new(claim: &Term, lines: &[Line]) -> Self {
        let mut counts = Vec::new();
        add_counts(lines, &mut counts);
        let mut walk = Walk { counts, is_wide: false, bounds: Vec::new(), others: Vec::new() };
        let narrow = walk.claim(claim);
        let mut walk = Walk { is_wide: true, bounds: Vec::new(), others: Vec::new(), ..walk };
        let wide = walk.claim(claim);
        Self { wide, narrow, bounds: walk.bounds, others: walk.others }
    }
}

/// The power that a number may stand for. Nobody writes 10^1, and 250, 255 and 256 are far more
/// often themselves than powers of two.
fn power(number: &Term) -> Option<Term> {
    let Term::Number(digits) = number else { return None };
    let found =
        regex!(r"^(?:(10)([2-9]|1[0-8])|(2)([1-4]\d|5[1-47-9]|6[0-4]))$").captures(digits)?;
    let parts = found.iter().skip(1).flatten().map(|it| Term::Number(it.as_str().to_owned()));
    Some(Term::Apply("^", parts.collect()))
}

/// The names that say how many lines or values there are.
fn add_counts<'a>(lines: &'a [Line], counts: &mut Vec<&'a str>) {
    for line in lines {
        let terms = match line {
            Line::Row(row) => row.iter().collect(),
            Line::OneOf(rows) => rows.iter().flatten().collect(),
            Line::Repeat { range, lines, .. } => {
                add_counts(lines, counts);
                vec![range]
            }
        };
        let ranges = terms.into_iter().flat_map(Term::walk).filter(|it| it.ends().is_some());
        counts.extend(ranges.flat_map(Term::walk).filter_map(Term::stem));
    }
}

struct Walk<'a> {
    counts: Vec<&'a str>,
    is_wide: bool,
    bounds: Vec<(Term, Term)>,
    others: Vec<(Term, Term)>,
}

impl Walk<'_> {
    fn claim(&mut self, claim: &Term) -> Term {
        let parts = claim.parts();
        let parts = match claim {
            Term::Apply("and" | "or" | "percase" | "overall" | "query", _) => {
                parts.iter().map(|it| self.claim(it)).collect()
            }
            Term::Apply("if", _) if parts.len() == 2 => {
                vec![self.elsewhere(&parts[0]), self.claim(&parts[1])]
            }
            Term::Chain(_, relations) if relations.iter().all(|it| it.starts_with('<')) => {
                self.rising(parts.to_vec())
            }
            Term::Chain(_, relations) if relations.iter().all(|it| it.starts_with('>')) => {
                self.rising(parts.iter().rev().cloned().collect()).into_iter().rev().collect()
            }
            _ => return self.elsewhere(claim),
        };
        claim.with_parts(parts)
    }

    /// The terms of a chain, from the least to the greatest.
    fn rising(&mut self, terms: Vec<Term>) -> Vec<Term> {
        let read = |(at, term): (usize, &Term)| match term.under("neg") {
            Some([size]) if at == 0 => term.with_parts(vec![self.bound(size, false)]),
            _ if at > 0 && at + 1 == terms.len() => {
                let is_count = |it: &Term| it.stem().is_some_and(|it| self.counts.contains(&it));
                let bounds_count = terms[at - 1].items().iter().all(is_count);
                self.bound(term, bounds_count)
            }
            _ => self.elsewhere(term),
        };
        terms.iter().enumerate().map(read).collect()
    }

    /// A term that allows more inputs the larger it is.
    fn bound(&mut self, term: &Term, bounds_count: bool) -> Term {
        match (term, power(term)) {
            (_, Some(power)) if bounds_count && power.integer() > Some(MAX_COUNT) => term.clone(),
            (_, Some(power)) => {
                self.bounds.push((term.clone(), power.clone()));
                if (power.integer() > term.integer()) == self.is_wide {
                    power
                } else {
                    term.clone()
                }
            }
            (Term::Apply("min" | "max" | "+", parts), _) => {
                term.with_parts(parts.iter().map(|it| self.bound(it, false)).collect())
            }
            (Term::Apply("-", parts), _) if parts.len() == 2 => {
                term.with_parts(vec![self.bound(&parts[0], false), self.elsewhere(&parts[1])])
            }
            _ => self.elsewhere(term),
        }
    }

    fn elsewhere(&mut self, term: &Term) -> Term {
        self.others.extend(term.walk().into_iter().filter_map(|it| Some((it.clone(), power(it)?))));
        term.clone()
    }
}
