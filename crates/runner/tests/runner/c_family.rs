//! What is particular to C and C++.

use gridcheck_runner::{Error, Mode, Runner};

use crate::folder::{Folder, lacks, options, output_of};

#[test]
fn a_line_directive_moves_no_line_in_a_message() {
    if lacks(&["gcc"]) {
        return;
    }
    for directive in ["#line 2 \"f.c\"", "  #  line 70", "# 1 \"lib/other.h\""] {
        let source =
            |body| format!("#include <assert.h>\n\n{directive}\nint main() {{\n{body};\n}}");
        let folder = Folder::with("f.c", source("assert(0)"));
        let errors = folder.runner("f.c", &options()).run(b"", Mode::Fresh).unwrap().errors;
        // The C runtimes of Windows have words of their own.
        let places = ["f.c:5:", "f.c, Line 5", "f.c, line 5"];
        assert!(places.iter().any(|place| errors.contains(place)), "{errors}");

        folder.write("f.c", source("typo"));
        let refusal = Runner::of_source(&folder.path("f.c"), &options()).err();
        assert!(
            matches!(&refusal, Some(Error::Compile(log)) if log.contains("f.c:5:")),
            "{refusal:?}"
        );
    }
}

#[test]
fn what_only_looks_like_a_line_directive_is_kept() {
    if lacks(&["g++"]) {
        return;
    }
    let source = r#"#include <cstdio>
#define TEXT(line) \
    #line
const char *word = "ERROR", *map = R"x(
# 1 )"
#line 2
)x";
int error = sizeof "ERROR" + (1);
#line 100
int main() { printf("%s%s%d", TEXT(a), map, __LINE__); }
"#;
    let runner = Folder::with("a.cpp", source).runner("a.cpp", &options());
    assert_eq!(output_of(&runner), "a\n# 1 )\"\n#line 2\n10");
}

#[test]
fn a_program_of_several_files_is_built_from_all_and_again_when_one_changes() {
    if lacks(&["gcc", "g++"]) {
        return;
    }
    for (main, other) in [("main.c", "lib/add.c"), ("main.cpp", "lib/add.cc")] {
        let source = "#include <stdio.h>\nint add(int);\nint main() { printf(\"%d\", add(1)); }";
        let folder = Folder::with(main, source);
        folder.write(other, "#include \"step.h\"\nint add(int a) { return a + STEP; }");
        let mut options = options();
        options.companions = vec![folder.path(other)];
        for (step, sum) in [(1, "2"), (2, "3")] {
            folder.write("lib/step.h", format!("#define STEP {step}"));
            assert_eq!(output_of(&folder.runner(main, &options)), sum);
        }
        options.companions = vec![folder.path("missing.c")];
        let refusal = Runner::of_source(&folder.path(main), &options).err().unwrap().to_string();
        assert!(refusal.contains("cannot read") && refusal.contains("missing.c"), "{refusal}");
    }
}
