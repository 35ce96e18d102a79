//! Writes a copy of a source with a probe at the start of each basic block, and on both ways out
//! of each conditional expression.

use tree_sitter::Node;

use crate::coverage::Probes;
use crate::source::{Language, Source, children, field, line_of, lines_of};
use crate::splice::Splice;

impl Source {
    /// The instrumented copy, or `None` if there is no place for a probe.
    ///
    /// The copy's own line numbers are the source's, except that Python's gains a line at the top.
    pub fn instrumented(&self) -> Option<(String, Probes)> {
        self.with_probes(Purpose::Coverage)
    }

    /// A copy that tells which statement it is in, a hundred times a second. See [`Probes::profile`].
    pub fn sampled(&self) -> Option<(String, Probes)> {
        self.with_probes(Purpose::Sampling)
    }

    fn with_probes(&self, purpose: Purpose) -> Option<(String, Probes)> {
        let mut walk =
            Instrumenter { source: self, purpose, splice: Splice::default(), lines: Vec::new() };
        walk.visit(self.root(), false);
        let Instrumenter { mut splice, lines, .. } = walk;
        let runtime = purpose.runtime(self.language).replace("PROBES", &lines.len().to_string());
        let whole = 0..self.text.len();
        match self.language {
            Language::Python => {
                // Nothing may come before `from __future__`.
                let is_future = |it: &Node| it.kind() == "future_import_statement";
                let line =
                    children(self.root()).rfind(is_future).map_or(0, |it| *lines_of(it).end());
                let start = self.text.split_inclusive('\n').take(line).map(str::len).sum();
                // The longest span is the outermost, so this comes before a probe at its start.
                splice.wrap(start..usize::MAX, format!("exec({runtime:?})\n"), "");
            }
            Language::C | Language::Cpp => {
                splice.wrap(whole, runtime + "#line 1\n", "");
            }
            Language::Java => splice.wrap(whole, "", &runtime),
        }
        (!lines.is_empty())
            .then(|| (splice.apply(&self.text), Probes { lines, functions: self.functions() }))
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    Coverage,
    /// Every statement has a probe, since one call of a library may take all of a block's time.
    Sampling,
}

impl Purpose {
    /// The code that the probes call.
    fn runtime(self, language: Language) -> &'static str {
        match (self, language) {
            (Self::Coverage, Language::Python) => include_str!("../support/probe.py"),
            (Self::Coverage, Language::C | Language::Cpp) => include_str!("../support/probe.h"),
            (Self::Coverage, Language::Java) => include_str!("../support/Probe.java"),
            (Self::Sampling, Language::Python) => include_str!("../support/sampler.py"),
            (Self::Sampling, Language::C | Language::Cpp) => include_str!("../support/sampler.h"),
            (Self::Sampling, Language::Java) => include_str!("../support/Sampler.java"),
        }
    }
}

struct Instrumenter<'s> {
    source: &'s Source,
    purpose: Purpose,
    splice: Splice,
    /// The lines of each probe.
    lines: Vec<Vec<usize>>,
}

