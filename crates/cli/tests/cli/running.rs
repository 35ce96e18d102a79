//! A program is built and run as a judge would: its output, its stack, its headers and its modules.

use std::time::Duration;

use gridcheck_runner::{Mode, Options};

use crate::sandbox::{Sandbox, lacks};

const ONE: &str = "input:\n  N\nconstraints:\n  N = 1\n";

/// With `one.problem`, and its one input as `1.in`.
fn sandbox(name: &str, source: &str) -> Sandbox {
    let sandbox = Sandbox::with(name, source);
    sandbox.write("one.problem", ONE);
    sandbox.write("1.in", "1\n");
    sandbox
}

#[test]
fn node_loses_no_output_when_it_exits_at_once() {
    if lacks(&["node"]) {
        return;
    }
    let sandbox = sandbox("a.js", "console.log('x'.repeat(3e6)); process.exit();");
    let json = sandbox.run("check one.problem a.js --input 1.in --json").json();
    assert_eq!(json["actual"].as_str().unwrap().len(), 3_000_001);
}

#[test]
fn the_jvm_gets_the_stack_of_baekjoon() {
    if lacks(&["javac"]) {
        return;
    }
    // Each frame takes 16 bytes at the very least.
    let source = "class A { static int down(int n) { return n == 0 ? 0 : 1 + down(n - 1); }\n\
                  public static void main(String[] words) { System.out.print(down(4_500_000)); } }";
    sandbox("A.java", source)
        .run("check one.problem A.java --input 1.in --time-limit 60")
        .prints(3, "4500000");
}

#[test]
fn headers_are_found_beside_the_source_and_through_a_relative_path() {
    if lacks(&["gcc"]) {
        return;
    }
    let source =
        "#include <stdio.h>\n#include <shelf/seven>\nint main() { printf(\"%d\", SEVEN); }";
    let sandbox = sandbox("apart/a.c", source);
    sandbox.write("lib/a.c", source);
    sandbox.write("lib/stdio.h", "#error the system's header comes first\n");
    sandbox.write("lib/shelf/seven", "#include <shelf/six>\n#define SEVEN SIX + 1\n");
    sandbox.write("lib/shelf/six", "#define SIX 600\n");
    sandbox.run("check one.problem lib/a.c --input 1.in").prints(3, "601");
    std::fs::remove_file(sandbox.path("lib/stdio.h")).unwrap();
    for flags in ["--flags '-I lib'", "--flags -I./lib"] {
        sandbox.run(&format!("check one.problem apart/a.c --input 1.in {flags}")).prints(3, "601");
    }
}

#[test]
fn site_packages_on_the_pythonpath_are_kept() {
    if lacks(&["python3"]) {
        return;
    }
    let sandbox = sandbox("a.py", "import shelf\nprint(shelf.WORD)");
    sandbox.write("lib/site-packages/shelf.py", "WORD = 'found'");
    sandbox
        .shell("PYTHONPATH=lib/site-packages \"$GRIDCHECK\" check one.problem a.py --input 1.in")
        .prints(3, "found");
}

#[test]
fn a_warm_tool_ends_as_a_fresh_one_does() {
    if lacks(&["python3"]) {
        return;
    }
    let source = "import sys\nprint(input(), sys.argv[2:])\nexec(sys.argv[1])\n";
    let sandbox = Sandbox::with("a.py", source);
    let mut options = Options::new(Duration::from_secs(60), 1 << 30);
    let runner = sandbox.runner("a.py", options.clone());
    options.warm = false;
    let cold = sandbox.runner("a.py", options);
    let endings = ["pass", "pass", "pass", "exit(42)", "exit('no')", "assert 0, 'no'", "exit()"];
    for (number, ending) in endings.into_iter().enumerate() {
        let arguments = [ending, "", "a b"].map(AsRef::as_ref);
        let warm = runner.run(b"7\n", Mode::Tool(&arguments)).unwrap();
        assert_eq!((warm.warm, warm.output.as_str()), (number >= 3, "7 ['', 'a b']\n"));
        if warm.warm {
            let fresh = cold.run(b"7\n", Mode::Tool(&arguments)).unwrap();
            assert_eq!((warm.ending, warm.errors), (fresh.ending, fresh.errors));
        }
    }
}
