//! A temporary folder of sources, and what every test needs to run one.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{env, fs, thread};

use gridcheck_runner::{Ending, Mode, Options, Outcome, Runner, can_confine};
use tempfile::TempDir;

/// Windows has no `python3`.
pub(crate) const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };
const INSIDE: &str = "GRIDCHECK_TEST_RUN_AGAIN";

/// Says that the test is skipped if a tool is missing, which with CI=true is a failure.
pub(crate) fn lacks(tools: &[&str]) -> bool {
    let is_missing =
        |tool: &str| which::which(if tool == "python3" { PYTHON } else { tool }).is_err();
    let Some(tool) = tools.iter().find(|tool| is_missing(tool)) else { return false };
    skip(&format!("`{tool}` is not installed"));
    true
}

/// The same for a system that cannot confine.
pub(crate) fn lacks_confinement() -> bool {
    if !can_confine() {
        skip("this system cannot confine a program");
    }
    !can_confine()
}

fn skip(why: &str) {
    assert!(env::var("CI").as_deref() != Ok("true"), "{why}, and CI=true");
    let test = thread::current().name().unwrap_or_default().to_owned();
    // Unlike `eprintln!`, this is not hidden when the test passes.
    let _ = writeln!(std::io::stderr(), "SKIPPED {test}: {why}");
}

/// Runs the calling test again after this command of a shell. Only that run gets `true`.
pub(crate) fn is_run_after(command: &str) -> bool {
    if env::var_os(INSIDE).is_some() {
        return true;
    }
    let test = thread::current().name().unwrap().to_owned();
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("{command} && exec \"$@\""), "sh"]).env(INSIDE, "1");
    let ran = shell.arg(env::current_exe().unwrap()).args(["--exact", &test]).output().unwrap();
    let said = String::from_utf8_lossy(&ran.stdout);
    assert!(said.contains("1 passed"), "{said}{}", String::from_utf8_lossy(&ran.stderr));
    false
}

/// Limits that a busy machine does not reach, and the tests' own cache.
pub(crate) fn options() -> Options {
    let mut options = Options::new(Duration::from_secs(20), 512 << 20);
    options.cache = Some(Path::new(env!("CARGO_TARGET_TMPDIR")).join("gridcheck"));
    options
}

/// What the program prints for no input, in a fresh process that must finish.
#[track_caller]
pub(crate) fn output_of(runner: &Runner) -> String {
    let outcome = runner.run(b"", Mode::Fresh).unwrap();
    assert_eq!(outcome.ending, Ending::Finished, "{}", outcome.errors);
    outcome.output
}

/// A run that is late enough to be warm, and must be, if the system has a host for it.
#[track_caller]
pub(crate) fn warm_outcome(runner: &Runner, input: &[u8], mode: Mode) -> Outcome {
    // A busy machine may make a host late, and its run is then made again in a fresh process.
    let mut outcomes = (0..10).map(|_| runner.run(input, mode).unwrap());
    outcomes
        .find(|outcome| outcome.warm || cfg!(windows) && runner.lacks_warm_host())
        .expect("no run was warm")
}

pub(crate) struct Folder(TempDir);

impl Folder {
    pub(crate) fn with(name: &str, content: impl AsRef<[u8]>) -> Self {
        let folder = Self(TempDir::new().unwrap());
        folder.write(name, content);
        folder
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    #[track_caller]
    pub(crate) fn runner(&self, source: &str, options: &Options) -> Runner {
        Runner::of_source(&self.path(source), options).unwrap()
    }
}
