//! Faults that are in no catalogue. Each test says why its size is the least possible.

use std::cmp::Ordering::Equal;

use gridcheck_simulations::dice::input::Input as Map;
use gridcheck_simulations::tiles::input::Way;
use gridcheck_simulations::tiles::mistakes::{each_line, slide};

use super::*;
use gridcheck_engine::investigate::investigate;
use gridcheck_engine::trials::Trials;

/// Holds `check` to the size, and the shrinker too from other starting points.
fn shrinks_to<P: Simulation>(
    problem: &'static P,
    size: [u128; 3],
    fault: impl Fn(&P::Input) -> String + Sync,
) {
    let report = check(problem, &fault);
    assert_eq!(size_of_example(problem, &report), size, "{}", report.explanation());
    assert_eq!(report.mistake.map(|it| it.id), None);

    let program = pretend(problem, &fault);
    let harness = harness(problem);
    let examiner = Examiner::new(&harness, Jury::default());
    let mut subject = examiner.subject(Candidate::Program(&program, Mode::Quick));
    subject.budget = subject.budget.limited(None, Some(3000));
    let inputs = (0..100_000).map(|number| AnyInput::new(generated(problem, 2, number)));
    let failures =
        inputs.filter_map(|it| Some(((subject.trial)(&it).unwrap().failure()?.clone(), it)));
    for (failure, input) in failures.take(6) {
        let report = investigate(Trials::new(harness.domain(), &subject), input, failure, &|_| {})
            .unwrap()
            .into();
        assert_eq!(size_of_example(problem, &report), size, "{}", report.explanation());
    }
}

fn total_unless(wrong: bool, input: &Map) -> String {
    format!("{}\n", total(input) + u128::from(wrong))
}

fn walk(input: &Map) -> impl Iterator<Item = dice::walk::Move> {
    dice::walk::moves(input, BOJ_23288.die, None)
}

/// It takes two tiles to merge, and they must be 4096.
#[test]
fn one_value_that_does_not_merge() {
    shrinks_to(&BOJ_23796, [2, 8192, 0], |input| {
        each_line(input, |line| {
            let apart =
                line.iter().zip(1..).map(|(&tile, at)| if tile == 4096 { -at } else { tile });
            slide(apart.collect())
                .into_iter()
                .map(|tile| if tile < 0 { 4096 } else { tile })
                .collect()
        })
    });
}

/// One tile shows it, in the right place.
#[test]
fn one_cell_that_is_not_read_in_one_direction() {
    shrinks_to(&BOJ_23796, [1, 2, 0], |input| {
        let mut misread = *input;
        if input.way == Way::Down {
            misread.lines[5][6] = 0;
        }
        each_line(&misread, slide)
    });
}

/// A fourth merge takes eight tiles.
#[test]
fn at_most_three_merges_in_a_line() {
    shrinks_to(&BOJ_23796, [8, 16, 0], |input| {
        each_line(input, |line| {
            let merged = slide(line.clone());
            let all_merge = !line.contains(&0) && merged.len() == 4;
            if all_merge { [&merged[..3], &line[6..]].concat() } else { merged }
        })
    });
}

/// Exponents compared in four bits: the least two different tiles that look equal are 2 and 2^17.
#[test]
fn tiles_compared_by_too_few_bits() {
    shrinks_to(&BOJ_23796, [2, 2 + (1 << 17), 0], |input| {
        each_line(input, |line| {
            let mut tiles: Vec<_> = line.into_iter().filter(|&tile| tile != 0).collect();
            for at in 1..tiles.len() {
                if tiles[at].ilog2() % 16 == tiles[at - 1].ilog2() % 16 {
                    tiles[at] = tiles[at - 1];
                }
            }
            slide(tiles)
        })
    });
}

/// 65 cells are needed, and 5×13 has exactly that.
#[test]
fn a_queue_of_64_cells() {
    shrinks_to(&BOJ_23288, [65, 1, 65], |input| {
        let sizes = dice::regions::sizes(input);
        dice::mistakes::miscounted(&BOJ_23288, input, |cell| sizes[cell].min(64) as usize)
    });
}

