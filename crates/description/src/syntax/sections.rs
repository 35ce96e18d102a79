//! Parses the sections of a description, and the indented blocks of its `input`.

use std::iter::Peekable;
use std::vec;

use super::constraints::{Constraint, constraint};
use super::samples::{self, Sample};
use super::settings::{self, Settings};
use super::terms::{self, Extent};
use super::tokens::{Token, Tokens, is_blank};
use crate::error::{Result, closest, refuse};
use crate::schema::Span;

/// The samples do not count.
const MAX_BYTES: usize = 64 << 10;
const MAX_BYTES_WITH_SAMPLES: usize = 16 << 20;
const MAX_NESTING: usize = 8;
const TAB: usize = 8;

#[derive(Default)]
pub(crate) struct SyntaxTree<'a> {
    pub(crate) settings: Settings,
    pub(crate) input: Block<'a>,
    pub(crate) constraints: Vec<(Constraint<'a>, Span)>,
    pub(crate) samples: Vec<Sample>,
}

pub(crate) type Block<'a> = Vec<(Entry<'a>, Span)>;

pub(crate) enum Entry<'a> {
    /// The fields of a line. In a `one of`, a block may follow it.
    Row(Vec<(Field<'a>, Span)>, Block<'a>),
    OneOf(Block<'a>),
    Repeat(Box<RepeatHeader<'a>>, Block<'a>),
}

pub(crate) enum Field<'a> {
    Literal(String),
    /// A name and its dimensions.
    Name(&'a str, Vec<Extent<'a>>),
}

pub(crate) struct RepeatHeader<'a> {
    /// Whether it starts with `tests`, and not with `repeat`.
    pub(crate) is_tests: bool,
    pub(crate) round: Option<(&'a str, Span)>,
    pub(crate) rounds: Extent<'a>,
    pub(crate) terminator: Option<(String, Span)>,
}

/// A line that is neither blank nor a comment.
struct SourceLine {
    indent: usize,
    span: Span,
}

struct Parser<'a> {
    source: &'a str,
    lines: Peekable<vec::IntoIter<SourceLine>>,
}

pub(crate) fn parse(source: &str) -> Result<SyntaxTree<'_>> {
    if source.len() > MAX_BYTES_WITH_SAMPLES || source.len() - size_of_samples(source) > MAX_BYTES {
        let message = format!(
            "a description has at most {} KiB, or {} MiB with its samples",
            MAX_BYTES >> 10,
            MAX_BYTES_WITH_SAMPLES >> 20
        );
        return refuse(&(0..0), message, "is this an input, and not its description?");
    }
    let mut parser = Parser { source, lines: source_lines(source).into_iter().peekable() };
    let (mut tree, mut seen) = (SyntaxTree::default(), Vec::new());
    while let Some(line) = parser.lines.next() {
        let (name, value) = parser.section(&line)?;
        if seen.contains(&name) {
            return refuse(&line.span, format!("`{name}` is given twice"), "keep one of them");
        }
        seen.push(name);
        if settings::NAMES.contains(&name) {
            tree.settings.set(name, &source[value.clone()], &value)?;
        } else if !value.is_empty() {
            let message = format!("something follows `{name}:` on its line");
            return refuse(&value, message, "move it to the next line, indented");
        } else if name == "input" {
            tree.input = parser.block(&line, 0, false)?;
        } else if name == "samples" {
            let lines = std::iter::from_fn(|| parser.next_below(&line));
            tree.samples = samples::parse(source, lines.map(|it| it.span))?;
        } else {
            tree.constraints = parser.constraints(&line)?;
        }
    }
    if tree.input.is_empty() {
        let hint = "write `input:`, and below it, indented, the names on each line of the input";
        return refuse(&(0..0), "the description has no `input`", hint);
    }
    Ok(tree)
}

