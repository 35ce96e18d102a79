//! Finds the big integers: names whose constant bounds pass 64 bits.

use std::collections::{BTreeMap, HashMap};

use super::compiler::Compiler;
use super::expressions::Typed;
use super::logic::Clause;
use crate::big::{self, Big, LIMB_DIGITS, MINUS, NINE, Numeral, ZERO};
use crate::error::{Result, refuse};
use crate::operator::Operator;
use crate::schema::{Expr, Format, Kind, Predicate, ROOT, Relation, Span, VarId};
use crate::syntax::{Constraint, Form, Link, Term};

const MAX_DIGITS: usize = 2_000_000;
/// The budget for all the bounds of a description, in digits written and limbs multiplied.
const MAX_WORK: usize = 40_000_000;
/// How many comparisons between names a bound is carried through.
const MAX_ROUNDS: usize = 8;

/// A bound, and the constraint that gives it.
type Bound = (Numeral, Span);

#[derive(Default)]
pub(super) struct Bigs<'a> {
    /// The least and the greatest value of each big integer.
    bounds: HashMap<&'a str, [Bound; 2]>,
    /// The value of each constant in a chain, by its place in the description.
    constants: HashMap<Span, Numeral>,
    work: usize,
}

impl<'a> Bigs<'a> {
    pub(super) fn find(compiler: &Compiler<'a>, clauses: &[Clause<'_, 'a>]) -> Result<Self> {
        let (mut bigs, mut links) = (Self::default(), Vec::new());
        for clause in clauses {
            let parts = clause.excuses.iter().map(|(excuse, _)| *excuse).chain([clause.body]);
            for term in parts.flat_map(Constraint::terms).filter(|term| term.is_constant()) {
                if let Some(value) = bigs.evaluate(term)? {
                    bigs.constants.insert(term.span.clone(), value.numeral());
                }
            }
            if let (Constraint::Chain(chain), []) = (clause.body, &clause.excuses[..]) {
                links.extend(chain.links().into_iter().map(|link| (link, clause.span)));
                // Up to half of the links are fallbacks, which seldom become rules.
                compiler.check_room(links.len() / 2, clause.span)?;
            }
        }
        let found = bigs.constant_bounds(compiler, &links)?;
        let is_big =
            |(bound, _): &Bound| big::small(bound).is_none_or(|it| i64::try_from(it).is_err());
        for (name, ends) in found {
            let Some((_, span)) = ends.iter().flatten().find(|it| is_big(it)) else { continue };
            let [Some(low), Some(high)] = ends.clone() else {
                let hint =
                    format!("a big integer has two constant bounds, as in `1 <= {name} < 10^100`");
                return refuse(
                    span,
                    format!("`{name}` may not fit 64 bits, and lacks a bound"),
                    hint,
                );
            };
            if big::compare(&low.0, &high.0).is_gt() {
                let message = format!("no input is possible: this leaves no value for `{name}`");
                return refuse(span, message, "it contradicts itself or another constraint");
            }
            bigs.bounds.insert(name, [low, high]);
        }
        Ok(bigs)
    }

    /// The bounds of each whole number's name. Another name lends its bound only where there is no
    /// other, as a fallback does: `1 <= A <= N` says nothing of N if A is empty.
    fn constant_bounds(
        &mut self,
        compiler: &Compiler<'a>,
        links: &[(Link<'_, 'a>, &Span)],
    ) -> Result<BTreeMap<&'a str, [Option<Bound>; 2]>> {
        let whole_name = |term: &Term<'a>| match term.form {
            Form::Name(name, ref indexes) if indexes.is_empty() && compiler.is_declared(name) => {
                let is_plain = compiler.format_of(name) == Format::Plain;
                (is_plain && compiler.kind_of(name).0 == Kind::Number).then_some(name)
            }
            _ => None,
        };
        let mut found: BTreeMap<&str, [Option<Bound>; 2]> = BTreeMap::new();
        for round in 0..MAX_ROUNDS {
            for (link, span) in
                links.iter().filter(|(it, _)| round > 0 || it.is_direct || !it.joins_ends)
            {
                for (subject, end, other, margin) in bounds_of(link) {
                    let Some(name) = whole_name(subject) else { continue };
                    let lent = || {
                        Some(found.get(whole_name(other).filter(|_| round > 0)?)?[end].clone()?.0)
                    };
                    let bound = self.constants.get(&other.span).cloned().or_else(lent);
                    let known = &mut found.entry(name).or_default()[end];
                    let Some(bound) = bound.filter(|_| round == 0 || known.is_none()) else {
                        continue;
                    };
                    self.spend(bound.len(), span)?;
                    let bound = big::shifted(&bound, margin);
                    if known
                        .as_ref()
                        .is_none_or(|(it, _)| big::compare(&bound, it).is_gt() == (end == 0))
                    {
                        *known = Some((bound, (*span).clone()));
                    }
                }
            }
        }
        Ok(found)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.bounds.is_empty()
    }

    pub(super) fn bounds(&self, name: &str) -> Option<&[Bound; 2]> {
        self.bounds.get(name)
    }

    /// The value of a whole constant that is made with `+ - * ^`.
    fn evaluate(&mut self, term: &Term) -> Result<Option<Big>> {
        let span = &term.span;
        let (operator, sides) = match &term.form {
            Form::Number(number) => return Ok(Some((*number).into())),
            Form::Decimal(digits, exponent @ 0..) => {
                let scale = self.power(&10.into(), *exponent as u128, span)?;
                return self.times(&scale, &Big::of(&big::numeral(digits)), span).map(Some);
            }
            Form::Binary(operator, sides) => (operator, sides),
            _ => return Ok(None),
        };
        let (Some(left), Some(right)) = (self.evaluate(&sides[0])?, self.evaluate(&sides[1])?)
        else {
            return Ok(None);
        };
        self.spend((left.limbs() + right.limbs()) * LIMB_DIGITS, span)?;
        Ok(match operator {
            Operator::Add => Some(left.plus(&right)),
            Operator::Subtract => Some(left.plus(&right.negated())),
            Operator::Multiply => Some(self.times(&left, &right, span)?),
            Operator::Power => match big::small(&right.numeral()).map(u128::try_from) {
                Some(Ok(exponent)) => Some(self.power(&left, exponent, span)?),
                _ => None,
            },
            _ => None,
        })
    }

    fn power(&mut self, base: &Big, exponent: u128, span: &Span) -> Result<Big> {
        if exponent == 0 {
            return Ok(1.into());
        }
        let root = self.power(base, exponent / 2, span)?;
        let square = self.times(&root, &root, span)?;
        if exponent % 2 == 1 { self.times(&square, base, span) } else { Ok(square) }
    }

    fn times(&mut self, left: &Big, right: &Big, span: &Span) -> Result<Big> {
        let digits = (left.limbs() + right.limbs()) * LIMB_DIGITS;
        if digits > MAX_DIGITS + 2 * LIMB_DIGITS {
            let hint = format!("the bound of a big integer has at most {MAX_DIGITS} digits");
            return refuse(span, "this number is too large", hint);
        }
        self.spend(digits + left.cost_of_times(right), span)?;
        Ok(left.times(right))
    }

    fn spend(&mut self, work: usize, span: &Span) -> Result<()> {
        self.work = self.work.saturating_add(work);
        if self.work > MAX_WORK {
            let hint = "use fewer such bounds, or powers of ten";
            return refuse(span, "the bounds of the big integers take too long to work out", hint);
        }
        Ok(())
    }
}

