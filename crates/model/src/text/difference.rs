//! Shows the expected and the actual output around their first difference.

use std::ops::Range;

use serde_json::{Value, json};
use textwrap::core::display_width;

use super::diagnostic::clip;
use super::output::counted;
use super::style::{HEADING, RIGHT, WRONG, paint};
use crate::{Answers, Comparison, Picture, printable};

/// How many lines are shown on either side of the difference, and how many characters before it.
const LINES: usize = 4;
const CHARACTERS: usize = 30;
/// The same on the page, which also shows this many characters after it.
const PAGE_LINES: usize = 8;
const PAGE_CHARACTERS: usize = 60;

fn in_words(expected: &str, actual: &str, [right, wrong]: [Range<usize>; 2]) -> String {
    let quote = |text: &str, span: &Range<usize>| match &text[span.clone()] {
        "" if span.end < text.trim_ascii_end().len() => "an empty line".to_owned(),
        "" if text.trim_ascii().is_empty() => "no output".to_owned(),
        "" => "the end of the output".to_owned(),
        part => format!("`{}`", printable(&clip(part))),
    };
    let (text, span) = if wrong.is_empty() { (expected, &right) } else { (actual, &wrong) };
    let before = &text[..span.start];
    let line = 1 + before.matches('\n').count();
    let words = before.rsplit('\n').next().unwrap_or_default().split_ascii_whitespace().count();
    let word = if words == 0 { String::new() } else { format!(", word {}", words + 1) };
    let (wanted, found) = (quote(expected, &right), quote(actual, &wrong));
    format!("The outputs first differ on line {line}{word}: expected {wanted}, got {found}.")
}

pub fn compare(comparison: Comparison, answers: Answers) -> Option<Picture> {
    let (expected, actual) = (answers.expected, answers.wrong?);
    let [right, wrong] = comparison.first_difference(expected, actual)?;
    let difference = Some(in_words(expected, actual, [right.clone(), wrong.clone()]));
    let scene = json!({
        "kind": "outputs",
        "expected": window(expected, right.clone()),
        "actual": window(actual, wrong.clone()),
    });
    let (expected, actual) = (around(expected, right, RIGHT), around(actual, wrong, WRONG));
    let [above, below] = ["Expected", "Output"].map(|title| paint(HEADING, title));
    let text = format!("{above}\n{expected}\n{below}\n{actual}");
    Some(Picture { text, scene: Some(scene.to_string()), shows_wrong: true, difference })
}

/// The lines around the difference for the page, each as its number, the text before the
/// difference, the difference and the text after it. The spaces at their ends are kept.
fn window(output: &str, span: Range<usize>) -> Value {
    let start = |text: &str| match text.char_indices().nth(PAGE_CHARACTERS) {
        Some((end, _)) => printable(&text[..end]) + "…",
        None => printable(text),
    };
    let marked = output[..span.start].matches('\n').count();
    let lines = (1..).zip(output.split_terminator('\n')).skip(marked.saturating_sub(PAGE_LINES));
    let rows =
        lines.take_while(|&(number, _)| number <= marked + 1 + PAGE_LINES).map(|(number, line)| {
            if number != marked + 1 {
                return json!([number, start(line), null, ""]);
            }
            let head = output[..span.start].rsplit('\n').next().unwrap_or_default();
            let tail = output[span.end..].split('\n').next().unwrap_or_default();
            let head = match head.char_indices().nth_back(PAGE_CHARACTERS) {
                Some((cut, _)) => format!("…{}", &head[cut..]),
                None => head.to_owned(),
            };
            json!([number, printable(&head), start(&output[span.clone()]), start(tail)])
        });
    json!({ "rows": Vec::from_iter(rows), "lines": output.split_terminator('\n').count() })
}

fn around(output: &str, span: Range<usize>, style: anstyle::Style) -> String {
    if output.trim_ascii().is_empty() {
        return "  (nothing)\n".to_owned();
    }
    let mut before: Vec<_> = output[..span.start].split('\n').collect();
    let mut after = output.trim_ascii_end().get(span.end..).unwrap_or_default().split('\n');
    let (head, tail) = (before.pop().unwrap_or_default(), after.next().unwrap_or_default());
    let head = match head.char_indices().nth_back(CHARACTERS) {
        Some((start, _)) => printable(&format!("…{}", &head[start..])),
        None => printable(head),
    };
    let (part, after) = (printable(&clip(&output[span])), Vec::from_iter(after));

    let line = |text: &&str| format!("  {}\n", printable(&clip(text.trim_ascii_end())));
    let gap = |lines: usize| match lines.saturating_sub(LINES) {
        0 => String::new(),
        hidden => format!("  … {} …\n", counted(hidden as u64, "more line")),
    };
    let mut text = gap(before.len());
    text.extend(before[before.len().saturating_sub(LINES)..].iter().map(line));
    text +=
        &format!("  {head}{}{}\n", paint(style, &part), printable(&clip(tail.trim_ascii_end())));
    // An output of one word needs no carets.
    if !part.is_empty() && output.split_ascii_whitespace().nth(1).is_some() {
        let (margin, carets) = (" ".repeat(display_width(&head)), "^".repeat(display_width(&part)));
        text += &format!("  {margin}{carets}\n");
    }
    text.extend(after.iter().take(LINES).map(line));
    text + &gap(after.len())
}
