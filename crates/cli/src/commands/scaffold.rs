//! `gridcheck scaffold`

use anyhow::{Result, ensure};
use gridcheck_check::Request;
use gridcheck_check::scaffold::Part;
use gridcheck_engine::writing::Existing;

use crate::args::{JuryPart, Scaffold};
use crate::shared::{Status, console, files};

pub(crate) fn run(args: &Scaffold) -> Result<Status> {
    if let Some(out) = &args.out {
        let name = out.display();
        ensure!(out.symlink_metadata().is_err(), "{name} exists, and a scaffold replaces no file");
        let is_python = out.extension().is_some_and(|it| it == "py");
        ensure!(is_python, "a scaffold is in Python, so the name {name} must end in .py");
    }
    let text = super::plan(Request::new(&args.problem, 0), &[])?.scaffold(match args.part {
        JuryPart::Reference => Part::Reference,
        JuryPart::Checker => Part::Checker,
        JuryPart::Validator => Part::Validator,
    })?;
    match &args.out {
        Some(out) => {
            files::write(out, &text, Existing::Keep)?;
            let last = text.lines().count();
            console::print(&gridcheck_model::printable(&format!(
                "{}:{last}: write the logic in place of this line.\n",
                out.display()
            )))?;
        }
        None => console::print(&text)?,
    }
    Ok(Status::NoFailingCase)
}
