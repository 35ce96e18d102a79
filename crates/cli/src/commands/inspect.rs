//! `gridcheck inspect`

use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::args::Inspect;
use crate::console::Progress;
use crate::finding::Finding;
use crate::{Status, page};

/// The cases that every `cargo test` replays, from the project's root.
const REGRESSIONS: &str = "crates/harness/regressions";
const NOT_YOUR_PROGRAM: &str =
    "No program of yours was run; for that, use `gridcheck check PROBLEM SOURCE --input FILE`.";

pub(crate) fn run(args: &Inspect) -> Result<Status> {
    page::check_destination(&args.output)?;
    let (harness, plant) = (args.problem, args.plant.as_deref());
    let file = super::open(&args.file)?;
    let progress = Progress::spinner(harness.judge().name);
    let report = harness.inspect(&file, plant, &|event| progress.listen(event))?;
    drop(progress);
    let to_save = report.example.as_ref().filter(|_| args.save);
    let saving = to_save.map(|example| harness.save(example, &store())).transpose();

    // The explanation is worth having even if the case cannot be saved.
    let saved = saving.clone().unwrap_or_default();
    let assurance = format!("{}\n{NOT_YOUR_PROGRAM}", super::compare::agreement(plant));
    let finding = Finding::new(harness.judge().name, None, report, assurance);
    let is_piped = args.file == Path::new("-");
    let status = super::deliver(&Finding { saved, is_piped, ..finding }, &args.output)?;
    saving?;
    Ok(status)
}

/// The project's regressions if the current folder is inside the project.
fn store() -> PathBuf {
    let found = super::folder_with(REGRESSIONS);
    found.map_or(Path::new(super::LOCAL_STORE).into(), |root| root.join(REGRESSIONS))
}
