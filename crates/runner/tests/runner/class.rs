//! The members of a class do not see one another.

use gridcheck_runner::{Ending, Error, Mode, Options, Runner};

use crate::folder::{Folder, lacks, lacks_confinement, options, output_of};

fn class_of(folder: &Folder, members: &[&str], confined: bool) -> Options {
    let mut options = options();
    options.hidden = members.iter().map(|name| folder.path(name)).collect();
    options.confined = confined;
    options
}

#[test]
fn a_shared_file_is_found_and_another_member_is_not() {
    if lacks(&["python3", "gcc", "javac", "node"]) {
        return;
    }
    // Each has a member that uses the module NAME, and that module.
    for (ending, user, module) in [
        ("py", "import NAME\nprint(NAME.seven)", "seven = 7"),
        ("c", "#include \"NAME.c\"\nint main() { printf(\"%d\\n\", seven); }", "int seven = 7;"),
        ("js", "console.log(require('./NAME.js'))", "module.exports = 7"),
        ("rs", "mod NAME;\nfn main() { println!(\"{}\", NAME::N) }", "pub const N: u8 = 7;"),
        (
            "java",
            "class A { public static void main(String[] a) { System.out.println(NAME.seven); } }",
            "class NAME { static int seven = 7; }",
        ),
    ] {
        // Under Wine, the rustc that built this test is not a program of Windows.
        if cfg!(windows) && ending == "rs" && which::which("rustc").is_err() {
            continue;
        }
        let [alice, bob, shared] =
            ["alice", "bob", "shared"].map(|it| format!("class/{it}.{ending}"));
        let folder = Folder::with(&bob, module.replace("NAME", "bob"));
        folder.write(&shared, module.replace("NAME", "shared"));
        for confined in [false, true] {
            let options = class_of(&folder, &[&alice, &bob], confined);
            folder.write(&alice, user.replace("NAME", "shared"));
            assert_eq!(output_of(&folder.runner(&alice, &options)), "7\n");

            folder.write(&alice, user.replace("NAME", "bob"));
            let complaint = match Runner::of_source(&folder.path(&alice), &options) {
                Ok(runner) => runner.run(b"", Mode::Usual).unwrap().errors,
                Err(Error::Compile(log)) => log,
                Err(other) => panic!("{other}"),
            };
            assert!(complaint.contains("bob"), "{ending}: {complaint}");
            assert!(!complaint.contains("source/alice"), "{ending}: {complaint}");
        }
    }
}

#[test]
fn a_member_named_like_a_module_of_python_changes_nobody() {
    if lacks(&["python3"]) {
        return;
    }
    let folder = Folder::with("alice.py", "print(1)");
    let members = ["alice.py", "sitecustomize.py", "usercustomize.py"];
    for name in &members[1..] {
        folder.write(name, "print(5)");
    }
    let options = class_of(&folder, &members, false);
    assert_eq!(output_of(&folder.runner("alice.py", &options)), "1\n");
    assert_eq!(output_of(&folder.runner("sitecustomize.py", &options)), "5\n");
}

#[cfg(unix)] // Windows cannot confine.
#[test]
fn a_confined_build_finds_a_header_above_the_class_but_no_member_by_its_path() {
    if lacks(&["gcc"]) || lacks_confinement() {
        return;
    }
    let folder = Folder::with("class/bob.c", "int main() { puts(\"7\"); }");
    folder.write("class/near.h", "#include \"../lib/far.h\"");
    folder.write("lib/far.h", "int main() { puts(\"8\"); }");
    folder.write("class/alice.c", "#include \"near.h\"");
    let options = class_of(&folder, &["class/bob.c"], true);
    assert_eq!(output_of(&folder.runner("class/alice.c", &options)), "8\n");

    folder.write("class/alice.c", format!("#include {:?}", folder.path("class/bob.c")));
    let refusal = Runner::of_source(&folder.path("class/alice.c"), &options).err();
    assert!(matches!(&refusal, Some(Error::Compile(log)) if log.contains("denied")), "{refusal:?}");
}

#[cfg(unix)] // It makes a symbolic link.
#[test]
fn neither_a_member_nor_a_copy_of_it_can_be_read() {
    if lacks(&["python3"]) || lacks_confinement() {
        return;
    }
    let folder = Folder::with("class/alice/main.py", "print(open(input()).read())");
    folder.write("class/alice/notes", "own");
    folder.write("class/bob/main.py", "print(__file__)");
    std::os::unix::fs::symlink(folder.path("class/bob"), folder.path("class/link")).unwrap();
    let mut options = class_of(&folder, &["class/alice", "class/bob"], true);
    options.cache = Some(folder.path("cache"));
    let earlier = folder.runner("class/bob/main.py", &options);
    let cached = std::fs::read_dir(folder.path("cache")).unwrap().next().unwrap().unwrap().path();
    let alice = folder.runner("class/alice/main.py", &options);
    let later = folder.runner("class/bob/main.py", &options);

    let read = |path: &str| alice.run(path.as_bytes(), Mode::Usual).unwrap();
    assert_eq!(read(folder.path("class/alice/notes").to_str().unwrap()).output, "own\n");
    let files = [folder.path("class/bob/main.py"), folder.path("class/link/main.py"), cached];
    let copies = [output_of(&earlier), output_of(&later)];
    for path in files.map(|path| path.display().to_string()).iter().chain(&copies) {
        let outcome = read(path);
        assert!(outcome.errors.contains("PermissionError"), "{path}: {outcome:?}");
    }
}

#[cfg(unix)] // Windows lets no program do that.
#[test]
fn a_program_that_removes_its_folder_can_be_run_again() {
    if lacks(&["python3"]) {
        return;
    }
    let folder = Folder::with("a.py", "import os\nos.rmdir(os.getcwd())");
    let runner = folder.runner("a.py", &options());
    for mode in [Mode::Usual, Mode::Usual, Mode::Fresh, Mode::Usual] {
        assert_eq!(runner.run(b"", mode).unwrap().ending, Ending::Finished);
    }
}
