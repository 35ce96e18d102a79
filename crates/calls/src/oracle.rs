//! The right answer to each call of a script. Nothing here asks `core`.

use std::cell::OnceCell;
use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::fmt;
use std::time::Duration;

use gridcheck_model::text::output::grid;
use gridcheck_simulations::dice::model::ExactWalks;
use gridcheck_simulations::dice::rules::Die;
use gridcheck_simulations::dice::walk::{HEADINGS, Move};
use gridcheck_simulations::tiles::input::{Grid, Input, Way, exponent};
use gridcheck_simulations::{best_tile, dice, tiles};

use crate::race;
use crate::refusals::{MAX_SEARCH_MOVES, MAX_SEARCH_SIDE, refusal};
use crate::script::{Action, Name, Script, Stride};

/// A script with the oracle's answers. It displays as those, call by call.
pub struct Answered<'a> {
    pub(crate) script: &'a Script,
    pub(crate) expected: Vec<Expected>,
}

pub(crate) enum Expected {
    /// The call has no answer of its own. Later calls show what it did.
    Accepted,
    Refused(String),
    Backends(Vec<&'static str>),
    Compared(Box<[Grid<u64>; 2]>),
    /// Each board after each move.
    Moved(BTreeMap<Name, Vec<Grid<u64>>>),
    Number(u128),
    /// The steps of each iterator.
    Steps(Vec<Vec<Step>>),
}

/// Every field of `core`'s `Step`, which only `core` can make.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Step {
    pub(crate) place: (usize, usize),
    /// An index into [`HEADINGS`].
    pub(crate) heading: u8,
    pub(crate) bounced: bool,
    /// Top, bottom, north, south, east and west.
    pub(crate) faces: [u8; 6],
    pub(crate) score: u32,
    /// Greater is clockwise.
    pub(crate) turn: Ordering,
}

#[derive(Default)]
struct Oracle<'a> {
    boards: BTreeMap<Name, Grid<u64>>,
    /// Each map's die, and its place in `walks`, which a clone shares.
    maps: BTreeMap<Name, (usize, Die)>,
    walks: Vec<ExactWalks<'a>>,
}

impl Script {
    /// # Panics
    ///
    /// If `naive` and an exact model differ.
    pub fn answered(&self) -> Answered<'_> {
        let inputs = vec![OnceCell::new(); self.calls.len()];
        let mut oracle = Oracle::default();
        let answers = self.actions().zip(&inputs).map(|(it, input)| oracle.answer(it, input));
        Answered { script: self, expected: answers.collect() }
    }

    /// A generous guess at the time that a right `core` takes.
    pub fn most_time(&self) -> Duration {
        let is_map = |it: &&Action| matches!(it, Action::NewMap { .. });
        let cells = self.actions().filter(is_map).map(Action::values).max().unwrap_or(0) as u64;
        let nanoseconds = |action: &Action| match *action {
            Action::Slide { ref ways, .. } => 5000 * ways.len() as u64,
            Action::SlideAll { ref batch, ref ways } => {
                (500 * (batch.len() + 10) * ways.len()) as u64
            }
            Action::Steps { ref maps, ref strides } => {
                maps.len() as u64 * (50 * cells + 20 * moves_of(strides) as u64)
            }
            Action::BestTile { side, moves, .. } => {
                search_nanoseconds(side.min(MAX_SEARCH_SIDE), moves.min(MAX_SEARCH_MOVES))
            }
            Action::Score { .. } => 100 * cells,
            Action::NewMap { .. } | Action::Clone { .. } | Action::CloneFrom { .. } => 10 * cells,
            _ => 0,
        };
        let calls = self.calls.iter().map(|call| {
            let each = Duration::from_nanos(20_000 + nanoseconds(&call.action));
            each * call.times as u32 + Duration::from_millis(call.on_new_thread.into())
        });
        let rounds = if self.is_racing { 4 * race::ROUNDS } else { 1 };
        calls.sum::<Duration>() * rounds
    }
}

/// About what `best_tile` takes on all the backends together, if it can prune nothing.
pub(crate) fn search_nanoseconds(side: usize, moves: u32) -> u64 {
    (u64::from(moves) + 4_u64.pow(moves) / 32) * (side * side * (side + 16)) as u64
}

pub(crate) fn moves_of(strides: &[Stride]) -> usize {
    strides.iter().map(|it| it.moves()).fold(0, usize::saturating_add)
}

/// The number of the move, from 1, that each step of the strides lands on, and its `nth`.
pub(crate) fn landings(strides: &[Stride]) -> impl Iterator<Item = (usize, Option<usize>)> {
    let calls = strides.iter().flat_map(|it| std::iter::repeat_n(it.nth, it.count));
    calls.scan(0, |made, nth| {
        *made += nth.unwrap_or(0) + 1;
        Some((*made, nth))
    })
}

pub(crate) fn to_grid(tiles: &[u64]) -> Grid<u64> {
    tiles.as_chunks().0.try_into().expect("a board has 64 tiles")
}

