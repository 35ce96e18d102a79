//! `gridcheck check`: builds a solution, searches for an input that it fails, and tells the result.

use std::path::Path;
use std::time::Duration;

use anyhow::{Result, ensure};
use gridcheck_harness::{Event, InputFile, Report, Search, Verdict, printable};
use gridcheck_runner::Supervisor;

use super::class;
use crate::args::Check;
use crate::console::{self, Progress};
use crate::finding::Finding;
use crate::jury::Panel;
use crate::locate::{self, Location, Suspect};
use crate::package::setup;
use crate::solution::{self, Built, Code, Solution};
use crate::{Status, files, page, sanitizers, table};

pub(crate) fn run(mut args: Check) -> Result<Status> {
    args.chosen.options.include.clone_from(&args.jury.include);
    let has_code = !args.sources.is_empty() || !args.command.is_empty();
    ensure!(
        has_code || args.chosen.package.is_some(),
        "a SOURCE is required, or `-- COMMAND...`; only a package has its own"
    );
    args.chosen.demand_rules(&args.jury.validator)?;
    if let (Some(statement), None) = (&args.chosen.statement, &args.checker) {
        statement.warn_of_no_checker();
    }
    page::check_destination(&args.output)?;
    args.csv.iter().try_for_each(|path| files::check_destination("csv", path, &["csv"]))?;
    let is_class = args.sources.len() > 1 || args.sources.iter().any(|it| it.is_dir());
    ensure!((has_code && !is_class) || args.input.is_none(), "--input takes one SOURCE");
    // Before the signals are taken over, so that Ctrl-C still ends the wait for a paste.
    let input = args.input.as_deref().map(super::open).transpose()?;
    let supervisor = Supervisor::start()?;
    if let Some(package) = args.chosen.package.clone().filter(|_| !has_code) {
        return super::package::run(args, package, &supervisor);
    }
    let (chosen, overrides) = args.overrides()?;
    match setup::equip(chosen, overrides) {
        _ if supervisor.was_interrupted() => return Ok(super::interrupted()),
        equipped => equipped?,
    }
    let args = &args;
    if is_class {
        args.chosen.origin().iter().for_each(|it| console::note(it));
        return class::run(args, &supervisor);
    }
    let status = match find(args, input.as_ref()) {
        Ok((finding, built)) if finding.report.example.is_some() => tell(args, finding, built)?,
        _ if supervisor.was_interrupted() => Status::Interrupted,
        found => found.and_then(|(finding, built)| tell(args, finding, built))?,
    };
    Ok(if supervisor.was_interrupted() { super::interrupted() } else { status })
}

/// What a search used, which locating needs again.
struct Checked {
    solution: Box<Solution>,
    panel: Panel,
    search: Search,
}

fn find(args: &Check, input: Option<&InputFile>) -> Result<(Finding, Option<Checked>)> {
    let search = args.search(args.chosen.problem.default_cases())?;
    let progress = Progress::new(args.chosen.problem.name(), input.map_or(search.cases, |_| 1));
    if let Some(time) = search.patience.filter(|_| input.is_none()) {
        progress.run_for(time);
    }
    progress.stage("building");
    let source = args.sources.first();
    let code = source.map_or(Code::Command(&args.command), |it| Code::Source(it));
    let options = solution::options(&args.chosen, &args.running);
    let options = source.map_or(options.clone(), |it| args.chosen.fit(&options, it));
    let (report, built) = match Solution::build(code, &options)? {
        Built::Ready(solution) => {
            let panel = Panel::of_check(args)?;
            progress.stage("");
            let (problem, listener) = (&args.chosen.problem, |event: Event| progress.listen(event));
            let report = match input {
                Some(file) => problem.check_input(&*solution, panel.jury(), file, &listener)?,
                None => {
                    let (jury, store) = (panel.jury(), args.chosen.store());
                    let mut report =
                        solution.check(problem, jury, &search, Some(&store), &listener)?;
                    if let (Verdict::Pass, Some(source)) = (report.verdict, source) {
                        progress.stage("sanitizers");
                        sanitizers::follow_up(
                            &mut report,
                            (&solution, source),
                            (problem, jury, &search),
                        )?;
                    }
                    report
                }
            };
            (report, Some((solution, panel)))
        }
        Built::Refused(log) => (solution::refusal(log), None),
    };
    let (assurance, seed) = match (input, report.unanswered) {
        (None, _) => (assurance(&report), Some(search.seed)),
        (Some(_), 0) => ("The program's answer to this one input is right.".to_owned(), None),
        (Some(_), _) if built.as_ref().is_some_and(|it| it.1.jury().reference.is_some()) => (
            "The program finished, but the reference gave no answer to hold it to.".to_owned(),
            None,
        ),
        (Some(_), _) => (
            "The program finished, but there is no answer to hold it to; --reference gives one."
                .to_owned(),
            None,
        ),
    };
    let is_piped = args.input.as_deref() == Some(Path::new("-"));
    let finding = Finding {
        source: source.cloned(),
        ran_program: true,
        is_piped,
        origin: args.chosen.origin(),
        ..Finding::new(args.chosen.problem.name(), seed, report, assurance)
    };
    Ok((finding, built.map(|(solution, panel)| Checked { solution, panel, search })))
}

fn assurance(report: &Report) -> String {
    let mut assurance = "No failing input was found. That is evidence, not proof.".to_owned();
    for sentences in &report.coverage {
        assurance += &format!("\n{}", textwrap::fill(&printable(sentences), 80));
    }
    if report.is_out_of_time {
        assurance += "\nThe default time for the search ran out; --cases N runs all N.";
    }
    assurance
}

fn tell(args: &Check, mut finding: Finding, checked: Option<Checked>) -> Result<Status> {
    if args.input.is_none() {
        super::save(&args.chosen, &mut finding);
    }
    if finding.report.verdict == Verdict::CompileError {
        // Like every job that could not be done, it is told on standard error.
        console::error(&format!(
            "the program does not compile\n{}",
            solution::start_of(&finding.report.errors)
        ));
    } else if !args.output.json {
        // The failing case does not wait for the locating.
        finding.print(&args.output)?;
    }
    finding.location = checked.and_then(|it| locate(args, &finding, &it)).unwrap_or_default();
    if args.output.json {
        finding.print(&args.output)?;
    } else {
        console::print(&finding.location.styled())?;
    }
    args.csv.iter().try_for_each(|path| table::write_csv(path, std::slice::from_ref(&finding)))?;
    page::write(&finding, &args.output).map(|()| finding.status())
}

fn locate(args: &Check, finding: &Finding, checked: &Checked) -> Option<Location> {
    let time = args.locating.time(locate::DEFAULT_TIME)?;
    let time = if args.input.is_some() { Duration::ZERO } else { time };
    let suspect = Suspect {
        problem: &args.chosen.problem,
        jury: checked.panel.jury(),
        search: &checked.search,
        store: &args.chosen.store(),
        runner: &checked.solution.runner,
        path: finding.source.as_deref()?,
        report: &finding.report,
    };
    finding.report.example.as_ref()?;
    let progress = Progress::timer("locating; Ctrl-C skips it", time);
    Some(args.locating.locate(suspect, time, &|stage| progress.stage(stage)))
}
