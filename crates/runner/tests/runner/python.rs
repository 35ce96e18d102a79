//! Python as a judge runs it.

use gridcheck_model::Site;
use gridcheck_runner::{Mode, Runner};

use crate::folder::{Folder, PYTHON, lacks, options, output_of, warm_outcome};

#[test]
fn a_number_may_have_any_count_of_digits() {
    if lacks(&["python3"]) {
        return;
    }
    let digits = "7".repeat(5000) + "\n";
    let folder = Folder::with("a.py", format!("number = {digits}print(int(str(number)))"));
    for site in [Site::AtCoder, Site::Baekjoon] {
        let mut options = options();
        options.site = site;
        let runner = folder.runner("a.py", &options);
        assert_eq!(output_of(&runner), digits);
        assert_eq!(warm_outcome(&runner, b"", Mode::Usual).output, digits);
    }
    let command = [PYTHON.into(), folder.path("a.py").into()];
    assert_eq!(output_of(&Runner::of_command(&command, &options()).unwrap()), digits);
}

#[cfg(unix)] // No job on Windows has PyPy.
#[test]
fn pypy_is_the_faster_runtime_of_a_source_under_the_default_cpython_only() {
    if lacks(&["python3", "pypy3"]) {
        return;
    }
    let folder = Folder::with("a.py", "import sys\nprint(sys.implementation.name)");
    let usual = folder.runner("a.py", &options());
    folder.write("a.py", "print('changed since it was built')");
    let faster = usual.faster_runtime().unwrap().unwrap();
    assert_eq!([output_of(&usual), output_of(&faster)], ["cpython\n", "pypy\n"]);
    assert_eq!(faster.time_limit(), usual.time_limit());

    let mut options = options();
    options.compiler = Some("python3".into());
    let command = Runner::of_command(&["python3".into()], &options).unwrap();
    for runner in [&faster, &folder.runner("a.py", &options), &command] {
        assert!(runner.faster_runtime().unwrap().is_none());
    }
    assert!(!usual.lacks_faster_runtime() && !faster.lacks_faster_runtime());
}
