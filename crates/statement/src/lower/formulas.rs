//! Comparisons and arithmetic, with the description's names.

use super::Scope;
use crate::formula::Term;
use crate::layout::Variable;

/// How a formula's subscripts are written.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Indexes {
    LeftOut,
    Kept,
}

impl Scope<'_> {
    /// A comparison, or logic over comparisons.
    pub(super) fn formula(&self, claim: &Term) -> Option<Vec<Term>> {
        if self.is_elementwise(claim) {
            return Some(with_signed_bounds(self.logic(claim, Indexes::LeftOut)?));
        }
        // A free index is a name that is declared nowhere.
        let is_taken = |name: &&Term| self.uses(name).iter().any(|it| !self.is_index(&it.letter));
        if claim.walk().iter().any(is_taken) {
            return None;
        }
        let exact = self.logic(&self.shifted(claim, claim)?, Indexes::Kept)?;
        let loose = self.without_index(claim).filter(|it| self.is_elementwise(it));
        Some(
            loose
                .and_then(|it| self.logic(&it, Indexes::LeftOut))
                .into_iter()
                .chain([exact])
                .collect(),
        )
    }

    /// `1 ≤ P_i < i` implies `1 ≤ P_i < N`, which gives `P` the bounds that every value needs.
    fn without_index(&self, claim: &Term) -> Option<Term> {
        let Term::Chain(terms, relations) = claim else { return None };
        let mut terms = terms.clone();
        for at in [0, terms.len() - 1] {
            let Some(letter) = terms[at].walk().into_iter().find(|it| self.is_index(it)) else {
                continue;
            };
            if self.has_bare_index(&terms[at]) {
                let range = self.range_of(letter, claim)?;
                let (first, last) = range.ends()?;
                let value = |number| terms[at].replace(letter, &Term::number(number)).value(0);
                let rises = value(1)? < value(2)? && value(2)? < value(60)?;
                let falls = value(1)? > value(2)? && value(2)? > value(60)?;
                (rises || falls).then_some(())?;
                let bound = terms[at].replace(letter, if rises == (at > 0) { last } else { first });
                let (base, offset) = bound.split_offset();
                terms[at] = bound.integer().map_or_else(|| base.plus(offset), Term::number);
            }
        }
        relations
            .iter()
            .all(|it| it.starts_with('<'))
            .then(|| Term::Chain(terms, relations.clone()))
    }

    fn logic(&self, claim: &Term, indexes: Indexes) -> Option<Term> {
        let (terms, relations) = match claim {
            Term::Chain(terms, relations) => (terms, relations),
            Term::Apply("and" | "or" | "if", _) => {
                let parts = if claim.under("and").is_some() {
                    claim.conjuncts()
                } else {
                    claim.parts().to_vec()
                };
                let parts =
                    parts.iter().filter(|it| **it != Term::TRUE).map(|it| self.logic(it, indexes));
                let parts: Vec<_> = parts.collect::<Option<_>>()?;
                return match (claim, parts.len()) {
                    (Term::Apply("if", _), ..2) | (_, 0) => None,
                    (_, 1) => parts.into_iter().next(),
                    _ => Some(claim.with_parts(parts)),
                };
            }
            _ => return None,
        };
        // `N ≤ 200,500` is not two bounds.
        if terms.iter().any(|it| it.items().iter().filter(|it| it.is_constant()).count() > 1) {
            return None;
        }
        let lowered = terms.iter().enumerate().map(|(at, term)| {
            // Rounding down changes nothing for the upper bound of a whole number.
            let may_round = at > 0 && at == relations.len() && relations[at - 1] == "<=";
            self.value(term, indexes, may_round)
        });
        Some(Term::Chain(lowered.collect::<Option<_>>()?, relations.clone()))
    }

    pub(super) fn plain(&self, term: &Term) -> Option<Term> {
        self.value(term, Indexes::LeftOut, false)
    }

    fn value(&self, term: &Term, indexes: Indexes, may_round: bool) -> Option<Term> {
        let each = |parts: &[Term], may_round| -> Option<Vec<Term>> {
            parts.iter().map(|it| self.value(it, indexes, may_round)).collect()
        };
        let Term::Apply(operator, parts) = term else {
            return match term {
                Term::Name(..) => self.name(term, indexes),
                Term::Number(_) | Term::Text(_) => Some(term.clone()),
                _ => None,
            };
        };
        Some(match (*operator, &parts[..]) {
            ("*", [Term::Number(digits), power]) if digits.contains('.') => scaled(digits, power)?,
            ("/", _) if !may_round && !term.divides_exactly() => return None,
            ("floor", [Term::Apply("/", sides)]) => Term::Apply("/", each(sides, false)?),
            ("ceil", [Term::Apply("/", sides)]) => {
                let [above, below] = <[Term; 2]>::try_from(each(sides, false)?).ok()?;
                let above = match below.integer() {
                    Some(number) => above.plus(number - 1),
                    None => Term::Apply("+", vec![above, below.clone()]).plus(-1),
                };
                Term::Apply("/", vec![above, below])
            }
            ("length" | "abs", [name]) if self.length(name).is_some() => self.length(name)?,
            ("sum" | "total" | "count" | "min" | "max", [inner, ..])
                if parts.len() == 1 || !operator.starts_with('m') =>
            {
                self.fold(operator, inner, &parts[1..])?
            }
            ("overall", [Term::Apply("sum", inner)]) => self.fold("total", &inner[0], &[])?,
            ("first", [name]) => {
                Term::Name(self.sole_string(name)?.name.clone(), vec![Term::number(0)])
            }
            ("last", [name]) => {
                Term::Name(self.sole_string(name)?.name.clone(), vec![self.length(name)?.plus(-1)])
            }
            ("elements", [name]) => self.whole(name).filter(|it| it.dimensions() > 0)?.term(),
            ("array", []) => self.whole(term)?.term(),
            ("min" | "max", _) => Term::Apply(operator, each(parts, may_round)?),
            (
                "+" | "-" | "*" | "/" | "%" | "^" | "neg" | "abs" | "," | "()" | "{}" | ".."
                | "decimals",
                _,
            ) => Term::Apply(operator, each(parts, false)?),
            _ => return None,
        })
    }

    fn name(&self, name: &Term, indexes: Indexes) -> Option<Term> {
        let Some((variable, subscripts)) = self.find(name) else {
            if self.is_index(name) {
                return (indexes == Indexes::Kept).then(|| name.clone());
            }
            // `HW` is a product.
            let letters = name.plain_name().filter(|it| it.len() == 2)?.chars();
            let factors =
                letters.map(|it| self.find(&Term::name(&it.to_string())).map(|it| it.0.term()));
            return Some(Term::Apply("*", factors.collect::<Option<_>>()?));
        };
        // A string is compared as a whole, which a description cannot do.
        if variable.is_string && subscripts.len() <= variable.axes.len() {
            return None;
        }
        if subscripts.is_empty() || (indexes == Indexes::LeftOut && self.whole(name).is_some()) {
            return Some(variable.term());
        }
        // An array in a repeat takes no index for the round, so only its dimensions may differ.
        let rounds = variable.axes.iter().filter(|it| it.repeat.is_some()).count();
        let fits = subscripts.len() == variable.axes.len() + usize::from(variable.is_string);
        (fits && (rounds == 0 || variable.dimensions() == 0) && variable.variant.is_none())
            .then_some(())?;
        let index = |(at, subscript): (usize, &Term)| {
            let first = variable.axes.get(at).map_or(Some(1), |it| it.range.ends()?.0.integer())?;
            subscript.ends().is_none().then_some(())?;
            Some(self.value(subscript, indexes, false)?.plus(-first))
        };
        Some(Term::Name(
            variable.name.clone(),
            subscripts.iter().enumerate().map(index).collect::<Option<_>>()?,
        ))
    }

    /// The variable, if the name means all its values or any one of them.
    pub(super) fn whole(&self, name: &Term) -> Option<&Variable> {
        let only = |is: fn(&&Variable) -> bool| {
            let mut all = self.layout.variables.iter().filter(is);
            all.next().filter(|_| all.next().is_none())
        };
        match name {
            Term::Apply("string" | "strings", _) => return only(|it| it.is_string),
            Term::Apply("array", _) => return only(|it| !it.axes.is_empty()),
            _ => {}
        }
        let (variable, subscripts) = self.find(name)?;
        let is_index = |it: &Term| self.is_index(it) || matches!(it.plain_name(), Some("i" | "j"));
        variable.is_covered_by(&subscripts, is_index).then_some(variable)
    }

    fn sole_string(&self, name: &Term) -> Option<&Variable> {
        self.whole(name).filter(|it| it.is_string && it.dimensions() == 1)
    }

    fn length(&self, name: &Term) -> Option<Term> {
        let variable = self.whole(name).filter(|it| it.is_string)?;
        Some(Term::Apply("len", vec![variable.term()]))
    }

    /// A sum, a count or an extreme. Each `sum` of a description runs over one repeat or one array.
    fn fold(&self, operator: &'static str, inner: &Term, rest: &[Term]) -> Option<Term> {
        let rest: Vec<_> = rest.iter().filter(|it| **it != Term::TRUE).cloned().collect();
        if let ("total", [other]) = (operator, &rest[..]) {
            return Some(Term::Apply(
                ",",
                vec![self.fold(operator, inner, &[])?, self.fold(operator, other, &[])?],
            ));
        }
        let is_total = operator == "total" || (self.is_overall && operator == "sum");
        let value = match operator {
            "count" => self.whole(inner)?.term(),
            _ => self.is_elementwise(inner).then(|| self.plain(inner))??,
        };
        let (depth, in_cases) = self.depth(inner, operator == "count")?;
        let times = depth + usize::from(in_cases && (is_total || depth == 0));
        if operator == "count" {
            let is_text = self.whole(inner).is_some_and(|it| it.is_string);
            let counted = match &rest[0] {
                Term::Text(text) if !is_text && text.parse::<u8>().is_ok() => {
                    Term::Number(text.clone())
                }
                Term::Number(digits) if is_text => Term::Text(digits.clone()),
                other => self.plain(other)?,
            };
            return (depth == 1).then(|| Term::Apply("count", vec![value, counted]));
        }
        let operator = if is_total { "sum" } else { operator };
        let folded = (0..times).fold(value, |term, _| Term::Apply(operator, vec![term]));
        (times > 0 || is_total).then_some(folded)
    }

    /// How many repeats and arrays lie around a value in one test case, and whether it is in one.
    pub(super) fn depth(&self, term: &Term, of_characters: bool) -> Option<(usize, bool)> {
        let is_name =
            term.stem().is_some() || matches!(term, Term::Apply("string" | "strings" | "array", _));
        if !is_name {
            // An inner sum has already run over its range.
            let is_fold = term.under("sum").is_some();
            let inner: Option<Vec<_>> =
                term.parts().iter().map(|it| self.depth(it, of_characters)).collect();
            return inner?.into_iter().max().or(Some((0, false))).filter(|_| !is_fold);
        }
        let Some(variable) = self.whole(term) else {
            return self
                .name(term, Indexes::LeftOut)
                .map(|_| (0, self.layout.variables.iter().any(|it| it.in_cases)));
        };
        let subscripts = self.find(term).map(|it| it.1).unwrap_or_default();
        let repeats = variable.axes.iter().filter(|it| it.repeat.is_some()).count();
        let dimensions = variable.dimensions() - usize::from(variable.is_string && !of_characters);
        // `A_{i,1}, …, A_{i,M}` is one row, and so are the characters of `S_i`.
        let is_row = match subscripts.iter().position(|it| it.ends().is_some()) {
            Some(at) => at > 0 || (subscripts.len() < variable.axes.len() && variable.is_array()),
            None => {
                dimensions > 0
                    && (1..variable.axes.len() + usize::from(variable.is_string && of_characters))
                        .contains(&subscripts.len())
            }
        };
        match (is_row, variable.is_string && !of_characters) {
            (true, _) => (dimensions == 1).then_some((1, variable.in_cases)),
            // The strings of a matrix have one length.
            (_, true) if dimensions > 0 => None,
            _ => Some((repeats + usize::from(dimensions > 0), variable.in_cases)),
        }
    }
}

