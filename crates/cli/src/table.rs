//! The findings of a whole class, as one table for the screen and one for a spreadsheet.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::path::Path;

use anyhow::Result;
use gridcheck_engine::writing::Existing;
use gridcheck_engine::{Report, Verdict};
use gridcheck_model::printable;

use crate::columns;
use crate::shared::files;
use crate::shared::finding::{Finding, style_of};

/// A longer reason loses its last words on the screen.
const REASON_CHARS: usize = 90;

/// Puts equal faults together, the commonest first, and the doubts and the passes last.
pub(crate) fn group(findings: &mut [Finding]) {
    let fault = |it: &Finding| (it.report.verdict.to_string(), it.report.summary.clone());
    let mut alike: HashMap<_, usize> = HashMap::new();
    findings.iter().for_each(|it| *alike.entry(fault(it)).or_default() += 1);
    findings.sort_by_cached_key(|it| {
        (
            it.report.verdict == Verdict::Pass,
            it.report.verdict == Verdict::Inconclusive,
            Reverse(alike[&fault(it)]),
            fault(it),
            it.source.clone(),
        )
    });
}

fn source(finding: &Finding) -> String {
    finding.source.as_deref().map(Path::to_string_lossy).unwrap_or_default().into_owned()
}

/// The likeliest line, if there is one.
fn line(finding: &Finding) -> String {
    finding.location.suspects.first().map(usize::to_string).unwrap_or_default()
}

fn reason(finding: &Finding) -> String {
    let mut told = [&finding.report.summary].into_iter().chain(&finding.report.reasons);
    let whole = told.find(|it| !it.is_empty()).map_or("", String::as_str);
    // Beside the source's line, the number of the output's would mislead.
    let difference =
        whole.strip_prefix("The outputs first differ").and_then(|it| it.split_once(": "));
    let whole = difference.map_or(whole, |(_, values)| values.trim_end_matches('.'));
    let Some((end, _)) = whole.char_indices().nth(REASON_CHARS) else { return whole.to_owned() };
    format!("{} …", whole[..end].rsplit_once(' ').map_or(&whole[..end], |(words, _)| words))
}

/// What stands in the column of the failing case if there is none.
pub(crate) fn no_failure(report: &Report) -> String {
    match &report.reach {
        Some(reach) if report.compared > Some(0) => {
            format!("none of {}; compared {reach}", report.cases)
        }
        Some(_) => format!("none of {}, but none was compared", report.cases),
        None => format!("none of {}", report.cases),
    }
}

pub(crate) fn text(findings: &[Finding]) -> String {
    let row = |it: &Finding| {
        let case = match it.report.verdict {
            Verdict::Pass | Verdict::Inconclusive
                if it.report.example.is_none() && it.report.cases > 0 =>
            {
                no_failure(&it.report)
            }
            _ => it.report.size.clone(),
        };
        (
            [source(it), it.report.verdict.to_string(), line(it), reason(it), case],
            style_of(it.report.verdict),
        )
    };
    columns::aligned(
        ["File", "Verdict", "Line", "Reason", "Failing case"],
        findings.iter().map(row),
    )
}

pub(crate) fn write_csv(path: &Path, findings: &[Finding]) -> Result<()> {
    // The mark makes Excel read UTF-8.
    let mut csv = csv::Writer::from_writer(Vec::from("\u{feff}"));
    csv.write_record([
        "source",
        "verdict",
        "reason",
        "size",
        "cases",
        "input",
        "expected",
        "actual",
        "explanation",
        "line",
        "fix",
    ])?;
    for finding in findings {
        let report = &finding.report;
        let example = report.example.as_ref();
        let cells: [&str; 11] = [
            &source(finding),
            &report.verdict.to_string(),
            &report.summary,
            &report.size,
            &report.cases.to_string(),
            example.map_or("", |it| it.input.as_str()),
            example.and_then(|it| it.expected.as_deref()).unwrap_or(""),
            example.map_or("", |it| it.actual.as_str()),
            &[&finding.reasons()[..], &report.warnings, &report.coverage].concat().join("\n"),
            &line(finding),
            finding.location.fix.as_ref().map_or("", |it| it.after.trim_start()),
        ];
        csv.write_record(cells.map(as_text))?;
    }
    files::write(path, &String::from_utf8(csv.into_inner()?)?, Existing::Replace)
}

/// A cell that no spreadsheet takes for a formula, and that fits in one of Excel's.
fn as_text(cell: &str) -> String {
    const MAX_CHARS: usize = 32_000;
    let start = printable(&String::from_iter(cell.trim_end().chars().take(MAX_CHARS)));
    let guard = if start.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    let more = if cell.trim_end().chars().nth(MAX_CHARS).is_some() { "…" } else { "" };
    format!("{guard}{start}{more}")
}
