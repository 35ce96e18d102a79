//! The small edits that might mend a source. They are those that real fixes make most often.

mod calls;
mod conditions;
mod kind;
mod literals;
mod members;
mod operators;
mod removal;
mod statements;
mod variables;

use std::collections::{BTreeSet, HashMap, HashSet};
use std::ops::Range;

use tree_sitter::Node;

pub(crate) use conditions::condition_of;
pub use kind::Kind;
use variables::Variables;

use crate::source::{Language, Source, children};

/// A minified program could otherwise have millions.
const MAX_EDITS: usize = 100_000;
/// A generic function has most likely served in many accepted programs, so its edits come late.
const GENERIC_WEIGHT: f64 = 0.03;

/// A span of the source, and what replaces it.
#[derive(Clone, Debug)]
pub struct Edit {
    /// The line that it blames.
    pub line: usize,
    /// What it does.
    pub kind: Kind,
    /// About how many in a thousand edits like it are a real program's fix.
    pub prior: f64,
    pub(crate) span: Range<usize>,
    pub(crate) text: String,
}

/// The failing case, from which an edit may take a word or a number.
#[derive(Clone, Copy, Default)]
#[allow(missing_docs, reason = "the names say it")]
pub struct Failure<'a> {
    pub input: &'a str,
    pub expected: &'a str,
    pub actual: &'a str,
}

impl Source {
    /// The edits of the lines that `is_wanted` accepts, the likeliest first.
    ///
    /// An edit may change which file a program writes or removes, so run it only confined.
    pub fn edits(&self, failure: Failure, is_wanted: &dyn Fn(usize) -> bool) -> Vec<Edit> {
        let mut editor = Editor {
            source: self,
            failure,
            is_wanted,
            variables: Variables::of(self),
            moduli: BTreeSet::new(),
            strings: BTreeSet::new(),
            members: HashMap::new(),
            edits: Vec::new(),
        };
        editor.survey(self.root());
        editor.visit(self.root());
        let (mut edits, mut seen) = (editor.edits, HashSet::new());
        edits.sort_by(|a, b| b.prior.total_cmp(&a.prior));
        edits.retain(|it| seen.insert((it.span.clone(), it.text.clone())));
        edits
    }

    /// The whole text with this edit.
    pub fn edited(&self, edit: &Edit) -> String {
        self.edited_within(0..self.text.len(), edit)
    }

    /// The edit's line as it is and as it would be, unless other lines change too.
    pub fn changed_line(&self, edit: &Edit) -> Option<[String; 2]> {
        let start = self.start_of_line(edit.span.start);
        let end = start + self.text[start..].find('\n').unwrap_or(self.text.len() - start);
        (edit.span.end <= end && !edit.text.contains('\n'))
            .then(|| [self.at(start..end).to_owned(), self.edited_within(start..end, edit)])
    }

    pub(crate) fn edited_within(&self, part: Range<usize>, edit: &Edit) -> String {
        [self.at(part.start..edit.span.start), &edit.text, self.at(edit.span.end..part.end)]
            .concat()
    }
}

/// Walks the tree once. Each of the other files adds the edits of one family.
struct Editor<'s> {
    source: &'s Source,
    failure: Failure<'s>,
    is_wanted: &'s dyn Fn(usize) -> bool,
    variables: Variables<'s>,
    /// The names and numbers that the source takes remainders by, or seems to have meant to.
    moduli: BTreeSet<&'s str>,
    /// Its short string and character literals, with their quotes.
    strings: BTreeSet<&'s str>,
    /// The fields that it takes of each object.
    members: HashMap<&'s str, BTreeSet<&'s str>>,
    edits: Vec<Edit>,
}

impl<'s> Editor<'s> {
    fn survey(&mut self, node: Node<'s>) {
        self.note_modulus(node);
        self.note_string(node);
        self.note_member(node);
        children(node).for_each(|child| self.survey(child));
    }

    fn visit(&mut self, node: Node<'s>) {
        if self.edits.len() >= MAX_EDITS || self.source.is_closed(node) || self.opens_a_file(node) {
            return;
        }
        let first = self.edits.len();
        if (self.is_wanted)(crate::source::line_of(node)) {
            self.operators(node);
            self.literals(node);
            self.names(node);
            self.members(node);
            self.calls(node);
            self.conditions(node);
            self.statements(node);
        }
        children(node).for_each(|child| self.visit(child));
        if self.source.is_right_helper(node) {
            // To turn it round would mend a call of the wrong helper. Only its types can be wrong.
            let own = self.edits.split_off(first);
            self.edits.extend(own.into_iter().filter(|it| it.kind == Kind::Type));
        } else if self.source.is_generic(node) {
            self.edits[first..].iter_mut().for_each(|it| it.prior *= GENERIC_WEIGHT);
        }
    }

    fn add(&mut self, kind: Kind, span: Range<usize>, text: impl Into<String>) {
        self.add_weighted(kind, 1.0, span, text.into());
    }

    fn replace(&mut self, kind: Kind, node: Node, text: impl Into<String>) {
        self.add(kind, node.byte_range(), text);
    }

    /// `weight` says how it compares with the others of its kind.
    fn add_weighted(&mut self, kind: Kind, weight: f64, span: Range<usize>, text: String) {
        if self.source.at(span.clone()) != text {
            let (line, prior) = (self.source.line_at(span.start), kind.prior() * weight);
            self.edits.push(Edit { line, kind, prior, span, text });
        }
    }

    fn exchange(&mut self, kind: Kind, first: Node, second: Node) {
        let between = self.source.at(first.end_byte()..second.start_byte());
        let text = [self.of(second), between, self.of(first)].concat();
        self.add(kind, first.start_byte()..second.end_byte(), text);
    }

    fn of(&self, node: Node) -> &'s str {
        self.source.of(node)
    }

    /// The text of an expression, in parentheses unless it binds more tightly than any operator.
    fn grouped(&self, node: Node) -> String {
        let kind = node.kind();
        let is_loose = kind.ends_with("_operator")
            || ["binary", "conditional", "ternary", "assignment", "lambda", "expression_list"]
                .iter()
                .any(|it| kind.starts_with(it));
        if is_loose { format!("({})", self.of(node)) } else { self.of(node).to_owned() }
    }

    fn is_python(&self) -> bool {
        self.source.language == Language::Python
    }

    /// Python's word, or the others'.
    fn spelled(&self, python: &'static str, others: &'static str) -> &'static str {
        if self.is_python() { python } else { others }
    }
}
