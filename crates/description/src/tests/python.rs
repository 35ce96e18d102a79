//! The Python that is written for a description reads the same values as the description does.

use std::io::Write;
use std::process::{Command, Stdio};

use gridcheck_model::Draw;
use serde_json::{Value, json};

use super::generating::SHAPES;
use super::source;
use crate::schema::{Kind, Role, decimal};
use crate::{Described, Values, shipped};

/// Awkward names, and lengths that must be worked out, since a literal follows the array.
const MORE_SHAPES: &[(&str, &str)] = &[
    (
        "len lines kind;repeat len:;  in words;  one of:;    0 lines_i;    1",
        "1 <= len, lines, kind, words, lines_i <= 3;1 <= in <= 2",
    ),
    ("가 N;repeat N:;  A A_i", "1 <= 가, N, A, A_i <= 3"),
    ("N S[N] x", "0 <= N, x <= 2;S in \"ab\""),
    ("x S[0..2]", "0 <= x <= 2;S in \"ab\""),
    ("c d;D[2] w", "c, d in \"xy\";D, w in {\"U\", \"a\\\"b\"}"),
    ("N;A[N];repeat i in 0..N - 1:;  B[A[i]] 7", "1 <= N <= 4;0 <= A, B <= 3"),
    ("N;repeat N:;  k;repeat i in 1..N:;  B[k[i - 1]] 7", "1 <= N <= 4;0 <= k, B <= 3"),
    ("a b;repeat i in a..a + b:;  B[i - a + abs(a) / 2] 7", "-3 <= a <= 3;0 <= b, B <= 3"),
    (
        "N;A[N];B[max(A) - min(A)] 7;C[count(A, {1..2})] 7;D[min(N, 2)] 7",
        "1 <= N <= 4;0 <= A, B, C, D <= 3",
    ),
    (
        "N;G[N][N];A[count(G, \"#\")] 7;B[count(border(G), \".\")] 7",
        "1 <= N <= 4;G in \".#\";0 <= A, B <= 3",
    ),
    ("N;W[N];A[count(W, \"up\")] 7", "1 <= N <= 4;W in {\"up\", \"down\"};0 <= A <= 3"),
    (
        "T;repeat T:;  N;  A[N];  S[1..3];B[sum(sum(A))] 7;C[sum(len(S))] 7",
        "1 <= T, N <= 3;0 <= A, B, C <= 2;S in \"ab\"",
    ),
    ("repeat 1..4 until \"0\":;  x;A[sum(x)] 7", "1 <= x <= 3;0 <= A <= 3"),
    ("repeat 2 until \"end\":;  x;N;A[len(N)] 7", "1 <= x, A <= 3;1 <= N < 10^30"),
    ("N", "10^5000 <= N < 10^5001"),
    ("one of:;  1 n;    repeat n:;      x;  2 y;z", "1 <= n, x, y, z <= 3"),
    (
        "T;repeat T:;  N;  repeat N:;    one of:;      \"a\" 1 x;      \"a\" 2 y",
        "1 <= T, N, x, y <= 3",
    ),
];

/// Runs each reader on its inputs, and prints the values of each name in order.
const DRIVER: &str = r#"
import json, sys
from fractions import Fraction
getattr(sys, "set_int_max_str_digits", int)(0)
def flat(value, places):
    if isinstance(value, list):
        return [each for item in value for each in flat(item, places)]
    return [] if value is None else [str(value * 10**places if places else value)]
for job in json.load(sys.stdin):
    code = compile("from __future__ import annotations\n" + job["code"], "reader", "exec")
    for text in job["inputs"]:
        names = {"sys": sys, "Fraction": Fraction, "TEXT": text}
        exec(code, names)
        assert not names["lines"].rest, job["code"]
        print(json.dumps([flat(names[name], places) for name, places in job["names"]]))
"#;

/// Characters are joined, since Python has them in strings.
fn normal(kind: Kind, values: Vec<String>) -> String {
    values.join(if kind == Kind::Character { "" } else { " " })
}

fn column(problem: &Described, input: &Values, var: usize) -> String {
    let schema = problem.schema();
    let kind = schema.variables[var].kind;
    let write = |&value: &i64| match kind {
        Kind::Number => decimal(value.into(), 0, false),
        _ => {
            let mut text = String::new();
            schema.write_value(var, value, &mut text);
            text
        }
    };
    let present = input.columns[var]
        .iter()
        .enumerate()
        .filter(|(at, _)| is_present(problem, input, var, *at));
    normal(kind, present.map(|(_, value)| write(value)).collect())
}

/// A single value has a place in its column even where its `one of` took another line.
fn is_present(problem: &Described, input: &Values, var: usize, at: usize) -> bool {
    let variable = &problem.schema().variables[var];
    match variable.presence {
        Some((choice, rows)) if variable.dimensions.is_empty() => {
            rows >> input.columns[choice][at] & 1 == 1
        }
        _ => true,
    }
}

#[test]
fn python_reads_every_construct() {
    let own =
        SHAPES.iter().chain(MORE_SHAPES).map(|(input, constraints)| source(input, constraints));
    let mut jobs = Vec::new();
    let mut cases = Vec::new();
    for text in own.chain(shipped::ALL.iter().map(|(_, text)| text.to_string())) {
        let problem = Described::new(&text).unwrap_or_else(|it| panic!("{}", it.render("test")));
        let reader = problem.python_reader(&["TEXT"]).unwrap_or_else(|it| panic!("{text}{it}"));
        let code = format!("{}\nlines = Lines(TEXT)\n{}", reader.class, reader.statements);
        let variables = problem.schema().variables.iter().enumerate();
        let kept = variables.filter(|(_, it)| matches!(it.role, Role::Explicit | Role::Choice));
        let explicit = Vec::from_iter(
            kept.zip(&reader.names).filter(|((_, it), _)| it.role == Role::Explicit),
        );
        let inputs = Vec::from_iter(
            (0..12).map(|number| problem.generate_modest(&mut Draw::seeded(1, number))),
        );
        let texts =
            Vec::from_iter(inputs.iter().map(|it| gridcheck_model::Inputs::print(&problem, it)));
        for (input, text) in inputs.iter().zip(&texts) {
            let columns =
                explicit.iter().map(|((var, it), _)| (it.kind, column(&problem, input, *var)));
            cases.push((format!("{code}\n{text}"), Vec::from_iter(columns)));
        }
        let names =
            Vec::from_iter(explicit.iter().map(|((_, it), (name, _))| json!([name, it.places()])));
        jobs.push(json!({ "code": code, "inputs": texts, "names": names }));
    }

    let mut command = Command::new("python3");
    let spawned = command
        .args(["-X", "utf8", "-c", DRIVER])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn();
    let Ok(mut python) = spawned else {
        assert!(std::env::var("CI").as_deref() != Ok("true"), "`python3` is needed when CI=true");
        let _ = writeln!(
            std::io::stderr(),
            "SKIPPED python_reads_every_construct: `python3` is not installed"
        );
        return;
    };
    python.stdin.take().unwrap().write_all(Value::from(jobs).to_string().as_bytes()).unwrap();
    let printed = String::from_utf8(python.wait_with_output().unwrap().stdout).unwrap();
    let mut lines = printed.lines();
    for (context, columns) in cases {
        let read: Vec<Vec<String>> = serde_json::from_str(lines.next().expect(&context)).unwrap();
        for ((kind, expected), values) in columns.into_iter().zip(read) {
            assert_eq!(normal(kind, values), expected, "{context}");
        }
    }
}
