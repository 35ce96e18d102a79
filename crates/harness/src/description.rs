//! A problem that is given by a description.

use std::ops::Range;

use gridcheck_description::Described;
use gridcheck_engine::domain::{Domain, Erased, Input};
use gridcheck_engine::{Error, InputFile, Listener, Problem, Report, Result, Search};
use gridcheck_model::{Comparison, Draw, Inputs, Listing};

use crate::function;

/// Any problem, from a few lines that say what its inputs are. `docs/descriptions.md` has the
/// language.
///
/// ```
/// use gridcheck_harness::{Description, Search};
///
/// let description = Description::parse("
/// input:
///   N
///   A[N]
/// constraints:
///   1 <= N <= 100
///   -50 <= A <= 50
/// ")?;
/// fn numbers(input: &str) -> impl Iterator<Item = i32> {
///     input.split_whitespace().skip(1).map(|word| word.parse().unwrap())
/// }
/// let report = description.test(
///     |input| numbers(input).max().unwrap().to_string(),
///     |input| numbers(input).fold(0, i32::max).to_string(),
///     &Search::new(1000, 1),
/// )?;
/// assert_eq!(report.example.unwrap().input, "1\n-1\n");
/// # Ok::<(), gridcheck_harness::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Description {
    name: String,
    described: Erased<Described>,
}

impl Description {
    /// Reads a description, and makes sure that it has an input.
    pub fn parse(text: &str) -> Result<Self> {
        let described = Described::new(text).map_err(|it| Error::new(it.render("the description")));
        Ok(Self::new("description", described?))
    }

    /// One that is compiled already.
    pub fn new(name: &str, described: Described) -> Self {
        Self { name: name.to_owned(), described: Erased(described) }
    }

    /// Searches for an input on which two functions differ, from the input's text to the output's.
    ///
    /// They are called in another process. A panic, a hang or an abort in `function` is a failing
    /// case. One in `reference` leaves the case unanswered, and is an error if that is common. Nothing
    /// is saved, and a seed always gives the same report.
    #[track_caller]
    pub fn test(
        &self,
        reference: impl Fn(&str) -> String,
        function: impl Fn(&str) -> String,
        search: &Search,
    ) -> Result<Report> {
        function::test(self, Some(&reference), &function, search)
    }

    /// The legal input that any bytes stand for, for a fuzz target. It has a few thousand values at
    /// most, unless the description demands more.
    pub fn input_from_bytes(&self, bytes: &[u8]) -> String {
        let Erased(described) = &self.described;
        described.print(&described.generate_modest(&mut Draw::of_bytes(bytes)))
    }

    /// Inputs for proptest, which shrink by the harness's own passes.
    #[cfg(feature = "proptest")]
    pub fn strategy(&self) -> impl proptest::strategy::Strategy<Value = String> + use<> {
        let cases = crate::strategy::Generated(std::sync::Arc::new(self.described.clone()));
        proptest::strategy::Strategy::prop_map(cases, |case| case.domain.print(&case.input))
    }
}

impl Problem for Description {
    fn name(&self) -> &str {
        &self.name
    }

    fn domain(&self) -> &dyn Domain {
        &self.described
    }

    fn comparison(&self) -> Comparison {
        self.described.0.comparison()
    }

    fn unread_rules(&self) -> &[String] {
        self.described.0.unread()
    }

    fn other_reading_refuses(&self, input: &Input) -> Option<String> {
        self.described.0.other_reading_refuses(input.get())
    }

    fn may_both_be_right(&self, expected: &str, actual: &str) -> bool {
        self.described.0.has_several_answers() && !self.described.0.must_differ(expected, actual)
    }

    fn count_tests(&self, input: &Input) -> usize {
        self.described.0.count_tests(input.get())
    }

    fn only_tests(&self, input: &Input, kept: Range<usize>) -> Option<Input> {
        self.described.0.only_tests(input.get(), kept).map(Input::new)
    }

    fn read(&self, file: &InputFile, _: Listener) -> Result<Input> {
        let values = self.described.0.read(&file.text()?);
        values.map(Input::new).map_err(|it| Error::new(it.render(file.name())))
    }

    fn varied_inputs(&self, size: usize, seed: u64) -> Listing<'_, Input> {
        Box::new(self.described.0.for_a_suite(seed).take(2000 + 20 * size).map(Input::new))
    }
}
