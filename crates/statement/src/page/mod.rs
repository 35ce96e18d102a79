//! A file of any of the three kinds becomes the sections and samples of a statement.

mod copied;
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
}

impl Section {
    fn of_heading(heading: &str) -> Option<Self> {
        let heading = heading.to_lowercase().replace(|it: char| !it.is_alphabetic(), "");
        Some(match heading.trim_end_matches("copy") {
            "problemstatement" | "statement" | "description" | "problem" => Self::Legend,
            "constraints" | "constraint" | "constrains" | "limits" => Self::Constraints,
            "input" | "inputs" | "inputformat" | "inputspecification" => Self::Input,
            "output" | "outputs" | "outputformat" | "outputspecification" => Self::Output,
            "interaction" | "sampleinteraction" | "inputandoutput" => Self::Interaction,
            "example" | "examples" | "sample" | "samples" => Self::Examples,
            "sampleinput" | "exampleinput" => Self::SampleInput,
            "sampleoutput" | "exampleoutput" => Self::SampleOutput,
            "note" | "notes" | "partialscore" | "partialscores" | "scoring" => Self::Notes,
            "additionalconstraints" | "restrictions" | "inputconstraints" => Self::Constraints,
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
    /// What had to be guessed, because copying lost it.
    pub(crate) guesses: Vec<String>,
    /// What copying may have changed, with no safe guess.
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
            _ => copied::blocks(&text, &mut page),
        };
        page.sort(blocks)?;
        page.refuse_long_sections()?;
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
        for block in blocks {
            match (section, block) {
                (_, Block::Heading(heading)) => {
                    // An unknown heading, such as "Queries", divides the section that it is in.
                    let Some(next) = Section::of_heading(&heading) else { continue };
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
                    _ => self.notes.push(text),
                },
            }
        }
        if [&self.legend, &self.notes]
            .into_iter()
            .flatten()
            .any(|it| regex!(r"(?i)\b(is an?|problem is) \W*interactive\b").is_match(it))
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

/// A sample as the judge's file has it.
fn tidy(sample: &str) -> String {
    let sample = sample.replace('\u{a0}', " ");
    sample.trim_matches('\n').trim_end().lines().flat_map(|it| [it.trim_end(), "\n"]).collect()
}
