//! What `problem.yaml` says, and the files in which judges keep a time limit.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use gridcheck_engine::InputFile;
use yaml_rust2::Yaml;

use super::yaml::{amount, demand_known, is_given, read_map, words};

/// The words of `type` or `validation` for problems that cannot be checked, and what each is.
const UNSUPPORTED: [(&str, &str); 4] = [
    ("interactive", "an interactive problem"),
    ("multi-pass", "a multi-pass problem"),
    ("submit-answer", "a submit-answer problem"),
    ("score", "a problem whose output validator gives a score"),
];

const VERSIONS: [&str; 7] =
    ["legacy", "legacy-icpc", "2023-07-draft", "2023-07", "2025-09-draft", "2025-09", "draft"];

/// The keys of `problem.yaml` that are followed, refused or named in a note.
const KEYS: &str = "problem_format_version type validation validator_flags limits constants \
                    languages allow_file_writing grading scoring";
/// Those that only describe the problem.
const DESCRIPTIVE_KEYS: &str = "name uuid version author credits source source_url license \
                                rights_owner embargo_until keywords";
const LIMITS: &str = "time_limit time_multiplier time_multipliers time_resolution memory output";
/// The limits that decide no verdict on an input.
const UNCHECKED_LIMITS: &str = "time_safety_margin code compilation_time compilation_memory \
                                validation_time validation_memory validation_output validation_passes";
/// The keys of `domjudge-problem.ini` that only describe the problem.
const DESCRIPTIVE_INI_KEYS: [&str; 8] = [
    "name",
    "short-name",
    "probid",
    "externalid",
    "color",
    "points",
    "allow_submit",
    "allow_judge",
];

pub(crate) struct Settings {
    pub(super) is_legacy: bool,
    pub(super) has_custom_validation: bool,
    pub(super) validator_flags: Vec<String>,
    /// The time limit, if the package states one.
    pub(super) time: Option<Duration>,
    /// If not, it is the slowest accepted run times this.
    pub(super) time_multiplier: f64,
    /// It is then rounded up to a multiple of so many seconds.
    pub(super) time_resolution: f64,
    /// The most bytes of a submission's source.
    pub(super) code: Option<u64>,
    pub(crate) memory: u64,
    pub(crate) output: usize,
}

impl Settings {
    pub(super) fn read(folder: &Path, notes: &mut Vec<String>) -> Result<Self> {
        let path = folder.join("problem.yaml");
        let mut settings =
            Self::of(&read_map(&path)?, notes).with_context(|| path.display().to_string())?;
        let path = folder.join("domjudge-problem.ini");
        if path.is_file() {
            let time = time_of_ini(&InputFile::open(&path)?.text()?);
            settings.time = settings.time.or(time.with_context(|| path.display().to_string())?);
        }
        // Kattis's tools and DOMjudge keep the limit that they derived in this file.
        let path = folder.join(".timelimit");
        if settings.time.is_none() && path.is_file() {
            let seconds = Yaml::from_str(InputFile::open(&path)?.text()?.trim());
            settings.time =
                amount(&seconds, &path.display().to_string())?.map(Duration::from_secs_f64);
        }
        Ok(settings)
    }

    fn of(yaml: &Yaml, notes: &mut Vec<String>) -> Result<Self> {
        demand_known(yaml, &[KEYS, DESCRIPTIVE_KEYS])?;
        let kinds = [words(yaml, "type")?, words(yaml, "validation")?].concat();
        let is = |kind: &str| kinds.iter().any(|it| it == kind);
        if let Some((_, what)) = UNSUPPORTED.iter().find(|it| is(it.0)) {
            bail!("this is {what}, which is not supported");
        }
        let known = ["pass-fail", "scoring", "default", "custom"];
        if let Some(unknown) = kinds.iter().find(|it| !known.contains(&it.as_str())) {
            bail!("`{unknown}` is no kind of problem or of validation that is known");
        }
        ensure!(!is_given(&yaml["constants"]), "`constants` are not supported");
        let version = words(yaml, "problem_format_version")?;
        if let Some(unknown) = version.iter().find(|it| !VERSIONS.contains(&it.as_str())) {
            bail!("the format `{unknown}` is not supported, only `legacy` and `2025-09`");
        }
        let is_legacy = version.first().is_none_or(|it| it.starts_with("legacy"));
        let limits = &yaml["limits"];
        let limit = |key: &str| amount(&limits[key], &format!("`{key}` of `limits`"));
        let multipliers = &limits["time_multipliers"];
        demand_known(limits, &[LIMITS, UNCHECKED_LIMITS]).context("in `limits`")?;
        demand_known(multipliers, &["ac_to_time_limit time_limit_to_tle"])
            .context("in `time_multipliers`")?;
        let time_multiplier = amount(&multipliers["ac_to_time_limit"], "`ac_to_time_limit`")?
            .or(limit("time_multiplier")?)
            .unwrap_or(if is_legacy { 5. } else { 2. });
        notes.extend(note_of_unchecked(yaml));
        if is("scoring") {
            notes.push("no score is computed: each test is passed or failed".to_owned());
        }
        let bytes = |mib: f64| mib * f64::from(1 << 20);
        Ok(Self {
            is_legacy,
            has_custom_validation: is("custom"),
            validator_flags: words(yaml, "validator_flags")?,
            time: limit("time_limit")?.map(Duration::from_secs_f64),
            time_multiplier,
            time_resolution: limit("time_resolution")?.unwrap_or(1.),
            code: limit("code")?.map(|kib| (kib * 1024.) as u64),
            memory: bytes(limit("memory")?.unwrap_or(2048.)) as u64,
            output: bytes(limit("output")?.unwrap_or(8.)) as usize,
        })
    }
}

/// Names the keys that ask for something which gridcheck does not check.
fn note_of_unchecked(yaml: &Yaml) -> Option<String> {
    let limits = &yaml["limits"];
    let maps = [
        (yaml, "languages allow_file_writing grading scoring"),
        (limits, UNCHECKED_LIMITS),
        (&limits["time_multipliers"], "time_limit_to_tle"),
    ];
    let mut given = Vec::new();
    for (map, keys) in maps {
        given.extend(keys.split_whitespace().filter(|&key| is_given(&map[key])));
    }
    (!given.is_empty()).then(|| format!("problem.yaml: not enforced: `{}`", given.join("`, `")))
}

/// DOMjudge's file has lines of `key = value`, and a value may be quoted.
fn time_of_ini(text: &str) -> Result<Option<Duration>> {
    let mut time = None;
    for line in
        text.lines().map(str::trim).filter(|it| !it.is_empty() && !it.starts_with([';', '#']))
    {
        let (key, value) = line
            .split_once('=')
            .with_context(|| format!("expected `key = value`, not `{line}`"))?;
        let value = value.split(';').next().unwrap_or_default().trim().trim_matches(['"', '\'']);
        match key.trim() {
            "timelimit" => time = amount(&Yaml::from_str(value), "`timelimit`")?,
            key if value.is_empty() || DESCRIPTIVE_INI_KEYS.contains(&key) => {}
            key => bail!("the key `{key}` is not supported"),
        }
    }
    Ok(time.map(Duration::from_secs_f64))
}
