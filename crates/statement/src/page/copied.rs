//! Text that was selected on a page and copied becomes blocks.
//!
//! A browser puts each subscript, exponent and fraction of KaTeX (AtCoder) on lines of its own,
//! from which it can be restored. Of MathJax (Codeforces) it keeps only the characters, so that
//! `10^5` becomes `105`. `flat.rs` deals with that.

use regex_lite::Captures;

use super::answers::Answers;
use super::{Block, Section};

/// How deep subscripts and fractions may nest.
const MAX_NESTING: usize = 4;

pub(super) fn blocks(text: &str) -> Vec<Block> {
    let text = join_katex_lines(&restore_katex(&without_padding(&text.replace('\u{a0}', " "))));
    let text = if text.contains("limit per test") { join_formulas(&text) } else { text };
    // Codeforces starts by naming its streams, in lines that look like headings.
    let streams = regex!(r"(?mi)^[ \t]*(in|out)put:?\s*(standard (in|out)put|std(in|out))[ \t]*$");
    let text = streams.replace_all(&text, "");
    let mut blocks = Vec::new();
    let sections = sections(&text);
    let answers = Answers::of(&sections, &text);
    for (section, heading, lines) in &sections {
        blocks.push(Block::Heading((*heading).to_owned()));
        let paragraph = |line: &&str| Block::Paragraph(mark_characters(line));
        match section {
            Section::SampleInput => blocks.push(Block::Lines(lines.join("\n"))),
            Section::SampleOutput => {
                let end = answers.end_of(lines);
                blocks.extend(end.map(|end| Block::Lines(lines[..end].join("\n"))));
                blocks.extend(lines[end.unwrap_or(0)..].iter().map(paragraph));
            }
            Section::Input => {
                for run in lines.chunk_by(|one, next| is_format(one) && is_format(next)) {
                    match run {
                        [line] if !is_format(line) => blocks.push(paragraph(line)),
                        _ => blocks.push(Block::Lines(run.join("\n"))),
                    }
                }
            }
            _ => blocks.extend(lines.iter().map(paragraph)),
        }
    }
    blocks.retain(|block| !matches!(block, Block::Paragraph(text) if text.trim().is_empty()));
    blocks
}

/// Takes off the space that an editor or a terminal has put at the end of every line.
fn without_padding(text: &str) -> String {
    if !text.lines().all(|line| line.is_empty() || line.ends_with(' ')) {
        return text.to_owned();
    }
    text.lines().flat_map(|line| [line.strip_suffix(' ').unwrap_or(line), "\n"]).collect()
}

/// Each section, with its heading and its lines.
fn sections(text: &str) -> Vec<(Section, &str, Vec<&str>)> {
    let mut sections = vec![(Section::Legend, "", Vec::new())];
    for line in text.lines().filter(|line| line.trim() != "Copy") {
        let (section, _, lines) = sections.last_mut().expect("there is a legend");
        match Section::of_heading(line).map(|next| section.then(next)) {
            Some(next) => sections.push((next, line, Vec::new())),
            None => lines.push(line),
        }
    }
    sections
}

/// Copying drops the font that sets a character such as `.` apart from punctuation.
fn mark_characters(line: &str) -> String {
    regex!(r"([a-z,=]) ([.#?@])(\.$|\. |,| |$)").replace_all(line, "$1 `$2`$3").into_owned()
}

fn is_format(line: &str) -> bool {
    !line.trim().is_empty() && !regex!(r"[A-Za-z]{2},? [a-z]{2,}\b|[a-z]{3} |[≤<]").is_match(line)
}

/// KaTeX opens each of these with a space and a line break, and closes it with the reverse.
/// All but a lone exponent also have a line with a zero-width space.
fn restore_katex(text: &str) -> String {
    let mut text = text.replace("\n\u{e020}\n=", "≠").replace("\u{e020}=", "≠");
    let stack = regex!("(.?) \n(.*[^ \n])\n(?:(.*[^ \n\u{200b}])\n)??(\u{200b}\n)? ");
    let has_scripts = text.contains('\u{200b}') || regex!(r"\d \n\d+\n ").is_match(&text);
    for _ in (0..MAX_NESTING).filter(|_| has_scripts) {
        let restore = |found: &Captures| {
            let (before, first) = (&found[1], &found[2]);
            let is_base = before.ends_with(|it: char| it.is_alphabetic() || it == '∑');
            match (found.get(3).map(|it| it.as_str()), found.get(4)) {
                (None, None) => format!("{before}^{{{first}}}"),
                (None, Some(_)) => format!("{before}_{{{first}}}"),
                (Some(second), Some(_)) if is_base => format!("{before}_{{{first}}}^{{{second}}}"),
                (Some(second), Some(_)) => format!("{before}\\frac{{{second}}}{{{first}}}"),
                (Some(_), None) => found[0].to_owned(),
            }
        };
        text = stack.replace_all(&text, restore).into_owned();
    }
    text.replace('\u{200b}', "")
}

/// A formula in the middle of a line starts a new one, after the space before it.
fn join_katex_lines(text: &str) -> String {
    // Then the spaces are an editor's, and mark nothing.
    if text.lines().any(|line| line.ends_with([' ', '\t']) && Section::of_heading(line).is_some()) {
        return text.lines().flat_map(|line| [line.trim_end(), "\n"]).collect();
    }
    let end = regex!(r"(?m)^(Sample|Example)").find(text).map_or(text.len(), |it| it.start());
    regex!(r"(\S) \n").replace_all(&text[..end], "$1 ").into_owned() + &text[end..]
}

/// MathJax breaks the line after each formula.
fn join_formulas(text: &str) -> String {
    let end = regex!(r"(?m)^Examples?$").find(text).map_or(text.len(), |it| it.start());
    regex!(r"\n([ ),.;:]|-th)").replace_all(&text[..end], "$1").into_owned() + &text[end..]
}
