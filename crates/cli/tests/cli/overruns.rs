//! A limit fails a program only if it is known, by a margin, and under the fastest runtime.
//!
//! The programs burn a set amount of CPU time, so the machine's speed and load change no result.

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, lacks};

fn with_settings(settings: &str) -> Sandbox {
    let text = format!("site: atcoder\n{settings}\ninput:\n  N\nconstraints:\n  1 <= N <= 3\n");
    let sandbox = Sandbox::with("p.problem", text);
    sandbox.write("ref.c", in_c(""));
    sandbox
}

/// Prints N, after this statement if N is 3.
fn in_c(statement: &str) -> String {
    format!(
        "#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>\n\
         int main() {{ int n; scanf(\"%d\", &n); if (n == 3) {{ {statement} }} printf(\"%d\\n\", n); }}"
    )
}

fn burning(seconds: f64) -> String {
    in_c(&format!("while (clock() < {seconds} * CLOCKS_PER_SEC);"))
}

fn check(sandbox: &Sandbox, source: &str, flags: &str) -> (Value, Value) {
    let flags = format!("--reference ref.c --from cases --cases 0 {flags}");
    sandbox.write("cases/1.in", "3\n");
    let report = sandbox.check("p.problem", source, &flags);
    (report["verdict"].clone(), report["doubts"].clone())
}

fn doubt(id: &str) -> (Value, Value) {
    (json!("inconclusive"), json!([id]))
}

fn sure(verdict: &str) -> (Value, Value) {
    (json!(verdict), json!([]))
}

#[test]
fn a_stated_time_limit_needs_a_margin_and_a_flag_needs_none() {
    if lacks(&["gcc"]) {
        return;
    }
    let sandbox = with_settings("time: 400 ms");
    sandbox.write("a.c", burning(0.55));
    assert_eq!(check(&sandbox, "a.c", ""), doubt("near-limit"));
    assert_eq!(check(&sandbox, "a.c", "--time-limit 0.4"), sure("time-limit"));
    sandbox.write("a.c", burning(1.2));
    assert_eq!(check(&sandbox, "a.c", ""), sure("time-limit"));
}

#[test]
fn memory_is_judged_in_the_same_way() {
    if lacks(&["gcc"]) {
        return;
    }
    let using = |mib: u32| {
        in_c(&format!(
            "volatile char *p = malloc({mib}L << 20); for (long i = 0; i < {mib}L << 20; i += 4096) p[i] = 1;"
        ))
    };
    for (settings, mib, expected) in [
        ("memory: 128 MB", 140, doubt("near-limit")),
        ("memory: 128 MB", 200, sure("memory-limit")),
        ("", 600, doubt("unknown-limit")),
    ] {
        let sandbox = with_settings(&format!("time: 20 s\n{settings}"));
        sandbox.write("a.c", using(mib));
        assert_eq!(check(&sandbox, "a.c", ""), expected, "{mib} MiB");
    }
}

#[test]
#[ignore = "it waits out every limit that a judge sets"]
fn long_under_an_assumed_limit_only_an_endless_loop_fails() {
    if lacks(&["gcc"]) {
        return;
    }
    // The time that is assumed is 2 s.
    let sandbox = with_settings("");
    sandbox.write("a.c", burning(2.3));
    assert_eq!(check(&sandbox, "a.c", ""), doubt("unknown-limit"));
    sandbox.write("a.c", burning(1e9));
    assert_eq!(check(&sandbox, "a.c", ""), sure("time-limit"));
}

#[test]
fn python_is_too_slow_only_if_pypy_is_too() {
    if lacks(&["gcc", "python3", "pypy3"]) {
        return;
    }
    let sandbox = with_settings("time: 500 ms");
    let slow = |condition: &str, under_pypy: &str| {
        let source = format!(
            "import sys, time\nis_pypy = hasattr(sys, 'pypy_version_info')\nif is_pypy: {under_pypy}\n\
             n = int(input())\nwhile n == 3 and {condition} and time.process_time() < 1.5: pass\nprint(n)"
        );
        sandbox.write("a.py", source);
    };
    slow("not is_pypy", "pass");
    assert_eq!(check(&sandbox, "a.py", ""), sure("pass"));
    assert_eq!(check(&sandbox, "a.py", "--compiler python3"), sure("time-limit"));
    slow("True", "pass");
    assert_eq!(check(&sandbox, "a.py", ""), sure("time-limit"));
    slow("True", "import only_in_cpython");
    assert_eq!(check(&sandbox, "a.py", ""), doubt("slow-runtime"));
}
