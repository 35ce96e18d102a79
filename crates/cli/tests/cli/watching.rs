//! `--watch`

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::samples::{ABSOLUTE, PROBLEM, SUM, folder, rows};
use crate::sandbox::{GRIDCHECK, Sandbox, lacks};

/// Only a test that has failed waits this long.
const PATIENCE: Duration = Duration::from_secs(120);

struct Watching<'a> {
    sandbox: &'a Sandbox,
    child: Child,
    results: Receiver<String>,
}

impl<'a> Watching<'a> {
    fn start(sandbox: &'a Sandbox, line: &str) -> Self {
        let words = Vec::from_iter(line.split(' ').chain(["--watch", "--json"]));
        let mut command = sandbox.command(GRIDCHECK, &words);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let (sender, results) = mpsc::channel();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines();
        thread::spawn(move || lines.map_while(Result::ok).try_for_each(|it| sender.send(it)));
        Self { sandbox, child, results }
    }

    fn result(&self) -> Value {
        serde_json::from_str(&self.results.recv_timeout(PATIENCE).unwrap()).unwrap()
    }

    /// As Vim and the JetBrains editors do.
    fn save(&self, name: &str, text: &str) {
        self.sandbox.write("../new", text);
        fs::rename(self.sandbox.path("../new"), self.sandbox.path(name)).unwrap();
    }

    fn interrupt(mut self) {
        self.sandbox.shell(&format!("kill -INT {}", self.child.id())).prints(0, "");
        assert_eq!(self.child.wait().unwrap().code(), Some(130));
        assert_eq!(Vec::from_iter(self.results.iter()), [""; 0]);
        assert_eq!(self.sandbox.list("../tmp"), [""; 0]);
    }
}

impl Drop for Watching<'_> {
    fn drop(&mut self) {
        let _ = (self.child.kill(), self.child.wait());
    }
}

#[test]
fn each_save_runs_the_samples_again_with_the_last_failure_first() {
    let sandbox = folder(&[
        ("main.py", ABSOLUTE),
        ("test/1.in", "1\n1\n"),
        ("test/1.out", "1\n"),
        ("test/2.in", "1\n-1\n"),
        ("test/2.out", "-1\n"),
    ]);
    let watching = Watching::start(&sandbox, "test");
    assert_eq!(rows(&watching.result()), ["test/1.in pass", "test/2.in wrong-answer"]);
    watching.save("main.py", "print(");
    assert_eq!(watching.result()["verdict"], "compile-error");
    watching.save("helper.py", SUM);
    watching.save("main.py", "import helper\n");
    assert_eq!(rows(&watching.result()), ["test/2.in pass", "test/1.in pass"]);
    watching.save("helper.py", ABSOLUTE);
    assert_eq!(rows(&watching.result()), ["test/1.in pass", "test/2.in wrong-answer"]);
    watching.save("test/2.out", "1\n");
    assert_eq!(watching.result()["verdict"], "pass");
    watching.interrupt();
}

#[test]
fn a_run_that_is_out_of_date_is_dropped_and_its_processes_end() {
    let sandbox = folder(&[
        ("main.problem", PROBLEM),
        ("brute.py", SUM),
        ("test/1.in", "1\n1\n"),
        ("test/1.out", "1\n"),
    ]);
    let mark = sandbox.path("../pid");
    let sleeper = format!(
        "import os, time\nopen({mark:?}, 'w').write(f'{{os.getpid()}}\\n')\ntime.sleep(3000)\n"
    );
    for line in ["test", "check main.py --cases 40 --seed 1 --no-locate --no-warm"] {
        sandbox.write("main.py", &sleeper);
        fs::write(&mark, "").unwrap();
        let watching = Watching::start(&sandbox, &format!("{line} --time-limit 3000"));
        let started = Instant::now();
        let pid = loop {
            match fs::read_to_string(&mark).unwrap() {
                pid if pid.ends_with('\n') => break pid,
                _ => assert!(started.elapsed() < PATIENCE),
            }
            thread::sleep(Duration::from_millis(10));
        };
        watching.save("main.py", SUM);
        assert_eq!(watching.result()["verdict"], "pass");
        assert_ne!(sandbox.shell(&format!("kill -0 {pid}")).code, 0);
        watching.interrupt();
    }
}

#[test]
fn a_search_starts_with_the_last_failure() {
    let sandbox = folder(&[
        ("main.py", ABSOLUTE),
        ("main.problem", PROBLEM),
        ("brute.py", SUM),
        ("test/1.in", "1\n1\n"),
        ("test/1.out", "1\n"),
    ]);
    let watching =
        Watching::start(&sandbox, "check main.py --cases 200 --shrink-runs 50 --no-locate");
    assert_ne!(watching.result()["first_failure"], 1);
    watching.save("main.py", ABSOLUTE);
    assert_eq!(watching.result()["first_failure"], 1);
    watching.interrupt();
}

fn a_save_of_the_module_ends_the_pass([name, source]: [&str; 2], [module, text]: [&str; 2]) {
    let sandbox =
        folder(&[(name, source), (module, text), ("test/1.in", "\n"), ("test/1.out", "1\n")]);
    let watching = Watching::start(&sandbox, &format!("test {name}"));
    assert_eq!(watching.result()["verdict"], "pass");
    watching.save(module, &text.replace('1', "2"));
    assert_eq!(watching.result()["verdict"], "wrong-answer");
    watching.interrupt();
}

#[test]
fn a_module_in_a_subfolder_is_watched() {
    let source = ["a.py", "from lib.deep.m import V\nprint(V)\n"];
    a_save_of_the_module_ends_the_pass(source, ["lib/deep/m.py", "V = 1\n"]);
}

#[test]
fn a_java_class_that_needs_no_import_is_watched() {
    if lacks(&["javac"]) {
        return;
    }
    let main =
        "public class Main { public static void main(String[] a) { System.out.println(U.v()); } }";
    let class = "class U { static int v() { return 1; } }";
    a_save_of_the_module_ends_the_pass(["Main.java", main], ["U.java", class]);
}
