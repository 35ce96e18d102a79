//! Where there are no symbolic links, the files that a source may need are copied.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use crate::hidden::Hidden;

/// How far down a folder is followed. It also ends a circle of links.
const MAX_DEPTH: usize = 8;

/// Copies from each folder to its image what the text mentions, and what that mentions in turn. Of a
/// folder that is mentioned, it takes the files with these endings or with none, as a C++ header may be.
pub(super) fn of_mentioned(
    text: &str,
    images: &[(&Path, &Path)],
    endings: &[&str],
    hidden: &Hidden,
) -> io::Result<()> {
    let mut waiting = Vec::new();
    for (folder, image) in images {
        fs::create_dir_all(image)?;
        waiting.extend(entries(folder, image, hidden));
    }
    let mut unread = vec![text.to_owned()];
    while let Some(text) = unread.pop() {
        for (path, image) in waiting.extract_if(.., |(path, _)| is_needed_by(&text, path, endings))
        {
            copy(&path, &image, endings, hidden, MAX_DEPTH)?;
            unread
                .extend(fs::read(&image).map(|bytes| String::from_utf8_lossy(&bytes).into_owned()));
        }
    }
    Ok(())
}

fn is_needed_by(text: &str, path: &Path, endings: &[&str]) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    if name == "node_modules" {
        let mut packages = fs::read_dir(path).into_iter().flatten().flatten();
        return endings.contains(&"js")
            && packages.any(|package| is_imported(text, &package.file_name().to_string_lossy()));
    }
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    // Java needs no import for a class or a package beside the source.
    let is_named = if endings.contains(&"java") { has_word } else { is_imported };
    !name.starts_with("Gridcheck")
        && is_named(text, &stem)
        && (has_ending(path, endings) || text.contains(&*name))
}

/// Whether the name is a word of the text, where a module's could be. A variable `a` would otherwise
/// bring in a folder `a`, which costs time.
fn is_imported(text: &str, name: &str) -> bool {
    const KEYWORDS: [&str; 5] = ["include", "import", "require", "from", "mod"];
    let may_import =
        |line: &&str| line.contains(['"', '\'']) || KEYWORDS.iter().any(|it| line.contains(it));
    text.lines().filter(may_import).any(|line| has_word(line, name))
}

fn has_word(text: &str, word: &str) -> bool {
    let is_part = |it: char| it.is_alphanumeric() || it == '_';
    text.match_indices(word).any(|(at, _)| {
        !text[..at].ends_with(is_part) && !text[at + word.len()..].starts_with(is_part)
    })
}

fn has_ending(path: &Path, endings: &[&str]) -> bool {
    path.extension().is_some_and(|ending| endings.iter().any(|it| ending.eq_ignore_ascii_case(it)))
}

/// A file that cannot be read is left out. The build then says that it is missing, if it is needed.
fn copy(
    path: &Path,
    image: &Path,
    endings: &[&str],
    hidden: &Hidden,
    depth: usize,
) -> io::Result<()> {
    if !path.is_dir() {
        let Ok(mut file) = fs::File::open(path) else { return Ok(()) };
        fs::create_dir_all(image.parent().unwrap_or(image))?;
        return io::copy(&mut file, &mut fs::File::create(image)?).map(drop);
    }
    for (path, image) in entries(path, image, hidden) {
        let is_wanted = path.is_dir() || path.extension().is_none() || has_ending(&path, endings);
        if is_wanted && depth > 0 {
            copy(&path, &image, endings, hidden, depth - 1)?;
        }
    }
    Ok(())
}

/// Each with its place in the image. Those that start with a dot, such as `.git`, are left out.
fn entries(folder: &Path, image: &Path, hidden: &Hidden) -> Vec<(PathBuf, PathBuf)> {
    let names = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.file_name());
    let names = names.filter(|name| !name.as_encoded_bytes().starts_with(b"."));
    let pairs = names.map(|name| (folder.join(&name), image.join(&name)));
    pairs.filter(|(path, _)| !hidden.contains(path)).collect()
}
