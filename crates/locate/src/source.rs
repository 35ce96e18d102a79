//! A source and its syntax tree.

use std::ops::{Range, RangeInclusive};

use tree_sitter::{Node, Parser, Tree};

use crate::macros;

/// No contest program is longer, and parsing takes time.
const MAX_BYTES: usize = 1 << 20;
/// The walks of a tree are recursive, so a deeper one is refused.
const MAX_DEPTH: u32 = 400;

/// The languages that can be parsed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names say it")]
pub enum Language {
    Python,
    C,
    Cpp,
    Java,
}

impl Language {
    /// The language of this usual name, such as `C++`.
    pub fn named(name: &str) -> Option<Self> {
        match name {
            "Python" => Some(Self::Python),
            "C" => Some(Self::C),
            "C++" => Some(Self::Cpp),
            "Java" => Some(Self::Java),
            _ => None,
        }
    }

    /// Compiler flags for a copy that meets only small inputs: a quick build, and every error.
    pub fn draft_flags(self) -> &'static [&'static str] {
        match self {
            Self::Python => &[],
            Self::C | Self::Cpp => &["-O0", "-w"],
            Self::Java => &["-nowarn", "-Xmaxerrs", "10000"],
        }
    }

    /// Whether it is C or C++.
    pub fn is_c_family(self) -> bool {
        matches!(self, Self::C | Self::Cpp)
    }
}

/// A parsed source. Its lines are counted from 1.
pub struct Source {
    pub(crate) language: Language,
    pub(crate) text: String,
    tree: Tree,
    line_starts: Vec<usize>,
}

impl Source {
    /// Parses a text whose lines end in line feeds. `None` if it is too long or too deeply nested.
    ///
    /// A syntax error, which in C may be a macro, only leaves its function without probes and edits.
    pub fn parse(language: Language, text: &str) -> Option<Self> {
        if text.len() > MAX_BYTES {
            return None;
        }
        let grammar = match language {
            Language::Python => tree_sitter_python::LANGUAGE,
            Language::C => tree_sitter_c::LANGUAGE,
            Language::Cpp => tree_sitter_cpp::LANGUAGE,
            Language::Java => tree_sitter_java::LANGUAGE,
        };
        let mut parser = Parser::new();
        parser.set_language(&grammar.into()).ok()?;
        let parsed = if language.is_c_family() { macros::masked(text) } else { text.into() };
        let tree = parser.parse(parsed, None)?;
        let line_starts =
            [0].into_iter().chain(text.match_indices('\n').map(|it| it.0 + 1)).collect();
        is_shallow(&tree).then(|| Self { language, text: text.to_owned(), tree, line_starts })
    }

    /// The language that it was parsed as.
    pub fn language(&self) -> Language {
        self.language
    }

    pub(crate) fn root(&self) -> Node<'_> {
        self.tree.root_node()
    }

    pub(crate) fn of(&self, node: Node) -> &str {
        self.at(node.byte_range())
    }

    pub(crate) fn at(&self, span: Range<usize>) -> &str {
        self.text.get(span).unwrap_or_default()
    }

    pub(crate) fn line_at(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= offset)
    }

    pub(crate) fn start_of_line(&self, offset: usize) -> usize {
        self.line_starts[self.line_at(offset) - 1]
    }

    /// Whether it is a loop such as `rep(i, n)`, which the parser was shown as an `if`.
    pub(crate) fn is_loop_macro(&self, node: Node) -> bool {
        node.kind() == "if_statement" && macros::words(self.of(node)).next() != Some((0, "if"))
    }

    /// Whether no probe or edit may go inside: the tree may be wrong there, or the code is run by a
    /// compiler, or perhaps not compiled at all.
    pub(crate) fn is_closed(&self, node: Node) -> bool {
        let is_constant = |it: Node| matches!(self.of(it), "constexpr" | "consteval" | "constinit");
        match node.kind() {
            "module" | "program" => node.has_error(),
            "function_definition" | "declaration" | "field_declaration" => {
                node.has_error() || children(node).any(is_constant)
            }
            // Numba compiles these.
            "decorated_definition" => {
                children(node).any(|it| it.kind() == "decorator" && self.of(it).contains("jit"))
            }
            "ERROR" | "static_assert_declaration" | "template_argument_list" | "enumerator" => true,
            "string_content" | "annotation" | "decorator" => true,
            kind => kind.starts_with("preproc_"),
        }
    }
}

fn is_shallow(tree: &Tree) -> bool {
    let (mut cursor, mut depth) = (tree.walk(), 0);
    while depth < MAX_DEPTH {
        if cursor.goto_first_child() {
            depth += 1;
            continue;
        }
        while !cursor.goto_next_sibling() {
            if !cursor.goto_parent() {
                return true;
            }
            depth -= 1;
        }
    }
    false
}

/// The named children, less comments.
pub(crate) fn children(node: Node<'_>) -> std::vec::IntoIter<Node<'_>> {
    let mut cursor = node.walk();
    Vec::from_iter(node.named_children(&mut cursor).filter(|it| !it.is_extra())).into_iter()
}

pub(crate) fn field<'t>(node: Node<'t>, name: &str) -> Option<Node<'t>> {
    node.child_by_field_name(name)
}

pub(crate) fn line_of(node: Node) -> usize {
    node.start_position().row + 1
}

pub(crate) fn lines_of(node: Node) -> RangeInclusive<usize> {
    line_of(node)..=node.end_position().row + 1
}
