//! `gridcheck inspect`

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use gridcheck_engine::{Event, Example, Extent, store};
use gridcheck_harness::Harness;

use super::console::Progress;
use super::finding::Finding;
use super::flags::{OutputFlags, SimulationParser};
use super::{Status, checkout, files, page};

/// The cases that every `cargo test` replays, from the project's root.
const REGRESSIONS: &str = "crates/harness/regressions";
const NOT_YOUR_PROGRAM: &str =
    "No program of yours was run; for that, use `gridcheck check PROBLEM SOURCE --input FILE`.";

/// Rerun, shrink and explain a fuzz artifact or a text case
#[derive(Args)]
#[command(after_help = "Examples:
  gridcheck inspect 23796 fuzz/artifacts/tiles/crash-1f0c --save
  gridcheck inspect dice case.in --html walk.html")]
pub(crate) struct Inspect {
    /// The problem's name or alias
    #[arg(value_parser = SimulationParser)]
    problem: Harness,
    /// A fuzz artifact or a text case; `-` for standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Put a mistake from `gridcheck list` in place of core
    #[arg(long, value_name = "MISTAKE")]
    plant: Option<String>,
    /// Keep the case among the project's regressions, or outside the project in .gridcheck/
    #[arg(long)]
    save: bool,
    #[command(flatten)]
    output: OutputFlags,
}

pub(crate) fn run(args: &Inspect) -> Result<Status> {
    if args.plant.is_none() {
        checkout::ensure_same_core()?;
    }
    page::check_destination(&args.output, std::slice::from_ref(&args.file))?;
    let harness = &args.problem;
    let plant = args.plant.as_deref();
    let file = files::open(&args.file)?;
    let progress = Progress::new(harness.judge().name, String::new);
    progress.listen(Event::Stage("", Extent::Unknown));
    let report = harness.inspect(&file, plant, &|event| progress.listen(event))?;
    progress.clear();
    let saving = match &report.example {
        Some(Example { input, expected, .. }) if args.save => {
            store::save(&folder().join(harness.judge().name), input, expected.as_deref()).map(Some)
        }
        _ => Ok(None),
    };

    // The explanation is worth having even if the case cannot be saved.
    let saved = saving.clone().unwrap_or_default();
    let assurance = format!("{}\n{NOT_YOUR_PROGRAM}", super::compare::agreement(plant));
    let finding = Finding::new(harness.judge().name, None, report, Some(assurance));
    let is_piped = args.file == Path::new("-");
    let finding = Finding { saved, is_piped, ..finding };
    finding.print(&args.output)?;
    page::write(&finding, &args.output)?;
    saving?;
    Ok(finding.status())
}

/// The project's regressions if the current folder is inside the project.
fn folder() -> PathBuf {
    let found = super::folder_with(REGRESSIONS);
    found.map_or(store::LOCAL.into(), |root| root.join(REGRESSIONS))
}
