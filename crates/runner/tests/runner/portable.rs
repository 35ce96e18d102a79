//! What a judge gives a program, and every system must too. These need no shell.

use std::time::Duration;

use gridcheck_runner::{Ending, Mode, Runner};

use crate::folder::{Folder, lacks, options, output_of, warm_outcome};

#[track_caller]
fn assert_prints(name: &str, source: &str, input: &str, expected: &str) -> Runner {
    let runner = Folder::with(name, source).runner(name, &options());
    let outcome = runner.run(input.as_bytes(), Mode::Fresh).unwrap();
    assert_eq!(
        (outcome.ending, &*outcome.output),
        (Ending::Finished, expected),
        "{}",
        outcome.errors
    );
    runner
}

#[test]
fn cpp_has_the_judges_stack_and_printf_and_an_untouched_array_costs_nothing() {
    if lacks(&["g++"]) {
        return;
    }
    let source = r#"#include <cstdio>
        volatile char untouched[600 << 20];
        int down(int n) { volatile char frame[400]; frame[0] = 1; return n ? down(n - 1) + frame[0] : 0; }
        int main() { printf("%d\n%lld %.1Lf\n", down(100000) + untouched[0], 1LL << 40, 0.5L); }"#;
    assert_prints("a.cpp", source, "", "100000\n1099511627776 0.5\n");
}

#[test]
fn python_has_the_judges_stack_and_files() {
    if lacks(&["python3"]) {
        return;
    }
    let source = "import functools, resource, sys, threading
resource.setrlimit(resource.RLIMIT_STACK, resource.getrlimit(resource.RLIMIT_STACK))
threading.stack_size(1 << 29)
sys.setrecursionlimit(10**6)
down = functools.cache(lambda n: n and down(n - 1) + 1)
if __name__ == '__main__':
    print(down(int(open('/dev/stdin').read())), '칸', len(sys.argv))
    sys.exit()
";
    assert_prints("a.py", source, "30000\n", "30000 칸 1\n");
}

#[test]
fn a_python_crash_has_its_status_and_only_its_own_frames() {
    if lacks(&["python3"]) {
        return;
    }
    let run =
        |source| Folder::with("a.py", source).runner("a.py", &options()).run(b"", Mode::Fresh);
    let crash = run("pass\nopen('absent')").unwrap();
    let start = "Traceback (most recent call last):\n  File \"a.py\", line 2, in <module>\n";
    assert!(
        crash.errors.starts_with(start) && crash.errors.matches("File \"").count() == 1,
        "{}",
        crash.errors
    );
    assert_eq!([crash.status, run("exit(42)").unwrap().status], [Some(1), Some(42)]);
}

#[test]
fn node_reads_dev_stdin_fresh_and_warm() {
    if lacks(&["node"]) {
        return;
    }
    let rest = "console.log(2 * readFileSync(process.platform === 'linux' ? '/dev/stdin' : 0));
        if (process.platform === 'win32') readFileSync('input.txt');";
    for start in ["const { readFileSync } = require('fs');", "import { readFileSync } from 'fs';"] {
        let runner = assert_prints("a.js", &format!("{start}\n{rest}"), "21\n", "42\n");
        assert_eq!(warm_outcome(&runner, b"4\n", Mode::Usual).output, "8\n");
    }
}

#[test]
fn java_prints_line_feeds_fresh_and_warm() {
    if lacks(&["javac"]) {
        return;
    }
    let source = r#"class A { public static void main(String[] a) { System.out.println("칸"); } }"#;
    let runner = assert_prints("A.java", source, "", "칸\n");
    assert_eq!(warm_outcome(&runner, b"", Mode::Usual).output, "칸\n");
}

#[test]
fn the_limit_of_output_counts_one_byte_for_the_end_of_a_line() {
    if lacks(&["python3"]) {
        return;
    }
    let mut options = options();
    options.output = 1000;
    let runner =
        Folder::with("a.py", "print('1\\n' * int(input()), end='')").runner("a.py", &options);
    let ending = |lines: &str| runner.run(lines.as_bytes(), Mode::Fresh).unwrap().ending;
    assert_eq!([ending("500"), ending("501")], [Ending::Finished, Ending::TooMuchOutput(1000)]);
}

#[test]
fn the_limits_cover_a_programs_children() {
    if lacks(&["python3"]) {
        return;
    }
    let mut options = options();
    options.memory = Some(64 << 20);
    let source = "import subprocess, sys; subprocess.run([sys.executable, '-c', input()])";
    let runner = Folder::with("a.py", source).runner("a.py", &options);
    let hog = b"import time; a = b'x' * (99 << 20); time.sleep(99)";
    assert_eq!(runner.run(hog, Mode::Fresh).unwrap().ending, Ending::OutOfMemory(64 << 20));
    options.time = Some(Duration::from_millis(400));
    let runner = Folder::with("a.py", source).runner("a.py", &options);
    let ending = runner.run(b"while True: pass", Mode::Fresh).unwrap().ending;
    assert_eq!(ending, Ending::OutOfTime(Duration::from_millis(400)));
}

#[test]
fn files_beside_a_source_are_found_whatever_its_folder_is_called() {
    if lacks(&["gcc", "python3", "node"]) {
        return;
    }
    let folder = Folder::with("내 풀이/up.h", "#define UP 1");
    for (name, text) in [
        (
            "a.c",
            "#include \"../up.h\"\n#include <lib/one>\nint main() { __builtin_printf(\"%d\\n\", UP + ONE); }",
        ),
        ("lib/one", "#include \"two.h\""),
        ("lib/two.h", "#define ONE 2"),
        ("a.py", "from first import n\nprint(n)"),
        ("first.py", "from second import n"),
        ("second.py", "n = 3"),
        ("a.js", "console.log(require('./first'))"),
        ("first.js", "module.exports = require('./second.json')"),
        ("second.json", "3"),
        ("rival.py", ""),
    ] {
        folder.write(&format!("내 풀이/1 주/{name}"), text);
    }
    for hidden in [vec![], vec![folder.path("내 풀이/1 주/rival.py")]] {
        let mut options = options();
        options.hidden = hidden;
        for name in ["a.c", "a.py", "a.js"] {
            let runner = folder.runner(&format!("내 풀이/1 주/{name}"), &options);
            assert_eq!(output_of(&runner), "3\n", "{name}");
        }
    }
}
