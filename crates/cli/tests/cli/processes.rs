//! Signals, and what is left when gridcheck has gone.

use std::fs;
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use crate::sandbox::{GRIDCHECK, Sandbox, lacks, program};

/// A process that has ended may wait a while for its new parent to reap it.
fn is_running(id: &str) -> bool {
    fs::read_to_string(format!("/proc/{id}/stat")).is_ok_and(|stat| !stat.contains(") Z "))
}

/// The processes below this one.
fn descendants(id: &str) -> Vec<String> {
    let threads = fs::read_dir(format!("/proc/{id}/task")).into_iter().flatten().flatten();
    let lists: String =
        threads.flat_map(|it| fs::read_to_string(it.path().join("children"))).collect();
    let with_own = |child: &str| [vec![child.to_owned()], descendants(child)].concat();
    lists.split_whitespace().flat_map(with_own).collect()
}

#[track_caller]
fn wait_until(mut holds: impl FnMut() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(started.elapsed() < Duration::from_secs(60), "it never happened");
        std::thread::sleep(Duration::from_millis(10));
    }
}

fn start(sandbox: &Sandbox, program: &str, args: &[&str]) -> Child {
    sandbox.command(program, args).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
}

fn signal(name: &str, process: &Child) {
    assert_eq!(Sandbox::new().shell(&format!("kill -{name} {}", process.id())).code, 0);
}

/// A program that writes its id to the file `id`, and then sleeps.
fn sleeper() -> Sandbox {
    let sandbox = Sandbox::with("id", "");
    let tell = format!("open({:?}, 'w').write(str(os.getpid()))", sandbox.path("id"));
    sandbox.write("a.py", format!("import os, time\n{tell}\ntime.sleep(100)"));
    sandbox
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
    assert_eq!(sandbox.check("dice", "a.py", "--cases 4")["verdict"], "pass");
    let children = sandbox.read("children");
    assert!(children.lines().count() >= 24 && !children.lines().any(is_running), "{children}");
}

#[test]
fn a_signal_leaves_no_process_and_no_file() {
    if lacks(&["python3"]) {
        return;
    }
    for (name, flag) in
        [("INT", "--no-warm"), ("INT", "--json"), ("TERM", "--json"), ("QUIT", "--json")]
    {
        let sandbox = sleeper();
        let args = ["check", "dice", "a.py", "--time-limit", "60", flag];
        let mut check = start(&sandbox, GRIDCHECK, &args);
        wait_until(|| !sandbox.read("id").is_empty());
        signal(name, &check);
        assert_eq!(check.wait().unwrap().code(), Some(130), "{name}");
        let id = sandbox.read("id");
        assert!(!is_running(&id), "{name} {flag}: {id:?}");
        assert_eq!(sandbox.list("../tmp"), [""; 0], "{name} {flag}");
    }
}

#[test]
fn nohup_protects_a_run() {
    let script = "touch started; until [ -e go ]; do sleep 0.01; done; exec $GRIDCHECK solve dice";
    let sandbox = Sandbox::new();
    let args =
        [GRIDCHECK, "check", "dice", "--cases=1", "--time-limit=60", "--", "sh", "-c", script];
    let mut check = start(&sandbox, "nohup", &args);
    wait_until(|| sandbox.path("started").exists());
    signal("HUP", &check);
    sandbox.write("go", "");
    assert_eq!(check.wait().unwrap().code(), Some(0));
}

#[test]
fn nothing_outlives_a_gridcheck_that_is_killed_outright() {
    if lacks(&["python3", "javac"]) {
        return;
    }
    let jvm =
        Sandbox::with("A.java", "class A { public static void main(String[] a) { for (;;); } }");
    let deaf = "trap '' XCPU TERM HUP; setsid sleep 100 & while :; do :; done";
    // Each is killed once the last of its processes is there.
    for (sandbox, code, last) in [
        (sleeper(), &["a.py"][..], ("gridcheck_host.py", 2)),
        (jvm, &["A.java"], ("GridcheckHost\0", 1)),
        (Sandbox::new(), &["--", "sh", "-c", deaf], ("sleep\x00100", 1)),
    ] {
        let args = [&["check", "dice", "--time-limit", "300"], code].concat();
        let (mut check, mut started) = (start(&sandbox, GRIDCHECK, &args), Vec::new());
        wait_until(|| {
            started = descendants(&check.id().to_string());
            let lines =
                started.iter().flat_map(|id| fs::read_to_string(format!("/proc/{id}/cmdline")));
            lines.filter(|line| line.contains(last.0)).count() == last.1
        });
        // A JVM must have left its host's loop, which would notice by itself.
        std::thread::sleep(Duration::from_millis(if code == ["A.java"] { 1000 } else { 100 }));
        check.kill().and_then(|()| check.wait()).unwrap();
        wait_until(|| {
            !started.iter().any(|id| is_running(id)) && sandbox.list("../tmp").is_empty()
        });
    }
}

#[test]
fn a_signal_ends_gen_while_it_generates_and_leaves_nothing() {
    let sandbox = Sandbox::new();
    let args = ["gen", "12100", "--out", "new/tests", "--cases", "100000"];
    let mut gridcheck = start(&sandbox, GRIDCHECK, &args);
    let user_ticks = |id: u32| -> u64 {
        let stat = fs::read_to_string(format!("/proc/{id}/stat")).unwrap();
        stat.split(' ').nth(13).unwrap().parse().unwrap()
    };
    wait_until(|| user_ticks(gridcheck.id()) > 100);
    signal("TERM", &gridcheck);
    wait_until(|| gridcheck.try_wait().unwrap().is_some());
    assert_eq!(sandbox.list(""), [""; 0]);
}
