//! `gridcheck validate`

use anyhow::{Result, ensure};
use gridcheck_harness::{Jury, Problem, printable};
use gridcheck_runner::Supervisor;

use crate::args::{JuryFlags, Validate};
use crate::jury::Panel;
use crate::problem::Chosen;
use crate::{Status, console};

pub(crate) fn run(mut args: Validate) -> Result<Status> {
    args.chosen.options.include.clone_from(&args.include);
    args.chosen.demand_rules(&args.validator)?;
    args.chosen.origin().iter().for_each(|it| console::note(it));
    let Chosen { package, options, .. } = &args.chosen;
    let has_validator =
        args.validator.is_some() || package.as_ref().is_some_and(|it| !it.validators.is_empty());
    ensure!(
        has_validator || args.strict || args.chosen.problem.can_generate(Jury::default()),
        "`{}` has no description, so only --validator or --strict can refuse a file",
        args.chosen.problem.name()
    );
    let supervisor = has_validator.then(Supervisor::start).transpose()?;
    let was_interrupted = || supervisor.as_ref().is_some_and(Supervisor::was_interrupted);
    let flags = JuryFlags { validator: args.validator.clone(), ..JuryFlags::default() };
    let panel = Panel::default().with_flags(&flags, &None, options).and_then(|panel| {
        package.iter().try_fold(panel, |panel, package| panel.with_validators_of(package, options))
    });
    let panel = match panel {
        _ if was_interrupted() => return Ok(super::interrupted()),
        panel => panel?,
    };
    let validate = if args.strict { Problem::validate_strictly } else { Problem::validate };
    let mut status = Status::NoFailingCase;
    for path in &args.files {
        match super::open(path)
            .and_then(|file| Ok(validate(&args.chosen.problem, &file, panel.jury())?))
        {
            _ if was_interrupted() => return Ok(super::interrupted()),
            Ok(()) => console::print(&printable(&format!("{} is legal.\n", path.display())))?,
            Err(reason) => {
                console::error(&format!("{reason:#}"));
                status = Status::JobNotDone;
            }
        }
    }
    Ok(status)
}
