//! The die's own contract. The comparison with the oracle is in the harness.

use gridcheck_core::Direction::{Down, Left, Right, Up};
use gridcheck_core::dice::{Die, Faces, Map, Turn};

/// Cells with no pattern to them, from 1 to `values`.
fn scrambled_cells(count: usize, salt: usize, values: usize) -> Vec<u8> {
    (0..count).map(|at| ((at + salt) * (at + 3 * salt + 7) / 5 % values) as u8 + 1).collect()
}

fn scrambled(rows: usize, cols: usize, salt: usize) -> Map {
    Map::new(rows, cols, &scrambled_cells(rows * cols, salt, 9)).unwrap()
}

#[test]
fn a_walk_worked_out_by_hand() {
    let map = Map::new(2, 3, &[1, 4, 1, 4, 1, 1]).unwrap();
    let steps = map
        .steps()
        .map(|it| ((it.row, it.col), it.heading, it.bounced, it.faces.bottom, it.score, it.turn));
    let expected = [
        ((0, 1), Right, false, 3, 4, Turn::Anticlockwise),
        ((1, 1), Down, true, 5, 3, Turn::Clockwise),
        ((1, 0), Left, false, 6, 4, Turn::Clockwise),
        ((0, 0), Up, false, 3, 1, Turn::Clockwise),
        ((0, 1), Right, false, 5, 4, Turn::Clockwise),
    ];
    assert_eq!(steps.take(5).collect::<Vec<_>>(), expected);
    assert_eq!([0, 1, 5].map(|moves| map.score(moves)), [0, 4, 16]);
}

#[test]
fn the_two_dice_differ_in_north_and_south() {
    let first = |die| Map::new(2, 2, &[1, 3, 1, 1]).unwrap().with_die(die).steps().next().unwrap();
    let faces = Faces { top: 4, bottom: 3, north: 2, south: 5, east: 1, west: 6 };
    assert_eq!((first(Die::Standard).faces, first(Die::Standard).turn), (faces, Turn::Straight));
    assert_eq!(first(Die::Mirrored).faces, Faces { north: 5, south: 2, ..faces });
}

#[test]
fn every_step_tips_the_die_and_turns_by_the_rules() {
    for (salt, die) in (0..200).zip([Die::Standard, Die::Mirrored].into_iter().cycle()) {
        let steps: Vec<_> = scrambled(5, 6, salt).with_die(die).steps().take(300).collect();
        for (before, after) in steps.iter().zip(&steps[1..]) {
            let Faces { top, north, south, east, west, .. } = before.faces;
            let (tipped, leading) = match after.heading {
                Right => (east, after.faces.east),
                Left => (west, after.faces.west),
                Down => (south, after.faces.south),
                Up => (north, after.faces.north),
            };
            assert_eq!((after.faces.bottom, leading), (tipped, top));
            let quarter = |way| [Right, Down, Left, Up].iter().position(|&it| it == way).unwrap();
            let turned = [Turn::Straight, Turn::Clockwise, Turn::Straight, Turn::Anticlockwise];
            let by = (quarter(after.heading) + 4 + 2 * usize::from(after.bounced)
                - quarter(before.heading))
                % 4;
            assert!(by != 2 && turned[by] == before.turn);
        }
    }
}

#[test]
fn every_step_scores_its_region() {
    let touch = |a: usize, b: usize| (a / 5).abs_diff(b / 5) + (a % 5).abs_diff(b % 5) == 1;
    for salt in 0..200 {
        let cells = scrambled_cells(20, salt, 3 + salt % 7);
        let mut regions: Vec<usize> = (0..20).collect();
        for (a, b) in (0..400).map(|pair| (pair / 20, pair % 20)) {
            if touch(a, b) && cells[a] == cells[b] {
                let (kept, joined) = (regions[a], regions[b]);
                regions.iter_mut().filter(|it| **it == joined).for_each(|it| *it = kept);
            }
        }
        for step in Map::new(4, 5, &cells).unwrap().steps().take(100) {
            let at = 5 * step.row + step.col;
            let size = regions.iter().filter(|&&region| region == regions[at]).count();
            assert_eq!(step.score as usize, size * usize::from(cells[at]), "salt {salt}");
        }
    }
}

#[test]
fn skipping_cycles_changes_no_total() {
    for salt in 0..40 {
        let map = scrambled(2 + salt % 7, 2 + salt % 11, salt);
        let mut total = 0;
        for (moves, step) in (1..=700).zip(map.steps()) {
            total += u128::from(step.score);
            assert_eq!(map.score(moves), total, "salt {salt}, {moves} moves");
        }
    }
}

#[test]
fn the_largest_total_is_exact() {
    let map = Map::new(4096, 4096, &vec![9; 4096 * 4096]).unwrap();
    assert_eq!(map.score(u64::MAX), 9 * 4096 * 4096 * u128::from(u64::MAX));
}

#[test]
fn a_winding_region_needs_no_stack() {
    let side = 1001;
    let on_path = |at: usize| {
        (at / side).is_multiple_of(2) || at % side == (at / side / 2 + 1) % 2 * (side - 1)
    };
    let cells: Vec<u8> = (0..side * side).map(|at| if on_path(at) { 2 } else { 5 }).collect();
    assert_eq!(Map::new(side, side, &cells).unwrap().score(1), 2 * (501 * 1001 + 500));
}

#[test]
fn an_illegal_map_is_refused_with_the_cause() {
    let refusal = |rows, cols, cells: &[u8]| Map::new(rows, cols, cells).unwrap_err().to_string();
    assert_eq!(refusal(1, 2, &[1, 1]), "the map is 1×2: expected sides from 2 to 4096");
    assert_eq!(refusal(2, 4097, &[]), "the map is 2×4097: expected sides from 2 to 4096");
    assert!(refusal(usize::MAX, usize::MAX, &[]).contains("expected sides"));
    assert_eq!(refusal(2, 3, &[1; 5]), "a 2×3 map has 6 cells, not 5");
    assert_eq!(refusal(2, 3, &[1, 1, 1, 1, 1, 10]), "row 2, column 3 holds 10: expected 1 to 9");
    assert_eq!(refusal(2, 2, &[1, 0, 0, 1]), "row 1, column 2 holds 0: expected 1 to 9");
}
