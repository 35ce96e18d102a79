//! Edits of operators and their operands.

use tree_sitter::Node;

use super::{Editor, Kind};
use crate::constants::is_number;
use crate::source::{Language, children, field};

pub(super) const COMPARISONS: [&str; 6] = ["<", "<=", ">", ">=", "==", "!="];

/// What is most often meant by each operator.
fn alternatives(operator: &str, is_python: bool) -> &'static [&'static str] {
    match (operator, is_python) {
        ("+", _) => &["-", "*"],
        ("-", _) => &["+"],
        ("*", true) => &["+", "//", "**"],
        ("*", false) => &["+", "/"],
        ("**", _) => &["*"],
        ("/", true) => &["//", "*"],
        ("/", false) => &["%", "*"],
        ("//", _) => &["/", "%", "*"],
        ("%", true) => &["//"],
        ("%", false) => &["/"],
        ("&", _) => &["|", "^"],
        ("|", _) => &["&", "^"],
        ("^", true) => &["**", "|"],
        ("^", false) => &["|", "&"],
        ("<<", _) => &[">>"],
        (">>", _) => &["<<"],
        ("and", _) => &["or"],
        ("or", _) => &["and"],
        ("&&", _) => &["||"],
        ("||", _) => &["&&"],
        ("++", _) => &["--"],
        ("--", _) => &["++"],
        ("=", _) => &["+="],
        ("+=", _) => &["=", "-=", "*="],
        ("-=", _) => &["+=", "="],
        ("*=", _) => &["+=", "="],
        ("/=", true) => &["//="],
        ("/=", false) | ("//=", _) => &["%="],
        ("|=" | "&=" | "^=", _) => &["|=", "&=", "^=", "="],
        ("in", _) => &["not in"],
        ("not in", _) => &["in"],
        ("is", _) => &["=="],
        _ => &[],
    }
}

/// The left operand, the operator and the right operand. A chain such as `a < b < c` has several.
pub(super) fn operations(node: Node<'_>) -> Vec<[Node<'_>; 3]> {
    if node.kind() == "comparison_operator" {
        let (operands, mut cursor) = (Vec::from_iter(children(node)), node.walk());
        let operators = node.children_by_field_name("operators", &mut cursor);
        return operands.windows(2).zip(operators).map(|(it, sign)| [it[0], sign, it[1]]).collect();
    }
    let parts = || {
        let left = field(node, "left")?;
        let plain = || left.next_sibling().filter(|it| it.kind() == "=");
        Some([left, field(node, "operator").or_else(plain)?, field(node, "right")?])
    };
    Vec::from_iter(parts())
}

pub(super) fn is_assignment(node: Node) -> bool {
    node.kind().contains("assignment")
}

impl<'s> Editor<'s> {
    pub(super) fn operators(&mut self, node: Node<'s>) {
        for [left, sign, right] in operations(node) {
            let is_numeric = self.is_numeric(left) && self.is_numeric(right);
            if COMPARISONS.contains(&sign.kind()) {
                self.comparison(node, [left, sign, right], is_numeric);
            } else if is_numeric || self.is_python() || matches!(sign.kind(), "&&" | "||") {
                for other in alternatives(sign.kind(), self.is_python()) {
                    self.replace(Kind::Operator, sign, *other);
                }
                if !is_assignment(node) && node.kind() != "comparison_operator" {
                    self.operands(node, [left, sign, right], is_numeric);
                }
            }
        }
        let mut cursor = node.walk();
        let parts = Vec::from_iter(node.children(&mut cursor));
        match (node.kind(), &parts[..]) {
            ("update_expression", &[sign, _] | &[_, sign]) if !sign.is_named() => {
                let other = alternatives(sign.kind(), false).concat();
                self.replace(Kind::Operator, sign, other);
            }
            ("unary_expression" | "unary_operator" | "not_operator", &[_, operand]) => {
                self.replace(Kind::Dropped, node, self.of(operand));
            }
            _ => {}
        }
        if self.is_whole_value(node) && self.is_numeric(node) && !is_number(node) {
            self.arithmetic(node);
        }
    }

    fn comparison(&mut self, node: Node, [left, sign, right]: [Node; 3], is_numeric: bool) {
        let old = sign.kind();
        let is_statement = node.parent().is_some_and(|it| it.kind() == "expression_statement");
        if is_statement && old == "==" {
            self.replace(Kind::Assignment, sign, "=");
        }
        let is_equality = matches!(old, "==" | "!=");
        for new in COMPARISONS {
            if !is_equality && new.starts_with(&old[..1]) {
                self.replace(Kind::Boundary, sign, new);
            } else if is_numeric || !is_equality || matches!(new, "==" | "!=") {
                self.replace(Kind::Comparison, sign, new);
            }
        }
        if self.source.language == Language::Java && is_equality && self.is_object(left) {
            let not = if old == "==" { "" } else { "!" };
            let call = format!("{not}{}.equals({})", self.grouped(left), self.of(right));
            self.replace(Kind::Function, node, call);
        }
    }

