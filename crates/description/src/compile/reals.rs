//! Compiles reals. Each is a whole number scaled by a power of ten, so all arithmetic stays exact.

use std::collections::HashMap;

use super::compiler::Compiler;
use super::expressions::Typed;
use super::logic::Clause;
use crate::error::{Result, refuse};
use crate::operator::Operator;
use crate::schema::{Expr, Format, Kind, ROOT, Role, Span};
use crate::syntax::{Chain, Constraint, Form, Term};

/// The most decimal places of an expression. A value has half as many, to fit 64 bits.
pub(super) const MAX_PLACES: u32 = 36;

/// For `decimals(X, Y) = 3` or `<= 3`: the names, and how they are written.
pub(super) fn declaration<'t, 'a>(clause: &Clause<'t, 'a>) -> Option<(Vec<&'t Term<'a>>, Format)> {
    let (Constraint::Chain(Chain { lists, symbols }), []) = (clause.body, &clause.excuses[..])
    else {
        return None;
    };
    let (&[symbol @ ("=" | "<=")], [Term { form: Form::Number(places), .. }]) =
        (&symbols[..], &lists[1][..])
    else {
        return None;
    };
    let mut names = Vec::new();
    for call in &lists[0] {
        let Form::Call("decimals", arguments) = &call.form else { return None };
        names.extend(arguments);
    }
    let places = u32::try_from(*places).unwrap_or(u32::MAX);
    Some((names, Format::Real { places, is_padded: symbol == "=" }))
}

/// The format of each name that is declared a real.
pub(super) fn formats<'a>(clauses: &[Clause<'_, 'a>]) -> Result<HashMap<&'a str, Format>> {
    let mut formats = HashMap::new();
    for clause in clauses {
        let Some((names, format)) = declaration(clause) else { continue };
        if matches!(format, Format::Real { places, .. } if places > MAX_PLACES / 2) {
            let message = format!("a real has at most {} decimal places", MAX_PLACES / 2);
            return refuse(clause.span, message, "without its point, it must fit 64 bits");
        }
        for term in names {
            if let Form::Name(name, _) = term.form
                && formats.insert(name, format.clone()).is_some_and(|old| old != format)
            {
                return refuse(
                    &term.span,
                    format!("`{name}` already has its decimals"),
                    "keep one of them",
                );
            }
        }
    }
    Ok(formats)
}

/// Lowers `digits * 10^exponent`, which has a fraction or is too large.
pub(super) fn constant(digits: &str, exponent: i64, span: &Span) -> Result<Typed> {
    let (Ok(scaled), ..0) = (digits.parse(), exponent) else {
        let hint =
            "arithmetic is exact within 128 bits; only the bound of a big integer may pass them";
        return refuse(span, "this number is too large", hint);
    };
    match u32::try_from(exponent.unsigned_abs()) {
        Ok(places @ ..=MAX_PLACES) => {
            Ok(Typed { places, ..Typed::number(Expr::Number(scaled), ROOT) })
        }
        _ => too_many_places(span),
    }
}

pub(super) fn too_many_places<T>(span: &Span) -> Result<T> {
    let message = format!("this has more than {MAX_PLACES} decimal places");
    refuse(span, message, "arithmetic is exact within 128 bits")
}

impl<'a> Compiler<'a> {
    /// Checks an argument of `decimals`.
    pub(super) fn check_real(&self, term: &Term) -> Result<()> {
        let variable = &self.schema.variables[self.bare(term)?];
        if (variable.kind, variable.role) != (Kind::Number, Role::Explicit) {
            return refuse(
                &term.span,
                "this cannot be a real",
                "`decimals` takes a number of the input",
            );
        }
        Ok(())
    }

    /// Scales two numbers to the same decimal places.
    pub(super) fn aligned(&self, mut sides: [Typed; 2], span: &Span) -> Result<[Typed; 2]> {
        // Needless zeros go first, so that `X <= 0.50` leaves an X of one place as it is.
        let fewest = sides[0].places.min(sides[1].places);
        for side in &mut sides {
            while let Expr::Number(scaled) = &mut side.expr
                && side.places > fewest
                && *scaled % 10 == 0
            {
                (*scaled, side.places) = (*scaled / 10, side.places - 1);
            }
        }
        let places = sides[0].places.max(sides[1].places);
        for side in sides.iter_mut().filter(|side| side.places < places) {
            let scale = Typed::number(Expr::Number(10i128.pow(places - side.places)), ROOT);
            *side =
                Typed { places, ..self.unscaled(side.clone(), Operator::Multiply, scale, span)? };
        }
        Ok(sides)
    }

    /// Aligns the sides of a comparison, and refuses the two likely slips with reals.
    pub(super) fn comparable(&self, sides: [Typed; 2], terms: [&Term; 2]) -> Result<[Typed; 2]> {
        let Some(real) = sides.iter().position(|side| side.places > 0) else { return Ok(sides) };
        let mentioned = self.schema.mentions(sides.iter().map(|side| &side.expr));
        if !mentioned.iter().any(|&var| self.schema.variables[var].places() > 0) {
            let hint = "to make a name a real, add `decimals(X) = 3` or `decimals(X) <= 3`";
            return refuse(&terms[real].span, "this is not a whole number", hint);
        } else if let Some(term) = terms.into_iter().find(|term| term.divides()) {
            let hint = "write `0.5` for `1 / 2`, or multiply both sides";
            return refuse(&term.span, "`/` rounds down, which is no use beside a real", hint);
        }
        self.aligned(sides, &terms[real].span)
    }

    /// Lowers an end of a range in a set, to the kind and the decimal places of the `subject`.
    pub(super) fn member(&mut self, term: &Term<'a>, subject: &Typed) -> Result<Typed> {
        let sides = [self.lower_scaled(term, subject.kind)?, subject.clone()];
        let [member, _] = self.comparable(sides, [term, term])?;
        if member.places > subject.places {
            let hint = "compare it instead, with `<=` or `=`";
            return refuse(&term.span, "this has more decimal places than the value", hint);
        }
        Ok(member)
    }
}
