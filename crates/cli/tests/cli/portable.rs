//! Verdicts that must be the same on every system. These need no shell, and so run on Windows too.

use std::fs::{self, File};
use std::io::Write;
use std::process::Stdio;
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::sandbox::{GRIDCHECK, Ran, SMALL_MAP, Sandbox, lacks, program, project_file};

const SUM: &str = "input:\n  a b\nconstraints:\n  1 <= a, b <= 2000000000\n";
const SUM_IN_PYTHON: &str = "print(sum(map(int, input().split())))";

#[track_caller]
fn assert_gives(result: &Value, verdict: &str, words: &str) {
    assert!(result["verdict"] == verdict && result.to_string().contains(words), "{result}");
}

#[track_caller]
fn wait_until(mut holds: impl FnMut() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(started.elapsed() < Duration::from_secs(60), "it never happened");
        std::thread::sleep(Duration::from_millis(10));
    }
}

fn on_one_input(name: &str, source: &str, flags: &str) -> Value {
    let sandbox = Sandbox::with(name, source);
    sandbox.write("map.in", SMALL_MAP);
    sandbox.check("dice", name, &format!("--input map.in {flags}"))
}

#[test]
fn each_way_of_failing_in_cpp_gets_its_verdict() {
    if lacks(&["g++"]) {
        return;
    }
    let hog = "for (;;) { char *volatile p = new char[1 << 20]; memset(p, 1, 1 << 20); }";
    for (body, flags, verdict, words) in [
        ("puts(\"0\");", "", "wrong-answer", r#""actual":"0\n""#),
        ("for (volatile int i;; i++);", "--time-limit 0.2", "time-limit", "0.2 s of CPU time"),
        ("for (;;) puts(\"flood\");", "--output-limit 64", "output-limit", "64 KiB"),
        (hog, "--memory-limit 64", "memory-limit", "64 MiB"),
        ("*(volatile int *) 0 = 1;", "", "runtime-error", "a bad memory access"),
        ("throw 1;", "", "runtime-error", "an uncaught exception"),
        ("assert(!\"so\");", "", "runtime-error", "a failed assertion"),
        ("return 3;", "", "runtime-error", "status 3"),
        ("slip;", "", "compile-error", "a.cpp:4"),
    ] {
        let source = format!(
            "#include <cassert>\n#include <cstdio>\n#include <cstring>\nint main() {{ {body} }}"
        );
        assert_gives(&on_one_input("a.cpp", &source, flags), verdict, words);
    }
}

#[test]
fn each_way_of_failing_in_python_gets_its_verdict() {
    if lacks(&["python3"]) {
        return;
    }
    let hog = "a = []\nwhile True: a.append(b'x' * (1 << 20))";
    for (source, flags, verdict, words) in [
        ("print(0)", "", "wrong-answer", r#""actual":"0\n""#),
        ("while True: pass", "--time-limit 0.2", "time-limit", "0.2 s of CPU time"),
        ("while True: print('flood')", "--output-limit 64", "output-limit", "64 KiB"),
        (hog, "--memory-limit 64", "memory-limit", "64 MiB"),
        ("1 / 0", "", "runtime-error", "ZeroDivisionError"),
        ("1 +", "", "compile-error", "SyntaxError"),
    ] {
        assert_gives(&on_one_input("a.py", source, flags), verdict, words);
    }
}

#[test]
fn right_programs_pass_with_spaces_and_hangul_in_every_path() {
    if lacks(&["g++", "python3"]) {
        return;
    }
    let sandbox = Sandbox::with("내 풀이/합 문제.problem", SUM);
    sandbox.write("내 풀이/느린 합.py", SUM_IN_PYTHON);
    sandbox.write("내 풀이/빠른 합.cpp", sum_in_cpp("long long", "%lld"));
    let temporary = sandbox.path("../임시 폴더");
    fs::create_dir(&temporary).unwrap();
    let args =
        ["check", "합 문제.problem", "빠른 합.cpp", "--reference", "느린 합.py", "--cases=30"];
    let mut check = sandbox.command(GRIDCHECK, &args);
    check.current_dir(sandbox.path("내 풀이")).env("TMP", &temporary).env("TMPDIR", &temporary);
    Ran::from(check.output().unwrap()).prints(0, "pass");
    assert_eq!(sandbox.list("../임시 폴더"), [""; 0]);
}

fn sum_in_cpp(integer: &str, format: &str) -> String {
    format!(
        r#"#include <cstdio>
        int main() {{ {integer} a, b; scanf("{format}{format}", &a, &b); printf("{format}\n", a + b); }}"#
    )
}

#[test]
fn a_long_of_32_bits_fails_no_program() {
    if lacks(&["g++", "python3"]) {
        return;
    }
    let sandbox = Sandbox::with("sum.problem", SUM);
    sandbox.write("sum.py", SUM_IN_PYTHON);
    sandbox.write("sum.cpp", sum_in_cpp("long", "%ld"));
    sandbox.write("large.in", "2000000000 2000000000\n");
    for (source, reference) in [("sum.cpp", "sum.py"), ("sum.py", "sum.cpp")] {
        let flags = format!("--reference {reference} --input large.in");
        let result = sandbox.check("sum.problem", source, &flags);
        match size_of::<std::ffi::c_long>() {
            8 => assert_gives(&result, "pass", ""),
            _ => assert_gives(&result, "inconclusive", "sum.cpp uses `long`"),
        }
    }
}

#[test]
fn a_stack_that_is_smaller_than_the_judges_fails_no_program() {
    if lacks(&["node"]) {
        return;
    }
    let deep = "(function down(n) { return n && down(n - 1) + 1; })(200000);\n";
    let result = on_one_input("a.js", &(deep.to_owned() + &program("dice.js")), "");
    // Nothing can give Node more stack there than it was linked with.
    match cfg!(windows) {
        true => assert_gives(&result, "inconclusive", "small-stack"),
        false => assert_gives(&result, "pass", ""),
    }
}

/// Python that starts a child and waits for it to open the file `held`, which it holds while it lives.
fn leaving_a_child(sandbox: &Sandbox) -> String {
    let child = "import os, sys, time
held = open(sys.argv[1], 'ab', buffering=0)
if os.name == 'nt':
    __import__('msvcrt').locking(held.fileno(), 1, 1)
else:
    __import__('fcntl').flock(held, 2)
held.write(b'x')
print(flush=True)
time.sleep(100)";
    format!(
        "import subprocess, sys\nwords = [sys.executable, '-c', {child:?}, {:?}]\n\
         subprocess.Popen(words, stdout=subprocess.PIPE).stdout.readline()\n",
        sandbox.path("held")
    )
}

fn is_held(sandbox: &Sandbox) -> bool {
    File::open(sandbox.path("held")).unwrap().try_lock().is_err()
}

#[test]
fn a_child_that_is_left_behind_is_ended_and_fails_nothing() {
    if lacks(&["python3"]) {
        return;
    }
    let sandbox = Sandbox::with("map.in", SMALL_MAP);
    sandbox.write("a.py", leaving_a_child(&sandbox) + &program("dice.py"));
    assert_gives(&sandbox.check("dice", "a.py", "--input map.in --no-warm"), "pass", "");
    assert!(!is_held(&sandbox) && sandbox.read("held").starts_with('x'));
}

#[test]
fn a_gridcheck_that_is_killed_leaves_no_child_and_after_the_next_run_no_file() {
    if lacks(&["python3"]) {
        return;
    }
    let sandbox = Sandbox::with("held", "");
    sandbox.write("map.in", SMALL_MAP);
    sandbox.write("a.py", leaving_a_child(&sandbox) + "__import__('time').sleep(100)");
    sandbox.write("../tmp/gridcheck-mine/notes", "");
    let args = ["check", "dice", "a.py", "--input=map.in", "--time-limit=90", "--no-warm"];
    let mut check = sandbox.command(GRIDCHECK, &args).stdout(Stdio::null()).spawn().unwrap();
    wait_until(|| fs::metadata(sandbox.path("held")).unwrap().len() > 0);
    assert!(is_held(&sandbox));
    check.kill().and_then(|()| check.wait()).unwrap();
    wait_until(|| !is_held(&sandbox));

    sandbox.write("a.py", program("dice.py"));
    wait_until(|| {
        Ran::from(sandbox.command(GRIDCHECK, &args).output().unwrap()).prints(0, "pass");
        sandbox.list("../tmp") == ["gridcheck-mine"]
    });
}

#[test]
fn a_class_gets_its_table_and_its_page() {
    if lacks(&["python3"]) {
        return;
    }
    let sandbox = Sandbox::with("1 반/김.py", SUM_IN_PYTHON);
    sandbox.write("sum.problem", SUM);
    sandbox.write("sum.py", SUM_IN_PYTHON);
    sandbox.write("1 반/이.py", "print(0)");
    sandbox.write("marks.csv", "an earlier table");
    let ran =
        sandbox.run("check sum.problem '1 반' --reference sum.py --cases 12 --shrink-runs 3 --csv marks.csv --html a.html");
    ran.prints(1, "이.py");
    let marks = sandbox.read("marks.csv");
    assert!(marks.contains("김.py,pass") && marks.contains("이.py,wrong-answer"), "{marks}");
    assert!(sandbox.read("a.html").contains("wrong-answer"));
}

#[test]
fn what_gen_writes_has_line_feeds_and_passes_test() {
    if lacks(&["python3"]) {
        return;
    }
    let sandbox = Sandbox::with("sum.problem", SUM);
    sandbox.write("sum.py", SUM_IN_PYTHON);
    sandbox.run("gen sum.problem --reference sum.py --cases 3 --out test").prints(0, "");
    let answer = sandbox.read("test/01.out");
    assert!(answer.strip_suffix('\n').unwrap().parse::<u64>().is_ok(), "{answer:?}");
    sandbox.run("test sum.py").prints(0, "`gridcheck check sum.py`");
}

/// `readme.rs` holds the examples to all that they show, which takes a shell and confined edits.
#[test]
#[ignore = "a long matrix"]
fn nightly_the_readmes_examples_give_their_verdicts() {
    if lacks(&["g++", "python3"]) {
        return;
    }
    let sandbox = Sandbox::new();
    for file in fs::read_dir(project_file("docs/examples")).unwrap().map(Result::unwrap) {
        let name = format!("docs/examples/{}", file.file_name().display());
        sandbox.write(&name, fs::read(file.path()).unwrap());
    }
    let readme = fs::read_to_string(project_file("README.md")).unwrap();
    let lines = Vec::from_iter(readme.lines());
    let examples = lines.windows(2).filter_map(|it| Some((it[0].strip_prefix("$ ")?, it[1])));
    let examples = Vec::from_iter(examples);
    assert!(examples.len() >= 5);
    for (command, shown) in examples {
        let mut words = shlex::split(command).unwrap();
        let input = match words[0].as_str() {
            "printf" => words.drain(..3).nth(1).unwrap().replace("\\n", "\n"),
            _ => String::new(),
        };
        let mut gridcheck = sandbox.command(GRIDCHECK, &[]);
        gridcheck.args(&words[1..]).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut gridcheck = gridcheck.spawn().unwrap();
        gridcheck.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        let verdict = shown.split("...").next().unwrap();
        Ran::from(gridcheck.wait_with_output().unwrap()).prints(1, verdict);
    }
}
