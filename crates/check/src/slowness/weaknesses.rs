//! What a source uses for which a slow input is known. A wrong guess costs a few quick runs.

use gridcheck_description::Weakness;

/// Each with the language that has it, if only one does, and words that show it, in lower case.
const SIGNS: [(Weakness, Option<&str>, &[&str]); 6] = [
    (Weakness::UnorderedMap, Some("C++"), &["unordered_"]),
    (Weakness::PolicyBasedTable, Some("C++"), &["_hash_table"]),
    (Weakness::PythonDict, Some("Python"), &["dict", "counter", "{", "cache"]),
    (Weakness::PythonSet, Some("Python"), &["set", "{"]),
    (Weakness::Quicksort, None, &["pivot", "quick", "partition", "qsort", "arrays.sort"]),
    (Weakness::ShortestPathQueue, None, &["queue", "deque", "heap", "spfa", "dijk"]),
];

/// `source` is the name of a language and a text. A program without one may have any weakness.
pub(super) fn of(source: Option<(&str, &str)>) -> Vec<Weakness> {
    let Some((language, text)) = source else { return SIGNS.map(|it| it.0).into() };
    let text = text.to_lowercase();
    let found = SIGNS.into_iter().filter(|(_, only_in, words)| {
        only_in.is_none_or(|it| it == language) && words.iter().any(|word| text.contains(word))
    });
    found.map(|it| it.0).collect()
}
