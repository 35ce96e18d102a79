//! Whatever is generated or proposed by a pass is legal, and reads back the same.

use std::collections::HashSet;

use super::{described, source};
use crate::{Described, Values, shipped};
use gridcheck_model::{Draw, Explain, Generate, Inputs};

/// Each construct alone, and then those that get in each other's way.
pub(super) const SHAPES: &[(&str, &str)] = &[
    ("K A[2 * K]", "0 <= K <= 300;-10^9 <= A <= 10^9"),
    ("S[1..100]", "S in \"a-z\""),
    ("A[0..30];B[0..3]", "-2^63 <= A, B < 2^63"),
    ("S[1..40];A[len(S)]", "S in \"ab\";0 <= A <= (-2)^len(S) % 7"),
    ("S[1..9] T[1..9] x", "S, T in \"가-힣-\";x in {0, 2, 4..9}"),
    (
        "N Q;repeat Q:;  one of:;    1 l r;    2 l;    \"add\" x B[x]",
        "1 <= N, Q <= 90;1 <= l <= r <= N;0 <= x, B <= 3",
    ),
    ("N;repeat i in 1..N:;  A[i]", "1 <= N <= 40;0 <= A <= i"),
    ("N;repeat i in 2..N:;  p", "1 <= N <= 400;1 <= p < i"),
    ("repeat 1..50 until \"0 0\":;  a b", "0 <= a, b <= 1"),
    ("repeat 0..9:;  n;  \"\";  A[n]", "0 <= n <= 3;A in {\"U\", \"DOWN\"}"),
    ("H N M;A[H][N][M]", "1 <= H, N, M <= 9;-1 <= A <= 1;count(A, 1) >= 1"),
    (
        "T;repeat T:;  N M;  G[N][M]",
        "1 <= T <= 50;3 <= N, M <= 9;G in \".#SE\";border(G) = \"#\";count(G, \"S\") = 1;count(G, \"E\") = 1",
    ),
    ("N;G[N][N]", "3 <= N <= 30;G in \".#E\";border(G) in \"#E\";count(border(G), \"E\") = 1"),
    ("N;G[N][N];r c", "2 <= N <= 30;G in {0, 1};1 <= r, c <= N;G[r - 1][c - 1] = 0"),
    ("T;repeat T:;  N K;  S[N]", "1 <= T <= 9;1 <= K < N <= 30;S in \"01?\""),
    ("N;P[N]", "1 <= N <= 3000;1 <= P <= N;distinct(P)"),
    ("N;P[N]", "2 <= N <= 300;0 <= P < N;distinct(P);P[i] != i"),
    ("N;A[N]", "1 <= N <= 500;1 <= A <= 500;sorted(A);distinct(A)"),
    ("N;A[N]", "1 <= N <= 500;1 <= A[i] <= 600;A[i] > A[i + 1]"),
    ("N;X[N];Y[N]", "1 <= N <= 100;1 <= X, Y <= 10;distinct(X, Y)"),
    ("N;L[N];R[N]", "1 <= N <= 100;1 <= L < R <= 50"),
    ("N;T[N][N]", "1 <= N <= 50;0 <= T <= 9;T[i][i] = 0;T[i][j] = T[j][i]"),
    ("S[1..200]", "S in \"ab\";S[i] = S[len(S) - 1 - i]"),
    ("T;repeat T:;  N;  A[N]", "1 <= T <= 1000;3 <= N <= 2000;sum(N) <= 2000;0 <= A <= 9"),
    ("T;repeat T:;  N M", "1 <= T <= 100;1 <= N, M <= 1000;sum(N * M) <= 1000"),
    ("T;repeat T:;  N;  A[N]", "1 <= T, N <= 30;1 <= A;sum(sum(A)) <= 5000"),
    ("T;repeat T:;  S[1..500]", "1 <= T <= 500;S in \"()\";sum(len(S)) <= 1000"),
    ("N K;A[N]", "1 <= N <= 200;0 <= K <= 10^6;0 <= A <= 10^4;sum(A) = K"),
    ("N;A[N]", "1 <= N <= 200;-50 <= A <= 50;sum(A) = 0"),
    ("N K;A[N]", "1 <= N <= 200;1 <= K <= 10^9;min(A) >= 0;max(A) = K"),
    ("N;A[N];K", "1 <= N <= 200;1 <= A <= K <= 10^9"),
    ("N;repeat N - 1:;  u v w", "1 <= N <= 2000;tree(N, u, v);1 <= w <= 9"),
    ("N;U[N - 1];V[N - 1]", "2 <= N <= 200;0 <= U < V < N;tree(N, U, V)"),
    ("N;-1 P[N - 1]", "1 <= N <= 2000;tree(N, P)"),
    ("N M;repeat M:;  u v", "1 <= N <= 60;0 <= M <= 1770;connected(N, u, v);simple(u, v)"),
    ("N M;repeat M:;  u v", "2 <= N <= 500;1 <= M <= 900;connected(N, u, v)"),
    (
        "N M;repeat M:;  u v",
        "2 <= N <= 30;0 <= M <= N * (N - 1);1 <= u, v <= N;u != v;distinct(u, v)",
    ),
    ("N M;A[N][M]", "1 <= N, M <= 1000;N * M <= 1000;N % 2 = 0;0 <= A <= 1"),
    ("N;repeat N:;  a b", "1 <= N <= 500;-9 <= a, b <= 9;a + b > 0;abs(a - b) >= 2"),
    ("N;a b c", "2 <= N <= 10^6;N % 1000 = 0;0 <= a, b, c;a + b + c = N - 1"),
    ("repeat 3:;  x;A[sum(x)]", "0 <= x <= 3;0 <= A <= 9"),
    ("a b", "-99 <= a, b <= 99;(a, b) != (0, 0);a = 0 or b = 0 or a = b"),
    ("N Q;repeat Q:;  t l r", "2 <= N, Q <= 90;t in {1, 2};1 <= l, r <= N;if t = 1 then l < r"),
    ("N;A[N]", "1 <= N <= 200;A = -1 or 1 <= A <= N;not (A[i] = -1 and A[i + 1] = -1)"),
    ("repeat 1..50:;  t x", "t in {1, 3};if t = 1 then 1 <= x <= 99;if t = 3 then -5 <= x <= 0"),
    ("t N;repeat N - 1:;  u v", "0 <= t <= 1;2 <= N <= 99;1 <= u, v <= N;t = 0 or tree(N, u, v)"),
    ("N;repeat N:;  x y", "2 <= N <= 200;0 <= x, y <= 2;(x[i], y[i]) != (x[i + 1], y[i + 1])"),
    ("N M;repeat N:;  L R", "1 <= N, M <= 300;1 <= L < R <= M;R[i] < L[i + 1]"),
    (
        "N;repeat i in 1..N:;  x y",
        "1 <= N <= 200;1 <= x, y <= 999;x[i - 1] < x;y[i] > y[i + 1];x[N] = 999",
    ),
    ("P;repeat 1..9:;  q a", "P, q <= 10^18;prime(P, q);0 <= a < P;not prime(a)"),
    ("N M;repeat M:;  u v", "1 <= N <= 60;0 <= M <= 900;acyclic(N, u, v);distinct(u, v)"),
    ("N M;repeat M:;  u v", "2 <= N <= 60;1 <= M <= 200;acyclic(N, u, v);connected(N, u, v)"),
    ("N M;repeat M:;  u v", "2 <= N <= 60;1 <= M < N;acyclic(N, u, v);distinct(v)"),
    ("N;p[N];x", "1 <= N <= 99;decimals(p) = 2;decimals(x) <= 4;0 < p <= 1;sum(p) = 1;x^2 <= 0.5"),
    ("L R K", "-10^25 <= L < R < 10^100;1 <= K <= len(R)"),
    ("T;repeat T:;  one of:;    1 N;    2 K", "1 <= T <= 20;0 <= N < 2^70;1 <= K <= 9"),
    ("repeat 1..9 until \"a b\":;  S[1..30]", "S in \"ab \""),
    ("H W;G[H][W]", "1 <= H, W <= 9;G in \" #.\""),
    (
        "Q;repeat Q:;  one of:;    1 k;      A[k][k];    2 k;      repeat k:;        u v;    3",
        "1 <= Q <= 30;1 <= k <= 9;0 <= A <= 9;0 <= u <= v <= k;sum(v) >= 1",
    ),
];

