//! A recursive-descent parser for expressions.

use super::tokens::{Token, Tokens};
use crate::error::{Result, refuse};
use crate::operator::Operator;
use crate::schema::Span;

const MAX_NESTING: usize = 32;
/// This limits the stack depth of every function that walks an expression.
const MAX_OPERATORS: usize = 100;

#[derive(Debug)]
pub(crate) struct Term<'a> {
    pub(crate) form: Form<'a>,
    pub(crate) span: Span,
}

#[derive(Debug)]
pub(crate) enum Form<'a> {
    Number(i128),
    /// Digits, times ten to this power.
    Decimal(String, i64),
    Text(String),
    /// A name and the indexes after it.
    Name(&'a str, Vec<Term<'a>>),
    Call(&'a str, Vec<Term<'a>>),
    Set(Vec<Extent<'a>>),
    Tuple(Vec<Term<'a>>),
    Binary(Operator, Box<[Term<'a>; 2]>),
}

/// One term, or the range from one to another.
#[derive(Debug)]
pub(crate) struct Extent<'a> {
    pub(crate) low: Term<'a>,
    pub(crate) high: Option<Term<'a>>,
}

pub(super) fn extent<'a>(tokens: &mut Tokens<'a>, depth: usize) -> Result<Extent<'a>> {
    let low = term(tokens, depth)?;
    let high = tokens.eat("..").then(|| term(tokens, depth)).transpose()?;
    Ok(Extent { low, high })
}

pub(super) fn list<'a>(tokens: &mut Tokens<'a>, depth: usize) -> Result<Vec<Term<'a>>> {
    separated(tokens, |tokens| term(tokens, depth))
}

fn separated<'a, T>(
    tokens: &mut Tokens<'a>,
    element: impl Fn(&mut Tokens<'a>) -> Result<T>,
) -> Result<Vec<T>> {
    let mut elements = vec![element(tokens)?];
    while tokens.eat(",") {
        elements.push(element(tokens)?);
    }
    Ok(elements)
}

fn term<'a>(tokens: &mut Tokens<'a>, depth: usize) -> Result<Term<'a>> {
    let sums = [("+", Operator::Add), ("-", Operator::Subtract)];
    let products = [("*", Operator::Multiply), ("/", Operator::Divide), ("%", Operator::Remainder)];
    let term = series(tokens, &sums, &|it| series(it, &products, &|it| signed(it, depth)))?;
    if operators(&term) > MAX_OPERATORS {
        let message = format!("this has more than {MAX_OPERATORS} operators");
        return refuse(&term.span, message, "leave so long a condition to a `--validator`");
    }
    Ok(term)
}

fn operators(term: &Term) -> usize {
    usize::from(!term.parts().is_empty()) + term.parts().iter().map(operators).sum::<usize>()
}

/// Operands with any of these operators between them, grouped from the left.
fn series<'a>(
    tokens: &mut Tokens<'a>,
    operators: &[(&str, Operator)],
    operand: &dyn Fn(&mut Tokens<'a>) -> Result<Term<'a>>,
) -> Result<Term<'a>> {
    let mut left = operand(tokens)?;
    while let Some(&(_, operator)) = operators.iter().find(|(symbol, _)| tokens.eat(symbol)) {
        left = binary(left, operator, operand(tokens)?);
    }
    Ok(left)
}

pub(super) fn check_depth(tokens: &Tokens, depth: usize) -> Result<()> {
    if depth > MAX_NESTING {
        let message = format!("this is nested more than {MAX_NESTING} deep");
        return refuse(&tokens.span(), message, "write it with fewer brackets");
    }
    Ok(())
}

fn signed<'a>(tokens: &mut Tokens<'a>, depth: usize) -> Result<Term<'a>> {
    let span = tokens.span();
    check_depth(tokens, depth)?;
    if tokens.eat("-") {
        let zero = Term { form: Form::Number(0), span };
        return Ok(binary(zero, Operator::Subtract, signed(tokens, depth + 1)?));
    }
    let base = Term { form: atom(tokens, depth + 1)?, span: tokens.since(span.start) };
    if tokens.eat("^") {
        return Ok(binary(base, Operator::Power, signed(tokens, depth + 1)?));
    }
    Ok(base)
}

fn atom<'a>(tokens: &mut Tokens<'a>, depth: usize) -> Result<Form<'a>> {
    let (form, close) = match tokens.peek().clone() {
        Token::Number(number) => (Form::Number(number), None),
        Token::Decimal(digits, exponent) => (Form::Decimal(digits, exponent), None),
        Token::Text(text) => (Form::Text(text), None),
        Token::Name(name) if tokens.eat(name) && tokens.eat("(") => {
            (Form::Call(name, list(tokens, depth)?), Some(")"))
        }
        Token::Name(name) => {
            let mut indexes = Vec::new();
            while tokens.eat("[") {
                indexes.push(term(tokens, depth)?);
                tokens.expect("]")?;
            }
            return Ok(Form::Name(name, indexes));
        }
        _ if tokens.eat("(") => match <[Term; 1]>::try_from(list(tokens, depth)?) {
            Ok([inner]) => (inner.form, Some(")")),
            Err(parts) => (Form::Tuple(parts), Some(")")),
        },
        _ if tokens.eat("{") => (Form::Set(separated(tokens, |it| extent(it, depth))?), Some("}")),
        Token::Symbol("|") => {
            return tokens.unexpected("`abs(x)` for a number, or `len(S)` for an array");
        }
        _ => return tokens.unexpected("a number, a name or a bracket"),
    };
    match close {
        Some(close) => tokens.expect(close)?,
        None => drop(tokens.take()),
    }
    Ok(form)
}

fn binary<'a>(left: Term<'a>, operator: Operator, right: Term<'a>) -> Term<'a> {
    let span = left.span.start..right.span.end;
    Term { form: Form::Binary(operator, Box::new([left, right])), span }
}

impl Term<'_> {
    /// The term's operands, arguments or indexes.
    pub(crate) fn parts(&self) -> &[Self] {
        match &self.form {
            Form::Name(_, parts) | Form::Call(_, parts) | Form::Tuple(parts) => parts,
            Form::Binary(_, sides) => &sides[..],
            _ => &[],
        }
    }

    pub(crate) fn is_constant(&self) -> bool {
        !matches!(self.form, Form::Name(..)) && self.parts().iter().all(Self::is_constant)
    }

    /// Whether the term's value comes from a division. One in an index does not count.
    pub(crate) fn divides(&self) -> bool {
        match self.form {
            Form::Binary(Operator::Divide, _) => true,
            Form::Name(..) => false,
            _ => self.parts().iter().any(Self::divides),
        }
    }

    pub(crate) fn is_positive_number(&self) -> bool {
        matches!(self.form, Form::Number(1..))
    }
}