impl<'a> Oracle<'a> {
    /// `kept` owns the map that the call makes, if any, so that its walks can borrow it.
    fn answer(&mut self, action: &Action, kept: &'a OnceCell<dice::input::Input>) -> Expected {
        if let Some(message) = refusal(action) {
            return Expected::Refused(message);
        }
        match *action {
            Action::Backends => return Expected::Backends(backends()),
            Action::FromTiles { board, ref tiles } => _ = self.boards.insert(board, to_grid(tiles)),
            Action::Compare { boards } => {
                return Expected::Compared(Box::new(boards.map(|it| self.boards[&it])));
            }
            Action::Slide { board, ref ways } => return self.moved(&[board], ways),
            Action::SlideAll { ref batch, ref ways } => return self.moved(batch, ways),
            Action::NewMap { map, rows, cols, ref cells } => {
                let input = dice::input::Input { rows, cols, moves: 0, cells: cells.clone() };
                self.maps.insert(map, (self.walks.len(), Die::Standard));
                self.walks.push(ExactWalks::new(kept.get_or_init(|| input)));
            }
            Action::WithDie { map, die } => _ = self.maps.entry(map).and_modify(|it| it.1 = die),
            Action::Clone { map, source } | Action::CloneFrom { map, source } => {
                self.maps.insert(map, self.maps[&source]);
            }
            Action::Score { map, moves } => {
                let (at, die) = self.maps[&map];
                return Expected::Number(dice::engines::total(&mut self.walks[at], die, moves));
            }
            Action::Steps { ref maps, ref strides } => {
                return Expected::Steps(maps.iter().map(|&it| self.steps(it, strides)).collect());
            }
            Action::BestTile { side, moves, ref tiles } => {
                return Expected::Number(best_tile::model::oracle(side, tiles, moves).into());
            }
        }
        Expected::Accepted
    }

    fn moved(&self, batch: &[Name], ways: &[Way]) -> Expected {
        let mut moved = BTreeMap::new();
        for &name in batch {
            moved.entry(name).or_insert_with(|| {
                let mut board = self.boards[&name];
                Vec::from_iter(ways.iter().map(|&way| {
                    let exponents = board.map(|row| row.map(exponent));
                    board = tiles::engines::oracle(&Input::from_grid(8, way, &exponents));
                    board
                }))
            });
        }
        Expected::Moved(moved)
    }

    fn steps(&mut self, map: Name, strides: &[Stride]) -> Vec<Step> {
        let (at, die) = self.maps[&map];
        let model = &mut self.walks[at];
        let mut moves = model.moves(die);
        let made = landings(strides).filter_map(|(_, nth)| moves.nth(nth.unwrap_or(0)));
        made.map(|it| Step::of(it, model.score(it))).collect()
    }
}

/// Narrowest first.
fn backends() -> Vec<&'static str> {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        let wide = is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("avx512bw");
        return ["portable", "avx2"].into_iter().chain(wide.then_some("avx512")).collect();
    }
    vec!["portable"]
}

impl Step {
    fn of(
        Move { row, col, heading, bounced, bottom, east, south, turn }: Move,
        score: u32,
    ) -> Self {
        let faces = [7 - bottom, bottom, 7 - south, south, east, 7 - east];
        Self { place: (row, col), heading: heading as u8, bounced, faces, score, turn }
    }

    pub(crate) fn fields(self) -> [String; 6] {
        let ((row, col), [top, bottom, north, south, east, west]) = (self.place, self.faces);
        let turn = ["anticlockwise", "straight", "clockwise"][(self.turn as i8 + 1) as usize];
        [
            format!("row {row}, col {col}"),
            format!("heading {}", HEADINGS[usize::from(self.heading)]),
            format!("bounced {}", self.bounced),
            format!("faces {top} top, {bottom} bottom, {north} N, {south} S, {east} E, {west} W"),
            format!("score {}", self.score),
            format!("turn {turn}"),
        ]
    }
}

impl fmt::Display for Answered<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (number, expected) in (1..).zip(&self.expected) {
            write!(f, "call {number}:")?;
            match expected {
                // The list depends on the CPU, and a saved answer must not.
                Expected::Accepted | Expected::Backends(_) => writeln!(f, " ok")?,
                Expected::Refused(message) => writeln!(f, " refused: {message}")?,
                Expected::Compared(boards) => writeln!(f, " {}", boards[0] == boards[1])?,
                Expected::Number(number) => writeln!(f, " {number}")?,
                Expected::Moved(boards) => {
                    writeln!(f)?;
                    for (name, moved) in boards {
                        let rows = moved.last().map(grid).unwrap_or_default();
                        write!(f, "b{} becomes\n{rows}", u32::from(*name) + 1)?;
                    }
                }
                Expected::Steps(iterators) => {
                    writeln!(f)?;
                    for last in iterators.iter().filter_map(|steps| steps.last()) {
                        writeln!(f, "last step: {}", last.fields().join("; "))?;
                    }
                }
            }
        }
        Ok(())
    }
}