/// What a link says of each side: the side, which of its ends is bounded (0 is the low one), the
/// term that bounds it, and what is added to that term.
fn bounds_of<'t, 'a>(link: &Link<'t, 'a>) -> Vec<(&'t Term<'a>, usize, &'t Term<'a>, i128)> {
    let at_most = |less, more, margin: i128| [(less, 1, more, -margin), (more, 0, less, margin)];
    let (left, right, margin) = (link.left, link.right, matches!(link.symbol, "<" | ">").into());
    match link.symbol {
        "<" | "<=" => at_most(left, right, margin).to_vec(),
        ">" | ">=" => at_most(right, left, margin).to_vec(),
        "=" => [at_most(left, right, 0), at_most(right, left, 0)].concat(),
        _ => Vec::new(),
    }
}

impl<'a> Compiler<'a> {
    /// Lowers a side of a comparison, if it is a big integer or a constant beyond 128 bits.
    pub(super) fn big(&self, term: &Term) -> Option<Typed> {
        if let Form::Name(name, indexes) = &term.form {
            let var = *self.names.get(name)?;
            let variable = &self.schema.variables[var];
            return (variable.is_big() && indexes.is_empty())
                .then(|| Typed::number(Expr::BigVar(var), variable.block));
        }
        let numeral = self.bigs.constants.get(&term.span)?;
        big::small(numeral).is_none().then(|| Typed::number(Expr::BigNumber(numeral.clone()), ROOT))
    }

    /// Resolves a name that must not be a big integer.
    pub(super) fn resolve_small(&self, name: &str, span: &Span) -> Result<VarId> {
        let var = self.resolve(name, span)?;
        if self.schema.variables[var].is_big() {
            let hint = format!(
                "it may not fit 64 bits, so it can only be compared, or measured by `len({name})`"
            );
            return refuse(
                span,
                format!("`{name}` is a big integer, and takes part in no arithmetic"),
                hint,
            );
        }
        Ok(var)
    }

    /// Adds the rules that make each big integer's characters a number within its bounds.
    pub(super) fn bound_bigs(&mut self) -> Result<()> {
        for var in 0..self.schema.variables.len() {
            let variable = &self.schema.variables[var];
            let Some([low, high]) = self.bigs.bounds(&variable.name).cloned() else { continue };
            let (block, axis, span) = (variable.block, variable.axis, variable.span.clone());
            let range = |low: i64, high: i64| [low, high].map(|end| Expr::Number(end.into()));
            let sign = big::is_negative(&low.0).then(|| range(MINUS, MINUS));
            let characters = sign.into_iter().chain([range(ZERO, NINE)]).collect();
            self.imply(Predicate::In(Expr::Var(var), characters), axis, &span)?;
            let lengths = big::lengths(&[low.0.clone(), high.0.clone()]);
            let lengths = lengths[0].union(lengths[1]);
            let lengths = vec![[lengths.low, lengths.high].map(Expr::Number)];
            self.imply(
                Predicate::In(self.schema.axes[axis].length.clone(), lengths),
                block,
                &span,
            )?;
            self.require(Predicate::Numeral(var), block, &span)?;
            let at_most = |left, right| Predicate::Compare(left, Relation::AtMost, right);
            self.require(at_most(Expr::BigNumber(low.0), Expr::BigVar(var)), block, &low.1)?;
            self.require(at_most(Expr::BigVar(var), Expr::BigNumber(high.0)), block, &high.1)?;
        }
        Ok(())
    }
}
