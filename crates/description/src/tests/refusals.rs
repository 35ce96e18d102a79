//! A faulty description is refused with its line, its place and a hint.

use super::source;
use crate::Described;

fn refusal(source: &str) -> String {
    Described::new(source).err().unwrap_or_else(|| panic!("accepted:\n{source}")).render("p")
}

#[test]
fn a_refusal_shows_the_line_the_place_and_a_hint() {
    let expected = "p, line 4: `n` is not in the input\n  |\n4 |   1 <= n <= 9\n  |        ^ did you mean `N`?";
    assert_eq!(refusal(&source("N", "1 <= n <= 9")), expected);
    assert_eq!(refusal(&source("N", "1 <= n <= 9").replace('\n', "\r\n")), expected);
}

#[test]
fn each_kind_of_fault_is_named() {
    #[rustfmt::skip]
    let faults = [
        ("N;A[N]", "1 <= N <= 9;1 <= A_i <= 9", "did you mean `A`?"),
        ("N;A[N]", "1 <= N <= 9", "line 3: `A` has no bounds"),
        ("N;A[N]", "N <= 9;A = 1", "`N` has no lower bound"),
        ("a b", "1 <= a <= b", "`a` has no upper bound"),
        ("N", "1 <= N <= 10^9 + 1;N * N <= 10^99", "beyond 128 bits"),
        ("N", "1 <= N <= 9 / 0", "this divides by zero"),
        ("N", "1 <= N <= 9;N % (3 - 3) = 0", "this divides by zero"),
        ("N", "1 <= N <= 9;1 / (N - N) = 0", "line 5: no input was found"),
        ("N", "1 <= N <= 10^10^10", "at most 2000000 digits"),
        ("N", "1 <= N <= 2^-1", "negative exponent"),
        ("N", "1 <= N <= 9;N != 1e99", "too large"),
        ("N", "0.5 <= N <= 1", "not a whole number"),
        ("N", "9 <= N <= 1", "leaves no value for `N`"),
        ("a b", "1 <= a, b <= 10^9;a < b;b < a", "no input"),
        ("A[5]", "1 <= A <= 4;distinct(A)", "line 5: no input was found"),
        ("A[10^5]", "1 <= A <= 4;distinct(A)", "line 5: no input was found"),
        ("A[3]", "0 <= A <= 1;A[3] = 0", "line 5: no input was found"),
        ("N;repeat N:;  u v", "1 <= N <= 9;tree(N, u, v)", "no input"),
        ("N;A[2N]", "", "write `2 * N`"),
        ("N;A[100,000]", "", "could be one number or several"),
        ("N M", "1 <= N <= 9, 1 <= M <= 9", "seems to part two constraints"),
        ("N M", "1 <= N <= 10⁵", "write a power as"),
        ("N, M", "", "names with spaces between them"),
        ("N N", "", "declared twice"),
        ("A[N];N", "", "`N` comes later"),
        ("A[1..9] x", "", "nothing marks the end of this array"),
        ("x A[2][2]", "", "a matrix has its lines to itself"),
        ("repeat 1..9:;  x;y", "", "must come last"),
        ("repeat 2:;x", "", "has no block"),
        ("repeat 2;  x", "", "expected `:`"),
        ("x;  y", "", "indented unlike"),
        ("one of:;  1 x;  1 y", "", "cannot be told from the others"),
        ("one of:;  1 x;  2 x[2]", "", "another shape"),
        ("one of:;  1 n;  2;A[n]", "", "not one number here"),
        ("repeat 2:;  n;A[n]", "", "not one number here"),
        ("A[2];B[3]", "1 <= A, B <= 9;A <= B", "arrays of different lengths"),
        ("S[2]", "S in \"z-a\"", "the range `z-a` is empty"),
        ("S[2]", "S in \"a-z\u{a0}\"", "includes a blank"),
        ("S[2]", "S in \"a-z", "quote is not closed"),
        ("S[2]", "S in \"a-z\";S + 1 > 0", "a character, and not a number"),
        ("D", "D in {\"U\"};D != \"X\"", "no value can be this word"),
        ("A[2]", "distict(A)", "did you mean `distinct(x, y)`?"),
        ("A[2]", "sun(A) < 9", "did you mean `sum`?"),
        ("a b", "distinct(a, b)", "write `a != b`"),
        ("a b", "1 <= a <= 10^10;0 <= b <= a * a", "`b` may not fit 64 bits"),
        ("A[2]", "A = 0;sum(A) = 1", "no input"),
        ("a b", "a = 0 or", "the line ends too soon"),
        ("a b", "if a = 0 b = 0", "expected `then`"),
        ("a b", "not -1 <= a", "write `not (…)`"),
        ("a b", "a = 0 or b = 0", "`a` has no bounds"),
        ("a b", "(a, b) < (1, 2)", "tuples cannot be compared with `<`"),
        ("a b", "(a, b) = (1, 2, 3)", "differ in length"),
        ("a b", "(a, b) = 1", "a tuple is not a value"),
        ("A[2]", "not distinct(A)", "`distinct` cannot be a condition"),
        ("A[2]", "if A = 1 then sorted(A)", "changes from value to value"),
        ("N", "N[0] = 1", "write `N` alone"),
        ("repeat 2:;  one of:;    1 x;    2", "x[i] < x[i + 1]", "not every round has `x`"),
        ("a;repeat i in a..9:;  x", "x[i] < x[i + 1]", "first round of this repeat varies"),
        ("repeat i in 1..9:;  x A[2]", "A < x[i + 1]", "mixes the rounds"),
        ("repeat 9:;  t x", "if t = 1 then x[i] < x[i + 1]", "each with an index"),
        ("P", "24 <= P <= 28;prime(P)", "leaves no value for `P`"),
        ("u[2];v[2]", "acyclic(2, u, v);distinct(u, v)", "no input"),
        ("x", "decimals(x) = 19", "at most 18 decimal places"),
        ("x", "decimals(x) >= 1", "on a line of its own"),
        ("x", "decimals(x) = 1;decimals(x) = 2", "already has its decimals"),
        ("x", "decimals(x) = 10;0 <= x <= 10^9", "a real has at most 18 digits"),
        ("x", "decimals(x) = 1;0 <= x <= 1 / 2", "`/` rounds down"),
        ("x", "decimals(x) = 1;x / 2 <= 1", "would not be exact"),
        ("x", "decimals(x) = 1;x in {0.25}", "more decimal places than the value"),
        ("x", "decimals(x) = 18;x^3 <= 1", "more than 36 decimal places"),
        ("x;A[x]", "decimals(x) = 1", "a real cannot stand here"),
        ("0.5 x", "", "such a literal in quotes"),
        ("N", "1 <= N < 10^100;N % 2 = 0", "takes part in no arithmetic"),
        ("repeat 2:;  N", "1 <= N < 10^100;distinct(N)", "takes part in no arithmetic"),
        ("N", "N < 10^100", "lacks a bound"),
        ("N", "10^100 < N <= 10^100", "leaves no value for `N`"),
        ("N", "1 <= N < 7^2000000", "take too long"),
        ("A[2]", "0 <= A < 2^64", "only a single value can be a big integer"),
        ("x S[1..9]", "x = 1;S in \"a-z \"", "is a whole line"),
        ("one of:;  repeat 2:;    x", "", "starts with a line"),
        ("one of:;  1;    one of:;      2", "", "directly under a line"),
        ("one of:;  1 k;  2;    A[k]", "", "not one number here"),
        ("A[10^9]", "A = 1", "past the limit of 16777216 values"),
        ("repeat 10^4:;  A[10^4]", "A = 1", "past the limit"),
    ];
    for (input, constraints, wanted) in faults {
        let said = refusal(&source(input, constraints));
        assert!(said.contains(wanted), "{input} / {constraints}\n{said}");
    }
}

