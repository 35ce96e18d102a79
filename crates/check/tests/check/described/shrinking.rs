//! Wrong programs, one or more for each construct, are caught and shrunk to their minimum.

use std::collections::HashSet;

use super::*;
use gridcheck_engine::Result;

/// Gives the answer, with its fault if the flag is set. Text comes as character codes.
type Solver = fn(&[Vec<i64>], bool) -> i64;

struct Wrong {
    input: &'static str,
    constraints: &'static str,
    solve: Solver,
    /// No input that fails is smaller.
    minimum: &'static str,
}

fn sum(values: &[i64]) -> i64 {
    values.iter().sum()
}

fn greatest(values: impl IntoIterator<Item = i64>) -> i64 {
    values.into_iter().max().unwrap_or(0)
}

/// From the first vertex, by as many sweeps over the edges as `sweeps`.
fn distances(lines: &[Vec<i64>], sweeps: usize) -> Vec<i64> {
    let mut distances = vec![i64::from(i32::MAX); lines[0][0] as usize + 1];
    distances[1] = 0;
    for edge in (0..sweeps).flat_map(|_| &lines[1..]) {
        for [from, to] in
            [[edge[0], edge[1]], [edge[1], edge[0]]].map(|it| it.map(|end| end as usize))
        {
            distances[to] = distances[to].min(distances[from] + 1);
        }
    }
    distances.split_off(1)
}

