//! What a job found, as values, and as text for a person.

use std::path::{self, Path};

use gridcheck_model::text::output::excerpt;
use gridcheck_model::text::style::{HEADING, paint, paragraph};
use gridcheck_model::{Mistake, printable};

use crate::doubt::Doubt;
use crate::growth::Growth;
use crate::program::Verdict;
use crate::store::{self, MAX_PRINTED_BYTES};
use crate::usage::Usage;

/// An input that fits on a screen is shown whole, so that it can be copied.
const SMALL_INPUT_LINES: usize = 24;

/// One case, as text in the problem's own format.
#[derive(Clone, Debug)]
pub struct Example {
    pub input: String,
    /// The right output, if it is known.
    pub expected: Option<String>,
    /// The candidate's output as it was printed, so not safe for a terminal.
    pub actual: String,
}

/// What a job found.
#[derive(Clone, Debug, Default)]
pub struct Report {
    pub verdict: Verdict,
    /// What the run of the example gave, whether or not that is in doubt.
    pub observed: Verdict,
    /// The inputs searched, up to the first failure.
    pub cases: u64,
    /// The runs of the candidate, with shrinking and diagnosis.
    pub runs: u64,
    /// The number of the first failing case, from 1.
    pub first_failure: Option<u64>,
    /// What the user calls that case, if it has more than a number: "sample 2".
    pub label: Option<String>,
    /// Why the verdict is `inconclusive`.
    pub doubts: Vec<Doubt>,
    /// How many different inputs were held to a known answer. `None` if a case ended the search,
    /// since other threads have run ahead of it by then.
    pub compared: Option<u64>,
    /// The same with how large they were, in words.
    pub reach: Option<String>,
    /// How many of the cases the reference could not answer.
    pub unanswered: u64,
    /// How many cases were compared, the sizes that they reached, and what became of the others.
    pub coverage: Vec<String>,
    /// The shrunk case, or the passing case that was inspected.
    pub example: Option<Example>,
    /// A shrunk input that fails too, but may be illegal.
    pub smaller: Option<String>,
    /// Whether every smaller legal input was tried.
    pub smallest: bool,
    /// How the time grows, if the example is slow by its size and so was not shrunk.
    pub growth: Option<Growth>,
    /// What an outside program used of its limits.
    pub usage: Option<Usage>,
    /// The one mistake whose model matches.
    pub mistake: Option<&'static Mistake>,
    /// The directions that the mistake affects, if the problem has directions.
    pub directions: Vec<&'static str>,
    /// The ids of what is observably wrong, most telling first.
    pub symptoms: Vec<&'static str>,
    /// The line of the source that one of the reasons names.
    pub fault_line: Option<usize>,
    /// The reason in a few words, for a table.
    pub summary: String,
    /// The size of the example in words.
    pub size: String,
    /// What did not fail here but may on the judge, a sentence or two each.
    pub warnings: Vec<String>,
    /// How the example was reached.
    pub introduction: String,
    /// What is known of the cause, a paragraph each.
    pub reasons: Vec<String>,
    /// The useful end of the candidate's standard error, not safe for a terminal.
    pub errors: String,
    /// After a pass, how often the cases exercised each rule.
    pub exercised: Vec<(String, u64)>,
    /// The example as JSON for the HTML page to draw. Its keys change with the page.
    pub scene: Option<String>,
    /// After a failure of `core` or a planted mistake, a shell command that inspects the example.
    /// It holds the input, or names a file in `.gridcheck/large/` that does.
    pub replay: Option<String>,
    /// The value of [`Search::start_with`](crate::Search::start_with) that repeats the failure, if
    /// the seed alone may not.
    pub start_with: Option<u64>,
    /// Whether the search's time ended before its cases did.
    pub is_out_of_time: bool,
    pub(crate) listing: Option<String>,
    pub(crate) picture: String,
    /// Whether the picture leaves something of the output unshown.
    pub(crate) needs_output: bool,
}

impl Report {
    /// Does nothing after a pass.
    ///
    /// # Panics
    ///
    /// After any other verdict, with the [explanation](Self::explanation).
    #[track_caller]
    pub fn assert_pass(&self) {
        if let Some(complaint) = self.complaint() {
            panic!("{complaint}");
        }
    }

