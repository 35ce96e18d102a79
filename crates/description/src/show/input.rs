//! Shows an input with each line's declaration beside it, and marks the values that do not matter.

use std::collections::HashSet;
use std::ops::Range;

use textwrap::core::display_width;

use crate::build::{Effect, Plan};
use crate::legality::is_legal;
use crate::print::{Sink, print_lines};
use crate::schema::{Role, Row, Schema, VarId};
use crate::{Scope, ValueId, Values};
use gridcheck_model::printable;
use gridcheck_model::text::diagnostic::clip;
use gridcheck_model::text::output::counted;
use gridcheck_model::text::style::{FAINT, paint, paragraph};

/// In a larger input, trying each value would take more runs than shrinking did.
const MAX_TRIED: usize = 64;
const MAX_LINES: usize = 24;
const MAX_COLUMNS: usize = 54;

type ValueIds = HashSet<ValueId>;

const LEGEND: &str = "A value marked ~ seems not to matter: with each other value that was tried in its place, the program still failed.";

pub(crate) fn list(schema: &Schema, source: &str, input: &Values, irrelevant: ValueIds) -> String {
    let mut sink = AnnotatedText {
        source,
        irrelevant,
        text: String::new(),
        marks: Vec::new(),
        lines: Vec::new(),
    };
    print_lines(&Scope::of(schema, input), &schema.lines, &mut sink);

    let hidden = MAX_LINES / 2..sink.lines.len().saturating_sub(MAX_LINES / 2);
    let mut rows = Vec::new();
    for (number, (line, (name, marks))) in sink.text.lines().zip(&sink.lines).enumerate() {
        if hidden.len() > 1 && hidden.contains(&number) {
            let gap =
                || (format!("… {} …", counted(hidden.len() as u64, "more line")), String::new());
            rows.extend((number == hidden.start).then(gap));
            continue;
        }
        let shown = line.char_indices().nth(MAX_COLUMNS).map_or(line, |(end, _)| &line[..end]);
        let more = if shown.len() < line.len() { "…" } else { "" };
        rows.push((printable(shown) + more, printable(&clip(name))));
        rows.extend(underline(shown, marks).map(|marks| (marks, String::new())));
    }
    let named = rows.iter().filter(|(_, name)| !name.is_empty());
    let width = named.map(|(line, _)| display_width(line)).max().unwrap_or(0) + 4;
    let mut text = String::new();
    for (line, name) in &rows {
        let gap = " ".repeat(width.saturating_sub(display_width(line)));
        let name = if name.is_empty() { String::new() } else { gap + &paint(FAINT, name) };
        text += &format!("  {line}{name}\n");
    }
    if !sink.irrelevant.is_empty() {
        text += &paragraph(LEGEND);
    }
    text
}

fn underline(line: &str, marks: &[Range<usize>]) -> Option<String> {
    let mut text = String::new();
    for mark in marks.iter().filter(|mark| mark.end <= line.len()) {
        text += &" ".repeat(display_width(&line[..mark.start]).saturating_sub(text.len()));
        text += &"~".repeat(display_width(&line[mark.clone()]));
    }
    (!text.is_empty()).then_some(text)
}

/// The values that can become a neighbour, or the middle or an end of their domain, and still fail.
pub(crate) fn irrelevant_values(
    schema: &Schema,
    plan: &Plan,
    input: &Values,
    still_fails: &mut dyn FnMut(&Values) -> bool,
) -> ValueIds {
    let is_free = |&var: &VarId| {
        schema.variables[var].role == Role::Explicit && plan.variables[var].effect != Effect::Size
    };
    let of_variable = |var| input.occurrences(schema, var).map(move |(item, _)| (var, item));
    let free = (0..schema.variables.len()).filter(is_free);
    let ids: Vec<_> = free.flat_map(of_variable).take(MAX_TRIED + 1).collect();
    if ids.len() > MAX_TRIED || input.columns.iter().map(Vec::len).sum::<usize>() > 10 * MAX_TRIED {
        return HashSet::new();
    }
    let is_irrelevant = |&(var, item): &ValueId| {
        let (domain, old) = (&schema.variables[var].domain, input.columns[var][item]);
        let (index, last) = (domain.index_of(old), domain.last_index());
        let mut indexes = vec![0, index.saturating_sub(1), index.saturating_add(1), last / 2, last];
        if last < 6 {
            indexes = Vec::from_iter(0..=last);
        }
        let changed = |new| {
            let mut other = input.clone();
            other.columns[var][item] = new;
            other
        };
        let others =
            indexes.into_iter().map(|it| domain.nth(it)).filter(|&it| it != old).map(changed);
        let legal: Vec<_> = others.filter(|other| is_legal(&Scope::of(schema, other))).collect();
        !legal.is_empty() && legal.iter().all(&mut *still_fails)
    };
    ids.into_iter().filter(is_irrelevant).collect()
}

struct AnnotatedText<'a> {
    source: &'a str,
    irrelevant: ValueIds,
    text: String,
    /// The marks of the line being printed, as byte ranges in that line.
    marks: Vec<Range<usize>>,
    /// The declaration and the marks of each finished line.
    lines: Vec<(&'a str, Vec<Range<usize>>)>,
}

impl Sink for AnnotatedText<'_> {
    fn text(&mut self) -> &mut String {
        &mut self.text
    }

    fn note_value(&mut self, var: VarId, item: usize, start: usize) {
        if !self.irrelevant.is_empty() && self.irrelevant.contains(&(var, item)) {
            let line = self.text.rfind('\n').map_or(0, |end| end + 1);
            self.marks.push(start - line..self.text.len() - line);
        }
    }

    fn note_line(&mut self, row: Option<&Row>) {
        let name = row.map_or("the end", |row| &self.source[row.span.clone()]);
        self.lines.push((name, std::mem::take(&mut self.marks)));
    }
}
