//! What each construct accepts, and what is said of an input that it refuses.

use super::{described, source};
use crate::Described;
use gridcheck_model::Draw;
use gridcheck_model::{Generate, Inputs};

/// A text, and a part of its refusal: nothing if it is legal.
type Example = (&'static str, &'static str);

#[rustfmt::skip]
const EXAMPLES: &[(&str, &str, &[Example])] = &[
    ("N;A[N]", "0 <= N <= 3;1 <= A <= N", &[
        ("2\r\n1\t 2 \r\n\r\n", ""), ("2\r1 2", ""), ("0\n\n", ""), ("0", ""),
        ("", "line 1: the input is empty"),
        ("2 1 2", "line 1: `1` is one value too many"),
        ("2\n\n1 2", "line 2: the line ends too soon"),
        ("2\n1", "expected 1 more value for A in `A[N]`"),
        ("1\n1\n\n7", "line 4: `7` comes after the end"),
        ("+1\n1", "`+1` is not a whole number"), ("01\n1", "needless zero"), ("-0", "needless zero"),
        ("1\n99999999999999999999", "does not fit 64 bits"),
        ("1000000000000\n1", "line 1: this breaks `0 <= N <= 3` (line 5 of the description)"),
        ("2\n1 3", "A is 3"),
    ]),
    ("N;A[N]", "0 <= N <= 10^18;A = 1", &[("16777217\n1", "past the limit of 16777216 values")]),
    ("N M;A[N - M]", "0 <= N, M <= 3;A = 1", &[("1 2\n", "this breaks `A[N - M]`")]),
    ("x;A[2]", "0 <= x, A <= 2;A[x] = 0", &[("1\n2 0", ""), ("1\n0 2", "A is 2"), ("2\n0 0", "index out of range")]),
    ("a b", "0 <= a, b <= 9;a / b >= 0", &[("1 0", "it divides by zero")]),
    ("S[2..3] c", "S in \"a-c\\\"\\\\-\";c in \"#\"  # a comment", &[
        ("\"\\- #", ""), ("a #", "too many or too few"), ("ad #", "S is d"), ("ab ##", "has 2 characters"),
    ]),
    ("D[2]", "D in {\"U\", \"DOWN\"}", &[("DOWN U", ""), ("U u", "this breaks `D in"), ("U", "ends too soon")]),
    ("repeat 1..2 until \"0 0\":;  a b", "0 <= a, b <= 9", &[
        ("0 1\n0  0", ""), ("0 0", "too many or too few"), ("1 1\n1 1\n1 1\n0 0", "too many or too few"),
        ("1 1", "expected the line `0 0`"), ("1 1\n0 0\n0 0", "after the end"),
    ]),
    ("repeat 1..3:;  x", "0 <= x <= 9;sum(x) >= 9", &[("4\n5\n\n", ""), ("4\n4", "it comes to 8"), ("4\nx", "`x` is not")]),
    ("N;repeat i in 1..N:;  A[i]", "0 <= N <= 3;A = i", &[("2\n1\n2 2", ""), ("2\n1\n2 1", "line 3")]),
    ("N;repeat 2:;  one of:;    1 l r;    2 l;    \"add\" -1", "1 <= N <= 5;1 <= l <= r <= N", &[
        ("3\n2 3\nadd -1", ""), ("3\n2 4\n2 1", "line 2: this breaks"), ("3\n1 2 1\n2 1", "r is 1"),
        ("3\n3 1", "expected `1 l r` or `2 l` or `\"add\" -1`"),
    ]),
    ("G[3][3]", "G in \".#S\";border(G) = \"#\";count(G, \"S\") = 1", &[
        ("###\n#S#\n###", ""), ("###\n#S.\n###", "line 2: this breaks `border"), ("###\n#.#\n###", "it comes to 0"),
        ("###\n# S #\n###", "expected 3 for G, without spaces"),
    ]),
    ("repeat 2:;  A[2]", "1 <= A <= 3;distinct(A);sorted(A);sum(sum(A)) <= 7", &[
        ("1 2\n1 3", ""), ("1 2\n2 2", "occurred before"), ("2 1\n1 2", "less than the one before"), ("1 3\n1 3", "it comes to 8"),
    ]),
    ("T[2][2]", "0 <= T <= 9;T[i][i] = 0;T[i][j] = T[j][i]", &[("0 4\n4 0", ""), ("0 4\n5 0", "T[j][i]"), ("0 4\n4 1", "T[i][i]")]),
    ("A[3]", "0 <= A <= 9;A[i] < A[i + 1]", &[("1 2 3", ""), ("1 2 2", "A is 2")]),
    ("N M;repeat M:;  u v", "1 <= N <= 4;0 <= M <= 9;connected(N, u, v)", &[
        ("2 3\n1 1\n1 2\n2 1", ""), ("1 0", ""), ("3 2\n1 2\n2 1", "no path leads from 1 to 3"), ("2 1\n0 1", "u is 0"),
    ]),
    ("N M;repeat M:;  u v", "1 <= N <= 4;0 <= M <= 9;0 <= u, v < N;tree(N, u, v)", &[
        ("3 2\n0 2\n1 2", ""), ("3 3\n0 1\n1 2\n2 0", "this breaks `tree"), ("4 3\n0 1\n1 2\n2 0", "from 0 to 3"),
    ]),
    ("repeat 2:;  u v", "1 <= u, v <= 3;simple(u, v)", &[("1 2\n1 3", ""), ("1 2\n2 1", "occurred before"), ("1 1\n1 2", "v is 1")]),
    ("N;P[N - 1]", "1 <= N <= 4;tree(N, P)", &[("3\n3 1", ""), ("3\n3 2", "no path leads from 1 to 2")]),
    ("세로 가로", "1 ≤ 세로 < 가로 ≤ 1,000;세로 ≠ 2", &[("1 1000", ""), ("2 3", "세로 is 2")]),
];

