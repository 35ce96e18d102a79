//! The table of languages.
//!
//! A command is a list of words, and never passes through a shell. A build runs in the folder of the
//! source's copy. These words are replaced:
//!
//! | Word | Becomes |
//! | --- | --- |
//! | `$tool` | the compiler or interpreter |
//! | `$flags` | the dialect's flags, or the user's |
//! | `$ccflags` | the same for a C compiler, with their paths made absolute |
//! | `$name`, `$source`, `$built` | the copy's name, its path, and what is built from it |
//! | `$companions` | the program's other translation units |
//! | `$beside` | the folder of the original |
//! | `$support` | the language's own files from `support/` |
//! | `$cc`, `$jvm`, `$node` | the flags that a C compiler, a JVM and Node always get |
//! | `$static` | `-static`, which halves the cost of a run, where that is safe |
//! | `$stack`, `$rust_stack` | the linker's flag for the judge's stack, where a program cannot be given it later |
//! | `$python_adapter`, `$node_adapter` | what makes these behave on Windows as they do on a judge |
//! | `$java`, `$jar` | the JDK's programs |

use std::env::consts::EXE_EXTENSION;
use std::path::Path;

use crate::error::{Error, Result};
use crate::options::Runtime;
use crate::os;

pub(crate) struct Language {
    pub(crate) name: &'static str,
    pub(crate) extensions: &'static [&'static str],
    /// The usual compilers or interpreters, best first.
    pub(crate) tools: &'static [&'static str],
    /// Arguments that make the tool print its version. If the first line is a file, that is the
    /// real tool behind a version manager's slow shim.
    pub(crate) version: &'static [&'static str],
    /// The copy's ending and the flags of each dialect, oldest first. The first that builds is used.
    pub(crate) dialects: &'static [(&'static str, &'static str)],
    /// The ending of the file that the build makes, if it does more than check the source.
    pub(crate) built: Option<&'static str>,
    pub(crate) build: &'static str,
    /// Whether the build is known to write nothing outside its folder and `TMPDIR`.
    pub(crate) can_build_confined: bool,
    pub(crate) retry: Option<Retry>,
    pub(crate) reads: Reads,
    pub(crate) modules: Modules,
    pub(crate) run: &'static str,
    /// The command of the warm host.
    pub(crate) host: Option<&'static str>,
    /// Whether that host is a fork server.
    pub(crate) host_forks: bool,
    /// The most stack that its commands can give a program where the system gives none at the start.
    pub(crate) own_stack: u64,
    pub(crate) runtime: Runtime,
    pub(crate) support: Support,
}

/// Another build, for when the first fails with any of these words.
pub(crate) struct Retry {
    pub(crate) after: &'static [&'static str],
    pub(crate) build: &'static str,
}

/// What a build reads besides the source, which the cache must know.
pub(crate) enum Reads {
    /// Nothing, unless it is given `$beside`.
    Nothing,
    /// What this command prints.
    Printed(&'static str),
    /// Who knows what, if the source has any of these words.
    UnknownWith(&'static [&'static str]),
    Unknown,
}

/// How the program's other files are found.
pub(crate) enum Modules {
    /// Through `$beside`, if at all.
    Searched,
    /// Relative to the source, so files with these endings are linked beside the copy.
    Linked(&'static [&'static str]),
    /// Through this variable. The second line of the version is the part that comes first.
    Variable(&'static str),
}

/// Files that are built into gridcheck as source.
pub(crate) struct Support {
    pub(crate) sources: &'static [(&'static str, &'static str)],
    pub(crate) build: &'static [&'static str],
    /// What `$support` stands for, in the scratch folder.
    pub(crate) built: &'static str,
}

macro_rules! support {
    ($($name:literal),* => $built:literal) => {
        Support {
            sources: &[$(($name, include_str!(concat!("../support/", $name)))),*],
            build: &[],
            built: $built,
        }
    };
}

