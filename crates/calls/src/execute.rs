//! Makes a script's calls, and holds each of `core`'s answers to the oracle's.
//!
//! `core` is called by paths such as `Map::score`, which a test compares with its public functions.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::fmt::{self, Display};

use gridcheck_core::Direction;
use gridcheck_core::dice::{self, Faces, Map, Turn};
use gridcheck_core::tiles::{Backend, Board};
use gridcheck_model::fingerprint;
use gridcheck_model::text::output::grid;
use gridcheck_simulations::dice::rules::Die;
use gridcheck_simulations::tiles::input::{Grid, Way};

use crate::arena::placed;
use crate::backends;
use crate::oracle::{Answered, Expected, Step, landings, to_grid};
use crate::script::{Action, BackendChoice, Call, Name, Stride};
use crate::thread::beside;

/// Something that `core` got wrong.
pub struct Mismatch {
    /// The number of the call, from 1.
    pub call: usize,
    pub actual: Answer,
    /// What was due in its place. That may be a part of the call's answer, or a step on the way to it.
    pub right: Answer,
    /// Which part of `core` gave it, in a sentence.
    pub cause: String,
}

pub enum Answer {
    Board(Box<Grid<u64>>),
    Line(String),
}

impl Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Board(tiles) => f.write_str(&grid(**tiles)),
            Self::Line(line) => writeln!(f, "{line}"),
        }
    }
}

/// Parts a mismatch's two answers in its text.
const IN_PLACE_OF: &str = "\nin place of\n";

impl Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { call, actual, right, .. } = self;
        write!(f, "call {call}:\n{}{IN_PLACE_OF}{right}", actual.to_string().trim_end())
    }
}

/// The right and the wrong answer in the text of a mismatch, each under the number of its call.
pub(crate) fn sides(mismatch: &str) -> Option<[String; 2]> {
    let (wrong, right) = mismatch.rsplit_once(IN_PLACE_OF)?;
    Some([format!("{}\n{right}", wrong.lines().next()?), format!("{wrong}\n")])
}

pub(crate) type Checked<T = ()> = Result<T, Mismatch>;

impl Answered<'_> {
    /// The first wrong answer. This calls `core` in this process, so it may panic, hang or abort.
    pub fn execute(&self) -> Option<Mismatch> {
        if self.script.is_racing { self.race() } else { self.once() }.err()
    }

    pub(crate) fn once(&self) -> Checked {
        let mut values = Values::default();
        self.each_call(|call, expected| {
            let mut make = || (0..call.times).try_for_each(|_| values.make(call, expected));
            if call.on_new_thread { beside(make, || ()).0 } else { make() }
        })
    }

    /// Gives `make` each call in turn, with the right answer.
    pub(crate) fn each_call(&self, mut make: impl FnMut(&Call, &Expected) -> Checked) -> Checked {
        for (number, (call, expected)) in (1..).zip(self.script.calls.iter().zip(&self.expected)) {
            make(call, expected).map_err(|it| Mismatch { call: number, ..it })?;
        }
        Ok(())
    }
}

/// The boards and maps that `core` has made.
#[derive(Default)]
pub(crate) struct Values {
    boards: BTreeMap<Name, Board>,
    maps: BTreeMap<Name, Map>,
}

impl Values {
    pub(crate) fn make(&mut self, call: &Call, expected: &Expected) -> Checked {
        match (&call.action, expected) {
            (Action::FromTiles { board, tiles }, _) => {
                self.boards.extend(make_board(&to_grid(tiles), expected)?.map(|it| (*board, it)));
            }
            (&Action::NewMap { map, rows, cols, ref cells }, _) => {
                // The old map goes first, so that the new one may get its memory.
                self.maps.retain(|&name, _| name != map || !matches!(expected, Expected::Accepted));
                let made = placed(cells, 1, call.placement, |it| Map::new(rows, cols, it[1]));
                self.maps.extend(accept("`Map::new`", made, expected)?.map(|it| (map, it)));
            }
            (Action::WithDie { map, die }, _) => {
                let changed = self.maps.remove(map).map(|it| Map::with_die(it, core_die(*die)));
                self.maps.extend(changed.map(|it| (*map, it)));
            }
            (Action::Clone { map, source }, _) => {
                self.maps.insert(*map, self.maps[source].clone());
            }
            (Action::CloneFrom { map, source }, _) if map == source => {}
            (Action::CloneFrom { map, source }, _) => {
                let mut target = self.maps.remove(map).expect("a script's names have values");
                target.clone_from(&self.maps[source]);
                self.maps.insert(*map, target);
            }
            _ => self.ask(call, expected)?,
        }
        Ok(())
    }

