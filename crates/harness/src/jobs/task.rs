//! What the jobs need of a problem, and how a simulation, a description and plain text give it.

use gridcheck_calls::Driven;
use gridcheck_description::{Described, Values};
use gridcheck_freeform::Freeform;
use gridcheck_model::{Comparison, Draw, Explain, Generate, Site};
use gridcheck_simulations::Bounds;
use gridcheck_simulations::best_tile::rules::BestTile;
use gridcheck_simulations::dice::rules::Dice;
use gridcheck_simulations::tiles::rules::Tiles;

use super::{read, selection};
use crate::engine::subject::Budget;
use crate::error::{Error, Result};
use crate::event::Listener;
use crate::file::InputFile;

type Oracle<P> = fn(&P, &<P as gridcheck_model::Inputs>::Input) -> String;

pub(crate) trait Task: Explain + Generate {
    /// Gives the right answer when there is no reference.
    const ORACLE: Option<Oracle<Self>> = None;
    /// Whether its inputs are legal by construction. If not, an edit may break even the format.
    const KNOWS_FORMAT: bool = true;

    fn output_comparison(&self) -> Comparison;
    /// A legal input, as people save or paste it.
    fn read_file(&self, file: &InputFile, listener: Listener) -> Result<Self::Input>;
    /// The same with every value on its own line, and nothing else in the file.
    fn read_laid_out(&self, file: &InputFile) -> Result<Self::Input> {
        self.read_file(file, &|_| {})
    }
    /// The input with the white space that a judge's file has.
    fn exact_text(&self, input: &Self::Input) -> String {
        self.print(input)
    }
    /// For a file that [`Self::read_file`] refuses: succeeds if only its size is at fault.
    fn read_oversized(&self, file: &InputFile) -> Result<Self::Input> {
        self.read_file(file, &|_| {})
    }
    /// The inputs from which a suite of `size` is taken, best first.
    fn suite_inputs(&self, size: usize, seed: u64) -> impl Iterator<Item = Self::Input>;
    fn budget_of_program(&self) -> Budget {
        Budget::PROGRAM
    }
    fn budget_of_function(&self) -> Budget {
        Budget::FUNCTION
    }
}

/// Only a trait of this crate can promise that [`Described`] is no simulation.
pub(crate) trait BuiltIn: Driven {}

impl BuiltIn for Tiles {}
impl BuiltIn for Dice {}
impl BuiltIn for BestTile {}

impl<P: BuiltIn> Task for P {
    const ORACLE: Option<Oracle<Self>> = Some(P::oracle);

    fn output_comparison(&self) -> Comparison {
        if self.judge().site == Site::Kattis { Comparison::Tokens } else { Comparison::Lines }
    }

    fn read_file(&self, file: &InputFile, listener: Listener) -> Result<P::Input> {
        read::input(self, file, listener)
    }

    fn read_laid_out(&self, file: &InputFile) -> Result<P::Input> {
        read::laid_out_input(self, file)
    }

    fn read_oversized(&self, file: &InputFile) -> Result<P::Input> {
        read::input(&self.within(Bounds::Core), file, &|_| {})
    }

    fn suite_inputs(&self, size: usize, seed: u64) -> impl Iterator<Item = P::Input> {
        selection::choose(self, size, seed)
    }
}

impl Task for Described {
    fn output_comparison(&self) -> Comparison {
        self.comparison()
    }

    fn read_file(&self, file: &InputFile, _: Listener) -> Result<Values> {
        self.read(&file.text()?).map_err(|it| Error::new(it.render(file.name())))
    }

    fn suite_inputs(&self, size: usize, seed: u64) -> impl Iterator<Item = Values> {
        self.for_a_suite(seed).take(2000 + 20 * size)
    }

    /// A few values leave few ways to guess better than the passes did, and a run is expensive.
    fn budget_of_program(&self) -> Budget {
        Budget { guesses_per_value: 12, ..Budget::PROGRAM }
    }

    /// Cases differ too much in cost to be handed out in long chunks.
    fn budget_of_function(&self) -> Budget {
        Budget { chunk: 1, guesses_per_value: 200, ..Budget::FUNCTION }
    }
}

impl Task for Freeform {
    const KNOWS_FORMAT: bool = false;

    fn output_comparison(&self) -> Comparison {
        self.comparison
    }

    fn read_file(&self, file: &InputFile, _: Listener) -> Result<String> {
        Ok(Self::read(&file.text()?))
    }

    fn exact_text(&self, input: &String) -> String {
        Self::exact(input)
    }

    fn suite_inputs(&self, size: usize, seed: u64) -> impl Iterator<Item = String> {
        let numbers = (0..).take(if self.can_generate() { 200 + 20 * size } else { 0 });
        numbers.map(move |number| self.generate(&mut Draw::seeded(seed, number)))
    }

    fn budget_of_program(&self) -> Budget {
        Budget { guesses_per_value: 12, ..Budget::PROGRAM }
    }
}
