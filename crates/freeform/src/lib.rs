//! The inputs of a problem that has no description. They are plain text, whose structure is guessed.
//!
//! ```text
//! text → document → layout (axes, graphs) ─┬─ cuts, values   shrink
//!                                          └─ mutate         makes new inputs from a corpus
//! ```
//!
//! A guess may be wrong, so only a validator can say that an edited input is legal.
//!
//! This crate is internal to gridcheck.

#![forbid(unsafe_code)]
#![allow(missing_docs, reason = "an internal crate documents only what a name does not say")]

mod axis;
mod cuts;
mod document;
mod graph;
mod header;
mod layout;
mod mutate;
mod values;

#[cfg(test)]
mod tests;

use std::sync::Arc;

use gridcheck_model::text::difference;
use gridcheck_model::text::output::{counted, grid};
use gridcheck_model::{
    Answers, Ask, Comparison, Draw, Explain, Generate, Inputs, Picture, Rank, SizeRange, Steps,
};

use document::{Number, letter_weight};
use layout::Layout;
use mutate::Corpus;

#[derive(Clone)]
pub struct Freeform {
    pub comparison: Comparison,
    /// Whether a validator sees every edit. If not, only the likeliest edits are made.
    pub is_validated: bool,
    corpus: Arc<Corpus>,
}

impl Freeform {
    /// New inputs are mutants of the tests.
    pub fn new(comparison: Comparison, tests: impl IntoIterator<Item = String>) -> Self {
        Self { comparison, is_validated: false, corpus: Arc::new(Corpus::new(tests)) }
    }

    pub fn can_generate(&self) -> bool {
        !self.corpus.is_empty()
    }

    /// A file's text with a line feed after every line, whatever the file had.
    pub fn read(text: &str) -> String {
        let text = text.strip_suffix('\x1a').unwrap_or(text);
        text.lines().flat_map(|line| [line, "\n"]).collect()
    }

    /// The same with single spaces, and no empty line at the end.
    pub fn exact(input: &str) -> String {
        grid(input.trim_ascii_end().lines().map(str::split_ascii_whitespace))
    }
}

impl Inputs for Freeform {
    type Input = String;

    fn print(&self, input: &String) -> String {
        input.clone()
    }

    /// The numbers and letters, then the bytes, then how large the numbers and letters are.
    fn rank(&self, input: &String) -> Rank {
        let (mut values, mut magnitude) = (0, 0u128);
        for token in input.split_ascii_whitespace() {
            let number = Number::parse(token);
            // A row of digits must not gain values when a cut gives it a leading zero.
            let is_one = number.is_some() || Number::parse(&format!("1{token}")).is_some();
            values += if is_one { 1 } else { token.chars().count() as u128 };
            let letters = || token.chars().map(letter_weight).sum();
            let size = number.map_or_else(letters, |it| it.scaled.unsigned_abs());
            magnitude = magnitude.saturating_add(size);
        }
        Rank { size: [values, input.len() as u128, magnitude], clutter: 0 }
    }

    fn describe_size(&self, input: &String) -> String {
        let lines = counted(input.lines().count() as u64, "line");
        format!("{} on {lines}", counted(input.len() as u64, "byte"))
    }

    fn pass<'a>(&'a self, number: usize, input: &'a String) -> Option<Steps<'a, String>> {
        let passes = [
            cuts::along_likely_axes,
            cuts::of_graphs,
            cuts::along_doubtful_axes,
            cuts::uncounted,
            values::flatten,
            values::compress,
            values::lower_together,
            values::lower_each,
            values::lower_letters,
        ];
        passes.get(number).map(|pass| pass(Layout::of(input, self.is_validated)))
    }

    fn guess_below(&self, input: &String, draw: &mut Draw) -> String {
        // Without a validator, a guess that fails is more likely illegal than not.
        let guess = self.is_validated.then(|| mutate::smaller(input, draw));
        guess.unwrap_or_else(|| input.clone())
    }
}

impl Generate for Freeform {
    fn generate(&self, draw: &mut Draw) -> String {
        self.corpus.mutant(draw)
    }
}

impl Explain for Freeform {
    fn sizes(&self, input: &String) -> Vec<SizeRange<'_>> {
        let sizes = [("lines", input.lines().count()), ("bytes", input.len())];
        sizes.map(|(name, size)| (name, Some([size as i64; 2]))).into()
    }

    fn picture(&self, _: &String, answers: Answers, _: Ask<Self>) -> Option<Picture> {
        difference::compare(self.comparison, answers)
    }
}
