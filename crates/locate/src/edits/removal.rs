//! Tells the edits that may switch a condition off. Such an edit cures every case in which the
//! condition misfires, and breaks only the cases that it was written for, which may be rare.

use tree_sitter::Node;

use super::operators::{COMPARISONS, operations};
use super::statements::is_loop;
use super::{Edit, Kind};
use crate::source::{Source, children};

impl Source {
    /// Whether the edit drops or overrides a clause, makes a test one that may always hold, or takes
    /// away what a branch does.
    pub fn may_remove_condition(&self, edit: &Edit) -> bool {
        let span = &edit.span;
        let Some(node) = self.root().descendant_for_byte_range(span.start, span.end) else {
            return false;
        };
        let old = self.at(span.clone());
        match edit.kind {
            Kind::Dropped => operations(node).iter().any(|[_, sign, _]| is_logic(sign.kind())),
            Kind::Operator => is_logic(old),
            // A count that never exceeds `n` makes `count <= n` true and `count > n` false.
            Kind::Comparison => matches!(old, "==" | "!="),
            Kind::Variable | Kind::VariableForNumber => self.equates_operands(node, &edit.text),
            Kind::Deletion => self.is_in_branch(node) || has_test(node),
            Kind::Flow => matches!(old, "break" | "continue"),
            Kind::Text => self.is_in_branch(node),
            Kind::Constant => old.eq_ignore_ascii_case("true") || old.eq_ignore_ascii_case("false"),
            _ => false,
        }
    }

    /// Whether both sides of a comparison are the same once this operand has this text.
    fn equates_operands(&self, operand: Node, text: &str) -> bool {
        let Some(parent) = operand.parent().filter(|it| is_test(*it)) else { return false };
        children(parent).any(|other| other != operand && self.of(other) == text)
    }

    /// Whether an `if` or a conditional expression decides if the node runs, with no loop between.
    fn is_in_branch(&self, node: Node) -> bool {
        for above in std::iter::successors(node.parent(), Node::parent) {
            match above.kind() {
                "if_statement" => return !self.is_loop_macro(above),
                "conditional_expression" | "ternary_expression" => return true,
                _ if is_loop(above) => return false,
                _ => {}
            }
        }
        false
    }
}

fn is_logic(operator: &str) -> bool {
    matches!(operator, "and" | "or" | "&&" | "||" | "&=" | "|=")
}

fn is_test(node: Node) -> bool {
    let is_testing = |sign: &str| is_logic(sign) || COMPARISONS.contains(&sign);
    operations(node).iter().any(|[_, sign, _]| is_testing(sign.kind()))
}

/// Whether a test is any part of the node, as it is of `ok = ok and a < b`.
fn has_test(node: Node) -> bool {
    is_test(node) || children(node).any(has_test)
}
