//! Random formulas are read, enumerated and generated as their truth tables say.

use std::collections::HashSet;

use super::{described, source};
use crate::Described;
use gridcheck_model::{Draw, Generate, Inputs};

type Point = [i64; 3];
/// The text of a constraint on `a`, `b` and `c`, and its truth.
type Formula = (String, Box<dyn Fn(Point) -> bool>);

fn formula(depth: usize, draw: &mut Draw) -> Formula {
    if depth == 0 {
        let ([x, y], k) = ([draw.below(3), draw.below(3)], draw.below(4) as i64 - 1);
        let [p, q] = [x, y].map(|it| ["a", "b", "c"][it]);
        return match draw.below(8) {
            0 => (format!("{p} = {k}"), Box::new(move |it| it[x] == k)),
            1 => (format!("{p} < {q}"), Box::new(move |it| it[x] < it[y])),
            2 => (format!("{k} <= {p} <= {q}"), Box::new(move |it| k <= it[x] && it[x] <= it[y])),
            3 => (format!("({p} + 1) * {q} > {k}"), Box::new(move |it| (it[x] + 1) * it[y] > k)),
            4 => (
                format!("{p} in {{{k}, {q}..1}}"),
                Box::new(move |it| it[x] == k || (it[y]..=1).contains(&it[x])),
            ),
            5 => (format!("({p}, {q}) != ({k}, 0)"), Box::new(move |it| (it[x], it[y]) != (k, 0))),
            6 => (format!("({p}, 1) = ({k}, {q})"), Box::new(move |it| (it[x], 1) == (k, it[y]))),
            _ => (format!("prime({p} + {q})"), Box::new(move |it| matches!(it[x] + it[y], 2 | 3))),
        };
    }
    let [(p, left), (q, right)] = [depth - 1, draw.below(depth)].map(|it| formula(it, draw));
    match draw.below(4) {
        0 => (format!("({p}) or ({q})"), Box::new(move |it| left(it) || right(it))),
        1 => (format!("({p}) and ({q})"), Box::new(move |it| left(it) && right(it))),
        2 => (format!("if ({p}) then {q}"), Box::new(move |it| !left(it) || right(it))),
        _ => (format!("not ({p})"), Box::new(move |it| !left(it))),
    }
}

fn points() -> impl Iterator<Item = Point> + Clone {
    (0..64).map(|code| [code / 16 - 1, code / 4 % 4 - 1, code % 4 - 1])
}

fn text([a, b, c]: Point) -> String {
    format!("{a} {b} {c}\n")
}

#[test]
fn a_formula_allows_exactly_what_its_truth_table_does() {
    for number in 0..400 {
        let (written, truth) = formula(1 + number as usize % 3, &mut Draw::seeded(4, number));
        let legal: HashSet<_> = points().filter(|&it| truth(it)).map(text).collect();
        if legal.is_empty() {
            continue;
        }
        let problem = described("a b c", &format!("-1 <= a, b, c <= 2;{written}"));
        let read = points().filter_map(|it| problem.read(&text(it)).ok());
        assert_eq!(
            HashSet::from_iter(read.clone().map(|it| problem.print(&it))),
            legal,
            "{written}"
        );
        // Enumeration goes by propagation, so it shows any legal value that is ruled out.
        let size = |input: &_| problem.rank(input).size;
        let greatest = read.clone().max_by_key(size).unwrap();
        let smaller = read.filter(|it| size(it) < size(&greatest));
        let listed: HashSet<_> = problem.all_below(&greatest).unwrap().collect();
        assert_eq!(listed, smaller.collect(), "{written}");
    }
}

#[test]
fn not_binds_tightest_and_then_reaches_to_the_end() {
    let legal = |written: &str| {
        let problem = described("a b c", &format!("-1 <= a, b, c <= 2;{written}"));
        Vec::from_iter(points().filter(|&it| problem.read(&text(it)).is_ok()))
    };
    for (bare, bracketed) in [
        ("a = 0 or b = 0 and c = 0", "a = 0 or (b = 0 and c = 0)"),
        ("not a = 0 and b = 0", "(not (a = 0)) and b = 0"),
        ("not (a + b) = 0", "not (a + b = 0)"),
        ("if a = 0 or b = 0 then c = 0 or a = 1", "if (a = 0 or b = 0) then (c = 0 or a = 1)"),
    ] {
        assert_eq!(legal(bare), legal(bracketed), "{bare}");
    }
}

#[test]
fn the_new_words_are_still_names() {
    let templates = [
        "X - 1 = b",
        "X - b in X..2",
        "X in {1, b}",
        "b in X..X",
        "(X) < b",
        "X, b != 1",
        "b < X",
        "X * b = X",
        "X = 0 or b = X and not X = 1",
        "if X = b then X > 0",
    ];
    let legal = |name: &str, template: &str| {
        let text = source("X b;A[2]", &format!("-1 <= X, b <= 2;0 <= A <= 1;{template}"));
        let problem = Described::new(&text.replace('X', name)).unwrap();
        Vec::from_iter(points().filter(|[a, b, _]| problem.read(&format!("{a} {b}\n0 1")).is_ok()))
    };
    for name in ["or", "and", "not", "if", "then", "prime", "acyclic", "decimals", "site"] {
        for template in templates {
            assert_eq!(legal(name, template), legal("a", template), "{name} in {template}");
        }
        let free = described("A[2]", &format!("0 <= A <= 1;{name} - 1 < A[{name}]"));
        assert_eq!(["0 1", "1 0"].map(|it| free.read(it).is_ok()), [true, false], "{name}");
    }
}

#[test]
fn every_branch_is_taken_however_unlikely() {
    let problem = described(
        "a b;A[3]",
        "0 <= a, b <= 10^9;a = 777 or b = 555 or a = b + 12345;A = -1 or A = 54321 or 10^6 <= A <= 10^9",
    );
    let mut taken = HashSet::new();
    for input in (0..100).map(|number| problem.generate(&mut Draw::seeded(1, number))) {
        let ([a, b], array) =
            (["a", "b"].map(|it| problem.values_of(&input, it)[0]), problem.values_of(&input, "A"));
        let has_large = array.iter().any(|&it| it > 54321);
        let branches = [
            a == 777,
            b == 555,
            a == b + 12345,
            array.contains(&-1),
            array.contains(&54321),
            has_large,
        ];
        taken.extend((0..branches.len()).filter(|&it| branches[it]));
    }
    assert_eq!(taken.len(), 6, "{taken:?}");
}
