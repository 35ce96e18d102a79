//! Turns a statement's claims into the lines of a description. Whatever cannot be said exactly is
//! `None`, and the caller reports its sentence as unread.

mod formulas;
mod graphs;
mod indexes;
mod input;
mod lengths;
mod properties;
mod text;

use std::collections::BTreeMap;

use crate::formula::Term;
use crate::layout::{Layout, Line, Variable};

/// One way to settle what a format leaves open. The samples decide between them.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Reading {
    /// Rows of one array make a matrix, and characters in a row have no spaces between them.
    Usual,
    /// Each row is an array of its own, so that a constraint can speak of one row.
    RowByRow,
    SpacedCharacters,
    /// The numbers in a row are digits with no spaces between them.
    JoinedDigits,
}

impl Reading {
    pub(crate) const ALL: [Self; 4] =
        [Self::Usual, Self::RowByRow, Self::SpacedCharacters, Self::JoinedDigits];
}

/// Stands in the format for the length of a string, if the statement gave none that was read.
pub(crate) const UNKNOWN_LENGTH: &str = "length";

pub(crate) struct Lowered {
    /// The lines under `input:`, indented.
    pub(crate) input: Vec<String>,
    /// For each claim, its constraints.
    pub(crate) constraints: Vec<Option<Vec<Term>>>,
    /// The same, while they still hold the lengths of strings.
    pub(crate) stated: Vec<Option<Vec<Term>>>,
    pub(crate) variables: Vec<Variable>,
    pub(crate) shape: Shape,
}

/// What the format and the bounds alone make an input look like.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Shape {
    /// It has `N - 1` pairs of numbers up to `N`.
    Tree,
    Graph,
    Other,
}

/// What a claim is lowered in.
#[derive(Clone, Copy)]
struct Scope<'a> {
    layout: &'a Layout,
    reading: Reading,
    /// The row of the `one of` that is spoken of.
    variant: Option<usize>,
    /// Conditions on indexes alone, such as `1 ≤ i ≤ N` and `i ≠ j`.
    quantifiers: &'a [Term],
    /// Whether a sum runs over all the test cases.
    is_overall: bool,
}

pub(crate) fn lower(
    lines: &[Line],
    claims: &[Term],
    reading: Reading,
    is_directed: bool,
) -> Lowered {
    let mut layout = Layout::new(lines.to_vec());
    text::mark_strings(&mut layout, claims);
    input::make_matrices(&mut layout, reading, |it| lengths::is_fixed(it, claims));
    if claims.iter().flat_map(Term::walk).any(|it| it.under("query").is_some()) {
        name_variants_apart(&mut layout);
    }
    let scope =
        Scope { layout: &layout, reading, variant: None, quantifiers: &[], is_overall: false };
    let mut constraints: Vec<_> = claims.iter().map(|it| scope.sentence(it)).collect();
    let stated = constraints.clone();
    let lengths = lengths::take(&layout, &mut constraints);
    let shape = graphs::complete(&scope, &mut constraints, is_directed);
    properties::drop_weaker_bounds(&mut constraints);
    let input = input::print(&scope, &lengths).unwrap_or_default();
    Lowered { input, constraints, stated, shape, variables: layout.variables.clone() }
}

/// Rows of a `one of` that share a name share its constraints, so where the statement gives each
/// kind of query its own, `x` becomes `x1` and `x2`.
fn name_variants_apart(layout: &mut Layout) {
    let mut uses = BTreeMap::<String, usize>::new();
    for variable in &layout.variables {
        *uses.entry(variable.name.clone()).or_default() += 1;
    }
    for variable in layout.variables.iter_mut().filter(|it| uses[&it.name] > 1) {
        variable.name.extend(variable.variant.map(|it| (it + 1).to_string()));
    }
}

impl Scope<'_> {
    /// Claims that hold together, some of which may only say where the others hold.
    fn sentence(&self, claim: &Term) -> Option<Vec<Term>> {
        let (own, claims): (Vec<_>, Vec<_>) =
            claim.conjuncts().into_iter().partition(|it| self.is_quantifier(it));
        // A bound on a name that the format lacks is no quantifier, and must not vanish as one.
        let subscripts: Vec<_> = claim
            .walk()
            .into_iter()
            .filter(|it| it.stem().is_some())
            .flat_map(Term::parts)
            .collect();
        let is_used = |letter: &Term| {
            matches!(letter.plain_name(), Some("i" | "j"))
                || subscripts.iter().any(|it| it.walk().contains(&letter))
        };
        if !own.iter().flat_map(Term::walk).filter(|it| self.is_index(it)).all(is_used) {
            return None;
        }
        let quantifiers = [self.quantifiers, &own].concat();
        let scope = Scope { quantifiers: &quantifiers, ..*self };
        let lowered: Option<Vec<_>> = claims.iter().map(|it| scope.claim(it)).collect();
        Some(lowered?.concat())
    }

    fn claim(&self, claim: &Term) -> Option<Vec<Term>> {
        match (claim, claim.parts()) {
            (Term::Apply("percase", _), [claim]) => self.sentence(claim),
            (Term::Apply("overall", _), [claim]) => {
                Scope { is_overall: true, ..*self }.sentence(claim)
            }
            (Term::Apply("query", _), [kinds, claim]) => {
                let each =
                    |kind| Scope { variant: Some(self.variant_of(kind)?), ..*self }.sentence(claim);
                Some(kinds.items().iter().map(each).collect::<Option<Vec<_>>>()?.concat())
            }
            (Term::Apply("if", _), [condition, claim])
                if condition.conjuncts().iter().all(|it| self.is_quantifier(it)) =>
            {
                self.sentence(&Term::Apply("and", vec![condition.clone(), claim.clone()]))
            }
            _ if self.variant.is_some() || self.layout.variants.is_empty() => self.instances(claim),
            _ => self.in_every_variant(claim),
        }
    }

    /// A claim that names no kind of query holds for each kind that has all its names.
    fn in_every_variant(&self, claim: &Term) -> Option<Vec<Term>> {
        // `1 ≤ x, y ≤ N` is about `x` even where there is no `y`.
        let in_query = |term: &Term| {
            let has = |it: &Variable| it.variant.is_some() && it.field.stem() == term.stem();
            self.layout.variables.iter().any(has)
        };
        let is_list = |it: &&Term| it.under(",").is_some_and(|items| items.iter().any(in_query));
        if let (Term::Chain(..), Some(list)) = (claim, claim.parts().iter().find(is_list)) {
            let each =
                list.parts().iter().map(|it| self.in_every_variant(&claim.replace(list, it)));
            return Some(each.collect::<Option<Vec<_>>>()?.concat());
        }
        let scopes = (0..self.layout.variants.len()).map(|it| Scope { variant: Some(it), ..*self });
        let has_names = |scope: &Scope| {
            claim.walk().into_iter().filter(|it| in_query(it)).all(|it| scope.find(it).is_some())
        };
        let lowered: Vec<_> =
            scopes.filter(has_names).map(|it| it.instances(claim)).collect::<Option<_>>()?;
        (!lowered.is_empty()).then(|| lowered.concat())
    }

    /// "Type 2" and "the second kind" are one row only if the kinds are numbered from 1.
    fn variant_of(&self, kind: &Term) -> Option<usize> {
        let at = usize::try_from(kind.integer()? - 1).ok()?;
        let literal = self.layout.variants.get(at)?;
        literal.integer().is_none_or(|it| Some(it) == kind.integer()).then_some(at)
    }

    fn find(&self, name: &Term) -> Option<(&Variable, Vec<Term>)> {
        self.layout.find(name, self.variant)
    }
}