#[rustfmt::skip]
const PROGRAMS: &[Wrong] = &[
    // Rounds a negative quotient toward zero.
    Wrong { input: "N M", constraints: "-10^9 <= N <= 10^9;1 <= M <= 10^9", minimum: "-1 2",
        solve: |it, wrong| if wrong { it[0][0] / it[0][1] } else { it[0][0].div_euclid(it[0][1]) } },
    // A sum overflows 32 bits.
    Wrong { input: "N;A[N]", constraints: "1 <= N <= 10^5;1 <= A <= 10^9", minimum: "3\n147483648 1000000000 1000000000",
        solve: |it, wrong| if wrong { (sum(&it[1]) as i32).into() } else { sum(&it[1]) } },
    // So does a product.
    Wrong { input: "a b", constraints: "1 <= a, b <= 10^9", minimum: "46341 46341",
        solve: |it, wrong| if wrong { ((it[0][0] * it[0][1]) as i32).into() } else { it[0][0] * it[0][1] } },
    // Pairs the halves where it should pair neighbours.
    Wrong { input: "K A[2 * K]", constraints: "1 <= K <= 500;0 <= A <= 10^6", minimum: "2 1 1 0 0",
        solve: |it, wrong| { let (k, a) = (it[0][0] as usize, &it[0][1..]);
            (0..k).map(|i| if wrong { a[i] * a[i + k] } else { a[2 * i] * a[2 * i + 1] }).sum() } },
    // Takes the matrix to be square.
    Wrong { input: "N M;A[N][M]", constraints: "1 <= N, M <= 50;0 <= A <= 99", minimum: "1 2\n0 1",
        solve: |it, wrong| it[1..].iter().map(|row| sum(&row[..if wrong { row.len().min(it.len() - 1) } else { row.len() }])).sum() },
    // Forgets the last run.
    Wrong { input: "S[1..100]", constraints: "S in \"a-z\"", minimum: "aa",
        solve: |it, wrong| { let runs: Vec<_> = it[0].chunk_by(|a, b| a == b).map(|run| run.len() as i64).collect();
            greatest(runs[..runs.len() - usize::from(wrong)].to_vec()).max(1) } },
    // Never lowers its maximum after a removal.
    Wrong { input: "Q;repeat Q:;  one of:;    1 x;    2;    3", constraints: "1 <= Q <= 1000;1 <= x <= 10^9", minimum: "3\n1 1\n2\n3",
        solve: |it, wrong| { let (mut stack, mut ever, mut total) = (vec![], 0, 0);
            for line in &it[1..] { match line[0] {
                1 => { stack.push(line[1]); ever = ever.max(line[1]) }
                2 => drop(stack.pop()),
                _ => total += if wrong { ever } else { greatest(stack.clone()) },
            } } total } },
    // Keeps its maximum from one test to the next.
    Wrong { input: "T;repeat T:;  N;  A[N]", constraints: "1 <= T <= 1000;1 <= N <= 10^4;sum(N) <= 10^4;1 <= A <= 10^9", minimum: "2\n1\n2\n1\n1",
        solve: |it, wrong| it[2..].iter().step_by(2).scan(0, |best, array| {
            *best = greatest(array.clone()).max(if wrong { *best } else { 0 }); Some(*best) }).sum() },
    // Goes down a triangle greedily.
    Wrong { input: "N;repeat i in 1..N:;  A[i]", constraints: "1 <= N <= 60;0 <= A <= 9999", minimum: "3\n0\n0 0\n0 0 1",
        solve: |it, wrong| if wrong { it[2..].iter().fold((0, it[1][0]), |(at, total), row| { let at = at + usize::from(row[at + 1] > row[at]); (at, total + row[at]) }).1 }
            else { it[1..].iter().rev().fold(vec![0; it.len()], |below, row| Vec::from_iter((0..row.len()).map(|at| row[at] + below[at].max(below[at + 1]))))[0] } },
    // Stops at any zero.
    Wrong { input: "repeat 1..50 until \"0 0\":;  a b", constraints: "0 <= a, b <= 1000", minimum: "0 1\n0 0",
        solve: |it, wrong| it.iter().take_while(|line| !(wrong && line[0] == 0)).map(|line| sum(line)).sum() },
    // Leaves out the right end of a range.
    Wrong { input: "N Q;A[N];repeat Q:;  l r", constraints: "1 <= N, Q <= 2000;-99 <= A <= 99;1 <= l <= r <= N", minimum: "2 1\n0 1\n1 2",
        solve: |it, wrong| it[2..].iter().map(|q| greatest(it[1][q[0] as usize - 1..(q[1] - i64::from(wrong)).max(q[0]) as usize].to_vec())).sum() },
    // Never goes down by more than 3.
    Wrong { input: "N;repeat N:;  D A", constraints: "1 <= N <= 99;D in {\"U\", \"D\"};A in {0, 2, 4..9}", minimum: "1\nD 4",
        solve: |it, wrong| it[1..].iter().map(|line| if line[0] == 'U' as i64 { line[1] } else { -line[1].min(if wrong { 3 } else { 9 }) }).sum() },
    // Looks for open neighbours in three directions.
    Wrong { input: "N M x y;G[N][M]", constraints: "3 <= N, M <= 30;0 <= x < N;0 <= y < M;G in \".#\";border(G) = \"#\";G[x][y] = \".\"", minimum: "4 3 2 1\n###\n#.#\n#.#\n###",
        solve: |it, wrong| [(1, 0), (0, 1), (0, -1), (-1, 0)][..4 - usize::from(wrong)].iter()
            .filter(|(dx, dy)| it[(1 + it[0][2] + dx) as usize][(it[0][3] + dy) as usize] == '.' as i64).count() as i64 },
    // Has room for seven cameras of eight.
    Wrong { input: "N;A[N][N]", constraints: "1 <= N <= 8;0 <= A <= 6;2 <= count(A, {1..5}) <= 8", minimum: "3\n1 1 1\n1 1 1\n1 1 0",
        solve: |it, wrong| it[1..].concat().iter().filter(|cell| (1..=5).contains(*cell)).take(8 - usize::from(wrong)).count() as i64 },
    // Takes a permutation for its own inverse.
    Wrong { input: "N;P[N]", constraints: "1 <= N <= 1000;1 <= P <= N;distinct(P)", minimum: "3\n2 3 1",
        solve: |it, wrong| if wrong { it[1][0] } else { 1 + it[1].iter().position(|&p| p == 1).unwrap() as i64 } },
    // Finds any equal element, and not the first.
    Wrong { input: "N x;A[N]", constraints: "1 <= N <= 1000;1 <= x, A <= 10^9;sorted(A)", minimum: "2 1\n1 1",
        solve: |it, wrong| it[1].partition_point(|&a| a < it[0][1] + i64::from(wrong)) as i64 - i64::from(wrong && it[1].contains(&it[0][1])) },
    // Never tries a stop on the way.
    Wrong { input: "N;T[N][N]", constraints: "2 <= N <= 20;0 <= T <= 99;T[i][i] = 0;T[i][j] = T[j][i]", minimum: "3\n0 1 0\n1 0 0\n0 0 0",
        solve: |it, wrong| if wrong { it[1][1] } else { (0..it.len() - 1).map(|k| it[1][k] + it[1 + k][1]).min().unwrap() } },
    // Has no counter for the greatest value.
    Wrong { input: "N K;A[N]", constraints: "1 <= N <= 1000;1 <= K <= 10^6;0 <= A;max(A) <= K", minimum: "1 1\n1",
        solve: |it, wrong| HashSet::<_>::from_iter(it[1].iter().filter(|&&a| !wrong || a < it[0][1])).len() as i64 },
    // Takes the parents to come before their children.
    Wrong { input: "N;repeat N - 1:;  u v", constraints: "1 <= N <= 300;tree(N, u, v)", minimum: "3\n2 3\n1 2",
        solve: |it, wrong| greatest(distances(it, if wrong { 1 } else { it.len() })) },
    // Stops one sweep early.
    Wrong { input: "N M;repeat M:;  u v", constraints: "1 <= N <= 40;0 <= M <= 200;connected(N, u, v);simple(u, v)", minimum: "4 3\n3 4\n2 3\n1 2",
        solve: |it, wrong| sum(&distances(it, if wrong { 2 } else { it.len() })) },
    // Takes a graph with as many edges as vertices to be connected.
    Wrong { input: "N M;repeat M:;  u v", constraints: "2 <= N <= 40;0 <= M <= 200;1 <= u, v <= N;simple(u, v)", minimum: "4 3\n1 2\n1 3\n2 3",
        solve: |it, wrong| i64::from(if wrong { it[0][1] >= it[0][0] - 1 } else { greatest(distances(it, 40)) < 99 }) },
    // Takes the rows to be the longer side.
    Wrong { input: "N M", constraints: "1 <= N, M <= 1000;N * M <= 1000;N % 2 = 0;N != M", minimum: "2 3",
        solve: |it, wrong| if wrong { it[0][0] } else { it[0][0].max(it[0][1]) } },
    // Takes a line to be upright whenever it is level.
    Wrong { input: "a b", constraints: "-10^9 <= a, b <= 10^9;(a, b) != (0, 0)", minimum: "1 0",
        solve: |it, wrong| i64::from(it[0][0] == 0 || (wrong && it[0][1] == 0)) },
    // Adds up the mark for a missing value, once there are two of them.
    Wrong { input: "N;A[N]", constraints: "1 <= N <= 1000;A = -1 or 1 <= A <= N", minimum: "2\n-1 -1",
        solve: |it, wrong| i64::from(wrong && it[1].iter().filter(|&&a| a == -1).count() > 1) },
    // Fails in one branch, which chance would never take.
    Wrong { input: "t x", constraints: "0 <= t, x <= 10^9;if t = 54321 then x > 7", minimum: "54321 8",
        solve: |it, wrong| i64::from(wrong && it[0][0] == 54321) },
    // Joins intervals that only touch.
    Wrong { input: "N;repeat N:;  L R", constraints: "1 <= N <= 1000;1 <= L < R <= 10^9;R[i] < L[i + 1]", minimum: "2\n1 2\n3 4",
        solve: |it, wrong| it[1..].windows(2).filter(|pair| !wrong || pair[0][1] + 1 < pair[1][0]).count() as i64 },
    // Squares a prime in 32 bits.
    Wrong { input: "P", constraints: "P <= 10^9;prime(P)", minimum: "46349",
        solve: |it, wrong| if wrong { (it[0][0].pow(2) as i32).into() } else { it[0][0].pow(2) } },
    // Finds longest paths in the order of the edges.
    Wrong { input: "N M;repeat M:;  u v", constraints: "2 <= N <= 40;1 <= M <= 200;acyclic(N, u, v);distinct(u, v)", minimum: "3 2\n1 2\n3 1",
        solve: |it, wrong| { let mut depths = vec![0; 41];
            for edge in (0..if wrong { 1 } else { 40 }).flat_map(|_| &it[1..]) {
                depths[edge[1] as usize] = depths[edge[1] as usize].max(depths[edge[0] as usize] + 1);
            } greatest(depths) } },
    // Has room for one digit before the point.
    Wrong { input: "x", constraints: "decimals(x) = 3;0.001 <= x <= 10^5", minimum: "10.000",
        solve: |it, wrong| it[0].len().min(if wrong { 5 } else { 99 }) as i64 },
    // Reads a big integer into 64 bits. One that does not fit comes as characters.
    Wrong { input: "N", constraints: "1 <= N < 10^1000", minimum: "9223372036854775808",
        solve: |it, wrong| i64::from(wrong && it[0].len() > 1) },
    // Reads only the first line of a query's block.
    Wrong { input: "Q;repeat Q:;  one of:;    1 x;    2 k;      repeat k:;        y", constraints: "1 <= Q, k <= 50;10 <= x, y <= 99", minimum: "1\n2 2\n10\n10",
        solve: |it, wrong| i64::from(wrong && it[1..].iter().any(|line| line[0] == 2 && line[1] > 1)) },
];