/// `2.5 × 10^5` as a whole number.
fn scaled(digits: &str, power: &Term) -> Option<Term> {
    let (whole, fraction) = digits.split_once('.')?;
    let number = format!("{whole}{fraction}").parse::<i64>().ok()?;
    let divisor = 10_i128.checked_pow(fraction.len().try_into().ok()?)?;
    let product = i128::from(number).checked_mul(power.integer()?)?;
    (product % divisor == 0).then(|| Term::number(product / divisor))
}

/// `|x| ≤ 9` is better written `-9 <= x <= 9`.
fn with_signed_bounds(claim: Term) -> Vec<Term> {
    let Term::Chain(terms, relations) = &claim else { return vec![claim] };
    let (relation, bound) = (relations[relations.len() - 1], &terms[terms.len() - 1]);
    let inner =
        |it: &Term| it.under("abs").map(|it| it[0].clone()).filter(|it| it.stem().is_some());
    let names: Option<Vec<_>> = terms[terms.len() - 2].items().iter().map(inner).collect();
    let Some(names) = names.filter(|_| relation.starts_with('<')) else { return vec![claim] };
    let least = match bound.under("*") {
        Some([factor, rest]) => {
            Term::Apply("*", vec![Term::Apply("neg", vec![factor.clone()]), rest.clone()])
        }
        _ => Term::Apply("neg", vec![bound.clone()]),
    };
    let bounds = Term::Chain(vec![least, Term::join(",", names), bound.clone()], vec![relation; 2]);
    let is_all = terms.len() == 2
        || (terms.len() == 3 && terms[0].integer() == Some(0) && relations[0] == "<=");
    if is_all { vec![bounds] } else { vec![bounds, claim] }
}
