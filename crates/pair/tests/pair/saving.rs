//! Saved cases, and the fuzzer's way to them. Each test runs one of the `scene_…` tests as a user
//! would, with a package folder of its own.

use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

use arbitrary::Arbitrary;
use gridcheck_pair::Pair;
use tempfile::TempDir;

use crate::{assert_says, overflow, spin};

#[derive(Arbitrary, Debug)]
enum Op {
    Push(u16),
    Pop,
}

fn setting(name: &str) -> String {
    env::var(name).unwrap_or_default()
}

fn pair() -> Pair<'static, Vec<Op>, bool> {
    let slip = setting("SLIP");
    let fast = move |ops: &Vec<Op>| match slip.as_str() {
        _ if !matches!(ops[..], [.., Op::Push(300..), Op::Pop]) => true,
        "wrong" => false,
        "hang" => spin(),
        "overflow" => overflow(0),
        "abort" => std::process::abort(),
        _ => true,
    };
    Pair::new(|_| true, fast)
}

#[test]
#[ignore = "the tests below run it"]
fn scene_of_a_test() {
    let cases = setting("CASES").parse().unwrap_or(1000);
    match setting("TYPE").as_str() {
        "other" => Pair::new(|_: &u8| (), |_| ()).cases(cases).assert_same(),
        "narrower" => pair().assume(Vec::is_empty).cases(cases).assert_same(),
        _ => pair().cases(cases).assert_same(),
    }
}

#[test]
#[ignore = "the tests below run it"]
fn scene_of_a_fuzzer() {
    for run in 0..20_000u32 {
        for pair in [Pair::new(|_| true, |_| true), pair()] {
            pair.fuzz(&run.to_le_bytes());
        }
    }
}

struct Package(TempDir);

impl Package {
    fn new() -> Self {
        let folder = TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        fs::write(folder.path().join("Cargo.toml"), "[package]\n").unwrap();
        fs::create_dir(folder.path().join("fuzz")).unwrap();
        fs::write(folder.path().join("fuzz/Cargo.toml"), "cargo-fuzz = true\n").unwrap();
        Self(folder)
    }

    /// Whether it passed, and all that it printed.
    fn run(
        &self,
        binary: PathBuf,
        scene: &str,
        folder: &str,
        settings: &[(&str, &str)],
    ) -> (bool, String) {
        let mut command = Command::new(binary);
        command.args(["--ignored", scene]).env("CARGO_MANIFEST_DIR", self.0.path().join(folder));
        let output = command.envs(settings.iter().copied()).output().unwrap();
        (
            output.status.success(),
            String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
        )
    }

    fn test(&self, settings: &[(&str, &str)]) -> (bool, String) {
        self.run(env::current_exe().unwrap(), "scene_of_a_test", "", settings)
    }

    /// Under this name the binary is taken for no test, as a fuzz target is not.
    fn fuzz(&self, slip: &str) -> (bool, String) {
        let binary = self.0.path().join("fuzz/target");
        fs::hard_link(env::current_exe().unwrap(), &binary).unwrap();
        self.run(binary, "scene_of_a_fuzzer", "fuzz", &[("SLIP", slip)])
    }

    fn only_case(&self) -> PathBuf {
        let files =
            fs::read_dir(self.0.path().join("gridcheck-regressions").join("Vec-Op")).unwrap();
        let [file] = Vec::from_iter(files.map(|it| it.unwrap().path())).try_into().unwrap();
        file
    }

    fn with_a_case() -> Self {
        let package = Self::new();
        assert!(!package.test(&[("SLIP", "wrong")]).0);
        package
    }
}

