//! `gridcheck validate`

use anyhow::Result;
use gridcheck_harness::printable;
use gridcheck_runner::Supervisor;

use crate::args::Validate;
use crate::jury::Panel;
use crate::{Status, console};

pub(crate) fn run(args: &Validate) -> Result<Status> {
    args.chosen.demand_rules(&args.validator)?;
    args.chosen.origin().iter().for_each(|it| console::note(it));
    let supervisor = args.validator.as_ref().map(|_| Supervisor::start()).transpose()?;
    let was_interrupted = || supervisor.as_ref().is_some_and(Supervisor::was_interrupted);
    let panel = match Panel::default().with_validator(&args.validator) {
        _ if was_interrupted() => return Ok(super::interrupted()),
        panel => panel?,
    };
    let mut status = Status::NoFailingCase;
    for path in &args.files {
        match super::open(path)
            .and_then(|file| Ok(args.chosen.problem.validate(&file, panel.jury())?))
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
