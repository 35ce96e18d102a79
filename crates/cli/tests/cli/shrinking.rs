//! How long shrinking takes, and what the user sees meanwhile.

use std::process::Stdio;

use crate::sandbox::{GRIDCHECK, Ran, Sandbox, lacks};

#[test]
fn shrinking_can_be_given_no_time_or_no_runs() {
    let check = |flag| {
        Sandbox::new()
            .run(&format!("check dice {flag} --json -- sh -c 'read n m k; [ $k -lt 7 ]'"))
            .json()
    };
    assert_eq!(check("--shrink-runs 150")["input"], "2 2 7\n1 1\n1 1\n");
    for none in ["--shrink-time 0", "--shrink-runs 0"] {
        assert_ne!(check(none)["input"], "2 2 7\n1 1\n1 1\n");
    }
    Sandbox::new().run("check dice --shrink-time soon -- false").refuses("seconds from 0 to 3600");
}

#[test]
fn ctrl_c_while_shrinking_reports_the_best_case_so_far() {
    // Its third run interrupts gridcheck, when one step has been taken.
    let script = "echo >> runs; [ $(wc -l < runs) = 3 ] && kill -INT $PPID && sleep 100; \
                  cat > last; echo 0";
    let sandbox = Sandbox::new();
    let ran = sandbox.run_words(&["check", "dice", "--", "sh", "-c", script]);
    ran.prints(130, "Shrinking was interrupted");
    ran.prints(130, "wrong-answer");
    let saved = format!(".gridcheck/boj-23288/{}", sandbox.list(".gridcheck/boj-23288")[0]);
    assert_eq!(sandbox.read(&saved), sandbox.read("last"));
}

/// A right solution that first does this, with `rows`, `cols` and `spin(SECONDS)`.
fn right_after(first: &str) -> Sandbox {
    let source = format!(
        "#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>\n#include <unistd.h>\n\
         void spin(double s) {{ while (clock() < s * CLOCKS_PER_SEC); }}\n\
         int main() {{ int rows, cols; scanf(\"%d %d\", &rows, &cols); lseek(0, 0, SEEK_SET);\n\
         {first}\nexecl({GRIDCHECK:?}, \"gridcheck\", \"solve\", \"dice\", NULL); }}"
    );
    Sandbox::with("a.c", source)
}

#[test]
fn an_endless_loop_is_waited_out_only_to_find_it_and_to_confirm_it() {
    if lacks(&["gcc"]) {
        return;
    }
    let log = Sandbox::with("long", "");
    let tell = format!("system(\"echo >> {}\");", log.path("long").display());
    let sandbox = right_after(&format!("if (cols > 9) {{ spin(0.6); {tell} spin(99); }}"));
    let result = sandbox.check("dice", "a.c", "--time-limit 1");
    assert!(result["input"].as_str().unwrap().starts_with("2 10 1\n"), "{result}");
    assert!(result["reasons"].to_string().contains("more than 1 s"), "{result}");
    assert_eq!(log.read("long").len(), 2);
}

#[test]
fn a_run_that_is_only_slow_is_not_taken_for_one_that_runs_out() {
    if lacks(&["gcc"]) {
        return;
    }
    let sandbox = right_after("spin(rows > 2 ? 99 : cols > 2 ? 0.08 : 0);");
    let result = sandbox.check("dice", "a.c", "--time-limit 0.25 --shrink-runs 25");
    assert_eq!(result["verdict"], "time-limit", "{result}");
    assert!(!result["input"].as_str().unwrap().starts_with("2 "), "{result}");
}

#[test]
fn a_terminal_is_told_what_is_awaited() {
    if lacks(&["script"]) {
        return;
    }
    let check = "stty cols 80 rows 24; $GRIDCHECK check dice --cases 1 -- sh -c '[ -e slept ] || sleep 1.5; touch slept; $GRIDCHECK solve dice'";
    let sandbox = Sandbox::new();
    let mut terminal = sandbox.command("script", &["-qec", check, "/dev/null"]);
    let ran = Ran::from(terminal.env("TERM", "xterm").stdin(Stdio::null()).output().unwrap());
    ran.prints(0, " s so far, and its limit is 2 s");
}
