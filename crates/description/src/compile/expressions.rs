//! Lowers parsed terms to expressions, checking their kinds and the axes along which they vary.

use super::compiler::Compiler;
use super::reals::{self, MAX_PLACES};
use super::strings::class;
use crate::Interval;
use crate::error::{Result, closest, refuse};
use crate::operator::{NoValue, Operator};
use crate::schema::{AxisId, Expr, Fold, FoldKind, Kind, Members, ROOT, Span, VarId, Variable};
use crate::syntax::{Form, Term};

const FUNCTIONS: [&str; 7] = ["sum", "count", "min", "max", "abs", "len", "border"];

#[derive(Clone)]
pub(super) struct Typed {
    pub(super) expr: Expr,
    pub(super) kind: Kind,
    /// The expression has a value at each item of this axis.
    pub(super) axis: AxisId,
    /// For a real, the expression gives the number times `10^places`.
    pub(super) places: u32,
}

impl Typed {
    pub(super) fn number(expr: Expr, axis: AxisId) -> Self {
        Self { expr, kind: Kind::Number, axis, places: 0 }
    }

    pub(super) fn of(var: VarId, variable: &Variable) -> Self {
        let (kind, axis, places) = (variable.kind, variable.axis, variable.places());
        Self { expr: Expr::Var(var), kind, axis, places }
    }
}

impl<'a> Compiler<'a> {
    /// Lowers a term that must be of `kind`, and no real.
    pub(super) fn lower_as(&mut self, term: &Term<'a>, kind: Kind) -> Result<Typed> {
        let typed = self.lower_scaled(term, kind)?;
        if typed.places > 0 {
            return refuse(&term.span, "this is not a whole number", "a real cannot stand here");
        }
        Ok(typed)
    }

    /// Lowers a term that must be of `kind`. Quoted text is read as a character or a word to suit.
    pub(super) fn lower_scaled(&mut self, term: &Term<'a>, kind: Kind) -> Result<Typed> {
        let constant =
            |value: i128| Ok(Typed { expr: Expr::Number(value), kind, axis: ROOT, places: 0 });
        match (&term.form, kind) {
            (Form::Text(text), Kind::Character) => match text.chars().collect::<Vec<_>>()[..] {
                [character] => constant(character as i128),
                _ => refuse(&term.span, "this is not one character", "for a choice, use `in`"),
            },
            (Form::Text(text), Kind::Word) => match self.word(text) {
                Some(word) => constant(word.into()),
                None => refuse(&term.span, "no value can be this word", "list it after `in`"),
            },
            _ => match self.lower(term)? {
                typed if typed.kind == kind => Ok(typed),
                typed => {
                    let message = format!("this is {}, and not {}", noun(typed.kind), noun(kind));
                    let hint = "only numbers have arithmetic, and text goes in quotes";
                    refuse(&term.span, message, hint)
                }
            },
        }
    }

    pub(super) fn lower(&mut self, term: &Term<'a>) -> Result<Typed> {
        let span = &term.span;
        match &term.form {
            Form::Number(number) => Ok(Typed::number(Expr::Number(*number), ROOT)),
            Form::Decimal(digits, exponent) => reals::constant(digits, *exponent, span),
            Form::Tuple(_) => {
                refuse(span, "a tuple is not a value", "compare it with another, by `=` or `!=`")
            }
            Form::Text(_) => {
                let hint =
                    "make the name text first, as in `S in \"a-z\"` or `D in {\"U\", \"D\"}`";
                refuse(span, "this is text, and not a number", hint)
            }
            Form::Set(_) => {
                refuse(span, "a set is not a value", "it goes after `in`, or in `count`")
            }
            Form::Name(name, indexes) => self.name(name, indexes, span),
            Form::Call(name, arguments) => self.call(name, arguments, span),
            Form::Binary(operator, sides) => {
                let left = self.lower_scaled(&sides[0], Kind::Number)?;
                let right = self.lower_scaled(&sides[1], Kind::Number)?;
                self.binary(left, *operator, right, span)
            }
        }
    }

