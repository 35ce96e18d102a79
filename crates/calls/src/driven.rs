//! How each problem's inputs become calls to `core`, and come back from them.

use gridcheck_core::dice::Map;
use gridcheck_core::tiles::{Backend, Board};
use gridcheck_model::text::output::grid;
use gridcheck_simulations::best_tile::play::MOVES;
use gridcheck_simulations::best_tile::rules::BestTile;
use gridcheck_simulations::dice::rules::{CORE_MOVES, Dice, Die};
use gridcheck_simulations::tiles::input::{Input, Way, exponent};
use gridcheck_simulations::tiles::rules::Tiles;
use gridcheck_simulations::{BOJ_12100, BOJ_23288, BOJ_23796, Simulation, dice, tiles};

use crate::execute::{Answer, core_die, direction};
use crate::oracle::{moves_of, search_nanoseconds, to_grid};
use crate::refusals::{MAX_SEARCH_MOVES, refusal};
use crate::script::{Action, Script, Stride};

/// Of a longer walk, only the total is compared.
const PLAIN_STEPS: u64 = 1 << 17;

/// One of `core`'s three modules.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Module {
    Tiles,
    Dice,
    BestTile,
}

/// A problem that `core` solves.
pub trait Driven: Simulation {
    const MODULE: Module;

    /// Whether it only varies another problem's format, so that its cases need only be plain ones.
    fn is_sibling(&self) -> bool;
    /// The output of `core` on a legal input.
    fn solve(&self, input: &Self::Input, backend: Backend) -> String;
    /// The plain case of an input: the calls that answer it, on each backend.
    fn plain(&self, input: &Self::Input) -> Script;
    /// Other ways in which `core` can meet an input, for `inspect`.
    fn variants(&self, input: &Self::Input) -> Script;
    /// The inputs that are made of a script's arguments.
    fn inputs_in(&self, script: &Script) -> impl Iterator<Item = Self::Input>;

    /// The input whose plain case this is, if there is one.
    fn as_plain(&self, script: &Script) -> Option<Self::Input> {
        self.inputs_in(script).next().filter(|input| self.plain(input) == *script)
    }

    /// How many cases `compare` gets through in seconds.
    fn default_cases(&self) -> u64 {
        match Self::MODULE {
            _ if self.is_sibling() => 10_000,
            Module::Tiles | Module::Dice => 100_000,
            Module::BestTile => 40_000,
        }
    }

    /// A wrong answer to a plain case, in the problem's own format if it has that shape.
    fn output(&self, _input: &Self::Input, wrong: &Answer) -> String {
        wrong.to_string()
    }
}

fn legal(script: &Script) -> impl Iterator<Item = &Action> {
    script.actions().filter(|it| refusal(it).is_none())
}

impl Driven for Tiles {
    const MODULE: Module = Module::Tiles;

    fn is_sibling(&self) -> bool {
        self.judge.name != BOJ_23796.judge.name
    }

    fn solve(&self, input: &Input, backend: Backend) -> String {
        let board = Board::from_tiles(input.full_size().tiles()).expect("the tiles are legal");
        let moved = backend.slide(&board, direction(input.way)).tiles();
        self.output(input, &Answer::Board(Box::new(moved)))
    }

    /// On each backend, 31 boards are some pairs of blocks, a single block and a remainder.
    fn plain(&self, input: &Input) -> Script {
        let ways = || vec![input.way];
        Script::of([
            Action::FromTiles { board: 0, tiles: input.full_size().tiles().concat() },
            Action::Slide { board: 0, ways: ways() },
            Action::SlideAll { batch: vec![0; 31], ways: ways() },
        ])
    }

    /// Batches in which the board is the last, or every eleventh, among boards of one kind.
    fn variants(&self, input: &Input) -> Script {
        let other = Input::from_fn(8, input.way, |line, depth| ((line + depth) / 2 % 3) as u8);
        let layouts = (0..=520).chain([65_539]).flat_map(|length| [(length, 11), (length, length)]);
        let batches = layouts.map(|(length, spacing): (usize, usize)| {
            let batch = (1..=length).map(|at| u16::from((length - at) % spacing != 0)).collect();
            Action::SlideAll { batch, ways: vec![input.way] }
        });
        let boards = (0..).zip([input.full_size(), other]);
        let boards =
            boards.map(|(board, it)| Action::FromTiles { board, tiles: it.tiles().concat() });
        Script::of(boards.chain(batches))
    }

    fn inputs_in(&self, script: &Script) -> impl Iterator<Item = Input> {
        let mut ways = Vec::new();
        for action in script.actions() {
            if let Action::Slide { ways: all, .. } | Action::SlideAll { ways: all, .. } = action {
                ways.extend(all.first().filter(|way| !ways.contains(*way)));
            }
        }
        ways.extend(ways.is_empty().then_some(Way::Left));
        let boards = legal(script).filter_map(|action| match action {
            Action::FromTiles { tiles, .. } => Some(to_grid(tiles).map(|row| row.map(exponent))),
            _ => None,
        });
        let inputs = boards.flat_map(move |board| {
            ways.clone().into_iter().map(move |way| Input::from_grid(8, way, &board))
        });
        inputs.filter_map(|it| it.within(self.side))
    }

