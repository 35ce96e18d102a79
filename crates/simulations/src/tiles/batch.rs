//! Moves one board among others, so that a fault of `slide_all` still has one board as its case.
//!
//! A setup is the length of a batch of fixed strangers, in which the board takes every eleventh
//! place, or only the last if the length is odd. One more setup puts it among its own copies and
//! near copies, and the last in a huge batch.

use std::sync::OnceLock;

use gridcheck_core::tiles::{Board, slide_all};

use super::engines::{self, board, direction};
use super::format::print_grid;
use super::input::{Grid, Input, WAYS};
use super::rules::Tiles;
use super::{generate, model};
use crate::simulation::{Bounds, Mismatch};
use gridcheck_model::Draw;

/// Past 256 and 512, where a narrow index wraps.
pub(super) const LONGEST: usize = 520;
/// Whole blocks and every remainder, for every width of vector.
pub(super) const SHORT: usize = 17;
pub(super) const RELATIVES: usize = LONGEST + 1;
pub(super) const HUGE: usize = RELATIVES + 1;
/// Past a 16-bit index and the second-level cache, with a remainder for every width of vector.
pub(super) const HUGE_LENGTH: usize = 65_539;
/// A prime, so that the board meets every lane and is never a block's distance from itself.
const SPACING: usize = 11;

/// A board of full size, and what its move makes of it.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub(super) before: Grid<u64>,
    pub(super) after: Grid<u64>,
}

impl Entry {
    fn of(input: Input) -> Self {
        Self { before: input.tiles(), after: model::moved(&input).tiles() }
    }
}

/// Mostly short batches, since a long one costs a hundred cases.
pub(super) fn setup(hash: u64) -> usize {
    let (kind, hash) = (hash % 16, (hash / 16) as usize);
    match kind {
        0 if hash.is_multiple_of(128) => HUGE,
        0 => SHORT + 1 + hash % (LONGEST - SHORT),
        1 | 2 => RELATIVES,
        _ => hash % (SHORT + 1),
    }
}

pub(super) fn describe(setup: usize) -> String {
    match setup {
        0 => "The board was moved alone, and then came an empty batch.".to_owned(),
        RELATIVES => "The board was moved among its copies and near copies.".to_owned(),
        HUGE => format!("The board was moved in a batch of {HUGE_LENGTH}."),
        length => format!("The board was moved in a batch of {length}."),
    }
}

/// For each direction, boards of small tiles, so that whatever is rare in a batch is the case's own.
pub(super) fn strangers(problem: &Tiles) -> &'static [Vec<Entry>; 4] {
    static STRANGERS: OnceLock<[Vec<Entry>; 4]> = OnceLock::new();
    STRANGERS.get_or_init(|| {
        let problem = Tiles { side: 8, max_exponent: 10, bounds: Bounds::Judge, ..*problem };
        let input = |number| generate::input(&problem, &mut Draw::seeded(0, number as u64));
        let inputs: Vec<_> = (0..LONGEST).map(input).collect();
        WAYS.map(|way| inputs.iter().map(|&it| Entry::of(Input { way, ..it })).collect())
    })
}

pub(super) fn mismatch(
    problem: &Tiles,
    input: &Input,
    own: &Entry,
    setup: usize,
) -> Option<Mismatch> {
    let (direction, strangers) = (direction(input.way), &strangers(problem)[input.way as usize]);
    engines::callers().find_map(|backend| {
        let slide = |boards: &mut [Board]| match backend {
            Some(backend) => backend.slide_all(boards, direction),
            None => slide_all(boards, direction),
        };
        let Wrong { place, length, moved, is_own } = match setup {
            RELATIVES => among_relatives(input, own, &slide),
            HUGE => among_strangers(strangers, HUGE_LENGTH, own, &slide),
            length => among_strangers(&strangers[..length], length, own, &slide),
        }?;
        let (function, place) = (engines::describe("slide_all", backend), place + 1);
        Some(if is_own {
            let cause =
                format!("The wrong answer came from {function}, as board {place} of {length}.");
            engines::mismatch(input, moved, cause)
        } else {
            Mismatch {
                output: format!("board {place} of {length}:\n{}", print_grid(8, &moved)),
                cause: format!("With this board in the batch, {function} moves another wrongly."),
            }
        })
    })
}

struct Wrong {
    place: usize,
    length: usize,
    moved: Grid<u64>,
    /// Whether it is the case's own board.
    is_own: bool,
}

type Slide<'a> = &'a dyn Fn(&mut [Board]);

/// Of the kinds of board in a batch, the case's own comes first.
const OWN: usize = 0;

/// The strangers repeat if there are too few.
fn among_strangers(strangers: &[Entry], length: usize, own: &Entry, slide: Slide) -> Option<Wrong> {
    let spacing = if length % 2 == 1 && length <= LONGEST { length } else { SPACING };
    let kinds = Vec::from_iter([own].into_iter().chain(strangers));
    let with_own_at = |phase: usize| -> Option<Wrong> {
        let kind = |place| if place % spacing == phase { OWN } else { 1 + place % strangers.len() };
        first_wrong(&kinds, &Vec::from_iter((0..length).map(kind)), slide)
    };
    let wrong = with_own_at(length.saturating_sub(1) % spacing)?;
    if let Some(itself) = (0..spacing).filter_map(with_own_at).find(|it| it.is_own) {
        return Some(itself);
    }
    // A fault that shows without this board is left to a board that shows it.
    with_own_at(spacing).is_none().then_some(wrong)
}

