//! The lexer: the tokens of one line of a description, and a cursor over them.

use winnow::Parser;
use winnow::combinator::{alt, opt, preceded, repeat, terminated};
use winnow::error::{EmptyError, ParserError};
use winnow::token::{any, none_of, one_of, take_while};

use crate::error::{Result, SourceError, refuse};
use crate::schema::Span;

const MAX_TOKENS: usize = 1000;

/// Each way to write a symbol, longest first, and the symbol.
const SYMBOLS: [(&str, &str); 37] = [
    ("<=", "<="),
    (">=", ">="),
    ("==", "="),
    ("!=", "!="),
    ("..", ".."),
    ("**", "^"),
    ("≤", "<="),
    ("≦", "<="),
    ("⩽", "<="),
    ("≥", ">="),
    ("≧", ">="),
    ("⩾", ">="),
    ("≠", "!="),
    ("×", "*"),
    ("·", "*"),
    ("⋅", "*"),
    ("−", "-"),
    ("–", "-"),
    ("∈", "in"),
    ("<", "<"),
    (">", ">"),
    ("=", "="),
    ("+", "+"),
    ("-", "-"),
    ("*", "*"),
    ("/", "/"),
    ("%", "%"),
    ("^", "^"),
    ("(", "("),
    (")", ")"),
    ("[", "["),
    ("]", "]"),
    ("{", "{"),
    ("}", "}"),
    (",", ","),
    (":", ":"),
    ("|", "|"),
];

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Token<'a> {
    Name(&'a str),
    Number(i128),
    /// A number that has a fraction or passes 128 bits: its digits, times ten to this power.
    Decimal(String, i64),
    Text(String),
    Symbol(&'static str),
    End,
}

/// The tokens of a line that have not been taken yet.
pub(crate) struct Tokens<'a> {
    source: &'a str,
    /// The tokens in reverse order, so that `pop` takes the next.
    rest: Vec<(Token<'a>, Span)>,
    /// Where the last token that was taken ends.
    end: usize,
}

impl<'a> Tokens<'a> {
    pub(super) fn new(source: &'a str, line: Span) -> Result<Self> {
        let (mut text, mut tokens, mut depth) = (&source[line.clone()], Vec::new(), 0);
        loop {
            text = text.trim_start_matches(is_blank);
            if text.is_empty() || text.starts_with('#') {
                tokens.reverse();
                return Ok(Self { source, rest: tokens, end: line.start });
            }
            let start = line.end - text.len();
            let token = lex(&mut text, depth > 0);
            let span = start..line.end - text.len();
            let token = token.map_err(|(message, hint)| SourceError::new(&span, message, hint))?;
            match token {
                Token::Symbol("(" | "[" | "{") => depth += 1,
                Token::Symbol(")" | "]" | "}") => depth -= 1,
                _ => {}
            }
            if tokens.len() == MAX_TOKENS {
                let message = format!("this line has more than {MAX_TOKENS} parts");
                return refuse(&span, message, "split it, or use a range such as `1..9`");
            }
            tokens.push((token, span));
        }
    }

    pub(super) fn peek(&self) -> &Token<'a> {
        self.peek_past(0)
    }

    pub(super) fn peek_past(&self, skipped: usize) -> &Token<'a> {
        self.rest.iter().nth_back(skipped).map_or(&Token::End, |(token, _)| token)
    }

    /// The tokens that are left, in order.
    pub(super) fn ahead(&self) -> impl Iterator<Item = &Token<'a>> {
        self.rest.iter().rev().map(|(token, _)| token)
    }

    /// The span of the next token.
    pub(super) fn span(&self) -> Span {
        self.rest.last().map_or(self.end..self.end, |(_, span)| span.clone())
    }

    /// The span from `start` to the end of the last token that was taken.
    pub(super) fn since(&self, start: usize) -> Span {
        start..self.end.max(start)
    }

    pub(super) fn take(&mut self) -> Token<'a> {
        self.end = self.span().end;
        self.rest.pop().map_or(Token::End, |(token, _)| token)
    }

    /// Takes the next token if it is this symbol or word.
    pub(super) fn eat(&mut self, wanted: &str) -> bool {
        let is_next = matches!(*self.peek(), Token::Symbol(it) | Token::Name(it) if it == wanted);
        if is_next {
            self.take();
        }
        is_next
    }

    pub(super) fn expect(&mut self, wanted: &str) -> Result<()> {
        if self.eat(wanted) { Ok(()) } else { self.unexpected(&format!("`{wanted}`")) }
    }

    pub(super) fn finish(&self) -> Result<()> {
        if self.rest.is_empty() { Ok(()) } else { self.unexpected("the end of the line") }
    }

    pub(super) fn unexpected<T>(&self, wanted: &str) -> Result<T> {
        let message = match self.peek() {
            Token::End => "the line ends too soon".to_owned(),
            _ => format!("`{}` does not belong here", &self.source[self.span()]),
        };
        refuse(&self.span(), message, format!("expected {wanted}"))
    }
}

