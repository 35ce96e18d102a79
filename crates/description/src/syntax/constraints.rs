//! Parses a constraint: comparisons and properties, joined by `or`, `and`, `not` and `if`.
//!
//! None of those words is reserved. Each is a keyword only in a place where no name could stand.

use super::terms::{Extent, Form, Term, check_depth, extent, list};
use super::tokens::{Token, Tokens};
use crate::error::Result;

#[derive(Debug)]
pub(crate) enum Constraint<'a> {
    Chain(Chain<'a>),
    In(Vec<Term<'a>>, Term<'a>),
    /// A call that stands alone, such as `distinct(A)`.
    Property(&'a str, Vec<Term<'a>>),
    Not(Box<Self>),
    And(Vec<Self>),
    Or(Vec<Self>),
    /// The condition, and what must then hold.
    If(Box<[Self; 2]>),
}

/// Comparisons such as `1 <= N, M <= 20`.
#[derive(Debug)]
pub(crate) struct Chain<'a> {
    pub(crate) lists: Vec<Vec<Term<'a>>>,
    /// The symbol between each list and the next.
    pub(crate) symbols: Vec<&'static str>,
}

pub(super) fn constraint<'a>(tokens: &mut Tokens<'a>, depth: usize) -> Result<Constraint<'a>> {
    joined(tokens, "or", Constraint::Or, |tokens| {
        joined(tokens, "and", Constraint::And, |tokens| operand(tokens, depth))
    })
}

fn joined<'a>(
    tokens: &mut Tokens<'a>,
    word: &str,
    join: fn(Vec<Constraint<'a>>) -> Constraint<'a>,
    part: impl Fn(&mut Tokens<'a>) -> Result<Constraint<'a>>,
) -> Result<Constraint<'a>> {
    let mut parts = vec![part(tokens)?];
    while tokens.eat(word) {
        parts.push(part(tokens)?);
    }
    Ok(if parts.len() == 1 { parts.remove(0) } else { join(parts) })
}

fn operand<'a>(tokens: &mut Tokens<'a>, depth: usize) -> Result<Constraint<'a>> {
    check_depth(tokens, depth)?;
    let is_prefix = match tokens.peek_past(1) {
        Token::Name("in") | Token::End => false,
        // `not - 1 = x` subtracts from a name, and so does `if - 1 = x` unless `then` follows.
        Token::Symbol("-") => *tokens.peek() == Token::Name("if") && has_then(tokens),
        Token::Symbol(symbol) => *symbol == "(",
        _ => true,
    };
    if is_prefix && tokens.eat("not") {
        Ok(Constraint::Not(Box::new(operand(tokens, depth + 1)?)))
    } else if is_prefix && tokens.eat("if") {
        let condition = constraint(tokens, depth + 1)?;
        tokens.expect("then")?;
        Ok(Constraint::If(Box::new([condition, constraint(tokens, depth + 1)?])))
    } else if brackets_a_constraint(tokens) && tokens.eat("(") {
        let inner = constraint(tokens, depth + 1)?;
        tokens.expect(")")?;
        Ok(inner)
    } else {
        simple(tokens, depth)
    }
}

/// Whether `then` comes right after a term, where it cannot be a name.
fn has_then(tokens: &Tokens) -> bool {
    let ends_term = |token: &Token| match token {
        Token::Symbol(symbol) => matches!(*symbol, ")" | "]" | "}"),
        other => *other != Token::Name("in"),
    };
    let mut neighbours = tokens.ahead().zip(tokens.ahead().skip(1));
    neighbours.any(|(before, token)| ends_term(before) && *token == Token::Name("then"))
}

/// Whether a bracket that opens here is followed by no operator or comparison, as a term's is.
fn brackets_a_constraint(tokens: &Tokens) -> bool {
    let mut depth = 0;
    let close = tokens.ahead().position(|token| {
        depth += i32::from(*token == Token::Symbol("(")) - i32::from(*token == Token::Symbol(")"));
        depth <= 0
    });
    close.is_none_or(|close| {
        let next = tokens.peek_past(close + 1);
        matches!(next, Token::End | Token::Symbol(")") | Token::Name("or" | "and" | "then"))
    })
}

