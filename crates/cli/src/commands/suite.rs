//! `gridcheck gen`

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use gridcheck_check::against::Catch;
use gridcheck_check::suite::SuiteCase;
use gridcheck_check::{Plan, Workbench, submissions};
use gridcheck_engine::{Event, Extent};
use gridcheck_model::printable;
use gridcheck_model::text::style::HEADING;
use gridcheck_runner::Supervisor;

use crate::args::{Gen, Layout};
use crate::shared::Status;
use crate::shared::console::{self, Progress};
use crate::staging::Staging;

pub(crate) fn run(args: &Gen) -> Result<Status> {
    let plan = &super::plan(args.request(), &args.against)?;
    super::unless_interrupted(write_suite(args, plan))
}

fn write_suite(args: &Gen, plan: &Plan) -> Result<Status> {
    let (folder, answer_extension) = match args.layout {
        Layout::Flat => (args.out.clone(), "out"),
        Layout::Kattis => (args.out.join("data/secret"), "ans"),
    };
    let sources = submissions::expand(&args.against, &console::notes)?;
    let inputs = [plan.inputs(), sources.clone()].concat();
    let open = || Staging::new(&folder, answer_extension, args.cases as usize, args.force, &inputs);
    // A clash is told before the wait.
    drop(open()?);

    // Until there is a program to end or a file to remove, Ctrl-C is left to end this process.
    let supervisor = plan.has_jury().then(Supervisor::start).transpose()?;
    let progress = &super::progress(plan);
    let listener = &|event: Event| progress.listen(event);
    let workbench = Workbench::new(plan, listener)?;
    workbench.note_unsound_references();
    let suite = workbench.suite(args.cases as usize)?;
    let _supervisor = supervisor.map_or_else(Supervisor::start, Ok)?;

    let mut staging = open()?;
    progress.listen(Event::Stage("writing", Extent::Unknown));
    for case in suite.iter().take_while(|_| !Supervisor::is_interrupted()) {
        staging.add(&case.input, case.expected.as_deref())?;
    }
    let summary = describe_suite(plan, &staging, &suite)
        + &catch_all(&workbench, &sources, &mut staging, progress)?;
    progress.clear();
    if Supervisor::is_interrupted() {
        return Ok(Status::Interrupted);
    }
    staging.finish()?;
    note_leftovers(&folder, staging.cases);
    let wrote = format!(
        "Wrote {} cases of {} to {}, seed {}.\n",
        staging.cases,
        plan.problem().name(),
        folder.display(),
        args.seed
    );
    let origin = plan.rules.origin.as_ref().map(|it| format!("{it}\n")).unwrap_or_default();
    console::print(&(printable(&(wrote + &origin)) + &summary))?;
    Ok(Status::NoFailingCase)
}

/// Adds a case for each submission that the suite misses, and returns a table of what catches each.
fn catch_all(
    workbench: &Workbench,
    sources: &[PathBuf],
    staging: &mut Staging,
    progress: &Progress,
) -> Result<String> {
    if sources.is_empty() {
        return Ok(String::new());
    }
    workbench.note_if_unconfined();
    progress.listen(Event::Stage("submissions", Extent::Count(sources.len() as u64)));
    let mut text =
        format!("\n{HEADING}{:<26}{:<15}Submission{HEADING:#}\n", "Caught first by", "Verdict");
    for source in sources {
        let (case, verdict) = match workbench.catch(source, sources, staging.aside())? {
            Catch::By(number, verdict) => (staging.name(number), verdict.to_string()),
            Catch::Needs(example, verdict) => {
                staging.add(&example.input, example.expected.as_deref())?;
                (format!("{}, added for it", staging.name(staging.cases)), verdict.to_string())
            }
            Catch::Never(verdict) => ("none that could be found".to_owned(), verdict.to_string()),
            Catch::NotBuilt(log, verdict) => {
                let first = log.lines().next().unwrap_or_default();
                console::note(&format!("{} was not run: {first}", source.display()));
                ("not run".to_owned(), verdict.to_string())
            }
        };
        text += &printable(&format!("{case:<26}{verdict:<15}{}\n", source.display()));
        progress.listen(Event::Passed(1));
    }
    Ok(text)
}

fn describe_suite(plan: &Plan, staging: &Staging, suite: &[SuiteCase]) -> String {
    let mut text = String::new();
    let unanswered = suite.iter().filter(|case| case.expected.is_none()).count();
    if unanswered > 0 {
        let why = if plan.has_reference() {
            "the reference crashed or was too slow"
        } else {
            "there is no --reference"
        };
        text +=
            &format!("{unanswered} of them have no .{}, since {why}.\n", staging.answer_extension);
    }
    let hypotheses =
        plan.problem().domain().catalogue().map(|it| it.hypotheses()).unwrap_or_default();
    let mut mistakes = Vec::from_iter(hypotheses.iter().map(|it| it.mistake.id));
    mistakes.dedup();
    if !mistakes.is_empty() {
        text += &format!("\n{HEADING}{:<22}{:<7}Caught first by{HEADING:#}\n", "Mistake", "Cases");
    }
    let named = Vec::from_iter((1..).map(|number| staging.name(number)).zip(suite));
    text + &String::from_iter(mistakes.iter().map(|id| describe_catches(id, &named)))
}

/// Whatever runs the folder will run these too.
fn note_leftovers(folder: &Path, written: usize) {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let inputs = paths.filter(|path| path.extension().is_some_and(|it| it == "in")).count();
    if inputs > written {
        let others = inputs - written;
        console::note(&format!(
            "{} also holds {others} other .in files, left as they were",
            folder.display()
        ));
    }
}

/// How many cases catch the mistake, and the first that does in each direction.
fn describe_catches(id: &str, suite: &[(String, &SuiteCase)]) -> String {
    let catching: Vec<_> = suite.iter().filter(|(_, case)| case.catches.contains(&id)).collect();
    let mut firsts = catching.clone();
    firsts.sort_by_key(|(_, case)| case.direction);
    firsts.dedup_by_key(|(_, case)| case.direction);
    let named = firsts
        .iter()
        .map(|(name, case)| case.direction.map_or(name.clone(), |way| format!("{name} ({way})")));
    let firsts = if catching.is_empty() {
        "none: ask for more --cases".to_owned()
    } else {
        Vec::from_iter(named).join(", ")
    };
    format!("{id:<22}{:<7}{firsts}\n", catching.len())
}
