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
    ("a b", "0 <= a, b <= 9;(a, b) != (0, 0);b = 0 or a % b = 0", &[("0 1", ""), ("5 0", ""), ("0 0", "breaks `(a, b)"), ("5 2", "breaks `b = 0 or")]),
    ("a b", "0 <= a, b <= 9;a = 1 or a / b = 1", &[("1 0", ""), ("2 0", "it divides by zero")]),
    ("a b", "-9 <= a, b <= 9;if -1 < a then (a, b) = (1, 2)", &[("-1 5", ""), ("1 2", ""), ("1 3", "breaks `if"), ("0 2", "breaks `if")]),
    ("N;A[N]", "1 <= N <= 3 and (A = -1 or 1 <= A <= N)", &[("2\n-1 2", ""), ("2\n-1 0", "A is 0"), ("2\n3 1", "A is 3")]),
    ("t;A[2];B[3]", "0 <= t, A, B <= 2;if t = 1 then distinct(A) and B > 0", &[
        ("0\n1 1\n0 0 0", ""), ("1\n1 2\n1 1 1", ""), ("1\n1 1\n1 1 1", "occurred before"), ("1\n1 2\n1 0 1", "B is 0"),
    ]),
    ("one of:;  1 x y;  2 x", "0 <= x, y <= 2;x = 0 or y = 0", &[("2 1", ""), ("1 1 0", ""), ("1 1 1", "y is 1")]),
    ("repeat 2:;  repeat 2:;    x", "0 <= x <= 9;x[i] < x[i + 1];x[0] != 3", &[
        ("1\n5\n2\n3", ""), ("1\n5\n2\n2", "line 4: this breaks `x[i]"), ("1\n5\n3\n4", "line 3: this breaks `x[0]"),
    ]),
    ("repeat i in 1..3:;  x y", "0 <= x, y <= 9;x[i + 1] > y;y[i + 1] >= i;x[3] = 9", &[
        ("0 0\n1 1\n9 2", ""), ("0 1\n1 1\n9 2", "breaks `x[i + 1] > y`"), ("0 0\n1 1\n9 1", "breaks `y[i + 1]"), ("0 0\n1 1\n8 2", "x is 8"),
    ]),
    ("repeat i in 1..2:;  x", "0 <= x <= 9;x[i + 1] > 0", &[("0\n1", ""), ("1\n0", "x is 0")]),
    ("repeat 1..3:;  p", "0 <= p <= 2;p[p] = 0", &[("0\n0\n1", ""), ("0\n2", "index out of range")]),
    ("P", "-9 <= P <= 10^18;prime(P)", &[("2", ""), ("999999999999999989", ""), ("1", "P is 1"), ("-3", "P is -3"), ("3215031751", "breaks `prime")]),
    ("N M;repeat M:;  u v", "1 <= N <= 10^9;0 <= M <= 9;acyclic(N, u, v)", &[
        ("1000000000 4\n9 1\n9 5\n5 1\n9 1", ""), ("1 0", ""), ("2 1\n1 1", "v is 1"), ("2 1\n1 3", "v is 3"),
        ("4 4\n1 2\n2 3\n3 4\n4 2", "closes a cycle"),
    ]),
    ("x y", "decimals(x) = 3;decimals(y) <= 2;0.001 <= x < 10;-1 <= y <= x * 0.5", &[
        ("0.001 0", ""), ("9.999 -0.5", ""), ("3.000 1.50", ""), ("3.000 1.51", "y is 1.51"), ("0.000 0", "x is 0.000"), ("10.000 0", "x is 10.000"),
        ("1.00 0", "too few decimal places"), ("1.000 0.001", "too many decimal places"), ("1 0", "with exactly 3 decimal places"),
        ("1.000 .5", "not a decimal number"), ("1.000 0.", "not a decimal number"), ("1.000 1e-1", "not a decimal number"),
        ("01.000 0", "needless zero"), ("1.000 -0.0", "needless minus"), ("99999999999999999.000 0", "does not fit"),
    ]),
    ("p[2]", "decimals(p) <= 2;p in {0.25, 0.50..1};sum(p) <= 1.25", &[("0.25 1", ""), ("0.3 0.5", "p is 0.3"), ("0.5 0.8", "it comes to 1.3")]),
    ("L R K", "-10^20 < L <= R < 1e40;0 <= K <= 9;K != R", &[
        ("-99999999999999999999 9999999999999999999999999999999999999999 0", ""), ("-5 -5 0", ""), ("0 10 0", ""),
        ("-100000000000000000000 0 1", "L is -100000000000000000000"), ("0 10000000000000000000000000000000000000000 0", "R is 1000"),
        ("10 9 0", "R is 9"), ("-1 -2 0", "R is -2"), ("0 5 5", "breaks `K != R"),
        ("01 2 0", "needless zero"), ("-0 2 0", "needless zero"), ("1 2x 0", "not a whole number"), ("1", "expected a value for R"),
    ]),
    ("N M;A[M]", "0 <= N <= 10^30;0 <= M <= 1;1 <= A <= 9;A <= N", &[("0 0", ""), ("0 1\n1", "breaks `A <= N")]),
    ("S[1..5];T[3]", "S, T in \"a-c \";count(S, \" \") <= 2", &[
        ("a  b\na c", ""), ("a b \r\nabc ", ""), (" ab\nabc", "starts with a blank"), ("a\nab ", "has 2 characters"),
        ("a\tb\nabc", "this breaks `S, T in"), ("a b cc\nabc", "too many or too few"), ("a   b\nabc", "it comes to 3"),
    ]),
    ("repeat 2:;  one of:;    1 k;      A[k];    2;      repeat 2:;        x", "1 <= k, A, x <= 2;sum(x) = 3", &[
        ("1 2\n1 2\n2\n1\n2", ""), ("1 1\n1\n1 1\n2", ""), ("2\n1\n1\n1 1\n1", "it comes to 2"), ("1 2\n1\n2\n1\n2", "line 2: the line ends too soon"),
    ]),
    ("S[2] x", "S[0] in \"a\";\" \" <= S <= \"b\";x = 1", &[("a! 1", ""), ("a  1", "has 1 character")]),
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
