//! A statement constrains a string's length, and a description declares it, as in `S[1..100]`.

use std::collections::BTreeMap;

use crate::formula::Term;
use crate::layout::{Layout, Variable};

/// Whether every string of this name has one length.
pub(super) fn is_fixed(string: &Variable, claims: &[Term]) -> bool {
    claims.iter().flat_map(Term::walk).any(|claim| {
        let Term::Chain(terms, relations) = claim else { return false };
        let Term::Apply("length" | "abs", of) = &terms[0] else { return false };
        let varies = terms[1].walk().iter().any(|it| it.stem().is_some() && !it.parts().is_empty());
        of[0].stem() == string.field.stem() && relations[..] == ["="] && !varies
    })
}

/// The extent of each string, such as `N` or `1..100`. A constraint that only gave it is removed.
pub(super) fn take(
    layout: &Layout,
    constraints: &mut [Option<Vec<Term>>],
) -> BTreeMap<String, Term> {
    let mut extents = BTreeMap::new();
    for (at, string) in layout.variables.iter().enumerate().filter(|it| it.1.is_string) {
        let length = Term::Apply("len", vec![string.term()]);
        let mut search =
            Search { length, earlier: &layout.variables[..at], exact: None, ends: [None, None] };
        constraints.iter_mut().flatten().for_each(|all| all.retain(|it| !search.take_exact(it)));
        if search.exact.is_none() {
            constraints.iter_mut().flatten().for_each(|all| all.retain(|it| !search.take_ends(it)));
        }
        let total = constraints.iter().flatten().flatten().find_map(|it| search.total(it));
        let [least, most] = search.ends;
        let range = || Some(Term::range(least.unwrap_or(Term::number(1)), most.or(total)?));
        extents.extend(search.exact.or_else(range).map(|it| (string.name.clone(), it)));
    }
    extents
}

struct Search<'a> {
    length: Term,
    /// An extent can use only what comes before it in the input.
    earlier: &'a [Variable],
    exact: Option<Term>,
    ends: [Option<Term>; 2],
}

impl Search<'_> {
    fn is_known(&self, term: &Term) -> bool {
        let is_earlier = |name: &str| self.earlier.iter().any(|it| it.name == name);
        term.under(",").is_none() && term.walk().into_iter().filter_map(Term::stem).all(is_earlier)
    }

    /// Whether the constraint gave the length, and says no more.
    fn take_exact(&mut self, constraint: &Term) -> bool {
        let Term::Chain(terms, relations) = constraint else { return false };
        let has_length = terms.iter().flat_map(Term::items).any(|it| *it == self.length);
        if self.exact.is_some() || !has_length || relations.iter().any(|it| *it != "=") {
            return false;
        }
        self.exact = terms.iter().find(|it| self.is_known(it)).cloned();
        self.exact.is_some() && terms.len() == 2 && terms.contains(&self.length)
    }

    /// Whether the constraint gave bounds on the length, and says no more.
    fn take_ends(&mut self, constraint: &Term) -> bool {
        let Term::Chain(terms, relations) = constraint else { return false };
        let last = relations.len();
        let bounds = match relations[..] {
            _ if !terms.iter().flat_map(Term::items).any(|it| *it == self.length) => return false,
            [">" | ">="] => [&terms[1], &terms[0]],
            _ if relations.iter().all(|it| it.starts_with('<')) => [&terms[0], &terms[last]],
            _ => return false,
        };
        let strictness = |relation: &str| i128::from(!relation.ends_with('='));
        let offsets = [strictness(relations[0]), -strictness(relations[last - 1])];
        let mut taken = 0;
        for end in 0..2 {
            if self.ends[end].is_none() && self.is_known(bounds[end]) {
                self.ends[end] = Some(bounds[end].plus(offsets[end]));
                taken += 1;
            }
        }
        terms.contains(&self.length) && taken == last
    }

    /// A bound on the sum of the lengths is one on each.
    fn total(&self, constraint: &Term) -> Option<Term> {
        let Term::Chain(terms, relations) = constraint else { return None };
        let sums = |term: &Term| {
            let mut inner = std::iter::successors(Some(term), |it| it.under("sum")?.first());
            inner.any(|it| *it == self.length)
        };
        let is_bound = terms.iter().any(sums) && relations.iter().all(|it| it.starts_with('<'));
        terms.last().filter(|it| is_bound && it.is_constant()).cloned()
    }
}
