//! Writes Python that reads an input into the description's names.
//!
//! A name inside a repeat becomes a list with an element for each round, and `A_i` is that of the
//! present round. Where a `one of` took a line without the name, the element is `None`.

mod lengths;
mod names;
mod rows;

use crate::operator::Operator;
use crate::schema::{
    Alternative, AxisId, Expr, Format, Item, Kind, Line, ROOT, Repeat, Role, Row, Schema, VarId,
};
use names::Names;

/// Statements for the top level of a module, which read from `lines`, a `Lines`.
pub struct PythonReader {
    /// The class `Lines`.
    pub class: &'static str,
    pub statements: String,
    /// Each name that the statements leave, with its type.
    pub names: Vec<(String, String)>,
    /// Whether the statements use `fractions.Fraction`.
    pub has_reals: bool,
    /// Whether a number may have more digits than Python converts by default.
    pub has_big_integers: bool,
}

const CLASS: &str = r#"class Lines:
    """The lines of an input. Past its end, every line is empty."""

    def __init__(self, text: str) -> None:
        self.rest = text.rstrip().split("\n")[::-1] if text.strip() else []

    def line(self) -> str:
        return self.rest.pop().strip() if self.rest else ""

    def words(self) -> list[str]:
        return self.line().split()

    def starts_with(self, *words: str) -> bool:
        return bool(self.rest) and tuple(self.rest[-1].split()[: len(words)]) == words

    def is_before(self, *words: str) -> bool:
        return bool(self.rest) and tuple(self.rest[-1].split()) != words
"#;

/// `reserved` has the names that the rest of the program uses. An error says what cannot be read.
pub(crate) fn reader(schema: &Schema, reserved: &[&str]) -> Result<PythonReader, String> {
    let names = Names::new(schema, reserved);
    let mut writer = Writer { schema, names, text: String::new(), indent: 0 };
    writer.lines(&schema.lines, ROOT)?;
    let kept = (0..schema.variables.len()).filter(|&var| writer.is_kept(var));
    let has = |is: fn(&Format) -> bool| schema.variables.iter().any(|it| is(&it.format));
    Ok(PythonReader {
        class: CLASS,
        names: kept
            .map(|var| (writer.names.at(var, ROOT).to_owned(), writer.type_at(var, ROOT)))
            .collect(),
        has_reals: has(|it| matches!(it, Format::Real { .. })),
        has_big_integers: has(|it| matches!(it, Format::Big(_))),
        statements: writer.text,
    })
}

struct Writer<'a> {
    schema: &'a Schema,
    names: Names,
    text: String,
    indent: usize,
}

