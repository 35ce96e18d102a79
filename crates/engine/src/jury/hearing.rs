//! The search for an input on which a candidate fails before a jury. It goes on past a failure that
//! is in doubt, since a certain one tells more.

use std::sync::Mutex;

use super::ceiling::Ceiling;
use super::examiner::{Candidate, Examiner};
use super::guide::Feedback;
use super::unedited;
use crate::cases::Cases;
use crate::domain::Input;
use crate::doubt::Doubt;
use crate::error::Result;
use crate::event::{Event, Extent, Listener, note};
use crate::findings::{Findings, Reason};
use crate::presentation::PresentationError;
use crate::program::{Mode, Verdict};
use crate::search::{self, Aids, Searched};
use crate::subject::{Failure, Judgement, Subject};
use crate::{Search, costs, investigate, lock};

/// After so many overruns of a limit that were all in doubt, inputs as large are no longer run.
const MAX_DOUBTFUL_OVERRUNS: u32 = 3;

pub struct Hearing<'a> {
    pub examiner: &'a Examiner<'a>,
    pub cases: &'a Cases<'a>,
    /// The inputs from which the guided cases start.
    pub seeds: &'a [Input],
    pub search: &'a Search,
    pub listener: Listener<'a>,
    pub pacing: Option<&'a dyn Pacing>,
}

/// Spares a search the limits of time that it would otherwise wait out.
pub trait Pacing: Sync {
    /// While it is on, a run that looks endless may be stopped early, as a provisional overrun.
    fn set_hasty(&self, is_hasty: bool);
    /// If the program is slow by growth, the findings that stand in place of this overrun's.
    fn explain_slowness(&self, input: &Input, failure: &Failure) -> Result<Option<Findings>>;
}

/// The result of one search.
pub struct Attempt {
    pub findings: Findings,
    /// The failing input before it was shrunk.
    pub failed: Option<Input>,
    /// Whether the search met a failure with no shortcut to blame.
    failed_for_real: bool,
    /// Whether its failure was a run that was stopped before its limit.
    was_cut_short: bool,
}

/// The failures that end a search.
#[derive(Clone, Copy, PartialEq)]
enum Wanted {
    Any,
    /// An overrun of a limit counts too, since only its investigation shows whether it is in doubt.
    Undoubted,
    /// An overrun counts only if a rerun leaves no doubt of it.
    Certain,
}

#[derive(Default)]
struct Overruns {
    count: u32,
    ceiling: Ceiling,
}