    fn operands(&mut self, node: Node, [left, sign, right]: [Node; 3], is_numeric: bool) {
        let is_logic = matches!(sign.kind(), "and" | "or" | "&&" | "||");
        if matches!(sign.kind(), "+" | "-") && self.of(right) == "1" {
            self.replace(Kind::OneDropped, node, self.of(left));
        } else {
            self.replace(Kind::Dropped, node, self.of(left));
            self.replace(Kind::Dropped, node, self.of(right));
        }
        let commutes =
            matches!(sign.kind(), "*" | "&" | "|" | "^") || is_numeric && sign.kind() == "+";
        if !is_logic && !commutes {
            self.exchange(Kind::Swap, left, right);
        }
        // The author may have had another precedence in mind.
        let inner = |it: Node<'_>| operations(it).first().map(|it| it.map(|it| it.byte_range()));
        if let Some([_, _, middle]) = inner(left) {
            let span = middle.start..right.end_byte();
            self.add(Kind::Operator, span.clone(), format!("({})", self.source.at(span)));
        }
        if let Some([middle, ..]) = inner(right) {
            let span = left.start_byte()..middle.end;
            self.add(Kind::Operator, span.clone(), format!("({})", self.source.at(span)));
        }
        if is_numeric && matches!(sign.kind(), "*" | "/" | "//" | "%" | "<<" | "**") {
            for operand in [left, right].into_iter().filter(|it| it.kind() == "identifier") {
                for step in ["+", "-"] {
                    let text = format!("({} {step} 1)", self.of(operand));
                    self.add_weighted(Kind::OffByOne, 0.3, operand.byte_range(), text);
                }
            }
        }
        if is_numeric && !self.is_python() {
            self.widen(sign, left);
        }
    }

    fn widen(&mut self, sign: Node, left: Node) {
        let long = if self.source.language == Language::Java { "long" } else { "long long" };
        let wider = match sign.kind() {
            "*" | "<<" | "+" => long,
            "/" => "double",
            _ => return,
        };
        // A cast of a product comes too late, and its own left operand has this edit.
        if left.kind() != "binary_expression" {
            self.replace(Kind::Cast, left, format!("({wider}) {}", self.of(left)));
        }
    }

    /// Edits that do more arithmetic on a value.
    fn arithmetic(&mut self, node: Node<'s>) {
        let sign = operations(node).first().map(|it| it[1].kind());
        let is_sum = sign.is_some_and(|it| ["+", "-", "*", "/", "//", "%", "**"].contains(&it));
        let (whole, grouped) = (self.of(node), self.grouped(node));
        let term = if is_sum { whole } else { &grouped };
        let ends_in_number = is_sum
            && matches!(sign, Some("+" | "-"))
            && field(node, "right").is_some_and(is_number);
        if !ends_in_number {
            self.replace(Kind::OffByOne, node, format!("{term} + 1"));
            self.replace(Kind::OffByOne, node, format!("{term} - 1"));
        }
        self.replace(Kind::Term, node, format!("-{grouped}"));
        self.replace(Kind::Term, node, format!("2 * {grouped}"));
        for name in self.nearby_numbers(node, 2) {
            for sign in ["+", "-"] {
                self.add_weighted(
                    Kind::Term,
                    0.3,
                    node.byte_range(),
                    format!("{term} {sign} {name}"),
                );
            }
        }
    }

    /// Whether it is all of an argument, an index, a bound, a result or an assigned value.
    pub(super) fn is_whole_value(&self, node: Node) -> bool {
        let Some(parent) = node.parent() else { return false };
        let is = |name| field(parent, name) == Some(node);
        match parent.kind() {
            "argument_list" | "slice" | "return_statement" | "subscript_argument_list" => true,
            "dimensions_expr" | "interpolation" | "initializer_list" => true,
            "tuple" | "list" | "expression_list" => !self.is_target(node),
            "subscript" => !is("value"),
            "subscript_expression" | "array_access" => is("index"),
            "init_declarator" | "variable_declarator" => is("value"),
            "array_declarator" => is("size"),
            "list_comprehension" | "generator_expression" => is("body"),
            "conditional_expression" | "ternary_expression" => {
                children(parent).nth(usize::from(self.is_python())) != Some(node)
            }
            _ => operations(parent).iter().any(|&[left, sign, right]| {
                // In a comparison, a change of the left side would only mirror one of the right.
                let side = if is_number(right) && !is_assignment(parent) { left } else { right };
                let is_printed = sign.kind() == "<<" && self.of(parent).contains("cout");
                (node == side || is_printed && node == right)
                    && (is_assignment(parent) || is_printed || COMPARISONS.contains(&sign.kind()))
            }),
        }
    }
}
