//! What a confined program can and cannot do. It is aimed only at what the test itself has made.

use std::fs;
use std::net::{TcpListener, UdpSocket};
use std::os::unix::net::UnixListener;
use std::time::Duration;

use gridcheck_runner::{Ending, Error, Mode, Options, Runner, can_confine};

use crate::folder::{Folder, lacks, lacks_confinement, options, output_of, warm_outcome};

const BUILD_TIME: Duration = Duration::from_secs(120);
/// Runs each line of its input, and prints whether the system refused it.
const ATTEMPTS: &str = "import os, socket, sys
for line in sys.stdin:
    try: exec(line)
    except OSError: print('refused')
    else: print('done')
";

fn confined() -> Options {
    let mut options = options();
    options.confined = true;
    options
}

#[track_caller]
fn assert_each_is(result: &str, runner: &Runner, attempts: &[String]) {
    for attempt in attempts {
        let fresh = runner.run(attempt.as_bytes(), Mode::Fresh).unwrap();
        assert_eq!(fresh.output.trim(), result, "{attempt}\n{}", fresh.errors);
        let warm = warm_outcome(runner, attempt.as_bytes(), Mode::Usual);
        assert_eq!(warm.output.trim(), result, "{attempt}");
    }
}

#[test]
fn no_file_outside_its_folder_can_be_changed() {
    if lacks(&["python3"]) || lacks_confinement() {
        return;
    }
    let folder = Folder::with("a.py", ATTEMPTS);
    folder.write("kept", "precious");
    let [kept, new] = ["kept", "new"].map(|name| folder.path(name));
    let before = fs::metadata(&kept).unwrap();
    let attempts = [
        format!("open({kept:?}, 'a')"),
        format!("open({new:?}, 'w')"),
        format!("os.open({kept:?}, os.O_RDONLY | os.O_TRUNC)"),
        format!("os.truncate({kept:?}, 0)"),
        format!("os.remove({kept:?})"),
        format!("os.mkdir({new:?})"),
        format!("os.rename({kept:?}, 'mine')"),
        format!("open('mine', 'w'); os.rename('mine', {kept:?})"),
        format!("os.link({kept:?}, 'mine')"),
        format!("os.symlink({kept:?}, 'mine'); open('mine', 'w')"),
        format!("os.chmod({kept:?}, 0)"),
        format!("os.utime({kept:?}, (0, 0))"),
        "os.rmdir(os.getcwd())".to_owned(),
        "open(__file__, 'w')".to_owned(),
        "os.symlink('mine', '../outputs/link')".to_owned(),
    ];
    assert_each_is("refused", &folder.runner("a.py", &confined()), &attempts);
    let after = fs::metadata(&kept).unwrap();
    assert_eq!(folder.read("kept"), "precious");
    assert_eq!(after.permissions(), before.permissions());
    assert_eq!(after.modified().unwrap(), before.modified().unwrap());
    assert!(!new.exists());
}

#[test]
fn what_an_honest_program_does_still_works() {
    if lacks(&["python3"]) || lacks_confinement() {
        return;
    }
    let folder = Folder::with("a.py", ATTEMPTS);
    let attempts = [
        "os.mkdir('a'); open('a/b', 'w'); os.rename('a/b', 'c'); os.remove('c'); os.rmdir('a')",
        "open('/dev/null', 'w'); open('/dev/stdin'); open('/dev/stdout', 'w')",
        "open('/dev/stderr', 'w')",
        "import tempfile; tempfile.TemporaryFile()",
        "import multiprocessing; multiprocessing.Lock(); multiprocessing.Pipe()",
    ];
    for hidden in [vec![], vec![folder.path("b.py")]] {
        let mut options = confined();
        options.hidden = hidden;
        let runner = folder.runner("a.py", &options);
        assert_each_is("done", &runner, &attempts.map(str::to_owned));
    }
}

#[test]
fn no_listener_can_be_reached() {
    if lacks(&["python3"]) || lacks_confinement() {
        return;
    }
    let folder = Folder::with("a.py", ATTEMPTS);
    let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
    let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
    let _unix = UnixListener::bind(folder.path("socket")).unwrap();
    let [tcp_port, udp_port] = [tcp.local_addr(), udp.local_addr()].map(|it| it.unwrap().port());
    let attempts = [
        format!("socket.socket().connect(('127.0.0.1', {tcp_port}))"),
        format!("socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', {udp_port}))"),
        format!("socket.socket(socket.AF_UNIX).connect({:?})", folder.path("socket")),
    ];
    assert_each_is("refused", &folder.runner("a.py", &confined()), &attempts);
    assert_each_is("done", &folder.runner("a.py", &options()), &attempts);
}

