//! `gridcheck describe`

use std::path::Path;

use anyhow::{Result, ensure};

use crate::args::Describe;
use crate::statement::StatementFile;
use crate::{Status, console, files};

/// The exit code of a draft is that of a failing case: the job was done, and there is work left.
const DRAFT: Status = Status::FailingCase;

pub(crate) fn run(args: &Describe) -> Result<Status> {
    args.out.iter().try_for_each(|out| check_destination(out, args))?;
    let file = StatementFile::open(&args.statement)?;
    let (description, unread) = (&file.statement.description, file.statement.unread.len());
    match &args.out {
        Some(path) => files::write_whole(path, description, args.force)?,
        None => console::print(description)?,
    }
    file.warn();
    file.warn_of_no_checker();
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
    let is_statement =
        out.canonicalize().is_ok_and(|out| args.statement.canonicalize().is_ok_and(|it| it == out));
    ensure!(!is_statement, "--out would overwrite the statement itself");
    let is_free = out.symlink_metadata().is_err();
    ensure!(is_free || args.force, "{} exists; --force overwrites it", out.display());
    Ok(())
}
