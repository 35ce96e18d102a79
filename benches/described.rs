//! How the work on a described input grows from 10^5 to 10^6 values. It prints a table.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use cpu_time::ProcessTime;
use gridcheck_check::{Files, Fixed, search};
use gridcheck_engine::jury::Jury;
use gridcheck_engine::{Error, InputFile, Problem, Run, Search, Verdict};
use gridcheck_harness::Description;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

/// A name, the values for each unit of N, the lines after N, and their constraints.
const SHAPES: [(&str, usize, &str, &str); 3] = [
    ("An array", 1, "A[N]", "-10^9 <= A <= 10^9"),
    ("A tree", 2, "repeat N - 1:\n    u v", "tree(N, u, v)"),
    ("A maze", 100, "G[N][100]", "G in \".#S\"\n  border(G) = \"#\"\n  count(G, \"S\") = 1"),
];
/// The first pass lowers N by six amounts.
const STEPS: usize = 6;

/// The least CPU seconds of two rounds. Unlike the clock, that does not count other programs.
fn time(mut work: impl FnMut()) -> f64 {
    let once = |_| {
        let before = ProcessTime::now();
        work();
        before.elapsed().as_secs_f64()
    };
    (0..2).map(once).fold(f64::INFINITY, f64::min)
}

/// The seconds to generate an input with this N, to validate it, and to read and shrink it.
fn measure(size: usize, lines: &str, rules: &str, bytes: &[u8]) -> [f64; 3] {
    let [exact, shrinkable] = [size, 3].map(|least| {
        let text =
            format!("input:\n  N\n  {lines}\nconstraints:\n  {least} <= N <= {size}\n  {rules}");
        Description::parse(&text).unwrap()
    });
    let mut input = String::new();
    let generating = time(|| input = exact.input_from_bytes(bytes));
    let file = InputFile::read("input", input.as_bytes()).unwrap();
    let validating = time(|| drop(exact.read(&file, &|_| {}).unwrap()));

    let files =
        Files { fixed: [Fixed::stated("sample 1", &input, None)].into(), ..Files::default() };
    let search = Search { shrink_time: Some(Duration::from_secs(3600)), ..Search::new(0, 1) };
    let shrinking = time(|| {
        // It crashes on its first input alone, and stops the job after the steps of one pass.
        let runs = AtomicUsize::new(0);
        let program = |_: &str, _| match runs.fetch_add(1, Relaxed) {
            0 => Ok(Run { verdict: Verdict::RuntimeError, ..Run::default() }),
            STEPS.. => Err(Error::interrupted()),
            _ => Ok(Run::default()),
        };
        let findings =
            search::run(&shrinkable, &program, Jury::default(), &files, &search, None, &|_| {});
        assert!(findings.unwrap().case.unwrap().input == input && runs.into_inner() > STEPS);
    });
    [generating, validating, shrinking]
}

fn main() {
    let mut bytes = vec![0; 32 << 20];
    Xoshiro256PlusPlus::seed_from_u64(1).fill_bytes(&mut bytes);
    println!("| 10^6 values, and against 10^5 | Generating | Validating | One shrinking pass |");
    println!("| --- | --- | --- | --- |");
    for (name, width, lines, rules) in SHAPES {
        // Bytes are hashed before they are used, so each size gets its share of them.
        let of = |values: usize| measure(values / width, lines, rules, &bytes[..32 * values]);
        let [small, large] = [100_000, 1_000_000].map(of);
        let cell = |at: usize| format!("{:.0} ms, {:.1}×", large[at] * 1e3, large[at] / small[at]);
        println!("| {name} | {} | {} | {} |", cell(0), cell(1), cell(2));
    }
}
