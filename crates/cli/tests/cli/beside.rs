//! A source among other files, and the names that messages give.

use std::time::Duration;

use gridcheck_runner::{Mode, Options};

use crate::sandbox::{Sandbox, edited, lacks, program};

/// The first file is the source. The check must pass, and fail once the last file has a typo.
fn finds_the_others(files: &[(&str, &str)]) {
    let sandbox = Sandbox::new();
    for (name, text) in files {
        sandbox.write(&format!("내 코드:/{name}"), text);
    }
    let (source, (last, text)) = (format!("내 코드:/{}", files[0].0), files[files.len() - 1]);
    let listing = || sandbox.shell("find 내* | sort").out;
    let before = listing();
    let result = sandbox.check("dice", &source, "--cases 1");
    assert_eq!(result["verdict"], "pass", "{result}");
    assert_eq!(listing(), before, "nothing is written beside the source");

    sandbox.write(&format!("내 코드:/{last}"), edited(text, "0", "oops"));
    let result = sandbox.run_words(&["check", "dice", &source, "--json", "--shrink-runs=0"]).json();
    let (errors, name) = (result["stderr"].as_str().unwrap(), last.rsplit('/').next().unwrap());
    assert!(errors.contains("oops") && errors.contains(name), "{result}");
    assert!(!errors.contains("Gridcheck") && !errors.contains("gridcheck-"), "{errors}");
}

#[test]
fn headers() {
    if lacks(&["g++"]) {
        return;
    }
    let source = edited(&program("dice.cpp"), "int total = 0;", "int total = START;");
    finds_the_others(&[
        ("a/main.cpp", &format!("#include \"near.h\"\n{source}")),
        ("a/near.h", "#include \"../lib/far.h\"\n"),
        ("lib/far.h", "const int START = 0;\n"),
    ]);
}

#[test]
fn python_modules() {
    if lacks(&["python3"]) {
        return;
    }
    let source = edited(&program("dice.py"), "print(total)", "print(total + near.START)");
    finds_the_others(&[
        ("a.py", &format!("import heapq, near\n{source}")),
        ("heapq.py", "raise SystemExit('another solution, which must not hide the library')"),
        ("near.py", "from lib.far import START\n"),
        ("lib/far.py", "START = 0\n"),
    ]);
}

#[test]
#[ignore = "a long matrix"]
fn long_java_classes() {
    if lacks(&["javac"]) {
        return;
    }
    let source = edited(&program("Dice.java"), "println(total)", "println(total + Near.start())");
    let near = "class Near { static int start() { return lib.Far.start; } public static void main(String[] a) {} }";
    finds_the_others(&[
        ("boj/Dice.java", &format!("package boj;\n{source}")),
        ("boj/Broken.java", "another solution, not yet finished"),
        ("boj/Near.java", &format!("package boj; {near}")),
        ("lib/Far.java", "package lib; public class Far { public static int start = 0; }"),
    ]);
    let sandbox = Sandbox::with("Dice.java", program("Dice.java"));
    sandbox.write("StreamTokenizer.java", "class StreamTokenizer {}");
    sandbox.run("check dice Dice.java --cases 1").prints(0, "pass");
}

#[test]
fn rust_modules() {
    let declared =
        "mod near;\n#[path = \"../far.rs\"]\nmod far;\nconst _: u8 = near::inner::START;";
    finds_the_others(&[
        ("a/main.rs", &format!("{}\n{declared}", program("dice.rs"))),
        ("a/near.rs", "pub mod inner;"),
        ("a/near/inner.rs", "pub use crate::far::START;"),
        ("far.rs", "pub const START: u8 = 0;"),
    ]);
}

#[test]
#[ignore = "a long matrix"]
fn long_javascript_modules() {
    if lacks(&["node"]) {
        return;
    }
    let source = edited(&program("dice.js"), "log(total)", "log(total + require('../lib/near'))");
    finds_the_others(&[
        ("a/a.js", &source),
        ("lib/near.js", "module.exports = require('./far');"),
        ("lib/far.js", "module.exports = 0;"),
    ]);
}

#[test]
#[ignore = "a long matrix"]
fn long_a_trace_has_the_users_name_for_the_file() {
    if lacks(&["g++", "javac", "python3", "node"]) {
        return;
    }
    for (ending, source, place) in [
        ("cc", "#include <cassert>\nint main() { assert(0); }", "NAME: NAME.cc:2:"),
        ("rs", "fn main() { panic!() }", "at NAME.rs:1:"),
        (
            "java",
            "class A { public static void main(String[] a) { a[0] = null; } }",
            "(NAME.java:1)",
        ),
        ("py", "1 / 0", "File \"NAME.py\", line 1"),
        ("js", "null.x", "(NAME.js:1:"),
        ("js", "import 'fs'; null.x", "at NAME.js:1:"),
    ] {
        // The second is the same program from the cache.
        for stem in ["domain", "내 답"] {
            let name = format!("{stem}.{ending}");
            let sandbox = Sandbox::with(&name, source);
            let options = Options::new(Duration::from_secs(5), 1 << 29);
            let runner = sandbox.runner(&name, options);
            let errors = runner.run("".as_bytes(), Mode::Fresh).unwrap().errors;
            assert!(errors.contains(&place.replace("NAME", stem)), "{errors}");
            assert!(!errors.to_lowercase().contains("gridcheck"), "{errors}");
        }
    }
}
