//! One move of 2048, on a board of any side up to 8.

mod aimed;
mod batch;
mod coverage;
pub(crate) mod engines;
mod format;
mod generate;
mod input;
pub(crate) mod mistakes;
mod picture;
mod simplify;
mod words;

use arbitrary::Unstructured;
use gridcheck_core::tiles::Backend;

use crate::problem::{Answers, Ask, Feature, Judge, Model, Pass, Picture, Problem, Rank};
use crate::text::{Fault, Reader};
pub(crate) use input::{Grid, Input, WAYS, Way};

/// What one judge makes of the game.
pub(crate) struct Tiles {
    pub(crate) judge: Judge,
    pub(crate) side: usize,
    /// The largest tile of an input is two to this power.
    pub(crate) max_exponent: u8,
    /// How the input writes left, right, up and down.
    pub(crate) keys: [&'static str; 4],
}

impl Problem for Tiles {
    type Input = Input;
    type Output = Grid<u64>;

    const HAS_BACKENDS: bool = true;
    const ENTROPY: usize = generate::ENTROPY;
    const PASSES: &'static [Pass<Self>] = simplify::PASSES;
    const MISTAKES: &'static [Model<Self>] = mistakes::ALL;

    fn judge(&self) -> &Judge {
        &self.judge
    }

    fn parse(&self, reader: &mut Reader) -> Result<Input, Fault> {
        format::parse(self, reader)
    }

    fn print(&self, input: &Input) -> String {
        format::print_grid(self.side, &input.tiles()) + self.keys[input.way as usize] + "\n"
    }

    fn print_output(&self, output: &Grid<u64>) -> String {
        format::print_grid(self.side, output)
    }

    fn oracle(&self, input: &Input) -> Grid<u64> {
        engines::naive(input)
    }

    fn core(&self, input: &Input, backend: Backend) -> Grid<u64> {
        engines::core(input, backend)
    }

    fn core_mismatch(&self, input: &Input) -> Option<(String, Grid<u64>)> {
        engines::core_mismatch(input)
    }

    fn batch_mismatch(&self, input: &Input) -> Option<(String, Grid<u64>)> {
        batch::mismatch(input)
    }

    fn generate(&self, bytes: &mut Unstructured) -> Input {
        generate::input(self, bytes)
    }

    fn aimed(&self) -> Vec<Input> {
        aimed::inputs(self)
    }

    fn events(&self) -> Vec<String> {
        coverage::events(self)
    }

    fn tally(&self, input: &Input, counts: &mut [u64]) {
        coverage::tally(self, input, counts);
    }

    fn features(&self, input: &Input) -> Vec<Feature> {
        coverage::features(input)
    }

    fn rank(&self, input: &Input) -> Rank {
        simplify::rank(input)
    }

    fn describe_size(&self, input: &Input) -> String {
        let [tiles, sum, _] = self.rank(input).size;
        format!("{} (sum {sum})", crate::text::counted(tiles as u64, "tile"))
    }

    fn guess_below(&self, input: &Input, bytes: &mut Unstructured) -> Input {
        simplify::guess_below(self, input, bytes)
    }

    fn all_below(&self, input: &Input) -> impl Iterator<Item = Input> {
        simplify::all_below(self, input)
    }

    fn direction(&self, input: &Input) -> Option<&'static str> {
        Some(input.way.name())
    }

    fn in_every_direction(&self, input: &Input) -> Vec<Input> {
        WAYS.map(|way| Input { way, ..*input }).into()
    }

    fn picture(&self, input: &Input, answers: Answers, _ask: Ask<Self>) -> Picture {
        picture::draw(input, answers)
    }
}
