//! `gridcheck test`: a row for each sample and saved failure, and then what went wrong.

use std::path::Path;

use anyhow::Result;
use gridcheck_check::testing::{Memory, Progress, Row, Tested};
use gridcheck_check::{Plan, Workbench, only_source};
use gridcheck_engine::{Doubt, Event, Verdict};
use gridcheck_model::printable;
use gridcheck_model::text::output::counted;
use gridcheck_model::text::shell;
use gridcheck_model::text::style::{DOUBTFUL, HEADING, paragraph};
use gridcheck_runner::Supervisor;
use serde_json::{Value, json};
use textwrap::core::display_width;

use crate::args::Test;
use crate::shared::finding::{escape_controls, status_of, style_of};
use crate::shared::{Status, console};

/// More failures than this would push the first off the screen.
const MAX_EXPLAINED: usize = 3;
const MEBIBYTE: f64 = 1_048_576.;

pub(crate) fn run(args: &Test) -> Result<Status> {
    let source = &match &args.source {
        Some(folder) if folder.is_dir() => only_source(folder)?,
        Some(source) => source.clone(),
        None => only_source(Path::new(""))?,
    };
    let mut unpassed = Vec::new();
    let mut once = || super::unless_interrupted(test(args, source, &mut unpassed));
    if args.watch {
        return super::watch(|| args.request(source), std::slice::from_ref(source), once);
    }
    once()
}

/// `unpassed` has the cases to run first, and gets those for the next run.
fn test(args: &Test, source: &Path, unpassed: &mut Vec<String>) -> Result<Status> {
    let plan = &super::plan(args.request(source), &[])?;
    let _supervisor = Supervisor::start()?;
    let bar = &super::progress(plan);
    let listener = &|event: Event| bar.listen(event);
    let mut width = 0;
    let tested =
        Workbench::test(plan, source, unpassed, listener, &mut |progress| match progress {
            _ if args.json => Ok(()),
            Progress::Begins(names) => {
                width = names.iter().map(|it| display_width(&one_line(it))).fold(4, usize::max);
                let header =
                    format!("{:width$}  {:13}  {:>8}  {:>9}", "Case", "Verdict", "Time", "Memory");
                bar.print(&format!("{HEADING}{header}{HEADING:#}\n"))
            }
            Progress::Ran(row) => bar.print(&line(row, width)),
        });
    bar.clear();
    let tested = tested?;
    if Supervisor::is_interrupted() {
        return Ok(Status::Interrupted);
    }
    match &tested.refusal {
        Some(log) => super::tell_refusal(log, Some(source)),
        None => *unpassed = tested.unpassed(),
    }
    if args.json {
        console::print(&(escape_controls(&json(plan, source, &tested).to_string()) + "\n"))?;
    } else if tested.refusal.is_none() {
        console::print(&(explanations(source, &tested) + &closing(plan, source, &tested)))?;
    }
    Ok(status_of(tested.verdict()))
}

fn one_line(name: &str) -> String {
    printable(name).replace('\n', "\\n")
}

fn verdict_of(row: &Row) -> String {
    if row.is_unanswered { "no-answer".to_owned() } else { row.report.verdict.to_string() }
}

fn line(row: &Row, width: usize) -> String {
    let name = one_line(&row.name);
    let padding = " ".repeat(width - display_width(&name));
    let style = if row.is_unanswered { DOUBTFUL } else { style_of(row.report.verdict) };
    let memory = match row.memory {
        Memory::Exactly(bytes) => format!("{:.0} MiB", bytes as f64 / MEBIBYTE),
        Memory::AtMost(bytes) => format!("<{} MiB", (bytes as f64 / MEBIBYTE).ceil()),
    };
    let (verdict, milliseconds) = (verdict_of(row), row.time.as_millis());
    format!("{name}{padding}  {style}{verdict:13}{style:#}  {milliseconds:>5} ms  {memory:>9}\n")
}

