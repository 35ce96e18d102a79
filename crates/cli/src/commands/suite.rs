//! `gridcheck gen`

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use gridcheck_harness::{Event, Jury, Search, SuiteCase, printable};
use gridcheck_runner::Supervisor;

use crate::against::{self, Catch};
use crate::args::{Gen, Layout, RunFlags};
use crate::console::{self, BOLD, Progress};
use crate::package::setup::{self, Overrides};
use crate::staging::Staging;
use crate::{Status, solution, submissions};

pub(crate) fn run(mut args: Gen) -> Result<Status> {
    args.chosen.options.include.clone_from(&args.jury.include);
    args.chosen.demand_rules(&args.jury.validator)?;
    if let Some(statement) = args.chosen.statement.as_ref().filter(|_| !args.against.is_empty()) {
        statement.warn_of_no_checker();
    }
    let (folder, answer_extension) = match args.layout {
        Layout::Flat => (args.out.clone(), "out"),
        Layout::Kattis => (args.out.join("data/secret"), "ans"),
    };
    let sources = submissions::expand(&args.against)?;
    let open = || Staging::new(&folder, answer_extension, args.cases as usize, args.force);
    // A clash is told before the wait.
    drop(open()?);
    // Until there is a program to end or a file to remove, Ctrl-C is left to end this process.
    let has_jury = [&args.jury.reference, &args.jury.validator, &args.jury.generator]
        .iter()
        .any(|it| it.is_some());
    let has_jury = has_jury || args.chosen.package.is_some();
    let unjudged = (!has_jury).then(|| generate(&args, Jury::default())).transpose()?;
    let supervisor = Supervisor::start()?;
    let mut staging = open()?;
    let (running, threads) = (&RunFlags::default(), Search::new(0, 0).threads);
    let overrides = Overrides { flags: &args.jury, checker: &None, running, threads };
    let summary = setup::equip(&mut args.chosen, overrides)
        .and_then(|()| stage(&args, &sources, unjudged, &mut staging, &supervisor));
    if supervisor.was_interrupted() {
        return Ok(super::interrupted());
    }
    let summary = summary?;
    staging.finish()?;
    note_leftovers(&folder, staging.cases);
    let (cases, problem, seed) = (staging.cases, args.chosen.problem.name(), args.seed);
    let wrote = format!("Wrote {cases} cases of {problem} to {}, seed {seed}.\n", folder.display());
    let origin = args.chosen.origin().map(|it| it + "\n").unwrap_or_default();
    console::print(&(printable(&(wrote + &origin)) + &summary))?;
    Ok(Status::NoFailingCase)
}

fn generate(args: &Gen, jury: Jury) -> Result<Vec<SuiteCase>> {
    let progress = Progress::new(args.chosen.problem.name(), args.cases.into());
    Ok(args
        .chosen
        .problem
        .suite(args.cases as usize, args.seed, jury, &|it| progress.listen(it))?)
}

/// Writes the cases aside, and returns what there is to say of them.
fn stage(
    args: &Gen,
    sources: &[PathBuf],
    generated: Option<Vec<SuiteCase>>,
    staging: &mut Staging,
    supervisor: &Supervisor,
) -> Result<String> {
    let options = solution::options(&args.chosen, &RunFlags::default());
    let panel = args.chosen.panel.clone().with_flags(&args.jury, &None, &options)?;
    let suite = generated.map_or_else(|| generate(args, panel.jury()), Ok)?;
    let progress = Progress::new(args.chosen.problem.name(), args.cases.into());
    progress.stage("writing");
    for case in suite.iter().take_while(|_| !supervisor.was_interrupted()) {
        staging.add(&case.input, case.is_answered.then_some(&case.expected))?;
    }
    drop(progress);

    let mut text = describe_suite(args, staging, &suite);
    let progress = Progress::new(args.chosen.problem.name(), sources.len() as u64);
    progress.stage("submissions");
    if !sources.is_empty() {
        text += &format!("\n{BOLD}{:<26}{:<15}Submission{BOLD:#}\n", "Caught first by", "Verdict");
    }
    for source in sources {
        let (case, verdict) = match against::catch(
            &args.chosen.problem,
            panel.jury(),
            source,
            &args.chosen.fit(&options, source),
            staging.aside(),
            args.seed,
        )? {
            Catch::By(number, verdict) => (staging.name(number), verdict.to_string()),
            Catch::Needs(example, verdict) => {
                staging.add(&example.input, example.answer())?;
                (format!("{}, added for it", staging.name(staging.cases)), verdict.to_string())
            }
            Catch::Never => ("none that could be found".to_owned(), "pass".to_owned()),
            Catch::NotBuilt(log) => {
                let first = log.lines().next().unwrap_or_default();
                console::note(&format!("{} was not run: {first}", source.display()));
                ("not run".to_owned(), "compile-error".to_owned())
            }
        };
        text += &printable(&format!("{case:<26}{verdict:<15}{}\n", source.display()));
        progress.listen(Event::Passed(1));
    }
    Ok(text)
}

fn describe_suite(args: &Gen, staging: &Staging, suite: &[SuiteCase]) -> String {
    let mut text = String::new();
    let unanswered = suite.iter().filter(|case| !case.is_answered).count();
    if unanswered > 0 {
        let why = if args.jury.reference.is_some() || args.chosen.package.is_some() {
            "the reference crashed or was too slow"
        } else {
            "there is no --reference"
        };
        text +=
            &format!("{unanswered} of them have no .{}, since {why}.\n", staging.answer_extension);
    }
    let mistakes = args.chosen.problem.mistakes();
    if !mistakes.is_empty() {
        text += &format!("\n{BOLD}{:<22}{:<7}Caught first by{BOLD:#}\n", "Mistake", "Cases");
    }
    let named = Vec::from_iter((1..).map(|number| staging.name(number)).zip(suite));
    text + &String::from_iter(mistakes.iter().map(|mistake| describe_catches(mistake.id, &named)))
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
