//! Saved cases and the cache of builds: nothing saved is lost.

use std::process::Stdio;

use crate::sandbox::{GRIDCHECK, SMALL_MAP, Sandbox, edited, lacks, program};

const STORE: &str = ".gridcheck/boj-23288";
const ALWAYS_FOUR: &str = "check dice --json -- echo 4";

#[test]
fn inspect_saves_once_among_the_projects_regressions() {
    let sandbox = Sandbox::with("crates/harness/regressions/.keep", "");
    sandbox.write("fuzz/map.in", "2 3 9\n5 5 5\n5 5 5\n");
    let save = "cd fuzz && $GRIDCHECK inspect dice map.in --plant score-rays --save --json";
    let (first, second) = (sandbox.shell(save).json(), sandbox.shell(save).json());
    assert_eq!(first["saved"], second["saved"]);
    let folder = "crates/harness/regressions/boj-23288";
    let contents: Vec<_> =
        sandbox.list(folder).iter().map(|name| sandbox.read(&format!("{folder}/{name}"))).collect();
    assert_eq!(contents, ["2 2 1\n1 1\n1 1\n", "4\n"]);
}

#[test]
fn a_saved_failure_runs_first_next_time() {
    if lacks(&["g++"]) {
        return;
    }
    let sandbox = Sandbox::with("a.cpp", edited(&program("dice.cpp"), "int total", "short total"));
    let check = || sandbox.run("check dice a.cpp --json --seed 1 --shrink-runs 3000").json();
    let (first, second) = (check(), check());
    assert!(first["first_failure"].as_u64() > Some(1) && second["first_failure"] == 1);
    assert_eq!(first["input"], sandbox.read(first["saved"].as_str().unwrap()));
    assert_eq!(
        (sandbox.list(""), sandbox.list(STORE).len()),
        (vec![".gridcheck".into(), "a.cpp".into()], 2)
    );
}

#[test]
fn a_damaged_saved_case_is_noted_and_kept() {
    let sandbox = Sandbox::new();
    let path = sandbox.run(ALWAYS_FOUR).json()["saved"].as_str().unwrap().to_owned();
    sandbox.write(&path, "2 2 1\n1 ");
    let ran = sandbox.run(ALWAYS_FOUR);
    assert!(
        ran.err.contains("skipped a saved case") && ran.json()["saved"] != path.as_str(),
        "{ran:?}"
    );
    assert_eq!((sandbox.read(&path).as_str(), sandbox.list(STORE).len()), ("2 2 1\n1 ", 4));
}

#[test]
fn a_folder_that_cannot_be_written_costs_only_the_saving() {
    let sandbox = Sandbox::with(".gridcheck", "in the way");
    sandbox.write("map.in", SMALL_MAP);
    // Nobody can write to /proc, not even root.
    for ran in
        [sandbox.run(ALWAYS_FOUR), sandbox.shell(&format!("cd /proc && $GRIDCHECK {ALWAYS_FOUR}"))]
    {
        assert!(
            ran.err.contains("cannot save the case") && ran.json()["saved"].is_null(),
            "{ran:?}"
        );
        assert_eq!(ran.code, 1);
    }
    sandbox.run("inspect dice map.in --save").prints(2, "The right total is 7.");
    sandbox.run("gen dice --out .gridcheck").refuses("cannot make");
}

#[test]
fn runs_at_once_in_one_folder_keep_every_case() {
    let sandbox = Sandbox::new();
    let start = |answer| {
        sandbox
            .command(GRIDCHECK, &["check", "dice", "--", "echo", answer])
            .stdout(Stdio::null())
            .spawn()
            .unwrap()
    };
    for mut run in ["4", "0", "4", "0"].map(start) {
        assert_eq!(run.wait().unwrap().code(), Some(1));
    }
    assert_eq!(sandbox.list(STORE).len(), 4);
    assert_eq!(sandbox.run(&format!("compare --from {STORE} --cases 0 --json")).json()["cases"], 2);
}

#[test]
fn a_build_is_cached_by_content_flags_and_version_and_survives_damage() {
    if lacks(&["g++"]) {
        return;
    }
    let sandbox = Sandbox::with("a.cpp", program("dice.cpp"));
    let here = sandbox.path("").display().to_string();
    let wrapper = format!(
        "#!/bin/sh\n[ \"$1\" = --version ] && exec cat {here}version\ncase \"$*\" in *-fsanitize*) ;; *' -o '*) echo >> {here}builds; esac\nexec g++ \"$@\"\n"
    );
    sandbox.write("cc", wrapper);
    assert_eq!(sandbox.shell("chmod +x cc && echo 1 > version").code, 0);
    let builds = |flags: &str| {
        let check = "XDG_CACHE_HOME=$PWD/../cache $GRIDCHECK check dice a.cpp --cases 3";
        sandbox.shell(&format!("{check} --compiler ./cc {flags}")).prints(0, "pass");
        sandbox.read("builds").len()
    };
    assert_eq!([builds(""), builds(""), builds("--flags -O1")], [1, 1, 2]);
    sandbox.write("version", "2");
    assert_eq!(builds(""), 3);
    sandbox.write("a.cpp", program("dice.cpp") + "\n");
    assert_eq!([builds(""), builds("")], [4, 4]);
    for entry in sandbox.list("../cache/gridcheck") {
        sandbox.write(&format!("../cache/gridcheck/{entry}"), [0; 100]);
    }
    assert_eq!([builds(""), builds("")], [5, 5]);
    let with_headers = format!("--flags -I{here}");
    assert_eq!([builds(&with_headers), builds(&with_headers)], [6, 7]);
    sandbox
        .shell("XDG_CACHE_HOME=/proc $GRIDCHECK check dice a.cpp --cases 3")
        .prints(0, "evidence, not proof");
}

#[test]
fn a_build_is_not_cached_past_a_change_to_a_header() {
    if lacks(&["g++"]) {
        return;
    }
    let sandbox = Sandbox::with("a.cpp", "#include <start.h>\nint main() { return START; }");
    sandbox.write("a.problem", "input:\n  N\nconstraints:\n  N = 1\n");
    let code = |folder: &str, start: u32| {
        sandbox.write(&format!("{folder}/start.h"), format!("#define START {start}\n"));
        let flags = "--cases 1 --no-locate";
        let path = "CPLUS_INCLUDE_PATH=$PWD/first:$PWD/second";
        sandbox.shell(&format!("{path} $GRIDCHECK check a.problem a.cpp {flags}")).code
    };
    // The last header is a new one, which hides the one that was read before.
    assert_eq!([code("second", 0), code("second", 1), code("first", 0)], [3, 1, 3]);
}