    /// Applies an operator, and keeps count of the decimal places.
    fn binary(&self, left: Typed, operator: Operator, right: Typed, span: &Span) -> Result<Typed> {
        let (sides, places) = match (operator, &left.expr, &right.expr) {
            (Operator::Power, Expr::Number(10), &Expr::Number(exponent @ ..0))
                if left.places + right.places == 0 =>
            {
                return reals::constant("1", i64::try_from(exponent).unwrap_or(i64::MIN), span);
            }
            _ if left.places + right.places == 0 => ([left, right], 0),
            (Operator::Multiply, ..) => {
                let places = left.places + right.places;
                ([left, right], places)
            }
            (Operator::Power, _, &Expr::Number(exponent @ 0..=99)) if right.places == 0 => {
                let places = left.places * exponent as u32;
                ([left, right], places)
            }
            (Operator::Divide | Operator::Remainder | Operator::Power, ..) => {
                let hint =
                    "reals have `+ - *`, and powers such as `X^2`; multiply both sides instead";
                return refuse(span, "this would not be exact", hint);
            }
            _ => {
                let sides = self.aligned([left, right], span)?;
                let places = sides[0].places;
                (sides, places)
            }
        };
        if places > MAX_PLACES {
            return reals::too_many_places(span);
        }
        let [left, right] = sides;
        Ok(Typed { places, ..self.unscaled(left, operator, right, span)? })
    }

    /// Applies an operator to the whole numbers that the expressions give.
    pub(super) fn unscaled(
        &self,
        left: Typed,
        operator: Operator,
        right: Typed,
        span: &Span,
    ) -> Result<Typed> {
        let axis = self.common_axis(left.axis, right.axis, span)?;
        let result = match (&left.expr, &right.expr) {
            (Expr::Number(left), Expr::Number(right)) => operator.apply(*left, *right),
            // An operation that fails with 0 on the left, such as `/ 0`, fails with anything.
            (_, Expr::Number(right)) => operator.apply(0, *right).and(Err(NoValue::Unknown)),
            _ => Err(NoValue::Unknown),
        };
        let expr = match result {
            Ok(number) => Expr::Number(number),
            Err(NoValue::Illegal(reason)) => {
                let hint = "arithmetic is exact within 128 bits; only the bound of a big integer may pass them";
                return refuse(span, format!("this {reason}"), hint);
            }
            Err(_) => Expr::binary(left.expr, operator, right.expr),
        };
        Ok(Typed::number(expr, axis))
    }

    /// The deeper of two axes. It is an error unless one lies under the other.
    pub(super) fn common_axis(&self, one: AxisId, other: AxisId, span: &Span) -> Result<AxisId> {
        if self.schema.is_under(one.max(other), one.min(other)) {
            return Ok(one.max(other));
        }
        let message = "these belong to different repeats, or to arrays of different lengths";
        refuse(span, message, "say which values are meant, as in `max(A) <= min(B)` or `A[0]`")
    }

