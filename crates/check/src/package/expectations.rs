//! What `submissions.yaml` adds to the promises of the folders.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use yaml_rust2::Yaml;

use super::glob::Glob;
use super::promise::{Clause, Grade, Promise};
use super::yaml::{demand_known, is_given, pairs, read_map, words};

/// The keys that may also stand under a pattern of tests.
const CLAUSE_KEYS: &str = "permitted required score message use_for_time_limit";
const SUBMISSION_KEYS: [&str; 4] = ["language", "entrypoint", "authors", "model_solution"];

/// All that is said of one submission.
#[derive(Clone, Default)]
pub(super) struct Expectation {
    pub(super) promise: Promise,
    pub(super) language: Option<String>,
    pub(super) entrypoint: Option<String>,
}

/// One for each of these submissions, such as `accepted/a.py`.
pub(super) fn read(
    file: &Path,
    submissions: &[String],
    tests: &[String],
    is_legacy: bool,
) -> Result<Vec<Expectation>> {
    let yaml = read_map(file)?;
    let of_folder = |name: &String| {
        let folder = name.split('/').next().unwrap_or_default();
        let mut expectation = Expectation::default();
        // An entry under the folder's own name replaces its clause, where any other adds one.
        if yaml[folder].is_badvalue() {
            expectation.promise.clauses.extend(Clause::of_folder(folder, is_legacy));
        }
        if folder == "partially_accepted" {
            expectation.promise.unchecked = Some("score");
        }
        expectation
    };
    let mut all = Vec::from_iter(submissions.iter().map(of_folder));
    for (pattern, entry) in pairs(&yaml).with_context(|| file.display().to_string())? {
        let mut apply = || {
            let glob = Glob::new(pattern)?;
            let default = Clause::of_folder(pattern, is_legacy);
            let may_be_empty = default.is_some();
            let said = Expectation::of(entry, default, tests)?;
            ensure!(
                may_be_empty
                    || said.promise.clauses.is_empty()
                    || submissions.iter().any(|it| glob.covers(it)),
                "it names no submission"
            );
            for (name, expectation) in submissions.iter().zip(&mut all) {
                if glob.covers(name) {
                    expectation.add(said.clone());
                }
            }
            Ok(())
        };
        apply().with_context(|| format!("{}: under `{pattern}`", file.display()))?;
    }
    Ok(all)
}

impl Expectation {
    fn of(entry: &Yaml, default: Option<Clause>, tests: &[String]) -> Result<Self> {
        let mut promise = Promise::default();
        add_clause(&mut promise, entry, default, None)?;
        for (key, value) in pairs(entry)? {
            if SUBMISSION_KEYS.contains(&key) || CLAUSE_KEYS.split(' ').any(|it| it == key) {
                continue;
            }
            let glob = Glob::new(key).with_context(|| format!("in `{key}`"))?;
            ensure!(
                tests.iter().any(|it| glob.covers(it)),
                "the key `{key}` is not known, and names no test"
            );
            demand_known(value, &[CLAUSE_KEYS])
                .and_then(|()| add_clause(&mut promise, value, None, Some((key.to_owned(), glob))))
                .with_context(|| format!("in `{key}`"))?;
        }
        let language = words(entry, "language")?.pop();
        let entrypoint = words(entry, "entrypoint")?.pop();
        Ok(Self { promise, language, entrypoint })
    }

    fn add(&mut self, other: Self) {
        self.promise.clauses.extend(other.promise.clauses);
        self.promise.unchecked = self.promise.unchecked.or(other.promise.unchecked);
        self.language = other.language.or(self.language.take());
        self.entrypoint = other.entrypoint.or(self.entrypoint.take());
    }
}

fn add_clause(
    promise: &mut Promise,
    map: &Yaml,
    default: Option<Clause>,
    tests: Option<(String, Glob)>,
) -> Result<()> {
    if default.is_none() && !CLAUSE_KEYS.split(' ').any(|key| is_given(&map[key])) {
        return Ok(());
    }
    let mut clause = Clause { tests, ..default.unwrap_or(Clause::new(&Grade::ALL, &Grade::ALL)) };
    clause.permitted = grades(map, "permitted")?.unwrap_or(clause.permitted);
    clause.required = grades(map, "required")?.unwrap_or(clause.required);
    match &map["use_for_time_limit"] {
        Yaml::BadValue | Yaml::Null => {}
        Yaml::Boolean(is_used) => clause.bounds_time = *is_used,
        Yaml::String(bound) if bound == "lower" => clause.permitted.retain(|&it| it != Grade::Slow),
        Yaml::String(bound) if bound == "upper" => clause.required = vec![Grade::Slow],
        _ => bail!("`use_for_time_limit` must be true, false, lower or upper"),
    }
    promise.clauses.push(clause);
    let unchecked = ["score", "message"].into_iter().find(|&key| is_given(&map[key]));
    promise.unchecked = promise.unchecked.or(unchecked);
    Ok(())
}

fn grades(map: &Yaml, key: &str) -> Result<Option<Vec<Grade>>> {
    if !is_given(&map[key]) {
        return Ok(None);
    }
    let codes = words(map, key)?;
    let is_code = |code: &String| Grade::ALL.iter().any(|it| it.code() == code);
    ensure!(
        !codes.is_empty() && codes.iter().all(is_code),
        "`{key}` must be a list of AC, WA, TLE and RTE"
    );
    Ok(Some(
        Grade::ALL.into_iter().filter(|it| codes.iter().any(|code| code == it.code())).collect(),
    ))
}