/// The least map does, with the one K.
#[test]
fn one_number_of_moves() {
    shrinks_to(&BOJ_23288, [4, 777, 4], |input| total_unless(input.moves == 777, input));
}

/// No other shape fails, and the least contents do.
#[test]
fn one_shape() {
    shrinks_to(&BOJ_23288, [7 * 13, 1, 7 * 13], |input| {
        total_unless((input.rows, input.cols) == (7, 13), input)
    });
}

/// The first move lands on one cell, which must be 9.
#[test]
fn one_cell_value() {
    shrinks_to(&BOJ_23288, [4, 1, 12], |input| {
        total_unless(walk(input).any(|step| input.at(step.row, step.col) == 9), input)
    });
}

/// Here the minimum is found by trying every 2×2 input in order.
#[test]
fn a_bounce_on_one_wall_with_one_face_below() {
    let is_wrong = |input: &Map| walk(input).any(|step| step.wall() == Some(1) && step.bottom == 6);
    let bound = Map::from_fn((2, 2), 9, |_, _| 1);
    let failing = BOJ_23288.all_below(&bound).unwrap().filter(is_wrong);
    let least = failing.map(|input| BOJ_23288.rank(&input).size).min().unwrap();
    shrinks_to(&BOJ_23288, least, |input| total_unless(is_wrong(input), input));
}

#[test]
fn everything_below_an_input_is_counted_once() {
    let two_tiles = super::parse(&BOJ_23796, &super::board(&["2 4"], "L"), Bounds::Judge);
    assert_eq!(BOJ_23796.all_below(&two_tiles).unwrap().count(), 4 * (1 + 64 * 30 + 64 * 63 / 2));
    let three_moves = Map { rows: 2, cols: 2, moves: 3, cells: vec![1, 1, 1, 3] };
    assert_eq!(BOJ_23288.all_below(&three_moves).unwrap().count(), 2 * 9 * 9 * 9 * 9 + 1 + 4);
}

/// A die whose roll one way tips it another way, everywhere or only after a bounce.
fn mistipped(input: &Map, [way, tipped]: [usize; 2], only_bounces: bool) -> String {
    let (sizes, mut total) = (dice::regions::sizes(input), 0);
    let mut last = dice::walk::Move::start(BOJ_23288.die);
    for _ in 0..input.moves {
        let mut step = last.rolled(input.rows, input.cols, None);
        if step.heading == way && (step.bounced || !only_bounces) {
            let elsewhere =
                dice::walk::Move { row: 1, col: 1, heading: tipped, turn: Equal, ..last };
            let dice::walk::Move { bottom, east, south, .. } = elsewhere.rolled(3, 3, None);
            step = dice::walk::Move { bottom, east, south, ..step };
        }
        step.turn = step.bottom.cmp(&input.at(step.row, step.col));
        total += usize::from(input.at(step.row, step.col))
            * sizes[step.row * input.cols + step.col] as usize;
        last = step;
    }
    format!("{total}\n")
}

/// These need up to several moves of one particular course. The least number of moves is found by
/// trying every 2×2 map.
#[test]
fn every_wrong_tip_that_shows_on_four_cells() {
    let maps: Vec<_> = BOJ_23288.all_below(&Map::from_fn((2, 2), 2, |_, _| 1)).unwrap().collect();
    let mut examined = 0;
    for (fault, only_bounces) in (0..32).map(|number| ([number % 4, number / 4 % 4], number >= 16))
    {
        let answer = |input: &Map| mistipped(input, fault, only_bounces);
        let is_wrong = |input: Map| answer(&input) != total_unless(false, &input);
        let shows = |&moves: &u64| maps.iter().any(|map| is_wrong(map.with_moves(moves)));
        if let Some(least) = (1..=8).filter(|_| fault[0] != fault[1]).find(shows) {
            let size = size_of_example(&BOJ_23288, &check(&BOJ_23288, answer));
            assert_eq!(size[..2], [4, least.into()], "{fault:?} {only_bounces}");
            examined += 1;
        }
    }
    assert!(examined >= 20, "{examined}");
}
