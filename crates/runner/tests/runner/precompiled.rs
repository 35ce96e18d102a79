//! A precompiled header changes nothing but the time of a build.
//!
//! Most of these tests precompile a `testlib.h` of a few lines, which takes no time.

use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::time::Duration;
use std::{fs, thread};

use gridcheck_runner::{Error, Mode, Options, Runner};

use crate::folder::{Folder, lacks, lacks_confinement, options, output_of};

const HEADER: &str = "#pragma once
extern \"C\" int printf(const char *, ...);
#ifndef STEP
#define STEP 1
#endif
struct Padded { char small; int large; };
template <class T> int stepped(T value) { return value + STEP; }
";
const INCLUDE: &str = "#include \"testlib.h\"\n";
const MAIN: &str =
    "int main() { printf(\"%d %d %d\", stepped(1), (int) sizeof(Padded), __LINE__); }\n";

/// A folder with its own cache, and a compiler that writes down how it is called.
struct Project {
    folder: Folder,
    options: Options,
}

impl Project {
    fn new(compiler: &str) -> Self {
        let folder = Folder::with("lib/testlib.h", HEADER);
        let log = folder.path("log");
        // A confined compiler cannot write the log.
        let script = format!("#!/bin/sh\necho \"$*\" 2>&- >> {log:?}\nexec {compiler} \"$@\"\n");
        folder.write("cc", script);
        fs::set_permissions(folder.path("cc"), fs::Permissions::from_mode(0o755)).unwrap();
        let mut options = options();
        options.cache = Some(folder.path("cache"));
        options.compiler = Some(folder.path("cc").into());
        options.include = vec![folder.path("lib")];
        Self { folder, options }
    }

    /// What the text prints, once the header of its preamble has had every chance to be made.
    fn warmed(&self, text: &str) -> String {
        let outputs = ["", "// a\n", "// b\n"].map(|end| self.output(&format!("{text}{end}")));
        assert!(outputs.iter().all(|it| *it == outputs[0]), "{outputs:?}");
        outputs[0].clone()
    }

    fn output(&self, text: &str) -> String {
        self.folder.write("log", "");
        self.folder.write("a.cpp", text);
        output_of(&self.folder.runner("a.cpp", &self.options))
    }

    /// Whether the last program came from a build with a precompiled header.
    fn used_header(&self) -> bool {
        let log = self.folder.read("log");
        log.lines().rfind(|it| it.contains(" -lm")).unwrap().contains("-include")
    }

    fn headers(&self) -> Vec<PathBuf> {
        let entries = fs::read_dir(self.folder.path("cache/headers")).into_iter().flatten();
        let paths = entries.map(|it| it.unwrap().path());
        paths.filter(|it| it.metadata().unwrap().len() > 0).collect()
    }
}

#[test]
fn what_comes_before_the_include_keeps_its_meaning() {
    if lacks(&["g++"]) {
        return;
    }
    let project = Project::new("g++");
    for (before, output, is_precompiled) in [
        ("", "2 8 2", true),
        ("// A comment\n\n", "2 8 4", true),
        ("#define STEP 5\n", "6 8 3", true),
        ("#ifndef ONLINE_JUDGE\n#define STEP 5\n#endif\n", "2 8 5", true),
        ("#define small small[5]\n", "2 12 3", true),
        ("#pragma pack(1)\n", "2 5 3", false),
        ("#pragma GCC optimize(\"O3\")\n", "2 8 3", false),
    ] {
        assert_eq!(project.warmed(&format!("{before}{INCLUDE}{MAIN}")), output, "{before}");
        assert_eq!(project.used_header(), is_precompiled, "{before}");
    }
    assert_eq!(project.headers().len(), 3);
}

#[test]
fn a_header_is_not_used_past_a_change_to_what_it_was_made_from() {
    if lacks(&["g++"]) {
        return;
    }
    let mut project = Project::new("g++");
    let text = format!("{INCLUDE}#include \"late.h\"\n{MAIN}");
    project.folder.write("late.h", "");
    assert_eq!(project.warmed(&text), "2 8 3");
    project.folder.write("late.h", "#define stepped(it) 9");
    assert_eq!(project.output(&text), "9 8 3");

    let text = format!("{INCLUDE}{MAIN}");
    assert_eq!(project.warmed(&text), "2 8 2");
    project.folder.write("lib/testlib.h", HEADER.replace("STEP 1", "STEP 2"));
    assert_eq!(project.warmed(&text), "3 8 2");
    project.folder.write("testlib.h", HEADER.replace("STEP 1", "STEP 3"));
    assert_eq!(project.warmed(&text), "4 8 2");
    project.options.flags = Some(vec!["-fpack-struct".to_owned()]);
    assert_eq!(project.warmed(&text), "4 5 2");

    project.options.flags = None;
    project
        .folder
        .write("testlib.h", "extern \"C\" int printf(const char *, ...);\n#pragma pack(1)");
    let main = "struct A { char a; int b; }; int main() { printf(\"%d\", (int) sizeof(A)); }\n";
    assert_eq!(project.warmed(&format!("{INCLUDE}{main}")), "5");
}

