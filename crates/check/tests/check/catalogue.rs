//! The catalogued mistakes: each is modelled as described, found, shrunk to its minimum and named.

use gridcheck_simulations::tiles::input::WAYS;

use super::*;

/// The id, a smallest input's first row and direction, and that row as it should be and as it is.
const ON_THE_BOARD: [[&str; 5]; 9] = [
    ["merge-twice", "2 2 4", "L", "4 4", "8"],
    ["merge-cascade", "4 2 2", "L", "4 4", "8"],
    ["merge-far-end", "2 2 2", "L", "4 2", "2 4"],
    ["one-merge-per-line", "2 2 2 2", "L", "4 4", "4 2 2"],
    ["no-merge-across-gap", "2 0 2", "L", "4", "2 2"],
    ["gap-after-merge", "2 2 2", "L", "4 2", "4 0 2"],
    ["last-tile-repeated", "2 2", "L", "4", "4 2"],
    ["int-overflow", "1073741824 1073741824", "L", "2147483648", "-2147483648"],
    ["axes-swapped", "0 2", "U", "0 2", "2 0"],
];

/// The id, a smallest input, and its right and wrong totals.
const WITH_THE_DIE: [[&str; 4]; 11] = [
    ["bounce-not-kept", "2 3 3\n1 4 1\n1 1 2", "10", "9"],
    ["roll-before-bounce", "2 2 3\n1 3\n1 2", "7", "8"],
    ["bounce-loses-move", "2 2 2\n1 3\n1 2", "5", "6"],
    ["turn-swapped", "2 3 3\n1 1 1\n1 1 2", "15", "12"],
    ["mirrored-die", "2 2 3\n1 1\n2 2", "10", "8"],
    ["west-rolls-east", "2 2 3\n1 3\n1 2", "7", "8"],
    ["top-face-compared", "2 2 2\n1 3\n1 3", "8", "12"],
    ["rows-bounded-by-m", "3 2 1\n1 1\n1 1\n1 1", "6", "4"],
    ["visited-not-reset", "2 2 2\n1 1\n1 1", "8", "5"],
    ["start-counted-twice", "2 2 1\n1 1\n1 1", "4", "5"],
    ["score-rays", "2 2 1\n1 1\n1 1", "4", "3"],
];

/// Calls a function with each mistake's problem, id, smallest input, right and wrong output.
macro_rules! for_each_mistake {
    ($function:ident $(, $more:expr)?) => {
        for [id, row, key, right, wrong] in ON_THE_BOARD {
            let output = |row| board(&[row], "");
            $function(&BOJ_23796, id, [&board(&[row], key), &output(right), &output(wrong)] $(, $more)?);
        }
        for [id, input, right, wrong] in WITH_THE_DIE {
            $function(&BOJ_23288, id, [input, right, wrong] $(, $more)?);
        }
    };
}

#[test]
fn each_model_gives_the_catalogued_wrong_answer() {
    fn gives<P: Simulation>(problem: &P, id: &str, [input, right, wrong]: [&str; 3]) {
        let input = parse(problem, input, Bounds::Judge);
        assert_eq!(problem.oracle(&input).trim(), right.trim(), "{id}");
        for variant in problem.mistakes().find(|model| model.mistake.id == id).unwrap().variants {
            assert_eq!(variant(problem, &input).trim(), wrong.trim(), "{id}");
        }
    }
    for_each_mistake!(gives);
    assert_eq!((BOJ_23796.mistakes().count(), BOJ_23288.mistakes().count()), (9, 11));
}

fn is_minimized<P: Simulation>(problem: &P, id: &str, [smallest, ..]: [&str; 3], seeds: u64) {
    let size = problem.rank(&parse(problem, smallest, Bounds::Judge)).size;
    for seed in 0..seeds {
        let report = compare(problem, &Search::new(10_000, seed), Some(id));
        assert_eq!(size_of_example(problem, &report), size, "{id}, seed {seed}");
        assert_eq!(report.mistake.map(|mistake| mistake.id), Some(id), "seed {seed}");
    }
}

#[test]
fn compare_finds_names_and_minimizes_each_planted_mistake() {
    for_each_mistake!(is_minimized, 1);
}

