//! `gridcheck check`: gives the workbench its job, and tells the result.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use gridcheck_check::{Code, Plan, Workbench, submissions};
use gridcheck_engine::{Event, InputFile, Verdict};
use gridcheck_runner::Supervisor;

use super::{class, package};
use crate::args::Check;
use crate::shared::console::{self, Progress};
use crate::shared::finding::Finding;
use crate::shared::{Status, files, page};

pub(crate) fn run(args: &Check) -> Result<Status> {
    if !args.watch {
        return check(args);
    }
    ensure!(!args.sources().is_empty() && !is_class(args), "--watch takes one SOURCE");
    ensure!(
        args.input.as_deref() != Some(Path::new("-")),
        "--watch cannot read standard input again; give --input a file"
    );
    let files = Vec::from_iter(args.sources().iter().chain(&args.input).cloned());
    super::watch(|| args.request(), &files, || check(args))
}

fn is_class(args: &Check) -> bool {
    args.sources().len() > 1 || args.sources().iter().any(|it| it.is_dir())
}

fn check(args: &Check) -> Result<Status> {
    let is_class = is_class(args);
    let plan = &super::plan(args.request(), if is_class { args.sources() } else { &[] })?;
    if args.input.is_none() {
        plan.what_is_missing()?.iter().for_each(|it| console::note(it));
    }
    let has_code = !args.sources().is_empty() || !args.command.is_empty();
    ensure!(
        has_code || plan.rules.package.is_some(),
        "a SOURCE is required, or `-- COMMAND...`; only a package has its own"
    );
    ensure!((has_code && !is_class) || args.input.is_none(), "--input takes one SOURCE");
    let sources = submissions::expand(args.sources(), &console::notes)?;
    check_destinations(args, plan, &sources)?;
    // Before the signals are taken over, so that Ctrl-C still ends the wait for a paste.
    let input = args.input.as_deref().map(files::open).transpose()?;

    let _supervisor = Supervisor::start()?;
    let progress = &super::progress(plan);
    let listener = &|event: Event| progress.listen(event);
    let work = || {
        if let (Some(package), false) = (&plan.rules.package, has_code) {
            return package::run(args, &Workbench::new(plan, listener)?, package, progress);
        }
        if is_class {
            let workbench = Workbench::new(plan, listener)?;
            workbench.note_unsound_references();
            return class::run(args, &workbench, &sources, progress);
        }
        let code =
            args.sources().first().map_or(Code::Command(&args.command), |it| Code::Source(it));
        let (workbench, code) = Workbench::for_one(plan, code, listener)?;
        workbench.note_unsound_references();
        check_one(args, &workbench, code, input.as_ref(), progress)
    };
    let result = work();
    progress.clear();
    super::unless_interrupted(result)
}

fn check_one(
    args: &Check,
    workbench: &Workbench,
    code: Code,
    input: Option<&InputFile>,
    progress: &Progress,
) -> Result<Status> {
    let mut job = workbench.job(code);
    job.input = input;
    let mut checked = workbench.check(&job)?;
    progress.clear();
    if let Some(obstacle) = checked.obstacle {
        return Err(obstacle);
    }
    if Supervisor::is_outdated() || Supervisor::is_interrupted() && checked.report.example.is_none()
    {
        return Ok(Status::Interrupted);
    }
    if input.is_none() {
        workbench.save(&mut checked);
    }

    let plan = workbench.plan;
    let mut finding = Finding {
        ran_program: true,
        is_piped: args.input.as_deref() == Some(Path::new("-")),
        origin: plan.rules.origin.clone(),
        ..super::finding(plan, &checked)
    };
    if input.is_some() {
        finding.seed = None;
        finding.assurance = Some(match finding.report.verdict {
            Verdict::Pass => "The program's answer to this one input is right.".to_owned(),
            _ => "The program finished, but that is no pass.".to_owned(),
        });
    }
    if finding.report.verdict == Verdict::CompileError {
        super::tell_refusal(&finding.report.errors, checked.source.as_deref());
    } else if !args.output.json {
        // The failing case does not wait for the locating.
        finding.print(&args.output)?;
    }
    finding.location = workbench.locate(&job, &checked);
    progress.clear();
    if Supervisor::is_outdated() {
        return Ok(Status::Interrupted);
    }
    if args.output.json {
        finding.print(&args.output)?;
    } else {
        console::print(&finding.location.styled(checked.source.as_deref()))?;
    }
    let status = finding.status();
    super::write_files(args, &mut [finding], true).map(|()| status)
}

fn check_destinations(args: &Check, plan: &Plan, sources: &[PathBuf]) -> Result<()> {
    let mut inputs = plan.inputs();
    inputs.extend(sources.iter().chain(&args.input).cloned());
    inputs.extend(args.command.iter().map(PathBuf::from).filter(|word| word.is_file()));
    page::check_destination(&args.output, &inputs)?;
    for (flag, path, extension) in [("csv", &args.csv, "csv"), ("evidence", &args.evidence, "json")]
    {
        path.iter()
            .try_for_each(|path| files::check_destination(flag, path, &[extension], &inputs))?;
    }
    let real = |path: &Option<PathBuf>| std::path::absolute(path.as_ref()?).ok();
    ensure!(
        real(&args.csv).is_none_or(|csv| Some(csv) != real(&args.output.html)),
        "--csv and --html name the same file"
    );
    Ok(())
}
