//! Other compilers than this machine's usual ones, and the environment that they are given.

use crate::sandbox::{Sandbox, edited, lacks, program};

/// A folder with this source, and a script `cc` that stands for a compiler.
fn with_compiler(name: &str, source: &str, script: &str) -> Sandbox {
    let sandbox = Sandbox::with(name, source);
    sandbox.write("cc", format!("#!/bin/sh\n{script}\n"));
    assert_eq!(sandbox.shell("chmod +x cc").code, 0);
    sandbox
}

#[test]
fn c_that_the_judges_gcc_only_warns_of_is_built() {
    if lacks(&["gcc"]) {
        return;
    }
    let as_gcc_14 = "exec gcc -Werror=implicit-function-declaration -Werror=implicit-int \"$@\"";
    let source = "main() { printf(\"4\\n\"); return 0; }";
    let sandbox = with_compiler("a.c", source, as_gcc_14);
    for flags in ["", "--flags -O0"] {
        let result = sandbox.check("dice", "a.c", &format!("--compiler ./cc {flags}"));
        assert_eq!(result["actual"], "4\n", "{result}");
    }
}

#[test]
fn cpp_23_is_tried() {
    if lacks(&["g++"]) {
        return;
    }
    let uses_it =
        "#include <utility>\nenum class E { A };\nstatic_assert(!std::to_underlying(E::A));\n";
    let sandbox = Sandbox::with("a.cpp", uses_it.to_owned() + &program("dice.cpp"));
    sandbox.run("check dice a.cpp --cases 1").prints(0, "pass");
}

#[test]
fn the_error_shown_is_that_of_the_dialect_that_fits() {
    if lacks(&["g++", "node"]) {
        return;
    }
    let no_23 = "case \"$*\" in *2b*) echo 'unrecognized option -std=gnu++2b' >&2; exit 1; esac; exec g++ \"$@\"";
    let (twenty, typo) = ("#include <bit>\nint a = std::popcount(1u);\n", "int b = typo;\n");
    for (name, source, flags, not_shown) in [
        ("a.cpp", &*format!("{twenty}{typo}"), "", "popcount"),
        ("a.cpp", &format!("{typo}{twenty}"), "--compiler ./cc", "popcount"),
        ("a.cpp", "int concept;\nint b = typo;", "", "concept"),
        ("a.mjs", "import fs from 'fs';\nconsole.log(typo;", "", "import"),
        ("a.js", "with (Math) abs(1);\nconsole.log(typo;", "", "with"),
    ] {
        let ran = with_compiler(name, source, no_23).run(&format!("check dice {name} {flags}"));
        ran.refuses("typo");
        assert!(!ran.err.contains(not_shown), "{ran:?}");
    }
}

#[test]
#[ignore = "a long matrix"]
fn long_a_library_without_gccs_header_gets_one() {
    if lacks(&["clang++"]) {
        return;
    }
    let source = edited(
        &program("dice.cpp"),
        "<cstdio>",
        "<bits/stdc++.h>\nstd::deque<std::optional<int>> unused;",
    );
    let sandbox = with_compiler("a.cpp", &source, "exec clang++ -stdlib=libc++ \"$@\"");
    sandbox.run("check dice a.cpp --cases 1 --compiler ./cc").prints(0, "pass");
}

#[test]
fn a_system_without_static_libraries_links_dynamically() {
    if lacks(&["g++"]) {
        return;
    }
    let script = "case \"$*\" in *-static*) set -- \"$@\" -lmissing; esac; exec g++ \"$@\"";
    let sandbox = with_compiler("a.cpp", &program("dice.cpp"), script);
    sandbox.run("check dice a.cpp --cases 1 --compiler ./cc").prints(0, "pass");
}

#[test]
fn a_full_temporary_folder_is_not_the_programs_fault() {
    if lacks(&["gcc"]) {
        return;
    }
    let script = "[ \"$1\" = --version ] || exec gcc -E -x c /dev/null >/dev/full";
    let sandbox = with_compiler("a.c", "int main() {}", script);
    sandbox
        .run("check dice a.c --json --compiler ./cc")
        .refuses("TMPDIR to use another): it is full");
    sandbox.write("a.c", "#error No space left on device");
    sandbox.run("check dice a.c").refuses("does not compile");
}

#[test]
fn the_users_environment_changes_no_verdict() {
    if lacks(&["javac", "python3", "node"]) {
        return;
    }
    let sandbox = Sandbox::with("a.js", program("dice.js"));
    sandbox.write("A.java", program("Dice.java"));
    sandbox.write("a.py", program("dice.py") + "assert __debug__ and 'LOCAL' not in __import__('os').environ\nif not __debug__: exit(1)");
    let variables = "FORCE_COLOR=1 NODE_OPTIONS=--bad JAVA_TOOL_OPTIONS=-verbose:class \
                     _JAVA_OPTIONS=-Xmx1k PYTHONOPTIMIZE=1 PYTHONIOENCODING=utf-16 LOCAL=1";
    for source in ["a.js", "A.java", "a.py"] {
        sandbox
            .shell(&format!("{variables} $GRIDCHECK check dice {source} --cases 1"))
            .prints(0, "pass");
    }
    sandbox.shell("FORCE_COLOR=1 $GRIDCHECK check dice --cases 1 -- node a.js").prints(0, "pass");
}
