//! The one way to build a source, search for an input that it fails, and follow that up.

use std::panic::resume_unwind;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread;

use anyhow::Result;
use gridcheck_engine::findings::{Findings, Reason};
use gridcheck_engine::jury::Examiner;
use gridcheck_engine::location::Location;
use gridcheck_engine::{Doubt, Event, Extent, InputFile, Listener, Report, Search, Verdict, note};
use gridcheck_runner::{Options, Supervisor};

use crate::given::{Files, Fixed};
use crate::itself::Itself;
use crate::package::Setup;
use crate::panel::Panel;
use crate::plan::Plan;
use crate::sanitized::SanitizedCopy;
use crate::sanitizers::Sanitizers;
use crate::search;
use crate::slowness::Slowness;
use crate::solution::{Code, Solution};

/// A plan with its jury built.
pub struct Workbench<'a> {
    pub plan: &'a Plan,
    pub(crate) panel: Panel,
    /// Of a package, what its accepted submissions showed.
    pub setup: Option<Setup>,
    /// The samples. Of a problem of testcase-ac, also its cases and those of its single generators.
    pub(crate) fixed: Arc<[Fixed]>,
    pub(crate) listener: Listener<'a>,
}

/// One program, and what it is held to. [`Workbench::job`] gives the usual one.
#[derive(Clone)]
pub struct Job<'a> {
    pub(crate) code: Code<'a>,
    pub(crate) options: Options,
    pub(crate) panel: Panel,
    pub(crate) files: Files,
    pub(crate) search: Search,
    /// How many of a package's tests the program passed in an earlier job.
    pub(crate) passed_tests: u64,
    /// The user's own input, to run in place of a search.
    pub input: Option<&'a InputFile>,
    /// Whether a pass is followed by searches with sanitizers, for self-contradictions and for slow inputs.
    pub(crate) follows_up: bool,
    pub(crate) listener: Listener<'a>,
}

/// What became of a job.
#[derive(Default)]
pub struct Checked {
    pub source: Option<PathBuf>,
    pub report: Report,
    pub location: Location,
    /// The input's file, once the case is saved.
    pub saved: Option<PathBuf>,
    /// Why it was not built, if no fault of the source is to blame: a missing compiler, say.
    pub obstacle: Option<anyhow::Error>,
    /// The built program, for another job or for locating.
    pub(crate) solution: Option<Arc<Solution>>,
}

impl<'a> Workbench<'a> {
    /// Builds the jury. A package's accepted submissions are run on its tests to choose it.
    pub fn new(plan: &'a Plan, listener: Listener<'a>) -> Result<Self> {
        listener(Event::Stage("building the jury", Extent::Unknown));
        let panel = match (&plan.rules.package, &plan.request.jury.reference) {
            (None, Some(source)) => Panel::with_reference(plan, source)?,
            _ => Panel::of_tools(plan)?,
        };
        let fixed = Arc::clone(&plan.files.fixed);
        let mut workbench = Self { plan, panel, setup: None, fixed, listener };
        if let Some(package) = &plan.rules.package {
            workbench.set_up(package)?;
        }
        if let Some(entry) = &plan.rules.entry {
            workbench.borrow(entry)?;
        }
        let examiner = Examiner::new(plan.problem(), workbench.panel.jury());
        // A folder that cannot be written keeps answers that count only for the earlier reference.
        if let Err(error) = plan.saved.correct(&examiner, listener) {
            note(listener, &error.to_string());
        }
        Ok(workbench)
    }

    /// Builds the jury, and meanwhile the code of the one job that is to follow.
    pub fn for_one(
        plan: &'a Plan,
        code: Code<'a>,
        listener: Listener<'a>,
    ) -> Result<(Self, Code<'a>)> {
        // A package's limits are known only once its jury has run.
        let (Code::Source(source), None) = (&code, &plan.rules.package) else {
            return Ok((Self::new(plan, listener)?, code));
        };
        let build = || Solution::build(&code, &options_of(plan, Some(source)), plan.rules.known);
        let (workbench, built) = thread::scope(|scope| {
            let building = thread::Builder::new().spawn_scoped(scope, build);
            let workbench = Self::new(plan, listener);
            listener(Event::Stage("building", Extent::Unknown));
            let built = building.map(|it| it.join().unwrap_or_else(|panic| resume_unwind(panic)));
            (workbench, built)
        });
        let code = match built {
            Ok(Ok(solution)) => Code::Built(solution),
            Ok(Err(gridcheck_runner::Error::Compile(log))) => Code::Refused(source, log),
            // The job will meet the same obstacle, and tell it.
            Ok(Err(_)) | Err(_) => code,
        };
        Ok((workbench?, code))
    }