    fn call(&mut self, name: &str, arguments: &[Term<'a>], span: &Span) -> Result<Typed> {
        match (name, arguments) {
            ("abs", [inner]) => {
                let inner = self.lower_scaled(inner, Kind::Number)?;
                Ok(Typed { expr: Expr::Abs(Box::new(inner.expr)), ..inner })
            }
            ("len", [array]) => {
                let big = self.big(array).and_then(|it| it.expr.variable());
                let variable = &self.schema.variables[big.map_or_else(|| self.array(array), Ok)?];
                let length = self.schema.axes[variable.dimensions[0]].length.clone();
                Ok(Typed::number(length, variable.block))
            }
            ("border", [array]) => {
                let var = self.array(array)?;
                Ok(Typed { expr: Expr::Border(var), ..Typed::of(var, &self.schema.variables[var]) })
            }
            ("sum" | "min" | "max", [term]) => {
                let (kind, term) = match name {
                    "sum" => (FoldKind::Sum, self.lower_scaled(term, Kind::Number)?),
                    "min" => (FoldKind::Min, self.lower(term)?),
                    _ => (FoldKind::Max, self.lower(term)?),
                };
                self.fold(kind, term, span)
            }
            ("min" | "max", [first, others @ ..]) => {
                let operator = if name == "min" { Operator::Min } else { Operator::Max };
                let first = self.lower_scaled(first, Kind::Number)?;
                others.iter().try_fold(first, |result, other| {
                    let other = self.lower_scaled(other, Kind::Number)?;
                    self.binary(result, operator, other, span)
                })
            }
            ("count", [term, set]) => {
                let term = self.lower(term)?;
                let (members, axis) = self.members(set, &term)?;
                let varies = members.as_flattened().iter().any(|it| self.has_free_index(it));
                if varies || !self.schema.is_under(self.schema.enclosing(term.axis), axis) {
                    let hint = "count a fixed value, or one that comes once before the values";
                    return refuse(&set.span, "what is counted changes from value to value", hint);
                }
                self.fold(FoldKind::Count(members), term, span)
            }
            ("decimals", _) => {
                let hint = "write `decimals(X) = 3` or `decimals(X) <= 3`, on a line of its own";
                refuse(span, "`decimals` is not a value", hint)
            }
            ("count", _) => refuse(span, "`count` takes two things", "as in `count(A, {1..5})`"),
            _ if FUNCTIONS.contains(&name) => {
                refuse(span, format!("`{name}` takes one thing"), format!("as in `{name}(A)`"))
            }
            _ => {
                let all = FUNCTIONS.join(", ");
                let hint = match closest(name, FUNCTIONS) {
                    Some(known) => format!("did you mean `{known}`?"),
                    None => format!("there are {all}; leave the rest to a `--validator`"),
                };
                refuse(span, format!("there is no function `{name}`"), hint)
            }
        }
    }

    /// The variable of a term that must be a name without indexes.
    pub(super) fn bare(&self, term: &Term) -> Result<VarId> {
        match &term.form {
            Form::Name(name, indexes) if indexes.is_empty() => self.resolve_small(name, &term.span),
            _ => {
                let hint = "for each row apart, use `repeat N:` and `A[M]`";
                refuse(&term.span, "only a name can stand here", hint)
            }
        }
    }

    fn array(&self, term: &Term) -> Result<VarId> {
        let var = self.bare(term)?;
        if self.schema.variables[var].dimensions.is_empty() {
            let hint = "a string is one, as in `S[1..100]`";
            return refuse(&term.span, "this is not an array", hint);
        }
        Ok(var)
    }

    pub(super) fn fold(&mut self, kind: FoldKind, term: Typed, span: &Span) -> Result<Typed> {
        if term.axis == ROOT || self.has_free_index(&term.expr) {
            let hint = "it takes an array without indexes, or a name inside a repeat";
            return refuse(span, "this has only one value to range over", hint);
        }
        let (schema, over) = (&self.schema, term.axis);
        let (result, places) = if matches!(kind, FoldKind::Count(_)) {
            (Kind::Number, 0)
        } else {
            (term.kind, term.places)
        };
        let mut may_be_absent = false;
        schema.walk(&term.expr, &mut |part| {
            may_be_absent |= match *part {
                Expr::Var(var) | Expr::Cell { array: var, .. } => {
                    let variable = &schema.variables[var];
                    let repeat = &schema.axes[variable.block];
                    variable.presence.is_some()
                        || (repeat.presence.is_some() && !schema.is_under(over, variable.block))
                }
                Expr::Fold(id) => {
                    let Fold { kind, over, .. } = &schema.folds[id];
                    matches!(kind, FoldKind::Min | FoldKind::Max)
                        || schema.axes[*over].presence.is_some()
                }
                _ => matches!(part, Expr::Border(_)),
            }
        });
        let members = if let FoldKind::Count(members) = &kind { &members[..] } else { &[] };
        let variables = schema.mentions(members.as_flattened().iter().chain([&term.expr]));
        let (within, size, term_bounds) =
            (schema.enclosing(over), schema.group_size(over), Interval::ALL);
        let fold = Fold {
            kind,
            term: term.expr,
            places,
            over,
            within,
            size,
            variables,
            may_be_absent,
            term_bounds,
        };
        let same = |it: &Fold| {
            (&it.kind, &it.term, it.over, it.places) == (&fold.kind, &fold.term, over, places)
        };
        let id = schema.folds.iter().position(same).unwrap_or(schema.folds.len());
        if id == schema.folds.len() {
            self.schema.folds.push(fold);
        }
        Ok(Typed { expr: Expr::Fold(id), kind: result, axis: within, places })
    }

    /// Lowers a set, a character class or one value, to suit the `subject` that is looked up in it.
    /// Also returns the axis along which it varies.
    pub(super) fn members(&mut self, set: &Term<'a>, subject: &Typed) -> Result<(Members, AxisId)> {
        let ranges = match &set.form {
            Form::Set(members) => members.iter().map(|it| (&it.low, it.high.as_ref())).collect(),
            _ => vec![(set, None)],
        };
        let (mut members, mut axis) = (Vec::new(), ROOT);
        for (low, high) in ranges {
            if let (Form::Text(text), Kind::Character, None) = (&low.form, subject.kind, high) {
                let ranges = class(text, &low.span)?.into_iter();
                members.extend(ranges.map(|it| [it.low, it.high].map(Expr::Number)));
                continue;
            }
            let ends = [self.member(low, subject)?, self.member(high.unwrap_or(low), subject)?];
            for end in &ends {
                axis = self.common_axis(axis, end.axis, &set.span)?;
            }
            members.push(ends.map(|end| end.expr));
        }
        Ok((members, axis))
    }
}

fn noun(kind: Kind) -> &'static str {
    match kind {
        Kind::Number => "a number",
        Kind::Character => "a character",
        Kind::Word => "a word",
    }
}
