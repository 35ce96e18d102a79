//! What a job found, as values, and as text for a person.

use gridcheck_model::text::output::excerpt;
use gridcheck_model::text::style::{HEADING, paint, paragraph};
use gridcheck_model::{Mistake, printable};

use super::run::Verdict;

/// One case, as text in the problem's own format. [`Harness::save`](crate::Harness::save) has an
/// example.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Example {
    /// The input.
    pub input: String,
    /// The right output, or nothing if it is not known.
    pub expected: String,
    /// The candidate's output as it was printed, so not safe for a terminal.
    pub actual: String,
    pub(crate) is_answered: bool,
}

impl Example {
    /// The right output, unless the reference gave none.
    pub fn answer(&self) -> Option<&str> {
        self.is_answered.then_some(&self.expected)
    }

    /// For an expected output that is in doubt, and must not be saved as the answer.
    #[doc(hidden)]
    pub fn forget_answer(&mut self) {
        self.is_answered = false;
    }
}

/// What a job found.
///
/// ```
/// use gridcheck_harness::{Harness, Search};
/// let report = Harness::named("2048")?.compare(&Search::new(99, 1), Some("merge-twice"), &|_| {})?;
/// assert_eq!(report.mistake.unwrap().id, "merge-twice");
/// assert!(report.explanation().contains("2 2 4 → expected 4 4, got 8"));
/// # Ok::<(), gridcheck_harness::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// The verdict.
    pub verdict: Verdict,
    /// The inputs searched, up to the first failure.
    pub cases: u64,
    /// The runs of the candidate, with shrinking and diagnosis.
    pub runs: u64,
    /// The number of the first failing case, from 1.
    pub first_failure: Option<u64>,
    /// How many of the cases the reference could not answer.
    pub unanswered: u64,
    /// How many cases were compared, the sizes that they reached, and what became of the others.
    pub coverage: Vec<String>,
    /// The shrunk case, or the passing case that was inspected.
    pub example: Option<Example>,
    /// Whether every smaller legal input was tried.
    pub smallest: bool,
    /// The one mistake whose model matches.
    pub mistake: Option<&'static Mistake>,
    /// The directions that the mistake affects, if the problem has directions.
    pub directions: Vec<&'static str>,
    /// The ids of what is observably wrong, most telling first.
    pub symptoms: Vec<&'static str>,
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
    /// Whether the search's patience ended before its cases did.
    pub is_out_of_time: bool,
    pub(crate) listing: Option<String>,
    pub(crate) picture: String,
    /// Whether the picture leaves something of the output unshown.
    pub(crate) needs_output: bool,
}

impl Report {
    /// A report with a verdict and nothing else.
    pub fn new(verdict: Verdict) -> Self {
        Self {
            verdict,
            cases: 0,
            runs: 0,
            first_failure: None,
            unanswered: 0,
            coverage: Vec::new(),
            example: None,
            smallest: false,
            mistake: None,
            directions: Vec::new(),
            symptoms: Vec::new(),
            summary: String::new(),
            size: String::new(),
            warnings: Vec::new(),
            introduction: String::new(),
            reasons: Vec::new(),
            errors: String::new(),
            exercised: Vec::new(),
            scene: None,
            replay: None,
            start_with: None,
            is_out_of_time: false,
            listing: None,
            picture: String::new(),
            needs_output: false,
        }
    }

    /// Does nothing after a pass. [`Harness::test`](crate::Harness::test) has an example.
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

    /// The verdict, the explanation and the replay command, unless it is a pass.
    pub(crate) fn complaint(&self) -> Option<String> {
        let replay = self.replay.iter();
        let replay =
            replay.map(|it| format!("\nTo inspect it, or to keep it with --save:\n\n{it}\n"));
        let (verdict, replay) = (self.verdict, replay.collect::<String>());
        (verdict != Verdict::Pass).then(|| format!("{verdict}\n\n{}{replay}", self.explanation()))
    }

    /// The example's input with the name of each line beside it, if the problem has a description.
    pub fn annotated_input(&self) -> Option<String> {
        self.listing.as_ref().map(|listing| anstream::adapter::strip_str(listing).to_string())
    }

    /// The case, its picture and its reasons, as plain text for 80 columns.
    pub fn explanation(&self) -> String {
        anstream::adapter::strip_str(&self.styled_explanation()).to_string()
    }

    /// The same with ANSI styles, for a terminal.
    pub fn styled_explanation(&self) -> String {
        let titled = |title: &str, body: &str| format!("{}\n{body}", paint(HEADING, title));
        let mut sections = Vec::new();
        if !self.introduction.is_empty() {
            sections.push(paragraph(&self.introduction));
        }
        if let Some(example) = &self.example {
            if self.picture.is_empty() && example.is_answered {
                sections.push(titled("Expected", &excerpt(&example.expected, 22)));
            }
            sections.push(self.picture.clone());
            if self.needs_output && !example.actual.trim().is_empty() {
                sections.push(titled("Output", &excerpt(&example.actual, 16)));
            } else if self.needs_output && self.verdict == Verdict::Pass {
                sections.push(paragraph("The output is empty."));
            }
        }
        if !self.errors.trim().is_empty() {
            sections.push(titled("Standard error", &excerpt(&self.errors, 24)));
        }
        // The input and the reasons come last, so that they stay on a screen of 24 lines.
        sections.extend(self.example.iter().map(|Example { input, .. }| {
            titled("Input", &self.listing.clone().unwrap_or_else(|| excerpt(input, 10)))
        }));
        let warnings = self.warnings.iter().map(|warning| format!("Warning: {warning}"));
        let paragraphs = self.reasons.iter().cloned().chain(warnings);
        sections.push(paragraphs.map(|it| paragraph(&printable(&it))).collect());
        sections.retain(|section| !section.is_empty());
        sections.join("\n")
    }
}
