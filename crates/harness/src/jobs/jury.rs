//! The programs that decide what a description cannot.

use crate::engine::run::Program;
use crate::error::Result;

/// What says which inputs are legal and which outputs are right. Each member may be left out.
///
/// ```
/// use gridcheck_harness::{Description, Error, InputFile, Jury, Validator};
///
/// struct Even;
/// impl Validator for Even {
///     fn objection(&self, input: &str) -> Result<Option<String>, Error> {
///         Ok(input.trim().ends_with(['1', '3', '5', '7', '9']).then(|| "it is odd".to_owned()))
///     }
/// }
/// let mut jury = Jury::default();
/// jury.validator = Some(&Even);
/// let description = Description::parse("input:\n  N\nconstraints:\n  1 <= N <= 9")?;
/// let error = description.validate(&InputFile::read("case", "7".as_bytes())?, jury).unwrap_err();
/// assert_eq!(error.to_string(), "case: the validator refuses it: it is odd");
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Default)]
#[non_exhaustive]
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
    #[doc(hidden)]
    pub seconds: [Option<&'a dyn Program>; 2],
}

/// Decides whether an input is legal. [`Jury`] has an example.
pub trait Validator: Sync {
    /// Why the input is illegal, if it is. An error stops the whole job.
    fn objection(&self, input: &str) -> Result<Option<String>>;

    /// The same for a file's own bytes, which need not be UTF-8.
    #[doc(hidden)]
    fn objection_to_bytes(&self, bytes: &[u8]) -> Result<Option<String>> {
        self.objection(&String::from_utf8_lossy(bytes))
    }
}

/// Makes an input from a number, and the same one each time.
pub trait Generator: Sync {
    /// The number is from 1 up, and fits in 31 bits. An error stops the whole job.
    fn input(&self, number: u32) -> Result<String>;
}

/// Decides whether an output is right, in the manner of a [`Validator`]. It must accept the
/// reference's own answer.
pub trait Checker: Sync {
    /// Why the output is wrong, if it is. With no reference, `answer` is empty.
    fn objection(&self, input: &str, output: &str, answer: &str) -> Result<Option<String>>;
}
