//! Subscripts. A description leaves them out where a constraint holds element by element, and
//! otherwise counts them from 0.

use super::Scope;
use crate::formula::Term;
use crate::layout::Variable;

/// How many variables a claim such as `1 ≤ x_i ≤ 9` may stand for.
const MAX_INSTANCES: usize = 30;

/// An index in a subscript, as `i` is in `A_{i + 1}`.
pub(super) struct Use {
    pub(super) letter: Term,
    offset: i128,
    /// The subscripts of that axis, where the format gives them.
    range: Option<Term>,
}

impl Scope<'_> {
    /// Whether this is a letter that the input does not have.
    pub(super) fn is_index(&self, term: &Term) -> bool {
        term.plain_name().is_some_and(|it| it.len() == 1 && !self.layout.declares(it))
    }

    pub(super) fn is_quantifier(&self, claim: &Term) -> bool {
        let Term::Chain(terms, _) = claim else { return false };
        let is_plain = |it: &&Term| it.stem().is_none() || it.parts().is_empty();
        let has_index = terms.iter().flat_map(Term::items).any(|it| self.is_index(it));
        // `1 ≤ j ≤ K_i` is one too.
        has_index
            && (claim.walk().iter().all(is_plain)
                || (terms.len() == 3 && self.is_index(&terms[1]) && terms[0].is_constant()))
    }

    /// The indexes of one name. `i` is an index in a subscript even if a query has a value `i`.
    pub(super) fn uses(&self, name: &Term) -> Vec<Use> {
        let Some((variable, subscripts)) = self.find(name) else { return Vec::new() };
        let fits = subscripts.len() >= variable.axes.len();
        let read = |(at, subscript): (usize, &Term)| {
            let (letter, offset) = subscript.split_offset();
            let range =
                variable.axes.get(at).filter(|_| fits || at == 0).map(|it| it.range.clone());
            let is_index = self.is_index(letter) || matches!(letter.plain_name(), Some("i" | "j"));
            is_index.then(|| Use { letter: letter.clone(), offset, range })
        };
        subscripts.iter().enumerate().filter_map(read).collect()
    }

    fn all_uses(&self, claim: &Term) -> Vec<Use> {
        claim.walk().into_iter().flat_map(|it| self.uses(it)).collect()
    }

    /// A claim about `x_i` is one about each of `x_1` and `x_2`, if the format has those.
    pub(super) fn instances(&self, claim: &Term) -> Option<Vec<Term>> {
        let mut unknown =
            claim.walk().into_iter().filter(|it| it.stem().is_some() && self.find(it).is_none());
        let Some((name, index, labels)) = unknown.find_map(|it| self.labels_for(it)) else {
            return self.fits_quantifiers(claim).then(|| self.property(claim))?;
        };
        let instance = |label: &Term| name.replace(index, label);
        let every = Term::join(",", labels.iter().map(instance).collect());
        if index.ends().is_some() || claim.under("distinct").is_some_and(|it| it[0] == *name) {
            return self.instances(&claim.replace(name, &every));
        }
        let range = Term::range(labels[0].clone(), labels[labels.len() - 1].clone());
        let says_more = |it: &Term| it.walk().contains(&index) && !spans(it, index, &range);
        if self.quantifiers.iter().any(says_more) || labels.len() > MAX_INSTANCES {
            return None;
        }
        // Each index multiplies the work, and no statement has more than two.
        let mut indexes = claim.walk().into_iter().filter(|it| self.is_index(it) && *it != index);
        let second = indexes.next();
        indexes.all(|it| Some(it) == second).then_some(())?;
        let lowered = labels.iter().map(|label| self.instances(&claim.replace(index, label)));
        Some(lowered.collect::<Option<Vec<_>>>()?.concat())
    }

    /// The subscript of a name that stands for labels, and those labels.
    fn labels_for<'a>(&self, name: &'a Term) -> Option<(&'a Term, &'a Term, Vec<Term>)> {
        name.parts().iter().enumerate().find_map(|(at, index)| {
            let mut labels = Vec::new();
            for variable in self.layout.variables.iter().filter(|it| it.field.stem() == name.stem())
            {
                let label =
                    variable.labels.iter().find(|it| it.0 == at && it.1.integer().is_some())?;
                labels.extend((!labels.contains(&label.1)).then(|| label.1.clone()));
            }
            let whole = Term::range(labels.first()?.clone(), labels.last()?.clone());
            (self.is_index(index) || index.same_as(&whole)).then_some((name, index, labels))
        })
    }

    /// Whether the quantifiers let each index take every value for which its cells exist.
    fn fits_quantifiers(&self, claim: &Term) -> bool {
        let uses = self.all_uses(claim);
        let is_fit = |quantifier: &Term| {
            let letters = self.bare_indexes(quantifier);
            // `i ≠ j` says nothing of a claim that has no `j`.
            let is_unused = |letter: &&Term| uses.iter().all(|it| it.letter != **letter);
            if quantifier.parts().len() == 2 && letters.len() == 2 && letters.iter().any(is_unused)
            {
                return true;
            }
            let letters = letters.into_iter();
            let used: Vec<_> =
                letters.filter(|&it| uses.iter().any(|used| used.letter == *it)).collect();
            used.iter().all(|letter| {
                let own = || uses.iter().filter(|it| it.letter == **letter);
                let (Some(least), Some(most)) =
                    (own().map(|it| it.offset).min(), own().map(|it| it.offset).max())
                else {
                    return true;
                };
                let is_span = |range: &Term| {
                    let narrowed = |(first, last): (&Term, &Term)| {
                        Term::range(first.plus(-least), last.plus(-most))
                    };
                    range.ends().is_some_and(|it| spans(quantifier, letter, &narrowed(it)))
                };
                own().all(|it| it.range.as_ref().map_or_else(|| starts_at_one(quantifier), is_span))
            })
        };
        self.says_distinct(claim).is_some() || self.quantifiers.iter().all(is_fit)
    }

    /// For `A_i ≠ A_j`, `(x_i, y_i) ≠ (x_j, y_j)` and `x_i ≠ x_j or y_i ≠ y_j`, the distinct names.
    pub(super) fn says_distinct(&self, claim: &Term) -> Option<Vec<Term>> {
        let (mut left, mut right) = (Vec::new(), Vec::new());
        for part in claim.under("or").unwrap_or(std::slice::from_ref(claim)) {
            let Term::Chain(sides, relations) = part else { return None };
            (relations[..] == ["!="]).then_some(())?;
            left.extend_from_slice(sides[0].under("()").unwrap_or(&sides[..1]));
            right.extend_from_slice(sides[1].under("()").unwrap_or(&sides[1..]));
        }
        let (one, other) = (self.uses(&left[0]).pop()?, self.uses(&right[0]).pop()?);
        let (i, j, range) = (&one.letter, &other.letter, one.range.as_ref()?);
        let swapped: Vec<_> = left.iter().map(|it| it.replace(i, j)).collect();
        let is_fit = |quantifier: &Term| {
            let pair = |relation| Term::compare(i.clone(), relation, j.clone());
            let rest = match quantifier {
                _ if [pair("!="), pair("<")].contains(quantifier) => return true,
                Term::Chain(terms, relations)
                    if terms.len() == 4 && terms[1..3] == [i.clone(), j.clone()] =>
                {
                    Term::Chain(
                        vec![terms[0].clone(), i.clone(), terms[3].clone()],
                        vec![relations[0], relations[2]],
                    )
                }
                _ => quantifier.clone(),
            };
            [i, j].iter().all(|it| !rest.walk().contains(it) || spans(&rest, it, range))
        };
        let is_last = |it: &Term| it.parts().last() == Some(i);
        let is_distinct = i != j
            && swapped == right
            && left.iter().all(is_last)
            && self.quantifiers.iter().all(is_fit);
        is_distinct.then(|| left.iter().map(|it| it.replace(i, range)).collect())
    }

    /// Whether leaving out every index keeps the meaning.
    pub(super) fn is_elementwise(&self, claim: &Term) -> bool {
        let has_indexes = |term: &&Term| !self.all_uses(term).is_empty();
        let indexed: Vec<_> = claim.parts().iter().filter(has_indexes).collect();
        // The members of a list are not compared with each other.
        if let ([Term::Apply(",", items)], Term::Chain(..)) = (&indexed[..], claim) {
            return !self.has_bare_index(claim) && items.iter().all(|it| self.is_elementwise(it));
        }
        let names: Vec<_> = claim
            .walk()
            .into_iter()
            .map(|it| (it, self.uses(it)))
            .filter(|it| !it.1.is_empty())
            .collect();
        let Some((_, longest)) = names.iter().max_by_key(|it| it.1.len()) else { return true };
        let first = |it: &Use| it.range.as_ref().and_then(|it| it.ends()?.0.integer()).unwrap_or(1);
        let pairs_up = |(name, uses): &(&Term, Vec<Use>)| {
            let is_whole = self.find(name).is_some_and(|it| {
                it.1.iter().filter(|it| it.ends().is_none()).count() == uses.len()
            });
            is_whole
                && uses
                    .iter()
                    .zip(longest)
                    .all(|(a, b)| a.letter == b.letter && a.offset == 0 && first(a) == first(b))
        };
        let repeats_letter = longest.windows(2).any(|it| it[0].letter == it[1].letter);
        names.iter().all(pairs_up) && !repeats_letter && !self.has_bare_index(claim)
    }

    pub(super) fn has_bare_index(&self, term: &Term) -> bool {
        !self.bare_indexes(term).is_empty()
    }

    /// The indexes that stand outside any subscript, as in `P_i < i`.
    fn bare_indexes<'a>(&self, term: &'a Term) -> Vec<&'a Term> {
        match term {
            _ if self.is_index(term) => vec![term],
            Term::Name(..) => Vec::new(),
            _ => term.parts().iter().flat_map(|it| self.bare_indexes(it)).collect(),
        }
    }

    /// The subscripts of the first axis that an index runs along in this claim.
    pub(super) fn range_of(&self, letter: &Term, claim: &Term) -> Option<Term> {
        self.all_uses(claim).into_iter().find(|it| it.letter == *letter)?.range
    }

    /// The claim with each index counting from 0, so that `P_i < i` from `P_2` on is `P_{i + 2} < i + 2`.
    pub(super) fn shifted(&self, term: &Term, claim: &Term) -> Option<Term> {
        let (letter, offset) = term.split_offset();
        if self.is_index(letter) {
            let first =
                self.range_of(letter, claim).map_or(Some(1), |it| it.ends()?.0.integer())?;
            self.all_uses(claim).iter().find(|it| it.letter == *letter)?;
            return Some(letter.plus(offset + first));
        }
        let parts: Option<_> = term.parts().iter().map(|it| self.shifted(it, claim)).collect();
        Some(term.with_parts(parts?))
    }
}

