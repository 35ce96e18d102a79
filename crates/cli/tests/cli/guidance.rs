//! What a check learns from the programs themselves: branches, unrun lines and sanitizers' reports.

use crate::sandbox::{Sandbox, lacks};

fn with_problem(input: &str, constraints: &str) -> Sandbox {
    let text = format!("input:;{input}\nconstraints:;{constraints}\n").replace(';', "\n  ");
    Sandbox::with("p.problem", text)
}

#[test]
fn coverage_leads_through_nested_branches_and_the_failure_repeats() {
    if lacks(&["gcc"]) {
        return;
    }
    let sandbox = with_problem("S[8]", "S in \"a-d\"");
    let nested = String::from_iter(
        (0..).zip("cadbdcb".chars()).map(|(at, it)| format!("if (s[{at}] == '{it}')\n")),
    );
    let main = |body: &str| {
        format!(
            "#include <stdio.h>\nint main() {{ char s[9]; scanf(\"%s\", s);\n{body}puts(\"0\"); }}"
        )
    };
    sandbox.write("a.c", main(&(nested + "puts(\"1\");\n")));
    sandbox.write("b.c", main(""));
    let report = sandbox.check("p.problem", "a.c", "--reference b.c --cases 6000 --shrink-runs 20");
    assert_eq!(report["input"], "cadbdcba\n");
}

#[test]
fn undefined_behaviour_with_the_right_answer_is_a_warning_with_its_line_and_input() {
    if lacks(&["g++"]) {
        return;
    }
    let sandbox = with_problem("N", "1 <= N <= 50");
    for (slip, line, what, input) in [
        ("std::vector<int> v(40); v.reserve(99);\nv[n] = 1;", 5, "the assertion", 40),
        ("volatile int x = 2147483600;\n\nx = x + n;", 6, "signed integer overflow", 48),
    ] {
        let head = "#include <cstdio>\n#include <vector>\nint main() { int n; scanf(\"%d\", &n);";
        sandbox.write("a.cpp", format!("{head}\n{slip}\nputs(\"0\"); }}"));
        sandbox.write("b.cpp", sandbox.read("a.cpp"));
        let report = sandbox.check("p.problem", "a.cpp", "--reference b.cpp --cases 64");
        let warning = report["warnings"][0].as_str().unwrap_or_default();
        assert_eq!(report["verdict"], "pass");
        assert!(warning.contains(&format!("at a.cpp:{line}: {what}")), "{report}");
        assert!(warning.ends_with(&format!("lines: {input}")), "{report}");
    }
}

#[test]
fn the_sanitizers_report_after_a_short_search_or_beside_a_long_one_but_not_on_a_failure() {
    if lacks(&["gcc"]) {
        return;
    }
    let sandbox = with_problem("N", "1 <= N <= 1000");
    let main = |body: &str| {
        format!("#include <stdio.h>\nint main() {{ int n; scanf(\"%d\", &n);\n{body} }}")
    };
    let overflow = "volatile int x = 2147483647; x = x + n;\n";
    sandbox.write("a.c", main(&format!("{overflow}puts(\"0\");")));
    sandbox.write("b.c", main("puts(\"0\");"));
    for cases in [30, 300] {
        let report = sandbox.check("p.problem", "a.c", &format!("--reference b.c --cases {cases}"));
        let warning = report["warnings"][0].as_str().unwrap_or_default();
        assert!(report["verdict"] == "pass" && warning.contains("at a.c:3"), "{report}");
    }

    sandbox.write("b.c", main("puts(n * n % 997 == 361 && n > 19 ? \"1\" : \"0\");"));
    let report = sandbox.check("p.problem", "a.c", "--reference b.c --cases 20000");
    assert_eq!(report["input"], "978\n");
    assert!(report["cases"].as_u64() > Some(48) && report["warnings"][0].is_null(), "{report}");
}
