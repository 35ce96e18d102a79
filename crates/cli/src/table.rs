//! The findings of a whole class, as one table for the screen and one for a spreadsheet.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::path::Path;

use anyhow::Result;
use gridcheck_harness::{Example, Verdict, printable};
use textwrap::core::display_width;

use crate::console::{BAD, BOLD, GOOD};
use crate::files::write_whole;
use crate::finding::Finding;

/// A longer reason loses its last words on the screen.
const REASON_CHARS: usize = 90;

/// Puts equal faults together, the commonest first and the passes last.
pub(crate) fn group(findings: &mut [Finding]) {
    let fault = |it: &Finding| (it.report.verdict.to_string(), it.report.summary.clone());
    let mut alike: HashMap<_, usize> = HashMap::new();
    findings.iter().for_each(|it| *alike.entry(fault(it)).or_default() += 1);
    findings.sort_by_cached_key(|it| {
        (
            it.report.verdict == Verdict::Pass,
            Reverse(alike[&fault(it)]),
            fault(it),
            it.source.clone(),
        )
    });
}

/// A pass in which some cases only showed that the program does not crash.
pub(crate) fn is_unchecked_pass(finding: &Finding) -> bool {
    finding.report.verdict == Verdict::Pass && finding.report.unanswered > 0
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

pub(crate) fn text(findings: &[Finding]) -> String {
    let cells = |it: &Finding| {
        let case = match it.report.verdict {
            _ if is_unchecked_pass(it) => {
                format!("none of {}, but {} had no answer", it.report.cases, it.report.unanswered)
            }
            Verdict::Pass => format!("none of {}", it.report.cases),
            _ => it.report.size.clone(),
        };
        [source(it), it.report.verdict.to_string(), line(it), reason(it), case]
            .map(|it| printable(&it).replace('\n', "\\n"))
    };
    let rows = Vec::from_iter(findings.iter().map(cells));
    let header = ["File", "Verdict", "Line", "Reason", "Failing case"].map(str::to_owned);
    let width = |col: usize| {
        rows.iter().chain([&header]).map(|it| display_width(&it[col])).max().unwrap_or(0)
    };
    let widths = [0, 1, 2, 3, 4].map(width);
    let padded = |row: &[String; 5]| {
        [0, 1, 2, 3, 4]
            .map(|col| row[col].clone() + &" ".repeat(widths[col] - display_width(&row[col])))
    };

    let mut text = format!("{BOLD}{}{BOLD:#}\n", padded(&header).join("  ").trim_end());
    for (row, finding) in rows.iter().zip(findings) {
        let style = if finding.report.verdict == Verdict::Pass { GOOD } else { BAD };
        let [file, verdict, line, reason, _] = padded(row);
        text +=
            format!("{file}  {style}{verdict}{style:#}  {line}  {reason}  {}", row[4]).trim_end();
        text += "\n";
    }
    text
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
        let (report, example) = (&finding.report, finding.report.example.as_ref());
        let cells: [&str; 11] = [
            &source(finding),
            &report.verdict.to_string(),
            &report.summary,
            &report.size,
            &report.cases.to_string(),
            example.map_or("", |it| it.input.as_str()),
            example.and_then(Example::answer).unwrap_or(""),
            example.map_or("", |it| it.actual.as_str()),
            &[&report.reasons[..], &report.warnings, &report.coverage].concat().join("\n"),
            &line(finding),
            finding.location.fix.as_ref().map_or("", |it| it.after.trim_start()),
        ];
        csv.write_record(cells.map(as_text))?;
    }
    write_whole(path, &String::from_utf8(csv.into_inner()?)?, true)
}

/// A cell that no spreadsheet takes for a formula, and that fits in one of Excel's.
fn as_text(cell: &str) -> String {
    const MAX_CHARS: usize = 32_000;
    let start = printable(&String::from_iter(cell.trim_end().chars().take(MAX_CHARS)));
    let guard = if start.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    let more = if cell.trim_end().chars().nth(MAX_CHARS).is_some() { "…" } else { "" };
    format!("{guard}{start}{more}")
}
