//! Runs and judges one case.

use std::cell::{Cell, OnceCell};
use std::path::Path;

use anyhow::Result;
use gridcheck_engine::findings::Findings;
use gridcheck_engine::jury::{Answer, Examiner};
use gridcheck_engine::location::{Known, Location};
use gridcheck_engine::subject::{Failure, Judgement};
use gridcheck_engine::{Doubt, InputFile, Listener, Mode, Program, Report, Run, Verdict, note};
use gridcheck_locate::crash_line;
use gridcheck_model::Answers;
use gridcheck_model::text::difference;
use gridcheck_runner::Supervisor;

use super::{Case, Memory, Row};
use crate::given::{Fixed, demand_agreement};
use crate::itself::Itself;
use crate::plan::Plan;
use crate::sanitized::{Sanitized, SanitizedCopy};
use crate::saved::SavedCase;
use crate::solution::Solution;
use crate::workbench::Workbench;

pub(super) struct Tester<'a> {
    pub(super) plan: &'a Plan,
    pub(super) source: &'a Path,
    pub(super) solution: &'a Solution,
    pub(super) sanitized: SanitizedCopy<'a>,
    /// Its jury has only the checker.
    pub(super) examiner: Examiner<'a>,
    /// The whole jury, once a case has needed it.
    pub(super) whole: OnceCell<Workbench<'a>>,
    /// Whether the reference has been held to the samples.
    pub(super) is_reference_tried: Cell<bool>,
    pub(super) listener: Listener<'a>,
}

/// A case's judgement, with the answer that it was held to.
type Judged = (Judgement, Option<String>);

impl Tester<'_> {
    /// `None` for a saved case that the validator now refuses.
    pub(super) fn row(&self, case: &Case, is_patient: bool) -> Result<Option<Row>> {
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
        let Some((mut judgement, expected)) = judged else { return Ok(None) };
        if let Judgement::Fail(failure) = &mut judgement {
            self.confirm(case, failure)?;
        }

        let time = run.time;
        let mut is_unanswered = matches!(judgement, Judgement::Unanswered);
        let failure = judgement.failure().cloned().unwrap_or(Failure { expected, run });
        let picture = failure.expected.as_deref().and_then(|expected| {
            let answers = Answers { expected, wrong: failure.wrong_answer(), mistake: None };
            difference::compare(self.plan.problem().comparison(), answers)
        });
        let mut findings = Findings::of_case(text, failure)
            .with_case(|case| (case.picture, case.is_users_own) = (picture, is_unanswered));
        let needs_only_to_finish = matches!(case, Case::Saved(saved) if saved.needs_only_to_finish);
        if let Case::Saved(saved) = case
            && saved.was_contradiction
            && is_unanswered
        {
            self.hold_to_itself(saved, &mut findings)?;
            is_unanswered = !findings.verdict().is_failure();
        } else if is_unanswered && !needs_only_to_finish {
            findings.doubts.push(Doubt::NoAnswer);
        }
        self.solution.annotate(&mut findings)?;
        self.solution.doubt_narrow_long(&mut findings);
        if let Some(whole) = self.whole.get()
            && !matches!(case, Case::Sample(sample) if sample.answer.is_some())
        {
            whole.panel.doubt_narrow_long(&mut findings);
        }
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

    /// The case is mended if the program no longer contradicts itself, and no sanitizer reports on it.
    fn hold_to_itself(&self, saved: &SavedCase, findings: &mut Findings) -> Result<()> {
        let Self { plan, sanitized, .. } = self;
        let jury = self.whole()?.panel.jury();
        let itself = Itself::new(plan.problem(), jury, sanitized, &plan.files.fixed, 1);
        let text = self.examiner.domain.print(&saved.input);
        if let Some(found) = itself.show(&saved.input, saved.is_generated)? {
            *findings = found;
        } else if let Sanitized::Reported(run) = sanitized.run(&text)? {
            let report = format!("A sanitizer reports undefined behaviour: {}", run.cause);
            findings.doubts.push(Doubt::Sanitizer(report));
        }
        Ok(())
    }

    /// Fails as `check` would if the input or the answer is to blame, and not the program.
    fn confirm(&self, case: &Case, failure: &mut Failure) -> Result<()> {
        let is_of_reference = match case {
            Case::Sample(sample) => {
                self.demand_legal(sample)?;
                sample.answer.is_none()
            }
            Case::Saved(saved) => {
                let doubt = Doubt::SeveralAnswers;
                let differs = failure.wrong_answer().is_some();
                if saved.lacks_checker && differs && !failure.run.doubts.contains(&doubt) {
                    failure.run.doubts.push(doubt);
                }
                true
            }
        };
        if is_of_reference && failure.wrong_answer().is_some() && self.plan.has_reference() {
            self.try_reference()?;
        }
        Ok(())
    }

    fn demand_legal(&self, sample: &Fixed) -> Result<()> {
        if self.plan.found.as_ref().is_some_and(|it| it.lacks_input) {
            return Ok(());
        }
        let file = InputFile::read(&sample.name, sample.input.as_bytes())?;
        let input = self.plan.problem().read(&file, &|_| {})?;
        if self.plan.request.jury.validator.is_some() {
            self.whole_examiner()?.demand_valid(&input, &file)?;
        }
        Ok(())
    }

    /// Holds the reference to the samples, once.
    fn try_reference(&self) -> Result<()> {
        if self.is_reference_tried.replace(true) {
            return Ok(());
        }
        let examiner = self.whole_examiner()?;
        for sample in self.plan.files.fixed.iter() {
            if let Some(answer) = &sample.answer {
                demand_agreement(&examiner, &sample.input, answer, sample.names())?;
            }
        }
        Ok(())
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

    /// A reference answers anew, since a header or a module of it may have changed anywhere. With
    /// none, the answer that was saved settles a pass. Anything else is put to the jury, as `check` would.
    fn judge_saved(&self, saved: &SavedCase, text: &str, run: &Run) -> Result<Option<Judged>> {
        let oracle = self.plan.problem().oracle();
        let standing = saved.answer.clone().or_else(|| Some(oracle?.answer(&saved.input)));
        if !self.plan.has_reference() && (standing.is_some() || !saved.has_answer_file) {
            let judgement = self.examiner.judge(text, run.clone(), standing.clone())?;
            let is_sure = standing.is_some() && self.plan.request.jury.validator.is_none();
            if is_sure || judgement.failure().is_none() {
                return Ok(Some((judgement, standing)));
            }
        }
        let examiner = self.whole_examiner()?;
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
        let expected = match examiner.answer(&saved.input, text)? {
            Answer::Known(answer) => Some(answer),
            Answer::Unknown => standing,
            Answer::Doubtful => None,
        };
        Ok(Some((
            examiner.judge_case(&saved.input, text, run.clone(), expected.clone())?,
            expected,
        )))
    }

    fn whole_examiner(&self) -> Result<Examiner<'_>> {
        Ok(Examiner::new(self.plan.problem(), self.whole()?.panel.jury()))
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
                    known: Some(Known::Crash),
                    ..Location::default()
                }
            }
            _ if report.fault_line.is_some() => Location::named(text, report.fault_line),
            _ => Location::default(),
        }
    }
}
