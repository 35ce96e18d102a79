//! Programs that loop, sleep, flood, eat memory, leave children or answer at random.

use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

use serde_json::Value;

use crate::sandbox::{GRIDCHECK, Sandbox, edited, lacks, program};

fn in_c(body: &str) -> Sandbox {
    let headers = ["stdio", "stdlib", "string", "unistd", "time"]
        .map(|name| format!("#include <{name}.h>\n"));
    Sandbox::with("a.c", format!("{}int main() {{ {body} }}", headers.concat()))
}

#[track_caller]
fn assert_gives(result: &Value, verdict: &str, words: &str) {
    assert!(result["verdict"] == verdict && result.to_string().contains(words), "{result}");
}

fn is_running(id: &str) -> bool {
    Path::new("/proc").join(id).exists()
}

#[test]
fn each_way_of_failing_gets_its_verdict() {
    if lacks(&["gcc"]) {
        return;
    }
    for (body, flags, verdict, words) in [
        ("for (volatile int i;; i++);", "--time-limit 0.2", "time-limit", "0.2 s of CPU time"),
        ("close(1); close(2); sleep(100);", "--time-limit 0.1", "time-limit", "sleeping"),
        ("for (;;) puts(\"flood\");", "", "output-limit", "1024 KiB"),
        ("for (;;) fputs(\"flood\\n\", stderr);", "--time-limit 0.2", "time-limit", "flood"),
        (
            "for (;;) { char *volatile p = malloc(1 << 20); memset(p, 1, 1 << 20); }",
            "--memory-limit 64",
            "memory-limit",
            "64 MiB",
        ),
        ("fputs(\"last words\\n\", stderr); return 3;", "", "runtime-error", "last words"),
        ("*(volatile int *) 0 = 1;", "", "runtime-error", "SIGSEGV"),
        ("puts(\"0\");", "", "wrong-answer", "No known mistake"),
        ("", "", "wrong-answer", "printed nothing"),
        ("puts(\"\\xff\\xfe\");", "", "wrong-answer", "\u{fffd}"),
        (
            "struct timespec t; clock_gettime(0, &t); printf(\"%ld\\n\", t.tv_nsec);",
            "",
            "flaky",
            "uninitialized",
        ),
    ] {
        let result = in_c(body).check("dice", "a.c", flags);
        assert_gives(&result, verdict, words);
        assert_eq!(result["input"], "2 2 1\n1 1\n1 1\n", "{body}");
    }
}

#[test]
fn a_program_that_is_right_half_the_time_is_flaky() {
    if lacks(&["python3"]) {
        return;
    }
    let source = edited(
        &program("dice.py"),
        "print(total)",
        "import random\nprint(total + random.choice([0, 0, 0, 1]))",
    );
    assert_gives(&Sandbox::with("a.py", source).check("dice", "a.py", ""), "flaky", "random");
}

#[test]
fn waiting_is_not_cpu_time() {
    let sandbox = Sandbox::with("slow.sh", "sleep 0.6; exec \"$GRIDCHECK\" solve dice");
    sandbox.run("check dice --cases 2 --time-limit 0.3 -- sh slow.sh").prints(0, "pass");
}

#[test]
fn control_characters_never_reach_the_terminal() {
    if lacks(&["gcc"]) {
        return;
    }
    let sandbox =
        in_c("puts(\"\\033]0;title\\a\\r\\xc2\\x9b\\x7f.\"); fputs(\"\\033[2J\\b\", stderr);");
    for flags in ["", "--json"] {
        let ran = sandbox.shell(&format!("$GRIDCHECK check 2048 a.c {flags}"));
        ran.prints(1, "title");
        assert!(!(ran.out + &ran.err).contains(|c: char| c.is_control() && c != '\n'));
    }
}

#[test]
fn children_are_ended_even_if_they_leave_the_group() {
    if lacks(&["python3"]) {
        return;
    }
    let sandbox = Sandbox::new();
    let leave = format!(
        "import subprocess\nfor apart, env in (False, None), (True, None), (True, {{}}):\n    child = subprocess.Popen(['sleep', '100'], start_new_session=apart, env=env)\n    print(child.pid, file=open({:?}, 'a'))\n",
        sandbox.path("children")
    );
    sandbox.write("a.py", leave + &program("dice.py"));
    assert_gives(&sandbox.check("dice", "a.py", "--cases 4"), "pass", "");
    let children = sandbox.read("children");
    assert!(children.lines().count() >= 24 && !children.lines().any(is_running), "{children}");
}

#[test]
fn the_limits_cover_a_commands_children() {
    if lacks(&["python3"]) {
        return;
    }
    let ran = Sandbox::new().run("check dice --memory-limit 100 --json -- sh -c \"python3 -c 'import time; a = b\\\"x\\\" * 300_000_000; time.sleep(9)'; true\"");
    assert_gives(&ran.json(), "memory-limit", "100 MiB");
}

#[test]
fn ctrl_c_leaves_no_process_and_no_file() {
    if lacks(&["python3"]) {
        return;
    }
    for (signal, flag) in [("INT", "--no-warm"), ("INT", "--json"), ("TERM", "--json")] {
        let sandbox = Sandbox::with("id", "");
        let wait = format!(
            "import os, time\nopen({:?}, 'w').write(str(os.getpid()))\ntime.sleep(100)",
            sandbox.path("id")
        );
        sandbox.write("a.py", wait);
        let mut command =
            sandbox.command(GRIDCHECK, &["check", "dice", "a.py", "--time-limit", "60", flag]);
        let mut check = command.stderr(Stdio::null()).spawn().unwrap();
        while sandbox.read("id").is_empty() && check.try_wait().unwrap().is_none() {
            std::thread::sleep(Duration::from_millis(10));
        }
        sandbox.shell(&format!("kill -{signal} {}", check.id()));
        assert_eq!(check.wait().unwrap().code(), Some(130));
        assert!(!is_running(&sandbox.read("id")) && sandbox.list("../tmp").is_empty());
    }
}

#[test]
fn reading_a_named_file_is_recognized() {
    if lacks(&["g++", "javac", "python3"]) {
        return;
    }
    let both = "int main() { freopen(\"input.txt\", \"r\", stdin); freopen(\"output.txt\", \"w\", stdout);";
    for (name, source) in [
        ("a.cpp", edited(&program("dice.cpp"), "int main() {", both)),
        (
            "a.py",
            format!("import sys\nsys.stdin = open('/nowhere/input.txt')\n{}", program("dice.py")),
        ),
        (
            "A.java",
            edited(
                &program("Dice.java"),
                "new InputStreamReader(System.in)",
                "new FileReader(\"src/input.txt\")",
            ),
        ),
    ] {
        let reasons = Sandbox::with(name, source).check("dice", name, "")["reasons"].to_string();
        assert!(reasons.contains("input.txt` instead of standard input"), "{reasons}");
    }
    let falls_back = "import sys\ntry: sys.stdin = open('input.txt')\nexcept OSError as e: print(e, file=sys.stderr)\n";
    let sandbox = Sandbox::with(
        "a.py",
        falls_back.to_owned() + &edited(&program("dice.py"), "print(total)", "1 / 0"),
    );
    assert_eq!(
        sandbox.check("dice", "a.py", "")["reasons"].to_string(),
        r#"["It exited with status 1."]"#
    );
    let commented =
        edited(&program("dice.cpp"), "int total = 0;", "int total = 1; // freopen(\"input.txt\")");
    assert_gives(
        &Sandbox::with("a.cpp", commented).check("dice", "a.cpp", ""),
        "wrong-answer",
        "No known mistake",
    );
}
