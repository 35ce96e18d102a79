//! The best tile after five moves of 2048. Its inputs are those of a description.

mod mistakes;
mod picture;
mod play;
pub mod rules;

use gridcheck_core::best_tile::best_tile;
use gridcheck_core::tiles::Backend;

use self::play::{Board, MOVES};
use self::rules::BestTile;
use crate::judge::Judge;
use crate::simulation::{self, Bounds, Mismatch, MistakeModel, Simulation};
use crate::text::reader::Reader;
use gridcheck_description::Values;
use gridcheck_model::fingerprint;
use gridcheck_model::text::answer::last_rows_like;
use gridcheck_model::text::diagnostic::Diagnostic;
use gridcheck_model::{
    Answers, Ask, Catalogue, Draw, Explain, Generate, Hypothesis, Inputs, Picture, Rank, Steps,
    Tally,
};

/// A setup is a number of moves. The judge's comes first, since a fault is easiest to read there.
const SETUPS: [u32; 11] = [MOVES, 0, 1, 2, 3, 4, 6, 7, 8, 9, 10];
/// About how many cells `naive` may visit for one case.
const MOST_WORK: usize = 1 << 26;

/// Whether a board, with its number of moves, is of some kind.
type Event = (&'static str, fn(&Board, u32) -> bool);

/// Only the first three can occur within the judge's limits.
const EVENTS: [Event; 7] = [
    ("boards of 1×1", |board, _| board.len() == 1),
    ("boards of 2×2 to 9×9", |board, _| (2..10).contains(&board.len())),
    ("boards from 10×10", |board, _| board.len() >= 10),
    ("boards past 20×20", |board, _| board.len() > 20),
    ("tiles past 2^32", |board, _| play::largest(board) > 1 << 32),
    ("cases of under 5 moves", |_, moves| moves < MOVES),
    ("cases of 6 to 10 moves", |_, moves| moves > MOVES),
];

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

    fn all_below(&self, input: &Values) -> Option<impl Iterator<Item = Values>> {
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
        let count = if self.bounds == Bounds::Core { EVENTS.len() } else { 3 };
        EVENTS[..count].iter().map(|event| event.0.to_owned()).collect()
    }

    fn count(&self, input: &Values, counts: &mut [u64]) {
        let (board, moves) = (self.board(input), SETUPS[self.setup(input, fingerprint(input))]);
        counts
            .iter_mut()
            .zip(EVENTS)
            .for_each(|(count, it)| *count += u64::from(it.1(&board, moves)));
    }
}

impl Simulation for BestTile {
    const HAS_BACKENDS: bool = true;
    const DEFAULT_CASES: u64 = 2000;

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

    fn core(&self, input: &Values, backend: Backend) -> String {
        format!("{}\n", by_core(&self.board(input), MOVES, Some(backend)))
    }

    fn warm_up(&self) {
        self.description();
    }

    fn setups(&self, input: &Values) -> usize {
        affordable(&self.board(input), MOST_WORK)
    }

    /// Two in five get all the moves that some amount of work allows. Four times the work is eight
    /// times as rare.
    fn setup(&self, input: &Values, hash: u64) -> usize {
        let work = MOST_WORK >> (2 * 4_u32.saturating_sub((hash / 5).trailing_zeros() / 3));
        let (most, few) = (affordable(&self.board(input), work) - 1, 1 + (hash / 5 % 5) as usize);
        [0, few, few, most, most][(hash % 5) as usize]
    }

    fn describe_setup(&self, setup: usize) -> String {
        format!("The number of moves was {}.", SETUPS[setup])
    }

    fn comparison(&self, input: &Values, setup: usize) -> impl FnOnce() -> Option<Mismatch> {
        let (board, moves) = (self.board(input), SETUPS[setup]);
        let expected = gridcheck_naive::best_tile::best(&board, moves as i32).cast_unsigned();
        move || {
            Backend::available().map(Some).chain([None]).find_map(|backend| {
                let best = Some(by_core(&board, moves, backend)).filter(|&it| it != expected)?;
                let name = backend.map_or("default", Backend::name);
                let label = if moves == MOVES { String::new() } else { format!("with `moves` {moves}: ") };
                let cause = format!("With `moves` {moves}, `best_tile` on the {name} backend gives {best}, and not {expected}.");
                Some(Mismatch { output: format!("{label}{best}\n"), cause })
            })
        }
    }
}

/// How many setups cost `naive` at most this work. A line costs it about as much as two more cells.
fn affordable(board: &Board, work: usize) -> usize {
    let move_costs = board.len() * (board.len() + 2);
    1 + SETUPS[1..].iter().take_while(|&&moves| move_costs << (2 * moves) <= work).count()
}

fn by_core(board: &Board, moves: u32, backend: Option<Backend>) -> u64 {
    let (side, tiles) =
        (board.len(), Vec::from_iter(board.concat().into_iter().map(i64::cast_unsigned)));
    let best = backend
        .map_or_else(|| best_tile(side, &tiles, moves), |it| it.best_tile(side, &tiles, moves));
    best.expect("`best_tile` must take a legal board")
}
