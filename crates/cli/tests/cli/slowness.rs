//! Slowness is found without a reference, and is told as growth, with its line.
//!
//! Most of the programs burn a set amount of CPU time, so the machine's speed and load change no result.

use serde_json::{Value, json};

use crate::sandbox::{GRIDCHECK, Ran, Sandbox, lacks};

/// The line of [`burning`] on which its time goes.
const BURNING_LINE: u64 = 9;

pub(crate) fn with_array(milliseconds: u32, most: u32) -> Sandbox {
    let text = format!(
        "site: codeforces\ntime: {milliseconds} ms\ninput:\n  N\n  A[N]\nconstraints:\n  1 <= N <= {most}\n  1 <= A <= 10^9\n"
    );
    Sandbox::with("p.problem", text)
}

/// Prints N after so many seconds, a formula of `n` and of `rises`, the number of values above the one before.
pub(crate) fn burning(seconds: &str) -> String {
    format!(
        "#include <stdio.h>\n#include <time.h>\nint main() {{\n  double n, rises = 0, last = 0, value;\n  \
         scanf(\"%lf\", &n);\n  for (int i = 0; i < n; i++) scanf(\"%lf\", &value), rises += value > last, last = value;\n  \
         double end = clock() + ({seconds}) * CLOCKS_PER_SEC;\n  printf(\"%.0f\\n\", n);\n  while (clock() < end);\n}}\n"
    )
}

/// As a user runs it, against the clock.
fn check_by_default(sandbox: &Sandbox, arguments: &[&str]) -> Value {
    let mut command = sandbox.command(GRIDCHECK, &["check", "p.problem", "--json", "--seed", "1"]);
    Ran::from(command.args(arguments).output().unwrap()).json()
}

fn reasons(report: &Value) -> String {
    report["reasons"].to_string()
}

#[test]
fn a_quadratic_program_is_reported_by_its_growth_on_an_input_at_the_bounds() {
    if lacks(&["gcc"]) {
        return;
    }
    let sandbox = with_array(900, 4000);
    sandbox.write("a.c", burning("n * n / 1e6"));
    let report = sandbox.check("p.problem", "a.c", "--cases 64 --locate-time 1");
    assert_eq!(
        (&report["verdict"], &report["suspects"]),
        (&json!("time-limit"), &json!([BURNING_LINE]))
    );
    assert!((1.5..2.5).contains(&report["growth"].as_f64().unwrap()), "{}", report["growth"]);
    assert!(reasons(&report).contains("the values are random"), "{}", reasons(&report));
    let saved = sandbox.read(report["saved"].as_str().unwrap());
    assert_eq!(saved.lines().next(), Some("4000"));
    assert!(report["slowest"]["seconds"].as_f64().unwrap() >= 1.8);
}

#[test]
fn a_pass_gives_its_slowest_run_and_no_growth() {
    if lacks(&["gcc"]) {
        return;
    }
    let sandbox = with_array(2000, 3);
    sandbox.write("a.c", burning("n == 2 ? 0.1 : 0"));
    sandbox.write("ref.c", burning("0"));
    sandbox.write("cases/1.in", "1\n7\n");
    sandbox.write("cases/2.in", "2\n1000000000 1000000000\n");
    sandbox.write("cases/3.in", "3\n7 8 9\n");
    let flags = "--reference ref.c --from cases --cases 0";
    let report = sandbox.check("p.problem", "a.c", flags);
    // The case is also run with other line ends.
    assert!((23..=26).contains(&report["slowest"]["bytes"].as_u64().unwrap()));
    assert_eq!(report["growth"], Value::Null);
    assert!(report["slowest"]["seconds"].as_f64().unwrap() >= 0.1);
    assert!(report["slowest"]["mib"].as_f64().unwrap() > 0.0);
    sandbox.run(&format!("check p.problem a.c {flags}")).prints(0, " MiB (limit 512).");
}

