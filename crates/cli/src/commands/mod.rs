//! One module for each command but `compare` and `inspect`, which are in `shared`.

pub(crate) mod check;
mod class;
pub(crate) mod describe;
pub(crate) mod list;
mod package;
pub(crate) mod scaffold;
pub(crate) mod solve;
pub(crate) mod suite;
pub(crate) mod test;
pub(crate) mod validate;

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::CommandFactory;
use gridcheck_check::{Checked, Config, Plan, Request, place_of_refusal, start_of, waiting};
use gridcheck_runner::Supervisor;

use crate::args::Check;
use crate::shared::console::{self, Progress};
use crate::shared::finding::Finding;
use crate::shared::{Status, page};
use crate::table;

pub(crate) fn completions(shell: clap_complete::Shell) -> Result<Status> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut crate::args::Cli::command(), "gridcheck", &mut script);
    console::print(&String::from_utf8_lossy(&script))?;
    Ok(Status::NoFailingCase)
}

/// Makes the plan with `gridcheck.toml`, and says what was found. `class` has the arguments that
/// name other people's programs.
fn plan(mut request: Request, class: &[PathBuf]) -> Result<Plan> {
    request.config = Config::find(&request, class, &console::notes)?;
    let plan = Plan::new(request)?;
    plan.rules.notes.iter().for_each(|it| console::note(it));
    plan.found.iter().flat_map(|it| &it.notes).for_each(|it| console::note(it));
    Ok(plan)
}

/// Does the job after each save, whatever became of it the last time. `files` are those that the
/// request does not name.
fn watch(
    request: impl Fn() -> Request + Send,
    files: &[PathBuf],
    mut job: impl FnMut() -> Result<Status>,
) -> Result<Status> {
    let configured = move || {
        let mut request = request();
        request.config = Config::find(&request, &[], &|_| {}).unwrap_or_default();
        request
    };
    gridcheck_check::watch::watch(configured, files, || {
        match job() {
            // Nobody reads the results any more.
            _ if console::is_closed() => anyhow::bail!("standard output is closed"),
            Err(error) => console::error(&format!("{error:#}")),
            Ok(_) => {}
        }
        if Supervisor::is_outdated() {
            console::note("a file was saved, so that run is dropped\n");
        } else if !Supervisor::is_interrupted() {
            console::note("waiting for a save; Ctrl-C ends the watch\n");
        }
        Ok(())
    })?;
    Ok(Status::Interrupted)
}

/// Like every job that could not be done, a source that does not compile is told on standard error.
fn tell_refusal(log: &str, source: Option<&Path>) {
    let place = source.and_then(|it| place_of_refusal(log, it)).map(|it| format!("\n{it}"));
    console::error(&format!(
        "the program does not compile\n{}{}",
        start_of(log),
        place.unwrap_or_default()
    ));
}

/// Once Ctrl-C has come, that is the result, whatever became of the work.
fn unless_interrupted(result: Result<Status>) -> Result<Status> {
    if Supervisor::is_interrupted() {
        if !Supervisor::is_outdated() {
            console::error("interrupted");
        }
        return Ok(Status::Interrupted);
    }
    result
}

fn progress(plan: &Plan) -> Progress {
    Progress::new(plan.problem().name(), waiting::remark)
}

fn finding(plan: &Plan, checked: &Checked) -> Finding {
    let seed = Some(plan.request.search.seed);
    Finding {
        source: checked.source.clone(),
        saved: checked.saved.clone(),
        location: checked.location.clone(),
        ..Finding::new(plan.problem().name(), seed, checked.report.clone(), None)
    }
}

/// Tells each error in turn, and gives the status of a table that has these rows.
fn status_of_table(errors: &[anyhow::Error], rows: impl Iterator<Item = Status>) -> Status {
    if Supervisor::is_interrupted() {
        return Status::Interrupted;
    }
    errors.iter().for_each(|error| console::error(&format!("{error:#}")));
    // One that does not compile is a row like any other.
    let worst = rows.max().unwrap_or(Status::NoFailingCase).min(Status::FailingCase);
    if errors.is_empty() { worst } else { Status::JobNotDone }
}

/// Writes the CSV of all the findings, and the page of the first. If the job was not finished, no
/// earlier file is replaced.
fn write_files(args: &Check, findings: &mut [Finding], is_finished: bool) -> Result<()> {
    let may_write = |path: &PathBuf| {
        let is_kept = path.is_file() && (!is_finished || Supervisor::is_interrupted());
        if is_kept {
            console::note(&format!(
                "{} is left as it was, since the job was not finished",
                path.display()
            ));
        }
        !is_kept
    };
    let rows = findings.len();
    let Some(first) = findings.first_mut() else { return Ok(()) };
    first.row = (rows > 1).then(|| format!("This is one row of {rows}; the table has the others."));
    if let Some(path) = args.csv.as_ref().filter(|path| may_write(path)) {
        table::write_csv(path, findings)?;
    }
    if args.output.html.as_ref().is_some_and(may_write) {
        page::write(&findings[0], &args.output)?;
    }
    Ok(())
}
