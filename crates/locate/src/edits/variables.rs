//! Which variables are in scope where, and the edits that put one in another's place.
//!
//! A type here is a guess. Its only use is to spare runs and compiler errors.

use std::collections::HashMap;
use std::ops::Range;

use tree_sitter::Node;

use super::operators::{is_assignment, operations};
use super::{Editor, Kind};
use crate::constants::is_number;
use crate::macros::words;
use crate::source::{Language, Source, children, field};

/// How many other variables are tried in the place of one.
const MAX_REPLACEMENTS: usize = 8;
const NUMBERS: &[&str] = &[
    "int", "long", "short", "char", "byte", "unsigned", "signed", "double", "float", "size_t",
    "int64_t", "uint64_t", "int32_t", "ll", "LL", "ull", "lint", "ld", "i64", "Integer", "Long",
];
/// Python's functions whose result is no number.
const COLLECTIONS: &[&str] = &[
    "list",
    "set",
    "dict",
    "tuple",
    "sorted",
    "map",
    "deque",
    "defaultdict",
    "Counter",
    "input",
    "split",
    "str",
    "range",
    "zip",
    "enumerate",
    "reversed",
    "join",
    "rstrip",
    "strip",
    "replace",
];
/// The other languages' functions and fields whose value is one.
const MEASURES: &[&str] = &[
    "size",
    "length",
    "strlen",
    "min",
    "max",
    "abs",
    "count",
    "first",
    "second",
    "get",
    "charAt",
    "top",
    "front",
    "back",
    "nextInt",
    "nextLong",
    "parseInt",
    "parseLong",
    "pow",
    "sqrt",
    "gcd",
];

/// The type of the elements, and how many indexes lead to one.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Type<'s> {
    pub(super) name: &'s str,
    depth: usize,
}

const NUMBER: Type = Type { name: "int", depth: 0 };

impl<'s> Type<'s> {
    fn declared(mut text: &'s str) -> Self {
        let mut depth = text.matches('[').count();
        text = text.split('[').next().unwrap_or(text).trim();
        while let Some(inner) = text.trim_start_matches("std::").strip_prefix("vector<") {
            (text, depth) = (inner.strip_suffix('>').unwrap_or(inner).trim(), depth + 1);
        }
        Self { name: text, depth }
    }

    fn is_number(self) -> bool {
        self.depth == 0 && words(self.name).all(|(_, word)| NUMBERS.contains(&word))
    }

    fn can_stand_for(self, other: Self) -> bool {
        let element = |it: Self| Self { depth: 0, ..it }.is_number();
        self == other || self.depth == other.depth && element(self) && element(other)
    }
}

pub(super) struct Variable<'s> {
    scope: Range<usize>,
    declared: Type<'s>,
}

#[derive(Default)]
pub(super) struct Variables<'s> {
    declared: HashMap<&'s str, Vec<Variable<'s>>>,
    /// Every identifier with its offset, in order.
    mentions: Vec<(usize, &'s str)>,
}

impl<'s> Variables<'s> {
    pub(super) fn of(source: &'s Source) -> Self {
        let mut variables = Self::default();
        variables.collect(source, source.root());
        variables
    }

    /// The innermost of this name that is in scope at the node.
    pub(super) fn find(&self, name: &str, node: Node) -> Option<&Variable<'s>> {
        let visible =
            self.declared.get(name)?.iter().filter(|it| it.scope.contains(&node.start_byte()));
        visible.min_by_key(|it| it.scope.len())
    }

    /// Whether the text of this node uses a variable that exists only inside `owner`.
    pub(super) fn has_local_of(&self, owner: Node, text: &str, node: Node) -> bool {
        let mut used = words(text).filter_map(|(_, name)| self.find(name, node));
        used.any(|it| it.scope.start > owner.start_byte())
    }

    fn collect(&mut self, source: &'s Source, node: Node<'s>) {
        if node.kind() == "identifier" {
            let name = source.of(node);
            self.mentions.push((node.start_byte(), name));
            let variable = match source.language {
                Language::Python => {
                    self.find(name, node).is_none().then(|| bound(source, node)).flatten()
                }
                _ => declared(source, node),
            };
            self.declared.entry(name).or_default().extend(variable);
        }
        children(node).for_each(|child| self.collect(source, child));
    }
}

fn ancestors(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    std::iter::successors(node.parent(), Node::parent)
}