    /// The job of a solution that is checked by itself.
    pub fn job(&self, code: Code<'a>) -> Job<'a> {
        let mut options = options_of(self.plan, code.source());
        if let Some(setup) = &self.setup {
            setup.limits.impose(&mut options, code.source());
        }
        let saved = Some(self.plan.saved.for_source(self.plan.problem(), code.source()));
        Job {
            code,
            options,
            panel: self.panel.clone(),
            files: Files { fixed: Arc::clone(&self.fixed), saved, ..self.plan.files.clone() },
            search: self.plan.search(),
            passed_tests: 0,
            input: None,
            follows_up: true,
            listener: self.listener,
        }
    }

    /// The job of one of many, which tells no progress. It is someone else's program, so it is
    /// confined, and cannot see its `rivals`.
    pub(crate) fn job_among_many(&self, source: &'a Path, rivals: &[PathBuf]) -> Job<'a> {
        let mut job = self.job(Code::Source(source));
        job.options.confined = true;
        job.options.hidden = rivals.to_vec();
        Job { search: self.plan.search_among_many(), follows_up: false, listener: &|_| {}, ..job }
    }

    /// Tells the user if other people's programs are about to run with all of the user's rights.
    pub fn note_if_unconfined(&self) {
        if !gridcheck_runner::can_confine() {
            note(
                self.listener,
                "this system cannot confine a program, so these run as you, with your files and your network",
            );
        }
    }

    /// A program that cannot be built is a result too, so that it stops no other.
    pub fn check(&self, job: &Job) -> Result<Checked> {
        let source = job.code.source().map(Path::to_owned);
        (job.listener)(Event::Stage("building", Extent::Unknown));
        let mut findings = Findings::default();
        let mut checked = Checked { source, ..Checked::default() };
        match Solution::build(&job.code, &job.options, self.plan.rules.known) {
            Ok(solution) => {
                findings = self.examine(&solution, job)?;
                solution.doubt_narrow_long(&mut findings);
                job.panel.doubt_narrow_long(&mut findings);
                if findings.verdict() == Verdict::Pass && self.is_own_reference(job) {
                    findings.doubts.push(Doubt::OwnReference);
                }
                self.plan.name_missing_reference(&mut findings.doubts);
                findings.usage = solution.usage();
                checked.solution = Some(solution);
            }
            Err(gridcheck_runner::Error::Compile(log)) => {
                findings.reasons.push(Reason::NotBuilt(log))
            }
            Err(error) if Supervisor::is_interrupted() => return Err(error.into()),
            Err(error) => {
                findings.doubts.push(Doubt::NotRun(error.to_string()));
                checked.obstacle = Some(error.into());
            }
        }
        Ok(Checked { report: findings.into(), ..checked })
    }

    /// In a class, the reference may well lie among the others. A checker judges it like any other.
    fn is_own_reference(&self, job: &Job) -> bool {
        let real = |path: Option<&Path>| path?.canonicalize().ok();
        if self.plan.rules.entry.is_some() {
            let reference = real(job.panel.only_reference());
            return job.panel.jury().checker.is_none()
                && reference.is_some()
                && reference == real(job.code.source());
        }
        let reference = real(self.plan.request.jury.reference.as_deref());
        !job.options.confined
            && job.panel.jury().checker.is_none()
            && reference.is_some()
            && reference == real(job.code.source())
    }

    fn examine(&self, solution: &Solution, job: &Job) -> Result<Findings> {
        let problem = self.plan.problem();
        let jury = job.panel.jury();
        let sanitized = SanitizedCopy::new(solution);
        let itself = Itself::new(problem, jury, &sanitized, &job.files.fixed, job.search.seed);
        if let Some(file) = job.input {
            let mut findings = search::run_one(problem, solution, jury, file, job.listener)?;
            if findings.unanswered > 0 && !findings.verdict().is_failure() {
                let input = problem.read(file, &|_| {})?;
                findings = itself.show(&input, false)?.unwrap_or(findings);
            }
            solution.annotate(&mut findings)?;
            return Ok(findings);
        }
        if job.search.cases > 0 {
            self.plan.demand_generator()?;
        }
        let may_edit = job.follows_up && !self.plan.request.locating.is_off;
        if job.follows_up
            && let Some(mut findings) = itself.retry_saved(job)?
        {
            itself.explain_carried_state(&mut findings, may_edit)?;
            return Ok(findings);
        }
        let slowness = Slowness::new(self.plan, solution, job);
        let search = &slowness.search();
        let extent = search.time.map_or(Extent::Count(search.cases), Extent::CasesFor);
        (job.listener)(Event::Stage("", extent));
        let listener = |event: Event| {
            solution.listen(&event);
            (job.listener)(event);
        };
        let sanitizers = Sanitizers::new(problem, &sanitized, job);
        let started = (search.clock)();
        let mut findings = sanitizers.beside(&listener, |listener| {
            search::run(problem, solution, jury, &job.files, search, Some(&slowness), listener)
        })?;
        let searched = (search.clock)().saturating_sub(started);
        search::try_as_other_simulations(problem, solution, &mut findings)?;
        solution.annotate(&mut findings)?;
        if job.follows_up && findings.case.is_none() {
            findings = itself.follow_up(job, sanitizers, findings)?;
        }
        itself.explain_carried_state(&mut findings, may_edit)?;
        slowness.follow_up(&mut findings, searched)?;
        if job.passed_tests > 0 {
            // The tests had known answers, however few of the further cases do.
            findings.doubts.retain(|it| !matches!(it, Doubt::FewAnswers { .. }));
        }
        Ok(findings.after(job.passed_tests))
    }

    /// Saves the failing case, if there is one. A case that cannot be saved costs only a note.
    pub fn save(&self, checked: &mut Checked) {
        let Some(example) = &checked.report.example else { return };
        let cases = self.plan.saved.for_source(self.plan.problem(), checked.source.as_deref());
        let saved = match checked.report.verdict {
            Verdict::Inconclusive => cases.save_in_doubt(&example.input),
            verdict => {
                cases.save(&example.input, example.expected.as_deref(), Some(verdict.to_string()))
            }
        };
        match saved {
            Ok(path) => checked.saved = Some(path),
            Err(error) => note(self.listener, &error.to_string()),
        }
    }
}

/// How a solution is built and run, but for a package's limits.
fn options_of(plan: &Plan, source: Option<&Path>) -> Options {
    let mut options = plan.options_of(source);
    if let Some(entry) = &plan.rules.entry {
        entry.metadata.allow_for_runtime(source, &mut options);
        options.confined = source.is_some_and(|it| entry.holds(it));
    }
    options
}
