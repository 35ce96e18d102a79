//! `gridcheck validate`

use anyhow::Result;
use gridcheck_check::Plan;
use gridcheck_check::validate::Validation;
use gridcheck_model::printable;
use gridcheck_runner::Supervisor;

use crate::args::Validate;
use crate::shared::{Status, console, files};

pub(crate) fn run(args: &Validate) -> Result<Status> {
    let plan = &super::plan(args.request(), &[])?;
    plan.rules.origin.iter().for_each(|it| console::note(it));
    let _supervisor = plan.has_jury().then(Supervisor::start).transpose()?;
    super::unless_interrupted(validate_all(args, plan))
}

fn validate_all(args: &Validate, plan: &Plan) -> Result<Status> {
    let validation = Validation::new(plan, args.strict)?;
    let mut status = Status::NoFailingCase;
    for path in &args.files {
        match files::open(path).and_then(|file| validation.demand(&file)) {
            _ if Supervisor::is_interrupted() => break,
            Ok(None) => console::print(&printable(&format!("{} is legal.\n", path.display())))?,
            Ok(Some(doubt)) => {
                let rules = doubt.rules().join("\n  unread: ");
                let text = format!(
                    "{} obeys the rules that were read.\n  unread: {rules}\n",
                    path.display()
                );
                console::print(&printable(&text))?;
                status = status.max(Status::Inconclusive);
            }
            Err(reason) => {
                console::error(&format!("{reason:#}"));
                status = Status::JobNotDone;
            }
        }
    }
    Ok(status)
}
