//! Baekjoon 12100 and its mistakes.

use super::*;

#[test]
#[ignore = "a long matrix"]
fn nightly_compare_finds_shrinks_and_names_each_planted_mistake() {
    for id in BOJ_12100.mistakes().map(|model| model.mistake.id) {
        let report = compare(&BOJ_12100, &Search::new(2000, 1), Some(id));
        assert_eq!(report.mistake.map(|mistake| mistake.id), Some(id));
        let input = report.example.unwrap().input;
        let tiles = input.split_whitespace().skip(1).filter(|&it| it != "0").count();
        assert!(tiles <= 12 && input.lines().count() <= 6, "{id}\n{input}");
    }
    assert_eq!(BOJ_12100.mistakes().count(), 13);
}

#[test]
fn check_names_each_mistake() {
    for model in BOJ_12100.mistakes() {
        let program = pretend(&BOJ_12100, |input: &_| model.variants[0](&BOJ_12100, input));
        let search = Search { shrink_runs: Some(30), ..Search::new(2000, 1) };
        let report = hold(&harness(&BOJ_12100), &program, Jury::default(), &search);
        assert_eq!(report.unwrap().mistake.map(|it| it.id), Some(model.mistake.id));
    }
}

#[test]
fn a_fault_that_is_in_no_catalogue_gets_no_name() {
    let report = check(&BOJ_12100, |input| BOJ_12100.oracle(input).replace("2048", "1024"));
    assert_eq!(
        (report.mistake.map(|it| it.id), report.example.unwrap().expected),
        (None, Some("2048\n".to_owned()))
    );
}

#[test]
fn the_answer_is_for_five_moves() {
    let ladder = "7\n2 2 4 8 16 32 64\n".to_owned() + &"0 0 0 0 0 0 0\n".repeat(6);
    let answer = |text: &str| BOJ_12100.oracle(&parse(&BOJ_12100, text, Bounds::Judge));
    assert_eq!([answer(&ladder), answer(&ladder.replace("32 64", "32 0"))], ["64\n"; 2]);
}
