//! The patterns by which `submissions.yaml` names submissions and tests.

use anyhow::{Context, Result, ensure};

/// Braces multiply, so a short pattern could otherwise fill the memory.
const MAX_ALTERNATIVES: usize = 4096;

/// `*` stands for any part of one name, and `{a,b}` for either.
#[derive(Clone)]
pub(super) struct Glob {
    alternatives: Vec<String>,
}

impl Glob {
    pub(super) fn new(pattern: &str) -> Result<Self> {
        ensure!(
            !pattern.contains("**") && !pattern.contains('['),
            "the format has no `**` or `[…]` in a pattern"
        );
        let mut alternatives = Vec::new();
        let mut pending = vec![pattern.trim_end_matches('/').to_owned()];
        while let Some(pattern) = pending.pop() {
            ensure!(
                alternatives.len() + pending.len() < MAX_ALTERNATIVES,
                "it has too many braces"
            );
            // The last brace to open has no other inside it.
            let Some((before, rest)) = pattern.rsplit_once('{') else {
                alternatives.push(pattern);
                continue;
            };
            let (choices, after) = rest.split_once('}').context("a `{` is not closed")?;
            pending.extend(choices.split(',').map(|it| format!("{before}{it}{after}")));
        }
        Ok(Self { alternatives })
    }

    /// Whether it names this path, or a folder that holds it.
    pub(super) fn covers(&self, path: &str) -> bool {
        self.alternatives.iter().any(|pattern| {
            let mut names = path.split('/');
            pattern.split('/').all(|part| names.next().is_some_and(|name| fits(part, name)))
        })
    }
}

fn fits(pattern: &str, name: &str) -> bool {
    let Some((start, rest)) = pattern.split_once('*') else { return pattern == name };
    let (middle, end) = rest.rsplit_once('*').unwrap_or(("", rest));
    let inner = name.strip_prefix(start).and_then(|it| it.strip_suffix(end));
    inner
        .and_then(|inner| {
            middle.split('*').try_fold(inner, |left, part| Some(left.split_once(part)?.1))
        })
        .is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pattern_covers_what_it_names_and_all_below_that() {
        for (pattern, path, covers) in [
            ("accepted", "accepted/a.py", true),
            ("accepted/a", "accepted/a.py", false),
            ("*.py", "accepted/a.py", false),
            ("*/{a,b}.{py,c{c,pp}}", "accepted/b.cpp", true),
            ("secret/*-e*y", "secret/1-easy/7", true),
            ("secret/ab*ba", "secret/aba", false),
            ("secret/a/b", "secret/a", false),
        ] {
            assert_eq!(Glob::new(pattern).unwrap().covers(path), covers, "{pattern} {path}");
        }
    }
}