/// The judges' GCC only warns of these. GCC 14 and Clang 16 refuse them.
macro_rules! lenient_c {
    ($rest:literal) => {
        concat!(
            "$tool -Wno-error=implicit-function-declaration -Wno-error=implicit-int \
             -Wno-error=int-conversion -Wno-error=incompatible-pointer-types -Wno-error=return-type ",
            $rest
        )
    };
}

/// Not every system has the libraries for a static link.
const LINK_FAILED: &[&str] = &["ld returned", "linker command failed"];

/// For `#include <…>`. With the whole folder on that path, a program named `queue` could hide a header.
const HEADERS: Modules = Modules::Linked(&["h", "hh", "hpp"]);

/// What is true of most languages.
const PLAIN: Language = Language {
    name: "",
    extensions: &[],
    tools: &[],
    version: &["--version"],
    dialects: &[],
    built: Some(EXE_EXTENSION),
    build: "",
    can_build_confined: true,
    retry: None,
    reads: Reads::Nothing,
    modules: Modules::Searched,
    run: "$built",
    host: None,
    host_forks: false,
    own_stack: u64::MAX,
    runtime: Runtime::Native,
    support: support!(=> "support"),
};

static ALL: [Language; 8] = [
    Language {
        name: "C",
        extensions: &["c"],
        tools: &["gcc", "cc", "clang"],
        dialects: &[("c", "-O2 -fpermissive -std=gnu11"), ("c", "-O2 -fpermissive -std=gnu2x")],
        build: lenient_c!("$cc $name $companions -o $built $stack $ccflags -lm $static"),
        retry: Some(Retry {
            after: LINK_FAILED,
            build: lenient_c!("$cc $name $companions -o $built $stack $ccflags -lm"),
        }),
        reads: Reads::Printed("$tool $cc $name $companions $ccflags -E -P"),
        modules: HEADERS,
        ..PLAIN
    },
    Language {
        name: "C++",
        extensions: &["cpp", "cc", "cxx", "c++", "cp", "C"],
        tools: &["g++", "c++", "clang++"],
        dialects: &[
            ("cpp", "-O2 -std=gnu++17"),
            ("cpp", "-O2 -std=gnu++20"),
            // More compilers know C++23 by this name.
            ("cpp", "-O2 -std=gnu++2b"),
        ],
        build: "$tool $cc $name $companions -o $built $stack $ccflags -lm $static",
        retry: Some(Retry {
            after: LINK_FAILED,
            build: "$tool $cc $name $companions -o $built $stack $ccflags -lm",
        }),
        reads: Reads::Printed("$tool $cc $name $companions $ccflags -E -P"),
        modules: HEADERS,
        support: support!("bits/stdc++.h" => "support"),
        ..PLAIN
    },
    Language {
        name: "Rust",
        extensions: &["rs"],
        tools: &["rustc"],
        version: &["--version", "--verbose"],
        dialects: &[("rs", "-O --edition 2021"), ("rs", "-O --edition 2024")],
        build: "$tool $flags $rust_stack $name -o $built",
        reads: Reads::UnknownWith(&["mod", "include", "env!"]),
        modules: Modules::Linked(&["rs"]),
        ..PLAIN
    },
    Language {
        name: "Go",
        extensions: &["go"],
        tools: &["go"],
        version: &["version"],
        dialects: &[("go", "")],
        build: "$tool build $flags -o $built $name",
        can_build_confined: false,
        reads: Reads::Unknown,
        ..PLAIN
    },
    Language {
        name: "Java",
        extensions: &["java"],
        tools: &["javac"],
        version: &["-J-version"],
        // Inlined concatenation spares every run the set-up of invokedynamic.
        dialects: &[("java", "-XDstringConcat=inline")],
        built: Some("jar"),
        // Alone first, as on the judge: a Queue.java that lies beside it would hide java.util's.
        build: "$java $jvm -cp $support GridcheckBuild $source $built - -proc:none $flags",
        retry: Some(Retry {
            after: &["cannot find symbol", "does not exist"],
            build: "$java $jvm -cp $support GridcheckBuild $source $built $beside -proc:none $flags",
        }),
        run: "$java $jvm -jar $built",
        host: Some("$java $jvm -cp $support GridcheckHost $built"),
        runtime: Runtime::Jvm,
        support: Support {
            build: &[
                "$tool -J-XX:-UsePerfData -J-XX:TieredStopAtLevel=1 -d . \
                 GridcheckBuild.java GridcheckHost.java GridcheckScreen.java",
                "$jar cf ../support.jar .",
            ],
            ..support!("GridcheckBuild.java", "GridcheckHost.java", "GridcheckScreen.java" => "support.jar")
        },
        ..PLAIN
    },
    Language {
        name: "Kotlin",
        extensions: &["kt"],
        tools: &["kotlinc"],
        version: &["-version"],
        dialects: &[("kt", "")],
        built: Some("jar"),
        build: "$tool $flags $name -include-runtime -d $built",
        can_build_confined: false,
        run: "$java $jvm -jar $built",
        runtime: Runtime::Jvm,
        ..PLAIN
    },
    Language {
        name: "Python",
        extensions: &["py", "py3"],
        tools: os::PYTHONS,
        version: &[
            "-X",
            "utf8",
            "-c",
            "import os, sys; print(sys.executable); \
             own = [os.path.abspath(it) for it in os.getenv('PYTHONPATH', '').split(os.pathsep)]; \
             print(os.pathsep.join(it for it in sys.path if it in own or it and '-packages' not in it)); \
             print(sys.version)",
        ],
        dialects: &[("py", "")],
        built: None,
        build: "$tool -X utf8 $flags -m py_compile $source",
        // The library first, as on the judge: a heapq.py that lies beside it would hide the real one.
        modules: Modules::Variable("PYTHONPATH"),
        run: "$tool -X utf8 $flags $python_adapter $source",
        host: Some("$tool -X utf8 $flags $support $source"),
        host_forks: true,
        own_stack: 256 << 20,
        runtime: Runtime::Interpreter,
        support: support!("gridcheck_host.py", "gridcheck_adapter.py" => "support/gridcheck_host.py"),
        ..PLAIN
    },
    Language {
        name: "JavaScript",
        extensions: &["js", "cjs", "mjs"],
        tools: &["node", "nodejs"],
        version: &["-p", "process.execPath + '\\n' + process.version"],
        dialects: &[("cjs", ""), ("mjs", "")],
        built: None,
        build: "$tool $flags --check $source",
        modules: Modules::Linked(&["js", "cjs", "mjs", "json"]),
        run: "$tool $node $node_adapter $flags $source",
        host: Some("$tool $node $node_adapter $flags --experimental-vm-modules $support $source"),
        // That is what node.exe is linked with.
        own_stack: 8 << 20,
        runtime: Runtime::Interpreter,
        support: support!("gridcheck_host.cjs", "gridcheck_adapter.cjs" => "support/gridcheck_host.cjs"),
        ..PLAIN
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

/// The name of a source's language, such as `C++`.
pub fn language_of(path: &Path) -> Option<&'static str> {
    of_source(path).ok().map(|language| language.name)
}

/// A command that starts a known interpreter or a JVM gets its allowance.
pub(crate) fn runtime_of_command(program: &Path) -> Runtime {
    let name = program.file_name().unwrap_or_default().to_string_lossy();
    let name = name.strip_suffix(".exe").unwrap_or(&name);
    // A version may follow a tool's name, but `pyramid` is not `py`.
    let is_tool = |tool: &&str| if *tool == "py" { name == *tool } else { name.starts_with(tool) };
    let runs = |language: &&Language| language.tools.iter().any(is_tool);
    match ALL.iter().find(runs) {
        Some(language) => language.runtime,
        None if name == "java" || name == "kotlin" => Runtime::Jvm,
        None => Runtime::Native,
    }
}
