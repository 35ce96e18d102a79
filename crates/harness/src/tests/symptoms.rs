//! Every wrong board gets a symptom, and each is held to a definition written apart from it.

use gridcheck_simulations::tiles::input::{Input, WAYS};
use proptest::collection::vec;
use proptest::prelude::*;

use super::*;

type Rows = Vec<Vec<i64>>;

fn rows(text: &str) -> Rows {
    text.lines().take(8).map(|line| line.split(' ').flat_map(str::parse).collect()).collect()
}

fn transposed(rows: &Rows) -> Rows {
    (0..8).map(|col| rows.iter().map(|row| row[col]).collect()).collect()
}

fn mirrored(rows: &Rows) -> Rows {
    rows.iter().map(|row| row.iter().rev().copied().collect()).collect()
}

/// The rows or columns, each from the wall that the board moves to.
fn lines(input: &Input, rows: &Rows) -> Rows {
    match input.way.name() {
        "left" => rows.clone(),
        "right" => mirrored(rows),
        "up" => transposed(rows),
        _ => mirrored(&transposed(rows)),
    }
}

fn is_true(id: &str, detail: &str, input: &Input, actual: &Rows) -> bool {
    let (before, right) = (rows(&grid(input.tiles())), rows(&BOJ_23796.oracle(input)));
    let numbers = Vec::from_iter(detail.split([' ', ',']).flat_map(str::parse::<usize>));
    let sum = |rows: &Rows| rows.concat().iter().sum::<i64>();
    let tiles = |rows: &Rows| {
        let mut line = lines(input, rows).swap_remove(numbers[0] - 1);
        line.retain(|&cell| cell != 0);
        line
    };
    let gained = || tiles(actual).iter().sum::<i64>() - tiles(&before).iter().sum::<i64>();
    let cell = || actual[numbers[0] - 1][numbers[1] - 1];
    match id {
        "unchanged" => *actual == before,
        "wrong-direction" => WAYS.into_iter().any(|way| {
            detail.contains(way.name()) && *actual == rows(&BOJ_23796.oracle(&input.moved(way)))
        }),
        "turned" => {
            let turned = std::iter::successors(Some(right), |it| Some(mirrored(&transposed(it))));
            turned.take(4).any(|it| it == *actual || mirrored(&it) == *actual)
        }
        "not-a-tile" => cell() != 0 && (1..63).all(|exponent| cell() != 1 << exponent),
        "gap-left" => {
            let mut marked = actual.clone();
            marked[numbers[0] - 1][numbers[1] - 1] = i64::MIN;
            let has_tile_behind = |line: &Vec<i64>| {
                line.iter().skip_while(|&&it| it != i64::MIN).skip(1).any(|&it| it != 0)
            };
            cell() == 0 && lines(input, &marked).iter().any(has_tile_behind)
        }
        "tile-lost" => sum(actual) < sum(&before) && gained() < 0,
        "tile-invented" => sum(actual) > sum(&before) && gained() > 0,
        "extra-merge" => gained() == 0 && tiles(actual).len() < tiles(&right).len(),
        "pair-not-merged" => gained() == 0 && tiles(actual).len() > tiles(&right).len(),
        "misplaced" => {
            tiles(actual) != tiles(&right) && (gained() == 0 || sum(actual) == sum(&before))
        }
        _ => false,
    }
}

proptest! {
    #![proptest_config(config(3000))]

    #[test]
    fn every_wrong_board_has_a_symptom_and_each_is_true(
        case in boards(),
        start in 0..20_usize,
        edits in vec((0..5, 0..64_usize, 0..64_usize), 0..3),
    ) {
        let input: &Input = case.input.get();
        let right = rows(&BOJ_23796.oracle(input));
        let mut starts = vec![rows(&grid(input.tiles())), transposed(&right), mirrored(&right)];
        starts.extend(WAYS.map(|way| rows(&BOJ_23796.oracle(&input.moved(way)))));
        starts.extend(BOJ_23796.mistakes().map(|it| rows(&it.variants[0](&BOJ_23796, input))));
        let mut cells = starts.get(start).unwrap_or(&right).concat();
        for (kind, at, other) in edits {
            match kind {
                0 => cells.swap(at, other),
                1 => cells.swap(at, at ^ 1),
                2 => cells[at] = cells[other],
                3 => cells[at] = other as i64 - 2,
                _ => (cells[at], cells[at ^ 1]) = (cells[at] + cells[at ^ 1], 0),
            }
        }
        let actual = Vec::from_iter(cells.chunks(8).map(<[i64]>::to_vec));
        let symptoms = BOJ_23796.symptoms(input, &grid(&actual));
        prop_assert!(actual == right || !symptoms.is_empty(), "{:?}", actual);
        for symptom in symptoms.iter().filter(|_| actual != right) {
            prop_assert!(is_true(symptom.id, &symptom.detail, input, &actual), "{} {:?}", symptom.detail, actual);
        }
    }

    #[test]
    fn what_is_no_board_has_a_bad_format(case in boards(), output in "[0-9a\\[, \n]{0,100}") {
        let ids = Vec::from_iter(BOJ_23796.symptoms(case.input.get(), &output).iter().map(|it| it.id));
        prop_assert_eq!(ids, ["bad-format"]);
    }
}
