//! Outputs: printing them, and cutting them to fit the screen.

use std::fmt::{Display, Write};

use crate::comparison::tokens;
use crate::printable::printable;
use crate::text::encoding::escaped_byte;

/// Rows of values, with single spaces and a line feed after every row.
pub fn grid<Row>(rows: impl IntoIterator<Item = Row>) -> String
where
    Row: IntoIterator<Item: Display>,
{
    let mut text = String::new();
    for row in rows {
        let mut space = "";
        for value in row {
            let _ = write!(text, "{space}{value}");
            space = " ";
        }
        text.push('\n');
    }
    text
}

/// The output's tokens in the lines of the expected one, if there are as many.
pub fn spaced_like(output: &str, expected: &str) -> Option<String> {
    let mut given = tokens(output);
    let mut row = |line| Vec::from_iter(given.by_ref().take(tokens(line).count()));
    (tokens(output).count() == tokens(expected).count())
        .then(|| grid(expected.lines().map(&mut row)))
}

/// Printable and indented, with the middle left out if there are more than `max_lines`.
pub fn excerpt(text: &str, max_lines: usize) -> String {
    const MAX_CHARS: usize = 200;
    let lines: Vec<&str> = text.trim_end().lines().collect();
    let hidden = max_lines / 2..lines.len().saturating_sub(max_lines / 2);
    let mut shown = String::new();
    for (at, line) in lines.iter().enumerate() {
        if !hidden.contains(&at) || hidden.len() == 1 {
            shown += &format!("  {}\n", printable(&first_characters(line, MAX_CHARS)));
        } else if at == hidden.start {
            shown += &format!("  … {} …\n", counted(hidden.len() as u64, "more line"));
        }
    }
    shown
}

/// At most this many characters from the start, and an ellipsis if there are more.
pub fn first_characters(text: &str, count: usize) -> String {
    match text.char_indices().nth(count) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// At most this many characters from the end, after an ellipsis if there are more.
pub fn last_characters(text: &str, count: usize) -> String {
    match text.char_indices().nth_back(count) {
        Some((at, dropped)) => format!("…{}", &text[at + dropped.len_utf8()..]),
        None => text.to_owned(),
    }
}

/// Printable, with an escape for each character that would pass for a space or for nothing.
pub fn visible(text: &str) -> String {
    let escaped = |character| match character {
        ' '..='~' => character.to_string(),
        _ if escaped_byte(character).is_some() => printable(&character.to_string()),
        _ => character.escape_debug().to_string(),
    };
    text.chars().map(escaped).collect()
}

/// "1 tile", "3 tiles".
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// "12,345".
pub fn grouped(count: u64) -> String {
    match count {
        ..1000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1000), count % 1000),
    }
}

/// "left, right or down".
pub fn any_of(words: &[&str]) -> String {
    listed(words, "or")
}

/// "left, right and down".
pub fn all_of(words: &[&str]) -> String {
    listed(words, "and")
}

fn listed(words: &[&str], joint: &str) -> String {
    match words {
        [first @ .., last] if !first.is_empty() => format!("{} {joint} {last}", first.join(", ")),
        _ => words.concat(),
    }
}