impl Writer<'_> {
    fn write(&mut self, statement: &str) {
        self.text += &format!("{}{statement}\n", "    ".repeat(self.indent));
    }

    fn indented(
        &mut self,
        body: impl FnOnce(&mut Self) -> Result<(), String>,
    ) -> Result<(), String> {
        self.indent += 1;
        body(self)?;
        self.indent -= 1;
        Ok(())
    }

    /// Whether the program keeps its values. A length or a round's number can be worked out.
    fn is_kept(&self, var: VarId) -> bool {
        matches!(self.schema.variables[var].role, Role::Explicit | Role::Choice)
    }

    /// The type of all that a variable holds in one round of `block`.
    fn type_at(&self, var: VarId, block: AxisId) -> String {
        let variable = &self.schema.variables[var];
        let (element, lists) = match (variable.kind, &variable.format) {
            _ if variable.role == Role::Choice => ("str", 0),
            (_, Format::Big(_)) => ("int", 0),
            (Kind::Character, _) => ("str", variable.dimensions.len().saturating_sub(1)),
            (Kind::Word, _) => ("str", variable.dimensions.len()),
            (Kind::Number, Format::Real { .. }) => ("Fraction", variable.dimensions.len()),
            (Kind::Number, _) => ("int", variable.dimensions.len()),
        };
        let listed = |inner: String, _| format!("list[{inner}]");
        let own = (0..lists).fold(element.to_owned(), listed);
        let own = if variable.presence.is_some() { own + " | None" } else { own };
        (0..lengths::between(self.schema, block, variable.block).len()).fold(own, listed)
    }

    fn lines(&mut self, lines: &[Line], block: AxisId) -> Result<(), String> {
        for line in lines {
            self.start_lists(line, block);
            let own = own_variables(line);
            if let Line::OneOf { .. } = line {
                for &var in &own[1..] {
                    self.write(&format!(
                        "{}: {} = None",
                        self.names.at(var, block),
                        self.type_at(var, block)
                    ));
                }
            }
            self.line(line, block)?;
            own.into_iter().for_each(|var| self.collect(var, block));
        }
        Ok(())
    }

    /// Starts an empty list for each name in the repeats of this line.
    fn start_lists(&mut self, line: &Line, block: AxisId) {
        match line {
            Line::Row(_) => {}
            Line::OneOf { alternatives, .. } => {
                alternatives
                    .iter()
                    .flat_map(|it| &it.body)
                    .for_each(|it| self.start_lists(it, block));
            }
            Line::Repeat(repeat) => {
                for (var, variable) in self.schema.variables.iter().enumerate() {
                    if self.is_kept(var) && self.schema.is_under(variable.block, repeat.axis) {
                        self.write(&format!(
                            "{}: {} = []",
                            self.names.at(var, block),
                            self.type_at(var, block)
                        ));
                        self.collect(var, block);
                    }
                }
            }
        }
    }

    /// Adds what a variable holds in this round to the list of all rounds.
    fn collect(&mut self, var: VarId, block: AxisId) {
        if block != ROOT {
            let outer = self.names.at(var, self.schema.axes[block].parent);
            self.write(&format!("{outer}.append({})", self.names.at(var, block)));
        }
    }

    fn line(&mut self, line: &Line, block: AxisId) -> Result<(), String> {
        match line {
            Line::Row(row) => self.row(row, block),
            Line::OneOf { choice, alternatives } => self.one_of(*choice, alternatives, block),
            Line::Repeat(repeat) => self.repeat(repeat, block),
        }
    }

    fn one_of(
        &mut self,
        choice: VarId,
        alternatives: &[Alternative],
        block: AxisId,
    ) -> Result<(), String> {
        for (at, Alternative { row, body }) in alternatives.iter().enumerate() {
            let leading = Vec::from_iter(row.leading());
            let keyword = if at == 0 { "if" } else { "elif" };
            self.write(&format!("{keyword} lines.starts_with({}):", arguments(&leading)));
            self.indented(|writer| {
                writer.write(&format!(
                    "{} = {}",
                    writer.names.at(choice, block),
                    quoted(&leading.join(" "))
                ));
                writer.row(row, block)?;
                body.iter().try_for_each(|line| writer.line(line, block))
            })?;
        }
        self.write("else:");
        self.write("    sys.exit(f\"unexpected line: {lines.line()}\")");
        Ok(())
    }

    fn repeat(&mut self, repeat: &Repeat, block: AxisId) -> Result<(), String> {
        let axis = &self.schema.axes[repeat.axis];
        let header = match (&repeat.round, axis.counter, &repeat.terminator) {
            (Some((round, first)), ..) => {
                let end = match first {
                    Expr::Number(first) => lengths::shifted(&axis.length, *first),
                    _ => Expr::binary(first.clone(), Operator::Add, axis.length.clone()),
                };
                let name = self.names.at(*round, repeat.axis);
                format!(
                    "for {name} in range({}, {}):",
                    self.number(first, block)?,
                    self.number(&end, block)?
                )
            }
            (None, None, _) => format!("for _ in range({}):", self.number(&axis.length, block)?),
            (None, Some(_), Some(words)) => format!("while lines.is_before({}):", arguments(words)),
            (None, Some(_), None) => "while lines.rest:".to_owned(),
        };
        self.write(&header);
        self.indented(|writer| writer.lines(&repeat.body, repeat.axis))?;
        if repeat.terminator.is_some() {
            self.write("lines.line()");
        }
        Ok(())
    }

    fn number(&self, expr: &Expr, block: AxisId) -> Result<String, String> {
        lengths::in_python(self.schema, &self.names, block, expr)
    }
}

fn variables_of(row: &Row) -> impl Iterator<Item = VarId> {
    row.items.iter().filter_map(|item| if let Item::Values(var) = item { Some(*var) } else { None })
}

/// The variables that a line has outside any repeat of its own. A `one of` has its choice first.
fn own_variables(line: &Line) -> Vec<VarId> {
    match line {
        Line::Row(row) => variables_of(row).collect(),
        Line::Repeat(_) => Vec::new(),
        Line::OneOf { choice, alternatives } => {
            let mut variables = vec![*choice];
            for Alternative { row, body } in alternatives {
                variables.extend(variables_of(row).chain(body.iter().flat_map(own_variables)));
            }
            variables.sort_unstable();
            variables.dedup();
            variables
        }
    }
}

fn arguments(words: &[impl AsRef<str>]) -> String {
    Vec::from_iter(words.iter().map(|it| quoted(it.as_ref()))).join(", ")
}

/// A description's words have no control characters, so only these two need an escape.
fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}
