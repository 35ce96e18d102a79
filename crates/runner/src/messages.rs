//! What compilers and programs say, made fit to show.

use std::cmp::Reverse;
use std::path::{MAIN_SEPARATOR, Path};

/// The stem of the copy and of what is built from it. It is the same in every build, so that a
/// cached program holds no stale name, and so odd that it can be replaced wherever it stands.
pub(crate) const STEM: &str = "GridcheckSource";
/// More equal lines in a row than a dump of a grid would have.
const MAX_REPEATS: usize = 100;

/// Turns the temporary names in a message into the user's.
#[derive(Default)]
pub(crate) struct Names(Vec<(String, String)>);

impl Names {
    pub(crate) fn new(copy: &Path, beside: &Path, original: &Path) -> Self {
        let text = |it: Option<&std::ffi::OsStr>| it.unwrap_or_default().display().to_string();
        let folder = text(copy.parent().map(Path::as_os_str));
        let beside = beside.display();
        // Node and javac write a path of Windows so.
        let as_in_url = format!("/{}", folder.replace(MAIN_SEPARATOR, "/").trim_start_matches('/'));
        let dropped = [
            format!("file://{as_in_url}/"),
            format!("{as_in_url}/"),
            format!("{folder}{MAIN_SEPARATOR}"),
            format!("./{beside}/"),
            format!("{beside}/"),
            format!("{beside}{MAIN_SEPARATOR}"),
        ];
        let renamed = [
            (format!("./{STEM}"), STEM.to_owned()),
            (text(copy.file_name()), text(original.file_name())),
            (STEM.to_owned(), text(original.file_stem())),
        ];
        Self(dropped.into_iter().map(|it| (it, String::new())).chain(renamed).collect())
    }

    pub(crate) fn restore(&self, message: String) -> String {
        self.0.iter().fold(message, |message, (ours, theirs)| message.replace(ours, theirs))
    }
}

/// A stack overflow repeats one frame a thousand times, which would hide the line that matters.
pub(crate) fn fold_repeats(errors: &str) -> String {
    let lines: Vec<&str> = errors.split_inclusive('\n').collect();
    let fold = |equal: &[&str]| match equal.len() {
        ..=MAX_REPEATS => equal.concat(),
        count => format!("{}… the same line {} more times\n", equal[0], count - 1),
    };
    lines.chunk_by(|a, b| a == b).map(fold).collect()
}

/// How well a dialect that refused the source fits it: the best gets furthest into the file, and
/// then has the fewest errors. One that the compiler does not know fits least.
pub(crate) fn fit(log: &str, flags: &[String]) -> impl Ord + use<> {
    let line_number = |line: &str| {
        let (_, after) = line.split_once(STEM)?.1.split_once(':')?;
        after.split(|it: char| !it.is_ascii_digit()).next()?.parse::<usize>().ok()
    };
    let errors = || log.lines().filter(|line| line.contains("error"));
    let first = errors().find_map(line_number).or_else(|| log.lines().find_map(line_number));
    let dialect = flags.last().and_then(|flag| flag.rsplit('=').next());
    let is_unknown = first.is_none() && dialect.is_some_and(|it| log.contains(it));
    (!is_unknown, first.unwrap_or(usize::MAX), Reverse(errors().count()))
}
