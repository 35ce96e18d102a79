//! A Kattis problem package, in the legacy format or that of 2025. It is only ever read.

mod data;
mod folders;
pub(crate) mod running;
mod settings;
pub(crate) mod setup;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use gridcheck_harness::{Description, Problem};

use crate::submissions::{entries, is_source};
use data::Data;
pub(crate) use folders::{Promise, Submission};
use settings::Settings;

pub(crate) struct Package {
    pub(crate) folder: PathBuf,
    pub(crate) settings: Settings,
    pub(crate) data: Data,
    pub(crate) validators: Vec<PathBuf>,
    /// Its custom output validators.
    pub(crate) checkers: Vec<PathBuf>,
    pub(crate) generator: Option<PathBuf>,
    pub(crate) is_described: bool,
}

impl Package {
    pub(crate) fn is_at(folder: &Path) -> bool {
        folder.join("problem.yaml").is_file()
    }

    pub(crate) fn open(folder: &Path) -> Result<(Self, Problem)> {
        let settings = Settings::read(folder)?;
        let inside = |name: &str| match folder.join(name) {
            path if path.is_dir() => entries(&path),
            _ => Ok(Vec::new()),
        };
        ensure!(
            inside("include")?.is_empty(),
            "{} has code to add to every submission, which is not supported",
            folder.join("include").display()
        );
        let mut validators =
            [inside("input_validators")?, inside("input_format_validators")?].concat();
        validators.retain(|it| is_program(it));
        let mut checkers = match inside("output_validator")? {
            _ if settings.is_legacy && settings.has_custom_validation => {
                inside("output_validators")?
            }
            _ if settings.is_legacy => Vec::new(),
            files if files.iter().all(|it| it.is_dir()) => files,
            _ => vec![folder.join("output_validator")],
        };
        checkers.retain(|it| is_program(it));
        ensure!(
            !settings.has_custom_validation || !checkers.is_empty(),
            "{} asks for custom validation, but output_validators/ holds no program",
            folder.join("problem.yaml").display()
        );

        let data = Data::read(&folder.join("data"), &validators, &settings.validator_flags)?;
        let files = entries(folder)?;
        let generator = files
            .iter()
            .cloned()
            .chain(inside("generators")?)
            .find(|it| is_source(it) && it.file_stem().is_some_and(|stem| stem == "generator"));
        let mut described =
            files.iter().filter(|it| it.extension().is_some_and(|it| it == "problem"));
        let description = described.next().map(|it| Description::open(it)).transpose()?;
        if let Some(other) = described.next() {
            bail!("{} is the second description in its package; keep one", other.display());
        }
        let real = fs::canonicalize(folder)
            .with_context(|| format!("cannot read {}", folder.display()))?;
        let name = real.file_name().unwrap_or("package".as_ref()).to_string_lossy();
        let flags = if checkers.is_empty() { &data.output_flags[..] } else { &[] };
        let is_described = description.is_some();
        let problem = Problem::of_package(&name, description, flags, &data.tests)
            .with_context(|| format!("cannot use the package {}", folder.display()))?;
        let folder = folder.to_owned();
        Ok((
            Self { folder, settings, data, validators, checkers, generator, is_described },
            problem,
        ))
    }

    /// Where failing cases are saved, which is beside the package if it would be inside.
    pub(crate) fn store(&self, usual: &Path) -> PathBuf {
        let real = |path: &Path| fs::canonicalize(path).unwrap_or_default();
        match real(".".as_ref()).strip_prefix(real(&self.folder)) {
            Ok(inside) => Path::new(&"../".repeat(inside.iter().count() + 1)).join(usual),
            Err(_) => usual.to_owned(),
        }
    }

    /// Such as `secret/03-large`.
    pub(crate) fn name_of_test(&self, test: &Path) -> String {
        let within = test.strip_prefix(self.folder.join("data")).unwrap_or(test);
        within.with_extension("").display().to_string()
    }
}

/// A program in a language that cannot be run counts too, since to skip it would skip its rules.
fn is_program(path: &Path) -> bool {
    const OTHER_LANGUAGES: [&str; 12] =
        ["ctd", "viva", "cs", "hs", "ml", "pas", "php", "pl", "py2", "rb", "scala", "sh"];
    let is_other =
        path.extension().is_some_and(|ending| OTHER_LANGUAGES.iter().any(|it| ending == *it));
    (path.is_dir() && !path.ends_with("__pycache__")) || is_source(path) || is_other
}
