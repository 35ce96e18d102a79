//! `gridcheck check` of a package with no source: one table of its submissions.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use gridcheck_check::package::{Package, Row, Standing};
use gridcheck_check::{Checked, Workbench, start_of};
use gridcheck_engine::Verdict;
use gridcheck_model::printable;
use gridcheck_model::text::style::{DOUBTFUL, HEADING, RIGHT, WRONG};
use serde_json::json;

use super::class;
use crate::args::Check;
use crate::shared::Status;
use crate::shared::console::{self, Progress};
use crate::shared::finding::Finding;
use crate::{columns, table};

pub(super) fn run(
    args: &Check,
    workbench: &Workbench,
    package: &Package,
    progress: &Progress,
) -> Result<Status> {
    let results = workbench.audit(package)?;
    progress.clear();
    let mut rows = Vec::new();
    let mut errors = Vec::new();
    let mut skipped = 0;
    for result in results {
        match result {
            Ok(Some(row)) => rows.push(row),
            Ok(None) => skipped += 1,
            Err(error) => errors.push(error),
        }
    }
    // Checking nothing must not look like a pass.
    ensure!(rows.len() + errors.len() > 0, "the package has no submission that can be run");

    let finding = |row: &Row| Finding {
        in_package: Some(json!({
            "submission": row.submission.name,
            "as_promised": row.complaint().is_none(),
            "complaint": row.complaint(),
            "test": row.test.as_ref().map(|it| package.name_of_test(it)),
            "test_bytes": row.test.as_deref().map(bytes),
        })),
        ..super::finding(workbench.plan, &row.checked)
    };
    if args.output.json {
        rows.iter().try_for_each(|row| finding(row).print(&args.output))?;
    } else {
        let repeat = rows.first().map(|row| finding(row).repeat_command()).unwrap_or_default();
        console::print(&format!(
            "{}\nRepeat: {repeat}\n",
            text(workbench, package, &rows, skipped)
        ))?;
    }
    rows.sort_by_key(|it| (!it.has_case_to_add(), it.complaint().is_none()));
    let mut findings = Vec::from_iter(rows.iter().map(finding));
    class::note_warnings(&findings);
    super::write_files(args, &mut findings, errors.is_empty())?;
    let status = |row: &Row| match row.standing {
        Standing::Kept => Status::NoFailingCase,
        Standing::InDoubt(_) => Status::Inconclusive,
        Standing::Broken(_) => Status::FailingCase,
    };
    Ok(super::status_of_table(&errors, rows.iter().map(status)))
}

fn bytes(test: &Path) -> u64 {
    test.metadata().map_or(0, |file| file.len())
}

fn text(workbench: &Workbench, package: &Package, rows: &[Row], skipped: usize) -> String {
    let cells = |Row { submission, test, checked: Checked { report, .. }, standing }: &Row| {
        let named = |it: &PathBuf| format!("{} ({} B)", package.name_of_test(it), bytes(it));
        let case = match &report.example {
            Some(example) => format!("{} B", example.input.len()),
            None if report.verdict == Verdict::CompileError => String::new(),
            // The tests were compared, even if no further case was.
            None if report.compared.unwrap_or(0) == 0 => format!("none of {}", report.cases),
            None => table::no_failure(report),
        };
        let test = test.as_ref().map_or("none".to_owned(), named);
        let (promise, style) = match standing {
            Standing::Kept => ("kept", RIGHT),
            Standing::InDoubt(_) => ("in doubt", DOUBTFUL),
            Standing::Broken(_) => ("BROKEN", WRONG),
        };
        (
            [submission.name.clone(), report.verdict.to_string(), promise.to_owned(), test, case],
            style,
        )
    };
    let header = ["Submission", "Verdict", "Promise", "Smallest failing test", "Failing case"];
    let mut text = columns::aligned(header, rows.iter().map(cells));

    for (row, complaint) in rows.iter().filter_map(|it| Some((it, it.complaint()?))) {
        let Checked { report, saved, .. } = &row.checked;
        text +=
            &format!("\n{HEADING}{} {complaint}.{HEADING:#}\n", printable(&row.submission.name));
        text += &match report.verdict {
            Verdict::Pass => String::new(),
            Verdict::CompileError => printable(&start_of(&report.errors)) + "\n",
            _ => report.styled_explanation(),
        };
        let purpose = if report.verdict == Verdict::Inconclusive {
            "with no answer"
        } else {
            "to add to the tests"
        };
        let advice = |it: &PathBuf| format!("Saved as {}, {purpose}.\n", it.display());
        text.extend(saved.iter().map(|it| printable(&advice(it))));
    }
    let kept = rows.iter().filter(|it| it.complaint().is_none()).count();
    text += &format!("\n{kept} of {} do as their folders say", rows.len());
    let doubted = rows.iter().filter(|it| matches!(it.standing, Standing::InDoubt(_))).count();
    if doubted > 0 {
        text += &format!(", with {doubted} in doubt");
    }
    if skipped > 0 {
        text += &format!(", and {skipped} could not be run");
    }
    if let Some(limits) = workbench.setup.as_ref().map(|it| it.limits) {
        text += &format!(". The time limit is {} s", limits.usual.as_secs_f64());
        if limits.python > limits.usual {
            text += &format!(", or {} s for Python", limits.python.as_secs_f64());
        }
    }
    text + "."
}
