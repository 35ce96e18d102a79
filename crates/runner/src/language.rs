//! The table of languages.
//!
//! A command is a list of words, and never passes through a shell. These words are replaced:
//!
//! | Word | Becomes |
//! | --- | --- |
//! | `$tool` | the compiler or interpreter |
//! | `$flags` | the dialect's flags, or the user's |
//! | `$source`, `$built` | the copy of the source, and what is built from it |
//! | `$java`, `$jar` | the JDK's programs |
//! | `$jvm` | the flags of a JVM that runs the program |
//! | `$support` | the language's own helper from `support/` |

use std::path::Path;

use crate::error::{Error, Result};
use crate::limits::Allowance;

pub(crate) struct Language {
    pub(crate) name: &'static str,
    extensions: &'static [&'static str],
    /// The usual compilers or interpreters, best first.
    pub(crate) tools: &'static [&'static str],
    /// Arguments that make the tool print its version. If the first line is a file, that is the
    /// real tool behind a version manager's slow shim.
    pub(crate) version: &'static [&'static str],
    /// The file name and flags of each dialect. The first that builds is used.
    pub(crate) dialects: &'static [(&'static str, &'static str)],
    /// The file that the build makes, if it does more than check the source.
    pub(crate) built: Option<&'static str>,
    pub(crate) build: &'static str,
    pub(crate) run: &'static str,
    pub(crate) allowance: Allowance,
    pub(crate) support: Option<Support>,
}

/// A helper that is built into gridcheck as source.
pub(crate) struct Support {
    pub(crate) sources: &'static [(&'static str, &'static str)],
    pub(crate) build: &'static [&'static str],
    pub(crate) built: &'static str,
    /// The command of the warm host.
    pub(crate) host: &'static str,
}

macro_rules! sources {
    ($($name:literal),+) => { &[$(($name, include_str!(concat!("../support/", $name)))),+] };
}

const C: Language = Language {
    name: "C",
    extensions: &["c"],
    tools: &["gcc", "cc", "clang"],
    version: &["--version"],
    dialects: &[("main.c", "-O2 -std=gnu11")],
    built: Some("main"),
    build: "$tool -DONLINE_JUDGE -DBOJ $source -o $built $flags -lm",
    run: "$built",
    allowance: Allowance::None,
    support: None,
};

static ALL: [Language; 8] = [
    C,
    Language {
        name: "C++",
        extensions: &["cpp", "cc", "cxx", "c++", "cp", "C"],
        tools: &["g++", "c++", "clang++"],
        dialects: &[("main.cpp", "-O2 -std=gnu++17"), ("main.cpp", "-O2 -std=gnu++20")],
        ..C
    },
    Language {
        name: "Rust",
        extensions: &["rs"],
        tools: &["rustc"],
        dialects: &[("main.rs", "-O --edition 2021"), ("main.rs", "-O --edition 2024")],
        build: "$tool $flags $source -o $built",
        ..C
    },
    Language {
        name: "Go",
        extensions: &["go"],
        tools: &["go"],
        version: &["version"],
        dialects: &[("main.go", "")],
        build: "$tool build $flags -o $built $source",
        ..C
    },
    Language {
        name: "Java",
        extensions: &["java"],
        tools: &["javac"],
        version: &["-J-version"],
        // Inlined concatenation spares every run the set-up of invokedynamic.
        dialects: &[("Main.java", "-XDstringConcat=inline")],
        built: Some("main.jar"),
        build: "$java $jvm -cp $support GridcheckBuild $source $built -proc:none $flags",
        run: "$java $jvm -jar $built",
        allowance: Allowance::Jvm,
        support: Some(Support {
            sources: sources!["GridcheckBuild.java", "GridcheckHost.java", "GridcheckScreen.java"],
            build: &[
                "$tool -J-XX:-UsePerfData -d . GridcheckBuild.java GridcheckHost.java GridcheckScreen.java",
                "$jar -J-XX:-UsePerfData cf ../support.jar .",
            ],
            built: "support.jar",
            host: "$java $jvm -cp $support GridcheckHost $built",
        }),
    },
    Language {
        name: "Kotlin",
        extensions: &["kt"],
        tools: &["kotlinc"],
        version: &["-version"],
        dialects: &[("Main.kt", "")],
        built: Some("main.jar"),
        build: "$tool $flags $source -include-runtime -d $built",
        run: "$java $jvm -jar $built",
        allowance: Allowance::Jvm,
        support: None,
    },
    Language {
        name: "Python",
        extensions: &["py", "py3"],
        tools: &["python3", "python", "pypy3"],
        version: &["-c", "import sys; print(sys.executable); print(sys.version)"],
        dialects: &[("main.py", "")],
        built: None,
        build: "$tool -X utf8 $flags -m py_compile $source",
        run: "$tool -X utf8 $flags $source",
        allowance: Allowance::Interpreter,
        support: Some(Support {
            sources: sources!["gridcheck_host.py"],
            build: &[],
            built: "support/gridcheck_host.py",
            host: "$tool -X utf8 $flags $support $source",
        }),
    },
    Language {
        name: "JavaScript",
        extensions: &["js", "cjs", "mjs"],
        tools: &["node", "nodejs"],
        version: &["-p", "process.execPath + '\\n' + process.version"],
        dialects: &[("main.cjs", ""), ("main.mjs", "")],
        built: None,
        build: "$tool $flags --check $source",
        run: "$tool $flags $source",
        allowance: Allowance::Interpreter,
        support: None,
    },
];

pub(crate) fn of_source(path: &Path) -> Result<&'static Language> {
    let extension = path.extension().unwrap_or_default().to_string_lossy();
    let find = |wanted: &str| ALL.iter().find(|language| language.extensions.contains(&wanted));
    // `.C` is C++, so the exact case is tried first.
    find(&extension).or(find(&extension.to_lowercase())).ok_or_else(|| {
        let known: Vec<_> =
            ALL.iter().map(|language| format!(".{}", language.extensions[0])).collect();
        Error::Unusable(format!(
            "cannot tell the language of {}: expected {}\nRun anything else as `-- COMMAND...`.",
            path.display(),
            known.join(", ")
        ))
    })
}

/// A command that starts a known interpreter or a JVM gets its allowance.
pub(crate) fn allowance_of_command(program: &Path) -> Allowance {
    let name = program.file_name().unwrap_or_default().to_string_lossy();
    let runs = |language: &&Language| language.tools.iter().any(|tool| name.starts_with(tool));
    match ALL.iter().find(runs) {
        Some(language) => language.allowance,
        None if name == "java" || name == "kotlin" => Allowance::Jvm,
        None => Allowance::None,
    }
}
