//! What other tools have left beside a source: its samples, and what they learnt of its judge.
//!
//! | Tool | Samples | Also |
//! | --- | --- | --- |
//! | oj | `test/NAME.in` and `.out` | |
//! | acc | The same in `tests/`, or where `contest.acc.json` says | The site |
//! | atcoder-tools | `in_N.txt` and `out_N.txt`, or as `metadata.json` says | The site, the time, a tolerance |
//! | cph | `.cph/.SOURCE_HASH.prob` | The site, the time, the memory, a checker |

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, anyhow, bail, ensure};
use gridcheck_engine::InputFile;
use gridcheck_model::text::encoding::decode;
use gridcheck_model::{Comparison, KattisFlags, Site};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::names::only_of_first;
use super::samples::Patterns;
use super::{entries_of, folder_of};
use crate::given::Fixed;

const SAMPLE_FOLDERS: [&str; 3] = ["test", "tests", "samples"];
const ACC: &str = "contest.acc.json";
const METADATA: &str = "metadata.json";
const SITES: [(&str, Site); 5] = [
    ("acmicpc.net", Site::Baekjoon),
    ("atcoder.jp", Site::AtCoder),
    ("codeforces.com", Site::Codeforces),
    ("codetree.ai", Site::Codetree),
    ("kattis.com", Site::Kattis),
];

/// `None` stands for what no tool has recorded.
#[derive(Default)]
pub(super) struct Recorded {
    pub(super) site: Option<Site>,
    pub(super) time: Option<Duration>,
    pub(super) memory: Option<u64>,
    pub(super) comparison: Option<Comparison>,
    pub(super) checker: Option<PathBuf>,
    /// The samples that cph keeps for this very source.
    pub(super) own_samples: Vec<Fixed>,
    /// Where the samples of the whole folder may be.
    pub(super) patterns: Vec<Patterns>,
}

impl Recorded {
    pub(super) fn read(source: &Path) -> Result<Self> {
        let folder = folder_of(source);
        let entries = entries_of(folder).unwrap_or_default();
        let mut patterns = Vec::new();
        for name in SAMPLE_FOLDERS {
            let is_named =
                |it: &&PathBuf| it.file_name().is_some_and(|it| it.eq_ignore_ascii_case(name));
            patterns.extend(entries.iter().filter(is_named).map(|it| Patterns::in_folder(it)));
        }
        let mut recorded = Self { patterns, ..Self::default() };
        recorded.add_acc(folder)?;
        recorded.add_atcoder_tools(folder)?;
        recorded.add_cph(source)?;
        Ok(recorded)
    }

    /// The files and the folders of samples that [`Self::read`] depends on, whether or not they exist.
    pub(super) fn places(source: &Path) -> Vec<PathBuf> {
        let folder = folder_of(source);
        let mut places = cph_files(source);
        places.extend([".cph", METADATA].map(|name| folder.join(name)));
        places.extend(acc_file(folder));
        for patterns in Self::read(source).map(|it| it.patterns).unwrap_or_default() {
            places.extend(patterns.files());
            let own = folder_of(&patterns.input);
            places.extend((own != folder).then(|| own.to_owned()));
        }
        places
    }

    fn add_acc(&mut self, folder: &Path) -> Result<()> {
        #[derive(Deserialize)]
        struct Contest {
            tasks: Vec<Task>,
        }
        #[derive(Deserialize)]
        struct Task {
            url: String,
            directory: Option<Directory>,
        }
        #[derive(Deserialize)]
        struct Directory {
            path: PathBuf,
            testdir: Option<PathBuf>,
        }

        let Some(path) = acc_file(folder) else { return Ok(()) };
        let real = folder.join(".").canonicalize()?;
        for Task { url, directory } in json::<Contest>(&path)?.tasks {
            let Some(directory) = directory else { continue };
            if path
                .with_file_name("")
                .join(directory.path)
                .canonicalize()
                .is_ok_and(|it| it == real)
            {
                self.site = site_of(&url);
                let patterns = directory.testdir.map(|it| Patterns::in_folder(&folder.join(it)));
                self.patterns.extend(patterns.filter(|it| !self.patterns.contains(it)));
            }
        }
        Ok(())
    }

    fn add_atcoder_tools(&mut self, folder: &Path) -> Result<()> {
        #[derive(Deserialize)]
        struct Metadata {
            sample_in_pattern: String,
            sample_out_pattern: String,
            timeout_ms: Option<f64>,
            judge: Option<Judge>,
        }
        #[derive(Deserialize)]
        #[serde(tag = "judge_type", rename_all = "snake_case")]
        enum Judge {
            Normal,
            Decimal { error_type: ErrorType, diff: f64 },
        }
        #[derive(Deserialize)]
        #[serde(rename_all = "snake_case")]
        enum ErrorType {
            Absolute,
            Relative,
            AbsoluteOrRelative,
        }

        let patterns = |input: &str, answer: &str| Patterns {
            input: folder.join(input),
            answers: vec![folder.join(answer)],
        };
        let path = folder.join(METADATA);
        // Other programs write files of this name too.
        let is_its_own = |bytes: Vec<u8>| {
            ["\"code_filename\"", "\"sample_in_pattern\""]
                .iter()
                .any(|it| decode(&bytes).contains(it))
        };
        if !fs::read(&path).is_ok_and(is_its_own) {
            self.patterns.push(patterns("in_*.txt", "out_*.txt"));
            return Ok(());
        }
        let metadata: Metadata = json(&path)?;
        let named = patterns(&metadata.sample_in_pattern, &metadata.sample_out_pattern);
        self.patterns.retain(|it| it.input != named.input);
        self.patterns.push(named);
        self.site = Some(Site::AtCoder);
        self.time = time(metadata.timeout_ms, "timeout_ms", &path)?;
        self.comparison = Some(match metadata.judge {
            None | Some(Judge::Normal) => Comparison::Tokens,
            Some(Judge::Decimal { error_type, diff }) => {
                let flag = match error_type {
                    ErrorType::Absolute => "float_absolute_tolerance",
                    ErrorType::Relative => "float_relative_tolerance",
                    ErrorType::AbsoluteOrRelative => "float_tolerance",
                };
                let flags = KattisFlags::parse(
                    &[flag, &diff.to_string(), "case_sensitive"].map(String::from),
                );
                Comparison::Kattis(
                    flags.map_err(|_| anyhow!("{}: `diff` is negative", path.display()))?,
                )
            }
        });
        Ok(())
    }

