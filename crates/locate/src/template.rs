//! What a contestant brings to every problem: functions that this one never calls, and helpers
//! that many accepted programs have already tested.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use tree_sitter::Node;

use crate::macros;
use crate::source::{Source, children, field, lines_of};

/// The right bodies of a function that raises its first parameter `a` to its second `b`, as
/// [`Source::outline`] writes them.
const RAISING: [&str; 8] = [
    "a = max a , b",
    "return a = max a , b",
    "if a < b { a = b }",
    "if a < b { a = b return 1 } return 0",
    "if a >= b { return 0 } a = b return 1",
    "return a < b ? a = b , 1 : 0",
    "return a < b && a = b , 1",
    "return a < b && a = b",
];

/// A named function.
pub(crate) struct Function {
    name: String,
    lines: RangeInclusive<usize>,
    /// The lines elsewhere that have its name. A method has none, since `size` or `find` there is
    /// as likely to be the library's.
    mentions: Vec<usize>,
}

/// Removes from the lines that never ran those of the functions that nothing calls.
pub(crate) fn without_unused(
    functions: &[Function],
    ran: &BTreeSet<usize>,
    never_ran: &[usize],
) -> Vec<usize> {
    let (entered, mut unused): (Vec<_>, Vec<_>) =
        functions.iter().partition(|it| ran.range(it.lines.clone()).next().is_some());
    // A call may be meant for another function of the same name.
    let has_overload = |function: &Function| entered.iter().any(|it| it.name == function.name);
    loop {
        let is_used = |line: &usize| !unused.iter().any(|it| it.lines.contains(line));
        let is_call =
            |line: &usize| ran.contains(line) || never_ran.contains(line) && is_used(line);
        let called =
            unused.iter().position(|it| !has_overload(it) && it.mentions.iter().any(is_call));
        let Some(called) = called else {
            return never_ran.iter().copied().filter(is_used).collect();
        };
        unused.swap_remove(called);
    }
}

impl Source {
    pub(crate) fn functions(&self) -> Vec<Function> {
        let words = Vec::from_iter(macros::words(&self.text));
        let mut functions = Vec::new();
        let mut pending = vec![(self.root(), false)];
        while let Some((node, is_in_class)) = pending.pop() {
            let is_class =
                matches!(node.kind(), "class_definition" | "field_declaration_list" | "class_body");
            pending.extend(children(node).map(|child| (child, is_in_class || is_class)));
            let Some(name) = self.name_of_function(node) else { continue };
            // Java has only methods, so there a static one stands for a function.
            let is_static = |it: Node| it.kind() == "modifiers" && self.of(it).contains("static");
            let mut mentions = Vec::new();
            if !is_in_class || children(node).any(is_static) {
                let named = words.iter().filter(|(_, word)| *word == name);
                let elsewhere = named.filter(|(at, _)| !node.byte_range().contains(at));
                mentions.extend(elsewhere.map(|(at, _)| self.line_at(*at)));
            }
            functions.push(Function { name: name.to_owned(), lines: lines_of(node), mentions });
        }
        functions
    }

    pub(crate) fn name_of_function(&self, node: Node) -> Option<&str> {
        let name = match node.kind() {
            "method_declaration" | "constructor_declaration" => field(node, "name"),
            "function_definition" => {
                field(node, "name").or_else(|| field(declarator(node)?, "declarator"))
            }
            _ => None,
        };
        name.map(|it| self.of(it))
    }

    /// Whether the node is a C++ function for values of any type.
    pub(crate) fn is_generic(&self, node: Node) -> bool {
        let is_auto = |it: Node| field(it, "type").is_some_and(|it| self.of(it) == "auto");
        node.kind() == "template_declaration"
            || node.kind() == "function_definition" && parameters(node).into_iter().any(is_auto)
    }

    /// Whether the node is a `chmax` or a `chmin` that does what its name says.
    pub(crate) fn is_right_helper(&self, node: Node) -> bool {
        let (Some(name), Some(body), &[first, second]) =
            (self.name_of_function(node), field(node, "body"), &parameters(node)[..])
        else {
            return false;
        };
        let name = name.to_lowercase();
        let last_word = |it: Node| macros::words(self.of(it)).last().unwrap_or_default().1;
        let mut outline = self.outline(body, last_word(first), last_word(second));
        if name.contains("min") {
            let mirrored = |token| match token {
                "<" => ">",
                ">" => "<",
                "<=" => ">=",
                ">=" => "<=",
                "min" => "max",
                "max" => "min",
                other => other,
            };
            outline = outline.into_iter().map(mirrored).collect();
        } else if !name.contains("max") {
            return false;
        }
        let outline = outline.join(" ").replace("b > a", "a < b").replace("b <= a", "a >= b");
        RAISING.contains(&&*outline.replace("else ", ""))
    }

    /// The tokens of a function's body with its parameters named `a` and `b`, less the punctuation
    /// that is a matter of taste. Braces stand just where an `if` has its consequence.
    fn outline<'s>(&'s self, node: Node, a: &str, b: &str) -> Vec<&'s str> {
        if node.is_extra() {
            return Vec::new();
        }
        let mut tokens = match self.of(node) {
            _ if node.child_count() > 0 => {
                let mut cursor = node.walk();
                node.children(&mut cursor).flat_map(|it| self.outline(it, a, b)).collect()
            }
            "(" | ")" | "{" | "}" | ";" | "std" | "::" => Vec::new(),
            "true" => vec!["1"],
            "false" => vec!["0"],
            name if name == a => vec!["a"],
            name if name == b => vec!["b"],
            other => vec![other],
        };
        let is_consequence = |parent: Node| {
            parent.kind() == "if_statement" && field(parent, "consequence") == Some(node)
        };
        if node.parent().is_some_and(is_consequence) {
            tokens.insert(0, "{");
            tokens.push("}");
        }
        tokens
    }
}

/// The part of a C function's definition that has its name and its parameters.
fn declarator(function: Node) -> Option<Node> {
    let mut node = field(function, "declarator")?;
    while node.kind() != "function_declarator" {
        node = field(node, "declarator").or(children(node).next())?;
    }
    Some(node)
}

fn parameters(function: Node) -> Vec<Node> {
    let list = declarator(function).and_then(|it| field(it, "parameters"));
    list.into_iter().flat_map(children).collect()
}