fn simple<'a>(tokens: &mut Tokens<'a>, depth: usize) -> Result<Constraint<'a>> {
    let first = list(tokens, depth)?;
    if tokens.eat("in") {
        let start = tokens.span().start;
        let set = match extent(tokens, depth)? {
            Extent { low, high: None } => low,
            range => Term { form: Form::Set(vec![range]), span: tokens.since(start) },
        };
        return Ok(Constraint::In(first, set));
    }
    let (mut lists, mut symbols) = (vec![first], Vec::new());
    while let Token::Symbol(symbol @ ("<" | "<=" | ">" | ">=" | "=" | "!=")) = *tokens.peek() {
        tokens.take();
        symbols.push(symbol);
        lists.push(list(tokens, depth)?);
    }
    if !symbols.is_empty() {
        return Ok(Constraint::Chain(Chain { lists, symbols }));
    }
    match lists.pop().map(<[Term; 1]>::try_from) {
        Some(Ok([Term { form: Form::Call(name, arguments), .. }])) => {
            Ok(Constraint::Property(name, arguments))
        }
        _ => tokens.unexpected("a comparison such as `<=`, or `in`"),
    }
}

impl<'a> Constraint<'a> {
    /// The chains, `in` constraints and properties that this is made of.
    pub(crate) fn leaves(&self) -> Vec<&Self> {
        let parts = match self {
            Self::Not(inner) => std::slice::from_ref(&**inner),
            Self::And(parts) | Self::Or(parts) => parts,
            Self::If(parts) => &parts[..],
            _ => return vec![self],
        };
        parts.iter().flat_map(Self::leaves).collect()
    }

    /// The terms that are compared or tested.
    pub(crate) fn terms(&self) -> Vec<&Term<'a>> {
        let mut found = Vec::new();
        for leaf in self.leaves() {
            match leaf {
                Self::Chain(chain) => found.extend(chain.lists.iter().flatten()),
                Self::In(terms, _) | Self::Property(_, terms) => found.extend(terms),
                _ => {}
            }
        }
        found
    }
}

/// Two terms that a chain relates, directly or through those between them.
pub(crate) struct Link<'t, 'a> {
    pub(crate) left: &'t Term<'a>,
    pub(crate) symbol: &'static str,
    pub(crate) right: &'t Term<'a>,
    pub(crate) is_direct: bool,
    /// Whether the terms are at the two ends of the chain.
    pub(crate) joins_ends: bool,
}

impl<'a> Chain<'a> {
    pub(crate) fn links(&self) -> Vec<Link<'_, 'a>> {
        let (Self { lists, symbols }, mut links) = (self, Vec::new());
        for first in 0..symbols.len() {
            let mut symbol = Some(symbols[first]);
            for last in first + 1..lists.len() {
                let (is_direct, joins_ends) = (last == first + 1, last - first == symbols.len());
                if !is_direct {
                    symbol = symbol.and_then(|it| compose(it, symbols[last - 1]));
                }
                let Some(symbol) = symbol else { break };
                for left in &lists[first] {
                    let link = |right| Link { left, symbol, right, is_direct, joins_ends };
                    links.extend(lists[last].iter().map(link));
                }
            }
        }
        links
    }
}

/// The relation of `a` to `c` that follows from `a first b` and `b second c`.
fn compose<'s>(first: &'s str, second: &'s str) -> Option<&'s str> {
    match (first, second) {
        ("=", other) | (other, "=") => Some(other),
        ("<=", "<" | "<=") | (">=", ">" | ">=") => Some(second),
        ("<", "<" | "<=") | (">", ">" | ">=") => Some(first),
        _ => None,
    }
}
