//! The lines of a source that a compiler's or a runtime's message names.

use std::path::Path;

/// The numbers that follow the file's name, as in `a.c:12:5` and `File "a.py", line 12`.
pub(crate) fn lines_mentioned<'a>(message: &'a str, file: &'a str) -> impl Iterator<Item = usize> {
    message.match_indices(file).filter_map(move |(at, _)| {
        let before = message[..at].trim_end_matches("./").chars().next_back();
        // A file of the same name in another folder is another file.
        before.is_none_or(|it| it.is_whitespace() || "(\"'[".contains(it)).then_some(())?;
        let rest = &message[at + file.len()..];
        let rest = rest.strip_prefix(':').or_else(|| rest.strip_prefix("\", line "))?;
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
