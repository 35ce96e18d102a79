//! A copy of a source that can give a variable its first value back at the start of each test.
//!
//! Any outermost loop of the main program may be the one over the tests. The copy reads a switch
//! before its input, as a [`Schema`](crate::Schema) does, which picks one loop and one variable.

use tree_sitter::Node;

use crate::macros::words;
use crate::source::{Language, Source, children, field, line_of};
use crate::splice::Splice;

/// Each costs a run.
const MAX_RESETS: usize = 300;

/// A program with resets behind a switch.
pub struct Resets {
    /// The program.
    pub text: String,
    /// For each reset, the variable's name and the line that declares it.
    pub variables: Vec<(String, usize)>,
}

impl Resets {
    /// What the program must get for this input to meet this reset, or none.
    pub fn input(reset: Option<usize>, input: &str) -> String {
        format!("{:07} 9999999\n{input}", reset.map_or(0, |it| it + 1))
    }
}

impl Source {
    /// `None` if there is nothing to reset.
    pub fn resets(&self) -> Option<Resets> {
        let mut splice = Splice::default();
        let mut variables = Vec::new();
        let globals = Vec::from_iter(children(self.root()).flat_map(|it| self.declared(it)));
        for block in self.main_blocks() {
            let mut locals = Vec::new();
            for statement in children(block) {
                let Some(body) = self.body_of_loop(statement) else {
                    locals.extend(self.declared(statement));
                    continue;
                };
                let header = self.at(statement.start_byte()..body.start_byte());
                let earlier = globals.iter().filter(|it| it.end_byte() <= statement.start_byte());
                let mut names = Vec::new();
                let mut code = String::new();
                for &name in locals.iter().chain(earlier) {
                    let text = self.of(name);
                    let is_counter = words(header).any(|it| it.1 == text);
                    if !is_counter && !names.contains(&text) && variables.len() < MAX_RESETS {
                        names.push(text);
                        variables.push((text.to_owned(), line_of(name)));
                        let is_local = locals.contains(&name);
                        code += &self.reset(variables.len(), text, is_local, body);
                    }
                }
                match self.language {
                    Language::Python => splice.wrap(body.byte_range(), code, ""),
                    _ => splice.wrap(body.byte_range(), format!("{{ {code}"), " }"),
                }
            }
        }
        let support = match self.language {
            Language::Python => include_str!("../support/reset.py"),
            _ => concat!(include_str!("../support/switch.h"), include_str!("../support/reset.h")),
        };
        let text = support.to_owned() + &splice.apply(&self.text);
        (!variables.is_empty()).then_some(Resets { text, variables })
    }

    fn reset(&self, number: usize, name: &str, is_local: bool, body: Node) -> String {
        if self.language != Language::Python {
            return format!("if (gridcheck_edit == {number}) GRIDCHECK_RESET({number}, {name}); ");
        }
        let margin = self.at(self.start_of_line(body.start_byte())..body.start_byte());
        // A body on the line of its loop can hold only simple statements.
        let end = if margin.trim().is_empty() { format!("\n{margin}") } else { "; ".to_owned() };
        let place = if is_local { name.to_owned() } else { format!("globals()[\"{name}\"]") };
        let reset = format!("_gridcheck_reset({number}, {place})");
        format!("{place} = {reset} if _gridcheck_edit == {number} else {place}{end}")
    }

    /// The body of `main`. In Python also the module, and what it runs under `if __name__`.
    fn main_blocks(&self) -> Vec<Node<'_>> {
        let mut blocks = Vec::from_iter((self.language == Language::Python).then(|| self.root()));
        for node in children(self.root()) {
            let name =
                field(node, "name").or_else(|| field(field(node, "declarator")?, "declarator"));
            match node.kind() {
                "function_definition" if name.is_some_and(|it| self.of(it) == "main") => {
                    blocks.extend(field(node, "body"));
                }
                "if_statement" => blocks.extend(field(node, "consequence")),
                _ => {}
            }
        }
        blocks
    }

    fn body_of_loop<'t>(&self, node: Node<'t>) -> Option<Node<'t>> {
        match node.kind() {
            "for_statement" | "while_statement" => field(node, "body"),
            _ if self.language.is_c_family() && self.is_loop_macro(node) => {
                field(node, "consequence")
            }
            _ => None,
        }
    }

    /// The names of the variables that a statement declares or, in Python, assigns.
    fn declared<'t>(&self, statement: Node<'t>) -> Vec<Node<'t>> {
        let is_name = |it: &Node| it.kind() == "identifier";
        if self.language == Language::Python {
            let assignment = children(statement).find(|it| it.kind() == "assignment");
            let targets = assignment.and_then(|it| field(it, "left")).into_iter();
            let listed = targets.flat_map(|it| match it.kind() {
                "pattern_list" => children(it).collect(),
                _ => vec![it],
            });
            return listed.filter(is_name).collect();
        }
        let is_constant =
            children(statement).any(|it| matches!(self.of(it), "const" | "constexpr"));
        if statement.kind() != "declaration" || is_constant || statement.has_error() {
            return Vec::new();
        }
        let is_local = statement.parent() != Some(self.root());
        let name_in = |mut declarator: Node<'t>| loop {
            match declarator.kind() {
                "init_declarator" | "array_declarator" => {}
                // The parser takes `vector<int> a(n)` for a function.
                "function_declarator" if is_local => {}
                _ => return Some(declarator).filter(is_name),
            }
            declarator = field(declarator, "declarator")?;
        };
        let mut cursor = statement.walk();
        statement.children_by_field_name("declarator", &mut cursor).filter_map(name_in).collect()
    }
}
