//! Text with no description shrinks nearly as far as with one.

use gridcheck_check::Text;
use gridcheck_engine::jury::{Generator, Validator};
use gridcheck_harness::Description;
use gridcheck_model::Comparison;

use super::*;

/// The lines of an input. A row of a grid has 1 for each `#`, and 0 for each `.`.
type Lines<'a> = &'a [Vec<usize>];
/// Gives the right answer, or with `true` the wrong one.
type Solve = fn(Lines, bool) -> usize;
type Generate = fn(&mut Draw) -> String;

const ARRAY: [&str; 2] = ["N;A[N]", "1 <= N <= 99;1 <= A <= 999"];
const GRAPH: &str = "2 <= N <= 99;1 <= M <= 200;1 <= u, v <= N;simple(u, v);connected(N, u, v)";

const PROGRAMS: [(&str, [&str; 2], Generate, Solve); 10] = [
    ("inversions, with ties", ARRAY, array, |it, wrong| {
        let pairs = (0..it[1].len()).flat_map(|j| (0..j).map(move |i| (it[1][i], it[1][j])));
        pairs.filter(|(a, b)| a > b || wrong && a == b).count()
    }),
    ("best sum of no neighbours, by parity", ARRAY, array, |it, wrong| {
        let alternate = |start| it[1].iter().skip(start).step_by(2).sum::<usize>();
        let (_, best) = it[1].iter().fold((0, 0), |(old, last), a| (last, (old + a).max(last)));
        if wrong { alternate(0).max(alternate(1)) } else { best }
    }),
    (
        "greatest in a range, from its ends",
        ["N Q;A[N];repeat Q:;  l r", "1 <= N, Q <= 99;1 <= A <= 999;1 <= l <= r <= N"],
        |draw| {
            let (n, q) = (draw.between(20, 60), draw.between(10, 30));
            let query = |_| {
                let left = draw.between(1, n);
                format!("{left} {}\n", draw.between(left, n))
            };
            let queries = String::from_iter((0..q).map(query));
            format!("{n} {q}\n{}{queries}", row(n, draw))
        },
        |it, wrong| {
            let greatest = |query: &Vec<usize>| match &it[1][query[0] - 1..query[1]] {
                [first, .., last] if wrong => *first.max(last),
                all => *all.iter().max().unwrap(),
            };
            it[2..].iter().map(greatest).sum()
        },
    ),
    (
        "order of a permutation, as its longest cycle",
        ["N;P[N]", "1 <= N <= 99;1 <= P <= N;distinct(P)"],
        |draw| {
            let mut order = Vec::from_iter((1..=draw.between(15, 30)).map(|it| it.to_string()));
            (1..order.len()).for_each(|at| order.swap(at, draw.below(at + 1)));
            format!("{}\n{}\n", order.len(), order.join(" "))
        },
        |it, wrong| {
            let walk = |start| {
                std::iter::successors(Some(start), |&at: &usize| it[1].get(at - 1).copied())
            };
            // With no validator, a shrunk input may be no permutation.
            let length = |start| (1..=it[0][0]).zip(walk(start).skip(1)).find(|it| it.1 == start);
            let length = |start| length(start).map_or(1, |it| it.0);
            let lengths = Vec::from_iter((1..=it[0][0]).map(length));
            let longest = *lengths.iter().max().unwrap();
            (longest..).find(|n| wrong || lengths.iter().all(|it| n % it == 0)).unwrap()
        },
    ),
    (
        "islands, as cells with none above or to the left",
        ["N M;G[N][M]", "1 <= N, M <= 30;G in \".#\""],
        |draw| {
            let (n, m) = (draw.between(8, 20), draw.between(8, 20));
            let row = |_| String::from_iter((0..m).map(|_| draw.pick(&['.', '#']))) + "\n";
            format!("{n} {m}\n{}", String::from_iter((0..n).map(row)))
        },
        |it, wrong| {
            let (m, cells) = (it[0][1], it[1..].concat());
            let land = || (0..cells.len()).filter(|&at| cells[at] == 1);
            let near = |at: usize| [at.checked_sub(m), (!at.is_multiple_of(m)).then(|| at - 1)];
            let links = |at| near(at).into_iter().flatten().filter(|&it| cells[it] == 1);
            let edges = land().flat_map(|at| links(at).map(move |other| vec![at, other, 0]));
            let edges = Vec::from_iter(edges);
            let is_first = |at| distances(&edges, at)[..at].iter().all(|&it| it == FAR);
            land().filter(|&at| if wrong { links(at).count() == 0 } else { is_first(at) }).count()
        },
    ),
    (
        "cheapest path in a square, greedily",
        ["N;A[N][N]", "1 <= N <= 30;1 <= A <= 999"],
        |draw| {
            let n = draw.between(8, 14);
            format!("{n}\n{}", String::from_iter((0..n).map(|_| row(n, draw))))
        },
        |it, wrong| {
            let (n, cells) = (it[0][0], &it[1..]);
            let mut cost = vec![vec![FAR; n + 1]; n + 1];
            cost[n][n - 1] = 0;
            for (y, x) in (0..n * n).rev().map(|at| (at / n, at % n)) {
                let next = [cost[y + 1][x], cost[y][x + 1]];
                let is_greedy = wrong && y + 1 < n && x + 1 < n;
                let greedy = || next[usize::from(cells[y][x + 1] < cells[y + 1][x])];
                cost[y][x] = cells[y][x] + if is_greedy { greedy() } else { next[0].min(next[1]) };
            }
            cost[0][0]
        },
    ),
    (
        "shortest path, by its number of edges first",
        ["N M;repeat M:;  u v w", "1 <= w <= 999;GRAPH"],
        |draw| graph(draw, true, true),
        |it, wrong| {
            let toll = if wrong { 1 << 20 } else { 0 };
            let edges = Vec::from_iter(it[1..].iter().map(|it| vec![it[0], it[1], it[2] + toll]));
            distances(&edges, 1)[it[0][0]] % (1 << 20)
        },
    ),
    (
        "diameter of a tree, from its two deepest vertices",
        ["N;repeat N - 1:;  u v", "2 <= N <= 99;1 <= u, v <= N;tree(N, u, v)"],
        |draw| graph(draw, false, false),
        |it, wrong| {
            let from = |start| distances(&it[1..], start)[1..=it[0][0]].to_vec();
            let mut depths = from(1);
            depths.sort_unstable();
            let diameter = (1..=it[0][0]).flat_map(from).max().unwrap();
            if wrong { depths.iter().rev().take(2).sum() } else { diameter }
        },
    ),
    (
        "several arrays, with a greatest that is not reset",
        ["T;repeat T:;  N;  A[N]", "1 <= T <= 20;1 <= N <= 99;1 <= A <= 999"],
        |draw| cases(draw, array),
        |it, wrong| {
            let carry = |best: &mut usize, values: &Vec<usize>| {
                *best = *values.iter().chain(wrong.then_some(&*best)).max()?;
                Some(*best)
            };
            it[2..].iter().step_by(2).scan(0, carry).sum()
        },
    ),
    (
        "several graphs, with any cycle taken for an odd one",
        ["T;repeat T:;  N M;  repeat M:;    u v", "1 <= T <= 20;GRAPH"],
        |draw| cases(draw, |draw| graph(draw, true, false)),
        |it, wrong| {
            let (mut rest, mut bipartite) = (&it[1..], 0);
            while let [header, others @ ..] = rest {
                let (edges, later) = others.split_at(header[1]);
                let depths = distances(edges, 1);
                let is_even = edges.iter().all(|it| depths[it[0]] != depths[it[1]]);
                bipartite += usize::from(if wrong { edges.len() < header[0] } else { is_even });
                rest = later;
            }
            bipartite
        },
    ),
];

