//! `gridcheck validate`

use anyhow::Result;
use gridcheck_harness::{Problem, printable};
use gridcheck_runner::Supervisor;

use crate::args::{JuryFlags, Validate};
use crate::jury::Panel;
use crate::{Status, console};

pub(crate) fn run(mut args: Validate) -> Result<Status> {
    args.chosen.options.include.clone_from(&args.include);
    args.chosen.demand_rules(&args.validator)?;
    args.chosen.origin().iter().for_each(|it| console::note(it));
    let supervisor = args.validator.as_ref().map(|_| Supervisor::start()).transpose()?;
    let was_interrupted = || supervisor.as_ref().is_some_and(Supervisor::was_interrupted);
    let flags = JuryFlags { validator: args.validator.clone(), ..JuryFlags::default() };
    let panel = match Panel::of_flags(&flags, &None, &args.chosen.options) {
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