    /// The verdict, the explanation and a way to the whole case, unless it is a pass.
    pub fn complaint(&self) -> Option<String> {
        if self.verdict == Verdict::Pass {
            return None;
        }
        let explanation = self.explanation();
        let is_shown = |input: &str| {
            input.len() <= MAX_PRINTED_BYTES && explanation.contains(&indented(input))
        };
        let whole = match (&self.replay, &self.example) {
            (Some(command), _) => {
                format!("\nTo inspect it, run this; to keep it, add --save:\n\n{command}\n")
            }
            (None, Some(example)) if !is_shown(&example.input) => whole_case(example),
            (None, _) => String::new(),
        };
        Some(format!("{}\n\n{explanation}{whole}", self.verdict))
    }

    /// The example's input with the name of each line beside it, if the problem has a description.
    pub fn annotated_input(&self) -> Option<String> {
        self.listing.as_ref().map(|listing| plain(listing))
    }

    /// The case, its picture and its reasons, as plain text for 80 columns.
    pub fn explanation(&self) -> String {
        plain(&self.styled_explanation())
    }

    /// The same with ANSI styles, for a terminal.
    pub fn styled_explanation(&self) -> String {
        let titled = |title: &str, body: &str| format!("{}\n{body}", paint(HEADING, title));
        let mut sections = Vec::new();
        if !self.introduction.is_empty() {
            sections.push(paragraph(&self.introduction));
        }
        if let Some(example) = &self.example {
            if let (Some(expected), true) = (&example.expected, self.picture.is_empty()) {
                sections.push(titled("Expected", &excerpt(expected, 22)));
            }
            sections.push(self.picture.clone());
            let output = titled("Output", &excerpt(&example.actual, 16));
            if self.needs_output && !example.actual.trim().is_empty() {
                if !plain(&self.picture).contains(&plain(&output)) {
                    sections.push(output);
                }
            } else if self.needs_output && !self.verdict.is_failure() {
                sections.push(paragraph("The output is empty."));
            }
        }
        if !self.errors.trim().is_empty() {
            sections.push(titled("Standard error", &excerpt(&self.errors, 24)));
        }
        // The input and the reasons come last, so that they stay on a screen of 24 lines.
        sections.extend(self.example.iter().map(|Example { input, .. }| {
            let is_small = input.lines().count() <= SMALL_INPUT_LINES;
            let lines = if is_small { SMALL_INPUT_LINES } else { 10 };
            titled("Input", &self.listing.clone().unwrap_or_else(|| excerpt(input, lines)))
        }));
        sections.extend(self.growth.iter().map(|growth| titled("Timings", &growth.table())));
        let unread = self.doubts.iter().flat_map(Doubt::rules);
        let unread = String::from_iter(unread.map(|rule| format!("  {}\n", printable(rule))));
        if !unread.is_empty() {
            sections.push(titled("Rules that were not read", &unread));
        }
        let doubts = self.doubts.iter().map(Doubt::to_string);
        let warnings = self.warnings.iter().map(|warning| format!("Warning: {warning}"));
        let paragraphs = self.reasons.iter().cloned().chain(warnings).chain(doubts);
        sections.push(paragraphs.map(|it| paragraph(&printable(&it))).collect());
        sections.retain(|section| !section.is_empty());
        sections.join("\n")
    }
}

fn plain(styled: &str) -> String {
    anstream::adapter::strip_str(styled).to_string()
}

fn indented(text: &str) -> String {
    text.lines().map(|line| format!("  {line}\n")).collect()
}

/// The input as it is, or the file that has it.
fn whole_case(Example { input, expected, .. }: &Example) -> String {
    let save = || store::save(Path::new(store::LARGE), input, expected.as_deref()).ok();
    match (input.len() > MAX_PRINTED_BYTES).then(save).flatten() {
        Some(path) => format!(
            "\nThe whole input is in {}.\n",
            path::absolute(&path).unwrap_or(path).display()
        ),
        None => format!("\nThe whole input:\n{input}"),
    }
}
