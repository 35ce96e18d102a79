//! One move of 2048, on a board of any side up to 8.

mod aimed;
mod coverage;
pub mod engines;
mod format;
mod generate;
pub mod input;
pub mod mistakes;
pub(crate) mod model;
mod picture;
pub mod rules;
mod simplify;
mod symptoms;
mod traits;

use gridcheck_model::text::answer::last_rows_like;
use gridcheck_model::text::diagnostic::Diagnostic;
use gridcheck_model::text::output::counted;
use gridcheck_model::{
    Answers, Ask, Catalogue, Draw, Explain, Feature, Generate, Hypothesis, Inputs, Listing,
    Picture, Rank, Steps, Symptom, Tally,
};

use self::input::{Input, WAYS};
use self::rules::Tiles;
use crate::judge::Judge;
use crate::simulation::{self, Bounds, MistakeModel, Simulation};
use crate::text::reader::Reader;

impl Inputs for Tiles {
    type Input = Input;

    fn print(&self, input: &Input) -> String {
        format::print_grid(self.side, &input.tiles()) + self.keys[input.way as usize] + "\n"
    }

    fn rank(&self, input: &Input) -> Rank {
        simplify::rank(input)
    }

    fn describe_size(&self, input: &Input) -> String {
        let [tiles, sum, _] = self.rank(input).size;
        format!("{} (sum {sum})", counted(tiles as u64, "tile"))
    }

    fn pass<'a>(&'a self, number: usize, input: &'a Input) -> Option<Steps<'a, Input>> {
        simplify::PASSES.get(number).map(|pass| pass(self, input))
    }

    fn guess_below(&self, input: &Input, draw: &mut Draw) -> Input {
        simplify::guess_below(self, input, draw)
    }

    fn all_below<'a>(&'a self, input: &'a Input) -> Option<Listing<'a, Input>> {
        Some(Box::new(simplify::all_below(self, input)))
    }
}

impl Generate for Tiles {
    fn generate(&self, draw: &mut Draw) -> Input {
        generate::input(self, draw)
    }

    fn aimed(&self) -> Vec<Input> {
        aimed::inputs(self)
    }
}

impl Explain for Tiles {
    fn picture(&self, input: &Input, answers: Answers, _ask: Ask<Self>) -> Option<Picture> {
        Some(picture::draw(input, answers))
    }

    fn answer_within(&self, output: &str, right: &str) -> Option<String> {
        last_rows_like(output, right)
    }

    fn catalogue(&self) -> Option<&dyn Catalogue<Input>> {
        Some(self)
    }

    fn tally(&self) -> Option<&dyn Tally<Input>> {
        Some(self)
    }
}

impl Catalogue<Input> for Tiles {
    fn hypotheses(&self) -> Vec<Hypothesis<'_, Input>> {
        simulation::hypotheses(self)
    }

    fn right_answer(&self, input: &Input) -> Option<String> {
        (input.highest() <= self.max_exponent).then(|| self.oracle(input))
    }

    fn separating_inputs(&self) -> Vec<Input> {
        simulation::separating_inputs(self)
    }

    fn symptoms(&self, input: &Input, output: &str) -> Vec<Symptom> {
        symptoms::of(input, output)
    }

    fn traits(&self, input: &Input) -> Vec<String> {
        traits::of(input)
    }

    fn probes(&self, failing: &Input) -> Vec<Input> {
        traits::probes(self, failing)
    }

    fn features(&self, input: &Input) -> Vec<Feature> {
        coverage::features(input)
    }

    fn direction(&self, input: &Input) -> Option<&'static str> {
        Some(input.way.name())
    }

    fn directions(&self) -> Vec<Option<&'static str>> {
        WAYS.map(|way| Some(way.name())).into()
    }
}

impl Simulation for Tiles {
    fn judge(&self) -> &'static Judge {
        self.judge
    }

    fn within(&self, bounds: Bounds) -> Self {
        Self { bounds, ..*self }
    }

    fn parse(&self, reader: &mut Reader) -> Result<Input, Diagnostic> {
        format::parse(self, reader)
    }

    fn mistakes(&self) -> impl Iterator<Item = &'static MistakeModel<Self>> {
        mistakes::ALL.iter().filter(|model| (model.occurs)(self))
    }

    fn oracle(&self, input: &Input) -> String {
        format::print_grid(self.side, &engines::oracle(input))
    }

    fn naive(&self, input: &Input) -> Result<String, &'static str> {
        Ok(format::print_grid(self.side, &engines::naive(input)))
    }
}
