//! The lines of a source that a compiler's or a runtime's message names.

use std::path::Path;

/// The last two are from a failed `assert` on Windows.
const BEFORE_NUMBER: [&str; 4] = [":", "\", line ", ", line ", ", Line "];

/// The numbers that follow the file's name, as in `a.c:12:5` and `File "a.py", line 12`.
pub(crate) fn lines_mentioned<'a>(message: &'a str, file: &'a str) -> impl Iterator<Item = usize> {
    message.match_indices(file).filter_map(move |(at, _)| {
        let before = message[..at].trim_end_matches("./").chars().next_back();
        // A file of the same name in another folder is another file.
        before.is_none_or(|it| it.is_whitespace() || "(\"'[".contains(it)).then_some(())?;
        let rest = &message[at + file.len()..];
        let rest = BEFORE_NUMBER.iter().find_map(|words| rest.strip_prefix(words))?;
        rest.split(|it: char| !it.is_ascii_digit()).next()?.parse().ok()
    })
}

/// The innermost line of this file in what a crash wrote to standard error, in any language.
pub fn crash_line(errors: &str, source: &Path) -> Option<usize> {
    let file = source.file_name()?.to_string_lossy();
    match errors.rfind("Traceback (most recent call last)") {
        Some(last) => lines_mentioned(&errors[last..], &file).last(),
        None => {
            let lines = errors.lines().filter(|line| !line.contains("Warning"));
            lines.flat_map(|line| lines_mentioned(line, &file)).next()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_assertion_names_its_line_in_both_runtimes_of_windows() {
        for errors in
            ["Program: a.exe\nFile: a.c, Line 7\n", "Assertion failed: 0, file a.c, line 7"]
        {
            assert_eq!(crash_line(errors, Path::new("a.c")), Some(7), "{errors}");
        }
    }
}
