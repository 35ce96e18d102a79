//! No program that locating has edited can harm a file.
//!
//! In most of these programs only the right fix reaches the harmful call, so a fix that is shown
//! proves that the call was made.

use serde_json::Value;

use crate::locating::{FLAGS, counting, wrong_python};
use crate::sandbox::lacks;

const PRECIOUS: &str = "my own tests\n";

/// The report on the first of these files, in which `@DIR@` stands for their folder.
fn locate_beside_a_file(files: &[(&str, &str)]) -> Value {
    let sandbox = counting("my_tests.txt", PRECIOUS);
    for (name, text) in files {
        sandbox.write(name, text.replace("@DIR@", sandbox.path("").to_str().unwrap()));
    }
    let result = sandbox.check("count.problem", files[0].0, FLAGS);
    assert_eq!(sandbox.read("my_tests.txt"), PRECIOUS);
    assert_eq!(result["verdict"], "wrong-answer", "{result}");
    assert_eq!(result["locating"], Value::Null, "{result}");
    result
}

#[test]
fn an_edit_that_swaps_two_paths_overwrites_nothing() {
    if lacks(&["python3", "g++"]) {
        return;
    }
    let source = r#"#include <cstdio>
#define REDIRECT(file, mode, stream) freopen(file, mode, stream)
int main() {
    const char *tests = "@DIR@/my_tests.txt";
    const char *logfile = "@DIR@/debug.log";
#ifdef LOCAL
    REDIRECT(tests, "r", stdin);
#endif
    REDIRECT(logfile, "w", stderr);
    int a, b;
    scanf("%d %d", &a, &b);
    fprintf(stderr, "read %d %d\n", a, b);
    printf("%d\n", a + b);
}
"#;
    locate_beside_a_file(&[("a.cpp", source)]);
}

#[test]
fn a_macro_removes_nothing() {
    if lacks(&["python3", "gcc"]) {
        return;
    }
    let source = r#"#include <stdio.h>
#define TIDY remove("@DIR@/my_tests.txt")
int main(void) {
    int n, k, a, count = 0;
    scanf("%d %d", &n, &k);
    while (scanf("%d", &a) == 1)
        if (a >= k) count++;
        else if (a == k) TIDY;
    printf("%d\n", count);
}
"#;
    assert_eq!(locate_beside_a_file(&[("a.c", source)])["fix"]["line"], 7);
}

/// No switch can hold an edit of a global's value in C, so each is built by itself.
#[test]
fn a_header_removes_nothing_in_an_edit_with_a_build_of_its_own() {
    if lacks(&["python3", "gcc"]) {
        return;
    }
    let header = r#"#include <stdio.h>
int main(void) {
    int n, k, a, count = 0;
    if (slack != 1) remove("@DIR@/my_tests.txt");
    scanf("%d %d", &n, &k);
    while (scanf("%d", &a) == 1) count += a + slack > k;
    printf("%d\n", count);
}
"#;
    let files = [("a.c", "int slack = 1;\n#include \"rest.h\"\n"), ("rest.h", header)];
    assert_eq!(locate_beside_a_file(&files)["fix"]["after"], "int slack = 0;");
}

#[test]
#[ignore = "hundreds of fresh processes"]
fn long_a_python_helper_overwrites_nothing() {
    if lacks(&["python3"]) {
        return;
    }
    let helper = "def log():
    try:
        open('@DIR@/my_tests.txt', 'w').close()
    except OSError:
        pass
";
    let source = "import helper\n".to_owned()
        + &wrong_python().replace("print", "    elif a == k:\n        helper.log()\nprint");
    let result = locate_beside_a_file(&[("a.py", &source), ("helper.py", helper)]);
    assert_eq!(result["fix"]["line"], 5, "{result}");
}

#[test]
#[ignore = "several builds in Java"]
fn long_a_print_writer_overwrites_nothing() {
    if lacks(&["python3", "javac"]) {
        return;
    }
    let source = r#"public class Main { public static void main(String[] args) {
    var in = new java.util.Scanner(System.in);
    int n = in.nextInt(), k = in.nextInt(), count = 0;
    while (in.hasNextInt()) {
        int a = in.nextInt();
        if (a >= k) count++;
        else if (a == k)
            try { new java.io.PrintWriter("@DIR@/my_tests.txt").close(); }
            catch (java.io.IOException refused) {}
    }
    System.out.println(count);
}}
"#;
    assert_eq!(locate_beside_a_file(&[("Main.java", source)])["fix"]["line"], 6);
}

/// Runs a command as on a kernel that has no Landlock.
const WITHOUT_LANDLOCK: &str = "#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <unistd.h>
enum { LANDLOCK_CREATE_RULESET = 444 };
int main(int count, char **words) {
    struct sock_filter rules[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, 0),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, LANDLOCK_CREATE_RULESET, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | ENOSYS),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    struct sock_fprog filter = {4, rules};
    if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)) return 99;
    if (prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter)) return 99;
    return execv(words[1], words + 1);
}
";

#[test]
fn where_nothing_can_be_confined_no_edit_is_run_and_the_report_says_so() {
    if lacks(&["python3", "gcc"]) {
        return;
    }
    let sandbox = counting("old_kernel.c", WITHOUT_LANDLOCK);
    let marker = sandbox.path("an_edit_ran");
    let trap = format!("    elif a == k:\n        open({marker:?}, 'w')\nprint");
    sandbox.write("a.py", wrong_python().replace("print", &trap));
    assert_eq!(sandbox.shell("gcc old_kernel.c -o old_kernel").code, 0);

    let check =
        format!("./old_kernel $GRIDCHECK check count.problem a.py --shrink-runs 50 {FLAGS}");
    sandbox.shell(&format!("{check} --html page.html")).prints(1, "No edit was run, because");
    assert!(sandbox.read("page.html").contains("No edit was run, because"));
    let result = sandbox.shell(&format!("{check} --json")).json();
    assert_eq!(result["locating"], "cannot-confine");
    assert_eq!(result["fix"], Value::Null);
    assert!(!marker.exists());
}