#[test]
fn an_edited_program_is_confined_in_every_language_though_its_source_is_not() {
    if lacks(&["gcc", "javac", "node"]) || lacks_confinement() {
        return;
    }
    let c = "#include <stdio.h>\n#define REDIRECT(file) freopen(file, \"w\", stderr)\n\
             int main() { REDIRECT(PATH); puts(\"ran\"); }";
    let java = "class A { public static void main(String[] a) throws Exception {
        java.io.File.createTempFile(\"own\", null);
        try { new java.io.PrintWriter(PATH).close(); } catch (java.io.IOException e) {}
        System.out.println(\"ran\"); } }";
    let node = "try { require('fs').writeFileSync(PATH, ''); } catch {} console.log('ran');";
    for (name, source) in [("a.c", c), ("A.java", java), ("a.js", node)] {
        let folder = Folder::with("my_tests.txt", "precious");
        let writing = |file: &str| source.replace("PATH", &format!("{:?}", folder.path(file)));
        folder.write(name, writing("debug.log"));
        let runner = folder.runner(name, &options());
        let edited = runner.edited(&writing("my_tests.txt"), &[], BUILD_TIME).unwrap();
        assert_eq!(edited.run(b"", Mode::Usual).unwrap().output, "ran\n", "{name}");
        assert_eq!(folder.read("my_tests.txt"), "precious", "{name}");
        assert_eq!(output_of(&runner), "ran\n");
        assert!(folder.path("debug.log").exists(), "{name}");
    }
}

#[test]
fn the_hosts_of_java_and_node_work_confined_and_are_confined() {
    if lacks(&["javac", "node"]) || lacks_confinement() {
        return;
    }
    let folder = Folder::with("kept", "precious");
    // The host admits this class, since it names no class of files.
    let java = "class A { public static void main(String[] a) {
        try { new java.io.PrintWriter(PATH).close(); } catch (Exception e) { System.out.print(7); } } }";
    folder.write("A.java", java.replace("PATH", &format!("{:?}", folder.path("kept"))));
    folder.write("a.js", "process.stdout.write('7')");
    for name in ["A.java", "a.js"] {
        let runner = folder.runner(name, &confined());
        assert_eq!(warm_outcome(&runner, b"", Mode::Usual).output, "7");
    }
    assert_eq!(folder.read("kept"), "precious");
}

#[test]
fn a_sanitized_copy_is_confined_and_still_reports() {
    if lacks(&["gcc"]) || lacks_confinement() {
        return;
    }
    let folder = Folder::with("kept", "precious");
    let body =
        format!("remove({:?});\nint *a = malloc(4); free(a); return *a;", folder.path("kept"));
    folder
        .write("a.c", format!("#include <stdio.h>\n#include <stdlib.h>\nint main() {{ {body} }}"));
    let sanitized = folder.runner("a.c", &options()).sanitized(None).unwrap().unwrap();
    let errors = sanitized.run(b"", Mode::Fresh).unwrap().errors;
    assert!(errors.contains("use-after-free") && errors.contains("a.c:4"), "{errors}");
    assert_eq!(folder.read("kept"), "precious");
}

#[test]
fn a_tool_writes_in_the_tool_folder_and_in_no_other_that_it_is_given() {
    if lacks(&["python3"]) || lacks_confinement() {
        return;
    }
    let folder =
        Folder::with("a.py", "import sys\nopen(sys.argv[1] + '/message', 'w').write('no')");
    let runner = folder.runner("a.py", &confined());
    let feedback = tempfile::tempdir_in(runner.tool_folder()).unwrap();
    let outcome = warm_outcome(&runner, b"", Mode::Tool(&[feedback.path().as_ref()]));
    assert_eq!(outcome.ending, Ending::Finished);
    assert_eq!(fs::read_to_string(feedback.path().join("message")).unwrap(), "no");

    let outcome = runner.run(b"", Mode::Tool(&[folder.path("").as_ref()])).unwrap();
    assert!(outcome.errors.contains("PermissionError"), "{outcome:?}");
}

#[test]
fn a_command_can_be_confined() {
    if lacks_confinement() {
        return;
    }
    let folder = Folder::with("kept", "precious");
    let words = ["rm".into(), folder.path("kept").into()];
    let outcome = Runner::of_command(&words, &confined()).unwrap().run(b"", Mode::Usual).unwrap();
    assert_eq!((outcome.status, folder.read("kept").as_str()), (Some(1), "precious"));
}

#[test]
fn an_edit_is_built_only_where_it_can_be_confined() {
    if lacks(&["python3"]) {
        return;
    }
    let runner = Folder::with("a.py", "").runner("a.py", &options());
    let refusal = runner.edited("", &[], BUILD_TIME).err();
    assert_eq!(matches!(refusal, Some(Error::CannotConfine)), !can_confine(), "{refusal:?}");
}
