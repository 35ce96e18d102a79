//! A Kattis problem package, in the legacy format or that of 2025. It is only ever read.

mod audit;
mod data;
mod expectations;
mod flags;
mod folders;
mod glob;
mod grading;
mod layout;
mod promise;
mod settings;
mod setup;
mod time_limits;
pub(crate) mod yaml;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use gridcheck_engine::{InputFile, Problem};
use gridcheck_harness::Description;
use gridcheck_model::{Comparison, KattisFlags};

use crate::submissions::is_source;
use crate::{Text, rules};
pub use audit::{Row, Standing};
use data::Data;
pub(crate) use data::Example;
pub use folders::Submission;
use folders::Submissions;
pub(crate) use layout::own_options;
use settings::Settings;
pub use setup::Setup;
pub use time_limits::TimeLimits;
pub(crate) use time_limits::UNKNOWN_LIMIT;

pub struct Package {
    pub(crate) folder: PathBuf,
    pub(crate) settings: Settings,
    pub(crate) data: Data,
    pub(crate) validators: Vec<PathBuf>,
    /// Its custom output validators.
    pub(crate) checkers: Vec<PathBuf>,
    pub(crate) generator: Option<PathBuf>,
    submissions: Submissions,
    /// What it holds that is not followed, and decides no verdict.
    notes: Vec<String>,
}

impl Package {
    pub(crate) fn is_at(folder: &Path) -> bool {
        folder.join("problem.yaml").is_file()
    }

    pub(crate) fn open(folder: &Path, has_validator: bool) -> Result<(Self, Box<dyn Problem>)> {
        let mut notes = Vec::new();
        let settings = Settings::read(folder, &mut notes)?;
        let files = layout::top_level(folder, &mut notes)?;
        let validators = layout::validators(folder, &mut notes)?;
        let checkers = layout::checkers(folder, &settings, &mut notes)?;
        let data = Data::read(&folder.join("data"), &validators, &settings, &mut notes)?;
        let generator = files
            .iter()
            .cloned()
            .chain(layout::members(&folder.join("generators"), &mut Vec::new())?)
            .find(|it| is_source(it) && it.file_stem().is_some_and(|stem| stem == "generator"));
        let mut described =
            files.iter().filter(|it| it.extension().is_some_and(|it| it == "problem"));
        let description = described.next();
        if let Some(other) = described.next() {
            bail!("{} is the second description in its package; keep one", other.display());
        }
        let real = fs::canonicalize(folder)
            .with_context(|| format!("cannot read {}", folder.display()))?;
        let name = real.file_name().unwrap_or("package".as_ref()).to_string_lossy();
        let flags = if checkers.is_empty() { &data.output_flags[..] } else { &[] };
        let flags = KattisFlags::parse(flags)
            .map_err(|why| anyhow!("cannot use the package {}: {why}", folder.display()))?;
        let comparison = Comparison::Kattis(flags);
        let text_of = |path: &PathBuf| anyhow::Ok(InputFile::open(path)?.text()?.into_owned());
        let problem: Box<dyn Problem> = if let Some(path) = description {
            let described = rules::compile(&text_of(path)?, &path.to_string_lossy())?;
            let described =
                described.with_comparison(comparison).context("the description is in use")?;
            Box::new(Description::new(&name, described))
        } else {
            // A test that cannot be read is an error only for a job that runs it.
            let tests = data.tests.iter().flat_map(text_of).collect();
            Box::new(Text::new(&name, comparison, tests, has_validator || !validators.is_empty()))
        };
        let submissions = folders::read(folder, &settings, &data, &mut notes)?;
        let folder = folder.to_owned();
        Ok((
            Self { folder, settings, data, validators, checkers, generator, submissions, notes },
            problem,
        ))
    }

    /// This folder, or the one that holds the package if this one is inside it.
    pub(crate) fn outside(&self, folder: &Path) -> PathBuf {
        let real = |path: &Path| fs::canonicalize(path).unwrap_or_default();
        match real(&folder.join(".")).strip_prefix(real(&self.folder)) {
            Ok(inside) => folder.join("../".repeat(inside.iter().count() + 1)),
            Err(_) => folder.to_owned(),
        }
    }

    /// Such as `secret/03-large`.
    pub fn name_of_test(&self, test: &Path) -> String {
        self.data.name_of(test)
    }
}
