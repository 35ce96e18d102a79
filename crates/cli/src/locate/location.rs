//! What locating found, worded once for the terminal and the page.

use gridcheck_harness::printable;
use gridcheck_locate::Evidence;
use indicatif::{HumanBytes, HumanCount};

use crate::console::{BAD, GOOD};

/// A longer line is cut on a terminal.
const MAX_CHARS: usize = 400;

#[derive(Default)]
pub(crate) struct Location {
    /// The source, as it was built.
    pub(crate) text: String,
    /// The likeliest first.
    pub(crate) suspects: Vec<usize>,
    pub(crate) fix: Option<Fix>,
    /// Whether the first suspect is where the program crashed.
    is_crash: bool,
    /// The lines besides the fix's of which an edit passed every small case.
    also_mended: Vec<usize>,
}

/// An edit of one line that passed a search.
pub(crate) struct Fix {
    pub(crate) line: usize,
    pub(crate) before: String,
    pub(crate) after: String,
    pub(crate) cases: u64,
    /// In bytes, unless some cases had no answer to be compared with.
    pub(super) longest_input: Option<usize>,
}

impl Location {
    pub(super) fn new(text: &str, evidence: &Evidence, fix: Option<Fix>) -> Self {
        let mut also_mended =
            Vec::from_iter(evidence.plausible().into_iter().map(|it| evidence.edits[it].line));
        also_mended.retain(|&line| fix.as_ref().is_some_and(|it| it.line != line));
        also_mended.sort_unstable();
        also_mended.dedup();
        let (suspects, is_crash) = (evidence.suspects(), evidence.crash.is_some());
        Self { text: text.to_owned(), suspects, fix, is_crash, also_mended }
    }

    /// What stands before the quoted lines, and what after. `None` if there is no suspect.
    pub(crate) fn sentences(&self) -> Option<[String; 2]> {
        let (first, others) = self.suspects.split_first()?;
        let mut opening = match self.is_crash {
            true => format!("The program crashed at line {first}."),
            false => format!("Line {first} is the likeliest place."),
        };
        let Some(Fix { line, cases, longest_input, .. }) = &self.fix else {
            if !others.is_empty() {
                opening += &format!(" After that, look at {}.", lines(others, "and"));
            }
            let closing = "No edit was found that passes a search, so this is only a guess.";
            return Some([opening, if self.is_crash { "" } else { closing }.to_owned()]);
        };
        if line != first {
            opening += &format!(" The cause may be line {line}.");
        }
        let cases = HumanCount(*cases);
        let mut closing = format!("With that change, the program passed all {cases} cases that ");
        closing += &match longest_input {
            Some(bytes) => format!("were tried, the largest of {}.", HumanBytes(*bytes as u64)),
            None => "had an answer. The others, such as large ones, were only run.".to_owned(),
        };
        if !self.also_mended.is_empty() {
            let others = lines(&self.also_mended[..self.also_mended.len().min(5)], "or");
            closing += &format!(" An edit of {others} also passed the small cases.");
        }
        Some([opening, closing])
    }

    pub(crate) fn styled(&self) -> String {
        let Some([opening, closing]) = self.sentences() else { return String::new() };
        let width = self.suspects.iter().max().map_or(0, |it| it.to_string().len());
        let source = |number: usize| self.text.lines().nth(number - 1).unwrap_or_default();
        let rows = match &self.fix {
            None => self.suspects.iter().map(|&it| (it, ' ', source(it))).collect(),
            Some(Fix { line, before, after, .. }) => {
                let crash = self.suspects.iter().take(1).filter(|it| *it != line);
                let crash = crash.map(|&it| (it, ' ', source(it)));
                Vec::from_iter(crash.chain([(*line, '-', &**before), (*line, '+', &**after)]))
            }
        };
        let rows = Vec::from_iter(
            rows.into_iter().map(|(number, sign, line)| (number, sign, printable(line))),
        );
        // What all share of their indentation is dropped, and a change of depth still shows.
        let margin = rows.iter().map(|it| it.2.len() - it.2.trim_start_matches(' ').len()).min();
        let mut text = format!("\n{}\n", textwrap::fill(&opening, 80));
        for (number, sign, line) in rows {
            let line = line[margin.unwrap_or(0)..].trim_end();
            let start = String::from_iter(line.chars().take(MAX_CHARS));
            let more = if start.len() < line.len() { "…" } else { "" };
            let style = match sign {
                '-' => BAD,
                '+' => GOOD,
                _ => anstyle::Style::new(),
            };
            text += &format!("  {style}{number:>width$} {sign}  {start}{more}{style:#}\n");
        }
        if closing.is_empty() { text } else { text + &textwrap::fill(&closing, 80) + "\n" }
    }
}

/// "line 3", "lines 3 and 9", "line 3, 5 or 9".
fn lines(numbers: &[usize], joint: &str) -> String {
    let noun = if numbers.len() > 1 && joint == "and" { "lines" } else { "line" };
    match &Vec::from_iter(numbers.iter().map(usize::to_string))[..] {
        [first @ .., last] if !first.is_empty() => {
            format!("{noun} {} {joint} {last}", first.join(", "))
        }
        only => format!("{noun} {}", only.concat()),
    }
}