struct Solving(Solver, bool);

impl Program for Solving {
    fn run(&self, input: &str, _: Mode) -> Result<Run> {
        let word = |word: &str| {
            word.parse()
                .map_or_else(|_| Vec::from_iter(word.chars().map(|it| it as i64)), |it| vec![it])
        };
        let lines: Vec<Vec<i64>> =
            input.lines().map(|line| line.split(' ').flat_map(word).collect()).collect();
        Ok(Run::finished(self.0(&lines, self.1).to_string()))
    }
}

fn shrunk(problem: &Described, solve: Solver, seed: u64) -> (String, u64) {
    let report = check(problem, &Solving(solve, false), &Solving(solve, true), seed);
    let runs = report.runs - report.cases;
    (report.example.map(|it| it.input).unwrap_or_default(), runs)
}

#[test]
fn each_wrong_program_shrinks_to_its_minimum_in_few_runs() {
    let (mut all_runs, mut misses) = (Vec::new(), Vec::new());
    for Wrong { input, constraints, solve, minimum } in PROGRAMS {
        let problem = described(input, constraints);
        let size = |text: &str| problem.read(text).ok().map(|it| problem.rank(&it).size);
        for seed in 0..3 {
            let (found, runs) = shrunk(&problem, *solve, seed);
            misses.extend(
                (size(&found) != size(minimum)).then(|| format!("{input}, seed {seed}: {found:?}")),
            );
            all_runs.push(runs);
        }
    }
    all_runs.sort_unstable();
    let median = all_runs[all_runs.len() / 2];
    println!("median {median} runs, of {all_runs:?}");
    assert!(misses.is_empty() && median <= 150, "{median} runs; {misses:#?}");
}

