//! A limit that is not the judge's gives an error that names it, and no verdict.

use gridcheck_runner::{Ending, Error, Mode, Runner};

use crate::folder::{Folder, is_run_after, lacks, options};

fn built(name: &str, source: &str) -> Runner {
    let mut options = options();
    options.output = 64 << 20;
    Folder::with(name, source).runner(name, &options)
}

fn in_c(body: &str) -> Runner {
    let headers = ["signal", "stdio", "stdlib"].map(|name| format!("#include <{name}.h>\n"));
    built("a.c", &format!("{}int main() {{ {body} }}", headers.concat()))
}

#[track_caller]
fn assert_blames(cause: &str, runner: &Runner, input: &[u8]) {
    let result = runner.run(input, Mode::Usual).map(|outcome| (outcome.ending, outcome.errors));
    assert!(matches!(&result, Err(Error::Unusable(why)) if why.contains(cause)), "{result:?}");
}

#[track_caller]
fn assert_crashes(runner: &Runner) {
    assert!(matches!(runner.run(b"", Mode::Usual).unwrap().ending, Ending::Crashed(_)));
}

#[test]
fn file_size() {
    if lacks(&["gcc", "python3", "javac"]) || !is_run_after("ulimit -f 8000") {
        return;
    }
    let java = "class A { public static void main(String[] a) {
        System.out.print(new String(new char[9_000_000])); } }";
    assert_blames("ulimit -f", &in_c("printf(\"%9000000d\", 1);"), b"");
    assert_blames("ulimit -f", &built("a.py", "print('x' * 9_000_000)"), b"");
    assert_blames("ulimit -f", &built("A.java", java), b"");
    assert_blames("ulimit -f", &in_c(""), &vec![b'1'; 9_000_000]);
    assert_crashes(&in_c("abort();"));
}

#[test]
fn virtual_memory() {
    if lacks(&["gcc", "python3", "javac"]) || !is_run_after("ulimit -v 400000") {
        return;
    }
    assert_blames("ulimit -v", &in_c("*(volatile char *) malloc(450 << 20) = 1;"), b"");
    assert_blames("ulimit -v", &built("a.py", "bytearray(450 << 20)"), b"");
    let folder = Folder::with("A.java", "class Limited { public static void main(String[] a) {} }");
    let refusal = Runner::of_source(&folder.path("A.java"), &options()).err().unwrap();
    assert!(refusal.to_string().contains("ulimit -v"), "{refusal:?}");
    assert_crashes(&built("a.py", "1 / 0"));
    assert!(in_c("").sanitized(None).unwrap().is_none());
}

#[test]
fn cpu_time() {
    if lacks(&["gcc"]) || !is_run_after("ulimit -t 1") {
        return;
    }
    assert_blames("ulimit -t", &in_c("for (volatile unsigned i;; i++);"), b"");
}

#[test]
fn open_files() {
    if lacks(&["python3"]) || !is_run_after("ulimit -n 40") {
        return;
    }
    assert_blames("ulimit -n", &built("a.py", "[open('/dev/null') for _ in range(50)]"), b"");
}

#[test]
fn a_stack_that_cannot_be_raised() {
    if lacks(&["gcc"]) || !is_run_after("ulimit -s 8192") {
        return;
    }
    assert_blames(
        "ulimit -s",
        &in_c("volatile char deep[20 << 20]; deep[0] = 1; puts(\"\");"),
        b"",
    );
    assert_crashes(&in_c("abort();"));
}

#[test]
fn a_kill_that_is_not_gridchecks() {
    if lacks(&["gcc"]) {
        return;
    }
    assert_blames("SIGKILL", &in_c("raise(SIGKILL);"), b"");
    assert_crashes(&in_c("raise(SIGSEGV);"));
}
