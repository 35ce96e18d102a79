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
mod traits;
pub mod walk;
mod wide;

use gridcheck_core::tiles::Backend;

use self::engines::SETUPS;
use self::input::Input;
use self::rules::Dice;
use crate::judge::Judge;
use crate::simulation::{self, Bounds, Mismatch, MistakeModel, Simulation};
use crate::text::reader::Reader;
use gridcheck_model::Draw;
use gridcheck_model::text::answer::last_rows_like;
use gridcheck_model::text::diagnostic::Diagnostic;
use gridcheck_model::text::output::counted;
use gridcheck_model::{
    Answers, Ask, Catalogue, Explain, Feature, Generate, Hypothesis, Inputs, Picture, Rank, Steps,
    Tally,
};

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

    fn all_below(&self, input: &Input) -> Option<impl Iterator<Item = Input>> {
        Some(simplify::all_below(self, input))
    }
}

impl Generate for Dice {
    fn generate(&self, draw: &mut Draw) -> Input {
        let wide = if self.bounds == Bounds::Core { wide::input(self, draw) } else { None };
        wide.unwrap_or_else(|| generate::input(self, draw))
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

    fn probes(&self, _failing: &Input) -> Vec<Input> {
        traits::probes(self)
    }

    fn features(&self, input: &Input) -> Vec<Feature> {
        coverage::features(self, input)
    }
}

impl Simulation for Dice {
    const HAS_BACKENDS: bool = false;
    const DEFAULT_CASES: u64 = 100_000;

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
        if model::ExactWalk::new(input, self.die).total().0 > i32::MAX as u128 {
            return Err("the total is above 2^31 - 1, where naive wraps as the Java does");
        }
        Ok(format!("{}\n", engines::naive(input, self.die)))
    }

    fn core(&self, input: &Input, _backend: Backend) -> String {
        format!("{}\n", engines::map(input, self.die).score(input.moves))
    }

    fn setups(&self, _input: &Input) -> usize {
        SETUPS.len()
    }

    fn setup(&self, _input: &Input, hash: u64) -> usize {
        [0, 0, 0, 0, 0, 1, 1, 2][(hash % 8) as usize]
    }

    fn describe_setup(&self, setup: usize) -> String {
        SETUPS[setup].describe().to_owned()
    }

    fn comparison(&self, input: &Input, setup: usize) -> impl FnOnce() -> Option<Mismatch> {
        engines::comparison(self, input, SETUPS[setup])
    }
}
