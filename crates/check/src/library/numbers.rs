//! Finds a Baekjoon problem by its number, and says how to get a library to one who has none.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::Entry;

const CLONE: &str = "git clone --depth 1 https://github.com/testcase-ac/testcase-ac";

/// Of `1000` or `boj-1000`.
pub(crate) fn number_of(word: &str) -> Option<u32> {
    let word = word.to_ascii_lowercase();
    let digits = word.strip_prefix("boj-").unwrap_or(&word);
    if digits.bytes().all(|it| it.is_ascii_digit()) { digits.parse().ok() } else { None }
}

/// The problem's folder, if the library has it. Any folder of the clone will do as `library`.
pub(crate) fn find(library: &Path, number: u32) -> Result<Option<PathBuf>> {
    let real = library.canonicalize();
    let real = real.with_context(|| format!("cannot read the library {}", library.display()))?;
    let problems_in = |root: &Path| root.join("testcase").join("boj");
    // The user's own spelling of the path goes first, since the report shows it.
    let mut candidates = [library].into_iter().chain(real.ancestors()).map(problems_in);
    let problems = candidates.find(|it| it.is_dir()).with_context(|| {
        format!(
            "the library {} is no clone of testcase-ac, since it has no testcase/boj. Get one \
             with:\n  {CLONE}",
            library.display()
        )
    })?;
    Ok(Some(problems.join(number.to_string())).filter(|it| Entry::is_at(it)))
}

/// How to check a Baekjoon problem, whose number may be known.
pub(crate) fn advice(number: Option<u32>) -> String {
    let number = number.map_or("NUMBER".to_owned(), |it| it.to_string());
    format!(
        "testcase-ac has references and generators for thousands of Baekjoon problems. Clone it \
         once, and give the problem's number:\n  {CLONE}\n  \
         gridcheck check {number} SOURCE --library testcase-ac"
    )
}

/// The same, if this text is a statement in Korean, as the README beside a solution often is.
pub(crate) fn advice_for_statement(text: &str) -> Option<String> {
    let linked = text
        .split_once("acmicpc.net/problem/")
        .and_then(|(_, rest)| number_of(rest.split(|it: char| !it.is_ascii_digit()).next()?));
    (linked.is_some() || text.contains("입력")).then(|| advice(linked))
}
