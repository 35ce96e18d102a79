//! Calls `naive`, the model and `core`.

use gridcheck_core::Direction;
use gridcheck_core::dice::{Die, Faces, Map, Step, Turn};
use gridcheck_naive::dice::{FACES, total};

use super::input::Input;
use super::model::{Course, ExactWalk, STEPWISE};
use super::rules::{Dice, other_die};
use super::walk::{HEADINGS, Move};
use crate::simulation::Mismatch;

/// On a larger map `naive` would take most of a search's time.
const NAIVE_CELLS: usize = 1 << 20;
/// In the order of [`HEADINGS`].
const DIRECTIONS: [Direction; 4] =
    [Direction::Right, Direction::Down, Direction::Left, Direction::Up];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Setup {
    Plain,
    OtherDie,
    /// For whatever `core` may keep from one call to the next, or skip in `nth`.
    Used,
}

pub(super) const SETUPS: [Setup; 3] = [Setup::Plain, Setup::OtherDie, Setup::Used];

impl Setup {
    pub(super) fn describe(self) -> &'static str {
        match self {
            Self::Plain => "The map was new, with this problem's die.",
            Self::OtherDie => "The map had the other die, mirrored from this problem's.",
            Self::Used => "It followed calls on another map, and on this one with the other die.",
        }
    }
}

/// Modulo 2^32, as the Java has it.
pub(super) fn naive(input: &Input, die: Die) -> u32 {
    let [top, south, bottom, north, west, east] = FACES;
    let faces = match die {
        Die::Standard => FACES,
        Die::Mirrored => [top, north, bottom, south, west, east],
    };
    let (rows, cols, moves) = (input.rows as i32, input.cols as i32, input.moves as i32);
    total(rows, cols, moves, &input.cells, faces).cast_unsigned()
}

pub fn oracle(problem: &Dice, input: &Input) -> u128 {
    if problem.judge_allows(input) {
        return naive(input, problem.die).into();
    }
    held_to_naive(&ExactWalk::new(input, problem.die), input, problem.die).0
}

fn held_to_naive(model: &ExactWalk, input: &Input, die: Die) -> (u128, Option<Course>) {
    let (exact, course) = model.total();
    if input.moves <= STEPWISE && input.cells.len() <= NAIVE_CELLS {
        assert!(naive(input, die) == exact as u32, "naive and the model differ");
    }
    (exact, course)
}

pub(super) fn map(input: &Input, die: Die) -> Map {
    let map =
        Map::new(input.rows, input.cols, &input.cells).expect("`Map::new` must take a legal map");
    if die == Die::Standard { map } else { map.with_die(die) }
}

pub(super) fn comparison(
    problem: &Dice,
    input: &Input,
    setup: Setup,
) -> impl FnOnce() -> Option<Mismatch> {
    let die = if setup == Setup::OtherDie { other_die(problem.die) } else { problem.die };
    let model = ExactWalk::new(input, die);
    let (expected, course) = held_to_naive(&model, input, die);
    // Of a long walk, the steps are followed twice round the cycle.
    let steps = course.map_or(input.moves, |it| input.moves.min(it.lead_in + 2 * it.cycle + 1));
    move || {
        let map = if setup == Setup::Used { used_map(input, die) } else { map(input, die) };
        let strides: &[u64] = if setup == Setup::Used { &[1, 3, steps.max(2) - 1] } else { &[1] };
        let mismatch = wrong_score(&map, input.moves, expected)
            .or_else(|| strides.iter().find_map(|&it| wrong_step(&map, &model, steps, it)))?;
        Some(match setup {
            Setup::Plain => mismatch,
            Setup::Used => {
                Mismatch { cause: format!("{} {}", mismatch.cause, setup.describe()), ..mismatch }
            }
            Setup::OtherDie => Mismatch {
                output: format!("with the other die, {}", mismatch.output),
                cause: format!("{} {}", mismatch.cause, setup.describe()),
            },
        })
    }
}

fn used_map(input: &Input, die: Die) -> Map {
    let cells = input.cells.iter().map(|cell| 1 + cell / 2).collect();
    map(&Input { cells, ..*input }, die).score(input.moves);
    let used = map(input, other_die(die));
    used.score(input.moves);
    let used = used.with_die(die);
    used.score(input.moves / 2);
    used.clone()
}

fn wrong_score(map: &Map, moves: u64, expected: u128) -> Option<Mismatch> {
    let total = map.score(moves);
    (total != expected).then(|| Mismatch {
        output: format!("{total}\n"),
        cause: format!("`Map::score` gives {total}, and not {expected}."),
    })
}

/// The first wrong field of every `stride`-th move, up to `moves`.
fn wrong_step(map: &Map, model: &ExactWalk, moves: u64, stride: u64) -> Option<Mismatch> {
    let (mut actual, mut expected, mut due) = (map.steps(), model.moves(), 1);
    for number in 1..moves + 1 {
        let right = expected.next()?;
        if number < due {
            continue;
        }
        due += stride;
        let skip = if number == 1 { 0 } else { stride as usize - 1 };
        let step = if skip == 0 { actual.next() } else { actual.nth(skip) };
        let (right, wrong) =
            (Fields::of_move(right, model.score(right)), step.map(Fields::of_step));
        if wrong != Some(right) {
            return step_mismatch(number, skip > 0, right, wrong);
        }
    }
    None
}

fn step_mismatch(
    number: u64,
    by_nth: bool,
    right: Fields,
    wrong: Option<Fields>,
) -> Option<Mismatch> {
    let [right, wrong] = [right.describe(), wrong.map_or(Default::default(), Fields::describe)];
    let (right, wrong) = right.into_iter().zip(wrong).find(|(right, wrong)| right != wrong)?;
    let wrong = if wrong.is_empty() { "no step".to_owned() } else { wrong };
    let by = if by_nth { ", with `nth`," } else { "" };
    Some(Mismatch {
        output: format!("move {number}: {wrong}\n"),
        cause: format!("At move {number}, `Map::steps`{by} gives {wrong}, and not {right}."),
    })
}

/// Every field of a `Step`, which only `core` can make.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Fields((usize, usize), Direction, bool, Faces, u32, Turn);

impl Fields {
    fn of_step(step: Step) -> Self {
        Self((step.row, step.col), step.heading, step.bounced, step.faces, step.score, step.turn)
    }

    fn of_move(
        Move { row, col, heading, bounced, bottom, east, south, turn }: Move,
        score: u32,
    ) -> Self {
        let faces =
            Faces { top: 7 - bottom, bottom, north: 7 - south, south, east, west: 7 - east };
        let turn =
            [Turn::Anticlockwise, Turn::Straight, Turn::Clockwise][(turn as isize + 1) as usize];
        Self((row, col), DIRECTIONS[heading], bounced, faces, score, turn)
    }

    fn describe(self) -> [String; 6] {
        let Self((row, col), heading, bounced, faces, score, turn) = self;
        let compass = DIRECTIONS.iter().zip(HEADINGS).find(|(it, _)| **it == heading);
        [
            format!("`row` {row} and `col` {col}"),
            format!("`heading` {heading:?} ({})", compass.map_or("", |(_, name)| name)),
            format!("`bounced` {bounced}"),
            format!("{faces:?}"),
            format!("`score` {score}"),
            format!("`turn` {turn:?}"),
        ]
    }
}
