//! The board's own contract. The comparison with the oracle is in the harness.

use gridcheck_core::Direction;
use gridcheck_core::tiles::{Backend, Board, slide_all};

const TOP: u64 = 1 << 63;

/// Lines from the wall, before and after a move.
const MOVES: [([u64; 8], [u64; 8]); 11] = [
    ([0; 8], [0; 8]),
    ([2, 2, 4, 0, 0, 0, 0, 0], [4, 4, 0, 0, 0, 0, 0, 0]),
    ([4, 2, 2, 0, 0, 0, 0, 8], [4, 4, 8, 0, 0, 0, 0, 0]),
    ([0, 0, 0, 0, 0, 2, 2, 2], [4, 2, 0, 0, 0, 0, 0, 0]),
    ([2; 8], [4, 4, 4, 4, 0, 0, 0, 0]),
    ([16, 0, 0, 0, 0, 0, 0, 16], [32, 0, 0, 0, 0, 0, 0, 0]),
    ([2, 4, 8, 16, 32, 64, 128, 256], [2, 4, 8, 16, 32, 64, 128, 256]),
    ([2, 4, 8, 16, 32, 64, 128, 128], [2, 4, 8, 16, 32, 64, 256, 0]),
    ([0, 1 << 30, 1 << 30, 0, 2, 0, 4, 0], [1 << 31, 2, 4, 0, 0, 0, 0, 0]),
    ([TOP / 2, TOP / 2, TOP, 0, TOP, 2, 0, 2], [TOP, TOP, TOP, 4, 0, 0, 0, 0]),
    ([TOP; 8], [TOP; 8]),
];

/// Eight of the lines from `first` on, laid out for a direction: before and after the move.
fn boards(first: usize, direction: Direction) -> (Board, Board) {
    let (mut before, mut after) = ([[0; 8]; 8], [[0; 8]; 8]);
    for (line, (from, to)) in MOVES.iter().cycle().skip(first).take(8).enumerate() {
        for depth in 0..8 {
            let (row, col) = match direction {
                Direction::Left => (line, depth),
                Direction::Right => (line, 7 - depth),
                Direction::Up => (depth, line),
                Direction::Down => (7 - depth, line),
            };
            (before[row][col], after[row][col]) = (from[depth], to[depth]);
        }
    }
    (Board::from_tiles(before).unwrap(), Board::from_tiles(after).unwrap())
}

#[test]
fn every_backend_makes_the_known_moves_in_batches_of_every_length() {
    for direction in Direction::ALL {
        for length in 0..20 {
            let (before, after): (Vec<_>, Vec<_>) =
                (0..length).map(|at| boards(at, direction)).unzip();
            for backend in Backend::available() {
                let mut batch = before.clone();
                backend.slide_all(&mut batch, direction);
                assert_eq!(batch, after, "{} {direction:?}", backend.name());
                assert!(before.iter().map(|it| backend.slide(it, direction)).eq(batch));
            }
            let mut batch = before.clone();
            slide_all(&mut batch, direction);
            assert_eq!(batch, after);
            assert!(before.iter().map(|board| board.slide(direction)).eq(after));
        }
    }
}

#[test]
fn every_tile_reads_back() {
    let tiles = std::array::from_fn(|row| std::array::from_fn(|col| (1 << (8 * row + col)) & !1));
    let board = Board::from_tiles(tiles).unwrap();
    assert_eq!(board.tiles(), tiles);
    assert!(format!("{board:?}").starts_with("Board([[0, 2, 4, "));
}

#[test]
fn boards_that_differ_anywhere_are_unequal() {
    let empty = Board::from_tiles([[0; 8]; 8]).unwrap();
    for (first, second) in (0..64 * 64).map(|pair| (pair / 64, pair % 64)) {
        let mut tiles = [[0; 8]; 8];
        (tiles[first / 8][first % 8], tiles[second / 8][second % 8]) = (2, 2);
        assert_ne!(Board::from_tiles(tiles).unwrap(), empty);
    }
}

#[test]
fn what_is_no_tile_is_refused_with_its_place() {
    for value in [1, 3, 6, 4095, TOP + 2, TOP + TOP / 2, u64::MAX] {
        let mut tiles = [[2; 8]; 8];
        (tiles[2][5], tiles[7][7]) = (value, value);
        let message = Board::from_tiles(tiles).unwrap_err().to_string();
        assert!(message.starts_with(&format!("row 3, column 6 holds {value}:")), "{message}");
    }
}

#[test]
fn the_backends_are_those_of_the_cpu() {
    let names = [
        Some("portable"),
        #[cfg(target_arch = "x86_64")]
        is_x86_feature_detected!("avx2").then_some("avx2"),
        #[cfg(target_arch = "x86_64")]
        is_x86_feature_detected!("avx512bw").then_some("avx512"),
    ];
    let names: Vec<_> = names.into_iter().flatten().collect();
    println!("backends that this CPU can run: {}", names.join(", "));
    assert_eq!(Backend::available().map(Backend::name).collect::<Vec<_>>(), names);
    #[allow(unused_mut, reason = "only on x86-64")]
    let mut best = names[names.len() - 1];
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("sse4a") && !is_x86_feature_detected!("avx512vp2intersect") {
        best = if best == "avx512" { "avx2" } else { best };
    }
    assert_eq!(Backend::best().name(), best);
    assert!(names.iter().all(|&name| Backend::named(name).unwrap().name() == name));
    assert!(Backend::named("neon").is_none());
}
