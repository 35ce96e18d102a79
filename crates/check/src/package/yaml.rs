//! The reading of a package's YAML.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use gridcheck_engine::InputFile;
use yaml_rust2::{Yaml, YamlLoader};

/// A file that is missing or empty has no keys.
pub(crate) fn read_map(path: &Path) -> Result<Yaml> {
    if !path.is_file() {
        return Ok(Yaml::Null);
    }
    let documents = YamlLoader::load_from_str(&InputFile::open(path)?.text()?);
    let mut documents = documents.with_context(|| format!("{} is not YAML", path.display()))?;
    // A line of `---` at the end starts an empty document.
    documents.retain(is_given);
    ensure!(
        documents.len() < 2,
        "{}: a line of `---` parts it into several documents",
        path.display()
    );
    match documents.pop() {
        Some(map @ Yaml::Hash(_)) => Ok(map),
        None => Ok(Yaml::Null),
        Some(_) => bail!("{}: expected lines of `key: value`", path.display()),
    }
}

pub(crate) fn is_given(value: &Yaml) -> bool {
    !value.is_badvalue() && !value.is_null()
}

/// The keys of a map with their values, in the file's order.
pub(crate) fn pairs(map: &Yaml) -> Result<Vec<(&str, &Yaml)>> {
    ensure!(map.is_hash() || !is_given(map), "expected lines of `key: value`");
    let mut pairs = Vec::new();
    for (key, value) in map.as_hash().into_iter().flatten() {
        pairs.push((key.as_str().with_context(|| format!("the key {key:?} is no word"))?, value));
    }
    Ok(pairs)
}

/// Fails on a key that is in none of these lists of words. It may be a misspelling of one that
/// decides a verdict.
pub(crate) fn demand_known(map: &Yaml, lists: &[&str]) -> Result<()> {
    for (key, _) in pairs(map)? {
        let is_known = lists.iter().flat_map(|it| it.split_whitespace()).any(|it| it == key);
        ensure!(is_known, "the key `{key}` is not known; correct or remove it");
    }
    Ok(())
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

pub(crate) fn amount(value: &Yaml, name: &str) -> Result<Option<f64>> {
    match value.as_f64().or(value.as_i64().map(|it| it as f64)) {
        None if value.is_badvalue() || value.is_null() => Ok(None),
        Some(amount) if amount > 0. && amount <= 1e6 => Ok(Some(amount)),
        _ => bail!("{name} must be a number above 0, and up to a million"),
    }
}
