//! What a problem knows of the mistakes that people make in it.

/// The known mistakes of a problem, and the means to tell which of them a program makes.
pub trait Catalogue<Input> {
    /// Each way of making each mistake that can occur within the judge's limits.
    fn hypotheses(&self) -> Vec<Hypothesis<'_, Input>>;
    /// More of them, for mistakes that come in too many forms to be listed.
    fn families(&self) -> Vec<Hypothesis<'_, Input>> {
        Vec::new()
    }
    /// What the hypotheses depart from, for an input that they can run.
    fn right_answer(&self, input: &Input) -> Option<String>;
    /// Inputs that tell every two mistakes apart in every direction.
    fn separating_inputs(&self) -> Vec<Input>;

    /// What is observably wrong with a wrong output, most telling first.
    fn symptoms(&self, _input: &Input, _output: &str) -> Vec<Symptom> {
        Vec::new()
    }
    /// What an input has that a fault may need, such as "a bounce".
    fn traits(&self, _input: &Input) -> Vec<String> {
        Vec::new()
    }
    /// Small inputs that differ in their traits.
    fn probes(&self, failing: &Input) -> Vec<Input>;
    /// What makes this input unlike others, for choosing a varied suite.
    fn features(&self, _input: &Input) -> Vec<Feature> {
        Vec::new()
    }

    /// The copy of the rules that an input goes through, where people write one for each direction.
    fn direction(&self, _input: &Input) -> Option<&'static str> {
        None
    }
    /// Every direction, or a single `None`.
    fn directions(&self) -> Vec<Option<&'static str>> {
        vec![None]
    }
}

/// A mistake from the catalogue.
#[derive(Debug)]
pub struct Mistake {
    /// Its id, such as `merge-twice`.
    pub id: &'static str,
    /// What goes wrong, in a sentence.
    pub what: &'static str,
    /// How to fix it, in a sentence.
    pub fix: &'static str,
}

impl Mistake {
    pub const fn new(id: &'static str, what: &'static str, fix: &'static str) -> Self {
        Self { id, what, fix }
    }
}

/// One way of making one mistake.
pub struct Hypothesis<'a, I> {
    pub mistake: &'static Mistake,
    /// What sets it apart from the other ways, in a sentence, or nothing.
    pub detail: String,
    pub predict: Predict<'a, I>,
}

/// What a model prints, or `None` if it would crash.
type Predict<'a, I> = Box<dyn Fn(&I) -> Option<String> + 'a>;

/// Something that is observably wrong with an output.
pub struct Symptom {
    pub id: &'static str,
    /// A clause that names no cell, so that other outputs can share it.
    pub summary: String,
    /// A sentence with the cells in question.
    pub detail: String,
    /// Whether a small case can show it by coincidence.
    pub may_be_chance: bool,
}

impl Symptom {
    pub fn new(id: &'static str, summary: &str, detail: String) -> Self {
        Self { id, summary: summary.to_owned(), detail, may_be_chance: false }
    }
}

/// A family of features, and one member of it.
pub type Feature = (&'static str, [usize; 3]);
