//! A die rolling on a map.

mod aimed;
mod coverage;
pub(crate) mod engines;
mod format;
mod generate;
pub(crate) mod mistakes;
mod picture;
pub(crate) mod regions;
mod short_walks;
mod simplify;
pub(crate) mod walk;

use arbitrary::Unstructured;
use gridcheck_core::dice::Die;
use gridcheck_core::tiles::Backend;

use crate::problem::{Answers, Ask, Feature, Judge, Model, Pass, Picture, Problem, Rank};
use crate::text::{Fault, Reader, counted};

/// What one judge makes of the game.
pub(crate) struct Dice {
    pub(crate) judge: Judge,
    /// Whether the header gives one side for both.
    pub(crate) square: bool,
    pub(crate) max_side: usize,
    pub(crate) max_moves: u64,
    pub(crate) max_value: u8,
    pub(crate) die: Die,
}

impl Dice {
    /// The rows and columns of every legal map, fewest cells first.
    fn shapes(&self) -> Vec<(usize, usize)> {
        let sides = 2..=self.max_side;
        let all = sides.clone().flat_map(|rows| sides.clone().map(move |cols| (rows, cols)));
        let mut shapes: Vec<_> = all.filter(|(rows, cols)| !self.square || rows == cols).collect();
        shapes.sort_by_key(|(rows, cols)| rows * cols);
        shapes
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Input {
    pub(crate) rows: usize,
    pub(crate) cols: usize,
    pub(crate) moves: u64,
    /// Row by row.
    pub(crate) cells: Vec<u8>,
}

impl Input {
    pub(crate) fn from_fn(
        (rows, cols): (usize, usize),
        moves: u64,
        mut value: impl FnMut(usize, usize) -> u8,
    ) -> Self {
        let cells = (0..rows * cols).map(|at| value(at / cols, at % cols)).collect();
        Self { rows, cols, moves, cells }
    }

    pub(crate) fn at(&self, row: usize, col: usize) -> u8 {
        self.cells[row * self.cols + col]
    }

    pub(crate) fn with_moves(&self, moves: u64) -> Self {
        Self { moves, ..self.clone() }
    }
}

impl Problem for Dice {
    type Input = Input;
    type Output = u128;

    const HAS_BACKENDS: bool = false;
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
        format::print(self, input)
    }

    fn print_output(&self, total: &u128) -> String {
        format!("{total}\n")
    }

    fn oracle(&self, input: &Input) -> u128 {
        engines::oracle(self, input)
    }

    fn naive_overflow(&self, input: &Input) -> Option<String> {
        engines::naive_overflow(self, input)
    }

    fn is_slow_for_naive(&self, input: &Input) -> bool {
        input.moves > 10_000_000
    }

    fn core(&self, input: &Input, _backend: Backend) -> u128 {
        engines::map(self, input).score(input.moves)
    }

    fn core_mismatch(&self, input: &Input) -> Option<(String, u128)> {
        engines::core_mismatch(self, input)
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
        coverage::features(self, input)
    }

    fn rank(&self, input: &Input) -> Rank {
        simplify::rank(input)
    }

    fn describe_size(&self, input: &Input) -> String {
        let ([.., sum], moves) = (self.rank(input).size, counted(input.moves, "move"));
        format!("{}×{} (sum {sum}) with {moves}", input.rows, input.cols)
    }

    fn survey_below(&self, input: &Input) -> Vec<Input> {
        short_walks::survey_below(self, input)
    }

    fn guess_below(&self, input: &Input, bytes: &mut Unstructured) -> Input {
        simplify::guess_below(self, input, bytes)
    }

    fn all_below(&self, input: &Input) -> impl Iterator<Item = Input> {
        simplify::all_below(self, input)
    }

    fn picture(&self, input: &Input, answers: Answers, ask: Ask<Self>) -> Picture {
        picture::draw(self, input, answers, ask)
    }
}