#[test]
#[ignore = "a hundred seeds take minutes"]
fn nightly_compare_does_so_from_any_seed() {
    for_each_mistake!(is_minimized, 100);
}

#[test]
fn check_needs_at_most_20_cases_and_150_runs() {
    fn is_quick<P: Simulation>(problem: &'static P, id: &str, [smallest, ..]: [&str; 3]) {
        let size = problem.rank(&parse(problem, smallest, Bounds::Judge)).size;
        for variant in problem.mistakes().find(|model| model.mistake.id == id).unwrap().variants {
            let report = check(problem, |input| variant(problem, input));
            assert!(report.cases <= 20 && report.runs <= 145, "{id}: {report:?}");
            assert_eq!(report.mistake.map(|mistake| mistake.id), Some(id));
            assert_eq!(size_of_example(problem, &report), size, "{id}");
        }
    }
    for_each_mistake!(is_quick);
}

#[test]
fn a_mistake_in_one_direction_is_named_with_that_direction() {
    for model in BOJ_23796.mistakes() {
        let variant = model.variants.last().unwrap();
        for way in WAYS {
            let report = check(&BOJ_23796, |input| match input.way == way {
                true => variant(&BOJ_23796, input),
                false => BOJ_23796.oracle(input),
            });
            assert_eq!(report.mistake.map(|mistake| mistake.id), Some(model.mistake.id));
            assert_eq!(report.directions, [way.name()]);
            assert!(report.cases <= 20 && report.runs <= 145, "{report:?}");
        }
    }
}

#[test]
fn the_aimed_inputs_tell_every_two_mistakes_apart_in_every_direction() {
    fn are_apart<P: Simulation>(problem: &P) {
        let aimed = problem.aimed();
        let models = problem
            .mistakes()
            .flat_map(|model| model.variants.iter().map(|it| (model.mistake.id, it)));
        let models: Vec<_> = models.collect();
        for direction in aimed.iter().take(4).map(|input| problem.direction(input)) {
            let inputs = || aimed.iter().filter(|input| problem.direction(input) == direction);
            let outputs = models
                .iter()
                .map(|(id, variant)| (id, Vec::from_iter(inputs().map(|it| variant(problem, it)))));
            let outputs: Vec<_> = outputs.collect();
            for (one, first) in &outputs {
                let twin = outputs.iter().find(|(other, second)| one != other && first == second);
                assert!(twin.is_none(), "{}: {one} and {}", problem.judge().name, twin.unwrap().0);
            }
        }
    }
    for_each_problem!(|problem| are_apart(problem));
}

#[test]
fn siblings_name_the_mistakes_that_their_limits_allow() {
    for_each_problem!(|problem| {
        // The other three have tests of their own.
        for model in problem.mistakes().filter(|_| !problem.judge().name.starts_with("boj-")) {
            let report = check(problem, |input| model.variants[0](problem, input));
            let named = report.mistake.map(|mistake| mistake.id);
            assert_eq!(named, Some(model.mistake.id), "{}", problem.judge().name);
        }
    });
    let count = |name| Harness::named(name).unwrap().mistakes().len();
    assert_eq!(["kattis-2048", "codetree-2048", "codetree-cube"].map(count), [8, 8, 10]);
}

#[test]
fn a_second_mistake_in_other_directions_hides_neither() {
    let variant = |at: usize| BOJ_23796.mistakes().nth(at).unwrap().variants[0];
    let report = check(&BOJ_23796, |input| {
        variant(if input.way.is_vertical() { 0 } else { 2 })(&BOJ_23796, input)
    });
    let both = "Moving left and right: merge-far-end; up and down: merge-twice.";
    assert_eq!(report.reasons.last().unwrap(), both);
    assert_eq!(report.directions.len(), 2);
}

#[test]
fn two_mistakes_in_one_direction_get_a_symptom_and_no_name() {
    let variant = |at: usize| BOJ_23796.mistakes().nth(at).unwrap().variants[0];
    let report = check(&BOJ_23796, |input| {
        variant(if input.lines[0][0] == 0 { 0 } else { 2 })(&BOJ_23796, input)
    });
    assert!(report.mistake.is_none() && !report.symptoms.is_empty(), "{report:?}");
}