/// For a kernel that remembers a board, or skips one that is empty or still.
fn among_relatives(input: &Input, own: &Entry, slide: Slide) -> Option<Wrong> {
    let full = input.full_size();
    let keeping = |keep: fn(usize, usize) -> bool| {
        let exponent =
            |line: usize, depth: usize| full.lines[line][depth] * u8::from(keep(line, depth));
        Entry::of(Input::from_fn(8, input.way, exponent))
    };
    let [empty, no_first, no_last, no_near, no_far] = [
        keeping(|_, _| false),
        keeping(|line, _| line > 0),
        keeping(|line, _| line < 7),
        keeping(|_, depth| depth > 0),
        keeping(|_, depth| depth < 7),
    ];
    let still = Entry::of(model::moved(&full));
    let kinds = [own, &empty, &no_first, &no_last, &no_near, &no_far, &still];
    let batch = (1..kinds.len()).flat_map(|kind| [kind, OWN]).chain([OWN; 20]);
    first_wrong(&kinds, &Vec::from_iter(batch), slide)
}

/// Moves a batch of these kinds of board. The case's own is preferred among the wrong ones.
fn first_wrong(kinds: &[&Entry], batch: &[usize], slide: Slide) -> Option<Wrong> {
    let kinds = Vec::from_iter(kinds.iter().map(|it| (board(&it.before), board(&it.after))));
    let mut boards = Vec::from_iter(batch.iter().map(|&kind| kinds[kind].0));
    slide(&mut boards);
    let wrong = (0..batch.len()).filter(|&place| boards[place] != kinds[batch[place]].1);
    let place = wrong.min_by_key(|&place| batch[place] != OWN)?;
    let (moved, is_own) = (boards[place].tiles(), batch[place] == OWN);
    Some(Wrong { place, length: batch.len(), moved, is_own })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problems::BOJ_23796;
    use crate::tiles::input::Way;

    fn with_tile(exponent: u8) -> Input {
        Input::from_fn(8, Way::Left, |line, depth| exponent * u8::from((line, depth) == (0, 3)))
    }

    /// Moves the boards by the model, since `core` may hang or abort, and then spoils the batch.
    fn spoilt(spoil: impl Fn(&[Board], &mut [Board])) -> impl Fn(&mut [Board]) {
        move |boards| {
            let before = boards.to_vec();
            for it in boards.iter_mut() {
                let exponents =
                    it.tiles().map(|row| row.map(|it| it.checked_ilog2().unwrap_or(0) as u8));
                *it = board(&model::moved(&Input::from_grid(8, Way::Left, &exponents)).tiles());
            }
            spoil(&before, boards);
        }
    }

    fn found(exponent: u8, length: usize, slide: Slide) -> Option<(usize, bool)> {
        let strangers = &strangers(&BOJ_23796)[Way::Left as usize];
        let wrong = among_strangers(strangers, length, &Entry::of(with_tile(exponent)), slide)?;
        Some((wrong.place, wrong.is_own))
    }

    #[test]
    fn any_two_lanes_exchanged_show_on_the_board_itself() {
        for (first, second) in (0..8).flat_map(|a| (a + 1..8).map(move |b| (a, b))) {
            let slide = spoilt(|_, moved| moved.swap(first, second));
            assert_eq!(found(1, 8, &slide), Some((first, true)));
        }
        assert_eq!(found(1, LONGEST, &spoilt(|_, _| ())), None);
    }

    #[test]
    fn a_place_left_unmoved_is_blamed_only_on_a_board_that_would_move() {
        let slide = spoilt(|before, moved| moved[257] = before[257]);
        assert_eq!([found(1, 300, &slide), found(0, 300, &slide)], [Some((257, true)), None]);
    }

    #[test]
    fn a_fault_at_the_end_of_a_huge_batch_shows_on_the_board_itself() {
        let slide = spoilt(|before, moved| moved[1 << 16] = before[1 << 16]);
        assert_eq!(found(1, HUGE_LENGTH, &slide), Some((1 << 16, true)));
    }

    #[test]
    fn a_board_that_spoils_another_is_blamed() {
        let culprit = board(&with_tile(40).tiles());
        let slide = spoilt(|before, moved| {
            if before[1] == culprit {
                moved[0] = culprit;
            }
        });
        assert_eq!([found(40, 2, &slide), found(1, 2, &slide)], [Some((0, false)), None]);
    }

    #[test]
    fn a_fault_that_needs_the_board_to_be_the_only_one_of_its_kind_is_seen() {
        let has_high_tile = |it: &Board| it.tiles().as_flattened().iter().any(|&it| it > 1 << 20);
        let slide = spoilt(|before, moved| {
            if !before[..64].iter().any(has_high_tile) && has_high_tile(&before[64]) {
                moved[64] = before[64];
            }
        });
        assert_eq!([found(40, 65, &slide), found(1, 65, &slide)], [Some((64, true)), None]);
    }

    #[test]
    fn a_repeated_board_that_is_skipped_is_seen() {
        let slide = spoilt(|before, moved| {
            let repeats = (1..before.len()).filter(|&at| before[at] == before[at - 1]);
            repeats.for_each(|at| moved[at] = before[at]);
        });
        let wrong = among_relatives(&with_tile(1), &Entry::of(with_tile(1)), &slide);
        assert!(wrong.is_some_and(|wrong| wrong.is_own));
    }
}
