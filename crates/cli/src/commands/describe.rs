//! `gridcheck describe`

use std::path::Path;

use anyhow::{Result, ensure};
use gridcheck_check::statement::StatementFile;
use gridcheck_engine::writing::Existing;

use crate::args::Describe;
use crate::shared::{Status, console, files};

/// The exit code of a draft is that of a failing case: the job was done, and there is work left.
const DRAFT: Status = Status::FailingCase;

pub(crate) fn run(args: &Describe) -> Result<Status> {
    args.out.iter().try_for_each(|out| check_destination(out, args))?;
    let file = StatementFile::read(&args.statement, || files::open(&args.statement))?;
    let description = &file.statement.description;
    let unread = file.statement.unread.len();
    match &args.out {
        Some(path) => files::write(
            path,
            description,
            if args.force { Existing::Replace } else { Existing::Keep },
        )?,
        None => console::print(description)?,
    }
    file.statement.lost_answers().iter().for_each(|it| console::note(it));
    file.statement.warnings.iter().for_each(|it| console::note(it));
    if unread == 0 {
        return Ok(Status::NoFailingCase);
    }
    console::note(&format!(
        "this is a draft: turn each line that starts `# unread:` ({unread} in all) into a \
         constraint, or leave it to a --validator"
    ));
    Ok(DRAFT)
}

fn check_destination(out: &Path, args: &Describe) -> Result<()> {
    let is_statement = files::input_holding(out, std::slice::from_ref(&args.statement)).is_some();
    ensure!(!is_statement, "--out would overwrite the statement itself");
    let is_free = out.symlink_metadata().is_err();
    ensure!(is_free || args.force, "{} exists; --force overwrites it", out.display());
    Ok(())
}