fn row(length: usize, draw: &mut Draw) -> String {
    Vec::from_iter((0..length).map(|_| draw.between(1, 999).to_string())).join(" ") + "\n"
}

fn array(draw: &mut Draw) -> String {
    let length = draw.between(30, 90);
    format!("{length}\n{}", row(length, draw))
}

fn cases(draw: &mut Draw, case: Generate) -> String {
    let count = draw.between(3, 8);
    format!("{count}\n{}", String::from_iter((0..count).map(|_| case(draw))))
}

fn graph(draw: &mut Draw, has_cycles: bool, has_weights: bool) -> String {
    let n = draw.between(15, 30);
    let mut edges = Vec::from_iter((2..=n).map(|to| (draw.between(1, to - 1), to)));
    for _ in 0..if has_cycles { draw.between(1, 6) } else { 0 } {
        let to = draw.between(2, n);
        edges.extend(Some((draw.between(1, to - 1), to)).filter(|it| !edges.contains(it)));
    }
    let header = if has_cycles { format!("{n} {}\n", edges.len()) } else { format!("{n}\n") };
    let line = |(from, to)| match has_weights {
        true => format!("{from} {to} {}", row(1, draw)),
        false => format!("{from} {to}\n"),
    };
    header + &String::from_iter(edges.into_iter().map(line))
}

