//! proptest: what must hold of the harness's own parts.

use gridcheck_simulations::tiles::input::Input;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::TestRunner;

use super::*;
use crate::strategy::Generated;

proptest! {
    #![proptest_config(config(24))]

    #[test]
    fn the_model_is_naive_modulo_2_to_the_32_on_long_walks(
        case in Generated(BOJ_23288),
        moves in 1_000_000..3_000_000_i32,
    ) {
        let input = case.input.with_moves(moves as u64);
        let (rows, cols, faces) = (input.rows as i32, input.cols as i32, gridcheck_naive::dice::FACES);
        let wrapped = gridcheck_naive::dice::total(rows, cols, moves, &input.cells, faces);
        prop_assert_eq!(dice::model::ExactWalks::new(&input).total(BOJ_23288.die, input.moves) as i32, wrapped);
    }
}

proptest! {
    #![proptest_config(config(500))]

    #[test]
    fn laps_give_the_total_of_single_moves(case in Generated(BOJ_23288)) {
        let mut model = dice::model::ExactWalks::new(&case.input);
        prop_assert_eq!(model.by_laps(BOJ_23288.die, case.input.moves), super::total(&case.input));
    }

    /// The tiles are raised until the largest is 2^62, where `naive` does not follow.
    #[test]
    fn the_model_moves_high_tiles_as_naive_moves_low_ones(case in Generated(BOJ_23796)) {
        let lines = case.input.lines.map(|line| line.map(|it| if it == 0 { 0 } else { it + 32 }));
        let raised = tiles::engines::oracle(&case.input).map(|row| row.map(|tile| tile << 32));
        prop_assert_eq!(tiles::engines::oracle(&Input { lines, ..case.input }), raised);
    }

    #[test]
    fn the_models_are_right_but_for_their_mistakes(board in Generated(BOJ_23796), map in Generated(BOJ_23288)) {
        let moved = tiles::mistakes::each_line(&board.input, tiles::mistakes::slide);
        prop_assert_eq!(moved, BOJ_23796.oracle(&board.input));
        let sizes = dice::regions::sizes(&map.input);
        let total = dice::mistakes::miscounted(&BOJ_23288, &map.input, |cell| sizes[cell] as usize);
        prop_assert_eq!(total, BOJ_23288.oracle(&map.input));
    }
}

fn is_legal<P: BuiltIn>(problem: &P, input: &P::Input) -> bool {
    read::input(problem, &file(problem.print(input)), &|_| {}).is_ok_and(|read| read == *input)
}

#[test]
fn any_bytes_make_a_legal_input() {
    for_each_problem!(|problem| {
        let result = TestRunner::new(config(500)).run(&vec(any::<u8>(), 0..200), |bytes| {
            prop_assert!(is_legal(problem, &problem.generate(&mut Draw::of_bytes(&bytes))));
            Ok(())
        });
        result.unwrap();
        assert!(problem.aimed().iter().all(|input| is_legal(problem, input)));
    });
}

#[test]
fn every_step_that_the_shrinker_may_take_is_legal() {
    fn steps_are_legal<P: BuiltIn>(problem: &P) {
        let result = TestRunner::new(config(12)).run(&Generated(*problem).no_shrink(), |case| {
            let input = &case.input;
            let passes =
                problem.passes(input).flat_map(|pass| pass.starting_at(0).flatten().take(150));
            let guess = |number| problem.guess_below(input, &mut Draw::seeded(0, number));
            for step in passes
                .chain((0..100).map(guess))
                .chain(problem.all_below(input).into_iter().flatten().take(100))
            {
                let taken = problem.rank(&step) < problem.rank(input);
                prop_assert!(!taken || is_legal(problem, &step), "{}", problem.print(&step));
            }
            Ok(())
        });
        result.unwrap();
    }
    for_each_problem!(|problem| steps_are_legal(problem));
    for_each_problem!(|problem| steps_are_legal(&problem.within(Bounds::Core)));
}
