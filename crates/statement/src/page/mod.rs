//! A file of any of the three kinds becomes the sections and samples of a statement.

mod answers;
mod copied;
mod flat;
mod html;
mod markdown;

use crate::{Markup, Refusal, Sample};

/// The length of the Input and Constraints sections together, and of the other text.
const MAX_RULES: usize = 10_000;
const MAX_TEXT: usize = 50_000;

/// In the text of a block, mathematics stands between dollars and code between backticks.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Block {
    Heading(String),
    Paragraph(String),
    /// Text whose line breaks matter: a format or a sample.
    Lines(String),
}

impl Block {
    pub(crate) fn text(&self) -> &str {
        let (Self::Heading(text) | Self::Paragraph(text) | Self::Lines(text)) = self;
        text
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Section {
    Legend,
    Constraints,
    Input,
    Output,
    Interaction,
    Examples,
    SampleInput,
    SampleOutput,
    Notes,
    /// Subtasks, whose bounds hold for only some of the tests.
    Scoring,
}

impl Section {
    fn of_heading(heading: &str) -> Option<Self> {
        let heading = heading.to_lowercase().replace(|it: char| !it.is_alphabetic(), "");
        let is_scoring = regex!(
            "^(subtasks?|subscores?|partial(scores?|scoring|points|credit)|scoring|grading|testsets?|testgroups?)(points|pts|constraints|(visible|hidden)(verdict)?)?$"
        );
        Some(match heading.trim_end_matches("copy") {
            "problemstatement" | "statement" | "description" | "problem" => Self::Legend,
            "constraints" | "constraint" | "constrains" | "limits" => Self::Constraints,
            "input" | "inputs" | "inputformat" | "inputspecification" => Self::Input,
            "output" | "outputs" | "outputformat" | "outputspecification" => Self::Output,
            "interaction" | "interactionprotocol" | "sampleinteraction" | "inputandoutput" => {
                Self::Interaction
            }
            "example" | "examples" | "sample" | "samples" => Self::Examples,
            "sampleinput" | "exampleinput" => Self::SampleInput,
            "sampleoutput" | "exampleoutput" => Self::SampleOutput,
            "note" | "notes" => Self::Notes,
            "timelimit" | "memorylimit" => Self::Legend,
            "additionalconstraints" | "restrictions" | "inputconstraints" => Self::Constraints,
            "bounds" | "guarantees" | "assumptions" | "datarange" | "inputlimits" => {
                Self::Constraints
            }
            other if is_scoring.is_match(other) => Self::Scoring,
            _ => return None,
        })
    }

    /// The section that a heading opens after this one. Among examples, "Input" is a sample's.
    fn then(self, next: Self) -> Self {
        match (self, next) {
            (Self::Examples | Self::SampleOutput, Self::Input) => Self::SampleInput,
            (Self::SampleInput, Self::Output) => Self::SampleOutput,
            _ => next,
        }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Page {
    pub(crate) legend: Vec<String>,
    pub(crate) constraints: Vec<String>,
    pub(crate) input: Vec<Block>,
    pub(crate) output: Vec<String>,
    /// The notes, and what explains the samples.
    pub(crate) notes: Vec<String>,
    pub(crate) samples: Vec<Sample>,
    /// All the text with its headings, but for the samples.
    pub(crate) text: String,
    /// Whether the rules show no exponent, so that `105` may have been `10^5`.
    pub(crate) is_flat: bool,
    /// What copying may have changed, and sections that may or may not hold rules.
    pub(crate) doubts: Vec<String>,
}

impl Page {
    pub(crate) fn new(text: &str, markup: Markup) -> Result<Self, Refusal> {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        let mut page = Self::default();
        // People paste a page into a `.md` file, and Markdown into a `.txt` file.
        let has_headings =
            regex!(r"(?mi)^(#+ *\**input|input *\n[-=]{3}|\*\*input)").is_match(&text);
        let blocks = match markup {
            Markup::Html => html::blocks(&text)?,
            _ if has_headings => html::blocks(&markdown::to_html(&text))?,
            _ => copied::blocks(&text),
        };
        page.sort(blocks)?;
        page.refuse_long_sections()?;
        flat::mend(&mut page, markup == Markup::Text && !has_headings);
        Ok(page)
    }

    fn refuse_long_sections(&self) -> Result<(), Refusal> {
        let length = |paragraphs: &[String]| paragraphs.iter().map(String::len).sum::<usize>();
        let rules =
            self.input.iter().map(|it| it.text().len()).sum::<usize>() + length(&self.constraints);
        let rest = length(&self.legend) + length(&self.output) + length(&self.notes);
        if rules > MAX_RULES {
            return Err(Refusal::TooLong("text on the input", MAX_RULES));
        }
        if rest > MAX_TEXT { Err(Refusal::TooLong("text", MAX_TEXT)) } else { Ok(()) }
    }

    fn sort(&mut self, blocks: Vec<Block>) -> Result<(), Refusal> {
        let (mut section, mut inputs, mut answers) = (Section::Legend, Vec::new(), Vec::new());
        let mut input_sections: Vec<Vec<Block>> = Vec::new();
        // Only the first block of lines under a sample's heading is the sample.
        let mut awaits_sample = false;
        // The heading in force, if it is unknown and so may or may not stand above rules.
        let mut unknown: Option<String> = None;
        for block in blocks {
            if !matches!(block, Block::Lines(_)) {
                self.text.extend([block.text(), "\n"]);
            }
            if let Block::Paragraph(text) = &block {
                if states_only_limits(text) {
                    continue;
                }
                self.doubts.extend(doubt(section, unknown.as_deref(), text));
            }
            match (section, block) {
                (_, Block::Heading(heading)) => {
                    // An unknown heading, such as "Queries", divides the section that it is in.
                    let Some(next) = Section::of_heading(&heading) else {
                        if regex!(r"(?i)^\W*(subtask|test (set|group)|group \d)").is_match(&heading)
                        {
                            section = Section::Scoring;
                        }
                        unknown = Some(heading).filter(|it| it.contains(char::is_alphabetic));
                        continue;
                    };
                    unknown = None;
                    // A subtask may have a heading of that name under its own.
                    if (section, next) == (Section::Scoring, Section::Constraints)
                        && !self.constraints.is_empty()
                    {
                        unknown = Some(heading);
                        continue;
                    }
                    (section, awaits_sample) = (section.then(next), true);
                    match section {
                        Section::Interaction => return Err(Refusal::Interactive),
                        Section::Input => input_sections.push(Vec::new()),
                        Section::SampleOutput => answers.push(None),
                        _ => {}
                    }
                }
                (Section::SampleInput, Block::Lines(text)) if awaits_sample => {
                    inputs.push(tidy(&text));
                    awaits_sample = false;
                }
                (Section::SampleOutput, Block::Lines(text)) if awaits_sample => {
                    answers.pop();
                    answers.push(Some(tidy(&text)));
                    awaits_sample = false;
                }
                (Section::Input, block) => input_sections.last_mut().unwrap().push(block),
                (Section::Constraints, Block::Lines(text)) => {
                    self.constraints.extend(text.lines().map(str::to_owned));
                }
                (_, Block::Paragraph(text) | Block::Lines(text)) => match section {
                    Section::Legend => self.legend.push(text),
                    Section::Constraints => self.constraints.push(text),
                    Section::Output => self.output.push(text),
                    Section::Scoring => {}
                    _ => self.notes.push(text),
                },
            }
        }
        let is_interactive = regex!(
            r"(?i)\b(is an?|(problem|task) is) \W*interactive\b|^\W*interactive (problem|task)|\bflush (the |your )?(standard )?(output|stdout)"
        );
        if [&self.legend, &self.output, &self.notes]
            .into_iter()
            .flatten()
            .any(|it| is_interactive.is_match(it))
        {
            return Err(Refusal::Interactive);
        }
        // Some archives print the section twice.
        input_sections.retain(|blocks| !blocks.is_empty());
        input_sections.dedup();
        self.input = match input_sections.len() {
            0 => return Err(Refusal::NoInput),
            1 => input_sections.remove(0),
            _ => return Err(Refusal::SeveralProblems),
        };
        if answers.len() != inputs.len() {
            answers = vec![None; inputs.len()];
        }
        let samples = inputs.into_iter().zip(answers);
        self.samples = samples.map(|(input, answer)| Sample { input, answer }).collect();
        Ok(())
    }
}

/// Whether a paragraph gives the judge's time or memory and nothing else, and so is no rule.
fn states_only_limits(text: &str) -> bool {
    regex!(r"(?i)^(\W*(cpu )?(time|memory) limit( per test)?\W*[\d.]+\W*[a-z]+)+\W*$")
        .is_match(text)
}

/// What to leave unread of a paragraph, if its heading does not tell for which tests it holds.
fn doubt(section: Section, unknown_heading: Option<&str>, text: &str) -> Option<String> {
    let has_bound = || regex!(r"[≤≥≦]|<=|\\[lg]eq?\b").is_match(text);
    let is_for_all = || regex!(r"(?i)^\W*(for|in) (all|every|100%)").is_match(text);
    match (section, unknown_heading) {
        (Section::Scoring, _) if is_for_all() => Some(text.to_owned()),
        (Section::Scoring, Some(heading)) if Section::of_heading(heading).is_none() => None,
        (Section::Legend | Section::Input, _) | (_, None) => None,
        (Section::Constraints, Some(heading)) => Some(format!("which tests “{heading}” is about")),
        (_, Some(heading)) => has_bound().then(|| format!("the bounds under “{heading}”")),
    }
}

/// A sample as the judge's file has it.
fn tidy(sample: &str) -> String {
    let sample = sample.replace('\u{a0}', " ");
    let lines = sample.trim_end().lines().map(str::trim_end).skip_while(|it| it.is_empty());
    lines.flat_map(|it| [it, "\n"]).collect()
}
