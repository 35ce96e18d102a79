//! Makes a jury of a package. Its accepted submissions are run on its tests first, since only
//! those that pass may answer, and the slowest of them sets the time limit.

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use gridcheck_harness::{Event, Report, Verdict};
use gridcheck_runner::Options;

use super::running::{build, search_of};
use super::{Package, Promise, Submission};
use crate::args::{JuryFlags, RunFlags};
use crate::console::{self, Progress};
use crate::jury::Panel;
use crate::problem::Chosen;
use crate::solution::{self, Built};
use crate::submissions;

/// What an accepted submission may take while the limit is not yet known.
pub(crate) const UNKNOWN_LIMIT: Duration = Duration::from_secs(60);
/// A program that is not meant to be too slow gets this many times the limit, since a mutant may
/// be harder than any test.
pub(crate) const TIME_MARGIN: u32 = 2;
/// Three vote, and one more stands in for the submission under test.
const REFERENCES: usize = 4;

/// An accepted submission after a run of the tests.
pub(crate) struct Measured {
    pub(crate) submission: Submission,
    pub(crate) report: Report,
    pub(crate) slowest: Duration,
}

/// Kattis runs Python with PyPy. Here it is far slower, so it sets no limit but its own.
#[derive(Clone, Copy)]
pub(crate) struct TimeLimits {
    pub(crate) usual: Duration,
    pub(crate) python: Duration,
}

impl TimeLimits {
    pub(crate) fn of(self, source: &Path) -> Duration {
        if is_python(source) { self.python } else { self.usual }
    }
}

fn is_python(source: &Path) -> bool {
    source.extension().is_some_and(|it| it == "py" || it == "py3")
}

pub(crate) struct Setup {
    pub(crate) package: Arc<Package>,
    pub(crate) accepted: Vec<Measured>,
    pub(crate) limits: TimeLimits,
}

/// What the command line says of a package's jury.
pub(crate) struct Overrides<'a> {
    pub(crate) flags: &'a JuryFlags,
    pub(crate) checker: &'a Option<PathBuf>,
    pub(crate) running: &'a RunFlags,
    pub(crate) threads: NonZero<usize>,
}

impl Setup {
    /// Gives `chosen` its panel: the programs of the flags, and the package's for the other roles.
    pub(crate) fn new(
        chosen: &mut Chosen,
        package: Arc<Package>,
        submissions: &[Submission],
        Overrides { flags, checker, running, threads }: Overrides,
    ) -> Result<Self> {
        let options = options_of_submission(chosen, running);
        let progress = Progress::new(chosen.problem.name(), 0);
        progress.stage("building the jury");
        // A reference is built once its time limit is known.
        let tools = JuryFlags { reference: None, ..flags.clone() };
        let panel = Panel::default().with_flags(&tools, checker, &options)?;
        chosen.panel = panel.with_tools_of(&package, &options)?;
        drop(progress);
        let mut accepted = measure(chosen, &package, submissions, &options, threads)?;
        let limits = package.time_limits(&accepted, options.time);

        accepted.sort_by_key(|it| (is_python(&it.submission.source), it.slowest.as_secs()));
        let sound = accepted.iter().filter(|it| it.report.verdict == Verdict::Pass);
        let sources = match &flags.reference {
            Some(source) => vec![source],
            None => sound.take(REFERENCES).map(|it| &it.submission.source).collect(),
        };
        ensure!(!sources.is_empty(), no_reference(&package, accepted.first()));
        let limited = |source: &PathBuf| {
            let mut options = options.clone();
            options.time = Some(limits.of(source) * TIME_MARGIN);
            (source.clone(), options)
        };
        let references = Vec::from_iter(sources.into_iter().map(limited));
        chosen.panel = chosen.panel.clone().with_references(&references, threads)?;
        if !chosen.problem.can_generate(chosen.panel.jury()) {
            console::note(
                "the package has no input validator, so its tests are not mutated; \
                 give --validator or --generator for more cases",
            );
        } else if chosen.panel.jury().generator.is_none() && !package.is_described {
            console::note(
                "further cases are only mutants of the package's tests; a generator or a \
                 .problem file in it reaches more",
            );
        }
        Ok(Self { package, accepted, limits })
    }
}

