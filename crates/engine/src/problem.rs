//! What it takes to judge a program on a problem: its inputs, its files, and how outputs compare.

use std::ops::Range;

use gridcheck_model::{Comparison, Draw, Listing};

use crate::domain::{Domain, Input};
use crate::doubt::Doubt;
use crate::error::Result;
use crate::event::Listener;
use crate::file::InputFile;

/// A simulation, a description or plain text. A new kind of problem implements this.
pub trait Problem: Send + Sync {
    /// Its name, which is also that of its folder of saved cases.
    fn name(&self) -> &str;
    fn domain(&self) -> &dyn Domain;
    fn comparison(&self) -> Comparison;
    /// What gives the right answers when there is no reference.
    fn oracle(&self) -> Option<&dyn Oracle> {
        None
    }
    /// Whether its inputs are legal by construction. If not, an edit may break even the format.
    fn knows_format(&self) -> bool {
        true
    }
    /// Whether it can make inputs with no generator.
    fn can_generate(&self) -> bool {
        true
    }
    /// The rules of its statement that its inputs are not held to.
    fn unread_rules(&self) -> &[String] {
        &[]
    }
    /// The rule by which this input is illegal, if the statement is read in another way.
    fn other_reading_refuses(&self, _input: &Input) -> Option<String> {
        None
    }
    /// Whether two outputs that do not agree may yet both be right.
    fn may_both_be_right(&self, _expected: &str, _actual: &str) -> bool {
        false
    }
    /// Why the judge may take two such outputs for the same, if its comparison is not known.
    fn doubt_of_difference(&self, _expected: &str, _actual: &str) -> Option<Doubt> {
        None
    }
    /// How many independent tests the input has, or 0 if it is not known to have any.
    fn count_tests(&self, _input: &Input) -> usize {
        0
    }
    /// The input with only these of its tests, counted from 0, if that is legal.
    fn only_tests(&self, _input: &Input, _kept: Range<usize>) -> Option<Input> {
        None
    }

    /// A legal input, as people save or paste it.
    fn read(&self, file: &InputFile, listener: Listener) -> Result<Input>;
    /// The same with every value on its own line, and nothing else in the file.
    fn read_laid_out(&self, file: &InputFile) -> Result<Input> {
        self.read(file, &|_| {})
    }
    /// For a file that [`Self::read`] refuses: succeeds if only its size is at fault.
    fn read_oversized(&self, file: &InputFile) -> Result<Input> {
        self.read(file, &|_| {})
    }
    /// The input with the white space that a judge's file has.
    fn exact_text(&self, input: &Input) -> String {
        self.domain().print(input)
    }

    /// Inputs of all sizes, enough to choose a suite of `size` different ones from.
    fn varied_inputs(&self, size: usize, seed: u64) -> Listing<'_, Input> {
        let numbers = (0..).take(if self.can_generate() { 200 + 20 * size } else { 0 });
        Box::new(numbers.map(move |number| self.domain().generate(&mut Draw::seeded(seed, number))))
    }
}

/// The answers that are built in.
pub trait Oracle {
    fn answer(&self, input: &Input) -> String;
    /// An answer file as people save or paste it, in the form that [`Self::answer`] gives.
    fn read_answer(&self, file: &InputFile, listener: Listener) -> Result<String>;
}