/// The same description with one empty line for its input, and no constraints. Every other line
/// keeps its number.
pub(crate) fn with_empty_input(source: &str) -> String {
    let lines = source_lines(source);
    let mut text = source.to_owned();
    let mut section_indent = usize::MAX;
    let mut is_dropped = false;
    for line in &lines {
        if line.indent <= section_indent {
            let name = source[line.span.clone()].split(':').next().unwrap_or_default().trim_end();
            section_indent = line.indent;
            is_dropped = matches!(name, "input" | "constraints");
        }
        if is_dropped {
            text.replace_range(line.span.clone(), &" ".repeat(line.span.len()));
        }
    }
    text + "\ninput:\n  \"\"\n"
}

/// Parses a description, and one more constraint that stands in a comment of it.
pub(crate) fn parse_with_constraint(source: &str, span: Span) -> Result<SyntaxTree<'_>> {
    let mut tree = parse(source)?;
    tree.constraints.push(constraint_at(source, span)?);
    Ok(tree)
}

fn constraint_at(source: &str, span: Span) -> Result<(Constraint<'_>, Span)> {
    let mut tokens = Tokens::new(source, span.clone())?;
    let constraint = constraint(&mut tokens, 0)?;
    tokens.finish()?;
    Ok((constraint, tokens.since(span.start)))
}

fn size_of_samples(source: &str) -> usize {
    let mut lines = source_lines(source).into_iter();
    let Some(head) = lines.find(|line| source[line.span.clone()].starts_with("samples:")) else {
        return 0;
    };
    let last = lines.take_while(|line| line.indent > head.indent).last();
    last.map_or(0, |line| line.span.end - head.span.end)
}

fn source_lines(source: &str) -> Vec<SourceLine> {
    let (mut lines, mut start) = (Vec::new(), 0);
    for line in source.split(['\n', '\r']) {
        let text = line.trim_start_matches(is_blank);
        let margin = &line[..line.len() - text.len()];
        let indent = margin.chars().fold(0, |column, blank| match blank {
            '\t' => column / TAB * TAB + TAB,
            '\u{3000}' => column + 2, // The ideographic space is two columns wide.
            _ => column + usize::from(blank.is_whitespace()),
        });
        // A description copied from a page may still have its Markdown fence.
        if !(text.is_empty() || text.starts_with('#') || text.starts_with("```")) {
            let start = start + margin.len();
            let span = start..start + text.trim_end_matches(is_blank).len();
            lines.push(SourceLine { indent, span });
        }
        start += line.len() + 1;
    }
    lines
}

impl<'a> Parser<'a> {
    /// The name before the colon, and the span of what follows it.
    fn section(&self, line: &SourceLine) -> Result<(&'a str, Span)> {
        let text = self.source[line.span.clone()].split('#').next().unwrap_or_default();
        let (name, value) = text.split_once(':').unwrap_or((text, ""));
        let (name, value) = (name.trim_end(), value.trim_start());
        let known = || settings::NAMES.into_iter().chain(["input", "constraints", "samples"]);
        if text.contains(':') && known().any(|it| it == name) {
            let start = line.span.start + text.len() - value.len();
            return Ok((name, start..start + value.trim_end().len()));
        }
        let hint = match closest(name, known()) {
            Some(known) => format!("did you mean `{known}:`?"),
            None => "expected `input:`, `constraints:`, `samples:` or a setting such as `time:`; \
                the lines of a section are indented"
                .to_owned(),
        };
        refuse(&line.span, "this starts no section", hint)
    }

    fn next_below(&mut self, head: &SourceLine) -> Option<SourceLine> {
        self.lines.next_if(|line| line.indent > head.indent)
    }

    fn constraints(&mut self, head: &SourceLine) -> Result<Vec<(Constraint<'a>, Span)>> {
        let mut constraints = Vec::new();
        while let Some(line) = self.next_below(head) {
            constraints.push(constraint_at(self.source, line.span)?);
        }
        Ok(constraints)
    }

