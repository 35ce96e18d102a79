//! What can be told of two outputs without a checker, where several answers are right.

use gridcheck_model::Comparison;

/// Whether the two cannot both be right. `impossible` is the statement's word for "no solution".
pub(crate) fn must_differ(
    comparison: Comparison,
    impossible: Option<&str>,
    [expected, actual]: [&str; 2],
) -> bool {
    let Some(word) = impossible else { return false };
    let is_word = |text: &str| comparison.agrees(word, text.trim());
    if is_word(expected) != is_word(actual) {
        return true;
    }
    // Among many test cases a line such as `-1` may be part of a solution, and nothing tells where
    // a case ends. Only a line of yes or no for each case can be paired with the other output's.
    let verdicts = |output: &str| -> Vec<bool> {
        let is_verdict = |line: &&str| is_word(line) || line.trim().eq_ignore_ascii_case("yes");
        output.lines().filter(is_verdict).map(is_word).collect()
    };
    if !word.eq_ignore_ascii_case("no") {
        return false;
    }
    let [wanted, found] = [expected, actual].map(verdicts);
    wanted.len() == found.len() && wanted != found
}
