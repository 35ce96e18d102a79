//! What `problem.yaml` says, and the reading of a package's YAML.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use gridcheck_harness::InputFile;
use yaml_rust2::{Yaml, YamlLoader};

/// The words of `type` or `validation` for problems that cannot be checked, and what each is.
const UNSUPPORTED: [(&str, &str); 4] = [
    ("interactive", "an interactive problem"),
    ("multi-pass", "a multi-pass problem"),
    ("submit-answer", "a submit-answer problem"),
    ("score", "a problem whose output validator gives a score"),
];

pub(crate) struct Settings {
    pub(super) is_legacy: bool,
    pub(super) has_custom_validation: bool,
    pub(super) validator_flags: Vec<String>,
    /// The time limit, if the package states one.
    pub(super) time: Option<Duration>,
    /// If not, it is the slowest accepted run times this.
    pub(super) time_multiplier: f64,
    pub(crate) memory: u64,
    pub(crate) output: usize,
}

impl Settings {
    pub(super) fn read(folder: &Path) -> Result<Self> {
        let path = folder.join("problem.yaml");
        let mut settings =
            Self::of(&read_map(&path)?).with_context(|| path.display().to_string())?;
        // Kattis's tools and DOMjudge keep the limit that they derived in this file.
        let path = folder.join(".timelimit");
        if settings.time.is_none() && path.is_file() {
            let seconds = Yaml::from_str(InputFile::open(&path)?.text()?.trim());
            settings.time =
                amount(&seconds, &path.display().to_string())?.map(Duration::from_secs_f64);
        }
        Ok(settings)
    }

    fn of(yaml: &Yaml) -> Result<Self> {
        let kinds = [words(yaml, "type")?, words(yaml, "validation")?].concat();
        let is = |kind: &str| kinds.iter().any(|it| it == kind);
        if let Some((_, what)) = UNSUPPORTED.iter().find(|it| is(it.0)) {
            bail!("this is {what}, which is not supported");
        }
        let known = ["pass-fail", "scoring", "default", "custom"];
        if let Some(unknown) = kinds.iter().find(|it| !known.contains(&it.as_str())) {
            bail!("`{unknown}` is no kind of problem or of validation that is known");
        }
        ensure!(yaml["constants"].is_badvalue(), "`constants` are not supported");
        let version = words(yaml, "problem_format_version")?;
        let is_legacy = version.first().is_none_or(|it| it.starts_with("legacy"));
        let limits = &yaml["limits"];
        let limit = |key: &str| amount(&limits[key], &format!("`{key}` of `limits`"));
        let time_multiplier = match is_legacy {
            true => limit("time_multiplier")?.unwrap_or(5.),
            false => {
                let key = "ac_to_time_limit";
                amount(&limits["time_multipliers"][key], key)?.unwrap_or(2.)
            }
        };
        let bytes = |mib: f64| mib * f64::from(1 << 20);
        Ok(Self {
            is_legacy,
            has_custom_validation: is("custom"),
            validator_flags: words(yaml, "validator_flags")?,
            time: limit("time_limit")?.map(Duration::from_secs_f64),
            time_multiplier,
            memory: bytes(limit("memory")?.unwrap_or(2048.)) as u64,
            output: bytes(limit("output")?.unwrap_or(8.)) as usize,
        })
    }
}

/// A file that is missing or empty has no keys.
pub(super) fn read_map(path: &Path) -> Result<Yaml> {
    if !path.is_file() {
        return Ok(Yaml::Null);
    }
    let documents = YamlLoader::load_from_str(&InputFile::open(path)?.text()?);
    match documents.with_context(|| format!("{} is not YAML", path.display()))?.pop() {
        Some(map @ Yaml::Hash(_)) => Ok(map),
        None | Some(Yaml::Null | Yaml::BadValue) => Ok(Yaml::Null),
        Some(_) => bail!("{}: expected lines of `key: value`", path.display()),
    }
}

/// The value of a key that is a list of words, or words with spaces between them.
pub(super) fn words(map: &Yaml, key: &str) -> Result<Vec<String>> {
    let word = |value: &Yaml| match value {
        Yaml::String(text) | Yaml::Real(text) => Ok(text.clone()),
        Yaml::Integer(number) => Ok(number.to_string()),
        _ => bail!("`{key}` must be words, or a list of them"),
    };
    match &map[key] {
        Yaml::BadValue | Yaml::Null => Ok(Vec::new()),
        Yaml::Array(list) => list.iter().map(word).collect(),
        value => Ok(word(value)?.split_whitespace().map(str::to_owned).collect()),
    }
}

fn amount(value: &Yaml, name: &str) -> Result<Option<f64>> {
    match value.as_f64().or(value.as_i64().map(|it| it as f64)) {
        None if value.is_badvalue() || value.is_null() => Ok(None),
        Some(amount) if amount > 0. && amount <= 1e6 => Ok(Some(amount)),
        _ => bail!("{name} must be a number above 0, and up to a million"),
    }
}
