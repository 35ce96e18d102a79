//! proptest: what must hold of the harness's own parts.

use gridcheck_simulations::dice::input::Input as Map;
use gridcheck_simulations::tiles::input::Input as Board;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::TestRunner;

use super::*;

proptest! {
    #![proptest_config(config(24))]

    #[test]
    fn the_model_is_naive_modulo_2_to_the_32_on_long_walks(
        case in maps(),
        moves in 1_000_000..3_000_000_i32,
    ) {
        let input = case.input.get::<Map>().with_moves(moves as u64);
        let (rows, cols, faces) = (input.rows as i32, input.cols as i32, gridcheck_naive::dice::FACES);
        let wrapped = gridcheck_naive::dice::total(rows, cols, moves, &input.cells, faces);
        prop_assert_eq!(dice::model::ExactWalks::new(&input).total(BOJ_23288.die, input.moves) as i32, wrapped);
    }
}

proptest! {
    #![proptest_config(config(500))]

    #[test]
    fn laps_give_the_total_of_single_moves(case in maps()) {
        let map: &Map = case.input.get();
        let mut model = dice::model::ExactWalks::new(map);
        prop_assert_eq!(model.by_laps(BOJ_23288.die, map.moves), dice::engines::oracle(&BOJ_23288, map));
    }

    /// The tiles are raised until the largest is 2^62, where `naive` does not follow.
    #[test]
    fn the_model_moves_high_tiles_as_naive_moves_low_ones(case in boards()) {
        let board: &Board = case.input.get();
        let lines = board.lines.map(|line| line.map(|it| if it == 0 { 0 } else { it + 32 }));
        let raised = tiles::engines::oracle(board).map(|row| row.map(|tile| tile << 32));
        prop_assert_eq!(tiles::engines::oracle(&Board { lines, ..*board }), raised);
    }

    #[test]
    fn the_models_are_right_but_for_their_mistakes(board in boards(), map in maps()) {
        let moved = tiles::mistakes::each_line(board.input.get(), tiles::mistakes::slide);
        prop_assert_eq!(moved, BOJ_23796.oracle(board.input.get()));
        let sizes = dice::regions::sizes(map.input.get());
        let total = dice::mistakes::miscounted(&BOJ_23288, map.input.get(), |cell| sizes[cell] as usize);
        prop_assert_eq!(total, BOJ_23288.oracle(map.input.get()));
    }
}

fn is_legal(problem: &Harness, input: &Input) -> bool {
    problem.read(&file(problem.0.print(input)), &|_| {}).is_ok_and(|read| read == *input)
}

#[test]
fn any_bytes_make_a_legal_input() {
    for problem in Harness::all() {
        let result = TestRunner::new(config(500)).run(&vec(any::<u8>(), 0..200), |bytes| {
            prop_assert!(is_legal(&problem, &problem.0.generate(&mut Draw::of_bytes(&bytes))));
            Ok(())
        });
        result.unwrap();
        assert!(problem.0.aimed().iter().all(|input| is_legal(&problem, input)));
    }
}

#[test]
fn every_step_that_the_shrinker_may_take_is_legal() {
    for problem in Harness::all().flat_map(|it| [it.within(Bounds::Core), it]) {
        let domain = problem.domain();
        let cases = Generated(problem.0.clone()).no_shrink();
        let result = TestRunner::new(config(12)).run(&cases, |case| {
            let input = &case.input;
            let passes =
                domain.passes(input).flat_map(|pass| pass.starting_at(0).flatten().take(150));
            let guess = |number| domain.guess_below(input, &mut Draw::seeded(0, number));
            for step in passes
                .chain((0..100).map(guess))
                .chain(domain.all_below(input).into_iter().flatten().take(100))
            {
                let taken = domain.rank(&step) < domain.rank(input);
                prop_assert!(!taken || is_legal(&problem, &step), "{}", domain.print(&step));
            }
            Ok(())
        });
        result.unwrap();
    }
}