impl Hearing<'_> {
    pub fn run(&self, candidate: Candidate) -> Result<Attempt> {
        let first = self.search_twice_if_flaky(candidate, Wanted::Any)?;
        // Where no new input could be vouched for, only the given ones are worth going on with.
        let given = &self.cases.without_generated();
        let is_blind = self.examiner.doubts_every_edit() && self.examiner.jury.generator.is_none();
        let further = Hearing { cases: if is_blind { given } else { self.cases }, ..*self };
        let mut doubts = first.findings.doubts.clone();
        let mut has_case = first.findings.case.is_some();
        let mut wanted = Wanted::Any;
        while has_case && !doubts.is_empty() && wanted != Wanted::Certain {
            let is_about_a_limit = doubts.iter().any(Doubt::is_about_a_limit);
            wanted = if is_about_a_limit || wanted != Wanted::Any {
                Wanted::Certain
            } else {
                Wanted::Undoubted
            };
            let extent =
                self.search.time.map_or(Extent::Count(self.search.cases), Extent::CasesFor);
            (self.listener)(Event::Stage("looking for a certain failure", extent));
            let next = match further.search_twice_if_flaky(candidate, wanted) {
                Err(error) if error.is_interruption() => break,
                next => next?,
            };
            if next.findings.verdict().is_failure() {
                return Ok(next);
            }
            has_case = next.findings.case.is_some();
            doubts = next.findings.doubts;
        }
        Ok(first)
    }

    /// If a shortcut may have made the failure flaky, the second search takes none.
    fn search_twice_if_flaky(&self, candidate: Candidate, wanted: Wanted) -> Result<Attempt> {
        let first = self.search_hastily(candidate, wanted)?;
        let Candidate::Program(program, _) = candidate else { return Ok(first) };
        if first.findings.verdict() != Verdict::Flaky || !self.examiner.state().took_shortcut {
            return Ok(first);
        }
        let second = self.search_once(Candidate::Program(program, Mode::Fresh), wanted)?;
        let runs = first.findings.runs + second.findings.runs;
        let passed = second.findings.case.is_none();
        if passed && !first.failed_for_real {
            let message = "a case failed once in a warm run, but none did in a fresh process";
            note(self.listener, message);
        }
        let mut kept = if passed && first.failed_for_real { first } else { second };
        kept.findings.runs = runs;
        Ok(kept)
    }

    /// An endless loop is shrunk without a first wait for the whole limit. If what looked like one
    /// proves to end, the search is made again in the time that is left, and then waits.
    fn search_hastily(&self, candidate: Candidate, wanted: Wanted) -> Result<Attempt> {
        let (Some(pacing), Some(time), Wanted::Any) = (self.pacing, self.search.time, wanted)
        else {
            return self.search_once(candidate, wanted);
        };
        let started = (self.search.clock)();
        pacing.set_hasty(true);
        let first = self.search_once(candidate, wanted);
        pacing.set_hasty(false);
        let first = first?;
        if !first.was_cut_short || !first.findings.doubts.iter().any(Doubt::is_about_a_limit) {
            return Ok(first);
        }
        let spent = (self.search.clock)().saturating_sub(started);
        let left = time.saturating_sub(spent).max(time / 2);
        (self.listener)(Event::Stage("", Extent::CasesFor(left)));
        let search = &Search { time: Some(left), ..self.search.clone() };
        // In less time, it might not come to the input that was stopped.
        let cases = &self.cases.with_fixed(first.failed.clone());
        let was_over_limit = !first.findings.doubts.contains(&Doubt::Unrepeated);
        match (Hearing { search, cases, ..*self }).search_once(candidate, wanted) {
            Err(error) if error.is_interruption() => Ok(first),
            Ok(second) if second.findings.case.is_none() && was_over_limit => Ok(first),
            second => second,
        }
    }

    fn search_once(&self, candidate: Candidate, wanted: Wanted) -> Result<Attempt> {
        let Self { examiner, cases, seeds, search, listener, .. } = *self;
        let domain = examiner.domain;
        let mut subject = examiner.subject(candidate);
        if candidate.program().is_some() {
            subject.budget = subject.budget.limited(search.shrink_time, search.shrink_runs);
        }
        let overruns = Mutex::default();
        let trial = |input: &Input| self.sift(&subject, input, wanted, &overruns);
        let sifted = Subject { trial: Box::new(trial), rerun: None, budget: subject.budget };

        examiner.take_ledger();
        let feedback = Feedback::new(examiner, candidate, &sifted, cases, search, seeds);
        let measure = |input: &Input| costs::measures(domain, input);
        let aids = Aids {
            tally: domain.tally(),
            guide: Some(&feedback),
            measures: domain.mutator().map(|_| &measure as _),
            has_reference: examiner.jury.reference.is_some(),
        };
        let searched = search::first_failure(cases, &sifted, aids, search, listener)?;
        let mut ledger = examiner.take_ledger();
        let mut failed = None;
        let mut failed_for_real = false;
        let mut was_cut_short = false;
        let mut doubts = Vec::new();
        match &searched {
            Searched::Failed(first) => {
                failed = Some(first.input.clone());
                failed_for_real = !first.failure.run.provisional;
                was_cut_short = !failed_for_real && first.failure.run.verdict == Verdict::TimeLimit;
            }
            // The case that is in doubt stands, so nothing is claimed of these.
            Searched::NoFailure { .. } if wanted != Wanted::Any => {}
            Searched::NoFailure { is_out_of_time, .. } => {
                examiner.vouch_for(&ledger)?;
                doubts = examiner.doubts_of_pass(&ledger, cases.generated, *is_out_of_time);
                ledger.note_pass(&domain.bounds(), *is_out_of_time || search.time.is_none());
            }
        }
        let mut budget = subject.budget;
        if was_cut_short {
            // The confirmation alone takes twice the limit, so little is spent on guesses.
            budget.sweep_time = budget.sweep_time.map(|it| it / 4);
            budget.retreats = false;
        }
        let subject = Subject { budget, ..subject.borrowed() };
        let mut findings = match (self.slowness(&searched)?, searched) {
            (Some(findings), _) => {
                failed = None;
                findings
            }
            (None, Searched::Failed(first))
                if first.failure.run.doubts.is_empty() && examiner.doubts_every_edit() =>
            {
                unedited::conclude(self, &subject, first)?
            }
            (None, searched) => {
                investigate::conclude(domain, cases, &subject, searched, search, listener)?
            }
        };
        // A program that answers other inputs has not forgotten to flush.
        for reason in &mut findings.reasons {
            if let Reason::Presentation(error @ PresentationError::NoOutput) = reason
                && examiner.state().has_answered
            {
                *error = PresentationError::SometimesNoOutput;
            }
        }
        findings.doubts.extend(doubts);
        findings.doubt_an_unrepeated_overrun();
        // After Ctrl-C there was no rerun, and so no run that reached the limit.
        if was_cut_short
            && findings.case.as_ref().is_some_and(|it| it.run.provisional)
            && findings.doubts.is_empty()
        {
            findings.doubts.push(Doubt::Unrepeated);
        }
        findings.unanswered = ledger.unanswered();
        ledger.is_told = !examiner.oracle_answers_all();
        findings.ledger = Some(ledger);
        Ok(Attempt { findings, failed, failed_for_real, was_cut_short })
    }

    fn slowness(&self, searched: &Searched) -> Result<Option<Findings>> {
        let (Some(pacing), Searched::Failed(first)) = (self.pacing, searched) else {
            return Ok(None);
        };
        if first.failure.run.verdict != Verdict::TimeLimit || first.failure.run.provisional {
            return Ok(None);
        }
        match pacing.explain_slowness(&first.input, &first.failure) {
            // The input that was found is then shown as it is.
            Err(error) if error.is_interruption() => Ok(None),
            explained => Ok(explained?.map(|it| it.after(search::count(&first.earlier)))),
        }
    }

    /// A trial in which a failure that is not wanted counts as no answer.
    fn sift(
        &self,
        subject: &Subject,
        input: &Input,
        wanted: Wanted,
        overruns: &Mutex<Overruns>,
    ) -> Result<Judgement> {
        if wanted != Wanted::Any && self.examiner.is_loose_edit(&self.examiner.domain.print(input))
        {
            return Ok(Judgement::Unanswered);
        }
        let (Wanted::Certain, Some(rerun)) = (wanted, &subject.rerun) else {
            let judgement = (subject.trial)(input)?;
            return Ok(if wanted == Wanted::Any { judgement } else { judgement.tolerating(&[]) });
        };
        let measures = costs::measures(self.examiner.domain, input);
        if !lock(overruns).ceiling.allows(&measures) {
            return Ok(Judgement::Unanswered);
        }
        let judgement = match (subject.trial)(input)? {
            Judgement::Fail(overrun) if overrun.is_at_limit() => {
                let again = rerun(input, overrun.expected, Mode::Fresh)?;
                let Overruns { count, ceiling } = &mut *lock(overruns);
                *count += u32::from(again.failure().is_some());
                if again.failure().is_some() && *count >= MAX_DOUBTFUL_OVERRUNS {
                    ceiling.note_timeout(&measures);
                }
                again
            }
            other => {
                lock(overruns).ceiling.note_answer(measures);
                other
            }
        };
        Ok(judgement.tolerating(&[]))
    }
}
