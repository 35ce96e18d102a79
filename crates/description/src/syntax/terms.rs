//! A recursive-descent parser for expressions and constraints.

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
    Text(String),
    /// A name and the indexes after it.
    Name(&'a str, Vec<Term<'a>>),
    Call(&'a str, Vec<Term<'a>>),
    Set(Vec<Extent<'a>>),
    Binary(Operator, Box<[Term<'a>; 2]>),
}

/// One term, or the range from one to another.
#[derive(Debug)]
pub(crate) struct Extent<'a> {
    pub(crate) low: Term<'a>,
    pub(crate) high: Option<Term<'a>>,
}

#[derive(Debug)]
pub(crate) enum Constraint<'a> {
    /// Lists of terms, and the symbol between each list and the next.
    Chain(Vec<Vec<Term<'a>>>, Vec<&'static str>),
    In(Vec<Term<'a>>, Term<'a>),
    /// A call that stands alone, such as `distinct(A)`.
    Property(&'a str, Vec<Term<'a>>),
}

pub(super) fn constraint<'a>(tokens: &mut Tokens<'a>) -> Result<Constraint<'a>> {
    let first = list(tokens, 0)?;
    if tokens.eat("in") {
        let start = tokens.span().start;
        let set = match extent(tokens, 0)? {
            Extent { low, high: None } => low,
            range => Term { form: Form::Set(vec![range]), span: tokens.since(start) },
        };
        return Ok(Constraint::In(first, set));
    }
    let (mut lists, mut symbols) = (vec![first], Vec::new());
    while let Token::Symbol(symbol @ ("<" | "<=" | ">" | ">=" | "=" | "!=")) = *tokens.peek() {
        tokens.take();
        symbols.push(symbol);
        lists.push(list(tokens, 0)?);
    }
    if !symbols.is_empty() {
        return Ok(Constraint::Chain(lists, symbols));
    }
    match lists.pop().map(<[Term; 1]>::try_from) {
        Some(Ok([Term { form: Form::Call(name, arguments), .. }])) => {
            Ok(Constraint::Property(name, arguments))
        }
        _ => tokens.unexpected("a comparison such as `<=`, or `in`"),
    }
}

pub(super) fn extent<'a>(tokens: &mut Tokens<'a>, depth: usize) -> Result<Extent<'a>> {
    let low = term(tokens, depth)?;
    let high = tokens.eat("..").then(|| term(tokens, depth)).transpose()?;
    Ok(Extent { low, high })
}

fn list<'a>(tokens: &mut Tokens<'a>, depth: usize) -> Result<Vec<Term<'a>>> {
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

fn signed<'a>(tokens: &mut Tokens<'a>, depth: usize) -> Result<Term<'a>> {
    let span = tokens.span();
    if depth > MAX_NESTING {
        let message = format!("this is nested more than {MAX_NESTING} deep");
        return refuse(&span, message, "write it with fewer brackets");
    }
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
        _ if tokens.eat("(") => (term(tokens, depth)?.form, Some(")")),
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
            Form::Name(_, parts) | Form::Call(_, parts) => parts,
            Form::Binary(_, sides) => &sides[..],
            _ => &[],
        }
    }

    pub(crate) fn is_constant(&self) -> bool {
        !matches!(self.form, Form::Name(..)) && self.parts().iter().all(Self::is_constant)
    }

    pub(crate) fn is_positive_number(&self) -> bool {
        matches!(self.form, Form::Number(1..))
    }
}
