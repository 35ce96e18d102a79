//! An empty folder to run gridcheck in, with its own temporary folder. All share one cache of builds.

use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::LazyLock;
use std::{env, fs};

use gridcheck_runner::{Options, Runner};
use serde_json::Value;
use tempfile::TempDir;

pub(crate) const GRIDCHECK: &str = env!("CARGO_BIN_EXE_gridcheck");
/// Windows has no `python3`.
const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };
pub(crate) const SMALL_MAP: &str = "2 2 3\n1 3\n1 2\n";

/// The system's Python comes first. The tests start it thousands of times, and a version manager's,
/// with its shim and its packages' start-up hooks, can take five times as long.
static PATH: LazyLock<OsString> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("bin");
    #[cfg(target_os = "linux")]
    if Path::new("/usr/bin/python3").exists() {
        // Another test may have made the link already.
        let _ = fs::create_dir_all(&folder)
            .and(std::os::unix::fs::symlink("/usr/bin/python3", folder.join("python3")));
    }
    let usual = env::var_os("PATH").unwrap_or_default();
    env::join_paths([folder].into_iter().chain(env::split_paths(&usual))).unwrap()
});

pub(crate) fn project_file(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

/// A right solution from `tests/programs`.
pub(crate) fn program(name: &str) -> String {
    fs::read_to_string(project_file("crates/cli/tests/programs").join(name)).unwrap()
}

/// The text with its one `from` replaced.
pub(crate) fn edited(text: &str, from: &str, to: &str) -> String {
    assert_eq!(text.matches(from).count(), 1, "{from}");
    text.replace(from, to)
}

/// Says that the test is skipped if a tool is missing, which with CI=true is a failure.
pub(crate) fn lacks(tools: &[&str]) -> bool {
    let is_missing =
        |tool: &str| which::which(if tool == "python3" { PYTHON } else { tool }).is_err();
    let Some(tool) = tools.iter().find(|tool| is_missing(tool)) else { return false };
    assert!(std::env::var("CI").as_deref() != Ok("true"), "`{tool}` is needed when CI=true");
    skipped(tool);
    true
}

pub(crate) fn skipped(tool: &str) {
    // Unlike `eprintln!`, this is not hidden when the test passes.
    let test = std::thread::current().name().unwrap_or_default().to_owned();
    let _ = writeln!(std::io::stderr(), "SKIPPED {test}: `{tool}` is not installed");
}

pub(crate) struct Sandbox(TempDir);

impl Sandbox {
    pub(crate) fn new() -> Self {
        let sandbox = Self(TempDir::new().unwrap());
        fs::create_dir(sandbox.path("")).unwrap();
        fs::create_dir(sandbox.path("../tmp")).unwrap();
        sandbox
    }

    pub(crate) fn with(name: &str, content: impl AsRef<[u8]>) -> Self {
        let sandbox = Self::new();
        sandbox.write(name, content);
        sandbox
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join("here").join(name)
    }

    pub(crate) fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub(crate) fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).into_iter().flatten();
        let mut names: Vec<_> =
            entries.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    pub(crate) fn command(&self, program: &str, args: &[&str]) -> Command {
        let mut command = Command::new(program);
        command
            .args(args)
            .current_dir(self.path(""))
            .env("LC_ALL", "C")
            .env("GRIDCHECK", GRIDCHECK);
        command
            .env("TMPDIR", self.path("../tmp"))
            .env("TMP", self.path("../tmp"))
            .env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"));
        command.env("PATH", &*PATH).env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
        command
    }

    /// The arguments are split as a shell would split them.
    pub(crate) fn run(&self, line: &str) -> Ran {
        self.run_words(&Vec::from_iter(shlex::split(line).unwrap().iter().map(String::as_str)))
    }

    /// `check` gets budgets of runs in place of its clocks, so that load changes no result.
    pub(crate) fn run_words(&self, args: &[&str]) -> Ran {
        let lacks = |flags: &[&str]| !args.iter().any(|it| flags.iter().any(|f| it.starts_with(f)));
        let mut words = args.to_vec();
        if args[0] == "check" && lacks(&["--cases", "--input", "--help"]) {
            words.insert(1, "--cases=2000");
        }
        if args[0] == "check" && lacks(&["--shrink-"]) {
            words.insert(1, "--shrink-runs=150");
        }
        if args[0] == "check" && lacks(&["--locate-time", "--no-locate"]) {
            words.insert(1, "--no-locate");
        }
        let ran = Ran::from(self.command(GRIDCHECK, &words).output().unwrap());
        assert_eq!(self.list("../tmp"), [""; 0], "temporary files were left");
        ran
    }

    /// A shell command, in which `$GRIDCHECK` is the binary.
    pub(crate) fn shell(&self, script: &str) -> Ran {
        self.command("sh", &["-c", script]).output().unwrap().into()
    }

    /// The JSON of `check`, with no case saved before it.
    pub(crate) fn check(&self, problem: &str, source: &str, flags: &str) -> Value {
        let _ = fs::remove_dir_all(self.path(".gridcheck"));
        let flags = shlex::split(&format!("--json --seed 1 {flags}")).unwrap();
        let flags = flags.iter().map(String::as_str);
        self.run_words(&Vec::from_iter(["check", problem, source].into_iter().chain(flags))).json()
    }

    /// The source, built into the tests' own cache.
    pub(crate) fn runner(&self, source: &str, mut options: Options) -> Runner {
        options.cache = Some(Path::new(env!("CARGO_TARGET_TMPDIR")).join("gridcheck"));
        Runner::of_source(&self.path(source), &options).unwrap()
    }
}

#[derive(Debug)]
pub(crate) struct Ran {
    pub(crate) code: i32,
    pub(crate) out: String,
    pub(crate) err: String,
}

impl From<Output> for Ran {
    fn from(Output { status, stdout, stderr }: Output) -> Self {
        let [out, err] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { code: status.code().unwrap_or(-1), out, err }
    }
}

impl Ran {
    /// The one object printed, whose verdict must agree with the exit code.
    #[track_caller]
    pub(crate) fn json(&self) -> Value {
        let json: Value = serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("{self:?}"));
        let code = match json["verdict"].as_str().unwrap() {
            "pass" => 0,
            "compile-error" => 2,
            "inconclusive" => 3,
            _ => 1,
        };
        assert_eq!(self.code, code, "{self:?}");
        json
    }

    #[track_caller]
    pub(crate) fn prints(&self, code: i32, text: &str) {
        assert!(self.code == code && self.out.contains(text), "{self:?}");
    }

    #[track_caller]
    pub(crate) fn refuses(&self, cause: &str) {
        assert!(self.code == 2 && self.out.is_empty() && self.err.contains(cause), "{self:?}");
    }
}