#[test]
fn an_endless_loop_gets_its_line_in_each_language() {
    let python = "n = int(input())\nk = n\nwhile k > 2:\n    k |= 1\nprint(n)\n";
    let c = "#include <stdio.h>\nint main() { volatile int k; scanf(\"%d\", &k);\n  while (k > 2)\n    k |= 1;\n}\n";
    let java = "public class Main { public static void main(String[] a) {\n  int k = new java.util.Scanner(System.in).nextInt();\n  \
                while (k > 2)\n    k |= 1;\n} }\n";
    for (tool, name, text) in
        [("python3", "a.py", python), ("gcc", "a.c", c), ("javac", "Main.java", java)]
    {
        if lacks(&[tool]) {
            continue;
        }
        let sandbox = with_array(2000, 3);
        sandbox.write(name, text);
        sandbox.write("case.in", "3\n1 1 1\n");
        let report =
            sandbox.check("p.problem", name, "--input case.in --time-limit 0.5 --locate-time 1");
        assert_eq!((&report["verdict"], &report["growth"]), (&json!("time-limit"), &Value::Null));
        assert!(
            matches!(report["suspects"][0].as_u64(), Some(3 | 4)),
            "{name}: {}",
            report["suspects"]
        );
    }
}

#[test]
#[ignore = "it searches against the clock"]
fn long_a_run_that_only_looks_endless_is_waited_for() {
    if lacks(&["gcc"]) {
        return;
    }
    let text = "site: codeforces\ntime: 1 s\ninput:\n  N\nconstraints:\n  1 <= N <= 40\n";
    let sandbox = Sandbox::with("p.problem", text);
    sandbox.write("ref.c", burning("0"));
    sandbox.write("a.c", burning("n == 40 ? 0.4 : 0"));
    let report = check_by_default(&sandbox, &["a.c", "--reference", "ref.c", "--no-locate"]);
    assert_eq!((&report["verdict"], &report["compared"]), (&json!("pass"), &json!(40)));

    sandbox.write("a.c", burning("n >= 39 ? 1e9 : 0"));
    let report = check_by_default(&sandbox, &["a.c", "--reference", "ref.c", "--no-locate"]);
    assert_eq!((&report["verdict"], &report["input"]), (&json!("time-limit"), &json!("39\n")));
}

#[test]
#[ignore = "it searches against the clock"]
fn long_collisions_fail_a_hash_table_that_random_keys_do_not_slow() {
    if lacks(&["g++"]) || !cfg!(target_os = "linux") {
        // Other systems may have another library than libstdc++.
        return;
    }
    let sandbox = with_array(300, 200_000);
    let source = "#include <cstdio>\n#include <unordered_map>\nint main() {\n  int n, x; scanf(\"%d\", &n);\n  \
                  std::unordered_map<int, int> seen;\n  while (n--) {\n    scanf(\"%d\", &x);\n    seen[x]++;\n  }\n  \
                  printf(\"%zu\\n\", seen.size());\n}\n";
    sandbox.write("a.cpp", source);
    let report = check_by_default(&sandbox, &["a.cpp"]);
    assert_eq!((&report["verdict"], &report["suspects"][0]), (&json!("time-limit"), &json!(8)));
    assert!(reasons(&report).contains("A has keys that collide"), "{}", reasons(&report));
}

#[test]
#[ignore = "it searches against the clock"]
fn nightly_collisions_fail_a_dict_and_a_set_under_both_pythons() {
    if lacks(&["python3", "pypy3"]) {
        return;
    }
    for table in ["dict.fromkeys", "set"] {
        let sandbox = with_array(300, 200_000);
        sandbox.write(
            "a.py",
            format!("input()\nkeys = list(map(int, input().split()))\nprint(len({table}(keys)))\n"),
        );
        let report = check_by_default(&sandbox, &["a.py"]);
        assert_eq!((&report["verdict"], &report["suspects"]), (&json!("time-limit"), &json!([3])));
    }
}

#[test]
#[ignore = "it waits out several limits"]
fn long_the_shape_is_named_by_what_makes_it_slow() {
    if lacks(&["gcc"]) {
        return;
    }
    let sandbox = with_array(400, 4000);
    sandbox.write("a.c", burning("rises > 0.9 * n ? n * n / 1e6 : 0"));
    let ascending = Vec::from_iter((1..=1000).map(|value| (7 * value).to_string()));
    sandbox.write("cases/1.in", format!("1000\n{}\n", ascending.join(" ")));
    let report = sandbox.check("p.problem", "a.c", "--from cases --cases 1");
    assert!(reasons(&report).contains("of this shape: A ascends."), "{}", reasons(&report));
}