    /// Makes a call that changes no value.
    pub(crate) fn ask(&self, call: &Call, expected: &Expected) -> Checked {
        match (&call.action, expected) {
            (Action::Backends, Expected::Backends(names)) => backends::check(names),
            (Action::Compare { boards }, Expected::Compared(tiles)) => {
                compare(boards.map(|name| self.boards[&name]), tiles)
            }
            (Action::Slide { board, ways }, Expected::Moved(moved)) => {
                slide(self.boards[board], ways, &moved[board], call.backend)
            }
            (Action::SlideAll { batch, ways }, Expected::Moved(moved)) => {
                self.slide_batch(batch, ways, moved, call)
            }
            (Action::Score { map, moves }, Expected::Number(total)) => {
                same("`Map::score`", Map::score(&self.maps[map], *moves), *total)
            }
            (Action::Steps { maps, strides }, Expected::Steps(steps)) => {
                self.step(maps, strides, steps)
            }
            (Action::BestTile { side, moves, tiles }, _) => {
                search(*side, tiles, *moves, call, expected)
            }
            _ => unreachable!("the oracle answers each kind of call in one way"),
        }
    }

    fn slide_batch(
        &self,
        batch: &[Name],
        ways: &[Way],
        moved: &BTreeMap<Name, Vec<Grid<u64>>>,
        call: &Call,
    ) -> Checked {
        let boards = Vec::from_iter(batch.iter().map(|name| self.boards[name]));
        // By name, since a look-up in a map would take longer than the move.
        let mut right = vec![Vec::new(); moved.keys().last().map_or(0, |&it| usize::from(it) + 1)];
        for (&name, grids) in moved {
            right[usize::from(name)] = grids.iter().map(legal_board).collect::<Checked<_>>()?;
        }
        // Any move changes this board, so a write beyond the batch shows.
        let filler = legal_board(&[[2; 8]; 8])?;
        let slide_on = |caller: Caller, [before, boards, after]: [&mut [Board]; 3]| {
            for (made, &way) in ways.iter().enumerate() {
                match caller.backend {
                    Some(backend) => Backend::slide_all(backend, boards, direction(way)),
                    None => gridcheck_core::tiles::slide_all(boards, direction(way)),
                }
                let is_wrong = |at: &usize| boards[*at] != right[usize::from(batch[*at])][made];
                if let Some(at) = (0..batch.len()).find(is_wrong) {
                    let (place, length, turn) = (at + 1, batch.len(), turn(made));
                    let source = format!("{caller}, as board {place} of {length}{turn}");
                    let tiles = &moved[&batch[at]][made];
                    same_board(source, boards[at], right[usize::from(batch[at])][made], tiles)?;
                }
            }
            let touched = before.iter().chain(&*after).filter(|&&it| it != filler).count();
            same(
                format_args!("The count of boards beside the batch that {caller} changes"),
                touched,
                0,
            )
        };
        callers("slide_all", call.backend).try_for_each(|caller| {
            placed(&boards, filler, call.placement, |it| slide_on(caller, it))
        })
    }

    fn step(&self, maps: &[Name], strides: &[Stride], expected: &[Vec<Step>]) -> Checked {
        let mut iterators = Vec::from_iter(maps.iter().map(|name| Map::steps(&self.maps[name])));
        for (at, (number, nth)) in landings(strides).enumerate() {
            for (steps, right) in iterators.iter_mut().zip(expected) {
                let actual =
                    if let Some(skipped) = nth { steps.nth(skipped) } else { steps.next() };
                let actual = actual.map(step_of);
                if actual != Some(right[at]) {
                    let by = if nth.is_some() { ", with `nth`," } else { "" };
                    let source = format!("At move {number}, `Map::steps`{by}");
                    let fields =
                        actual.map_or([(); 6].map(|()| "no step".to_owned()), Step::fields);
                    let mut pairs = fields.into_iter().zip(right[at].fields());
                    pairs.try_for_each(|(actual, right)| same(&source, actual, right))?;
                }
            }
        }
        let ends = iterators.iter().any(|steps| steps.size_hint().1.is_some());
        same("`Map::steps`, asked by `size_hint` whether it ends,", ends, false)
    }
}

fn make_board(tiles: &Grid<u64>, expected: &Expected) -> Checked<Option<Board>> {
    let board = accept("`Board::from_tiles`", Board::from_tiles(*tiles), expected)?;
    let source = "`Board::from_tiles` and `tiles`, with no move";
    board.iter().try_for_each(|board| same_tiles(source, board, tiles)).map(|()| board)
}

fn legal_board(tiles: &Grid<u64>) -> Checked<Board> {
    Ok(make_board(tiles, &Expected::Accepted)?.expect("a refusal would be a mismatch"))
}

fn compare([first, second]: [Board; 2], tiles: &[Grid<u64>; 2]) -> Checked {
    same("`Board`'s `==`", first == second, tiles[0] == tiles[1])?;
    same("`Board`'s `!=`", second != first, tiles[0] != tiles[1])?;
    same("`Board`'s `Debug`", format!("{first:?}"), format!("Board({:?})", tiles[0]))
}