#[test]
fn the_errors_are_those_of_a_build_without_a_header() {
    if lacks(&["g++"]) {
        return;
    }
    let project = Project::new("g++");
    project.warmed(&format!("{INCLUDE}{MAIN}"));
    let mut uncached = project.options.clone();
    uncached.cache = None;
    for text in [
        format!("{INCLUDE}int main() {{ typo; }}\n"),
        format!("{INCLUDE}int main() {{ stepped(Padded()); }}\n"),
        format!("{INCLUDE}int main() {{ STEP = 2; }}\n"),
        format!("#define int long long\n{INCLUDE}{MAIN}"),
        MAIN.to_owned(),
    ] {
        project.folder.write("a.cpp", &text);
        let log = |options| match Runner::of_source(&project.folder.path("a.cpp"), options) {
            Err(Error::Compile(log)) => log,
            other => panic!("{text} {:?}", other.err()),
        };
        assert_eq!(log(&project.options), log(&uncached));
    }
}

#[test]
fn a_damaged_header_is_made_again() {
    if lacks(&["g++"]) {
        return;
    }
    let project = Project::new("g++");
    project.warmed(&format!("{INCLUDE}{MAIN}"));
    let [header] = &project.headers()[..] else { panic!("{:?}", project.headers()) };
    let damages: [fn(&mut Vec<u8>); 3] =
        [|bytes| bytes.truncate(100_000), |bytes| bytes[100_000] ^= 1, |bytes| bytes.fill(0)];
    for (number, damage) in damages.into_iter().enumerate() {
        let mut bytes = fs::read(header).unwrap();
        damage(&mut bytes);
        fs::write(header, bytes).unwrap();
        for is_mended in [false, true] {
            let text = format!("{INCLUDE}{MAIN}// {number} {is_mended}\n");
            assert_eq!(project.output(&text), "2 8 2");
            assert_eq!(project.used_header(), is_mended);
        }
    }
}

#[test]
fn a_header_that_the_compiler_refuses_is_made_again() {
    if lacks(&["g++"]) {
        return;
    }
    // GCC takes no header that was made with other flags, and these leave the macros alone.
    let project = Project::new("g++ -gstabs -w");
    project.warmed(&format!("{INCLUDE}{MAIN}"));
    project.folder.write("cc", project.folder.read("cc").replace("-gstabs", "-fPIE -g3"));
    assert_eq!(project.warmed(&format!("\n{INCLUDE}{MAIN}")), "2 8 3");
    assert!(project.used_header());
}

#[test]
fn builds_at_once_share_one_header() {
    if lacks(&["g++"]) {
        return;
    }
    let project = &Project::new("g++");
    thread::scope(|scope| {
        for number in 0..4 {
            scope.spawn(move || {
                let name = format!("{number}.cpp");
                project.folder.write(&name, format!("{INCLUDE}{MAIN}// {number}\n"));
                assert_eq!(output_of(&project.folder.runner(&name, &project.options)), "2 8 2");
            });
        }
    });
    assert_eq!(project.output(&format!("{INCLUDE}{MAIN}")), "2 8 2");
    assert!(project.used_header() && project.headers().len() == 1);
}

#[test]
fn a_compiler_that_cannot_read_the_cache_makes_and_uses_a_header() {
    if lacks(&["g++"]) || lacks_confinement() {
        return;
    }
    let mut project = Project::new("g++");
    project.folder.write("rival.cpp", "");
    project.options.confined = true;
    project.options.hidden = vec![project.folder.path("rival.cpp")];
    let marking = "case \"$*\" in *-include*) set -- \"$@\" -DPRECOMPILED; esac\nexec";
    project.folder.write("cc", project.folder.read("cc").replace("exec", marking));
    let text = |number: u32| {
        format!("{INCLUDE}int main() {{\n#ifdef PRECOMPILED\nprintf(\"{number}\");\n#endif\n}}\n")
    };
    assert_eq!([1, 2, 3].map(|number| project.output(&text(number))), ["", "", "3"]);
}

#[test]
fn clang_gets_no_header() {
    if lacks(&["clang++"]) {
        return;
    }
    let project = Project::new("clang++");
    assert_eq!(project.warmed(&format!("{INCLUDE}{MAIN}")), "2 8 2");
    assert!(!project.used_header());
}

#[test]
fn the_standard_library_works_in_a_source_and_in_its_variants() {
    if lacks(&["g++"]) {
        return;
    }
    // The cache of all the tests has these headers, or will have them for the next run.
    let mut project = Project::new("g++");
    project.options.cache = options().cache;
    project.options.compiler = None;
    let text = |round: u32| {
        format!(
            "#include <bits/stdc++.h>\nint main() {{\n\
             std::cout << {round};\n\
             if (std::cin.get() == 'x') std::vector<int>(1)[1]++;\n}}\n"
        )
    };
    for round in 0..3 {
        project.folder.write("a.cpp", text(round));
        let runner = project.folder.runner("a.cpp", &project.options);
        assert_eq!(output_of(&runner), round.to_string());
        let early = format!("static int early;\n#line 1\n{}", text(7));
        let variant = runner.variant(&early, &["-O0", "-w"], Duration::from_secs(60)).unwrap();
        assert_eq!(output_of(&variant), "7");
        let sanitized = runner.sanitized(None).unwrap().unwrap();
        let errors = sanitized.run(b"x", Mode::Fresh).unwrap().errors;
        assert!(errors.contains("Assertion") && errors.contains("a.cpp:4"), "{errors}");
    }
}