#[test]
fn a_failure_is_saved_once_and_runs_first_by_name() {
    let package = Package::new();
    let (passed, output) = package.test(&[("SLIP", "wrong")]);
    let file = package.only_case().display().to_string();
    assert!(!passed);
    assert_says(&output, &["Input [Push(300), Pop]", "Plain true ^^^^ Fast false ^^^^^", &file]);

    let (passed, output) = package.test(&[("SLIP", "wrong"), ("CASES", "0")]);
    assert!(!passed && package.only_case().display().to_string() == file);
    assert_says(&output, &[&format!("The saved case {file} fails.")]);
    let (passed, output) = package.test(&[]);
    assert!(passed && !output.contains("warning"), "{output}");
}

#[test]
fn a_case_of_version_1_opens_however_an_editor_has_saved_it() {
    let package = Package::with_a_case();
    let file = "\u{feff}gridcheck pair, version 1\r\ntype: Vec<Op>\r\nfound by: another \r\n\
                bytes: 01000000002c01010000008000\r\ninput: [Push(300), Pop]\r\n\r\n";
    fs::write(package.only_case(), file).unwrap();
    assert_says(&package.test(&[("SLIP", "wrong"), ("CASES", "0")]).1, &["The saved case"]);
}

#[test]
fn a_case_that_has_changed_its_meaning_is_told_and_kept() {
    let package = Package::with_a_case();
    let (file, name) = (package.only_case(), package.only_case().display().to_string());
    let (passed, output) = package.test(&[("TYPE", "other")]);
    assert!(passed);
    assert_says(&output, &[&name, "no longer means what it did", "takes another type"]);

    fs::write(&file, fs::read_to_string(&file).unwrap().replace("Pop]", "Peek]")).unwrap();
    let (passed, output) = package.test(&[]);
    assert!(passed && file.exists());
    assert_says(
        &output,
        &[&name, "It was [Push(300), Peek], and now its bytes make [Push(300), Pop]"],
    );
}

#[test]
fn a_case_that_is_now_refused_is_told_and_is_no_evidence() {
    let (passed, output) = Package::with_a_case().test(&[("TYPE", "narrower"), ("CASES", "0")]);
    assert!(!passed);
    assert_says(&output, &["`assume` now refuses the saved case", "inconclusive"]);
}

#[test]
fn a_damaged_case_is_an_error_with_its_line() {
    let package = Package::with_a_case();
    let file = package.only_case();
    fs::write(&file, fs::read_to_string(&file).unwrap().replace("bytes: ", "bytes: x")).unwrap();
    let (passed, output) = package.test(&[]);
    assert!(!passed);
    assert_says(&output, &[&format!("{}, line 4: expected pairs", file.display())]);
}

#[test]
fn a_case_that_cannot_be_saved_is_still_reported() {
    let package = Package::new();
    fs::write(package.0.path().join("gridcheck-regressions"), "").unwrap();
    assert_says(
        &package.test(&[("SLIP", "wrong")]).1,
        &["[Push(300), Pop]", "cannot save the case"],
    );
}

fn assert_fuzzer_saves(slip: &str, verdict: &str) -> Package {
    let package = Package::new();
    let (passed, output) = package.fuzz(slip);
    assert!(!passed);
    assert_says(
        &output,
        &[verdict, "Input [Push(300), Pop]", &package.only_case().display().to_string()],
    );
    package
}

#[test]
fn a_fuzzers_find_is_shrunk_and_saved_where_the_test_finds_it() {
    let package = assert_fuzzer_saves("wrong", "wrong-answer");
    assert_says(&package.test(&[("SLIP", "wrong"), ("CASES", "0")]).1, &["The saved case"]);
    assert!(Package::new().fuzz("none").0);
}

#[test]
#[cfg(unix)] // Only a fork can stand by a fuzzer.
fn so_is_a_crash_of_the_fuzzer() {
    assert_fuzzer_saves("abort", "It aborted.");
    assert_fuzzer_saves("overflow", "stack overflow");
}

#[test]
#[ignore = "it waits for three hangs"]
#[cfg(unix)] // Only a fork can stand by a fuzzer.
fn long_so_is_a_hang_of_the_fuzzer() {
    assert_fuzzer_saves("hang", "time-limit");
}
