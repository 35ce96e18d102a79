//! Exhaustive tests, for what fuzzing cannot see in branch-free code. `docs/fuzzing.md` says what
//! they prove. The long ones run with `cargo test --release`.

use std::collections::{HashMap, HashSet};
use std::thread;

use gridcheck_core::Direction;
use gridcheck_core::dice::{Die, Map};
use gridcheck_core::tiles::{Backend, Board};
use gridcheck_naive as naive;

const DICE: [(Die, [i32; 6]); 2] =
    [(Die::Standard, naive::dice::FACES), (Die::Mirrored, [1, 2, 6, 5, 4, 3])];

fn in_parallel(jobs: u64, work: impl Fn(u64) + Sync) {
    let threads = thread::available_parallelism().unwrap().get();
    thread::scope(|scope| {
        for first in 0..threads as u64 {
            let work = &work;
            scope.spawn(move || (first..jobs).step_by(threads).for_each(work));
        }
    });
}

fn digits<const N: usize>(number: u64) -> [u8; N] {
    std::array::from_fn(|place| (number / 9_u64.pow(place as u32) % 9) as u8)
}

/// Every line over empty and the eight tiles from 2^`lowest` up, in every direction.
fn every_line(lowest: u8) {
    const BATCH: u64 = 1001;
    // `naive` stops at 2^32, so it gets the same pattern in low tiles. Each 2^63 becomes a tile
    // unlike any other on its line, since those do not merge.
    let stand_in = |digit: u8, at: usize| match digit {
        0 => 0,
        8 if lowest == 56 => 1_i64 << (10 + at),
        _ => 1 << (digit + if lowest == 56 { 0 } else { lowest - 1 }),
    };
    let real = |tile: i64| match tile as u64 {
        low if lowest < 56 => low,
        low => low.min(256) << 55,
    };
    in_parallel(9_u64.pow(8).div_ceil(8 * BATCH), |batch| {
        let lines = |board: u64| -> [[i64; 8]; 8] {
            std::array::from_fn(|line| {
                let digits = digits::<8>(8 * (BATCH * batch + board) + line as u64);
                std::array::from_fn(|at| stand_in(digits[at], at))
            })
        };
        let rows: Vec<_> = (0..BATCH).map(lines).collect();
        let transposed =
            |it: &[[i64; 8]; 8]| std::array::from_fn(|row| std::array::from_fn(|col| it[col][row]));
        let columns: Vec<_> = rows.iter().map(transposed).collect();
        let board =
            |grid: &[[i64; 8]; 8]| Board::from_tiles(grid.map(|row| row.map(real))).unwrap();

        for (grids, moves) in [
            (rows, [(Direction::Left, "L"), (Direction::Right, "R")]),
            (columns, [(Direction::Up, "U"), (Direction::Down, "D")]),
        ] {
            let before: Vec<_> = grids.iter().map(board).collect();
            for (direction, key) in moves {
                let mut moved = grids.clone();
                moved.iter_mut().for_each(|grid| naive::tiles::slide(grid, key));
                let expected: Vec<_> = moved.iter().map(board).collect();
                for backend in Backend::available() {
                    let mut batch = before.clone();
                    backend.slide_all(&mut batch, direction);
                    for ((before, batched), expected) in before.iter().zip(batch).zip(&expected) {
                        let both = [batched, backend.slide(before, direction)];
                        assert_eq!(both, [*expected; 2], "{} {key} {before:?}", backend.name());
                    }
                }
            }
        }
    });
}

#[test]
#[cfg_attr(debug_assertions, ignore = "runs with --release")]
fn every_line_of_the_lowest_tiles() {
    every_line(1);
}

#[test]
#[cfg_attr(debug_assertions, ignore = "runs with --release")]
fn every_line_of_the_judges_highest_tiles() {
    every_line(23);
}

#[test]
#[cfg_attr(debug_assertions, ignore = "runs with --release")]
fn every_line_of_the_highest_tiles() {
    every_line(56);
}

#[test]
#[cfg_attr(debug_assertions, ignore = "runs with --release")]
fn every_map_of_up_to_six_cells() {
    for (rows, cols) in [(2, 2), (2, 3), (3, 2)] {
        in_parallel(9_u64.pow((rows * cols) as u32), |number| {
            let cells = &digits::<6>(number).map(|digit| digit + 1)[..rows * cols];
            for (die, faces) in DICE {
                let map = Map::new(rows, cols, cells).unwrap().with_die(die);
                for moves in [1, 2, 3, 4, 5, 6, 1000] {
                    let expected =
                        naive::dice::total(rows as i32, cols as i32, moves, cells, faces);
                    assert_eq!(
                        map.score(moves as u64),
                        expected as u128,
                        "{die:?} {rows} {cols} {moves} {cells:?}"
                    );
                }
            }
        });
    }
}

/// The die cannot be put in a state, only walked there. So this walks maps until it has seen every
/// orientation and heading land on every value, with and without a bounce before or after, and
/// holds each such move and the two after it to `naive`.
#[test]
fn every_state_meets_every_value_and_wall() {
    const ALL: usize = 24 * 4 * 9 * 2 * 2;
    for (die, faces) in DICE {
        let (mut seen, mut random) = (HashSet::new(), 1_u64);
        let mut next = |count: usize| {
            random = random.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            (random >> 33) as usize % count
        };
        for _ in 0..20_000 {
            let (rows, cols) = (2 + next(4), 2 + next(4));
            let cells: Vec<u8> = (0..rows * cols).map(|_| 1 + next(9) as u8).collect();
            let map = Map::new(rows, cols, &cells).unwrap().with_die(die);
            let steps: Vec<_> = map.steps().take(60).collect();
            let mut totals = HashMap::new();
            for (at, (step, following)) in steps.iter().zip(&steps[1..]).enumerate() {
                let (orientation, value) =
                    ((step.faces.top, step.faces.north), cells[step.row * cols + step.col]);
                let walls = [("before", step.bounced), ("after", following.bounced)];
                if walls
                    .map(|wall| seen.insert((orientation, step.heading, value, wall)))
                    .contains(&true)
                {
                    totals.extend((at..at + 4).map(|moves| (moves, map.score(moves as u64))));
                }
            }
            for (moves, total) in totals {
                let expected =
                    naive::dice::total(rows as i32, cols as i32, moves as i32, &cells, faces);
                assert_eq!(total, expected as u128, "{die:?} {rows} {cols} {moves} {cells:?}");
            }
        }
        assert_eq!(seen.len(), ALL, "{die:?}");
    }
}

/// The drivers stop at the number of moves that `naive` makes in a moment.
#[test]
#[cfg_attr(debug_assertions, ignore = "runs with --release")]
fn ten_moves_on_a_board_wider_than_a_vector() {
    const SIDE: usize = 17;
    let tiles: Vec<u64> =
        (0..SIDE * SIDE).map(|at| [0, 2, 2, 4, 8, 2, 4][at * at % 31 % 7]).collect();
    let rows = tiles.chunks(SIDE).map(|row| row.iter().map(|&it| it as i64).collect());
    let expected = gridcheck_naive::best_tile::best(&Vec::from_iter(rows), 10) as u64;
    for backend in Backend::available() {
        assert_eq!(backend.best_tile(SIDE, &tiles, 10), Ok(expected));
    }
}