/// Whitespace, and the invisible marks that web pages and editors leave.
pub(super) fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{200b}' | '\u{feff}' | '\x1a')
}

/// The message and the hint of a lexing error. The caller adds the span.
type Complaint = (String, String);

fn lex<'a>(text: &mut &'a str, in_brackets: bool) -> Result<Token<'a>, Complaint> {
    if let Some((written, symbol)) = SYMBOLS.iter().find(|(it, _)| text.starts_with(it)) {
        *text = &text[written.len()..];
        return Ok(Token::Symbol(symbol));
    }
    if let Some(name) = attempt(text, name) {
        return Ok(Token::Name(name));
    }
    if text.starts_with(|first: char| first.is_ascii_digit()) {
        return number(text, in_brackets);
    }
    if let Some(quoted) = attempt(text, alt((quoted('"', '"'), quoted('“', '”')))) {
        return Ok(Token::Text(quoted));
    }
    let first = attempt(text, any).unwrap_or_default();
    let hint = match first {
        '"' | '“' => {
            let hint = r#"end it with `"`; inside it, `\"` and `\\` are the only escapes"#;
            return Err(complaint("this quote is not closed", hint));
        }
        '\'' | '‘' => r#"words and characters go in double quotes, as in `"a-z"`"#,
        '⁰' | '¹' | '²' | '³' | '⁴'..='⁹' => "write a power as `10^5`",
        '&' | ';' => "write `and`, or put each constraint on a line of its own",
        '.' | '…' => "write a range as `1..9`, and an array as `A[N]`",
        _ => "expected a name, a number, a quoted text or an operator",
    };
    Err(complaint(format!("`{}` has no meaning here", first.escape_debug()), hint))
}

fn complaint(message: impl Into<String>, hint: impl Into<String>) -> Complaint {
    (message.into(), hint.into())
}

fn attempt<'a, T>(text: &mut &'a str, parser: impl Parser<&'a str, T, EmptyError>) -> Option<T> {
    opt(parser).parse_next(text).ok().flatten()
}

fn name<'a>(text: &mut &'a str) -> Result<&'a str, EmptyError> {
    let starts = |character| character == '_' || unicode_ident::is_xid_start(character);
    let continues = |character| character != '·' && unicode_ident::is_xid_continue(character);
    (one_of(starts), take_while(0.., continues)).take().parse_next(text)
}

fn digits<'a>(text: &mut &'a str) -> Result<&'a str, EmptyError> {
    take_while(1.., '0'..='9').parse_next(text)
}

fn quoted<'a, E: ParserError<&'a str>>(open: char, close: char) -> impl Parser<&'a str, String, E> {
    let character = alt((preceded('\\', one_of(['"', '\\'])), none_of([close, '\\'])));
    preceded(open, terminated(repeat(0.., character), close))
}

fn number<'a>(text: &mut &str, in_brackets: bool) -> Result<Token<'a>, Complaint> {
    let group = (',', digits.verify(|group: &str| group.len() == 3));
    let whole =
        attempt(text, (digits, repeat::<_, _, (), _, _>(0.., group)).take()).unwrap_or_default();
    let fraction = attempt(text, preceded('.', digits)).unwrap_or_default();
    let exponent = preceded(one_of(['e', 'E']), (opt(one_of(['+', '-', '−'])), digits).take());
    let exponent = attempt(text, exponent).unwrap_or("0").replace('−', "-");
    if let Some(name) = attempt(text, name) {
        let hint = format!("write `{whole} * {name}` for a product; a name starts with a letter");
        return Err(complaint(format!("`{whole}{name}` is neither a number nor a name"), hint));
    }
    if in_brackets && whole.contains(',') {
        let hint = format!("write `{}` or `{}`", whole.replace(',', ""), whole.replace(',', ", "));
        return Err(complaint(format!("`{whole}` could be one number or several"), hint));
    }
    let Ok(exponent) = exponent.parse::<i32>() else {
        return Err(complaint("this exponent is too large", "write one of a few digits"));
    };
    let digits = whole.replace(',', "") + fraction;
    let exponent = i64::from(exponent) - fraction.len() as i64;
    let scale = u32::try_from(exponent).ok().and_then(|zeros| 10i128.checked_pow(zeros));
    let exact = scale.and_then(|scale| digits.parse::<i128>().ok()?.checked_mul(scale));
    Ok(exact.map_or(Token::Decimal(digits, exponent), Token::Number))
}
