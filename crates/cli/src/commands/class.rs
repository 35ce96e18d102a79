//! `gridcheck check` with several sources: one table for a whole class.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::Result;
use gridcheck_check::Workbench;
use gridcheck_engine::{Doubt, Verdict};

use crate::args::Check;
use crate::shared::Status;
use crate::shared::console::{self, Progress};
use crate::shared::finding::Finding;
use crate::table;

pub(super) fn run(
    args: &Check,
    workbench: &Workbench,
    sources: &[PathBuf],
    progress: &Progress,
) -> Result<Status> {
    let results = workbench.check_class(sources);
    progress.clear();
    workbench.plan.rules.origin.iter().for_each(|it| console::note(it));
    let mut findings = Vec::new();
    let mut errors = Vec::new();
    for result in results {
        match result {
            Ok(checked) => findings.push(super::finding(workbench.plan, &checked)),
            Err(error) => errors.push(error),
        }
    }
    table::group(&mut findings);
    tell(args, &findings)?;
    super::write_files(args, &mut findings, errors.is_empty())?;
    Ok(super::status_of_table(&errors, findings.iter().map(Finding::status)))
}

fn tell(args: &Check, findings: &[Finding]) -> Result<()> {
    let Some(first) = findings.first() else { return Ok(()) };
    if args.output.json {
        findings.iter().try_for_each(|finding| finding.print(&args.output))?;
    } else {
        let passed = findings.iter().filter(|it| it.report.verdict == Verdict::Pass).count();
        console::print(&format!(
            "{}\n{passed} of {} pass. Check one file alone for more cases, and for its whole report.\nRepeat: {}\n",
            table::text(findings),
            findings.len(),
            first.repeat_command()
        ))?;
    }
    note_warnings(findings);
    Ok(())
}

/// Each warning and each doubt once, since those about the jury come with every submission.
pub(super) fn note_warnings(findings: &[Finding]) {
    let mut sources: BTreeMap<String, Vec<&Path>> = BTreeMap::new();
    for finding in findings {
        let doubts = finding.report.doubts.iter().map(Doubt::to_string);
        for warning in finding.report.warnings.iter().cloned().chain(doubts) {
            sources.entry(warning).or_default().extend(finding.source.as_deref());
        }
    }
    for (warning, sources) in sources {
        let first = sources.first().map(|it| it.display().to_string()).unwrap_or_default();
        console::note(&match sources.len() {
            ..=1 => format!("{first}: {warning}"),
            count => format!("{first} and {} more: {warning}", count - 1),
        });
    }
}