    fn output(&self, input: &Input, wrong: &Answer) -> String {
        let Answer::Board(moved) = wrong else { return wrong.to_string() };
        let (own, side) = (tiles::engines::own_size(input, **moved), input.side);
        let is_stray = |(at, &tile): (usize, &u64)| tile != 0 && (at / 8).max(at % 8) >= side;
        // A smaller board is shown whole if the fault lies outside it.
        match own.as_flattened().iter().enumerate().any(is_stray) {
            true => wrong.to_string(),
            false => grid(own[..side].iter().map(|row| &row[..side])),
        }
    }
}

impl Driven for Dice {
    const MODULE: Module = Module::Dice;

    fn is_sibling(&self) -> bool {
        self.judge.name != BOJ_23288.judge.name
    }

    fn solve(&self, input: &dice::input::Input, _backend: Backend) -> String {
        let map = Map::new(input.rows, input.cols, &input.cells).expect("the map is legal");
        format!("{}\n", map.with_die(core_die(self.die)).score(input.moves))
    }

    fn plain(&self, input: &dice::input::Input) -> Script {
        let dice::input::Input { rows, cols, moves, ref cells } = *input;
        let new = Action::NewMap { map: 0, rows, cols, cells: cells.clone() };
        let with_die =
            (self.die != Die::Standard).then_some(Action::WithDie { map: 0, die: self.die });
        let strides = vec![Stride { nth: None, count: moves.min(PLAIN_STEPS) as usize }];
        let uses = [Action::Score { map: 0, moves }, Action::Steps { maps: vec![0], strides }];
        Script::of([new].into_iter().chain(with_die).chain(uses))
    }

    /// The same map with the other die, and then as a used clone that is stepped with `nth`.
    fn variants(&self, input: &dice::input::Input) -> Script {
        let (moves, steps) = (input.moves, input.moves.min(PLAIN_STEPS) as usize);
        let stepping = |nth: usize, count| {
            let strides = vec![Stride { nth: None, count: 1 }, Stride { nth: Some(nth), count }];
            Action::Steps { maps: vec![1], strides }
        };
        let later = Script::of([
            Action::WithDie { map: 0, die: self.die },
            Action::Score { map: 0, moves: moves / 2 },
            Action::Clone { map: 1, source: 0 },
            Action::Score { map: 1, moves },
            stepping(2, steps / 3),
            stepping(steps.saturating_sub(2), 1),
        ]);
        let other = Self { die: self.die.other(), ..*self }.plain(input);
        Script::joined([other, later])
    }

    fn inputs_in(&self, script: &Script) -> impl Iterator<Item = dice::input::Input> {
        let mut lengths = Vec::from_iter(script.actions().filter_map(|action| match action {
            Action::Score { moves, .. } => Some(*moves),
            Action::Steps { strides, .. } => Some(moves_of(strides) as u64),
            _ => None,
        }));
        lengths.extend(lengths.is_empty().then_some(1));
        let maps = legal(script).filter_map(|action| match action {
            &Action::NewMap { rows, cols, ref cells, .. } => Some((rows, cols, cells)),
            _ => None,
        });
        let inputs = maps.flat_map(move |(rows, cols, cells)| {
            let lengths = lengths.clone().into_iter().map(|it| it.clamp(1, CORE_MOVES));
            lengths.map(move |moves| dice::input::Input { rows, cols, moves, cells: cells.clone() })
        });
        inputs.filter(|it| {
            self.has_shape((it.rows, it.cols)) && it.cells.iter().max() <= Some(&self.max_value)
        })
    }
}

impl Driven for BestTile {
    const MODULE: Module = Module::BestTile;

    fn is_sibling(&self) -> bool {
        self.judge.name != BOJ_12100.judge.name
    }

    fn solve(&self, input: &Self::Input, backend: Backend) -> String {
        let (side, tiles) = self.tiles(input);
        format!("{}\n", backend.best_tile(side, &tiles, MOVES).expect("the board is legal"))
    }

    fn plain(&self, input: &Self::Input) -> Script {
        let (side, tiles) = self.tiles(input);
        Script::of([Action::BestTile { side, moves: MOVES, tiles }])
    }

    /// Each number of moves that takes a fraction of a second.
    fn variants(&self, input: &Self::Input) -> Script {
        let (side, tiles) = self.tiles(input);
        let all = (0..=MAX_SEARCH_MOVES).filter(move |&it| search_nanoseconds(side, it) < 1 << 26);
        Script::of(all.map(|moves| Action::BestTile { side, moves, tiles: tiles.clone() }))
    }

    fn inputs_in(&self, script: &Script) -> impl Iterator<Item = Self::Input> {
        legal(script).filter_map(|action| match action {
            Action::BestTile { side, tiles, .. } => self.of_tiles(*side, tiles),
            _ => None,
        })
    }
}