fn explanations(source: &Path, tested: &Tested) -> String {
    let mut rows =
        Vec::from_iter(tested.rows.iter().filter(|it| it.report.verdict != Verdict::Pass));
    rows.sort_by_key(|it| !it.report.verdict.is_failure());
    let mut text = String::new();
    for row in rows.iter().take(MAX_EXPLAINED) {
        let (verdict, style) = (verdict_of(row), style_of(row.report.verdict));
        text += &format!("\n{style}{verdict}{style:#}: {}\n", one_line(&row.name));
        text += &(row.report.styled_explanation() + &row.location.styled(Some(source)));
    }
    if rows.len() > MAX_EXPLAINED {
        text +=
            &format!("\n{} more did not pass; --json has them all.\n", rows.len() - MAX_EXPLAINED);
    }
    let is_of_a_row = |doubt: &Doubt| rows.iter().any(|it| it.report.doubts.contains(doubt));
    for doubt in tested.doubts().into_iter().filter(|it| !is_of_a_row(it)) {
        text += &format!("\n{}", paragraph(&printable(&doubt.to_string())));
    }
    text
}

fn closing(plan: &Plan, source: &Path, tested: &Tested) -> String {
    let share = |is_saved: bool, noun: &str| {
        let rows = || tested.rows.iter().filter(|it| it.is_saved == is_saved);
        let passed = rows().filter(|it| it.report.verdict == Verdict::Pass && !it.is_unanswered);
        let all = rows().count() as u64;
        (all > 0).then(|| format!("{} of {}", passed.count(), counted(all, noun)))
    };
    let shares = [share(false, "sample"), share(true, "saved failure")];
    let shares = Vec::from_iter(shares.into_iter().flatten());
    let (verdict, style) = (tested.verdict(), style_of(tested.verdict()));
    let shares = if shares.is_empty() { "no case".to_owned() } else { shares.join(" and ") };
    let mut text = format!("\n{style}{verdict}{style:#}: {shares} passed");
    text += &match tested.rows.iter().filter(|it| it.is_unanswered).count() {
        0 => ".\n".to_owned(),
        count => format!("; {count} finished with no answer to compare.\n"),
    };
    if verdict == Verdict::WrongAnswer && plan.may_allow_several_answers() {
        text += "If the problem allows several answers, add its statement or a checker.py.\n";
    }
    if !verdict.is_failure() {
        let source = source.to_string_lossy();
        let source = one_line(&shell::quote(&source));
        let saved =
            if tested.rows.iter().any(|it| it.is_saved) { " and saved failures" } else { "" };
        text += &format!(
            "These were only samples{saved}. `gridcheck check {source}` searches for a failing input.\n"
        );
    }
    text
}

fn json(plan: &Plan, source: &Path, tested: &Tested) -> Value {
    let row = |row: &Row| {
        let example = row.report.example.as_ref();
        let (Memory::Exactly(bytes) | Memory::AtMost(bytes)) = row.memory;
        let doubts = row.report.doubts.iter();
        json!({
            "name": row.name,
            "kind": if row.is_saved { "saved" } else { "sample" },
            "verdict": verdict_of(row),
            "doubts": Vec::from_iter(doubts.clone().map(Doubt::id)),
            "seconds": row.time.as_secs_f64(),
            "mib": bytes as f64 / MEBIBYTE,
            "mib_is_bound": matches!(row.memory, Memory::AtMost(_)),
            "input": example.map(|it| &it.input),
            "expected": example.and_then(|it| it.expected.as_ref()),
            "actual": example.map(|it| &it.actual),
            "reasons": Vec::from_iter(row.report.reasons.iter().cloned().chain(doubts.map(Doubt::to_string))),
            "suspects": row.location.suspects,
            "stderr": row.report.errors,
        })
    };
    let verdict = tested.verdict();
    let mut doubts = Vec::from_iter(tested.doubts().into_iter().map(Doubt::id));
    doubts.retain(|_| verdict == Verdict::Inconclusive);
    doubts.sort_unstable();
    doubts.dedup();
    json!({
        "format": 1,
        "problem": plan.problem().name(),
        "source": source.to_string_lossy(),
        "verdict": verdict.to_string(),
        "doubts": doubts,
        "only_samples": true,
        "rows": Vec::from_iter(tested.rows.iter().map(row)),
        "stderr": tested.refusal.as_deref().unwrap_or_default(),
    })
}
