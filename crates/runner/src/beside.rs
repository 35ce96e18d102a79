//! A source is built from a copy. This gives the copy a view of the files beside the original.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use crate::hidden::Hidden;
use crate::unix::symlink;

/// Beside the copy, a link to the original's folder, for tools that take a search path.
pub(crate) const LINK: &str = "GridcheckBeside";

/// Makes the folder for the copy in a scratch folder, and returns it.
///
/// It stands as deep as the text climbs with `../`. For tools that look only relative to the
/// source, each level has links to the folders, and the files with these endings, that the text
/// mentions.
pub(crate) fn mirror(
    source: &Path,
    text: &str,
    endings: &[&str],
    hidden: &Hidden,
    scratch: &Path,
) -> io::Result<PathBuf> {
    let folder = std::path::absolute(source)?.parent().unwrap_or(source).canonicalize()?;
    let climbs = |&(up, _): &(usize, &Path)| text.contains(&"../".repeat(up));
    let levels: Vec<_> = folder.ancestors().enumerate().take_while(climbs).collect();
    let mut mirror = scratch.join("source");
    mirror.extend(folder.iter().skip(folder.iter().count() + 1 - levels.len()));
    // All the folders are made before any link, so that nothing is ever made through one.
    fs::create_dir_all(&mirror)?;
    symlink(view(&folder, hidden, &scratch.join("view"))?, mirror.join(LINK))?;
    if endings.is_empty() {
        return Ok(mirror);
    }

    for ((_, level), image) in levels.into_iter().zip(mirror.ancestors()) {
        for entry in fs::read_dir(level).into_iter().flatten().flatten() {
            let path = entry.path();
            if hidden.contains(&path) {
                continue;
            }
            let stem = path.file_stem().unwrap_or_default().to_string_lossy();
            let has_ending = endings.iter().any(|&it| path.extension() == Some(it.as_ref()));
            let is_wanted = text.contains(&*stem) || stem == "node_modules";
            // It fails for the folder that leads to the copy, which is there already.
            if is_wanted && (has_ending || path.is_dir()) && !stem.starts_with("Gridcheck") {
                let _ = symlink(&path, image.join(entry.file_name()));
            }
        }
    }
    Ok(mirror)
}

/// The folder itself, or if it holds hidden files, an image of it under `root` that links to the
/// rest. The image starts one level up, so that `../lib` is still found.
fn view(folder: &Path, hidden: &Hidden, root: &Path) -> io::Result<PathBuf> {
    if !hidden.has_any_in(folder) {
        return Ok(folder.to_owned());
    }
    let top = folder.parent().unwrap_or(folder);
    let image_of = |path: &Path| root.join(path.strip_prefix(top).unwrap_or(path));
    fs::create_dir_all(image_of(folder))?;
    for path in hidden.visible_in(top) {
        let image = image_of(&path);
        fs::create_dir_all(image.parent().unwrap_or(root))?;
        symlink(&path, image)?;
    }
    Ok(image_of(folder))
}
