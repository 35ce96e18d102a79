//! Faults that need a coincidence, a shape or a constant, each as a wrong program of our own.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Duration;

use gridcheck_model::{Draw, Generate};

use super::*;
use gridcheck_engine::jury::Validator;

/// A function of an input's words, with the constants that its source would have.
struct Solution<F>(F, &'static [i64]);

impl<F: Fn(&[&str]) -> String + Sync> Program for Solution<F> {
    fn run(&self, input: &str, _: Mode) -> Result<Run, Error> {
        Ok(Run::finished(self.0(&Vec::from_iter(input.split_whitespace()))))
    }

    fn constants(&self) -> Vec<i64> {
        self.1.to_vec()
    }
}

fn numbers(words: &[&str]) -> Vec<i64> {
    words.iter().map_while(|word| word.parse().ok()).collect()
}

fn run(problem: &Described, program: &dyn Program, jury: Jury, search: &Search) -> Report {
    hold(&Description::new("test", problem.clone()), program, jury, search).unwrap()
}

fn unshrunk(cases: u64, seed: u64) -> Search {
    Search { shrink_runs: Some(0), ..Search::new(cases, seed) }
}

/// On each of ten seeds, so many cases catch a program that is wrong just where `shows` holds.
#[track_caller]
fn assert_caught(
    (input, constraints): (&str, &str),
    cases: u64,
    constants: &'static [i64],
    shows: impl Fn(&[&str]) -> bool + Sync,
) {
    let problem = described(input, constraints);
    let wrong = Solution(|words: &[&str]| shows(words).to_string(), constants);
    let right = Solution(|_: &[&str]| false.to_string(), &[]);
    let jury = Jury { reference: Some(&right), ..Jury::default() };
    for seed in 1..=10 {
        let report = run(&problem, &wrong, jury, &unshrunk(cases, seed));
        assert_eq!(report.verdict, Verdict::WrongAnswer, "{input}, seed {seed}");
    }
}

const POINTS: (&str, &str) =
    ("N;repeat N:;  x y", "1 <= N <= 100;-10^9 <= x, y <= 10^9;distinct(x, y)");

#[test]
fn wide_points_share_rows_and_columns() {
    assert_caught(POINTS, 1000, &[], |words| {
        let numbers = numbers(words);
        let points = Vec::from_iter(numbers[1..].chunks(2));
        let sharing =
            |point: &[i64], at: usize| points.iter().filter(|it| it[at] == point[at]).count();
        points.len() <= 6 && points.iter().any(|it| sharing(it, 0) == 2 && sharing(it, 1) == 3)
    });
}

#[test]
fn a_walk_meets_the_same_item_twice() {
    let walk = ("N M;S[N];repeat M:;  x y", "1 <= N, M <= 200;S in \"RLUD\";-10^5 <= x, y <= 10^5");
    assert_caught(walk, 2000, &[], |words| {
        let (items, mut at) = (numbers(&words[3..]), [0, 0]);
        let step = |letter| {
            at[usize::from("UD".contains(letter))] += if "RU".contains(letter) { 1 } else { -1 };
            at
        };
        let visits = Vec::from_iter(words[2].chars().map(step));
        let count = |item: &[i64]| visits.iter().filter(|it| **it == item).count();
        visits.len() < 20 && items.chunks(2).any(|item| item != [0, 0] && count(item) > 1)
    });
}

#[test]
fn a_value_is_the_sum_of_other_wide_ones() {
    assert_caught(
        ("N K;A[N]", "3 <= N <= 50;1 <= K <= 10^18;1 <= A <= 10^9"),
        2000,
        &[],
        |words| {
            let numbers = numbers(words);
            let (target, values) = (numbers[1], &numbers[2..]);
            values[0] > 1000 && values[0] != values[1] && values.iter().sum::<i64>() == target
        },
    );
}

#[test]
fn arrays_are_permutations_although_no_rule_asks_it() {
    assert_caught(("N;A[N];B[N]", "1 <= N <= 200;1 <= A, B <= N"), 2000, &[], |words| {
        let numbers = numbers(words);
        let (a, b) = numbers[1..].split_at(numbers[0] as usize);
        let is_whole = |array: &[i64]| (1..=numbers[0]).all(|it| array.contains(&it));
        a.len() > 6 && a != b && is_whole(a) && is_whole(b)
    });
}

#[test]
fn strings_are_near_copies_and_palindromes() {
    let two = ("S[1..300];T[1..300]", "S, T in \"a-z\"");
    let is_varied =
        |word: &str| std::collections::HashSet::<char>::from_iter(word.chars()).len() > 3;
    assert_caught(two, 2000, &[], |words| {
        let without = |at: usize| [&words[0][..at], &words[0][at + 1..]].concat();
        is_varied(words[0]) && (0..words[0].len()).any(|at| without(at) == words[1])
    });
    assert_caught(two, 2000, &[], |words| {
        is_varied(words[0]) && words[0].chars().rev().eq(words[0].chars())
    });
}

#[test]
fn a_large_number_is_a_cube_or_a_multiple_of_the_modulus() {
    let one = ("N", "1 <= N <= 10^18");
    assert_caught(one, 4000, &[], |words| {
        let number = numbers(words)[0];
        let root = (number as f64).cbrt().round() as i64;
        root > 1000 && root % 2 == 1 && root.pow(3) == number
    });
    assert_caught(one, 2000, &[], |words| numbers(words)[0] % 998_244_353 == 0);
}

#[test]
fn a_constant_of_the_source_is_tried_as_a_value_and_as_a_size() {
    let array = ("N;A[N]", "1 <= N <= 5000;1 <= A <= 10^9");
    assert_caught(array, 1000, &[7654321], |words| words[1..].contains(&"7654322"));
    assert_caught(array, 1000, &[3217], |words| words[0] == "3217");
}

#[test]
fn the_search_stays_near_a_rare_answer() {
    let problem = described("A[8]", "0 <= A <= 9");
    let yeses = AtomicU64::new(0);
    let answer = |words: &[&str]| {
        let values = numbers(words);
        let is_rare = values[0] + values[1] == 13 && values[2] == values[3] + 3;
        yeses.fetch_add(is_rare.into(), Relaxed);
        if is_rare { "Yes" } else { "No" }.to_owned()
    };
    // One seed gives too few to tell guidance from luck.
    let seeds = 1..=8;
    for (seed, number) in seeds.clone().flat_map(|seed| (0..3000).map(move |it| (seed, it))) {
        let input = problem.print(&problem.generate(&mut Draw::seeded(seed, number)));
        answer(&Vec::from_iter(input.split_whitespace()));
    }
    let by_chance = yeses.swap(0, Relaxed);
    let program = Solution(answer, &[]);
    let jury = Jury { reference: Some(&program), ..Jury::default() };
    seeds.for_each(|seed| _ = run(&problem, &program, jury, &unshrunk(3000, seed)));
    // Each case is run twice.
    assert!(yeses.load(Relaxed) / 2 > by_chance * 3 / 2, "{yeses:?} against {by_chance}");
}

#[test]
fn every_shape_of_the_constraints_is_reached() {
    let grid = ("N M;G[N][M]", "1 <= N, M <= 4000;N * M <= 4000;G in \".#\"");
    assert_caught(grid, 64, &[], |words| numbers(words).iter().all(|&side| side > 60));
    let intervals = ("N;L[N];R[N]", "1 <= N <= 1500;1 <= L < R <= 10^9;R[i] < L[i+1]");
    assert_caught(intervals, 64, &[], |words| words[0] == "1500");
    let tests = ("T;repeat T:;  N;  S[N]", "1 <= T, N <= 4000;sum(N) <= 4000;S in \"ab\"");
    assert_caught(tests, 64, &[], |words| words.iter().filter(|it| it.len() > 600).count() > 1);
    let dense = "2 <= N <= 30;0 <= M <= N * (N - 1);1 <= u, v <= N;u != v;distinct(u, v)";
    assert_caught(("N M;repeat M:;  u v", dense), 64, &[], |words| words[1] == "870");
}

#[test]
fn a_failure_of_a_timed_search_repeats_from_its_number() {
    let problem = described("N;A[N]", "1 <= N <= 50;1 <= A <= 10^9");
    let right = Solution(|_: &[&str]| false.to_string(), &[]);
    let wrong = Solution(|words: &[&str]| words.contains(&"424242").to_string(), &[424_242]);
    let jury = Jury { reference: Some(&right), ..Jury::default() };
    let timed = Search { time: Some(Duration::from_secs(3600)), ..unshrunk(2000, 3) };
    let first = run(&problem, &wrong, jury, &timed);
    let again = Search { start_with: first.start_with, ..unshrunk(1, 3) };
    let second = run(&problem, &wrong, jury, &again);
    assert_eq!(second.example.unwrap().input, first.example.unwrap().input);
}

#[test]
fn a_refused_input_is_drawn_again() {
    struct EndsInSeven;
    impl Validator for EndsInSeven {
        fn objection(&self, input: &[u8]) -> Result<Option<String>, Error> {
            Ok((!input.ends_with(b"7\n")).then(String::new))
        }
    }
    let program = Solution(|words: &[&str]| words[1].to_owned(), &[]);
    let jury = Jury { reference: Some(&program), validator: Some(&EndsInSeven), ..Jury::default() };
    let report = run(&described("a b", "1 <= a, b <= 999"), &program, jury, &unshrunk(100, 1));
    assert!(report.cases >= 90 && report.unanswered == 0, "{report:?}");
}

#[test]
fn a_short_pass_says_so_and_names_the_bound_that_it_missed() {
    let program = Solution(|_: &[&str]| "1".to_owned(), &[]);
    let jury = Jury { reference: Some(&program), ..Jury::default() };
    let problem = described("N;A[N]", "1 <= N <= 5000;A = 1");
    let told = |cases| run(&problem, &program, jury, &unshrunk(cases, 1)).coverage[1..].to_vec();
    assert_eq!(
        told(46),
        [
            "By size, 45 of the cases had up to 200 bytes, 1 had up to 20000, and 0 had more.",
            "Not every bound was tried: N reached 101, and its bound is 5000.",
            "A pass on so few inputs means little; try --cases 2000."
        ]
    );
    assert_eq!(told(300).len(), 1);
}

#[test]
fn making_a_large_input_ends_when_it_is_cancelled() {
    let problem = described("N;A[N]", "1 <= N <= 10^6;1 <= A <= 9");
    let (is_asked, polls) = (AtomicBool::new(false), AtomicU64::new(0));
    let is_cancelled = || {
        polls.fetch_add(1, Relaxed);
        is_asked.swap(true, Relaxed)
    };
    assert!(problem.generate_unless(&is_cancelled, &mut Draw::seeded(1, 50)).is_none());
    assert!(polls.into_inner() < 10, "it went on to the end");
}
