//! The online judges whose conventions gridcheck knows.

/// A judge, for how it builds a program and compares its output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Site {
    /// Compares lines, less the spaces at their ends.
    Baekjoon,
    /// Compares tokens, however they are spaced.
    Kattis,
    /// Is taken to compare as Baekjoon does.
    Codetree,
    /// Only a description names it, and that says how outputs are compared.
    AtCoder,
    /// Likewise.
    Codeforces,
}
