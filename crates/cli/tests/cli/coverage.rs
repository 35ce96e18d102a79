//! An instrumented copy prints what its source prints, and tells which lines ran.

use std::time::Duration;

use gridcheck_locate::{Language, Source};
use gridcheck_runner::{Mode, Options, Runner};

/// The program must print 6 for the input 4, and run every line but those that say `never`.
fn assert_traced(name: &str, text: &str) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    std::fs::write(&path, text).unwrap();
    let mut options = Options::new(Duration::from_secs(10), 1 << 28);
    (options.cache, options.warm) = (Some(env!("CARGO_TARGET_TMPDIR").into()), false);
    let runner = Runner::of_source(&path, &options).unwrap();
    let language = Language::named(runner.source().unwrap().0).unwrap();
    let (copy, probes) = Source::parse(language, text).unwrap().instrumented().unwrap();
    let built = runner.variant(&copy, language.draft_flags(), Duration::from_secs(60));
    let outcome =
        built.unwrap_or_else(|error| panic!("{error}\n{copy}")).run(b"4\n", Mode::Usual).unwrap();
    let (output, trace) = probes.split(&outcome.output);
    assert_eq!(output, "6\n", "{}\n{copy}", outcome.errors);
    let never = (1..).zip(text.lines()).filter(|(_, line)| line.contains("never"));
    assert_eq!(probes.never_run([&trace]), Vec::from_iter(never.map(|it| it.0)), "{copy}");
    assert!(trace.features().any(|(_, bucket)| bucket == 3), "a loop ran four times");
}

#[test]
fn python_is_traced() {
    let text = r#""""A docstring."""
from __future__ import annotations
class Sum:
    def of(self, n):
        total = 0
        for i in range(n): total += i if(i)else 0
        if(n < 0):
            never = 1
        elif n == 4:
            return total
        while never:
            pass  # never
try:
    print(Sum().of(int(input())))
except ValueError:
    print("never")"#;
    assert_traced("a.py", text);
}

#[test]
fn c_and_cpp_are_traced_through_their_macros() {
    let text = r#"#include <stdio.h>
#define FOR(i, a, b) \
    for (int i = a; i < (b); i++)
#define rep(i, n) FOR(i, 0, n)
#define READ(n) scanf("%d", &n);
int main() {
    int n, total = 0, cells[1 ? 2 : 3];
    READ(n)
    rep(i, n) total += i ? i : 0;
    if (n < 0)
        puts("never");
    else if (n == 4) goto end;
    else
        rep(never, n) {}
    switch (total + 0 * sizeof "never") {
        case 1: puts("never");
    }
end:
    printf("%d\n", total);
}"#;
    assert_traced("a.c", text);
    assert_traced("a.cpp", &format!("constexpr int f() {{ return 1; }} int a[f()];\n{text}"));
}

#[test]
fn java_is_traced_after_it_closes_its_output() {
    let text = r#"public class Main {
    Main() { super(); }
    public static void main(String[] args) {
        int n = new java.util.Scanner(System.in).nextInt(), total = 0;
        outer: for (int i = 0; i < n; i++) total += i > 0 ? i : 0;
        System.out.println(total);
        System.out.close();
        switch (n) {
            case 1:
                System.out.println("never");
            default:
                if (n < 0)
                    throw new Error("never");
                else total++;
        }
    }
} // No line feed follows."#;
    assert_traced("Main.java", text);
}