#[test]
fn a_line_shrinks_to_two_letters_and_the_spaces_that_matter() {
    let report = Description::parse(&source("S[1..1000]", "S in \"a-z \"")).unwrap().test(
        |line| line.split_whitespace().count().to_string(),
        |line| line.split(' ').count().to_string(),
        &unhurried(500, 1),
    );
    assert_eq!(report.unwrap().example.unwrap().input, "a  a\n");
}

#[test]
fn an_array_one_short_fails_only_at_the_largest_size() {
    let problem = described("N;A[N]", "1 <= N <= 20,000;1 <= A <= 10^9");
    let (found, runs) = shrunk(
        &problem,
        |it, wrong| sum(&it[1][..it[1].len().min(20_000 - usize::from(wrong))]),
        0,
    );
    println!("{runs} runs");
    assert!(found == format!("20000\n{}1\n", "1 ".repeat(19_999)) && runs <= 50, "{runs} runs");
}

#[test]
fn values_that_must_all_differ_shrink_to_their_ranks() {
    let problem = described("N;A[N]", "1 <= N <= 20,000;1 <= A <= 10^9");
    // Its table has room for 100 different values.
    let kinds: Solver = |it, wrong| {
        HashSet::<_>::from_iter(&it[1]).len().min(if wrong { 100 } else { usize::MAX }) as i64
    };
    let input = problem.read(&shrunk(&problem, kinds, 0).0).unwrap();
    let mut values = problem.values_of(&input, "A").to_vec();
    values.sort_unstable();
    assert_eq!(values, Vec::from_iter(1..=101));
}
