//! Edits of calls, and of the lists that hold arguments and indexes.

use tree_sitter::Node;

use super::operators::{is_assignment, operations};
use super::{Editor, Kind};
use crate::constants::is_number;
use crate::source::{Language, children, field};

/// Names that are mistaken for each other.
const TWINS: &[[&str; 2]] = &[
    ["min", "max"],
    ["chmin", "chmax"],
    ["any", "all"],
    ["floor", "ceil"],
    ["sin", "cos"],
    ["upper", "lower"],
    ["toUpperCase", "toLowerCase"],
    ["toupper", "tolower"],
    ["bisect_left", "bisect_right"],
    ["bisect_left", "bisect"],
    ["lower_bound", "upper_bound"],
    ["min_element", "max_element"],
    ["find", "rfind"],
    ["indexOf", "lastIndexOf"],
    ["pop", "popleft"],
    ["append", "appendleft"],
    ["front", "back"],
    ["pop_front", "pop_back"],
    ["push_front", "push_back"],
    ["pollFirst", "pollLast"],
    ["addFirst", "addLast"],
    ["first", "second"],
    ["first", "last"],
    ["higher", "ceiling"],
    ["lower", "floor"],
    ["print", "println"],
    ["nextInt", "nextLong"],
    ["MAX_VALUE", "MIN_VALUE"],
    ["sort", "reverse"],
];

impl<'s> Editor<'s> {
    pub(super) fn note_modulus(&mut self, node: Node<'s>) {
        let is_named = node.kind() == "identifier" && self.of(node).eq_ignore_ascii_case("mod");
        let divisors = operations(node).into_iter().filter(|it| it[1].kind().starts_with('%'));
        let is_large = |it: &Node| self.source.value_of(*it).is_some_and(|it| it > 1000);
        let is_plain = |it: &Node| it.kind() == "identifier" || is_number(*it) && is_large(it);
        for modulus in divisors.map(|it| it[2]).filter(is_plain).chain(is_named.then_some(node)) {
            if self.moduli.len() < 2 {
                self.moduli.insert(self.of(modulus));
            }
        }
    }

    /// Whether it is a call that names a file, which must stay as it is.
    pub(super) fn opens_a_file(&self, node: Node) -> bool {
        field(node, "function").is_some_and(|it| self.of(it).ends_with("open"))
    }

    pub(super) fn calls(&mut self, node: Node<'s>) {
        match node.kind() {
            "identifier" | "field_identifier" => self.twins(node),
            "argument_list" | "tuple" | "expression_list" | "pattern_list" | "slice" => {
                self.list(node)
            }
            "call" | "call_expression" | "method_invocation" => self.unwrap_call(node),
            "subscript" | "subscript_expression" | "array_access" => self.indexes(node),
            _ => {}
        }
        if self.is_whole_value(node) && !is_number(node) {
            self.add_call(node);
        }
        if let Some(items) = field(node, "right").filter(|_| node.kind() == "for_statement")
            && !self.of(items).starts_with("range")
        {
            for function in ["sorted", "set", "reversed"] {
                self.replace(Kind::Call, items, format!("{function}({})", self.of(items)));
            }
        }
        if is_assignment(node) {
            self.accumulate(node);
        }
    }

    fn twins(&mut self, node: Node) {
        let name = self.of(node);
        if self.variables.find(name, node).is_none() || node.kind() == "field_identifier" {
            for twins in TWINS.iter().filter(|it| it.contains(&name)) {
                self.replace(Kind::Function, node, twins[usize::from(twins[0] == name)]);
            }
        }
    }

    fn list(&mut self, node: Node<'s>) {
        let items = Vec::from_iter(children(node).filter(|it| it.kind() != "keyword_argument"));
        let callee = node.parent().and_then(|it| field(it, "function").or(field(it, "name")));
        let callee = callee.map_or("", |it| self.of(it));
        if items.len() > 6 {
            return;
        }
        for (at, &first) in items.iter().enumerate() {
            for &second in items[at + 1..].iter().take(2) {
                let is_alike = self.is_python() || self.type_of(first) == self.type_of(second);
                if is_alike && !matches!(callee, "min" | "max" | "range") {
                    self.exchange(Kind::Swap, first, second);
                }
            }
        }
        if self.is_python() && node.kind() == "argument_list" {
            for pair in items.windows(2) {
                self.add(Kind::Dropped, pair[0].start_byte()..pair[1].start_byte(), "");
                self.add(Kind::Dropped, pair[0].end_byte()..pair[1].end_byte(), "");
            }
            match (callee, &items[..]) {
                ("range", &[end]) => {
                    self.replace(Kind::OffByOne, end, format!("1, {}", self.of(end)))
                }
                ("print", &[only]) => {
                    self.replace(Kind::Call, only, format!("*{}", self.grouped(only)))
                }
                ("input", &[prompt]) => self.replace(Kind::Deletion, prompt, ""),
                _ => {}
            }
        }
    }