/// The Python variable that this identifier binds, if it binds one.
fn bound<'s>(source: &'s Source, node: Node<'s>) -> Option<Variable<'s>> {
    let is_pattern = |it: &Node| it.kind().contains("pattern") || it.kind().ends_with("_parameter");
    let binder = ancestors(node).find(|it| !is_pattern(it))?;
    let is_left = field(binder, "left").is_some_and(|it| it.end_byte() >= node.end_byte());
    let scope = match binder.kind() {
        "parameters" | "lambda_parameters" => binder.parent()?.byte_range(),
        "for_in_clause" if is_left => binder.parent()?.byte_range(),
        "assignment" | "for_statement" if is_left => {
            let function = ancestors(binder).find(|it| it.kind() == "function_definition");
            let start = field(binder, "right")?.end_byte();
            // A function may use a global that is bound below it.
            function.map_or(0..source.text.len(), |it| start.min(node.start_byte())..it.end_byte())
        }
        _ => return None,
    };
    let is_alone = field(binder, "left") == Some(node) && binder.kind() == "assignment";
    let is_indexed = |(at, word): (usize, &str)| {
        word == source.of(node)
            && source.at(scope.clone())[at + word.len()..].starts_with(['[', '.'])
    };
    let is_collection = is_alone
        && field(binder, "right").is_some_and(|it| is_collection(source, it))
        || words(source.at(scope.clone())).any(is_indexed);
    Some(Variable { scope, declared: Type { depth: is_collection.into(), ..NUMBER } })
}

fn is_collection(source: &Source, node: Node) -> bool {
    match node.kind() {
        "call" => field(node, "function")
            .and_then(|it| words(source.of(it)).last())
            .is_some_and(|(_, name)| COLLECTIONS.contains(&name)),
        "binary_operator" => children(node).any(|it| is_collection(source, it)),
        "subscript" => children(node).any(|it| it.kind() == "slice"),
        "identifier" | "attribute" | "integer" | "float" | "unary_operator" => false,
        "parenthesized_expression" | "conditional_expression" => {
            children(node).next().is_some_and(|it| is_collection(source, it))
        }
        _ => true,
    }
}

/// The variable of C, C++ or Java that this identifier declares, if it declares one.
fn declared<'s>(source: &'s Source, node: Node<'s>) -> Option<Variable<'s>> {
    let (mut inner, mut depth) = (node, 0);
    let declaration = loop {
        let outer = inner.parent()?;
        if outer.kind() == "comma_expression" && field(outer, "left") == Some(node) {
            let statement = outer.parent()?.parent().filter(|it| source.is_loop_macro(*it))?;
            return Some(Variable {
                scope: outer.end_byte()..statement.end_byte(),
                declared: NUMBER,
            });
        }
        if ["value", "size", "body", "right"].iter().any(|it| field(outer, it) == Some(inner)) {
            return None;
        }
        if !outer.kind().ends_with("declarator") {
            break outer;
        }
        depth += usize::from(matches!(outer.kind(), "array_declarator" | "pointer_declarator"));
        depth += field(outer, "dimensions").map_or(0, |it| source.of(it).matches('[').count());
        inner = outer;
    };
    let mut declared = Type::declared(source.of(field(declaration, "type")?));
    declared.depth += depth;
    let scope = match declaration.kind() {
        "declaration" | "local_variable_declaration" => {
            inner.end_byte()..declaration.parent()?.end_byte()
        }
        "field_declaration" => declaration.parent()?.byte_range(),
        "for_range_loop" | "enhanced_for_statement" => field(declaration, "body")?.byte_range(),
        "formal_parameter" | "parameter_declaration" => ancestors(declaration)
            .find_map(|it| field(it, "body").or(Some(it).filter(|it| it.kind() == "declaration")))?
            .byte_range(),
        _ => return None,
    };
    // `vector<int> a(n)` parses as a function, and a real function returns its type.
    Some(Variable { scope, declared })
}