fn slide(start: Board, ways: &[Way], moved: &[Grid<u64>], choice: BackendChoice) -> Checked {
    let right: Vec<Board> = moved.iter().map(legal_board).collect::<Checked<_>>()?;
    for caller in callers("slide", choice) {
        let mut board = start;
        for (made, &way) in ways.iter().enumerate() {
            board = match caller.backend {
                Some(backend) => Backend::slide(backend, &board, direction(way)),
                None => Board::slide(&board, direction(way)),
            };
            same_board(format_args!("{caller}{}", turn(made)), board, right[made], &moved[made])?;
        }
    }
    Ok(())
}

fn search(side: usize, tiles: &[u64], moves: u32, call: &Call, expected: &Expected) -> Checked {
    callers("best_tile", call.backend).try_for_each(|caller| {
        let found = placed(tiles, 2, call.placement, |[_, tiles, _]| match caller.backend {
            Some(backend) => Backend::best_tile(backend, side, tiles, moves),
            None => gridcheck_core::best_tile::best_tile(side, tiles, moves),
        });
        match (accept(caller, found, expected)?, expected) {
            (Some(best), &Expected::Number(right)) => same(caller, best.into(), right),
            _ => Ok(()),
        }
    })
}

/// A function on one backend, or on the one that it picks.
#[derive(Clone, Copy)]
struct Caller {
    function: &'static str,
    backend: Option<Backend>,
}

impl Display for Caller {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.backend.map_or("default", Backend::name);
        write!(f, "`{}` on the {name} backend", self.function)
    }
}

fn callers(function: &'static str, choice: BackendChoice) -> impl Iterator<Item = Caller> {
    let name = |backend: Option<Backend>| backend.map_or("default", Backend::name);
    let all = || Backend::available().map(Some).chain([None]);
    let is_there = all().any(|it| name(it) == choice.name());
    let chosen = all().filter(move |&it| !is_there || name(it) == choice.name());
    chosen.map(move |backend| Caller { function, backend })
}

/// Which move of a call it was, if not the first.
fn turn(made: usize) -> String {
    if made == 0 { String::new() } else { format!(", in move {}", made + 1) }
}

pub(crate) fn same<T: PartialEq + Display>(source: impl Display, actual: T, right: T) -> Checked {
    if actual == right {
        return Ok(());
    }
    let cause = format!("{source} gives {actual}, and not {right}.");
    let [actual, right] = [actual, right].map(|it| Answer::Line(it.to_string()));
    Err(Mismatch { call: 0, actual, right, cause })
}

/// The value, unless the call was rightly refused.
fn accept<T>(
    source: impl Display,
    result: Result<T, impl Display>,
    expected: &Expected,
) -> Checked<Option<T>> {
    let words =
        |error: Option<String>| error.map_or("`Ok`".into(), |it| format!("the error \"{it}\""));
    let right =
        if let Expected::Refused(message) = expected { Some(message.clone()) } else { None };
    let actual = result.as_ref().err().map(ToString::to_string);
    if actual != right {
        same(source, words(actual), words(right))?;
    }
    Ok(result.ok())
}

fn same_tiles(source: impl Display, board: &Board, right: &Grid<u64>) -> Checked {
    let actual = Board::tiles(board);
    if actual == *right {
        return Ok(());
    }
    let cause = format!("The wrong answer came from {source}.");
    let [actual, right] = [actual, *right].map(|it| Answer::Board(Box::new(it)));
    Err(Mismatch { call: 0, actual, right, cause })
}

/// A moved board must also be equal to a new one with its tiles, and have the same hash.
fn same_board(source: impl Display, moved: Board, new: Board, tiles: &Grid<u64>) -> Checked {
    same_tiles(&source, &moved, tiles)?;
    let is_alike = moved == new && fingerprint(&moved) == fingerprint(&new);
    same(format_args!("The tiles from {source} are right, but `==` or `Hash`"), is_alike, true)
}

pub fn direction(way: Way) -> Direction {
    let [up, down, left, right] = Direction::ALL;
    [left, right, up, down][way as usize]
}

pub(crate) fn core_die(die: Die) -> dice::Die {
    match die {
        Die::Standard => dice::Die::Standard,
        Die::Mirrored => dice::Die::Mirrored,
    }
}

fn step_of(step: dice::Step) -> Step {
    let Faces { top, bottom, north, south, east, west } = step.faces;
    let heading = match step.heading {
        Direction::Right => 0,
        Direction::Down => 1,
        Direction::Left => 2,
        Direction::Up => 3,
    };
    let turn = match step.turn {
        Turn::Clockwise => Ordering::Greater,
        Turn::Straight => Ordering::Equal,
        Turn::Anticlockwise => Ordering::Less,
    };
    let (place, faces) = ((step.row, step.col), [top, bottom, north, south, east, west]);
    Step { place, heading, bounced: step.bounced, faces, score: step.score, turn }
}
