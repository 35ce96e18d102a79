//! `gridcheck check` with several sources: one table for a whole class.

use std::collections::BTreeMap;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use gridcheck_harness::{Event, Search, Verdict};
use gridcheck_runner::Supervisor;

use crate::args::Check;
use crate::console::{self, Progress};
use crate::finding::Finding;
use crate::jury::Panel;
use crate::locate::{Location, Suspect};
use crate::solution::{self, Built, Solution};
use crate::{Status, page, submissions, table};

/// Less than one solution gets, so that twenty take under a minute.
const DEFAULT_CASES: u64 = 400;
const DEFAULT_SHRINK_TIME: Duration = Duration::from_secs(8);
const DEFAULT_LOCATE_TIME: Duration = Duration::from_secs(4);

pub(super) fn run(args: &Check, supervisor: &Supervisor) -> Result<Status> {
    let results = examine(args);
    let was_interrupted = supervisor.was_interrupted();
    let results = if was_interrupted { results.unwrap_or_default() } else { results? };
    let mut errors = Vec::new();
    let mut findings = Vec::from_iter(
        results.into_iter().filter_map(|it| it.map_err(|error| errors.push(error)).ok()),
    );
    table::group(&mut findings);
    // Only now, since a case saved earlier would be given to the later submissions alone.
    findings.iter_mut().for_each(|finding| super::save(&args.chosen, finding));
    tell(args, &findings)?;
    if was_interrupted {
        return Ok(super::interrupted());
    }
    if !errors.is_empty() {
        errors.iter().for_each(|error| console::error(&format!("{error:#}")));
        return Ok(Status::JobNotDone);
    }
    let all_pass = findings.iter().all(|it| it.report.verdict == Verdict::Pass);
    Ok(if all_pass { Status::NoFailingCase } else { Status::FailingCase })
}

/// The search that each of many submissions gets, and how many of them run at once.
pub(super) fn search(args: &Check) -> Result<(Search, NonZero<usize>)> {
    let mut search = args.search(DEFAULT_CASES)?;
    search.traces = false;
    if search.shrink_runs.is_none() {
        search.shrink_time.get_or_insert(DEFAULT_SHRINK_TIME);
    }
    // Building and shrinking use one core, so the cores go to different submissions.
    let threads = std::mem::replace(&mut search.threads, NonZero::<usize>::MIN);
    Ok((search, threads))
}

fn examine(args: &Check) -> Result<Vec<Result<Finding>>> {
    let (sources, (search, threads)) = (submissions::expand(&args.sources)?, search(args)?);
    let (panel, options) = (Panel::of_check(args)?, solution::options(&args.chosen, &args.running));
    let progress = Progress::new(args.chosen.problem.name(), sources.len() as u64);
    progress.stage("submissions");
    let examine_one = |source: &PathBuf| -> Result<Finding> {
        // Every submission meets the same files, so one of them tells of those.
        let notes = |event: Event| {
            if matches!(event, Event::Note(_)) && *source == sources[0] {
                progress.listen(event);
            }
        };
        let (problem, jury, search) = (&args.chosen.problem, panel.jury(), &search);
        let options = args.chosen.fit(&options, source);
        let (report, location) = match Solution::build_submission(source, &options)? {
            Built::Ready(solution) => {
                let store = &args.chosen.store();
                let report = solution.check(problem, jury, search, Some(store), &notes)?;
                let runner = &solution.runner;
                let suspect =
                    Suspect { problem, jury, search, store, runner, path: source, report: &report };
                let time = args.locating.time(DEFAULT_LOCATE_TIME);
                let location = time.map(|time| args.locating.locate(suspect, time, &|_| {}));
                (report, location.unwrap_or_default())
            }
            Built::Refused(log) => (solution::refusal(log), Location::default()),
        };
        progress.listen(Event::Passed(1));
        let finding =
            Finding::new(args.chosen.problem.name(), Some(search.seed), report, String::new());
        Ok(Finding { source: Some(source.clone()), location, ..finding })
    };
    Ok(submissions::for_each(&sources, threads, |source| {
        examine_one(source).with_context(|| format!("cannot check {}", source.display()))
    }))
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
    if let Some(partly) = findings.iter().find(|it| table::is_unchecked_pass(it)) {
        console::note(&format!(
            "some answers were not compared. {}",
            partly.report.coverage.join(" ")
        ));
    }
    note_warnings(findings);
    args.csv.iter().try_for_each(|path| table::write_csv(path, findings))?;
    page::write(first, &args.output)
}

/// Each warning once, since those about the jury come with every submission.
pub(super) fn note_warnings(findings: &[Finding]) {
    let mut sources: BTreeMap<&str, Vec<&Path>> = BTreeMap::new();
    for finding in findings {
        for warning in &finding.report.warnings {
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
