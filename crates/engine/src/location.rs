//! What locating found, worded once for the terminal and the page.

use std::fmt;
use std::path::Path;
use std::time::Duration;

use gridcheck_model::printable;
use gridcheck_model::text::output::{all_of, any_of, counted, grouped};
use gridcheck_model::text::style::{PLAIN, RIGHT, WRONG, paragraph};

/// A longer line is cut on a terminal.
const MAX_CHARS: usize = 400;
/// No more lines than this are named for their edits.
const MAX_MENDED: usize = 5;

#[derive(Clone, Default)]
pub struct Location {
    /// The source, as it was built.
    pub text: String,
    /// The likeliest first.
    pub suspects: Vec<usize>,
    pub fix: Option<Fix>,
    /// What the program was seen to do at the first suspect, if that is more than a guess.
    pub known: Option<Known>,
    /// The lines besides the fix's of which an edit passed every small case.
    pub also_mended: Vec<usize>,
    /// Why there may be a fix that was not found.
    pub obstacle: Option<Obstacle>,
}

#[derive(Clone, Copy)]
pub enum Known {
    Crash,
    /// It was there when it was stopped, on an input that is too small to be slow.
    Stuck,
    Slow,
    /// The report's reasons name the line.
    Named,
}

/// An edit of one line that passed a search.
#[derive(Clone)]
pub struct Fix {
    pub line: usize,
    pub before: String,
    pub after: String,
    /// How many different inputs were held to a known answer.
    pub cases: u64,
    /// In bytes, unless some cases had no answer to be compared with.
    pub longest_input: Option<usize>,
    /// Set if the edit may switch a condition off.
    pub removal: Option<Removal>,
}

/// The search that was aimed at the condition which an edit may switch off.
#[derive(Clone, Copy)]
pub struct Removal {
    pub cases: u64,
    /// How many of them the unedited program fails.
    pub cured: u64,
}

/// What kept edits from being tried.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Obstacle {
    /// With the time that locating had.
    OutOfTime(Duration),
    Interrupted,
    CannotConfine,
    /// The one program that holds most edits did not build, or does not behave as the source does.
    UnusableCopy,
}

impl Obstacle {
    /// What the JSON report calls it.
    pub fn id(self) -> &'static str {
        match self {
            Self::OutOfTime(_) => "out-of-time",
            Self::Interrupted => "interrupted",
            Self::CannotConfine => "cannot-confine",
            Self::UnusableCopy => "unusable-copy",
        }
    }
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OutOfTime(time) => write!(
                f,
                "The time for locating, {} s, ran out. --locate-time gives it more.",
                time.as_secs_f64()
            ),
            Self::Interrupted => f.write_str("Locating was interrupted."),
            Self::CannotConfine => f.write_str(
                "No edit was run, because this system cannot confine a program, and an edited one \
                 could harm your files.",
            ),
            Self::UnusableCopy => f.write_str(
                "Few edits or none were tried, because the confined copy that holds them did not \
                 build, or did not behave as your program does.",
            ),
        }
    }
}

impl Fix {
    /// What it was held to.
    fn assurance(&self) -> String {
        let cases = counted(self.cases, "different case");
        let mut text = format!("With that change, the program passed all {cases} that ");
        text += &match self.longest_input {
            Some(bytes) => format!("it met, the largest of {} bytes.", grouped(bytes as u64)),
            None => "had an answer. The others, such as large ones, were not compared.".to_owned(),
        };
        if let Some(Removal { cases, cured }) = self.removal {
            text += &format!(
                " The change may switch a condition off. Of {} aimed at that, it cured {} and broke \
                 none, but a rarer case may need the condition.",
                counted(cases, "small case"),
                if cured == 0 { "none".to_owned() } else { grouped(cured) }
            );
        }
        text
    }
}

impl Location {
    /// The line that a report names, in a source with this text.
    pub fn named(text: &str, line: Option<usize>) -> Self {
        let suspects = Vec::from_iter(line.filter(|it| (1..=text.lines().count()).contains(it)));
        Self { text: text.to_owned(), suspects, known: Some(Known::Named), ..Self::default() }
    }

    /// What stands before the quoted lines, and what after. `None` if there is nothing to say.
    pub fn sentences(&self) -> Option<[String; 2]> {
        let Some((first, others)) = self.suspects.split_first() else {
            // Whoever skips the locating needs no word of it.
            let obstacle = self.obstacle.filter(|it| *it != Obstacle::Interrupted)?;
            return Some(["No line was singled out.".to_owned(), obstacle.to_string()]);
        };
        let caveat = match (&self.fix, self.obstacle) {
            (Some(_), _) => "",
            (None, Some(_)) => "This is only a guess. ",
            (None, None) => "This is only a guess, since no edit was found that passes a search. ",
        };
        let mut opening = match self.known {
            Some(Known::Crash) => format!("The program crashed at line {first}."),
            Some(Known::Stuck) => format!("The program was at line {first} when its time ran out."),
            Some(Known::Slow) => format!("The time goes at line {first}."),
            Some(Known::Named) => format!("Line {first} is the likeliest place."),
            None => format!("{caveat}Line {first} is the likeliest place."),
        };
        match &self.fix {
            Some(fix) if fix.line != *first => {
                opening += &format!(" The cause may be line {}.", fix.line);
            }
            None if !others.is_empty() => {
                let noun = if others.len() > 1 { "lines" } else { "line" };
                opening += &format!(" After that, look at {noun} {}.", listed(others, all_of));
            }
            _ => {}
        }
        Some([opening, self.closing()])
    }

    fn closing(&self) -> String {
        let mut sentences = Vec::from_iter(self.fix.as_ref().map(Fix::assurance));
        if !self.also_mended.is_empty() {
            let lines = listed(&self.also_mended[..self.also_mended.len().min(MAX_MENDED)], any_of);
            sentences.push(match self.fix {
                Some(_) => format!("An edit of line {lines} also passed the first small cases."),
                None => format!(
                    "An edit of line {lines} passed the first small cases, but no search confirmed it."
                ),
            });
        }
        sentences.extend(self.obstacle.map(|it| it.to_string()));
        sentences.join(" ")
    }

    /// Each place in `file` is also given as `file:line`, for an editor to jump to.
    pub fn styled(&self, file: Option<&Path>) -> String {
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
        let mut text = format!("\n{}", paragraph(&opening));
        for (number, sign, line) in rows {
            let line = line[margin.unwrap_or(0)..].trim_end();
            let start = String::from_iter(line.chars().take(MAX_CHARS));
            let more = if start.len() < line.len() { "…" } else { "" };
            let style = match sign {
                '-' => WRONG,
                '+' => RIGHT,
                _ => PLAIN,
            };
            if let (Some(file), false) = (file, sign == '+') {
                text += &printable(&format!("{}:{number}\n", file.display()));
            }
            text += &format!("  {style}{number:>width$} {sign}  {start}{more}{style:#}\n");
        }
        if closing.is_empty() { text } else { text + &paragraph(&closing) }
    }
}

fn listed(numbers: &[usize], join: fn(&[&str]) -> String) -> String {
    let words = Vec::from_iter(numbers.iter().map(usize::to_string));
    join(&Vec::from_iter(words.iter().map(String::as_str)))
}
