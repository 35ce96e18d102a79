//! The claim "smallest" rests on enumeration, so it is compared with brute force: every short text
//! that the description reads.

use std::collections::HashSet;

use super::described;
use crate::{Described, Values};
use gridcheck_model::Inputs;

/// Every input of at most `length` of these tokens, with a space or a line break between them.
fn readable(problem: &Described, tokens: &[&str], length: usize) -> HashSet<Values> {
    let (mut texts, mut found) = (vec![String::new()], HashSet::new());
    for _ in 0..length {
        let longer =
            |text: &String| Vec::from_iter(tokens.iter().map(|token| format!("{text}{token}")));
        let whole: Vec<_> = texts.iter().flat_map(longer).collect();
        found.extend(whole.iter().filter_map(|text| problem.read(text).ok()));
        texts =
            whole.iter().flat_map(|text| [" ", "\n"].map(|gap| format!("{text}{gap}"))).collect();
    }
    found
}

#[test]
fn the_list_has_exactly_the_smaller_inputs() {
    for (input, constraints) in [
        ("N;A[N]", "0 <= N <= 3;-1 <= A <= 2"),
        ("N K;A[N]", "1 <= N <= 2;0 <= K <= 2;0 <= A <= 2;sum(A) = K"),
        ("K N;A[2 - N]", "0 <= N, K <= 2;0 <= A <= K;distinct(A)"),
        ("N;A[N];K", "1 <= N <= 2;-1 <= A <= K <= 2;sorted(A)"),
        (
            "T;repeat T:;  N A[N]",
            "1 <= T <= 2;0 <= N <= 2;sum(N) <= 2;A in {0, 2};count(A, 2) <= 1",
        ),
        ("repeat 1..3 until \"0\":;  one of:;    1 x;    2", "-1 <= x <= 1;x % 2 = 1"),
        ("a b c", "-1 <= a, b, c <= 2;a * b <= c;a / 2 != b"),
        ("N;P[N - 1]", "1 <= N <= 2;0 <= P;tree(N, P)"),
        ("N;A[N]", "0 <= N <= 3;A = -1 or 1 <= A <= N;A[i] = -1 or A[i + 1] = -1;sum(A) >= 0"),
        ("t N;A[N]", "0 <= t, N, A <= 2;if t = 1 then distinct(A)"),
        ("N;repeat N:;  x", "0 <= N <= 3;-1 <= x <= 2;x[i] < x[i + 1]"),
        ("repeat 2:;  l r", "-1 <= l <= r <= 2;r[i] < l[i + 1];(l[0], r[1]) != (0, 2)"),
        ("a b", "-1 <= a, b <= 2;prime(a + b) or not prime(a)"),
        ("repeat 2:;  u v", "0 <= u, v;acyclic(3, u, v)"),
        ("one of:;  1 k;    repeat k:;      x;  2;y", "0 <= k, x, y <= 2;sum(x) = y"),
    ] {
        let problem = described(input, constraints);
        let all = readable(&problem, &["-1", "0", "1", "2"], 4);
        assert!(all.len() >= 2, "{input}");
        for input in &all {
            let is_smaller = |other: &&Values| problem.rank(other).size < problem.rank(input).size;
            let expected: HashSet<_> =
                all.iter().filter(is_smaller).map(|it| problem.print(it)).collect();
            let listed = problem.all_below(input).unwrap().map(|it| problem.print(&it));
            let short: HashSet<_> = listed
                .filter(|it| it.split_whitespace().count() <= 4 && !it.contains('3'))
                .collect();
            assert_eq!(short, expected, "below\n{}", problem.print(input));
        }
    }
}

#[test]
fn wide_bounds_leave_a_short_list_only_at_the_least_size() {
    let problem = described("N;A[N]", "1 <= N <= 10^5;1 <= A <= 10^9");
    let below = |text| Some(problem.all_below(&problem.read(text).unwrap())?.count());
    assert_eq!(
        ["1\n1", "1\n40", "1\n100000", "2\n1 1"].map(below),
        [Some(0), Some(39), None, None]
    );
}
