//! Whether a program may reach outside its process. An edit anywhere could change what such a call
//! is given or when it runs, so this errs toward yes.

use tree_sitter::Node;

use crate::macros::words;
use crate::source::{Language, Source, children, field};

/// Python's modules that only compute. `os` and `io` are judged by what is taken from them.
const MODULES: &str = "__future__ abc array atcoder atexit bisect cmath collections copy dataclasses \
    datetime decimal enum fractions functools gc heapq io itertools math more_itertools networkx numba \
    numbers numpy operator os pprint pypyjit queue random re resource scipy sortedcontainers \
    statistics string sympy sys textwrap threading time types typing typing_extensions";
const OS_NAMES: &str = "read write fstat _exit environ getenv";
const PYTHON: &str = "exec __import__ FileIO save savez savetxt tofile memmap";
const JAVA: &str = "File Files FileWriter FileOutputStream FileChannel RandomAccessFile Path Paths \
    ProcessBuilder ProcessHandle exec Socket URL net reflect forName loadLibrary";
const C: &str = "system popen fork vfork execl execlp execle execv execvp execve posix_spawn syscall \
    unlink rmdir mkdir fopen creat truncate chmod socket dlopen ofstream fstream filesystem";
/// Programs also use these words for functions of their own.
const C_UNLESS_OWN: &str = "remove rename open kill link";

fn is_in(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|it| it == word)
}

impl Source {
    pub(crate) fn may_reach_outside(&self) -> bool {
        self.reaches_outside(self.root())
    }

    fn reaches_outside(&self, node: Node) -> bool {
        let text = self.of(node);
        let is_name = node.kind().ends_with("identifier");
        let reaches = match (self.language, node.kind()) {
            (Language::Python, "import_statement") => children(node).any(|it| {
                !is_in(MODULES, first_word(self.of(it))) || self.of(it).starts_with("os as")
            }),
            (Language::Python, "import_from_statement") => {
                let mut names = children(node).map(|it| first_word(self.of(it)));
                let module = names.next().unwrap_or_default();
                !is_in(MODULES, module) || module == "os" && names.any(|it| !is_in(OS_NAMES, it))
            }
            (Language::Python, "attribute") => {
                text.strip_prefix("os.").is_some_and(|it| !is_in(OS_NAMES, first_word(it)))
            }
            // With no mode, it only reads.
            (Language::Python, "call") => {
                field(node, "function").is_some_and(|it| self.of(it).ends_with("open"))
                    && field(node, "arguments").is_some_and(|it| {
                        children(it).len() > 1
                            && !self.of(it).starts_with("(0")
                            && !self.of(it).starts_with("(1")
                    })
            }
            (Language::Python, _) => is_name && is_in(PYTHON, text),
            (Language::Java, "import_declaration") => return false,
            (Language::Java, "object_creation_expression") => {
                // Given a string, these two open a file.
                let is_string = |it: Node| {
                    self.of(it).contains('"')
                        || self.text.contains(&format!("String {}", self.of(it)))
                };
                let class = field(node, "type").map_or("", |it| self.of(it));
                ["PrintWriter", "PrintStream"].iter().any(|it| class.ends_with(it))
                    && field(node, "arguments")
                        .and_then(|it| children(it).next())
                        .is_some_and(is_string)
            }
            (Language::Java, _) => is_name && is_in(JAVA, text),
            (_, "preproc_arg") => words(text).any(|(_, word)| is_in(C, word)),
            // No edit changes a directive, so one that is behind `#ifdef LOCAL` stays there.
            (_, "call_expression") if text.trim_start_matches("std::").starts_with("freopen") => {
                let mut above = std::iter::successors(node.parent(), Node::parent);
                !text.contains("\"r\"") && !above.any(|it| it.kind().starts_with("preproc_if"))
            }
            // The library's own take a path or a process, and three arguments at most.
            (_, "call_expression") => field(node, "function").is_some_and(|it| {
                let name = self.of(it).trim_start_matches("std").trim_start_matches("::");
                is_in(C_UNLESS_OWN, name)
                    && !text.contains("begin")
                    && !self.defines(self.root(), name)
            }),
            _ => is_name && is_in(C, text),
        };
        reaches || children(node).any(|child| self.reaches_outside(child))
    }

    fn defines(&self, node: Node, function: &str) -> bool {
        let name = field(node, "declarator").and_then(|it| field(it, "declarator"));
        node.kind() == "function_definition" && name.is_some_and(|it| self.of(it) == function)
            || children(node).any(|child| self.defines(child, function))
    }
}

fn first_word(text: &str) -> &str {
    words(text).next().map_or("", |it| it.1)
}
