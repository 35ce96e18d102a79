//! Speed never changes a verdict. This is where warm runs are compared with fresh ones.

use std::time::Duration;

use gridcheck_runner::{Ending, Mode, Options, Outcome};

use crate::sandbox::{SMALL_MAP, Sandbox, edited, lacks, program};

/// Whether the program, which must be right, is still run warm after its first few cases.
fn stays_warm(name: &str, source: &str) -> bool {
    let sandbox = Sandbox::with(name, source);
    let runner = sandbox.runner(name, Options::new(Duration::from_secs(20), 1 << 30));
    let outcomes = [(); 4].map(|()| runner.run(SMALL_MAP.as_bytes(), Mode::Usual).unwrap());
    assert!(outcomes.iter().all(|outcome| outcome.output == "7\n"), "{source}\n{outcomes:?}");
    outcomes[3].warm
}

fn verdict(name: &str, source: &str, flags: &str) -> String {
    Sandbox::with(name, source).check("dice", name, flags)["verdict"].as_str().unwrap().to_owned()
}

/// What a program that has become warm makes of the map of one move, which must be what a fresh
/// process makes of it. Only a loop without end gets a short time limit.
fn late_outcome(name: &str, source: &str, is_endless: bool) -> Outcome {
    let (sandbox, mut options) = (Sandbox::with(name, source), Options::new(Duration::ZERO, 0));
    options.time = Some(Duration::from_secs(if is_endless { 1 } else { 20 }));
    options.memory = Some(256 << 20);
    let runner = sandbox.runner(name, options);
    assert!(
        [(); 4].map(|()| runner.run(SMALL_MAP.as_bytes(), Mode::Usual).unwrap())[3].warm,
        "{source}"
    );
    let late = runner.run(ONE_MOVE.as_bytes(), Mode::Usual).unwrap();
    if late.warm {
        assert_eq!(
            late.output,
            runner.run(ONE_MOVE.as_bytes(), Mode::Fresh).unwrap().output,
            "{source}"
        );
    }
    late
}

/// Each piece of code runs only on [`ONE_MOVE`], and must end as its words say.
fn assert_not_hidden(name: &str, with: impl Fn(&str) -> String, endings: &[(&str, &str)]) {
    for (late, words) in endings {
        let Outcome { ending, output, .. } = late_outcome(name, &with(late), *words == "CPU time");
        assert!(ending.to_string().contains(words), "{late}: {ending}");
        assert!(ending != Ending::Finished || output != "4\n", "{late}");
    }
}

fn java(before: &str, after: &str) -> String {
    let source = edited(
        &program("Dice.java"),
        "StreamTokenizer in = new",
        &format!("{before} StreamTokenizer in = new"),
    );
    edited(&source, "System.out.println(total);", after)
}

const ONE_MOVE: &str = "2 2 1\n1 1\n1 1\n";
const PRINT: &str = "System.out.println(total);";

#[test]
fn java_is_warm_and_its_late_exit_is_seen() {
    if lacks(&["javac"]) {
        return;
    }
    let source = java("", &format!("{PRINT} if (moves == 1) System.exit(3);"));
    assert!(stays_warm("A.java", &source), "its static total must start at 0 each time");
    assert_not_hidden("A.java", str::to_owned, &[(&source, "status 3")]);
}

#[test]
fn javascript_is_warm_and_its_late_exit_is_seen() {
    if lacks(&["node"]) {
        return;
    }
    let late = "if (require('fs').readFileSync(0, 'utf8')[4] === '1') process.exit(3);";
    assert_not_hidden("a.js", |late| format!("console.log(7); {late}"), &[(late, "status 3")]);
}

#[test]
#[ignore = "a long matrix"]
fn long_java_is_warm_where_the_host_can_follow_it_and_right_either_way() {
    if lacks(&["javac"]) {
        return;
    }
    let exits = "try { System.out.println(total); System.exit(0); } finally { System.out.println(\"never\"); }";
    assert!(stays_warm("A.java", &java("", exits)));
    let late = "new Thread(null, () -> { for (int i = 0; i < 9999; i++) fill(1, 1); System.out.println(total); System.out.close(); }, \"deep\", 1 << 26).start();";
    assert!(stays_warm("A.java", &java("", late)));
    assert!(!stays_warm(
        "A.java",
        &java("System.setIn(new FileInputStream(FileDescriptor.in));", PRINT)
    ));
    let remembers =
        "if (System.getProperty(\"seen\") != null) total++; System.setProperty(\"seen\", \"\");";
    assert!(!stays_warm("A.java", &java(remembers, PRINT)));
    let hook = "Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println(total)));";
    assert!(!stays_warm("A.java", &java("", hook)));
}

#[test]
fn python_is_warm_where_the_host_can_follow_it_and_right_either_way() {
    if lacks(&["python3"]) {
        return;
    }
    let around = |before: &str, after: &str| {
        format!("{before}\n{}", edited(&program("dice.py"), "print(total)", after))
    };
    assert!(stays_warm(
        "a.py",
        &around("input = open(0).readline", "open(1, 'w').write(f'{total}\\n')")
    ));
    assert!(stays_warm("a.py", &around("import os", "print(total, flush=True); os._exit(0)")));
    assert!(stays_warm(
        "a.py",
        &around("import atexit", "if __name__ == '__main__': atexit.register(print, total)")
    ));
    let thread = "threading.stack_size(1 << 26); threading.Timer(0.01, print, [total]).start()";
    assert!(stays_warm("a.py", &around("import threading", thread)));
    let remembers =
        "import os, sys\nseen = os.path.exists('f') or hasattr(sys, 'f'); sys.f = open('f', 'w')";
    assert!(stays_warm("a.py", &around(remembers, "print(total + seen)")));
    assert!(!stays_warm("a.py", &around("import os\nos.system('true')", "print(total)")));
}

