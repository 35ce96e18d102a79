//! `gridcheck check` of a package with no source: holds each submission to its folder's verdict.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use gridcheck_harness::{Event, Report, Search, Verdict, printable};
use gridcheck_runner::Supervisor;
use serde_json::json;

use super::class;
use crate::args::Check;
use crate::console::{self, BAD, BOLD, GOOD, Progress};
use crate::finding::Finding;
use crate::package::setup::{self, Setup, TIME_MARGIN};
use crate::package::{Package, Promise, Submission, running};
use crate::problem::Chosen;
use crate::solution::{self, Built, Solution};
use crate::{Status, columns, page, submissions, table};

/// What became of one submission.
struct Row {
    submission: Submission,
    /// The smallest test that shows its verdict.
    test: Option<PathBuf>,
    finding: Finding,
    /// Whether it is accepted, and its answer was judged by just one other.
    is_one_against_one: bool,
}

impl Row {
    /// What the setter should know, unless all is as the folder says.
    fn complaint(&self) -> Option<&'static str> {
        let (promise, verdict) = (self.submission.promise, self.finding.report.verdict);
        Some(match (promise, &self.test) {
            _ if verdict == Verdict::CompileError => "does not compile",
            (Promise::Accepted, _) if verdict == Verdict::Pass => return None,
            (Promise::Accepted, Some(_)) => "fails a test",
            _ if self.is_one_against_one => {
                "disagrees with the other accepted submission, so one of the two is wrong"
            }
            (Promise::Accepted, None) => "passes the tests, but can be broken",
            (_, Some(_)) if promise.is_kept_by(verdict) => return None,
            (_, Some(_)) => "fails, but not as its folder says",
            (_, None) if verdict == Verdict::Pass => {
                "passes the tests, and no failing case was found"
            }
            (_, None) => "passes the tests, but not this case",
        })
    }

    fn has_case_to_add(&self) -> bool {
        self.test.is_none() && self.finding.report.example.is_some()
    }
}

pub(super) fn run(
    mut args: Check,
    package: Arc<Package>,
    supervisor: &Supervisor,
) -> Result<Status> {
    let examined = examine(&mut args, package);
    let (setup, results) = match examined {
        Err(_) if supervisor.was_interrupted() => return Ok(super::interrupted()),
        examined => examined?,
    };
    let (mut errors, skipped) =
        (Vec::new(), results.iter().filter(|it| matches!(it, Ok(None))).count());
    // Checking nothing must not look like a pass.
    ensure!(skipped < results.len(), "the package has no submission that can be run");
    let rows = results.into_iter().filter_map(|it| it.map_err(|error| errors.push(error)).ok()?);
    let mut rows = Vec::from_iter(rows);
    for row in rows.iter_mut().filter(|it| it.has_case_to_add()) {
        if let Some(example) =
            row.finding.report.example.as_mut().filter(|_| row.is_one_against_one)
        {
            example.forget_answer();
        }
        super::save(&args.chosen, &mut row.finding);
    }
    let all_is_well = rows.iter().all(|it| it.complaint().is_none());
    tell(&args, &setup, rows, skipped)?;
    if supervisor.was_interrupted() {
        return Ok(super::interrupted());
    }
    errors.iter().for_each(|error| console::error(&format!("{error:#}")));
    Ok(match errors.is_empty() {
        false => Status::JobNotDone,
        true if all_is_well => Status::NoFailingCase,
        true => Status::FailingCase,
    })
}

type Results = Vec<Result<Option<Row>>>;

fn examine(args: &mut Check, package: Arc<Package>) -> Result<(Setup, Results)> {
    let (submissions, (chosen, overrides)) = (package.submissions(false)?, args.overrides()?);
    let setup = Setup::new(chosen, package, &submissions, overrides)?;
    let (args, (search, threads)) = (&*args, class::search(args)?);
    let progress = Progress::new(args.chosen.problem.name(), submissions.len() as u64);
    progress.stage("submissions");
    let results = submissions::for_each(&submissions, threads, |submission| {
        let judged = judge(args, &setup, submission, &search);
        progress.listen(Event::Passed(1));
        let judged = judged.with_context(|| format!("cannot check {}", submission.name))?;
        Ok(judged.map(|(test, report)| {
            let problem = args.chosen.problem.name();
            let mut finding = Finding::new(problem, Some(search.seed), report, String::new());
            finding.source = Some(submission.source.clone());
            let others = args.chosen.panel.for_judging(&submission.source);
            let is_one_against_one = submission.promise == Promise::Accepted
                && (finding.report.verdict, &test) == (Verdict::WrongAnswer, &None)
                && args.jury.reference.is_none()
                && others.jury().seconds[0].is_none();
            Row { submission: submission.clone(), test, finding, is_one_against_one }
        }))
    });
    Ok((setup, results))
}

type Judged = (Option<PathBuf>, Report);

