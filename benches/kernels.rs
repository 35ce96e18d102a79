//! The timings within one process, through the public API. `scripts/bench` turns them into ratios.
//!
//! Every benchmark checks the answers that it times.

use std::hint::black_box;
use std::num::NonZero;
use std::time::{Duration, Instant};

use criterion::{Criterion, SamplingMode, Throughput};
use gridcheck_core::Direction;
use gridcheck_core::best_tile::best_tile;
use gridcheck_core::dice::Map;
use gridcheck_core::tiles::{Backend, Board};
use gridcheck_harness::{Harness, Search, Verdict};
use gridcheck_naive as naive;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

/// With fewer, the branch predictor learns the pool and flatters branchy code.
const POOL: usize = 16_384;
const KEYS: [&str; 4] = ["U", "D", "L", "R"];

/// Times `work` on a fresh copy of `input`, and holds what it leaves to `is_right`.
fn time<T: Clone>(
    criterion: &mut Criterion,
    (name, items): (&str, usize),
    input: &T,
    work: impl Fn(&mut T),
    is_right: impl Fn(&T) -> bool,
) {
    let mut group = criterion.benchmark_group(name);
    group.sampling_mode(SamplingMode::Flat).throughput(Throughput::Elements(items as u64));
    group.bench_function("time", |bencher| {
        let mut copy = input.clone();
        bencher.iter_custom(|rounds| {
            let mut spent = Duration::ZERO;
            for _ in 0..rounds {
                copy.clone_from(input);
                let started = Instant::now();
                work(black_box(&mut copy));
                spent += started.elapsed();
            }
            assert!(is_right(&copy), "{name} gave a wrong answer");
            spent
        });
    });
}

fn to_boards(grids: &[[[i64; 8]; 8]]) -> Vec<Board> {
    grids
        .iter()
        .map(|grid| Board::from_tiles(grid.map(|row| row.map(|it| it as u64))).unwrap())
        .collect()
}

fn boards(criterion: &mut Criterion, random: &mut Xoshiro256PlusPlus) {
    let mut cell = || [0, 0, 2, 4, 8, 16][random.random_range(0..6)];
    let grids: Vec<[[i64; 8]; 8]> =
        (0..POOL).map(|_| [(); 8].map(|()| [(); 8].map(|()| cell()))).collect();
    let boards = to_boards(&grids);
    let mixed: Vec<usize> = (0..POOL).map(|_| random.random_range(0..4)).collect();

    let empty = to_boards(&vec![[[0; 8]; 8]; POOL]);
    time(criterion, ("copy", POOL), &empty, |to| to.copy_from_slice(&boards), |to| *to == boards);
    for way in 0..=4 {
        let (name, ways) =
            KEYS.get(way).map_or(("mixed", mixed.clone()), |key| (key, vec![way; POOL]));
        let by_naive = |grids: &mut Vec<[[i64; 8]; 8]>| {
            grids
                .iter_mut()
                .zip(&ways)
                .for_each(|(grid, &way)| naive::tiles::slide(grid, KEYS[way]));
        };
        let mut moved = grids.clone();
        by_naive(&mut moved);
        let expected = to_boards(&moved);
        let is_right = |boards: &Vec<Board>| *boards == expected;
        time(criterion, (&format!("naive-{name}"), POOL), &grids, by_naive, |it| *it == moved);

        if let Some(&direction) = Direction::ALL.get(way) {
            for backend in Backend::available() {
                let slide_all = |boards: &mut Vec<Board>| backend.slide_all(boards, direction);
                time(
                    criterion,
                    (&format!("{}-{name}", backend.name()), POOL),
                    &boards,
                    slide_all,
                    is_right,
                );
            }
        } else {
            let one_by_one = |boards: &mut Vec<Board>| {
                boards
                    .iter_mut()
                    .zip(&ways)
                    .for_each(|(it, &way)| *it = it.slide(Direction::ALL[way]));
            };
            time(criterion, ("single", POOL), &boards, one_by_one, is_right);
        }
    }
}

fn maps(criterion: &mut Criterion, random: &mut Xoshiro256PlusPlus) {
    const MAPS: usize = POOL / 8;
    let maps: Vec<Vec<u8>> =
        (0..MAPS).map(|_| (0..400).map(|_| random.random_range(1..=9)).collect()).collect();
    let by_naive =
        |cells: &[u8]| naive::dice::total(20, 20, 1000, cells, naive::dice::FACES) as u128;
    let by_core = |cells: &[u8], moves| Map::new(20, 20, cells).unwrap().score(moves);
    let mut time_maps = |name, solve: &dyn Fn(&[u8]) -> u128, expected: &dyn Fn(&[u8]) -> u128| {
        let expected: Vec<u128> = maps.iter().map(|cells| expected(cells)).collect();
        let work = |totals: &mut Vec<u128>| {
            totals.iter_mut().zip(&maps).for_each(|(total, cells)| *total = solve(cells))
        };
        time(criterion, (name, MAPS), &vec![0; MAPS], work, |totals| *totals == expected);
    };
    time_maps("die-naive", &by_naive, &|cells| by_core(cells, 1000));
    time_maps("die-core", &|cells| by_core(cells, 1000), &by_naive);
    time_maps("die-far", &|cells| by_core(cells, 10_u64.pow(18)), &|cells| {
        extrapolated(cells, 10_u128.pow(18))
    });
}

