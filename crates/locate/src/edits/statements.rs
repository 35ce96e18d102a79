//! Edits of whole statements: their keyword, their place, their type, or their being there at all.

use tree_sitter::Node;

use super::{Editor, Kind};
use crate::macros::words;
use crate::probes::{is_simple, is_statement};
use crate::source::{Language, children, field, line_of, lines_of};

/// Two numbers below this have a product that fits in 32 bits.
const MAY_OVERFLOW: usize = "40000".len();

fn is_block(node: Node) -> bool {
    matches!(node.kind(), "block" | "compound_statement")
}

pub(super) fn is_loop(node: Node) -> bool {
    ["for", "while", "enhanced_for", "do"].iter().any(|it| node.kind().starts_with(it))
}

impl<'s> Editor<'s> {
    pub(super) fn statements(&mut self, node: Node<'s>) {
        let keyword = |word: &str| node.start_byte()..node.start_byte() + word.len();
        match node.kind() {
            "break_statement" => self.add(Kind::Flow, keyword("break"), "continue"),
            "continue_statement" => self.add(Kind::Flow, keyword("continue"), "break"),
            "elif_clause" => self.add(Kind::Flow, keyword("elif"), "if"),
            "while_statement" => self.add(Kind::Flow, keyword("while"), "if"),
            "if_statement" if !self.source.is_loop_macro(node) => {
                if field(node, "alternative").is_none() {
                    self.add(Kind::Flow, keyword("if"), "while");
                }
                let before = node.prev_named_sibling().filter(|it| it.kind() == "if_statement");
                if self.is_python() && before.is_some() {
                    self.add(Kind::Flow, keyword("if"), "elif");
                }
            }
            "declaration" | "local_variable_declaration" | "field_declaration" => {
                self.widen_type(node)
            }
            _ => {}
        }
        if matches!(node.kind(), "expression_statement" | "break_statement" | "continue_statement")
        {
            self.delete(node);
        }
        if is_statement(node) && is_simple(node) && line_of(node) == *lines_of(node).end() {
            if self.is_python() { self.indent(node) } else { self.move_across_brace(node) }
        }
    }

    fn delete(&mut self, node: Node) {
        // What is printed in passing is most often a debug print.
        let is_print = ["print", "cout"].iter().any(|it| self.of(node).contains(it));
        let weight = if is_print { 3.0 } else { 0.5 };
        self.add_weighted(
            Kind::Deletion,
            weight,
            node.byte_range(),
            self.spelled("pass", ";").into(),
        );
        let is_last = node.next_named_sibling().is_none() && node.kind() == "expression_statement";
        let mut above = std::iter::successors(node.parent(), Node::parent);
        let is_in_branch = above.nth(1).is_some_and(|it| !is_loop(it)) && above.any(is_loop);
        if is_last && is_in_branch && node.parent().is_some_and(is_block) {
            let text = format!("{}{}", self.of(node), self.spelled("; break", " break;"));
            self.replace(Kind::Flow, node, text);
        }
    }

    /// Python's last statement of a block leaves it, or the first after a block joins it.
    fn indent(&mut self, node: Node<'s>) {
        let margin = |it: Node| self.source.start_of_line(it.start_byte())..it.start_byte();
        let mut neighbours = Vec::new();
        let mut inner = node;
        while let Some(outer) = inner.parent().filter(|it| children(*it).next_back() == Some(inner))
        {
            neighbours.extend(is_statement(outer).then_some(outer).filter(|it| !is_block(*it)));
            inner = outer;
        }
        let before = std::iter::successors(node.prev_named_sibling(), Node::prev_named_sibling);
        let ends = std::iter::successors(before.into_iter().find(|it| !it.is_extra()), |it| {
            children(*it).next_back()
        });
        neighbours.extend(ends.filter(|it| it.parent().is_some_and(is_block)));
        let margins = Vec::from_iter(neighbours.into_iter().map(|it| self.source.at(margin(it))));
        let own = margin(node);
        if self.source.at(own.clone()).trim().is_empty() {
            for other in margins.into_iter().filter(|it| it.trim().is_empty()) {
                self.add(Kind::Depth, own.clone(), other);
            }
        }
    }

    /// The first or last statement of a body leaves it, or one beside a body joins it. That changes
    /// two lines, so it points at the statement but is never shown as a fix.
    fn move_across_brace(&mut self, node: Node<'s>) {
        if node.kind() != "expression_statement" {
            return;
        }
        let (source, text, mut moves) = (self.source, self.of(node), Vec::new());
        let owner = node.parent().filter(|it| is_block(*it)).and_then(|it| it.parent());
        let owner = owner.filter(|it| !self.variables.has_local_of(*it, source.of(node), node));
        if let Some(owner) = owner.filter(|it| is_loop(*it) || it.kind() == "if_statement") {
            let head = source.at(owner.start_byte()..node.start_byte());
            let tail = source.at(node.end_byte()..owner.end_byte());
            moves.push((owner.byte_range(), format!("{{{head}{tail} {text}}}")));
            moves.push((owner.byte_range(), format!("{{{text} {head}{tail}}}")));
        }
        let has_body = |it: &Node| !is_simple(*it) && source.of(*it).ends_with('}');
        if let Some(before) = node.prev_named_sibling().filter(has_body) {
            let open = source.at(before.start_byte()..before.end_byte() - 1);
            moves.push((before.start_byte()..node.end_byte(), format!("{open}{text}}}")));
        }
        if let Some(after) = node.next_named_sibling().filter(has_body)
            && let Some((head, body)) = source.of(after).split_once('{')
        {
            moves.push((node.start_byte()..after.end_byte(), format!("{head}{{{text}{body}")));
        }
        for (span, text) in moves {
            let (line, kind) = (line_of(node), Kind::Depth);
            self.edits.push(super::Edit { line, kind, prior: kind.prior(), span, text });
        }
    }

    /// Only if the failing case has a number that could overflow, since each needs a build.
    fn widen_type(&mut self, node: Node<'s>) {
        let Some(declared) = field(node, "type") else { return };
        let (text, case) = (self.of(node), [self.failure.input, self.failure.expected]);
        let is_large =
            |(_, word): (usize, &str)| word.len() >= MAY_OVERFLOW && word.parse::<u128>().is_ok();
        let is_counter = node.parent().is_some_and(|it| it.kind() == "for_statement");
        if text.contains('\n') || !case.iter().any(|it| words(it).any(is_large)) {
            return;
        }
        let is_java = self.source.language == Language::Java;
        let mut wider = text.to_owned();
        for (at, word) in Vec::from_iter(words(text)).into_iter().rev() {
            let new = match word {
                "int" if !text[..at].ends_with("long ") => {
                    if is_java {
                        "long"
                    } else {
                        "long long"
                    }
                }
                "float" => "double",
                "nextInt" => "nextLong",
                "parseInt" => "parseLong",
                "Integer" => "Long",
                _ => continue,
            };
            wider.replace_range(at..at + word.len(), new);
        }
        if ["int", "Integer", "float"].iter().any(|it| self.of(declared).contains(it)) {
            // A sum or a product is likelier to overflow than a size that was read.
            let grows = |name: &str| {
                ["+=", "*="].iter().any(|it| {
                    self.source.text.contains(&format!("{name} {it}"))
                        || self.source.text.contains(&format!("{name}{it}"))
                })
            };
            let is_result = text.contains('*') || words(text).any(|(_, it)| grows(it));
            let weight = if is_counter {
                0.1
            } else if is_result {
                3.0
            } else {
                0.7
            };
            self.add_weighted(Kind::Type, weight, node.byte_range(), wider);
        }
    }
}