fn all() -> impl Iterator<Item = (String, Described)> {
    let own = SHAPES.iter().map(|(input, constraints)| source(input, constraints));
    let sources = own.chain(shipped::ALL.iter().map(|(_, text)| text.to_string()));
    sources.map(|text| {
        let problem = Described::new(&text).unwrap_or_else(|it| panic!("{}", it.render("test")));
        (text, problem)
    })
}

fn cases(problem: &Described, count: u64) -> impl Iterator<Item = Values> {
    (0..count).map(|number| problem.generate(&mut Draw::seeded(1, number)))
}

#[track_caller]
fn assert_reads_back(problem: &Described, input: &Values, source: &str) {
    let text = problem.print(input);
    let read = problem.read(&text).map_err(|fault| fault.render("generated"));
    assert!(read.as_ref() == Ok(input), "{source}\n{text}\n{:?}", read.err());
}

#[test]
fn cases_read_back_and_differ() {
    for (source, problem) in all() {
        let inputs: HashSet<_> = cases(&problem, 120).collect();
        inputs.iter().for_each(|input| assert_reads_back(&problem, input, &source));
        assert!(inputs.len() >= 45, "only {} different inputs of\n{source}", inputs.len());
    }
}

#[test]
fn every_step_of_every_pass_reads_back() {
    for (source, problem) in all() {
        let mut lower = 0;
        for input in cases(&problem, 24).skip(18) {
            let steps =
                problem.passes(&input).flat_map(|pass| pass.starting_at(0).flatten().take(25));
            let guesses = (0..10).map(|it| problem.guess_below(&input, &mut Draw::seeded(2, it)));
            for step in steps.chain(guesses) {
                assert_reads_back(&problem, &step, &source);
                lower += usize::from(problem.rank(&step) < problem.rank(&input));
            }
        }
        assert!(lower >= 30, "only {lower} smaller inputs of\n{source}");
    }
}

