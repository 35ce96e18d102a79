//! Holds a candidate to a jury: the programs that decide what a description cannot.

mod answers;
mod ceiling;
mod dispute;
mod examiner;
mod generator;
mod guide;
mod hearing;
mod scrutiny;
mod unedited;
mod vouching;

pub use answers::Answer;
pub use examiner::{Candidate, Examiner, Given};
pub use hearing::{Attempt, Hearing, Pacing};

use crate::error::Result;
use crate::program::Program;

/// What says which inputs are legal and which outputs are right. Each member may be left out.
#[derive(Clone, Copy, Default)]
pub struct Jury<'a> {
    /// A solution that is taken to be right.
    pub reference: Option<&'a dyn Program>,
    /// For guarantees such as "a solution exists".
    pub validator: Option<&'a dyn Validator>,
    /// For a problem with several right answers.
    pub checker: Option<&'a dyn Checker>,
    /// Makes the inputs, in place of the problem's own generator.
    pub generator: Option<&'a dyn Generator>,
    /// More solutions that are taken to be right. With these, an answer needs two votes.
    pub other_references: [Option<&'a dyn Program>; 2],
    /// Of a package, every accepted submission that passes its tests.
    pub accepted: Option<&'a dyn Accepted>,
}

/// Solutions that are all meant to be right, so that a failure stands only if they bear it out.
pub trait Accepted: Sync {
    /// All but the candidate.
    fn others(&self) -> Vec<&dyn Program>;
    fn include_candidate(&self) -> bool;
    /// Whether the references are among them, and not the user's own.
    fn give_answers(&self) -> bool;
    /// Whether a failure needs every one of them, and not only a majority.
    fn must_all_agree(&self) -> bool;
}

/// Decides whether an input is legal.
pub trait Validator: Sync {
    /// Why the input is illegal, if it is. An error stops the whole job.
    fn objection(&self, input: &[u8]) -> Result<Option<String>>;

    /// Whether it may leave a rule unchecked. It can then refuse an edited input, but not vouch for one.
    fn is_loose(&self) -> bool {
        false
    }
}

/// Makes an input from a number, and the same one each time.
pub trait Generator: Sync {
    /// The number is from 1 up, and fits in 31 bits. An error stops the whole job.
    fn input(&self, number: u32) -> Result<String>;

    /// Whether it is a stranger's, which the user neither chose nor can mend. Other inputs are then
    /// tried beside its own, and a number on which it fails costs only a warning.
    fn is_borrowed(&self) -> bool {
        false
    }
}

/// Decides whether an output is right, in the manner of a [`Validator`]. It must accept the
/// reference's own answer.
pub trait Checker: Sync {
    /// Why the output is wrong, if it is. With no reference, `answer` is empty.
    fn objection(&self, input: &str, output: &str, answer: &str) -> Result<Option<String>>;

    /// Whether a right output will do as `answer`. A package's answer files may hold other data.
    fn takes_output_as_answer(&self) -> bool {
        true
    }
}