/// If the problem is a package, gives it its jury and its time limits.
pub(crate) fn equip(chosen: &mut Chosen, overrides: Overrides) -> Result<()> {
    let Some(package) = chosen.package.clone() else { return Ok(()) };
    let submissions = package.submissions(true)?;
    let Setup { limits, accepted, .. } = Setup::new(chosen, package, &submissions, overrides)?;
    for Measured { submission, report: Report { verdict, .. }, .. } in &accepted {
        if *verdict != Verdict::Pass {
            console::note(&format!("{} gets {verdict}, so it is no reference", submission.name));
        }
    }
    chosen.options.set_judge_time(limits.python);
    chosen.time_limits = Some(limits);
    Ok(())
}

/// The user's limits, but the usual compiler and flags of each language.
pub(crate) fn options_of_submission(chosen: &Chosen, running: &RunFlags) -> Options {
    let mut options = solution::options(chosen, running);
    (options.compiler, options.flags) = (None, None);
    options
}

fn measure(
    chosen: &Chosen,
    package: &Package,
    submissions: &[Submission],
    options: &Options,
    threads: NonZero<usize>,
) -> Result<Vec<Measured>> {
    let accepted = Vec::from_iter(submissions.iter().filter(|it| it.promise == Promise::Accepted));
    let (search, progress) = (
        search_of(&package.data.tests),
        Progress::new(chosen.problem.name(), accepted.len() as u64),
    );
    progress.stage("accepted submissions");
    let measure_one = |&submission: &&Submission| -> Result<Option<Measured>> {
        let (report, slowest) = match build(submission, options)? {
            None => return Ok(None),
            Some(Built::Refused(log)) => (solution::refusal(log), Duration::ZERO),
            Some(Built::Ready(solution)) => {
                let report =
                    solution.check(&chosen.problem, chosen.panel.jury(), &search, None, &|_| {});
                (
                    report.with_context(|| format!("cannot check {}", submission.name))?,
                    solution.slowest(),
                )
            }
        };
        progress.listen(Event::Passed(1));
        Ok(Some(Measured { submission: submission.clone(), report, slowest }))
    };
    submissions::for_each(&accepted, threads, measure_one)
        .into_iter()
        .flat_map(Result::transpose)
        .collect()
}

fn no_reference(package: &Package, first: Option<&Measured>) -> String {
    let Some(Measured { submission: Submission { name, .. }, report, .. }) = first else {
        return "the package has no accepted submission that can be run; give --reference"
            .to_owned();
    };
    let what = match report.first_failure.and_then(|it| package.data.tests.get(it as usize - 1)) {
        Some(test) => format!("on {}:\n\n{}", package.name_of_test(test), report.explanation()),
        None => format!("\n{}", solution::start_of(&report.errors)),
    };
    let verdict = report.verdict;
    format!(
        "no accepted submission passes the package's tests. {name} gets {verdict} {}",
        what.trim_end()
    )
}

impl Package {
    fn time_limits(&self, accepted: &[Measured], exact: Option<Duration>) -> TimeLimits {
        let derived = |python: bool| {
            let passing = accepted.iter().filter(|it| it.report.verdict == Verdict::Pass);
            let alike = passing.filter(|it| is_python(&it.submission.source) == python);
            let seconds = alike.map(|it| it.slowest).max()?.as_secs_f64();
            Some(Duration::from_secs_f64((seconds * self.settings.time_multiplier).ceil().max(1.)))
        };
        let usual =
            self.settings.time.or(derived(false)).or(derived(true)).unwrap_or(UNKNOWN_LIMIT);
        let python = derived(true).map_or(usual, |it| it.max(usual));
        exact.map_or(TimeLimits { usual, python }, |it| TimeLimits { usual: it, python: it })
    }
}