#[test]
fn any_bytes_give_a_legal_input() {
    for (source, problem) in all() {
        for length in [0, 1, 7, 40, 300] {
            let mut draw = Draw::seeded(3, length);
            let bytes: Vec<_> = (0..length).map(|_| draw.below(256) as u8).collect();
            assert_reads_back(
                &problem,
                &problem.generate_modest(&mut Draw::of_bytes(&bytes)),
                &source,
            );
        }
    }
}

/// The least and the greatest value of a name in the first 64 cases.
fn reached(problem: &Described, name: &str) -> [i64; 2] {
    let values: Vec<_> =
        cases(problem, 64).flat_map(|it| problem.values_of(&it, name).to_vec()).collect();
    [*values.iter().min().unwrap(), *values.iter().max().unwrap()]
}

#[test]
fn both_ends_of_every_bound_come_early() {
    let queries = described(
        "N Q;A[N];repeat Q:;  l r",
        "1 <= N <= 9000;0 <= Q <= 7000;-10^18 <= A <= 10^18;1 <= l <= r <= N",
    );
    let e18 = 10i64.pow(18);
    assert_eq!(
        ["N", "Q", "A", "l", "r"].map(|it| reached(&queries, it)),
        [[1, 9000], [0, 7000], [-e18, e18], [1, 9000], [1, 9000]]
    );
    let tests = described(
        "T;repeat T:;  N;  A[N]",
        "1 <= T <= 5000;3 <= N <= 6000;sum(N) <= 6000;0 <= A <= 9",
    );
    assert_eq!(["T", "N"].map(|it| reached(&tests, it)), [[1, 2000], [3, 6000]]);
    let area = described("N M;A[N][M]", "1 <= N, M <= 1000;N * M <= 1000;0 <= A <= 1");
    assert_eq!(["N", "M"].map(|it| reached(&area, it)), [[1, 1000], [1, 1000]]);
    let graph = described(
        "N M;repeat M:;  u v",
        "1 <= N <= 100;0 <= M <= 4950;connected(N, u, v);simple(u, v)",
    );
    assert_eq!(["N", "M"].map(|it| reached(&graph, it)), [[1, 100], [0, 4950]]);
}

