//! Shows the expected and the actual output around their first difference.

use std::ops::Range;

use anstyle::Style;
use serde_json::{Value, json};

use super::diagnostic::{CONTEXT, clip, name};
use super::output::{counted, first_characters, last_characters, visible};
use super::style::{HEADING, PLAIN, RIGHT, WRONG, paint, width};
use crate::{Answers, Comparison, Picture, printable};

/// How many lines are shown on either side of the difference, and how many characters before it.
const LINES: usize = 4;
const CHARACTERS: usize = 30;
/// The same on the page, which also shows this many characters after it.
const PAGE_LINES: usize = 8;
const PAGE_CHARACTERS: usize = 60;
/// How many characters of a long word or line a sentence quotes on either side of the difference.
const QUOTED: usize = 8;

pub fn compare(comparison: Comparison, answers: Answers) -> Option<Picture> {
    let [right, wrong] = sides(comparison, answers.expected, answers.wrong?)?;
    let scene = json!({ "kind": "outputs", "expected": right.window(), "actual": wrong.window() });
    let [above, below] = ["Expected", "Output"].map(|title| paint(HEADING, title));
    let text = format!("{above}\n{}\n{below}\n{}", right.around(RIGHT), wrong.around(WRONG));
    let difference = Some(in_words(&right, &wrong));
    Some(Picture { text, scene: Some(scene.to_string()), shows_wrong: true, difference })
}

/// Where a wrong output departs from the right one, for a picture that cannot draw its shape.
/// Not every judge minds the spacing, so the spacing is blamed only if the words are right.
pub fn of_undrawn(answers: Answers) -> Option<String> {
    let actual = answers.wrong.filter(|it| !it.trim_ascii().is_empty())?;
    let [right, wrong] = sides(Comparison::Tokens, answers.expected, actual)
        .or_else(|| sides(Comparison::Lines, answers.expected, actual))?;
    Some(in_words(&right, &wrong))
}

/// Each of two outputs around their first difference, printable and indented, unless they agree.
pub fn excerpts(comparison: Comparison, first: &str, second: &str) -> Option<[String; 2]> {
    Some(sides(comparison, first, second)?.map(|side| side.around(PLAIN)))
}

/// One output, and where it departs from the other.
struct Side<'a> {
    output: &'a str,
    /// The word or line that differs.
    part: Range<usize>,
    /// The offset in the output of the part's first character that differs.
    at: usize,
    /// Whether this part or the other output's is too long to be shown whole.
    is_long: bool,
}

fn sides<'a>(comparison: Comparison, expected: &'a str, actual: &'a str) -> Option<[Side<'a>; 2]> {
    let [right, wrong] = comparison.first_difference(expected, actual)?;
    let parts = [&expected[right.clone()], &actual[wrong.clone()]];
    let is_long = parts.iter().any(|part| part.chars().nth(CONTEXT).is_some());
    // The comparison may forgive a letter's case.
    let is_same = |&(wanted, found): &(char, char)| {
        wanted == found
            || wanted.is_alphabetic() && comparison.agrees(&wanted.to_string(), &found.to_string())
    };
    let same = parts[0].chars().zip(parts[1].chars()).take_while(is_same).count();
    Some([(expected, right), (actual, wrong)].map(|(output, part)| {
        let shared: usize = output[part.clone()].chars().take(same).map(char::len_utf8).sum();
        Side { output, at: part.start + shared, part, is_long }
    }))
}

fn in_words(right: &Side, wrong: &Side) -> String {
    let is_blank = |side: &Side| side.character().is_some_and(char::is_whitespace);
    // A blank is hard to tell from another, and so is a Cyrillic letter from a Latin one.
    let is_unclear = |side: &Side| side.character().is_some_and(|it| !it.is_ascii_graphic());
    let side = if wrong.part.is_empty() { right } else { wrong };
    let mut place = format!("line {}", side.line());
    let words = line_before(side.output, side.part.start).split_ascii_whitespace().count();
    if words > 0 && !is_blank(side) {
        place += &format!(", word {}", words + 1);
    }
    if side.is_long || is_unclear(right) || is_unclear(wrong) {
        place += &format!(", column {}", 1 + line_before(side.output, side.at).chars().count());
    }
    let (wanted, found) = (right.quote(), wrong.quote());
    let mut words = format!("The outputs first differ on {place}: expected {wanted}, got {found}.");
    let [meant, printed] = [right, wrong].map(|side| side.character().map(|it| name(Some(it))));
    if let (Some(meant), Some(printed)) = (meant, printed)
        && (is_unclear(right) || is_unclear(wrong))
        && (meant != wanted || printed != found)
    {
        words += &format!(" That column has {printed} in place of {meant}.");
    }
    words
}

