//! Edits of the condition of a branch or a loop.

use tree_sitter::Node;

use super::operators::{is_assignment, operations};
use super::{Editor, Kind};
use crate::source::{children, field};

/// The expression that a branch or a loop tests, without the parentheses that the syntax needs.
pub(crate) fn condition_of(node: Node<'_>, is_python: bool) -> Option<Node<'_>> {
    if is_python && matches!(node.kind(), "conditional_expression" | "if_clause") {
        return children(node).nth(usize::from(node.kind() != "if_clause"));
    }
    let condition = field(node, "condition").filter(|_| !node.kind().starts_with("switch"))?;
    match condition.kind() {
        "condition_clause" => field(condition, "value").filter(|it| it.kind() != "declaration"),
        "parenthesized_expression" => children(condition).next(),
        _ => Some(condition),
    }
}

impl<'s> Editor<'s> {
    pub(super) fn conditions(&mut self, node: Node<'s>) {
        let Some(condition) = condition_of(node, self.is_python()) else { return };
        if self.source.is_loop_macro(node) {
            return;
        }
        let text = self.of(condition);
        if let [[_, sign, _]] = operations(condition)[..]
            && is_assignment(condition)
            && sign.kind() == "="
        {
            self.replace(Kind::Assignment, sign, "==");
        }
        if node.kind().starts_with("for") || matches!(condition.kind(), "true" | "integer") {
            return;
        }
        let not = self.spelled("not ", "!");
        self.replace(Kind::Negation, condition, format!("{not}{}", self.grouped(condition)));

        let (and, or) = (self.spelled("and", "&&"), self.spelled("or", "||"));
        let is_disjunction = operations(condition).iter().any(|it| it[1].kind() == or);
        let first = if is_disjunction { format!("({text})") } else { text.to_owned() };
        let names = self.nearby_numbers(condition, 4);
        for (at, name) in names.iter().enumerate() {
            let weight = 1.0 / (at + 1) as f64;
            let mut clauses = Vec::from_iter(
                ["> 0", ">= 0", "> 1"].map(|test| format!("{first} {and} {name} {test}")),
            );
            clauses.extend(["== 0", "== 1"].map(|test| format!("{text} {or} {name} {test}")));
            for other in names[at + 1..].iter().filter(|_| at < 2).take(2) {
                clauses.extend(
                    ["!=", "<", ">"].map(|it| format!("{first} {and} {name} {it} {other}")),
                );
                clauses.push(format!("{text} {or} {name} == {other}"));
            }
            for clause in clauses {
                self.add_weighted(Kind::Clause, weight, condition.byte_range(), clause);
            }
        }
    }
}
