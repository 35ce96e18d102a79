//! Finds where a sample's answer ends in copied text, which has no mark between it and its explanation.
//!
//! A wrong answer would blame a right program, so one whose end is unclear is left to the reference.

use super::Section;

/// What the whole page shows of its answers.
pub(super) struct Answers<'a> {
    page: &'a str,
    /// The text of the sections from which an output may take its words.
    wording: String,
    /// Whether the Output section or a sample suggests that an answer can have a blank line.
    may_have_gaps: bool,
}

impl<'a> Answers<'a> {
    pub(super) fn of(sections: &[(Section, &str, Vec<&str>)], page: &'a str) -> Self {
        let lines_of = |wanted: Section| {
            sections.iter().filter(move |it| it.0 == wanted).map(|(_, _, lines)| lines)
        };
        let text_of = |wanted| String::from_iter(lines_of(wanted).map(|it| it.join(" ") + "\n"));
        let output = text_of(Section::Output);
        let speaks_of_gaps = regex!(r"(?i)\b(blank|empty) (line|row)").is_match(&output);
        let shows_gap = lines_of(Section::SampleOutput)
            .filter_map(|lines| first_gap(lines))
            .any(|(_, next)| !next.contains(char::is_alphabetic));
        Self {
            page,
            wording: output + &text_of(Section::SampleInput),
            may_have_gaps: speaks_of_gaps || shows_gap,
        }
    }

    /// How many of the lines under a sample's heading are its answer, if that is clear.
    pub(super) fn end_of(&self, lines: &[&str]) -> Option<usize> {
        let end = match first_gap(lines) {
            None => lines.len(),
            Some((end, next)) if !self.may_have_gaps && self.is_explanation(&next) => end,
            Some(_) => return None,
        };
        (!may_have_more(&lines[..end], self.page)).then_some(end)
    }

    /// Whether a paragraph is prose, and does not start as a message that the output may have.
    fn is_explanation(&self, paragraph: &str) -> bool {
        let words = |text: &str| regex!(r"\b[A-Za-z][a-z]+\b").find_iter(text).count();
        let is_prose = words(paragraph) >= 2 && regex!(r"[.:!](\s|$)").is_match(paragraph);
        let opening = regex!(r"[^A-Za-z' ]").split(paragraph).next().unwrap_or_default().trim();
        let is_label = regex!(r"^(Case|Test|Scenario|Data ?[Ss]et)\b[^.]*\d+:").is_match(paragraph);
        is_prose && !is_label && !(words(opening) >= 2 && self.wording.contains(opening))
    }
}

fn is_blank(line: &&str) -> bool {
    line.trim().is_empty()
}

/// Where the first paragraph ends, and the second as one line, if there is one.
fn first_gap(lines: &[&str]) -> Option<(usize, String)> {
    let start = lines.iter().position(|it| !is_blank(it))?;
    let end = start + lines[start..].iter().position(is_blank)?;
    let next = lines[end..].split(is_blank).find(|it| !it.is_empty())?;
    Some((end, next.join(" ")))
}

/// Whether an answer seems to run on into a sentence or the words of a menu.
fn may_have_more(lines: &[&str], page: &str) -> bool {
    let is_new_word = |line: &&str| {
        regex!("^[A-Z][a-z]{3,}$").is_match(line.trim()) && page.matches(line.trim()).count() == 1
    };
    if lines.iter().skip(1).any(is_new_word) {
        return true;
    }
    let has_word = |line: &&str| regex!("[A-Za-z]{4}").is_match(line);
    let starts_with_number = lines.first().is_some_and(|it| !it.contains(char::is_alphabetic));
    let explains = |line: &&str| regex!(r"[^ -~]|[=,:]|[A-Za-z]{2} |[^.#]\.$").is_match(line);
    lines.iter().any(explains) || (starts_with_number && lines.iter().any(has_word))
}