    fn add_cph(&mut self, source: &Path) -> Result<()> {
        let mut problems = Vec::new();
        for path in cph_files(source) {
            problems.push((json::<CphProblem>(&path)?, path));
        }
        // A folder that was moved keeps the file of its earlier place beside the new one.
        let real = source.canonicalize()?;
        let is_here = |it: &CphProblem| it.src_path.canonicalize().is_ok_and(|it| it == real);
        let here = problems.iter().filter(|(it, _)| is_here(it)).map(|(_, path)| path).collect();
        let all = problems.iter().map(|(_, path)| path).collect();
        let chosen = only_of_first(&[here, all], "the file of cph", "Remove the outdated one.")?;
        let Some((problem, path)) = problems.into_iter().find(|it| Some(&it.1) == chosen.as_ref())
        else {
            return Ok(());
        };
        ensure!(
            !problem.interactive,
            "{} is of an interactive problem, and gridcheck cannot play the judge's part",
            path.display()
        );
        for (number, CphTest { input, output }) in (1..).zip(&problem.tests) {
            // cph adds a test with both boxes blank, for the user to fill in.
            let answer = Some(output.as_str()).filter(|it| !it.trim().is_empty());
            if answer.is_some() || !input.trim().is_empty() {
                self.own_samples.push(Fixed::sample(format!("cph test {number}"), input, answer));
            }
        }
        if let Some(named) =
            problem.custom_checker_path.as_deref().map(str::trim).filter(|it| !it.is_empty())
        {
            let moved = source.with_file_name(named.rsplit(['/', '\\']).next().unwrap_or(named));
            let named = folder_of(source).join(named);
            self.checker = Some(if !named.is_file() && moved.is_file() { moved } else { named });
        }
        // A problem that was not fetched from a judge has only placeholders for these.
        if !problem.local {
            self.site = site_of(&problem.url).or(self.site);
            self.time = time(problem.time_limit, "timeLimit", &path)?.or(self.time);
            let mebibytes = within(problem.memory_limit, 1_048_576., "memoryLimit", &path)?;
            self.memory = mebibytes.map(|it| (it * 1_048_576.) as u64);
        }
        Ok(())
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct CphProblem {
    tests: Vec<CphTest>,
    #[serde(default)]
    url: String,
    #[serde(default)]
    src_path: PathBuf,
    #[serde(default)]
    interactive: bool,
    #[serde(default)]
    local: bool,
    time_limit: Option<f64>,
    memory_limit: Option<f64>,
    custom_checker_path: Option<String>,
}

#[derive(Deserialize)]
struct CphTest {
    input: String,
    output: String,
}

fn cph_files(source: &Path) -> Vec<PathBuf> {
    let start = format!(".{}_", source.file_name().unwrap_or_default().display());
    let is_its_own = |name: &str| {
        let hash = name.strip_prefix(&start).and_then(|it| it.strip_suffix(".prob"));
        hash.is_some_and(|it| !it.contains('.'))
    };
    let entries = fs::read_dir(source.with_file_name(".cph")).into_iter().flatten().flatten();
    let entries = entries.filter(|it| is_its_own(&it.file_name().to_string_lossy()));
    let mut paths = Vec::from_iter(entries.map(|it| it.path()));
    paths.sort();
    paths
}

fn acc_file(folder: &Path) -> Option<PathBuf> {
    let real = folder.join(".").canonicalize().ok()?;
    real.ancestors().map(|it| it.join(ACC)).find(|it| it.is_file())
}

fn json<T: DeserializeOwned>(path: &Path) -> Result<T> {
    serde_json::from_str(&InputFile::open(path)?.text()?).map_err(|error| {
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(&*message, |it| it.0);
        anyhow!("{}:{}:{}: {cause}", path.display(), error.line(), error.column())
    })
}

fn site_of(url: &str) -> Option<Site> {
    let host = format!(".{}", url.split_once("://")?.1.split('/').next()?);
    SITES.iter().find(|(domain, _)| host.ends_with(&format!(".{domain}"))).map(|it| it.1)
}

fn time(milliseconds: Option<f64>, key: &str, path: &Path) -> Result<Option<Duration>> {
    let milliseconds = within(milliseconds, 3_600_000., key, path)?;
    Ok(milliseconds.map(|it| Duration::from_secs_f64(it / 1000.)))
}

/// A limit of 0 is one that the tool could not read from the page.
fn within(limit: Option<f64>, most: f64, key: &str, path: &Path) -> Result<Option<f64>> {
    match limit {
        None | Some(0.) => Ok(None),
        Some(limit) if (1.0..=most).contains(&limit) => Ok(Some(limit)),
        Some(limit) => {
            bail!("{}: `{key}` is {limit}, and must be from 1 to {most}", path.display())
        }
    }
}