#[test]
fn rounds_that_must_rise_fill_all_their_room() {
    for (input, constraints, most) in [
        ("N;repeat N:;  T", "1 <= T <= 10^9;T[i] < T[i + 1]", 4000),
        ("N;repeat N:;  T", "1 <= T <= 1000;T[i] - T[i + 1] >= 3", 334),
        ("N;repeat N:;  L R", "1 <= L <= R <= 10^9;R[i] < L[i + 1]", 4000),
        ("N M;repeat N:;  L R", "M <= 5000;1 <= L < R <= M;R[i] < L[i + 1]", 2500),
        (
            "N;repeat N:;  a b",
            "1 <= a, b <= 10^9;a[i] < a[i + 1] or (a[i] = a[i + 1] and b[i] < b[i + 1])",
            4000,
        ),
    ] {
        let problem = described(input, &format!("1 <= N <= 4000;{constraints}"));
        let largest = problem.generate(&mut Draw::seeded(1, 50));
        assert_eq!(problem.values_of(&largest, "N"), [most], "{constraints}");
    }
}

#[test]
fn primes_reals_blocks_and_acyclic_graphs_reach_their_bounds() {
    let numbers = described("P x", "P <= 10^18;prime(P);decimals(x) = 3;-0.5 < x <= 100");
    assert_eq!(
        ["P", "x"].map(|it| reached(&numbers, it)),
        [[2, 10i64.pow(18) - 11], [-499, 100_000]]
    );
    let graph = described(
        "N M;repeat M:;  u v",
        "1 <= N <= 40;0 <= M <= 999;acyclic(N, u, v);distinct(u, v)",
    );
    assert_eq!(["N", "M"].map(|it| reached(&graph, it)), [[1, 40], [0, 780]]);
    let queries = described(
        "Q;repeat Q:;  one of:;    1 k;      A[k];    2 m;      B[m];    3",
        "1 <= Q, k, m <= 500;sum(k) <= 500;sum(m) <= 500;A = 1;B = 1",
    );
    assert_eq!(["Q", "k", "m"].map(|it| reached(&queries, it)[1]), [500; 3]);
}

#[test]
fn the_first_case_is_the_simplest() {
    let first = |input, constraints| {
        let problem = described(input, constraints);
        problem.print(&cases(&problem, 1).next().unwrap())
    };
    assert_eq!(first("N K;A[N]", "2 <= N <= 9;5 <= K <= 99;-7 <= A <= 7"), "2 5\n0 0\n");
    assert_eq!(first("S[2..9] D", "S in \".#\";D in {\"up\", \"down\"}"), ".. up\n");
}

#[test]
fn trees_come_as_paths_stars_and_bushes() {
    let problem = described("N;repeat N - 1:;  u v", "N = 12;tree(N, u, v)");
    let greatest_degree = |input: Values| {
        let ends = [problem.values_of(&input, "u"), problem.values_of(&input, "v")].concat();
        (1..=12).map(|vertex| ends.iter().filter(|&&end| end == vertex).count()).max().unwrap()
    };
    let degrees: HashSet<_> = cases(&problem, 60).map(greatest_degree).collect();
    assert!([2, 3, 4, 11].iter().all(|degree| degrees.contains(degree)), "{degrees:?}");
}

#[test]
fn wide_values_collide_and_come_sorted() {
    let problem = described("A[8]", "1 <= A <= 10^9");
    let arrays: Vec<_> =
        cases(&problem, 300).skip(100).map(|it| problem.values_of(&it, "A").to_vec()).collect();
    let wide = || arrays.iter().filter(|array| array.iter().all(|&it| it > 1000));
    let kinds = |array: &Vec<i64>| HashSet::<&i64>::from_iter(array).len();
    assert!(wide().filter(|it| kinds(it) < 8).count() >= 10);
    assert!(wide().filter(|it| kinds(it) == 8).count() >= 5);
    assert!(wide().any(|it| kinds(it) > 3 && it.is_sorted()));
}

#[test]
fn the_sizes_of_an_input_are_its_lengths_and_single_numbers() {
    let problem = described("T K;repeat T:;  x S[1..9]", "0 <= T, K, x <= 9;S in \"a\"");
    let input = problem.read("2 7\n1 aaa\n1 a").unwrap();
    assert_eq!(
        problem.sizes(&input),
        [("T", Some([2, 2])), ("K", Some([7, 7])), ("len(S)", Some([1, 3]))]
    );
    assert_eq!(problem.describe_size(&input), "8 values (T = 2)");
}
