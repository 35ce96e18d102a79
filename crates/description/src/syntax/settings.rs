//! The settings of a description: the judge, its limits, and how it compares outputs.

use std::time::Duration;

use crate::error::{Result, SourceError};
use crate::schema::Span;
use gridcheck_model::{Comparison, KattisFlags, Site};

pub(super) const NAMES: [&str; 6] = ["time", "memory", "compare", "site", "answers", "impossible"];
const SITES: [(&str, Site); 4] = [
    ("atcoder", Site::AtCoder),
    ("baekjoon", Site::Baekjoon),
    ("codeforces", Site::Codeforces),
    ("kattis", Site::Kattis),
];

/// `None` stands for a setting that the description leaves out.
#[derive(Debug, Default)]
pub(crate) struct Settings {
    pub(crate) time: Option<Duration>,
    pub(crate) memory: Option<u64>,
    pub(crate) site: Option<Site>,
    pub(crate) comparison: Option<Comparison>,
    pub(crate) has_several_answers: bool,
    pub(crate) impossible: Option<String>,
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
            self.time = Some(Duration::from_secs_f64(seconds));
        } else if name == "memory" {
            let hint = "expected a size such as `512 MB` or `1 GB`, of at most 1024 GB";
            let mebibytes = amount(value, MEBIBYTES, 1., 1048576.).ok_or_else(|| invalid(hint))?;
            self.memory = Some((mebibytes * 1048576.) as u64);
        } else if name == "site" {
            let hint = "expected `atcoder`, `baekjoon`, `codeforces` or `kattis`";
            let known = SITES.iter().find(|(name, _)| name.eq_ignore_ascii_case(value));
            self.site = Some(known.ok_or_else(|| invalid(hint))?.1);
        } else if name == "answers" {
            self.has_several_answers = match value {
                "one" => false,
                "several" => true,
                _ => return Err(invalid("expected `one` or `several`")),
            };
        } else if name == "impossible" {
            let word = value.trim_matches('"').trim();
            if word.is_empty() {
                return Err(invalid(
                    "expected what is printed if there is no solution, such as `-1`",
                ));
            }
            self.impossible = Some(word.to_owned());
        } else {
            let hint = "expected `tokens`, `any-case`, `lines`, or `float` and an error such as `1e-6`, \
                which `absolute` or `relative` and then `any-case` may follow";
            self.comparison = Some(comparison(value).ok_or_else(|| invalid(hint))?);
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
        ["float", error, ref options @ ..] => {
            let error: f64 = error.replace('−', "-").replace("10^", "1e").parse().ok()?;
            (0.0..=1.0).contains(&error).then(|| tolerance(error, options))?
        }
        _ => None,
    }
}

fn tolerance(error: f64, options: &[&str]) -> Option<Comparison> {
    let (kind, is_any_case) = match options {
        [] => return Some(Comparison::Float(error)),
        [kind @ .., "any-case"] => (kind, true),
        kind => (kind, false),
    };
    // Kattis's flags can already say each of these.
    let flag = match kind {
        [] => "float_tolerance",
        ["absolute"] => "float_absolute_tolerance",
        ["relative"] => "float_relative_tolerance",
        _ => return None,
    };
    let mut flags = vec![flag.to_owned(), error.to_string()];
    if !is_any_case {
        flags.push("case_sensitive".to_owned());
    }
    KattisFlags::parse(&flags).ok().map(Comparison::Kattis)
}
