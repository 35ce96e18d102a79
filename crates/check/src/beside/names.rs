//! Which file in a source's folder plays which part, by its name.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use gridcheck_model::text::output::all_of;
use gridcheck_statement::Markup;

use super::{entries_of, folder_of};
use crate::submissions::is_source;

/// A program of the jury.
pub(super) struct Role {
    pub(super) name: &'static str,
    /// What follows the source's stem and an underscore, as in `B_brute.py`.
    suffix: &'static str,
    /// The stems that serve every source of the folder.
    stems: &'static [&'static str],
}

pub(super) const REFERENCE: Role =
    Role { name: "reference", suffix: "brute", stems: &["brute", "slow", "naive"] };
pub(super) const CHECKER: Role = Role { name: "checker", suffix: "checker", stems: &["checker"] };
pub(super) const GENERATOR: Role =
    Role { name: "generator", suffix: "gen", stems: &["gen", "generator"] };
pub(super) const VALIDATOR: Role =
    Role { name: "validator", suffix: "validator", stems: &["validator"] };
const ROLES: [Role; 4] = [REFERENCE, CHECKER, GENERATOR, VALIDATOR];

/// A source, and the files beside it.
pub(super) struct Folder<'a> {
    source: &'a Path,
    /// In lowercase, since a Java class starts with a capital. That of `B_brute.py` is `b` too.
    stem: String,
    files: Vec<PathBuf>,
}

impl<'a> Folder<'a> {
    pub(super) fn of(source: &'a Path) -> Result<Self> {
        let mut files = entries_of(folder_of(source))?;
        files.retain(|it| it.is_file());
        let stem = stem_of(source);
        let stem = served_stem(&stem).unwrap_or(&stem).to_owned();
        Ok(Self { source, stem, files })
    }

    pub(super) fn program(&self, role: &Role) -> Result<Option<PathBuf>> {
        let advice = format!("Choose one with --{}.", role.name);
        only_of_first(&self.programs(role), &format!("the {}", role.name), &advice)
    }

    pub(super) fn problem(&self) -> Result<Option<PathBuf>> {
        let stem = self.source.file_stem().unwrap_or_default().display();
        let advice = format!("Keep one, or write {stem}.problem, which goes before them.");
        only_of_first(&self.problems(), "the problem", &advice)
    }

    /// Every file that could play a part.
    pub(super) fn candidates(&self) -> Vec<PathBuf> {
        let programs = ROLES.iter().flat_map(|role| self.programs(role));
        programs.chain(self.problems()).flatten().cloned().collect()
    }

    /// The candidates in ranks, the best first.
    fn programs(&self, role: &Role) -> [Vec<&PathBuf>; 2] {
        let own = format!("{}_{}", self.stem, role.suffix);
        [&[own.as_str()][..], role.stems].map(|stems| {
            self.matching(|file| {
                is_source(file)
                    && file.file_name() != self.source.file_name()
                    && stems.contains(&stem_of(file).as_str())
            })
        })
    }

    /// A description goes before the statement of the same name, since it is made from that.
    fn problems(&self) -> [Vec<&PathBuf>; 5] {
        let named = |stem: &str, is_kind: &dyn Fn(&Path) -> bool| {
            self.matching(|file| stem_of(file) == stem && is_kind(file))
        };
        [
            named(&self.stem, &is_description),
            named(&self.stem, &is_statement),
            named("statement", &is_description),
            named("statement", &is_statement),
            self.matching(|file| is_description(file) && !self.is_taken(file)),
        ]
    }

    /// The files that could be statements, and are named after no source.
    pub(super) fn unclaimed_pages(&self) -> Vec<&PathBuf> {
        self.matching(|file| is_statement(file) && !self.is_taken(file))
    }

    /// In a contest's folder, A.problem belongs to A.cpp even if it is the only one.
    fn is_taken(&self, file: &Path) -> bool {
        self.files.iter().any(|other| stem_of(other) == stem_of(file) && is_source(other))
    }

    fn matching(&self, matches: impl Fn(&Path) -> bool) -> Vec<&PathBuf> {
        self.files.iter().filter(|it| matches(it)).collect()
    }
}

/// The one source in a folder that is no part of a jury.
pub fn only_source(folder: &Path) -> Result<PathBuf> {
    let files = entries_of(folder)?;
    let is_jury = |file: &Path| {
        let stem = stem_of(file);
        served_stem(&stem).is_some() || ROLES.iter().any(|it| it.stems.contains(&stem.as_str()))
    };
    let sources = Vec::from_iter(files.iter().filter(|it| is_source(it) && !is_jury(it)));
    let place =
        if folder == Path::new("") { "this folder".into() } else { folder.to_string_lossy() };
    match only_of_first(&[sources], "the solution", "Name one, as in `gridcheck test SOURCE`.")? {
        Some(source) => Ok(source),
        None => bail!("{place} has no solution, such as main.cpp or main.py; name the SOURCE"),
    }
}

pub(super) fn is_description(file: &Path) -> bool {
    file.extension().is_some_and(|it| it.eq_ignore_ascii_case("problem"))
}

fn is_statement(file: &Path) -> bool {
    Markup::of_path(file).is_some() && !is_report(file)
}

/// Whether it is a page of `--html`, which may well be named after the source.
fn is_report(file: &Path) -> bool {
    let mut start = Vec::new();
    let _ = File::open(file).and_then(|it| it.take(1024).read_to_end(&mut start));
    String::from_utf8_lossy(&start).contains("<title>gridcheck</title>")
}

fn stem_of(file: &Path) -> String {
    file.file_stem().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// `b` for `b_brute`.
fn served_stem(stem: &str) -> Option<&str> {
    let (served, suffix) = stem.rsplit_once('_')?;
    ROLES.iter().any(|role| role.suffix == suffix).then_some(served)
}

/// The file of the first rank that has any. To pick one of two would be a guess.
pub(super) fn only_of_first(
    ranks: &[Vec<&PathBuf>],
    part: &str,
    advice: &str,
) -> Result<Option<PathBuf>> {
    match ranks.iter().find(|rank| !rank.is_empty()).map(Vec::as_slice) {
        None => Ok(None),
        Some([only]) => Ok(Some((*only).clone())),
        Some(several) => {
            let names = Vec::from_iter(several.iter().map(|it| it.to_string_lossy()));
            let names = all_of(&Vec::from_iter(names.iter().map(|it| &**it)));
            bail!("{names} could each be {part}. {advice}")
        }
    }
}
