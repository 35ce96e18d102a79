//! `--html`: one self-contained page. Everything from the run enters it as JSON, and the scripts
//! put that on the page only as text.

use std::path::PathBuf;

use anyhow::Result;
use gridcheck_engine::growth::{Growth, Timing};
use gridcheck_engine::location::Location;
use gridcheck_engine::writing::Existing;
use gridcheck_engine::{Doubt, Verdict};
use gridcheck_model::printable;
use serde_json::{Value, json};

use super::finding::Finding;
use super::flags::OutputFlags;
use super::{console, files};

const MAX_CHARS: usize = 200_000;
const TEMPLATE: &str = include_str!("../page/page.html");
const STYLE: &str = include_str!("../page/page.css");
/// A script for each kind of scene, then the one that starts the page.
const SCRIPTS: &str = concat!(
    include_str!("../page/tiles.js"),
    include_str!("../page/dice.js"),
    include_str!("../page/best_tile.js"),
    include_str!("../page/outputs.js"),
    include_str!("../page/source.js"),
    include_str!("../page/growth.js"),
    include_str!("../page/page.js")
);

pub(crate) fn check_destination(flags: &OutputFlags, inputs: &[PathBuf]) -> Result<()> {
    flags
        .html
        .iter()
        .try_for_each(|path| files::check_destination("html", path, &["html", "htm"], inputs))
}

pub(crate) fn write(finding: &Finding, flags: &OutputFlags) -> Result<()> {
    let Some(path) = &flags.html else { return Ok(()) };
    // With no `<` in it, no text can end the element that holds it.
    let data = data(finding)?.to_string().replace('<', "\\u003c");
    let page = TEMPLATE
        .replace("/* style */", STYLE)
        .replace("/* scripts */", SCRIPTS)
        .replace("/* data */", &data);
    files::write(path, &page, Existing::Replace)?;
    console::note(&format!("wrote {}", path.display()));
    Ok(())
}

fn data(finding: &Finding) -> Result<Value> {
    let report = &finding.report;
    let passed = report.verdict == Verdict::Pass;
    let has_crashed = report.observed == Verdict::RuntimeError;
    let example = report.example.as_ref();
    Ok(json!({
        "verdict": report.verdict.to_string(),
        "subject": finding.subject(),
        "file": finding.source.as_ref().map(|it| printable(&it.to_string_lossy())),
        "location": location(&finding.location),
        "introduction": if report.first_failure.is_none() { finding.assurance() } else { report.introduction.clone() },
        "doubts": Vec::from_iter(report.doubts.iter().map(|it| printable(&it.to_string()))),
        "unread": Vec::from_iter(report.doubts.iter().flat_map(Doubt::rules)),
        "row": finding.row,
        "usage": report.usage.map(|it| it.describe()),
        "growth": report.growth.as_ref().map(growth),
        "reasons": ([&report.reasons[..], &report.warnings].concat()),
        "input": example.map(|it| &it.input),
        "lines": report.annotated_input(),
        "expected": example.and_then(|it| it.expected.as_deref()).map(shown),
        "actual": example.filter(|_| !passed || finding.ran_program).map(|it| shown(&it.actual)),
        "isCut": matches!(report.observed, Verdict::OutputLimit | Verdict::TimeLimit | Verdict::MemoryLimit),
        "errors": if has_crashed { end_of(&report.errors) } else { shown(&report.errors) },
        "crashed": has_crashed || report.verdict == Verdict::CompileError,
        "exercised": report.exercised,
        "replay": report.replay.as_deref().map(printable),
        "command": finding.repeat_command(),
        "scene": report.scene.as_deref().map(serde_json::from_str::<Value>).transpose()?,
    }))
}

fn growth(growth: &Growth) -> Value {
    let timing = |it: &Timing| json!({ "size": printable(&it.size), "measure": it.measure, "seconds": it.time.as_secs_f64(), "isStopped": it.is_stopped });
    json!({
        "measure": growth.measure,
        "limit": growth.limit.as_secs_f64(),
        "timings": Vec::from_iter(growth.timings.iter().map(timing)),
    })
}

fn location(location: &Location) -> Option<Value> {
    let [opening, closing] = location.sentences()?;
    let fix = location.fix.as_ref();
    Some(json!({
        "opening": opening,
        "closing": closing,
        "suspects": location.suspects,
        "lines": Vec::from_iter(location.text.lines().map(printable)),
        "fix": fix.map(|it| json!({ "line": it.line, "before": printable(&it.before), "after": printable(&it.after) })),
    }))
}

/// The end of a text, where a crash is told, and how many characters are left out.
fn end_of(text: &str) -> Value {
    let start = text.char_indices().nth_back(MAX_CHARS).map_or(0, |(at, _)| at);
    json!({ "text": printable(&text[start..]), "omitted": text[..start].chars().count() })
}

/// The start of a text, and how many characters are left out.
fn shown(text: &str) -> Value {
    let start: String = text.chars().take(MAX_CHARS).collect();
    json!({ "text": printable(&start), "omitted": text[start.len()..].chars().count() })
}
