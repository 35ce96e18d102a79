//! Each judge's own comparison, defines, dialect and limits.

use serde_json::Value;

use crate::sandbox::{Sandbox, edited, lacks, program};

/// What `check` says of the answers of `solve` after they have been through a filter.
fn filtered(problem: &str, filter: &str) -> Value {
    let script = format!("$GRIDCHECK solve {problem} | {filter}");
    Sandbox::new()
        .run_words(&[
            "check",
            problem,
            "--cases=9",
            "--shrink-runs=0",
            "--json",
            "--",
            "sh",
            "-c",
            &script,
        ])
        .json()
}

/// The first failure of a C++ program with this `main`.
fn in_cpp(problem: &str, main: &str) -> Value {
    let source = format!("#include <cstdio>\n#include <cstdlib>\nint main() {{\n{main}\n}}");
    Sandbox::with("a.cpp", source).check(problem, "a.cpp", "--shrink-time 0")
}

#[test]
fn kattis_compares_tokens_and_the_others_lines() {
    for filter in ["sed G", "xargs", "sed 's/^/  /'"] {
        assert_eq!(filtered("kattis-2048", filter)["verdict"], "pass", "{filter}");
    }
    for filter in ["sed '$d'", "sed '$p'", "tr -d ' '"] {
        assert_eq!(filtered("kattis-2048", filter)["verdict"], "wrong-answer", "{filter}");
    }
    assert_eq!(filtered("23796", "sed G")["verdict"], "wrong-answer");
}

#[test]
fn on_kattis_spacing_hides_no_mistake() {
    if lacks(&["g++"]) {
        return;
    }
    let keys = "std::cin >> key; key = \"LURD\"[key - '0'];";
    let source = program("tiles.cpp").replace('8', "4").replace("7 - depth", "3 - depth");
    let source = edited(&edited(&source, "std::cin >> key;", keys), "'\\n'", "\"\\n\\n\"");
    let leaves_gaps = edited(&source, "tiles[at++];", "tiles[at++], depth++;");
    let result = Sandbox::with("a.cpp", leaves_gaps).check("kattis-2048", "a.cpp", "");
    assert_eq!(result["mistake"], "gap-after-merge", "{result}");
    assert!(result["actual"].as_str().unwrap().contains(" \n\n"), "it is shown as it was printed");
}

#[test]
fn each_judge_has_its_defines_and_dialect() {
    if lacks(&["g++"]) {
        return;
    }
    let tell = "#ifdef ONLINE_JUDGE\nputs(\"online\");\n#endif\n#ifdef BOJ\nputs(\"boj\");\n#endif\n\
                puts(__cplusplus > 202002 ? \"23\" : \"older\");";
    let told =
        ["23796", "kattis-2048", "codetree-2048"].map(|it| in_cpp(it, tell)["actual"].clone());
    assert_eq!(told, ["online\nboj\nolder\n", "23\n", "online\nolder\n"]);
}

#[test]
fn codetree_has_its_own_limits() {
    if lacks(&["g++", "python3"]) {
        return;
    }
    let hoard = "volatile char *all = (char *) malloc(200 << 20); for (int i = 0; i < 200 << 20; i += 999) all[i] = 1;";
    let in_python = |source| {
        Sandbox::with("a.py", source).run("check codetree-2048 a.py --shrink-time 0 --json").json()
    };
    for (result, limit) in [
        (in_cpp("codetree-2048", hoard), "64 MiB"),
        (in_cpp("codetree-2048", "for (volatile int i;; i++);"), "0.5 s"),
        (in_python("hoard = b'x' * (100 << 20)"), "64 MiB"),
        (in_python("while True: pass"), "1 s"),
    ] {
        assert!(result["reasons"].to_string().contains(&format!("more than {limit}")), "{result}");
    }
}

/// What `check` says of a program, on a problem with these settings whose one input is `1`.
fn on_site(settings: &str, name: &str, source: &str) -> Value {
    let sandbox = Sandbox::with(name, source);
    sandbox.write("a.problem", format!("{settings}\ninput:\n  N\nconstraints:\n  N = 1\n"));
    sandbox.write("cases/1.in", "1\n");
    sandbox.write("cases/1.out", "Yes\n");
    sandbox.check("a.problem", name, "--from cases --cases 1 --shrink-time 0")
}

#[test]
fn a_description_gets_the_defines_and_the_comparison_that_it_names() {
    if lacks(&["gcc"]) {
        return;
    }
    let tell = "#include <stdio.h>\nint main() {\n#ifdef ONLINE_JUDGE\nputs(\"online\");\n#endif\n\
                #ifdef BOJ\nputs(\"boj\");\n#endif\n#ifdef ATCODER\nputs(\"atcoder\");\n#endif\nputs(\"YES\"); }";
    let told = ["", "site: atcoder", "site: codeforces", "site: kattis"]
        .map(|it| on_site(it, "a.c", tell)["actual"].clone());
    assert_eq!(told, ["online\nboj\nYES\n", "online\natcoder\nYES\n", "online\nYES\n", "YES\n"]);
    assert_eq!(on_site("site: kattis\ncompare: any-case", "a.c", tell)["verdict"], "pass");
}

#[test]
fn a_description_gets_the_stack_and_the_allowance_of_its_site() {
    if lacks(&["python3"]) || cfg!(not(target_os = "linux")) {
        return;
    }
    let tell = "from resource import *\nprint(getrlimit(RLIMIT_STACK)[0] >> 20)";
    let told = ["baekjoon", "atcoder", "codeforces"]
        .map(|it| on_site(&format!("site: {it}\nmemory: 400 MB"), "a.py", tell)["actual"].clone());
    assert_eq!(told, ["256\n", "400\n", "256\n"]);
    let hoard = "hoard = b'x' * (90 << 20)\nprint('Yes')";
    let verdicts = ["baekjoon", "atcoder", "codeforces"]
        .map(|it| on_site(&format!("site: {it}\nmemory: 64 MB"), "a.py", hoard)["verdict"].clone());
    assert_eq!(verdicts, ["pass", "memory-limit", "memory-limit"]);
}
