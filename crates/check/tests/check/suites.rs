//! The suites that `gen` writes.

use std::collections::HashSet;

use super::*;

fn inputs<P: Simulation>(problem: &P, size: usize, seed: u64) -> Vec<P::Input> {
    let suite =
        gridcheck_check::suite::run(&harness(problem), size, seed, Jury::default(), &|_| {})
            .unwrap();
    suite.iter().map(|case| parse_exactly(problem, &case.input).unwrap()).collect()
}

#[test]
fn a_default_suite_catches_every_mistake_in_every_direction() {
    for_each_problem!(|problem| {
        let inputs = inputs(problem, 50, 0);
        assert_eq!(inputs.iter().collect::<HashSet<_>>().len(), 50);
        let directions: HashSet<_> = inputs.iter().map(|input| problem.direction(input)).collect();
        for model in problem.mistakes() {
            let wrong = |input: &&_| {
                model.variants.last().unwrap()(problem, input) != problem.oracle(input)
            };
            let caught: HashSet<_> =
                inputs.iter().filter(wrong).map(|input| problem.direction(input)).collect();
            assert_eq!(caught, directions, "{} {}", problem.judge().name, model.mistake.id);
        }
    });
}

#[test]
fn a_default_suite_reaches_both_ends_of_every_limit() {
    let maps = inputs(&BOJ_23288, 50, 0);
    for (rows, cols) in [(2, 2), (2, 20), (20, 2), (20, 20)] {
        assert!(maps.iter().any(|it| (it.rows, it.cols, it.moves) == (rows, cols, 1000)));
    }
    assert!(maps.iter().any(|it| it.moves == 1 && it.cells == [1; 4]));
    assert!(maps.iter().any(|it| it.moves == 1000 && it.cells == [9; 400]));

    let boards = inputs(&BOJ_23796, 50, 0);
    for lines in [[[0; 8]; 8], [[30; 8]; 8]] {
        assert_eq!(boards.iter().filter(|it| it.lines == lines).count(), 4);
    }
}

#[test]
fn the_seed_decides_the_suite() {
    assert!(inputs(&BOJ_23288, 40, 3) == inputs(&BOJ_23288, 40, 3));
    assert!(inputs(&BOJ_23288, 40, 3) != inputs(&BOJ_23288, 40, 4));
    assert_eq!([1, 7, 2500].map(|size| inputs(&BOJ_23796, size, 0).len()), [1, 7, 2500]);
}
