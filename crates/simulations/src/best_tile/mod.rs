//! The best tile after five moves of 2048. Its inputs are those of a description.

pub mod bound;
mod mistakes;
pub mod model;
mod picture;
pub mod play;
pub mod rules;

use gridcheck_description::Values;
use gridcheck_model::text::answer::last_rows_like;
use gridcheck_model::text::diagnostic::Diagnostic;
use gridcheck_model::{
    Answers, Ask, Catalogue, Draw, Explain, Generate, Hypothesis, Inputs, Listing, Picture, Rank,
    Steps, Tally,
};

use self::play::MOVES;
use self::rules::BestTile;
use crate::judge::Judge;
use crate::simulation::{self, Bounds, MistakeModel, Simulation};
use crate::text::reader::Reader;

impl Inputs for BestTile {
    type Input = Values;

    fn print(&self, input: &Values) -> String {
        self.description().print(input)
    }

    fn rank(&self, input: &Values) -> Rank {
        self.description().rank(input)
    }

    fn describe_size(&self, input: &Values) -> String {
        let board = self.board(input);
        format!("{0}×{0} (sum {1})", board.len(), board.concat().iter().sum::<i64>())
    }

    fn pass<'a>(&'a self, number: usize, input: &'a Values) -> Option<Steps<'a, Values>> {
        self.description().pass(number, input)
    }

    fn guess_below(&self, input: &Values, draw: &mut Draw) -> Values {
        self.description().guess_below(input, draw)
    }

    fn all_below<'a>(&'a self, input: &'a Values) -> Option<Listing<'a, Values>> {
        self.description().all_below(input)
    }
}

impl Generate for BestTile {
    fn generate(&self, draw: &mut Draw) -> Values {
        self.dense_input(draw).unwrap_or_else(|| self.description().generate(draw))
    }

    fn aimed(&self) -> Vec<Values> {
        self.aimed_inputs()
    }
}

impl Explain for BestTile {
    fn picture(&self, input: &Values, answers: Answers, _ask: Ask<Self>) -> Option<Picture> {
        Some(picture::draw(self.board(input), answers))
    }

    fn answer_within(&self, output: &str, right: &str) -> Option<String> {
        last_rows_like(output, right)
    }

    fn catalogue(&self) -> Option<&dyn Catalogue<Values>> {
        Some(self)
    }

    fn tally(&self) -> Option<&dyn Tally<Values>> {
        Some(self)
    }
}

impl Catalogue<Values> for BestTile {
    fn hypotheses(&self) -> Vec<Hypothesis<'_, Values>> {
        simulation::hypotheses(self)
    }

    fn families(&self) -> Vec<Hypothesis<'_, Values>> {
        mistakes::in_other_orders(self)
    }

    fn right_answer(&self, input: &Values) -> Option<String> {
        rules::judge_allows(&self.board(input)).then(|| self.oracle(input))
    }

    fn separating_inputs(&self) -> Vec<Values> {
        simulation::separating_inputs(self)
    }

    fn probes(&self, _failing: &Values) -> Vec<Values> {
        self.small_boards(1).take(160).collect()
    }
}

impl Tally<Values> for BestTile {
    fn events(&self) -> Vec<String> {
        ["boards of 1×1", "boards of 2×2 to 9×9", "boards from 10×10"].map(str::to_owned).into()
    }

    fn count(&self, input: &Values, counts: &mut [u64]) {
        let side = self.side(input);
        counts[usize::from(side > 1) + usize::from(side >= 10)] += 1;
    }
}

impl Simulation for BestTile {
    fn judge(&self) -> &'static Judge {
        self.judge
    }

    fn within(&self, bounds: Bounds) -> Self {
        Self { bounds, ..*self }
    }

    fn parse(&self, reader: &mut Reader) -> Result<Values, Diagnostic> {
        let (as_given, plain) = reader.take_plain()?;
        // Only the text as given has the lines that a diagnostic must name.
        self.description().read(&plain).or_else(|_| self.description().read(as_given))
    }

    fn mistakes(&self) -> impl Iterator<Item = &'static MistakeModel<Self>> {
        mistakes::ALL.iter()
    }

    fn oracle(&self, input: &Values) -> String {
        format!("{}\n", gridcheck_naive::best_tile::best(&self.board(input), MOVES as i32))
    }

    fn naive(&self, input: &Values) -> Result<String, &'static str> {
        Ok(self.oracle(input))
    }
}
