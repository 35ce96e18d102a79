//! Where an edit of C, C++ or Java can stand behind a switch.

use std::ops::Range;

use tree_sitter::Node;

use crate::edits::{Edit, Kind, condition_of};
use crate::probes::is_statement;
use crate::source::{Language, Source, children, field};

/// A longer site is not copied for each of its edits.
const MAX_SITE_BYTES: usize = 1200;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Role {
    Statement,
    Condition,
    Value,
    /// An expression whose value is not used, such as the step of a loop.
    Effect,
}

impl Source {
    /// The smallest site around an edit. Python needs none, and has an empty one.
    pub(crate) fn site_of(&self, edit: &Edit) -> Option<(Role, Range<usize>)> {
        if self.language == Language::Python {
            return Some((Role::Statement, 0..0));
        }
        let inner = self.root().named_descendant_for_byte_range(edit.span.start, edit.span.end);
        let (role, site) = std::iter::successors(inner, Node::parent)
            .take_while(|it| !self.needs_constant(*it))
            .find_map(|it| Some((self.role_of(it)?, it.byte_range())))?;
        (edit.kind != Kind::Type && site.len() <= MAX_SITE_BYTES).then_some((role, site))
    }

    fn role_of(&self, node: Node) -> Option<Role> {
        let parent = node.parent()?;
        let owner = [Some(parent), parent.parent()].into_iter().flatten();
        let mut tests =
            owner.filter(|it| is_statement(*it) && condition_of(*it, false) == Some(node));
        if let Some(statement) = tests.next() {
            // Java knows that `while (true)` never ends, and a macro's arguments are no one value.
            return (node.kind() != "true" && !self.is_loop_macro(statement))
                .then_some(Role::Condition);
        }
        let is_list = |it: Node| {
            ["initializer_list", "array_initializer", "argument_list"].contains(&it.kind())
        };
        let is_declarator =
            |it: &Node| ["init_declarator", "variable_declarator"].contains(&it.kind());
        let declarator = std::iter::successors(Some(parent), Node::parent).find(|it| !is_list(*it));
        if let Some(declarator) = declarator.filter(is_declarator) {
            let is_value = field(declarator, "value")?.start_byte() <= node.start_byte();
            let is_fixed = self.needs_constant(declarator.parent()?);
            return (is_value && !is_list(node) && !is_fixed).then_some(Role::Value);
        }
        let is_declaration = node.kind().ends_with("declaration");
        if parent.kind() == "for_statement" && !is_statement(node) {
            return Some(Role::Effect);
        }
        let is_attached = parent.kind() == "labeled_statement" && self.language == Language::Java
            || node.kind() == "case_statement"
            || node.kind().ends_with("_definition")
            || parent.kind() == "switch_statement";
        (is_statement(node) && !is_declaration && !is_attached).then_some(Role::Statement)
    }

    /// Whether it is a declaration whose value the compiler may have to know.
    fn needs_constant(&self, node: Node) -> bool {
        let has = |word| children(node).any(|it| self.of(it) == word);
        let is_global = node.parent().is_some_and(|it| it.kind() == "translation_unit");
        let is_table = self.of(node).contains('{');
        let is_literal = children(node)
            .filter_map(|it| field(it, "value"))
            .any(|it| self.value_of(it).is_some());
        node.kind() == "declaration"
            && match self.language {
                Language::C => is_global || has("static"),
                _ => has("const") && !is_table && (is_global || is_literal),
            }
    }
}
