//! A source is built from a copy. This gives the copy a view of the files beside the original.

mod copies;

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use crate::hidden::Hidden;
use crate::language::{Language, Modules};
use crate::os::{self, Symlink};

/// Beside the copy, a link to the original's folder, for tools that take a search path.
const LINK: &str = "GridcheckBeside";

pub(crate) struct Mirror {
    /// Where the copy goes.
    pub(crate) folder: PathBuf,
    /// The way from there to the original's folder, or to an image of it without the hidden files.
    pub(crate) beside: PathBuf,
}

/// Makes the folder for the copy in a scratch folder.
///
/// It stands as deep as the text climbs with `../`. For tools that look only relative to the
/// source, each level has links to the folders, and the language's files, that the text mentions.
pub(crate) fn mirror(
    source: &Path,
    text: &str,
    language: &Language,
    hidden: &Hidden,
    scratch: &Path,
) -> io::Result<Mirror> {
    let endings = if let Modules::Linked(endings) = language.modules { endings } else { &[] };
    let folder = std::path::absolute(source)?.parent().unwrap_or(source).canonicalize()?;
    let climbs = |&(up, _): &(usize, &Path)| text.contains(&"../".repeat(up));
    let levels: Vec<_> = folder.ancestors().enumerate().take_while(climbs).collect();
    let mut mirror = scratch.join("source");
    mirror.extend(folder.iter().skip(folder.iter().count() + 1 - levels.len()));
    // All the folders are made before any link, so that nothing is ever made through one.
    fs::create_dir_all(&mirror)?;
    let mut images = Vec::new();
    if !endings.is_empty() {
        images.extend(levels.into_iter().map(|(_, level)| level).zip(mirror.ancestors()));
    }
    let Some(symlink) = os::SYMLINK else {
        let view = mirror.join(LINK);
        let has_view = hidden.has_any_in(&folder);
        if has_view {
            images.push((&folder, &view));
        }
        copies::of_mentioned(text, &images, &[endings, language.extensions].concat(), hidden)?;
        let beside = if has_view { LINK.into() } else { os::path_for_tools(&folder) };
        return Ok(Mirror { folder: os::path_for_tools(&mirror), beside });
    };
    symlink(&view(&folder, hidden, &scratch.join("view"), symlink)?, &mirror.join(LINK))?;

    for (level, image) in images {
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
                let _ = symlink(&path, &image.join(entry.file_name()));
            }
        }
    }
    Ok(Mirror { folder: mirror, beside: LINK.into() })
}

/// The folder itself, or if it holds hidden files, an image of it under `root` that links to the
/// rest. The image starts one level up, so that `../lib` is still found.
fn view(folder: &Path, hidden: &Hidden, root: &Path, symlink: Symlink) -> io::Result<PathBuf> {
    if !hidden.has_any_in(folder) {
        return Ok(folder.to_owned());
    }
    let top = folder.parent().unwrap_or(folder);
    let image_of = |path: &Path| root.join(path.strip_prefix(top).unwrap_or(path));
    fs::create_dir_all(image_of(folder))?;
    for path in hidden.visible_in(top) {
        let image = image_of(&path);
        fs::create_dir_all(image.parent().unwrap_or(root))?;
        symlink(&path, &image)?;
    }
    Ok(image_of(folder))
}