    fn block(&mut self, head: &SourceLine, depth: usize, is_one_of: bool) -> Result<Block<'a>> {
        if depth > MAX_NESTING {
            let message = format!("blocks are nested more than {MAX_NESTING} deep");
            return refuse(&head.span, message, "use an array such as `A[N][M]` for the innermost");
        }
        let (mut block, mut indent) = (Vec::new(), None);
        while let Some(line) = self.next_below(head) {
            if *indent.get_or_insert(line.indent) != line.indent {
                let hint = "the lines of one block start in the same column; a tab goes to the next eighth";
                return refuse(&line.span, "this line is indented unlike those before it", hint);
            }
            let mut tokens = Tokens::new(self.source, line.span.clone())?;
            // With no colon on its line, `tests` is a name like any other.
            let is_tests =
                tokens.ahead().any(|it| *it == Token::Symbol(":")) && tokens.eat("tests");
            let entry = if is_tests || tokens.eat("repeat") {
                let header = header(&mut tokens, is_tests)?;
                Entry::Repeat(header.into(), self.block(&line, depth + 1, false)?)
            } else if *tokens.peek_past(1) == Token::Name("of") && tokens.eat("one") {
                tokens.take();
                tokens.expect(":")?;
                tokens.finish()?;
                Entry::OneOf(self.block(&line, depth + 1, true)?)
            } else if is_one_of && self.lines.peek().is_some_and(|next| next.indent > line.indent) {
                Entry::Row(fields(&mut tokens)?, self.block(&line, depth + 1, false)?)
            } else {
                Entry::Row(fields(&mut tokens)?, Vec::new())
            };
            block.push((entry, tokens.since(line.span.start)));
        }
        if block.is_empty() {
            return refuse(&head.span, "this has no block", "indent the lines that belong to it");
        }
        Ok(block)
    }
}

fn header<'a>(tokens: &mut Tokens<'a>, is_tests: bool) -> Result<RepeatHeader<'a>> {
    let mut round = None;
    if let (&Token::Name(name), Token::Name("in")) = (tokens.peek(), tokens.peek_past(1)) {
        round = Some((name, tokens.span()));
        tokens.take();
        tokens.take();
    }
    let (rounds, mut terminator) = (terms::extent(tokens, 0)?, None);
    if tokens.eat("until") {
        let Token::Text(text) = tokens.peek().clone() else {
            return tokens.unexpected("the last line in quotes, such as `\"0 0\"`");
        };
        terminator = Some((text, tokens.span()));
        tokens.take();
    }
    tokens.expect(":")?;
    tokens.finish()?;
    Ok(RepeatHeader { is_tests, round, rounds, terminator })
}

fn fields<'a>(tokens: &mut Tokens<'a>) -> Result<Vec<(Field<'a>, Span)>> {
    let mut fields = Vec::new();
    loop {
        let start = tokens.span().start;
        let is_negative = matches!(tokens.peek_past(1), Token::Number(_)) && tokens.eat("-");
        let field = match tokens.peek().clone() {
            Token::End => return Ok(fields),
            Token::Number(number) => {
                Field::Literal(if is_negative { -number } else { number }.to_string())
            }
            Token::Text(text) => Field::Literal(text),
            Token::Name(name) => Field::Name(name, Vec::new()),
            Token::Decimal(..) => return tokens.unexpected("such a literal in quotes"),
            Token::Symbol(":") => {
                return tokens.unexpected("`repeat N:` or `one of:` to start a block");
            }
            Token::Symbol(_) => {
                return tokens.unexpected("names with spaces between them, such as `N A[N]`");
            }
        };
        tokens.take();
        let field = match field {
            Field::Name(name, mut dimensions) => {
                while tokens.eat("[") {
                    dimensions.push(terms::extent(tokens, 0)?);
                    tokens.expect("]")?;
                }
                Field::Name(name, dimensions)
            }
            literal => literal,
        };
        fields.push((field, tokens.since(start)));
    }
}