#[test]
fn each_construct_accepts_and_refuses_what_it_says() {
    for &(input, constraints, examples) in EXAMPLES {
        let problem = described(input, constraints);
        for &(text, wanted) in examples {
            let said = problem.read(text).err().map(|it| it.render("case")).unwrap_or_default();
            assert!(
                said.contains(wanted) && said.is_empty() == wanted.is_empty(),
                "{input}\n{text:?}\n{said}"
            );
        }
    }
}

#[test]
fn a_refusal_points_at_the_first_value_that_is_wrong() {
    let problem = described("N;A[N][N]", "0 <= A <= 9;1 <= N <= 3;A[0][1] = 0");
    let said = problem.read("2\n5 1\n77 0").unwrap_err().render("case.in");
    let expected = "case.in, line 2: this breaks `A[0][1] = 0` (line 7 of the description)\n  |\n2 | 5 1\n  |   ^ A is 1";
    assert_eq!(said, expected);
}

#[test]
fn a_description_as_people_save_it_reads_like_a_clean_one() {
    let clean =
        format!("time: 0.5 s\n{}", source("N;repeat N:;  S[N]", "1 <= N <= 2 * 10;S in \"a-c\""));
    let cases = |text: &str| {
        let problem = Described::new(text).unwrap_or_else(|it| panic!("{}", it.render("test")));
        let cases = (0..40).map(|it| problem.print(&problem.generate(&mut Draw::seeded(0, it))));
        (problem.time(), Vec::from_iter(cases))
    };
    for saved in [
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        clean.replace('\n', " \t\n\n"),
        clean.replace('\n', " # why: \"because\n"),
        clean.replace("  ", "\t"),
        clean.replace(' ', "\u{a0}"),
        clean.replace("<=", "≤").replace('*', "×").replace("\"a-c\"", "“a-c”"),
        clean.replace("0.5 s", "500ms"),
        format!("\u{feff}{}", clean.trim_end()),
        format!("```text\n{clean}```\n"),
    ] {
        assert!(cases(&saved) == cases(&clean), "{saved}");
    }
}