#[test]
fn sections_settings_and_limits_are_checked() {
    let whole = source("N", "N = 1");
    let nested = String::from_iter((0..12).map(|depth| format!("{}repeat 1:;", " ".repeat(depth))));
    let names = Vec::from_iter((0..300).map(|number| format!("x{number}")));
    let list = names[..60].join(", ");
    for (text, wanted) in [
        (String::new(), "has no `input`"),
        (whole.replace("constraints", "contraints"), "did you mean `constraints:`?"),
        (whole.replace("input:\n", "input:"), "move it to the next line"),
        (whole.repeat(2), "`input` is given twice"),
        (format!("time: 2\n{whole}"), "expected a time such as"),
        (format!("memory: -1 MB\n{whole}"), "expected a size such as"),
        (format!("compare: float\n{whole}"), "`compare` cannot be `float`"),
        (format!("site: topcoder\n{whole}"), "expected `atcoder`, `baekjoon`"),
        ("#".repeat(70_000), "at most 64 KiB"),
        (source(&nested, ""), "nested more than 8 deep"),
        (source("N", &format!("N = {}1", "(".repeat(400))), "nested more than 32 deep"),
        (source("N", &format!("{}N = 1", "not ".repeat(400))), "nested more than 32 deep"),
        (
            source("N", &format!("{}N = 1", "(if N = 1 then ".repeat(99))),
            "nested more than 32 deep",
        ),
        (source("N", &format!("N = {}1", "1+".repeat(400))), "more than 100 operators"),
        (source("N", &"-".repeat(9000)), "more than 1000 parts"),
        (source(&names.join(" "), ""), "more than 200 names"),
        (
            source(&names[..60].join(" "), &format!("{list} <= {list}")),
            "more than 2000 comparisons",
        ),
    ] {
        let said = refusal(&text);
        assert!(said.contains(wanted), "{wanted}\n{said}");
    }
}
