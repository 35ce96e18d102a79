//! The package `p`, whose problem is to add two numbers up to 100. Its programs are in Python.

use serde_json::Value;

use crate::sandbox::{Sandbox, lacks};

pub(super) const CURRENT: (&str, &str) = ("problem.yaml", "problem_format_version: 2025-09\n");
const VALIDATOR: &str = "import re, sys\n\
    top = int(sys.argv[1]) if sys.argv[1:] else 100\n\
    found = re.fullmatch(r'(\\d+) (\\d+)\\n', sys.stdin.read())\n\
    sys.exit(42 if found and max(map(int, found.groups())) <= top else 43)\n";

/// A program that prints this expression of `a` and `b`.
pub(super) fn printing(expression: &str) -> String {
    format!("a, b = map(int, input().split())\nprint({expression})\n")
}

/// With these files besides. Its tests have `a` = 1, 10 and 100.
pub(super) fn package(files: &[(&str, &str)]) -> Option<Sandbox> {
    let sandbox = Sandbox::with("p/problem.yaml", "name: Sum\n");
    sandbox.write("p/input_validators/v.py", VALIDATOR);
    sandbox.write("p/submissions/accepted/a.py", printing("a + b"));
    for (name, a, b) in [("sample/1", 1, 2), ("secret/easy/1", 10, 20), ("secret/hard/1", 100, 100)]
    {
        sandbox.write(&format!("p/data/{name}.in"), format!("{a} {b}\n"));
        sandbox.write(&format!("p/data/{name}.ans"), format!("{}\n", a + b));
    }
    for (name, text) in files {
        sandbox.write(&format!("p/{name}"), text);
    }
    (!lacks(&["python3"])).then_some(sandbox)
}

/// The audit must end with this code, and give each row these words as its verdict or complaint.
#[track_caller]
pub(super) fn audit(sandbox: &Sandbox, cases: u32, code: i32, rows: &[(&str, &str)]) {
    let ran = sandbox.run(&format!("check p --cases {cases} --seed 1 --shrink-runs 5 --json"));
    assert_eq!(ran.code, code, "{ran:?}");
    let found =
        Vec::from_iter(ran.out.lines().map(|it| serde_json::from_str::<Value>(it).unwrap()));
    for (name, words) in rows {
        let row = found.iter().find(|it| it["package"]["submission"] == *name);
        let row = row.unwrap_or_else(|| panic!("no row for {name}: {ran:?}"));
        let complaint = row["package"]["complaint"].as_str().unwrap_or("kept");
        let told = format!("{} {} {complaint}", row["verdict"].as_str().unwrap(), row["doubts"]);
        assert!(told.contains(words), "{name}: {told}");
    }
}
