//! `gridcheck test`: runs a solution once on each sample and each saved failure, and searches nothing.
//!
//! It builds the solution and any checker. The rest of the jury is built only for a case that needs it.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, ensure};
use gridcheck_engine::findings::Findings;
use gridcheck_engine::jury::{Answer, Examiner};
use gridcheck_engine::location::Location;
use gridcheck_engine::subject::{Failure, Judgement};
use gridcheck_engine::{Doubt, Event, Extent, Listener, Mode, Program, Report, Run, Verdict, note};
use gridcheck_locate::crash_line;
use gridcheck_model::Answers;
use gridcheck_model::text::difference;
use gridcheck_runner::Supervisor;

use crate::given::Fixed;
use crate::panel::Panel;
use crate::plan::Plan;
use crate::saved::SavedCase;
use crate::solution::{Code, Solution};
use crate::workbench::Workbench;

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
            examiner,
            whole: OnceCell::new(),
            listener,
        };

        listener(Event::Stage("running", Extent::Unknown));
        progress(Progress::Begins(&Vec::from_iter(cases.iter().map(Case::name))))?;
        let mut tested = Tested::default();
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
                "{folder} has saved cases that are not known to be this problem's, so they are not run"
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

struct Tester<'a> {
    plan: &'a Plan,
    source: &'a Path,
    solution: &'a Solution,
    /// Its jury has only the checker.
    examiner: Examiner<'a>,
    whole: OnceCell<Workbench<'a>>,
    listener: Listener<'a>,
}

/// A case's judgement, with the answer that it was held to.
type Judged = (Judgement, Option<String>);

impl Tester<'_> {
    /// `None` for a saved case that the validator now refuses.
    fn row(&self, case: &Case, is_patient: bool) -> Result<Option<Row>> {
        let text = match case {
            Case::Sample(sample) => sample.input.clone(),
            Case::Saved(saved) => self.examiner.domain.print(&saved.input),
        };
        let mode = if is_patient { Mode::confirming(&text) } else { Mode::Fresh };
        let run = self.solution.run(&text, mode)?;
        let floor = Supervisor::least_measurable_memory();
        let memory =
            if run.memory > floor { Memory::Exactly(run.memory) } else { Memory::AtMost(floor) };
        let judged = match case {
            Case::Sample(sample) => Some(self.judge_sample(sample, &run)?),
            Case::Saved(saved) => self.judge_saved(saved, &text, &run)?,
        };
        let Some((judgement, expected)) = judged else { return Ok(None) };

        let time = run.time;
        let is_unanswered = matches!(judgement, Judgement::Unanswered);
        let failure = judgement.failure().cloned().unwrap_or(Failure { expected, run });
        let picture = failure.expected.as_deref().and_then(|expected| {
            let answers = Answers { expected, wrong: failure.wrong_answer(), mistake: None };
            difference::compare(self.plan.problem().comparison(), answers)
        });
        let mut findings = Findings::of_case(text, failure)
            .with_case(|case| (case.picture, case.is_users_own) = (picture, is_unanswered));
        // A crash or an overrun is saved with no answer, and finishing is all that mends it.
        let never_had_answer = matches!(case, Case::Saved(saved) if !saved.has_answer_file);
        if is_unanswered && !never_had_answer {
            findings.doubts.push(Doubt::NoAnswer);
        }
        self.solution.annotate(&mut findings)?;
        let report = Report::from(findings);
        let (name, is_saved) = (case.name(), matches!(case, Case::Saved(_)));
        Ok(Some(Row {
            name,
            is_saved,
            location: self.crash(&report),
            report,
            is_unanswered,
            time,
            memory,
        }))
    }

    /// A sample is run as it is written, whatever a description makes of it.
    fn judge_sample(&self, sample: &Fixed, run: &Run) -> Result<Judged> {
        let text = &sample.input;
        let mut expected = sample.answer.clone();
        if expected.is_none() && self.plan.has_reference() {
            let reference = self.whole()?.panel.jury().reference;
            let run = reference.map(|it| it.run(text, Mode::Quick)).transpose()?;
            expected = run.filter(|it| it.verdict == Verdict::Pass).map(|it| it.output);
        }
        if let Some(answer) = &expected {
            self.examiner.demand_accepted(text, answer, &sample.name)?;
        }
        Ok((self.examiner.judge(text, run.clone(), expected.clone())?, expected))
    }

    /// The answer that was saved settles a pass. Anything else is put to the jury, as `check` would.
    fn judge_saved(&self, saved: &SavedCase, text: &str, run: &Run) -> Result<Option<Judged>> {
        let oracle = self.plan.problem().oracle();
        let standing = saved.answer.clone().or_else(|| Some(oracle?.answer(&saved.input)));
        if standing.is_some() || !saved.has_answer_file {
            let judgement = self.examiner.judge(text, run.clone(), standing.clone())?;
            let is_sure = standing.is_some() && self.plan.request.jury.validator.is_none();
            if is_sure || judgement.failure().is_none() {
                return Ok(Some((judgement, standing)));
            }
        }
        let examiner = Examiner::new(self.plan.problem(), self.whole()?.panel.jury());
        if saved.is_generated {
            examiner.vouch_for_input(&saved.input);
        }
        if !examiner.is_valid(text)? {
            note(
                self.listener,
                &format!("skipped {}: the validator refuses it", saved.path.display()),
            );
            return Ok(None);
        }
        let expected = match standing
            .map_or_else(|| examiner.answer(&saved.input, text), |it| Ok(Answer::Known(it)))?
        {
            Answer::Known(answer) => Some(answer),
            Answer::Unknown | Answer::Doubtful => None,
        };
        Ok(Some((
            examiner.judge_case(&saved.input, text, run.clone(), expected.clone())?,
            expected,
        )))
    }

    fn whole(&self) -> Result<&Workbench<'_>> {
        if let Some(whole) = self.whole.get() {
            return Ok(whole);
        }
        let whole = Workbench::new(self.plan, self.listener)?;
        Ok(self.whole.get_or_init(|| whole))
    }

    fn crash(&self, report: &Report) -> Location {
        let text = self.solution.runner.source().unwrap_or_default().1;
        match crash_line(&report.errors, self.source) {
            Some(line)
                if report.observed == Verdict::RuntimeError
                    && (1..=text.lines().count()).contains(&line) =>
            {
                Location {
                    text: text.to_owned(),
                    suspects: vec![line],
                    is_crash: true,
                    ..Location::default()
                }
            }
            _ => Location::default(),
        }
    }
}
