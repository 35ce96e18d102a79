//! Toolchains, and files as people save them. Every run here has LC_ALL=C.

use crate::sandbox::{SMALL_MAP, Sandbox, edited, lacks, program};

fn passes(name: &str, content: impl AsRef<[u8]>) {
    let sandbox = Sandbox::with(name, content);
    sandbox.write("../case.in", SMALL_MAP);
    let result = sandbox.check("dice", name, "--input ../case.in");
    assert_eq!(result["verdict"], "pass", "{name}: {result}");
    assert_eq!(sandbox.list(""), [name], "nothing is written beside the source");
}

#[test]
fn c_and_cpp() {
    if lacks(&["gcc", "g++"]) {
        return;
    }
    let source = program("dice.cpp");
    let c = source
        .replace("<cstdio>", "<stdio.h>\n#include <stdbool.h>")
        .replace("<cstring>", "<string.h>");
    passes(
        "a.c",
        format!("#include <stdlib.h> // encoding: utf-8\nint unused = EXIT_SUCCESS;\n{c}"),
    );
    passes("주사위\u{2005}굴리기，2 $(touch x);'&.cc", &source);
    passes("a.c++", format!("#include <bit>\nstatic_assert(std::popcount(3u) == 2);\n{source}"));
    let local_only =
        "int main() {\n#ifndef ONLINE_JUDGE\nfreopen(\"input.txt\", \"r\", stdin);\n#endif\n";
    passes("a.CPP", edited(&source, "int main() {", local_only));
    let big_frame = "int main() { volatile char big[64 << 20]; big[0] = 1; fputs(\"log\", stderr);";
    passes("a.cpp", edited(&source, "int main() {", big_frame));
}

#[test]
fn rust() {
    passes("main.rs", program("dice.rs"));
}

#[test]
fn javascript() {
    if lacks(&["node"]) {
        return;
    }
    passes("a.js", program("dice.js"));
    passes(
        "module.js",
        edited(&program("dice.js"), "const fs = require(\"fs\");", "import fs from \"fs\";"),
    );
    let deep = "const depth = (n) => n && 1 + depth(n - 1);\ndepth(300000);\n";
    passes("deep.js", deep.to_owned() + &program("dice.js"));
}

#[test]
fn java_as_people_save_it() {
    if lacks(&["javac"]) {
        return;
    }
    let source = program("Dice.java");
    passes("Main.java", format!("package boj.gold;\n{source}"));
    passes(
        "백준 23288，주사위.java",
        format!("package 백준;\n{}", source.replace("class Dice", "class BOJ_주사위2")),
    );
    passes(
        "Helper.java",
        edited(
            &source,
            "public class Dice",
            "class Helper { static void main(int x) {} }\nclass Main",
        ),
    );
    let nested = edited(
        &source,
        "public class Dice",
        "// public class Decoy\npublic class Outer { static class Inner",
    );
    passes("Nested.java", nested + "}");
}

#[test]
fn sources_in_any_encoding() {
    if lacks(&["g++", "javac", "python3"]) {
        return;
    }
    for (name, comment) in
        [("dice.cpp", "//"), ("Dice.java", "//"), ("dice.py", "# -*- coding: cp949 -*-")]
    {
        let source = format!("{comment} 주사위 똠\n{}", program(name)).replace('\n', "\r\n");
        passes(name, encoding_rs::EUC_KR.encode(&source).0);
        passes(name, format!("\u{feff}{source}"));
    }
}

#[test]
fn python_as_people_write_it() {
    if lacks(&["python3"]) {
        return;
    }
    let source = program("dice.py");
    passes("collections.py", format!("import collections\ncollections.deque()\n{source}"));
    passes(
        "a b.py",
        format!(
            "import sys\nsys.stdin = open('/dev/stdin')\nprint('한글', file=sys.stderr)\n{source}exit()\n"
        ),
    );
}

#[test]
fn two_files_of_one_name_are_not_confused() {
    if lacks(&["javac"]) {
        return;
    }
    let sandbox =
        Sandbox::with("right/Main.java", program("Dice.java").replace("class Dice", "class Main"));
    sandbox.write(
        "wrong/Main.java",
        "class Main { public static void main(String[] a) { System.out.println(0); } }",
    );
    let verdict = |source| {
        sandbox.run(&format!("check dice {source} --cases 1 --shrink-runs 0 --json")).json()["verdict"].clone()
    };
    assert_eq!(["right/Main.java", "wrong/Main.java"].map(verdict), ["pass", "wrong-answer"]);
}

#[test]
fn a_command_runs_in_the_users_folder() {
    let sandbox = Sandbox::with("solve.sh", "exec \"$GRIDCHECK\" solve dice --strict");
    sandbox.run("check dice --cases 30 -- sh solve.sh").prints(0, "30 cases");
    sandbox
        .shell("chmod +x solve.sh; $GRIDCHECK check dice --cases 1 -- ./solve.sh")
        .prints(0, "pass");
}

#[test]
fn a_compile_error_shows_the_compilers_words() {
    if lacks(&["g++", "javac", "python3", "node"]) {
        return;
    }
    for (name, source, words) in [
        ("mine.cpp", "int main() { oops; }", "mine.cpp:1:"),
        ("Mine.java", "class A { int a = oops; }", "Mine.java:1:"),
        ("Mine.java", "class A {}", "no class has"),
        ("mine.py", "print(1", "SyntaxError"),
        ("mine.js", "let let = ;", "mine.js:1"),
    ] {
        Sandbox::with(name, source).run(&format!("check dice {name}")).refuses(words);
    }
    let ran = Sandbox::with("mine.py", "print(1").run("check dice mine.py --json");
    assert_eq!(ran.json()["verdict"], "compile-error");
}

#[test]
fn what_is_missing_is_named() {
    let sandbox = Sandbox::with("a.kt", "");
    sandbox.write("a.hs", "");
    sandbox.shell("PATH=/nowhere $GRIDCHECK check dice a.kt").refuses("Kotlin needs `kotlinc`");
    sandbox.run("check dice a.kt --compiler no-such-compiler").refuses("`no-such-compiler`");
    sandbox.run("check dice a.hs").refuses("-- COMMAND");
    sandbox.run("check dice nothing.py").refuses("cannot read nothing.py");
    sandbox.run("check dice -- ./a.out").refuses("`./a.out` was not found");
}
