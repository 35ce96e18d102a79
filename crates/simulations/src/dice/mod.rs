//! A die rolling on a map.

mod aimed;
mod coverage;
pub mod engines;
mod families;
mod format;
mod generate;
mod habits;
pub mod input;
mod large;
pub mod mistakes;
pub mod model;
mod picture;
pub mod regions;
pub mod rules;
mod short_walks;
mod simplify;
pub mod track;
mod traits;
pub mod walk;

use gridcheck_model::text::answer::last_rows_like;
use gridcheck_model::text::diagnostic::Diagnostic;
use gridcheck_model::text::output::counted;
use gridcheck_model::{
    Answers, Ask, Catalogue, Draw, Explain, Feature, Generate, Hypothesis, Inputs, Listing,
    Picture, Rank, Steps, Tally,
};

use self::input::Input;
use self::rules::Dice;
use crate::judge::Judge;
use crate::simulation::{self, Bounds, MistakeModel, Simulation};
use crate::text::reader::Reader;

impl Inputs for Dice {
    type Input = Input;

    fn print(&self, input: &Input) -> String {
        format::print(self, input)
    }

    fn rank(&self, input: &Input) -> Rank {
        input.rank()
    }

    fn describe_size(&self, input: &Input) -> String {
        let ([.., sum], moves) = (input.rank().size, counted(input.moves, "move"));
        format!("{}×{} (sum {sum}) with {moves}", input.rows, input.cols)
    }

    fn pass<'a>(&'a self, number: usize, input: &'a Input) -> Option<Steps<'a, Input>> {
        simplify::PASSES.get(number).map(|pass| pass(self, input))
    }

    fn survey_below(&self, input: &Input) -> Vec<Input> {
        short_walks::survey_below(self, input)
    }

    fn guess_below(&self, input: &Input, draw: &mut Draw) -> Input {
        large::guess_below(self, input, draw)
            .unwrap_or_else(|| simplify::guess_below(self, input, draw))
    }

    fn all_below<'a>(&'a self, input: &'a Input) -> Option<Listing<'a, Input>> {
        Some(Box::new(simplify::all_below(self, input)))
    }
}

impl Generate for Dice {
    fn generate(&self, draw: &mut Draw) -> Input {
        generate::input(self, draw)
    }

    fn aimed(&self) -> Vec<Input> {
        aimed::inputs(self)
    }
}

impl Explain for Dice {
    fn picture(&self, input: &Input, answers: Answers, ask: Ask<Self>) -> Option<Picture> {
        Some(picture::draw(self, input, answers, ask))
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

impl Catalogue<Input> for Dice {
    fn hypotheses(&self) -> Vec<Hypothesis<'_, Input>> {
        simulation::hypotheses(self)
    }

    fn families(&self) -> Vec<Hypothesis<'_, Input>> {
        families::all(self)
    }

    fn right_answer(&self, input: &Input) -> Option<String> {
        self.judge_allows(input).then(|| self.oracle(input))
    }

    fn separating_inputs(&self) -> Vec<Input> {
        simulation::separating_inputs(self)
    }

    fn traits(&self, input: &Input) -> Vec<String> {
        if self.judge_allows(input) { traits::of(self, input) } else { Vec::new() }
    }

    fn probes(&self, failing: &Input) -> Vec<Input> {
        traits::probes(self, failing)
    }

    fn features(&self, input: &Input) -> Vec<Feature> {
        coverage::features(self, input)
    }
}

impl Simulation for Dice {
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
        format!("{}\n", engines::oracle(self, input))
    }

    fn naive(&self, input: &Input) -> Result<String, &'static str> {
        if model::ExactWalks::new(input).total(self.die, input.moves) > i32::MAX as u128 {
            return Err("the total is above 2^31 - 1, where naive wraps as the Java does");
        }
        Ok(format!("{}\n", engines::naive(input, self.die, input.moves)))
    }
}
