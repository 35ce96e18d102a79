//! Finds the answer in an output that has debug prints or prompts around it.

fn is_number(word: &str) -> bool {
    let digits = word.strip_prefix('-').unwrap_or(word);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}

fn words(line: &str) -> Vec<&str> {
    line.split_whitespace().collect()
}

/// The last lines that have the shape of `right`, which is rows of numbers, if there is more in the
/// output than those. A line with a label in front is taken only if there are too few without one.
pub fn last_rows_like(output: &str, right: &str) -> Option<String> {
    let (rows, cols) = (right.lines().count(), words(right.lines().next()?).len());
    let bare = |line: &str| {
        let words = words(line);
        (words.len() == cols && words.iter().all(|it| is_number(it))).then(|| words.join(" "))
    };
    let labelled = |line: &str| {
        let label = line.trim_end_matches(|it: char| it.is_ascii_digit() || it == ' ' || it == '-');
        // A point or a plus sign at its end is part of a number in some other form.
        let is_label = label.contains(char::is_alphabetic) && !label.ends_with(['.', '+']);
        bare(&line[label.len()..]).filter(|_| is_label || label.is_empty())
    };
    let mut found: Vec<String> = output.lines().filter_map(bare).collect();
    if found.len() < rows {
        found = output.lines().filter_map(labelled).collect();
    }
    let text = |rows: &[String]| rows.join("\n") + "\n";
    // A few rows too many, after the right ones, are no second board.
    let overruns =
        !found.len().is_multiple_of(rows) && found.get(..rows).is_some_and(|it| text(it) == right);
    let answer = text(&found[if overruns { 0 } else { found.len().checked_sub(rows)? }..][..rows]);
    (words(&answer) != words(output)).then_some(answer)
}

/// The output less its lines with letters, if `right` is all numbers and some lines are left.
pub fn without_words(output: &str, right: &str) -> Option<String> {
    let is_wordy = |line: &&str| line.contains(char::is_alphabetic);
    if !right.split_whitespace().all(is_number) || !output.lines().any(|it| is_wordy(&it)) {
        return None;
    }
    let answer: String = output.split_inclusive('\n').filter(|line| !is_wordy(line)).collect();
    // Otherwise the words are the answer, such as `inf`, `None` or `1e+06`.
    (words(&answer).len() == words(right).len() && !answer.trim().is_empty()).then_some(answer)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_answer_is_the_last_thing_of_its_shape() {
        for (output, right, answer) in [
            ("debug 4\n5\n", "4\n", Some("5\n")),
            ("5\ndebug 4\n", "4\n", Some("5\n")),
            ("0 1\n1 1\n8\n", "4\n", Some("8\n")),
            ("N M K를 입력하세요4\n", "4\n", Some("4\n")),
            ("total=-4", "4\n", Some("-4\n")),
            ("5\n", "4\n", None),
            ("4.0 done\n", "4\n", None),
            ("4.0\n", "4\n", None),
            ("1e+06\n", "4\n", None),
            ("board: 2 0\n0 0\n", "2 0\n0 0\n", Some("2 0\n0 0\n")),
            ("0 2\n0 0\n--\n4 0\n0 0\n", "2 0\n0 0\n", Some("4 0\n0 0\n")),
            ("2 0\n0 0\n0 0\n", "2 0\n0 0\n", Some("2 0\n0 0\n")),
            ("2 0 0\n0 0 0\n", "2 0\n0 0\n", None),
            ("[2, 0]\n[0, 0]\n", "2 0\n0 0\n", None),
        ] {
            assert_eq!(last_rows_like(output, right).as_deref(), answer, "{output}");
        }
    }

    #[test]
    fn only_words_among_numbers_are_noise() {
        assert_eq!(without_words("at 3\n1\n2\n", "1\n3\n").as_deref(), Some("1\n2\n"));
        for (output, right) in
            [("at 3\nYES\n", "YES\n"), ("1\nNone\n", "1\n2\n"), ("1\n2\n", "1\n")]
        {
            assert_eq!(without_words(output, right), None, "{output}");
        }
    }
}