impl Instrumenter<'_> {
    /// `at_run_time` is false where C may need a constant expression.
    fn visit(&mut self, node: Node, at_run_time: bool) {
        let is_sampling = self.purpose == Purpose::Sampling;
        if self.source.is_closed(node) || (is_sampling && self.source.is_small_helper(node)) {
            return;
        }
        let mut at_run_time = at_run_time;
        match node.kind() {
            "module"
            | "block"
            | "compound_statement"
            | "constructor_body"
            | "case_statement"
            | "switch_block_statement_group" => {
                self.sequence(children(node).filter(|it| is_statement(*it)));
                at_run_time = true;
            }
            "labeled_statement" if self.source.language.is_c_family() => {
                self.sequence(children(node).skip(1));
            }
            "elif_clause" => _ = self.probe_before(node),
            "conditional_expression" | "ternary_expression" if at_run_time && !is_sampling => {
                self.branches(node)
            }
            "array_declarator" | "string" => at_run_time = false,
            "declaration" => {
                at_run_time &=
                    !children(node).any(|it| matches!(self.source.of(it), "const" | "static"));
            }
            _ => {}
        }
        for child in children(node) {
            if self.source.language != Language::Python && is_bare_body(child) {
                self.splice.wrap(child.byte_range(), "{", "}");
                self.sequence([child]);
            }
            self.visit(child, at_run_time);
        }
    }

    fn sequence<'t>(&mut self, statements: impl IntoIterator<Item = Node<'t>>) {
        let mut current = None;
        for statement in statements {
            match current {
                Some(probe) => self.claim(probe, statement),
                None => current = self.probe_before(statement),
            }
            if !is_simple(statement) || self.purpose == Purpose::Sampling {
                current = None;
            }
        }
    }

    /// Adds the statement's own lines, not those of its bodies, to a probe's.
    fn claim(&mut self, probe: usize, statement: Node) {
        let is_python = self.source.language == Language::Python;
        if is_python && is_simple(statement) {
            self.lines[probe].extend(lines_of(statement));
        } else if !statement.kind().ends_with("_definition") {
            self.lines[probe].push(line_of(statement));
        }
    }

    fn probe_before(&mut self, statement: Node) -> Option<usize> {
        let (probe, span) = (self.lines.len(), statement.byte_range());
        match (self.source.language, statement.kind()) {
            (_, "case_statement" | "future_import_statement") => return None,
            (Language::Python, _) if self.precedes_future(statement) => return None,
            (Language::Python, _) if is_simple(statement) => {
                self.splice.wrap(span, format!("_gridcheck_probe({probe}); "), "");
            }
            // No statement may share a line with these, so the probe goes in their first expression.
            (
                Language::Python,
                "if_statement" | "elif_clause" | "while_statement" | "for_statement",
            ) => {
                let head = field(statement, "condition").or(field(statement, "right"))?;
                self.splice.wrap(
                    head.byte_range(),
                    format!(" _gridcheck_probe({probe}) and ("),
                    ")",
                );
            }
            (Language::Python, _) => return None,
            (Language::Java, _) => {
                self.splice.wrap(span, format!("GridcheckProbe.at({probe});"), "")
            }
            // A `goto` would pass a probe that stood before its label.
            (_, kind) if kind.starts_with("preproc_") || kind == "labeled_statement" => {
                return None;
            }
            _ => self.splice.wrap(span, format!(" gridcheck_probe({probe});"), ""),
        }
        self.lines.push(Vec::new());
        self.claim(probe, statement);
        Some(probe)
    }

    /// Whether it is the docstring above a `from __future__`.
    fn precedes_future(&self, statement: Node) -> bool {
        self.lines.is_empty()
            && children(self.source.root()).any(|it| {
                it.kind() == "future_import_statement" && it.start_byte() > statement.start_byte()
            })
    }

    fn branches(&mut self, node: Node) {
        let (yes, no) = (self.lines.len(), self.lines.len() + 1);
        let (condition, after) = match self.source.language {
            Language::Python => (
                children(node).nth(1),
                format!(") and _gridcheck_probe({yes}) or not _gridcheck_probe({no})) "),
            ),
            Language::Java => (
                field(node, "condition"),
                format!(") && GridcheckProbe.at({yes}) || !GridcheckProbe.at({no}))"),
            ),
            // In GNU's `a ?: b`, the condition is also the value.
            _ => (
                field(node, "consequence").and(field(node, "condition")),
                format!(") ? gridcheck_probe({yes}) : !gridcheck_probe({no}))"),
            ),
        };
        // A pattern's variable would go out of scope.
        if let Some(condition) = condition.filter(|it| !self.source.of(*it).contains("instanceof"))
        {
            self.splice.wrap(condition.byte_range(), " ((", &after);
            self.lines.extend([vec![line_of(node)], vec![line_of(node)]]);
        }
    }
}

pub(crate) fn is_statement(node: Node) -> bool {
    let kind = node.kind();
    kind.ends_with("_statement")
        || kind.ends_with("_definition")
        || kind.starts_with("preproc_if")
        || matches!(
            kind,
            "declaration"
                | "local_variable_declaration"
                | "block"
                | "for_range_loop"
                | "switch_expression"
        )
}

/// Whether the statement holds no other, so that whatever reaches it nearly always reaches the next.
pub(crate) fn is_simple(statement: Node) -> bool {
    let kind = statement.kind().trim_end_matches("_statement");
    ["expression", "return", "break", "continue", "pass", "raise", "throw", "assert", "delete"]
        .contains(&kind)
        || ["import", "import_from", "global", "nonlocal", "goto"].contains(&kind)
        || kind.ends_with("declaration")
}

/// Whether it is the body of an `if`, an `else` or a loop, and has no braces.
pub(crate) fn is_bare_body(node: Node) -> bool {
    if !is_statement(node) || matches!(node.kind(), "block" | "compound_statement") {
        return false;
    }
    node.parent().is_some_and(|parent| {
        parent.kind() == "else_clause"
            || ["body", "consequence", "alternative"]
                .iter()
                .any(|it| field(parent, it) == Some(node))
                && is_statement(parent)
    })
}