impl Variable {
    /// Whether the subscripts take in every item, as `i` and `1..N` do.
    pub(super) fn is_covered_by(
        &self,
        subscripts: &[Term],
        is_index: impl Fn(&Term) -> bool,
    ) -> bool {
        let covers = |(at, it): (usize, &Term)| match it.ends() {
            // Prose leaves out the subscript of the round.
            Some(_) => {
                self.axes.iter().skip(at).any(|axis| axis.range.same_as(it))
                    || (self.is_string && at >= self.axes.len())
            }
            None => is_index(it),
        };
        let most = self.axes.len()
            + usize::from(self.is_string)
            + usize::from(
                self.in_cases && self.field.parts().len() > self.labels.len() + self.axes.len(),
            );
        subscripts.len() <= most && subscripts.iter().enumerate().all(covers)
    }
}

/// Whether a quantifier gives an index just this range.
fn spans(quantifier: &Term, letter: &Term, range: &Term) -> bool {
    let Term::Chain(terms, relations) = quantifier else { return false };
    let strictness = |relation: &str| i128::from(relation == "<");
    match (&terms[..], &relations[..]) {
        ([first, middle, last], [a @ ("<" | "<="), b @ ("<" | "<=")])
            if middle.items().contains(letter) =>
        {
            Term::range(first.plus(strictness(a)), last.plus(-strictness(b))).same_as(range)
        }
        ([_, Term::Apply("{}", members)], ["in"]) => {
            matches!(&members[..], [all] if all.same_as(range))
        }
        _ => false,
    }
}

/// The format does not number a string's characters, so `1 ≤ j ≤ W` is taken to mean them all.
fn starts_at_one(quantifier: &Term) -> bool {
    matches!(quantifier, Term::Chain(terms, relations)
        if relations[..] == ["<=", "<="] && terms[0].integer() == Some(1) && terms[2].split_offset().1 == 0)
}
