//! The settings of a description: the judge, its limits, and how it compares outputs.

use std::time::Duration;

use crate::error::{Result, SourceError};
use crate::schema::Span;
use gridcheck_model::{Comparison, Site};

pub(super) const NAMES: [&str; 4] = ["time", "memory", "compare", "site"];
const SITES: [(&str, Site); 4] = [
    ("atcoder", Site::AtCoder),
    ("baekjoon", Site::Baekjoon),
    ("codeforces", Site::Codeforces),
    ("kattis", Site::Kattis),
];

#[derive(Debug)]
pub(crate) struct Settings {
    pub(crate) time: Duration,
    pub(crate) memory: u64,
    pub(crate) comparison: Comparison,
    pub(crate) site: Site,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            time: Duration::from_secs(2),
            memory: 512 << 20,
            comparison: Comparison::Tokens,
            site: Site::Baekjoon,
        }
    }
}

impl Settings {
    /// Parses one setting. `name` is one of [`NAMES`].
    pub(super) fn set(&mut self, name: &str, value: &str, span: &Span) -> Result<()> {
        const SECONDS: &[(&str, f64)] =
            &[("ms", 1e-3), ("s", 1.), ("sec", 1.), ("second", 1.), ("seconds", 1.), ("초", 1.)];
        const MEBIBYTES: &[(&str, f64)] = &[("mb", 1.), ("mib", 1.), ("gb", 1024.), ("gib", 1024.)];
        let invalid =
            |hint: &str| SourceError::new(span, format!("`{name}` cannot be `{value}`"), hint);
        if name == "time" {
            let hint = "expected a time such as `2 s` or `500 ms`, of at most an hour";
            let seconds = amount(value, SECONDS, 1e-3, 3600.).ok_or_else(|| invalid(hint))?;
            self.time = Duration::from_secs_f64(seconds);
        } else if name == "memory" {
            let hint = "expected a size such as `512 MB` or `1 GB`, of at most 1024 GB";
            let mebibytes = amount(value, MEBIBYTES, 1., 1048576.).ok_or_else(|| invalid(hint))?;
            self.memory = (mebibytes * 1048576.) as u64;
        } else if name == "site" {
            let hint = "expected `atcoder`, `baekjoon`, `codeforces` or `kattis`";
            let known = SITES.iter().find(|(name, _)| name.eq_ignore_ascii_case(value));
            self.site = known.ok_or_else(|| invalid(hint))?.1;
        } else {
            let hint =
                "expected `tokens`, `any-case`, `lines`, or `float` and an error such as `1e-6`";
            self.comparison = comparison(value).ok_or_else(|| invalid(hint))?;
        }
        Ok(())
    }
}

/// Parses a number and a unit, and checks the scaled result against its limits.
fn amount(text: &str, units: &[(&str, f64)], least: f64, most: f64) -> Option<f64> {
    let (number, unit) = text.split_at(text.find(char::is_alphabetic)?);
    let (_, scale) = units.iter().find(|(name, _)| name.eq_ignore_ascii_case(unit))?;
    let amount = number.trim().parse::<f64>().ok()? * scale;
    (least..=most).contains(&amount).then_some(amount)
}

fn comparison(text: &str) -> Option<Comparison> {
    match text.split_whitespace().collect::<Vec<_>>()[..] {
        ["tokens"] => Some(Comparison::Tokens),
        ["any-case"] => Some(Comparison::AnyCase),
        ["lines"] => Some(Comparison::Lines),
        ["float", error] => {
            let error: f64 = error.replace('−', "-").replace("10^", "1e").parse().ok()?;
            (0.0..=1.0).contains(&error).then_some(Comparison::Float(error))
        }
        _ => None,
    }
}
