//! A problem's metadata.yaml, and the limits and languages that follow from it.

use std::collections::HashMap;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use gridcheck_runner::Options;
use yaml_rust2::Yaml;

use crate::package::yaml;
use crate::submissions::name_of;

pub(super) const FILE: &str = "metadata.yaml";
const KEYS: &str =
    "title externalLink authors timeLimitMs memoryLimitMb isSpecialJudge outputOnly codes";

/// What testcase-ac assumes where a limit is not stated.
const USUAL_TIME: Duration = Duration::from_secs(2);
const USUAL_MIB: u64 = 256;
/// Below this, a process's own libraries would decide the verdict.
const LEAST_MIB: u64 = 16;
/// What is added to the memory limit for a language with a runtime. Baekjoon's allowance then doubles
/// the sum for an interpreter or the JVM, which makes this 128 MiB.
const RUNTIME_MIB: u64 = 64;
/// The languages that need no more than the usual compiler of their files.
const PLAIN_TAGS: [&str; 8] =
    ["cpp23", "python3", "java", "nodejs", "golang", "kotlin", "rust2021", "csharp"];

pub(crate) struct Metadata {
    pub(super) title: Option<String>,
    pub(crate) time: Option<Duration>,
    pub(crate) mib: Option<u64>,
    /// Whether several outputs may be right.
    pub(super) is_special: bool,
    pub(crate) is_output_only: bool,
    /// The dialects that some files are pinned to, by their names.
    dialects: HashMap<String, Dialect>,
}

enum Dialect {
    PyPy,
    Standard(&'static str),
}

impl Metadata {
    pub(super) fn read(folder: &Path, notes: &mut Vec<String>) -> Result<Self> {
        let path = folder.join(FILE);
        let metadata = Self::of(&yaml::read_map(&path)?);
        let mut metadata = metadata.with_context(|| format!("cannot use {}", path.display()))?;
        if let Some(mib) = metadata.mib.filter(|&it| it < LEAST_MIB) {
            notes.push(format!(
                "the memory limit of {mib} MiB is too small to measure, so it is {LEAST_MIB} MiB here"
            ));
            metadata.mib = Some(LEAST_MIB);
        }
        Ok(metadata)
    }

    fn of(map: &Yaml) -> Result<Self> {
        yaml::demand_known(map, &[KEYS])?;
        // A limit of 0 stands for one that is not known.
        let limit = |key: &str| match &map[key] {
            Yaml::Integer(0) => Ok(None),
            value => yaml::amount(value, key),
        };
        let is_set = |key: &str| match &map[key] {
            value if !yaml::is_given(value) => Ok(false),
            value => value.as_bool().with_context(|| format!("{key} must be true or false")),
        };
        let mut dialects = HashMap::new();
        for (file, tag) in yaml::pairs(&map["codes"]).context("in `codes`")? {
            let dialect = match tag.as_str().unwrap_or_default() {
                "pypy3" => Dialect::PyPy,
                "cpp14" => Dialect::Standard("-std=gnu++14"),
                "cpp17" => Dialect::Standard("-std=gnu++17"),
                "cpp20" => Dialect::Standard("-std=gnu++20"),
                "c99" => Dialect::Standard("-std=gnu99"),
                "c11" => Dialect::Standard("-std=gnu11"),
                tag if PLAIN_TAGS.contains(&tag) => continue,
                tag => bail!("`codes` gives {file} the language `{tag}`, which is not known"),
            };
            dialects.insert(file.to_owned(), dialect);
        }
        Ok(Self {
            title: map["title"].as_str().map(str::to_owned),
            time: limit("timeLimitMs")?.map(|it| Duration::from_secs_f64(it / 1000.)),
            mib: limit("memoryLimitMb")?.map(|it| it.ceil() as u64),
            is_special: is_set("isSpecialJudge")?,
            is_output_only: is_set("outputOnly")?,
            dialects,
        })
    }

    pub(crate) fn options(&self) -> Options {
        Options::new(self.time.unwrap_or(USUAL_TIME), self.mib.unwrap_or(USUAL_MIB) << 20)
    }

    /// Gives a program the memory that the judge adds for its runtime. With no source, it is a command.
    pub(crate) fn allow_for_runtime(&self, source: Option<&Path>, options: &mut Options) {
        let ending = source.and_then(Path::extension).and_then(|it| it.to_str());
        if matches!(ending, None | Some("py" | "java" | "kt" | "js" | "cjs" | "mjs" | "go")) {
            options.set_judge_memory((self.mib.unwrap_or(USUAL_MIB) + RUNTIME_MIB) << 20);
        }
    }

    /// Sets the dialect that one of the folder's files is pinned to, if it is.
    pub(crate) fn pin(&self, source: &Path, options: &mut Options) {
        match self.dialects.get(&*name_of(source)) {
            Some(Dialect::PyPy) => options.compiler = Some("pypy3".into()),
            Some(Dialect::Standard(flag)) => {
                options.flags = Some(vec!["-O2".to_owned(), (*flag).to_owned()]);
            }
            None => {}
        }
    }
}
