//! Programs that loop, sleep, flood, eat memory or answer at random.

use std::time::Duration;

use gridcheck_runner::{Ending, Mode, Options};
use serde_json::Value;

use crate::sandbox::{SMALL_MAP, Sandbox, edited, lacks, program};

fn in_c(body: &str) -> Sandbox {
    let headers = ["stdio", "stdlib", "string", "unistd", "time"]
        .map(|name| format!("#include <{name}.h>\n"));
    Sandbox::with("a.c", format!("{}int main() {{ {body} }}", headers.concat()))
}

#[track_caller]
fn assert_gives(result: &Value, verdict: &str, words: &str) {
    assert!(result["verdict"] == verdict && result.to_string().contains(words), "{result}");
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
        ("puts(\"\\xff\\xfe\");", "", "wrong-answer", "xff"),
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
    if lacks(&["g++"]) {
        return;
    }
    let noisy =
        edited(&program("dice.cpp"), ", total);", ", total + std::random_device()() % 4 / 3);");
    let sandbox = Sandbox::with("a.cpp", format!("#include <random>\n{noisy}"));
    assert_gives(&sandbox.check("dice", "a.cpp", "--shrink-runs 0"), "flaky", "random");
}

#[test]
fn waiting_is_not_cpu_time() {
    let sandbox = Sandbox::with("slow.sh", "sleep 0.6; exec \"$GRIDCHECK\" solve dice");
    sandbox.run("check dice --cases 1 --time-limit 0.3 -- sh slow.sh").prints(0, "pass");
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
fn the_limits_cover_a_commands_children() {
    if lacks(&["python3"]) {
        return;
    }
    let ran = Sandbox::new().run("check dice --memory-limit 100 --json -- sh -c \"python3 -c 'import time; a = b\\\"x\\\" * 300_000_000; time.sleep(9)'; true\"");
    assert_gives(&ran.json(), "memory-limit", "100 MiB");
}

#[test]
#[ignore = "a long matrix"]
fn long_reading_a_named_file_is_recognized_in_each_language() {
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
        let reasons = Sandbox::with(name, source).check("dice", name, "--shrink-runs 0")["reasons"]
            .to_string();
        assert!(reasons.contains("input.txt` instead of standard input"), "{reasons}");
    }
}

#[test]
fn a_named_file_that_is_not_the_cause_is_not_blamed() {
    if lacks(&["g++", "python3"]) {
        return;
    }
    let falls_back = "import sys\ntry: sys.stdin = open('input.txt')\nexcept OSError as e: print(e, file=sys.stderr)\n";
    let sandbox = Sandbox::with(
        "a.py",
        falls_back.to_owned() + &edited(&program("dice.py"), "print(total)", "1 / 0"),
    );
    assert_eq!(
        sandbox.check("dice", "a.py", "--shrink-runs 0")["reasons"].to_string(),
        r#"["It exited with status 1."]"#
    );
    let commented =
        edited(&program("dice.cpp"), "int total = 0;", "int total = 1; // freopen(\"input.txt\")");
    assert_gives(
        &Sandbox::with("a.cpp", commented).check("dice", "a.cpp", "--shrink-runs 0"),
        "wrong-answer",
        "No known mistake",
    );
}

#[test]
fn gridchecks_own_memory_is_not_the_programs() {
    if lacks(&["gcc"]) {
        return;
    }
    let ballast = std::hint::black_box(vec![1_u8; 64 << 20]);
    let sandbox = in_c(
        "int mib; scanf(\"%d\", &mib); char *volatile p = malloc(mib << 20); memset(p, 1, mib << 20); \
         fwrite(p, 1, 9, stdout); free(p); usleep(300000);",
    );
    let options = Options::new(Duration::from_secs(5), 16 << 20);
    let runner = sandbox.runner("a.c", options);
    let ending = |mib: &str| runner.run(mib.as_bytes(), Mode::Usual).unwrap().ending;
    assert_eq!([ending("8"), ending("24")], [Ending::Finished, Ending::OutOfMemory(16 << 20)]);
    drop(ballast);
}

#[test]
fn a_sanitizers_report_fails_the_run_but_a_leak_does_not() {
    if lacks(&["g++"]) {
        return;
    }
    let flags = "--cases 3 --flags '-O1 -g -fsanitize=address,undefined'";
    let check = |planted: &str| {
        let main = format!("int main() {{ volatile int big = 1 << 30; {planted}");
        let source = edited(&program("dice.cpp"), "int main() {", &main);
        Sandbox::with("mine.cpp", source).check("dice", "mine.cpp", flags)
    };
    assert_gives(&check("big = big * 2;"), "runtime-error", "\"mine.cpp:");
    assert_gives(&check("for (int i = 0; i < 9; i++) big = !new int[big >> 28];"), "pass", "");
}

#[test]
fn repeated_lines_of_standard_error_are_kept_unless_they_flood() {
    let errors = |count: u32| {
        let script = format!("yes '1 1' | head -n {count} >&2; echo end >&2; exit 1");
        let ran = Sandbox::new().run_words(&["check", "dice", "--json", "--", "sh", "-c", &script]);
        ran.json()["stderr"].clone()
    };
    assert_eq!(errors(20), "1 1\n".repeat(20) + "end\n");
    assert_eq!(errors(1024), "1 1\n… the same line 1023 more times\nend\n");
}

#[test]
fn a_huge_line_of_words_is_refused_and_not_taken_for_a_title() {
    let sandbox = Sandbox::with("a.in", format!("{}\n{SMALL_MAP}", "주사위 ".repeat(1 << 13)));
    sandbox.run("solve dice a.in").refuses("a.in, line 1: ");
}
