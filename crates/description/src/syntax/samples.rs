//! The `samples` section, read and written. Each line of a sample stands in quotes, so that no text
//! can pass for a part of the description, and no editor changes its blanks or its line break.

use gridcheck_model::printable;

use crate::error::{Result, refuse};
use crate::schema::Span;

/// Follows the quotes of a last line that has no line break.
const UNENDED: &str = "no-newline";

/// An example from the statement.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sample {
    /// As the judge's file has it.
    pub input: String,
    /// `None` if it is not known, as where copied text does not show where it ends.
    pub answer: Option<String>,
}

/// The `samples` section of a description, or nothing if there is no sample.
pub fn write_samples(samples: &[Sample]) -> String {
    let mut section = String::from(if samples.is_empty() { "" } else { "samples:\n" });
    for sample in samples {
        section += "  input:\n";
        section.extend(sample.input.split_inclusive('\n').map(quote));
        if let Some(answer) = &sample.answer {
            section += "  answer:\n";
            section.extend(answer.split_inclusive('\n').map(quote));
        }
    }
    section
}

fn quote(line: &str) -> String {
    let mut quoted = String::from("    \"");
    for character in line.strip_suffix('\n').unwrap_or(line).chars() {
        match character {
            '"' | '\\' => quoted.extend(['\\', character]),
            ' '..='~' => quoted.push(character),
            _ if is_visible(character) => quoted.push(character),
            _ => quoted.extend(character.escape_unicode()),
        }
    }
    if line.ends_with('\n') { quoted + "\"\n" } else { format!("{quoted}\" {UNENDED}\n") }
}

fn is_visible(character: char) -> bool {
    let text = character.to_string();
    !character.is_whitespace() && printable(&text) == text
}

/// Parses the lines under `samples:`.
pub(super) fn parse(source: &str, lines: impl Iterator<Item = Span>) -> Result<Vec<Sample>> {
    let mut samples: Vec<Sample> = Vec::new();
    for span in lines {
        let line = &source[span.clone()];
        match (without_comment(line), samples.last_mut()) {
            ("input:", _) => samples.push(Sample { input: String::new(), answer: None }),
            ("answer:", Some(Sample { answer: answer @ None, .. })) => {
                *answer = Some(String::new());
            }
            (_, Some(sample)) if line.starts_with('"') => {
                let Some(text) = unquote(&line[1..]) else {
                    let hint = r#"write one line in quotes; the escapes are \", \\ and \u{9}"#;
                    return refuse(&span, "this line of a sample cannot be read", hint);
                };
                *sample.answer.as_mut().unwrap_or(&mut sample.input) += &text;
            }
            _ => {
                let hint = "a sample is `input:` and then perhaps `answer:`, each above its lines \
                    in quotes";
                return refuse(&span, "this is no part of a sample", hint);
            }
        }
    }
    Ok(samples)
}

fn without_comment(text: &str) -> &str {
    text.split('#').next().unwrap_or_default().trim()
}

/// The text of a line, from what follows its opening quote.
fn unquote(mut rest: &str) -> Option<String> {
    let mut text = String::new();
    loop {
        let (plain, marked) = rest.split_at(rest.find(['"', '\\'])?);
        text += plain;
        if let Some(after) = marked.strip_prefix('"') {
            return match without_comment(after) {
                "" => Some(text + "\n"),
                UNENDED => Some(text),
                _ => None,
            };
        } else if let Some(code) = marked.strip_prefix("\\u{") {
            let (digits, after) = code.split_once('}')?;
            text.push(char::from_u32(u32::from_str_radix(digits, 16).ok()?)?);
            rest = after;
        } else {
            rest = marked[1..].strip_prefix(['"', '\\'])?;
            text += &marked[1..2];
        }
    }
}