/// The start of the line that holds this offset, up to it.
fn line_before(output: &str, at: usize) -> &str {
    output[..at].rsplit('\n').next().unwrap_or_default()
}

impl Side<'_> {
    /// From 1.
    fn line(&self) -> usize {
        1 + self.output[..self.at].matches('\n').count()
    }

    /// The first that differs, unless the part ends where the other output's goes on.
    fn character(&self) -> Option<char> {
        self.output[self.at..self.part.end].chars().next()
    }

    fn quote(&self) -> String {
        let Self { output, part, at, .. } = self;
        match &output[part.clone()] {
            "" if part.end < output.trim_ascii_end().len() => "an empty line".to_owned(),
            "" if output.trim_ascii().is_empty() => "no output".to_owned(),
            "" => "the end of the output".to_owned(),
            blank @ (" " | "\t" | "\r" | "\n") => name(blank.chars().next()),
            _ if self.is_long => {
                let before = last_characters(&output[part.start..*at], QUOTED);
                let after = first_characters(&output[*at..part.end], QUOTED);
                format!("`{}`", visible(&(before + &after)))
            }
            whole => format!("`{}`", visible(whole)),
        }
    }

    /// The line of the difference as the text before it, the difference and the text after it.
    /// Of a long part, the difference is one character.
    fn split_line(&self) -> [&str; 3] {
        let character = self.at..self.at + self.character().map_or(0, char::len_utf8);
        let span = if self.is_long { character } else { self.part.clone() };
        let marked = &self.output[span.clone()];
        let rest = if marked == "\n" { "" } else { &self.output[span.end..] };
        [line_before(self.output, span.start), marked, rest.split('\n').next().unwrap_or_default()]
    }

    /// The lines around the difference for the page, each as its number, the text before the
    /// difference, the difference and the text after it. The spaces at their ends are kept.
    fn window(&self) -> Value {
        let start = |text| printable(&first_characters(text, PAGE_CHARACTERS));
        let marked = self.line();
        let lines = (1..).zip(self.output.split_terminator('\n'));
        let near = lines.filter(|(number, _)| marked.abs_diff(*number) <= PAGE_LINES);
        let rows = near.map(|(number, line)| {
            if number != marked {
                return json!([number, start(line), null, ""]);
            }
            let [head, difference, tail] = self.split_line();
            let head = printable(&last_characters(head, PAGE_CHARACTERS));
            json!([number, head, visible(difference), start(tail)])
        });
        json!({ "rows": Vec::from_iter(rows), "lines": self.output.split_terminator('\n').count() })
    }

    fn around(&self, style: Style) -> String {
        let output = self.output;
        if output.trim_ascii().is_empty() && self.part.is_empty() {
            return "  (nothing)\n".to_owned();
        }
        let before = Vec::from_iter(output.split('\n').take(self.line() - 1));
        let after = Vec::from_iter(output.trim_ascii_end().split('\n').skip(self.line()));
        let [head, difference, tail] = self.split_line();
        let head = printable(&last_characters(head, CHARACTERS));
        let marked = visible(difference);

        let start = |text: &str| printable(&clip(text.trim_ascii_end()));
        let line = |text: &&str| format!("  {}\n", start(text));
        let gap = |lines: usize| match lines.saturating_sub(LINES) {
            0 => String::new(),
            hidden => format!("  … {} …\n", counted(hidden as u64, "more line")),
        };
        let mut text = gap(before.len());
        text.extend(before[before.len().saturating_sub(LINES)..].iter().map(line));
        text += &format!("  {head}{}{}\n", paint(style, &marked), start(tail));
        // A difference that is the whole output, and one word, needs no carets.
        if !marked.is_empty() && !output.split_ascii_whitespace().eq([difference]) {
            let margin = " ".repeat(width(&head));
            text += &format!("  {margin}{}\n", "^".repeat(width(&marked)));
        }
        text.extend(after.iter().take(LINES).map(line));
        text + &gap(after.len())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::KattisFlags;

    fn picture(comparison: Comparison, expected: &str, actual: &str) -> Picture {
        compare(comparison, Answers { expected, wrong: Some(actual), mistake: None }).unwrap()
    }

    fn sentence(comparison: Comparison, expected: &str, actual: &str) -> String {
        let whole = picture(comparison, expected, actual).difference.unwrap();
        whole.strip_prefix("The outputs first differ on ").unwrap().to_owned()
    }

    #[test]
    fn a_difference_at_any_column_is_in_the_sentence_the_picture_and_the_scene() {
        for comparison in [Comparison::Tokens, Comparison::Lines] {
            for (filler, before) in ["a", "가"].iter().flat_map(|it| (0..250).map(move |n| (it, n)))
            {
                let [expected, actual] = ["Y", "Z"].map(|letter| {
                    format!("1\n{}{letter}{}\n", filler.repeat(before), "b".repeat(50))
                });
                let Picture { text, scene, difference, .. } =
                    picture(comparison, &expected, &actual);
                let difference = difference.unwrap();
                assert!(
                    difference.contains(&format!("line 2, column {}:", before + 1)),
                    "{difference}"
                );
                assert!(difference.contains("Yb") && difference.contains("Zb"), "{difference}");
                assert!(
                    text.contains('Y') && text.contains('Z') && text.contains(" ^\n"),
                    "{text}"
                );
                let scene: Value = serde_json::from_str(&scene.unwrap()).unwrap();
                assert_eq!(
                    ["expected", "actual"].map(|side| &scene[side]["rows"][1][2]),
                    ["Y", "Z"]
                );
            }
        }
    }

    #[test]
    fn a_long_word_is_quoted_at_its_end_or_past_the_case_that_is_forgiven() {
        let word = "a".repeat(100);
        assert_eq!(
            sentence(Comparison::Tokens, &format!("7 {word}b"), &format!("7 {word}")),
            "line 1, word 2, column 103: expected `…aaaaaaaab`, got `…aaaaaaaa`."
        );
        assert_eq!(
            sentence(
                Comparison::AnyCase,
                &format!("{word}b"),
                &format!("{}C", word.to_uppercase())
            ),
            "line 1, column 101: expected `…aaaaaaaab`, got `…AAAAAAAAC`."
        );
    }

    #[test]
    fn a_difference_that_cannot_be_seen_is_escaped_and_named() {
        for (actual, escaped, named) in [
            ("a\tb", r"a\tb", "a tab"),
            ("a\rb", r"a\rb", "a carriage return"),
            ("a\u{a0}b", r"a\u{a0}b", "a no-break space"),
            ("a\u{200b} b", r"a\u{200b} b", r"`\u{200b}` (U+200B)"),
        ] {
            let Picture { text, difference, .. } = picture(Comparison::Lines, "a b", actual);
            let told = format!("got `{escaped}`. That column has {named} in place of a space.");
            assert!(difference.unwrap().ends_with(&format!("column 2: expected `a b`, {told}")));
            assert!(text.contains(escaped), "{text}");
        }
        let cyrillic = sentence(Comparison::Tokens, "Yes", "Y\u{435}s");
        assert!(cyrillic.ends_with("(U+0435) in place of `e`."), "{cyrillic}");
    }

    #[test]
    fn a_trailing_blank_that_counts_is_named_and_marked() {
        let flags = KattisFlags::parse(&["space_change_sensitive".to_owned()]).unwrap();
        let exact = Comparison::Kattis(flags);
        for (actual, told) in [
            ("ab \nc\n", "line 1, column 3: expected a line feed, got a space."),
            ("ab\r\nc\n", "line 1, column 3: expected a line feed, got a carriage return."),
            ("ab\nc", "line 2, column 2: expected a line feed, got the end of the output."),
        ] {
            assert_eq!(sentence(exact, "ab\nc\n", actual), told);
        }
        let scene = picture(exact, "ab\nc\n", "ab \nc\n").scene;
        let shown = excerpts(exact, "ab\nc\n", "ab \nc\n").unwrap();
        assert_eq!(shown, ["  ab\\n\n    ^^\n  c\n", "  ab \n    ^\n  c\n"]);
        let scene: Value = serde_json::from_str(&scene.unwrap()).unwrap();
        assert_eq!(scene["expected"]["rows"], json!([[1, "ab", "\\n", ""], [2, "c", null, ""]]));
    }
}
