//! What each kind of sentence becomes, and which must stay unread.

use gridcheck_statement::{Markup, Statement};

/// A format, whose rows are parted by ` / `, with a sample and the bounds that every value needs.
struct Input(&'static str, &'static str, &'static str);

const ARRAY: Input = Input("N K / A_1 A_2 \\ldots A_N", "3 2\n1 2 3", "$1 \\le N, K, A_i \\le 9$");
const EDGES: Input = Input(
    "N M / u_1 v_1 / \\vdots / u_M v_M",
    "3 2\n1 2\n2 3",
    "$1 \\le N, M \\le 9$. $1 \\le u_i, v_i \\le N$",
);
const GRID: Input = Input(
    "H W / C_{1,1} \\ldots C_{1,W} / \\vdots / C_{H,1} \\ldots C_{H,W}",
    "2 2\n1 2\n2 1",
    "$1 \\le H, W, C_{i,j} \\le 9$",
);
const TEXT: Input = Input("N / S", "3\nabb", "$1 \\le N \\le 9$");

fn read(body: &str, rules: &str, input: &str, sample: &str) -> Statement {
    let text =
        format!("{body}\n\n{rules}\n\n# Input\n{input}\n\n# Sample Input\n```\n{sample}\n```\n");
    Statement::read(&text, Markup::Text).unwrap()
}

fn with_block(body: &str, Input(format, sample, bounds): &Input, rule: &str) -> Statement {
    let blocks = format.split(" | ").map(|it| format!("```\n{}\n```\n", it.replace(" / ", "\n")));
    read(body, &format!("# Constraints\n- {bounds}\n- {rule}"), &String::from_iter(blocks), sample)
}

/// The lines of a section of a complete description, parted by `; `.
fn section(statement: &Statement, name: &str) -> String {
    assert_eq!(statement.unread, [""; 0], "{}", statement.description);
    let lines = statement.description.lines().skip_while(|line| *line != name).skip(1);
    Vec::from_iter(lines.take_while(|line| !line.is_empty()).map(|line| &line[2..])).join("; ")
}

#[test]
fn a_constraint_becomes_what_a_person_would_write() {
    for (input, rule, expected) in [
        (&ARRAY, r"$A_i \neq A_j$ if $i \neq j$", "distinct(A)"),
        (&ARRAY, r"$A_1 < A_2 < \dots < A_N$", "sorted(A); distinct(A)"),
        (&ARRAY, r"$A_i \le A_{i+1}$ $(1 \le i < N)$", "A[i] <= A[i + 1]"),
        (&ARRAY, r"$A$ is a permutation of $(1, \dots, N)$.", "1 <= A <= N; distinct(A)"),
        (&ARRAY, r"$A_i \le i$", "A <= N; A[i] <= i + 1"),
        (&ARRAY, r"$A_N = 3$", "A[N - 1] = 3"),
        (&ARRAY, r"$\sum_{i=1}^N A_i \le 2.5 \times 10^2$", "sum(A) <= 250"),
        (&ARRAY, r"$K \le \lceil \frac{N}{2} \rceil$", "K <= (N + 1) / 2"),
        (&ARRAY, r"$K$ is an even prime.", "K % 2 = 0; prime(K)"),
        (&ARRAY, r"$K = 2$ or $5 \le K \le N$", "K in {2, 5..N}"),
        (&ARRAY, r"If $N = 1$, then $K = 1$.", "if N = 1 then K = 1"),
        (&EDGES, r"$(u_i, v_i) \ne (u_j, v_j)$ $(1 \le i < j \le M)$", "distinct(u, v)"),
        (&EDGES, "The graph is simple and connected.", "simple(u, v); connected(N, u, v)"),
        (&GRID, r"$C_{i,j} = C_{j,i}$", "C[i][j] = C[j][i]"),
        (&GRID, r"$C_{i,1}, \dots, C_{i,W}$ are distinct.", "distinct(C)"),
        (
            &TEXT,
            "$S$ is a string of $N$ lowercase letters. $S$ has exactly one `a`.",
            r#"S in "a-z"; count(S, "a") = 1"#,
        ),
    ] {
        let constraints = section(&with_block("", input, rule), "constraints:");
        assert!(constraints.ends_with(&format!("; {expected}")), "{rule}: {constraints}");
    }
}

#[test]
fn a_constraint_that_cannot_be_said_exactly_is_unread() {
    for (input, rule) in [
        (&ARRAY, r"$A_i \le 5$ $(2 \le i \le N)$"),
        (&ARRAY, r"$A_i \le 5$ $(i \ne K)$"),
        (&ARRAY, r"$A_2, \dots, A_N$ are distinct."),
        (&ARRAY, r"$A_1 + \dots + A_K \le 9$"),
        (&ARRAY, r"$A_1 < A_3 < \dots < A_N$"),
        (&ARRAY, r"$N / 2 \le K$"),
        (&ARRAY, r"$1 \le X \le 9$"),
        (&ARRAY, r"$N \le 200,500$"),
        (&ARRAY, r"$K$ is between $1$ and $3$ (exclusive)."),
        (&ARRAY, r"$K$ is even unless $N$ is."),
        (&ARRAY, "A solution exists."),
        (&EDGES, "$u_i$ and $v_i$ are distinct."),
        (&EDGES, "The graph has no multi-edges."),
        (&EDGES, "The graph is a tree with a short diameter."),
    ] {
        let statement = with_block("", input, rule);
        assert!(statement.is_usable && statement.unread.len() == 1, "{}", statement.description);
    }
}

#[test]
fn a_promise_in_the_body_is_read_or_reported() {
    let constraints =
        |body| section(&with_block(body, &EDGES, "$N$ is an integer."), "constraints:");
    assert!(constraints("You are given a simple undirected graph.").ends_with("simple(u, v)"));
    assert!(
        constraints("You are given a simple directed graph.").ends_with("u != v; distinct(u, v)")
    );
    assert!(constraints("It is guaranteed that $M < N$.").ends_with("M < N"));
    for (input, body) in [
        (&ARRAY, "You are given a permutation $A$."),
        (&ARRAY, "There are $N$ posts at distinct places."),
        (&ARRAY, "The list $A$ is sorted."),
        (&ARRAY, "The sequence is strictly increasing."),
        (&ARRAY, "Every value appears exactly twice, except for one."),
        (&ARRAY, "At least one element is even."),
        (&ARRAY, "The maximum is unique."),
        (&ARRAY, "The input is such that the answer is at most $50$."),
        (&ARRAY, "It is guaranteed that Kim can win."),
        (&EDGES, "One can travel between any two towns."),
        (&EDGES, "The roads form a cactus."),
    ] {
        assert_eq!(with_block(body, input, "$N$ is an integer.").unread.len(), 1, "{body}");
    }
    assert!(
        with_block("Sort $A$ in ascending order.", &ARRAY, "$N$ is an integer.").unread.is_empty()
    );
}

#[test]
fn a_format_block_becomes_lines_arrays_and_repeats() {
    let cases = "T / case_1 / : / case_T | x_1 x_2";
    let queries = "Q / query_1 / : / query_Q | 1 x | 2 x y";
    let jagged = "N / K_1 A_{1,1} ... A_{1,K_1} / : / K_N A_{N,1} ... A_{N,K_N}";
    let by_type =
        r"$1 \le Q, y \le 9$. In type 1 queries, $x = 4$. In type 2 queries, $0 \le x \le y$";
    for (input, expected) in [
        (GRID, "H W; C[H][W]"),
        (Input(cases, "1\n4 5", r"$1 \le T, x_i \le 9$"), "T; repeat T:;   x1 x2"),
        (Input(queries, "1\n1 4", by_type), "Q; repeat Q:;   one of:;     1 x1;     2 x2 y"),
        (
            Input(jagged, "1\n2 4 5", r"$1 \le N, K_i \le 9$. $0 \le A_{i,j} \le 9$"),
            "N; repeat N:;   K A[K]",
        ),
        (Input("S", "ab", r"$2 \le |S| < 9$. $S$ consists of `a` and `b`."), "S[2..8]"),
    ] {
        assert_eq!(
            section(&with_block("", &input, "All values are integers."), "input:"),
            expected
        );
    }
}

#[test]
fn the_samples_decide_whether_characters_have_spaces_between_them() {
    let bounds = r"$1 \le H, W \le 9$";
    for (sample, rule, expected) in [
        ("1 2\nox", "$C_{i,j}$ is `o` or `x`.", r#"C in "ox""#),
        ("1 2\no x", "$C_{i,j}$ is `o` or `x`.", r#"C in {"o", "x"}"#),
        ("1 2\n1 0", "$C_{i,j}$ is $0$ or $1$.", "C in {0, 1}"),
        ("1 2\n10", "$C_{i,j}$ is $0$ or $1$.", r#"C in "01""#),
    ] {
        let statement = with_block("", &Input(GRID.0, sample, bounds), rule);
        assert!(section(&statement, "constraints:").ends_with(expected), "{sample}");
    }
}

#[test]
fn prose_gives_the_format_and_keeps_what_its_glosses_promise() {
    let first = r"The first line contains an integer $n$ ($2 \le n \le 9$) — the number of huts.";
    let read = |rest: &str, sample| read("", "", &format!("{first} {rest}"), sample);
    let paths = r"Each of the next $n - 1$ lines contains two integers $u$ and $v$ ($1 \le u, v \le n$, $u \ne v$).";
    let tree = read(&format!("{paths} The edges form a tree."), "2\n1 2");
    assert_eq!(section(&tree, "input:"), "n; repeat n - 1:;   u v");
    assert!(section(&tree, "constraints:").ends_with("1 <= u, v <= n; u != v; tree(n, u, v)"));
    assert!(read(paths, "2\n1 2").unread[0].contains("look like the edges of a tree"));

    let heights = |gloss| {
        let line = r"The next line contains $n$ integers $h_i$ ($|h_i| \le 9$)";
        read(&format!("{line} — {gloss}."), "2\n1 2")
    };
    assert!(section(&heights("their heights"), "constraints:").ends_with("-9 <= h <= 9"));
    for gloss in ["their heights in increasing order", "heights, no two alike", "a permutation"] {
        assert!(!heights(gloss).unread.is_empty(), "{gloss}");
    }
}
