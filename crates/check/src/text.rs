//! A problem with no description, whose inputs are plain text.

use gridcheck_engine::domain::{Domain, Erased, Input};
use gridcheck_engine::{Doubt, InputFile, Listener, Problem, Result};
use gridcheck_freeform::Freeform;
use gridcheck_model::Comparison;

use crate::beside::Unstated;

/// Its inputs come from the jury's generator or are mutants of some tests, and are shrunk as text.
pub struct Text {
    name: String,
    freeform: Erased<Freeform>,
    pub(crate) allows_several_answers: bool,
    /// Set if the comparison is only the least that the judge forgives.
    pub(crate) unstated: Option<Unstated>,
}

impl Text {
    /// `is_validated` says whether a validator will see every edit.
    pub fn new(name: &str, comparison: Comparison, tests: Vec<String>, is_validated: bool) -> Self {
        let mut freeform = Freeform::new(comparison, tests.iter().map(|it| Freeform::read(it)));
        freeform.is_validated = is_validated;
        Self {
            name: name.to_owned(),
            freeform: Erased(freeform),
            allows_several_answers: false,
            unstated: None,
        }
    }
}

impl Problem for Text {
    fn name(&self) -> &str {
        &self.name
    }

    fn domain(&self) -> &dyn Domain {
        &self.freeform
    }

    fn comparison(&self) -> Comparison {
        self.freeform.0.comparison
    }

    fn knows_format(&self) -> bool {
        false
    }

    /// Only a validator can say that a mutant is legal.
    fn can_generate(&self) -> bool {
        self.freeform.0.can_generate() && self.freeform.0.is_validated
    }

    fn may_both_be_right(&self, _: &str, _: &str) -> bool {
        self.allows_several_answers
    }

    fn doubt_of_difference(&self, expected: &str, actual: &str) -> Option<Doubt> {
        self.unstated?.doubt(expected, actual)
    }

    fn read(&self, file: &InputFile, _: Listener) -> Result<Input> {
        Ok(Input::new(Freeform::read(&file.text()?)))
    }

    fn exact_text(&self, input: &Input) -> String {
        Freeform::exact(input.get::<String>())
    }
}
