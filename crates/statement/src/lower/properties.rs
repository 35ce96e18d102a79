//! Claims in words: distinct, sorted, a permutation and the like.

use super::Scope;
use crate::formula::Term;
use crate::layout::Variable;

/// How many single values may be compared pair by pair.
const MAX_PAIRWISE: usize = 8;

impl Scope<'_> {
    pub(super) fn property(&self, claim: &Term) -> Option<Vec<Term>> {
        if let Some(tuple) = self.says_distinct(claim) {
            return self.distinct(&Term::Apply("()", tuple));
        }
        if let Some((subject, members)) = self.says_member(claim) {
            return self.member(&subject, &members);
        }
        let Term::Apply(name, arguments) = claim else { return self.formula(claim) };
        let call =
            |function, name: &Term| Some(Term::Apply(function, vec![self.sequence(name)?.term()]));
        Some(match (*name, &arguments[..]) {
            // `graphs` completes these, once the bounds tell which values are the edges.
            ("tree" | "connected" | "simple" | "loopless" | "single" | "acyclic", []) => {
                vec![claim.clone()]
            }
            ("string" | "alphabet" | "character" | "class", _) => self.text(name, arguments)?,
            ("least", [name, least]) => {
                vec![Term::Apply("least", vec![self.plain(name)?, least.clone()])]
            }
            ("prime", [name]) => vec![Term::Apply("prime", vec![self.plain(name)?])],
            ("distinct", [names]) => self.distinct(names)?,
            ("differ", [names]) => self.pairwise(names.items(), "!=")?,
            ("equal", [Term::Apply("length", names)]) => {
                let lengths =
                    names[0].items().iter().map(|it| Term::Apply("length", vec![it.clone()]));
                self.pairwise(&lengths.collect::<Vec<_>>(), "=")?
            }
            ("equal", [names]) => self.pairwise(names.items(), "=")?,
            ("sorted", [Term::Apply(",", names)]) => self.in_order(names, "<=")?,
            ("increasing", [Term::Apply(",", names)]) => self.in_order(names, "<")?,
            ("sorted", [name]) => vec![call("sorted", name)?],
            ("increasing", [name]) => vec![call("sorted", name)?, call("distinct", name)?],
            ("decreasing", [name]) => self.neighbours(name, ">")?,
            ("reversed", [name]) => self.neighbours(name, ">=")?,
            ("permutation", [name, values @ ..]) => self.permutation(name, values)?,
            ("exists", [condition]) => self.exists(condition)?,
            _ => self.formula(claim)?,
        })
    }

    /// The variable, if the name is one sequence of numbers that `distinct` and `sorted` range over.
    fn sequence(&self, name: &Term) -> Option<&Variable> {
        let variable = self.whole(name).filter(|it| !it.is_string)?;
        (self.depth(name, false)?.0 == 1).then_some(variable)
    }

    fn distinct(&self, names: &Term) -> Option<Vec<Term>> {
        let tuple: Vec<Term> = match names {
            Term::Apply("pairs", _) => self.only_pairs()?.map(Variable::term).to_vec(),
            Term::Apply("elements", inner) if self.depth(&inner[0], true)?.0 == 1 => {
                vec![self.plain(names)?]
            }
            // Of `a_i` and `b_i`, it could mean in each round or in all of them.
            Term::Apply(",", names) => {
                let is_single = |it: &Term| self.depth(it, false).is_some_and(|it| it.0 == 0);
                let has_subscript = |it: &Term| {
                    !self.uses(it).is_empty() || it.parts().iter().any(|it| it.ends().is_some())
                };
                let is_clear = |it: &Term| {
                    is_single(it)
                        || (it.stem().is_some()
                            && !has_subscript(it)
                            && self.whole(it).is_some_and(|it| it.dimensions() == 0))
                };
                return names.iter().all(is_clear).then(|| self.pairwise(names, "!="))?;
            }
            _ => {
                let names = names.under("()").unwrap_or(std::slice::from_ref(names));
                names
                    .iter()
                    .map(|it| self.sequence(it).map(Variable::term))
                    .collect::<Option<_>>()?
            }
        };
        Some(vec![Term::Apply("distinct", tuple)])
    }

    /// The two values of the only repeat, which "the points" must mean.
    fn only_pairs(&self) -> Option<[&Variable; 2]> {
        let repeated: Vec<_> =
            self.layout.variables.iter().filter(|it| !it.axes.is_empty()).collect();
        let [x, y] = repeated[..] else { return None };
        (x.axes == y.axes && x.dimensions() + y.dimensions() == 0).then_some([x, y])
    }

    fn pairwise(&self, terms: &[Term], relation: &'static str) -> Option<Vec<Term>> {
        (2..=MAX_PAIRWISE).contains(&terms.len()).then_some(())?;
        let pairs = (0..terms.len()).flat_map(|a| (a + 1..terms.len()).map(move |b| (a, b)));
        let each = pairs.map(|(a, b)| {
            self.formula(&Term::compare(terms[a].clone(), relation, terms[b].clone()))
        });
        Some(each.collect::<Option<Vec<_>>>()?.concat())
    }

    fn in_order(&self, names: &[Term], relation: &'static str) -> Option<Vec<Term>> {
        self.formula(&Term::Chain(names.to_vec(), vec![relation; names.len() - 1]))
    }

    fn neighbours(&self, name: &Term, relation: &'static str) -> Option<Vec<Term>> {
        let variable =
            self.sequence(name).filter(|it| it.dimensions() <= 1 && !self.layout.declares("i"))?;
        let [this, next] =
            [0, 1].map(|it| Term::Name(variable.name.clone(), vec![Term::name("i").plus(it)]));
        Some(vec![Term::compare(this, relation, next)])
    }

    fn permutation(&self, name: &Term, values: &[Term]) -> Option<Vec<Term>> {
        let variable = self.sequence(name).filter(|it| it.dimensions() <= 1)?;
        let count = variable.axes.last()?.range.count()?;
        let range = match values {
            [] => Term::range(Term::number(1), count.clone()),
            [first, last] => Term::range(first.clone(), last.clone()),
            [Term::Apply("{}", members)] if members.len() == 1 => members[0].clone(),
            _ => values[0].clone(),
        };
        let (first, last) =
            range.ends().filter(|_| range.count().is_some_and(|it| it.same_as(&count)))?;
        let bounds = Term::Chain(
            vec![self.plain(first)?, variable.term(), self.plain(last)?],
            vec!["<="; 2],
        );
        Some(vec![bounds, Term::Apply("distinct", vec![variable.term()])])
    }

    /// "There is an `i` such that `T_i = 3`".
    fn exists(&self, condition: &Term) -> Option<Vec<Term>> {
        let Term::Chain(sides, relations) = condition else { return None };
        let [name, value] = &sides[..] else { return None };
        let function = match relations[0] {
            _ if !value.is_constant() => return None,
            "=" => {
                let count = Term::Apply("count", sides.clone());
                return self.formula(&Term::compare(count, ">=", Term::number(1)));
            }
            ">" | ">=" => "max",
            "<" | "<=" => "min",
            _ => return None,
        };
        self.formula(&Term::compare(
            Term::Apply(function, vec![name.clone()]),
            relations[0],
            value.clone(),
        ))
    }
}

/// "Positive" is a constraint only of a value that has no lower bound as strong.
pub(super) fn drop_weaker_bounds(constraints: &mut [Option<Vec<Term>>]) {
    let all: Vec<Term> = constraints.iter().flatten().flatten().cloned().collect();
    for constraints in constraints.iter_mut().flatten() {
        *constraints = std::mem::take(constraints)
            .into_iter()
            .filter_map(|constraint| {
                let Some([name, least]) = constraint.under("least") else {
                    return Some(constraint);
                };
                let implies = |other: &Term| {
                    matches!(other, Term::Chain(terms, relations)
                    if relations.iter().all(|it| it.starts_with('<'))
                        && terms[0].integer() >= least.integer()
                        && terms.iter().flat_map(Term::items).any(|it| it == name))
                };
                (!all.iter().any(implies)).then(|| Term::compare(least.clone(), "<=", name.clone()))
            })
            .collect();
    }
}