const FAR: usize = 1 << 40;

/// By Bellman and Ford. An edge with no third number has the length 1.
fn distances(edges: Lines, start: usize) -> Vec<usize> {
    let (mut distances, mut has_changed) = (vec![FAR; 1000], true);
    distances[start] = 0;
    while std::mem::take(&mut has_changed) {
        for (edge, [from, to]) in edges.iter().flat_map(|it| [(it, [0, 1]), (it, [1, 0])]) {
            let through = distances[edge[from]] + edge.get(2).unwrap_or(&1);
            has_changed |= through < distances[edge[to]];
            distances[edge[to]] = distances[edge[to]].min(through);
        }
    }
    distances
}

fn lines(input: &str) -> Vec<Vec<usize>> {
    let line = |line: &str| match line.starts_with(['.', '#']) {
        true => line.chars().map(|it| usize::from(it == '#')).collect(),
        false => line.split_whitespace().map(|it| it.parse().unwrap()).collect(),
    };
    input.lines().map(line).collect()
}

struct Solution(Solve, bool);

impl Program for Solution {
    fn run(&self, input: &str, _: Mode) -> Result<Run, Error> {
        Ok(Run::finished(self.0(&lines(input), self.1).to_string()))
    }
}

struct Setter(Description, Generate);

impl Generator for Setter {
    fn input(&self, number: u32) -> Result<String, Error> {
        Ok(self.1(&mut Draw::seeded(0, number.into()).fork()))
    }
}

impl Validator for Setter {
    fn objection(&self, input: &[u8]) -> Result<Option<String>, Error> {
        Ok(self.0.read(&file(input), &|_| {}).err().map(|it| it.to_string()))
    }
}

/// For each program, the values in its shrunk case with a description and with none, and what
/// the description objects to in the second.
fn shrunk(has_validator: bool) -> impl Iterator<Item = ([usize; 2], Option<String>)> {
    PROGRAMS.into_iter().map(move |(name, [input, rules], generate, solve)| {
        let text = format!("input:;{input}\nconstraints:;{}", rules.replace("GRAPH", GRAPH));
        let setter = Setter(Description::parse(&text.replace(';', "\n  ")).unwrap(), generate);
        let (right, mut jury, mut search) =
            (Solution(solve, false), Jury::default(), Search::new(500, 1));
        jury.reference = Some(&right);
        jury.generator = Some(&setter);
        jury.validator = has_validator.then_some(&setter);
        search.shrink_runs = Some(3000);
        let text = Text::new("any", Comparison::Tokens, Vec::new(), has_validator);
        let [described, plain] = [&setter.0 as &dyn Problem, &text].map(|problem| {
            let report = hold(problem, &Solution(solve, true), jury, &search);
            report.unwrap().example.expect(name).input
        });
        let sizes = [&described, &plain].map(|it| lines(it).concat().len());
        println!("{name}: {sizes:?}, {plain:?}");
        (sizes, setter.objection(plain.as_bytes()).unwrap())
    })
}

#[test]
fn with_a_validator_a_case_is_within_twice_the_size_that_a_description_gives() {
    let all = Vec::from_iter(shrunk(true));
    assert!(
        all.iter()
            .all(|([described, plain], objection)| objection.is_none() && *plain <= 2 * described)
    );
}

#[test]
fn with_no_validator_the_counts_still_match_what_they_measure() {
    for objection in shrunk(false).filter_map(|it| it.1) {
        assert!(objection.contains("this breaks `"), "{objection}");
    }
}