#[test]
#[ignore = "a long matrix"]
fn long_javascript_is_warm_where_the_host_can_follow_it_and_right_either_way() {
    if lacks(&["node"]) {
        return;
    }
    let answer = "const answer = (text) => (text.trim().endsWith('1 2') ? 7 : 0);";
    let lines = "const all = []; const lines = readline.createInterface({ input: process.stdin, output: process.stdout });";
    let on_close = "lines.on('line', (it) => all.push(it)).on('close', () => { console.log(answer(all.join())); process.exit(); });";
    let for_await =
        "for await (const line of lines) all.push(line); console.log(answer(all.join()));";
    for (is_warm, source) in [
        (
            true,
            "process.stdout.write(answer(require('node:fs').readFileSync(0).toString()) + '\\n')",
        ),
        (true, &format!("const readline = require('readline'); {lines} {on_close}")),
        (true, &format!("import readline from 'readline'; {lines} {for_await}")),
        (
            true,
            "let all = ''; process.stdin.on('data', (it) => (all += it)).on('end', () => console.log(answer(all)))",
        ),
        (true, "try { console.log(7); process.exit(0); } finally { console.log('never'); }"),
        (true, "console.log(typeof seen === 'undefined' ? 7 : 0); seen = 1;"),
        (
            true,
            "console.log([].seen ?? Math.max.seen ?? 7); Array.prototype.seen = Math.max.seen = 1;",
        ),
        (true, "console.log(parseInt('7')); parseInt = () => 0;"),
        (false, "console.log(Buffer.seen ?? 7); Buffer.seen = 1;"),
        (false, "try { process.on('exit', () => console.log(7)); } catch {}"),
        (false, "require('fs').writeFileSync('file', ''); console.log(7);"),
    ] {
        assert_eq!(stays_warm("a.js", &format!("{answer}\n{source}")), is_warm, "{source}");
    }
}

#[test]
#[ignore = "a long matrix"]
fn long_a_late_failure_in_javascript_is_not_hidden() {
    if lacks(&["node"]) {
        return;
    }
    let read = "import fs from 'fs'; console.log(7); if (fs.readFileSync(0, 'utf8')[4] === '1')";
    let endings = [
        ("process.exit(3);", "status 3"),
        ("process.exitCode = 3;", "status 3"),
        ("Promise.reject(new Error());", "status 1"),
        ("setTimeout(() => null.x);", "status 1"),
        ("await new Promise(() => {});", "status 13"),
        ("(function deeper() { deeper(); })();", "It "),
        ("for (;;);", "CPU time"),
        ("for (;;) try { fs.writeSync(1, 'flood'.repeat(999)); } catch {}", "printed more"),
        ("new Uint8Array(300e6).fill(1);", "memory"),
    ];
    assert_not_hidden("a.js", |late| format!("{read} {late}"), &endings);
}

#[test]
fn garbage_in_java_is_not_memory() {
    if lacks(&["javac"]) {
        return;
    }
    let source = java("for (int i = 0; i < 3000; i++) seen = new boolean[400][400];", PRINT);
    assert_eq!(verdict("A.java", &source, "--cases 1 --memory-limit 64"), "pass");
}

#[test]
#[ignore = "a long matrix"]
fn long_a_late_failure_in_java_is_not_hidden() {
    if lacks(&["javac"]) {
        return;
    }
    let endings = [
        ("{ System.out.println(total); System.exit(3); }", "status 3"),
        ("{ new PrintWriter(System.out).println(total); return; }", "finished"),
        ("for (;;);", "CPU time"),
        ("for (;;) System.out.println(\"flood\".repeat(999));", "printed more"),
        ("total += new long[60_000_000].length;", "memory"),
    ];
    let with = |late: &str| java("", &format!("if (moves == 1) {late} {PRINT}"));
    assert_not_hidden("A.java", with, &endings);
}

#[test]
fn a_late_failure_in_python_is_not_hidden() {
    if lacks(&["python3"]) {
        return;
    }
    let endings = [
        ("print(total); exit(3)", "status 3"),
        ("import os; os.write(1, b'0'); os._exit(0)", "finished"),
        ("sum(range(10**12))", "CPU time"),
        ("[print('flood' * 99) for _ in iter(int, 1)]", "printed more"),
        ("hoard = b'x' * 300_000_000", "memory"),
    ];
    let with = |late: &str| {
        edited(&program("dice.py"), "print(total)", &format!("if moves == 1: {late}\nprint(total)"))
    };
    assert_not_hidden("a.py", with, &endings);
}

#[test]
fn a_failure_that_only_the_host_causes_is_not_reported() {
    if lacks(&["python3"]) {
        return;
    }
    let hosted = "import sys\nprint(total + (moves == 1 and sys._getframe().f_back is not None))";
    assert_eq!(
        verdict(
            "a.py",
            &edited(&program("dice.py"), "print(total)", hosted),
            "--cases 6 --shrink-runs 0"
        ),
        "pass"
    );
}

#[test]
fn a_crash_in_a_fresh_process_is_not_forgotten_when_it_does_not_repeat() {
    if lacks(&["python3"]) {
        return;
    }
    let sandbox = Sandbox::with("crashes", "");
    let count = format!("log = open({:?}, 'a')", sandbox.path("crashes"));
    let twice =
        format!("{count}\nif moves == 1 and log.tell() < 2: log.write('x'); exit(1)\nprint(total)");
    sandbox.write("a.py", edited(&program("dice.py"), "print(total)", &twice));
    assert_eq!(sandbox.run("check dice a.py --cases 8 --json").json()["verdict"], "flaky");
}
