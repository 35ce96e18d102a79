//! `gridcheck compare`

use anyhow::{Context, Result, ensure};
use clap::Args;
use gridcheck_engine::{Event, Extent};
use gridcheck_harness::Harness;

use super::console::{self, Progress};
use super::finding::Finding;
use super::flags::{OutputFlags, SearchFlags, SimulationParser};
use super::{Status, checkout, page};

/// Compare every backend of the optimized core with the naive reference
#[derive(Args)]
#[command(after_help = "Examples:
  gridcheck compare
  gridcheck compare 23796 --cases 10000000 --seed 7
  gridcheck compare 23796 --plant merge-twice")]
pub(crate) struct Compare {
    /// The problem's name or alias [default: every problem]
    #[arg(value_parser = SimulationParser)]
    problem: Option<Harness>,
    /// How many cases to generate for each problem [default: 100,000, or 40,000 for boj-12100 and 10,000 for a sibling]
    #[arg(long, value_name = "N")]
    cases: Option<u64>,
    #[command(flatten)]
    search: SearchFlags,
    /// Put a mistake from `gridcheck list` in place of core
    #[arg(long, value_name = "MISTAKE")]
    plant: Option<String>,
    #[command(flatten)]
    output: OutputFlags,
}

pub(crate) fn run(args: &Compare) -> Result<Status> {
    ensure!(
        args.cases != Some(0) || args.search.from.is_some(),
        "--cases 0 runs nothing without --from"
    );
    if args.plant.is_none() {
        checkout::ensure_same_core()?;
    }
    page::check_destination(&args.output, args.search.from.as_slice())?;
    let mut worst: Option<Finding> = None;
    for harness in problems(args)? {
        let search = args.search.search(args.cases.unwrap_or(harness.default_cases()));
        let progress = Progress::new(harness.judge().name, String::new);
        progress.listen(Event::Stage("", Extent::Count(search.cases)));
        let report =
            harness.compare(&search, args.plant.as_deref(), &|event| progress.listen(event))?;
        progress.clear();

        let assurance = agreement(args.plant.as_deref());
        let finding =
            Finding::new(harness.judge().name, Some(search.seed), report, Some(assurance));
        if worst.is_some() && !args.output.json {
            console::print("\n")?;
        }
        finding.print(&args.output)?;
        worst = worst.filter(|worst| worst.status() >= finding.status()).or(Some(finding));
    }
    let worst = worst.context("there is no problem to compare")?;
    page::write(&worst, &args.output)?;
    Ok(worst.status())
}

/// What a pass of `compare` or `inspect` means.
pub(super) fn agreement(plant: Option<&str>) -> String {
    match plant {
        Some(id) => format!("The planted mistake {id} did not show."),
        None => format!(
            "core agrees with naive. Backends on this CPU: {}.",
            Harness::backends().join(", ")
        ),
    }
}

/// Without a PROBLEM: the one that the folder is named after, or the first that can have the
/// planted mistake, or all.
fn problems(args: &Compare) -> Result<Vec<Harness>> {
    let only = match (args.problem.clone(), &args.search.from, &args.plant) {
        (Some(named), ..) => named,
        (None, Some(folder), _) => {
            Harness::named(&folder.file_name().unwrap_or_default().to_string_lossy())
                .ok()
                .context("--from needs a PROBLEM, unless the folder is named after one")?
        }
        (None, None, Some(id)) => Harness::all()
            .find(|harness| harness.mistakes().iter().any(|mistake| mistake.id == id))
            .with_context(|| format!("there is no mistake `{id}`; `gridcheck list` shows them"))?,
        (None, None, None) => return Ok(Harness::all().collect()),
    };
    Ok(vec![only])
}