/// Runs the tests, and searches further if they show no failure. `None` if it cannot be run.
fn judge(
    args: &Check,
    setup: &Setup,
    submission: &Submission,
    search: &Search,
) -> Result<Option<Judged>> {
    let Submission { source, promise, .. } = submission;
    let limit = setup.limits.of(source);
    let is_slow = promise.is_kept_by(Verdict::TimeLimit) || args.running.time_limit.is_some();
    let measured = setup.accepted.iter().find(|it| it.submission.source == *source);
    if *promise == Promise::Accepted && measured.is_none() {
        return Ok(None);
    }
    let is_in_time = measured.is_none_or(|it| it.slowest <= limit);
    let mut options = setup::options_of_submission(&args.chosen, &args.running);
    options.time = Some(if is_slow || !is_in_time { limit } else { limit * TIME_MARGIN });
    let solution = match running::build(submission, &options)? {
        Some(Built::Ready(solution)) => solution,
        Some(Built::Refused(log)) => return Ok(Some((None, solution::refusal(log)))),
        None => return Ok(None),
    };
    if !(is_in_time && measured.is_some_and(|it| it.report.verdict == Verdict::Pass))
        && let Some(failed) = failing_test(args, &solution, *promise, search)?
    {
        return Ok(Some(failed));
    }
    let (problem, panel) = (&args.chosen.problem, args.chosen.panel.for_judging(source));
    let mut search = search.clone();
    let tests = std::mem::take(&mut search.tests).len() as u64;
    // With no reference there is no checker either, and so no use for an answer from a file.
    let has_reference = panel.jury().reference.is_some();
    search.from.take_if(|_| !has_reference);
    let store = has_reference.then(|| args.chosen.store());
    let mut report = match search.cases == 0 && search.from.is_none() {
        true => Report::new(Verdict::Pass),
        false => solution.check(problem, panel.jury(), &search, store.as_deref(), &|_| {})?,
    };
    report.cases += tests;
    report.first_failure = report.first_failure.map(|it| it + tests);
    Ok(Some((None, report)))
}

/// The smallest test that gives the promised verdict, or else the smallest that fails at all.
fn failing_test(
    args: &Check,
    solution: &Solution,
    promise: Promise,
    search: &Search,
) -> Result<Option<Judged>> {
    let (mut rest, mut smallest) = (&search.tests[..], None);
    while !rest.is_empty() {
        let mut of_tests = running::search_of(rest);
        // To shrink a slow run takes long, and says little that its folder does not.
        if matches!(promise, Promise::Accepted | Promise::WrongAnswer) {
            (of_tests.shrink_time, of_tests.shrink_runs) = (search.shrink_time, search.shrink_runs);
        }
        let Chosen { problem, panel, .. } = &args.chosen;
        let report = solution.check(problem, panel.jury(), &of_tests, None, &|_| {})?;
        let Some(at) = report.first_failure.map(|it| it as usize - 1) else { break };
        let (verdict, failed) = (report.verdict, (Some(rest[at].clone()), report));
        if promise.is_kept_by(verdict) || !promise.tolerates(verdict) {
            return Ok(Some(failed));
        }
        smallest.get_or_insert(failed);
        rest = &rest[at + 1..];
    }
    Ok(smallest)
}

fn bytes(test: &Path) -> u64 {
    test.metadata().map_or(0, |file| file.len())
}

fn tell(args: &Check, setup: &Setup, mut rows: Vec<Row>, skipped: usize) -> Result<()> {
    if args.output.json {
        for row in &mut rows {
            row.finding.in_package = Some(json!({
                "submission": row.submission.name,
                "as_promised": row.complaint().is_none(),
                "test": row.test.as_ref().map(|it| setup.package.name_of_test(it)),
                "test_bytes": row.test.as_deref().map(bytes),
            }));
            row.finding.print(&args.output)?;
        }
    } else {
        console::print(&text(setup, &rows, skipped))?;
    }
    rows.sort_by_key(|it| (!it.has_case_to_add(), it.complaint().is_none()));
    let findings = Vec::from_iter(rows.into_iter().map(|it| it.finding));
    class::note_warnings(&findings);
    args.csv.iter().try_for_each(|path| table::write_csv(path, &findings))?;
    findings.first().map_or(Ok(()), |first| page::write(first, &args.output))
}

fn text(setup: &Setup, rows: &[Row], skipped: usize) -> String {
    let cells = |Row { submission, test, finding: Finding { report, .. }, .. }: &Row| {
        let named = |it: &PathBuf| format!("{} ({} B)", setup.package.name_of_test(it), bytes(it));
        let case = match &report.example {
            Some(example) => format!("{} B", example.input.len()),
            None if report.verdict == Verdict::Pass => table::no_failure(report),
            None => String::new(),
        };
        let test = test.as_ref().map_or("none".to_owned(), named);
        [submission.name.clone(), report.verdict.to_string(), test, case]
    };
    let styles = rows.iter().map(|it| if it.complaint().is_none() { GOOD } else { BAD });
    let header = ["Submission", "Verdict", "Smallest failing test", "Failing case"];
    let mut text = columns::aligned(header, rows.iter().map(cells).zip(styles));

    for (row, complaint) in rows.iter().filter_map(|it| Some((it, it.complaint()?))) {
        let Finding { report, saved, .. } = &row.finding;
        text += &format!("\n{BOLD}{} {complaint}.{BOLD:#}\n", printable(&row.submission.name));
        text += &match report.verdict {
            Verdict::Pass => String::new(),
            Verdict::CompileError => printable(&solution::start_of(&report.errors)) + "\n",
            _ => report.styled_explanation(),
        };
        let advice = |it: &PathBuf| format!("Saved as {}, to add to the tests.\n", it.display());
        text.extend(saved.iter().map(|it| printable(&advice(it))));
    }
    let kept = rows.iter().filter(|it| it.complaint().is_none()).count();
    let [usual, python] = [setup.limits.usual, setup.limits.python].map(|it| it.as_secs_f64());
    let python = if python > usual { format!(", or {python} s for Python") } else { String::new() };
    let skipped =
        if skipped > 0 { format!(", and {skipped} could not be run") } else { String::new() };
    let repeat = rows.first().map(|it| it.finding.repeat_command()).unwrap_or_default();
    text + &format!(
        "\n{kept} of {} do as their folders say{skipped}. The time limit is {usual} s{python}.\nRepeat: {repeat}\n",
        rows.len()
    )
}
