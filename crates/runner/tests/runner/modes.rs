//! Runs with less than the limits, and with more.

use std::time::Duration;

use gridcheck_runner::{Ending, Mode};

use crate::folder::{Folder, lacks, options};

#[cfg(unix)] // On Windows, `clock` is not CPU time.
#[test]
fn a_generous_run_tells_what_a_program_really_takes() {
    if lacks(&["gcc"]) {
        return;
    }
    let source = "#include <stdlib.h>\n#include <time.h>
        int main() {
            while (clock() < CLOCKS_PER_SEC / 2);
            volatile char *block = malloc(100 << 20);
            for (int at = 0; at < 100 << 20; at += 1024) block[at] = 1;
        }";
    let limit = Duration::from_millis(200);
    let mut options = options();
    options.time = Some(limit);
    options.memory = Some(32 << 20);
    let runner = Folder::with("a.c", source).runner("a.c", &options);
    let ending = |mode| runner.run(b"", mode).unwrap().ending;
    assert_eq!(ending(Mode::Within(limit / 4)), Ending::OutOfTime(limit / 4));
    assert_eq!(ending(Mode::Generous(0)), Ending::OutOfTime(limit));
    assert_eq!(ending(Mode::Generous(2)), Ending::OutOfTime(2 * limit));

    for factor in [20, u32::MAX] {
        let outcome = runner.run(b"", Mode::Generous(factor)).unwrap();
        assert_eq!(outcome.ending, Ending::Finished);
        assert!(outcome.time >= Duration::from_millis(490), "{outcome:?}");
        assert!((99..110).contains(&(outcome.memory >> 20)), "{outcome:?}");
    }
}

#[test]
fn a_generous_run_gives_a_jvm_more_heap() {
    if lacks(&["javac"]) {
        return;
    }
    let source = "class A { public static void main(String[] a) { a = new String[25 << 20]; } }";
    let mut options = options();
    options.memory = Some(64 << 20);
    let runner = Folder::with("A.java", source).runner("A.java", &options);
    let ending = |mode| runner.run(b"", mode).unwrap().ending;
    assert_eq!(ending(Mode::Fresh), Ending::OutOfMemory(64 << 20));
    assert_eq!(ending(Mode::Generous(4)), Ending::Finished);
}
