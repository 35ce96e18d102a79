//! `gridcheck test`: runs a solution once on each sample and each saved failure, and searches nothing.
//!
//! It builds the solution and any checker. The rest of the jury is built only for a case that needs it.

mod tester;

use std::cell::{Cell, OnceCell};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, ensure};
use gridcheck_engine::jury::Examiner;
use gridcheck_engine::location::Location;
use gridcheck_engine::{Doubt, Event, Extent, Listener, Report, Verdict, note};

use crate::given::Fixed;
use crate::panel::Panel;
use crate::plan::Plan;
use crate::sanitized::SanitizedCopy;
use crate::saved::SavedCase;
use crate::solution::{Code, Solution};
use crate::workbench::Workbench;
use tester::Tester;

enum Case<'a> {
    Sample(&'a Fixed),
    Saved(SavedCase),
}

/// What became of one case.
pub struct Row {
    pub name: String,
    pub is_saved: bool,
    /// It has the case, whatever the verdict.
    pub report: Report,
    /// Whether the program finished, and there was nothing to hold its output to.
    pub is_unanswered: bool,
    pub time: Duration,
    pub memory: Memory,
    /// The line of a crash.
    pub location: Location,
}

/// A run's peak, in bytes.
#[derive(Clone, Copy)]
pub enum Memory {
    Exactly(u64),
    /// The system cannot tell a peak that is below gridcheck's own.
    AtMost(u64),
}

/// Told as the cases run, so that a slow one does not hold back the others' rows.
pub enum Progress<'a> {
    /// The names of the cases, before the first is run.
    Begins(&'a [String]),
    Ran(&'a Row),
}

#[derive(Default)]
pub struct Tested {
    pub rows: Vec<Row>,
    /// Those of no single row.
    doubts: Vec<Doubt>,
    /// What the compiler said, if it refused the source.
    pub refusal: Option<String>,
    /// Dropping it waits for any header that is being precompiled, which the result must not.
    _solution: Option<Arc<Solution>>,
}

impl Tested {
    /// That of the first failing row. A failure goes before a doubt.
    pub fn verdict(&self) -> Verdict {
        let failure = self.rows.iter().map(|it| it.report.verdict).find(|it| it.is_failure());
        match failure {
            _ if self.refusal.is_some() => Verdict::CompileError,
            Some(failure) => failure,
            None if self.doubts().is_empty() => Verdict::Pass,
            None => Verdict::Inconclusive,
        }
    }

    /// Each once.
    pub fn doubts(&self) -> Vec<&Doubt> {
        let mut doubts = Vec::new();
        for doubt in self.rows.iter().flat_map(|it| &it.report.doubts).chain(&self.doubts) {
            if !doubts.contains(&doubt) {
                doubts.push(doubt);
            }
        }
        doubts
    }

    /// The names of the cases that did not pass, for the next run to start with.
    pub fn unpassed(&self) -> Vec<String> {
        let rows = self.rows.iter().filter(|it| it.report.verdict != Verdict::Pass);
        rows.map(|it| it.name.clone()).collect()
    }
}

impl Case<'_> {
    fn name(&self) -> String {
        match self {
            Self::Sample(sample) => sample.name.clone(),
            Self::Saved(saved) => saved.path.display().to_string(),
        }
    }
}

impl<'a> Workbench<'a> {
    /// Runs the cases that are named in `first` before the others.
    pub fn test(
        plan: &'a Plan,
        source: &'a Path,
        first: &[String],
        listener: Listener<'a>,
        progress: &mut dyn FnMut(Progress) -> Result<()>,
    ) -> Result<Tested> {
        let mut cases = cases(plan, source, listener)?;
        cases.sort_by_key(|case| !first.contains(&case.name()));

        listener(Event::Stage("building", Extent::Unknown));
        let options = plan.options_of(Some(source));
        let (solution, panel) = rayon::join(
            || Solution::build(&Code::Source(source), &options, plan.rules.known),
            || Panel::of_checker(plan),
        );
        let solution = match solution {
            Err(gridcheck_runner::Error::Compile(log)) => {
                return Ok(Tested { refusal: Some(log), ..Tested::default() });
            }
            solution => solution?,
        };
        let panel = panel?;
        let examiner = Examiner::new(plan.problem(), panel.jury());
        let tester = Tester {
            plan,
            source,
            solution: &solution,
            sanitized: SanitizedCopy::new(&solution),
            examiner,
            whole: OnceCell::new(),
            is_reference_tried: Cell::new(false),
            listener,
        };

        listener(Event::Stage("running", Extent::Unknown));
        progress(Progress::Begins(&Vec::from_iter(cases.iter().map(Case::name))))?;
        let mut tested = Tested { _solution: Some(Arc::clone(&solution)), ..Tested::default() };
        for case in &cases {
            // To be sure of an endless loop takes long, and once is enough for the verdict.
            let is_patient = !tested.verdict().is_failure();
            let Some(row) = tester.row(case, is_patient)? else { continue };
            progress(Progress::Ran(&row))?;
            tested.rows.push(row);
        }
        tested.doubts.extend(tester.examiner.doubt_of_checker());
        if tested.rows.iter().all(|it| it.is_unanswered) && tested.doubts().is_empty() {
            tested.doubts.push(Doubt::NoAnswer);
        }
        Ok(tested)
    }
}

/// The samples, then the saved failures, of which the newest comes first.
fn cases<'a>(plan: &'a Plan, source: &Path, listener: Listener) -> Result<Vec<Case<'a>>> {
    let mut cases = Vec::from_iter(plan.files.fixed.iter().map(Case::Sample));
    let mut saved = Vec::new();
    if !plan.found.as_ref().is_some_and(|it| it.lacks_input) {
        saved = plan.saved.listed(plan.problem(), plan.request.jury.validator.is_some(), listener);
    }
    let run = Vec::from_iter(saved.iter().map(|it| it.path.clone()));
    if let Some(folder) = plan.saved.folder_with_others(&run, plan.problem().knows_format()) {
        let folder = folder.display();
        note(
            listener,
            &format!(
                "{folder} has saved cases that are not known to be this problem's, so they are not run. \
                 `gridcheck check PROBLEM SOURCE` runs those of its PROBLEM first"
            ),
        );
    }
    cases.extend(saved.into_iter().map(Case::Saved));
    let beside = |name: &str| -> PathBuf { source.with_file_name(name) };
    ensure!(
        !cases.is_empty(),
        "there is no sample to run. Save one as {} with its answer in {}, or the statement as {}. \
         What oj, acc, atcoder-tools or cph has downloaded is found too",
        beside("test/1.in").display(),
        beside("test/1.out").display(),
        source.with_extension("md").display()
    );
    Ok(cases)
}
