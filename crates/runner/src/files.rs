//! The files that a program may be using in place of its standard streams.

use std::fs;
use std::path::{Component, Path};

const MAX_NAMES: usize = 4;

/// The quoted names in a source that look like data files, and that can be made in a scratch folder.
pub(crate) fn named_in(source: &str) -> Vec<String> {
    let looks_like_data = |name: &&str| {
        let ends = [".txt", ".in", ".inp", ".dat", "input"]
            .iter()
            .any(|end| name.to_lowercase().ends_with(end));
        let stays_inside = Path::new(name)
            .components()
            .all(|it| matches!(it, Component::Normal(_) | Component::CurDir));
        ends && stays_inside && name.len() < 200 && !name.contains(['\n', '\0', '(', '='])
    };
    let mut names: Vec<String> = Vec::new();
    for name in
        source.split(['"', '\'', '`']).filter(looks_like_data).map(|it| it.replace("\\\\", "\\"))
    {
        if !names.contains(&name) && names.len() < MAX_NAMES {
            names.push(name);
        }
    }
    names
}

/// The file that a runtime says it could not open.
pub(crate) fn missing_in(errors: &str) -> Option<&str> {
    let after = |marker| errors.split_once(marker).and_then(|(_, rest)| rest.lines().next());
    let quoted =
        after("No such file or directory: '").or(after("no such file or directory, open '"));
    let java = after("FileNotFoundException: ").or(after("NoSuchFileException: "));
    quoted.and_then(|it| it.split('\'').next()).or(java.and_then(|it| it.split(" (").next()))
}

/// A file in a program's folder that has content, and is not named like a log.
pub(crate) fn answer_in(folder: &Path) -> Option<String> {
    let is_log = |name: &str| ["err", "log", "debug"].iter().any(|it| name.contains(it));
    let mut written = take_all(folder).into_iter();
    written.find(|(name, start)| !start.is_empty() && !is_log(name)).map(|(name, _)| name)
}

/// Empties a program's folder, and returns the name and the start of each file that was in it.
pub(crate) fn take_all(folder: &Path) -> Vec<(String, Vec<u8>)> {
    use std::io::Read;
    let mut taken = Vec::new();
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let (path, mut start) = (entry.path(), Vec::new());
        if entry.file_type().is_ok_and(|kind| kind.is_file()) {
            let _ = fs::File::open(&path).and_then(|file| file.take(4096).read_to_end(&mut start));
            taken.push((entry.file_name().to_string_lossy().into_owned(), start));
        }
        let _ = fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path));
    }
    taken.sort();
    taken
}