impl<'s> Editor<'s> {
    pub(super) fn type_of(&self, node: Node) -> Option<Type<'s>> {
        let last_word = |it: Node| words(self.of(it)).last().map(|it| it.1);
        match node.kind() {
            "identifier" => match self.variables.find(self.of(node), node) {
                Some(variable) if variable.declared.name != "auto" => Some(variable.declared),
                // A macro, or a variable whose type is inferred.
                _ => (!self.is_python()
                    && !matches!(self.of(node), "cin" | "cout" | "cerr" | "endl"))
                .then_some(NUMBER),
            },
            _ if self.is_python() => (!is_collection(self.source, node)).then_some(NUMBER),
            _ if is_number(node) => Some(NUMBER),
            "char_literal" | "character_literal" | "cast_expression" => Some(NUMBER),
            "parenthesized_expression"
            | "update_expression"
            | "conditional_expression"
            | "ternary_expression" => self.type_of(children(node).next_back()?),
            "unary_expression" if self.of(node).starts_with('-') => Some(NUMBER),
            "binary_expression" => {
                let [left, sign, right] = *operations(node).first()?;
                let is_arithmetic =
                    ["+", "-", "*", "/", "%", "<<", ">>", "&", "|", "^"].contains(&sign.kind());
                self.type_of(left)
                    .filter(|it| is_arithmetic && it.is_number() && self.is_numeric(right))
            }
            "subscript_expression" | "array_access" => {
                match self.type_of(children(node).next()?)? {
                    Type { depth: 0, .. } => Some(NUMBER),
                    Type { name, depth } => Some(Type { name, depth: depth - 1 }),
                }
            }
            "call_expression" | "method_invocation" | "field_expression" | "field_access" => {
                let name = last_word(
                    ["function", "name", "field"].iter().find_map(|it| field(node, it))?,
                )?;
                let returned = self.variables.find(name, node).map(|it| it.declared);
                returned.or(MEASURES.contains(&name).then_some(NUMBER))
            }
            _ => None,
        }
    }

    pub(super) fn is_numeric(&self, node: Node) -> bool {
        self.type_of(node).is_some_and(Type::is_number)
    }

    /// Whether Java's `==` would compare its address.
    pub(super) fn is_object(&self, node: Node) -> bool {
        node.kind() == "method_invocation"
            || self.type_of(node).is_none_or(|it| it.name.starts_with(char::is_uppercase))
    }

    /// Whether it is assigned to.
    pub(super) fn is_target(&self, node: Node) -> bool {
        node.parent().is_some_and(|it| is_assignment(it) && field(it, "left") == Some(node))
    }

    /// The numeric variables in scope that are mentioned nearest to the node, the nearest first.
    pub(super) fn nearby_numbers(&self, node: Node, count: usize) -> Vec<&'s str> {
        self.nearby(node, count, Type::is_number)
    }

    fn nearby(&self, node: Node, count: usize, fits: impl Fn(Type<'s>) -> bool) -> Vec<&'s str> {
        const WINDOW: usize = 150;
        let (mentions, start) = (&self.variables.mentions, node.start_byte());
        let at = mentions.partition_point(|it| it.0 < start);
        let mut near =
            mentions[at.saturating_sub(WINDOW)..mentions.len().min(at + WINDOW)].to_vec();
        near.sort_by_key(|it| it.0.saturating_sub(node.end_byte()) + start.saturating_sub(it.0));
        let mut names = Vec::new();
        for (_, name) in near {
            let is_new = name != "_" && name != self.of(node) && !names.contains(&name);
            if is_new && self.variables.find(name, node).is_some_and(|it| fits(it.declared)) {
                names.push(name);
            }
            if names.len() == count {
                break;
            }
        }
        names
    }

    pub(super) fn names(&mut self, node: Node<'s>) {
        if node.kind() == "expression_statement" || self.is_whole_condition(node) {
            self.swap_throughout(node);
        }
        let Some(parent) = node.parent().filter(|_| node.kind() == "identifier") else { return };
        let is_name = ["attribute", "field", "name", "function", "declarator"]
            .iter()
            .any(|it| field(parent, it) == Some(node))
            || parent.kind().contains("parameter");
        let Some(own) = self.variables.find(self.of(node), node).filter(|_| !is_name) else {
            return;
        };
        let own = own.declared;
        let others = self.nearby(node, MAX_REPLACEMENTS, |it| it.can_stand_for(own));
        let is_bound = self.is_target(node)
            || parent.kind().contains("pattern")
            || field(parent, "left") == Some(node) && parent.kind().starts_with("for");
        for (at, other) in others.into_iter().enumerate() {
            let weight = if is_bound { 0.5 } else { 2.0 } / (1.0 + at as f64 / 2.0);
            self.add_weighted(Kind::Variable, weight, node.byte_range(), other.to_owned());
        }
        if own.is_number() && !is_bound && self.is_whole_value(node) {
            ["0", "1"].into_iter().for_each(|it| self.replace(Kind::VariableForNumber, node, it));
        }
    }

    fn is_whole_condition(&self, node: Node) -> bool {
        ancestors(node).take(2).any(|it| super::condition_of(it, self.is_python()) == Some(node))
    }

    /// Exchanges two variables, or puts one for another, wherever the node mentions them.
    fn swap_throughout(&mut self, node: Node<'s>) {
        let (text, names) = (self.of(node), self.nearby(node, 4, |_| true));
        let type_of = |name| self.variables.find(name, node).map(|it| it.declared);
        let mut changed = Vec::new();
        for (&old, &new) in names.iter().flat_map(|old| names.iter().map(move |new| (old, new))) {
            let count = |name| words(text).filter(|it| it.1 == name).count();
            if old == new || type_of(old) != type_of(new) || text.contains('\n') {
                continue;
            }
            let renamed = |back: &'s str| {
                let mut text = text.to_owned();
                for (at, word) in Vec::from_iter(words(self.of(node))).into_iter().rev() {
                    let word_now = if word == old {
                        new
                    } else if word == new {
                        back
                    } else {
                        word
                    };
                    text.replace_range(at..at + word.len(), word_now);
                }
                text
            };
            changed.extend((count(old) > 1).then(|| renamed(new)));
            changed.extend((old < new && count(old) > 0 && count(new) > 0).then(|| renamed(old)));
        }
        changed.into_iter().for_each(|it| self.replace(Kind::VariablesSwapped, node, it));
    }
}