/// A total found without the cycle detection of `score`: from a list of every step until one repeats.
fn extrapolated(cells: &[u8], moves: u128) -> u128 {
    let (mut first_seen, mut totals) = (std::collections::HashMap::new(), vec![0]);
    for step in Map::new(20, 20, cells).unwrap().steps() {
        totals.push(totals[totals.len() - 1] + u128::from(step.score));
        let (now, state) =
            (totals.len() - 1, (step.row, step.col, step.heading, step.faces.top, step.faces.east));
        if let Some(then) = first_seen.insert(state, now) {
            let (left, length) = (moves - then as u128, (now - then) as u128);
            return left / length * (totals[now] - totals[then])
                + totals[then + (left % length) as usize];
        }
    }
    unreachable!("the steps have no end")
}

/// The search that a careful contestant writes: it skips moves that change nothing, and branches
/// that cannot beat the best so far. It allocates nothing, and works in bytes.
fn scalar_search(side: usize, board: &[u8; 400], top: u8, moves: u8, best: &mut u8) {
    *best = top.max(*best);
    let (last, mut moved) = (side as isize - 1, [0; 400]);
    let pitch = last + 1;
    for (first, step, stride) in
        [(0, 1, pitch), (last, -1, pitch), (0, pitch, 1), (last * pitch, -pitch, 1)]
    {
        if top + moves <= *best {
            return;
        }
        moved[..side * side].fill(0);
        let mut moved_top = top;
        for line in 0..=last {
            let cell = |depth: isize| (first + line * stride + depth * step) as usize;
            let (mut size, mut waiting) = (0, 0);
            for tile in (0..=last).map(|depth| board[cell(depth)]).filter(|&tile| tile != 0) {
                if tile == waiting {
                    (moved[cell(size - 1)], waiting) = (tile + 1, 0);
                    moved_top = moved_top.max(tile + 1);
                } else {
                    (moved[cell(size)], waiting, size) = (tile, tile, size + 1);
                }
            }
        }
        if moved[..side * side] != board[..side * side] {
            scalar_search(side, &moved, moved_top, moves - 1, best);
        }
    }
}

/// Random boards, 30% empty, with the judge's tiles and five moves.
fn best_tiles(criterion: &mut Criterion, random: &mut Xoshiro256PlusPlus) {
    for (side, count) in [(20, 48), (8, 128), (4, 1024), (3, 2048), (2, 4096), (1, 4096)] {
        let mut cell = || u64::from(random.random_bool(0.7)) << random.random_range(1..=10);
        let boards: Vec<Vec<u64>> =
            (0..count).map(|_| (0..side * side).map(|_| cell()).collect()).collect();
        let by_naive = |tiles: &[u64]| {
            let rows = tiles.chunks(side).map(|row| row.iter().map(|&it| it as i64).collect());
            naive::best_tile::best(&Vec::from_iter(rows), 5) as u64
        };
        let by_scalar = |tiles: &[u64]| {
            let (mut board, mut best) = ([0; 400], 0);
            board.iter_mut().zip(tiles).for_each(|(cell, tile)| *cell = (tile | 1).ilog2() as u8);
            let top = board[..tiles.len()].iter().copied().max().unwrap();
            scalar_search(side, &board, top, 5, &mut best);
            (1 << best) & !1
        };
        let expected: Vec<u64> = boards.iter().map(|tiles| by_naive(tiles)).collect();
        let mut time_boards = |name: &str, solve: &dyn Fn(&[u64]) -> u64| {
            let work = |found: &mut Vec<u64>| {
                found.iter_mut().zip(&boards).for_each(|(best, tiles)| *best = solve(tiles))
            };
            let name = format!("best-{side}-{name}");
            time(criterion, (&name, count), &vec![0; count], work, |it| *it == expected);
        };
        time_boards("scalar", &by_scalar);
        time_boards("core", &|tiles| best_tile(side, tiles, 5).unwrap());
        if side == 20 {
            time_boards("naive", &by_naive);
            for backend in Backend::available() {
                time_boards(backend.name(), &|tiles| backend.best_tile(side, tiles, 5).unwrap());
            }
        }
    }
}

fn comparisons(criterion: &mut Criterion) {
    // With fewer cases, starting the second thread is a visible part of the time.
    for (problem, cases) in [("23796", POOL / 4), ("23288", POOL / 16)] {
        let (harness, mut search) =
            (Harness::named(problem).unwrap(), Search::new(cases as u64, 1));
        for threads in [1, 2] {
            search.threads = NonZero::new(threads).unwrap();
            let compare = |verdict: &mut Verdict| {
                *verdict = harness.compare(&search, None, &|_| {}).unwrap().verdict;
            };
            let name = format!("compare-{problem}-{threads}");
            time(criterion, (&name, cases), &Verdict::Flaky, compare, |it| *it == Verdict::Pass);
        }
    }
}

fn main() {
    let brief = Criterion::default().warm_up_time(Duration::from_millis(100)).sample_size(10);
    let mut criterion = brief.measurement_time(Duration::from_millis(400)).configure_from_args();
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    boards(&mut criterion, &mut random);
    maps(&mut criterion, &mut random);
    best_tiles(&mut criterion, &mut random);
    comparisons(&mut criterion);
}
