//! The faulty line, and the fix that is shown for it.

use std::io::{BufRead, BufReader, Read};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::sandbox::{GRIDCHECK, Sandbox, edited, lacks, program};

/// So much time that the locating ends only when it has nothing left to try.
pub(crate) const FLAGS: &str = "--reference right.py --cases 100 --locate-time 600";
/// Each program is to count the elements that are above K.
const RIGHT: &str = "n, k = map(int, input().split())
count = 0
for a in map(int, input().split()):
    if a > k:
        count += 1
print(count)
";
const C: &str = "#include <stdio.h>
int main(void) {
    int n, k, a, count = 0;
    scanf(\"%d %d\", &n, &k);
    while (scanf(\"%d\", &a) == 1)
        if (a >= k) count++;
    printf(\"%d\\n\", count);
}
";

pub(crate) fn counting(name: &str, source: impl AsRef<[u8]>) -> Sandbox {
    let sandbox = Sandbox::with(name, source);
    let rules = "input:\n  N K\n  A[N]\nconstraints:\n  1 <= N <= 500\n  1 <= K, A <= 1000\n";
    sandbox.write("count.problem", rules);
    sandbox.write("right.py", RIGHT);
    sandbox
}

pub(crate) fn wrong_python() -> String {
    edited(RIGHT, "a > k", "a >= k")
}

fn locate(name: &str, source: impl AsRef<[u8]>) -> Value {
    let sandbox = counting(name, &source);
    let result = sandbox.check("count.problem", name, FLAGS);
    assert_eq!(std::fs::read(sandbox.path(name)).unwrap(), source.as_ref());
    result
}

#[track_caller]
fn is_mended(result: &Value, line: usize, after: &str) {
    assert_eq!([&result["suspects"][0], &result["fix"]["line"]], [line, line], "{result}");
    assert_eq!(result["fix"]["after"], after);
    assert!(result["fix"]["cases"].as_u64() > Some(50), "{result}");
}

#[test]
#[ignore = "a long matrix"]
fn long_a_fix_is_found_in_python_c_and_java() {
    if lacks(&["python3", "gcc", "javac"]) {
        return;
    }
    is_mended(&locate("a.py", wrong_python()), 4, "    if a > k:");
    is_mended(&locate("a.c", C), 6, "        if (a > k) count++;");
    let java = "public class Main { public static void main(String[] args) {
        var in = new java.util.Scanner(System.in);
        int n = in.nextInt(), k = in.nextInt(), count = 0;
        for (int i = 1; i < n; i++)
            if (in.nextInt() > k) count++;
        System.out.println(count);\n}}";
    assert_eq!(locate("Main.java", java)["fix"]["line"], 4);
}

#[test]
#[ignore = "a long matrix"]
fn long_macros_a_korean_encoding_and_great_length_move_no_line() {
    if lacks(&["python3", "g++"]) {
        return;
    }
    let macros = "#define rep(i, n) \\\n  for (int i = 0; i < (n); i++)\n".to_owned()
        + &edited(C, "while (scanf(\"%d\", &a) == 1)", "rep(i, n) { scanf(\"%d\", &a);");
    let macros = edited(&macros, "count++;", "count++; }");
    is_mended(&locate("a.cpp", macros), 8, "        if (a > k) count++; }");

    let korean = edited(&wrong_python(), "k:", "k:  # 보다 큰").replace('\n', "\r\n");
    let korean = "# 개수\r\n".to_owned() + &korean;
    is_mended(
        &locate("a.py", encoding_rs::EUC_KR.encode(&korean).0),
        5,
        "    if a > k:  # 보다 큰",
    );

    let unused = (0..1000).map(|it| format!("def f{it}(x):\n    return x * {it} + 1\n"));
    is_mended(&locate("a.py", String::from_iter(unused) + &wrong_python()), 2004, "    if a > k:");
}

#[test]
fn a_convincing_fix_gets_a_brief_search_which_still_has_large_cases() {
    if lacks(&["python3", "gcc"]) {
        return;
    }
    let flags = edited(FLAGS, "--cases 100", "--cases 3000");
    let result = counting("a.c", C).check("count.problem", "a.c", &flags);
    is_mended(&result, 6, "        if (a > k) count++;");
    assert!(result["fix"]["cases"].as_u64() < Some(700), "{result}");

    let wraps = edited(C, "\", count)", "\", count & 255)");
    let result = counting("a.c", wraps).check("count.problem", "a.c", &flags);
    assert_eq!([&result["suspects"][0], &result["fix"]], [&json!(6), &Value::Null], "{result}");
}

#[test]
fn a_call_of_the_wrong_helper_is_blamed_and_the_helper_is_not() {
    if lacks(&["python3", "g++"]) {
        return;
    }
    let source = "#include <cstdio>
template <class T> bool chmax(T &a, T b) { if (a < b) { a = b; return true; } return false; }
template <class T> bool chmin(T &a, T b) { if (a > b) { a = b; return true; } return false; }
int main() {
    int n, k, a, count = 0;
    std::scanf(\"%d %d\", &n, &k);
    while (std::scanf(\"%d\", &a) == 1) {
        int bound = k;
        count += chmin(bound, a);
    }
    std::printf(\"%d\\n\", count);
}
";
    let result = locate("a.cpp", source);
    is_mended(&result, 9, "        count += chmax(bound, a);");
    assert!(!result["suspects"].as_array().unwrap().contains(&json!(3)), "{result}");
}

#[test]
fn a_function_that_cannot_be_parsed_is_not_blamed() {
    if lacks(&["python3", "gcc"]) {
        return;
    }
    let source = "#define OPEN (\n".to_owned() + &edited(C, "if (a", "if OPEN a");
    let result = locate("a.c", source);
    assert_eq!(result["verdict"], "wrong-answer");
    assert_eq!([&result["suspects"], &result["fix"]], [&json!([]), &Value::Null]);
}

#[test]
#[ignore = "hundreds of edits"]
fn long_an_edit_that_passes_only_the_small_cases_is_not_shown() {
    if lacks(&["python3"]) {
        return;
    }
    let result = locate("a.py", edited(&wrong_python(), "(count)", "(count % 256)"));
    assert_eq!([&result["suspects"][0], &result["fix"]], [&json!(4), &Value::Null], "{result}");
}

#[test]
#[ignore = "a long matrix"]
fn long_a_crash_comes_first_in_every_language() {
    if lacks(&["python3", "gcc", "node"]) {
        return;
    }
    let python = "n, k = map(int, input().split())\nv = [*map(int, input().split())]\n\
                  places = range(n + 1)\nprint(sum(v[i] > k for i in places))\n";
    let result = locate("a.py", python);
    assert_eq!([&result["suspects"][0], &result["fix"]["line"]], [4, 3], "{result}");

    let c = "int main(void) {\n    int *volatile nowhere = 0;\n    return *nowhere;\n}\n";
    assert_eq!(locate("a.c", c)["suspects"][0], 3);
    let result = locate("a.js", "const a = null;\n\nconsole.log(a.b);\n");
    assert_eq!([&result["suspects"], &result["fix"]], [&json!([3]), &Value::Null]);
}

#[test]
#[ignore = "hundreds of edits"]
fn long_a_simulation_gets_a_fix_and_a_class_gets_each_line() {
    if lacks(&["python3"]) {
        return;
    }
    let right = program("dice.py");
    let sandbox = Sandbox::with("class/a.py", edited(&right, "(face > value)", "(face >= value)"));
    sandbox.write("class/b.py", "\nprint(1 // 0)\n");
    let line = 1 + right.lines().position(|it| it.contains("(face > value)")).unwrap();
    let ran = sandbox.run("check dice class --seed 1 --cases 40 --locate-time 600 --csv t.csv");
    ran.prints(1, &format!("a.py  wrong-answer   {line} "));
    ran.prints(1, "b.py  runtime-error  2 ");
    let csv = sandbox.read("t.csv");
    let fix = csv.split_once(&format!(",{line},")).map(|it| it.1.lines().next().unwrap());
    assert!(fix.is_some_and(|it| it.contains("(face > value)")), "{csv}");
}

#[test]
fn edited_programs_stay_out_of_the_cache() {
    if lacks(&["python3", "gcc"]) {
        return;
    }
    let sandbox = counting("a.c", C);
    let check = format!("XDG_CACHE_HOME=$PWD/cache $GRIDCHECK check count.problem a.c {FLAGS}");
    sandbox.shell(&edited(&check, "--locate-time 600", "--no-locate")).prints(1, "wrong-answer");
    let built = sandbox.list("cache/gridcheck");
    sandbox.shell(&check).prints(1, "6 +  if (a > k) count++;");
    assert!(!built.is_empty() && sandbox.list("cache/gridcheck") == built);
}

#[test]
fn a_report_says_that_the_time_ran_out_with_a_suspect_or_without() {
    if lacks(&["python3"]) {
        return;
    }
    // No machine does anything in a microsecond.
    let flags = edited(FLAGS, "600", "0.000001");
    let sandbox = counting("a.py", wrong_python());
    sandbox.write("crash.py", "print(1 // 0)\n");
    for (name, opening) in [("a.py", "No line was singled out."), ("crash.py", "at line 1.")] {
        let ran = sandbox.run(&format!("check count.problem {name} {flags} --html {name}.html"));
        ran.prints(1, opening);
        ran.prints(1, "ran out. --locate-time");
        assert!(!ran.out.contains("No edit was found"), "{ran:?}");
        assert!(sandbox.read(&format!("{name}.html")).contains("ran out. --locate-time"));
        assert_eq!(sandbox.check("count.problem", name, &flags)["locating"], "out-of-time");
    }
}

#[test]
fn a_fix_counts_different_cases_only() {
    if lacks(&["python3"]) {
        return;
    }
    let sandbox = Sandbox::with("few.problem", "input:\n  N\nconstraints:\n  1 <= N <= 30\n");
    sandbox.write("right.py", "print(int(input()) > 9)\n");
    sandbox.write("a.py", "print(int(input()) >= 9)\n");
    let result = sandbox.check("few.problem", "a.py", FLAGS);
    assert!(matches!(result["fix"]["cases"].as_u64(), Some(20..=30)), "{result}");
}

#[test]
fn the_case_is_printed_first_and_an_interrupt_skips_the_rest() {
    if lacks(&["python3"]) {
        return;
    }
    // No edit mends it, and each of its thousands is slow to try.
    let slow = "import time\ntime.sleep(0.05)\n".to_owned() + &"a = 1 + 2 * 3\n".repeat(999);
    let sandbox = counting("a.py", slow + "print()");
    let line = format!("check count.problem a.py --shrink-runs 5 {FLAGS}");
    let mut command = sandbox.command(GRIDCHECK, &Vec::from_iter(line.split(' ')));
    let mut process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut output = BufReader::new(process.stdout.take().unwrap());
    assert!(output.by_ref().lines().any(|it| it.unwrap().starts_with("Repeat: ")));
    assert_eq!(sandbox.shell(&format!("kill -INT {}", process.id())).code, 0);
    let rest = std::io::read_to_string(output).unwrap();
    assert!(!rest.contains("ran out") && !rest.contains("No edit was found"), "{rest}");
    assert_eq!(process.wait().unwrap().code(), Some(130));
    assert_eq!(sandbox.list("../tmp"), [""; 0]);
    assert!(sandbox.list(".gridcheck/count").iter().any(|name| name.ends_with(".in")));
}
