//! `gridcheck solve`

use std::path::Path;

use anyhow::Result;

use crate::args::Solve;
use crate::shared::{Status, console, files};

pub(crate) fn run(args: &Solve) -> Result<Status> {
    let file = files::open(args.file.as_deref().unwrap_or(Path::new("-")))?;
    let answer = args.problem.solve(&file, args.engine.as_deref(), args.strict, &console::notes)?;
    console::print(&answer)?;
    Ok(Status::NoFailingCase)
}
