//! `--html`: one self-contained page. Everything from the run enters it as JSON, and the scripts
//! put that on the page only as text.

use anyhow::Result;
use gridcheck_harness::{Example, Verdict, printable};
use serde_json::{Value, json};

use crate::args::OutputFlags;
use crate::finding::Finding;
use crate::locate::Location;
use crate::{console, files};

const MAX_CHARS: usize = 200_000;
const TEMPLATE: &str = include_str!("page.html");
const STYLE: &str = include_str!("page.css");
/// A script for each kind of scene, then the one that starts the page.
const SCRIPTS: &str = concat!(
    include_str!("tiles.js"),
    include_str!("dice.js"),
    include_str!("best_tile.js"),
    include_str!("outputs.js"),
    include_str!("source.js"),
    include_str!("page.js")
);

pub(crate) fn check_destination(flags: &OutputFlags) -> Result<()> {
    flags.html.iter().try_for_each(|path| files::check_destination("html", path, &["html", "htm"]))
}

pub(crate) fn write(finding: &Finding, flags: &OutputFlags) -> Result<()> {
    let Some(path) = &flags.html else { return Ok(()) };
    // With no `<` in it, no text can end the element that holds it.
    let data = data(finding)?.to_string().replace('<', "\\u003c");
    let page = TEMPLATE
        .replace("/* style */", STYLE)
        .replace("/* scripts */", SCRIPTS)
        .replace("/* data */", &data);
    files::write_whole(path, &page, true)?;
    console::note(&format!("wrote {}", path.display()));
    Ok(())
}

fn data(finding: &Finding) -> Result<Value> {
    let report = &finding.report;
    let passed = report.verdict == Verdict::Pass;
    let example = report.example.as_ref();
    Ok(json!({
        "verdict": report.verdict.to_string(),
        "subject": finding.subject(),
        "file": finding.source.as_ref().map(|it| printable(&it.to_string_lossy())),
        "location": location(&finding.location),
        "introduction": if passed { &finding.assurance } else { &report.introduction },
        "reasons": ([&report.reasons[..], &report.warnings].concat()),
        "input": example.map(|it| &it.input),
        "lines": report.annotated_input(),
        "expected": example.and_then(Example::answer).map(shown),
        "actual": example.filter(|_| !passed || finding.ran_program).map(|it| shown(&it.actual)),
        "isCut": matches!(report.verdict, Verdict::OutputLimit | Verdict::TimeLimit | Verdict::MemoryLimit),
        "errors": if report.verdict == Verdict::RuntimeError { end_of(&report.errors) } else { shown(&report.errors) },
        "crashed": matches!(report.verdict, Verdict::RuntimeError | Verdict::CompileError),
        "exercised": report.exercised,
        "command": finding.repeat_command(),
        "scene": report.scene.as_deref().map(serde_json::from_str::<Value>).transpose()?,
    }))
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