    fn unwrap_call(&mut self, node: Node<'s>) {
        let is_statement = node.parent().is_some_and(|it| it.kind() == "expression_statement");
        let arguments = field(node, "arguments").filter(|it| it.kind() == "argument_list");
        for argument in arguments.into_iter().flat_map(children).take(2) {
            let fits = self.is_python() || self.is_numeric(node) && self.is_numeric(argument);
            if fits && !is_statement && argument.kind() != "keyword_argument" {
                self.replace(Kind::Dropped, node, self.grouped(argument));
            }
        }
    }

    /// `a[j][i]` for `a[i][j]`.
    fn indexes(&mut self, node: Node<'s>) {
        let parts = |it: Node<'s>| Some((children(it).next()?, children(it).next_back()?));
        if let Some((inner, second)) = parts(node).filter(|it| it.0.kind() == node.kind())
            && let Some((_, first)) = parts(inner)
        {
            self.exchange(Kind::Swap, first, second);
        }
    }

    fn add_call(&mut self, node: Node<'s>) {
        let (text, grouped) = (self.of(node), self.grouped(node));
        let math = if self.source.language == Language::Java { "Math." } else { "" };
        if self.is_numeric(node) {
            for modulus in self.moduli.clone() {
                self.replace(Kind::Modulus, node, format!("{grouped} % {modulus}"));
                if !self.is_python() && text.contains('-') {
                    self.replace(
                        Kind::Modulus,
                        node,
                        format!("({grouped} + {modulus}) % {modulus}"),
                    );
                }
            }
            let is_result = node.parent().is_some_and(|it| !it.kind().contains("subscript"));
            if text.contains('-') || is_result && node.kind() == "identifier" {
                self.replace(Kind::Call, node, format!("{math}abs({text})"));
                if self.source.language != Language::C {
                    let zero = self.zero_like(node);
                    self.replace(Kind::Call, node, format!("{math}max({zero}, {text})"));
                }
            }
        }
        if self.is_python() && node.kind() == "call" {
            let functions: &[&str] =
                if self.is_numeric(node) { &["int"] } else { &["sorted", "set"] };
            for function in functions {
                self.replace(Kind::Call, node, format!("{function}({text})"));
            }
            if text.ends_with("input()") || text.ends_with("readline()") {
                self.replace(Kind::Call, node, format!("{text}.rstrip()"));
            }
        }
    }

    /// C++ wants both arguments of `max` in one type.
    fn zero_like(&self, node: Node) -> &'static str {
        let is_long =
            self.type_of(node).is_some_and(|it| it.name.contains("long") || it.name == "ll");
        if is_long && self.source.language == Language::Cpp { "0LL" } else { "0" }
    }

    /// An assignment that should have kept the better value, or a remainder.
    fn accumulate(&mut self, node: Node<'s>) {
        let Some(&[left, sign, right]) = operations(node).first() else { return };
        if !self.is_numeric(left) || !self.is_numeric(right) {
            return;
        }
        let (target, value) = (self.of(left), self.of(right));
        let math = if self.source.language == Language::Java { "Math." } else { "" };
        match sign.kind() {
            "=" if self.source.language != Language::C && !value.contains(target) => {
                for function in ["max", "min"] {
                    self.replace(Kind::Call, right, format!("{math}{function}({target}, {value})"));
                }
            }
            "+=" | "-=" | "*=" => {
                let (sign, value) = (&sign.kind()[..1], self.grouped(right));
                for modulus in self.moduli.clone() {
                    let text = format!("{target} = ({target} {sign} {value}) % {modulus}");
                    self.replace(Kind::Modulus, node, text);
                }
            }
            _ => {}
        }
    }
}
